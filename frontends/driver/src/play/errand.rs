//! Errands: a run of game commands, one at a time, until there is a reason to stop.

use super::chore::Toil;
use tomlquest_bots::careful_round;
use tomlquest_engine::game::{Command, Event, Origin, Pick, Refusal, Scene, View};
use tomlquest_engine::pack::{Asset, Direction, Effect, Pos, Requirement};
use tomlquest_engine::world::{Pathfinder, Presence, Route, ThingId, Tile};
use tomlquest_screens::Scribe;
use tomlquest_screens::prompt::{Errand, Target, Verb};
use tomlquest_screens::words::{Words, say};

/// An errand stops after this many commands, so that no pack can make one last for ever.
const MOST_COMMANDS: u32 = 20_000;

pub(crate) enum Next {
    Play(Command),
    Done(Option<String>),
    Cannot(String),
}

pub(crate) struct Running {
    errand: Errand,
    /// The steps still to take, last first.
    steps: Vec<Direction>,
    /// Where the last of them should have led.
    due: Option<Pos>,
    /// What they lead to.
    goal: Option<(Direction, ThingId)>,
    /// The monster that the player set out to fight, whose notice is no news.
    quarry: Option<ThingId>,
    events: Vec<Event>,
    /// How many of them an explorer has looked through.
    heeded: usize,
    commands: u32,
    /// Things touched, or items gathered.
    achieved: u32,
    weapon_broke: bool,
    /// Whether a song has begun, or a status has taken an action on the map.
    was_interrupted: bool,
    /// How many monsters were after the player, and not yet beside them, when it began.
    pursuers: usize,
    /// The player's hit points before the last command.
    health: u32,
    paths: Pathfinder,
    toil: Option<Box<Toil>>,
}

