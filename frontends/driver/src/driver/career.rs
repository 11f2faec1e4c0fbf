//! How much the goal line gives away, and the record of the games that have ended.

use tomlquest_engine::game::{Event, Outcome};
use tomlquest_engine::pack::Facet;
use tomlquest_screens::Goal;
use tomlquest_screens::runs::{Career, Hints, Run};
use tomlquest_screens::words::{Tone, say};

use super::Driver;
use crate::Reply;
use crate::library::is_a_change;

/// A new player is shown each step for so long.
const FIRST_SECONDS: u64 = 300;

impl Driver {
    pub(super) fn read_career(&mut self) {
        self.career = self
            .options
            .outside
            .saves_of(self.pack())
            .map(|it| it.career(self.pack()).0)
            .unwrap_or_default();
    }

    /// Gives a warning if it cannot be written. It holds for this run all the same.
    fn change_career(&mut self, change: &dyn Fn(&mut Career)) -> Option<String> {
        change(&mut self.career);
        let error =
            self.options.outside.saves_of(self.pack())?.change_career(self.pack(), change).err()?;
        Some(say!(self.words, "runs-failed", cause = error.to_string()))
    }

    /// How much the goal line gives away. A script gets all of it, unless it says otherwise.
    pub fn hints(&self) -> Hints {
        let is_new = self.career.runs.is_empty() && self.session.tally.seconds < FIRST_SECONDS;
        match self.options.is_interactive {
            true => self.career.hints.unwrap_or(if is_new { Hints::Step } else { Hints::Aim }),
            false => self.scripted_hints.unwrap_or(Hints::Step),
        }
    }

    pub(super) fn set_hints(&mut self, level: Hints) -> Reply {
        self.scripted_hints = Some(level);
        let warning = self
            .options
            .is_interactive
            .then(|| self.change_career(&|it| it.hints = Some(level)))
            .flatten();
        Reply {
            warnings: warning.into_iter().collect(),
            ..Reply::remarking(say!(self.words, "hints-set", level = level.word()))
        }
    }

    /// Whether any game of this pack is on record.
    pub fn has_past_games(&self) -> bool {
        !self.career.runs.is_empty()
    }

    /// Shows the next step until the next command, whatever the level of hints.
    pub fn ask_for_hint(&mut self) {
        self.has_asked = true;
    }

    /// As much of it as is to be shown.
    pub(super) fn shown_goal(&mut self) -> Option<Goal> {
        let is_whole =
            self.has_asked || self.session.autoplay.is_some() || self.view().round().is_some();
        match if is_whole { Hints::Step } else { self.hints() } {
            Hints::Step => self.goal(),
            Hints::Aim => self.goal().map(|it| Goal::with_no_step(it.aim)),
            Hints::None => None,
        }
    }

    /// Adds the time since the last request, and says so when that ends a new player's steps.
    pub(super) fn count_time(&mut self) {
        let before = self.hints();
        self.session.count_time();
        if self.hints() != before && !self.menus.is_at_title && self.view().pace().is_none() {
            self.log.add(Tone::Strong.of(self.words.say("hints-fade")).into());
        }
    }

    /// Puts a person's game on record, if these events end it. Gives any warning.
    pub(super) fn record_run(&mut self, events: &[Event]) -> Option<String> {
        let is_won = events.iter().find_map(|it| {
            if let Event::Ended { outcome } = it { Some(*outcome == Outcome::Won) } else { None }
        })?;
        (self.options.is_interactive && self.session.progress.is_persons && self.party.is_alone())
            .then_some(())?;
        self.session.count_time();
        let (view, pack, session) = (self.view(), self.pack(), &self.session);
        let (zone, narrow) =
            (view.actor().zone, |number: u64| u32::try_from(number).unwrap_or(u32::MAX));
        let run = Run {
            date: self.today(),
            won: is_won,
            turns: narrow(view.turn()),
            seconds: narrow(session.tally.seconds),
            level: view.player().level,
            zone: pack.zones.key(zone).to_owned(),
            depth: pack[zone].floors.map(|_| view.depth()),
            seed: session.game.seed().to_string(),
            class: [Facet::Class, Facet::Mode]
                .into_iter()
                .find_map(|it| view.player().story.chosen(it))
                .map(|it| pack.starts.key(it).to_owned()),
            difficulty: Some(pack.difficulty.clone())
                .filter(|_| pack.difficulties.len() > 1 || !pack.toggles.is_empty()),
            killer: session
                .tally
                .last_blows
                .last()
                .filter(|_| view.actor().hp == 0)
                .and_then(|it| it.0.clone()),
            assisted: session.was_bots || session.origin.settings.iter().any(is_a_change),
        };
        self.change_career(&|career| career.add(run.clone()))
    }

    /// Such as 2026-12-29.
    pub(super) fn today(&self) -> String {
        self.options.outside.machine.timestamp().chars().take(10).collect()
    }
}
