//! The bots that fill the seats of a showdown which no person has.

use tomlquest_engine::game::{Command, SeatId, View};
use tomlquest_engine::pack::Id;

use crate::showdown::Mind;
use crate::{Bot, Temperament};

/// A bot for some of a game's seats. Each is asked for one command before every tick.
#[derive(Clone, Debug, Default)]
pub struct Company(Vec<(SeatId, Bot)>);

impl Company {
    /// One for each seat of a showdown after the first `people`. No other game has any.
    pub fn after(people: usize, view: View<'_>, seed: u64) -> Self {
        let mut company = Self::default();
        view.seats().skip(people).for_each(|seat| company.take_over(seat, view, seed));
        company
    }

    /// Adds one for a seat, if the game is a showdown.
    pub fn take_over(&mut self, seat: SeatId, view: View<'_>, seed: u64) {
        if view.round().is_some() {
            self.0.push((
                seat,
                Bot::new(Temperament::Casual, view, seed ^ ((seat.index() as u64) << 56)),
            ));
        }
    }

    /// What each of its bots has in mind, for a save to keep.
    pub fn memories(&self, view: View<'_>) -> Vec<String> {
        let memory = |(_, bot): &(SeatId, Bot)| {
            format!("{} {}", bot.whims.get_word_pos(), bot.mind.memory(view))
        };
        self.0.iter().map(memory).collect()
    }

    /// Has them go on from [`Company::memories`]. One that cannot be read thinks afresh.
    pub fn recall(&mut self, memories: &[String], view: View<'_>) {
        for ((_, bot), memory) in self.0.iter_mut().zip(memories) {
            let (position, mind) = memory.split_once(' ').unwrap_or_default();
            if let (Ok(position), Some(mind)) = (position.parse(), Mind::recall(mind, view)) {
                bot.whims.set_word_pos(position);
                bot.mind = mind;
            }
        }
    }

    /// The seats that it plays.
    pub fn seats(&self) -> Vec<SeatId> {
        self.0.iter().map(|&(seat, _)| seat).collect()
    }

    /// What the bot of a view's seat does before the next tick, if anything.
    pub fn command(&mut self, view: View<'_>) -> Option<Command> {
        let (_, bot) = self.0.iter_mut().find(|(seat, _)| *seat == view.seat())?;
        bot.command(view).ok().filter(|&command| command != Command::Wait)
    }
}
