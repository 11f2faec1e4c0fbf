//! The buttons in the corner of the map, each with a picture and its key.

use tomlquest_paint::{Face, Rect};
use tomlquest_screens::words::Tone;

use crate::controls::Control;
use crate::ui::{Action, Align, GOLD, Tray, Ui, ink};

/// Each picture is ten rows of ten pixels, in the inks of `ink_of`.
const TOOLS: [(&str, Control, &str); 13] = [
    (
        "control-tidy",
        Control::Tidy,
        "..wwwww... .wwwwwww.. .wwwwwwww. ..wwwww... ....bb.... ....bb.... ....bb.... ....bb.... ....dd.... ....dd....",
    ),
    (
        "control-undo",
        Control::Undo,
        "...w...... ..ww...... .wwwwwww.. wwwwwwwww. .www...www ..ww....ww ...w....ww .......www ...wwwwww. ...wwww...",
    ),
    (
        "control-restart",
        Control::Restart,
        "..gggg...g .gg..gg.gg gg....gggg g......ggg g.....gggg g......... g........g gg......gg .gg....gg. ..gggggg..",
    ),
    (
        "control-face",
        Control::Face,
        "....ww.... ...wwww... .......... .w..gg..w. ww.gggg.ww ww.gggg.ww .w..gg..w. .......... ...wwww... ....ww....",
    ),
    (
        "control-throw",
        Control::Throw,
        "......wwww .......www ......bwww .....bb..w ....bb.... ...bb..... r.bb...... rrb....... .rr....... r.rr......",
    ),
    (
        "control-explore",
        Control::Explore,
        "...bbbb... .bbwwwwbb. .bwwwwrwb. bwwwwrrwwb bwwwrrrwwb bwwdddwwwb bwwddwwwwb .bwdwwwwb. .bbwwwwbb. ...bbbb...",
    ),
    (
        "control-skills",
        Control::Skills,
        "....r..... ....rr.... ...rrr..r. ..rrgrr.r. .rrrggrrr. .rrggggrr. .rggwwggr. .rggwwggr. ..rgwwgr.. ...rrrr...",
    ),
    (
        "control-journal",
        Control::Journal,
        ".dbbbbbbb. .dbbbbrbb. .dbggbrbb. .dbbbbrbb. .dbggbbbb. .dbbbbbbb. .dbbbbbbb. .dbbbbbbb. .dwwwwwww. ..ddddddd.",
    ),
    (
        "control-bag",
        Control::Bag,
        "...dddd... ..d....d.. .bbbbbbbb. bbbbbbbbbb bddddddddb bbbdggdbbb bbbbggbbbb bbbbbbbbbb bbbbbbbbbb .dddddddd.",
    ),
    (
        "control-recipes",
        Control::Recipes,
        ".bbbbbbbbb bbwwwwwwb. .bwddddwb. .bwwwwwwb. .bwdddwwb. .bwwwwwwb. .bwddddwb. .bwwwwwwb. .bwwwwwwbb bbbbbbbbb.",
    ),
    (
        "control-map",
        Control::Map,
        ".......... wwwbbbbwww wwwbbbbrwr wwwbbbbwrw wwwbdbdrwr wwdbbbbwww wwwbbbbwww wdwbbbbwww wwwbbbbwww ..........",
    ),
    (
        "control-wait",
        Control::Wait,
        ".bbbbbbbb. ..w....w.. ..wggggw.. ...wggw... ....ww.... ....ww.... ...w..w... ..w.gg.w.. ..wggggw.. .bbbbbbbb.",
    ),
    (
        "window-menu",
        Control::Menu,
        ".......... wwwwwwwwww wwwwwwwwww .......... wwwwwwwwww wwwwwwwwww .......... wwwwwwwwww wwwwwwwwww ..........",
    ),
];

const MOST_WITH_LABELS: usize = 6;

fn ink_of(pixel: char) -> Option<u32> {
    Some(match pixel {
        'b' => 0xffb9_8a55,
        'd' => 0xff6e_4a2e,
        'g' => 0xffff_d966,
        'r' => 0xffd0_4848,
        'w' => 0xffec_e2c8,
        _ => return None,
    })
}

