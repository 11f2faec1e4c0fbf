//! What a seat can ask of the game.

use crate::pack::{
    Chord, CounterId, DialogueId, Direction, Id, ItemId, Pack, Pos, QuestId, RecipeId, StartId,
};
use crate::state::{Count, Pick, Refusal, Remark, SeatId};

/// One action in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Steps, or harvests, visits, fights, opens the door or takes the portal there.
    Move(Direction),
    /// Lets a turn pass. In real time nothing else does, and it is the clock's tick.
    Wait,
    /// Uses one item up, on the map or in a fight.
    Use(Pick),
    /// Puts items down. It takes no turn.
    Drop(Pick, Count),
    /// Has the NPC make a recipe so many times, or on the map, makes it by hand.
    Craft(RecipeId, Count),
    /// Buys so many of an item from the NPC.
    Buy(ItemId, Count),
    /// Sells items from the bag to the NPC.
    Sell(Pick, Count),
    /// Has the NPC mend all in the bag.
    Repair,
    /// Moves items to the chest.
    Store(Pick, Count),
    /// Moves items from the chest, or on the map from the ground.
    Take(Pick, Count),
    /// Ends the visit, the conversation or the song, or refuses the quest on offer.
    Leave,
    /// Takes a weapon in hand.
    Wield(Pick),
    /// Puts a piece on, in place of any that is in its way.
    Equip(Pick),
    /// Takes one off.
    Unequip(Pick),
    /// Buys back the piece in this place of the NPC's shelf, from 0.
    BuyBack(u32),
    /// Aims at the foe in this place of the fight, from 0. It takes no round.
    Target(u32),
    /// Strikes the foe once.
    Attack,
    /// Tries to get away.
    Flee,
    /// Uses a skill on the map. With no direction, it is aimed where it reaches most foes.
    Cast(CounterId, Option<Direction>),
    /// Spends an action making the next use of a skill stronger.
    Charge(CounterId),
    /// Has the NPC raise a stat or a skill by one, or in a showdown, buys a perk. On the map, it chooses what a level offers.
    Learn(CounterId),
    /// Takes a quest on.
    Accept(QuestId),
    /// Gives an answer, or brings a topic up.
    Say(DialogueId),
    /// Chooses a class or a mode.
    Choose(StartId),
    /// Strikes these lanes of a song, on the beat that is given or else on this one.
    Strike(Chord, Option<u32>),
    /// Says that these lanes were down on a beat of a long note.
    Hold(Chord, Option<u32>),
    /// Has another go at the song that has just ended.
    Again,
    /// Chooses the duellist of the seat's camp.
    Vote(SeatId),
    /// Throws or shoots one item at a tile.
    Throw(Pick, Pos),
    /// Turns, with no step. It takes no turn.
    Face(Direction),
    /// Takes the last command back.
    Undo,
    /// Goes back to when the player came into the zone.
    Restart,
    /// Says something to every seat of a showdown.
    Remark(Remark),
    /// Fires at the other duellist.
    Fire,
}

impl Command {
    /// The belongings or the goods that it names, if any.
    #[inline]
    pub fn pick(self) -> Option<Pick> {
        match self {
            Self::Use(pick)
            | Self::Wield(pick)
            | Self::Equip(pick)
            | Self::Unequip(pick)
            | Self::Drop(pick, _)
            | Self::Throw(pick, _)
            | Self::Store(pick, _)
            | Self::Sell(pick, _)
            | Self::Take(pick, _) => Some(pick),
            Self::Buy(item, _) => Some(Pick::Item(item)),
            _ => None,
        }
    }

    /// Whether it names a record that a pack does not have.
    #[inline]
    pub(super) fn is_foreign_to(self, pack: &Pack) -> bool {
        match self {
            Self::Move(_) => false,
            Self::Craft(id, _) => id.index() >= pack.recipes.len(),
            Self::Cast(id, _) | Self::Charge(id) | Self::Learn(id) => {
                id.index() >= pack.counters.len()
            }
            Self::Choose(id) => id.index() >= pack.starts.len(),
            _ => matches!(self.pick(), Some(Pick::Item(item)) if item.index() >= pack.items.len()),
        }
    }

    /// Why a scene that does not have this command refuses it.
    pub(super) fn out_of_place(self) -> Refusal {
        match self {
            Self::Move(_)
            | Self::Wait
            | Self::Use(_)
            | Self::Drop(..)
            | Self::Equip(_)
            | Self::Unequip(_)
            | Self::Cast(..)
            | Self::Throw(..)
            | Self::Face(_)
            | Self::Charge(_) => Refusal::NotExploring,
            Self::Undo | Self::Restart => Refusal::NoGoingBack,
            Self::Accept(_) | Self::Say(_) | Self::Choose(_) => Refusal::NotOnOffer,
            Self::Craft(..)
            | Self::Buy(..)
            | Self::BuyBack(_)
            | Self::Sell(..)
            | Self::Repair
            | Self::Learn(_)
            | Self::Store(..)
            | Self::Take(..)
            | Self::Leave => Refusal::NotVisiting,
            Self::Wield(_) | Self::Target(_) | Self::Attack | Self::Flee => Refusal::NotFighting,
            Self::Strike(..) | Self::Hold(..) | Self::Again => Refusal::NotPlaying,
            Self::Vote(_) | Self::Remark(_) | Self::Fire => Refusal::NotInShowdown,
        }
    }
}
