//! What a save says of traders.

use std::collections::BTreeMap;

use super::{Restorer, saved};
use crate::pack::KindId;
use crate::source::At;
use crate::state::{Alarm, Shop, TICKS_PER_TURN};

impl Restorer<'_> {
    /// It sets their timers too.
    pub(super) fn shops(
        &mut self,
        game: &saved::Game,
        table: &At<'_>,
    ) -> Option<BTreeMap<KindId, Shop>> {
        let mut shops = BTreeMap::new();
        for (id, saved) in &game.shops {
            let Some(trader) = self.find(&self.records.kinds, id) else { continue };
            let mut shop = Shop::default();
            shop.sold.extend(
                self.known(&self.records.items, &saved.sold)
                    .into_iter()
                    .map(|(item, &count)| (item, count))
                    .filter(|it| it.1 > 0),
            );
            shop.shelf.add_all(
                self.stacks(&saved.shelf, &table.key(id).key("shelf"))?
                    .into_iter()
                    .map(|(_, stack)| stack),
            );
            let restock = self.pack[trader]
                .npc
                .as_ref()
                .and_then(|npc| npc.restock)
                .filter(|_| !shop.sold.is_empty());
            if let Some(longest) = restock.map(|turns| u64::from(turns) * TICKS_PER_TURN) {
                let left = self.fitter.timer(saved.restock_in_ticks.unwrap_or(longest), longest);
                self.clock.set_timer(left, Alarm::Restock(trader));
            }
            shops.extend((shop != Shop::default()).then_some((trader, shop)));
        }
        Some(shops)
    }
}
