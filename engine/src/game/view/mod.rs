//! What a seat may see and ask. Frontends and bots get this, and never the game.

mod action;
mod combat;
mod culprit;
mod danger;
mod ground;
mod known_world;
mod powers;
mod prospects;
mod seats;
mod shops;
mod trial_fights;
mod warnings;

use std::sync::Arc;

use crate::game::Past;
use crate::pack::{Direction, Pack};
use crate::rules::Situation;
use crate::scenes::{Command, Scene, check_touch};
use crate::state::{Pick, Player, Refusal, SeatId, Stack, State};
use crate::world::{Map, Presence, Thing, ThingId, Tile};

pub use culprit::Culprit;
pub use known_world::KnownWorld;
pub use powers::Pace;
pub use warnings::Warning;

/// A game as one seat sees it.
///
/// Its methods take the ids of this game and of its pack, and may panic on any other.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) at: Situation<'a>,
    pub(super) shared_pack: &'a Arc<Pack>,
    scene: Scene,
    past: Option<&'a Past>,
}

/// An entry of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What choosing it does.
    pub command: Command,
    /// Why it cannot be chosen, if it cannot.
    pub refusal: Option<Refusal>,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(
        pack: &'a Arc<Pack>,
        state: &'a State,
        seat: SeatId,
        scene: Scene,
        past: Option<&'a Past>,
    ) -> Self {
        Self { at: Situation::new(pack, state, seat, scene.foe()), shared_pack: pack, scene, past }
    }

    /// The game's pack.
    pub fn pack(&self) -> &'a Pack {
        self.at.pack
    }

    /// Whose view it is.
    pub fn seat(&self) -> SeatId {
        self.at.seat
    }

    /// What the seat is doing.
    pub fn scene(&self) -> Scene {
        self.scene
    }

    /// The turns taken so far.
    pub fn turn(&self) -> u64 {
        self.at.state.clock.turn()
    }

    /// The seat's level and belongings.
    pub fn player(&self) -> &'a Player {
        self.at.player
    }

    /// The seat's own thing, with its place and hit points.
    pub fn actor(&self) -> &'a Thing {
        self.at.actor
    }

    /// The seat's maximum hit points.
    pub fn max_hp(&self) -> u32 {
        self.at.player.max_hp(self.at.pack)
    }

    /// The same for any thing, under its statuses.
    pub fn max_hp_of(&self, thing: ThingId) -> u32 {
        self.at.state.max_hp(self.at.pack, thing)
    }

    /// The maps and the things on them, as far as the seat knows them.
    #[inline]
    pub fn world(&self) -> KnownWorld<'a> {
        KnownWorld::of(self.at)
    }

    /// The map of the zone that the seat is in.
    pub fn map(&self) -> &'a Map {
        self.at.map()
    }

    /// The tile beside the seat's own, unless the map ends there.
    pub fn tile_towards(&self, direction: Direction) -> Option<&'a Tile> {
        self.map().get(self.at.actor.pos.step(direction))
    }

    /// The items on the ground that the seat can take from where it stands.
    pub fn stacks_in_reach(&self) -> impl Iterator<Item = &'a Stack> + use<'a> {
        self.at.piles_in_reach().flat_map(|(_, pile)| pile.stacks())
    }

    /// Whether the game would accept a command.
    #[inline]
    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Undo | Command::Restart => {
                Past::check(self.past, (self.pack(), self.at.state), command).map(drop)
            }
            _ => self.scene.check(self.at, command).map(drop),
        }
    }

    /// Whether moving onto a thing would be accepted, were the seat exploring beside it.
    pub fn check_touch(&self, thing: ThingId) -> Result<(), Refusal> {
        check_touch(self.at, thing).map(drop)
    }

    /// Whether something in the bag is what a lock that is still shut asks for.
    pub fn is_key(&self, pick: Pick) -> bool {
        let world = self.world();
        let Ok(item) = pick.item_in(self.player().bag.stacks()) else { return false };
        let standing = world.things().filter(|(_, thing)| thing.presence == Presence::Here);
        let mut locks = standing.filter_map(|(id, _)| world.lock_on(id));
        locks.any(|lock| lock.requires.iter().any(|&(key, _)| key == item))
    }

    /// The scene's menu.
    pub fn choices(&self) -> Vec<Choice> {
        self.scene.choices(self.at).into_iter().map(|command| self.choice(command)).collect()
    }

    /// Any command, as an entry of a menu.
    pub fn choice(&self, command: Command) -> Choice {
        Choice { command, refusal: self.check(command).err() }
    }
}
