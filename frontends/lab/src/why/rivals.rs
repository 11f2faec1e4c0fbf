//! What the games used in the place of something, and how its numbers differ.

use indexmap::IndexMap;
use serde::Serialize;
use tomlquest_engine::pack::{Consequence, Effect, Held, Number, Pack};

use super::{Topic, reach, under};
use crate::knob::Knob;
use crate::sim::Run;

const MOST_RIVALS: usize = 3;

/// Something of the same sort that more games used.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rival {
    /// Its id.
    pub id: String,
    /// The share of the games that used it.
    pub percent: f64,
    /// Each number in which the two differ: its key in the record, the rival's, and the other's. `needs` are a recipe's.
    pub differences: Vec<(String, Option<String>, Option<String>)>,
}

/// Whether two lists of effects both harm, or both heal, or both give a status.
fn do_alike(pack: &Pack, lists: [&[Effect]; 2]) -> bool {
    let sorts = lists.map(|effects| {
        let sort =
            |it: Consequence| if it.heals() { None } else { Some(std::mem::discriminant(&it)) };
        Vec::from_iter(pack.consequences(effects).map(sort))
    });
    sorts[0].iter().any(|it| sorts[1].contains(it))
}

fn are_alike(pack: &Pack, one: Topic, other: Topic) -> bool {
    match (one, other) {
        (Topic::Item(one), Topic::Item(other)) => {
            let (one, other) = (&pack[one], &pack[other]);
            match (one.tool, other.tool) {
                (Some(one), Some(other)) => one.kind == other.kind,
                (Some(_), None) | (None, Some(_)) => false,
                _ if one.weapon.or(other.weapon).is_some() => {
                    one.weapon.and(other.weapon).is_some()
                }
                _ => {
                    one.armor.and(other.armor).is_some()
                        || one.worn.iter().any(|it| other.worn.contains(it))
                        || one.throw.as_ref().and(other.throw.as_ref()).is_some()
                        || do_alike(pack, [&one.on_use, &other.on_use])
                }
            }
        }
        (Topic::Recipe(one), Topic::Recipe(other)) => {
            let made = |id: tomlquest_engine::pack::RecipeId| pack[id].makes.iter().map(|it| it.0);
            made(one).any(|one| {
                made(other).any(|other| {
                    one == other || are_alike(pack, Topic::Item(one), Topic::Item(other))
                })
            })
        }
        (Topic::Skill(one), Topic::Skill(other)) => pack[one]
            .skill
            .as_ref()
            .zip(pack[other].skill.as_ref())
            .is_some_and(|(one, other)| do_alike(pack, [&one.effects, &other.effects])),
        _ => false,
    }
}

/// Its numbers by their keys in its record, with those of its first recipe or of what it makes.
fn figures<'a>(topic: Topic, pack: &Pack, all: &'a [Number]) -> IndexMap<&'a str, &'a Number> {
    let kin = match topic {
        Topic::Item(id) => reach::recipes_for(pack, id).next().map(Topic::Recipe),
        Topic::Recipe(id) => pack[id].makes.first().map(|it| Topic::Item(it.0)),
        Topic::Skill(_) => None,
    };
    let numbers = [topic].into_iter().chain(kin).flat_map(|it| under(all, it.key(pack)));
    numbers.filter_map(|it| Some((it.key.splitn(3, '.').nth(2)?, it))).collect()
}

pub(super) fn of(topic: Topic, run: &Run, all: &[Number]) -> Vec<Rival> {
    let (pack, tally) = (&**run.start.pack(), &run.tally);
    let had = (tally.items.keys().map(|&it| Topic::Item(it)))
        .chain(tally.recipes.keys().map(|&it| Topic::Recipe(it)))
        .chain(tally.skills.keys().map(|&it| Topic::Skill(it)));
    let own = figures(topic, pack, all);
    let size = |it: &Number| Knob::of(it.clone()).now().unwrap_or(0).abs() as f64;
    let shown = |it: Option<&&Number>| {
        it.map(|&it| match &it.held {
            Held::Formula(text) => format!("\"{text}\""),
            _ => Knob::of(it.clone()).toml(Knob::of(it.clone()).now().unwrap_or(0)),
        })
    };
    let rival = |other: Topic| {
        let theirs = figures(other, pack, all);
        let keys =
            Vec::from_iter(theirs.keys().chain(own.keys().filter(|&it| !theirs.contains_key(it))));
        let gap = |key: &&&str| {
            own.get(**key)
                .zip(theirs.get(**key))
                .map_or(1.0, |(one, other)| (size(one).ln_1p() - size(other).ln_1p()).abs())
        };
        let differences =
            keys.iter().map(|&&key| (key.to_owned(), shown(theirs.get(key)), shown(own.get(key))));
        let differences = differences.filter(|it| it.1 != it.2).collect();
        (
            keys.iter().map(gap).sum::<f64>(),
            Rival { id: other.id(pack).to_owned(), percent: other.percent(run), differences },
        )
    };
    let is_rival = |&it: &Topic| it.percent(run) > topic.percent(run) && are_alike(pack, topic, it);
    let mut rivals = Vec::from_iter(had.filter(is_rival).map(rival));
    rivals.sort_by(|one, other| one.0.total_cmp(&other.0));
    rivals.into_iter().take(MOST_RIVALS).map(|it| it.1).collect()
}
