//! A song under way: judging each row, and keeping the score.

use serde::{Deserialize, Serialize};

use super::{Event, Prompt, Refusal, Rules, Situation};
use crate::pack::{Chart, Chord, Id, Pack, Row, Song, SongId};
use crate::world::{Dice, Stream};

/// Among several seats, a strike may come this long after its beat.
const GRACE_MS: u32 = 500;
const LONGEST_TAIL: u32 = 3;

/// One go at a song, by every seat at once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Performance {
    /// The song.
    pub song: SongId,
    /// What a generated chart was drawn from.
    #[serde(skip)]
    pub(crate) key: u32,
    /// A row for each beat, from the rests that lead in.
    pub rows: Vec<Row>,
    /// The row that is on the bottom line.
    pub beat: u32,
    /// How each seat is doing.
    pub tallies: Vec<Tally>,
}

/// How one seat is doing in a song.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Its score.
    pub score: u32,
    /// The chords that it has played right.
    pub hits: u32,
    /// The last of those in a row.
    pub streak: u32,
    /// The rows before this one are settled.
    pub judged: u32,
    /// Whether it has a long note in hand.
    pub is_holding: bool,
}

/// What became of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Judgement {
    /// Its chord was struck.
    Hit,
    /// A long note was struck, or is still held.
    Holding,
    /// It was held to its end.
    Held,
    /// Other lanes were struck, or a rest was.
    Wrong,
    /// It went by, or a long note was let go.
    Missed,
}

fn generate(song: &Song, mut dice: Dice, beats: usize, [rest, chord, long]: [u32; 3]) -> Vec<Row> {
    let mut rows = Vec::new();
    while rows.len() < beats {
        // The first is never a rest, so that there is something to play.
        if dice.chance(rest) && !rows.is_empty() {
            rows.push(Row::default());
            continue;
        }
        let mut pile: Vec<u8> = (0..song.lanes).collect();
        let chord =
            (0..=u8::from(dice.chance(chord))).filter_map(|_| dice.draw(&mut pile)).collect();
        let tail = if dice.chance(long) { 1 + dice.below(LONGEST_TAIL) } else { 0 };
        rows.extend((0..=tail).map(|index| Row { chord, is_tail: index > 0 }));
    }
    rows.truncate(beats);
    rows
}

impl Performance {
    pub(crate) fn new(pack: &Pack, song: SongId, (seed, key): (u64, u32), seats: usize) -> Self {
        let rows = match pack[song].chart {
            Chart::Written(ref rows) => rows.clone(),
            Chart::Generated { beats, rest_percent, chord_percent, long_percent } => generate(
                &pack[song],
                Dice::new(seed, Stream::Chart(key)),
                beats as usize,
                [rest_percent, chord_percent, long_percent],
            ),
        };
        let rows =
            std::iter::repeat_n(Row::default(), Song::LEAD_IN as usize).chain(rows).collect();
        Self { song, key, rows, beat: 0, tallies: vec![Tally::default(); seats] }
    }

    /// The row of a beat. After the last, there are rests.
    pub fn row(&self, beat: u32) -> Row {
        self.rows.get(beat as usize).copied().unwrap_or_default()
    }

    /// How many chords it has. A long note is one.
    pub fn chords(&self) -> u32 {
        self.rows.iter().filter(|row| row.is_head()).count() as u32
    }

    /// The share of them that a seat has hit, rounded down.
    pub fn percent(&self, tally: Tally) -> u32 {
        tally.hits.saturating_mul(100) / self.chords().max(1)
    }

    /// The beats for which a row can still be struck after it has gone by.
    fn grace(&self, pack: &Pack) -> u32 {
        if self.tallies.len() > 1 { GRACE_MS.div_ceil(pack[self.song].beat_ms) } else { 0 }
    }

    /// Whether every row is settled, so that only the results are left.
    pub fn is_over(&self, pack: &Pack) -> bool {
        self.beat >= (self.rows.len() as u32).saturating_add(self.grace(pack))
    }

    /// The seats by their index, the highest score first, each with its rank. Equal scores share one.
    pub fn ranking(&self) -> Vec<(usize, usize)> {
        let rank = |tally: &Tally| {
            1 + self.tallies.iter().filter(|other| other.score > tally.score).count()
        };
        let mut ranking: Vec<(usize, usize)> = self.tallies.iter().map(rank).enumerate().collect();
        ranking.sort_by_key(|&(_, rank)| rank);
        ranking
    }
}

