//! Chooses what is worth doing next. Players get it as a hint, and bots follow it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::advice::{Advice, Impasse, Step, Want};
use super::aims::{Aims, Resolve};
use super::atlas::Atlas;
use super::chores::Chore;
use super::habits::Habits;
use super::needs::{Fact, Needs};
use super::planner::{Halt, Planner};
use super::reachable::{Attempt, Reachable};
use super::scouting::Sweep;
use super::sums::Sums;
use crate::game::View;
use crate::pack::{Id, KindId};
use crate::scenes::{Command, Scene};
use crate::world::Pathfinder;

/// If the fullest gear cannot be put together, a leaner one is tried; then the dice are trusted
/// more and more. Each has the most pessimism, the slots left free, and whether it is a gamble.
const ATTEMPTS: [(i32, u32, bool); 6] =
    [(100, 0, false), (100, 1, false), (50, 0, true), (0, 0, true), (0, 1, true), (-100, 0, true)];

/// After so many steps to and fro through a portal, each side has been found to lack what the other sent them for.
const MOST_CROSSINGS: u32 = 3;

/// A player goes to and fro between a few places with the same gear.
const KEPT_SOLUTIONS: usize = 6;

/// Plans from a pack's tables, for one player in one world. Make a new one when the world or the
/// pack is replaced.
#[derive(Clone, Debug)]
pub struct Advisor {
    habits: Habits,
    atlas: Arc<Atlas>,
    needs: Arc<Needs>,
    /// For each attempt, the last few that were needed, the latest first.
    reachable: [Vec<Reachable>; ATTEMPTS.len()],
    paths: Pathfinder,
    /// The most of each piece of gear that the player has owned. Gear that was given up is not made again
    /// for its own sake.
    most_owned: Vec<u64>,
    /// How many times in a row the advice has been to take a portal that was right there.
    crossings: u32,
    resolve: Resolve,
    sweep: Sweep,
    /// Of the things that stay put, when the atlas was drawn.
    fixtures: u64,
}

impl Advisor {
    /// An advisor for the world in a view, who leaves nothing to luck.
    pub fn new(view: View<'_>) -> Self {
        Self::with_habits(view, Habits::default())
    }

    /// One who plans as a player with these habits would.
    pub fn with_habits(view: View<'_>, habits: Habits) -> Self {
        let atlas = Atlas::of(view.pack(), view.world());
        let needs = Needs::of(view, &atlas);
        Self::knowing(view, habits, (Arc::new(atlas), Arc::new(needs)), fixtures(view))
    }

    /// The same as a [`new`](Self::new) one, without the time that it takes to survey a large world.
    #[must_use]
    pub fn afresh(&self, view: View<'_>) -> Self {
        Self::knowing(
            view,
            Habits::default(),
            (self.atlas.clone(), self.needs.clone()),
            self.fixtures,
        )
    }

    fn knowing(
        view: View<'_>,
        habits: Habits,
        (atlas, needs): (Arc<Atlas>, Arc<Needs>),
        fixtures: u64,
    ) -> Self {
        Self {
            habits,
            atlas,
            needs,
            reachable: Default::default(),
            paths: Pathfinder::default(),
            most_owned: vec![0; view.pack().items.len()],
            crossings: 0,
            resolve: Resolve::default(),
            sweep: Sweep::default(),
            fixtures,
        }
    }

    /// The next step of the most worthwhile plan.
    pub fn advise(&mut self, view: View<'_>) -> Result<Advice, Impasse> {
        if !matches!(view.scene(), Scene::Explore | Scene::Npc(_)) {
            return Err(Impasse::NotNow);
        }
        let (player, here) = (view.player(), view.actor());
        if view.pack().needs.shifts()
            && (fixtures(view) != self.fixtures
                || self.atlas.place_at(here.zone, here.pos).is_none())
        {
            self.redraw(view);
        }
        for stack in player.bag.stacks().iter().filter(|it| view.pack()[it.item].is_gear()) {
            let most = &mut self.most_owned[stack.item.index()];
            *most = player.owned(stack.item).max(*most);
        }
        let (was_kept, mut advice) = (!self.reachable[0].is_empty(), self.try_each(view));
        let is_at_portal = matches!(&advice, Ok(Advice { step: Step::Touch(route), .. }) if route.steps.is_empty() && view.pack()[view.world()[route.target].kind].portal.is_some());
        self.crossings = if is_at_portal { self.crossings + 1 } else { 0 };
        let turns_back = self.crossings > 1;
        if self.crossings > MOST_CROSSINGS {
            self.resolve.give_up_food_abroad(view.turn());
        }
        // What was kept may have counted on stock that has since been spent.
        let is_at_a_loss = view.pack().needs.shifts() && advice.is_err();
        if is_at_a_loss {
            self.redraw(view);
        }
        if advice.is_err() || turns_back {
            self.reachable = Default::default();
            if was_kept || is_at_a_loss {
                advice = self.try_each(view);
            }
        }
        advice
    }

