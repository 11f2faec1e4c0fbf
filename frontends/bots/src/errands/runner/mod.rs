//! Carrying one errand out, a command at a time. It reads only views, so it runs alike on a copy and
//! in the real game.

mod approach;

use tomlquest_engine::game::{Command, Game, Scene, View};
use tomlquest_engine::pack::{Direction, KindId, Mark, Pos, ZoneId};
use tomlquest_engine::world::{Presence, ThingId};

use self::approach::{is_touchy, when_accepted};
use super::tactics::Deliberation;
use super::{Errand, Tactic, care};
use crate::trials::{Trials, Tried};
use crate::{devices, map_fight, scene_fight, song};

/// It gives up after so many steps' time with nothing gained.
const PATIENCE: u32 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Play(Command),
    Done,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Done,
    Failed,
    Fell,
}

#[derive(Clone, Debug)]
pub(crate) struct Runner {
    pub errand: Errand,
    pub tactic: Tactic,
    pub(super) deliberation: Deliberation,
    /// The steps still to take, last first. The last is onto the goal.
    pub(super) path: Vec<Direction>,
    /// Where they lead from, and to.
    path_ends: (Pos, Pos),
    /// Where the player stood at the last command.
    place: (ZoneId, Pos),
    began: u64,
    /// The kind that it is to meet, and how many had been before.
    quarry: Option<(KindId, u32)>,
    pub commands: u32,
    /// The command by which it gives up, unless something is gained.
    deadline: u32,
    /// The last foe that was struck, and the least health that it has had.
    low_water: Option<(ThingId, u32)>,
    has_acted: bool,
    /// Whether it has used something up to end what only hurt.
    pub has_spent: bool,
    /// Whether it has been kept from the shortest way, by ground or by a foe.
    pub was_diverted: bool,
}

impl Runner {
    pub fn new(errand: Errand, tactic: Tactic, view: View<'_>) -> Self {
        let kind = match errand {
            Errand::Meet(kind) => Some(kind),
            Errand::Touch(thing) => view.world().get(thing).map(|thing| thing.kind),
            _ => None,
        };
        let waiting = match errand {
            Errand::Wait(turns) => turns.saturating_mul(3),
            _ => kind.and_then(|kind| view.pack()[kind].respawn).unwrap_or(0),
        };
        Self {
            errand,
            tactic,
            deliberation: Deliberation::default(),
            path: Vec::new(),
            path_ends: Default::default(),
            place: (view.actor().zone, view.actor().pos),
            began: view.turn(),
            quarry: kind.map(|kind| (kind, view.count(Mark::Kind(kind)))),
            commands: 0,
            deadline: (PATIENCE * view.pack().step_turns()).saturating_add(waiting),
            low_water: None,
            has_acted: false,
            has_spent: false,
            was_diverted: false,
        }
    }

    /// One for the rest of the fight that the player is in.
    pub fn to_finish(foe: ThingId, view: View<'_>) -> Self {
        Self { has_acted: true, ..Self::new(Errand::Touch(foe), Tactic::Sparing, view) }
    }

    /// Plays it to its end on a copy.
    pub fn run(&mut self, game: &mut Game, trials: &mut Trials) -> End {
        self.run_until(u32::MAX, game, trials)
    }

    /// It fails if it has given so many commands.
    pub(super) fn run_until(&mut self, last: u32, game: &mut Game, trials: &mut Trials) -> End {
        loop {
            match self.next(game.view(trials.seat), trials, &mut || false) {
                Next::Done => return End::Done,
                Next::Play(command) if !trials.is_spent() && self.commands <= last => {
                    match trials.apply(game, command) {
                        Tried::Played => {}
                        Tried::Fell => return End::Fell,
                        Tried::Refused => return End::Failed,
                    }
                }
                Next::Play(_) | Next::Failed => return End::Failed,
            }
        }
    }

    /// `lapses` is asked when there is a danger, and says whether it goes unnoticed.
    pub fn next(
        &mut self,
        view: View<'_>,
        trials: &mut Trials,
        lapses: &mut dyn FnMut() -> bool,
    ) -> Next {
        let usual = match self.usual(view, trials, lapses) {
            Next::Play(command) => command,
            end => return end,
        };
        let is_prompt = !matches!(self.tactic, Tactic::Frugal | Tactic::Rush);
        let first = care(view, usual, is_prompt, trials);
        self.has_spent |= first.is_some();
        let command = self.deliberate(view, first.unwrap_or(usual), trials);
        self.note(view, command);
        Next::Play(command)
    }

    /// Whether it has come to blows, or been kept waiting by what it is after.
    pub fn has_fought(&self) -> bool {
        self.low_water.is_some_and(|(_, hp)| hp > 0)
            && (self.has_acted || self.was_diverted || self.commands > PATIENCE)
    }

    /// The thing that it is on its way to.
    pub fn target(&self, view: View<'_>) -> Option<ThingId> {
        self.quarry.and_then(|_| view.map().get(self.path_ends.1)?.thing)
    }

    pub fn stand_at(&mut self, view: View<'_>) {
        self.place = (view.actor().zone, view.actor().pos);
    }

    /// Whether the player has been moved by more than a step, since the last command.
    pub fn has_left(&self, view: View<'_>) -> bool {
        view.actor().zone != self.place.0 || view.actor().pos.distance(self.place.1) > 1
    }

