//! Grids of items: the bag, the chest, and the bag as an NPC sees it.

use tomlquest_paint::Rect;
use tomlquest_screens::words::{Line, Tone};
use tomlquest_screens::{Icon, Screen, Slot};

use crate::ui::{Action, Align, Button, GOLD, RIM, Ui, WELL, ink};

/// The tint of what is broken.
pub(super) const BROKEN: u32 = 0x80c2_3a44;
const COLUMNS: i32 = 5;
/// A bag of thousands of slots shows only this many of its empty ones.
const MOST_EMPTY: u32 = 30;

impl Ui<'_> {
    /// Slots from the top of `area`. If `can_select`, the focus moves among them.
    pub(super) fn grid(&mut self, slots: &[Slot], empty: u32, area: &mut Rect, can_select: bool) {
        let columns = (area.w / (16 * self.px + 8 * self.hairline()).max(3 * self.em)).max(COLUMNS);
        let columns = if can_select { COLUMNS } else { columns };
        let (line, pitch) = (self.hairline(), area.w / columns);
        // What takes no slot comes after the empty slots, on a row of its own.
        let used =
            slots.partition_point(|slot| self.driver.view().pack()[slot.item].takes_slot) as i32;
        // Rows of empty slots would push it out of view.
        let most_empty =
            if slots.len() as i32 > used { (columns - used % columns) as u32 } else { MOST_EMPTY };
        let in_bag = used + empty.min(most_empty) as i32;
        let purse = (in_bag + columns - 1) / columns * columns;
        let cells =
            (0..in_bag).map(|cell| (cell, if cell < used { cell as usize } else { usize::MAX }));
        let cells = cells.chain((purse..).zip(used as usize..slots.len()));
        let block =
            area.cut_top((purse + slots.len() as i32 - used + columns - 1) / columns * pitch);
        for (cell, index) in cells {
            let frame = Rect::new(
                block.x + cell % columns * pitch,
                block.y + cell / columns * pitch,
                pitch - 2 * line,
                pitch - 2 * line,
            );
            let Some(slot) = slots.get(index) else {
                self.plate(frame, WELL, 0xff2c_2a3b);
                continue;
            };
            let has_focus = can_select && self.spot(frame, &slot.name, Action::Select(index));
            let is_selected = can_select && self.cursor.slot == index;
            self.plate(
                frame,
                if is_selected { 0xff4f_4a78 } else { 0xff33_3148 },
                if has_focus { GOLD } else { RIM },
            );
            let is_broken = slot.wear.is_some_and(|(left, _)| left == 0);
            self.icon(
                Icon::Item(slot.item),
                frame.inset(2 * line),
                if is_broken { BROKEN } else { 0 },
            );
            let (face, mut inside) =
                (tomlquest_paint::Face { is_bold: true, ..self.small() }, frame.inset(2 * line));
            if slot.is_on {
                let side = 6 * line;
                self.canvas.fill(Rect::new(inside.x, inside.y, side, side), GOLD);
            }
            if let Some(wear) = slot.wear {
                self.wear_bar(inside.cut_bottom((4 * line).max(6)), wear);
            }
            let mark = if is_broken {
                "×".to_owned()
            } else if slot.count > 1 {
                slot.count.to_string()
            } else {
                continue;
            };
            let width = self.fonts.width(&mark, face);
            self.outlined(
                &mark,
                (inside.right() - width / 2, inside.bottom() - face.line_height()),
                face,
                0xffff_ffff,
            );
        }
    }

    pub(super) fn wear_bar(&mut self, area: Rect, (left, full): (u32, u32)) {
        let is_sound = u64::from(left) * 3 > full.into();
        self.bar(area, (left, full), if is_sound { 0xff5c_b868 } else { 0xffe0_8a3c });
    }

    /// What a repair would mend, from how worn it is to new.
    pub(super) fn repairs(&mut self, slots: &[Slot], area: &mut Rect) {
        let (gap, face) = (self.gap(), self.small());
        let worn: Vec<&Slot> = slots.iter().filter(|slot| slot.is_worn()).collect();
        let height = (area.h / worn.len().max(1) as i32).min(2 * self.em).max(face.line_height());
        for (slot, (left, full)) in worn.into_iter().filter_map(|slot| Some((slot, slot.wear?))) {
            let mut row = area.cut_top(height);
            self.icon(Icon::Item(slot.item), row.cut_left(height), 0);
            row.cut_left(gap);
            self.label(
                &format!("{left} → {full}"),
                row.cut_right(4 * self.em),
                face,
                ink(Tone::Good),
                Align::Right,
            );
            self.bar(
                row.cut_right(4 * self.em).centred(4 * self.em, gap),
                (left, full),
                0xffe0_8a3c,
            );
            self.label(&slot.name, row, face, ink(Tone::Plain), Align::Left);
        }
    }

    /// The grid on the left, and on the right all about the slot that is selected.
    pub(super) fn belongings(&mut self, screen: &Screen, slots: &[Slot], empty: u32) {
        let em = self.em;
        let mut area = self.paned_dialog(&screen.title, 46, 22 * em, true);
        self.footer(&mut area, None);
        let width = COLUMNS * (16 * self.px + 7 * self.hairline()).max(4 * em);
        let height = self
            .height_of(area.w, |ui, area| ui.grid(slots, empty, area, true))
            .min(area.h * 2 / 5);
        let left = self.first_pane(
            &mut area,
            if self.is_short() { 17 } else { (width + em - 1) / em },
            height,
        );
        self.cursor.slot = if self.cursor.focus < slots.len() {
            self.cursor.focus
        } else {
            self.cursor.slot.min(slots.len().saturating_sub(1))
        };
        self.scrolling(left, |ui, area| ui.grid(slots, empty, area, true));
        let Some(slot) = slots.get(self.cursor.slot) else {
            return self.paragraph(
                &Tone::Faint.of(self.say("bag-empty")).into(),
                &mut area,
                self.body(),
                Align::Left,
            );
        };
        let buttons = Button::menu(&slot.actions);
        let height = self.height_of(area.w, |ui, area| ui.packed_buttons(&buttons, area));
        self.packed_buttons(&buttons, &mut area.cut_bottom(height));
        self.clipped(area, |ui| {
            ui.heading(Icon::Item(slot.item), &slot.name, &slot.facts.clone().into(), &mut area)
        });
        let scribe = self.driver.scribe();
        let changes =
            slot.actions.iter().filter_map(|entry| entry.comparison.clone()).map(Line::from);
        let lines: Vec<Line> = changes
            .chain(scribe.description(&self.driver.view().pack()[slot.item].about))
            .chain(scribe.uses_of(slot.item))
            .collect();
        self.clipped(area, |ui| ui.paragraphs(&lines, &mut area, ui.small(), Align::Left));
    }

    /// A large icon beside a name and a line about it, from the top of `area`.
    pub(super) fn heading(&mut self, icon: Icon, name: &str, about: &Line, area: &mut Rect) {
        let (gap, side) = (self.gap(), 16 * (self.px + 1) + self.gap());
        let (face, mut text) = (self.bold(115), *area);
        let frame = Rect { h: side, ..text.cut_left(side) };
        self.plate(frame, WELL, RIM);
        self.icon(icon, frame.inset(gap / 2), 0);
        text.cut_left(gap * 3 / 2);
        if !name.is_empty() {
            self.label(name, text.cut_top(face.line_height()), face, ink(Tone::Plain), Align::Left);
        }
        self.paragraph(about, &mut text, self.small(), Align::Left);
        area.cut_top(side.max(text.y - area.y) + gap);
    }
}
