//! The one graph of what needs what, built from a pack's tables and a world's atlas.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::adventure::hunting_grounds;
use super::atlas::{Atlas, PlaceId};
use crate::analysis::Scope;
use crate::analysis::graph::{FactId, Graph, Way};
use crate::game::{KnownWorld, View};
use crate::pack::{
    Area, Consequence, Effect, Id, ItemId, KindId, Pack, Pos, RecipeId, Service, Tool, Trigger,
    ZoneId,
};
use crate::sorting::Sort;
use crate::world::ThingId;

/// Rough counts of turns. They only rank one way against another.
const ERRAND: u64 = 12;
const JOURNEY: u64 = 40;
/// What does not come back is used only when nothing else will do.
const SCARCITY: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// More of an item can be had.
    Supply(ItemId),
    /// A thing of this kind can be walked up to.
    Meet(KindId),
    /// A thing of this kind can be harvested, beaten or opened.
    Clear(KindId),
    /// The place can be walked to.
    Reach(PlaceId),
    /// The game can be won.
    Win,
    /// Nothing needs to be done.
    Always,
    /// An NPC who offers this can be walked up to. For crafting, one who has no list of their own.
    Served(Service),
    /// So many of an item are owned, or can be had.
    Stock(ItemId, u32),
    /// An unbroken one of this item is owned, or can be had.
    Sound(ItemId),
    /// Such a tool can be put to work.
    Equipped(Tool),
    /// A crafter of this zone can be walked up to.
    Workshop(ZoneId),
    /// A crafter who offers this recipe can be walked up to.
    Offered(RecipeId),
    /// The atlas's site with this index still has a thing, or will have.
    Remains(usize),
    /// This thing is off its tile, or can be taken off it.
    Passable(ThingId),
    /// This portal is unlocked, or can be.
    Unlocked(KindId),
    /// The player has this level.
    Level(u32),
    /// These effects are set off. It is not in the graph: the planner follows triggers itself.
    Fired(Trigger),
}

