//! All that is known about one record.

use std::collections::BTreeSet;

use crate::prompt::Verb;
use tomlquest_engine::game::Count;
use tomlquest_engine::pack::{
    About, Deal, Direction, Effect, ItemId, KindId, Npc, Period, RecipeId, Role, Service, Slide,
    TerrainId, Threat, ZoneId,
};
use tomlquest_engine::world::Presence;

use crate::prompt::Subject;
use crate::words::{Line, Tone, say};
use crate::{Body, Chances, Icon, Panel, Screen, Scribe};

/// Longer lists of names are cut short.
const MOST_NAMED: usize = 16;

impl Scribe<'_> {
    pub(crate) fn inspect(&self, subject: Subject, chances: &Chances) -> Screen {
        let (about, portrait) = match subject {
            Subject::Item(id) => (&self.pack[id].about, Some(Icon::Item(id))),
            Subject::Kind(id) => (&self.pack[id].about, Some(Icon::Kind(id))),
            Subject::Terrain(id) => (&self.pack[id].about, Some(Icon::Terrain(id))),
            Subject::Recipe(id) => {
                (&self.pack[id].about, Some(Icon::Item(self.pack[id].makes[0].0)))
            }
            Subject::Zone(id) => (&self.pack[id].about, None),
            Subject::Counter(id) => (&self.pack[id].about, Some(Icon::Counter(id))),
            Subject::Status(id) => (&self.pack[id].about, Some(Icon::Status(id))),
            Subject::Song(id) => (&self.pack[id].about, None),
        };
        let facts = match subject {
            Subject::Item(id) => self.about_item(id),
            Subject::Kind(id) if !self.view.has_met(id) => {
                let text = Panel::Text(vec![self.words.say("about-unmet").into()]);
                return Screen {
                    title: self.kind_name(id),
                    body: Body::page(vec![text]),
                    ..Screen::default()
                };
            }
            Subject::Kind(id) => [self.about_monster(id, chances), self.about_kind(id)].concat(),
            Subject::Recipe(id) => vec![self.recipe_entry(id).detail, self.about_recipe(id)],
            Subject::Terrain(id) => self.about_terrain(id),
            Subject::Zone(id) => self.about_zone(id),
            Subject::Status(id) => self.about_status(id),
            Subject::Song(_) => Vec::new(),
            Subject::Counter(id) => {
                let entry = self.lesson_entry(id);
                vec![entry.label.into(), entry.detail]
            }
        };
        let text =
            self.description(about).into_iter().chain(facts).chain(self.glosses(subject)).collect();
        Screen {
            title: self.words.name(about).to_owned(),
            portrait,
            body: Body::page(vec![Panel::Text(text)]),
            ..Screen::default()
        }
    }

    /// The descriptions of its elements and affixes, which have no page of their own.
    fn glosses(&self, subject: Subject) -> Vec<Line> {
        let (pack, bag) = (self.pack, self.view.player().bag.stacks());
        let (element, influence, affixes) = match subject {
            Subject::Item(id) => {
                let affixes =
                    bag.iter().filter(|it| it.item == id).flat_map(|it| it.affixes.iter());
                (
                    pack[id].element,
                    &pack[id].influence,
                    BTreeSet::from_iter(affixes.map(|(id, _)| id)),
                )
            }
            Subject::Kind(id) => (
                pack[id].body.as_ref().and_then(|it| it.element),
                &pack[id].influence,
                BTreeSet::new(),
            ),
            _ => return Vec::new(),
        };
        let resisted = influence.resists.iter().filter_map(|&(threat, _)| {
            if let Threat::Element(id) = threat { Some(id) } else { None }
        });
        let elements = BTreeSet::from_iter(resisted.chain(element)).into_iter();
        let abouts =
            elements.map(|id| &pack[id].about).chain(affixes.into_iter().map(|id| &pack[id].about));
        let gloss = |about: &About| {
            let Line(spans) = self.description(about)?;
            Some(Line([vec![Tone::Plain.of(self.words.name(about))], spans].concat()))
        };
        abouts.filter_map(gloss).collect()
    }

    /// A record's description, if it has one.
    pub fn description(&self, about: &About) -> Option<Line> {
        Some(self.words.text(&about.description))
            .filter(|text| !text.is_empty())
            .map(|text| Tone::Faint.of(text).into())
    }

    /// A sentence that lists names, unless there are none.
    fn listing<'n>(&self, id: &str, abouts: impl Iterator<Item = &'n About>) -> Option<Line> {
        let mut names: Vec<&str> =
            abouts.map(|about| self.words.name(about)).take(MOST_NAMED + 1).collect();
        if let Some(last) = names.get_mut(MOST_NAMED) {
            *last = "…";
        }
        (!names.is_empty()).then(|| say!(self.words, id, names = names.join(", ")).into())
    }

    pub(super) fn sentence(&self, id: &str, phrases: &str) -> Option<Line> {
        (!phrases.is_empty()).then(|| say!(self.words, id, facts = phrases).into())
    }

    fn about_item(&self, id: ItemId) -> Vec<Line> {
        let (pack, player) = (self.pack, self.view.player());
        let sources = pack
            .kinds
            .iter()
            .filter(|(_, kind)| Effect::gifts(kind.spoils()).any(|(item, _)| item == id));
        let recipes = pack
            .recipes
            .iter()
            .filter(|(_, recipe)| recipe.makes.iter().any(|&(item, _)| item == id));
        let mut lines: Vec<Line> = self
            .sentence("about-facts", &self.words.item_facts(self.view, id))
            .into_iter()
            .collect();
        lines.extend(
            (!pack[id].worn.is_empty()
                && player.bag.stacks().iter().all(|it| it.item != id || it.worn == 0))
            .then(|| self.comparison(id))
            .flatten()
            .map(Line::from),
        );
        lines.extend((!pack[id].takes_slot).then(|| self.words.say("about-no-slot").into()));
        lines.push(
            say!(
                self.words,
                "about-owned",
                bag = player.bag.count(id),
                chest = player.chest.count(id),
                stack = if pack[id].takes_slot { pack[id].stack } else { 1 }
            )
            .into(),
        );
        lines.extend(self.listing("about-sources", sources.map(|(_, kind)| &kind.about)));
        lines.extend(self.listing("about-sold-by", self.traders(id, |npc| &npc.sells)));
        lines.extend(recipes.take(MOST_NAMED).map(|(id, _)| self.about_recipe(id)));
        lines.extend(self.uses_of(id));
        lines
    }

    /// Those who have an item in one of their two lists.
    fn traders(&self, item: ItemId, list: fn(&Npc) -> &[Deal]) -> impl Iterator<Item = &About> {
        let deals_in_it = move |npc: &Npc| list(npc).iter().any(|deal| deal.item == item);
        let traders =
            self.pack.kinds.iter().map(|(_, kind)| kind).filter(|kind| kind.offers(Service::Trade));
        traders
            .filter(move |kind| kind.npc.as_ref().is_some_and(deals_in_it))
            .map(|kind| &kind.about)
    }

    /// What an item harvests, opens and goes into, and who buys it.
    pub fn uses_of(&self, id: ItemId) -> Vec<Line> {
        let pack = self.pack;
        let can_harvest = |need| pack[id].tool.is_some_and(|tool| tool.meets(need));
        let harvests = pack.kinds.iter().filter(|(_, kind)| {
            kind.harvest.as_ref().and_then(|harvest| harvest.tool).is_some_and(can_harvest)
        });
        let recipes = pack
            .recipes
            .iter()
            .filter(|(_, recipe)| recipe.needs.iter().any(|&(item, _)| item == id));
        let harvests = self.listing("about-harvests", harvests.map(|(_, kind)| &kind.about));
        let opens = pack.kinds.iter().filter(|(_, kind)| {
            kind.lock.iter().flat_map(|lock| &lock.requires).any(|&(key, _)| key == id)
        });
        harvests
            .into_iter()
            .chain(self.listing("about-opens", opens.map(|(_, kind)| &kind.about)))
            .chain(self.listing("about-bought-by", self.traders(id, |npc| &npc.buys)))
            .chain(self.listing("about-uses", recipes.map(|(_, recipe)| &recipe.about)))
            .collect()
    }

    fn about_recipe(&self, id: RecipeId) -> Line {
        let (words, recipe) = (self.words, &self.pack[id]);
        let needs = words.cost(self.view, &recipe.needs);
        let mut spans = vec![Tone::Plain.of(if needs.is_empty() {
            words.say("about-free")
        } else {
            say!(words, "about-recipe", items = needs)
        })];
        spans.extend(
            self.missing(&recipe.needs, Count::ONE).map(|missing| Tone::Warning.of(missing)),
        );
        spans.extend(
            recipe.zones.as_ref().map(|_| Tone::Plain.of(words.where_crafted(self.view, id))),
        );
        Line(spans)
    }

    fn about_kind(&self, id: KindId) -> Vec<Line> {
        let (words, pack, kind) = (self.words, self.pack, &self.pack[id]);
        let things = || {
            self.view
                .world()
                .things()
                .filter(|(_, thing)| thing.kind == id && thing.presence != Presence::Gone)
        };
        let mut lines = Vec::new();
        if let Some(harvest) = kind.harvest.as_ref().filter(|_| kind.role != Role::Pickup) {
            let needed = harvest.tool.map(|need| {
                say!(
                    words,
                    "about-tool",
                    tool = words.tool(self.view, need),
                    percent = harvest.wear_percent
                )
            });
            lines.push(needed.unwrap_or_else(|| words.say("about-bare-hands")).into());
        }
        if let Some(portal) = kind.portal {
            let [from, to] = portal.between.map(|zone| words.name(&pack[zone].about));
            lines.push(
                say!(words, "about-portal", from = from, to = to, level = portal.level).into(),
            );
        }
        lines.extend(
            kind.when
                .iter()
                .filter(|&&condition| !self.view.holds(condition))
                .map(|&condition| Tone::Warning.of(words.unmet(self.view, condition)).into()),
        );
        if let Some(lock) = &kind.lock {
            let id = if lock.consumes { "about-lock-consumes" } else { "about-lock" };
            lines.push(say!(words, id, items = words.cost(self.view, &lock.requires)).into());
        }
        let own_recipes = kind.npc.as_ref().and_then(|npc| npc.recipes.as_ref());
        if let Some(npc) = &kind.npc {
            let goods = |deals: &'_ [Deal]| {
                deals
                    .iter()
                    .filter(|_| kind.offers(Service::Trade))
                    .map(|deal| &pack[deal.item].about)
                    .collect::<Vec<_>>()
            };
            lines.extend(self.listing(
                "about-makes",
                own_recipes.into_iter().flatten().map(|&recipe| &pack[recipe].about),
            ));
            lines.extend(self.listing("about-sells", goods(&npc.sells).into_iter()));
            lines.extend(self.listing("about-buys", goods(&npc.buys).into_iter()));
        }
        let services = [
            (Service::Craft, "about-crafts"),
            (Service::Repair, "about-repairs"),
            (Service::Storage, "about-stores"),
        ];
        lines.extend(
            services
                .into_iter()
                .filter(|&(service, _)| {
                    kind.offers(service) && (service != Service::Craft || own_recipes.is_none())
                })
                .map(|(_, id)| words.say(id).into()),
        );
        lines.extend(
            self.sentence("about-touch", &words.effects(self.view, &kind.on_touch).join(", ")),
        );
        lines.extend((kind.role == Role::Pushable).then(|| words.say("about-pushed").into()));
        if let Some(growth) = &kind.nature.growth {
            lines.push(
                match growth.period {
                    Period::Days(days) => say!(words, "about-grows-days", count = days),
                    Period::Turns(turns) => say!(words, "about-grows-turns", count = turns),
                }
                .into(),
            );
            lines.extend(
                self.listing("about-grows-on", growth.on.iter().map(|&it| &pack[it].about)),
            );
            lines.extend(
                growth
                    .when
                    .iter()
                    .filter(|&&it| !self.view.holds(it))
                    .map(|&it| Tone::Warning.of(words.unmet(self.view, it)).into()),
            );
        }
        lines.extend(self.sentence("about-spoils", &words.spoils(self.view, id)));
        if kind.body.is_some() || kind.harvest.is_some() {
            lines.push(
                kind.respawn
                    .map_or_else(
                        || words.say("about-never-returns"),
                        |turns| say!(words, "about-returns", turns = turns),
                    )
                    .into(),
            );
        }
        let zones: BTreeSet<ZoneId> = things().map(|(_, thing)| thing.zone).collect();
        lines.extend(
            self.listing("about-found-in", zones.into_iter().map(|zone| &pack[zone].about)),
        );
        lines
    }

    fn about_terrain(&self, id: TerrainId) -> Vec<Line> {
        let (words, terrain) = (self.words, &self.pack[id]);
        let footing = match terrain.slides {
            None => words.say(if terrain.blocks { "about-blocks" } else { "about-floor" }),
            Some(Slide::Onward) => words.say("about-slides"),
            Some(slide) => say!(
                words,
                "about-carries",
                way = Verb::from(slide.after(Direction::Up)).local(words)
            ),
        };
        let triggers = [
            ("about-step", &terrain.on_step),
            ("about-stand", &terrain.on_stand),
            ("about-leave", &terrain.on_leave),
            ("about-cover", &terrain.on_cover),
            ("about-ending", &terrain.on_end),
        ];
        let does = triggers.into_iter().filter_map(|(id, effects)| {
            self.sentence(id, &words.effects(self.view, effects).join(", "))
        });
        [footing.into()].into_iter().chain(does).collect()
    }

    fn about_zone(&self, id: ZoneId) -> Vec<Line> {
        let things = self.view.world().things().map(|(_, thing)| thing);
        let kinds: BTreeSet<KindId> = things
            .filter(|thing| thing.zone == id && thing.kind != self.pack.player.kind)
            .map(|thing| thing.kind)
            .collect();
        self.listing("about-holds", kinds.into_iter().map(|kind| &self.pack[kind].about))
            .into_iter()
            .collect()
    }
}
