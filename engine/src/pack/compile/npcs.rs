//! What an NPC says, crafts, sells and buys.

use indexmap::IndexMap;

use super::Compiler;
use super::effects::Setting;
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
        Npc {
            says: self.lines(at, &["npcs", at.last_key()], "says", &written.says),
            recipes,
            sells: self.deals(&at.key("sells"), &written.sells),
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
        written: &IndexMap<String, IndexMap<String, u32>>,
    ) -> Vec<Deal> {
        let names = self.names;
        let deal = |(id, price): (&String, &IndexMap<String, u32>)| {
            let price = self.item_counts(&at.key(id), price);
            let item = self.find(&names.items, "items", id, |problem| {
                at.fault(problem).at(at.key(id).key_span)
            })?;
            Some(Deal { item, price })
        };
        written.iter().filter_map(deal).collect()
    }
}
