//! A bot plays while the player watches. From a game's first turn, it plays the game that `sim` did.

use tomlquest_bots::{Bot, Temperament};
use tomlquest_engine::analysis::Want;
use tomlquest_engine::game::{Command, View};
use tomlquest_engine::pack::Pack;
use tomlquest_screens::Goal;
use tomlquest_screens::words::{Words, say};

/// With nobody to stop it, it stops after this many commands.
const MOST_COMMANDS: u32 = 1_000_000;
const FASTEST: u32 = 64;

/// It is kept through a pause, so that the game goes on as it would have.
pub(crate) struct Autoplay {
    temperament: Temperament,
    bot: Bot,
    commands: u32,
    /// How many it gives at a time.
    pace: u32,
    is_running: bool,
    /// In real time, whether its last command was to wait for the next tick.
    is_waiting: bool,
}

pub(crate) enum BotsMove {
    Play(Command),
    AwaitTick,
    GiveUp,
}

impl Autoplay {
    /// With no temperament `wanted`, a bot that was paused goes on, and else it is the `usual` one.
    pub fn start(
        paused: Option<Self>,
        (wanted, usual): (Option<Temperament>, Temperament),
        view: View<'_>,
        seed: u64,
    ) -> Self {
        let paused = paused.filter(|it| wanted.is_none_or(|wanted| wanted == it.temperament));
        let temperament = wanted.or(paused.as_ref().map(|it| it.temperament)).unwrap_or(usual);
        let bot = paused.map_or_else(|| Bot::new(temperament, view, seed), |it| it.bot);
        Self { temperament, bot, commands: 0, pace: 1, is_running: true, is_waiting: false }
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn pause(&mut self) {
        self.is_running = false;
    }

    /// Four times faster, or slower.
    pub fn hurry(&mut self, is_faster: bool) {
        self.pace = if is_faster { self.pace * 4 } else { self.pace / 4 }.clamp(1, FASTEST);
    }

    pub fn pace(&self) -> u32 {
        if self.is_running { self.pace } else { 1 }
    }

    /// Whether it has more to do before the next tick.
    pub fn is_due(&self) -> bool {
        self.is_running && !self.is_waiting
    }

    pub fn note_tick(&mut self) {
        self.is_waiting = false;
    }

    pub fn next_move(&mut self, view: View<'_>, is_ticking: bool) -> BotsMove {
        let was_waiting = std::mem::take(&mut self.is_waiting);
        let command = if was_waiting { Some(Command::Wait) } else { self.bot.command(view).ok() };
        self.commands += 1;
        self.is_waiting = command == Some(Command::Wait) && is_ticking;
        match command.filter(|_| self.commands <= MOST_COMMANDS) {
            None => BotsMove::GiveUp,
            Some(_) if self.is_waiting => BotsMove::AwaitTick,
            Some(command) => BotsMove::Play(command),
        }
    }

    /// Stands in for the goal.
    pub fn notice(&self, words: &Words) -> Goal {
        let id = if self.is_running { "auto-playing" } else { "auto-paused" };
        Goal::with_no_step(say!(words, id, bot = self.temperament.name(), pace = self.pace))
    }

    pub fn why_it_stops(&self, pack: &Pack, words: &Words) -> String {
        let name = match self.bot.want() {
            Want::Item(item) => words.name(&pack[item].about).to_owned(),
            Want::Overcome(kind) => words.name(&pack[kind].about).to_owned(),
            Want::Quest(quest) => words.name(&pack[quest].about).to_owned(),
            Want::Level(level) => say!(words, "status-level", level = level),
            _ => return words.say("auto-gives-up"),
        };
        say!(words, "auto-gives-up-on", name = name)
    }
}
