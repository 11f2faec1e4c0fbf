//! A game's commands, as a sentence for each errand.

use tomlquest_engine::game::{Command, Count, Event, Events, Game, Pick, Scene, SeatId, View};
use tomlquest_engine::pack::{About, Direction, Pos, Role};

const WAIT: &str = "wait a turn";
const PACE: &str = "walk about";
/// No more tiles are listed in one sentence.
const MOST_PLACES: usize = 6;

/// One errand.
struct Line {
    what: String,
    /// The tiles that it is done at.
    places: Vec<Pos>,
    /// What is done in the fight, the visit or the talk, each so many times.
    parts: Vec<(String, u32)>,
    times: u32,
}

#[derive(Default)]
pub(super) struct Walkthrough {
    lines: Vec<Line>,
    /// The tiles of the walk since the last line, less any that it came back over.
    walk: Vec<Pos>,
    /// The steps that went round in circles, and so only let time pass.
    paced: u32,
}

fn name(about: &About) -> &str {
    about.name.get("")
}

fn times(text: &str, times: u32) -> String {
    if times > 1 { format!("{text} {times} times") } else { text.to_owned() }
}

/// As words that can follow a colon. Nothing for a command that is not worth telling.
pub(crate) fn deed(view: View<'_>, command: Command) -> Option<String> {
    let (pack, player) = (view.pack(), view.player());
    let stacks = if matches!(command, Command::Take(..)) {
        view.chest().stacks()
    } else {
        player.bag.stacks()
    };
    let item = match command.pick() {
        Some(Pick::Item(item)) => name(&pack[item].about),
        Some(Pick::Slot(slot)) => {
            stacks.get(slot as usize).map_or("", |it| name(&pack[it.item].about))
        }
        _ => "",
    };
    Some(match command {
        Command::Use(_) => format!("use {item}"),
        Command::Drop(..) => format!("drop {item}"),
        Command::Buy(..) => format!("buy {item}"),
        Command::Sell(..) => format!("sell {item}"),
        Command::Store(..) => format!("store {item}"),
        Command::Take(..) => format!("take {item}"),
        Command::Wield(_) => format!("wield {item}"),
        Command::Craft(recipe, _) => format!("craft {}", name(&pack[recipe].about)),
        Command::Cast(id, None) => format!("cast {}", name(&pack[id].about)),
        Command::Cast(id, Some(way)) => format!("cast {} {}", name(&pack[id].about), way.word()),
        Command::Charge(id) => format!("charge {}", name(&pack[id].about)),
        Command::Learn(id) => format!("learn {}", name(&pack[id].about)),
        Command::Accept(id) => format!("accept {}", name(&pack[id].about)),
        Command::Say(id) => format!("say “{}”", name(&pack[id].about).trim_end_matches('.')),
        Command::Choose(id) => format!("choose {}", name(&pack[id].about)),
        Command::Throw(_, to) => format!("throw {item} at {},{}", to.x, to.y),
        Command::Face(way) => format!("face {}", way.word()),
        Command::Equip(_) => format!("put on {item}"),
        Command::Unequip(_) => format!("take off {item}"),
        Command::Target(place) => format!("aim at foe {}", place + 1),
        Command::Repair => "repair".to_owned(),
        Command::Attack => "attack".to_owned(),
        Command::Flee => "flee".to_owned(),
        _ => return None,
    })
}

impl Walkthrough {
    pub fn of(start: &Game, commands: &[Command]) -> Vec<String> {
        let (mut game, mut story, mut events) = (start.clone(), Self::default(), Events::default());
        for &command in commands {
            let before = game.clone();
            events.clear();
            if game.apply(SeatId::FIRST, command, &mut events).is_ok() {
                story.add(&before, command, &events);
            }
        }
        story.finish()
    }

    pub fn add(&mut self, before: &Game, command: Command, events: &Events) {
        let view = before.view(SeatId::FIRST);
        let (pack, here) = (view.pack(), view.actor().pos);
        match (view.scene(), command) {
            (Scene::Explore, Command::Move(way)) => self.add_move(view, way, events),
            (Scene::Explore, Command::Wait) if view.turns_to_act(view.player().actor) > 0 => {}
            (Scene::Explore, Command::Wait) => self.begin(WAIT.to_owned(), Some(here)),
            (Scene::Explore | Scene::Choosing(_), _) => {
                let is_aimed = pack.has_aimed_areas && matches!(command, Command::Use(_));
                let facing = format!(", facing {},", view.player().powers.facing.word());
                let what =
                    deed(view, command).unwrap_or_default() + if is_aimed { &facing } else { "" };
                self.begin(what, Some(here).filter(|_| view.scene() == Scene::Explore));
            }
            (Scene::Rhythm, Command::Strike(..)) => self.add_part("play the song".to_owned(), 0),
            _ => {
                let count = match command {
                    Command::Buy(_, count) | Command::Craft(_, count) | Command::Sell(_, count) => {
                        count
                    }
                    _ => Count::ONE,
                };
                let count = if let Count::Exactly(count) = count { count } else { 1 };
                deed(view, command).into_iter().for_each(|part| self.add_part(part, count));
            }
        }
        let is_sought = matches!(command, Command::Move(way) if view.tile_towards(way).is_some_and(|it| it.thing.is_some()));
        for event in events.seen_by(SeatId::FIRST) {
            let outcome = match event {
                Event::Engaged { kind, .. } if !is_sought => {
                    self.begin(format!("fight off {}", name(&pack[kind].about)), None);
                    continue;
                }
                Event::Entered { zone } => format!("come to {}", name(&pack[zone].about)),
                Event::Revived { .. } => "fall, and come back".to_owned(),
                Event::SongEnded { is_passed, .. } => {
                    if is_passed { "pass" } else { "fail" }.to_owned()
                }
                _ => continue,
            };
            if let Some(&pos) = self.walk.last() {
                self.begin("come to stand".to_owned(), Some(pos));
            }
            self.add_part(outcome, 1);
        }
    }