    /// The next step of a chore, or none once it is done. It plans afresh, so one advisor serves one chore.
    pub fn step_of(&mut self, view: View<'_>, chore: Chore) -> Result<Option<Step>, Impasse> {
        if view.pack().needs.shifts() && fixtures(view) != self.fixtures {
            self.redraw(view);
        }
        let attempt = Attempt { habits: self.habits, spare_slots: 0, is_gamble: false };
        self.reachable[0].retain(|it| it.is_current(view));
        if self.reachable[0].is_empty() {
            self.reachable[0].push(Reachable::new(view, &self.atlas, &self.needs, attempt));
        }
        let mut planner = Planner::new(view, self.habits, &self.reachable[0][0], &mut self.paths);
        // If nothing gives one ingredient, the others are not worth fetching.
        let needs = if let Chore::Make(id, 1..) | Chore::Fetch(id, 1..) = chore {
            &view.pack()[id].needs[..]
        } else {
            &[]
        };
        let lacking = needs.iter().find(|&&(item, count)| {
            view.player().owned(item) < count.into() && !planner.reachable.holds(Fact::Supply(item))
        });
        lacking.map_or(Ok(()), |it| Err(Impasse::NoWayFound(Want::Item(it.0))))?;
        match planner.do_chore(chore) {
            Ok(()) => Ok(None),
            Err(Halt::Next(step)) => Ok(Some(step)),
            Err(Halt::Stuck) => {
                Err(Impasse::NoWayFound(planner.lack.map_or(Want::WayToWin, |it| Want::Item(it.0))))
            }
        }
    }

    /// A fight with the best of all that can be had, at usual luck. That is not worked out where fights
    /// turn on more than the weapons in the bag.
    pub fn best_sums(&self, view: View<'_>, foe: KindId) -> Option<Sums> {
        let pack = view.pack();
        let body = pack[foe]
            .body
            .as_ref()
            .filter(|_| pack.is_fought_with_gear() && !pack.has_rich_fights())?;
        let attempt = Attempt {
            habits: Habits { pessimism: 0, ..Habits::WARY },
            spare_slots: 0,
            is_gamble: true,
        };
        let reachable = Reachable::new(view, &self.atlas, &self.needs, attempt);
        Some(reachable.armory(view, |item| reachable.holds(Fact::Supply(item))).best_sums(body))
    }

    fn redraw(&mut self, view: View<'_>) {
        let atlas = Atlas::of(view.pack(), view.world());
        (self.needs, self.atlas) = (Arc::new(Needs::of(view, &atlas)), Arc::new(atlas));
        (self.reachable, self.fixtures) = (Default::default(), fixtures(view));
        self.sweep.no_loot_until = 0;
    }

    fn try_each(&mut self, view: View<'_>) -> Result<Advice, Impasse> {
        let mut want = None;
        for (kept, (pessimism, spare_slots, is_gamble)) in self.reachable.iter_mut().zip(ATTEMPTS) {
            let habits = Habits { pessimism: pessimism.min(self.habits.pessimism), ..self.habits };
            match kept.iter().position(|reachable| reachable.is_current(view)) {
                Some(index) => kept[..=index].rotate_right(1),
                None => {
                    kept.truncate(KEPT_SOLUTIONS - 1);
                    kept.insert(
                        0,
                        Reachable::new(
                            view,
                            &self.atlas,
                            &self.needs,
                            Attempt { habits, spare_slots, is_gamble },
                        ),
                    );
                }
            }
            let reachable = &kept[0];
            let mut aims = Aims {
                planner: Planner::new(view, self.habits, reachable, &mut self.paths),
                want: None,
                sweep: &mut self.sweep,
                may_heal_abroad: self.resolve.may_heal_abroad(view.turn()),
            };
            if let Some(advice) = aims.choose(&self.most_owned, &mut self.resolve) {
                return Ok(advice);
            }
            want = aims.planner.want.or(aims.want);
        }
        let last = self.reachable[ATTEMPTS.len() - 1].first();
        let want = want.or_else(|| last?.first_lack(view.pack())).unwrap_or(Want::WayToWin);
        Err(if self.needs.wins.is_empty() {
            Impasse::NothingToWin
        } else {
            Impasse::NoWayFound(want)
        })
    }

    /// What is worth asking of the NPC being visited, whatever the plan: a repair, or storing what
    /// only takes room.
    pub fn chore(view: View<'_>) -> Option<Command> {
        let Scene::Npc(npc) = view.scene() else { return None };
        let npc = &view.pack()[view.world()[npc].kind];
        Chore::Tidy
            .upkeep(view)
            .find(|&(service, _)| npc.offers(service))
            .map(|(_, command)| command)
    }
}

/// A hash of the things that are known, with where those that stay put stand.
fn fixtures(view: View<'_>) -> u64 {
    let (pack, mut hasher) = (view.pack(), FxHasher::default());
    for (id, it) in view
        .world()
        .things()
        .take_while(|_| pack.needs.shifts())
        .filter(|(_, it)| it.kind != pack.player.kind)
    {
        (id, it.kind, it.presence, (!pack[it.kind].moves()).then_some(it.pos)).hash(&mut hasher);
    }
    view.depth().hash(&mut hasher);
    hasher.finish()
}
