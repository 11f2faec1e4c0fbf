//! The window's game. All but `real` drive the app with no SDL.

mod action;
mod devices;
mod keys;
mod leaning;
mod live;
mod looks;
mod media;
mod options;
#[cfg(feature = "sdl")]
mod real;
mod seats;
mod touch;

use tomlquest_desktop::{Place, outside};
use tomlquest_driver::settings::Settings;
use tomlquest_driver::{Driver, Options};
use tomlquest_sdl::{App, Canvas, Input};

const WIN: &str = include_str!("../../../desktop/tests/samples/recording-1.txt");

/// An app with its own clock and its own folder.
struct Bench {
    app: App,
    now: u64,
    home: tempfile::TempDir,
}

impl Bench {
    fn with(change: impl FnOnce(&mut Options)) -> Self {
        let (home, mut options) = (tempfile::tempdir().unwrap(), Options::default());
        (options.seed, options.is_interactive, options.outside) =
            (Some(1), true, outside(Place::Folder(home.path().join("saves"))));
        let path = home.path().join("settings.toml");
        change(&mut options);
        let app = App::new(
            Driver::start(options).unwrap().0,
            Settings::default(),
            Some(Box::new(move |before, after| {
                tomlquest_desktop::settings::write_changes(&path, before, after)
            })),
            str::to_owned,
        );
        Self { app, now: 1000, home }
    }

    fn new() -> Self {
        Self::with(|_| {})
    }

    fn frame(&mut self, after_ms: u64) -> &Canvas {
        self.now += after_ms;
        self.app.frame(self.now)
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.frame(16);
        }
    }

    /// Lets any errand finish.
    fn settle(&mut self) {
        self.frame(400);
        while self.app.is_busy(self.now) {
            self.frame(400);
        }
    }

    fn input(&mut self, input: Input<'_>) {
        self.app.input(input, self.now);
    }

    /// Keys with spaces between them, each pressed and let go.
    fn keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.input(Input::Key(key, true));
            self.input(Input::Key(key, false));
            self.settle();
        }
    }

    /// Clicks the choice with this label, or else the first whose label starts so.
    #[track_caller]
    fn click(&mut self, label: &str) {
        self.frame(0);
        let found = self
            .app
            .choices()
            .filter(|(other, _)| other.starts_with(label))
            .min_by_key(|&(other, _)| other != label)
            .map(|(_, point)| point);
        let (x, y) = found.unwrap_or_else(|| {
            panic!("no {label:?} among {:?}", self.app.choices().collect::<Vec<_>>())
        });
        self.input(Input::Click(x, y));
        self.settle();
    }

    /// Lines with commas between them, as a script would run them.
    #[track_caller]
    fn script(&mut self, lines: &str) {
        lines
            .split(", ")
            .for_each(|line| assert_eq!(self.app.submit(line).unwrap().refusal, None, "{line}"));
    }

    fn pos(&self) -> (u16, u16) {
        let pos = self.app.driver().view().actor().pos;
        (pos.x, pos.y)
    }
}
