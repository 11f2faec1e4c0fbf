//! What words a game as it stands.

use crate::runs::{Career, Tally};
use tomlquest_engine::game::{Judgement, View};
use tomlquest_engine::pack::{Chord, ItemId, KindId, Pack, RecipeId};

use crate::words::{Line, Tone, Words, say};

/// Words a game as it stands: its screens, and the captions that frontends put on the map.
#[derive(Clone, Copy)]
pub struct Scribe<'a> {
    pub(crate) view: View<'a>,
    pub(crate) pack: &'a Pack,
    pub(crate) words: &'a Words,
    pub(crate) around: Around<'a>,
}

/// What a screen shows that is no part of the game.
#[derive(Clone, Copy)]
pub struct Around<'a> {
    /// A guest is not told it.
    pub seed: Option<u64>,
    /// Whether a new game starts with the choice of a difficulty, in a pack that has several.
    pub asks_difficulty: bool,
    /// Whether a zone is not as the pack now makes it.
    pub has_outdated_zones: bool,
    /// If the player is with other people.
    pub meeting: Option<Meeting<'a>>,
    /// The recipe whose wants are kept on show.
    pub pinned: Option<RecipeId>,
    /// What the game has come to.
    pub tally: &'a Tally,
    /// The player's games that have ended.
    pub career: &'a Career,
    /// In a song, the lanes that are down, and the last judgement with the beat on which it came.
    pub held: Chord,
    pub verdict: Option<(Judgement, u32)>,
    /// How much of its beat has gone, as a percentage.
    pub beat_percent: u32,
    /// How near their beats its strikes have fallen.
    pub timing: Timing,
}

/// How near their beats the right strikes of a song have fallen. No score depends on it.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    /// How late the last one was, unless something else has been judged since.
    pub last_ms: Option<i32>,
    /// How many were early, on the beat, and late.
    pub counts: [u32; 3],
}

impl Timing {
    /// The place in `counts` of a strike that is so late. The middle third of a beat is on it.
    pub fn side(ms: i32, beat_ms: u32) -> usize {
        if ms.unsigned_abs() <= beat_ms / 6 { 1 } else { 2 * usize::from(ms > 0) }
    }
}

/// The player is with other people.
#[derive(Clone, Copy)]
pub struct Meeting<'a> {
    /// For the host: where it listens, and any code that guests need.
    pub invitation: Option<(std::net::SocketAddr, Option<&'a str>)>,
}

impl<'a> Scribe<'a> {
    pub fn new(view: View<'a>, words: &'a Words, around: Around<'a>) -> Self {
        Self { view, pack: view.pack(), words, around }
    }

    pub(crate) fn seed(&self) -> Option<Line> {
        self.around
            .seed
            .map(|seed| Tone::Faint.of(say!(self.words, "seed", seed = seed.to_string())).into())
    }

    pub(crate) fn item_name(&self, item: ItemId) -> &'a str {
        self.words.name(&self.pack[item].about)
    }

    /// What a kind of thing is called.
    pub fn kind_name(&self, kind: KindId) -> String {
        match self.words.name(&self.pack[kind].about) {
            "" => self.words.say("you"),
            name => name.to_owned(),
        }
    }
}
