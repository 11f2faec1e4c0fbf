//! Proves what no player can ever do, on any seed.
//!
//! Every doubt is settled in the player's favour: the best dice, the most of everything placed,
//! no death, and no key ever spent. What is out of reach even so is out of reach. `facts` builds the graph,
//! with `places` for the maps, `effects` for what the effects' accounts say, and `story` for the
//! conditions. `search` solves it, with `most_damage` and `stocks` for the numbers. `explain` and its
//! two helpers turn a gap into a chain of causes, and `loops` finds what gives without end.

mod chain;
mod effects;
mod explain;
mod explain_story;
mod facts;
mod loops;
mod most_damage;
mod naming;
mod needs;
mod places;
mod rings;
mod routes;
mod runaways;
mod search;
mod stocks;
mod story;

pub use naming::trigger_path;
pub use needs::{Need, needs};

use self::explain::Explainer;
use self::facts::{Fact, Facts};
use self::search::Search;
use crate::pack::{Id, Loaded, Role, Trigger};
use crate::source::{Diagnostics, Fault, Report};
use crate::world::{World, shortfall};

/// How many links a warning's chain has at most. The error has the whole of it.
const BRIEF: usize = 4;
const MOST_EXPLAINED: usize = 2000;

/// What can be said of a pack without playing it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Examination {
    /// Whether it might be won.
    pub winnability: Winnability,
    /// An error if it cannot, and a warning for each part that is out of reach or gives without end.
    pub faults: Diagnostics,
}

/// What the analysis makes of a pack's win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Winnability {
    /// Nothing was found that rules it out. Only a game that is won shows that it can be.
    Open,
    /// No player can win, on any seed.
    Unwinnable,
    /// The pack has no win.
    Sandbox,
}

/// Works out what can ever be harvested, crafted, beaten and entered.
pub fn examine(loaded: &Loaded) -> Examination {
    let (pack, root, mut report) = (&*loaded.pack, loaded.tables.root(), loaded.tables.report());
    let facts = Facts::of(pack);
    if facts.is_too_large() {
        return Examination { winnability: Winnability::Open, faults: Diagnostics::default() };
    }
    let search = Search::run(pack, &facts);
    let explainer = Explainer::new(loaded, &search);
    let winnability = if search.holds(Fact::Win) {
        Winnability::Open
    } else if facts.ways_to(Fact::Win).next().is_some() {
        report.add(explainer.chain(Fact::Win, usize::MAX).fault("the game cannot be won"));
        Winnability::Unwinnable
    } else {
        let fault =
            Fault::new(root.key("pack").key_span, "nothing wins this game, so it is a sandbox");
        report
            .add(fault.help("if it should end, give a monster `on_defeat = [\"win\"]`").warning());
        Winnability::Sandbox
    };
    warn_of_the_unreachable(&search, &explainer, winnability, &mut report);
    warn_of_portals(&search, &explainer, &mut report);
    loops::warn(&search, &root, &mut report);
    runaways::warn_of_runaways(pack, &root, &mut report);
    rings::warn_of_rings(pack, &root, &mut report);
    check_crowding(loaded, &mut report);
    check_showdown_ground(loaded, &mut report);
    Examination { winnability, faults: report.finish() }
}

/// In a game that cannot be won, whatever lies beyond the same gap is not listed again.
fn warn_of_the_unreachable(
    search: &Search<'_>,
    explainer: &Explainer<'_>,
    winnability: Winnability,
    report: &mut Report,
) {
    let pack = search.pack;
    let zones = pack.zones.ids().map(|id| (Fact::In(id), "can never be entered"));
    let kinds = pack.kinds.iter().filter_map(|(id, kind)| match kind.role {
        Role::Player => None,
        _ if !search.holds(Fact::Meets(id)) => Some((Fact::Meets(id), "can never be met")),
        // One that gives nothing may be there only to be avoided.
        Role::Monster if kind.spoils().is_empty() && pack.fight.on_map => None,
        Role::Monster => Some((Fact::Clears(id), "can never be beaten")),
        Role::Resource | Role::Pickup => Some((Fact::Clears(id), "can never be harvested")),
        Role::Door | Role::Portal => Some((Fact::Clears(id), "can never be opened")),
        Role::Npc | Role::Device | Role::Scenery | Role::Container | Role::Pushable => None,
    });
    let items = pack.items.ids().map(|id| (Fact::Has(id), "can never be obtained"));
    let recipes = pack
        .recipes
        .iter()
        .filter(|(_, recipe)| recipe.makes.iter().all(|&(item, _)| search.holds(Fact::Has(item))));
    let recipes = recipes.map(|(id, _)| (Fact::Does(id.index()), "can never be made"));
    let quests =
        pack.quests.ids().map(|id| (Fact::Fires(Trigger::Finishing(id)), "can never be finished"));
    let lines =
        pack.dialogues.ids().map(|id| (Fact::Fires(Trigger::Saying(id)), "can never be said"));
    let songs =
        pack.songs.ids().map(|id| (Fact::Fires(Trigger::Playing(id)), "can never be played"));
    let main_gap = (winnability == Winnability::Unwinnable)
        .then(|| explainer.chain(Fact::Win, usize::MAX).facts);
    let gaps = zones
        .chain(kinds)
        .chain(items)
        .chain(recipes)
        .chain(quests)
        .chain(lines)
        .chain(songs)
        .filter(|&(fact, _)| !search.holds(fact));
    for (fact, verdict) in gaps.take(MOST_EXPLAINED) {
        let chain = explainer.chain(fact, if main_gap.is_some() { 4 * BRIEF } else { BRIEF });
        if main_gap.as_ref().is_none_or(|gap| {
            !chain.facts.keys().any(|fact| gap.contains_key(fact)) && chain.is_whole
        }) {
            let key = explainer.record(fact).join(".");
            report.add(chain.fault(&format!("`{key}` {verdict}")).warning());
        }
    }
}

