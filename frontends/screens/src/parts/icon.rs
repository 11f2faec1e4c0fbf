//! What stands beside some text.

use tomlquest_engine::game::View;
use tomlquest_engine::pack::{
    CounterId, Facet, Id, ItemId, KindId, Look, Pack, PersonaId, SecretRoleId, ShotId, SpriteId,
    StartId, StatusId, TerrainId,
};
use tomlquest_engine::world::ThingId;

/// A record whose glyph or sprite stands beside some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the record with that id")]
pub enum Icon {
    Item(ItemId),
    Kind(KindId),
    Terrain(TerrainId),
    Counter(CounterId),
    Status(StatusId),
    Start(StartId),
    Persona(PersonaId),
    Role(SecretRoleId),
    Shot(ShotId),
    /// One of a row of icons, by that row's place among the pack's.
    Row(usize),
    /// One of the player's other pictures, or any other.
    Sprite(SpriteId),
}

impl Icon {
    /// What stands for a thing: for a seat, its own look or else the player's class, if there is one.
    pub fn of(view: View<'_>, thing: ThingId) -> Self {
        let persona =
            view.seat_of(thing).and_then(|seat| view.pack().personas.ids().nth(seat.index()));
        let class =
            view.player().story.chosen(Facet::Class).filter(|_| thing == view.player().actor);
        persona
            .map(Self::Persona)
            .or(class.map(Self::Start))
            .unwrap_or(Self::Kind(view.world()[thing].kind))
    }

    /// How it is drawn.
    pub fn look(self, pack: &Pack) -> &Look {
        match self {
            Self::Item(item) => &pack[item].look,
            Self::Kind(kind) => &pack[kind].look,
            Self::Terrain(terrain) => &pack[terrain].look,
            Self::Counter(counter) => &pack[counter].look,
            Self::Status(status) => &pack[status].look,
            Self::Start(start) => &pack[start].look,
            Self::Persona(persona) => &pack[persona].look,
            Self::Role(role) => &pack[role].look,
            Self::Shot(shot) => &pack[shot].look,
            Self::Row(place) => &pack.hud.rows[place].1.look,
            Self::Sprite(_) => &pack[pack.player.kind].look,
        }
    }
}
