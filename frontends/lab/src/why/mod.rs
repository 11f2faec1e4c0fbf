//! Why nobody uses an item, a recipe or a skill, or why nobody wins, and what value would change that.

mod reach;
mod rivals;
mod thresholds;

use serde::Serialize;
use tomlquest_engine::analysis::trigger_path;
use tomlquest_engine::pack::{CounterId, ItemId, Number, Pack, RecipeId, Trigger};
use tomlquest_engine::source::nearest;

use crate::downfall::{Downfall, commonest_loss, foe_of};
use crate::game::Ending;
use crate::metric::Metric;
use crate::sim::{Lab, Plan, Run, SimError};
use crate::spread::rounded;
use crate::subject::Subject;
pub use rivals::Rival;
pub use thresholds::Threshold;

/// No more numbers than this are tried.
const MOST_NUMBERS: usize = 10;
/// A smaller gain, in points, could be luck.
const LEAST_GAIN: f64 = 20.0;

/// What is asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Item(ItemId),
    Recipe(RecipeId),
    Skill(CounterId),
}

/// An answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The dotted key of the record that was asked about, unless it was the win.
    pub key: Option<String>,
    /// What was played, by whom.
    pub games: String,
    /// The share of the games that used it, or won.
    pub percent: f64,
    /// The share that would count as enough.
    pub wanted_percent: f64,
    /// If no game had it, what stood in the way of each source.
    pub obstacles: Vec<String>,
    /// What of its sort the games used instead, the most alike first.
    pub rivals: Vec<Rival>,
    /// Why most games were not won.
    pub downfall: Option<Downfall>,
    /// For each number that bears on it, the nearest value at which enough games would.
    pub thresholds: Vec<Threshold>,
    /// How many more were not tried, since it was stopped.
    pub untried: usize,
}

impl Topic {
    /// By its id, or by its dotted key where a recipe has an item's id.
    fn find(pack: &Pack, text: &str) -> Result<Self, SimError> {
        let (table, id) = text.split_once('.').unwrap_or(("", text));
        let is_in = |name: &str| table.is_empty() || table == name;
        let skills = || pack.skills().map(|(id, _)| id);
        let found = (pack.items.find(id).filter(|_| is_in("items")).map(Self::Item))
            .or_else(|| {
                skills().find(|&it| pack.counters.key(it) == id && is_in("skills")).map(Self::Skill)
            })
            .or_else(|| pack.recipes.find(id).filter(|_| is_in("recipes")).map(Self::Recipe));
        found.ok_or_else(|| {
            let ids = pack
                .items
                .keys()
                .chain(pack.recipes.keys())
                .chain(skills().map(|it| pack.counters.key(it)));
            let help = nearest(id, ids).map(|it| format!("did you mean `{it}`?"));
            SimError::input(
                &format!("the pack has no item, recipe or skill `{text}`"),
                help.as_deref(),
            )
        })
    }

    fn id(self, pack: &Pack) -> &str {
        match self {
            Self::Item(id) => pack.items.key(id),
            Self::Recipe(id) => pack.recipes.key(id),
            Self::Skill(id) => pack.counters.key(id),
        }
    }

    fn key(self, pack: &Pack) -> String {
        let table = match self {
            Self::Item(_) => "items",
            Self::Recipe(_) => "recipes",
            Self::Skill(_) => "skills",
        };
        format!("{table}.{}", self.id(pack))
    }

    /// The share of some games that used it.
    fn percent(self, run: &Run) -> f64 {
        let games = match self {
            Self::Item(id) => run.tally.items.get(&id).map(|it| it.used),
            Self::Recipe(id) => run.tally.recipes.get(&id).copied(),
            Self::Skill(id) => run.tally.skills.get(&id).map(|it| it.used),
        };
        rounded(100.0 * games.unwrap_or(0) as f64 / run.tally.games as f64, 1)
    }