impl Ui<'_> {
    /// A button that opens the keys.
    pub(super) fn gear_button(&mut self, frame: Rect) {
        const GEAR: &str = "....ww.... .w.wwww.w. ..wwwwww.. .www..www. www....www www....www .www..www. ..wwwwww.. .w.wwww.w. ....ww....";
        let dot = (frame.w / 14).max(1);
        let is_hovered = self.shortcut(frame, "⚙", Action::Open(crate::ui::Page::Controls));
        self.button_plate(frame, is_hovered, true);
        self.pictogram(GEAR, frame.centred(10 * dot, 10 * dot), dot);
    }

    fn pictogram(&mut self, picture: &str, corner: Rect, dot: i32) {
        for (y, row) in (0..).zip(picture.split(' ')) {
            for (x, color) in (0..).zip(row.chars()).filter_map(|(x, c)| Some((x, ink_of(c)?))) {
                self.canvas
                    .fill(Rect::new(corner.x + x * dot, corner.y + y * dot, dot, dot), color);
            }
        }
    }

    fn tools(&self) -> Vec<(&'static str, Control, &'static str)> {
        let view = self.driver.view();
        let applies = |control: Control| {
            if view.pace().is_some() {
                control == Control::Menu
            } else {
                control.applies_to(view.pack())
            }
        };
        TOOLS.into_iter().filter(|it| applies(it.1)).collect()
    }

    /// What each picture means, from the top of `area`.
    pub(super) fn tool_list(&mut self, area: &mut Rect) {
        let dot = (self.em / 6).max(1);
        for (id, _, picture) in self.tools() {
            let mut row = area.cut_top(14 * dot);
            self.pictogram(picture, row.cut_left(16 * dot).centred(10 * dot, 10 * dot), dot);
            self.label(&self.say(id), row, self.body(), ink(Tone::Plain), Align::Left);
        }
    }

    /// Buttons from the bottom right of `area`. Gives the tray, for any more.
    pub(super) fn toolbar(&mut self, area: Rect) -> Tray {
        let (gap, tools, face) = (self.gap(), self.tools(), Face { is_bold: true, ..self.small() });
        let (mut tray, mut pointed_at) = (Tray::new(area, 3 * self.em, gap / 2), None);
        for &(id, control, picture) in tools.iter().rev() {
            let (label, key) = (self.say(id), (self.key_name)(control));
            // With many of them, each has room only for its key.
            let is_crowded = tools.len() > MOST_WITH_LABELS || self.is_tight();
            let caption = if is_crowded { "" } else { &label };
            let width = self.fonts.width(caption, face).max(self.fonts.width(&key, face));
            let dot = (self.em / if width == 0 { 5 } else { 8 }).max(1);
            let frame =
                tray.take(if width == 0 { 3 * self.em } else { width + 10 * dot + gap * 5 / 2 });
            let is_hovered = self.shortcut(frame, &label, Action::Press(control));
            pointed_at = pointed_at.or((is_hovered && is_crowded).then(|| label.clone()));
            self.button_plate(frame, is_hovered, true);
            let mut inside = frame.centred(frame.w - gap * 3 / 2, 2 * face.line_height());
            let corner = if width == 0 { frame } else { inside.cut_left(10 * dot) };
            self.pictogram(picture, corner.centred(10 * dot, 10 * dot), dot);
            inside.cut_left(gap * 3 / 4);
            let texts = Vec::from_iter(
                [(caption, face, Tone::Plain), (&key, self.small(), Tone::Faint)]
                    .into_iter()
                    .filter(|it| !it.0.is_empty()),
            );
            for &(text, face, tone) in &texts {
                self.label(
                    text,
                    inside.cut_top(2 * face.line_height() / texts.len() as i32),
                    face,
                    ink(tone),
                    Align::Left,
                );
            }
        }
        if let Some(label) = pointed_at {
            let face = self.bold(100);
            let x = area.right() - self.fonts.width(&label, face) / 2 - gap;
            self.outlined(&label, (x, tray.rest.bottom() - face.line_height()), face, GOLD);
        }
        tray
    }
}
