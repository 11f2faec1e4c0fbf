//! A game at rest is one in which walking changes nothing but where the player stands. All the tiles
//! that they can walk to are then one place.

use crate::game::Game;
use crate::pack::{Direction, Grid, Moment, Pos, Status};
use crate::scenes::{Command, Scene};
use crate::state::{Events, SeatId};
use crate::world::{Presence, ThingId};

/// A tile, and the way that the player faces there if any rule asks.
pub(super) type Stance = (Pos, Option<Direction>);

/// The tiles that can be walked to with nothing else happening.
pub(super) struct Region {
    is_in: Grid<bool>,
    /// The nearest first.
    pub tiles: Vec<Pos>,
    has_facings: bool,
    can_turn: bool,
}

impl Region {
    /// If the game is at rest.
    pub fn of(game: &Game) -> Option<Self> {
        let (view, state) = (game.view(SeatId::FIRST), &game.state);
        let (pack, map, here) = (view.pack(), view.map(), view.actor());
        let (powers, world) = (&view.player().powers, &state.world);
        let is_plain = |pos: Pos| {
            let tile = &map[pos];
            (powers.flies
                || (!tile.blocks
                    && pack[tile.terrain].on_stand.is_empty()
                    && pack[tile.terrain].on_step.is_empty()
                    && pack[tile.terrain].on_leave.is_empty()
                    && pack[tile.terrain].slides.is_none()
                    && !world.secrets.contains_key(&(here.zone, pos.y, pos.x))))
                && view.can_cross(tile)
                && state.ground.at(here.zone, pos).is_none_or(|pile| pile.owed.stacks().is_empty())
        };
        let is_stirring = |&id: &ThingId| {
            let thing = &world[id];
            // One whose hours have come may be waiting for the player to step off its tile.
            (thing.presence == Presence::Here && pack[thing.kind].mind.is_some())
                || (thing.presence == Presence::Away && view.situation().is_due_here(id))
        };
        let answers_a_step = || {
            let (at, lapses) = (view.situation(), |it: &Status| {
                !(it.skips_percent.is_zero() && it.strays_percent.is_zero())
            });
            at.influences(at.own_party())
                .flat_map(|(it, _)| &it.reactions)
                .any(|(moment, _)| matches!(moment, Moment::Step | Moment::Turn))
                || view.statuses(view.player().actor).any(|(status, _)| lapses(&pack[status]))
        };
        // What happens each turn may depend on where the player stands, which waiting here would not show.
        let may_rest = view.scene() == Scene::Explore
            && pack.clock.is_none()
            && pack.calendar.is_none()
            && !pack.needs.place
            && pack[here.zone].on_step.is_empty()
            && !answers_a_step()
            && state.clock.timers().next().is_none()
            && state.backlog.is_empty()
            && state.flights.is_empty()
            && (powers.modifiers.speed_percent, powers.modifiers.air_speed_percent) == (0, 0)
            && state.statuses.keys().all(|&(_, status)| pack[status].on_turn.is_empty())
            && !world.active(here.zone).iter().any(is_stirring)
            && is_plain(here.pos);
        let mut later = may_rest.then(|| game.clone())?;
        later.apply(SeatId::FIRST, Command::Wait, &mut Events::default()).ok()?;
        (later.key() == game.key()).then_some(())?;

        let (mut is_in, mut tiles, mut next) = (Grid::filled(map.size(), false), vec![here.pos], 0);
        is_in[here.pos] = true;
        while let Some(&pos) = tiles.get(next) {
            for beside in pos.neighbours() {
                if is_in.get(beside) == Some(&false)
                    && map[beside].thing.is_none()
                    && is_plain(beside)
                {
                    is_in[beside] = true;
                    tiles.push(beside);
                }
            }
            next += 1;
        }
        Some(Self { is_in, tiles, has_facings: pack.has_aimed_areas, can_turn: pack.needs.turning })
    }

    pub fn has(&self, pos: Pos) -> bool {
        self.is_in.get(pos) == Some(&true)
    }

    /// Each way that a walk can end on a tile.
    pub fn stances_at(&self, pos: Pos) -> impl Iterator<Item = Stance> {
        let facings = Direction::ALL.into_iter().filter(move |way| {
            self.has_facings && (self.can_turn || self.has(pos.step(way.opposite())))
        });
        facings
            .map(Some)
            .chain((!self.has_facings).then_some(None))
            .map(move |facing| (pos, facing))
    }

    /// The one that stands for all, unless the player faces a way that no walk could bring back.
    pub fn usual_stance(&self, here: Pos, facing: Direction) -> Option<Stance> {
        let can_return = self.stances_at(here).any(|(_, way)| way.is_none_or(|way| way == facing));
        self.stances_at(*self.tiles.iter().min()?).next().filter(|_| can_return)
    }

    /// The steps from one tile to a stance, the first first. Where the player can turn, they have yet to.
    pub fn steps(&self, from: Pos, (to, facing): Stance) -> Vec<Direction> {
        let facing = facing.filter(|_| !self.can_turn);
        let mut pos = facing.map_or(to, |way| to.step(way.opposite()));
        let mut reached_by = Grid::filled(self.is_in.size(), None);
        let mut queue = std::collections::VecDeque::from([from]);
        while let Some(tile) = queue.pop_front().filter(|&tile| tile != pos) {
            for way in Direction::ALL.into_iter().filter(|&way| self.has(tile.step(way))) {
                if reached_by[tile.step(way)].is_none() {
                    reached_by[tile.step(way)] = Some(way);
                    queue.push_back(tile.step(way));
                }
            }
        }
        let mut steps = Vec::from_iter(facing);
        while let Some(way) = reached_by[pos].filter(|_| pos != from) {
            steps.push(way);
            pos = pos.step(way.opposite());
        }
        steps.reverse();
        steps
    }
}

/// Puts the player where a walk would have, in no time.
pub(super) fn take_stance(game: &mut Game, (pos, facing): Stance) {
    let (player, zone) =
        (game.state.player(SeatId::FIRST).actor, game.state.actor(SeatId::FIRST).zone);
    game.state.world.relocate(player, zone, pos);
    let powers = &mut game.state.players[0].powers;
    powers.facing = facing.unwrap_or(powers.facing);
}
