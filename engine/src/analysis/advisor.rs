//! Chooses what is worth doing next. Players get it as a hint, and bots follow it.

use std::sync::Arc;

use super::Habits;
use super::atlas::Atlas;
use super::needs::{Fact, How, Needs};
use super::outfit::Readiness;
use super::packing::clutter;
use super::planner::{Halt, Planner, Progress};
use super::prospects::{Attempt, Prospects};
use super::wants::{Want, first_lack};
use crate::game::{Command, Scene, View};
use crate::pack::{Effect, Id, ItemId, KindId, Pack, Service};
use crate::world::{Pathfinder, Route};

/// If the fullest outfit cannot be put together, a leaner one is tried; then the dice are trusted
/// more and more. Each has the most pessimism, the slots left free, and whether it is a gamble.
const ATTEMPTS: [(i32, u32, bool); 6] =
    [(100, 0, false), (100, 1, false), (50, 0, true), (0, 0, true), (0, 1, true), (-100, 0, true)];

/// A player goes to and fro between a few places with the same gear.
const KEPT_PROSPECTS: usize = 6;

/// What to do next, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// What it is all for.
    pub aim: Aim,
    /// The item that the step brings nearer, and how many more are wanted.
    pub lack: Option<(ItemId, u64)>,
    /// What to ask of the NPC that the step leads towards.
    pub errand: Option<Command>,
    /// The first thing to do. A visit must be left first, unless the game accepts this as it is.
    pub step: Step,
}

/// Something worth working towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Winning, by defeating, harvesting or opening a thing of this kind.
    WinByClearing(KindId),
    /// Winning, by using this item.
    WinByUsing(ItemId),
    /// Having better gear.
    Upgrade(ItemId),
    /// Getting health back.
    Heal,
    /// Gaining levels.
    #[non_exhaustive]
    Train {
        /// The level that opens `portal`, or else the next.
        level: u32,
        /// The portal that is the first to open.
        portal: Option<KindId>,
    },
}

/// One thing to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Give this command.
    Do(Command),
    /// Walk up to a thing, and move onto it.
    Touch(Route),
    /// Wait for a thing of this kind to return.
    Await(KindId),
}

/// Why there is no advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Impasse {
    /// The player is in a fight, or the game is over.
    NotNow,
    /// Nothing in this world wins, and there is no more to gain.
    NothingToWin,
    /// No way forward was found. There may be one that the advisor cannot see.
    NoWayFound(Want),
}

/// Plans from a pack's tables, for one player in one world. Make a new one when the world or the
/// pack is replaced.
#[derive(Clone, Debug)]
pub struct Advisor {
    habits: Habits,
    atlas: Arc<Atlas>,
    needs: Arc<Needs>,
    /// For each attempt, the last few that were needed, the latest first.
    prospects: [Vec<Prospects>; ATTEMPTS.len()],
    paths: Pathfinder,
    /// The most of each item that the player has owned. Gear that was given up is not made again
    /// for its own sake.
    most_owned: Vec<u64>,
}

impl Advisor {
    /// An advisor for the world in a view, who leaves nothing to luck.
    pub fn new(view: View<'_>) -> Self {
        Self::with_habits(view, Habits::default())
    }

    /// One who plans as a player with these habits would.
    pub fn with_habits(view: View<'_>, habits: Habits) -> Self {
        let atlas = Atlas::of(view.pack(), view.world());
        let needs = Needs::of(view.pack(), view.world(), &atlas);
        Self {
            habits,
            atlas: Arc::new(atlas),
            needs: Arc::new(needs),
            prospects: Default::default(),
            paths: Pathfinder::default(),
            most_owned: vec![0; view.pack().items.len()],
        }
    }

    /// The next step of the most worthwhile plan.
    pub fn advise(&mut self, view: View<'_>) -> Result<Advice, Impasse> {
        if !matches!(view.scene(), Scene::Explore | Scene::Npc(_)) {
            return Err(Impasse::NotNow);
        }
        let player = view.player();
        for stack in player.bag.stacks() {
            let most = &mut self.most_owned[stack.item.index()];
            *most = player.owned(stack.item).max(*most);
        }
        let was_kept = !self.prospects[0].is_empty();
        self.try_each(view).or_else(|impasse| {
            // What was kept may have counted on stock that has since been spent.
            self.prospects = Default::default();
            if was_kept { self.try_each(view) } else { Err(impasse) }
        })
    }

    fn try_each(&mut self, view: View<'_>) -> Result<Advice, Impasse> {
        let mut want = None;
        for (kept, (pessimism, spare_slots, is_gamble)) in self.prospects.iter_mut().zip(ATTEMPTS) {
            let habits = Habits { pessimism: pessimism.min(self.habits.pessimism), ..self.habits };
            match kept.iter().position(|prospects| prospects.is_current(view)) {
                Some(index) => kept[..=index].rotate_right(1),
                None => {
                    kept.truncate(KEPT_PROSPECTS - 1);
                    kept.insert(
                        0,
                        Prospects::new(
                            view,
                            &self.atlas,
                            &self.needs,
                            Attempt { habits, spare_slots, is_gamble },
                        ),
                    );
                }
            }
            let prospects = &kept[0];
            let mut options = Options {
                planner: Planner::new(view, self.habits, prospects, &mut self.paths),
                want: None,
            };
            let advice = options
                .heal(self.habits.heals_at_percent)
                .or_else(|| options.win())
                .or_else(|| options.upgrade(&self.most_owned))
                .or_else(|| options.train());
            if let Some(advice) = advice {
                return Ok(advice);
            }
            want = options.want;
        }
        let last = self.prospects[ATTEMPTS.len() - 1].first();
        let want = want.or_else(|| first_lack(view.pack(), last?)).unwrap_or(Want::WayToWin);
        Err(if can_be_won(view.pack()) { Impasse::NoWayFound(want) } else { Impasse::NothingToWin })
    }

