//! The codes that classic saves need, where a pack has only some.

use std::collections::HashSet;

use super::Loaded;
use crate::pack::format::TILE_TABLES;
use crate::source::Diagnostics;

const MOST_SUGGESTED: usize = 20;

impl Loaded {
    /// A warning, if some records have a code and others do not.
    pub fn missing_codes(&self) -> Diagnostics {
        let (pack, root) = (&self.pack, self.tables.root());
        let items = pack.items.iter().map(|(id, item)| (pack.items.key(id), item.look.code));
        let things = pack.kinds.iter().filter(|&(id, _)| id != pack.player.kind);
        let things = things.map(|(id, kind)| (pack.kinds.key(id), kind.look.code));
        let terrain = pack.terrain.iter().map(|(id, it)| (pack.terrain.key(id), it.look.code));
        let zones = pack.zones.iter().map(|(id, zone)| (pack.zones.key(id), zone.code));
        let player = pack[pack.player.kind].look.code.or(Some(1));
        let sets: [(&[&str], Vec<_>, _); 3] = [
            (&["items"], items.collect(), None),
            (TILE_TABLES, things.chain(terrain).collect(), player),
            (&["zones"], zones.collect(), None),
        ];
        // The classic format has no place for what a player has seen.
        let has_codes = !pack.has_sight()
            && sets.iter().flat_map(|(_, all, _)| all).any(|(_, code)| code.is_some());
        let mut lacking = Vec::new();
        for (tables, records, reserved) in sets.into_iter().filter(|_| has_codes) {
            let taken: HashSet<i32> =
                records.iter().filter_map(|it| it.1).chain(reserved).collect();
            // Above the highest, since other programs have their own uses for the gaps below it.
            let above = taken.iter().copied().filter(|&code| code < 1_000_000).max().unwrap_or(0);
            let free = (above.max(0) + 1..).filter(|code| !taken.contains(code));
            for ((id, _), code) in records.iter().filter(|(_, code)| code.is_none()).zip(free) {
                let table = tables.iter().find(|table| root.key(table).key(id).node.is_some());
                lacking.extend(table.map(|table| (format!("{table}.{id}"), code)));
            }
        }
        let Some((first, _)) = lacking.first() else { return Diagnostics::default() };
        let subject = match lacking.len() - 1 {
            0 => format!("`{first}` has"),
            others => format!("`{first}` and {others} more have"),
        };
        let suggested = lacking.iter().take(MOST_SUGGESTED);
        let suggested: Vec<_> =
            suggested.map(|(key, code)| format!("`{key}.code = {code}`")).collect();
        self.tables.warning_at(
            first,
            &format!("{subject} no `code`, so `save` will stop writing classic saves"),
            &format!("these codes are free: {}", suggested.join(", ")),
        )
    }
}
