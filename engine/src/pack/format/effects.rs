//! The shape of an effect.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, Visitor};

use super::Counts;
use crate::pack::{Amount, Area, Draw};

/// Something that happens: a word, or a table.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(in crate::pack) enum Effect {
    Word(EffectWord),
    Table(EffectTable),
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(in crate::pack) enum EffectWord {
    /// Wins the game.
    Win,
    /// Loses the game.
    Lose,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::pack) struct EffectTable {
    /// Gives hit points back.
    pub heal: Option<Amount>,
    /// Takes hit points, less what armour resists.
    pub damage: Option<Amount>,
    /// Puts items in the bag.
    #[serde(default)]
    pub give: Counts<Draw>,
    /// Takes items from the bag.
    #[serde(default)]
    pub take: Counts<Amount>,
    /// Gives experience.
    pub xp: Option<Amount>,
    /// Who is healed or damaged. An item's damage goes to the foe, and all else to "self".
    pub area: Option<Area>,
}

impl<'de> Deserialize<'de> for Effect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WordOrTable;

        impl<'de> Visitor<'de> for WordOrTable {
            type Value = Effect;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an effect, such as \"win\" or { heal = 30 }")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Effect, E> {
                EffectWord::deserialize(word.into_deserializer()).map(Effect::Word)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Effect, A::Error> {
                EffectTable::deserialize(MapAccessDeserializer::new(table)).map(Effect::Table)
            }
        }

        // As a struct, so that the decoder knows which keys a table may have.
        let keys = crate::source::keys_of::<EffectTable>();
        deserializer.deserialize_struct(crate::source::OR_OTHER_FORMS, keys, WordOrTable)
    }
}
