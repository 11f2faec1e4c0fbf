//! Shots that fly. Like creatures, there are only those of the player's zone.

use crate::pack::{Consequence, Direction, Pos, Role, Shot, ShotId};
use crate::rules::{Cause, Rules, Situation};
use crate::state::{Event, Flight, Refusal, TICKS_PER_TURN};
use crate::world::{Aim, Presence, ThingId, is_high};

/// With so many in flight, no further one is let fly.
const MOST_FLIGHTS: usize = 1000;

/// What a shot finds on a tile.
#[derive(Clone, Copy, PartialEq)]
enum Find {
    Nothing,
    Opponent(ThingId),
    /// A pickup that it clears, and flies on over.
    Prize,
    Obstacle,
}

impl Situation<'_> {
    /// Whether one more can be let fly.
    pub fn check_shot(&self, shot: ShotId, shooter: ThingId) -> Result<(), Refusal> {
        let is_out = |it: &Flight| (it.shot, it.shooter) == (shot, shooter);
        if self.pack[shot].returns && self.state.flights.iter().any(is_out) {
            Err(Refusal::NotBack(shot))
        } else {
            Ok(())
        }
    }

    /// What one tile takes, in ticks times a pace.
    fn tile_energy(&self) -> u32 {
        (100 * TICKS_PER_TURN as u32).saturating_mul(self.pack.step_turns())
    }

    fn find_for(&self, flight: &Flight, pos: Pos) -> Find {
        self.find_at(flight.shot, flight.shooter, pos)
    }

    fn find_at(&self, shot: ShotId, shooter: ThingId, pos: Pos) -> Find {
        let (pack, effects) = (self.pack, &self.pack[shot].effects);
        let Some(tile) = self.map().get(pos) else { return Find::Obstacle };
        match tile.thing.map(|it| (it, self.state.world[it].kind)) {
            Some((thing, _)) if self.is_opponent_of(shooter, thing) => Find::Opponent(thing),
            Some((_, kind)) if pack[kind].role == Role::Pickup => {
                if pack.consequences(effects).any(|it| it == Consequence::Clears(kind)) {
                    Find::Prize
                } else {
                    Find::Nothing
                }
            }
            Some((_, kind)) if !matches!(pack[kind].role, Role::Monster | Role::Player) => {
                Find::Obstacle
            }
            _ if is_high(pack, tile) || (tile.blocks && pack[tile.terrain].hp.is_some()) => {
                Find::Obstacle
            }
            _ => Find::Nothing,
        }
    }

    /// The fighter whom a shot of the player's would strike if nobody moved, unless they would keep it off.
    pub fn first_struck(&self, shot: ShotId, from: Pos, way: Direction) -> Option<ThingId> {
        let path = std::iter::successors(Some(from), |it| Some(it.step(way)))
            .skip(1)
            .take(self.pack[shot].range.into());
        let mut finds = path.map(|pos| self.find_at(shot, self.player.actor, pos));
        let Find::Opponent(foe) = finds.find(|it| !matches!(it, Find::Nothing | Find::Prize))?
        else {
            return None;
        };
        (!self.guards(foe, way, Some(shot))).then_some(foe)
    }

    /// The tiles that others' shots will come to, each with the ticks until then.
    pub(super) fn lines_of_fire(&self) -> Vec<(Pos, u64)> {
        let mut tiles = Vec::new();
        let is_hostile =
            |it: &&Flight| !it.is_returning && self.is_opponent_of(it.shooter, self.player.actor);
        for flight in self.state.flights.iter().filter(is_hostile) {
            let (shot, mut pos) = (&self.pack[flight.shot], flight.pos);
            tiles.extend((!flight.has_struck).then_some((pos, 1)));
            for step in 1..=u64::from(shot.range.saturating_sub(flight.flown)) {
                pos = pos.step(flight.heading);
                if self.find_for(flight, pos) == Find::Obstacle {
                    break;
                }
                let energy =
                    (step * u64::from(self.tile_energy())).saturating_sub(flight.energy.into());
                tiles.push((pos, energy.div_ceil(shot.speed_percent.into()).max(1)));
            }
        }
        tiles
    }
}