    /// Its own numbers, those of the recipes that make it or of what it makes, and any other that is filed under its id.
    fn numbers(self, pack: &Pack, all: &[Number]) -> Vec<Number> {
        let kin: Vec<Self> = match self {
            Self::Item(id) => reach::recipes_for(pack, id).map(Self::Recipe).collect(),
            Self::Recipe(id) => pack[id].makes.iter().map(|&(item, _)| Self::Item(item)).collect(),
            Self::Skill(_) => Vec::new(),
        };
        let records = [self].into_iter().chain(kin).flat_map(|it| under(all, it.key(pack)));
        let names_it = |it: &&Number| {
            !it.key.starts_with("recipes.")
                && it.key.split('.').skip(2).any(|key| key == self.id(pack))
        };
        records.chain(all.iter().filter(names_it)).cloned().collect()
    }
}

fn under(all: &[Number], record: String) -> impl Iterator<Item = &Number> {
    all.iter()
        .filter(move |it| it.key.strip_prefix(&record).is_some_and(|rest| rest.starts_with('.')))
}

/// The numbers of the foe that most games end at and of its skills, or else of the pack's fights and its player.
fn numbers_of_a_loss(run: &Run, all: &[Number]) -> Vec<Number> {
    let pack = run.start.pack();
    let foe = commonest_loss(run).and_then(|(ending, ..)| foe_of(ending));
    let skills = foe
        .iter()
        .flat_map(|&it| &pack[it].body)
        .flat_map(|it| &it.skills)
        .map(|&it| Trigger::Casting(it));
    let own = foe
        .map(Trigger::Clearing)
        .into_iter()
        .chain(skills)
        .map(|it| trigger_path(pack, it).join("."));
    let is_a_reward = |it: &&Number| {
        it.key.split('.').nth(2).is_some_and(|key| ["xp", "drops", "respawn"].contains(&key))
    };
    own.chain(["player".to_owned()])
        .flat_map(|it| under(all, it))
        .filter(|it| !is_a_reward(it))
        .cloned()
        .collect()
}

/// Asks about the item, the recipe or the skill with an id, or with none, about the win.
pub fn why(
    lab: &Lab<'_>,
    subject: &Subject,
    id: Option<&str>,
    plan: Plan,
) -> Result<Explanation, SimError> {
    let pack = &subject.loaded.pack;
    let topic = id.map(|id| Topic::find(pack, id)).transpose()?;
    let (run, all) =
        (lab.run(&subject.start(&[])?, plan, &mut |_, _| {})?, subject.written.numbers());
    let won = rounded(
        100.0 * run.tally.games_that(|it| it == Ending::Won) as f64 / run.tally.games as f64,
        1,
    );
    let rivals = topic.map(|it| rivals::of(it, &run, &all)).unwrap_or_default();
    // What comes late can be used only in the games that get so far.
    let wanted_percent = rivals
        .iter()
        .map(|it| it.percent / 2.0)
        .reduce(f64::max)
        .map_or(50.0, |it| it.round().max(10.0));
    let percent = topic.map_or(won, |it| it.percent(&run));
    let (path, mut numbers) = match topic {
        None => (Metric::WIN_RATE.to_owned(), numbers_of_a_loss(&run, &all)),
        Some(it @ Topic::Recipe(_)) => {
            (format!("{}.percent", it.key(pack)), it.numbers(pack, &all))
        }
        Some(it) => (format!("{}.used.percent", it.key(pack)), it.numbers(pack, &all)),
    };
    numbers.truncate(if percent < wanted_percent { MOST_NUMBERS } else { 0 });
    let wanted_percent = if numbers.is_empty() {
        wanted_percent
    } else {
        wanted_percent.max((percent + percent.min(LEAST_GAIN)).round())
    };
    let (count, goal) = (numbers.len(), (Metric::parse(&path, pack, plan)?, wanted_percent));
    let thresholds = thresholds::of(lab, subject, numbers, goal, plan)?;
    Ok(Explanation {
        key: topic.map(|it| it.key(pack)),
        games: crate::summary::Summary::in_brief(pack, run.plan, &run.tally).title(),
        obstacles: topic.map(|it| reach::obstacles(it, &run)).unwrap_or_default(),
        downfall: topic.is_none().then(|| Downfall::of_commonest(&run)).flatten(),
        untried: count - thresholds.len(),
        thresholds,
        percent,
        wanted_percent,
        rivals,
    })
}
