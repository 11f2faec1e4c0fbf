//! The world map: each region in miniature, along the ways between them.

use tomlquest_engine::pack::{Mark, Pos};
use tomlquest_paint::Rect;
use tomlquest_screens::words::{Line, Tone};
use tomlquest_screens::{Icon, Region};

use crate::ui::{Align, GOLD, RIM, Ui, WELL, ink};

impl Ui<'_> {
    /// In rows that run left and right in turn, so that a chain of regions reads as one road.
    pub(super) fn world(&mut self, regions: &[Region], area: &mut Rect) {
        let columns = (area.w / (12 * self.em)).clamp(1, 3);
        let (gap, pitch) = (self.gap(), (area.w / columns, 14 * self.em));
        let whole = area.cut_top((regions.len() as i32 + columns - 1) / columns * pitch.1);
        let card = |index: usize| {
            let (row, column) = (index as i32 / columns, index as i32 % columns);
            let column = if row % 2 == 0 { column } else { columns - 1 - column };
            Rect::new(whole.x + column * pitch.0, whole.y + row * pitch.1, pitch.0, pitch.1)
                .inset(2 * gap)
        };
        for (index, region) in regions.iter().enumerate() {
            let Some(((x, y), (to_x, to_y))) =
                region.from.map(|from| (card(from).centre(), card(index).centre()))
            else {
                continue;
            };
            let (dots, color) = (
                ((to_x - x).abs().max((to_y - y).abs()) / gap).max(1),
                if region.is_known { GOLD } else { RIM },
            );
            (0..dots).for_each(|dot| {
                self.canvas.fill(
                    Rect::new(
                        x + (to_x - x) * dot / dots,
                        y + (to_y - y) * dot / dots,
                        gap / 2,
                        gap / 2,
                    ),
                    color,
                )
            });
        }
        for (index, region) in regions.iter().enumerate() {
            if card(index).within(self.canvas.clip).h > 0 {
                self.region(region, card(index));
            }
        }
    }

    fn region(&mut self, region: &Region, card: Rect) {
        let (view, small, gap) = (self.driver.view(), self.small(), self.gap());
        let is_here = region.zone == view.actor().zone;
        self.plate(card, WELL, if is_here { GOLD } else { RIM });
        let mut inside = card.inset(gap / 2);
        self.label(
            &region.name,
            inside.cut_top(self.bold(100).line_height()),
            self.bold(100),
            ink(if region.is_known { Tone::Strong } else { Tone::Faint }),
            Align::Centre,
        );
        let mut notes = inside.cut_bottom(2 * small.line_height());
        region.notes.iter().for_each(|note| {
            self.paragraph(&Line::from(note.clone()), &mut notes, small, Align::Centre)
        });
        if !region.is_known {
            return self.label("?", inside, self.bold(300), RIM, Align::Centre);
        }
        let (map, cell) = (view.world().map(region.zone), self.px);
        let (columns, rows) = ((inside.w / cell).max(1), (inside.h / cell).max(1));
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let pos = Pos::new(
                (x * i32::from(map.size().width) / columns) as u16,
                (y * i32::from(map.size().height) / rows) as u16,
            );
            let color = if map[pos].is_unseen {
                WELL
            } else {
                self.art.color(view.pack(), Icon::Terrain(map[pos].terrain))
            };
            self.canvas
                .fill(Rect::new(inside.x + x * cell, inside.y + y * cell, cell, cell), color);
        }
        let ruler =
            region.ruler.filter(|&ruler| view.count(Mark::Kind(ruler)) == 0).map(Icon::Kind);
        let figures: Vec<Icon> = is_here
            .then(|| self.driver.scribe().icon_of(view.player().actor))
            .into_iter()
            .chain(ruler)
            .collect();
        let width = inside.w / figures.len().max(1) as i32;
        figures.into_iter().for_each(|icon| {
            self.icon(icon, inside.cut_left(width).centred(4 * self.em, 4 * self.em), 0)
        });
    }
}