    fn add_move(&mut self, view: View<'_>, way: Direction, events: &Events) {
        let (pack, to) = (view.pack(), view.actor().pos.step(way));
        let Some(tile) = view.map().get(to) else {
            return self.begin(format!("go {} off the edge", way.word()), Some(view.actor().pos));
        };
        if pack[tile.terrain].slides.is_some() && tile.thing.is_none() {
            return self.begin(format!("slide {}", way.word()), Some(view.actor().pos));
        }
        let Some(kind) = tile.thing.map(|thing| &pack[view.world()[thing].kind]) else {
            return match pack[tile.terrain].on_stand.is_empty() || view.player().powers.flies {
                true => self.step(view.actor().pos, to),
                false => {
                    self.begin(format!("step onto {}", name(&pack[tile.terrain].about)), Some(to))
                }
            };
        };
        let verb = match kind.role {
            Role::Monster if pack.fight.on_map => "strike",
            Role::Monster => "fight",
            Role::Pushable => {
                return self.begin(format!("push {} {}", name(&kind.about), way.word()), Some(to));
            }
            Role::Scenery => "touch",
            Role::Door | Role::Container => "open",
            Role::Npc => "visit",
            Role::Portal => "go through",
            Role::Pickup => "pick up",
            _ => "harvest",
        };
        self.begin(format!("{verb} {}", name(&kind.about)), Some(to));
        for event in events.seen_by(SeatId::FIRST) {
            if let Event::Spent { item, count } = event {
                self.add_part(format!("spend {count} {}", name(&pack[item].about)), 1);
            }
        }
    }

    fn step(&mut self, from: Pos, to: Pos) {
        self.walk.extend(self.walk.is_empty().then_some(from));
        if let Some(earlier) = self.walk.iter().rposition(|&pos| pos == to) {
            self.paced += (self.walk.len() - earlier) as u32;
            self.walk.truncate(earlier);
        }
        self.walk.push(to);
    }

    fn begin(&mut self, what: String, place: Option<Pos>) {
        // A step back and forth may only be to turn round.
        let paced = Some(std::mem::take(&mut self.paced)).filter(|&steps| steps > 2);
        self.walk.clear();
        (0..paced.unwrap_or(0)).for_each(|_| self.begin(PACE.to_owned(), None));
        match self.lines.last_mut().filter(|last| last.what == what && last.parts.is_empty()) {
            Some(last) => {
                last.times += 1;
                last.places.extend(place.filter(|place| !last.places.contains(place)));
            }
            None => self.lines.push(Line {
                what,
                places: place.into_iter().collect(),
                parts: Vec::new(),
                times: 1,
            }),
        }
    }

    fn add_part(&mut self, part: String, count: u32) {
        if self.lines.is_empty() {
            self.begin("begin".to_owned(), None);
        }
        let Some(Line { parts, .. }) = self.lines.last_mut() else { return };
        match parts.last_mut().filter(|(last, _)| *last == part) {
            Some((_, times)) => *times += count,
            None => parts.push((part, count)),
        }
    }

    /// The same for two ways that end by doing the same, wherever they do.
    pub fn last_deed(&self) -> Option<(String, Option<String>)> {
        let last = self.lines.last().filter(|_| self.walk.is_empty())?;
        Some((last.what.clone(), last.parts.last().map(|(part, _)| part.clone())))
    }

    pub fn finish(mut self) -> Vec<String> {
        if let Some(&pos) = self.walk.last() {
            self.begin("come to stand".to_owned(), Some(pos));
        }
        self.lines.into_iter().map(Line::sentence).collect()
    }
}

impl Line {
    fn sentence(self) -> String {
        let what = match self.what.as_str() {
            WAIT if self.times > 1 => format!("wait {} turns", self.times),
            PACE => format!("{PACE} for {} steps", self.times),
            what => times(what, self.times),
        };
        let places = Vec::from_iter(self.places.iter().map(|pos| format!("{},{}", pos.x, pos.y)));
        let places = if places.len() > MOST_PLACES { Vec::new() } else { places };
        let places =
            if places.is_empty() { String::new() } else { format!(" at {}", places.join(" and ")) };
        let parts = Vec::from_iter(self.parts.iter().map(|(part, count)| times(part, *count)));
        let parts =
            if parts.is_empty() { String::new() } else { format!(": {}", parts.join(", ")) };
        let (first, rest) = what.split_at(what.len().min(1));
        format!("{}{rest}{places}{parts}.", first.to_uppercase())
    }
}
