//! Says why a fact is out of reach, one cause after another.

use std::cell::OnceCell;

use super::chain::{Chain, Link};
use super::facts::{Deed, ENDLESS, Fact, Facts};
use super::most_damage::MostDamage;
use super::most_damage::{counter_ranges, is_proof_against_blows};
use super::naming::{deed_path, deed_words, kind_path, listed, trigger_path};
use super::search::{Search, xp_totals};
use crate::analysis::graph::Solution;
use crate::pack::{Effect, Id, ItemId, KindId, Loaded, Pack, RecipeId, Role, Tool};
use crate::source::{At, Span, grouped};

/// What a step of the explanation says, and the fact to explain next.
pub(super) type Step = (Option<Link>, Option<Fact>);

pub(super) struct Explainer<'a> {
    pub loaded: &'a Loaded,
    pub pack: &'a Pack,
    pub facts: &'a Facts,
    pub search: &'a Search<'a>,
    pub root: At<'a>,
    /// The ways across the maps if every gate were open, once they are needed.
    pub routes: OnceCell<Solution<()>>,
}

impl<'a> Explainer<'a> {
    pub fn new(loaded: &'a Loaded, search: &'a Search<'a>) -> Self {
        Self {
            loaded,
            pack: search.pack,
            facts: search.facts,
            search,
            root: loaded.tables.root(),
            routes: OnceCell::new(),
        }
    }

    pub fn chain(&self, first: Fact, most_links: usize) -> Chain {
        let (mut chain, mut next) = (Chain::default(), Some(first));
        while let Some(fact) = next {
            if let Some(first) = chain.facts.insert(fact, chain.links.len()) {
                chain.circle = Some(first);
                break;
            }
            if chain.links.len() >= most_links {
                return chain;
            }
            let link;
            (link, next) = self.step(fact);
            chain.links.extend(link);
        }
        Chain { is_whole: true, ..chain }
    }

