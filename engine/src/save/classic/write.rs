//! Writes exactly the classic format, with nothing added, so that other programs can read it.

use std::fmt::Write;

use indexmap::IndexMap;

use super::{SLOTS, player_code};
use crate::game::{Game, SeatId};
use crate::pack::{Grid, Id, Pack};
use crate::sorting::Sort;
use crate::world::{Presence, nearest_free_tile};

/// Why a pack's games have no classic save.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoCodes {
    /// It has no code at all, or is a game of several seats, or one with sight that lacks some.
    AtAll,
    /// The records with these ids have none.
    For(Vec<String>),
}

fn check_codes(pack: &Pack) -> Result<(), NoCodes> {
    let items = pack.items.iter().map(|(id, item)| (pack.items.key(id), item.look.code));
    let kinds = pack
        .kinds
        .iter()
        .filter(|&(id, _)| id != pack.player.kind)
        .map(|(id, kind)| (pack.kinds.key(id), kind.look.code));
    let terrain =
        pack.terrain.iter().map(|(id, terrain)| (pack.terrain.key(id), terrain.look.code));
    let zones = pack.zones.iter().map(|(id, zone)| (pack.zones.key(id), zone.code));
    let (coded, lacking): (Vec<_>, Vec<_>) =
        items.chain(kinds).chain(terrain).chain(zones).partition(|(_, code)| code.is_some());
    match (coded.is_empty() || pack.has_sight(), lacking.is_empty()) {
        (_, true) => Ok(()),
        (true, _) => Err(NoCodes::AtAll),
        _ => Err(NoCodes::For(lacking.into_iter().map(|(id, _)| id.to_owned()).collect())),
    }
}

/// The text of a classic save of a game.
pub fn write(game: &Game) -> Result<String, NoCodes> {
    check_codes(game.pack()).and(if game.scenes.len() > 1 {
        Err(NoCodes::AtAll)
    } else {
        Ok(())
    })?;
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = write_map(&mut text, game).and_then(|()| write_player(&mut text, game));
    Ok(text)
}

fn write_map(out: &mut String, game: &Game) -> std::fmt::Result {
    let view = game.view(SeatId::FIRST);
    let (pack, world) = (view.pack(), view.world());
    let terrain_codes = |zone| {
        Grid::from_fn(world.map(zone).size(), |pos| {
            pack[world.map(zone)[pos].terrain].look.code.unwrap_or(0)
        })
    };
    let mut maps: Vec<Grid<i32>> = pack.zones.ids().map(terrain_codes).collect();
    let mut is_taken = std::collections::HashSet::from([(view.actor().zone, view.actor().pos)]);
    // The format has no timers, so what is yet to return is written too, or it would be gone for good.
    // Where two share a tile, the second takes the nearest free one.
    for presence in [Presence::Here, Presence::Returning] {
        let things = world.things().map(|(_, thing)| thing);
        for thing in things.filter(|it| it.presence == presence && it.kind != pack.player.kind) {
            let map = world.map(thing.zone);
            let is_free = |pos| map[pos].is_free() && !is_taken.contains(&(thing.zone, pos));
            let own = Some(thing.pos).filter(|&pos| !is_taken.contains(&(thing.zone, pos)));
            if let Some(pos) = own.or_else(|| nearest_free_tile(map, thing.pos, is_free)) {
                maps[thing.zone.index()][pos] = pack[thing.kind].look.code.unwrap_or(0);
                is_taken.insert((thing.zone, pos));
            }
        }
    }
    maps[view.actor().zone.index()][view.actor().pos] = player_code(pack);
    let mut zones: Vec<_> =
        pack.zones.iter().map(|(_, zone)| zone.code.unwrap_or(0)).zip(maps).collect();
    zones.order_by(|&(code, _)| code);
    writeln!(out, "=== MAP ===")?;
    for (code, map) in zones {
        writeln!(out, "-- ZONE {code} --")?;
        for row in map.rows() {
            row.iter().try_for_each(|code| write!(out, "{code} "))?;
            out.pop();
            out.push('\n');
        }
    }
    Ok(())
}

fn write_player(out: &mut String, game: &Game) -> std::fmt::Result {
    let view = game.view(SeatId::FIRST);
    let (pack, player) = (view.pack(), view.player());
    let code = |item| pack.items[item].look.code.unwrap_or(0);
    writeln!(out, "=== PLAYER ===\n{{{}}}", player.level)?;
    writeln!(out, "{{{}}}/{{{}}}", player.xp, pack.xp_to_leave(player.level).unwrap_or(0))?;
    writeln!(out, "{{{}}}/{{{}}}\n-- INVENTORY --", view.actor().hp.max(1), view.max_hp())?;
    for slot in (0..SLOTS).map(|slot| player.bag.slots().get(slot)) {
        let (count, code, durability) = slot.map_or((0, 0, 0), |stack| {
            (stack.count, code(stack.item), stack.durability.unwrap_or(0))
        });
        writeln!(out, "{{{count}}}@{{{code}}}@{{{durability}}}")?;
    }
    writeln!(out, "-- STORAGE --")?;
    let mut stored: IndexMap<i32, u32> = IndexMap::new();
    let unslotted = player.bag.slots().iter().skip(SLOTS).chain(player.bag.purse());
    for stack in player.chest.stacks().iter().chain(unslotted) {
        let count = stored.entry(code(stack.item)).or_default();
        *count = count.saturating_add(stack.count);
    }
    stored.iter().try_for_each(|(code, count)| writeln!(out, "{{{count}}}@{{{code}}}"))
}
