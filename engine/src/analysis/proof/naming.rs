//! What the parts of the graph are called in a pack's files.

use super::facts::Deed;
use crate::pack::{KindId, Pack, Role, Trigger};

/// The dotted key of a kind's record.
pub(super) fn kind_path(pack: &Pack, kind: KindId) -> [&str; 2] {
    let table = match pack[kind].role {
        Role::Npc => "npcs",
        Role::Portal => "portals",
        Role::Door => "doors",
        Role::Pickup => "pickups",
        Role::Device => "devices",
        Role::Resource => "resources",
        Role::Scenery => "scenery",
        Role::Container => "containers",
        Role::Pushable => "pushables",
        Role::Monster | Role::Player => "monsters",
    };
    [table, pack.kinds.key(kind)]
}

/// The dotted key that an exchange is written under.
pub(super) fn deed_path(pack: &Pack, deed: Deed) -> Vec<&str> {
    match deed {
        Deed::Craft(recipe) => vec!["recipes", pack.recipes.key(recipe)],
        Deed::Buy(npc, item) => vec!["npcs", pack.kinds.key(npc), "sells", pack.items.key(item)],
        Deed::Sell(npc, item) => vec!["npcs", pack.kinds.key(npc), "buys", pack.items.key(item)],
        Deed::Use(item) => vec!["items", pack.items.key(item), "on_use"],
        Deed::Say(line) => vec!["dialogues", pack.dialogues.key(line), "effects"],
        Deed::Visit(npc) => vec!["npcs", pack.kinds.key(npc), "on_visit"],
    }
}

pub(super) fn deed_words(pack: &Pack, deed: Deed) -> String {
    let (item, kind) = (|id| pack.items.key(id), |id| pack.kinds.key(id));
    match deed {
        Deed::Craft(recipe) => format!("the recipe {}", pack.recipes.key(recipe)),
        Deed::Buy(npc, goods) => format!("buying {} from {}", item(goods), kind(npc)),
        Deed::Sell(npc, goods) => format!("selling {} to {}", item(goods), kind(npc)),
        Deed::Use(used) => format!("using {}", item(used)),
        Deed::Say(line) => format!("saying {}", pack.dialogues.key(line)),
        Deed::Visit(npc) => format!("visiting {}", kind(npc)),
    }
}

/// Such as "a, b and c", with only the first few of a long list.
pub(super) fn listed(names: impl Iterator<Item = String>, conjunction: &str) -> String {
    const MOST_NAMED: usize = 6;
    let mut names: Vec<String> = names.take(MOST_NAMED + 1).collect();
    names.get_mut(MOST_NAMED).into_iter().for_each(|last| "others".clone_into(last));
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => names.concat(),
    }
}

/// The dotted key of the record that holds a trigger's effects.
pub fn trigger_path(pack: &Pack, trigger: Trigger) -> Vec<&str> {
    match trigger {
        Trigger::Clearing(kind)
        | Trigger::Visiting(kind)
        | Trigger::Blow(kind)
        | Trigger::GoingOff(kind)
        | Trigger::Growing(kind) => kind_path(pack, kind).into(),
        Trigger::Enchanted(affix) => vec!["affixes", pack.affixes.key(affix)],
        Trigger::Reaching(_) => vec!["levels"],
        Trigger::Using(item) | Trigger::Wearing(item) | Trigger::Throwing(item) => {
            vec!["items", pack.items.key(item)]
        }
        Trigger::Casting(skill) => vec!["skills", pack.counters.key(skill)],
        Trigger::Bearing(status) => vec!["statuses", pack.statuses.key(status)],
        Trigger::Standing(terrain)
        | Trigger::Breaking(terrain)
        | Trigger::Stepping(terrain)
        | Trigger::Covering(terrain) => {
            vec!["terrain", pack.terrain.key(terrain)]
        }
        Trigger::Entering(zone) | Trigger::Emptying(zone) | Trigger::Roaming(zone) => {
            vec!["zones", pack.zones.key(zone)]
        }
        // One with no id of its own is kept under the dotted key of its list, and a number.
        Trigger::Incident(id) => pack
            .incidents
            .key(id)
            .rsplit_once('.')
            .map_or(vec!["events", pack.incidents.key(id)], |(list, _)| list.split('.').collect()),
        Trigger::Finishing(quest) => vec!["quests", pack.quests.key(quest)],
        Trigger::Saying(line) => vec!["dialogues", pack.dialogues.key(line)],
        Trigger::Choosing(start) => vec![pack[start].facet.table(), pack.starts.key(start)],
        Trigger::Playing(song) => vec!["songs", pack.songs.key(song)],
        Trigger::Buying(perk) => vec!["perks", pack.counters.key(perk)],
        Trigger::Time | Trigger::Living(_) => vec!["player"],
    }
}