/// What following a way means in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum How {
    /// Nothing: its first need is as good as the fact.
    Follows,
    /// Harvesting or beating a thing of this kind.
    Clearing(KindId),
    Crafting(RecipeId),
    /// Buying from this NPC, by the position of the deal in its list.
    Buying(KindId, usize),
    /// Selling to one, likewise.
    Selling(KindId, usize),
    Using(ItemId),
    Repairing,
    /// Going through this portal, or over this thing's tile.
    Passing(ThingId),
    /// Walking up to the atlas's site with this index.
    Visiting(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Needs {
    pub graph: Arc<Graph<How>>,
    /// Each trigger whose effects win, in the graph or not.
    pub wins: Vec<Trigger>,
    /// Each visit, line or spring that heals.
    pub rests: Vec<Trigger>,
    /// The monsters that can be met, on a tile or in an effect's fight.
    pub foes: Vec<KindId>,
    pub grounds: Arc<Vec<(ZoneId, Pos)>>,
    facts: IndexSet<Fact, FxBuildHasher>,
    /// Where the facts about kinds and places start. Those about items come first.
    starts: [usize; 4],
}

impl Needs {
    pub fn of(view: View<'_>, atlas: &Atlas) -> Self {
        let (pack, world, scope) =
            (view.pack(), view.world(), std::cell::LazyCell::new(|| Scope::of(view)));
        let (items, kinds, places) = (pack.items.len(), pack.kinds.len(), atlas.zone_of.len());
        let starts = [items, items + kinds, items + 2 * kinds, items + 2 * kinds + places];
        let wins = pack.triggers().into_iter().filter(|(_, effects)| Effect::wins(effects));
        let wins = wins.map(|(trigger, _)| trigger).collect();
        let triggers = pack
            .triggers()
            .into_iter()
            .map(|(trigger, _)| trigger)
            .filter(|_| pack.has_rich_fights());
        let rests = triggers
            .filter(|&it| pack.consequences(effects_of_rest(pack, it)).any(Consequence::heals))
            .collect();
        let foes = pack
            .kinds
            .ids()
            .filter(|&id| {
                pack.has_rich_fights()
                    && pack[id].body.is_some()
                    && scope.has(Trigger::Visiting(id))
            })
            .collect();
        let grounds = Arc::new(hunting_grounds(pack, world));
        let mut needs = Self {
            graph: Arc::default(),
            wins,
            rests,
            foes,
            grounds,
            facts: IndexSet::default(),
            starts,
        };
        let numbered = (pack.items.ids().map(Fact::Supply))
            .chain(pack.kinds.ids().map(Fact::Meet))
            .chain(pack.kinds.ids().map(Fact::Clear))
            .chain((0..places).map(|place| Fact::Reach(PlaceId::from_index(place))))
            .chain([Fact::Win]);
        for fact in numbered {
            needs.intern(fact);
        }
        needs.add_passages(pack, world, atlas);
        needs.add_sites(pack, atlas);
        needs.add_things(pack);
        needs.add_items(pack);
        needs.add_recipes(pack);
        needs.add_trade(pack);
        needs.add_equivalences();
        needs
    }

    /// The fact's place in the graph, if anything there bears on it.
    #[inline(always)]
    pub fn id(&self, fact: Fact) -> Option<FactId> {
        let index = match fact {
            Fact::Supply(item) => item.index(),
            Fact::Meet(kind) => self.starts[0] + kind.index(),
            Fact::Clear(kind) => self.starts[1] + kind.index(),
            Fact::Reach(place) => self.starts[2] + place.index(),
            Fact::Win => self.starts[3],
            _ => self.look_up(fact)?,
        };
        Some(FactId::from_index(index))
    }

    #[inline(never)]
    fn look_up(&self, fact: Fact) -> Option<usize> {
        self.facts.get_index_of(&fact)
    }

    pub fn fact(&self, id: FactId) -> Fact {
        self.facts[id.index()]
    }

    /// The facts that may be true of a player with nothing done.
    pub fn premises(&self) -> impl Iterator<Item = (FactId, Fact)> {
        self.facts
            .iter()
            .enumerate()
            .skip(self.starts[3] + 1)
            .map(|(index, &fact)| (FactId::from_index(index), fact))
    }

    fn intern(&mut self, fact: Fact) -> FactId {
        match self.facts.insert_full(fact) {
            (_, true) => Arc::make_mut(&mut self.graph).add_fact(),
            (index, false) => FactId::from_index(index),
        }
    }

    fn way(&mut self, gives: Fact, needs: &[Fact], effort: u64, how: How) {
        let needs = needs.iter().map(|&fact| self.intern(fact)).collect();
        let times = if let Fact::Stock(_, count) = gives { count.into() } else { 1 };
        let gives = self.intern(gives);
        Arc::make_mut(&mut self.graph).add_way(Way { gives, needs, effort, times, how });
    }

    fn add_passages(&mut self, pack: &Pack, world: KnownWorld<'_>, atlas: &Atlas) {
        for passage in &atlas.passages {
            let (from, to) = (Fact::Reach(passage.from), Fact::Reach(passage.to));
            let Some(id) = passage.through else {
                self.way(to, &[from], 1, How::Follows);
                continue;
            };
            let thing = &world[id];
            match pack[thing.kind].portal.and_then(|portal| portal.from(thing.zone)) {
                Some((_, level)) => {
                    let lock =
                        pack[thing.kind].lock_in(thing.zone).map(|_| Fact::Unlocked(thing.kind));
                    let needs: Vec<Fact> =
                        [from, Fact::Level(level)].into_iter().chain(lock).collect();
                    self.way(to, &needs, JOURNEY, How::Passing(id))
                }
                None => {
                    self.way(to, &[from, Fact::Passable(id)], 1, How::Passing(id));
                    self.way(Fact::Passable(id), &[Fact::Clear(thing.kind)], ERRAND, How::Follows);
                }
            }
        }
    }

    fn add_sites(&mut self, pack: &Pack, atlas: &Atlas) {
        for (site, &(place, kind)) in atlas.sites.keys().enumerate() {
            let visit = How::Visiting(site);
            self.way(Fact::Meet(kind), &[Fact::Reach(place), Fact::Remains(site)], 0, visit);
            for &service in pack[kind].npc.iter().flat_map(|npc| &npc.services) {
                let own = pack[kind].npc.as_ref().and_then(|npc| npc.recipes.as_ref());
                if let Some(own) = own.filter(|_| service == Service::Craft) {
                    own.iter().for_each(|&recipe| {
                        self.way(Fact::Offered(recipe), &[Fact::Reach(place)], ERRAND, visit)
                    });
                    continue;
                }
                self.way(Fact::Served(service), &[Fact::Reach(place)], ERRAND, visit);
                if service == Service::Craft {
                    self.way(
                        Fact::Workshop(atlas.zone_of[place.index()]),
                        &[Fact::Reach(place)],
                        ERRAND,
                        visit,
                    );
                }
            }
        }
    }

    /// Monsters get no way to `Clear` here: that depends on numbers, which `reachable` weighs.
    fn add_things(&mut self, pack: &Pack) {
        for (id, kind) in pack.kinds.iter().filter(|(_, kind)| !Effect::loses(kind.spoils())) {
            if let Some(harvest) = &kind.harvest {
                self.way(
                    Fact::Clear(id),
                    &[harvest.tool.map_or(Fact::Always, Fact::Equipped)],
                    0,
                    How::Follows,
                );
            }
            if kind.door.is_some() || kind.lock.is_some() {
                let keys = kind.lock.iter().flat_map(|lock| &lock.requires);
                let needs: Vec<Fact> = [Fact::Always].into_iter().chain(keys.map(stock)).collect();
                let opened = if kind.door.is_some() { Fact::Clear(id) } else { Fact::Unlocked(id) };
                self.way(opened, &needs, 0, How::Follows);
            }
            let scarcity = if kind.respawn.is_some() { 0 } else { SCARCITY };
            self.add_outcomes(
                kind.spoils(),
                &[Fact::Meet(id), Fact::Clear(id)],
                scarcity,
                How::Clearing(id),
            );
        }
    }

    fn add_outcomes(&mut self, effects: &[Effect], needs: &[Fact], effort: u64, how: How) {
        for (item, amount) in Effect::gifts(effects) {
            self.way(
                Fact::Supply(item),
                needs,
                effort
                    + (200 * ERRAND).div_ceil(
                        amount.count.double_mean().max(1) * u64::from(amount.chance_percent),
                    ),
                how,
            );
        }
        if Effect::wins(effects) {
            self.way(Fact::Win, needs, 0, how);
        }
    }

    fn add_items(&mut self, pack: &Pack) {
        for (id, item) in pack.items.iter() {
            let needs_foe = item.on_use.iter().any(|effect| effect.area != Area::Actor);
            if !Effect::loses(&item.on_use) && !needs_foe {
                self.add_outcomes(&item.on_use, &[Fact::Stock(id, 1)], 1, How::Using(id));
            }
            if let Some(tool) = item.tool {
                self.way(Fact::Equipped(tool), &[Fact::Sound(id)], 0, How::Follows);
                self.way(Fact::Sound(id), &[Fact::Supply(id)], JOURNEY, How::Follows);
                self.way(
                    Fact::Sound(id),
                    &[Fact::Stock(id, 1), Fact::Served(Service::Repair)],
                    JOURNEY,
                    How::Repairing,
                );
            }
        }
    }

    fn add_recipes(&mut self, pack: &Pack) {
        for (id, recipe) in pack.recipes.iter() {
            match &recipe.zones {
                None => {
                    self.way(Fact::Offered(id), &[Fact::Served(Service::Craft)], 0, How::Follows)
                }
                Some(zones) => zones.iter().for_each(|&zone| {
                    self.way(Fact::Offered(id), &[Fact::Workshop(zone)], 0, How::Follows)
                }),
            }
            if recipe.is_by_hand {
                self.way(Fact::Offered(id), &[Fact::Always], 0, How::Follows);
            }
            let stocks = recipe.needs.iter().map(stock);
            let needs: Vec<Fact> = [Fact::Offered(id)].into_iter().chain(stocks).collect();
            for &(item, _) in &recipe.makes {
                self.way(Fact::Supply(item), &needs, 1, How::Crafting(id));
            }
        }
    }

    fn add_trade(&mut self, pack: &Pack) {
        let traders = pack.kinds.iter().filter(|(_, kind)| kind.offers(Service::Trade));
        for (id, npc) in traders.filter_map(|(id, kind)| Some((id, kind.npc.as_ref()?))) {
            for (index, deal) in npc.sells.iter().enumerate() {
                let needs: Vec<Fact> =
                    [Fact::Meet(id)].into_iter().chain(deal.price.iter().map(stock)).collect();
                self.way(Fact::Supply(deal.item), &needs, ERRAND, How::Buying(id, index));
            }
            for (index, deal) in npc.buys.iter().enumerate() {
                // What has a use of its own, and what cannot be replaced, are sold last.
                let goods = &pack[deal.item];
                let reluctance =
                    if goods.is_gear() || !goods.on_use.is_empty() { SCARCITY } else { 1 };
                for &(pay, _) in &deal.price {
                    let (pay, how) = (Fact::Supply(pay), How::Selling(id, index));
                    self.way(pay, &[Fact::Meet(id), Fact::Supply(deal.item)], reluctance, how);
                    self.way(
                        pay,
                        &[Fact::Meet(id), Fact::Stock(deal.item, 1)],
                        reluctance + SCARCITY,
                        how,
                    );
                }
            }
        }
    }

    /// A supply makes any stock, and a tool does the work of the tier below.
    fn add_equivalences(&mut self) {
        let mut tools = Vec::new();
        for fact in self.facts.clone() {
            match fact {
                Fact::Stock(item, _) => self.way(fact, &[Fact::Supply(item)], 0, How::Follows),
                Fact::Equipped(tool) => tools.push(tool),
                _ => {}
            }
        }
        tools.order_by(|tool| (tool.kind, tool.tier));
        for pair in tools.windows(2).filter(|pair| pair[0].kind == pair[1].kind) {
            self.way(Fact::Equipped(pair[0]), &[Fact::Equipped(pair[1])], 0, How::Follows);
        }
    }
}

/// Those of a trigger that a player can go to again and again.
pub(super) fn effects_of_rest(pack: &Pack, trigger: Trigger) -> &[Effect] {
    match trigger {
        Trigger::Saying(line) => &pack[line].effects,
        Trigger::Visiting(kind) => pack[kind].npc.as_ref().map_or(&[], |npc| &npc.on_visit),
        Trigger::Clearing(kind) if pack[kind].harvest.is_some() && pack[kind].respawn.is_some() => {
            pack[kind].spoils()
        }
        _ => &[],
    }
}

fn stock(&(item, count): &(ItemId, u32)) -> Fact {
    Fact::Stock(item, count)
}
