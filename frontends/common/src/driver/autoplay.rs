//! A bot plays while the player watches. From a game's first turn, it plays the game that `sim` did.

use tomlquest_bots::{Bot, Temperament};
use tomlquest_engine::analysis::Want;
use tomlquest_engine::game::Scene;

use super::{Driver, Reply};
use crate::screens::Goal;
use crate::words::say;

/// With nobody to stop it, it stops after this many commands.
const MOST_COMMANDS: u32 = 1_000_000;

const FASTEST: u32 = 64;

/// It is kept through a pause, so that the game goes on as it would have.
pub(super) struct Autoplay {
    temperament: Temperament,
    bot: Bot,
    commands: u32,
    /// How many it gives at a time.
    pace: u32,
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
        self.session.autoplay =
            Some(Autoplay { temperament, bot, commands: 0, pace: 1, is_running: true });
        self.menus.close_all();
        Reply::default()
    }

    /// Whether a bot is playing. [`Driver::advance`] has it give its next command.
    pub fn is_bot_playing(&self) -> bool {
        self.session.autoplay.as_ref().is_some_and(|autoplay| autoplay.is_running)
    }

    /// Whether one was, and the player has not played since.
    pub fn is_bot_paused(&self) -> bool {
        self.session.autoplay.is_some() && !self.is_bot_playing()
    }

    /// Has the bot play four times faster, or slower.
    pub fn hurry_bot(&mut self, is_faster: bool) {
        if let Some(autoplay) = &mut self.session.autoplay {
            autoplay.pace =
                if is_faster { autoplay.pace * 4 } else { autoplay.pace / 4 }.clamp(1, FASTEST);
        }
    }

    /// Stands in for the goal while a bot has the game.
    pub(super) fn bot_notice(&self) -> Option<Goal> {
        let autoplay = self.session.autoplay.as_ref()?;
        let aim = say!(
            self.words,
            if autoplay.is_running { "auto-playing" } else { "auto-paused" },
            bot = autoplay.temperament.name(),
            pace = autoplay.pace
        );
        Some(Goal { aim, step: String::new(), command: None, request: None, target: None })
    }

    pub(super) fn bot_pace(&self) -> u32 {
        self.session
            .autoplay
            .as_ref()
            .filter(|autoplay| autoplay.is_running)
            .map_or(1, |autoplay| autoplay.pace)
    }

    pub(super) fn advance_bot(&mut self) -> Reply {
        let (mut reply, pace) = (Reply::default(), self.bot_pace());
        for _ in 0..pace {
            let warnings = reply.warnings;
            reply = self.bot_command();
            reply.warnings.extend(warnings);
            if !self.is_bot_playing() {
                break;
            }
        }
        reply
    }

    fn why_bot_stops(&self, want: Want) -> String {
        let pack = self.pack();
        let name = match want {
            Want::Item(item) => &pack[item].about,
            Want::Overcome(kind) => &pack[kind].about,
            Want::Quest(quest) => &pack[quest].about,
            Want::Level(level) => {
                return say!(
                    self.words,
                    "auto-gives-up-on",
                    name = say!(self.words, "status-level", level = level)
                );
            }
            _ => return self.words.say("auto-gives-up"),
        };
        say!(self.words, "auto-gives-up-on", name = self.words.name(name))
    }

    pub(super) fn bot_command(&mut self) -> Reply {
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
            _ => Reply::remarking(self.why_bot_stops(autoplay.bot.want())),
        };
        self.logged(reply)
    }
}
