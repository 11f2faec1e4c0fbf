//! What the advisor says.

use crate::pack::{CounterId, Direction, ItemId, KindId, Pos, QuestId};
use crate::scenes::Command;
use crate::world::{Route, ThingId};

/// What to do next, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// What it is all for.
    pub aim: Aim,
    /// The item that the step brings nearer, and how many more are wanted.
    pub lack: Option<(ItemId, u64)>,
    /// What to ask of the NPC that the step leads towards.
    pub errand: Option<Command>,
    /// The first thing to do. A visit must be left first, unless the game accepts this as it is.
    pub step: Step,
    /// Whether it is part of a plan that was tried with the real rules, so that nothing should come before it.
    pub is_tried: bool,
}

impl Advice {
    /// A step of a plan that was tried.
    pub fn tried(aim: Aim, step: Step) -> Self {
        Self { aim, lack: None, errand: None, step, is_tried: true }
    }
}

/// Something worth working towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Winning, by defeating, harvesting or opening a thing of this kind.
    WinByClearing(KindId),
    /// Winning, by using this item.
    WinByUsing(ItemId),
    /// Having better gear.
    Upgrade(ItemId),
    /// Finishing this quest.
    Quest(QuestId),
    /// Whatever else leads on to the end of the story.
    Story,
    /// Raising this stat or skill.
    Learn(CounterId),
    /// Hearing what this NPC has to offer.
    Call(KindId),
    /// Lasting as long as possible.
    HoldOut,
    /// Seeing ground that has not been seen.
    Explore,
    /// Taking what lies about.
    Loot,
    /// Finding out what an item is.
    Identify,
    /// Going a floor down.
    Descend,
    /// Going back up.
    Ascend,
    /// Looking again, for what is hidden or has wandered off.
    Search,
    /// Growing things.
    Tend,
    /// Refilling what the turns drain.
    TopUp,
    /// Getting health back.
    Heal,
    /// Gaining levels.
    #[non_exhaustive]
    Train {
        /// The level that opens `portal`, or else the next.
        level: u32,
        /// The portal that is the first to open.
        portal: Option<KindId>,
    },
}

/// One thing to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Give this command.
    Do(Command),
    /// Walk up to a thing, and move onto it.
    Touch(Route),
    /// Step this way, on the way to this tile.
    Approach(Direction, Pos),
    /// Step this way, towards this thing, by a way that is not the plainest.
    MakeFor(Direction, ThingId),
    /// Wait for a thing of this kind to return.
    Await(KindId),
}

/// Why there is no advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Impasse {
    /// The seat is neither on the map nor with an NPC, so there is nothing to plan.
    NotNow,
    /// Nothing in this world wins, and there is no more to gain.
    NothingToWin,
    /// No way forward was found. There may be one that the advisor cannot see.
    NoWayFound(Want),
}

/// Something that a plan is short of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Want {
    /// More of this item.
    Item(ItemId),
    /// The gear or the health to get the better of a thing of this kind.
    Overcome(KindId),
    /// This level.
    Level(u32),
    /// The end of this quest.
    Quest(QuestId),
    /// Health.
    Health,
    /// Any way to whatever wins.
    WayToWin,
}

impl Want {
    /// What a plan for an aim is after, given the item that it last found wanting.
    pub fn of(aim: Aim, lack: Option<(ItemId, u64)>) -> Self {
        match (lack, aim) {
            (Some((item, _)), _) | (_, Aim::WinByUsing(item) | Aim::Upgrade(item)) => {
                Self::Item(item)
            }
            (_, Aim::WinByClearing(kind)) => Self::Overcome(kind),
            (_, Aim::Train { level, .. }) => Self::Level(level),
            (_, Aim::Heal) => Self::Health,
            (_, Aim::Quest(quest)) => Self::Quest(quest),
            (_, Aim::Call(kind)) => Self::Overcome(kind),
            (
                _,
                Aim::Story
                | Aim::Learn(_)
                | Aim::HoldOut
                | Aim::Explore
                | Aim::Loot
                | Aim::Identify
                | Aim::Descend
                | Aim::Ascend
                | Aim::Search
                | Aim::Tend
                | Aim::TopUp,
            ) => Self::WayToWin,
        }
    }
}
