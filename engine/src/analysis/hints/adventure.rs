//! What an adventurer does between the steps of a story: dresses, rests, shops, and trains where fights come by chance.

use std::cmp::Reverse;

use super::advice::{Step, Want};
use super::needs::{Fact, effects_of_rest};
use super::planner::{Halt, Planner, Progress, first_of, next, or_else};
use super::prowess::{Peril, full_reserve, reserve};
use crate::game::{KnownWorld, View};
use crate::pack::{
    Asset, Consequence, CounterId, Effect, Id, ItemId, KindId, Pack, Pos, Recipe, RecipeId,
    Service, Trigger, ZoneId,
};
use crate::scenes::Command;
use crate::state::{Count, Pick, Stack};
use crate::world::Route;

/// So many tiles of a zone stand for all those where fights can start, besides one of each terrain.
const SAMPLES: usize = 48;
/// The doses that are worth carrying.
const DOSES: u32 = 4;
/// A piece is worth buying if it takes this share off the strain.
const WORTHWHILE: f64 = 0.02;

fn starts_fights(pack: &Pack, effects: &[Effect]) -> bool {
    !effects.is_empty()
        && pack.consequences(effects).any(|it| matches!(it, Consequence::Challenges(..)))
}

/// Some tiles of each zone on which a step can start a fight.
pub(super) fn hunting_grounds(pack: &Pack, world: KnownWorld<'_>) -> Vec<(ZoneId, Pos)> {
    let is_wild =
        Vec::from_iter(pack.terrain.iter().map(|(_, it)| starts_fights(pack, &it.on_step)));
    let mut grounds = Vec::new();
    for zone in pack.zones.ids().filter(|_| pack.needs.steps) {
        let (map, is_all_wild, mut is_seen) = (
            world.map(zone),
            starts_fights(pack, &pack[zone].on_step),
            vec![false; pack.terrain.len()],
        );
        let tiles =
            Vec::from_iter(map.size().positions().filter(|&pos| {
                !map[pos].blocks && (is_all_wild || is_wild[map[pos].terrain.index()])
            }));
        let is_sample = |&(index, &pos): &(usize, &Pos)| {
            !std::mem::replace(&mut is_seen[map[pos].terrain.index()], true)
                || index % tiles.len().div_ceil(SAMPLES) == 0
        };
        grounds.extend(tiles.iter().enumerate().filter(is_sample).map(|(_, &pos)| (zone, pos)));
    }
    grounds
}

/// What would make the player stronger. It holds for as long as their numbers and belongings do.
#[derive(Clone, Debug, Default)]
pub(super) struct Outfit {
    /// A perk to choose, or a piece to put on.
    pub change: Option<Command>,
    /// What can be paid for now, the best first, with who sells it.
    pub purchases: Vec<(KindId, ItemId)>,
    /// What there are the ingredients for, and is worth making, the best first.
    pub crafts: Vec<RecipeId>,
    /// Whether there is a piece that is worth saving up for.
    pub is_saving_up: bool,
}

