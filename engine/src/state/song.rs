//! How a song under way stands.

use serde::{Deserialize, Serialize};

use crate::pack::{Chart, Pack, Row, Song, SongId};
use crate::sorting::Sort;
use crate::world::{Dice, Stream};

/// Among several seats, a strike may come this long after its beat.
const GRACE_MS: u32 = 500;

const LONGEST_TAIL: u32 = 3;

/// One go at a song, by every seat at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    pub(crate) is_holding: bool,
}

/// What became of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

    /// Its rows are on show, and the roll that made them is not.
    pub(crate) fn without_key(self) -> Self {
        Self { key: 0, ..self }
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
    pub(crate) fn grace(&self, pack: &Pack) -> u32 {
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
        ranking.order_by(|&(_, rank)| rank);
        ranking
    }
}
