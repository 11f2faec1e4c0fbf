//! From a command to text that the prompt accepts.

use tomlquest_engine::analysis::Chore;
use tomlquest_engine::game::{Command, Count, Pick, Remark, View};
use tomlquest_engine::pack::{About, Chord, Direction, Id, Pack};

use super::{Errand, Request, Target, Verb, fold, parse};
use crate::words::Words;

impl From<Direction> for Verb {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::Up,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
        }
    }
}

/// A verb, what it names, and how many.
struct Parts<'a> {
    verb: Verb,
    id: Option<String>,
    about: Option<&'a About>,
    count: Count,
    /// A direction or a tile.
    place: Option<String>,
}

impl<'a> Parts<'a> {
    fn bare(verb: Verb) -> Self {
        Self { verb, id: None, about: None, count: Count::ONE, place: None }
    }

    fn of(pack: &'a Pack, command: Command) -> Self {
        let naming = |verb, id: &str, about| Self {
            id: Some(id.to_owned()),
            about: Some(about),
            ..Self::bare(verb)
        };
        let playing = |verb, chord: Chord, beat: Option<u32>| {
            let text =
                format!("{chord}{}", beat.map(|beat| format!(" at {beat}")).unwrap_or_default());
            Self {
                id: Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
                ..Self::bare(verb)
            }
        };
        let picking = |verb, pick, count| match pick {
            Pick::Item(item) => Self {
                verb,
                id: Some(pack.items.key(item).to_owned()),
                about: Some(&pack[item].about),
                count,
                place: None,
            },
            Pick::Slot(slot) => Self {
                verb,
                id: Some(format!("@{}", u64::from(slot) + 1)),
                about: None,
                count,
                place: None,
            },
            _ => Self::bare(verb),
        };
        match command {
            Command::Move(direction) => Self::bare(direction.into()),
            Command::Use(pick) => picking(Verb::Use, pick, Count::ONE),
            Command::Wield(pick) => picking(Verb::Wield, pick, Count::ONE),
            Command::Equip(pick) => picking(Verb::Equip, pick, Count::ONE),
            Command::Unequip(pick) => picking(Verb::Unequip, pick, Count::ONE),
            Command::BuyBack(place) => picking(Verb::Buy, Pick::Slot(place), Count::ONE),
            Command::Target(place) => {
                Self { id: Some((u64::from(place) + 1).to_string()), ..Self::bare(Verb::Target) }
            }
            Command::Drop(pick, count) => picking(Verb::Drop, pick, count),
            Command::Store(pick, count) => picking(Verb::Store, pick, count),
            Command::Buy(item, count) => picking(Verb::Buy, Pick::Item(item), count),
            Command::Sell(pick, count) => picking(Verb::Sell, pick, count),
            Command::Take(pick, count) => picking(Verb::Take, pick, count),
            Command::Craft(recipe, count) => Self {
                verb: Verb::Craft,
                id: Some(pack.recipes.key(recipe).to_owned()),
                about: Some(&pack[recipe].about),
                count,
                place: None,
            },
            Command::Cast(id, direction) => Self {
                place: direction.map(|way| way.word().to_owned()),
                ..naming(Verb::Cast, pack.counters.key(id), &pack[id].about)
            },
            Command::Charge(id) => naming(Verb::Charge, pack.counters.key(id), &pack[id].about),
            Command::Learn(id) if pack[id].perk.is_some() && pack.showdown.is_some() => {
                naming(Verb::Buy, pack.counters.key(id), &pack[id].about)
            }
            Command::Strike(chord, beat) => playing(Verb::Strike, chord, beat),
            Command::Hold(chord, beat) => playing(Verb::Hold, chord, beat),
            Command::Vote(seat) => {
                Self { id: Some((seat.index() + 1).to_string()), ..Self::bare(Verb::Vote) }
            }
            Command::Remark(remark) => {
                let seat =
                    remark.subject().map(|it| (it.index() + 1).to_string()).unwrap_or_default();
                let (verb, id) = match remark {
                    Remark::Claim(_, role) => {
                        (Verb::Claim, format!("{seat} {}", pack.roles.key(role)))
                    }
                    Remark::Accuse(_) => (Verb::Accuse, seat),
                    Remark::Trust(_) => (Verb::Trust, seat),
                    Remark::Report(are_enemies) => {
                        (Verb::Report, if are_enemies { "enemies" } else { "friends" }.to_owned())
                    }
                    _ => (Verb::Ask, seat),
                };
                Self { id: Some(id), ..Self::bare(verb) }
            }
            Command::Again => Self::bare(Verb::Again),
            Command::Fire => Self::bare(Verb::Fire),
            Command::Learn(id) => naming(Verb::Learn, pack.counters.key(id), &pack[id].about),
            Command::Accept(id) => naming(Verb::Accept, pack.quests.key(id), &pack[id].about),
            Command::Say(id) => naming(Verb::Say, pack.dialogues.key(id), &pack[id].about),
            Command::Choose(id) => naming(Verb::Choose, pack.starts.key(id), &pack[id].about),
            Command::Throw(pick, to) => Self {
                place: Some(format!("{},{}", to.x, to.y)),
                ..picking(Verb::Throw, pick, Count::ONE)
            },
            Command::Face(way) => {
                Self { place: Some(way.word().to_owned()), ..Self::bare(Verb::Face) }
            }
            Command::Undo => Self::bare(Verb::Undo),
            Command::Restart => Self::bare(Verb::Restart),
            Command::Repair => Self::bare(Verb::Repair),
            Command::Leave => Self::bare(Verb::Leave),
            Command::Attack => Self::bare(Verb::Attack),
            Command::Flee => Self::bare(Verb::Flee),
            _ => Self::bare(Verb::Wait),
        }
    }

