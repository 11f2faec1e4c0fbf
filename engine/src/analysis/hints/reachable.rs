//! All that a player can come to from where they stand, and the cheapest way to each.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::adventure::Outfit;
use super::advice::Want;
use super::atlas::Atlas;
use super::gear::{Armory, Gear, Loadout, Means, Readiness};
use super::habits::Habits;
use super::needs::{Fact, How, Needs};
use super::prowess::{Peril, Prowess, full_reserve};
use crate::analysis::graph::{Solution, Way};
use crate::game::View;
use crate::pack::{Asset, Body, Consequence, Effect, Id, ItemId, KindId, Modifiers, Pack, Service};
use crate::sorting::Sort;
use crate::world::Presence;

/// A plan that nests deeper than this is given up.
pub(super) const MAX_DEPTH: usize = 300;
/// Better gear that takes more turns than about this is left until something needs it.
const DEAREST_UPGRADE: u64 = 5000;

/// How much is left to luck.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    pub habits: Habits,
    /// How many slots a set of gear leaves free.
    pub spare_slots: u32,
    pub is_gamble: bool,
}

/// It stays true while the player only gathers, fights and mends, which [`Reachable::is_current`]
/// tells far sooner than it could be worked out again.
#[derive(Clone, Debug)]
pub(super) struct Reachable {
    pub atlas: Arc<Atlas>,
    pub needs: Arc<Needs>,
    pub attempt: Attempt,
    solution: Solution<How>,
    /// For each kind of foe that can be beaten, with what.
    gear_for: Vec<Option<Gear>>,
    /// For each item, whether it can be had without end.
    pub renewables: Vec<bool>,
    /// Better gear that is worth making, and how many of a weapon are worth owning.
    pub upgrades: (Vec<ItemId>, u32),
    /// What gives xp, with how much for the effort, the best first.
    pub teachers: Vec<(u64, KindId)>,
    /// A resource that heals, and comes back.
    pub spring: Option<KindId>,
    /// The premises that things on the map decide, and that can change.
    landmarks: Vec<Fact>,
    /// Whether health and wear count, since nothing is sure to restore them.
    counts_wear: bool,
    fingerprint: u64,
    lack: OnceLock<Option<Want>>,
    /// These are for a pack with rich fights. The perils are those of the hunting grounds.
    pub prowess: Prowess,
    pub outfit: OnceLock<Outfit>,
    pub perils: OnceLock<Vec<Peril>>,
}