    /// What is worth asking of the NPC being visited, whatever the plan: a repair, or storing what
    /// only takes room.
    pub fn chore(view: View<'_>) -> Option<Command> {
        let (pack, bag) = (view.pack(), &view.player().bag);
        let Scene::Npc(npc) = view.scene() else { return None };
        let npc = &pack[view.world()[npc].kind];
        if npc.offers(Service::Repair)
            && bag.stacks().iter().any(|stack| stack.durability != pack[stack.item].durability)
        {
            return Some(Command::Repair);
        }
        clutter(pack, bag).filter(|_| npc.offers(Service::Storage))
    }
}

fn can_be_won(pack: &Pack) -> bool {
    pack.kinds.iter().any(|(_, kind)| Effect::wins(kind.spoils()))
        || pack.items.iter().any(|(_, item)| Effect::wins(&item.on_use))
}

/// The aims on offer. Each gives advice only if it is worthwhile and has a first step.
struct Options<'a> {
    planner: Planner<'a>,
    /// What the plan to win was stuck for, if there was one.
    want: Option<Want>,
}

impl Options<'_> {
    fn plan(
        &mut self,
        aim: Aim,
        requirements: impl FnOnce(&mut Planner<'_>) -> Progress,
    ) -> Option<Advice> {
        self.planner.start_over();
        match requirements(&mut self.planner) {
            Err(Halt::Next(step)) => {
                Some(Advice { aim, lack: self.planner.lack, errand: self.planner.errand, step })
            }
            Ok(()) | Err(Halt::Stuck) => None,
        }
    }

    fn heal(&mut self, at_percent: u32) -> Option<Advice> {
        let Planner { view, prospects, .. } = self.planner;
        if u64::from(view.actor().hp) * 100 > u64::from(view.max_hp()) * u64::from(at_percent) {
            return None;
        }
        self.plan(Aim::Heal, |planner| {
            planner.drink_what_is_not_wasted()?;
            prospects.spring.map_or(Ok(()), |spring| planner.clear(spring, None))?;
            let remedy = prospects.armory(view, |item| prospects.renewables[item.index()]).remedy;
            let Some(remedy) = remedy.filter(|remedy| remedy.most == u32::MAX) else {
                return Ok(());
            };
            planner.stock_up(remedy.item, 1)?;
            planner.use_one(remedy.item, None)
        })
    }

    fn win(&mut self) -> Option<Advice> {
        let aim = match self.planner.prospects.way(Fact::Win)?.how {
            How::Clearing(kind) => Aim::WinByClearing(kind),
            How::Using(item) => Aim::WinByUsing(item),
            _ => return None,
        };
        let advice = self.plan(aim, |planner| planner.win());
        self.want = Some(Want::of(aim, self.planner.lack));
        advice
    }

    fn upgrade(&mut self, most_owned: &[u64]) -> Option<Advice> {
        let (player, (upgrades, most)) =
            (self.planner.view.player(), &self.planner.prospects.upgrades);
        let mut wanted = upgrades.iter().filter(|&&item| {
            (most_owned[item.index()]..u64::from(*most)).contains(&player.owned(item))
        });
        wanted.find_map(|&item| {
            self.plan(Aim::Upgrade(item), |planner| planner.own(item, player.owned(item) + 1))
        })
    }

    fn train(&mut self) -> Option<Advice> {
        let Planner { view, prospects, pack, .. } = self.planner;
        let (level, teachers) = (view.player().level, &prospects.teachers);
        pack.xp_to_leave(level)?;
        let gates = pack.kinds.iter().filter_map(|(id, kind)| Some((kind.portal?.level, id)));
        let is_next = |&(needed, id): &(u32, KindId)| {
            needed > level && needed <= pack.last_level() && prospects.holds(Fact::Meet(id))
        };
        let aim = match gates.filter(is_next).min() {
            Some((level, portal)) => Aim::Train { level, portal: Some(portal) },
            None => Aim::Train { level: level + 1, portal: None },
        };
        // Any good foe that is at hand beats a walk to the very best.
        let best = teachers.first().map_or(0, |&(rate, _)| rate);
        let good = teachers
            .iter()
            .take_while(|&&(rate, _)| rate >= best - best / 3)
            .map(|&(_, kind)| kind);
        let is_ready = |&kind: &KindId| {
            pack[kind]
                .body
                .as_ref()
                .is_some_and(|foe| self.planner.fighter.readiness(foe) == Readiness::Ready)
        };
        let at_hand: Vec<KindId> = good.filter(is_ready).collect();
        let nearest = |planner: &mut Planner<'_>| match at_hand.is_empty() {
            true => Ok(()),
            false => planner.touch(|_, thing| at_hand.contains(&view.world()[thing].kind)),
        };
        let is_lesson = |&item: &ItemId| {
            Effect::xp(&pack[item].on_use) > 0 && Effect::is_harmless(&pack[item].on_use)
        };
        self.plan(aim, nearest)
            .or_else(|| {
                teachers
                    .iter()
                    .find_map(|&(_, kind)| self.plan(aim, |planner| planner.clear(kind, None)))
            })
            .or_else(|| {
                pack.items
                    .ids()
                    .filter(is_lesson)
                    .find_map(|item| self.plan(aim, |planner| planner.use_one(item, None)))
            })
    }
}
