//! Finds every fact that can come true.

use super::arsenal::Arsenal;
use super::reach::{Exchange, Fact, Reach};
use super::stocks::{ENDLESS, most_of_each, takings};
use crate::analysis::graph::Solution;
use crate::pack::{Effect, Id, Pack, Verb};

/// Each round knows better how scarce things are. Stopping early only rules less out.
const MOST_ROUNDS: usize = 4;

pub(super) struct Search<'a> {
    pub pack: &'a Pack,
    pub reach: &'a Reach,
    solution: Solution<()>,
    /// No more of each item than this can ever be had.
    pub most: Vec<u64>,
    /// The same for xp, and for damage in one fight.
    pub xp: u64,
    pub damage: u64,
}

/// All the xp that it takes to reach each level.
pub(super) fn xp_totals(pack: &Pack) -> Vec<u64> {
    let total = |sum: &mut u64, level: &crate::pack::Level| {
        *sum += u64::from(level.xp);
        Some(*sum)
    };
    pack.levels.iter().scan(0, total).collect()
}

fn most_xp(effects: &[Effect], times: u64) -> u64 {
    let each = effects
        .iter()
        .map(|effect| if let Verb::Xp(amount) = effect.verb { amount.high.into() } else { 0 });
    times.saturating_mul(each.sum())
}

impl<'a> Search<'a> {
    pub fn run(pack: &'a Pack, reach: &'a Reach) -> Self {
        let mut search = Self::round(pack, reach, vec![ENDLESS; pack.items.len()]);
        for _ in 1..MOST_ROUNDS {
            // What is out of reach is not called scarce as well.
            let known = |(item, most)| {
                if search.holds(Fact::Has(item)) { most } else { search.most[Id::index(item)] }
            };
            let most: Vec<u64> = pack.items.ids().zip(most_of_each(&search)).map(known).collect();
            if most == search.most {
                break;
            }
            search = Self::round(pack, reach, most);
        }
        search
    }

    fn round(pack: &'a Pack, reach: &'a Reach, most: Vec<u64>) -> Self {
        let mut search =
            Self { pack, reach, solution: Solution::new(&reach.graph), most, xp: 0, damage: 0 };
        // What waits for a number to be reached, the least last.
        let (mut levels, mut foes, totals) = (Vec::new(), Vec::new(), xp_totals(pack));
        for &fact in &reach.facts {
            match fact {
                Fact::Always => search.grant(fact),
                Fact::Enough(item, count) if search.most[item.index()] >= count.into() => {
                    search.grant(fact)
                }
                Fact::Fits(kind) => {
                    let keys = pack[kind]
                        .lock
                        .iter()
                        .flat_map(|lock| &lock.requires)
                        .filter(|&&(item, _)| pack[item].takes_slot);
                    if keys
                        .map(|&(item, count)| u64::from(count.div_ceil(pack[item].stack)))
                        .sum::<u64>()
                        <= pack.player.slots.into()
                    {
                        search.grant(fact);
                    }
                }
                Fact::Level(level) => {
                    levels.extend(totals.get(level.max(1) as usize - 1).map(|&xp| (xp, fact)))
                }
                Fact::Outguns(kind) => {
                    foes.extend(pack[kind].body.as_ref().map(|body| (u64::from(body.hp), fact)))
                }
                _ => {}
            }
        }
        [&mut levels, &mut foes]
            .into_iter()
            .for_each(|list| list.sort_by_key(|&(least, _)| std::cmp::Reverse(least)));
        let (mut arsenal, mut xp_by_placing) = (Arsenal::new(pack), vec![0; reach.sites.len()]);
        loop {
            while let Some(id) = search.solution.settle_next() {
                search.count(reach.facts[id.index()], &mut arsenal, &mut xp_by_placing);
            }
            search.damage = if search.holds(Fact::NoWalls) { ENDLESS } else { arsenal.damage() };
            let next = (levels.pop_if(|(xp, _)| *xp <= search.xp))
                .or_else(|| foes.pop_if(|(hp, _)| *hp <= search.damage));
            match next {
                Some((_, fact)) => search.grant(fact),
                None => return search,
            }
        }
    }

    /// Adds what a fact that has come true is worth in xp and in arms.
    fn count(&mut self, fact: Fact, arsenal: &mut Arsenal<'_>, xp_by_placing: &mut [u64]) {
        let xp = match fact {
            Fact::Has(item) => {
                arsenal.add(&self.pack[item], self.most[item.index()]);
                most_xp(&self.pack[item].on_use, self.most[item.index()])
            }
            Fact::Passes(site) => {
                let site = &self.reach.sites[site];
                let (xp, counted) = (
                    most_xp(self.pack[site.kind].spoils(), takings(self.pack, site)),
                    &mut xp_by_placing[site.placing],
                );
                xp.saturating_sub(std::mem::replace(counted, xp.max(*counted)))
            }
            Fact::EndlessXp => ENDLESS,
            _ => 0,
        };
        self.xp = self.xp.saturating_add(xp);
    }

    fn grant(&mut self, fact: Fact) {
        self.reach.id(fact).into_iter().for_each(|id| self.solution.grant(id, 0));
    }

    pub fn holds(&self, fact: Fact) -> bool {
        self.reach.id(fact).is_some_and(|id| self.solution.cost(id).is_some())
    }

    /// The exchanges that can be made.
    pub fn exchanges(&self) -> impl Iterator<Item = &'a Exchange> {
        let all = self.reach.exchanges.iter().enumerate();
        all.filter(|&(index, _)| self.holds(Fact::Does(index))).map(|(_, exchange)| exchange)
    }
}