/// Spreads the bits of a number, so that sums of these tell sets apart (SplitMix64's last step).
fn scramble(number: u64) -> u64 {
    let mixed = (number ^ number >> 30).wrapping_add(1).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl Reachable {
    pub fn new(view: View<'_>, atlas: &Arc<Atlas>, needs: &Arc<Needs>, attempt: Attempt) -> Self {
        let pack = view.pack();
        let is_landmark = |fact: &Fact| match *fact {
            Fact::Remains(site) => atlas.sites.get_index(site).is_some_and(|(&(_, kind), _)| {
                pack[kind].respawn.is_none() && pack[kind].can_be_cleared()
            }),
            Fact::Passable(_) | Fact::Unlocked(_) => true,
            _ => false,
        };
        let mut reachable = Self {
            atlas: atlas.clone(),
            needs: needs.clone(),
            attempt,
            solution: Solution::new(&needs.graph),
            gear_for: vec![None; pack.kinds.len()],
            renewables: Vec::new(),
            upgrades: Default::default(),
            teachers: Vec::new(),
            spring: None,
            landmarks: needs.premises().map(|(_, fact)| fact).filter(is_landmark).collect(),
            counts_wear: false,
            fingerprint: 0,
            lack: OnceLock::new(),
            prowess: if needs.foes.is_empty() {
                Prowess::default()
            } else {
                Prowess::of(view, attempt.habits, &needs.foes)
            },
            outfit: OnceLock::new(),
            perils: OnceLock::new(),
        };
        reachable.grant_what_holds(view);
        // Each round's gear uses only what earlier rounds supply, so no plan needs its own result.
        loop {
            reachable.solution.solve();
            reachable.spring = reachable.spring.or_else(|| reachable.find_spring(pack));
            if !reachable.find_gear_for_new_foes(view) {
                break;
            }
        }
        let mut known = vec![None; pack.items.len()];
        reachable.renewables = pack
            .items
            .ids()
            .map(|item| reachable.is_renewable(pack, item, &mut known, 0))
            .collect();
        reachable.upgrades = reachable.find_upgrades(view).unwrap_or_default();
        reachable.teachers = pack
            .kinds
            .ids()
            .filter_map(|kind| Some((reachable.xp_rate(view, kind)?, kind)))
            .collect();
        reachable.teachers.order_by(|&(rate, _)| Reverse(rate));
        reachable.fingerprint = reachable.fingerprint(view);
        reachable
    }

    /// What first stands between the player and a win.
    pub fn first_lack(&self, pack: &Pack) -> Option<Want> {
        *self.lack.get_or_init(|| first_lack(pack, self))
    }

    pub fn is_current(&self, view: View<'_>) -> bool {
        self.fingerprint == self.fingerprint(view)
    }

    /// A hash of all that it depends on. How much is owned of what grows back changes
    /// only what things cost, and is left out.
    fn fingerprint(&self, view: View<'_>) -> u64 {
        let (pack, player, actor) = (view.pack(), view.player(), view.actor());
        let place =
            self.atlas.place_at(actor.zone, actor.pos).map_or(0, |place| place.index() as u64 + 1);
        let mut hash = scramble(
            scramble(place << 32 | u64::from(player.level))
                ^ u64::from(actor.hp * u32::from(self.counts_wear)),
        );
        let Modifiers { damage_percent, resist_percent, max_hp, .. } = player.powers.modifiers;
        hash = [damage_percent, resist_percent, max_hp]
            .iter()
            .fold(hash, |hash, &it| scramble(hash ^ it as u64));
        if pack.has_rich_fights() {
            let numbers = pack
                .counters
                .ids()
                .filter(|&id| pack[id].gauge.is_none())
                .map(|id| player.powers[id]);
            let statuses = view.statuses(player.actor).map(|(status, _)| !(status.index() as u32));
            let pieces = player.bag.stacks().iter().flat_map(|it| {
                [
                    it.item.index() as u32,
                    it.count,
                    it.worn.into(),
                    it.affixes.iter().map(|(_, power)| power).sum(),
                ]
            });
            hash = numbers
                .chain(statuses)
                .chain(pieces)
                .chain([player.story.perk_level])
                .fold(hash, |hash, it| scramble(hash ^ u64::from(it)));
        }
        hash = self
            .landmarks
            .iter()
            .fold(hash, |hash, &fact| scramble(hash ^ u64::from(self.is_so(view, fact))));
        for stack in player.bag.stacks().iter().chain(player.chest.stacks()) {
            let item = &pack[stack.item];
            if item.is_gear()
                || !self.renewables[stack.item.index()]
                || (self.counts_wear && !item.on_use.is_empty())
            {
                let wear = if self.counts_wear {
                    stack.durability.unwrap_or(0)
                } else {
                    (item.tool.is_some() && stack.is_broken()).into()
                };
                let each = scramble((stack.item.index() as u64) << 32 | u64::from(wear));
                hash = hash.wrapping_add(each.wrapping_mul(stack.count.into()));
            }
        }
        hash
    }

    /// Whether a premise that does not concern belongings is true.
    fn is_so(&self, view: View<'_>, fact: Fact) -> bool {
        let presence = |thing| view.world()[thing].presence;
        match fact {
            Fact::Always => true,
            Fact::Level(level) => view.player().level >= level,
            Fact::Unlocked(portal) => view.world().is_unlocked(portal),
            Fact::Passable(thing) => presence(thing) != Presence::Here,
            Fact::Remains(site) => {
                self.atlas.sites[site].iter().any(|&thing| presence(thing) != Presence::Gone)
            }
            _ => false,
        }
    }

    fn grant_what_holds(&mut self, view: View<'_>) {
        let (player, items) = (view.player(), view.pack().items.len());
        let (mut counts, mut is_sound) = (vec![0_u32; items], vec![false; items]);
        for stack in player.bag.stacks().iter().chain(player.chest.stacks()) {
            counts[stack.item.index()] = counts[stack.item.index()].saturating_add(stack.count);
            is_sound[stack.item.index()] |= !stack.is_broken();
        }
        for (id, fact) in self.needs.premises() {
            let holds = match fact {
                Fact::Stock(item, count) => counts[item.index()] >= count,
                Fact::Sound(item) => is_sound[item.index()],
                _ => self.is_so(view, fact),
            };
            if holds {
                self.solution.grant(id, 0);
            }
        }
        let here = self.atlas.place_at(view.actor().zone, view.actor().pos);
        if let Some(here) = here.and_then(|place| self.needs.id(Fact::Reach(place))) {
            self.solution.grant(here, 0);
        }
    }

    fn find_spring(&self, pack: &Pack) -> Option<KindId> {
        let heals =
            |it: Consequence| it.gift_of(Asset::Health).is_some_and(|draw| draw.least() > 0);
        let springs = pack.kinds.iter().filter(|(_, kind)| {
            kind.harvest.is_some()
                && kind.respawn.is_some()
                && Effect::accounts_for_actor(kind.spoils()).any(heals)
        });
        springs
            .map(|(id, _)| id)
            .find(|&id| self.holds(Fact::Meet(id)) && self.holds(Fact::Clear(id)))
    }

    /// Whether any foe could be added to those that can be beaten.
    fn find_gear_for_new_foes(&mut self, view: View<'_>) -> bool {
        let foes =
            view.pack().kinds.iter().filter_map(|(id, kind)| Some((id, kind.body.as_ref()?)));
        let is_unbeaten = |&(id, foe): &(KindId, &Body)| {
            self.holds(Fact::Meet(id))
                && !self.holds(Fact::Clear(id))
                && !Effect::loses(&foe.on_defeat)
        };
        let foes: Vec<_> = foes.filter(is_unbeaten).collect();
        if foes.is_empty() {
            return false;
        }
        if view.pack().has_rich_fights() {
            let cost_of = |kind| {
                self.prowess.cost(kind).filter(|it| it.damage < full_reserve(view, it.round))
            };
            let beaten = Vec::from_iter(foes.into_iter().filter_map(|(kind, _)| {
                Some((kind, self.needs.id(Fact::Clear(kind))?, cost_of(kind)?.damage))
            }));
            for &(kind, fact, expected_damage) in &beaten {
                self.solution.grant(fact, 1 + expected_damage);
                self.gear_for[kind.index()] =
                    Some(Gear { expected_damage: expected_damage / 8, ..Gear::default() });
            }
            return !beaten.is_empty();
        }
        let (armory, loadout) = (
            self.armory(view, |item| self.holds(Fact::Supply(item))),
            Loadout::new(view, self.attempt.habits),
        );
        self.counts_wear |= !self.is_served(Service::Repair)
            || armory.remedy.is_none_or(|remedy| remedy.most < u32::MAX);
        let mut found = false;
        for (kind, foe) in foes {
            let planned = armory.gear_against(foe);
            let is_as_is = planned.is_none()
                && !self.attempt.is_gamble
                && loadout.readiness(foe) != Readiness::Unready;
            self.counts_wear |= is_as_is;
            if let Some((gear, fact)) =
                planned.or(is_as_is.then(Gear::default)).zip(self.needs.id(Fact::Clear(kind)))
            {
                self.solution.grant(fact, gear.blows.saturating_add(gear.expected_damage));
                self.gear_for[kind.index()] = Some(gear);
                found = true;
            }
        }
        found
    }

    pub fn armory<'v>(&self, view: View<'v>, is_supplied: impl Fn(ItemId) -> bool) -> Armory<'v> {
        let means = Means {
            is_supplied,
            can_repair: self.is_served(Service::Repair),
            can_store: self.is_served(Service::Storage),
            can_rest: self.spring.is_some(),
            is_gamble: self.attempt.is_gamble,
            spare_slots: self.attempt.spare_slots,
        };
        Armory::new(view, self.attempt.habits, &means)
    }

    /// The best weapons against the toughest foe in reach, and the best armour, made only of what
    /// grows back.
    fn find_upgrades(&self, view: View<'_>) -> Option<(Vec<ItemId>, u32)> {
        let pack = Some(view.pack())
            .filter(|pack| self.attempt.habits.seeks_upgrades && !pack.has_rich_fights())?;
        let armory = self.armory(view, |item| {
            self.renewables[item.index()] && self.cost(Fact::Supply(item)) < Some(DEAREST_UPGRADE)
        });
        let in_reach = pack.kinds.iter().filter(|&(id, _)| self.holds(Fact::Meet(id)));
        let toughest = in_reach.filter_map(|(_, kind)| Some(kind.body.as_ref()?.hp.high)).max()?;
        let most =
            (pack.player.slots / 3).clamp(1, 3).min(pack.player.max_weapons.unwrap_or(u32::MAX));
        let weapons = armory
            .weapons_for(toughest, most as usize, false)
            .into_iter()
            .filter(|weapon| !weapon.is_owned);
        let armor = armory.best_armor.filter(|_| armory.best_armor != armory.owned_armor);
        Some((weapons.map(|weapon| weapon.item).chain(armor).collect(), most))
    }

    /// Xp for a thousand turns' effort, counting the walks to mend weapons and wounds.
    fn xp_rate(&self, view: View<'_>, kind: KindId) -> Option<u64> {
        let xp = Effect::xp(view.pack()[kind].spoils());
        if xp == 0 || !self.holds(Fact::Meet(kind)) || !self.holds(Fact::Clear(kind)) {
            return None;
        }
        let effort = self.gear_against(kind).map_or(0, |gear| {
            let wounds = match gear.remedy.filter(|remedy| self.renewables[remedy.item.index()]) {
                Some(remedy) => gear.expected_damage.saturating_mul(20) / u64::from(remedy.heals),
                None => gear.expected_damage.saturating_mul(1000) / u64::from(view.max_hp()),
            };
            wounds.saturating_add(gear.blows)
        });
        Some(xp.saturating_mul(1000) / effort.saturating_add(10))
    }

    #[inline(always)]
    pub fn cost(&self, fact: Fact) -> Option<u64> {
        self.solution.cost(self.needs.id(fact)?)
    }

    #[inline(always)]
    pub fn holds(&self, fact: Fact) -> bool {
        self.cost(fact).is_some()
    }

    pub fn is_served(&self, service: Service) -> bool {
        self.holds(Fact::Served(service))
    }

    pub fn way(&self, fact: Fact) -> Option<&Way<How>> {
        self.solution.way(self.needs.id(fact)?)
    }

    /// Every way to a fact, the cheapest first. That may not be the one that settled it: a way that
    /// takes a fight is priced only in a later round.
    pub fn ways(&self, fact: Fact) -> SmallVec<[How; 4]> {
        let Some(id) = self.needs.id(fact).filter(|_| self.holds(fact)) else {
            return SmallVec::new();
        };
        let mut ways: SmallVec<_> = match self.needs.graph.ways_to(id).nth(1) {
            None => self.needs.graph.ways_to(id).map(|way| way.how).collect(),
            Some(_) => self.solution.open_ways(id).map(|way| way.how).collect(),
        };
        ways.dedup();
        ways
    }

    /// Follows a fact's way down through those that mean no deed, to the first that does, or to a
    /// fact that holds already or that `is_wanted`.
    pub fn resolve(&self, mut fact: Fact, is_wanted: impl Fn(Fact) -> bool) -> (Fact, Option<How>) {
        loop {
            match self.way(fact) {
                Some(way) if way.how == How::Follows && !is_wanted(fact) => {
                    fact = self.needs.fact(way.needs[0])
                }
                way => return (fact, way.map(|way| way.how)),
            }
        }
    }

    pub fn gear_against(&self, foe: KindId) -> Option<&Gear> {
        self.gear_for[foe.index()].as_ref()
    }

    fn is_renewable(
        &self,
        pack: &Pack,
        item: ItemId,
        known: &mut [Option<bool>],
        depth: usize,
    ) -> bool {
        if let Some(answer) = known[item.index()] {
            return answer;
        }
        known[item.index()] = Some(false);
        let mut all = |cost: &[(ItemId, u32)]| {
            cost.iter().all(|&(need, _)| self.is_renewable(pack, need, known, depth + 1))
        };
        let answer = depth < MAX_DEPTH
            && self.ways(Fact::Supply(item)).into_iter().any(|how| match how {
                How::Clearing(kind) => pack[kind].respawn.is_some(),
                How::Crafting(recipe) => all(&pack[recipe].needs),
                How::Buying(npc, deal) => {
                    pack[npc].npc.iter().any(|npc| all(&npc.sells[deal].price))
                }
                How::Selling(npc, deal) => {
                    pack[npc].npc.iter().any(|npc| all(&[(npc.buys[deal].item, 1)]))
                }
                How::Using(used) => all(&[(used, 1)]),
                _ => false,
            });
        known[item.index()] = Some(answer);
        answer
    }
}

/// Goes back from the win by what each way lacks first. An item is the answer unless a foe or a
/// level is what stands before it.
fn first_lack(pack: &Pack, reachable: &Reachable) -> Option<Want> {
    let (needs, mut seen) = (&reachable.needs, HashSet::new());
    let (mut pile, mut first_item) = (vec![Fact::Win], None);
    while let Some(fact) = pile.pop() {
        match fact {
            Fact::Level(level) => return Some(Want::Level(level)),
            Fact::Clear(kind) if pack[kind].body.is_some() => return Some(Want::Overcome(kind)),
            Fact::Supply(item) => first_item = first_item.or(Some(Want::Item(item))),
            _ => {}
        }
        let ways = needs.id(fact).into_iter().flat_map(|id| needs.graph.ways_to(id));
        let lacks = ways.filter_map(|way| {
            way.needs.iter().map(|&need| needs.fact(need)).find(|&need| !reachable.holds(need))
        });
        pile.extend(lacks.filter(|&lack| seen.insert(lack)));
    }
    first_item
}
