//! What shuts a way until something is done: locks, shutters, and plates that want a block.

use indexmap::IndexMap;

use super::advice::Step;
use super::planner::{Halt, Planner, Progress, first_of, next};
use super::trails::Spot;
use crate::pack::{Asset, Direction, Pos, Requirement, Role, TerrainId};
use crate::state::Refusal;
use crate::world::{Presence, ThingId, Tile};

/// No more places of a block and the player are tried.
const MOST_PLACINGS: usize = 50_000;

impl Planner<'_> {
    /// Halts with a step towards opening the first thing that shuts the way to a wanted tile.
    pub fn open_way_to(&mut self, is_wanted: impl Fn(Spot, &Tile) -> bool) -> Progress {
        let (view, pack) = (self.view, self.pack);
        self.effort = self.effort.checked_sub(1).ok_or(Halt::Stuck)?;
        let is_a_gate = |id: ThingId| {
            let kind = &pack[view.world()[id].kind];
            let is_shut =
                || matches!(view.check_touch(id), Err(Refusal::Unmet(_) | Refusal::Locked { .. }));
            (kind.role == Role::Scenery && !kind.nature.present.is_empty())
                || (matches!(kind.role, Role::Door | Role::Portal) && is_shut())
        };
        let trail = self.spread_past(true, is_a_gate, |spot, tile, _| is_wanted(spot, tile));
        let gate = trail.and_then(|it| it.gate).ok_or(Halt::Stuck)?;
        let present = &pack[view.world()[gate].kind].nature.present;
        match view.check_touch(gate) {
            Err(Refusal::Unmet(condition)) => self.satisfy(condition),
            Err(Refusal::Locked { item, need, .. }) => {
                self.effort = self.effort.checked_sub(1).ok_or(Halt::Stuck)?;
                self.come_by(item, need)
            }
            _ => first_of(present, |&it| self.end(it.account())),
        }?;
        Err(Halt::Stuck)
    }

    /// Halts with a step towards a condition's no longer holding.
    fn end(&mut self, condition: Requirement) -> Progress {
        match condition {
            Requirement::Having(asset @ Asset::Counter(_), _) => {
                self.bring_about(|it| it.takes(asset))
            }
            Requirement::Lacking(asset) => self.bring_about(|it| it.gives(asset)),
            _ => Err(Halt::Stuck),
        }
    }

    /// Halts with a move that brings a zone's only pushable nearer to a terrain. Several make a puzzle, which is searched.
    pub fn cover(&mut self, terrain: TerrainId) -> Progress {
        let (view, pack, world) = (self.view, self.pack, self.view.world());
        let blocks = |zone| {
            world.things().filter(move |(_, it)| {
                it.zone == zone
                    && it.presence == Presence::Here
                    && pack[it.kind].role == Role::Pushable
            })
        };
        let is_plain = |&zone: &_| {
            let tiles = || world.map(zone).rows().flatten();
            blocks(zone).count() == 1
                && blocks(zone).all(|(_, it)| world.map(zone)[it.pos].terrain != terrain)
                && tiles().any(|it| it.terrain == terrain)
                && tiles().all(|it| pack[it.terrain].slides.is_none())
        };
        let zone = [view.actor().zone]
            .into_iter()
            .chain(pack.zones.ids())
            .find(is_plain)
            .ok_or(Halt::Stuck)?;
        self.travel(zone)?;
        let (block, start) = blocks(zone).next().ok_or(Halt::Stuck)?;
        let is_open = |pos: Pos| {
            let tile = view.map().get(pos).filter(|it| view.can_cross_safely(it));
            tile.is_some_and(|it| {
                it.thing.is_none_or(|it| it == block || it == view.player().actor)
            })
        };
        let mut firsts = IndexMap::<[Pos; 2], Option<Direction>>::from_iter([(
            [view.actor().pos, start.pos],
            None,
        )]);
        for index in 0..MOST_PLACINGS {
            let Some((&[player, block], &first)) = firsts.get_index(index) else { break };
            if let Some(way) = first.filter(|_| view.map()[block].terrain == terrain) {
                return next(Step::Approach(way, block));
            }
            for way in Direction::ALL {
                let (to, pushed) = (
                    player.step(way),
                    if player.step(way) == block { block.step(way) } else { block },
                );
                if is_open(to) && is_open(pushed) {
                    firsts.entry([to, pushed]).or_insert(first.or(Some(way)));
                }
            }
        }
        Err(Halt::Stuck)
    }
}
