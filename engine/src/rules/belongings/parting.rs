//! The one guard on what leaves the player's hands, whether it is dropped, sold, spent, used up or
//! handed in.

use crate::pack::{Item, ItemId, Pack};
use crate::state::{Player, Refusal};

/// How many times the player could part with these counts of items, and what refuses the time after.
/// What is cursed stays on. Where the pack says so, they keep a weapon and a tool of each kind that they own, unless one of
/// `coming` takes its place. Broken ones and the chest count.
pub(crate) fn spare(
    pack: &Pack,
    player: &Player,
    leaving: &[(ItemId, u32)],
    coming: impl Iterator<Item = ItemId> + Clone,
) -> (u32, Refusal) {
    let mut most = (u32::MAX, Refusal::ZeroCount);
    for &(id, count) in
        leaving.iter().filter(|&&(id, count)| !pack[id].worn.is_empty() && count > 0)
    {
        let stuck: u32 = player
            .bag
            .stacks()
            .iter()
            .filter(|it| it.item == id && it.is_stuck(pack))
            .map(|it| u32::from(it.worn))
            .sum();
        let times = (player.bag.count(id) - stuck) / count;
        if stuck > 0 && times < most.0 {
            most = (times, Refusal::Cursed(id));
        }
    }
    for &(id, _) in leaving.iter().filter(|&&(_, count)| pack.player.keep_last_gear && count > 0) {
        let item = &pack[id];
        let is_weapon = |other: &Item| item.weapon.is_some() && other.weapon.is_some();
        let is_tool = |other: &Item| {
            item.tool.zip(other.tool).is_some_and(|(own, other)| own.kind == other.kind)
        };
        for is_alike in [&is_weapon as &dyn Fn(&Item) -> bool, &is_tool] {
            if !is_alike(item) || coming.clone().any(|other| is_alike(&pack[other])) {
                continue;
            }
            let count =
                |(item, count): (ItemId, u32)| u64::from(is_alike(&pack[item])) * u64::from(count);
            let stacks = player.bag.stacks().iter().chain(player.chest.stacks());
            let owned: u64 = stacks.map(|stack| count((stack.item, stack.count))).sum();
            let times = owned.saturating_sub(1) / leaving.iter().copied().map(count).sum::<u64>();
            if times < most.0.into() {
                most = (times as u32, Refusal::LastGear(id));
            }
        }
    }
    most
}

/// Whether they could once.
pub(crate) fn check_parting(
    pack: &Pack,
    player: &Player,
    leaving: &[(ItemId, u32)],
    coming: impl Iterator<Item = ItemId> + Clone,
) -> Result<(), Refusal> {
    match spare(pack, player, leaving, coming) {
        (0, refusal) => Err(refusal),
        _ => Ok(()),
    }
}
