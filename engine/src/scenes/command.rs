//! What a seat can ask of the game.

use crate::pack::{Direction, ItemId, RecipeId};
use crate::rules::{Count, Pick, Refusal};

/// One action in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Steps, or harvests, visits, fights, opens the door or takes the portal there.
    Move(Direction),
    /// Lets a turn pass.
    Wait,
    /// Uses one item up, on the map or in a fight.
    Use(Pick),
    /// Throws items away. It takes no turn.
    Drop(Pick, Count),
    /// Has the NPC make a recipe so many times.
    Craft(RecipeId, Count),
    /// Buys so many of an item from the NPC.
    Buy(ItemId, Count),
    /// Sells items from the bag to the NPC.
    Sell(Pick, Count),
    /// Has the NPC mend all in the bag.
    Repair,
    /// Moves items to the chest.
    Store(Pick, Count),
    /// Moves items from the chest.
    Take(Pick, Count),
    /// Ends the visit.
    Leave,
    /// Takes a weapon in hand.
    Wield(Pick),
    /// Strikes the foe once.
    Attack,
    /// Tries to get away.
    Flee,
}

impl Command {
    /// The belongings or the goods that it names, if any.
    #[inline]
    pub fn pick(self) -> Option<Pick> {
        match self {
            Self::Use(pick)
            | Self::Wield(pick)
            | Self::Drop(pick, _)
            | Self::Store(pick, _)
            | Self::Sell(pick, _)
            | Self::Take(pick, _) => Some(pick),
            Self::Buy(item, _) => Some(Pick::Item(item)),
            _ => None,
        }
    }

    /// Why a scene that does not have this command refuses it.
    pub(super) fn out_of_place(self) -> Refusal {
        match self {
            Self::Move(_) | Self::Wait | Self::Use(_) | Self::Drop(..) => Refusal::NotExploring,
            Self::Craft(..)
            | Self::Buy(..)
            | Self::Sell(..)
            | Self::Repair
            | Self::Store(..)
            | Self::Take(..)
            | Self::Leave => Refusal::NotVisiting,
            Self::Wield(_) | Self::Attack | Self::Flee => Refusal::NotFighting,
        }
    }
}
