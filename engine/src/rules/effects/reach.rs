//! Who sets an effect off, and whom and what it reaches.

use smallvec::{SmallVec, smallvec};

use crate::pack::{Amount, Area, Effect, Incident, Pos, ZoneId};
use crate::rules::{Party, Situation};
use crate::state::Origin;
use crate::world::{Aim, Spread, ThingId};

type Fighters = SmallVec<[ThingId; 4]>;

/// Who set a list of effects off.
#[derive(Clone, Copy)]
pub(crate) struct Cause {
    pub actor: ThingId,
    pub foe: Option<ThingId>,
    /// The thing that the player has cleared or met, if the effects are its.
    pub source: Party,
    /// What any items given are announced as.
    pub origin: Origin,
    /// Whether those that do not fit are lost.
    pub discards_surplus: bool,
    /// Whether they land on its tile.
    pub spills: bool,
    /// Where areas spread from.
    pub place: (ZoneId, Pos),
    pub aim: Aim,
    /// Of the amounts that are written.
    pub percent: u32,
    /// Of whatever is spawned.
    pub might_percent: u32,
}

impl<'a> Situation<'a> {
    pub fn cause(&self, actor: ThingId) -> Cause {
        let thing = &self.state.world[actor];
        Cause {
            actor,
            foe: None,
            source: Party::Nobody,
            origin: Origin::Gift,
            discards_surplus: false,
            spills: false,
            place: (thing.zone, if thing.is_off_map() { self.actor.pos } else { thing.pos }),
            aim: Aim { direction: self.player.powers.facing, target: None },
            percent: 100,
            might_percent: thing.might_percent,
        }
    }

    /// The same cause, as an incident's effects have it.
    pub fn within(&self, incident: &Incident, cause: Cause) -> Cause {
        let grown = |percent, weights| {
            Amount::scale(percent, self.player.powers.weighted(weights).saturating_add(100))
        };
        Cause {
            percent: grown(cause.percent, &incident.per),
            might_percent: grown(cause.might_percent, &incident.stronger),
            ..cause
        }
    }

    pub fn is_device(&self, thing: ThingId) -> bool {
        self.pack[self.state.world[thing].kind].device.is_some()
    }

    /// An effect's area, as far as it reaches now.
    pub fn area_of(&self, effect: &Effect) -> Area {
        effect
            .range_with
            .map_or(effect.area, |counter| effect.area.widened(self.player.powers[counter]))
    }

    pub fn spread(&self, effect: &Effect, (zone, from): (ZoneId, Pos), aim: Aim) -> Spread<'a> {
        Spread {
            pack: self.pack,
            map: self.state.world.map(zone),
            area: self.area_of(effect),
            from,
            aim,
            through_walls: effect.through_walls,
            hollow: effect.hollow,
        }
    }

    /// One with a target that was not aimed goes for the nearest opponent.
    pub(super) fn spread_of(&self, effect: &Effect, cause: Cause) -> Spread<'a> {
        let mut aim = cause.aim;
        if let (Area::Target(range, _), None) = (self.area_of(effect), aim.target) {
            let nearest = match cause.actor == self.player.actor {
                true => self.nearest_foe(range.into()),
                false => Some(self.actor.pos),
            };
            aim.target = nearest.filter(|_| cause.place.0 == self.actor.zone);
        }
        self.spread(effect, cause.place, aim)
    }

    /// Those of its area, or else the one of whoever it is for.
    pub fn tiles(&self, effect: &Effect, cause: Cause) -> Vec<Pos> {
        let foe =
            || cause.foe.map(|foe| &self.state.world[foe]).filter(|foe| foe.zone == cause.place.0);
        if self.is_device(cause.actor) {
            self.blast(effect, cause.place)
        } else if effect.area.is_of_tiles() {
            if self.has_no_tiles(cause) {
                Vec::new()
            } else {
                self.spread_of(effect, cause).tiles()
            }
        } else if effect.area == Area::Foe {
            foe().map(|foe| foe.pos).into_iter().collect()
        } else {
            vec![cause.place.1]
        }
    }

    /// Whether it comes from a foe that is on no tile, or is aimed at one.
    fn has_no_tiles(&self, cause: Cause) -> bool {
        let far_end = if cause.actor == self.player.actor { self.foe } else { Some(cause.actor) };
        far_end.is_some_and(|thing| self.state.world[thing].is_off_map())
    }

    /// A fighter, with all who fight beside them.
    pub fn side_of(&self, thing: ThingId) -> Fighters {
        match self.player.fight.foes.contains(&thing) {
            true => self.player.fight.foes.clone(),
            false => smallvec![thing],
        }
    }

    /// Those whom an effect reaches wherever they stand, and whether it also reaches whoever is on its tiles.
    #[inline]
    pub fn fighters_reached(&self, effect: &Effect, cause: Cause) -> (Fighters, bool) {
        let (world, foes, is_players) =
            (&self.state.world, &self.player.fight.foes, cause.actor == self.player.actor);
        let share = |&thing: &ThingId| {
            (u64::from(world[thing].hp) << 20)
                / u64::from(self.state.max_hp(self.pack, thing).max(1))
        };
        let reached = match effect.area {
            Area::Foe => cause.foe.into_iter().collect(),
            _ if self.is_device(cause.actor) => return (Fighters::new(), true),
            Area::Actor => smallvec![cause.actor],
            Area::Allies => self.side_of(cause.actor),
            Area::Ally => {
                self.side_of(cause.actor).into_iter().min_by_key(share).into_iter().collect()
            }
            Area::Foes if is_players && foes.is_empty() => self.pursuers().collect(),
            Area::Foes if is_players => foes.clone(),
            Area::Foes => smallvec![self.player.actor],
            area @ (Area::Line(_)
            | Area::Cone(_)
            | Area::Cross(_)
            | Area::Radius(_)
            | Area::Target(..)) => match self.has_no_tiles(cause) {
                false => {
                    return (
                        foes.iter()
                            .copied()
                            .filter(|&it| is_players && area.is_wide() && world[it].is_off_map())
                            .collect(),
                        true,
                    );
                }
                true if !is_players => smallvec![self.player.actor],
                true if area.is_wide() => foes.clone(),
                true => self.foe.into_iter().collect(),
            },
        };
        (reached, false)
    }

    pub(super) fn is_opponent(&self, thing: ThingId, effect: &Effect, cause: Cause) -> bool {
        let is_a_monster = || self.pack[self.state.world[thing].kind].body.is_some();
        self.is_opponent_of(cause.actor, thing)
            || (effect.friendly_fire && thing != cause.actor && is_a_monster())
    }

    /// A monster is a player's, a player a monster's, and both are a device's.
    pub fn is_opponent_of(&self, actor: ThingId, thing: ThingId) -> bool {
        let is_by_player = self.state.seat_of(actor).is_some();
        match self.pack[self.state.world[thing].kind].body {
            Some(_) => is_by_player || self.is_device(actor),
            None => !is_by_player && self.state.seat_of(thing).is_some(),
        }
    }
}
