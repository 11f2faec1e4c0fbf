//! Ids are strings in files, and typed indexes into a [`Table`] at run time.

use std::marker::PhantomData;

use indexmap::IndexMap;

pub(crate) mod sealed {
    /// Keeps other crates from implementing [`super::Id`], so that it can grow.
    pub trait Sealed {}
}

/// A typed position in a table.
pub trait Id: Copy + sealed::Sealed {
    /// The id of the record at a position.
    fn from_index(index: usize) -> Self;
    /// Its position, from 0.
    fn index(self) -> usize;
}

/// Counts from 1 inside, so that an `Option` of it takes no more room.
macro_rules! typed_index {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(std::num::NonZeroU32);

        /// With its type's name, so that whoever reads it can tell what it must fit.
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(&format_args!("{} {}", stringify!($name), self.0.get() - 1))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let text = String::deserialize(input)?;
                let index = text.strip_prefix(concat!(stringify!($name), " "));
                let index = index.and_then(|index| index.parse::<u32>().ok());
                let id = index.map(|index| $crate::pack::Id::from_index(index as usize));
                id.ok_or_else(|| serde::de::Error::custom(concat!("not a ", stringify!($name))))
            }
        }

        impl $crate::pack::sealed::Sealed for $name {}

        impl $crate::pack::Id for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}
pub(crate) use typed_index;

typed_index! {
    /// An item.
    ItemId,
    /// A recipe.
    RecipeId,
    /// A floor or a wall.
    TerrainId,
    /// A kind of thing that stands on a tile.
    KindId,
    /// A zone.
    ZoneId,
    /// A weighted group.
    GroupId,
    /// A kind of tool.
    ToolKindId,
    /// A counter, a stat, a gauge or a skill.
    CounterId,
    /// A status.
    StatusId,
    /// A list of effects that others set off.
    IncidentId,
    /// A quest.
    QuestId,
    /// A record of `[goals]`.
    GoalId,
    /// A line of dialogue.
    DialogueId,
    /// A class or a mode.
    StartId,
    /// A song.
    SongId,
    /// A kind of shot.
    ShotId,
    /// A phase of a round.
    PhaseId,
    /// A team.
    TeamId,
    /// A secret role.
    SecretRoleId,
    /// The name and the look of a seat.
    PersonaId,
    /// A compiled formula.
    FormulaId,
    /// A kind of damage.
    ElementId,
    /// Something that one piece of gear can have.
    AffixId,
    /// A place where gear is worn.
    WearId,
    /// A sprite.
    SpriteId,
    /// A sound effect or a tune.
    SoundId,
}

/// Records in the author's order, found by typed index or by the id written in files.
#[derive(Debug)]
pub struct Table<I, T> {
    records: IndexMap<String, T>,
    index: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { records: IndexMap::new(), index: PhantomData }
    }
}

impl<I: Id, T> Table<I, T> {
    /// Adds a record, or replaces the one with this key.
    pub(crate) fn insert(&mut self, key: &str, record: T) -> I {
        I::from_index(self.records.insert_full(key.to_owned(), record).0)
    }

    /// The record that files call `key`.
    pub fn find(&self, key: &str) -> Option<I> {
        self.records.get_index_of(key).map(I::from_index)
    }

    pub(crate) fn get_mut(&mut self, id: I) -> Option<&mut T> {
        Some(self.records.get_index_mut(id.index())?.1)
    }

    /// What files call a record.
    pub fn key(&self, id: I) -> &str {
        self.records.get_index(id.index()).map_or("", |(key, _)| key)
    }

    /// What files call each record.
    pub fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.records.keys().map(String::as_str)
    }

    /// Each record's id.
    pub fn ids(&self) -> impl Iterator<Item = I> + Clone + use<I, T> {
        (0..self.len()).map(I::from_index)
    }

    /// Each record with its id.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.ids().zip(self.records.values())
    }

    /// How many records there are.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }
}

impl<I: Id, T> std::ops::Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.records[id.index()]
    }
}

/// What an id in `place` or `legend` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placeable {
    /// A floor or a wall.
    Terrain(TerrainId),
    /// A thing.
    Thing(KindId),
    /// One of a group.
    Group(GroupId),
}
