//! What a win is judged by.

use tomlquest_engine::game::View;
use tomlquest_engine::pack::{CounterId, FormulaId, ItemId, Pack};
use tomlquest_engine::source::nearest;

/// A number that a player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// Their hit points.
    Health,
    /// Their level.
    Level,
    /// A counter, a stat, a gauge or a skill.
    Number(CounterId),
    /// How many of an item they own.
    Items(ItemId),
    /// One of the pack's formulas.
    Formula(FormulaId),
}

impl Measure {
    /// By `hp`, an id, a formula's name or `level`. If there is none such, the name that is most like it.
    pub fn named<'a>(pack: &'a Pack, name: &str) -> Result<Self, Option<&'a str>> {
        let health = (name == "hp").then_some(Self::Health);
        (health.or(pack.counters.find(name).map(Self::Number)))
            .or(pack.items.find(name).map(Self::Items))
            .or(pack.formula(name).map(Self::Formula))
            .or((name == "level").then_some(Self::Level))
            .ok_or_else(|| {
                nearest(name, pack.counters.keys().chain(pack.items.keys()).chain(["hp", "level"]))
            })
    }

    pub(super) fn of(self, view: View<'_>) -> i64 {
        match self {
            Self::Health => view.actor().hp.into(),
            Self::Level => view.player().level.into(),
            Self::Number(id) => view.player().powers[id].into(),
            Self::Items(item) => view.player().owned(item).cast_signed(),
            Self::Formula(id) => view.value(id),
        }
    }
}
