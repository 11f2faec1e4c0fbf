//! Tab completion.

use tomlquest_engine::game::{Command, Scene, View};
use tomlquest_engine::pack::Direction;

use super::Verb;
use super::names::{Candidate, Catalogue, Nearness, fold};
use super::parse::items_for;
use crate::words::Words;

/// What can be typed right now. It owns its words, so that a prompt on another thread can keep it.
#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// Offered on an empty line.
    suggestion: Option<String>,
    verbs: Vec<VerbEntry>,
}

#[derive(Clone, Debug)]
struct VerbEntry {
    /// In the player's language, then in English.
    words: [String; 2],
    suits_scene: bool,
    /// Each argument by name, then by id.
    arguments: Vec<[String; 2]>,
}

fn spellings<T>(candidates: Vec<Candidate<'_, T>>, up_to: Nearness) -> Vec<[String; 2]> {
    let near = candidates.into_iter().filter(|candidate| candidate.nearness <= up_to);
    near.map(|candidate| [candidate.name.to_lowercase(), candidate.id.to_owned()]).collect()
}

impl Completions {
    pub fn new(
        view: View<'_>,
        words: &Words,
        suggestion: Option<String>,
        saves: &[String],
    ) -> Self {
        let catalogue = Catalogue { view, words };
        let targets = |verb, up_to| spellings(catalogue.targets(verb), up_to);
        let entry = |&verb: &Verb| {
            let arguments = match verb {
                Verb::Go => targets(None, Nearness::AtHand),
                Verb::Gather => targets(Some(verb), Nearness::Related),
                Verb::Visit | Verb::Fight | Verb::Enter | Verb::Open => {
                    targets(Some(verb), Nearness::AtHand)
                }
                Verb::Face => Vec::from_iter(
                    Direction::ALL.map(|way| [Verb::from(way).local(words), way.word().to_owned()]),
                ),
                Verb::Buy if view.round().is_some() => {
                    spellings(catalogue.counters(Command::Learn), Nearness::AtHand)
                }
                Verb::Target => spellings(catalogue.foes(), Nearness::AtHand),
                Verb::Vote => spellings(catalogue.seats(), Nearness::AtHand),
                Verb::Accuse | Verb::Trust | Verb::Ask => {
                    spellings(catalogue.everyone(), Nearness::AtHand)
                }
                Verb::Claim => spellings(catalogue.roles(), Nearness::AtHand),
                Verb::Report => Vec::from(
                    ["enemies", "friends"]
                        .map(|it| [words.say(&format!("word-{it}")), it.to_owned()]),
                ),
                Verb::Start => spellings(catalogue.songs(), Nearness::AtHand),
                Verb::Buy
                | Verb::Sell
                | Verb::Use
                | Verb::Wield
                | Verb::Equip
                | Verb::Unequip
                | Verb::Drop
                | Verb::Throw
                | Verb::Store
                | Verb::Take => spellings(items_for(catalogue, verb), Nearness::AtHand),
                Verb::Craft => spellings(catalogue.recipes(), Nearness::AtHand),
                Verb::Make | Verb::Fetch | Verb::Pin => {
                    spellings(catalogue.recipes(), Nearness::Elsewhere)
                }
                Verb::Hints => {
                    Vec::from_iter(crate::runs::Hints::ALL.map(|it| {
                        [words.say(&format!("word-{}", it.word())), it.word().to_owned()]
                    }))
                }
                Verb::Cast => spellings(
                    catalogue.counters(|skill| Command::Cast(skill, None)),
                    Nearness::AtHand,
                ),
                Verb::Charge => spellings(catalogue.counters(Command::Charge), Nearness::AtHand),
                Verb::Learn => spellings(catalogue.counters(Command::Learn), Nearness::AtHand),
                Verb::Accept => spellings(catalogue.quests(), Nearness::AtHand),
                Verb::Say => spellings(catalogue.answers(), Nearness::AtHand),
                Verb::Choose => spellings(catalogue.starts(), Nearness::AtHand),
                Verb::Inspect => spellings(catalogue.subjects(), Nearness::Related),
                Verb::Attack => vec![[words.say("word-all"), "all".to_owned()]],
                Verb::Save | Verb::Load | Verb::Delete => {
                    saves.iter().map(|name| [name.clone(), name.clone()]).collect()
                }
                _ => Vec::new(),
            };
            VerbEntry {
                words: [verb.local(words), verb.word().to_owned()],
                suits_scene: suits(verb, view) && verb.applies_to(view.pack()),
                arguments,
            }
        };
        Self { suggestion, verbs: Verb::ALL.iter().map(entry).collect() }
    }

