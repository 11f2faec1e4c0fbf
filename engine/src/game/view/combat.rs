//! What a view says of blows and fights.

use super::View;
use crate::pack::{CounterId, Direction, ItemId, KindId};
use crate::rules::{Blow, Fighter, Forecast, Odds, Situation};
use crate::world::ThingId;

impl View<'_> {
    /// The prospects of fighting a thing as both stand now, if it can be fought.
    pub fn odds(&self, thing: ThingId) -> Option<Odds> {
        self.at.odds(thing)
    }

    /// The same against a whole one of a kind.
    pub fn odds_against_kind(&self, kind: KindId) -> Option<Odds> {
        self.at.odds_against_kind(kind)
    }

    /// What a skill would reach and deal if it were used now, unless it touches only its user.
    pub fn forecast(&self, skill: CounterId, direction: Option<Direction>) -> Option<Forecast> {
        self.at.forecast(skill, direction)
    }

    pub(crate) fn situation(&self) -> Situation<'_> {
        self.at
    }

    pub(crate) fn fighter(&self) -> Fighter {
        self.at.state.fighter(self.pack(), self.player().actor)
    }

    /// The seat's blow with a weapon, or with bare hands. With no `foe`, it is at one that has no defence.
    pub fn blow_with(&self, weapon: Option<ItemId>, foe: Option<ThingId>) -> Option<Blow> {
        let pack = self.pack();
        let roll = weapon.map_or(Some(pack.fight.unarmed_damage), |item| pack[item].weapon)?;
        let victim = foe.map(|foe| self.at.state.fighter(pack, foe)).unwrap_or_default();
        Some(Blow::new(roll, Some(&self.fighter()), &victim))
    }

    /// The plain blow of a kind of monster at the seat.
    pub fn blow_of(&self, kind: KindId) -> Option<Blow> {
        let roll = self.pack()[kind].body.as_ref()?.damage;
        Some(Blow::new(roll, Some(&Fighter::default()), &self.fighter()))
    }

    /// The least that an item heals the seat, if that is all that it does.
    pub fn healing_of(&self, item: ItemId) -> Option<u32> {
        self.at.healing_of(item)
    }
}
