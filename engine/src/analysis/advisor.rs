//! Chooses what is worth doing next. Players get it as a hint, and bots follow it.

use super::atlas::Atlas;
use super::needs::{Fact, How, Needs};
use super::outfit::{Caution, Readiness, readiness};
use super::packing::clutter;
use super::planner::{Halt, Planner, Progress};
use super::prospects::Prospects;
use crate::game::{Command, Scene, View};
use crate::pack::{Effect, Id, ItemId, KindId, Pack, Service};
use crate::world::{Pathfinder, Route};

/// How bad the dice are taken to be, and how many slots an outfit leaves free. If the fullest
/// outfit cannot be put together, a leaner one is tried; then the dice are trusted more and more.
const ATTEMPTS: [(Caution, u32); 6] = [
    (Caution::FULL, 0),
    (Caution::FULL, 1),
    (Caution(50), 0),
    (Caution(0), 0),
    (Caution(0), 1),
    (Caution(-100), 0),
];
/// Better gear that takes more turns than about this is left until something needs it.
const DEAREST_UPGRADE: u64 = 5000;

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
    NoWayFound,
}

/// Plans from a pack's tables, for one player in one world. Make a new one when the world or the
/// pack is replaced.
#[derive(Clone, Debug)]
pub struct Advisor {
    atlas: Atlas,
    needs: Needs,
    paths: Pathfinder,
    /// The most of each item that the player has owned. Gear that was given up is not made again
    /// for its own sake.
    most_owned: Vec<u64>,
}

