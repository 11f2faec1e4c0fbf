//! What a player who cannot go on was trying to get.

use std::collections::HashSet;

use super::Aim;
use super::needs::Fact;
use super::prospects::Prospects;
use crate::pack::{ItemId, KindId, Pack, QuestId};

/// Something that a plan is short of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Want {
    /// More of this item.
    Item(ItemId),
    /// The gear or the health to get the better of a thing of this kind.
    Overcome(KindId),
    /// This level.
    Level(u32),
    /// The end of this quest.
    Quest(QuestId),
    /// Health.
    Health,
    /// Any way to whatever wins.
    WayToWin,
}

impl Want {
    /// What a plan for an aim is after, given the item that it last found wanting.
    pub fn of(aim: Aim, lack: Option<(ItemId, u64)>) -> Self {
        match (lack, aim) {
            (Some((item, _)), _) | (_, Aim::WinByUsing(item) | Aim::Upgrade(item)) => {
                Self::Item(item)
            }
            (_, Aim::WinByClearing(kind)) => Self::Overcome(kind),
            (_, Aim::Train { level, .. }) => Self::Level(level),
            (_, Aim::Heal) => Self::Health,
            (_, Aim::Quest(quest)) => Self::Quest(quest),
            (_, Aim::Call(kind)) => Self::Overcome(kind),
            (_, Aim::Story | Aim::Learn(_) | Aim::HoldOut) => Self::WayToWin,
        }
    }
}

/// Goes back from the win by what each way lacks first. An item is the answer unless a foe or a
/// level is what stands before it.
pub(super) fn first_lack(pack: &Pack, prospects: &Prospects) -> Option<Want> {
    let (needs, mut seen) = (&prospects.needs, HashSet::new());
    let (mut pile, mut first_item) = (vec![Fact::Win], None);
    while let Some(fact) = pile.pop() {
        match fact {
            Fact::Level(level) => return Some(Want::Level(level)),
            Fact::Clear(kind) if pack[kind].body.is_some() => return Some(Want::Overcome(kind)),
            Fact::Supply(item) => first_item = first_item.or(Some(Want::Item(item))),
            _ => {}
        }
        let ways = needs.id(fact).into_iter().flat_map(|id| needs.graph.ways_to(id));
        let lacks = ways.filter_map(|way| {
            way.needs.iter().map(|&need| needs.fact(need)).find(|&need| !prospects.holds(need))
        });
        pile.extend(lacks.filter(|&lack| seen.insert(lack)));
    }
    first_item
}
