//! A song: its lanes in perspective, with the score on one side and any ranking on the other.

use tomlquest_paint::{Argb, Face, Rect, mix};
use tomlquest_screens::words::Tone;
use tomlquest_screens::{Lanes, Row, Screen};

use crate::calibration::Sense;
use crate::controls::Control;
use crate::ui::{Action, Align, GOLD, RIM, Ui, VOID, WELL, ink};

const COLORS: [Argb; 5] = [0xff4f_c860, 0xfff0_5a5a, 0xffff_d24a, 0xff4f_a0ff, 0xffff_9030];
/// Each row further up is this much further away.
const DEPTH: f32 = 0.24;

/// Where the lanes fall on screen. Distances are in rows from the bottom line.
#[derive(Clone, Copy)]
struct Road {
    middle: f32,
    horizon: f32,
    line: f32,
    lane_width: f32,
    lanes: u8,
}

impl Road {
    fn scale(distance: f32) -> f32 {
        1.0 / (1.0 + DEPTH * distance)
    }

    fn y(self, distance: f32) -> i32 {
        (self.horizon + (self.line - self.horizon) * Self::scale(distance)) as i32
    }

    /// A strip one pixel high, between two places that are counted in lanes from the left.
    fn strip(self, y: i32, from: f32, to: f32) -> Rect {
        let scale = (y as f32 - self.horizon) / (self.line - self.horizon);
        let x = |across: f32| {
            (self.middle + (across - f32::from(self.lanes) / 2.0) * self.lane_width * scale) as i32
        };
        Rect::new(x(from), y, (x(to) - x(from)).max(1), 1)
    }

    fn note(self, lane: u8, distance: f32) -> Rect {
        let strip = self.strip(self.y(distance), f32::from(lane) + 0.12, f32::from(lane) + 0.88);
        Rect { y: strip.y - strip.w * 3 / 10, h: strip.w * 3 / 5, ..strip }
    }
}

fn color(lane: u8) -> Argb {
    COLORS[usize::from(lane) % COLORS.len()]
}