impl Advisor {
    /// An advisor for the world in a view.
    pub fn new(view: View<'_>) -> Self {
        let atlas = Atlas::of(view.pack(), view.world());
        let needs = Needs::of(view.pack(), view.world(), &atlas);
        Self {
            atlas,
            needs,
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
        for (caution, spare_slots) in ATTEMPTS {
            let prospects = Prospects::new(view, &self.atlas, &self.needs, caution, spare_slots);
            let renewables = prospects.renewables();
            let mut options =
                Options { prospects: &prospects, renewables: &renewables, paths: &mut self.paths };
            let advice = options
                .heal()
                .or_else(|| options.win())
                .or_else(|| options.upgrade(&self.most_owned))
                .or_else(|| options.train());
            if let Some(advice) = advice {
                return Ok(advice);
            }
        }
        Err(if can_be_won(view.pack()) { Impasse::NoWayFound } else { Impasse::NothingToWin })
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
struct Options<'a, 'p> {
    prospects: &'a Prospects<'a>,
    renewables: &'a [bool],
    paths: &'p mut Pathfinder,
}

impl Options<'_, '_> {
    fn plan(
        &mut self,
        aim: Aim,
        requirements: impl FnOnce(&mut Planner<'_>) -> Progress,
    ) -> Option<Advice> {
        let mut planner = Planner::new(self.prospects, self.renewables, self.paths);
        match requirements(&mut planner) {
            Err(Halt::Next(step)) => {
                Some(Advice { aim, lack: planner.lack, errand: planner.errand, step })
            }
            Ok(()) | Err(Halt::Stuck) => None,
        }
    }

    fn heal(&mut self) -> Option<Advice> {
        let view = self.prospects.view;
        if u64::from(view.actor().hp) * 3 > u64::from(view.max_hp()) {
            return None;
        }
        let remedy =
            self.prospects.armory(Caution::FULL, |item| self.renewables[item.index()]).remedy?;
        self.plan(Aim::Heal, |planner| {
            planner.drink_what_is_not_wasted()?;
            if remedy.most < u32::MAX {
                return Ok(());
            }
            planner.stock_up(remedy.item, 1)?;
            planner.use_one(remedy.item, None)
        })
    }

    fn win(&mut self) -> Option<Advice> {
        let aim = match self.prospects.way(Fact::Win)?.how {
            How::Clearing(kind) => Aim::WinByClearing(kind),
            How::Using(item) => Aim::WinByUsing(item),
            _ => return None,
        };
        self.plan(aim, |planner| planner.win())
    }

    /// The best weapons against the toughest foe in reach, and the best armour, made only of what
    /// grows back.
    fn upgrade(&mut self, most_owned: &[u64]) -> Option<Advice> {
        let (prospects, view) = (self.prospects, self.prospects.view);
        let (pack, player) = (view.pack(), view.player());
        let is_worth_it = |item: ItemId| {
            self.renewables[item.index()]
                && prospects.cost(Fact::Supply(item)) < Some(DEAREST_UPGRADE)
        };
        let armory = prospects.armory(Caution::FULL, is_worth_it);
        let in_reach = pack.kinds.iter().filter(|&(id, _)| prospects.holds(Fact::Meet(id)));
        let toughest = in_reach.filter_map(|(_, kind)| Some(kind.body.as_ref()?.hp)).max()?;
        let most =
            (pack.player.slots / 3).clamp(1, 3).min(pack.player.max_weapons.unwrap_or(u32::MAX));
        let weapons = armory
            .weapons_for(toughest, most as usize, false)
            .into_iter()
            .filter(|weapon| !weapon.is_owned);
        let armor = armory.best_armor.filter(|_| armory.best_armor != armory.owned_armor);
        let mut wanted = weapons.map(|weapon| weapon.item).chain(armor).filter(|&item| {
            player.owned(item) >= most_owned[item.index()] && player.owned(item) < u64::from(most)
        });
        wanted.find_map(|item| {
            self.plan(Aim::Upgrade(item), |planner| planner.own(item, player.owned(item) + 1))
        })
    }

    fn train(&mut self) -> Option<Advice> {
        let (prospects, view) = (self.prospects, self.prospects.view);
        let (pack, level) = (view.pack(), view.player().level);
        pack.xp_to_leave(level)?;
        let gates = pack
            .kinds
            .iter()
            .filter(|&(id, _)| prospects.holds(Fact::Meet(id)))
            .filter_map(|(id, kind)| Some((kind.portal?.level, id)));
        let aim = match gates
            .filter(|&(needed, _)| needed > level && needed <= pack.last_level())
            .min()
        {
            Some((level, portal)) => Aim::Train { level, portal: Some(portal) },
            None => Aim::Train { level: level + 1, portal: None },
        };
        let mut teachers: Vec<(u64, KindId)> =
            pack.kinds.ids().filter_map(|kind| Some((self.xp_rate(kind)?, kind))).collect();
        teachers.sort_by_key(|&(rate, _)| std::cmp::Reverse(rate));
        let best = teachers.first()?.0;
        // Any good foe that is at hand beats a walk to the very best.
        let is_ready = |kind: KindId| {
            pack[kind].body.as_ref().is_some_and(|foe| readiness(view, foe) == Readiness::Ready)
        };
        let at_hand: Vec<KindId> = teachers
            .iter()
            .filter(|&&(rate, kind)| rate >= best - best / 3 && is_ready(kind))
            .map(|&(_, kind)| kind)
            .collect();
        let nearest = |planner: &mut Planner<'_>| match at_hand.is_empty() {
            true => Ok(()),
            false => planner.touch(|_, thing| at_hand.contains(&view.world()[thing].kind)),
        };
        self.plan(aim, nearest).or_else(|| {
            teachers
                .iter()
                .find_map(|&(_, kind)| self.plan(aim, |planner| planner.clear(kind, None)))
        })
    }

    /// Xp for a thousand turns' effort, counting the walks to mend weapons and wounds.
    fn xp_rate(&self, kind: KindId) -> Option<u64> {
        let (prospects, view) = (self.prospects, self.prospects.view);
        let xp = Effect::xp(view.pack()[kind].spoils());
        if xp == 0 || !prospects.holds(Fact::Meet(kind)) || !prospects.holds(Fact::Clear(kind)) {
            return None;
        }
        let effort = prospects.outfit(kind).map_or(0, |outfit| {
            let wounds = match outfit.remedy.filter(|remedy| self.renewables[remedy.item.index()]) {
                Some(remedy) => outfit.expected_damage.saturating_mul(20) / u64::from(remedy.heals),
                None => outfit.expected_damage.saturating_mul(1000) / u64::from(view.max_hp()),
            };
            wounds.saturating_add(outfit.blows)
        });
        Some(xp.saturating_mul(1000) / effort.saturating_add(10))
    }
}
