//! A chore under way: the advisor's steps towards it, as ordinary commands.

use tomlquest_engine::analysis::{Advisor, Chore, Impasse, Step, Want};
use tomlquest_engine::game::{Command, Count, Event, Refusal, Scene, View};
use tomlquest_screens::Scribe;
use tomlquest_screens::words::{Words, say};

use super::errand::Next;

/// With nothing gained, made, mended or stored in so many commands, it is going round in circles.
const MOST_IDLE: u32 = 1500;

pub(super) struct Toil {
    /// With what is left of it.
    chore: Chore,
    advisor: Advisor,
    /// The rest of a walk, last first.
    moves: Vec<Command>,
    /// Whether it began on the map, and so ends there.
    must_leave: bool,
    has_begun: bool,
    idle: u32,
}

impl Toil {
    pub fn new(chore: Chore, view: View<'_>) -> Self {
        Self {
            chore,
            advisor: Advisor::new(view),
            moves: Vec::new(),
            must_leave: view.scene() == Scene::Explore,
            has_begun: false,
            idle: 0,
        }
    }

    pub fn note(&mut self, command: Command, events: &[Event]) {
        if let (Chore::Make(own, left), Command::Craft(recipe, Count::Exactly(times))) =
            (&mut self.chore, command)
            && *own == recipe
        {
            *left = left.saturating_sub(times);
        }
        let is_gain = events.iter().any(|it| matches!(it, Event::Gained { .. }));
        (self.has_begun, self.idle) = (true, if is_gain { 0 } else { self.idle + 1 });
    }

    pub fn next(&mut self, view: View<'_>, words: &Words, scribe: Scribe<'_>) -> Next {
        let is_visiting = match view.scene() {
            Scene::Explore => false,
            Scene::Npc(_) => true,
            _ => {
                return Next::Cannot(words.refusal(
                    view,
                    view.check(Command::Wait).err().unwrap_or(Refusal::NotExploring),
                ));
            }
        };
        // Whoever it calls on may as well mend the tools.
        if is_visiting
            && self.chore != Chore::Store
            && Advisor::chore(view) == Some(Command::Repair)
        {
            return Next::Play(Command::Repair);
        }
        let is_clear = |it: &mut Command| matches!(*it, Command::Move(way) if !is_visiting && view.can_step(way));
        if let Some(step) = self.moves.pop_if(is_clear) {
            return Next::Play(step);
        }
        self.moves.clear();
        let step = match self.advisor.step_of(view, self.chore) {
            _ if self.idle > MOST_IDLE => return Next::Cannot(words.say("errand-too-long")),
            Ok(Some(step)) if Chore::allows(view, &step) => step,
            Ok(Some(step)) => {
                return Next::Cannot(say!(
                    words,
                    "chore-decision",
                    step = scribe.step_in_words(&step)
                ));
            }
            Ok(None) if !self.has_begun => {
                return Next::Cannot(words.say(if let Chore::Fetch(..) = self.chore {
                    "chore-lacks-nothing"
                } else {
                    "chore-none"
                }));
            }
            Ok(None) if is_visiting && self.must_leave => return Next::Play(Command::Leave),
            Ok(None) => return Next::Done(None),
            Err(impasse) => return Next::Cannot(self.why_not(view, words, impasse)),
        };
        let command = match step {
            Step::Do(command) => command,
            Step::Touch(route) => {
                self.moves = route.steps.into_iter().map(Command::Move).collect();
                self.moves.pop().unwrap_or(Command::Move(route.facing))
            }
            Step::Approach(way, _) | Step::MakeFor(way, _) => Command::Move(way),
            _ => Command::Wait,
        };
        if is_visiting && view.check(command).is_err() {
            self.moves.clear();
            return Next::Play(Command::Leave);
        }
        Next::Play(command)
    }

    fn why_not(&self, view: View<'_>, words: &Words, impasse: Impasse) -> String {
        let is_product =
            |item| matches!(self.chore, Chore::Make(id, _) if view.pack()[id].makes[0].0 == item);
        match impasse {
            Impasse::NoWayFound(Want::Item(item)) if !is_product(item) => {
                say!(words, "chore-no-item", item = words.name(&view.pack()[item].about))
            }
            _ => words.say("chore-no-way"),
        }
    }
}
