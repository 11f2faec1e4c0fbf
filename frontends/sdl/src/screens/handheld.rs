//! What lies over the map on a small screen or one that is touched, with a pad for one thumb and buttons for the other.

use tomlquest_engine::pack::Direction;
use tomlquest_paint::Rect;
use tomlquest_screens::Screen;
use tomlquest_screens::words::Tone;

use crate::controls::Control;
use crate::ui::{Action, Align, GOLD, Ui, ink};

const PAD_EMS: i32 = 10;
/// The map shows through them.
const KEY: u32 = 0xa03a_3852;
const KEY_DOWN: u32 = 0xe072_6ca8;

impl Ui<'_> {
    pub(super) fn handheld_hud(&mut self, screen: &Screen) {
        let area = self.canvas.bounds().inset(self.gap());
        let floor = self.thumbs(screen, area);
        self.readings(screen, Rect { h: floor - area.y, ..area });
        self.banner();
        self.tooltip();
    }

    /// All that hangs from the top of `area`.
    fn readings(&mut self, screen: &Screen, area: Rect) {
        let (gap, em, is_narrow, mut top) = (self.gap(), self.em, self.is_narrow(), area);
        let left = top.cut_left(if is_narrow { area.w * 3 / 5 } else { 14 * em });
        let right = top.cut_right(if is_narrow { top.w - gap / 2 } else { 10 * em });
        let under_status = screen.status.as_ref().map_or(area.y, |it| self.status(it, left));
        let mut under_map = self.whereabouts(screen, right);
        let mut middle = match is_narrow {
            true => Rect { y: under_status.max(under_map) + gap / 2, ..area },
            false => Rect { y: area.y, ..top.centred((top.w - gap).min(30 * em), top.h) },
        };
        let (foes, view) = (self.driver.scribe().foes_about(), self.driver.view());
        let is_live = view.pack().clock.is_some();
        let boss =
            foes.first().filter(|it| is_live || view.pack()[view.world()[it.thing].kind].is_boss());
        if let Some(help) = self.aiming_help() {
            let height = self.extent(&help, middle.w - 2 * gap, self.small()).1 + gap;
            self.note(&help, &mut middle.cut_top(height), Align::Left);
        } else if let Some(goal) =
            screen.goal.as_ref().filter(|it| boss.is_none() || it.request.is_some())
        {
            middle.y = self.goal(goal, middle);
        }
        if let Some(boss) = boss {
            self.boss_bar(boss, middle.cut_top(3 * em));
        }
        if !is_live {
            // Upright, they keep above the player.
            let floor = if is_narrow { self.canvas.bounds().h / 2 - 2 * em } else { area.bottom() };
            under_map = if is_narrow { middle.y } else { under_map };
            self.foe_list(
                &foes,
                Rect::new(area.right() - 13 * em, under_map, 13 * em, floor - under_map),
            );
        }
    }

    /// All that rises from the bottom of `area`. Gives how high that comes at the right.
    fn thumbs(&mut self, screen: &Screen, mut area: Rect) -> i32 {
        let (gap, em, is_narrow) = (self.gap(), self.em, self.is_narrow());
        let side = if self.uses_touch { PAD_EMS * em } else { 0 };
        // In real time there is only the menu, which fits beside the pad.
        let has_own_row = is_narrow && self.driver.pack().clock.is_none();
        if has_own_row {
            area = self.toolbar(area).rest;
        }
        let mut right = area;
        let pad = right.cut_left(side).cut_bottom(side);
        right.cut_left(gap);
        if !has_own_row {
            right = self.toolbar(right).rest;
        }
        let mut skills = right;
        if self.uses_touch {
            self.pad(pad);
            let corner = if is_narrow {
                &mut skills.cut_bottom(5 * em)
            } else {
                &mut skills.cut_right(5 * em)
            };
            let frame = corner.cut_bottom(5 * em).cut_right(5 * em).inset(gap / 2);
            self.confirm_button(frame);
            right.h = if is_narrow { right.h } else { frame.y - right.y };
        }
        let tray = self.skill_tray(screen, skills);
        let mut above = Rect { h: tray.rest.bottom().min(pad.y) - area.y, ..area };
        match is_narrow {
            true => above = self.log(above),
            false if tray.row.w >= 16 * em => {
                _ = self.log(Rect { w: tray.row.w.min(26 * em), ..tray.row })
            }
            false => _ = self.log(Rect { w: tray.rest.w.min(26 * em), ..tray.rest }),
        }
        if !is_narrow {
            above = Rect { h: right.bottom().min(tray.rest.bottom()) - right.y, ..right }
                .cut_right(16 * em);
        }
        match self.driver.pack().clock {
            Some(_) => self.at_hand(screen, &mut above),
            None => self.offers(screen, &mut above),
        }
        above.bottom()
    }

    fn pad(&mut self, area: Rect) {
        self.layout.pad = Some(area);
        let (side, line) = (area.w / 3, self.hairline());
        let middle = area.centred(side, side);
        self.canvas.fill(middle, KEY);
        for (way, (dx, dy, arrow)) in
            Direction::ALL.into_iter().zip([(0, -1, "↑"), (0, 1, "↓"), (-1, 0, "←"), (1, 0, "→")])
        {
            let key = Rect { x: middle.x + dx * side, y: middle.y + dy * side, ..middle };
            self.canvas.fill_notched(
                key,
                line,
                if self.padded == Some(way) { KEY_DOWN } else { KEY },
            );
            self.label(arrow, key, self.bold(150), ink(Tone::Plain), Align::Centre);
        }
    }

    /// It does what Enter does.
    fn confirm_button(&mut self, frame: Rect) {
        let name = (self.key_name)(Control::Confirm);
        self.shortcut(frame, &name, Action::Press(Control::Confirm));
        self.canvas.fill_ellipse(frame, KEY);
        let first = self
            .driver
            .pack()
            .clock
            .and_then(|_| self.driver.scribe().buttons().into_iter().find(|it| it.0 == 1));
        match first.and_then(|(_, entry)| entry.icon) {
            Some(icon) => self.icon(icon, frame.inset(frame.w / 6), 0),
            None => self.label(&name, frame, self.bold(130), GOLD, Align::Centre),
        }
    }
}
