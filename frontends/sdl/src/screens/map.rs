//! The zone around the player. A frame costs what is on screen, whatever the size of the zone.

use tomlquest_engine::pack::{Arrangement, Direction, Pos, Sprite};
use tomlquest_engine::world::ThingId;
use tomlquest_paint::{Art, Canvas, Point, Pose, Rect, salt};
use tomlquest_screens::Icon;

use crate::motion::Show;
use crate::ui::{Camera, GOLD, Ui, ink};

/// The camera may go this many tiles past the edge, so that nothing stays under the gauges.
const MARGIN: i32 = 3;
/// A sprite reaches at most this many tiles from its own.
const REACH: i32 = Sprite::MAX_TILES as i32;

impl Ui<'_> {
    /// `target` is where the goal leads.
    pub(super) fn map(&mut self, target: Option<Pos>, is_on_map: bool) {
        let (view, screen) = (self.driver.view(), self.canvas.bounds());
        let zoom = if self.settings.scale == 0 {
            self.px.max(2)
        } else {
            self.settings.scale.min(8) as i32
        };
        let (cell, size, pos) =
            (self.cell_about(16 * zoom, true), view.map().size(), self.driver.scribe().focus());
        // In real time, a small screen shows the whole of a map that it nearly can.
        let whole = (screen.w / i32::from(size.width))
            .min(screen.h / i32::from(size.height) * cell.0 / cell.1);
        let is_shrunk = self.is_tight()
            && view.pack().clock.is_some()
            && self.settings.scale == 0
            && (cell.0 / 2..cell.0).contains(&whole);
        let cell = if is_shrunk { self.cell_about(whole, false) } else { cell };
        let is_hemmed_in = self.is_tight() || self.uses_touch;
        let behind = if pos == view.actor().pos {
            self.motion.lag(view.player().actor, pos, self.now)
        } else {
            (0.0, 0.0)
        };
        let follow = |at: u16, behind: f32, tiles: u16, room: i32, side: i32| {
            let centre = ((f32::from(at) + behind + 0.5) * side as f32) as i32;
            let (length, margin) = (i32::from(tiles) * side, (MARGIN * side).min(room / 4));
            // In real time, a map that fits stays still.
            let margin = if view.pack().clock.is_some() && length <= room { 0 } else { margin };
            let is_clear = margin == 0 || length <= room / 3;
            if (view.pack().has_sight() && view.pack().fight.on_map)
                || (is_hemmed_in && !is_clear && !self.driver.is_at_title())
            {
                // What lies past the edge is as dark as the rest, and no panel may cover a fight.
                room / 2 - centre
            } else if length + 2 * margin <= room {
                (room - length) / 2
            } else {
                (room / 2 - centre).clamp(room - length - margin, margin)
            }
        };
        let quake = self.motion.quake(self.now);
        let origin = (
            follow(pos.x, behind.0, size.width, screen.w, cell.0),
            follow(pos.y, behind.1, size.height, screen.h, cell.1)
                + self.drop(i32::from(size.height) * cell.1),
        );
        let room = self.room_camera(cell).filter(|_| !self.driver.is_at_title());
        let (mut camera, shown) = match room {
            Some((camera, room)) => self.slide_rooms(camera, room.area),
            None => (self.drifting(Camera::new(origin, cell)), screen),
        };
        camera.origin.0 += (quake.0 * cell.0 as f32) as i32;
        camera.origin.1 += (quake.1 * cell.1 as f32) as i32;
        match room {
            Some((_, room)) => self.layout.room = is_on_map.then_some(room),
            None => self.beyond_the_edge(camera),
        }
        self.clipped(shown, |ui| ui.zone(camera, target, is_on_map));
    }

    /// How far below the middle of an upright phone something so tall lies, to be clear of what is over the map.
    pub(super) fn drop(&self, height: i32) -> i32 {
        let spare = ((self.canvas.bounds().h - height) / 2).max(0);
        match self.driver.view().round() {
            _ if !self.is_narrow() || self.driver.is_at_title() => 0,
            Some(_) => (spare - 7 * self.em).clamp(0, 6 * self.em),
            None if self.uses_touch && self.driver.pack().clock.is_some() => {
                -(spare - 6 * self.em).clamp(0, 3 * self.em)
            }
            None => 0,
        }
    }

    /// The size of a tile that is about so wide, or no wider: a whole multiple of the art's, unless that is too large.
    pub(super) fn cell_about(&self, width: i32, may_be_wider: bool) -> Point {
        let view = self.driver.view();
        let (w, h) = Art::tile_of(view.pack(), view.actor().zone);
        match (width + if may_be_wider { w / 2 } else { 0 }) / w.max(h / 2) {
            0 => (width.max(1) * w / w.max(h) + i32::from(w < h), (width * h / w.max(h)).max(1)),
            times => (w * times, h * times),
        }
    }

    fn zone(&mut self, camera: Camera, target: Option<Pos>, is_on_map: bool) {
        let (view, zoom) = (self.driver.view(), camera.zoom);
        self.ground(camera);
        // The title has figures of its own.
        if !self.driver.is_at_title() {
            self.threats(camera);
            self.piles(camera);
            self.devices(camera, false);
            self.things(camera);
            self.devices(camera, true);
            self.shots(camera);
        }
        self.layers(camera, true);
        if !self.driver.is_at_title() {
            self.darkness(camera);
            self.nightfall();
            self.threat_frames(camera);
            self.seat_labels(camera);
        }
        if !is_on_map {
            return;
        }
        self.layout.map = Some(camera);
        if let Some(tile) = target.map(|pos| camera.tile(pos)) {
            self.corners(tile, zoom, GOLD);
        }
        for (flourish, _) in
            self.motion.at(self.now).filter(|(flourish, _)| matches!(flourish.show, Show::Burst(_)))
        {
            self.burst(flourish.thing, camera.tile(view.world()[flourish.thing].pos));
        }
        self.aim(camera);
        self.flashes(camera);
        self.outbursts(camera);
        self.floats(|thing| Some(camera.tile(view.world()[thing].pos)));
    }

    /// The first few items of each, smaller than a thing and each a little above the last.
    fn piles(&mut self, camera: Camera) {
        let view = self.driver.view();
        for pos in self.in_sight(camera, 0) {
            let (tile, pile) = (camera.tile(pos), view.world().pile(view.actor().zone, pos));
            for (stack, rise) in pile.into_iter().flat_map(|pile| pile.stacks()).zip(0..3) {
                let image = self.image(
                    Icon::Item(stack.item),
                    Pose::default(),
                    (camera.zoom * 2 / 3).max(1),
                );
                let shift = 4 * rise * camera.zoom;
                let corner = (
                    tile.centre().0 - image.bounds().w / 2 + shift - 2 * camera.zoom,
                    tile.bottom() - image.bounds().h - shift / 2,
                );
                self.canvas.blit(&image, corner, 0);
            }
        }
    }

    /// The tiles of the zone that are in sight, or within `spare` tiles of it, in reading order.
    pub(super) fn in_sight(&self, camera: Camera, spare: i32) -> impl Iterator<Item = Pos> + use<> {
        let area = self.tiles_in_sight(camera, spare);
        (area.y..area.bottom())
            .flat_map(move |y| (area.x..area.right()).map(move |x| Pos::new(x as u16, y as u16)))
    }

    pub(super) fn tiles_in_sight(&self, camera: Camera, spare: i32) -> Rect {
        let (size, clip, ((left, top), (w, h))) =
            (self.driver.view().map().size(), self.canvas.clip, (camera.origin, camera.cell));
        let (x, y) = ((clip.x - left) / w, (clip.y - top) / h);
        let area =
            Rect::new(x, y, (clip.right() - left) / w + 1 - x, (clip.bottom() - top) / h + 1 - y);
        area.inset(-spare).within(Rect::new(0, 0, size.width.into(), size.height.into()))
    }

    /// From the back to the front, and the player last so that nothing large hides them.
    pub(super) fn things(&mut self, camera: Camera) {
        let (view, clip, side) = (self.driver.view(), self.canvas.clip, camera.side());
        let map = view.map();
        let player = (view.actor().pos, view.player().actor);
        let others = self
            .in_sight(camera, REACH)
            .filter_map(|pos| Some((pos, map[pos].thing?)))
            .filter(|&other| other != player);
        for (pos, id) in
            others.chain(Some(player).filter(|_| map[player.0].thing == Some(player.1)))
        {
            let ((dx, dy), flash) = self.motion.displacement(id, pos, self.now);
            let (tile, icon) = (camera.tile(pos), self.figure_of(id));
            let feet = (
                tile.centre().0 + (dx * side as f32) as i32,
                tile.bottom() + (dy * camera.cell.1 as f32) as i32,
            );
            let (w, h) = Art::size(view.pack(), icon, camera.cell);
            let shown = Rect::new(feet.0 - w / 2, feet.1 - h, w, h).within(clip);
            if shown.w > 0 && shown.h > 0 {
                let watches =
                    view.pack()[view.world()[id].kind].mind.is_some() && view.actor().pos.x < pos.x;
                let duel = view
                    .round()
                    .and_then(|round| round.bout())
                    .and_then(|bout| bout.seats.iter().position(|&seat| view.actor_of(seat) == id));
                let is_mirrored = duel
                    .map_or(watches || self.motion.facing_left.contains(&id), |place| place == 1);
                let pose = Pose {
                    is_mirrored,
                    ..self.pose(
                        icon,
                        if id == view.player().actor {
                            0
                        } else {
                            salt(view.world()[id].home.x.into(), view.world()[id].home.y.into())
                        },
                    )
                };
                let pose = self.stride(id, icon, duel).unwrap_or(pose);
                self.figure_for(icon, pose, feet, camera, flash);
                self.guard(id, feet, camera.zoom);
                self.condition(id, feet, camera.zoom);
            }
        }
    }

    /// Someone or something that stands with its feet at a point, on its shadow.
    pub(super) fn figure(&mut self, icon: Icon, pose: Pose, feet: Point, zoom: i32, tint: u32) {
        self.figure_for(icon, pose, feet, Camera::new((0, 0), (16 * zoom, 16 * zoom)), tint);
    }

    /// The pose of a thing whose sprite walks. `duel` is its place in one.
    fn stride(&self, thing: ThingId, icon: Icon, duel: Option<usize>) -> Option<Pose> {
        let view = self.driver.view();
        let sprite = Art::sprite(view.pack(), icon)?;
        let Arrangement::Walks { frame_ms, .. } = sprite.arrangement else { return None };
        let way = match duel {
            Some(place) => [Direction::Right, Direction::Left][place % 2],
            None if thing == view.player().actor
                && (view.pack().has_turning() || view.pack().has_aimed_areas) =>
            {
                view.player().powers.facing
            }
            None => self.motion.headings.get(&thing).copied().unwrap_or(Direction::Down),
        };
        let is_walking = self.motion.lag(thing, view.world()[thing].pos, self.now) != (0.0, 0.0);
        Pose::walking(
            sprite,
            way,
            if is_walking { (self.now / u64::from(frame_ms)) as usize } else { 0 },
        )
    }

    fn figure_for(&mut self, icon: Icon, pose: Pose, (x, y): Point, camera: Camera, tint: u32) {
        let (image, zoom) = (self.image_for(icon, pose, camera.cell), camera.zoom);
        let (w, h) = (image.bounds().w, image.bounds().h);
        self.canvas.fill_notched(
            Rect::new(x - w * 3 / 8, y - 3 * zoom, w * 3 / 4, 3 * zoom),
            zoom,
            0x4000_0000,
        );
        self.canvas.blit(&image, (x - w / 2, y - h), tint);
    }

    /// Brackets at the four corners of a tile.
    pub(super) fn corners(&mut self, tile: Rect, line: i32, color: u32) {
        let arm = tile.w / 4;
        for (x, y) in [
            (tile.x, tile.y),
            (tile.right() - arm, tile.y),
            (tile.x, tile.bottom() - arm),
            (tile.right() - arm, tile.bottom() - arm),
        ] {
            self.clipped(Rect::new(x, y, arm, arm), |ui| ui.canvas.outline(tile, line, color));
        }
    }

    fn burst(&mut self, thing: ThingId, tile: Rect) {
        const PIECES: i32 = 10;
        for (flourish, progress) in
            self.motion.at(self.now).filter(|(flourish, _)| flourish.thing == thing)
        {
            let Show::Burst(kind) = flourish.show else { continue };
            let color = Canvas::argb(self.driver.view().pack()[kind].look.color);
            let ((x, y), side) =
                (tile.centre(), (tile.w as f32 / 5.0 * (1.0 - progress)) as i32 + 1);
            for piece in 0..PIECES {
                let (sin, cos) = (piece as f32 * std::f32::consts::TAU / PIECES as f32).sin_cos();
                let reach = tile.w as f32 * progress.sqrt() * (0.5 + 0.2 * (piece % 3) as f32);
                let fall = tile.h as f32 * progress * progress * 0.4;
                self.canvas.fill(
                    Rect::new(
                        x + (cos * reach) as i32 - side / 2,
                        y + (sin * reach + fall) as i32 - side / 2,
                        side,
                        side,
                    ),
                    color,
                );
            }
        }
    }

    /// The words that rise from things, each of which is where `place` says.
    pub(super) fn floats(&mut self, place: impl Fn(ThingId) -> Option<Rect>) {
        let face = self.bold(125);
        let mut last: Vec<(ThingId, i32)> = Vec::new();
        let floats: Vec<_> = self
            .motion
            .at(self.now)
            .filter(|(flourish, _)| matches!(flourish.show, Show::Float(..)))
            .collect();
        for (flourish, progress) in floats.into_iter().rev() {
            let (Show::Float(span, icon), Some(area)) = (&flourish.show, place(flourish.thing))
            else {
                continue;
            };
            let rise = if self.motion.is_reduced {
                0
            } else {
                (progress.sqrt() * self.em as f32 * 1.6) as i32
            };
            // The newest is lowest, and pushes the others up.
            let below = last
                .iter()
                .filter(|(thing, _)| *thing == flourish.thing)
                .map(|&(_, y)| y - face.size)
                .min();
            let y = (area.y - face.size - rise).min(below.unwrap_or(i32::MAX));
            last.push((flourish.thing, y));
            let opacity = if self.motion.is_reduced {
                255
            } else {
                ((1.0 - progress) * 4.0 * 255.0).min(255.0) as u32
            };
            let (side, width) =
                (icon.map_or(0, |_| 16 * (self.px - 1).max(1)), self.fonts.width(&span.text, face));
            self.outlined(
                &span.text,
                (area.centre().0 - side / 2, y),
                face,
                ink(span.tone) & 0x00ff_ffff | opacity << 24,
            );
            if let Some(icon) = icon.filter(|_| opacity > 128) {
                self.icon(
                    icon,
                    Rect::new(
                        area.centre().0 + (width - side) / 2 + 2,
                        y + (face.line_height() - side) / 2,
                        side,
                        side,
                    ),
                    0,
                );
            }
        }
    }
}
