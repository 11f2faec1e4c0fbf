//! `[levels]`, and the curve of `[growth]` that fills in what its rows leave out.

use std::collections::BTreeMap;

use super::Compiler;
use super::effects::Setting;
use super::idle_keys::report_idle;
use crate::pack::formula::{Number, Reading, Who};
use crate::pack::{Amount, CounterId, Effect, Level, Verb, format};
use crate::source::{At, MAX_AMOUNT, grouped};

const USUAL_HP: u32 = 100;
const MAX_LAST_LEVEL: u32 = 10_000;
/// The parts of a curve's formulas, times its levels.
const MAX_WORK: u64 = 5_000_000;
const AT_LOAD: &str =
    "a curve is worked out as the pack loads: for what is rolled, use `player.on_level`";

#[derive(Default)]
struct Curve {
    last_level: u32,
    xp: Option<Amount>,
    hp: Option<Amount>,
    stats: Vec<(CounterId, Amount)>,
    perks: Vec<CounterId>,
    offers: Option<u32>,
}

impl Compiler<'_> {
    /// With whether a new level makes the player whole.
    pub(super) fn levels(&mut self) -> (Vec<Level>, bool) {
        let root = self.root;
        let (table, growth) = (root.key("levels"), root.key("growth"));
        let written: format::Growth = self.read(&growth, &[]);
        let (curve, mut rows) = (self.curve(&growth, &written), BTreeMap::new());
        for (key, at) in table.entries() {
            let row: format::Level = self.read(&at, &[]);
            match key.parse::<u32>() {
                Ok(number) if number > 0 && number.to_string() == key => {
                    drop(rows.insert(number, (at, row)))
                }
                _ => self
                    .report
                    .add(at.key_fault("is not a level").help("levels are numbered 1, 2, 3, ...")),
            }
        }
        let is_whole = rows.len() == table.entries().count();
        for number in 1..=curve.last_level.max(rows.is_empty().into()) {
            rows.entry(number).or_insert((table.key(""), format::Level::default()));
        }
        let (mut levels, mut previous, mut max_hp) = (Vec::new(), 0, 0_u32);
        for (&number, (at, row)) in &rows {
            if number != previous + 1 && is_whole {
                self.report.add(
                    at.key_fault(format!("has no level {} before it", number - 1))
                        .help("levels are numbered from 1, with no gap"),
                );
            }
            let level = self.level(number, (at, row), &curve);
            max_hp = max_hp.saturating_add(level.max_hp).min(MAX_AMOUNT);
            levels.push(Level { max_hp, ..level });
            previous = number;
        }
        if curve.offers.is_some_and(|most| levels.iter().all(|it| it.perks.len() <= most as usize))
        {
            report_idle(
                self.report,
                &growth.key("offers"),
                "no level has more `perks` than that",
                "take it out",
            );
        }
        (levels, written.restores.unwrap_or(true))
    }

    fn curve(&mut self, at: &At<'_>, written: &format::Growth) -> Curve {
        let last_level = self.required::<format::Growth, _>(
            at,
            "last_level",
            written.last_level.or(at.key("xp").node.is_none().then_some(0)),
        );
        let last_level = self
            .within(
                &at.key("last_level"),
                last_level.filter(|_| written.last_level.is_some()),
                1..=MAX_LAST_LEVEL,
            )
            .unwrap_or(0);
        if last_level > 1 {
            self.required::<format::Growth, _>(at, "xp", written.xp);
        }
        let stats = at.key("stats");
        let gains = written
            .stats
            .iter()
            .map(|(id, &gain)| (id.clone(), self.by_level(&stats.key(id), gain)))
            .collect();
        let curve = Curve {
            last_level,
            xp: written.xp.map(|xp| self.by_level(&at.key("xp"), xp)),
            hp: written.hp.map(|hp| self.by_level(&at.key("hp"), hp)),
            stats: self.counter_values(&stats, &gains),
            perks: self.counters_of(&super::names::COUNTER_TABLES, &at.key("perks")),
            offers: self.positive(&at.key("offers"), written.offers),
        };
        let all = curve.stats.iter().map(|&(_, gain)| gain).chain(curve.xp).chain(curve.hp);
        let size = |it: Amount| {
            it.formula.map_or(1, |id| u64::from(self.compiling.formulas.outline(id).size))
        };
        let levels = u64::from(last_level) + self.root.key("levels").entries().count() as u64;
        if (all.map(size).sum::<u64>() + curve.perks.len() as u64) * levels > MAX_WORK {
            self.report.add(at.key_fault(format!(
                "is larger than the limit of {} parts over all its levels",
                grouped(MAX_WORK)
            )));
            return Curve::default();
        }
        curve
    }

    /// A number that depends on nothing but the level.
    fn by_level(&mut self, at: &At<'_>, written: format::Fixed) -> Amount {
        let amount = self.number(at, written, MAX_AMOUNT, Some(AT_LOAD));
        let is_open = std::cell::Cell::new(false);
        let read = |reading| {
            is_open.set(
                is_open.get()
                    || !matches!(reading, Reading::Of(Who::Own | Who::Player, Number::Level)),
            );
            (0, i64::MAX)
        };
        amount.formula.into_iter().for_each(|id| _ = self.compiling.formulas.range(id, &read));
        if is_open.get() {
            self.report.add(at.fault("reads more than `self.level`").help(
                "a curve is worked out as the pack loads: for the rest, use `player.on_level`",
            ));
        }
        amount
    }

    /// With the hit points that it adds in place of the most.
    fn level(&mut self, number: u32, (at, row): (&At<'_>, &format::Level), curve: &Curve) -> Level {
        let formulas = &self.compiling.formulas;
        let here = |amount: Amount| {
            let value = |id| formulas.value(id, &|_| number.into(), &mut |low, _| low);
            amount.formula.map_or(amount.low, |id| value(id).clamp(0, MAX_AMOUNT.into()) as u32)
        };
        let (xp, hp) = (curve.xp.map(here), curve.hp.map(here));
        let mut gains = indexmap::IndexMap::<_, _>::from_iter(
            curve.stats.iter().filter(|_| number > 1).map(|&(id, gain)| (id, here(gain))),
        );
        gains.extend(self.counter_values(&at.key("stats"), &row.stats));
        self.numbered.extend(gains.keys());
        gains.retain(|_, gain| *gain > 0);

        let (xp, hp) = if number == 1 {
            if row.xp.is_some_and(|xp| xp > 0) {
                let fault = at.key("xp").fault("has no effect, since a game starts at level 1");
                self.report.add(fault.help("a level's `xp` is what it takes to reach it").idle());
            }
            let hp = self.required::<format::Level, _>(at, "hp", row.hp.or(hp.map(|hp| hp.max(1))));
            (0, self.positive(&at.key("hp"), hp).unwrap_or(USUAL_HP))
        } else {
            let xp = self.required::<format::Level, _>(at, "xp", row.xp.or(xp.map(|xp| xp.max(1))));
            (self.positive(&at.key("xp"), xp).unwrap_or(1), row.hp.or(hp).unwrap_or(0))
        };
        let added =
            gains.iter().map(|(&id, &gain)| Effect::on_actor(Verb::Add(id, Amount::exactly(gain))));
        let on_reach =
            added.chain(self.effects(&at.key("on_reach"), &row.on_reach, Setting::Alone)).collect();
        let perks = match row.perks {
            Some(_) => self.counters_of(&super::names::COUNTER_TABLES, &at.key("perks")),
            None => curve.perks.iter().copied().filter(|_| number > 1).collect(),
        };
        Level {
            xp,
            max_hp: hp,
            stats: gains.into_iter().collect(),
            perks,
            offers: curve.offers,
            on_reach,
        }
    }
}
