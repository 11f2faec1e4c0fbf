//! Shots in flight, guards, and the glow of an announcement.

use tomlquest_engine::pack::{Direction, ShotId};
use tomlquest_engine::world::ThingId;
use tomlquest_paint::{Point, Pose, Rect};
use tomlquest_screens::Icon;

use crate::motion::Show;
use crate::ui::{Camera, GOLD, Ui, VOID};

impl Ui<'_> {
    pub(super) fn shots(&mut self, camera: Camera) {
        let mut ends = Vec::new();
        for (flourish, progress) in self.motion.at(self.now) {
            let Show::Flight(shot, from, to) = flourish.show else { continue };
            let [(x, y), (to_x, to_y)] = [from, to].map(|it| camera.tile(it).centre());
            let along = |from: i32, to: i32| from + ((to - from) as f32 * progress) as i32;
            self.shot(
                shot,
                from.way_to(to).unwrap_or(Direction::Right),
                (along(x, to_x), along(y, to_y)),
                camera.zoom,
            );
            ends.push((shot, to));
        }
        for flight in
            self.driver.view().flights().iter().filter(|it| !ends.contains(&(it.shot, it.pos)))
        {
            self.shot(flight.shot, flight.heading, camera.tile(flight.pos).centre(), camera.zoom);
        }
    }

    fn shot(&mut self, shot: ShotId, way: Direction, (x, y): Point, zoom: i32) {
        let pose = Pose {
            is_mirrored: matches!(way, Direction::Left | Direction::Up),
            is_upright: matches!(way, Direction::Up | Direction::Down),
            ..self.pose(Icon::Shot(shot), 0)
        };
        let image = self.image(Icon::Shot(shot), pose, zoom);
        self.canvas.blit(&image, (x - image.bounds().w / 2, y - image.bounds().h / 2), 0);
    }

    /// A plate on the side of its tile that a fighter guards.
    pub(super) fn guard(&mut self, thing: ThingId, (x, y): Point, zoom: i32) {
        let Some(way) = self.driver.view().guarded_side(thing) else { return };
        let (mut tile, thick) =
            (Rect::new(x - 9 * zoom, y - 17 * zoom, 18 * zoom, 18 * zoom), 3 * zoom);
        let plate = match way {
            Direction::Up => tile.cut_top(thick).centred(10 * zoom, thick),
            Direction::Down => tile.cut_bottom(thick).centred(10 * zoom, thick),
            Direction::Left => tile.cut_left(thick).centred(thick, 10 * zoom),
            Direction::Right => tile.cut_right(thick).centred(thick, 10 * zoom),
        };
        self.plate(plate, 0xffc8_e0f8, VOID);
    }

    /// Rings of light that spread from the player, and what seats have just said.
    pub(super) fn outbursts(&mut self, camera: Camera) {
        const MOTES: i32 = 24;
        for (flourish, progress) in self.motion.at(self.now) {
            let (x, y) = camera.tile(self.driver.view().world()[flourish.thing].pos).centre();
            if let Show::Speech(span) = &flourish.show {
                let (line, gap) = (span.clone().into(), self.gap());
                let (w, h) = self.extent(&line, 14 * self.em, self.small());
                let left = (x - w / 2).min(self.canvas.bounds().w - w - gap).max(gap);
                let mut text = Rect::new(left, (y - camera.side() - h - gap).max(gap), w, h);
                self.plate(text.inset(-gap / 2), crate::ui::PANEL, GOLD);
                self.paragraph(&line, &mut text, self.small(), crate::ui::Align::Left);
            }
            for mote in (0..3 * MOTES).filter(|_| matches!(flourish.show, Show::Radiance)) {
                let (sin, cos) =
                    (mote as f32 * std::f32::consts::TAU / MOTES as f32 + progress).sin_cos();
                let spread = (2.0 * progress + (mote / MOTES) as f32 / 3.0).fract();
                let (reach, side) = (camera.side() as f32 * (0.5 + 2.0 * spread), 3 * camera.zoom);
                let opacity = ((1.0 - spread) * 255.0) as u32;
                let area = Rect::new(
                    x + (cos * reach) as i32 - side / 2,
                    y + (sin * reach) as i32 - side / 2,
                    side,
                    side,
                );
                self.canvas.fill_notched(area, camera.zoom, GOLD & 0x00ff_ffff | opacity << 24);
            }
        }
    }
}
