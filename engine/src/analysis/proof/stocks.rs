//! The most of each item that a whole game can yield.

use super::facts::{Deed, ENDLESS, Exchange, Fact, Facts, is_counted, live};
use crate::pack::{Draw, Effect, Id, ItemId, Pack};

/// Each exchange is counted as if it had all of its ingredients to itself. Whatever is in a loop of
/// exchanges, or comes from one, is taken to be endless.
pub(super) fn most_of_each(pack: &Pack, facts: &Facts, holds: &dyn Fn(Fact) -> bool) -> Vec<u64> {
    let mut most = vec![0_u64; pack.items.len()];
    let add = |most: &mut u64, each: u32, times: u64| {
        *most = most.saturating_add(times.saturating_mul(each.into()))
    };
    pack.player.kit.iter().for_each(|&(item, count)| add(&mut most[item.index()], count, 1));
    for (_, site) in facts.sites.iter().enumerate().filter(|&(index, _)| holds(Fact::Passes(index)))
    {
        for (item, draw) in Effect::gifts(live(pack[site.kind].spoils())) {
            add(
                &mut most[item.index()],
                draw.most(),
                if holds(Fact::Renewed) { ENDLESS } else { site.takings(pack) },
            );
        }
    }
    for (_, effects) in pack
        .triggers()
        .into_iter()
        .filter(|&(trigger, _)| !is_counted(trigger) && holds(Fact::Fires(trigger)))
    {
        Effect::gifts(live(effects)).for_each(|(item, _)| most[item.index()] = ENDLESS);
    }
    // After the items comes a second count of each, which leaves out what was bought.
    let items = most.len();
    most.extend_from_within(..);
    let exchanges = flows(&facts.exchanges_where(holds).collect::<Vec<_>>(), items);
    let (mut makers_left, mut users) = (vec![0; most.len()], vec![Vec::new(); most.len()]);
    for (index, exchange) in exchanges.iter().enumerate() {
        exchange.makes.iter().for_each(|(item, _)| makers_left[*item] += 1);
        exchange.needs.iter().for_each(|(item, _)| users[*item].push(index));
    }
    let mut needs_left: Vec<usize> =
        exchanges.iter().map(|exchange| exchange.needs.len()).collect();
    let mut ready: Vec<usize> =
        (0..exchanges.len()).filter(|&index| needs_left[index] == 0).collect();
    let mut counted: Vec<usize> = (0..most.len()).filter(|&item| makers_left[item] == 0).collect();
    loop {
        for user in counted.drain(..).flat_map(|item| &users[item]) {
            needs_left[*user] -= 1;
            ready.extend((needs_left[*user] == 0).then_some(*user));
        }
        let Some(exchange) = ready.pop().map(|index| &exchanges[index]) else { break };
        let affordable = |&(item, each): &(usize, u32)| match most[item] {
            ENDLESS => ENDLESS,
            owned => owned / u64::from(each),
        };
        let times = exchange.needs.iter().map(affordable).min().unwrap_or(ENDLESS);
        for (item, each) in &exchange.makes {
            add(&mut most[*item], *each, times);
            makers_left[*item] -= 1;
            counted.extend((makers_left[*item] == 0).then_some(*item));
        }
    }
    most.into_iter()
        .zip(makers_left)
        .take(items)
        .map(|(most, left)| if left > 0 { ENDLESS } else { most })
        .collect()
}

/// An exchange, by the positions of its counts.
struct Flow {
    needs: Vec<(usize, u32)>,
    makes: Vec<(usize, u32)>,
}

/// Selling back at no profit gains nothing, so such a sale draws only on what was not bought.
/// Otherwise every shop that buys what it sells would be a loop.
fn flows(exchanges: &[&Exchange], items: usize) -> Vec<Flow> {
    let mut prices = vec![Vec::new(); items];
    for exchange in exchanges {
        if let Deed::Buy(_, item) = exchange.deed {
            prices[item.index()].push(&exchange.needs);
        }
    }
    let flow = |exchange: &Exchange| {
        let is_no_more = |price: &&Vec<(ItemId, u32)>| {
            exchange.makes.iter().all(|&(pay, draw)| {
                price.iter().any(|&(item, count)| item == pay && count >= draw.most())
            })
        };
        let is_at_a_loss = matches!(exchange.deed, Deed::Sell(_, item) if prices[item.index()].iter().all(is_no_more));
        let counts = if matches!(exchange.deed, Deed::Buy(..)) { 1 } else { 2 };
        let each = |&(item, draw): &(ItemId, Draw)| {
            (0..counts).map(move |count| (item.index() + count * items, draw.most()))
        };
        Flow {
            needs: exchange
                .needs
                .iter()
                .map(|&(item, count)| (item.index() + usize::from(is_at_a_loss) * items, count))
                .collect(),
            makes: exchange.makes.iter().flat_map(each).collect(),
        }
    };
    exchanges.iter().copied().map(flow).collect()
}
