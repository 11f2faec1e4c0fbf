//! The rulebook: the bag, harvests, crafts, trade, locks, damage, levels, effects, timers, counters,
//! skills, statuses, creatures, quests, songs, rounds and secrets.
//!
//! A rule that can refuse comes in two halves: a function that only reads and says what would be
//! done, and a method of [`Rules`] that does it and cannot fail. This module imports `world`,
//! `pack` and `source`, and knows nothing of scenes.

mod aftermath;
mod bag;
mod belongings;
mod calendar;
mod chest;
mod conditions;
mod counters;
mod creatures;
mod damage;
mod dangers;
mod devices;
mod effects;
mod events;
mod harvest;
mod levels;
mod locks;
mod odds;
mod quests;
mod refusal;
mod rhythm;
mod rounds;
mod secrets;
mod skills;
mod spawning;
mod state;
mod statuses;
mod story;
mod swap;
mod terrain;
mod timers;
mod trade;
mod travel;

pub use bag::{Bag, Stack};
pub use belongings::{Count, Pick};
pub(crate) use belongings::{Lot, check_drop, check_store, check_take, check_use, slot_for};
pub use calendar::Date;
pub use chest::Chest;
pub use counters::Powers;
pub(crate) use creatures::Intent;
pub(crate) use damage::after_armor;
pub use dangers::Danger;
pub use events::{Event, Events, Origin};
pub(crate) use harvest::{check_harvest, tool_for};
pub(crate) use locks::check_lock;
pub(crate) use odds::{Arm, blows_to_deal};
pub use odds::{Matchup, Odds, Verdict};
pub use quests::QuestState;
pub use refusal::Refusal;
pub use rhythm::{Judgement, Performance, Tally};
pub use rounds::{Bout, Camp, Round, Victory};
pub use secrets::{Clue, Secrets};
pub use skills::{Forecast, Streak};
pub use state::{Outcome, Player, SeatId};
pub(crate) use state::{Rules, Situation, State};
pub(crate) use story::Prompt;
pub use story::Story;
pub(crate) use swap::{Swap, check_swap};
pub(crate) use timers::{Action, Alarm, Clock, TICKS_PER_TURN};
pub(crate) use trade::check_sell;
pub(crate) use travel::check_portal;
