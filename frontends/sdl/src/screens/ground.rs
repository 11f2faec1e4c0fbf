//! The ground of a zone, in its terrain's sprites or in its own layers, and what lies past its edge.

use tomlquest_engine::pack::{Direction, MapArt, Pos, TerrainId};
use tomlquest_paint::{Canvas, Point, Pose, Rect, salt};
use tomlquest_screens::Icon;

use crate::ui::{Camera, Ui, VOID};

impl<'a> Ui<'a> {
    /// The zone's own pictures, unless a saved game has it at another size.
    fn map_art(&self) -> Option<&'a MapArt> {
        let view = self.driver.view();
        view.pack()[view.actor().zone].art().filter(|art| art.size() == view.map().size())
    }

    /// Those of them that are over the player, or else under.
    pub(super) fn layers(&mut self, camera: Camera, is_above: bool) {
        let (Some(art), map) = (self.map_art(), self.driver.view().map()) else { return };
        let (area, moves) =
            (self.tiles_in_sight(camera, 0), !self.motion.is_reduced && self.now < self.rests_from);
        let look = (camera.cell, is_above, if moves { self.now } else { 0 });
        let next = self.art.layers.tiles(art, area, look, |pos, image| {
            if !map[pos].is_unseen {
                self.canvas.blit(image, (camera.tile(pos).x, camera.tile(pos).y), 0);
            }
        });
        next.into_iter().filter(|_| moves).for_each(|time| self.wake_at(time));
    }

    /// The zone's wall goes on to the edges of the screen.
    pub(super) fn beyond_the_edge(&mut self, camera: Camera) {
        let (view, screen, side) = (self.driver.view(), self.canvas.bounds(), camera.side());
        if view.pack().has_sight() || self.map_art().is_some() {
            return self.canvas.fill(screen, VOID);
        }
        let wall = view.pack()[view.actor().zone].wall.map(|wall| {
            self.image_for(
                Icon::Terrain(wall),
                Pose { neighbours: u8::MAX, ..Pose::default() },
                camera.cell,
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
                let floor = self.image_for(
                    Icon::Terrain(view.pack()[view.actor().zone].floor),
                    Pose::default(),
                    camera.cell,
                );
                self.canvas.blit(&floor, corner, 0x9000_0000);
            }
            match self.way_on(camera, corner) {
                Some(terrain) => {
                    let ground = self.image_for(
                        Icon::Terrain(terrain),
                        Pose { neighbours: u8::MAX, ..Pose::default() },
                        camera.cell,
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
        let art = self.map_art();
        if let Some(art) = art {
            let (corner, size) = (camera.tile(Pos::new(0, 0)), map.size());
            let whole = Rect {
                w: corner.w * i32::from(size.width),
                h: corner.h * i32::from(size.height),
                ..corner
            };
            self.canvas.fill(whole, art.background.map_or(VOID, Canvas::argb));
            self.layers(camera, false);
        }
        for pos in self.in_sight(camera, 0) {
            let (tile, area) = (&map[pos], camera.tile(pos));
            if tile.is_unseen {
                self.canvas.fill(area, VOID);
                continue;
            }
            if art.is_some_and(|art| art.depicts(pos, tile.terrain)) {
                self.cracks(pos, area, camera.zoom);
                continue;
            }
            let image = self.terrain(tile.terrain, pos, camera.cell);
            if !image.is_opaque() {
                self.canvas.fill(area, VOID);
                let under = self.terrain(floor, pos, camera.cell);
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

    fn terrain(&mut self, terrain: TerrainId, pos: Pos, cell: Point) -> std::rc::Rc<Canvas> {
        let (view, icon) = (self.driver.view(), Icon::Terrain(terrain));
        let joined = Pose::joined(view.pack(), view.map(), terrain, pos);
        let pose = joined.unwrap_or_else(|| self.pose(icon, salt(pos.x.into(), pos.y.into())));
        self.image_for(icon, pose, cell)
    }
}
