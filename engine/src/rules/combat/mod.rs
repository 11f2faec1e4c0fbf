//! Blows, skills and statuses. They are the same in the fight scene and on the map, which only take
//! turns in different ways.

mod attacks;
mod blow;
mod damage;
mod duel;
mod facing;
mod fighter;
mod matchup;
mod melee;
mod odds;
mod reactions;
mod side_effects;
mod skills;
mod statuses;
mod tactics;

pub use blow::Blow;
pub(crate) use blow::{Arm, blows_to_deal, gain_from_dose};
pub(crate) use fighter::Fighter;
pub use matchup::Matchup;
pub use odds::{Odds, Verdict};
pub use skills::Forecast;