    pub(super) fn note(&mut self, view: View<'_>, command: Command) {
        let here = view.actor().pos;
        self.stand_at(view);
        self.commands += 1;
        match (command, self.errand) {
            (_, Errand::Do(own) | Errand::DoAt(.., own)) if own == command => {
                self.has_acted = true;
                self.allow(view, 0);
            }
            (Command::Move(way), _)
                if self.path_ends.0 == here && self.path.last() == Some(&way) =>
            {
                if self.path.len() > 1 || self.quarry.is_none() {
                    self.path.pop();
                    self.path_ends.0 = here.step(way);
                } else {
                    self.has_acted = true;
                }
            }
            _ => {}
        }
    }

    pub(super) fn allow(&mut self, view: View<'_>, steps: u32) {
        let more = steps.saturating_add(PATIENCE).saturating_mul(view.pack().step_turns());
        self.deadline = self.deadline.max(self.commands.saturating_add(more));
    }

    /// A fight, or a harvest, goes on for as long as it gets somewhere.
    fn watch(&mut self, view: View<'_>, thing: ThingId) {
        let hp = view.world()[thing].hp;
        if self.low_water.is_none_or(|(last, least)| last != thing || hp < least) {
            self.low_water = Some((thing, hp));
            self.allow(view, 0);
        }
    }

    fn usual(
        &mut self,
        view: View<'_>,
        trials: &mut Trials,
        lapses: &mut dyn FnMut() -> bool,
    ) -> Next {
        /// However well it seems to go.
        const MOST_COMMANDS: u32 = 20_000;
        match (view.scene(), self.errand) {
            (Scene::Over(_), _) => Next::Done,
            (Scene::Rhythm, _) => {
                self.allow(view, 0);
                Next::Play(song::action(view, lapses))
            }
            _ if self.commands > self.deadline.min(MOST_COMMANDS) => Next::Failed,
            (Scene::Fight(foe), _) => {
                self.watch(view, foe);
                let is_ambush = self.quarry.is_none_or(|(kind, _)| kind != view.world()[foe].kind);
                self.was_diverted |= is_ambush;
                match is_ambush && self.tactic == Tactic::Rush {
                    true => Next::Play(Command::Flee),
                    false => Next::Play(scene_fight::to_the_end(view, lapses)),
                }
            }
            (Scene::Explore, _) => self.on_the_map(view, trials, lapses),
            _ if self.has_acted || self.is_over(view) => Next::Done,
            (_, Errand::Do(command)) if view.check(command).is_ok() => Next::Play(command),
            (Scene::Npc(_), _) => Next::Play(Command::Leave),
            // A question has come up on the way.
            _ if self.commands > 0 => Next::Done,
            _ => Next::Failed,
        }
    }

    fn on_the_map(
        &mut self,
        view: View<'_>,
        trials: &mut Trials,
        lapses: &mut dyn FnMut() -> bool,
    ) -> Next {
        let (zone, here) = (view.actor().zone, view.actor().pos);
        if self.has_left(view) {
            return Next::Done;
        }
        if view.turns_to_act(view.player().actor) > 0 {
            return Next::Play(Command::Wait);
        }
        if let Some(step) = devices::evade(view) {
            return Next::Play(step);
        }
        if self.is_over(view) {
            let is_lit = |(_, it): (_, &_)| devices::is_harmful(view, it);
            let has_set_one = matches!(self.errand, Errand::Do(_) | Errand::DoAt(..));
            let must_wait = has_set_one
                && view.world().devices(zone).any(is_lit)
                && self.commands < self.deadline;
            return if must_wait { Next::Play(Command::Wait) } else { Next::Done };
        }
        let is_foe = |(kind, _): (KindId, u32)| view.pack()[kind].body.is_some();
        if self.has_acted && !view.pack().fight.on_map && self.quarry.is_some_and(is_foe) {
            // The fight is over, and the foe still stands.
            return Next::Failed;
        }
        let is_free_to_fight = self.tactic != Tactic::Rush && !matches!(self.errand, Errand::Do(_));
        if is_free_to_fight
            && let Some(action) = map_fight::action(view, &mut trials.paths, true, lapses)
        {
            let nearest = view.pursuers().min_by_key(|&foe| view.world()[foe].pos.distance(here));
            nearest.into_iter().for_each(|foe| self.watch(view, foe));
            (self.was_diverted, trials.work) = (true, trials.work + 2);
            return Next::Play(action);
        }
        match self.errand {
            Errand::Wait(_) => Next::Play(Command::Wait),
            Errand::Do(command) => when_accepted(view.check(command), command),
            Errand::Walk(pos) => self.walk_to(view, trials, pos),
            Errand::DoAt(pos, facing, command) => self.do_at(view, trials, (pos, facing), command),
            Errand::Meet(_) | Errand::Touch(_) => self.meet(view, trials),
        }
    }

    pub fn is_over(&self, view: View<'_>) -> bool {
        let Some((kind, before)) = self.quarry else {
            return match self.errand {
                Errand::Wait(turns) => view.turn() >= self.began + u64::from(turns),
                Errand::Walk(pos) => view.actor().pos == pos && self.commands > 0,
                _ => self.has_acted,
            };
        };
        let record = &view.pack()[kind];
        let is_gone = |thing: ThingId| view.world()[thing].presence != Presence::Here;
        (self.has_acted && is_touchy(record))
            || match self.errand {
                Errand::Touch(thing) if record.npc.is_none() => {
                    is_gone(thing) && (self.commands > 0 || view.count(Mark::Kind(kind)) > before)
                }
                _ => view.count(Mark::Kind(kind)) > before,
            }
    }
}
