//! What a view says of prices and stock.

use super::View;
use crate::pack::{Deal, ItemId, KindId};
use crate::state::Stack;

impl<'a> View<'a> {
    /// What a deal's item goes for now. A `piece` that the seat sells may fetch more or less, by its affixes.
    pub fn price(&self, deal: &Deal, piece: Option<&Stack>) -> Vec<(ItemId, u32)> {
        piece.map_or_else(|| self.at.price(deal), |piece| self.at.pay_for(deal, piece)).into_owned()
    }

    /// How many a seller has left, unless they never run out.
    pub fn stock(&self, seller: KindId, deal: &Deal) -> Option<u32> {
        self.at.stock(seller, deal)
    }

    /// The piece in a place of a trader's shelf, and what it takes to buy it back.
    pub fn on_shelf(&self, trader: KindId, entry: u32) -> Option<(Stack, Vec<(ItemId, u32)>)> {
        self.at
            .price_of_return(trader, entry)
            .ok()
            .map(|(piece, price)| (piece, price.into_owned()))
    }
}