/// Portals that do not keep a player from what their author likely meant them to.
fn warn_of_portals(search: &Search<'_>, explainer: &Explainer<'_>, report: &mut Report) {
    let pack = search.pack;
    for site in search.facts.hemmed_in.iter().map(|&site| &search.facts.sites[site]) {
        if pack[site.kind].portal.is_some_and(|portal| portal.between[1] == site.zone) {
            let problem = format!(
                "the portal `{}` has no floor beside it, so a player comes out beyond what stands there",
                pack.kinds.key(site.kind)
            );
            report.add(
                Fault::new(explainer.drawn_span(site), problem)
                    .help("draw a tile of floor between them")
                    .warning(),
            );
        }
    }
    for (id, kind) in pack.kinds.iter() {
        if kind.portal.is_some_and(|portal| {
            portal.between[1] == pack.player.start && (portal.level > 1 || kind.lock.is_some())
        }) {
            let problem = format!(
                "the portal `{}` is free to take from the zone where a game starts, and barred only on the way back",
                pack.kinds.key(id)
            );
            report.add(
                Fault::new(explainer.span(Fact::Meets(id), &["between"]), problem)
                    .help("name the near zone first")
                    .warning(),
            );
        }
    }
}

/// A generated zone that is too small does not load, but a drawn one has to be tried.
fn check_crowding(loaded: &Loaded, report: &mut Report) {
    let (pack, root) = (&*loaded.pack, loaded.tables.root());
    for zone in pack.zones.ids() {
        let Some((missing, is_always)) = shortfall(pack, zone) else { continue };
        let (id, when) = (pack.zones.key(zone), if is_always { "" } else { "on some seeds, " });
        let problem = format!(
            "`zones.{id}` is too small: {when}{missing} of the things in its `place` find no tile that leaves the rest in reach"
        );
        let fault = Fault::new(root.key_span_of(&["zones", id, "place"]), problem)
            .help("draw more floor, or place fewer things");
        report.add(if is_always { fault } else { fault.warning() });
    }
}

/// A showdown needs two places for its camps and two for its duellists, and has no use for some things.
fn check_showdown_ground(loaded: &Loaded, report: &mut Report) {
    let (pack, root) = (&*loaded.pack, loaded.tables.root());
    let Some(showdown) = &pack.showdown else { return };
    let Ok((world, _)) = World::generate(pack, 0) else { return };
    let map = world.map(pack.player.start);
    for (key, terrain) in [("camps_at", showdown.camps_at), ("duel_at", showdown.duel_at)] {
        if map.rows().flatten().filter(|tile| Some(tile.terrain) == terrain).count() < 2 {
            let problem = format!(
                "`showdown.{key}` names no terrain that the first zone has two tiles of, so its middle is used"
            );
            report.add(
                Fault::new(root.key_span_of(&["showdown", key]), problem)
                    .help("draw two or more")
                    .warning(),
            );
        }
    }
    for (id, _) in pack
        .kinds
        .iter()
        .filter(|(_, kind)| !matches!(kind.role, Role::Player | Role::Pickup | Role::Device))
    {
        let path = naming::kind_path(pack, id);
        let problem = format!(
            "`{}` only stands in the way, since a showdown's seats take pickups and nothing else",
            path.join(".")
        );
        report.add(Fault::new(root.key_span_of(&path), problem).warning());
    }
}