impl Situation<'_> {
    /// The beat that a strike or a hold is for, if that is still open.
    fn check_beat(&self, performance: &Performance, made_on: Option<u32>) -> Result<u32, Refusal> {
        let beat = made_on.unwrap_or(performance.beat);
        match performance.beat.checked_sub(beat) {
            Some(late)
                if late <= performance.grace(self.pack) && beat < performance.rows.len() as u32 => {
            }
            _ => return Err(Refusal::OffTheBeat),
        }
        if beat < performance.tallies[self.seat.index()].judged {
            Err(Refusal::AlreadyJudged)
        } else {
            Ok(beat)
        }
    }

    pub fn check_strike(
        &self,
        performance: &Performance,
        made_on: Option<u32>,
    ) -> Result<u32, Refusal> {
        let beat = self.check_beat(performance, made_on)?;
        if performance.row(beat).is_tail { Err(Refusal::AlreadyJudged) } else { Ok(beat) }
    }

    /// Other keys may be down as well, ready for the next chord.
    pub fn check_hold(
        &self,
        performance: &Performance,
        held: Chord,
        made_on: Option<u32>,
    ) -> Result<u32, Refusal> {
        let (beat, tally) =
            (self.check_beat(performance, made_on)?, performance.tallies[self.seat.index()]);
        let row = performance.row(beat);
        let is_held = row.is_tail
            && tally.is_holding
            && tally.judged == beat
            && row.chord.lanes().all(|lane| held.has(lane));
        if is_held { Ok(beat) } else { Err(Refusal::NothingToHold) }
    }
}

impl Rules<'_> {
    /// Starts the song that the seat has been asked to play, or starts it again.
    pub fn begin_song(&mut self, song: SongId) {
        let key = if matches!(self.pack[song].chart, Chart::Generated { .. }) {
            self.state.yields.bits()
        } else {
            0
        };
        self.state.performance = Some(Performance::new(
            self.pack,
            song,
            (self.state.seed, key),
            self.state.players.len(),
        ));
        self.tell_all(Event::SongBegun { song });
    }

    fn judge(&mut self, beat: u32, judgement: Judgement) {
        let Some(performance) = &mut self.state.performance else { return };
        let (song, tally) =
            (&self.pack[performance.song], &mut performance.tallies[self.seat.index()]);
        let points = match judgement {
            Judgement::Hit => song.points.saturating_mul(song.multiplier(tally.streak)),
            Judgement::Held => song.long_points,
            _ => 0,
        };
        match judgement {
            Judgement::Hit | Judgement::Held => {
                (tally.hits, tally.streak) =
                    (tally.hits.saturating_add(1), tally.streak.saturating_add(1))
            }
            Judgement::Wrong | Judgement::Missed => tally.streak = 0,
            Judgement::Holding => {}
        }
        (tally.score, tally.judged, tally.is_holding) =
            (tally.score.saturating_add(points), beat + 1, judgement == Judgement::Holding);
        self.tell(Event::Judged { beat, judgement, points });
    }

    /// The seat has let every row before a beat go by.
    fn settle_rows(&mut self, before: u32) {
        while let Some(performance) = &mut self.state.performance {
            let tally = performance.tallies[self.seat.index()];
            match performance.row(tally.judged) {
                _ if tally.judged >= before => break,
                row if row.is_head() || tally.is_holding => {
                    self.judge(tally.judged, Judgement::Missed)
                }
                _ => performance.tallies[self.seat.index()].judged += 1,
            }
        }
    }

    /// A strike of these lanes, or with none given, one more beat of a long note.
    pub fn play_row(&mut self, beat: u32, struck: Option<Chord>) {
        self.settle_rows(beat);
        let Some(performance) = &self.state.performance else { return };
        let (row, goes_on) = (performance.row(beat), performance.row(beat + 1).is_tail);
        let judgement = match struck {
            Some(chord) if chord != row.chord || chord.is_empty() => Judgement::Wrong,
            _ if goes_on => Judgement::Holding,
            Some(_) => Judgement::Hit,
            None => Judgement::Held,
        };
        self.judge(beat, judgement);
    }

    /// The scene's tick. The map's clock stands still.
    pub fn next_beat(&mut self) {
        let Some(performance) = &mut self.state.performance else { return };
        performance.beat += 1;
        let (settled, is_over) = (
            performance.beat.saturating_sub(performance.grace(self.pack)),
            performance.is_over(self.pack),
        );
        self.for_each_seat(|rules| {
            rules.settle_rows(settled);
            if is_over {
                rules.end_song(true);
            }
        });
    }

    /// Among several seats a song is only a contest, and has no effects.
    fn end_song(&mut self, is_finished: bool) {
        let Some(performance) = &self.state.performance else { return };
        let (song, tally) = (performance.song, performance.tallies[self.seat.index()]);
        let record = &self.pack[song];
        let is_passed = is_finished && performance.percent(tally) >= record.pass_percent;
        self.tell(Event::SongEnded { song, is_passed });
        if self.state.players.len() == 1 {
            record
                .best
                .into_iter()
                .for_each(|best| self.change_counter(best, |best| best.max(tally.score)));
            self.apply(
                if is_passed { &record.on_success } else { &record.on_failure },
                self.cause(self.actor()),
            );
        }
    }

    /// Leaving before the end is a failure.
    pub fn leave_song(&mut self) {
        if self
            .state
            .performance
            .as_ref()
            .is_some_and(|performance| !performance.is_over(self.pack))
        {
            self.end_song(false);
        }
        self.player().story.prompts.pop_front_if(|prompt| matches!(prompt, Prompt::Song(_)));
        self.state.performance = None;
    }
}
