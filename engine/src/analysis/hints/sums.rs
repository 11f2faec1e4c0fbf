//! The two sums that decide a fight, for telling an author why one is not won.

use super::prowess::reserve;
use crate::game::View;
use crate::pack::{ItemId, KindId};
use crate::rules::Verdict;

/// What a player can deal against a foe's health, and what they can take against its blows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sums {
    /// The foe's health.
    pub foe_hp: u32,
    /// What the player strikes with.
    pub weapons: Vec<ItemId>,
    /// All that those deal before they break, if that is too little.
    pub runs_out_at: Option<u64>,
    /// Otherwise the blows that it takes,
    pub blows: u64,
    /// and the damage to expect meanwhile.
    pub damage: u64,
    /// The player's health.
    pub health: u32,
    /// What their healing adds to it, less the blows taken while they use it.
    pub healing: u64,
}

impl Sums {
    /// With the bag as it is, against a whole monster of a kind.
    pub fn as_things_stand(view: View<'_>, foe: KindId) -> Option<Self> {
        let (at, odds, health) = (view.situation(), view.odds_against_kind(foe)?, view.actor().hp);
        let round = odds.foe_blow.mean_hundredths().div_ceil(100);
        Some(Self {
            foe_hp: view.amount(view.pack()[foe].body.as_ref()?.hp, Some((foe, false))).high,
            weapons: at.weapons().map(|slot| at.player.bag.stacks()[slot].item).collect(),
            runs_out_at: match odds.verdict {
                Verdict::Unwinnable(dealt) => Some(dealt.into()),
                Verdict::Safe | Verdict::Risky | Verdict::Deadly => None,
            },
            blows: odds.blows,
            damage: odds.expected_damage,
            health,
            healing: reserve(at, health, round) - u64::from(health),
        })
    }
}
