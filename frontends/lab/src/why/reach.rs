//! What stood between the games and something that none of them had.

use tomlquest_engine::analysis::trigger_path;
use tomlquest_engine::pack::{
    Asset, Consequence, CounterId, Effect, ItemId, KindId, Pack, RecipeId, Trigger,
};

use super::Topic;
use crate::sim::Run;

/// What lacks is followed back so many steps,
const MOST_STEPS: usize = 4;
/// by so many sources each.
const MOST_SOURCES: usize = 4;

pub(super) fn recipes_for(pack: &Pack, item: ItemId) -> impl Iterator<Item = RecipeId> {
    pack.recipes
        .iter()
        .filter(move |(_, it)| it.makes.iter().any(|&(made, _)| made == item))
        .map(|(id, _)| id)
}

struct Inquiry<'a> {
    run: &'a Run,
    pack: &'a Pack,
    /// The items to ask about, the first of them already asked.
    lacking: Vec<ItemId>,
}

/// A sentence for each source, and then for each source of what those lack.
pub(super) fn obstacles(topic: Topic, run: &Run) -> Vec<String> {
    let mut inquiry = Inquiry { run, pack: run.start.pack(), lacking: Vec::new() };
    let mut lines = match topic {
        Topic::Item(id) => {
            inquiry.lacking.extend((!run.tally.items.contains_key(&id)).then_some(id));
            Vec::new()
        }
        Topic::Recipe(id) if !run.tally.recipes.contains_key(&id) => vec![inquiry.recipe(id)],
        Topic::Skill(id) if !run.tally.skills.contains_key(&id) => inquiry.skill(id),
        Topic::Recipe(_) | Topic::Skill(_) => Vec::new(),
    };
    for step in 0..MOST_STEPS {
        let Some(&item) = inquiry.lacking.get(step) else { break };
        lines.extend(inquiry.item(item));
    }
    lines
}

