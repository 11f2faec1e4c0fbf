//! What can be chosen, and what is worth choosing.

use tomlquest_engine::game::Command;
use tomlquest_engine::pack::{Area, ItemId, Pos};

use super::icon::Icon;
use crate::prompt::{Errand, Request};
use crate::words::{Line, Span};

/// An entry of a menu.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What it is, in a word or two.
    pub label: String,
    /// What would come of it.
    pub detail: Line,
    /// What it is about.
    pub icon: Option<Icon>,
    /// What choosing it asks for.
    pub request: Request,
    /// Why it cannot be chosen, if it cannot.
    pub refusal: Option<String>,
    /// What it uses up.
    pub needs: Vec<Need>,
    /// How it compares with what the player has.
    pub comparison: Option<Span>,
    /// For a skill, the steps of combo or charge that are built up, if any.
    pub steps: Option<u32>,
    /// The tiles that it would reach, to draw.
    pub area: Option<Area>,
}

impl Entry {
    /// Whether choosing it is the way to a request, whatever the count, or opens the menu that has it.
    pub fn leads_to(&self, wanted: &Request) -> bool {
        match (&self.request, wanted) {
            (Request::Open(submenu), &Request::Play(command)) => submenu.holds(command),
            (Request::Play(Command::Craft(own, _)), Request::Play(Command::Craft(recipe, _))) => {
                own == recipe
            }
            (Request::Play(Command::Cast(own, _)), Request::Play(Command::Cast(skill, _))) => {
                own == skill
            }
            (Request::Play(own), Request::Play(command)) if own.pick().is_none() => own == command,
            (Request::Play(own), Request::Play(command)) => {
                std::mem::discriminant(own) == std::mem::discriminant(command)
                    && own.pick() == command.pick()
            }
            (Request::Play(Command::Leave), Request::Errand(errand)) => {
                !matches!(errand, Errand::Chore(_))
            }
            (own, _) => own == wanted,
        }
    }

    /// Whether it stands for the same choice as another did a moment ago, though slots may have moved since.
    pub fn is_same_as(&self, earlier: &Self) -> bool {
        match (&self.request, &earlier.request) {
            (Request::Play(own), Request::Play(other)) if own.pick().is_some() => {
                std::mem::discriminant(own) == std::mem::discriminant(other)
                    && self.icon == earlier.icon
            }
            (Request::Pin(_), Request::Pin(_)) => true,
            (own, other) => own == other,
        }
    }

    /// An entry that can be chosen, and has only a label.
    pub fn new(label: impl Into<String>, request: Request) -> Self {
        Self {
            label: label.into(),
            detail: Line::default(),
            icon: None,
            request,
            refusal: None,
            needs: Vec::new(),
            steps: None,
            comparison: None,
            area: None,
        }
    }
}

/// One ingredient.
#[derive(Clone, Debug)]
pub struct Need {
    /// The item.
    pub item: ItemId,
    /// Its name.
    pub name: String,
    /// How many the bag and the chest hold.
    pub have: u64,
    /// How many it takes.
    pub need: u32,
}

/// A sensible thing to do next.
#[derive(Clone, Debug)]
pub struct Goal {
    /// What it is for, as a sentence.
    pub aim: String,
    /// The first step, as a sentence. Empty if there is none.
    pub step: String,
    /// What to type for that step.
    pub command: Option<String>,
    /// The same, to be asked for without typing.
    pub request: Option<Request>,
    /// The tile that the step leads to.
    pub target: Option<Pos>,
}

impl Goal {
    /// One that only says how things stand.
    pub fn with_no_step(aim: String) -> Self {
        Self { aim, step: String::new(), command: None, request: None, target: None }
    }
}
