//! What an NPC says, crafts, sells and buys.

use indexmap::IndexMap;

use super::Compiler;
use super::effects::Setting;
use super::idle_keys::report_idle;
use crate::pack::{Deal, Npc, format};
use crate::source::At;

impl Compiler<'_> {
    pub(super) fn npc(&mut self, at: &At<'_>, written: format::Npc) -> Npc {
        let (names, list) = (self.names, at.key("recipes"));
        let recipe = |at: At<'_>| {
            self.find(&names.recipes, "recipes", at.text()?, |problem| at.fault(problem))
        };
        let recipes =
            written.recipes.as_ref().map(|_| list.elements().filter_map(recipe).collect());
        let mut sells = self.deals(&at.key("sells"), &written.sells);
        let stock = at.key("stock");
        for (item, count) in self.values(&names.items, "items", &stock, &written.stock) {
            match sells.iter_mut().find(|deal| deal.item == item) {
                Some(deal) => deal.stock = Some(count),
                None => report_idle(
                    self.report,
                    &stock.key(names.items.key(item)),
                    "it is not in `sells`",
                    "give it a price there",
                ),
            }
        }
        Npc {
            says: self.lines(at, &["npcs", at.last_key()], "says", &written.says),
            recipes,
            sells,
            restock: self.positive(&at.key("restock"), written.restock),
            buys: self.deals(&at.key("buys"), &written.buys),
            services: written.services,
            teaches: self.counters_of(&["stats", "skills"], &at.key("teaches")),
            quests: self.all_named(&names.quests, "quests", &at.key("quests")),
            topics: self.all_named(&names.dialogues, "dialogues", &at.key("topics")),
            on_visit: self.effects(&at.key("on_visit"), &written.on_visit, Setting::Alone),
        }
    }

    fn deals(
        &mut self,
        at: &At<'_>,
        written: &IndexMap<String, IndexMap<String, format::Fixed>>,
    ) -> Vec<Deal> {
        let names = self.names;
        let deal = |(id, price): (&String, &IndexMap<String, format::Fixed>)| {
            let asked = self.item_price(&at.key(id), price);
            let price = asked.iter().map(|&(item, amount)| (item, amount.usual().max(1))).collect();
            let item = self.find(&names.items, "items", id, |problem| {
                at.fault(problem).at(at.key(id).key_span)
            })?;
            Some(Deal { item, price, asked, stock: None })
        };
        written.iter().filter_map(deal).collect()
    }
}
