//! The entries of a shop.

use tomlquest_engine::game::{Command, Count, Pick, Scene};
use tomlquest_engine::pack::{ItemId, Npc};

use crate::prompt::Request;
use crate::words::{Line, Tone, say};
use crate::{Entry, Icon, Scribe};

impl Scribe<'_> {
    fn trader(&self) -> Option<&Npc> {
        let Scene::Npc(npc) = self.view.scene() else { return None };
        self.pack[self.view.world()[npc].kind].npc.as_ref()
    }

    /// What the NPC being visited asks for one of an item.
    pub(crate) fn price_of(&self, item: ItemId) -> &[(ItemId, u32)] {
        let deal = self.trader().and_then(|npc| npc.sells.iter().find(|deal| deal.item == item));
        deal.map_or(&[], |deal| &deal.price)
    }

    pub(crate) fn buy_entry(&self, item: ItemId) -> Entry {
        Entry {
            detail: Tone::Plain.of(self.words.item_facts(self.view, item)).into(),
            icon: Some(Icon::Item(item)),
            needs: self.needs(self.price_of(item)),
            comparison: self.comparison(item),
            ..Entry::new(self.item_name(item), Request::Play(Command::Buy(item, Count::ONE)))
        }
    }

    pub(crate) fn sell_entry(&self, pick: Pick, count: Count) -> Option<Entry> {
        let (words, bag, command) =
            (self.words, &self.view.player().bag, Command::Sell(pick, count));
        let stack = self.picked(command);
        let item = if let Pick::Item(item) = pick { item } else { stack?.item };
        let price = words
            .cost(self.view, &self.trader()?.buys.iter().find(|deal| deal.item == item)?.price);
        let offer = if price.is_empty() {
            words.say("trade-nothing")
        } else {
            say!(words, "trade-pays", price = price)
        };
        let wear = stack
            .filter(|stack| stack.durability.is_some())
            .map(|stack| Tone::Faint.of(words.stack_facts(self.view, &stack)));
        let label = match (bag.count(item), pick) {
            (carried @ 2.., Pick::Item(_)) => {
                say!(words, "trade-one-of", item = self.item_name(item), count = carried)
            }
            _ => self.item_name(item).to_owned(),
        };
        Some(Entry {
            detail: Line([Tone::Good.of(offer)].into_iter().chain(wear).collect()),
            icon: Some(Icon::Item(item)),
            ..Entry::new(label, Request::Play(command))
        })
    }
}
