//! The bar of skills over the map, and the preview of one.

use tomlquest_engine::game::{Command, Refusal};
use tomlquest_engine::pack::{Area, Pack};
use tomlquest_paint::{Canvas, Rect};
use tomlquest_screens::prompt::Request;
use tomlquest_screens::words::{Line, Tone};
use tomlquest_screens::{Entry, Icon, Screen};

use crate::ui::{Action, Align, GOLD, RIM, Tray, Ui, WELL, ink};

/// The number keys go no further.
const MOST_IN_BAR: usize = 9;
const PULSE_MS: u64 = 130;

/// Whether it is a skill, or an item that is used on the tile ahead or in a dungeon.
fn is_in_bar(entry: &Entry, pack: &Pack) -> bool {
    match entry.request {
        Request::Play(Command::Cast(..) | Command::Charge(_)) => true,
        Request::Play(Command::Use(_)) => {
            pack.has_turning() || (pack.fight.on_map && pack.has_sight())
        }
        _ => false,
    }
}

impl Ui<'_> {
    /// Each with its number.
    fn skills_in_bar(&self, screen: &Screen) -> Vec<(usize, Entry)> {
        let (pack, is_live) = (self.driver.pack(), self.driver.pack().clock.is_some());
        // In turns, a menu's entries keep their places when one is used up.
        if is_live || !pack.hud.buttons.is_empty() {
            self.driver.scribe().buttons()
        } else {
            (1..=MOST_IN_BAR)
                .zip(screen.menu.iter().filter(|it| is_in_bar(it, pack)).cloned())
                .collect()
        }
    }

    /// In one row, from the bottom left of `area`.
    pub(super) fn skill_bar(&mut self, screen: &Screen, area: &mut Rect) {
        let skills = self.skills_in_bar(screen);
        if skills.is_empty() {
            return;
        }
        let side = (self.em * 3).min(area.w / skills.len() as i32 - 2);
        let mut strip = area.cut_bottom(side);
        area.cut_bottom(self.gap() / 2);
        for (number, entry) in &skills {
            self.skill(screen, (*number, entry), strip.cut_left(side), area);
            strip.cut_left(2);
        }
    }

    /// In as many rows as they need, from the bottom right of `area`.
    pub(super) fn skill_tray(&mut self, screen: &Screen, area: Rect) -> Tray {
        let (mut skills, side) = (self.skills_in_bar(screen), 3 * self.em);
        // In real time the first has the large button.
        skills.retain(|&(number, _)| {
            number > 1 || !self.uses_touch || self.driver.pack().clock.is_none()
        });
        let mut tray = Tray::new(area, side, self.gap() / 2);
        let frames = Vec::from_iter(skills.iter().map(|_| tray.take(side)));
        for ((number, entry), frame) in skills.iter().zip(frames) {
            self.skill(screen, (*number, entry), frame, &mut tray.rest);
        }
        tray
    }

    /// If it is under the pointer, it is described from the bottom of `area`, and shows its tiles.
    fn skill(
        &mut self,
        screen: &Screen,
        (number, entry): (usize, &Entry),
        frame: Rect,
        area: &mut Rect,
    ) {
        let Some(icon) = entry.icon else { return };
        let (view, gap, small, pack) =
            (self.driver.view(), self.gap(), self.small(), self.driver.pack());
        let is_live = pack.clock.is_some();
        let action =
            if is_live { Action::Button(number) } else { Action::Ask(entry.request.clone()) };
        let skill = if let Icon::Counter(skill) = icon { Some(skill) } else { None };
        let is_enabled = match entry.request {
            // It would flicker with each step, and with each foe that passes.
            Request::Play(command) if is_live => matches!(
                view.check(command),
                Ok(()) | Err(Refusal::Busy(_) | Refusal::NothingInReach)
            ),
            _ => entry.refusal.is_none(),
        };
        self.spot(frame, &entry.label, action.clone());
        self.layout.spots.last_mut().into_iter().for_each(|spot| spot.number = Some(number));
        let is_hovered = self.shortcut(frame, &entry.label, action);
        let is_advised = screen
            .goal
            .as_ref()
            .and_then(|goal| goal.request.as_ref())
            .is_some_and(|wanted| entry.leads_to(wanted));
        self.button_plate(frame, is_hovered || is_advised, is_enabled);
        self.icon(icon, frame, if is_enabled { 0 } else { 0xb023_222f });
        if !self.uses_touch {
            self.outlined(
                &number.to_string(),
                (frame.x + gap * 3 / 4, frame.y),
                small,
                0xffff_ffff,
            );
        }
        let steps = entry.steps.map(|steps| format!("+{steps}"));
        let badge = match skill.map_or(0, |it| view.cooldown(it)) {
            _ if let Icon::Item(item) = icon => {
                Some(view.player().bag.count(item)).filter(|&it| it > 1).map(|it| it.to_string())
            }
            0 if matches!(entry.request, Request::Play(Command::Charge(_))) => Some("↑".to_owned()),
            0 => steps,
            turns => Some(turns / pack.clock.map_or(1, |it| it.turns_per_second))
                .filter(|&it| it > 0)
                .map(|it| it.to_string()),
        };
        if let Some(badge) = badge {
            self.outlined(
                &badge,
                (frame.right() - gap * 3 / 2, frame.bottom() - self.bold(110).line_height()),
                self.bold(110),
                GOLD,
            );
        }
        if is_hovered {
            let what = entry
                .refusal
                .as_ref()
                .map_or_else(|| entry.detail.0.clone(), |reason| vec![Tone::Warning.of(reason)]);
            self.note(
                &Line([vec![Tone::Strong.of(&entry.label)], what].concat()),
                area,
                Align::Left,
            );
            let tiles = skill
                .and_then(|it| view.forecast(it, None))
                .map(|forecast| forecast.tiles)
                .unwrap_or_default();
            self.layout.map.into_iter().for_each(|camera| {
                tiles.iter().for_each(|&pos| self.corners(camera.tile(pos), 2, GOLD))
            });
        }
    }

    /// The tiles that an area covers, with its user facing right. A pulse runs through them.
    pub(super) fn diagram(&mut self, icon: Icon, shape: Area, room: &mut Rect) {
        let view = self.driver.view();
        let (centre, spread) = (
            if let Area::Target(range, _) = shape { i16::from(range) } else { 0 },
            i16::from(shape.spread()),
        );
        let (back, front) =
            (if shape.is_aimed() { 0 } else { (centre - spread).min(0) }, centre + spread);
        let half = if shape.is_aimed() { spread / 2 } else { spread };
        let (columns, rows) = (i32::from(front - back) + 1, 2 * i32::from(half) + 1);
        let cell = (room.w / columns).min(room.h / rows).min(32.max(self.em * 7 / 4));
        if cell < 8 {
            return;
        }
        let (corner, color) =
            (room.cut_top(rows * cell + self.gap()), Canvas::argb(icon.look(view.pack()).color));
        let is_moving = !self.motion.is_reduced && self.now < self.rests_from;
        let pulse =
            is_moving.then(|| (self.now / PULSE_MS % (front as u64 + half as u64 + 4)) as i16);
        pulse.into_iter().for_each(|_| self.wake_at((self.now / PULSE_MS + 1) * PULSE_MS));
        for (ahead, aside) in
            (back..=front).flat_map(|ahead| (-half..=half).map(move |aside| (ahead, aside)))
        {
            let tile = Rect::new(
                corner.x + i32::from(ahead - back) * cell,
                corner.y + i32::from(aside + half) * cell,
                cell,
                cell,
            )
            .inset(1);
            self.canvas.fill(tile, if shape.covers(ahead - centre, aside) { color } else { WELL });
            self.canvas.outline(tile, 1, RIM);
            let reach = if shape.is_aimed() || ahead < centre - spread {
                ahead
            } else {
                centre + (ahead - centre).abs() + aside.abs()
            };
            if pulse == Some(reach) && (aside == 0 || shape.covers(ahead - centre, aside)) {
                self.canvas.fill(tile, 0xc0ff_f4d0);
                self.icon(icon, tile, 0);
            }
            if (ahead, aside) == (0, 0) {
                self.icon(self.driver.scribe().icon_of(view.player().actor), tile.inset(-1), 0);
            }
        }
    }

    /// What the player is under, from the top of `area`.
    pub(super) fn status_chips(&mut self, statuses: &[(Icon, String)], area: &mut Rect) {
        let (gap, small, side) = (self.gap(), self.small(), 16 * (self.px - 1).max(1));
        for (icon, name) in statuses {
            let mut chip = Rect {
                w: side + self.fonts.width(name, small) + 2 * gap,
                ..area.cut_top(side.max(small.line_height()) + 4)
            };
            area.cut_top(2);
            self.card(chip);
            self.icon(*icon, chip.cut_left(side + gap), 0);
            self.label(name, chip, small, ink(Tone::Plain), Align::Left);
        }
    }
}