impl Running {
    pub fn new(errand: Errand) -> Self {
        Self {
            errand,
            steps: Vec::new(),
            due: None,
            goal: None,
            quarry: None,
            events: Vec::new(),
            heeded: 0,
            commands: 0,
            achieved: 0,
            weapon_broke: false,
            was_interrupted: false,
            pursuers: 0,
            health: 0,
            paths: Pathfinder::default(),
            toil: None,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.commands > 0
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Takes account of a command that was played for it.
    pub fn note(&mut self, command: Command, events: &[Event]) {
        self.commands += 1;
        self.toil.iter_mut().for_each(|toil| toil.note(command, events));
        self.events.extend(events);
        self.weapon_broke |= events.iter().any(|event| matches!(event, Event::Broke { .. }));
        let is_walk = matches!(command, Command::Move(_));
        self.was_interrupted |= events.iter().any(|event| matches!(event, Event::SongBegun { .. }))
            || (is_walk
                && matches!(events.first(), Some(Event::Skipped { .. } | Event::Strayed { .. })));
        let is_touch = is_walk && !matches!(events.first(), Some(Event::Moved { .. }));
        self.was_interrupted |= matches!(self.errand, Errand::WalkTo(_) | Errand::Explore)
            && events.iter().any(|it| matches!(it, Event::Entered { .. }));
        let gained = |event: &Event| match (self.errand, *event) {
            (
                Errand::Gather(Target::SourceOf(wanted), _),
                Event::Gained { item, count, origin: Origin::Harvest },
            ) if item == wanted => count,
            _ => 0,
        };
        self.achieved = self.achieved.saturating_add(match self.errand {
            Errand::Gather(Target::SourceOf(_), _) => {
                events.iter().map(gained).fold(0, u32::saturating_add)
            }
            Errand::Gather(..) => {
                events.iter().any(|event| matches!(event, Event::Cleared { .. })).into()
            }
            Errand::Wait(_) => 1,
            Errand::Chore(_) => 0,
            Errand::Explore => 0,
            Errand::UseTowards(..) => matches!(command, Command::Use(_)).into(),
            Errand::Attack(_) => (command == Command::Attack).into(),
            Errand::Fetch(..) => matches!(command, Command::Take(..)).into(),
            Errand::Touch(_) if matches!(command, Command::Cast(..)) => 1,
            _ => is_touch.into(),
        });
    }

    /// No errand gives a command that could kill, but for the one blow that was asked for. In real time, waiting
    /// is the clock and not an errand.
    pub fn next(&mut self, view: View<'_>, words: &Words, scribe: Scribe<'_>) -> Next {
        let is_asked_for = matches!(self.errand, Errand::Attack(_) | Errand::UseTowards(..))
            || (matches!(self.errand, Errand::Wait(_)) && view.pace().is_some());
        // What was planned is of no use to one who has slid, fallen or been sent elsewhere.
        if self.due.take().is_some_and(|due| due != view.actor().pos) && view.pace().is_none() {
            (self.steps, self.goal) = (Vec::new(), None);
        }
        let next = match self.choose(view, words, scribe) {
            Next::Play(command) if !is_asked_for && view.could_kill(command) => {
                Next::Cannot(words.say(if command == Command::Attack {
                    "errand-could-die"
                } else {
                    "errand-could-fall"
                }))
            }
            Next::Play(command) if !is_asked_for && self.is_under_fire(view, command) => {
                Next::Cannot(words.say("errand-under-fire"))
            }
            Next::Play(command @ Command::Move(way))
                if !self.steps.is_empty() || self.goal.is_some() =>
            {
                self.due = Some(view.actor().pos.step(way));
                Next::Play(command)
            }
            next => next,
        };
        self.health = view.actor().hp;
        next
    }

    /// Whether a command steps onto a marked tile, or a foe on the map has struck or taken aim since the errand began.
    fn is_under_fire(&self, view: View<'_>, command: Command) -> bool {
        let (here, is_marked) = (view.actor().pos, |pos| view.threats().contains(&pos));
        let is_hurt = view.actor().hp < self.health && view.pursuers().next().is_some();
        view.pace().is_none()
            && view.scene() == Scene::Explore
            && (matches!(command, Command::Move(way) if view.can_step(way) && is_marked(here.step(way)))
                || (self.has_begun() && (is_hurt || is_marked(here))))
    }

    fn choose(&mut self, view: View<'_>, words: &Words, scribe: Scribe<'_>) -> Next {
        // One that is at the player's heels is a reason to stop each time.
        let is_far = |&foe: &ThingId| view.world()[foe].pos.distance(view.actor().pos) > 1;
        self.pursuers =
            if self.has_begun() { self.pursuers } else { view.pursuers().filter(is_far).count() };
        self.goal.take_if(|&mut (_, thing)| view.pack()[view.world()[thing].kind].moves());
        let is_news = |event: &Event| match *event {
            Event::Sighted { thing, .. } => !view.is_for_the_taking(thing),
            Event::Spotted { .. } | Event::Found { .. } | Event::Woke { .. } => true,
            _ => false,
        };
        if self.errand == Errand::Explore {
            self.achieved += u32::from(self.events[self.heeded..].iter().any(is_news));
            self.heeded = self.events.len();
        }
        let wanted = match self.errand {
            Errand::Gather(_, count) | Errand::Wait(count) => count,
            _ => 1,
        };
        match self.errand {
            _ if self.commands >= MOST_COMMANDS => Next::Cannot(words.say("errand-too-long")),
            Errand::Touch(_)
                if self.achieved > 0 && view.check(Command::Attack) == Err(Refusal::MustWield) =>
            {
                careful_round(view).map_or(Next::Done(None), Next::Play)
            }
            _ if self.achieved >= wanted
                || (self.has_begun() && matches!(view.scene(), Scene::Over(_))) =>
            {
                Next::Done(None)
            }
            Errand::AttackAll => self.attack(view, words),
            Errand::UseTowards(pick, way)
                if let Err(refusal) = view.check_towards(way, Command::Use(pick)) =>
            {
                Next::Cannot(words.refusal(view, refusal))
            }
            Errand::UseTowards(_, way) if view.check(Command::Face(way)).is_ok() => {
                Next::Play(Command::Face(way))
            }
            Errand::UseTowards(pick, _) => Next::Play(Command::Use(pick)),
            Errand::Attack(place) => Next::Play(match view.check(Command::Target(place)) {
                Err(Refusal::AlreadyAimedAt) => Command::Attack,
                _ => Command::Target(place),
            }),
            _ if self.has_begun()
                && view.pace().is_none()
                && !matches!(view.scene(), Scene::Explore | Scene::Npc(_)) =>
            {
                Next::Done(None)
            }
            _ if self.was_interrupted => Next::Done(None),
            // A script counts on its ticks.
            Errand::Wait(_) if view.pace().is_some() => Next::Play(Command::Wait),
            _ if self.has_begun()
                && view.pursuers().filter(|&foe| self.quarry != Some(foe)).count()
                    > self.pursuers =>
            {
                Next::Cannot(words.say("errand-noticed"))
            }
            Errand::WalkTo(pos) if pos == view.actor().pos => Next::Done(None),
            Errand::Wait(_) => Next::Play(Command::Wait),
            _ if view.turns_to_act(view.player().actor) > 0 && view.pace().is_some() => {
                Next::Play(Command::Wait)
            }
            Errand::Explore if view.scene() != Scene::Explore => {
                Next::Cannot(words.refusal(view, Refusal::NotExploring))
            }
            Errand::Explore if view.pursuers().next().is_some() => {
                Next::Cannot(words.say("errand-noticed"))
            }
            Errand::Explore => {
                match view.way_to_unseen(&mut self.paths).and_then(|mut steps| steps.pop()) {
                    Some(way) => Next::Play(Command::Move(way)),
                    None => {
                        let (map, here) = (view.map(), view.actor().pos);
                        let can_cross = crossing(view, false);
                        let rash = self.paths.approach(map, here, can_cross, |_, it| it.is_unseen);
                        let id =
                            if rash.is_some() { "errand-beyond-harm" } else { "errand-all-seen" };
                        Next::Cannot(words.say(id))
                    }
                }
            }
            Errand::Chore(chore) => self
                .toil
                .get_or_insert_with(|| Box::new(Toil::new(chore, view)))
                .next(view, words, scribe),
            Errand::WalkTo(pos) => self.walk(view, words, |tile| tile == pos),
            Errand::Fetch(item, count) => {
                match view.check(Command::Take(Pick::Item(item), count)) {
                    Err(Refusal::NotOnGround { have: 0, .. }) => {
                        let has_it = |pos| {
                            view.world()
                                .pile(view.actor().zone, pos)
                                .is_some_and(|it| it.count(item) > 0)
                        };
                        self.walk(view, words, |tile| tile.neighbours().into_iter().any(has_it))
                    }
                    _ => Next::Play(Command::Take(Pick::Item(item), count)),
                }
            }
            Errand::Go(target) | Errand::Touch(target) | Errand::Gather(target, _) => {
                self.approach(target, view, words)
            }
        }
    }

    /// The next step to the nearest tile that is wanted, over harmless ground if there is such a way.
    fn walk(&mut self, view: View<'_>, words: &Words, is_wanted: impl Fn(Pos) -> bool) -> Next {
        if !self.can_step_on(view) {
            let way = |is_wary| {
                self.paths.steps_to(
                    view.map(),
                    view.actor().pos,
                    crossing(view, is_wary),
                    &is_wanted,
                )
            };
            self.steps = [true, false].into_iter().find_map(way).unwrap_or_default();
        }
        let step = self.steps.pop().map(Command::Move);
        step.map_or_else(|| Next::Cannot(words.say("errand-no-way")), Next::Play)
    }

    fn attack(&self, view: View<'_>, words: &Words) -> Next {
        let odds = match view.scene() {
            Scene::Fight(foe) => view.odds(foe),
            _ => None,
        };
        match odds {
            None if self.has_begun() => Next::Done(None),
            Some(_) if self.weapon_broke => Next::Done(None),
            Some(odds) if odds.next_blow_could_kill && view.check(Command::Attack).is_ok() => {
                Next::Cannot(words.say("errand-could-die"))
            }
            _ => Next::Play(Command::Attack),
        }
    }

    /// Whether the next step is still free: a thing may have come back since it was planned.
    fn can_step_on(&self, view: View<'_>) -> bool {
        self.steps.last().is_some_and(|&step| view.can_step(step))
    }

    fn approach(&mut self, target: Target, view: View<'_>, words: &Words) -> Next {
        let only_walks = matches!(self.errand, Errand::Go(_));
        let is_visiting = matches!(view.scene(), Scene::Npc(_));
        if let Some(refusal) = view
            .check(Command::Wait)
            .err()
            .filter(|_| view.pace().is_none() && (only_walks || !is_visiting))
        {
            return Next::Cannot(words.refusal(view, refusal));
        }
        let is_gathering = matches!(self.errand, Errand::Gather(..));
        let is_wanted = |thing| {
            target.matches(view, thing)
                && (!is_gathering || view.pack()[view.world()[thing].kind].harvest.is_some())
        };
        if self.goal.is_none() || !(self.steps.is_empty() || self.can_step_on(view)) {
            // Of several sources of an item, one that can be harvested comes first.
            let workable = self.paths.route_over(
                view.map(),
                view.actor().pos,
                crossing(view, true),
                |thing| is_wanted(thing) && (only_walks || view.check_touch(thing).is_ok()),
            );
            let Some(Route { steps, facing, target, .. }) = workable.or_else(|| {
                self.paths.route_over(
                    view.map(),
                    view.actor().pos,
                    crossing(view, false),
                    is_wanted,
                )
            }) else {
                return Next::Cannot(not_found(target, view, words, is_wanted));
            };
            (self.steps, self.goal) = (steps, Some((facing, target)));
            self.quarry = Some(target).filter(|_| matches!(self.errand, Errand::Touch(_)));
        }
        let Some((facing, thing)) = self.goal else { return Next::Done(None) };
        let name = words.name(&view.pack()[view.world()[thing].kind].about);
        let refusal: Option<Refusal> = view.check_touch(thing).err().filter(|refusal| {
            !only_walks
                && (self.steps.is_empty()
                    || !matches!(refusal, Refusal::Unmet(it) if matches!(it.account(), Requirement::Lacking(Asset::Status(_)))))
        });
        if let Some(refusal) = refusal {
            return Next::Cannot(say!(
                words,
                "named",
                name = name,
                text = words.refusal(view, refusal)
            ));
        }
        if is_visiting {
            return Next::Play(Command::Leave);
        }
        let body = view.pack()[view.world()[thing].kind].body.as_ref();
        let stings =
            !only_walks && body.is_some_and(|body| Effect::can_harm(view.pack(), &body.on_touch));
        let strike =
            view.odds(thing).and_then(|odds| odds.skill).map(|it| Command::Cast(it, Some(facing)));
        if stings && strike.is_none() {
            return Next::Cannot(say!(words, "errand-touch", thing = name));
        }
        // Whoever was not beside the foe has not seen its odds.
        let is_touched = body.is_some_and(|body| !stings && !body.on_touch.is_empty());
        let danger = view.odds(thing).filter(|odds| {
            !odds.is_easy() && !odds.is_light && self.has_begun() && !only_walks && !is_touched
        });
        if let Some(odds) = danger.filter(|_| self.steps.is_empty()) {
            return Next::Cannot(say!(
                words,
                "errand-danger",
                thing = name,
                verdict = words.outlook(&odds).text
            ));
        }
        match self.steps.pop() {
            Some(step) => Next::Play(Command::Move(step)),
            None if only_walks => Next::Done(Some(say!(
                words,
                "errand-arrived",
                thing = name,
                way = Verb::from(facing).word()
            ))),
            None => {
                self.goal = None;
                Next::Play(strike.filter(|_| stings).unwrap_or(Command::Move(facing)))
            }
        }
    }
}

/// The tiles to walk over. One who is wary keeps off those that do them harm.
fn crossing(view: View<'_>, is_wary: bool) -> impl Fn(&Tile) -> bool {
    move |tile| if is_wary { view.can_cross_safely(tile) } else { view.can_cross(tile) }
}

fn not_found(
    target: Target,
    view: View<'_>,
    words: &Words,
    is_wanted: impl Fn(ThingId) -> bool,
) -> String {
    let (pack, here) = (view.pack(), view.actor().zone);
    let name = words.name(match target {
        Target::Kind(kind) => &pack[kind].about,
        Target::SourceOf(item) => &pack[item].about,
        Target::WayTo(zone) if zone == here => return words.say("errand-already-there"),
        Target::WayTo(zone) => &pack[zone].about,
        Target::Thing(thing) => &pack[view.world()[thing].kind].about,
    });
    let wanted = view
        .world()
        .things()
        .filter(|&(id, thing)| thing.presence != Presence::Gone && is_wanted(id));
    match wanted
        .map(|(_, thing)| thing)
        .min_by_key(|thing| (thing.zone != here, thing.presence != Presence::Here))
    {
        Some(thing) if thing.zone != here => say!(
            words,
            "errand-elsewhere",
            thing = name,
            zone = words.name(&pack[thing.zone].about)
        ),
        Some(thing) if thing.presence == Presence::Here => {
            say!(
                words,
                if pack.has_sight() { "errand-no-known-way" } else { "errand-cut-off" },
                thing = name
            )
        }
        Some(_) => say!(words, "errand-returning", thing = name),
        None => say!(
            words,
            if pack.has_sight() { "errand-unseen" } else { "errand-none" },
            thing = name
        ),
    }
}
