//! All that a pack lets a player do, as facts and the ways between them.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::analysis::graph::{FactId, Graph, Way};
use crate::pack::{
    Amount, CounterId, DialogueId, Draw, Effect, Id, ItemId, KindId, Pack, Pos, RecipeId, Service,
    StatusId, TerrainId, Tool, Trigger, ZoneId,
};
use crate::sorting::Sort;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    Always,
    Win,
    Has(ItemId),
    /// So many of an item can be had.
    Stock(ItemId, u32),
    /// The world holds that many, for anyone who can get at them.
    Enough(ItemId, u32),
    /// The bag has room for all that this one's lock needs.
    Fits(KindId),
    Equipped(Tool),
    Level(u32),
    /// What can be carried to one fight deals this monster's health.
    Outguns(KindId),
    /// One of a kind can be harvested, beaten, opened or gone through, once it is met.
    Clears(KindId),
    Meets(KindId),
    /// Both of those.
    Takes(KindId),
    /// The exchange with this index can be made.
    Does(usize),
    Offered(RecipeId),
    /// A crafter with no list of their own can be met in this zone, or in any.
    Workshop(Option<ZoneId>),
    In(ZoneId),
    /// The stretch of a map with this number can be stood on.
    Place(usize),
    /// Any tile of the zone can be.
    Anywhere(ZoneId),
    /// The site with this index can be walked up to.
    Touches(usize),
    /// And cleared.
    Passes(usize),
    /// The player can come out of this portal, in this zone.
    Arrives(KindId, ZoneId),
    /// These effects can happen.
    Fires(Trigger),
    /// Something leads to this incident or this line, or offers this quest, whatever its conditions.
    Asked(Trigger),
    Raised(CounterId),
    Bears(StatusId),
    Changes(TerrainId),
    /// Xp comes from effects that are not counted one by one.
    EndlessXp,
    /// So many of a kind can be cleared, where fewer are placed.
    Numerous(KindId, u32, u64),
    /// True only where something gets past walls. Supposing it shows what only they are in the way of.
    NoWalls,
    /// Some tile can be of this terrain.
    Lies(TerrainId),
    /// A monster can move, and so can start a fight or stand on any terrain.
    Creature,
    /// A monster or a device can set these effects off.
    ByFoe(Trigger),
    /// They can happen in the middle of a fight.
    InFight(Trigger),
    /// Something that a quest may ask for can be had or said in one.
    FightTurns,
    /// A foe can take damage that no count of the bag puts a bound on.
    Overpowers,
    /// Damage can reach tiles.
    Blast,
    /// An effect can make things of this kind.
    Spawned(KindId),
    /// One can make a zone again.
    Renewed,
}

/// More than any count.
pub(super) const ENDLESS: u64 = u64::MAX;

/// Some things of one kind that are all in reach if one is.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub kind: KindId,
    pub zone: ZoneId,
    pub most: u64,
    /// The same for the members of one group, which share that most.
    pub placing: usize,
    /// The first one's tile if they are drawn, with the index of the zone's room if they are in one.
    pub drawn_at: Option<(Pos, Option<usize>)>,
}

impl Site {
    /// How many times its things can be cleared, unless an effect brings them back.
    pub fn takings(&self, pack: &Pack) -> u64 {
        if pack[self.kind].respawn.is_some() { ENDLESS } else { self.most }
    }
}

/// Whether the graph counts a trigger's gifts, xp and win one by one.
pub(super) fn is_counted(trigger: Trigger) -> bool {
    matches!(trigger, Trigger::Clearing(_) | Trigger::Using(_))
}

/// Items for items.
pub(super) struct Exchange {
    pub deed: Deed,
    pub needs: Vec<(ItemId, u32)>,
    pub makes: Vec<(ItemId, Draw)>,
}

#[derive(Clone, Copy)]
pub(super) enum Deed {
    Craft(RecipeId),
    Buy(KindId, ItemId),
    Sell(KindId, ItemId),
    Use(ItemId),
    Say(DialogueId),
    Visit(KindId),
}

#[derive(Default)]
pub(super) struct Facts {
    pub graph: Arc<Graph<()>>,
    pub all: IndexSet<Fact>,
    pub sites: Vec<Site>,
    /// The recipes come first, in their order.
    pub exchanges: Vec<Exchange>,
    pub places: usize,
    /// The sites of the portals that have only things beside them.
    pub hemmed_in: Vec<usize>,
}

