//! A bot plays while the player watches. From a game's first turn, it plays the game that `sim` did.

use tomlquest_bots::{Bot, Temperament};
use tomlquest_engine::analysis::Want;
use tomlquest_engine::game::{Command, Scene};

use super::{Driver, Reply};
use crate::screens::Goal;
use crate::words::say;

/// With nobody to stop it, it stops after this many commands.
const MOST_COMMANDS: u32 = 1_000_000;

/// A bot that gives this many commands without letting a turn pass has had its turn.
const MOST_IN_A_TURN: u32 = 20;
const FASTEST: u32 = 64;

/// It is kept through a pause, so that the game goes on as it would have.
pub(super) struct Autoplay {
    temperament: Temperament,
    bot: Bot,
    commands: u32,
    /// How many it gives at a time.
    pace: u32,
    pub is_running: bool,
    /// In real time, whether its last command was to wait for the next tick.
    pub is_waiting: bool,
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
        // A seat that is out has only the end to wait for.
        let pace = if self.party.is_none()
            && self.view().round().is_some_and(|round| round.is_out(self.seat))
        {
            FASTEST / 4
        } else {
            1
        };
        self.session.autoplay = Some(Autoplay {
            temperament,
            bot,
            commands: 0,
            pace,
            is_running: true,
            is_waiting: false,
        });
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
        if let Some(autoplay) = self.session.autoplay.as_mut().filter(|_| self.party.is_none()) {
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

    /// In real time, all that it does before the next tick.
    pub(super) fn bot_until_tick(&mut self) -> Reply {
        let mut reply = Reply::default();
        for _ in 0..MOST_IN_A_TURN {
            let is_due = self
                .session
                .autoplay
                .as_ref()
                .is_some_and(|autoplay| autoplay.is_running && !autoplay.is_waiting);
            if is_due && self.is_ticking() && !self.is_awaiting_host() {
                reply.absorb(self.bot_command());
            }
        }
        reply
    }

    fn bot_command(&mut self) -> Reply {
        // With other people, what follows a game is not a bot's to choose.
        let Some(mut autoplay) =
            self.session.autoplay.take().filter(|_| self.party.is_none() || self.is_ticking())
        else {
            return Reply::default();
        };
        let command = if std::mem::take(&mut autoplay.is_waiting) {
            Some(Command::Wait)
        } else {
            autoplay.bot.command(self.view()).ok()
        };
        autoplay.commands += 1;
        autoplay.is_waiting = command == Some(Command::Wait) && self.is_ticking();
        let played = command.filter(|_| autoplay.commands <= MOST_COMMANDS).map(|command| {
            if autoplay.is_waiting { Ok(Reply::default()) } else { self.apply(command) }
        });
        let reply = match played {
            Some(Ok(reply)) => {
                self.session.autoplay = Some(autoplay);
                reply
            }
            _ => Reply::remarking(self.why_bot_stops(autoplay.bot.want())),
        };
        self.dismiss_bot_at_the_end();
        self.logged(reply)
    }

    pub(super) fn dismiss_bot_at_the_end(&mut self) {
        if matches!(self.view().scene(), Scene::Over(_)) {
            self.session.autoplay = None;
        }
    }
}