    /// The dotted key of the record that a fact is about.
    pub fn record(&self, fact: Fact) -> Vec<&'a str> {
        match fact {
            Fact::In(zone) => vec!["zones", self.pack.zones.key(zone)],
            Fact::Has(item) => vec!["items", self.pack.items.key(item)],
            Fact::Meets(kind) | Fact::Clears(kind) | Fact::Takes(kind) => {
                kind_path(self.pack, kind).into()
            }
            Fact::Does(index) => deed_path(self.pack, self.facts.exchanges[index].deed),
            Fact::Fires(trigger) | Fact::Asked(trigger) => trigger_path(self.pack, trigger),
            _ => vec!["pack"],
        }
    }

    pub fn link(&self, text: String, span: Span, help: &'static str) -> Option<Link> {
        Some(Link { text, span, is_an_edit: self.loaded.is_an_edit(span), help })
    }

    /// Where a key of a fact's record is written.
    pub fn span(&self, fact: Fact, keys: &[&str]) -> Span {
        self.root.key_span_of(&[&self.record(fact), keys].concat())
    }

    pub fn unmet(&self, fact: Fact) -> Option<Fact> {
        self.facts.ways_to(fact).next()?.find(|&need| !self.search.holds(need))
    }

    fn step(&self, fact: Fact) -> Step {
        match fact {
            Fact::Win => {
                let ways = listed(self.sources(fact).map(|source| self.deed(source)), "or");
                let first = self.sources(fact).next();
                let span = first.map(|first| self.span(first, &[])).unwrap_or_default();
                (self.link(format!("winning takes {ways}"), span, "bring it within reach"), first)
            }
            Fact::Has(item) => self.lack_of(item),
            Fact::Takes(_) => (None, self.unmet(fact)),
            Fact::Does(index) => self.exchange(index),
            Fact::Clears(kind) => self.obstacle(kind),
            Fact::Equipped(need) => self.tool(need),
            Fact::Outguns(kind) => self.better_weapon(kind),
            Fact::Offered(recipe) => self.offer(recipe),
            Fact::Fires(_)
            | Fact::Asked(_)
            | Fact::Raised(_)
            | Fact::Bears(_)
            | Fact::Changes(_)
            | Fact::Lies(_)
            | Fact::Blast => self.story(fact),
            Fact::Meets(_)
                if self.sources(fact).next().is_some()
                    && self.sources(fact).all(|source| matches!(source, Fact::Fires(_))) =>
            {
                self.story(fact)
            }
            _ => self.way_there(fact),
        }
    }

    pub fn sources(&self, fact: Fact) -> impl Iterator<Item = Fact> {
        self.facts.ways_to(fact).filter_map(|mut needs| needs.next())
    }

    pub fn deed(&self, source: Fact) -> String {
        match source {
            Fact::Takes(kind) => {
                let verb = match self.pack[kind].role {
                    Role::Monster => "beating",
                    Role::Door => "opening",
                    _ => "harvesting",
                };
                format!("{verb} {}", self.pack.kinds.key(kind))
            }
            Fact::Does(index) => deed_words(self.pack, self.facts.exchanges[index].deed),
            Fact::Fires(_) => self.needed(source),
            _ => String::new(),
        }
    }

    fn lack_of(&self, item: ItemId) -> Step {
        let (fact, id) = (Fact::Has(item), self.pack.items.key(item));
        let name = |source| match source {
            Fact::Takes(kind) => self.pack.kinds.key(kind).to_owned(),
            _ => self.deed(source),
        };
        let help = "give it a source: the kit, a resource, a drop, a recipe or a shop";
        // A thing that is met is nearer to giving it than one that is not.
        let is_near = |source: &Fact| matches!(source, &Fact::Takes(kind) if self.search.holds(Fact::Meets(kind)));
        let next = self.sources(fact).find(is_near).or(self.sources(fact).next());
        let text = match (next, self.sources(fact).nth(1)) {
            (None, _) => format!("nothing gives {id}"),
            (Some(Fact::Does(index)), None) if self.subject(index) == id => return (None, next),
            _ => format!("{id} comes only from {}", listed(self.sources(fact).map(name), "and")),
        };
        (self.link(text, self.span(fact, &[]), help), next)
    }

    /// A recipe that is named for its product is spoken of as that product.
    fn subject(&self, exchange: usize) -> String {
        match self.facts.exchanges[exchange].deed {
            Deed::Craft(recipe)
                if self.pack.items.find(self.pack.recipes.key(recipe)).is_some() =>
            {
                self.pack.recipes.key(recipe).to_owned()
            }
            deed => deed_words(self.pack, deed),
        }
    }

    fn exchange(&self, index: usize) -> Step {
        let fact = Fact::Does(index);
        match self.unmet(fact) {
            Some(Fact::Stock(item, count)) => {
                let is_recipe = matches!(self.facts.exchanges[index].deed, Deed::Craft(_));
                let keys = [if is_recipe { "needs" } else { "" }, self.pack.items.key(item)];
                self.shortage(
                    &self.subject(index),
                    (item, count),
                    self.span(fact, &keys[usize::from(!is_recipe)..]),
                )
            }
            place => (None, place),
        }
    }

    fn shortage(&self, subject: &str, (item, count): (ItemId, u32), span: Span) -> Step {
        let id = self.pack.items.key(item);
        if !self.search.holds(Fact::Has(item)) {
            let link = self.link(
                format!("{subject} needs {id}"),
                span,
                "ask for something that can be had by then",
            );
            return (link, Some(Fact::Has(item)));
        }
        let most = grouped(self.search.most[item.index()]);
        let text =
            format!("{subject} needs {} {id}, and at most {most} can ever be had", grouped(count));
        let link = self.link(
            text,
            span,
            "ask for fewer, place more of its source, or give that a `respawn`",
        );
        (link, self.sources(Fact::Has(item)).find(|&source| !self.search.holds(source)))
    }

    fn obstacle(&self, kind: KindId) -> Step {
        let (pack, fact, id) = (self.pack, Fact::Clears(kind), self.pack.kinds.key(kind));
        let say = |text, keys: &[&str], help| self.link(text, self.span(fact, keys), help);
        match self.unmet(fact) {
            Some(need) if self.facts.needs_of(pack, &pack[kind].when).contains(&need) => {
                self.waits_for(id.to_owned(), fact, need)
            }
            Some(Fact::Stock(item, count)) => self.shortage(
                id,
                (item, count),
                self.span(fact, &["requires", pack.items.key(item)]),
            ),
            next @ Some(Fact::Equipped(need)) => {
                let help = match pack.humblest_tool(need) {
                    Some(_) => "lower the tier, or make such a tool from what a lesser one can get",
                    None => "ask for a tool that there is, or add an item with that `tool`",
                };
                (
                    say(format!("{id} needs {}", self.tool_words(need)), &["tool", "tier"], help),
                    next,
                )
            }
            Some(Fact::Fits(_)) => {
                let text =
                    format!("{id} needs more than the bag's {} slots hold", pack.player.slots);
                (say(text, &["requires"], "ask for fewer, or let them `stack`"), None)
            }
            Some(Fact::Level(level)) => {
                let (why, help) = match xp_totals(pack).get(level as usize - 1) {
                    None => (
                        format!("and the last level is {}", pack.last_level()),
                        "lower it, or add levels",
                    ),
                    Some(&xp) => (
                        format!(
                            "which takes {} xp, and at most {} xp can be earned",
                            grouped(xp),
                            grouped(self.search.xp)
                        ),
                        "lower it, or put more xp before it, such as a monster with a `respawn`",
                    ),
                };
                let teacher =
                    (level <= pack.last_level()).then(|| self.teacher_before(kind)).flatten();
                let more = teacher
                    .map(|teacher| format!("; more comes from {}", pack.kinds.key(teacher)))
                    .unwrap_or_default();
                (
                    say(format!("{id} needs level {level}, {why}{more}"), &["level"], help),
                    teacher.map(Fact::Takes),
                )
            }
            next => {
                let hp = pack[kind].body.as_ref().map_or(0, |body| body.hp.low);
                let (why, help) = match self.search.damage {
                    1.. if pack.has_rich_fights()
                        && is_proof_against_blows(pack, kind, &counter_ranges(pack)) =>
                    {
                        (
                            "every blow comes to 0 against it".to_owned(),
                            "lower its `stats`, or let the player's grow",
                        )
                    }
                    0 => (
                        "there is no weapon to be had".to_owned(),
                        "put one in `player.kit`, or give `[fight]` an `unarmed_damage`",
                    ),
                    most => (
                        format!("all the weapons that can be carried deal at most {most}"),
                        "lower it, or give weapons more `damage` or `durability`",
                    ),
                };
                (say(format!("{id} has {hp} hp, and {why}"), &["hp"], help), next)
            }
        }
    }

    /// A source of xp that something other than this gate keeps out of reach.
    fn teacher_before(&self, gate: KindId) -> Option<KindId> {
        const MOST_TRIED: usize = 20;
        let teachers = self.pack.kinds.iter().filter(|&(id, kind)| {
            Effect::xp(kind.spoils()) > 0 && !self.search.holds(Fact::Takes(id))
        });
        let is_elsewhere = |&id: &KindId| {
            self.search.holds(Fact::Meets(id))
                || self.way_there(Fact::Meets(id)).1 != Some(Fact::Clears(gate))
        };
        teachers.map(|(id, _)| id).take(MOST_TRIED).find(is_elsewhere)
    }

    fn tool_words(&self, need: Tool) -> String {
        format!("a tier {} {}", need.tier, self.pack.tool_kinds.key(need.kind))
    }

    fn tool(&self, need: Tool) -> Step {
        let (humblest, words) = (self.pack.humblest_tool(need), self.tool_words(need));
        let text = match humblest {
            Some(item) => format!("that takes {}", self.pack.items.key(item)),
            None => format!("no item is {words} or better"),
        };
        let link = Link { text, span: Span::default(), is_an_edit: false, help: "" };
        (Some(link), humblest.map(Fact::Has))
    }

    /// The weakest weapon that is out of reach, and that would be enough.
    fn better_weapon(&self, foe: KindId) -> Step {
        let (pack, hp) = (self.pack, self.pack[foe].body.as_ref().map_or(0, |body| body.hp.low));
        let plain = MostDamage::new(pack);
        let would_do = |&item: &ItemId| {
            let mut most = plain.clone();
            most.add_item(&pack[item], ENDLESS);
            most.total(true) >= hp.into() && !self.search.holds(Fact::Has(item))
        };
        let Some(item) =
            pack.items.ids().filter(would_do).min_by_key(|&item| plain.potential(&pack[item]))
        else {
            return (None, None);
        };
        let text = format!("that takes a better weapon, such as {}", pack.items.key(item));
        (
            self.link(text, self.span(Fact::Has(item), &[]), "bring it within reach"),
            Some(Fact::Has(item)),
        )
    }

    fn offer(&self, recipe: RecipeId) -> Step {
        let (pack, does) = (self.pack, Fact::Does(recipe.index()));
        let name = |source| match source {
            Fact::Workshop(Some(zone)) => format!("in {}", pack.zones.key(zone)),
            Fact::Meets(npc) => format!("by {}", pack.kinds.key(npc)),
            _ => "by a crafter with no `recipes` of their own".to_owned(),
        };
        let (subject, sources) =
            (self.subject(recipe.index()), || self.sources(Fact::Offered(recipe)));
        let next = sources()
            .find(|&source| self.facts.ways_to(source).next().is_some())
            .or(sources().next());
        let text = match next {
            None => format!("{subject} is offered in no zone"),
            Some(Fact::Workshop(None)) if sources().count() == 1 => {
                format!("{subject} takes a crafter")
            }
            Some(_) => format!("{subject} is offered only {}", listed(sources().map(name), "and")),
        };
        (
            self.link(
                text,
                self.span(does, &["zones"]),
                "offer it somewhere that can be reached first",
            ),
            next,
        )
    }
}
