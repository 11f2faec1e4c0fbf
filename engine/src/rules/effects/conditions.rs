//! Whether conditions hold, and what the ground allows.

use crate::pack::{Condition, CounterId, ItemId, Mark};
use crate::rules::{Parties, Situation};
use crate::state::Refusal;
use crate::world::{Map, ThingId, Tile};

impl<'a> Situation<'a> {
    pub fn map(&self) -> &'a Map {
        self.state.world.map(self.actor.zone)
    }

    /// In the fight scene, or with a foe after the player.
    pub fn is_fighting(&self) -> bool {
        self.foe.is_some() || self.pursuers().next().is_some()
    }

    pub fn count(&self, mark: Mark) -> u32 {
        match mark {
            Mark::Item(item) => self.player.bag.count(item),
            Mark::Kind(_) | Mark::Terrain(_) | Mark::Zone(_) | Mark::Dialogue(_) => {
                self.player.story.deeds.get(&mark).copied().unwrap_or(0)
            }
        }
    }

    pub fn holds(&self, condition: Condition) -> bool {
        self.holds_of(condition, &self.usual_parties())
    }

    /// Only a formula asks about anyone but the player.
    pub fn holds_of(&self, condition: Condition, parties: &Parties) -> bool {
        let (player, has) =
            (self.player, |status| self.state.statuses.contains_key(&(self.player.actor, status)));
        match condition {
            Condition::Holds(formula) => self.value(formula, parties) != 0,
            Condition::Level(level) => player.level >= level,
            Condition::Has(mark, count) => self.count(mark) >= count,
            Condition::AtLeast(counter, value) => player.powers[counter] >= value,
            Condition::AtMost(counter, value) => player.powers[counter] <= value,
            Condition::Every(counter, step) => {
                player.powers[counter] > 0 && player.powers[counter].is_multiple_of(step)
            }
            Condition::With(status) => has(status),
            Condition::Without(status) => !has(status),
            Condition::Done(quest) => player.story.is_done(quest),
            Condition::In(zone) => self.actor.zone == zone,
            Condition::Chose(start) => player.story.starts.contains(&Some(start)),
            Condition::SeatsOut(count) => self.seats_out() >= count as usize,
            Condition::Duelled(has) => self.last_opponent().is_some() == has,
            Condition::Night(is_night) => self.state.date.is_night == is_night,
            Condition::Calm(is_calm) => self.is_fighting() != is_calm,
            Condition::OpenGround(is_open) => {
                let terrain = &self.pack[self.map()[self.actor.pos].terrain];
                (!player.powers.flies
                    && !terrain.blocks
                    && terrain.on_stand.is_empty()
                    && !self.map()[self.actor.pos].is_barred)
                    == is_open
            }
        }
    }

    #[inline]
    pub fn check_all(&self, conditions: &[Condition]) -> Result<(), Refusal> {
        if conditions.is_empty() {
            Ok(())
        } else {
            self.check_all_of(conditions, &self.usual_parties())
        }
    }

    pub fn check_all_of(&self, conditions: &[Condition], parties: &Parties) -> Result<(), Refusal> {
        conditions
            .iter()
            .find(|&&condition| !self.holds_of(condition, parties))
            .map_or(Ok(()), |&unmet| Err(Refusal::Unmet(unmet)))
    }

    /// Whether no status of a fighter forbids something.
    #[inline]
    pub fn check_allowed(
        &self,
        thing: ThingId,
        forbids_it: impl Fn(&(Vec<CounterId>, Vec<ItemId>)) -> bool,
    ) -> Result<(), Refusal> {
        let mut borne = self.state.statuses_of(thing).map(|(status, _)| status);
        borne
            .find(|&status| forbids_it(&self.pack[status].forbids))
            .map_or(Ok(()), |status| Err(Refusal::Forbidden(status)))
    }

    /// Whether the player could step onto a tile's terrain: a floor, anything low from the air, or a
    /// perch from another.
    #[inline]
    pub fn can_cross(&self, tile: &Tile) -> bool {
        let terrain = || &self.pack[tile.terrain];
        match self.player.powers.flies {
            _ if tile.is_barred => false,
            _ if !tile.blocks => true,
            true => terrain().is_low,
            false => terrain().is_perch && self.pack[self.map()[self.actor.pos].terrain].is_perch,
        }
    }

    /// Whether the player could stand where they are.
    pub fn check_landing(&self) -> Result<(), Refusal> {
        let tile = &self.map()[self.actor.pos];
        if tile.blocks && !self.pack[tile.terrain].is_perch {
            Err(Refusal::CannotLand(tile.terrain))
        } else {
            Ok(())
        }
    }
}