impl Inquiry<'_> {
    fn share(&self, games: usize) -> String {
        match games {
            0 => "no game".to_owned(),
            _ => format!(
                "{:.0}% of the games",
                (100.0 * games as f64 / self.run.tally.games as f64).ceil()
            ),
        }
    }

    fn met(&self, kind: KindId) -> usize {
        self.run.tally.met.get(&kind).copied().unwrap_or(0)
    }

    /// What of a price no game had, or had enough of.
    fn shortfall(&mut self, price: &[(ItemId, u32)]) -> Option<String> {
        let most = |item| self.run.tally.items.get(&item).map_or(0, |it| it.most);
        let &(item, count) = price
            .iter()
            .filter(|&&(item, count)| most(item) < count.into())
            .min_by_key(|it| most(it.0))?;
        let (id, most) = (self.pack.items.key(item), most(item));
        if most == 0 && !self.lacking.contains(&item) {
            self.lacking.push(item);
        }
        Some(match most {
            0 => format!("takes {count} {id}, and no game had any"),
            _ => format!("takes {count} {id}, and no game had more than {most} at once"),
        })
    }

    fn recipe(&mut self, id: RecipeId) -> String {
        let (pack, recipe) = (self.pack, &self.pack[id]);
        let lists = |kind: &KindId| {
            pack[*kind].npc.iter().flat_map(|it| &it.recipes).flatten().any(|&it| it == id)
        };
        let is_at_hand =
            recipe.is_by_hand || pack.kinds.ids().filter(lists).any(|it| self.met(it) > 0);
        let zones = recipe
            .zones
            .as_ref()
            .filter(|it| !is_at_hand && !it.iter().any(|it| self.run.tally.zones.contains_key(it)));
        let obstacle = match zones.map(|it| Vec::from_iter(it.iter().map(|&it| pack.zones.key(it))))
        {
            Some(zones) if zones.is_empty() => "is offered by nobody whom a game met".to_owned(),
            Some(zones) => {
                format!("is offered only in {}, where no game came", zones.join(" and "))
            }
            None => self
                .shortfall(&recipe.needs)
                .unwrap_or("was within reach, and the bot chose not to make it".to_owned()),
        };
        format!("The recipe {} {obstacle}.", pack.recipes.key(id))
    }

    /// The triggers whose effects give something.
    fn gifts(&mut self, what: &str, gives: impl Fn(&Effect) -> bool) -> Vec<String> {
        let (pack, tally) = (self.pack, &self.run.tally);
        let sources = pack.triggers().into_iter().filter(|(_, effects)| effects.iter().any(&gives));
        let sentence = |(trigger, _): (Trigger, _)| {
            let fate = match trigger {
                Trigger::Clearing(kind) | Trigger::Visiting(kind) => {
                    let tool = pack[kind].harvest.as_ref().and_then(|it| it.tool);
                    let tools = Vec::from_iter(
                        pack.items
                            .iter()
                            .filter(|(_, it)| {
                                it.tool.zip(tool).is_some_and(|(it, need)| it.meets(need))
                            })
                            .map(|it| it.0),
                    );
                    match tool.filter(|_| !tools.iter().any(|it| tally.items.contains_key(it))) {
                        Some(need) => {
                            self.lacking.extend(
                                tools.first().filter(|it| !self.lacking.contains(it)).copied(),
                            );
                            format!(
                                ", which needs a tier {} {}, and no game had one",
                                need.tier,
                                pack.tool_kinds.key(need.kind)
                            )
                        }
                        None => format!(", which {} dealt with", self.share(self.met(kind))),
                    }
                }
                Trigger::Entering(zone) | Trigger::Emptying(zone) => {
                    format!(
                        ", where {} came",
                        self.share(tally.zones.get(&zone).map_or(0, |it| it.stay.games as usize))
                    )
                }
                Trigger::Reaching(level) => {
                    format!(".{level}, which {} reached", self.reached(level))
                }
                Trigger::Choosing(_) => ", which the bot did not choose".to_owned(),
                _ => String::new(),
            };
            format!("{what} comes from {}{fate}.", trigger_path(pack, trigger).join("."))
        };
        sources.take(MOST_SOURCES).map(sentence).collect()
    }

    fn reached(&self, level: u32) -> String {
        self.share(self.run.tally.levels.get(&level).map_or(0, |it| it.stay.games as usize))
    }

    fn offer(
        &mut self,
        (what, verb): (&str, &str),
        seller: KindId,
        price: &[(ItemId, u32)],
    ) -> String {
        let obstacle = match self.shortfall(price) {
            Some(shortfall) => format!("It {shortfall}"),
            None if self.met(seller) == 0 => "No game visited them".to_owned(),
            None => "The bot could have paid, and chose not to".to_owned(),
        };
        format!("{what} is {verb} by {}. {obstacle}.", self.pack.kinds.key(seller))
    }

    fn item(&mut self, item: ItemId) -> Vec<String> {
        let (pack, id) = (self.pack, self.pack.items.key(item));
        let mut lines =
            Vec::from_iter(recipes_for(pack, item).take(MOST_SOURCES).map(|it| self.recipe(it)));
        let deals = pack.kinds.iter().flat_map(|(seller, it)| {
            it.npc.iter().flat_map(|it| &it.sells).map(move |it| (seller, it))
        });
        lines.extend(
            deals
                .filter(|it| it.1.item == item)
                .take(MOST_SOURCES)
                .map(|(seller, it)| self.offer((id, "sold"), seller, &it.price)),
        );
        lines.extend(
            self.gifts(id, |it| Effect::gifts(std::slice::from_ref(it)).any(|it| it.0 == item)),
        );
        lines.extend(
            lines.is_empty().then(|| format!("Nothing in the pack gives, sells or makes {id}.")),
        );
        lines
    }

    fn skill(&mut self, skill: CounterId) -> Vec<String> {
        let (pack, id) = (self.pack, self.pack.counters.key(skill));
        let price = Vec::from_iter(
            pack[skill]
                .price
                .iter()
                .flat_map(|it| &it.items)
                .map(|&(item, count)| (item, count.low)),
        );
        let teachers = pack
            .kinds
            .iter()
            .filter(|(_, it)| it.npc.as_ref().is_some_and(|it| it.teaches.contains(&skill)));
        let mut lines = Vec::from_iter(
            teachers.take(MOST_SOURCES).map(|(it, _)| self.offer((id, "taught"), it, &price)),
        );
        let level = (1..).zip(&pack.levels).find(|(_, it)| {
            it.perks.contains(&skill)
                || it.stats.iter().any(|&(it, value)| it == skill && value > 0)
        });
        lines.extend(level.map(|(level, it)| {
            let how =
                if it.perks.contains(&skill) { "is a perk to choose at" } else { "comes with" };
            format!("{id} {how} level {level}, which {} reached.", self.reached(level))
        }));
        for (item, _) in pack
            .items
            .iter()
            .filter(|(_, it)| it.influence.stats.iter().any(|it| it.0 == skill))
            .take(MOST_SOURCES)
        {
            let had = self.run.tally.items.get(&item).map_or(0, |it| it.had);
            self.lacking.extend((had == 0).then_some(item));
            lines.push(format!(
                "{id} comes with {}, which {} had.",
                pack.items.key(item),
                self.share(had)
            ));
        }
        lines.extend(self.gifts(id, |it| {
            it.account()
                .any(|it| matches!(it, Consequence::Gives(Asset::Counter(it), _) if it == skill))
        }));
        lines.extend(
            lines
                .is_empty()
                .then(|| format!("Nothing in the pack teaches or gives {id} to a player.")),
        );
        lines
    }
}
