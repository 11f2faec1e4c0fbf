//! What the rules read and change.

use super::timers::Clock;
use super::{Bag, Chest, Event, Events};
use crate::pack::{Id, Pack, typed_index};
use crate::world::{Dice, Stream, Thing, ThingId, World, ZoneTooFull};

typed_index! {
    /// One player's place in a game. Commands come from a seat, and views and events go to one.
    SeatId,
}

impl SeatId {
    /// The only seat of most games.
    pub const FIRST: Self = Self(std::num::NonZeroU32::MIN);
}

/// How a game ended for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// In victory.
    Won,
    /// In defeat.
    Lost,
}

/// What a player has besides the thing that stands for them on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// That thing, which has their place and hit points.
    pub actor: ThingId,
    /// From 1.
    pub level: u32,
    /// Counted within the level.
    pub xp: u32,
    /// What they carry.
    pub bag: Bag,
    /// What they have stored.
    pub chest: Chest,
    /// Set once their game is over.
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub seed: u64,
    pub world: World,
    pub players: Vec<Player>,
    pub clock: Clock,
    pub yields: Dice,
    pub fights: Dice,
}

impl State {
    pub fn new(pack: &Pack, seed: u64) -> Result<Self, ZoneTooFull> {
        let (mut world, actor) = World::generate(pack, seed)?;
        world.set_hp(actor, pack.max_hp(1));
        let mut bag = Bag::default();
        for &(item, count) in &pack.player.kit {
            bag.add_new(pack, item, count);
        }
        Ok(Self {
            seed,
            world,
            players: vec![Player {
                actor,
                level: 1,
                xp: 0,
                bag,
                chest: Chest::default(),
                outcome: None,
            }],
            clock: Clock::default(),
            yields: Dice::new(seed, Stream::Yields),
            fights: Dice::new(seed, Stream::Fights),
        })
    }

    #[inline]
    pub fn player(&self, seat: SeatId) -> &Player {
        &self.players[seat.index()]
    }

    #[inline]
    pub fn actor(&self, seat: SeatId) -> &Thing {
        &self.world[self.player(seat).actor]
    }

    /// The seat that plays a thing, if any does.
    pub fn seat_of(&self, thing: ThingId) -> Option<SeatId> {
        self.players.iter().position(|player| player.actor == thing).map(SeatId::from_index)
    }

    pub fn max_hp(&self, pack: &Pack, thing: ThingId) -> u32 {
        match self.seat_of(thing) {
            Some(seat) => pack.max_hp(self.player(seat).level),
            None => pack[self.world[thing].kind].body.as_ref().map_or(0, |body| body.hp),
        }
    }
}

/// Carries out one seat's command.
pub(crate) struct Rules<'a> {
    pub pack: &'a Pack,
    pub state: &'a mut State,
    pub events: &'a mut Events,
    pub seat: SeatId,
}

impl Rules<'_> {
    #[inline]
    pub fn player(&mut self) -> &mut Player {
        &mut self.state.players[self.seat.index()]
    }

    #[inline]
    pub fn actor(&self) -> ThingId {
        self.state.player(self.seat).actor
    }

    /// Tells the seat that is acting.
    #[inline]
    pub fn tell(&mut self, event: Event) {
        self.events.push(Some(self.seat), event);
    }

    /// Ends a seat's game, unless it has ended already.
    pub fn end_game(&mut self, seat: SeatId, outcome: Outcome) {
        let player = &mut self.state.players[seat.index()];
        if player.outcome.is_none() {
            player.outcome = Some(outcome);
            self.events.push(Some(seat), Event::Ended { outcome });
        }
    }
}
