//! What the rules read and change.

use std::collections::BTreeMap;

use super::timers::Clock;
use super::{Bag, Chest, Date, Event, Events, Intent, Performance, Powers, Round, Secrets, Story};
use crate::pack::{Id, Pack, StatusId, typed_index};
use crate::world::{Dice, Presence, Stream, Thing, ThingId, World, ZoneTooFull};

typed_index! {
    /// One player's place in a game. Commands come from a seat, and views and events go to one.
    SeatId,
}

impl SeatId {
    /// The only seat of most games.
    pub const FIRST: Self = Self(std::num::NonZeroU32::MIN);
}

/// How a game ended for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
    /// Their counters, stats, gauges and skills.
    pub powers: Powers,
    /// Who they are, and what they have done.
    pub story: Story,
    /// What only they know.
    pub secrets: Secrets,
}

impl Player {
    /// One at the start, with an empty bag.
    pub(crate) fn new(pack: &Pack, actor: ThingId) -> Self {
        Self {
            actor,
            level: 1,
            xp: 0,
            bag: Bag::default(),
            chest: Chest::default(),
            outcome: None,
            powers: Powers::new(pack),
            story: Story::new(pack),
            secrets: Secrets::default(),
        }
    }

    /// The same, whole and with the pack's kit.
    fn equipped(pack: &Pack, world: &mut World, actor: ThingId) -> Self {
        let mut player = Self::new(pack, actor);
        world.set_hp(actor, player.max_hp(pack));
        pack.player.kit.iter().for_each(|&(item, count)| player.bag.add_new(pack, item, count));
        player
    }

    /// Their hit points when whole.
    pub fn max_hp(&self, pack: &Pack) -> u32 {
        pack.max_hp(self.level).saturating_add_signed(self.powers.modifiers.max_hp).max(1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub seed: u64,
    pub world: World,
    pub players: Vec<Player>,
    pub clock: Clock,
    pub yields: Dice,
    pub fights: Dice,
    pub moves: Dice,
    pub date: Date,
    /// The turns that each status has left on each bearer, unless it lasts until it is cured.
    pub statuses: BTreeMap<(ThingId, StatusId), Option<u32>>,
    /// What monsters have given warning of.
    pub intents: BTreeMap<ThingId, Intent>,
    pub performance: Option<Performance>,
    pub round: Option<Round>,
}

impl State {
    pub fn new(pack: &Pack, seed: u64) -> Result<Self, ZoneTooFull> {
        let (mut world, actor) = World::generate(pack, seed)?;
        let player = Player::equipped(pack, &mut world, actor);
        Ok(Self::at_dawn(pack, seed, world, player))
    }

    /// Its player is off the map until a rule stands them somewhere.
    pub fn add_seat(&mut self, pack: &Pack) {
        let actor =
            self.world.add(pack, Thing { presence: Presence::Gone, ..*self.actor(SeatId::FIRST) });
        self.players.push(Player::equipped(pack, &mut self.world, actor));
    }

    pub fn seats(&self) -> impl Iterator<Item = SeatId> + Clone + use<> {
        (0..self.players.len()).map(SeatId::from_index)
    }

    /// A world and its player, with no time passed and no dice rolled.
    pub fn at_dawn(pack: &Pack, seed: u64, world: World, player: Player) -> Self {
        let [yields, fights, moves] =
            [Stream::Yields, Stream::Fights, Stream::Moves].map(|stream| Dice::new(seed, stream));
        let (statuses, intents) = Default::default();
        Self {
            seed,
            world,
            players: vec![player],
            clock: Clock::default(),
            yields,
            fights,
            moves,
            date: Date::first(pack),
            statuses,
            intents,
            performance: None,
            round: None,
        }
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
            Some(seat) => self.player(seat).max_hp(pack),
            None => self.world[thing].full_hp(pack),
        }
    }
}

/// One seat's situation, for the checks to read.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub pack: &'a Pack,
    pub state: &'a State,
    pub player: &'a Player,
    pub actor: &'a Thing,
    pub seat: SeatId,
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn new(pack: &'a Pack, state: &'a State, seat: SeatId) -> Self {
        Self { pack, state, player: state.player(seat), actor: state.actor(seat), seat }
    }
}

/// Carries out one seat's command.
pub(crate) struct Rules<'a> {
    pub pack: &'a Pack,
    pub state: &'a mut State,
    pub events: &'a mut Events,
    pub seat: SeatId,
    /// How many effects the command has set off, and how deep the chain under way is.
    pub(super) chain: (u32, u32),
    /// A monster that has caught the player, where fights are a scene.
    pub ambusher: Option<ThingId>,
}

impl<'a> Rules<'a> {
    #[inline]
    pub fn new(pack: &'a Pack, state: &'a mut State, events: &'a mut Events, seat: SeatId) -> Self {
        Self { pack, state, events, seat, chain: (0, 0), ambusher: None }
    }

    #[inline]
    pub fn situation(&self) -> Situation<'_> {
        Situation::new(self.pack, self.state, self.seat)
    }

    /// Whether the player has neither fallen nor finished.
    pub fn is_standing(&self) -> bool {
        self.state.actor(self.seat).hp > 0 && self.state.player(self.seat).outcome.is_none()
    }

    #[inline]
    pub fn player(&mut self) -> &mut Player {
        &mut self.state.players[self.seat.index()]
    }

    #[inline]
    pub fn actor(&self) -> ThingId {
        self.state.player(self.seat).actor
    }

    /// Tells the seat that is acting, and the others too if they can see it on the map.
    #[inline]
    pub fn tell(&mut self, event: Event) {
        let is_seen = matches!(event, Event::Moved { .. } | Event::Appeared { .. });
        self.events.push(Some(self.seat).filter(|_| !is_seen), event);
    }

    pub fn tell_all(&mut self, event: Event) {
        self.events.push(None, event);
    }

    /// Does something as another seat.
    pub fn as_seat(&mut self, seat: SeatId, act: impl FnOnce(&mut Self)) {
        let own = std::mem::replace(&mut self.seat, seat);
        act(self);
        self.seat = own;
    }

    pub fn for_each_seat(&mut self, mut act: impl FnMut(&mut Self)) {
        self.state.seats().for_each(|seat| self.as_seat(seat, &mut act));
    }

    /// Ends a seat's game, unless it has ended already.
    pub fn end_game(&mut self, seat: SeatId, outcome: Outcome) {
        if self.state.round.is_some() {
            return self.end_for_seat(seat, outcome);
        }
        let player = &mut self.state.players[seat.index()];
        if player.outcome.is_none() {
            player.outcome = Some(outcome);
            self.events.push(Some(seat), Event::Ended { outcome });
        }
    }
}
