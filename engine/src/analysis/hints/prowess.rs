//! How a player measures up to foes and to the ground, where fights turn on more than the weapons in the bag.
//! All of it is asked of the odds.

use std::cmp::Reverse;

use super::habits::Habits;
use crate::game::View;
use crate::pack::{Asset, Consequence, Effect, Id, KindId, Pack, Placeable, Pos, Trigger, ZoneId};
use crate::rules::{Party, Situation, Verdict};
use crate::state::Player;
use crate::world::Thing;

/// Of a foe's later forms and helpers, so many are counted.
const MOST_FOLLOWERS: usize = 6;
/// No more events than this are followed from one step.
const MOST_FOLLOWED: u32 = 100;
/// Gear is judged against so many foes.
const BENCHMARKS: usize = 6;

/// What one of a kind of foe costs and brings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    /// The damage to allow for, with its later forms and whom it calls.
    pub damage: u64,
    /// What one of its rounds usually deals.
    pub round: u64,
    pub xp: u64,
}

/// The fights that a step can start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Peril {
    /// The damage to allow for in the worst of them.
    pub worst: u64,
    /// The mean worth of one. It is 0 if there is none.
    pub xp: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Prowess {
    /// For each kind. One that cannot be beaten has none.
    costs: Vec<Option<Cost>>,
    benchmarks: Vec<KindId>,
}

fn kinds_of(pack: &Pack, what: Placeable) -> impl Iterator<Item = KindId> {
    pack.outcomes(what)
        .filter_map(|it| if let Placeable::Thing(kind) = it { Some(kind) } else { None })
}

/// The monsters that a fight with one may bring after it.
fn followers(pack: &Pack, kind: KindId) -> impl Iterator<Item = KindId> {
    let skills = pack[kind]
        .body
        .iter()
        .flat_map(|body| &body.skills)
        .flat_map(|&id| &pack[id].skill)
        .map(|it| &it.effects[..]);
    let lists = skills
        .chain(pack[kind].influence.reactions.iter().map(|(_, it)| &it[..]))
        .chain([pack[kind].spoils()]);
    let brought = lists.flat_map(|effects| pack.consequences(effects)).filter_map(|it| match it {
        Consequence::Spawns(what) | Consequence::Challenges(what, _) => Some(what),
        _ => None,
    });
    brought.flat_map(|what| kinds_of(pack, what)).filter(|&it| pack[it].body.is_some())
}

impl Prowess {
    pub fn of(view: View<'_>, habits: Habits, foes: &[KindId]) -> Self {
        let (pack, at) = (view.pack(), view.situation());
        let mut alone = vec![None; pack.kinds.len()];
        for &kind in foes {
            let odds = at
                .odds_against_kind(kind)
                .filter(|it| !matches!(it.verdict, Verdict::Unwinnable(_)));
            let gifts =
                Effect::accounts(pack[kind].spoils()).filter_map(|it| it.gift_of(Asset::Xp));
            let xp =
                gifts.map(|it| u64::from(view.amount(it.count, Some((kind, false))).usual())).sum();
            alone[kind.index()] = odds.map(|odds| {
                let strongest = odds.foe_blow.mean_hundredths().div_ceil(100);
                let round = if odds.blows > 2 {
                    strongest.min(odds.expected_damage.div_ceil(odds.blows - 1))
                } else {
                    strongest
                };
                let feared = habits.allowance(odds.expected_damage.saturating_add(strongest / 2));
                Cost {
                    damage: odds.worst_damage.map_or(feared, |worst| worst.min(feared)),
                    round,
                    xp,
                }
            });
        }
        let with_followers = |kind: KindId| {
            let (mut all, mut next) = (vec![kind], 0);
            while let Some(&leader) = all.get(next).filter(|_| all.len() <= MOST_FOLLOWERS) {
                all.extend(Vec::from_iter(followers(pack, leader).filter(|it| !all.contains(it))));
                next += 1;
            }
            all[1..].iter().try_fold(alone[kind.index()]?, |sum: Cost, it| {
                let more = alone[it.index()]?;
                Some(Cost {
                    damage: sum.damage.saturating_add(more.damage),
                    round: sum.round.max(more.round),
                    ..sum
                })
            })
        };
        let costs = Vec::from_iter(
            pack.kinds.ids().map(|kind| alone[kind.index()].and_then(|_| with_followers(kind))),
        );

        // They owe nothing to what is worn, or two pieces could each seem the better with the other on.
        let mut ranked = Vec::from(foes);
        ranked.sort_by_key(|&it| Reverse(pack[it].full_hp()));
        Self {
            costs,
            benchmarks: ranked
                .into_iter()
                .step_by(foes.len().div_ceil(BENCHMARKS).max(1))
                .collect(),
        }
    }

