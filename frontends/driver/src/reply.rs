//! What comes of a request.

use tomlquest_engine::game::Event;
use tomlquest_engine::source::Diagnostics;
use tomlquest_screens::prompt::{Request, Sheet};

/// What came of a request.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// Why nothing was done, if nothing was.
    pub refusal: Option<String>,
    /// What happened in the game.
    pub events: Vec<Event>,
    /// What the program has to add, such as why an errand stopped.
    pub remark: Option<String>,
    /// What other players have said.
    pub chat: Vec<String>,
    /// What went wrong around the game, such as with a file, without stopping the request.
    pub warnings: Vec<String>,
    /// The sheet that was asked for.
    pub sheet: Option<Sheet>,
    /// Whether the game that was in play has been replaced, or its pack has.
    pub is_another_game: bool,
    /// Why the player is no longer with their host, if that has just happened. It is among the warnings too.
    pub parted: Option<String>,
    /// Whether the program should end.
    pub quits: bool,
}

impl Reply {
    /// Takes in the reply that came after it.
    pub fn absorb(&mut self, next: Self) {
        // They name seats and things of a game that is gone.
        if next.is_another_game {
            self.events.clear();
        }
        self.events.extend(next.events);
        self.warnings.extend(next.warnings);
        self.chat.extend(next.chat);
        self.remark = [self.remark.take(), next.remark]
            .into_iter()
            .flatten()
            .reduce(|first, then| format!("{first} {then}"));
        self.refusal = next.refusal.or(self.refusal.take());
        self.parted = next.parted.or(self.parted.take());
        self.is_another_game |= next.is_another_game;
    }

    pub(crate) fn refused(reason: String) -> Self {
        Self { refusal: Some(reason), ..Self::default() }
    }

    pub(crate) fn remarking(remark: String) -> Self {
        Self { remark: Some(remark), ..Self::default() }
    }
}

/// Why a request is not carried out.
pub(crate) enum Stop {
    Refused(String),
    /// Not until the player has said yes to this question.
    Asks(String, Box<Request>),
}

impl Stop {
    pub fn asks(question: String, request: Request) -> Self {
        Self::Asks(question, Box::new(request))
    }
}

impl From<String> for Stop {
    fn from(reason: String) -> Self {
        Self::Refused(reason)
    }
}

impl From<Diagnostics> for Stop {
    fn from(faults: Diagnostics) -> Self {
        Self::Refused(brief(&faults))
    }
}

/// Faults as a sentence or two, for a player at the prompt.
pub(crate) fn brief(faults: &Diagnostics) -> String {
    faults.iter().take(3).map(|fault| fault.brief()).collect::<Vec<_>>().join("; ")
}
