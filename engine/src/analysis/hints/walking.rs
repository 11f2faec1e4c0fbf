//! The planner's requirements on a map that changes, where things move and the player may fly. It
//! reads the world as it is, and not the atlas.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

use std::collections::{BTreeSet, VecDeque};

use super::advice::{Step, Want};
use super::needs::Fact;
use super::planner::{Halt, Planner, Progress, first_of, next, or_else};
use super::trails::Trail;
use crate::pack::formula::{Number, Reading};
use crate::pack::{
    Asset, Condition, Consequence, Effect, Id, Kind, KindId, Mark, Placeable, Terrain, TerrainId,
    ZoneId,
};
use crate::rules::Odds;
use crate::scenes::Command;
use crate::state::Refusal;
use crate::world::{Pathfinder, Presence, Thing, ThingId, Tile};

const WARIER_EACH_DEFEAT: i32 = 70;

/// For each terrain, whether a way may lead over it.
struct Crossing(Vec<bool>);

impl Crossing {
    #[inline]
    fn allows(&self, tile: &Tile) -> bool {
        self.0[tile.terrain.index()]
    }
}

impl Planner<'_> {
    /// Defeats, harvests, opens or visits one more of a kind, wherever that is.
    pub fn deal_with(&mut self, kind: KindId) -> Progress {
        let (pack, world, here) = (self.pack, self.view.world(), self.view.actor().zone);
        if pack.is_fought_with_gear()
            && !pack[kind].moves()
            && pack[kind].can_be_cleared()
            && self.reachable.holds(Fact::Meet(kind))
        {
            return self.clear(kind, None);
        }
        let all = world
            .things()
            .filter(|(_, thing)| thing.kind == kind && thing.presence != Presence::Gone);
        let Some((id, thing)) =
            all.min_by_key(|(_, thing)| (thing.zone != here, thing.presence != Presence::Here))
        else {
            if pack.has_rich_fights() && pack[kind].body.is_some() {
                self.be_fit_for(kind)?;
            }
            return self.bring_about(|it| matches!(it, Consequence::Spawns(what) | Consequence::Challenges(what, _) if pack.outcomes(what).any(|what| what == Placeable::Thing(kind))));
        };
        // Strength for a fight on the map is best gained where the foe lives, among richer prey.
        if !pack.is_fought_with_gear() {
            self.travel(thing.zone)?;
        }
        self.be_a_match_for(id)?;
        self.travel(thing.zone)?;
        self.walk_to_thing(|other| world[other].kind == kind)
    }

    /// Whether a whole player expects to beat a foe, with as much to spare as their habits ask.
    pub fn is_a_match_for(&self, foe: ThingId) -> bool {
        self.expected_damage(foe) < self.view.max_hp().into() || self.reachable.attempt.is_gamble
    }

    fn expected_damage(&self, foe: ThingId) -> u64 {
        let (pack, view) = (self.pack, self.view);
        let skills = pack[view.world()[foe].kind]
            .body
            .iter()
            .flat_map(|body| &body.skills)
            .filter_map(|&skill| pack[skill].skill.as_ref());
        // A skill that is warned of takes two of its actions, and one of the player's to step aside.
        let busy =
            skills.filter(|skill| skill.warns).map(|skill| u64::from(skill.cooldown.max(1))).min();
        let Some(Odds { blows, foe_blow, .. }) = view.odds(foe) else { return 0 };
        // With a checkpoint to come back to, a try costs less than the hunting that would make it sure.
        let mut habits = self.habits;
        if view.player().story.checkpoint.is_some() {
            habits.pessimism =
                habits.pessimism.min(-100 + WARIER_EACH_DEFEAT * view.defeats().min(10) as i32);
        }
        let damage = blows.saturating_sub(1).saturating_mul(habits.expected_of(foe_blow).into());
        let landing = u64::from(100 - foe_blow.dodge_percent());
        busy.map_or(damage, |turns| damage / turns * (turns - 1)).saturating_mul(landing) / 100
    }

    fn be_a_match_for(&mut self, foe: ThingId) -> Progress {
        let (pack, kind) = (self.pack, self.view.world()[foe].kind);
        match &pack[kind].body {
            Some(body) if pack.is_fought_with_gear() => self.be_ready_for(kind, body),
            _ if !self.is_a_match_for(foe) => {
                self.want = Some(Want::Overcome(kind));
                Err(Halt::Stuck)
            }
            _ if self.expected_damage(foe) >= self.view.actor().hp.into() => {
                or_else(self.recover(usize::MAX))
            }
            _ => Ok(()),
        }
    }

    /// For things that the atlas has in reach, and that no route was found to: something that moves is in the way.
    pub fn get_past_creatures(&mut self, things: &[ThingId]) -> Progress {
        let (pack, world) = (self.pack, self.view.world());
        if things.iter().all(|&thing| world[thing].presence != Presence::Here) {
            return Ok(());
        }
        self.touch(|this, thing| {
            pack[world[thing].kind].moves() && this.is_ready_for(world[thing].kind)
        })?;
        let mut creatures =
            world.active(self.view.actor().zone).iter().map(|&thing| world[thing].kind);
        creatures.find(|&kind| pack[kind].moves()).map_or(Ok(()), |kind| next(Step::Await(kind)))
    }

    /// Gets health back by a skill, or from a resource that is within so many steps.
    pub fn recover(&mut self, most_steps: usize) -> Progress {
        let (view, pack) = (self.view, self.pack);
        if view.actor().hp >= view.max_hp() {
            return Ok(());
        }
        let is_food = |thing: ThingId| {
            let kind = &pack[view.world()[thing].kind];
            kind.harvest.is_some() && Effect::heals(kind.spoils())
        };
        let nearest =
            self.paths.route(view.map(), view.actor().pos, is_food).map(|route| route.steps.len());
        if most_steps == usize::MAX && nearest.is_none_or(|steps| steps > 3) {
            self.skill_for(Consequence::heals).map_or(Ok(()), |command| next(Step::Do(command)))?;
        }
        if nearest.is_some_and(|steps| steps <= most_steps) {
            self.walk_to_thing(is_food)
        } else {
            Err(Halt::Stuck)
        }
    }

    /// The player is in a zone, by the fewest portals.
    pub fn travel(&mut self, to: ZoneId) -> Progress {
        let (pack, here) = (self.pack, self.view.actor().zone);
        if here == to || self.stays_in_zone {
            return if here == to { Ok(()) } else { Err(Halt::Stuck) };
        }
        if pack.needs.edges {
            or_else(self.trail(|(zone, _), _| zone == to).and_then(Trail::step))?;
            or_else(self.open_way_to(|(zone, _), _| zone == to))?;
        }
        let (mut first_portal, mut queue) = (vec![None; pack.zones.len()], VecDeque::from([here]));
        let portals = pack.kinds.iter().filter_map(|(id, kind)| Some((id, kind.portal?.between)));
        let exits = BTreeSet::from_iter(
            portals.flat_map(|(id, [one, other])| [(one, id, other), (other, id, one)]),
        );
        while let Some(zone) = queue.pop_front() {
            let first = (zone, KindId::from_index(0), ZoneId::from_index(0));
            for &(_, portal, next) in exits.range(first..).take_while(|exit| exit.0 == zone) {
                if next != here
                    && first_portal[next.index()].is_none()
                    && self.view.world().portal_end(portal, zone).is_some()
                {
                    first_portal[next.index()] = first_portal[zone.index()].or(Some(portal));
                    queue.push_back(next);
                }
            }
        }
        let world = self.view.world();
        match first_portal[to.index()] {
            Some(portal) => self.walk_to_thing(|thing| world[thing].kind == portal),
            None => self.bring_about(|it| it == Consequence::Moves(to)),
        }
    }

    pub fn walk_to(&mut self, is_wanted: impl Fn(&Kind) -> bool) -> Progress {
        let (pack, world) = (self.pack, self.view.world());
        self.walk_to_thing(|thing| is_wanted(&pack[world[thing].kind]))
    }

    /// Halts with the way to the nearest wanted thing of this zone, once it could be touched.
    pub fn walk_to_thing(&mut self, is_wanted: impl Fn(ThingId) -> bool) -> Progress {
        let (view, pack) = (self.view, self.pack);
        // A search that finds nothing is the dearest of all.
        let mut present = view.world().things().filter(|(_, thing)| {
            thing.zone == view.actor().zone && thing.presence == Presence::Here
        });
        if !present.any(|(id, _)| is_wanted(id)) {
            return self
                .await_hours(|id| is_wanted(id) && view.world()[id].zone == view.actor().zone)
                .and(Err(Halt::Stuck));
        }
        let mut way_to = |is_wanted: &dyn Fn(ThingId) -> bool| {
            self.by_any_means(|paths, crossing| {
                paths.route_over(
                    view.map(),
                    view.actor().pos,
                    |tile| crossing.allows(tile),
                    is_wanted,
                )
            })
        };
        // What the fallen leave behind can shut a player in.
        let is_litter = |id: ThingId| {
            view.world()[id].is_spawned && pack[view.world()[id].kind].harvest.is_some()
        };
        let Ok(route) = way_to(&is_wanted).or_else(|_| way_to(&is_litter)) else {
            // It may lie behind a door, or in a part of the zone that only others lead to.
            (pack.needs.edges || pack.needs.shifts()).then_some(()).ok_or(Halt::Stuck)?;
            let is_its_tile = |_, tile: &Tile| tile.thing.is_some_and(&is_wanted);
            return match self.trail(is_its_tile) {
                Err(_) if pack.needs.edges => self.open_way_to(is_its_tile),
                trail => trail?.step(),
            };
        };
        match view.check_touch(route.target) {
            Ok(()) => next(Step::Touch(route)),
            Err(Refusal::Unmet(Condition::Without(status)))
                if pack[status].flies && !route.steps.is_empty() =>
            {
                next(Step::Touch(route))
            }
            Err(Refusal::Unmet(condition)) => self.satisfy(condition),
            Err(Refusal::Locked { item, need, .. }) => {
                self.satisfy(Condition::Has(Mark::Item(item), need))
            }
            Err(Refusal::CoolingDown { .. } | Refusal::TooLow { .. }) => {
                next(Step::Do(Command::Wait))
            }
            Err(Refusal::NeedsLevel(_) | Refusal::NoSuchFloor) => Err(Halt::Stuck),
            Err(_) => self.clear(view.world()[route.target].kind, None),
        }?;
        Err(Halt::Stuck)
    }

    /// Halts with a step towards a thing that is away, if where the player stands decides that.
    pub fn seek_out(&mut self, thing: &Thing) -> Progress {
        let (view, pack) = (self.view, self.pack);
        let mut formulas = pack[thing.kind].nature.present.iter().filter_map(|it| it.formula());
        let is_of_place = |it| matches!(it, Reading::Of(_, Number::Column | Number::Row));
        if thing.zone != view.actor().zone
            || !formulas.any(|id| pack.formulas.reads(id, is_of_place))
        {
            return Ok(());
        }
        let steps = self.by_any_means(|paths, crossing| {
            paths.steps_to(
                view.map(),
                view.actor().pos,
                |tile| crossing.allows(tile),
                |pos| pos.distance(thing.home) == 1,
            )
        })?;
        steps.last().map_or(Ok(()), |&way| next(Step::Approach(way, thing.home)))
    }

    /// A way on foot and clear of harm if there is one, else through the air, and else through harm.
    /// Taking off or landing for it is only noted, so that a plan is judged the same before and after.
    fn by_any_means<T>(
        &mut self,
        find: impl Fn(&mut Pathfinder, &Crossing) -> Option<T>,
    ) -> Result<T, Halt> {
        let (pack, view) = (self.pack, self.view);
        let (flies, here) = (view.player().powers.flies, &view.map()[view.actor().pos]);
        let crossing = |allows: &dyn Fn(&Terrain) -> bool| {
            Crossing(pack.terrain.iter().map(|(_, terrain)| allows(terrain)).collect())
        };
        let on_foot = |terrain: &Terrain| {
            !terrain.blocks || (terrain.is_perch && !flies && pack[here.terrain].is_perch)
        };
        let safe = crossing(&|terrain| on_foot(terrain) && terrain.is_harmless());
        if let Some(way) = (!flies || !here.blocks).then(|| find(self.paths, &safe)).flatten() {
            self.prelude = self
                .skill_for(|it| matches!(it, Consequence::Takes(Asset::Status(status), _) if pack[status].flies))
                .filter(|_| flies && safe.allows(here));
            return Ok(way);
        }
        self.prelude = self
            .skill_for(|it| matches!(it, Consequence::Gives(Asset::Status(status), _) if pack[status].flies))
            .filter(|_| !flies);
        let by_air = (flies || self.prelude.is_some())
            .then(|| find(self.paths, &crossing(&|terrain| !terrain.blocks || terrain.is_low)))
            .flatten();
        self.prelude.take_if(|_| by_air.is_none());
        by_air.or_else(|| find(self.paths, &crossing(&on_foot))).ok_or(Halt::Stuck)
    }

    /// Changes one more tile of a terrain, with any skill that does.
    pub fn wreck(&mut self, terrain: TerrainId) -> Progress {
        let (view, pack) = (self.view, self.pack);
        let changes = |it| matches!(it, Consequence::Reshapes(from, _) if from == terrain);
        let skills = || {
            pack.skills().filter(|&(id, skill)| {
                view.player().powers[id] > 0 && Effect::accounts(&skill.effects).any(changes)
            })
        };
        let has_it = |zone: &ZoneId| {
            view.world().map(*zone).rows().flatten().any(|tile| tile.terrain == terrain)
        };
        skills().next().ok_or(Halt::Stuck)?;
        self.travel(
            [view.actor().zone]
                .into_iter()
                .chain(pack.zones.ids().filter(|_| !self.stays_in_zone))
                .find(has_it)
                .ok_or(Halt::Stuck)?,
        )?;
        let (mut steps, facing) = self.by_any_means(|paths, crossing| {
            paths.approach(
                view.map(),
                view.actor().pos,
                |tile| crossing.allows(tile),
                |_, tile| tile.terrain == terrain,
            )
        })?;
        if let Some(step) = steps.pop() {
            let end = steps.iter().fold(view.actor().pos.step(step), |pos, &step| pos.step(step));
            return next(Step::Approach(step, end));
        }
        let reaches = |id| {
            view.forecast(id, Some(facing)).is_some_and(|forecast| {
                forecast.tiles.iter().any(|&pos| view.map()[pos].terrain == terrain)
            })
        };
        first_of(skills().filter(|&(id, _)| reaches(id)), |(id, _)| {
            match view.check_on_map(Command::Cast(id, Some(facing))) {
                Ok(()) => next(Step::Do(Command::Cast(id, Some(facing)))),
                Err(Refusal::CoolingDown { .. } | Refusal::TooLow { .. }) => {
                    next(Step::Do(Command::Wait))
                }
                Err(_) => Err(Halt::Stuck),
            }
        })
    }
}
