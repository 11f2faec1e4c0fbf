//! How each bot fares, a few games at a time, for whoever is watching as they edit.

use std::sync::Arc;

use serde::Serialize;
use tomlquest_bots::Temperament;
use tomlquest_engine::pack::Pack;

use crate::compare::{Shift, headlines};
use crate::game::{Ending, Played, play_as};
use crate::sim::{Lab, SimError, Start};
use crate::spread::Share;

/// The games that each bot has played of one pack so far, on the seeds from 0.
pub struct Glance {
    start: Start,
    games: [Vec<Played>; Temperament::ALL.len()],
}

/// What one bot's games came to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// Its name.
    pub bot: String,
    /// How many it played.
    pub games: usize,
    /// How many of those were stuck.
    pub stuck: usize,
    /// The share that it won.
    pub win_rate: Share,
    /// The mean length of a game.
    pub turns: u64,
    /// How those two differ from an earlier pack's, on the same seeds.
    pub shifts: Vec<Shift>,
}

impl Glance {
    /// None so far.
    pub fn new(pack: Arc<Pack>) -> Self {
        Self { start: pack.into(), games: Default::default() }
    }

    /// How many each bot has played.
    pub fn runs(&self) -> usize {
        self.games[0].len()
    }

    /// Has each bot play until it has so many. If that is stopped, none is added.
    pub fn play(&mut self, lab: &Lab<'_>, runs: usize) -> Result<(), SimError> {
        let (first, bots) = (self.runs(), self.games.len());
        let one = |nth: usize| {
            if lab.progress.is_stopped() {
                return Err(SimError::Stopped);
            }
            let mut game = self.start.game((first + nth / bots) as u64)?;
            Ok(play_as(Temperament::ALL[nth % bots], &mut game, |_, _| {}))
        };
        let played = lab
            .each(runs.saturating_sub(first) * bots, one)
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        played.into_iter().enumerate().for_each(|(nth, game)| self.games[nth % bots].push(game));
        Ok(())
    }

    /// For each bot.
    pub fn figures(&self, earlier: Option<&Self>) -> Vec<Figures> {
        let of_bot = |(nth, games): (usize, &Vec<Played>)| Figures {
            bot: Temperament::ALL[nth].to_string(),
            games: games.len(),
            stuck: games.iter().filter(|it| matches!(it.ending, Ending::Stuck(_))).count(),
            win_rate: Share::of(
                games.iter().filter(|it| it.ending == Ending::Won).count(),
                games.len(),
            ),
            turns: games.iter().map(|it| u64::from(it.turns)).sum::<u64>()
                / games.len().max(1) as u64,
            shifts: earlier
                .map(|it| headlines([&it.start, &self.start], [&it.games[nth], games]))
                .unwrap_or_default(),
        };
        self.games.iter().enumerate().map(of_bot).collect()
    }
}