    fn join(&self, verb: &str, name: Option<&str>, all: &str) -> String {
        let count = match self.count {
            Count::ONE => None,
            Count::Exactly(count) => Some(count.to_string()),
            _ => Some(all.to_owned()),
        };
        [Some(verb), name, count.as_deref(), self.place.as_deref()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// A command as scripts and recordings write it: English verbs and ids.
pub fn spell(pack: &Pack, command: Command) -> String {
    let parts = Parts::of(pack, command);
    let plain = parts.join(parts.verb.word(), parts.id.as_deref(), "all");
    let Some((start, count)) = plain.rsplit_once(' ').filter(|_| parts.count != Count::ONE) else {
        return plain;
    };
    // In some language, the id and the count together may be another record's name.
    let whole = fold(&plain[parts.verb.word().len() + 1..]);
    let mut names = pack
        .items
        .iter()
        .map(|(_, it)| &it.about)
        .chain(pack.recipes.iter().map(|(_, it)| &it.about));
    let is_clash = |name: &str| name.ends_with(count) && fold(name) == whole;
    if names.any(|about| about.name.in_each_language().any(is_clash)) {
        format!("{start} x{count}")
    } else {
        plain
    }
}

/// Spells as a player would type: in their language, with names.
#[derive(Clone, Copy)]
pub(crate) struct Speller<'a> {
    pub view: View<'a>,
    pub words: &'a Words,
}

impl Speller<'_> {
    pub fn command(self, command: Command) -> String {
        self.surely(&Parts::of(self.view.pack(), command), &Request::Play(command))
    }

    /// `verb` must be the one that gives this errand.
    pub fn errand(self, verb: Verb, errand: Errand) -> String {
        let pack = self.view.pack();
        let (target, count) = match errand {
            Errand::Gather(target, count) => (Some(target), Count::Exactly(count)),
            Errand::Go(target) | Errand::Touch(target) => (Some(target), Count::ONE),
            Errand::Chore(Chore::Make(recipe, times) | Chore::Fetch(recipe, times)) => {
                let parts = Parts {
                    verb,
                    ..Parts::of(pack, Command::Craft(recipe, Count::Exactly(times)))
                };
                return self.surely(&parts, &Request::Errand(errand));
            }
            Errand::Explore | Errand::Chore(_) => return verb.local(self.words),
            Errand::WalkTo(to) => return format!("{} {},{}", verb.local(self.words), to.x, to.y),
            _ => (None, Count::All),
        };
        let (id, about) = match target {
            Some(Target::Kind(kind)) => Some((pack.kinds.key(kind).to_owned(), &pack[kind].about)),
            Some(Target::Thing(thing)) => {
                let kind = self.view.world()[thing].kind;
                return self.errand(verb, Errand::Touch(Target::Kind(kind)));
            }
            Some(Target::SourceOf(item)) => {
                Some((pack.items.key(item).to_owned(), &pack[item].about))
            }
            _ => None,
        }
        .unzip();
        self.surely(&Parts { verb, id, about, count, place: None }, &Request::Errand(errand))
    }

    /// By name if that is understood as meant, and else by id.
    fn surely(self, parts: &Parts<'_>, meant: &Request) -> String {
        let (verb, all) = (parts.verb.local(self.words), self.words.say("word-all"));
        let by_name = parts
            .about
            .map(|about| parts.join(&verb, Some(&self.words.name(about).to_lowercase()), &all));
        let by_name =
            by_name.filter(|text| parse(text, self.view, self.words).as_ref() == Ok(meant));
        by_name.unwrap_or_else(|| parts.join(&verb, parts.id.as_deref(), &all))
    }
}
