//! What a fight on the map adds to it: skills in flight, wounds, statuses and the night.

use tomlquest_engine::pack::{Pos, SpriteId};
use tomlquest_engine::world::ThingId;
use tomlquest_paint::{Canvas, Point, Rect, salt};
use tomlquest_screens::Icon;

use crate::motion::{Ms, Show};
use crate::ui::{Camera, Ui};

/// A player who does nothing fidgets after this long, for so long.
const FIDGET_AFTER_MS: Ms = 5000;
const FIDGET_MS: Ms = 3000;

impl Ui<'_> {
    /// The player's sprite with `-` and a word after its id, if the pack has one.
    pub(super) fn variant(&self, word: &str) -> Option<SpriteId> {
        let view = self.driver.view();
        view.pack()
            .sprites
            .find(&format!("{}-{word}", view.pack().sprites.key(view.look().sprite?)))
    }

    /// For the player, that is the variant for any status, or else for being idle.
    pub(super) fn figure_of(&mut self, thing: ThingId) -> Icon {
        let (view, usual) = (self.driver.view(), self.driver.scribe().icon_of(thing));
        if thing != view.player().actor {
            return usual;
        }
        let fidgeting =
            self.idle_from + FIDGET_AFTER_MS..self.idle_from + FIDGET_AFTER_MS + FIDGET_MS;
        let fidget =
            self.variant("idle").filter(|_| !self.motion.is_reduced && !self.driver.is_busy());
        fidget.iter().for_each(|_| {
            [fidgeting.start, fidgeting.end].into_iter().for_each(|time| self.wake_at(time))
        });
        let borne = view
            .statuses(thing)
            .filter_map(|(status, _)| self.variant(view.pack().statuses.key(status)))
            .last();
        borne.or(fidget.filter(|_| fidgeting.contains(&self.now))).map_or(usual, Icon::Sprite)
    }

    /// Each with a bar of the time that it has left. One that somebody stands on is drawn after them: over
    /// their head if it is a warning, and else at their feet.
    pub(super) fn devices(&mut self, camera: Camera, is_stood_on: bool) {
        let view = self.driver.view();
        let mut devices = view
            .world()
            .devices(view.actor().zone)
            .filter(|(_, thing)| view.map()[thing.pos].thing.is_some() == is_stood_on)
            .peekable();
        let fuses = devices.peek().map(|_| view.fuses()).unwrap_or_default();
        for (id, thing) in devices {
            let (tile, icon) = (camera.tile(thing.pos), Icon::Kind(thing.kind));
            let time = fuses.get(&id).copied().zip(view.pack()[thing.kind].lasts);
            let (rise, zoom) = match time {
                _ if !is_stood_on => (0, camera.zoom),
                Some((left, all)) if !view.map()[thing.pos].is_barred => (
                    tile.h * 3 / 4 + (tile.h as f32 * left as f32 / all.max(1) as f32) as i32,
                    camera.zoom,
                ),
                _ => (0, (camera.zoom * 2 / 3).max(1)),
            };
            let pose = self.pose(icon, 0);
            let image = self.image(icon, pose, zoom);
            self.canvas.blit(
                &image,
                (tile.centre().0 - image.bounds().w / 2, tile.bottom() - rise - image.bounds().h),
                0,
            );
            let strip = Rect {
                y: tile.bottom() - 2 * camera.zoom,
                h: 2 * camera.zoom,
                ..tile.inset(2 * camera.zoom)
            };
            time.into_iter().for_each(|time| self.bar(strip, time, 0xffff_e080));
        }
    }

    /// Over terrain that is damaged: a crack for each third of its hit points that is gone.
    pub(super) fn cracks(&mut self, pos: Pos, tile: Rect, zoom: i32) {
        /// Each is pixels of a tile, as a column and a row.
        const CRACKS: [&[(i32, i32)]; 2] = [
            &[
                (9, 0),
                (9, 1),
                (8, 2),
                (8, 3),
                (7, 4),
                (7, 5),
                (8, 6),
                (8, 7),
                (7, 8),
                (6, 9),
                (6, 10),
                (9, 7),
                (10, 8),
            ],
            &[
                (0, 6),
                (1, 6),
                (2, 7),
                (3, 7),
                (4, 8),
                (5, 9),
                (11, 9),
                (12, 9),
                (13, 10),
                (14, 11),
                (6, 11),
                (7, 12),
                (7, 13),
                (8, 14),
            ],
        ];
        let view = self.driver.view();
        let Some(whole) = view.pack()[view.map()[pos].terrain].hp else { return };
        let lost = whole - view.world().terrain_hp(view.actor().zone, pos).unwrap_or(whole);
        for &(x, y) in
            CRACKS.into_iter().take((3 * u64::from(lost)).div_ceil(whole.into()) as usize).flatten()
        {
            self.canvas
                .fill(Rect::new(tile.x + x * zoom, tile.y + y * zoom, 2 * zoom, zoom), 0xe014_1018);
        }
    }

    pub(super) fn nightfall(&mut self) {
        if self.driver.view().date().is_night {
            self.canvas.fill(self.canvas.bounds(), 0x6808_1040);
        }
    }

    /// A bar under a thing that is hurt or partly harvested, and motes around one that has statuses.
    pub(super) fn condition(&mut self, id: ThingId, (x, y): Point, zoom: i32) {
        let view = self.driver.view();
        let (pack, thing) = (view.pack(), &view.world()[id]);
        let (full, area) = (view.max_hp_of(id), Rect::new(x - 8 * zoom, y, 16 * zoom, 3 * zoom));
        match thing.hp < full {
            true if thing.kind == pack.player.kind => self.bar(area, (thing.hp, full), 0xff58_c860),
            true if pack[thing.kind].body.is_some() => {
                self.bar(area, (thing.hp, full), 0xffe0_4048)
            }
            true => self.bar(area, (full - thing.hp, full), 0xff58_c860),
            false => {}
        }
        for (ring, (status, _)) in
            (0..).zip(view.statuses(id).filter(|&(status, _)| !pack[status].flies).take(3))
        {
            const MOTES: i32 = 6;
            let is_turning = !self.motion.is_reduced && self.now < self.rests_from;
            let turn = if is_turning { (self.now % 1500) as f32 / 1500.0 } else { 0.0 };
            for mote in 0..MOTES {
                let (sin, cos) = ((turn + (mote as f32 + ring as f32 / 3.0) / MOTES as f32)
                    * std::f32::consts::TAU)
                    .sin_cos();
                let (across, down) =
                    ((cos * 12.0 * zoom as f32) as i32, (sin * 5.0 * zoom as f32) as i32);
                self.canvas.fill_notched(
                    Rect::new(
                        x + across - zoom,
                        y - (6 + 4 * ring) * zoom + down,
                        3 * zoom,
                        3 * zoom,
                    ),
                    zoom,
                    Canvas::argb(pack[status].look.color),
                );
            }
            if is_turning {
                self.wake_at(self.now + 50);
            }
        }
    }

    /// The tiles that skills have just swept.
    pub(super) fn flashes(&mut self, camera: Camera) {
        for (flourish, progress) in self.motion.at(self.now) {
            let Show::Sweep(pos, color) = flourish.show else { continue };

            let (tile, color) = (camera.tile(pos), Canvas::argb(color) & 0x00ff_ffff);
            self.canvas.fill_notched(
                tile.inset(camera.zoom),
                2 * camera.zoom,
                color | (((1.0 - progress) * 150.0) as u32) << 24,
            );
            for mote in 0..5 {
                let (luck, side) = (
                    salt(i32::from(pos.x) * 5 + mote, pos.y.into()) as i32,
                    ((1.0 - progress) * 5.0) as i32 * camera.zoom,
                );
                let rise = (progress * 8.0 * camera.zoom as f32) as i32;
                let area = Rect::new(
                    tile.x + luck % 12 * camera.zoom,
                    tile.y + (luck / 12 % 12) * camera.zoom - rise,
                    side,
                    side,
                );
                self.canvas.fill_notched(
                    area,
                    camera.zoom,
                    if mote % 2 == 0 { color | 0xff00_0000 } else { 0xe0ff_f4d0 },
                );
            }
        }
    }

    /// What has just been found, on its way to the bag.
    pub(super) fn loot_in_flight(&mut self, camera: Camera, bag: Rect) {
        for (index, (flourish, progress)) in (0..).zip(self.motion.at(self.now)) {
            let Show::Fly(from, icon, size) = flourish.show else { continue };
            let (from, eased) = (camera.tile(from), progress * progress);
            let arc = (progress * std::f32::consts::PI).sin() * from.w as f32;
            let between = |from: i32, to: i32, bend: f32| {
                from + ((to - from) as f32 * eased + arc * bend) as i32
            };
            let x = between(from.centre().0, bag.centre().0, (index % 5 - 2) as f32 * 0.45);
            let y = between(from.centre().1, bag.centre().1, -0.9);
            // Larger for each tenfold.
            let side =
                16 * (size.max(1).ilog10() as i32).max(camera.zoom - 1).clamp(1, camera.zoom);
            self.icon(icon, Rect::new(x - side / 2, y - side / 2, side, side), 0);
        }
    }
}
