//! What the parts of the graph are called in a pack's files.

use super::reach::Deed;
use crate::pack::{KindId, Pack, Role};

/// The dotted key of a kind's record.
pub(super) fn kind_path(pack: &Pack, kind: KindId) -> [&str; 2] {
    let table = match pack[kind].role {
        Role::Npc => "npcs",
        Role::Portal => "portals",
        Role::Door => "doors",
        Role::Pickup => "pickups",
        Role::Device => "devices",
        Role::Resource => "resources",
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
    }
}

pub(super) fn deed_words(pack: &Pack, deed: Deed) -> String {
    let (item, kind) = (|id| pack.items.key(id), |id| pack.kinds.key(id));
    match deed {
        Deed::Craft(recipe) => format!("the recipe {}", pack.recipes.key(recipe)),
        Deed::Buy(npc, goods) => format!("buying {} from {}", item(goods), kind(npc)),
        Deed::Sell(npc, goods) => format!("selling {} to {}", item(goods), kind(npc)),
        Deed::Use(used) => format!("using {}", item(used)),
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
