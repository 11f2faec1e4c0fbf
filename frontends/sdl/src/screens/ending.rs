//! Victory and defeat.

use tomlquest_paint::{Rect, salt};
use tomlquest_screens::Screen;
use tomlquest_screens::words::{Line, Tone};

use crate::ui::{Action, Align, Button, GOLD, Page, Ui, ink};

impl Ui<'_> {
    pub(super) fn ending(&mut self, screen: &Screen, is_won: bool, text: &[Line]) {
        let (gap, em, mut buttons) = (self.gap(), self.em, Button::menu(&screen.menu));

        let credits = is_won.then_some(("window-credits", Action::Open(Page::Credits)));
        let title = buttons.len().saturating_sub(2);
        buttons.splice(title..title, credits.map(|(id, action)| Button::new(self.say(id), action)));
        (1..).zip(&mut buttons).for_each(|(number, button)| button.number = Some(number));
        self.canvas.fill(self.canvas.bounds(), if is_won { 0x6010_0c30 } else { 0x9030_0008 });
        if is_won {
            self.confetti();
        }
        let leaning =
            self.is_leaning.then(|| Line::from(Tone::Warning.of(self.say("ending-leaning"))));
        let lines: Vec<&Line> = text.iter().chain(&leaning).collect();
        let paint = |ui: &mut Self, area: &mut Rect| {
            let sizes = if ui.is_short() { &[200][..] } else { &[350, 250, 150] };
            let face = ui.largest_for(&screen.title, area.w, sizes).unwrap_or(ui.bold(100));
            let banner = area.cut_top(face.line_height());
            ui.outlined(
                &screen.title,
                (banner.centre().0, banner.y),
                face,
                if is_won { GOLD } else { ink(Tone::Bad) },
            );
            if let Some(icon) = screen.portrait.filter(|_| !ui.is_short()) {
                ui.icon(icon, area.cut_top(16 * (ui.px + 1)), if is_won { 0 } else { 0xb040_3848 });
            }
            area.cut_top(2 * gap);
            let height = ui.height_of(area.w - 2 * gap, |ui, area| {
                ui.paragraphs(lines.iter().copied(), area, ui.body(), Align::Centre)
            });
            let card = area.cut_top(height + 2 * gap);
            ui.card(card);
            ui.paragraphs(lines.iter().copied(), &mut card.inset(gap), ui.body(), Align::Centre);
            if !ui.is_tight() {
                area.cut_top(2 * gap);
                let mut menu = Rect { y: area.y, ..Rect { h: 1, ..*area }.centred(18 * em, 1) };
                ui.buttons(&buttons, &mut menu);
                area.y = menu.y;
            }
        };
        let mut bounds = self.canvas.bounds().inset(gap);
        // They must not be lost under a long story.
        if self.is_tight() {
            let height = self.height_of(bounds.w, |ui, area| ui.packed_buttons(&buttons, area));
            self.packed_buttons(&buttons, &mut bounds.cut_bottom(height));
            bounds.cut_bottom(gap);
        }
        let width = bounds.w.min(40 * em);
        let height = self.height_of(width, paint);
        self.scrolling(bounds.centred(width, height), paint);
    }

    /// It falls for a few seconds after the win, and then hangs still so that the screen can rest.
    fn confetti(&mut self) {
        const COLORS: [u32; 5] = [GOLD, 0xffff_7d98, 0xff7d_d8ff, 0xff8f_e388, 0xffff_ffff];
        let (screen, fallen) = (self.canvas.bounds(), self.motion.celebration(self.now));
        for piece in 0..140 {
            let (across, down, speed) =
                (salt(piece, 1) as i32, salt(piece, 2) as i32, 2 + piece % 4);
            let y = (down * screen.h / 4096 + (fallen * (speed * screen.h / 4) as f32) as i32)
                % screen.h;
            self.canvas.fill(
                Rect::new(
                    across * screen.w / 4096,
                    y,
                    self.px * (1 + piece % 2),
                    self.px * (2 - piece % 2),
                ),
                COLORS[piece as usize % COLORS.len()],
            );
        }
    }
}