/// The effects that can happen: none does after the game is lost.
pub(super) fn live(effects: &[Effect]) -> &[Effect] {
    effects.split(|effect| Effect::loses(std::slice::from_ref(effect))).next().unwrap_or_default()
}

impl Facts {
    pub fn of(pack: &Pack) -> Self {
        let mut facts = Self::default();
        facts.intern(Fact::Always);
        pack.player.kit.iter().for_each(|&(item, _)| facts.way(Fact::Has(item), &[Fact::Always]));
        facts.add_zones(pack);
        facts.add_effects(pack);
        facts.add_story(pack);
        facts.add_kinds(pack);
        facts.add_recipes(pack);
        facts.add_trade(pack);
        facts.add_items(pack);
        facts.add_equivalences();
        facts
    }

    pub fn id(&self, fact: Fact) -> Option<FactId> {
        self.all.get_index_of(&fact).map(FactId::from_index)
    }

    /// What each way to a fact needs.
    pub fn ways_to(&self, fact: Fact) -> impl Iterator<Item = impl Iterator<Item = Fact> + Clone> {
        let ways = self.id(fact).into_iter().flat_map(|id| self.graph.ways_to(id));
        ways.map(|way| way.needs.iter().map(|need| self.all[need.index()]))
    }

    /// The exchanges that can be made, given which facts hold.
    pub fn exchanges_where(&self, holds: impl Fn(Fact) -> bool) -> impl Iterator<Item = &Exchange> {
        let all = self.exchanges.iter().enumerate();
        all.filter(move |&(index, _)| holds(Fact::Does(index))).map(|(_, exchange)| exchange)
    }

    fn intern(&mut self, fact: Fact) -> FactId {
        match self.all.insert_full(fact) {
            (_, true) => Arc::make_mut(&mut self.graph).add_fact(),
            (index, false) => FactId::from_index(index),
        }
    }

    /// Where the way is taken comes first among its needs.
    pub fn way(&mut self, gives: Fact, needs: &[Fact]) {
        let needs = needs.iter().map(|&fact| self.intern(fact)).collect();
        let gives = self.intern(gives);
        Arc::make_mut(&mut self.graph).add_way(Way { gives, needs, effort: 1, times: 1, how: () });
    }

    fn add_kinds(&mut self, pack: &Pack) {
        for (id, kind) in pack.kinds.iter() {
            let tool = kind.harvest.as_ref().and_then(|harvest| harvest.tool).map(Fact::Equipped);
            let (foe, level) = (
                kind.body.as_ref().map(|_| Fact::Outguns(id)),
                kind.portal.map(|portal| Fact::Level(portal.level)),
            );
            let keys = kind
                .lock
                .iter()
                .flat_map(|lock| &lock.requires)
                .map(|&(item, count)| Fact::Stock(item, count));
            let needs: Vec<Fact> = [Some(Fact::Always), tool, foe, level]
                .into_iter()
                .flatten()
                .chain(keys)
                .chain(kind.lock.as_ref().map(|_| Fact::Fits(id)))
                .chain(self.needs_of(pack, if kind.body.is_some() { &[] } else { &kind.when }))
                .collect();
            self.way(Fact::Clears(id), &needs);
            self.way(Fact::Takes(id), &[Fact::Meets(id), Fact::Clears(id)]);
            Effect::gifts(live(kind.spoils()))
                .for_each(|(item, _)| self.way(Fact::Has(item), &[Fact::Takes(id)]));
            if Effect::wins(live(kind.spoils())) {
                self.way(Fact::Win, &[Fact::Takes(id)]);
            }
            let own_recipes = kind
                .npc
                .as_ref()
                .filter(|_| kind.offers(Service::Craft))
                .and_then(|npc| npc.recipes.as_ref());
            own_recipes
                .into_iter()
                .flatten()
                .for_each(|&recipe| self.way(Fact::Offered(recipe), &[Fact::Meets(id)]));
        }
    }

