//! `[songs]`.

use super::Compiler;
use super::effects::Setting;
use crate::pack::format::{self, PLAIN_RECORD, Percent};
use crate::pack::{Chart, Chord, Row, Song, SongId, Table};
use crate::source::{At, Rows, keys_of};

const MAX_BEATS: u32 = 5000;

impl Compiler<'_> {
    pub(super) fn songs(&mut self) -> Table<SongId, Song> {
        let mut all = Table::default();
        self.each_record("songs", PLAIN_RECORD, |this, id, at, written: format::Song| {
            let lanes = this
                .within(&at.key("lanes"), written.lanes, 3..=Chord::MAX_LANES.into())
                .unwrap_or(4) as u8;
            let song = Song {
                about: this.about(at, &["songs", id], id),
                lanes,
                beat_ms: this
                    .within(&at.key("beat_ms"), written.beat_ms, 100..=5000)
                    .unwrap_or(500),
                notes_per_beat: this
                    .within(&at.key("notes_per_beat"), written.notes_per_beat, 1..=16)
                    .unwrap_or(1),
                chart: this.chart(at, &written, lanes).unwrap_or(Chart::Written(Vec::new())),
                points: written.points.unwrap_or(50),
                long_points: written.long_points.unwrap_or(75),
                hits_per_multiplier: this
                    .positive(&at.key("hits_per_multiplier"), written.hits_per_multiplier)
                    .unwrap_or(10),
                max_multiplier: this
                    .positive(&at.key("max_multiplier"), written.max_multiplier)
                    .unwrap_or(4),
                pass_percent: written.pass_percent.map_or(50, |percent| percent.0),
                best: this.counters_of(&["counters"], &at.key("best")).first().copied(),
                on_success: this.effects(
                    &at.key("on_success"),
                    &written.on_success,
                    Setting::Alone,
                ),
                on_failure: this.effects(
                    &at.key("on_failure"),
                    &written.on_failure,
                    Setting::Alone,
                ),
            };
            all.insert(id, song);
        });
        all
    }

    fn chart(&mut self, at: &At<'_>, written: &format::Song, lanes: u8) -> Option<Chart> {
        let share = |percent: Option<Percent>| percent.map_or(0, |percent| percent.0);
        match (&written.chart, &written.generate) {
            (Some(text), None) => {
                Some(Chart::Written(folded(self.rows(&at.key("chart"), text)?, lanes)))
            }
            (None, Some(plan)) => Some(Chart::Generated {
                beats: self
                    .within(&at.key("generate").key("beats"), plan.beats, 1..=MAX_BEATS)
                    .unwrap_or(120),
                rest_percent: share(plan.rest_percent),
                chord_percent: share(plan.chord_percent),
                long_percent: share(plan.long_percent),
            }),
            (Some(_), Some(_)) => {
                self.fail(at.key_fault("has both `chart` and `generate`").help("keep one"))
            }
            (None, None) if at.lacks("generate", keys_of::<format::Song>()).is_none() => None,
            (None, None) => self.required::<format::Song, _>(at, "chart", None),
        }
    }

    fn rows(&mut self, at: &At<'_>, text: &str) -> Option<Vec<Row>> {
        let mut rows = Vec::<Row>::new();
        for word in
            text.split(|c: char| c.is_whitespace() || c == '|').filter(|word| !word.is_empty())
        {
            let held = rows.last().map(|row| row.chord).filter(|chord| !chord.is_empty());
            let (chord, problem, help) = match word {
                "." => (Some(Chord::default()), "", ""),
                "-" => {
                    (held, "which holds nothing", "put a chord before it, or write `.` for a rest")
                }
                _ => (
                    Chord::from_digits(word),
                    "which is not a chord",
                    "write lanes from 1 to 5, as in 2 or 14",
                ),
            };
            let Some(chord) = chord else {
                let fault =
                    at.fault(format!("has `{}`, {problem}", &word[..word.floor_char_boundary(20)]));
                return self.fail(
                    fault
                        .at(Rows::new(&self.report.files, at, text, true).span_of(word))
                        .help(help),
                );
            };
            rows.push(Row { chord, is_tail: word == "-" });
        }
        if rows.len() > MAX_BEATS as usize || !rows.iter().any(|row| row.is_head()) {
            return self.fail(at.fault(format!(
                "must have a chord, and no more than the limit of {MAX_BEATS} beats"
            )));
        }
        Some(rows)
    }
}

/// A chart that uses more lanes than there are keeps its shape, with its outer lanes outermost.
fn folded(mut rows: Vec<Row>, lanes: u8) -> Vec<Row> {
    let last = rows.iter().flat_map(|row| row.chord.lanes()).max().unwrap_or(0);
    for row in rows.iter_mut().filter(|_| last >= lanes) {
        row.chord =
            row.chord.lanes().map(|lane| (2 * lane * (lanes - 1) + last) / (2 * last)).collect();
    }
    rows
}
