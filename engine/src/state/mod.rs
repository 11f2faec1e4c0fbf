//! All that a game holds, as plain data. The rules read and change it, and a save describes it.
//! This module imports `world` and `pack`.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

mod affixes;
mod bag;
mod chest;
mod clock;
mod events;
mod flight;
mod floors;
mod ground;
mod guises;
mod memory;
mod pick;
mod player;
mod powers;
mod refusal;
mod seat;
mod shops;
mod showdown;
mod song;
mod story;

use std::collections::BTreeMap;

use crate::pack::{CounterId, Id, KindId, Pack, Pos, StatusId, ZoneId};
use crate::world::{Aim, Dice, Presence, Shared, Stream, Thing, ThingId, World, ZoneTooFull};

pub use affixes::Affixes;
pub use bag::{Bag, Stack};
pub use chest::Chest;
pub use clock::Date;
pub(crate) use clock::{Alarm, Clock, TICKS_PER_TURN};
pub use events::{Event, Events, Origin};
pub use flight::Flight;
pub(crate) use floors::Floor;
pub(crate) use ground::Ground;
pub use ground::Pile;
pub(crate) use guises::Guises;
pub(crate) use memory::{Memory, Recollection, is_in_view};
pub use pick::{Count, Pick};
pub use player::Player;
pub use powers::{Powers, Streak};
pub use refusal::Refusal;
pub use seat::{Outcome, SeatId};
pub(crate) use shops::Shop;
pub use showdown::{Ballot, Bout, Camp, Clue, Remark, Round, Secrets, Statement, Victory};
pub use song::{Judgement, Performance, Tally};
pub(crate) use story::Prompt;
pub use story::{QuestState, Story};

/// A skill that a monster will use with its next action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Intent {
    pub skill: CounterId,
    pub aim: Aim,
}

/// Things of one kind that effects have made, and that wait for room in their zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Backlog {
    pub count: u32,
    pub near: Pos,
    pub might_percent: u32,
    /// Whose effect it was.
    pub seat: SeatId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub seed: u64,
    pub world: World,
    pub ground: Ground,
    pub backlog: BTreeMap<(ZoneId, KindId), Backlog>,
    pub shops: Shared<BTreeMap<KindId, Shop>>,
    /// Those that are kept, by zone and depth.
    pub floors: Shared<BTreeMap<(ZoneId, u32), Shared<Floor>>>,
    pub guises: Shared<Guises>,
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
    /// The player's first, and then by shooter, as a save has them.
    pub flights: Vec<Flight>,
    pub performance: Option<Performance>,
    pub round: Option<Round>,
}

fn dice_of(seed: u64) -> [Dice; 3] {
    [Stream::Yields, Stream::Fights, Stream::Moves].map(|stream| Dice::new(seed, stream))
}

impl State {
    pub fn new(pack: &Pack, seed: u64) -> Result<Self, ZoneTooFull> {
        let (mut world, actor) = World::generate(pack, seed)?;
        let player = Player::equipped(pack, &mut world, actor);
        let mut state = Self::at_dawn(pack, seed, world, player);
        state.start_growth(pack, None);
        Ok(state)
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
        let mut state = Self { players: vec![player], ..Self::of_world(pack, seed, world) };
        *state.guises = guises::at_first(pack);
        state.draw_guises(pack, Dice::new(seed, Stream::Guises));
        state
    }

    /// The same, with no player yet.
    pub fn of_world(pack: &Pack, seed: u64, world: World) -> Self {
        let [yields, fights, moves] = dice_of(seed);
        Self {
            seed,
            world,
            ground: Ground::default(),
            backlog: BTreeMap::new(),
            shops: Shared::default(),
            floors: Shared::default(),
            guises: Shared::default(),
            players: Vec::new(),
            clock: Clock::default(),
            yields,
            fights,
            moves,
            date: Date::first(pack),
            statuses: BTreeMap::new(),
            intents: BTreeMap::new(),
            flights: Vec::new(),
            performance: None,
            round: None,
        }
    }

    /// All that is rolled from now on comes from another seed.
    pub fn reseed(&mut self, seed: u64) {
        (self.seed, [self.yields, self.fights, self.moves]) = (seed, dice_of(seed));
    }

    pub fn dice(&mut self) -> [&mut Dice; 3] {
        [&mut self.yields, &mut self.fights, &mut self.moves]
    }

    pub fn backlog_of(&self, zone: ZoneId) -> impl Iterator<Item = (KindId, Backlog)> {
        let from_first = self.backlog.range((zone, KindId::from_index(0))..);
        from_first
            .take_while(move |((other, _), _)| *other == zone)
            .map(|(&(_, kind), &it)| (kind, it))
    }

    /// One that is as it began is not kept.
    pub fn change_shop(&mut self, trader: KindId, change: impl FnOnce(&mut Shop)) {
        let shop = self.shops.entry(trader).or_default();
        change(shop);
        if *shop == Shop::default() {
            self.shops.remove(&trader);
        }
    }

    pub fn awaits_monster(&self, pack: &Pack, zone: ZoneId) -> bool {
        self.backlog_of(zone).any(|(kind, _)| pack[kind].body.is_some())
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
            None if self.statuses.is_empty() => self.world[thing].full_hp(pack),
            None => {
                let whole = self.world[thing].full_hp(pack);
                whole.saturating_add_signed(self.modifiers(pack, thing).max_hp).max(whole.min(1))
            }
        }
    }
}
