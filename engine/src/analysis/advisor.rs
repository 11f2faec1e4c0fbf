//! Chooses what is worth doing next. Players get it as a hint, and bots follow it.

use std::sync::Arc;

use super::Habits;
use super::atlas::Atlas;
use super::needs::Needs;
use super::options::Options;
use super::packing::clutter;
use super::planner::Planner;
use super::prospects::{Attempt, Prospects};
use super::wants::{Want, first_lack};
use crate::game::{Command, Scene, View};
use crate::pack::{CounterId, Direction, Effect, Id, ItemId, KindId, Pack, Pos, QuestId, Service};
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
    /// Finishing this quest.
    Quest(QuestId),
    /// Whatever else leads on to the end of the story.
    Story,
    /// Raising this stat or skill.
    Learn(CounterId),
    /// Hearing what this NPC has to offer.
    Call(KindId),
    /// Lasting as long as possible.
    HoldOut,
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
    /// Step this way, on the way to this tile.
    Approach(Direction, Pos),
    /// Wait for a thing of this kind to return.
    Await(KindId),
}

/// Why there is no advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Impasse {
    /// The seat is neither on the map nor with an NPC, so there is nothing to plan.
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
    /// Whether the last advice was to take a portal that was right there.
    was_at_portal: bool,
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
            was_at_portal: false,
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
        let (was_kept, mut advice) = (!self.prospects[0].is_empty(), self.try_each(view));
        let is_at_portal = matches!(&advice, Ok(Advice { step: Step::Touch(route), .. }) if route.steps.is_empty() && view.pack()[view.world()[route.target].kind].portal.is_some());
        let turns_back = std::mem::replace(&mut self.was_at_portal, is_at_portal) && is_at_portal;
        // What was kept may have counted on stock that has since been spent.
        if advice.is_err() || turns_back {
            self.prospects = Default::default();
            if was_kept {
                advice = self.try_each(view);
            }
        }
        advice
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
            if let Some(advice) = options.best(&self.most_owned) {
                return Ok(advice);
            }
            want = options.planner.want.or(options.want);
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
    pack.triggers().into_iter().any(|(_, effects)| Effect::wins(effects))
}
