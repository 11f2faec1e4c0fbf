//! What a seat is doing.

use crate::pack::{DialogueId, Facet, QuestId};
use crate::state::Outcome;
use crate::world::ThingId;

/// What a seat is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scene {
    /// Walking the map.
    Explore,
    /// Visiting this NPC.
    Npc(ThingId),
    /// Fighting this monster.
    Fight(ThingId),
    /// Hearing this line of a conversation.
    Talk(DialogueId),
    /// Being offered this quest.
    Offer(QuestId),
    /// Choosing a mode or a class.
    Choosing(Facet),
    /// Playing a song, or reading its results.
    Rhythm,
    /// In a showdown, or watching the rest of it.
    Showdown,
    /// Nothing more.
    Over(Outcome),
}