    fn exchange(
        &mut self,
        place: Fact,
        deed: Deed,
        needs: &[(ItemId, u32)],
        makes: Vec<(ItemId, Draw)>,
    ) -> Fact {
        let does = Fact::Does(self.exchanges.len());
        let stocks = needs.iter().map(|&(item, count)| Fact::Stock(item, count));
        self.way(does, &[place].into_iter().chain(stocks).collect::<Vec<_>>());
        makes.iter().for_each(|&(item, _)| self.way(Fact::Has(item), &[does]));
        self.exchanges.push(Exchange { deed, needs: needs.to_vec(), makes });
        does
    }

    fn add_recipes(&mut self, pack: &Pack) {
        for (id, recipe) in pack.recipes.iter() {
            match &recipe.zones {
                None => self.way(Fact::Offered(id), &[Fact::Workshop(None)]),
                Some(zones) => zones
                    .iter()
                    .for_each(|&zone| self.way(Fact::Offered(id), &[Fact::Workshop(Some(zone))])),
            }
            if recipe.is_by_hand {
                self.way(Fact::Offered(id), &[Fact::Always]);
            }
            self.exchange(Fact::Offered(id), Deed::Craft(id), &recipe.needs, sure(&recipe.makes));
        }
    }

    fn add_trade(&mut self, pack: &Pack) {
        let traders = pack.kinds.iter().filter(|(_, kind)| kind.offers(Service::Trade));
        for (id, npc) in traders.filter_map(|(id, kind)| Some((id, kind.npc.as_ref()?))) {
            for deal in &npc.sells {
                self.exchange(
                    Fact::Meets(id),
                    Deed::Buy(id, deal.item),
                    &Vec::from_iter(
                        deal.asked.iter().map(|&(item, it)| (item, it.low)).filter(|it| it.1 > 0),
                    ),
                    sure(&[(deal.item, 1)]),
                );
            }
            for deal in &npc.buys {
                self.exchange(
                    Fact::Meets(id),
                    Deed::Sell(id, deal.item),
                    &[(deal.item, 1)],
                    deal.asked
                        .iter()
                        .map(|&(item, it)| {
                            (
                                item,
                                if pack.affixes.is_empty() {
                                    it
                                } else {
                                    Amount::between(it.low, u32::MAX)
                                }
                                .into(),
                            )
                        })
                        .collect(),
                );
            }
        }
    }

    fn add_items(&mut self, pack: &Pack) {
        for (id, item) in pack.items.iter() {
            self.intern(Fact::Has(id));
            item.tool.into_iter().for_each(|tool| self.way(Fact::Equipped(tool), &[Fact::Has(id)]));
            // One that is kept may be mended, and so used any number of times.
            let times = |(gift, draw): (ItemId, Draw)| match item.is_kept_when_used() {
                true => (gift, Draw { count: Amount::between(draw.count.low, u32::MAX), ..draw }),
                false => (gift, draw),
            };
            let (gifts, wins): (Vec<_>, _) = (
                Effect::gifts(live(&item.on_use)).map(times).collect(),
                Effect::wins(live(&item.on_use)),
            );
            if wins || !gifts.is_empty() {
                let does = self.exchange(Fact::Always, Deed::Use(id), &[(id, 1)], gifts);
                if wins {
                    self.way(Fact::Win, &[does]);
                }
            }
        }
    }

    /// A stock needs a source and enough in the world, and a tool does the work of the tier below.
    fn add_equivalences(&mut self) {
        let mut tools = Vec::new();
        for index in 0..self.all.len() {
            match self.all[index] {
                Fact::Stock(item, count) => self
                    .way(Fact::Stock(item, count), &[Fact::Has(item), Fact::Enough(item, count)]),
                Fact::Equipped(tool) => tools.push(tool),
                fact @ Fact::Numerous(kind, ..) => [Fact::Spawned(kind), Fact::Renewed]
                    .into_iter()
                    .for_each(|more| self.way(fact, &[more])),
                _ => {}
            }
        }
        tools.order_by(|tool| (tool.kind, tool.tier));
        for pair in tools.windows(2).filter(|pair| pair[0].kind == pair[1].kind) {
            self.way(Fact::Equipped(pair[0]), &[Fact::Equipped(pair[1])]);
        }
    }
}

fn sure(counts: &[(ItemId, u32)]) -> Vec<(ItemId, Draw)> {
    counts.iter().map(|&(item, count)| (item, Amount::exactly(count).into())).collect()
}
