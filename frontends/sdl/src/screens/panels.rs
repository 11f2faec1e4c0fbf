//! Any screen's panels, one under another.

use tomlquest_paint::Rect;
use tomlquest_screens::words::Line;
use tomlquest_screens::{Panel, Row};

use crate::ui::{Align, Ui};

impl Ui<'_> {
    pub(super) fn panels(&mut self, panels: &[Panel], area: &mut Rect) {
        for panel in panels {
            match panel {
                Panel::Text(lines) => self.paragraphs(lines, area, self.body(), Align::Left),
                Panel::Table(rows) => rows.iter().for_each(|row| self.row(row, area)),
                Panel::Items(items) => self.grid(&items.slots, items.empty, area, false),
                Panel::Gauges(gauges) => gauges
                    .iter()
                    .for_each(|gauge| self.gauge(gauge, area.cut_top(self.body().line_height()))),
                Panel::Groups(groups) if self.is_narrow() => {
                    groups.iter().for_each(|it| self.group(it, area))
                }
                Panel::Groups(groups) => {
                    let columns: Vec<Rect> = (0..3)
                        .map(|index| Rect {
                            x: area.x + index * area.w / 3,
                            w: area.w / 3 - self.gap(),
                            ..*area
                        })
                        .collect();
                    let bottoms = groups.iter().zip(columns).map(|(group, mut column)| {
                        self.group(group, &mut column);
                        column.y
                    });
                    area.cut_top(bottoms.max().unwrap_or(area.y) - area.y + self.gap());
                }
                Panel::World(regions) => self.world(regions, area),
            }
        }
    }

    fn row(&mut self, row: &Row, area: &mut Rect) {
        let (side, face) = (16 * (self.px - 1).max(2), self.small());
        let mut strip = Rect { h: side, ..*area };
        if let Some(icon) = row.icon.filter(|_| strip.within(self.canvas.clip).h > 0) {
            self.icon(icon, Rect { w: side, ..strip }, 0);
        }
        strip.cut_left(row.icon.map_or(0, |_| side + self.gap()));
        // With little width, the cells after the second go under those.
        let (beside, under) =
            row.cells.split_at(row.cells.len().min(if self.is_narrow() { 2 } else { usize::MAX }));
        let (width, mut bottom, whole) =
            (strip.w / beside.len().max(1) as i32, strip.bottom(), strip);
        for cell in beside {
            let mut column = Rect {
                y: strip.y + (side - face.line_height()) / 2,
                w: width - self.gap(),
                ..strip.cut_left(width)
            };
            self.paragraph(&cell.clone().into(), &mut column, face, Align::Left);
            bottom = bottom.max(column.y);
        }
        let mut rest = Rect { y: bottom, ..whole };
        self.paragraphs([&Line(under.to_vec())], &mut rest, face, Align::Left);
        area.cut_top(rest.y - area.y + 2);
    }
}
