//! The one page that holds a game.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, PreEscaped, html};
use tomlquest_paint::{Art, Canvas, Fonts, Pose};
use tomlquest_screens::Icon;

use super::{Export, Runtime};

/// The browser itself then keeps it from making any request.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:";
const ICON_SIDE: i32 = 192;

impl Export {
    /// The sprite `icon`, or else the player, as a PNG.
    fn icon(&self) -> Vec<u8> {
        let pack = self.pack();
        let icon = pack.sprites.find("icon").map_or(Icon::Kind(pack.player.kind), Icon::Sprite);
        let (w, h) = Art::size(pack, icon, (ICON_SIDE, ICON_SIDE));
        let (cell, pose) = (ICON_SIDE * ICON_SIDE / w.max(h), Pose::still(Art::sprite(pack, icon)));
        let image = Art::default().image(
            pack,
            &mut Fonts::of(pack, self.words().order()),
            icon,
            pose,
            (cell, cell),
        );
        let (mut square, mut png) = (Canvas::new(ICON_SIDE, ICON_SIDE), Vec::new());
        let place = square.bounds().centred(image.bounds().w, image.bounds().h);
        square.put(&image, (place.x, place.y));
        // Writing to memory cannot fail.
        let _ = square.write_png(&mut png);
        png
    }

    /// The whole page. Nothing of the pack is in a script, so its text stays text.
    pub fn page(&self, runtime: &Runtime) -> String {
        let (pack, words) = (self.pack(), self.words());
        let (title, icon) = (
            words.name(&pack.about),
            format!("data:image/png;base64,{}", STANDARD.encode(self.icon())),
        );
        let page = html! {
            (DOCTYPE)
            html lang=(pack.language.as_deref().unwrap_or("en")) {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover";
                    meta name="theme-color" content="#0c0b12";
                    meta name="mobile-web-app-capable" content="yes";
                    meta name="description" content=(words.text(&pack.about.description));
                    meta name="generator" content={ "tomlquest " (env!("CARGO_PKG_VERSION")) };
                    title { (title) }
                    link rel="icon" href=(icon);
                    link rel="apple-touch-icon" href=(icon);
                    style { (PreEscaped(&runtime.style)) }
                }
                body {
                    div #alert role="alert" hidden {
                        span #alert-text {}
                        button #alert-download type="button" {}
                        button #alert-close type="button" aria-label=(words.say("page-close")) { "×" }
                    }
                    main #stage {
                        canvas #screen tabindex="0" role="application" aria-label=(title) {}
                        div #splash {
                            h1 { (title) }
                            p #problem data-old=(words.say("page-old-browser")) {}
                            noscript { (words.say("page-needs-scripts")) }
                        }
                    }
                    div #log .unseen role="log" aria-live="polite" {}
                    div #focus .unseen role="status" aria-live="polite" {}
                    input #file type="file" hidden;
                    dialog #licences aria-label=(words.say("window-licences")) {
                        form method="dialog" { button { (words.say("page-close")) } }
                        pre tabindex="0" { (self.licences()) }
                    }
                    script #runtime type="application/gzip" { (PreEscaped(STANDARD.encode(&runtime.wasm))) }
                    script #game type="application/gzip" { (PreEscaped(STANDARD.encode(self.bundle()))) }
                    script { (PreEscaped(&runtime.script)) }
                }
            }
        };
        page.into_string()
    }
}
