//! The planner's requirements where not all is known: looking, looting, searching, and taking the stairs.

use std::collections::BTreeMap;

use super::advice::Step;
use super::planner::{Halt, Planner, Progress, first_of, next};
use super::trails::Spot;
use crate::game::View;
use crate::pack::formula::Reading;
use crate::pack::{
    Asset, Consequence, CounterId, Effect, FormulaId, ItemId, KindId, Mark, Moment, Mystery, Pos,
    Role,
};
use crate::scenes::{Command, Scene};
use crate::state::{Alarm, Count, Pick};
use crate::world::{ThingId, Tile};

/// A tile is searched, or looked at again, so many times.
const MOST_SWEEPS: u32 = 40;
/// The steps that a scout takes with nothing new to see.
const SCOUTS_PATIENCE: u32 = 150;
/// No floor further off than this is thought of.
const MOST_FLOORS: u32 = 200;

/// Where a player has looked for what is hidden, or has wandered off.
#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    floor: u32,
    times: BTreeMap<Spot, u32>,
    goal: Option<Spot>,
    /// The turn until which loot is known to be out of reach, unless something new is found.
    pub no_loot_until: u64,
    /// The steps of scouting so far, and how many tiles had been seen when that was last counted.
    scouted: (u32, usize),
    is_scouting_paused: bool,
}

impl Sweep {
    /// Counts a step of scouting, and says whether to take it. What bars the way may be forgotten as
    /// soon as it is out of sight, so a long while with nothing new is followed by as long a pause.
    pub fn is_worth_scouting(&mut self, view: View<'_>) -> bool {
        let (steps, seen) = &mut self.scouted;
        *steps += 1;
        if steps.is_multiple_of(SCOUTS_PATIENCE) {
            let is_fruitless = std::mem::replace(seen, view.tiles_seen()) == *seen;
            self.is_scouting_paused = is_fruitless && !self.is_scouting_paused;
        }
        !self.is_scouting_paused
    }
}