impl<'a> Rules<'a> {
    /// It is on the next tile at once. In the fight scene, where the map stands still, it lands at once.
    pub fn shoot(&mut self, shot: ShotId, is_all_ways: bool, cause: Cause) {
        let (at, effects) = (self.situation(), &self.pack[shot].effects);
        if let Some(foe) = self.foe {
            let victim =
                &at.state.world[if cause.actor == at.player.actor { foe } else { at.player.actor }];
            return self.apply(
                effects,
                Cause { aim: Aim { target: Some(victim.pos), ..cause.aim }, ..cause },
            );
        }
        let is_in_play = cause.place.0 == at.actor.zone && !self.state.has_referee();
        if !is_in_play || at.check_shot(shot, cause.actor).is_err() {
            return;
        }
        for heading in
            Direction::ALL.into_iter().filter(|&it| is_all_ways || it == cause.aim.direction)
        {
            let flight = Flight {
                shot,
                shooter: cause.actor,
                pos: cause.place.1,
                heading,
                flown: 0,
                is_returning: false,
                has_struck: true,
                energy: 0,
                percent: cause.percent,
            };
            self.fly(flight, 1);
        }
    }

    /// Each goes as far as its pace takes it in so many ticks.
    pub fn move_shots(&mut self, ticks: u32) {
        let (whole, zone) = (self.situation().tile_energy(), self.situation().actor.zone);
        for mut flight in std::mem::take(&mut self.state.flights) {
            let energy = flight
                .energy
                .saturating_add(ticks.saturating_mul(self.pack[flight.shot].speed_percent));
            flight.energy = energy % whole;
            if self.situation().actor.zone == zone && self.is_standing() {
                self.fly(flight, energy / whole);
            }
        }
    }

    /// Someone may have stepped onto it meanwhile. It is kept if it is still flying after so many tiles.
    fn fly(&mut self, mut flight: Flight, tiles: u32) {
        let (shot, zone) = (&self.pack[flight.shot], self.situation().actor.zone);
        let (mut from, mut is_flying) = (flight.pos, true);
        for step in 0..=tiles {
            self.chain.add_work(4);
            let (before, at) = (flight.pos, self.situation());
            if flight.is_returning {
                let home = &at.state.world[flight.shooter];
                let way = flight.pos.way_to(home.pos).filter(|_| {
                    home.presence == Presence::Here && flight.pos.distance(home.pos) > 1
                });
                flight.heading = way.unwrap_or(flight.heading);
                is_flying = way.is_some();
            }
            if step > 0 && is_flying {
                (flight.pos, flight.has_struck) = (before.step(flight.heading), false);
                flight.flown = flight.flown.saturating_add(1);
            }
            let find =
                if flight.has_struck { Find::Nothing } else { at.find_for(&flight, flight.pos) };
            if at.map().get(flight.pos).is_none() {
                flight.pos = before;
            }
            let is_spent = step > 0 && !flight.is_returning && flight.flown >= shot.range;
            let strikes = match find {
                Find::Opponent(_) => shot.pierces || !flight.is_returning,
                Find::Obstacle => !flight.is_returning,
                Find::Prize => true,
                Find::Nothing => is_spent && !shot.returns,
            };
            if strikes {
                self.tell_of_flight(&flight, std::mem::replace(&mut from, flight.pos));
                flight.has_struck = true;
            }
            let is_stopped = (strikes && self.strike_with(&flight, shot, find)) || is_spent;
            is_flying &= (shot.returns || !is_stopped) && self.situation().actor.zone == zone;
            flight.is_returning |= is_stopped;
            if !is_flying {
                break;
            }
        }
        if self.situation().actor.zone == zone {
            self.tell_of_flight(&flight, from);
        }
        let (player, flights) = (self.actor(), &mut self.state.flights);
        if is_flying && flights.len() < MOST_FLIGHTS {
            let rank = |it: &Flight| (it.shooter != player, it.shooter);
            flights.insert(flights.partition_point(|it| rank(it) <= rank(&flight)), flight);
        }
    }

    fn tell_of_flight(&mut self, flight: &Flight, from: Pos) {
        if from != flight.pos {
            self.tell(Event::Flew { shot: flight.shot, from, to: flight.pos });
        }
    }

    /// Says whether that stops it.
    fn strike_with(&mut self, flight: &Flight, shot: &'a Shot, find: Find) -> bool {
        if let Find::Opponent(victim) = find
            && self.keeps_off(victim, flight.heading, Some(flight.shot))
        {
            return true;
        }
        let cause = Cause {
            place: (self.situation().actor.zone, flight.pos),
            aim: Aim { direction: flight.heading, target: Some(flight.pos) },
            percent: flight.percent,
            ..self.cause(flight.shooter)
        };
        self.apply(&shot.effects, cause);
        match find {
            Find::Opponent(_) => !shot.pierces,
            Find::Prize => false,
            Find::Nothing | Find::Obstacle => true,
        }
    }
}
