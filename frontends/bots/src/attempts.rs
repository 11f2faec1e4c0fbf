//! What a bot tried before it gave up.

use tomlquest_engine::game::{Command, View};
use tomlquest_engine::pack::KindId;

use crate::errands::{End, Errand};

/// What a bot's last search tried.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempts {
    /// How many errands, in all.
    pub errands: u64,
    /// Those that it began with, each once.
    pub firsts: Vec<(Attempt, Upshot)>,
}

/// Something that was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt {
    /// Defeating, harvesting, opening, visiting or going through a thing of this kind.
    Meeting(KindId),
    /// This command.
    Giving(Command),
    /// Standing on ground that does something.
    Standing,
    /// Letting time pass.
    Waiting,
}

/// What came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Upshot {
    /// It was done, and led to no win.
    LedNowhere,
    /// The player fell.
    Fatal,
    /// It could not be done.
    Impossible,
}

impl Attempts {
    pub(crate) fn new(view: View<'_>, errands: u64, tries: &[(Errand, End)]) -> Self {
        let mut firsts: Vec<(Attempt, Upshot)> = Vec::new();
        for &(errand, end) in tries {
            let attempt = match errand {
                Errand::Meet(kind) => Attempt::Meeting(kind),
                Errand::Touch(thing) => Attempt::Meeting(view.world()[thing].kind),
                Errand::DoAt(.., Command::Cast(skill, _)) => {
                    Attempt::Giving(Command::Cast(skill, None))
                }
                Errand::Do(command) | Errand::DoAt(.., command) => Attempt::Giving(command),
                Errand::Walk(_) => Attempt::Standing,
                Errand::Wait(_) => Attempt::Waiting,
            };
            let upshot = match end {
                End::Done => Upshot::LedNowhere,
                End::Fell => Upshot::Fatal,
                End::Failed => Upshot::Impossible,
            };
            match firsts.iter_mut().find(|(other, _)| *other == attempt) {
                Some((_, best)) => *best = upshot.min(*best),
                None => firsts.push((attempt, upshot)),
            }
        }
        Self { errands, firsts }
    }
}
