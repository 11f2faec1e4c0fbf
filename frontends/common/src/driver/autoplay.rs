//! A bot plays while the player watches. From a game's first turn, it plays the game that `sim` did.

use tomlquest_bots::{Bot, Temperament};
use tomlquest_engine::game::Scene;

use super::{Driver, Reply};
use crate::words::say;

/// With nobody to stop it, it stops after this many commands.
const MOST_COMMANDS: u32 = 1_000_000;

/// It is kept through a pause, so that the game goes on as it would have.
pub(super) struct Autoplay {
    temperament: Temperament,
    bot: Bot,
    commands: u32,
    pub is_running: bool,
}

impl Driver {
    /// With no temperament, it is the last one's, or else the careful bot.
    pub(super) fn start_bot(&mut self, temperament: Option<Temperament>) -> Reply {
        let paused = self
            .session
            .autoplay
            .take()
            .filter(|paused| temperament.is_none_or(|wanted| wanted == paused.temperament));
        let temperament = temperament
            .or(paused.as_ref().map(|paused| paused.temperament))
            .or(self.options.bot)
            .unwrap_or_default();
        let bot = paused.map_or_else(
            || Bot::new(temperament, self.view(), self.session.game.seed()),
            |paused| paused.bot,
        );
        self.session.autoplay = Some(Autoplay { temperament, bot, commands: 0, is_running: true });
        self.menus.close_all();
        Reply::remarking(say!(self.words, "auto-begins", bot = temperament.name()))
    }

    /// Whether a bot is playing. [`Driver::advance`] has it give its next command.
    pub fn is_bot_playing(&self) -> bool {
        self.session.autoplay.as_ref().is_some_and(|autoplay| autoplay.is_running)
    }

    /// Whether one was, and the player has not played since.
    pub fn is_bot_paused(&self) -> bool {
        self.session.autoplay.is_some() && !self.is_bot_playing()
    }

    pub(super) fn advance_bot(&mut self) -> Reply {
        let Some(mut autoplay) = self.session.autoplay.take() else { return Reply::default() };
        let command =
            autoplay.bot.command(self.view()).ok().filter(|_| autoplay.commands < MOST_COMMANDS);
        autoplay.commands += 1;
        let reply = match command.map(|command| self.apply(command)) {
            Some(Ok(reply)) => {
                self.session.autoplay =
                    Some(autoplay).filter(|_| !matches!(self.view().scene(), Scene::Over(_)));
                reply
            }
            _ => Reply::remarking(self.words.say("auto-gives-up")),
        };
        self.logged(reply)
    }
}
