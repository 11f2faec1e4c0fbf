//! The buttons in the corner of the map, each with a picture and its key.

use tomlquest_paint::{Face, Rect};
use tomlquest_screens::words::Tone;

use crate::controls::Control;
use crate::ui::{Action, Align, Ui, ink};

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

    /// Buttons from the right of `strip`. Gives the room that they take.
    pub(super) fn toolbar(&mut self, mut strip: Rect) -> Rect {
        let (right, gap, dot) = (strip.right(), self.gap(), (self.em / 8).max(1));
        let face = Face { is_bold: true, ..self.small() };
        let view = self.driver.view();
        let applies = |control: Control| {
            if view.pace().is_some() {
                control == Control::Menu
            } else {
                control.applies_to(view.pack())
            }
        };
        let is_crowded = TOOLS.iter().filter(|it| applies(it.1)).count() > MOST_WITH_LABELS;
        for (id, control, picture) in
            TOOLS.into_iter().rev().filter(|&(_, control, _)| applies(control))
        {
            let (label, key) = (self.say(id), (self.key_name)(control));
            // With many of them, each has room only for its key.
            let caption = if is_crowded { "" } else { &label };
            let width = self.fonts.width(caption, face).max(self.fonts.width(&key, face));
            let frame = strip.cut_right(width + 10 * dot + gap * 5 / 2);
            strip.cut_right(gap / 2);
            let is_hovered = self.shortcut(frame, &label, Action::Press(control));
            self.button_plate(frame, is_hovered, true);
            let mut inside = frame.centred(frame.w - gap * 3 / 2, 2 * face.line_height());
            let corner = inside.cut_left(10 * dot).centred(10 * dot, 10 * dot);
            self.pictogram(picture, corner, dot);
            inside.cut_left(gap * 3 / 4);
            self.label(
                caption,
                inside.cut_top(face.line_height()),
                face,
                ink(Tone::Plain),
                Align::Left,
            );
            self.label(&key, inside, self.small(), ink(Tone::Faint), Align::Left);
        }
        Rect { x: strip.right() + gap / 2, w: right - strip.right() - gap / 2, ..strip }
    }
}