impl Planner<'_> {
    fn best_perk(&self, perks: &[CounterId]) -> Option<Command> {
        let (view, pack) = (self.view, self.pack);
        let strain = |&id: &CounterId| {
            let mut player = view.player().clone();
            player.powers.set(pack, id, player.powers.own(id) + 1);
            player.add_up(pack, view.statuses(player.actor).map(|(status, _)| status));
            (self.reachable.prowess.strain(view, &player), id)
        };
        let open = perks.iter().filter(|&&id| view.situation().check_perk(id).is_ok());
        open.map(strain)
            .min_by(|one, other| one.0.total_cmp(&other.0))
            .map(|(_, id)| Command::Learn(id))
    }

    pub fn outfit(&self) -> Outfit {
        let (view, pack, bag, prowess) =
            (self.view, self.pack, &self.view.player().bag, &self.reachable.prowess);
        let now = std::cell::LazyCell::new(|| prowess.strain(view, view.player()));
        let gain = |piece: Stack| {
            let (player, pieces_on) = (view.wearing(piece), |stacks: &[Stack]| {
                stacks.iter().map(|it| u32::from(it.worn)).sum::<u32>()
            });
            (
                *now - prowess.strain(view, &player),
                pieces_on(player.bag.stacks()) > pieces_on(bag.stacks()),
            )
        };
        let spare = bag.stacks().iter().enumerate().filter(|&(slot, it)| {
            !pack[it.item].worn.is_empty() && view.situation().check_equip(bag.pick(slot)).is_ok()
        });
        let gains = spare.filter(|(_, it)| !it.is_cursed(pack)).map(|(slot, &it)| (gain(it), slot));
        // What takes a free place may do good that no blow shows.
        let best = gains
            .filter(|&((gain, adds), _)| gain > 0.0 || (adds && gain == 0.0))
            .max_by(|one, other| one.0.0.total_cmp(&other.0.0));
        let perk = view.perks_on_offer().and_then(|(_, perks)| self.best_perk(perks));

        let fee = self.fee_of_a_rest();
        let traders = pack.kinds.iter().filter(|&(id, kind)| {
            kind.offers(Service::Trade) && self.reachable.holds(Fact::Meet(id))
        });
        let deals = traders.flat_map(|(id, kind)| {
            kind.npc.iter().flat_map(|npc| &npc.sells).map(move |deal| (id, deal))
        });
        let (mut purchases, mut is_saving_up) = (Vec::new(), false);
        for (npc, deal) in deals.filter(|&(npc, deal)| view.stock(npc, deal) != Some(0)) {
            let (item, piece, price) =
                (&pack[deal.item], Stack::new(pack, deal.item, 1), view.price(deal, None));
            let kept = |coin: ItemId| {
                fee.iter().filter(|it| it.0 == coin).map(|it| u64::from(it.1)).sum::<u64>()
            };
            let can_pay = |times: u64| {
                price.iter().all(|&(coin, count)| {
                    view.player().owned(coin) >= times * u64::from(count) + kept(coin)
                })
            };
            let is_to_wear =
                (item.weapon.is_some() || item.armor.is_some() || !item.worn.is_empty())
                    && !item.is_cursed;
            if is_to_wear
                && view.situation().check_all(&item.when).is_ok()
                && bag.count(deal.item)
                    <= item.worn.iter().map(|&it| pack.player.wears[it] - 1).min().unwrap_or(0)
            {
                let gain = Some(gain(piece).0).filter(|&gain| gain > WORTHWHILE * *now);
                is_saving_up |= gain.is_some();
                purchases.extend(gain.filter(|_| can_pay(1)).map(|gain| (gain, npc, deal.item)));
            } else if view.healing_of(deal.item).is_some()
                && bag.count(deal.item) < DOSES
                && can_pay(3)
            {
                purchases.push((0.0, npc, deal.item));
            }
        }
        purchases.sort_by(|one, other| other.0.total_cmp(&one.0));
        let is_at_hand = |(_, recipe): &(RecipeId, &Recipe)| {
            recipe.needs.iter().all(|&(item, count)| view.player().owned(item) >= count.into())
        };
        let worth = |(id, recipe): (RecipeId, &Recipe)| match recipe.makes[0].0 {
            item if !pack[item].worn.is_empty() => Some(gain(Stack::new(pack, item, 1)).0)
                .filter(|&it| it > WORTHWHILE / 2.0 * *now && bag.count(item) == 0)
                .map(|it| (it, id)),
            item => {
                (view.healing_of(item).is_some() && bag.count(item) < DOSES).then_some((0.0, id))
            }
        };
        let mut crafts = Vec::from_iter(pack.recipes.iter().filter(is_at_hand).filter_map(worth));
        crafts.sort_by(|one, other| other.0.total_cmp(&one.0));
        Outfit {
            crafts: crafts.into_iter().map(|it| it.1).collect(),
            change: perk.or(best.map(|(_, slot)| Command::Equip(bag.pick(slot)))),
            is_saving_up,
            purchases: purchases.into_iter().map(|it| (it.1, it.2)).collect(),
        }
    }

    /// A dose is worth no journey.
    pub fn buy(&mut self, seller: KindId, item: ItemId) -> Progress {
        let (_, things) = self.site_for(Fact::Meet(seller))?;
        let is_here = things.iter().any(|&it| self.view.world()[it].zone == self.view.actor().zone);
        if !(is_here || self.pack[item].is_gear())
            || self.view.player().bag.room_for(self.pack, item).0 == 0 && !self.pack[item].is_gear()
        {
            return Err(Halt::Stuck);
        }
        self.have_room_for(item)?;
        self.at_npc(Fact::Meet(seller), Command::Buy(item, Count::ONE))
    }

    /// Each visit, line or spring that heals, with its effects.
    fn rests(&self) -> impl Iterator<Item = (Trigger, &[Effect])> {
        self.reachable
            .needs
            .rests
            .iter()
            .map(|&trigger| (trigger, effects_of_rest(self.pack, trigger)))
    }

    /// What the first of them takes.
    fn fee_of_a_rest(&self) -> Vec<(ItemId, u32)> {
        let taken = self.rests().take(1).flat_map(|(_, effects)| self.pack.consequences(effects));
        taken
            .filter_map(|it| {
                if let Consequence::Takes(Asset::Item(item), amount) = it {
                    Some((item, self.view.amount(amount, None).high))
                } else {
                    None
                }
            })
            .collect()
    }

    /// At the nearest place that will have the player.
    pub fn rest(&mut self) -> Progress {
        let (view, at) = (self.view, self.view.situation());
        let is_open = |&(trigger, effects): &(Trigger, &[Effect])| match trigger {
            Trigger::Saying(line) => {
                at.check_line(line).is_ok()
                    && at.check_worthwhile(effects, at.cause(view.player().actor)).is_ok()
            }
            _ => at.check_worthwhile(effects, at.cause(view.player().actor)).is_ok(),
        };
        let open = Vec::from_iter(self.rests().filter(is_open).map(|(trigger, _)| trigger));
        let is_here = |this: &mut Self, trigger| {
            this.stays_in_zone = true;
            let progress = this.fire(trigger);
            this.stays_in_zone = false;
            progress
        };
        or_else(first_of(&open, |&trigger| is_here(self, trigger)))?;
        first_of(&open, |&trigger| self.fire(trigger))
    }

    /// By a skill, or else by an item if `uses_items`.
    pub fn patch_up(&mut self, uses_items: bool) -> Progress {
        let view = self.view;
        let missing = view.max_hp().saturating_sub(view.actor().hp);
        let skills = self
            .pack
            .skills()
            .filter_map(|(id, _)| Some((view.healing_by(id)?, Command::Cast(id, None))));
        let stacks = view.player().bag.stacks().iter().filter(|_| uses_items);
        let items = stacks
            .filter_map(|it| Some((view.healing_of(it.item)?, Command::Use(Pick::Item(it.item)))));
        let open = skills.chain(items).filter(|&(_, command)| view.check_on_map(command).is_ok());
        let best = open.min_by_key(|&(heals, command)| {
            (matches!(command, Command::Use(_)), heals.abs_diff(missing))
        });
        best.map_or(Ok(()), |(_, command)| next(Step::Do(command)))
    }

    /// The player could beat a foe as they stand, or else halts with the way to that.
    pub fn be_fit_for(&mut self, kind: KindId) -> Progress {
        let view = self.view;
        let Some(cost) =
            self.reachable.prowess.cost(kind).filter(|it| it.damage < full_reserve(view, it.round))
        else {
            self.want = Some(Want::Overcome(kind));
            return Err(Halt::Stuck);
        };
        let is_near = view.world().things().any(|(_, it)| {
            it.kind == kind
                && it.zone == view.actor().zone
                && it.pos.distance(view.actor().pos) <= 2
        });
        if is_near
            && cost.damage >= view.actor().hp.into()
            && 8 * u64::from(view.actor().hp) < 7 * u64::from(view.max_hp())
        {
            self.patch_up(true)?;
        }
        // Some of the margin is for the way there.
        let is_short = |share: u64| {
            reserve(view.situation(), view.actor().hp, cost.round) * 100
                <= cost.damage.saturating_mul(share)
        };
        if is_short(if !self.reachable.needs.grounds.is_empty() { 75 } else { 100 }) {
            self.needs_rest = true;
            or_else(self.rest())?;
            self.needs_rest = false;
            self.patch_up(true)?;
            return if self.reachable.attempt.is_gamble { Ok(()) } else { Err(Halt::Stuck) };
        }
        Ok(())
    }

    fn is_bearable(&self, peril: Peril) -> bool {
        peril.worst < self.view.max_hp().into()
    }

    /// Whether the fights that may start along a route, and just beyond any portal at its end, can be borne.
    pub fn can_face(&self, route: &Route) -> bool {
        let (view, zone, target) =
            (self.view, self.view.actor().zone, &self.view.world()[route.target]);
        let tiles = route.steps.iter().rev().scan(view.actor().pos, |pos, &way| {
            *pos = pos.step(way);
            Some((zone, *pos))
        });
        let far_end = self.pack[target.kind]
            .portal
            .and_then(|it| it.from(zone))
            .and_then(|(far, _)| Some((far, view.world().portal_end(target.kind, far)?)));
        self.reachable.needs.grounds.is_empty()
            || tiles
                .chain(far_end)
                .all(|(zone, pos)| self.is_bearable(self.reachable.prowess.peril(view, zone, pos)))
    }

    /// Walks where the fights are richest among those that can be borne, and with none such, where they are lightest.
    pub fn hunt(&mut self, is_wanted: impl Fn(View<'_>, ZoneId, Pos) -> bool) -> Progress {
        let (view, reachable) = (self.view, self.reachable);
        let peril = |zone, pos| reachable.prowess.peril(view, zone, pos);
        let perils = reachable.perils.get_or_init(|| {
            reachable.needs.grounds.iter().map(|&(zone, pos)| peril(zone, pos)).collect()
        });
        let all = reachable
            .needs
            .grounds
            .iter()
            .zip(perils)
            .filter(|&(&(zone, pos), it)| it.xp > 0 && is_wanted(view, zone, pos));
        let mut best = Vec::from_iter(all.map(|(&(zone, _), &it)| (zone, it)));
        let lightest = best.iter().map(|(_, it)| it.worst).min().ok_or(Halt::Stuck)?;
        // A hunt is many fights, so each may take only part of what there is.
        let most = lightest.max(u64::from(view.max_hp()) * 3 / 4);
        best.retain(|(_, it)| it.worst <= most && it.worst < u64::MAX);
        best.sort_by_key(|&(zone, it)| (Reverse(it.xp), zone != view.actor().zone, zone));
        best.dedup_by_key(|(zone, it)| (*zone, it.xp));
        first_of(best, |(zone, rich)| {
            self.travel(zone)?;
            let is_rich = |pos: Pos| {
                pos != view.actor().pos && view.map()[pos].thing.is_none() && {
                    let here = peril(zone, pos);
                    here.xp >= rich.xp && here.worst <= most && is_wanted(view, zone, pos)
                }
            };
            let steps = self
                .paths
                .steps_to(view.map(), view.actor().pos, |tile| view.can_cross_safely(tile), is_rich)
                .ok_or(Halt::Stuck)?;
            let end = steps.iter().rev().fold(view.actor().pos, |pos, &way| pos.step(way));
            next(Step::Approach(*steps.last().ok_or(Halt::Stuck)?, end))
        })
    }
}
