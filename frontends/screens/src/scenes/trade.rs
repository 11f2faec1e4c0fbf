//! The entries of a shop.

use tomlquest_engine::game::{Command, Count, Pick, Scene};
use tomlquest_engine::pack::{Deal, ItemId, KindId, Npc};

use crate::prompt::Request;
use crate::words::{Line, Tone, say};
use crate::{Entry, Icon, Scribe};

impl Scribe<'_> {
    fn trader(&self) -> Option<(KindId, &Npc)> {
        let Scene::Npc(npc) = self.view.scene() else { return None };
        let kind = self.view.world()[npc].kind;
        Some((kind, self.pack[kind].npc.as_ref()?))
    }

    fn deal_for(&self, item: ItemId) -> Option<(KindId, &Deal)> {
        let (kind, npc) = self.trader()?;
        Some((kind, npc.sells.iter().find(|deal| deal.item == item)?))
    }

    /// What the NPC being visited asks for one of an item.
    pub(crate) fn price_of(&self, item: ItemId) -> Vec<(ItemId, u32)> {
        self.deal_for(item).map(|(_, deal)| self.view.price(deal, None)).unwrap_or_default()
    }

    pub(crate) fn buy_entry(&self, item: ItemId) -> Entry {
        let (name, stock) = (
            self.item_name(item),
            self.deal_for(item).and_then(|(seller, deal)| self.view.stock(seller, deal)),
        );
        let label = stock.map_or(name.to_owned(), |left| {
            say!(self.words, "trade-left", item = name, left = left)
        });
        Entry {
            detail: Tone::Plain.of(self.words.item_facts(self.view, item)).into(),
            icon: Some(Icon::Item(item)),
            needs: self.needs(&self.price_of(item)),
            comparison: self.comparison(item),
            ..Entry::new(label, Request::Play(Command::Buy(item, Count::ONE)))
        }
    }

    /// For a piece that was sold here, and can be bought back.
    pub(crate) fn shelf_entry(&self, place: u32) -> Option<Entry> {
        let (piece, price) = self.view.on_shelf(self.trader()?.0, place)?;
        Some(Entry {
            detail: Tone::Plain.of(self.words.stack_facts(self.view, &piece)).into(),
            icon: Some(Icon::Item(piece.item)),
            needs: self.needs(&price),
            comparison: Some(self.words.changes(self.view, piece)),
            ..Entry::new(
                say!(self.words, "trade-buy-back", item = self.words.piece_name(self.pack, &piece)),
                Request::Play(Command::BuyBack(place)),
            )
        })
    }

    pub(crate) fn sell_entry(&self, pick: Pick, count: Count) -> Option<Entry> {
        let (words, bag, command) =
            (self.words, &self.view.player().bag, Command::Sell(pick, count));
        let stack = self.picked(command);
        let item = if let Pick::Item(item) = pick { item } else { stack?.item };
        let deal = self.trader()?.1.buys.iter().find(|deal| deal.item == item)?;
        let price = words.cost(self.view, &self.view.price(deal, stack.as_ref()));
        let name =
            stack.map_or(self.item_name(item).to_owned(), |it| words.piece_name(self.pack, &it));
        let offer = if price.is_empty() {
            words.say("trade-nothing")
        } else {
            say!(words, "trade-pays", price = price)
        };
        let wear = stack
            .filter(|stack| stack.durability.is_some() || stack.worn > 0)
            .map(|stack| Tone::Faint.of(words.stack_facts(self.view, &stack)));
        let label = match (bag.count(item), pick) {
            (carried @ 2.., Pick::Item(_)) => {
                say!(words, "trade-one-of", item = name, count = carried)
            }
            _ => name,
        };
        Some(Entry {
            detail: Line([Tone::Good.of(offer)].into_iter().chain(wear).collect()),
            icon: Some(Icon::Item(item)),
            ..Entry::new(label, Request::Play(command))
        })
    }
}