    /// The ways to go on from the text before the cursor, and the byte that they replace from.
    pub fn complete(&self, typed: &str) -> (usize, Vec<String>) {
        let line = typed.trim_start();
        if let Some(suggestion) = self.suggestion.clone().filter(|_| line.is_empty()) {
            return (0, vec![suggestion]);
        }
        let Some((verb, rest)) = line.split_once(' ') else {
            return (typed.len() - line.len(), self.complete_verb(line));
        };
        let rest = rest.trim_start();
        let verb =
            self.verbs.iter().find(|entry| entry.words.iter().any(|word| fold(word) == fold(verb)));
        let arguments = verb.map_or(&[][..], |verb| &verb.arguments);
        // Someone who has typed a hyphen is writing an id.
        let order = if rest.contains('-') { [1, 0] } else { [0, 1] };
        let begun = |spellings: &[String; 2]| {
            order
                .into_iter()
                .map(|which| &spellings[which])
                .find(|text| fold(text).starts_with(&fold(rest)))
                .cloned()
        };
        let mut found: Vec<String> = arguments.iter().filter_map(begun).collect();
        found.sort();
        found.dedup();
        (typed.len() - rest.len(), found)
    }

    /// Verbs of another scene are offered only when no other fits.
    fn complete_verb(&self, typed: &str) -> Vec<String> {
        let begun = |entry: &VerbEntry| {
            let word = entry.words.iter().find(|word| fold(word).starts_with(&fold(typed)))?;
            Some(format!("{word}{}", if entry.arguments.is_empty() { "" } else { " " }))
        };
        let fitting: Vec<String> =
            self.verbs.iter().filter(|entry| entry.suits_scene).filter_map(begun).collect();
        if fitting.is_empty() { self.verbs.iter().filter_map(begun).collect() } else { fitting }
    }
}

fn suits(verb: Verb, view: View<'_>) -> bool {
    let scene = view.scene();
    let (on_map, visiting, fighting) =
        (scene == Scene::Explore, matches!(scene, Scene::Npc(_)), matches!(scene, Scene::Fight(_)));
    match verb {
        Verb::Buy if scene == Scene::Showdown => true,
        Verb::Up | Verb::Down | Verb::Left | Verb::Right | Verb::Wait | Verb::Go | Verb::Drop => {
            on_map
        }
        Verb::Make
        | Verb::Fetch
        | Verb::Tidy
        | Verb::Gather
        | Verb::Take
        | Verb::Visit
        | Verb::Fight
        | Verb::Enter
        | Verb::Open => on_map || visiting,
        Verb::Throw | Verb::Face | Verb::Explore => on_map,
        Verb::Craft => {
            visiting || (on_map && view.pack().recipes.iter().any(|(_, it)| it.is_by_hand))
        }
        Verb::Buy | Verb::Sell | Verb::Repair | Verb::Store => visiting,
        Verb::Leave => visiting || matches!(scene, Scene::Talk(_)),
        Verb::Wield | Verb::Attack | Verb::Target | Verb::Flee => fighting,
        Verb::Use | Verb::Cast | Verb::Charge => on_map || fighting,
        Verb::Learn => visiting || (on_map && view.perks_on_offer().is_some()),
        Verb::Accept | Verb::Refuse | Verb::Say | Verb::Choose => !on_map && !fighting,
        Verb::Strike | Verb::Hold | Verb::Again => scene == Scene::Rhythm,
        Verb::Back | Verb::Yes | Verb::No => false,
        _ => true,
    }
}
