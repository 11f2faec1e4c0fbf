//! The zone around the player. A frame costs what is on screen, whatever the size of the zone.

use tomlquest_engine::pack::{Direction, Pos, TerrainId};
use tomlquest_engine::world::ThingId;
use tomlquest_paint::{Canvas, Point, Pose, Rect, salt};
use tomlquest_screens::Icon;

use crate::motion::Show;
use crate::ui::{Camera, GOLD, Ui, VOID, ink};

/// The camera may go this many tiles past the edge, so that nothing stays under the gauges.
const MARGIN: i32 = 3;
/// A sprite reaches at most this many tiles from its own.
const REACH: i32 = 8;

impl Ui<'_> {
    /// `target` is where the goal leads.
    pub(super) fn map(&mut self, target: Option<Pos>, is_on_map: bool) {
        let (view, screen) = (self.driver.view(), self.canvas.bounds());
        let zoom = if self.settings.scale == 0 {
            self.px.max(2)
        } else {
            self.settings.scale.min(8) as i32
        };
        let (side, size, pos) = (16 * zoom, view.map().size(), self.driver.scribe().focus());
        let behind = if pos == view.actor().pos {
            self.motion.lag(view.player().actor, pos, self.now)
        } else {
            (0.0, 0.0)
        };
        let follow = |at: u16, behind: f32, tiles: u16, room: i32| {
            let centre = ((f32::from(at) + behind + 0.5) * side as f32) as i32;
            let (length, margin) = (i32::from(tiles) * side, (MARGIN * side).min(room / 4));
            // In real time, a map that fits stays still.
            let margin = if view.pack().clock.is_some() && length <= room { 0 } else { margin };
            if view.pack().has_sight() && view.pack().fight.on_map {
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
            follow(pos.x, behind.0, size.width, screen.w),
            follow(pos.y, behind.1, size.height, screen.h),
        );
        let room = self.room_camera(zoom).filter(|_| !self.driver.is_at_title());
        let (mut camera, shown) = match room {
            Some((camera, room)) => self.slide_rooms(camera, room.area),
            None => (self.drifting(Camera { origin, zoom }), screen),
        };
        camera.origin.0 += (quake.0 * side as f32) as i32;
        camera.origin.1 += (quake.1 * side as f32) as i32;
        match room {
            Some((_, room)) => self.layout.room = is_on_map.then_some(room),
            None => self.beyond_the_edge(camera),
        }
        self.clipped(shown, |ui| ui.zone(camera, target, is_on_map));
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
        let (size, clip, side) = (self.driver.view().map().size(), self.canvas.clip, camera.side());
        let range = |from: i32, to: i32, tiles: u16| {
            (from / side - spare).clamp(0, tiles.into()) as u16
                ..(to / side + 1 + spare).clamp(0, tiles.into()) as u16
        };
        let columns = range(clip.x - camera.origin.0, clip.right() - camera.origin.0, size.width);
        range(clip.y - camera.origin.1, clip.bottom() - camera.origin.1, size.height)
            .flat_map(move |y| columns.clone().map(move |x| Pos::new(x, y)))
    }

    /// The zone's wall goes on to the edges of the screen.
    fn beyond_the_edge(&mut self, camera: Camera) {
        let (view, screen, side) = (self.driver.view(), self.canvas.bounds(), camera.side());
        if view.pack().has_sight() {
            return self.canvas.fill(screen, VOID);
        }
        let wall = view.pack()[view.actor().zone].wall.map(|wall| {
            self.image(
                Icon::Terrain(wall),
                Pose { neighbours: u8::MAX, ..Pose::default() },
                camera.zoom,
            )
        });
        let size = view.map().size();
        let zone = Rect::new(
            camera.origin.0,
            camera.origin.1,
            i32::from(size.width) * side,
            i32::from(size.height) * side,
        );
        let steps =
            |origin: i32, end: i32| (origin.rem_euclid(side) - side..end).step_by(side as usize);
        for corner in steps(zone.y, screen.h)
            .flat_map(|y| steps(zone.x, screen.w).map(move |x| (x, y)))
            .filter(|&corner| !zone.contains(corner))
        {
            if !wall.as_ref().is_some_and(|wall| wall.is_opaque()) {
                self.canvas.fill(Rect::new(corner.0, corner.1, side, side), VOID);
                let floor = self.image(
                    Icon::Terrain(view.pack()[view.actor().zone].floor),
                    Pose::default(),
                    camera.zoom,
                );
                self.canvas.blit(&floor, corner, 0x9000_0000);
            }
            match self.way_on(camera, corner) {
                Some(terrain) => {
                    let ground = self.image(
                        Icon::Terrain(terrain),
                        Pose { neighbours: u8::MAX, ..Pose::default() },
                        camera.zoom,
                    );
                    self.canvas.blit(&ground, corner, 0x5000_0000);
                }
                None => wall.iter().for_each(|wall| self.canvas.blit(wall, corner, 0)),
            }
        }
    }

    /// The ground that goes on to a point beyond the edge, where the zone joins another.
    fn way_on(&self, camera: Camera, (x, y): Point) -> Option<TerrainId> {
        let (view, size) = (self.driver.view(), self.driver.view().map().size());
        let (x, y) = (
            (x - camera.origin.0).div_euclid(camera.side()),
            (y - camera.origin.1).div_euclid(camera.side()),
        );
        let rim = Pos::new(
            x.clamp(0, i32::from(size.width) - 1) as u16,
            y.clamp(0, i32::from(size.height) - 1) as u16,
        );
        let way = match ((x - i32::from(rim.x)).signum(), (y - i32::from(rim.y)).signum()) {
            (0, -1) => Direction::Up,
            (0, 1) => Direction::Down,
            (-1, 0) => Direction::Left,
            (1, 0) => Direction::Right,
            _ => return None,
        };
        view.pack()[view.actor().zone].edges[way as usize]?;
        Some(view.map()[rim]).filter(|tile| !tile.blocks).map(|tile| tile.terrain)
    }

    pub(super) fn ground(&mut self, camera: Camera) {
        let view = self.driver.view();
        let (map, floor) = (view.map(), view.pack()[view.actor().zone].floor);
        for pos in self.in_sight(camera, 0) {
            let (tile, area) = (&map[pos], camera.tile(pos));
            if tile.is_unseen {
                self.canvas.fill(area, VOID);
                continue;
            }
            let image = self.terrain(tile.terrain, pos, camera.zoom);
            if !image.is_opaque() {
                self.canvas.fill(area, VOID);
                let under = self.terrain(floor, pos, camera.zoom);
                self.canvas.blit(&under, (area.x, area.y), 0);
            }
            self.canvas.blit(&image, (area.x, area.y), 0);
            self.cracks(pos, area, camera.zoom);
            if !tile.blocks
                && map.get(pos.offset(0, -1)).is_some_and(|above| {
                    above.blocks && !above.is_unseen && !view.pack()[above.terrain].is_low
                })
            {
                self.canvas.fill(Rect { h: 3 * camera.zoom, ..area }, 0x3800_0000);
            }
        }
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
                tile.bottom() + (dy * side as f32) as i32,
            );
            let (w, h) = self.art_size(icon);
            let shown = Rect::new(
                feet.0 - w * camera.zoom / 2,
                feet.1 - h * camera.zoom,
                w * camera.zoom,
                h * camera.zoom,
            )
            .within(clip);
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
                self.figure(icon, pose, feet, camera.zoom, flash);
                self.guard(id, feet, camera.zoom);
                self.condition(id, feet, camera.zoom);
            }
        }
    }

    fn terrain(&mut self, terrain: TerrainId, pos: Pos, zoom: i32) -> std::rc::Rc<Canvas> {
        let (view, icon) = (self.driver.view(), Icon::Terrain(terrain));
        let joined = Pose::joined(view.pack(), view.map(), terrain, pos);
        let pose = joined.unwrap_or_else(|| self.pose(icon, salt(pos.x.into(), pos.y.into())));
        self.image(icon, pose, zoom)
    }

    /// Someone or something that stands with its feet at a point, on its shadow.
    pub(super) fn figure(&mut self, icon: Icon, pose: Pose, (x, y): Point, zoom: i32, tint: u32) {
        let image = self.image(icon, pose, zoom);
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