impl Ui<'_> {
    pub(super) fn song(&mut self, screen: &Screen, lanes: &Lanes, ranking: &[Row]) {
        let (bounds, gap, em) = (self.canvas.bounds(), self.gap(), self.em);

        let (height, count) = (bounds.h as f32, f32::from(lanes.count));
        let lane_width = (height / if self.uses_touch { 3.5 } else { 6.0 })
            .min(bounds.w as f32 * if self.is_narrow() { 0.86 } else { 0.55 } / count);
        let road = Road {
            middle: bounds.w as f32 / 2.0,
            horizon: -height * 0.3,
            line: height * if self.is_short() { 0.64 } else { 0.74 },
            lane_width,
            lanes: lanes.count,
        };
        // A row is on the line in the middle of its beat.
        let offset = 0.5 - self.beat_phase();
        self.road(road, lanes, offset);
        self.notes(road, lanes, offset);
        self.lane_keys(road, lanes);
        let mut area = bounds.inset(2 * gap);
        let (mut left, mut right) = (area.cut_left(13 * em), area.cut_right((13 * em).min(area.w)));
        // Thumbs are busy at the bottom.
        self.toolbar(if self.uses_touch || self.is_narrow() {
            right.cut_top(3 * em)
        } else {
            right
        });
        self.paragraph(
            &Tone::Strong.of(&screen.title).into(),
            &mut left,
            self.bold(130),
            Align::Left,
        );
        if let Some(status) = &screen.status {
            status
                .gauges
                .iter()
                .for_each(|gauge| self.gauge(gauge, left.cut_top(self.body().line_height())));
            left.cut_top(gap);
            for (fact, percent) in status.facts.iter().zip([160, 260, 100]) {
                self.label(
                    fact,
                    left.cut_top(self.bold(percent).line_height()),
                    self.bold(percent),
                    ink(Tone::Plain),
                    Align::Left,
                );
            }
        }
        for row in ranking {
            let mut line = right.cut_top(self.body().line_height() + 2);
            for (cell, (room, align)) in row
                .cells
                .iter()
                .rev()
                .zip([(line.cut_right(4 * em), Align::Right), (line, Align::Left)])
            {
                self.label(&cell.text, room, self.body(), ink(cell.tone), align);
            }
        }
    }

    /// How much of this beat has gone, from 0 to 1, or will have when this frame is seen. With reduced motion, rows come down in jumps.
    fn beat_phase(&mut self) -> f32 {
        let (Some(since), Some(pace), false) =
            (self.driver.last_tick_at(), self.driver.view().pace(), self.motion.is_reduced)
        else {
            return 0.5;
        };
        self.wake_at(self.now);
        let gone = self.now.saturating_sub(since).min(pace.per_ms.into())
            + u64::from(Sense::Screen.delay(self.settings));
        (gone as f32 / pace.per_ms as f32).min(2.0)
    }

    fn road(&mut self, road: Road, lanes: &Lanes, offset: f32) {
        let (count, far) = (f32::from(lanes.count), lanes.rows.len() as f32 - 0.5);
        let (top, zone) = (road.y(far), road.y(0.5)..road.y(-0.5));
        for y in top..zone.end {
            let light = ((y - top) * 255 / (4 * self.em)).min(255) as u32;
            for lane in 0..lanes.count {
                let ground = if zone.contains(&y) { 0xff34_3250 } else { WELL };
                let glow = if lanes.held.has(lane) {
                    20 + 90 * (y - top) / (zone.end - top).max(1)
                } else {
                    0
                };
                self.canvas.fill(
                    road.strip(y, lane.into(), f32::from(lane) + 1.0),
                    mix(VOID, mix(ground, color(lane), glow as u32), light),
                );
            }
            (0..=lanes.count).for_each(|edge| {
                self.canvas.fill(
                    road.strip(y, f32::from(edge) - 0.012, f32::from(edge) + 0.012),
                    mix(VOID, RIM, light),
                )
            });
        }
        for distance in (0..lanes.rows.len())
            .map(|row| row as f32 + offset)
            .filter(|distance| (-0.5..far - 0.5).contains(distance))
        {
            self.canvas.fill(road.strip(road.y(distance), 0.0, count), 0x30ff_ffff);
        }
        let line = road.strip(road.y(0.0), -0.08, count + 0.08);
        self.canvas.fill(
            Rect { y: line.y - self.hairline(), h: 2 * self.hairline(), ..line },
            0xffec_e8f2,
        );
    }

    /// From the back. Each has its key's letter, so that colour alone does not tell.
    fn notes(&mut self, road: Road, lanes: &Lanes, offset: f32) {
        for (index, row) in lanes.rows.iter().enumerate().rev() {
            let (distance, played) = (index as f32 + offset, lanes.is_right.filter(|_| index == 0));
            if distance < -0.5 {
                continue;
            }
            for (lane, place) in
                (0..).zip(Lanes::places(lanes.count)).filter(|&(lane, _)| row.chord.has(lane))
            {
                let (middle, note) = (f32::from(lane) + 0.5, road.note(lane, distance));
                if row.is_tail {
                    let tail = road.y(distance)..road.y((distance - 1.0).max(-0.5));
                    tail.for_each(|y| {
                        self.canvas.fill(road.strip(y, middle - 0.11, middle + 0.11), color(lane))
                    });
                    continue;
                }
                let face = match played {
                    Some(true) => mix(color(lane), 0xffff_ffff, 190),
                    Some(false) => 0xff60_5c70,
                    None => color(lane),
                };
                self.canvas
                    .fill_ellipse(Rect { y: note.y + note.h / 6, ..note }, mix(face, VOID, 150));
                self.canvas.fill_ellipse(note, face);
                // In a few sizes only, since each is kept.
                let letter = Face { size: (note.h * 3 / 4 / 4 * 4).max(8), is_bold: true };
                self.label(
                    &(self.lane_name)(place, lanes.count),
                    Rect { x: note.x - note.w, w: 3 * note.w, ..note },
                    letter,
                    VOID,
                    Align::Centre,
                );
            }
        }
    }

    fn lane_keys(&mut self, road: Road, lanes: &Lanes) {
        let (top, side) = (road.y(-0.5) + self.gap() / 2, self.em * 5 / 2);
        for (lane, place) in (0..).zip(Lanes::places(lanes.count)) {
            let (key, name) = (
                Rect {
                    y: top,
                    h: side,
                    ..road.strip(top, f32::from(lane) + 0.1, f32::from(lane) + 0.9)
                },
                (self.lane_name)(place, lanes.count),
            );
            let (fill, mark) = match (lanes.held.has(lane), lanes.is_right) {
                (false, _) => (WELL, ""),
                (true, None) => (0xffec_e8f2, ""),
                (true, Some(true)) => (ink(Tone::Good), " ✓"),
                (true, Some(false)) => (ink(Tone::Bad), " ✗"),
            };
            let (bounds, reach) =
                (self.canvas.bounds(), road.strip(top, lane.into(), f32::from(lane) + 1.0));
            let column = Rect { y: bounds.h / 3, h: bounds.h - bounds.h / 3, ..reach };
            let label = if self.uses_touch { (lane + 1).to_string() } else { name.clone() };
            self.shortcut(if self.uses_touch { column } else { key }, &label, Action::Finger(lane));
            self.plate(key, fill, color(lane));
            self.label(
                &format!("{name}{mark}"),
                key,
                self.bold(150),
                if fill == WELL { color(lane) } else { VOID },
                Align::Centre,
            );
        }
        let (below, how) = (
            Rect { y: top + side, h: 2 * self.em, ..self.canvas.bounds() },
            self.driver.words().say_of(
                if self.uses_touch { "touch-song" } else { "song-how" },
                &(self.key_name)(Control::Confirm),
            ),
        );
        let below = below.centred(self.fonts.width(&how, self.small()) + self.em, below.h);
        let is_hovered = !self.uses_touch && self.shortcut(below, &how, Action::Strike);
        self.label(
            &how,
            below,
            self.small(),
            if is_hovered { GOLD } else { ink(Tone::Faint) },
            Align::Centre,
        );
        if let Some(verdict) = &lanes.verdict {
            let edge = road.strip(road.y(0.0), 0.0, f32::from(lanes.count)).right();
            let (face, room) = (self.bold(130), self.canvas.bounds().w - edge);
            let place = match room < self.fonts.width(&verdict.text, face) {
                true => (road.middle as i32, road.y(1.5)),
                false => (edge + (room / 2).min(8 * self.em), road.y(0.0) - face.line_height()),
            };
            self.outlined(&verdict.text, place, face, ink(verdict.tone));
        }
    }
}
