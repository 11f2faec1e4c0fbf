//! Errands, which are a bot's moves: what they are, which there are, and how one is carried out.

mod care;
mod options;
mod runner;
mod tactics;
mod ways;

use tomlquest_engine::game::{Command, Luck};
use tomlquest_engine::pack::{Direction, KindId, Pos};
use tomlquest_engine::world::ThingId;

pub(crate) use care::{care, has_means_in_a_fight, means_at_hand};
pub(crate) use options::{Options, menu, worth_waiting};
pub(crate) use runner::{End, Next, Runner};
pub(crate) use tactics::{is_restless, is_unforeseeable};
pub(crate) use ways::Ways;

/// One thing to do, with all the walking and fighting that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Errand {
    /// Defeat, harvest, open, visit or go through the nearest thing of a kind, once there is one.
    Meet(KindId),
    /// The same for this very thing.
    Touch(ThingId),
    /// Give a command.
    Do(Command),
    /// Give it on a tile, facing some way if that matters.
    DoAt(Pos, Option<Direction>, Command),
    /// Step onto a tile.
    Walk(Pos),
    /// Let so many turns pass.
    Wait(u32),
}

/// How to go about an errand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tactic {
    /// Keeps off harm, fights what comes, and ends a poison or a hunger as soon as it hurts.
    Plain,
    /// Uses nothing up until the next command would kill.
    Frugal,
    /// The same, by the shortest way, and running from what comes.
    Rush,
    /// Where the plain way would fail, compares every option by trying it, and spends the least.
    Sparing,
    /// Compares every option by trying it, and uses up and wears out the least.
    Miserly,
    /// Compares every option by trying it, and keeps the most health.
    Lavish,
}

/// One part of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leg {
    pub errand: Errand,
    pub tactic: Tactic,
    /// What the plan counts on.
    pub luck: Luck,
    /// Whether to fall, and come back, is to have done it.
    pub may_fall: bool,
}
