//! The dark of a pack with sight. Light falls off from the player and from lamps, and fades across each tile.

use tomlquest_engine::pack::Pos;
use tomlquest_paint::Rect;

use crate::ui::{Camera, Ui, VOID};

/// How dark, from 0 to 1, are the dimmest tile that is seen and one that is only remembered.
const DIMMEST: f32 = 0.5;
const REMEMBERED: f32 = 0.7;
/// Ground that has a light of its own is no darker than this, and is so dark only this many tiles off.
const LIT: f32 = 0.3;
const LIT_REACH: f32 = 12.0;
/// A tile is shaded in so many steps each way.
const STEPS: i32 = 4;

impl Ui<'_> {
    /// Each light in view, with how far it carries. The player's goes with their figure.
    fn lights(&self, camera: Camera) -> Vec<((f32, f32), f32)> {
        let view = self.driver.view();
        let centre = |pos: Pos| (f32::from(pos.x), f32::from(pos.y));
        let (here, ((dx, dy), _)) = (
            centre(view.actor().pos),
            self.motion.displacement(view.player().actor, view.actor().pos, self.now),
        );
        let own = (
            (here.0 + dx, here.1 + dy),
            view.light().map_or(LIT_REACH * 2.0, |it| it as f32 + 1.0),
        );
        let lamps = self.in_sight(camera, 0).filter(|&pos| view.sees(pos)).filter_map(|pos| {
            let reach = view.pack()[view.world()[view.map()[pos].thing?].kind].nature.light?;
            Some((centre(pos), f32::from(reach) + 1.5))
        });
        [own].into_iter().chain(lamps).collect()
    }

    pub(super) fn darkness(&mut self, camera: Camera) {
        let view = self.driver.view();
        if !view.pack().has_sight() {
            return;
        }
        let lights = self.lights(camera);
        // How dark a tile is, and how much it counts at its corners: what is unseen must not swallow what is beside it.
        let of_tile = |pos: Pos| match view.map().get(pos) {
            Some(tile) if view.sees(pos) => {
                let share = |&((x, y), reach): &((f32, f32), f32)| {
                    ((f32::from(pos.x) - x).powi(2) + (f32::from(pos.y) - y).powi(2))
                        / (reach * reach)
                };
                let by_lights = DIMMEST * lights.iter().map(share).fold(1.0, f32::min);
                let by_ground = view.pack()[tile.terrain]
                    .light
                    .map_or(1.0, |_| LIT * share(&(lights[0].0, LIT_REACH)).min(1.0));
                (by_lights.min(by_ground), 2.0)
            }
            Some(tile) if !tile.is_unseen => (REMEMBERED, 1.0),
            _ => (1.0, 1.0),
        };
        for pos in self.in_sight(camera, 0).filter(|&pos| !view.map()[pos].is_unseen) {
            let around = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| of_tile(pos.offset(dx, dy))));
            let corner = |x: usize, y: usize| {
                let tiles =
                    [around[y][x], around[y][x + 1], around[y + 1][x], around[y + 1][x + 1]];
                let mean = tiles.iter().map(|(dark, weight)| dark * weight).sum::<f32>()
                    / tiles.iter().map(|it| it.1).sum::<f32>();
                // Which tiles are seen must still show.
                if view.sees(pos) { mean } else { mean.max(DIMMEST) }
            };
            let (corners, tile) =
                ([[corner(0, 0), corner(1, 0)], [corner(0, 1), corner(1, 1)]], camera.tile(pos));
            let edge = |x: i32, y: i32| (tile.x + tile.w * x / STEPS, tile.y + tile.h * y / STEPS);
            let part = |x: i32, y: i32| {
                let ((left, top), (right, bottom)) = (edge(x, y), edge(x + 1, y + 1));
                Rect::new(left, top, right - left, bottom - top)
            };
            let between = |[from, to]: [f32; 2], step: i32| {
                from + (to - from) * (step as f32 + 0.5) / STEPS as f32
            };
            for (x, y) in (0..STEPS).flat_map(|y| (0..STEPS).map(move |x| (x, y))) {
                let opacity = (255.0 * between(corners.map(|row| between(row, x)), y)) as u32;
                self.canvas.fill(part(x, y), VOID & 0x00ff_ffff | opacity << 24);
            }
        }
    }
}
