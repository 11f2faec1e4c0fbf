//! The proof's graph as an author would draw it: which record needs which.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::explain::Explainer;
use super::facts::{Fact, Facts};
use super::search::Search;
use super::{BRIEF, MOST_EXPLAINED};
use crate::pack::{Loaded, Role, Trigger};

/// The facts that are looked through for what one record needs.
const MOST_VISITED: usize = 400;

/// A record, or the win, and what it takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Need {
    /// Its table and its id. The win has `pack` and `win`.
    pub record: [String; 2],
    /// The places in the list of those that its nearest way needs.
    pub needs: Vec<usize>,
    /// The chain of causes, if it is out of reach.
    pub why_not: Option<String>,
}

/// The win first, and then each zone, thing, item, quest and line. There are none for a pack too large to prove anything of.
pub fn needs(loaded: &Loaded) -> Vec<Need> {
    let (pack, facts) = (&*loaded.pack, Facts::of(&loaded.pack));
    if facts.is_too_large() {
        return Vec::new();
    }
    let search = Search::run(pack, &facts);
    let explainer = Explainer::new(loaded, &search);
    let kinds = pack.kinds.iter().filter_map(|(id, kind)| match kind.role {
        Role::Player => None,
        Role::Monster if kind.spoils().is_empty() && pack.fight.on_map => Some(Fact::Meets(id)),
        Role::Monster | Role::Resource | Role::Pickup | Role::Door | Role::Portal => {
            Some(Fact::Takes(id))
        }
        Role::Npc | Role::Device | Role::Scenery | Role::Container | Role::Pushable => {
            Some(Fact::Meets(id))
        }
    });
    let win = facts.ways_to(Fact::Win).next().map(|_| Fact::Win);
    let all = (win.into_iter().chain(pack.zones.ids().map(Fact::In)).chain(kinds))
        .chain(pack.items.ids().map(Fact::Has))
        .chain(pack.quests.ids().map(|id| Fact::Fires(Trigger::Finishing(id))))
        .chain(pack.dialogues.ids().map(|id| Fact::Fires(Trigger::Saying(id))));
    let record = |fact| match fact {
        Fact::Win => vec!["pack", "win"],
        Fact::Arrives(_, zone) => explainer.record(Fact::In(zone)),
        _ => explainer.record(fact),
    };
    let records = IndexMap::<_, _>::from_iter(all.map(|fact| (record(fact), fact)));
    let mut explained = 0;
    let need = |(own, (path, &fact)): (usize, (&Vec<&str>, &Fact))| {
        let (mut needs, mut seen, mut pile) =
            (IndexSet::new(), HashSet::new(), search.nearest_way(fact));
        while let Some(next) = pile.pop().filter(|_| seen.len() < MOST_VISITED) {
            match record(next).get(..2).and_then(|it| records.get_index_of(it)) {
                Some(other) if other != own => drop(needs.insert(other)),
                _ if seen.insert(next) => pile.extend(search.nearest_way(next)),
                _ => {}
            }
        }
        let why_not = (!search.holds(fact)).then(|| {
            explained += 1;
            let cause = match fact {
                Fact::Takes(_) => explainer.unmet(fact).unwrap_or(fact),
                _ => fact,
            };
            explainer.chain(cause, if explained > MOST_EXPLAINED { 0 } else { 2 * BRIEF }).told()
        });
        Need {
            record: [path[0].to_owned(), path[1].to_owned()],
            needs: needs.into_iter().collect(),
            why_not,
        }
    };
    records.iter().enumerate().map(need).collect()
}
