//! `[items]` and `[recipes]`.

use std::collections::HashMap;

use super::Compiler;
use super::effects::Setting;
use super::player::MAX_WEARS;
use crate::pack::{
    Amount, Color, Item, ItemId, Kind, KindId, MAX_SIGHT, Recipe, RecipeId, Table, Throw, Tool,
    ToolKindId, WearId, ZoneId, format,
};
use crate::sorting::Sort;
use crate::source::{At, grouped};

/// A tag counts for each zone that has it.
const MAX_OFFERS: usize = 1_000_000;
const MAX_GUISES: usize = 100;
const USUAL_THROW: u32 = 6;

pub(super) type Items = Table<ItemId, Item>;
pub(super) type ToolKinds = Table<ToolKindId, ()>;
type ZonesByName = indexmap::IndexMap<String, Vec<ZoneId>>;

impl Compiler<'_> {
    fn pieces(&mut self, at: &At<'_>, written: &[u32]) -> Vec<u32> {
        let mut pieces: Vec<u32> = written
            .iter()
            .zip(self.report.sound_elements(at))
            .filter_map(|(&size, at)| self.positive(&at, Some(size)))
            .collect();
        pieces.order_by(|&size| std::cmp::Reverse(size));
        pieces
    }

    pub(super) fn items(&mut self, tool_kinds: &mut ToolKinds) -> Items {
        let mut items = Items::default();
        let mut codes = HashMap::new();
        self.each_record("items", format::DRAWN_RECORD, |this, id, at, written| {
            let item = this.item(id, at, written, tool_kinds);
            this.check_code(&mut codes, at, item.look.code);
            items.insert(id, item);
        });
        self.add_guises(&mut items);
        items
    }

    fn item(
        &mut self,
        id: &str,
        at: &At<'_>,
        written: format::Item,
        tool_kinds: &mut ToolKinds,
    ) -> Item {
        let durability = self.positive(&at.key("durability"), written.durability);
        let can_have_affixes = !written.affixes.is_empty()
            || (written.worn.is_some() && !self.names.affixes.is_empty());
        let stack = self
            .positive(&at.key("stack"), written.stack)
            .filter(|_| durability.is_none() && !can_have_affixes);
        let takes_slot = written.takes_slot.unwrap_or(true);
        let stack = stack.unwrap_or(if takes_slot { 1 } else { u32::MAX });
        if !takes_slot && durability.is_some() {
            let fault = at.key("takes_slot").fault("cannot be false for an item that wears");
            self.report.add(fault.help("take out `takes_slot` or `durability`"));
        }
        if !takes_slot && can_have_affixes {
            let fault =
                at.key("takes_slot").fault("cannot be false for an item that can have affixes");
            self.report.add(fault.help("take it out"));
        }
        let (worn, list) = (self.wears(&at.key("worn")), at.key("affixes"));
        self.check_places(&at.key("worn"), &worn);
        let chances = written
            .affixes
            .iter()
            .filter_map(|(id, &it)| Some((id.clone(), self.chance(&list, id, Some(it))?)))
            .collect();
        let (glyph, color) = match &written {
            _ if !takes_slot => ('$', Color(0xff, 0xd7, 0x5f)),
            item if item.weapon.is_some() => ('/', Color(0xd8, 0xde, 0xe9)),
            item if item.tool.is_some() => ('(', Color(0xc8, 0xa0, 0x64)),
            item if item.armor.is_some() || !worn.is_empty() => ('[', Color(0x88, 0xa8, 0xd0)),
            item if !item.on_use.is_empty() => ('!', Color(0xf0, 0x78, 0x98)),
            _ => ('*', Color(0xc8, 0xc0, 0x98)),
        };
        let on_use = self.effects(&at.key("on_use"), &written.on_use, Setting::Item);
        Item {
            about: self.about(at, &["items", id], id),
            plurals: self.plurals(at),
            look: self.look(at, glyph, color),
            stack,
            takes_slot,
            demand: Default::default(),
            durability,
            weapon: self.amount(
                &at.key("weapon"),
                "damage",
                written.weapon.map(|weapon| weapon.damage),
            ),
            element: self.element(&at.key("weapon")),
            worn,
            influence: self.influence(at, "items"),
            is_cursed: written.cursed,
            when: self.conditions(&at.key("when"), written.when.as_ref()),
            affixes: self.values(&self.names.affixes, "affixes", &list, &chances),
            tool: written.tool.map(|tool| tool_of(&tool, tool_kinds)),
            armor: written.armor.map(|armor| armor.resist_percent.0),
            needs_foe: self.unguarded(&on_use).iter().any(|effect| effect.area.needs_a_foe()),
            on_use,
            is_reusable: written.reusable,
            throw: written.throw.map(|it| self.throw(&at.key("throw"), &it)),
            appears_as: Vec::new(),
            is_a_guise: false,
            pieces: self.pieces(&at.key("pieces"), &written.pieces),
        }
    }

    fn throw(&mut self, at: &At<'_>, written: &format::Throw) -> Throw {
        Throw {
            range: self
                .within(&at.key("range"), written.range, 1..=MAX_SIGHT)
                .unwrap_or(USUAL_THROW),
            effects: self.effects(&at.key("effects"), &written.effects, Setting::Item),
            breaks_percent: self
                .chance(at, "breaks_percent", written.breaks_percent)
                .unwrap_or_default(),
            when: self.conditions(&at.key("when"), written.when.as_ref()),
        }
    }

    /// Items with the same list share it out, so it needs one for each.
    fn add_guises(&mut self, items: &mut Items) {
        let (table, mut takers) = (self.root.key("items"), HashMap::<Vec<ItemId>, usize>::new());
        let has_guises = |&id: &ItemId| table.key(items.key(id)).key("appears_as").node.is_some();
        for id in Vec::from_iter(items.ids().filter(has_guises)) {
            let record = table.key(items.key(id));
            let (list, mut guises) = (record.key("appears_as"), Vec::new());
            for (word, at) in
                [list].into_iter().chain(list.elements()).filter_map(|at| Some((at.text()?, at)))
            {
                let is_named = |&it: &ItemId| {
                    items.key(it) == word || items[it].about.tags.iter().any(|tag| tag == word)
                };
                let before = guises.len();
                guises.extend(items.ids().filter(is_named));
                if guises.len() == before {
                    let fault = at.fault(format!("names `{word}`, which is no item's id or tag"));
                    self.report.add(fault.help(self.report.choices(word, items.keys())));
                }
            }
            guises.sort_unstable();
            guises.dedup();
            let is_shared_in_part =
                takers.keys().any(|it| *it != guises && it.iter().any(|it| guises.contains(it)));
            let count = takers.entry(guises.clone()).or_default();
            *count += 1;
            let (is_odd, own) = (|it: &Item| (it.stack, it.takes_slot, it.durability), &items[id]);
            let unlike = guises.iter().find(|&&it| {
                is_odd(&items[it]) != (own.stack, own.takes_slot, None)
                    || table.key(items.key(it)).key("appears_as").node.is_some()
            });
            let problem = match unlike {
                Some(&it) => Some((
                    format!("names `{}`, which cannot stand in for it", items.key(it)),
                    "nothing but its looks may tell it apart: give that the same `stack` and `takes_slot`, and no `durability` or `appears_as`",
                )),
                None if is_shared_in_part => Some((
                    "shares only some of its items with another list".to_owned(),
                    "make the two lists the same, or keep them apart",
                )),
                None if *count > guises.len() && !guises.is_empty() => Some((
                    format!("has {} items to share among {count}", guises.len()),
                    "add another to appear as",
                )),
                None if guises.len() > MAX_GUISES || takers.len() > MAX_GUISES => Some((
                    format!(
                        "is past the limit of {MAX_GUISES} items in a list, or {MAX_GUISES} lists"
                    ),
                    "use fewer",
                )),
                None => None,
            };
            if let Some((problem, help)) = problem {
                return self.report.add(list.fault(problem).help(help));
            }
            // A look can be thrown if any item that it may hide can, or a refusal would tell which it is.
            let range = items[id].throw.as_ref().map(|it| it.range);
            for &guise in &guises {
                let Some(look) = items.get_mut(guise) else { continue };
                look.is_a_guise = true;
                if let Some(range) = range {
                    let throw = look.throw.get_or_insert(Throw {
                        range,
                        effects: Vec::new(),
                        breaks_percent: Amount::exactly(0),
                        when: Vec::new(),
                    });
                    throw.range = throw.range.max(range);
                }
            }
            items.get_mut(id).into_iter().for_each(|it| it.appears_as = guises.clone());
        }
    }

    fn check_places(&mut self, at: &At<'_>, worn: &[WearId]) {
        let (player, names) = (self.root.key("player"), self.names);
        let wears = player.key("wears");
        for &place in worn.iter().take(MAX_WEARS) {
            let id = names.wears.key(place);
            let has = wears.elements().take(MAX_WEARS).filter(|it| it.text() == Some(id)).count();
            if worn.iter().filter(|&&it| it == place).count() > has {
                let fault = at.fault(format!("takes `{id}` more often than the {has} of `player.wears`, so it could never be worn"));
                self.report.add(fault.help("name that place once more there"));
            }
        }
    }

    /// Two records with one code could not be told apart in a classic save.
    pub(super) fn check_code(
        &mut self,
        taken: &mut HashMap<i32, crate::source::Span>,
        at: &At<'_>,
        code: Option<i32>,
    ) {
        let at = at.key("code");
        if let Some(first) = code.and_then(|code| taken.insert(code, at.span())) {
            let fault =
                at.fault("is also another record's code, so classic saves cannot tell them apart");
            self.report.add(
                fault
                    .help("give it a number of its own")
                    .related(first, "also used here")
                    .warning(),
            );
        }
    }

    pub(super) fn recipes(&mut self, items: &Items) -> Table<RecipeId, Recipe> {
        let zones = self.zones_by_id_or_tag();
        let (mut recipes, mut offers) = (Table::default(), 0);
        self.each_record(
            "recipes",
            format::PLAIN_RECORD,
            |this, id, at, written: format::Recipe| {
                let needs = this.required::<format::Recipe, _>(at, "needs", written.needs.as_ref());
                let needs = needs
                    .map(|needs| this.item_counts(&at.key("needs"), needs))
                    .unwrap_or_default();
                let makes = this.products(id, at, &written, items);
                let mut about = this.about(at, &["recipes", id], id);
                if let ([(product, _)], None) = (makes.as_slice(), at.key("name").node) {
                    let mut name = items[*product].about.name.clone();
                    name.translations.splice(0..0, about.name.translations);
                    about.name = name;
                }
                let zones = written
                    .zones
                    .filter(|_| offers <= MAX_OFFERS)
                    .map(|_| this.offered_in(&at.key("zones"), &zones));
                offers += zones.as_ref().map_or(0, Vec::len);
                if offers > MAX_OFFERS && zones.is_some() {
                    let limit = grouped(MAX_OFFERS as u64);
                    this.report.add(at.key("zones").fault(format!(
                        "takes the pack past the limit of {limit} zones named by recipes"
                    )));
                }
                recipes.insert(
                    id,
                    Recipe {
                        is_by_hand: written.by_hand,
                        ..Recipe::new(about, needs, makes, zones)
                    },
                );
            },
        );
        recipes
    }

    fn products(
        &mut self,
        id: &str,
        at: &At<'_>,
        written: &format::Recipe,
        items: &Items,
    ) -> Vec<(ItemId, u32)> {
        if let Some(makes) = &written.makes {
            if makes.values().all(|&count| count == 0)
                && makes.len() == at.key("makes").entries().count()
            {
                self.report.add(
                    at.key("makes")
                        .fault("is empty, so the recipe makes nothing")
                        .help("name an item and a count"),
                );
            }
            return self.item_counts(&at.key("makes"), makes);
        }
        let product = items.find(id);
        if product.is_none()
            && at.lacks("makes", &[]).is_some()
            && !self.unresolved.contains(&at.key_span)
        {
            let fault = at.key_fault(format!("would make `{id}`, which is not in `items`"));
            let items = self.report.choices(id, items.keys());
            self.report
                .add(fault.help(items.after("say what it `makes`, or name it after an item: ")));
        }
        product.map(|item| (item, 1)).into_iter().collect()
    }

    fn zones_by_id_or_tag(&self) -> ZonesByName {
        let mut by_name = ZonesByName::new();
        for (zone, id) in self.names.zones.ids().zip(self.names.zones.keys()) {
            by_name.entry(id.to_owned()).or_default().push(zone);
            for tag in
                self.root.key("zones").key(id).key("tags").elements().filter_map(|tag| tag.text())
            {
                by_name.entry(tag.to_owned()).or_default().push(zone);
            }
        }
        by_name
    }

    fn offered_in(&mut self, list: &At<'_>, by_name: &ZonesByName) -> Vec<ZoneId> {
        let mut zones = Vec::new();
        for (name, at) in list.elements().filter_map(|at| Some((at.text()?, at))) {
            match by_name.get(name) {
                Some(named) => zones.extend(named),
                None => {
                    let fault = at.fault(format!("names `{name}`, which is no zone's id or tag"));
                    self.report.add(
                        fault.help(self.report.choices(name, by_name.keys().map(String::as_str))),
                    );
                }
            }
        }
        zones.sort();
        zones.dedup();
        zones
    }
}

pub(super) fn tool_of(written: &format::Tool, kinds: &mut ToolKinds) -> Tool {
    Tool {
        kind: kinds.insert(&crate::source::printable(&written.kind), ()),
        tier: written.tier.unwrap_or(1),
    }
}

/// Marks each item that something asks for.
pub(super) fn note_demand(
    items: &mut Items,
    recipes: &Table<RecipeId, Recipe>,
    kinds: &Table<KindId, Kind>,
) {
    let npcs = || kinds.iter().filter_map(|(_, kind)| kind.npc.as_ref());
    let prices = npcs().flat_map(|npc| &npc.sells).flat_map(|deal| &deal.price);
    for &(item, _) in recipes.iter().flat_map(|(_, recipe)| &recipe.needs).chain(prices) {
        items.get_mut(item).into_iter().for_each(|item| item.demand.is_spent = true);
    }
    let keys =
        kinds.iter().filter_map(|(_, kind)| kind.lock.as_ref()).flat_map(|lock| &lock.requires);
    for item in
        keys.map(|&(item, _)| item).chain(npcs().flat_map(|npc| &npc.buys).map(|deal| deal.item))
    {
        items.get_mut(item).into_iter().for_each(|item| item.demand.is_shown = true);
    }
}
