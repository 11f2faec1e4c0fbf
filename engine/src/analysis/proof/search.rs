//! Finds every fact that can come true.

use super::facts::{ENDLESS, Exchange, Fact, Facts};
use super::most_damage::{MostDamage, counter_ranges, is_proof_against_blows};
use super::stocks::most_of_each;
use crate::analysis::graph::{Solution, Way};
use crate::pack::{Asset, Effect, Id, Level, Pack, Trigger};
use crate::sorting::Sort;

/// Each round knows better how scarce things are. Stopping early only rules less out.
const MOST_ROUNDS: usize = 4;
/// What stands for the health of a foe that no blow can harm.
const PAST_BLOWS: u64 = ENDLESS;

pub(super) struct Search<'a> {
    pub pack: &'a Pack,
    pub facts: &'a Facts,
    solution: Solution<()>,
    /// No more of each item than this can ever be had.
    pub most: Vec<u64>,
    /// The same for xp, and for damage in one fight.
    pub xp: u64,
    pub damage: u64,
}

/// All the xp that it takes to reach each level.
pub(super) fn xp_totals(pack: &Pack) -> Vec<u64> {
    let total = |sum: &mut u64, level: &Level| {
        *sum += u64::from(level.xp);
        Some(*sum)
    };
    pack.levels.iter().scan(0, total).collect()
}

fn most_xp(effects: &[Effect], times: u64) -> u64 {
    let gains = Effect::accounts(effects).filter_map(|it| it.gift_of(Asset::Xp));
    let each = gains.map(|draw| u64::from(draw.most()));
    times.saturating_mul(each.sum())
}

impl<'a> Search<'a> {
    pub fn run(pack: &'a Pack, facts: &'a Facts) -> Self {
        let mut search = Self::round(pack, facts, vec![ENDLESS; pack.items.len()]);
        for _ in 1..MOST_ROUNDS {
            // What is out of reach is not called scarce as well.
            let known = |(item, most)| {
                if search.holds(Fact::Has(item)) { most } else { search.most[Id::index(item)] }
            };
            let most: Vec<u64> = pack
                .items
                .ids()
                .zip(most_of_each(pack, facts, &|fact| search.holds(fact)))
                .map(known)
                .collect();
            if most == search.most {
                break;
            }
            search = Self::round(pack, facts, most);
        }
        search
    }

    fn round(pack: &'a Pack, facts: &'a Facts, most: Vec<u64>) -> Self {
        let mut search =
            Self { pack, facts, solution: Solution::new(&facts.graph), most, xp: 0, damage: 0 };
        // What waits for a number to be reached, the least last.
        let (mut levels, mut foes, totals) = (Vec::new(), Vec::new(), xp_totals(pack));
        let ranges = std::cell::LazyCell::new(|| counter_ranges(pack));
        for &fact in &facts.all {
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
                    let is_proof =
                        || pack.has_rich_fights() && is_proof_against_blows(pack, kind, &ranges);
                    foes.extend(pack[kind].body.as_ref().map(|body| {
                        (if is_proof() { PAST_BLOWS } else { body.hp.low.into() }, fact)
                    }))
                }
                _ => {}
            }
        }
        [&mut levels, &mut foes]
            .into_iter()
            .for_each(|list| list.order_by(|&(least, _)| std::cmp::Reverse(least)));
        let (mut most_damage, mut xp_by_placing) =
            (MostDamage::new(pack), vec![0; facts.sites.len()]);
        loop {
            while let Some(id) = search.solution.settle_next() {
                search.count(facts.all[id.index()], &mut most_damage, &mut xp_by_placing);
            }
            search.damage = match search.holds(Fact::Overpowers) {
                true => ENDLESS,
                false => most_damage.total(!search.holds(Fact::Creature)),
            };
            let next = (levels.pop_if(|(xp, _)| *xp <= search.xp)).or_else(|| {
                foes.pop_if(|(hp, _)| {
                    *hp <= search.damage && (*hp < PAST_BLOWS || search.holds(Fact::Overpowers))
                })
            });
            match next {
                Some((_, fact)) => search.grant(fact),
                None => return search,
            }
        }
    }

    /// Adds what a fact that has come true is worth in xp and in arms.
    fn count(&mut self, fact: Fact, most_damage: &mut MostDamage<'a>, xp_by_placing: &mut [u64]) {
        let pack = self.pack;
        if let Fact::Raised(id) = fact {
            most_damage.add_points(&pack[id], pack[id].max.saturating_sub(pack[id].start));
        } else if let Fact::Bears(status) = fact {
            most_damage.add_status(&pack[status]);
        } else if let Fact::ByFoe(Trigger::Bearing(status)) = fact {
            most_damage.add_foes_status(&pack[status]);
        }
        let xp = match fact {
            Fact::Has(item) => {
                most_damage.add_item(&self.pack[item], self.most[item.index()]);
                most_xp(&self.pack[item].on_use, self.most[item.index()])
            }
            Fact::Passes(site) => {
                let site = &self.facts.sites[site];
                let (xp, counted) = (
                    most_xp(self.pack[site.kind].spoils(), site.takings(self.pack)),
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
        self.facts.id(fact).into_iter().for_each(|id| self.solution.grant(id, 0));
    }

    pub fn holds(&self, fact: Fact) -> bool {
        self.facts.id(fact).is_some_and(|id| self.solution.cost(id).is_some())
    }

    /// What the cheapest way to a fact needs, or if it is out of reach, the way that lacks least.
    pub fn nearest_way(&self, fact: Fact) -> Vec<Fact> {
        let Some(id) = self.facts.id(fact) else { return Vec::new() };
        let lacks = |way: &&Way<()>| {
            way.needs.iter().filter(|&&it| self.solution.cost(it).is_none()).count()
        };
        let way = if self.holds(fact) {
            self.solution.way(id)
        } else {
            self.facts.graph.ways_to(id).min_by_key(lacks)
        };
        way.iter().flat_map(|it| &it.needs).map(|need| self.facts.all[need.index()]).collect()
    }

    /// The exchanges that can be made.
    pub fn exchanges(&self) -> impl Iterator<Item = &'a Exchange> {
        self.facts.exchanges_where(|fact| self.holds(fact))
    }
}
