//! Finds rounds of crafting, trade and talk that end with more than they began with.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::facts::{Deed, Exchange, Fact};
use super::naming::{deed_path, deed_words, listed};
use super::search::Search;
use crate::pack::{Asset, Consequence, Effect, Id, ItemId, Pack, Requirement, Trigger};
use crate::source::{At, Fault, Report};

/// How many exchanges that all feed each other are searched at once, and how many in all.
const LARGEST_KNOT: usize = 500;
const MOST_SEARCHED: usize = 20_000;
/// Less than this is a rounding error.
const TRACE: f64 = 1e-7;

pub(super) fn warn(search: &Search<'_>, root: &At<'_>, report: &mut Report) {
    let (pack, favours) = (search.pack, favours(search));
    let exchanges: Vec<&Exchange> =
        search.exchanges().filter(|it| has_a_standing_price(pack, it)).chain(&favours).collect();
    let item = |item: ItemId| (exchanges.len() + item.index()) as u32;
    let edges = (0..).zip(&exchanges).flat_map(|(index, exchange)| {
        let needs = exchange.needs.iter().map(move |&(need, _)| (item(need), index));
        needs.chain(exchange.makes.iter().map(move |&(made, _)| (index, item(made))))
    });
    // A gift that costs nothing is a loop by itself, if it is money or can be sold for some.
    let is_money = |item: ItemId| !pack[item].takes_slot && pack[item].demand.is_spent;
    let sales: BTreeMap<ItemId, u32> = (0..)
        .zip(&exchanges)
        .filter_map(|(index, exchange)| {
            let Deed::Sell(_, sold) = exchange.deed else { return None };
            Some((sold, index))
        })
        .collect();
    let gifts = (0..).zip(&exchanges).filter(|(_, it)| it.needs.is_empty());
    let returns =
        gifts.flat_map(|(index, gift)| gift.makes.iter().map(move |&(made, _)| (index, made)));
    let returns = returns.filter_map(|(index, made)| {
        Some((sales.get(&made).copied().or(is_money(made).then(|| item(made)))?, index))
    });
    let edges = edges.chain(returns);
    let mut searched = 0;
    for mut knot in kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges))
        .into_iter()
        .filter(|knot| knot.len() > 1)
    {
        knot.sort();
        let knot: Vec<&Exchange> = knot
            .into_iter()
            .filter_map(|node: NodeIndex| exchanges.get(node.index()).copied())
            .collect();
        searched += knot.len();
        let Some((round, gained)) = (knot.len() <= LARGEST_KNOT && searched <= MOST_SEARCHED)
            .then(|| free_lunch(&knot))
            .flatten()
        else {
            continue;
        };
        let problem = format!(
            "a loop gains {} from nothing: {}",
            listed(gained.iter().map(|&item| pack.items.key(item).to_owned()), "and"),
            listed(round.iter().map(|exchange| deed_words(pack, exchange.deed)), "and")
        );
        let fault =
            Fault::new(root.key_span_of(&deed_path(pack, round[round.len() - 1].deed)), problem);
        report.add(
            fault.help("unless that is meant, make one of them cost more or give less").warning(),
        );
    }
}

/// A price by formula, or a stock that runs out, may be what ends a loop.
fn has_a_standing_price(pack: &Pack, exchange: &Exchange) -> bool {
    let Deed::Buy(seller, item) = exchange.deed else { return true };
    let mut deals =
        pack[seller].npc.iter().flat_map(|npc| &npc.sells).filter(|deal| deal.item == item);
    deals.all(|deal| deal.stock.is_none() && deal.asked.iter().all(|(_, it)| it.formula.is_none()))
}

/// What NPCs hand over as often as they are asked: on a visit, or in talk that asks only for items.
fn favours(search: &Search<'_>) -> Vec<Exchange> {
    let (pack, mut favours, mut lines) =
        (search.pack, Vec::new(), Vec::<crate::pack::DialogueId>::new());
    let mut add = |deed, effects: &[Effect]| {
        let needs = Effect::accounts(effects).filter_map(|it| {
            let Consequence::Takes(Asset::Item(item), amount) = it else { return None };
            Some((item, amount.high))
        });
        // A number that it lowers may run out.
        let is_limited = Effect::accounts(effects).any(|it| {
            matches!(
                it,
                Consequence::Takes(Asset::Counter(_), _)
                    | Consequence::Harms(_)
                    | Consequence::Wins
                    | Consequence::Loses
            )
        });
        let makes = Vec::from_iter(Effect::gifts(effects));
        if !makes.is_empty() && !is_limited {
            favours.push(Exchange { deed, needs: needs.collect(), makes });
        }
    };
    for (id, kind) in pack.kinds.iter().filter(|&(id, _)| search.holds(Fact::Meets(id))) {
        if let Some(npc) = &kind.npc {
            add(Deed::Visit(id), &npc.on_visit);
            lines.extend(&npc.topics);
        }
    }
    let mut said = BTreeSet::new();
    while let Some(id) = lines.pop() {
        let line = &pack[id];
        let stays_open = line.when.iter().all(|it| {
            !matches!(it.account(), Requirement::Lacking(_) | Requirement::Time)
                && it.formula().is_none()
        });
        if stays_open && search.holds(Fact::Fires(Trigger::Saying(id))) && said.insert(id) {
            add(Deed::Say(id), &line.effects);
            // What follows a line with a price is paid for.
            let is_free =
                !Effect::accounts(&line.effects).any(|it| matches!(it, Consequence::Takes(..)));
            lines.extend(line.choices.iter().filter(|_| is_free));
        }
    }
    favours
}

/// A mix of exchanges that is sure to lose nothing and gain something, and what it gains.
fn free_lunch<'a>(knot: &[&'a Exchange]) -> Option<(Vec<&'a Exchange>, Vec<ItemId>)> {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let mut balances: IndexMap<ItemId, Vec<_>> = IndexMap::new();
    let mut shares = Vec::new();
    for exchange in knot {
        let mut net: IndexMap<ItemId, f64> = IndexMap::new();
        exchange
            .needs
            .iter()
            .for_each(|&(item, count)| *net.entry(item).or_default() -= f64::from(count));
        exchange
            .makes
            .iter()
            .for_each(|&(item, draw)| *net.entry(item).or_default() += f64::from(draw.least()));
        let share = problem.add_var(net.values().sum(), (0.0, f64::INFINITY));
        net.into_iter()
            .for_each(|(item, change)| balances.entry(item).or_default().push((share, change)));
        shares.push(share);
    }
    for terms in balances.values() {
        problem.add_constraint(terms.as_slice(), ComparisonOp::Ge, 0.0);
    }
    problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Le, 1.0);
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let gain = |terms: &[(microlp::Variable, f64)]| {
        terms.iter().map(|&(share, change)| solution.var_value(share) * change).sum::<f64>()
    };
    let gained: Vec<ItemId> =
        balances.iter().filter(|(_, terms)| gain(terms) > TRACE).map(|(&item, _)| item).collect();
    let round: Vec<_> = knot
        .iter()
        .zip(shares)
        .filter(|&(_, share)| solution.var_value(share) > TRACE)
        .map(|(&exchange, _)| exchange)
        .collect();
    (!gained.is_empty() && !round.is_empty()).then_some((round, gained))
}
