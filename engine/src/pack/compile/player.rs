//! `[player]`, `[fight]` and `[clock]`.

use super::Compiler;
use super::effects::Setting;
use super::items::Items;
use crate::pack::{
    Amount, Clock, Counter, CounterId, Facet, FightRules, Id, Item, KindId, PlayerRules, StartId,
    Table, ZoneId, format,
};
use crate::source::{At, grouped};

const MAX_SLOTS: u32 = 10_000;
const MAX_RATE: u32 = 120;
const USUAL_SLOTS: u32 = 10;
const USUAL_FLEE_PERCENT: u32 = 30;
pub(super) const MAX_WEARS: usize = 100;

impl Compiler<'_> {
    pub(super) fn player(&mut self, items: &Items, is_restored_by_levels: bool) -> PlayerRules {
        let root = self.root;
        let at = root.key("player");
        let written: format::Player = self.read(
            &at,
            &[
                &["name", "description", "tags", "glyph", "color", "sprite", "code"],
                format::influence_keys("player"),
            ]
            .concat(),
        );
        if written.wears.len() > MAX_WEARS {
            self.report
                .add(at.key("wears").fault(format!("is above the limit of {MAX_WEARS} places")));
        }
        let mut wears = Table::default();
        for place in written.wears.iter().take(MAX_WEARS) {
            wears.insert(place, written.wears.iter().filter(|it| *it == place).count() as u32);
        }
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
            wears,
            is_restored_by_levels,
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
            vision: self.vision(&at, [written.sight, written.light]),
            can_undo: written.undo,
            can_restart: written.restart,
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
        let at = root.key("fight");
        let written: format::Fight = self.read(&at, &[]);
        FightRules {
            flee_percent: self
                .chance(&at, "flee_percent", written.flee_percent)
                .unwrap_or(Amount::exactly(USUAL_FLEE_PERCENT)),
            hit_percent: self
                .chance(&at, "hit_percent", written.hit_percent)
                .filter(|it| it.low < 100),
            ambush_percent: self
                .chance(&at, "ambush_percent", written.ambush_percent)
                .unwrap_or_default(),
            critical_percent: self
                .chance(&at, "critical_percent", written.critical_percent)
                .unwrap_or_default(),
            critical_damage: self.amount(&at, "critical_damage", written.critical_damage),
            initiative: self.amount(&at, "initiative", written.initiative),
            unarmed_damage: self
                .amount(&at, "unarmed_damage", written.unarmed_damage)
                .unwrap_or_default(),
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
}
