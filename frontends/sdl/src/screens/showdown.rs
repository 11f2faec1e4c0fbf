//! What a showdown adds to the map: names, weapons, the two camps, the phase and its buttons.

use tomlquest_engine::game::Command;
use tomlquest_engine::world::Presence;
use tomlquest_paint::{Face, Pose, Rect};
use tomlquest_screens::prompt::{Request, Submenu};
use tomlquest_screens::words::{Line, Tone};
use tomlquest_screens::{Group, Icon, Screen};

use crate::controls::Control;
use crate::ui::{Action, Align, Camera, GOLD, Tray, Ui, ink};

const SIDE_EMS: i32 = 10;

impl Ui<'_> {
    /// Over each seat's head, its name and any role that is known. A duellist holds the sprite `weapon`.
    pub(super) fn seat_labels(&mut self, camera: Camera) {
        let (view, face) =
            (self.driver.view(), Face { size: (self.em * 3 / 4).max(11), is_bold: true });
        let Some(round) = view.round() else { return };
        for seat in view
            .seats()
            .filter(|&seat| view.world()[view.actor_of(seat)].presence == Presence::Here)
        {
            let (actor, name) = (view.actor_of(seat), self.driver.words().seat_name(view, seat));
            let (pos, side) = (view.world()[actor].pos, camera.side() as f32);
            let ((dx, dy), _) = self.motion.displacement(actor, pos, self.now);
            let tile = Rect {
                x: camera.tile(pos).x + (dx * side) as i32,
                y: camera.tile(pos).y + (dy * side) as i32,
                ..camera.tile(pos)
            };
            if let Some(place) = round
                .bout()
                .and_then(|bout| bout.seats.iter().position(|&duellist| duellist == seat))
            {
                self.weapon(tile, place == 1, camera.zoom);
            }
            let is_own = seat == view.seat();
            self.outlined(
                name,
                (tile.centre().0, tile.y - face.size),
                face,
                if is_own { GOLD } else { ink(Tone::Plain) },
            );
            if is_own {
                self.corners(tile, self.hairline(), GOLD);
            } else if let Some(badge) = self.driver.scribe().badge_of(seat) {
                let side = 16 * (camera.zoom / 3).max(1);
                self.icon(
                    badge,
                    Rect::new(tile.right() - side / 2, tile.bottom() - side, side, side),
                    0,
                );
            }
        }
    }

    fn weapon(&mut self, tile: Rect, is_mirrored: bool, zoom: i32) {
        let reach = if is_mirrored { -4 * zoom } else { 4 * zoom };
        match self.driver.view().pack().sprites.find("weapon") {
            Some(sprite) => {
                let image =
                    self.image(Icon::Sprite(sprite), Pose { is_mirrored, ..Pose::default() }, zoom);
                self.canvas.blit(&image, (tile.x + reach, tile.y), 0);
            }
            None => self.canvas.fill(
                Rect { x: tile.x + 5 * zoom + 2 * reach, ..tile.centred(6 * zoom, 2 * zoom) },
                ink(Tone::Plain),
            ),
        }
    }

    pub(super) fn showdown_hud(&mut self, screen: &Screen, groups: &[Group]) {
        let (gap, em, mut area) = (self.gap(), self.em, self.canvas.bounds().inset(self.gap()));
        let mut tray = self.toolbar(area);
        self.seat_buttons(screen, &mut tray);
        self.log(if tray.row.w >= 16 * em { tray.row } else { tray.rest });
        let mut top = Rect { h: area.h, ..area.centred(30 * em, area.h) };
        // Upright, the two camps hang under the phase.
        if self.is_narrow() {
            let aim = screen
                .goal
                .iter()
                .map(|it| self.extent(&it.aim.clone().into(), top.w - gap, self.small()).1 + gap)
                .sum::<i32>();
            area.cut_top(
                aim + gap / 2
                    + screen.status.as_ref().map_or(0, |it| it.gauges.len() as i32)
                        * (self.body().line_height() + 4),
            );
        }
        let (mut left, mut right) = (area.cut_left(SIDE_EMS * em), area.cut_right(SIDE_EMS * em));
        if !self.is_narrow() {
            top = top.within(area);
        }
        if let Some(status) = &screen.status {
            status
                .gauges
                .iter()
                .for_each(|gauge| self.gauge(gauge, top.cut_top(self.body().line_height() + 4)));
            let purse =
                status.purse.iter().map(|slot| (Icon::Item(slot.item), slot.count.to_string()));
            self.status_chips(
                &status.statuses.iter().cloned().chain(purse).collect::<Vec<_>>(),
                &mut left,
            );
            for fact in status.facts.iter().rev() {
                let strip = right.cut_top(self.small().line_height() + gap / 2);
                self.card(strip);
                self.label(fact, strip, self.small(), ink(Tone::Plain), Align::Centre);
            }
        }
        for line in screen.goal.iter().map(|goal| Line::from(Tone::Strong.of(&goal.aim))) {
            let strip = top.cut_top(self.extent(&line, top.w - gap, self.small()).1 + gap);
            self.card(strip);
            self.paragraph(&line, &mut strip.inset(gap / 2), self.small(), Align::Centre);
        }

        for (index, group) in groups.iter().enumerate() {
            let side = if index == 0 { &mut left } else { &mut right };
            side.cut_top(gap);
            self.group(group, side);
        }
    }

    /// A card from the top of `area`.
    pub(super) fn group(&mut self, group: &Group, area: &mut Rect) {
        let (face, gap) = (self.small(), self.gap());
        let pitch = face.line_height().max(16) + 2;
        let frame = area.cut_top(pitch * (1 + group.rows.len() as i32) + gap);
        self.card(frame);
        let mut inside = frame.inset(gap / 2);
        self.label(
            &group.title,
            inside.cut_top(pitch),
            Face { is_bold: true, ..face },
            GOLD,
            Align::Left,
        );
        for row in &group.rows {
            let mut line = inside.cut_top(pitch);
            row.icon
                .into_iter()
                .for_each(|icon| self.icon(icon, line.cut_left(pitch / 16 * 16 + 2 + gap / 2), 0));
            for (cell, align) in row.cells.iter().zip([Align::Left, Align::Right]) {
                let width = self.fonts.width(&cell.text, face);
                let room =
                    if align == Align::Left { line.cut_left(width.min(line.w)) } else { line };
                // What is known of a seat is on the map too, so its note may be cut.
                let whole = Rect { x: room.x.max(room.right() - width), w: width, ..room };
                self.clipped(room, |ui| {
                    ui.label(&cell.text, whole, face, ink(cell.tone), Align::Left)
                });
            }
        }
    }

    /// The menu's entries that have a key, after what is in the tray.
    fn seat_buttons(&mut self, screen: &Screen, tray: &mut Tray) {
        let chat =
            self.driver.is_in_party().then(|| (self.say("window-chat"), Control::Chat, true));
        let keyed = screen.menu.iter().filter_map(|entry| {
            Some((entry.label.clone(), control_of(&entry.request)?, entry.refusal.is_none()))
        });
        for (label, control, is_enabled) in keyed.chain(chat).collect::<Vec<_>>().into_iter().rev()
        {
            let (key, face) = ((self.key_name)(control), Face { is_bold: true, ..self.small() });
            let width =
                self.fonts.width(&label, face).max(self.fonts.width(&key, face)) + 2 * self.gap();
            let frame = tray.take(self.reachable(width));
            let key = if self.uses_touch { "" } else { &key };
            let is_hovered = self.shortcut(frame, &label, Action::Press(control));
            self.button_plate(
                frame,
                is_enabled && (is_hovered || control == Control::Confirm),
                is_enabled,
            );
            let mut inside =
                frame.centred(frame.w, (2 - i32::from(key.is_empty())) * face.line_height());
            self.label(
                &label,
                inside.cut_top(face.line_height()),
                face,
                ink(if is_enabled { Tone::Plain } else { Tone::Faint }),
                Align::Centre,
            );
            self.label(key, inside, self.small(), ink(Tone::Faint), Align::Centre);
        }
    }
}

/// The control that chooses an entry of a showdown's menu.
pub(crate) fn control_of(request: &Request) -> Option<Control> {
    Some(match request {
        Request::Open(Submenu::Vote) => Control::Vote,
        Request::Open(Submenu::Perks) => Control::Perks,
        Request::Open(Submenu::Talk(_)) => Control::Talk,
        Request::Show(_) => Control::Map,
        Request::Play(Command::Fire) | Request::Auto(_) => Control::Confirm,
        _ => return None,
    })
}
