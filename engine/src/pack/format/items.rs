//! The shape of `[items]` and `[recipes]`.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use super::{Chance, Counts, Effect, OneOrMore, Percent, Rolled, When};

/// Something that can be carried.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Item {
    /// What several are called, or a name for each of the language's kinds of number, such as { few = "...", many = "..." }.
    #[expect(dead_code, reason = "read from the tree, with its translations")]
    pub plural: Option<Plural>,
    /// How many share a slot: 1 when absent. For an item that takes no slot, the most that can be carried.
    pub stack: Option<u32>,
    /// If false, they are carried outside the slots, as money is.
    pub takes_slot: Option<bool>,
    /// Its uses between repairs. It never wears when absent.
    pub durability: Option<u32>,
    /// Makes it a weapon.
    pub weapon: Option<Weapon>,
    /// Makes it a tool.
    pub tool: Option<Tool>,
    /// Makes it armour, which works from the bag unless it is `worn`.
    pub armor: Option<Armor>,
    /// The place of `player.wears` that it takes, or a list of them. It then works only while it is worn.
    pub worn: Option<OneOrMore>,
    /// Once it is worn, it cannot be taken off.
    #[serde(default)]
    pub cursed: bool,
    /// What must be so to use, wield or wear it.
    pub when: Option<When>,
    /// The affixes that one which is found may have, each with its chance as a percentage.
    #[serde(default)]
    pub affixes: Counts<Chance>,
    /// What `use` does. It uses one up.
    #[serde(default)]
    pub on_use: Vec<Effect>,
    /// Using it does not use it up.
    #[serde(default)]
    pub reusable: bool,
    /// Lets it be thrown or shot.
    pub throw: Option<Throw>,
    /// The ids or tags of items. Until it is known, it is found as one of those, drawn for each game.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub appears_as: Option<OneOrMore>,
    /// What is found of it comes as a random mix of pieces of these sizes, as coins do.
    #[serde(default)]
    pub pieces: Vec<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Weapon {
    /// What one blow deals.
    pub damage: Rolled,
    /// The kind of that damage.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub element: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Tool {
    /// Any word. A resource asks for a tool by it.
    pub kind: String,
    /// A higher tier does a lower one's work. 1 when absent.
    pub tier: Option<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Armor {
    /// How much of each blow it takes off.
    pub resist_percent: Percent,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Throw {
    /// How far it flies. 6 when absent, and at most 20.
    pub range: Option<u32>,
    /// What it does. The foe is whoever it hits, and a "target" is where it stops.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// The chance that it is gone then. Otherwise it lies there. 0 when absent.
    pub breaks_percent: Option<Chance>,
    /// What must be so to throw it.
    pub when: Option<When>,
}

/// A way to turn items into others.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Recipe {
    /// The items that one craft uses up.
    pub needs: Option<Counts<u32>>,
    /// The items that it gives. One of the item with the recipe's id when absent.
    pub makes: Option<Counts<u32>>,
    /// The player can make it from the bag, with no NPC.
    #[serde(default)]
    pub by_hand: bool,
    /// The ids or tags of the zones that offer it. Every zone when absent.
    pub zones: Option<Vec<String>>,
}

/// One name, or one for each of Unicode's kinds of number.
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(untagged))]
#[expect(dead_code, reason = "read from the tree, with its translations")]
pub(in crate::pack) enum Plural {
    Other(String),
    Each(Box<Forms>),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "read from the tree, with its translations")]
pub(in crate::pack) struct Forms {
    /// For 0, in Arabic or Latvian.
    zero: Option<String>,
    /// For 1, and in Russian 21. The item's `name` when absent.
    one: Option<String>,
    /// For 2, in Slovene or Welsh.
    two: Option<String>,
    /// For 2 to 4, in Polish or Russian.
    few: Option<String>,
    /// For 5 to 20 there.
    many: Option<String>,
    /// For any other number.
    other: Option<String>,
}

impl<'de> Deserialize<'de> for Plural {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneOrEach;

        impl<'de> Visitor<'de> for OneOrEach {
            type Value = Plural;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(
                    "a name in quotes, or a table such as { few = \"...\", many = \"...\" }",
                )
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Plural, E> {
                Ok(Plural::Other(name.to_owned()))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Plural, A::Error> {
                Deserialize::deserialize(de::value::MapAccessDeserializer::new(table))
                    .map(Plural::Each)
            }
        }

        deserializer.deserialize_any(OneOrEach)
    }
}
