//! The shape of an effect.

use std::fmt;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, Visitor};

use super::{Chance, Counts, Find, OneOrMore, Rolled, When};
use crate::pack::Mystery;

/// Something that happens: a word, or a table.
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(untagged))]
pub(in crate::pack) enum Effect {
    Word(EffectWord),
    Table(Box<EffectTable>),
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(in crate::pack) enum EffectWord {
    /// Wins the game.
    Win,
    /// Loses the game.
    Lose,
    /// Makes the player's tile the one that they come back to when defeated.
    Checkpoint,
    /// Turns day to night, or night to day.
    PassTime,
    /// Makes the zone again as a new game had it.
    Rebuild,
    /// Tells the seat the role of whoever it last faced in a duel.
    Unmask,
    /// Whoever acts leaves the fight.
    Flee,
    /// Takes the player to the next floor down.
    Descend,
    /// Takes the player to the floor above.
    Ascend,
    /// Lets the time until dawn go by.
    Sleep,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(in crate::pack) enum Shape {
    /// The one who acts.
    #[serde(rename = "self")]
    Actor,
    /// The one whom they are fighting.
    Foe,
    /// All whom they are fighting.
    Foes,
    /// The most hurt of their own side, which they are part of.
    Ally,
    /// All of that side.
    Allies,
    /// The tile ahead.
    Facing,
    /// The tiles straight ahead.
    Line,
    /// A widening wedge ahead.
    Cone,
    /// Four lines.
    Cross,
    /// All around.
    Radius,
    /// The nearest opponent in sight.
    Target,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct EffectTable {
    /// Gives hit points back.
    pub heal: Option<Rolled>,
    /// Takes hit points, less what armour resists.
    pub damage: Option<Rolled>,
    /// The kind of that damage.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub element: Option<String>,
    /// Drives whom it reaches so many tiles away.
    pub knockback: Option<Rolled>,
    /// Lets a record of `shots` fly the way that it is aimed, or with `area = "cross"`, all four ways.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub shoot: Option<String>,
    /// Puts items in the bag.
    #[serde(default)]
    pub give: Counts<Find>,
    /// Takes items from the bag.
    #[serde(default)]
    pub take: Counts<Rolled>,
    /// Gives experience.
    pub xp: Option<Rolled>,
    /// Gives back this share of the most hit points.
    pub heal_percent: Option<Chance>,
    /// Raises counters, stats, gauges or skills.
    #[serde(default)]
    pub add: Counts<Rolled>,
    /// Lowers them.
    #[serde(default)]
    pub subtract: Counts<Rolled>,
    /// Gives them values.
    #[serde(default)]
    pub set: Counts<Rolled>,
    /// Starts a status.
    pub status: Option<String>,
    /// Ends a status.
    pub cure: Option<String>,
    /// Puts new things, or members of groups, on the actor's tile or on free tiles of the area.
    #[serde(default)]
    pub spawn: Counts<Find>,
    /// Turns terrain in the area into another, such as { tree = "stump" }.
    #[serde(default)]
    pub change: IndexMap<String, String>,
    /// Harvests, defeats or opens the things of these kinds in the area, with no tool or key.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub clear: Option<OneOrMore>,
    /// Builds a thing of this kind on the tile ahead.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub place: Option<String>,
    /// Makes something known.
    pub reveal: Option<Mystery>,
    /// Moves the player to a zone.
    pub teleport: Option<String>,
    /// Sets off a record of `events`.
    pub trigger: Option<String>,
    /// Starts a record of `dialogues`.
    pub talk: Option<String>,
    /// Offers a quest, to accept or refuse.
    pub offer: Option<String>,
    /// Starts a quest without asking.
    pub assign: Option<String>,
    /// Starts a record of `songs`.
    pub play: Option<String>,
    /// Tells the seat whether either of the last two seats out was of this team.
    pub inquest: Option<String>,
    /// Starts the fight scene against these monsters or members of groups, on no tile. In a fight, they join it.
    #[serde(default)]
    pub fight: Counts<Find>,
    /// Puts a new thing of this kind in the place of the one whose effect it is, or of those in the area.
    #[serde(rename = "become")]
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub successor: Option<String>,
    /// Puts on these items, if they are in the bag.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub equip: Option<OneOrMore>,
    /// Takes off what is worn in these places, cursed or not.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub unequip: Option<OneOrMore>,
    /// Gives the piece that is worn in a place an affix, or more of it, such as { hand = "keen" }.
    #[serde(default)]
    pub enchant: IndexMap<String, String>,
    /// Takes these affixes off all that is in the bag.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub disenchant: Option<OneOrMore>,
    /// More effects, after the others and on the same conditions.
    #[serde(default)]
    pub then: Vec<Effect>,
    /// Effects of which one is drawn, by `weight`, from those whose `when` holds.
    #[serde(default)]
    pub one_of: Vec<Effect>,
    /// How often it is drawn from its `one_of`. 1 when absent.
    pub weight: Option<Rolled>,
    /// Who or what it reaches. Damage goes to the foe if there can be one, and all else to "self".
    pub area: Option<Shape>,
    /// How many tiles the area reaches. 1 when absent.
    pub range: Option<u32>,
    /// A counter whose value is added to the range.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub range_with: Option<String>,
    /// Walls do not stop the area.
    #[serde(default)]
    pub through_walls: bool,
    /// Tiles nearer than this to the middle of the area are left out, so 1 makes a ring.
    #[serde(default)]
    pub hollow: u8,
    /// `spawn` uses only a tile from which so many can be walked to, with none that is about to be struck. With no such tile, nothing comes.
    #[serde(default)]
    pub leeway: u8,
    /// A monster's area reaches the other monsters in it too.
    #[serde(default)]
    pub friendly_fire: bool,
    /// Nothing is told of the health that it gives, or of the statuses that it starts and ends.
    #[serde(default)]
    pub quiet: bool,
    /// The radius around a "target". 0 when absent.
    pub blast: Option<u32>,
    /// What must be so for it to happen.
    pub when: Option<When>,
    /// The chance that it happens. 100 when absent.
    pub chance_percent: Option<Chance>,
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
                EffectTable::deserialize(MapAccessDeserializer::new(table))
                    .map(Box::new)
                    .map(Effect::Table)
            }
        }

        // So that the decoder knows which keys a table may have.
        let keys = crate::source::keys_of::<EffectTable>();
        deserializer.deserialize_enum(crate::source::OR_OTHER_FORMS, keys, WordOrTable)
    }
}