impl Planner<'_> {
    /// Makes for ground that has not been seen, in any zone.
    pub fn scout(&mut self) -> Progress {
        let (pack, world) = (self.pack, self.view.world());
        let is_unseen = |(zone, pos): Spot| world.map(zone)[pos].is_unseen;
        let leads_on = |thing: ThingId| {
            pack[world[thing].kind].portal.is_some() && self.far_side(thing).is_some_and(is_unseen)
        };
        let is_new = |_, tile: &Tile| tile.is_unseen || tile.thing.is_some_and(leads_on);
        if pack.needs.sight { self.trail(is_new)?.step() } else { Ok(()) }
    }

    /// Takes what lies about or is shut in a container that was never opened, as far as the bag has room.
    /// It is stuck if there is some, and no way to it.
    pub fn loot(&mut self, may_walk: bool) -> Progress {
        let (view, pack, world) = (self.view, self.pack, self.view.world());
        let fits = |item| view.player().bag.room_for(pack, item).0 > 0;
        if matches!(view.scene(), Scene::Npc(it) if pack[world[it].kind].contents.is_some() && !world[it].is_built)
        {
            let takings = view
                .chest()
                .stacks()
                .iter()
                .map(|it| Command::Take(Pick::Item(it.item), Count::All));
            takings
                .into_iter()
                .find(|&it| view.check(it).is_ok())
                .map_or(Ok(()), |it| next(Step::Do(it)))?;
        }
        let is_worth_it = |id: ThingId| {
            let (thing, kind) = (&world[id], &pack[world[id].kind]);
            let is_treasure = matches!(kind.role, Role::Pickup | Role::Resource)
                && !thing.is_built
                && Effect::gifts(kind.spoils()).all(|(it, _)| fits(it))
                && (kind.role == Role::Pickup || Effect::gifts(kind.spoils()).next().is_some())
                && pack.has_unknowns()
                && kind.respawn.is_none()
                && !Effect::heals(kind.spoils());
            let is_shut = kind
                .contents
                .as_ref()
                .is_some_and(|it| !thing.is_searched && !it.is_empty() && !Effect::loses(it));
            (is_shut || (is_treasure && !Effect::can_harm(pack, kind.spoils())))
                && view.check_touch(id).is_ok()
        };
        let here = view.actor().zone;
        let has_loose = |(zone, pos): Spot| {
            world.pile(zone, pos).is_some_and(|pile| pile.loose().iter().any(|it| fits(it.item)))
        };
        let is_any = world.piles(here).any(|(pos, _)| has_loose((here, pos)))
            || world
                .things()
                .any(|(id, it)| it.presence == crate::world::Presence::Here && is_worth_it(id));
        let is_wanted = |spot: Spot, tile: &Tile| {
            tile.thing.map_or(
                spot.0 == here && has_loose(spot) && view.can_cross_safely(tile),
                is_worth_it,
            )
        };
        if !(may_walk && is_any) {
            return Ok(());
        }
        self.spread(false, |spot, tile, _| is_wanted(spot, tile)).ok_or(Halt::Stuck)?.step()
    }

    /// Tries something that is not known, while that can be borne.
    pub fn try_a_guise(&mut self) -> Progress {
        let view = self.view;
        let is_safe = view.pursuers().next().is_none()
            && 3 * u64::from(view.actor().hp) > 2 * u64::from(view.max_hp());
        let guise =
            view.player().bag.stacks().iter().find(|it| self.pack[it.item].is_a_guise && is_safe);
        guise.map_or(Ok(()), |it| next(Step::Do(Command::Use(Pick::Item(it.item)))))
    }

    /// The numbers that each turn or step drains, and that are down to a share of their most.
    fn running_out(&self, percent: u64) -> impl Iterator<Item = CounterId> {
        let (pack, powers) = (self.pack, &self.view.player().powers);
        let drains = [Moment::Turn, Moment::Step]
            .into_iter()
            .flat_map(|it| pack.consequences(pack[pack.player.kind].influence.on(it)));
        let drained = drains.filter_map(|it| {
            if let Consequence::Takes(Asset::Counter(id), _) = it { Some(id) } else { None }
        });
        drained.filter(move |&id| {
            let most = if pack[id].gauge.is_some() { powers.max(pack, id) } else { pack[id].start };
            100 * u64::from(powers[id]) <= percent * u64::from(most)
                // One that each turn adds to is a danger that mounts.
                && !Effect::accounts(pack[pack.player.kind].influence.on(Moment::Turn)).any(|it| it.gives(Asset::Counter(id)))
        })
    }

    /// Uses an item that tops up such a number: food, or oil for a lamp.
    pub fn top_up(&mut self) -> Progress {
        let (view, pack) = (self.view, self.pack);
        let remedy = self.running_out(25).find_map(|id| {
            let helps = |item: ItemId| {
                pack.consequences(&pack[item].on_use).any(|it| it.gives(Asset::Counter(id)))
            };
            let uses = view
                .player()
                .bag
                .stacks()
                .iter()
                .filter(|it| helps(it.item))
                .map(|it| Command::Use(Pick::Item(it.item)));
            uses.into_iter().find(|&it| view.check_on_map(it).is_ok())
        });
        remedy.map_or(Ok(()), |it| next(Step::Do(it)))
    }

    /// Whether health comes back of itself, with nothing running out meanwhile.
    pub fn can_wait_to_mend(&self) -> bool {
        let pack = self.pack;
        pack.consequences(pack[pack.player.kind].influence.on(Moment::Turn)).any(Consequence::heals)
            && self.running_out(10).next().is_none()
    }

    pub fn wait_to_mend(&mut self) -> Progress {
        let view = self.view;
        let is_hurt = 100 * u64::from(view.actor().hp)
            < u64::from(view.max_hp()) * u64::from(40 + self.habits.heals_at_percent).min(90);
        if is_hurt && self.can_wait_to_mend() && view.pursuers().next().is_none() {
            next(Step::Do(Command::Wait))
        } else {
            Ok(())
        }
    }

    /// Waits for a wall or a hazard in sight that is due to turn into something else.
    pub fn outwait_terrain(&mut self) -> Progress {
        let (view, pack) = (self.view, self.pack);
        let is_in_the_way = |(_, alarm): (u64, Alarm)| {
            let Alarm::Decay(zone, y, x) = alarm else { return false };
            let terrain = &pack[view.world().map(zone)[Pos::new(x, y)].terrain];
            zone == view.actor().zone
                && view.sees(Pos::new(x, y))
                && (terrain.blocks || !terrain.is_harmless())
        };
        match pack.needs.sight && view.situation().state.clock.timers().any(is_in_the_way) {
            true => next(Step::Do(Command::Wait)),
            false => Ok(()),
        }
    }

    /// Makes for a boss that marks its blows. The odds count those as landing, and so say little of it.
    pub fn dare(&mut self) -> Progress {
        let (pack, world) = (self.pack, self.view.world());
        let is_fair = |id: KindId| {
            let skills = pack[id].body.iter().flat_map(|body| &body.skills);
            pack[id].is_boss()
                && skills.filter_map(|&id| pack[id].skill.as_ref()).any(|it| it.warns)
        };
        // One that moves is forgotten when out of sight, but it is still in the zone that it rules.
        let (view, here) = (self.view, self.view.actor().zone);
        let is_lair = |(zone, _): Spot| {
            let is_at_large = |&id: &KindId| view.count(Mark::Kind(id)) == 0;
            zone != here && pack[zone].ruler.filter(is_at_large).is_some_and(is_fair)
        };
        let is_wanted = |spot: Spot, tile: &Tile| {
            tile.thing.map_or_else(|| is_lair(spot), |it| is_fair(world[it].kind))
        };
        if pack.needs.sight && pack.fight.on_map { self.trail(is_wanted)?.step() } else { Ok(()) }
    }

    pub fn take_stairs(&mut self, is_down: bool) -> Progress {
        let (view, pack, world) = (self.view, self.pack, self.view.world());
        let leads_there = |thing: ThingId| {
            pack.consequences(&pack[world[thing].kind].on_touch)
                .any(|it| it == Consequence::Descends(is_down))
                && (world[thing].zone != view.actor().zone || view.check_touch(thing).is_ok())
        };
        if pack.needs.floors {
            self.trail(|_, tile| tile.thing.is_some_and(leads_there))?.step()
        } else {
            Ok(())
        }
    }

    /// Goes towards the nearest floor on which a formula would hold. The stairs may have to be found first.
    pub fn seek_depth(&mut self, formula: FormulaId) -> Progress {
        let (at, depth) = (self.view.situation(), self.view.depth());
        let holds_at = |formula, other: u32| {
            let read = |it| {
                if it == Reading::Depth { other.into() } else { at.read(&at.usual_parties(), it) }
            };
            self.pack.formulas.value(formula, &read, &mut |low, _| low) != 0
        };
        // What wins may ask for more on that floor than it does on this one.
        let winners = self.pack.kinds.iter().filter(|(_, kind)| {
            self.pack.consequences(&kind.on_touch).any(|it| it == Consequence::Wins)
        });
        let terms = Vec::from_iter(winners.flat_map(|(_, kind)| &kind.when).copied());
        let is_met = |term, depth| {
            self.on_depth(term).map_or_else(|| self.view.holds(term), |it| holds_at(it, depth))
        };
        let floors = (1..=MOST_FLOORS)
            .flat_map(|gap| [depth.checked_sub(gap), depth.checked_add(gap)])
            .flatten();
        let wanted = floors
            .filter(|&it| it >= self.pack[at.actor.zone].depth)
            .find(|&it| holds_at(formula, it) && terms.iter().all(|&term| is_met(term, it)))
            .filter(|_| self.pack.needs.floors);
        // On the way down, each floor is worth seeing.
        wanted.filter(|&it| it < depth).ok_or(Halt::Stuck)?;
        self.is_climbing = true;
        first_of(
            [true, false],
            |is_known| if is_known { self.take_stairs(false) } else { self.scout() },
        )
    }

    /// Searches along the walls, the dead ends first. With nothing to search by, it looks at old ground again.
    pub fn sweep(&mut self, sweep: &mut Sweep) -> Progress {
        let (view, pack, world) = (self.view, self.pack, self.view.world());
        if sweep.floor != view.depth() {
            *sweep = Sweep { floor: view.depth(), ..Sweep::default() };
        }
        let searches = |effects: &[Effect]| {
            pack.consequences(effects).any(|it| it == Consequence::Reveals(Mystery::Secrets))
        };
        let skills = pack
            .skills()
            .filter(|(_, it)| searches(&it.effects))
            .map(|(id, _)| Command::Cast(id, None));
        let items = view
            .player()
            .bag
            .stacks()
            .iter()
            .filter(|it| searches(&pack[it.item].on_use))
            .map(|it| Command::Use(Pick::Item(it.item)));
        let search = skills.chain(items).find(|&it| view.check_on_map(it).is_ok());
        let here = (view.actor().zone, view.actor().pos);
        if sweep.goal.take_if(|it| *it == here).is_some() {
            *sweep.times.entry(here).or_default() += 1;
            search.map_or(Ok(()), |command| next(Step::Do(command)))?;
        }
        let disguises = Vec::from_iter(
            pack.terrain.iter().filter(|(_, it)| !it.blocks).filter_map(|(_, it)| it.hidden_as),
        );
        let reluctance = |(zone, pos): Spot| {
            let map = world.map(zone);
            let may_open = |side: Pos| {
                let beyond =
                    map.get(side.offset(
                        side.x.wrapping_sub(pos.x) as i16,
                        side.y.wrapping_sub(pos.y) as i16,
                    ));
                map.get(side).is_some_and(|it| it.blocks && disguises.contains(&it.terrain))
                    && beyond.is_some_and(|it| it.is_unseen || !(it.blocks || pack.needs.sight))
            };
            let walls = pos
                .neighbours()
                .into_iter()
                .filter(|&it| map.get(it).is_none_or(|it| it.blocks))
                .count();
            match search.is_some() && pos.neighbours().into_iter().any(may_open) {
                true => Some(if walls == 3 { 0 } else { 400 }),
                false => {
                    (pack.needs.sight && (pos.x + 3 * pos.y).is_multiple_of(11)).then_some(1200)
                }
            }
        };
        let mut best = None;
        if sweep
            .goal
            .is_none_or(|goal| self.trail(|spot, tile| spot == goal && tile.is_free()).is_err())
        {
            self.spread(true, |spot, tile, steps| {
                let times = sweep.times.get(&spot).copied().unwrap_or(0);
                let cost = reluctance(spot)
                    .filter(|_| tile.is_free() && times < MOST_SWEEPS)
                    .map(|it| (it + 200 * times * times + steps, spot));
                best = best.into_iter().chain(cost).min();
                false
            });
            sweep.goal = best.map(|(_, spot)| spot);
        }
        self.trail(|spot, _| Some(spot) == sweep.goal)?.step()
    }
}
