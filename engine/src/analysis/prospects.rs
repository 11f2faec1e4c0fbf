//! All that a player can come to from where they stand, and the cheapest way to each.

use super::atlas::Atlas;
use super::graph::{Solution, Way};
use super::needs::{Fact, How, Needs, loses};
use super::outfit::{Armory, Caution, Means, Outfit, Readiness, readiness};
use crate::game::View;
use crate::pack::{Id, ItemId, KindId, Service};
use crate::world::Presence;

/// A plan that nests deeper than this is given up.
pub(super) const MAX_DEPTH: usize = 300;

pub(super) struct Prospects<'a> {
    pub view: View<'a>,
    pub atlas: &'a Atlas,
    pub needs: &'a Needs,
    solution: Solution<'a, How>,
    /// For each kind of foe that can be beaten, with what.
    outfits: Vec<Option<Outfit>>,
    spare_slots: u32,
}

impl<'a> Prospects<'a> {
    pub fn new(
        view: View<'a>,
        atlas: &'a Atlas,
        needs: &'a Needs,
        caution: Caution,
        spare_slots: u32,
    ) -> Self {
        let outfits = vec![None; view.pack().kinds.len()];
        let mut prospects = Self {
            view,
            atlas,
            needs,
            solution: Solution::new(&needs.graph),
            outfits,
            spare_slots,
        };
        prospects.grant_what_holds();
        // Each round's outfits use only what earlier rounds supply, so no plan needs its own result.
        loop {
            prospects.solution.solve();
            if !prospects.outfit_for_new_foes(caution) {
                return prospects;
            }
        }
    }

    fn grant_what_holds(&mut self) {
        let (view, player) = (self.view, self.view.player());
        let owned = || player.bag.stacks().iter().chain(player.chest.stacks());
        let (mut counts, mut is_sound) =
            (vec![0_u32; view.pack().items.len()], vec![false; view.pack().items.len()]);
        for stack in owned() {
            counts[stack.item.index()] = counts[stack.item.index()].saturating_add(stack.count);
            is_sound[stack.item.index()] |= !stack.is_broken();
        }
        let presence = |thing| view.world()[thing].presence;
        for (id, fact) in self.needs.premises() {
            let holds = match fact {
                Fact::Always => true,
                Fact::Stock(item, count) => counts[item.index()] >= count,
                Fact::Sound(item) => is_sound[item.index()],
                Fact::Level(level) => player.level >= level,
                Fact::Unlocked(portal) => view.world().unlocked.contains(&portal),
                Fact::Passable(thing) => presence(thing) != Presence::Here,
                Fact::Remains(site) => {
                    self.atlas.sites[site].iter().any(|&thing| presence(thing) != Presence::Gone)
                }
                _ => false,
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

    /// Whether any foe could be added to those that can be beaten.
    fn outfit_for_new_foes(&mut self, caution: Caution) -> bool {
        let kinds = self.view.pack().kinds.iter();
        let unbeaten = kinds.filter(|&(id, kind)| {
            self.holds(Fact::Meet(id)) && !self.holds(Fact::Clear(id)) && !loses(kind.spoils())
        });
        let foes: Vec<_> =
            unbeaten.filter_map(|(id, kind)| Some((id, kind.body.as_ref()?))).collect();
        if foes.is_empty() {
            return false;
        }
        let armory = self.armory(caution, |item| self.holds(Fact::Supply(item)));
        let mut found = false;
        for (kind, foe) in foes {
            let as_is = || (readiness(self.view, foe) != Readiness::Unready).then(Outfit::default);
            if let Some((outfit, fact)) =
                armory.outfit_for(foe).or_else(as_is).zip(self.needs.id(Fact::Clear(kind)))
            {
                self.solution.grant(fact, outfit.blows.saturating_add(outfit.expected_damage));
                self.outfits[kind.index()] = Some(outfit);
                found = true;
            }
        }
        found
    }

    pub fn armory(&self, caution: Caution, is_supplied: impl Fn(ItemId) -> bool) -> Armory<'a> {
        let means = Means {
            is_supplied,
            can_repair: self.is_served(Service::Repair),
            can_store: self.is_served(Service::Storage),
            spare_slots: self.spare_slots,
        };
        Armory::new(self.view, caution, &means)
    }

    pub fn cost(&self, fact: Fact) -> Option<u64> {
        self.solution.cost(self.needs.id(fact)?)
    }

    pub fn holds(&self, fact: Fact) -> bool {
        self.cost(fact).is_some()
    }

    pub fn is_served(&self, service: Service) -> bool {
        self.holds(Fact::Served(service))
    }

    pub fn way(&self, fact: Fact) -> Option<&'a Way<How>> {
        self.solution.way(self.needs.id(fact)?)
    }

    /// Every way to a fact, the cheapest first. That may not be the one that settled it: a way that
    /// takes a fight is priced only in a later round.
    pub fn ways(&self, fact: Fact) -> Vec<How> {
        let ways = self.needs.id(fact).map(|id| self.solution.open_ways(id));
        let mut ways: Vec<How> = ways.into_iter().flatten().map(|way| way.how).collect();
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

    pub fn outfit(&self, foe: KindId) -> Option<&Outfit> {
        self.outfits[foe.index()].as_ref()
    }

    /// For each item, whether it can be had without end.
    pub fn renewables(&self) -> Vec<bool> {
        let pack = self.view.pack();
        let mut known = vec![None; pack.items.len()];
        pack.items.ids().map(|item| self.is_renewable(item, &mut known, 0)).collect()
    }

    fn is_renewable(&self, item: ItemId, known: &mut [Option<bool>], depth: usize) -> bool {
        if let Some(answer) = known[item.index()] {
            return answer;
        }
        known[item.index()] = Some(false);
        let pack = self.view.pack();
        let mut all = |cost: &[(ItemId, u32)]| {
            cost.iter().all(|&(need, _)| self.is_renewable(need, known, depth + 1))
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
