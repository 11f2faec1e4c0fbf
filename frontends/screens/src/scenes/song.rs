//! A song's lanes, and its results.

use tomlquest_engine::game::{Command, Judgement, Performance, SeatId};
use tomlquest_engine::pack::{Id, Song};

use crate::prompt::{Request, spell};
use crate::words::{Line, Tone, say};
use crate::{Body, Entry, Gauge, GaugeKind, Lanes, Row, Screen, Scribe, Status, Timing};

impl Scribe<'_> {
    pub(crate) fn song(&self, performance: &Performance) -> Screen {
        if performance.is_over(self.pack) {
            return self.results(performance);
        }
        let (words, song, tally) = (
            self.words,
            &self.pack[performance.song],
            performance.tallies[self.view.seat().index()],
        );
        let verdict = self
            .around
            .verdict
            .filter(|&(_, beat)| performance.beat.saturating_sub(beat) <= 1)
            .map(|(judgement, _)| match judgement {
                Judgement::Hit | Judgement::Holding
                    if let Some(ms) = self.around.timing.last_ms =>
                {
                    let id = ["song-early", "song-on-the-beat", "song-late"]
                        [Timing::side(ms, song.beat_ms)];
                    let tone = if id == "song-on-the-beat" { Tone::Good } else { Tone::Warning };
                    tone.of(say!(words, id, ms = ms.unsigned_abs()))
                }
                Judgement::Hit => Tone::Good.of(words.say("song-hit")),
                Judgement::Holding => Tone::Good.of(words.say("song-holding")),
                Judgement::Held => Tone::Good.of(words.say("song-held")),
                Judgement::Wrong => Tone::Bad.of(words.say("song-wrong")),
                _ => Tone::Bad.of(words.say("song-missed")),
            });
        let lanes = Lanes {
            count: song.lanes,
            rows: (0..=Song::LEAD_IN)
                .map(|ahead| performance.row(performance.beat.saturating_add(ahead)))
                .collect(),
            held: self.around.held,
            beat_percent: self.around.beat_percent,
            is_right: verdict
                .as_ref()
                .filter(|_| tally.judged > performance.beat)
                .map(|verdict| verdict.tone != Tone::Bad),
            verdict,
        };
        let (played, all) = (
            performance.beat.saturating_sub(Song::LEAD_IN),
            (performance.rows.len() as u32).saturating_sub(Song::LEAD_IN),
        );
        let progress = Gauge {
            kind: GaugeKind::Experience,
            label: words.say("song-beat"),
            value: played,
            max: all,
            reading: format!("{}/{all}", played.min(all)),
        };
        let facts = vec![
            say!(words, "song-score", score = tally.score),
            format!("×{}", song.multiplier(tally.streak)),
            say!(words, "song-streak", streak = tally.streak),
            say!(
                words,
                "song-share",
                percent = performance.percent(tally),
                needed = song.pass_percent
            ),
        ];
        let entry = |choice: tomlquest_engine::game::Choice| match choice.command {
            Command::Leave => self.labelled("song-give-up", Request::Play(Command::Leave)),
            command => Entry { label: spell(self.pack, command), ..self.entry(choice) },
        };
        Screen {
            title: words.name(&song.about).to_owned(),
            status: Some(Status { gauges: vec![progress], facts, ..Status::default() }),
            body: Body::Song {
                lanes,
                ranking: self.ranking(performance, false).unwrap_or_default(),
            },
            menu: self.view.choices().into_iter().map(entry).collect(),
            ..Screen::default()
        }
    }

    /// The best score of each song that has one.
    pub(crate) fn best_scores(&self) -> Option<Line> {
        let each = Vec::from_iter(self.pack.songs.iter().filter_map(|(_, song)| {
            let score = Some(self.view.player().powers[song.best?]).filter(|&it| it > 0)?;
            Some(format!("{} {score}", self.words.name(&song.about)))
        }));
        (!each.is_empty())
            .then(|| say!(self.words, "summary-songs", songs = each.join(", ")).into())
    }

    /// Nothing, for a player alone.
    fn ranking(&self, performance: &Performance, has_hits: bool) -> Option<Vec<Row>> {
        let row = |(index, rank): (usize, usize)| {
            let (seat, tally) = (SeatId::from_index(index), performance.tallies[index]);
            let (tone, mark) =
                if seat == self.view.seat() { (Tone::Strong, " ←") } else { (Tone::Plain, "") };
            let name = tone.of(format!("{rank}. {}{mark}", self.words.seat_name(self.view, seat)));
            let hits = has_hits.then(|| {
                Tone::Faint.of(say!(
                    self.words,
                    "song-hits",
                    hits = tally.hits,
                    chords = performance.chords(),
                    percent = performance.percent(tally)
                ))
            });
            Row {
                icon: None,
                cells: [name, tone.of(tally.score.to_string())].into_iter().chain(hits).collect(),
            }
        };
        (performance.tallies.len() > 1)
            .then(|| performance.ranking().into_iter().map(row).collect())
    }

    fn results(&self, performance: &Performance) -> Screen {
        let (words, song, tally) = (
            self.words,
            &self.pack[performance.song],
            performance.tallies[self.view.seat().index()],
        );
        let (percent, is_alone) = (performance.percent(tally), performance.tallies.len() == 1);
        let best = song.best.filter(|_| is_alone).map(|best| {
            Tone::Faint.of(say!(words, "song-best", score = self.view.player().powers[best]))
        });
        let judged = match percent >= song.pass_percent {
            true if tally.hits == performance.chords() => Tone::Good.of(words.say("song-flawless")),
            true if percent >= song.pass_percent.midpoint(100) => {
                Tone::Good.of(words.say("song-great"))
            }
            true => Tone::Good.of(words.say("song-passed")),
            false => Tone::Warning.of(say!(words, "song-failed", percent = song.pass_percent)),
        };
        let [early, on_time, late] = self.around.timing.counts;
        let timing = say!(words, "song-timing", early = early, exact = on_time, late = late);
        let mut text = vec![
            Tone::Strong
                .of(say!(
                    words,
                    "song-hits",
                    hits = tally.hits,
                    chords = performance.chords(),
                    percent = percent
                ))
                .into(),
            Line(
                [Tone::Plain.of(say!(words, "song-score", score = tally.score))]
                    .into_iter()
                    .chain(best)
                    .collect(),
            ),
            judged.into(),
        ];
        text.extend((early + on_time + late > 0).then(|| Tone::Faint.of(timing).into()));
        let entry = |choice: tomlquest_engine::game::Choice| {
            self.labelled(
                if choice.command == Command::Again { "song-again" } else { "menu-leave" },
                Request::Play(choice.command),
            )
        };
        Screen {
            title: words.name(&song.about).to_owned(),
            body: Body::Results {
                text,
                ranking: self.ranking(performance, true).unwrap_or_default(),
                note: self.awaiting_host(),
            },
            menu: self.view.choices().into_iter().map(entry).chain(self.after_together()).collect(),
            ..Screen::default()
        }
    }
}
