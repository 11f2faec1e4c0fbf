//! What one of each item and of each thing is worth, by what it can be turned into that some rule asks for.

use tomlquest_engine::analysis::{Ask, Scope};
use tomlquest_engine::pack::{
    Asset, Consequence, Effect, Id, ItemId, Kind, Pack, Placeable, Requirement,
};

/// So many steps back from what is asked for, nothing has any worth.
const MOST_STEPS: usize = 6;
/// What each step leaves of it, in hundredths, so that taking the step is a gain.
const KEPT: u64 = 88;

/// In sixteenths of a point.
#[derive(Clone, Debug)]
pub(super) struct Values {
    pub items: Vec<u64>,
    pub kinds: Vec<u64>,
    /// The most of each item that any one rule asks for.
    pub most_asked: Vec<u32>,
}

impl Values {
    pub fn of(pack: &Pack, scope: &Scope, asks: &[Ask]) -> Self {
        let mut most_asked = vec![0; pack.items.len()];
        for requirement in asks.iter().filter(|ask| !ask.is_feared).flat_map(Ask::requirements) {
            if let Requirement::Having(Asset::Item(item), need) = requirement {
                most_asked[item.index()] = need.max(most_asked[item.index()]);
            }
        }
        // A key is worth less than the door that it opens, and a fortune more.
        let of_one = |need: u64| {
            (16 * (300 + 100 * need.min(30))).checked_div(need).map_or(0, |it| it.max(1))
        };
        let items = most_asked.iter().map(|&need| of_one(need.into())).collect();
        let mut values = Self { items, kinds: vec![0; pack.kinds.len()], most_asked };
        (0..MOST_STEPS).for_each(|_| values.step_back(pack, scope));
        values
    }

    fn step_back(&mut self, pack: &Pack, scope: &Scope) {
        let kinds = Vec::from_iter(
            pack.kinds.iter().map(|(_, kind)| self.of_thing(pack, kind) * KEPT / 100),
        );
        let mut items =
            Vec::from_iter(pack.items.iter().map(|(_, item)| self.of_effects(pack, &item.on_use)));
        for deal in scope.kinds(pack).flat_map(|kind| &pack[kind].npc).flat_map(|npc| &npc.buys) {
            items[deal.item.index()] = self.of_counts(&deal.price).max(items[deal.item.index()]);
        }
        // What is asked for keeps its own worth, or a loop of trades would raise it without end.
        for (index, value) in
            items.into_iter().enumerate().filter(|&(it, _)| self.most_asked[it] == 0)
        {
            self.items[index] = value * KEPT / 100;
        }
        self.kinds = kinds;
    }

    fn of_thing(&self, pack: &Pack, kind: &Kind) -> u64 {
        match &kind.device {
            Some(device) => self.of_effects(pack, &device.effects),
            None if kind.body.is_some() => 0,
            None => self.of_effects(pack, kind.spoils()),
        }
    }

    fn of_counts(&self, counts: &[(ItemId, u32)]) -> u64 {
        let each = counts
            .iter()
            .map(|&(item, count)| self.items[item.index()].saturating_mul(count.into()));
        each.fold(0, u64::saturating_add).min(u32::MAX.into())
    }

    fn of_effects(&self, pack: &Pack, effects: &[Effect]) -> u64 {
        let each = pack.consequences(effects).map(|it| match it {
            Consequence::Gives(Asset::Item(item), draw) => {
                self.of_counts(&[(item, draw.count.low.midpoint(draw.count.high))])
                    * u64::from(draw.chance_percent)
                    / 100
            }
            Consequence::Spawns(Placeable::Thing(kind)) => self.kinds[kind.index()],
            _ => 0,
        });
        each.fold(0, u64::saturating_add).min(u32::MAX.into())
    }
}
