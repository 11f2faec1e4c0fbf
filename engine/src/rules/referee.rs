//! A game of many seats has a referee, who says where they stand and who has won. The other rules
//! ask here, and know nothing of what sort of game it is.

use super::context::{Rules, Situation};
use crate::pack::{CounterId, Id, ItemId};
use crate::state::{Event, Outcome, SeatId, State};

impl State {
    /// If so, no effect moves a seat, stops the game for it, or remakes its zone.
    pub fn has_referee(&self) -> bool {
        self.round.is_some()
    }
}

impl Situation<'_> {
    /// What the seat pays for a counter, as a share of its price.
    pub fn price_percent(&self, counter: CounterId) -> u32 {
        let prices = self.secrets().role.iter().flat_map(|&role| &self.pack[role].price_percent);
        prices.filter(|&&(id, _)| id == counter).map(|&(_, percent)| percent).next().unwrap_or(100)
    }
}

impl Rules<'_> {
    /// Ends a seat's game, unless it has ended already.
    pub fn end_game(&mut self, seat: SeatId, outcome: Outcome) {
        if self.state.has_referee() {
            return self.end_showdown_for(seat, outcome);
        }
        let player = &mut self.state.players[seat.index()];
        if player.outcome.is_none() {
            player.outcome = Some(outcome);
            self.events.push(Some(seat), Event::Ended { outcome });
        }
    }

    /// An effect has given the seat some items.
    pub fn report_gain(&mut self, item: ItemId, count: u32) {
        if self.state.has_referee() {
            self.earn_points(item, count);
        }
    }
}