    pub fn cost(&self, kind: KindId) -> Option<Cost> {
        *self.costs.get(kind.index())?
    }

    /// How hard the benchmarks would be for a player: the less the better. Unlike a count of blows, it feels the least gain.
    pub fn strain(&self, view: View<'_>, player: &Player) -> f64 {
        let at = Situation { player, foe: None, ..view.situation() };
        let of_foe = |&kind: &KindId| {
            let foe = Party::Kind(kind);
            let blows = at.weapons().map(Some).chain(at.weapons().next().is_none().then_some(None));
            let spells = at
                .pack
                .skills()
                .filter_map(|(id, _)| Some(at.lasting_rolls(id, foe)?.0.mean_hundredths() / 4));
            let dealt =
                blows.map(|slot| at.blow_with(slot, foe).mean_hundredths()).max().unwrap_or(0)
                    + spells.max().unwrap_or(0);
            let taken = at.odds_against_kind(kind).map_or(0, |it| it.foe_blow.mean_hundredths());
            let health = u64::from(player.max_hp(at.pack));
            let share = f64::from(at.pack[kind].full_hp()) * (taken + 10) as f64
                / ((dealt + 1) as f64 * health as f64);
            share / (1.0 + share)
        };
        self.benchmarks.iter().map(of_foe).sum()
    }

    /// Of stepping onto a tile.
    pub fn peril(&self, view: View<'_>, zone: ZoneId, pos: Pos) -> Peril {
        let (pack, there) = (view.pack(), Thing { zone, pos, ..*view.actor() });
        let at = Situation { actor: &there, ..view.situation() };
        let mut lists = smallvec::SmallVec::<[&[Effect]; 8]>::from_slice(&[
            &pack[at.map()[pos].terrain].on_step,
            &pack[zone].on_step,
        ]);
        let (mut worst, mut xp, mut fights, mut followed) = (0, 0, 0, 0);
        while let Some(effects) = lists.pop() {
            let (mut damage, mut foes, mut worth) = (0_u64, 0_u64, 0_u64);
            for consequence in Effect::accounts(effects) {
                if let Consequence::LeadsTo(Trigger::Incident(id)) = consequence
                    && followed < MOST_FOLLOWED
                    && at.check_all(&pack[id].when).is_ok()
                {
                    lists.push(&pack[id].effects);
                    followed += 1;
                } else if let Consequence::Challenges(what, count) = consequence {
                    let costs = Vec::from_iter(kinds_of(pack, what).map(|kind| self.cost(kind)));
                    let count = at.size(count.count, &at.usual_parties());
                    // The others strike for as long as each one lasts.
                    let each = costs.iter().map(|cost| {
                        cost.map_or(u64::MAX, |it| {
                            it.damage.saturating_add(if count.high > 1 { it.round } else { 0 })
                        })
                    });
                    damage = damage.max(each.max().unwrap_or(0));
                    foes += u64::from(count.high.min(8));
                    worth += costs.iter().flatten().map(|it| 1 + it.xp).sum::<u64>()
                        * u64::from(count.usual().min(8))
                        / costs.len().max(1) as u64;
                }
            }
            worst = worst.max(damage.saturating_mul(foes * (foes + 1) / 2));
            (xp, fights) = (xp + worth, fights + foes.min(1));
        }
        Peril { worst, xp: xp.div_ceil(fights.max(1)) }
    }
}

/// The damage that a player could take in one fight, with so much health and all their healing.
pub(super) fn reserve(at: Situation<'_>, hp: u32, round: u64) -> u64 {
    let max_hp = u64::from(at.player.max_hp(at.pack));
    let gain =
        |heals: u32| u64::from(heals).min(max_hp.saturating_sub(2 * round)).saturating_sub(round);
    at.remedies().fold(hp.into(), |sum: u64, (heals, count)| {
        sum.saturating_add(gain(heals).saturating_mul(count.min(20).into()))
    })
}

/// The same after a rest.
pub(super) fn full_reserve(view: View<'_>, round: u64) -> u64 {
    let (pack, mut rested) = (view.pack(), view.player().clone());
    pack.gauges.iter().for_each(|&id| rested.powers.set(pack, id, rested.powers.max(pack, id)));
    reserve(Situation { player: &rested, ..view.situation() }, view.max_hp(), round)
}
