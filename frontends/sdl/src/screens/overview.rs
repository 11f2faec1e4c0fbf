//! The zone from afar: the minimap, and the map that it enlarges to.

use std::collections::BTreeSet;

use tomlquest_engine::pack::{Pos, Role};
use tomlquest_engine::world::Presence;
use tomlquest_paint::{Canvas, Rect};
use tomlquest_screens::words::Tone;
use tomlquest_screens::{Icon, Screen};

use crate::ui::{Align, Camera, Ui, VOID, ink};

/// More kinds than this would not fit in a legend.
const MOST_IN_LEGEND: usize = 20;

const REMEMBERED: u32 = 0x800a_0c1c;

impl Ui<'_> {
    /// As much of the zone as fits around the player, at `cell` pixels to a tile. Things are told
    /// apart by shape: the player is ringed, a monster is a cross, a resource a dot, a teacher a beam, the rest a block.
    pub(super) fn chart(&mut self, area: Rect, cell: i32) {
        let view = self.driver.view();
        let (pack, map, here) = (view.pack(), view.map(), view.actor().pos);
        let window = |at: u16, room: i32, tiles: u16| {
            let shown = (room / cell).clamp(1, tiles.into()) as u16;
            let first = at.saturating_sub(shown / 2).min(tiles - shown);
            first..first + shown
        };
        let (columns, rows) =
            (window(here.x, area.w, map.size().width), window(here.y, area.h, map.size().height));
        let frame = area.centred(columns.len() as i32 * cell, rows.len() as i32 * cell);
        let square = |pos: Pos| {
            Rect::new(
                frame.x + i32::from(pos.x - columns.start) * cell,
                frame.y + i32::from(pos.y - rows.start) * cell,
                cell,
                cell,
            )
        };
        for (y, row) in rows.clone().zip(map.rows().skip(rows.start.into())) {
            let mut x = columns.start;
            for run in row[columns.start.into()..columns.end.into()].chunk_by(|tile, next| {
                (tile.terrain, tile.is_unseen) == (next.terrain, next.is_unseen)
            }) {
                let color = if run[0].is_unseen {
                    VOID
                } else {
                    self.art.color(pack, Icon::Terrain(run[0].terrain))
                };
                self.canvas
                    .fill(Rect { w: run.len() as i32 * cell, ..square(Pos::new(x, y)) }, color);
                x += run.len() as u16;
            }
            for (x, thing) in columns.clone().filter_map(|x| Some((x, row[usize::from(x)].thing?)))
            {
                let (kind, tile) = (view.world()[thing].kind, square(Pos::new(x, y)));
                let (color, third) = (self.art.color(pack, Icon::Kind(kind)), cell / 3);
                match pack[kind].role {
                    Role::Resource | Role::Pickup => self.canvas.fill(tile.inset(cell / 4), color),
                    Role::Monster => self.canvas.fill_notched(tile, third, ink(Tone::Bad)),
                    Role::Npc if pack[kind].npc.iter().any(|npc| !npc.teaches.is_empty()) => {
                        self.canvas.fill(
                            Rect { y: tile.y - 3 * cell, h: 4 * cell, ..tile }.within(frame),
                            color,
                        )
                    }
                    _ => self.canvas.fill(tile, color),
                }
            }
        }
        self.canvas.outline(square(here).inset(-2), 1, 0xffff_ffff);
    }

    /// The whole zone in its own art if that fits, with what lives there beside it.
    pub(super) fn whole_map(&mut self, screen: &Screen) {
        let (view, gap, face) = (self.driver.view(), self.gap(), self.small());
        let (size, bounds) = (view.map().size(), self.canvas.bounds());
        let mut area = self.dialog(&screen.title, bounds.w, bounds.h, true);
        let here = view
            .world()
            .things()
            .filter(|(_, thing)| {
                thing.zone == view.actor().zone && thing.presence != Presence::Gone
            })
            .take(2000);
        let kinds: BTreeSet<_> =
            here.map(|(_, thing)| (view.pack()[thing.kind].role, thing.kind)).collect();
        let (columns, large) = (1 + i32::from(self.is_narrow()), 16 * (self.em / 8).max(2));
        let rows = (kinds.len().clamp(1, MOST_IN_LEGEND) as i32 + columns - 1) / columns;
        let legend = match self.is_narrow() {
            true => area.cut_bottom((rows * (large + gap)).min(area.h * 2 / 5)),
            false => area.cut_right(13 * self.em),
        };
        if self.is_narrow() {
            area.cut_bottom(gap)
        } else {
            area.cut_right(gap * 3 / 2)
        };
        let pitch = (legend.h / rows).min(large + gap).max(face.size);
        let (side, width) = (large.min(pitch / 16 * 16).max(16), legend.w / columns);
        for (place, (_, kind)) in (0..columns * (legend.h / pitch).min(rows)).zip(kinds) {
            let mut cell = Rect::new(
                legend.x + place % columns * width,
                legend.y + place / columns * pitch,
                width,
                pitch,
            );
            self.icon(Icon::Kind(kind), cell.cut_left(side), 0);
            cell.cut_left(gap / 2);
            self.label(
                &self.driver.scribe().kind_name(kind),
                cell,
                face,
                ink(Tone::Plain),
                Align::Left,
            );
        }
        self.canvas.fill(area, VOID);
        let cell = (area.w / i32::from(size.width)).min(area.h / i32::from(size.height));
        if cell < 10 {
            return self.chart(area, cell.max(2));
        }
        // Painted at the next whole scale and shrunk to fit, which keeps each pixel of the art.
        let (cell, (width, height)) =
            (cell.min(16 * self.px), (i32::from(size.width), i32::from(size.height)));
        let camera = Camera::new((0, 0), ((cell + 15) / 16 * 16, (cell + 15) / 16 * 16));
        let mut picture = Canvas::new(width * camera.side(), height * camera.side());
        std::mem::swap(self.canvas, &mut picture);
        self.ground(camera);
        self.things(camera);
        self.layers(camera, true);
        let view = self.driver.view();
        for pos in
            self.in_sight(camera, 0).filter(|&it| !view.sees(it) && !view.map()[it].is_unseen)
        {
            self.canvas.fill(camera.tile(pos), REMEMBERED);
        }
        self.corners(camera.tile(view.actor().pos).inset(-4), 3, 0xffff_ffff);
        std::mem::swap(self.canvas, &mut picture);
        self.canvas.blit_shrunk(&picture, area.centred(width * cell, height * cell));
    }
}
