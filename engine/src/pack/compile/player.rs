//! `[player]`, `[fight]`, `[clock]` and `[levels]`.

use super::Compiler;
use super::effects::Setting;
use super::items::Items;
use crate::pack::{
    Clock, Counter, CounterId, Facet, FightRules, Id, Item, KindId, Level, PlayerRules, StartId,
    Table, ZoneId, format,
};
use crate::sorting::Sort;
use crate::source::{At, MAX_AMOUNT, grouped};

const MAX_SLOTS: u32 = 10_000;
const MAX_RATE: u32 = 120;
const USUAL_SLOTS: u32 = 10;
const USUAL_FLEE_PERCENT: u32 = 30;
const USUAL_HP: u32 = 100;

impl Compiler<'_> {
    pub(super) fn player(&mut self, items: &Items) -> PlayerRules {
        let root = self.root;
        let at = root.key("player");
        let written: format::Player =
            self.read(&at, &["name", "description", "tags", "glyph", "color", "sprite", "code"]);
        if written.slots.is_some_and(|slots| slots > MAX_SLOTS) {
            self.report.add(
                at.key("slots").fault(format!("is above the limit of {}", grouped(MAX_SLOTS))),
            );
        }
        let rules = PlayerRules {
            kind: KindId::from_index(0),
            start: self.zone(&at.key("start")).unwrap_or(ZoneId::from_index(0)),
            slots: self.positive(&at.key("slots"), written.slots).unwrap_or(USUAL_SLOTS),
            kit: self.item_counts(&at.key("kit"), &written.kit),
            max_weapons: written.max_weapons,
            max_armor: written.max_armor,
            keep_last_gear: written.keep_last_gear,
            discards: written.discards,
            strike: self.counters_of(&["skills"], &at.key("strike")).first().copied(),
            fixed_starts: Facet::ALL
                .iter()
                .filter_map(|&facet| self.fixed_start(&at.key(facet.word()), facet))
                .collect(),
            lives: self.counters_of(&["counters"], &at.key("lives")).first().copied(),
            on_start: self.effects(&at.key("on_start"), &written.on_start, Setting::Alone),
            on_revive: self.effects(&at.key("on_revive"), &written.on_revive, Setting::Alone),
        };
        self.check_kit(&at, &rules, items);
        rules
    }

    fn fixed_start(&mut self, at: &At<'_>, facet: Facet) -> Option<StartId> {
        let (names, root, id) = (self.names, self.root, at.text()?);
        let suits = |id: &&str| root.key(facet.table()).key(id).node.is_some();
        let found = names.starts.find(id).filter(|_| suits(&id));
        if found.is_none() {
            let fault = at.fault(format!("names `{id}`, which is not in `{}`", facet.table()));
            self.dangling(fault, id, &[facet.table()], names.starts.keys().filter(suits));
        }
        found
    }

    fn check_kit(&mut self, at: &At<'_>, rules: &PlayerRules, items: &Items) {
        let total = |measure: fn(&Item, u32) -> u32| -> u64 {
            rules.kit.iter().map(|&(item, count)| u64::from(measure(&items[item], count))).sum()
        };
        let limits = [
            (
                "slots",
                "slots",
                total(|item, count| if item.takes_slot { count.div_ceil(item.stack) } else { 0 }),
                Some(rules.slots),
            ),
            (
                "max_weapons",
                "weapons",
                total(|item, count| item.weapon.map_or(0, |_| count)),
                rules.max_weapons,
            ),
            (
                "max_armor",
                "pieces of armour",
                total(|item, count| item.armor.map_or(0, |_| count)),
                rules.max_armor,
            ),
        ];
        for (key, unit, needed, limit) in limits {
            // A limit that was itself at fault has been replaced by a guess.
            let is_as_written = key != "slots"
                || at.key(key).node.is_none()
                || at.key(key).integer() == limit.map(i64::from);
            if let Some(limit) = limit.filter(|&limit| needed > u64::from(limit) && is_as_written) {
                let fault = at
                    .key("kit")
                    .fault(format!("comes to {needed} {unit}, and `{key}` allows {limit}"));
                let fault = fault.help(format!("carry less, or raise `player.{key}`"));
                self.report.add(match at.key(key).node {
                    Some(limit) => fault.related(limit.span, "the limit"),
                    None => fault,
                });
            }
        }
    }

    /// `has_no_starts` if there is no class or mode that might give the lives.
    pub(super) fn check_lives(
        &mut self,
        player: &PlayerRules,
        counters: &Table<CounterId, Counter>,
        has_no_starts: bool,
    ) {
        let is_settled = has_no_starts && player.on_start.is_empty() && !self.report.has_errors();
        if player.lives.is_some_and(|lives| is_settled && counters[lives].start == 0) {
            let fault = self
                .root
                .key("player")
                .key("lives")
                .fault("starts at 0, so the first defeat ends the game");
            self.report
                .add(fault.help("give that counter a `start`, such as `start = 3`").warning());
        }
    }

    pub(super) fn fight(&mut self) -> FightRules {
        let root = self.root;
        let written: format::Fight = self.read(&root.key("fight"), &[]);
        FightRules {
            flee_percent: written.flee_percent.map_or(USUAL_FLEE_PERCENT, |percent| percent.0),
            unarmed_damage: written.unarmed_damage.unwrap_or_default(),
            on_map: written.on_map,
        }
    }

    pub(super) fn clock(&mut self) -> Option<Clock> {
        let root = self.root;
        let at = Some(root.key("clock")).filter(|at| at.node.is_some())?;
        let written: format::Clock = self.read(&at, &[]);
        let mut within = |key: &str, value: Option<u32>, usual: u32| {
            self.within(&at.key(key), value, 1..=MAX_RATE).unwrap_or(usual)
        };
        Some(Clock {
            turns_per_second: within("turns_per_second", written.turns_per_second, 30),
            step_turns: within("step_turns", written.step_turns, 6),
        })
    }

    pub(super) fn levels(&mut self) -> Vec<Level> {
        let root = self.root;
        let table = root.key("levels");
        let mut rows = Vec::new();
        for (key, at) in table.entries() {
            let written: format::Level = self.read(&at, &[]);
            match key.parse::<usize>() {
                Ok(number) if number > 0 && number.to_string() == key => {
                    rows.push((number, at, written))
                }
                _ => self
                    .report
                    .add(at.key_fault("is not a level").help("levels are numbered 1, 2, 3, ...")),
            }
        }
        rows.order_by(|&(number, ..)| number);
        let (mut levels, mut previous, mut max_hp) = (Vec::new(), 0, 0_u32);
        for (number, at, written) in &rows {
            if *number != previous + 1 && rows.len() == table.entries().count() {
                self.report.add(
                    at.key_fault(format!("has no level {} before it", number - 1))
                        .help("levels are numbered from 1, with no gap"),
                );
            }
            let (xp, hp) = if *number == 1 {
                (0, self.first_level(at, written))
            } else {
                (self.threshold(at, written), written.hp.unwrap_or(0))
            };
            max_hp = max_hp.saturating_add(hp).min(MAX_AMOUNT);
            levels.push(Level { xp, max_hp });
            previous = *number;
        }
        if levels.is_empty() {
            levels.push(Level { xp: 0, max_hp: USUAL_HP });
        }
        levels
    }

    fn first_level(&mut self, at: &At<'_>, written: &format::Level) -> u32 {
        if written.xp.is_some_and(|xp| xp > 0) {
            let fault = at.key("xp").fault("has no effect, since a game starts at level 1");
            self.report.add(fault.help("a level's `xp` is what it takes to reach it").idle());
        }
        let hp = self.required::<format::Level, _>(at, "hp", written.hp);
        self.positive(&at.key("hp"), hp).unwrap_or(USUAL_HP)
    }

    fn threshold(&mut self, at: &At<'_>, written: &format::Level) -> u32 {
        let xp = self.required::<format::Level, _>(at, "xp", written.xp);
        self.positive(&at.key("xp"), xp).unwrap_or(1)
    }
}
