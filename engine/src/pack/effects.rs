//! What can happen: the closed vocabulary that packs combine.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Amount, Draw, ItemId};

/// One thing that happens when a trigger fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// What happens.
    pub verb: Verb,
    /// To whom.
    pub area: Area,
}

/// What an [`Effect`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verb {
    /// Takes hit points, less what armour resists.
    Damage(Amount),
    /// Gives hit points back.
    Heal(Amount),
    /// Puts items in the bag, as many as fit.
    Give(ItemId, Draw),
    /// Takes items from the bag, as many as it holds.
    Take(ItemId, Amount),
    /// Gives experience.
    Xp(Amount),
    /// Wins the game.
    Win,
    /// Loses it.
    Lose,
}

/// Who an [`Effect`] reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Area {
    /// The one who acts.
    #[serde(rename = "self")]
    Actor,
    /// The one whom they are fighting.
    Foe,
}

impl Effect {
    pub(crate) const fn on_actor(verb: Verb) -> Self {
        Self { verb, area: Area::Actor }
    }

    pub(crate) const fn on_foe(verb: Verb) -> Self {
        Self { verb, area: Area::Foe }
    }

    /// The items that a list of effects may give.
    pub fn gifts(effects: &[Effect]) -> impl Iterator<Item = (ItemId, Draw)> + Clone {
        effects.iter().filter_map(|effect| match effect.verb {
            Verb::Give(item, amount) => Some((item, amount)),
            _ => None,
        })
    }

    /// Whether a list of effects wins the game.
    pub fn wins(effects: &[Effect]) -> bool {
        effects.iter().any(|effect| effect.verb == Verb::Win)
    }

    /// Whether a list of effects neither loses the game, nor hurts anyone.
    pub(crate) fn is_harmless(effects: &[Effect]) -> bool {
        effects.iter().all(|effect| {
            !matches!(effect.verb, Verb::Lose | Verb::Damage(_)) && effect.area == Area::Actor
        })
    }

    /// The mean xp that a list of effects gives, rounded up.
    pub fn xp(effects: &[Effect]) -> u64 {
        let xp = |effect: &Effect| match effect.verb {
            Verb::Xp(amount) => amount.double_mean().div_ceil(2),
            _ => 0,
        };
        effects.iter().map(xp).sum()
    }
}
