//! `[counters]`, `[stats]`, `[gauges]`, `[skills]`, `[perks]` and `[statuses]`.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::names::COUNTER_TABLES;
use crate::pack::ItemId;
use crate::pack::formula::{Number, Reading};

use super::Compiler;
use super::effects::Setting;
use crate::pack::format::{self, DRAWN_RECORD};
use crate::pack::{
    Buildup, Color, Counter, CounterId, Gauge, Perk, Price, Skill, Status, StatusId, Table,
};
use crate::source::{At, MAX_AMOUNT};

const USUAL_STAT_MAX: u32 = 10;
const USUAL_COLOR: Color = Color(0x6f, 0xb7, 0xff);

impl Compiler<'_> {
    /// In the order of `COUNTER_TABLES`.
    pub(super) fn counters(&mut self) -> Table<CounterId, Counter> {
        let mut all = Table::default();
        self.each_record("counters", DRAWN_RECORD, |this, id, at, written: format::Counter| {
            let counter = this.counter(
                at,
                ["counters", id],
                written.start,
                written.max.unwrap_or(MAX_AMOUNT),
            );
            all.insert(
                id,
                Counter { is_shown: written.shown, is_lasting: written.lasting, ..counter },
            );
        });
        self.each_record("stats", DRAWN_RECORD, |this, id, at, written: format::Stat| {
            let counter =
                this.counter(at, ["stats", id], written.start, written.max.unwrap_or(MAX_AMOUNT));
            let price = this.price(
                at,
                written.price.as_ref(),
                written.price_growth_percent,
                written.taught_when.as_ref(),
            );
            all.insert(
                id,
                Counter {
                    per_point: Some(written.per_point.unwrap_or_default()),
                    price,
                    ..counter
                },
            );
        });
        self.each_record("gauges", DRAWN_RECORD, |this, id, at, written: format::Gauge| {
            let max = this.positive(&at.key("max"), written.max).unwrap_or(100);
            let gauge = Gauge {
                refill: written.refill.unwrap_or(0),
                grows_with: this.counter_values(&at.key("grows_with"), &written.grows_with),
                per_damage_percent: written.per_damage_percent.unwrap_or(0),
                per_turn_unhit: written.per_turn_unhit.unwrap_or(0),
                lost_when_hit: written.lost_when_hit.unwrap_or(0),
            };
            all.insert(
                id,
                Counter {
                    gauge: Some(gauge),
                    ..this.counter(at, ["gauges", id], written.start.or(Some(max)), max)
                },
            );
        });
        self.each_record("skills", DRAWN_RECORD, |this, id, at, written: format::Skill| {
            let counter = this.counter(at, ["skills", id], written.start, written.max.unwrap_or(1));
            let price = this.price(
                at,
                written.price.as_ref(),
                written.price_growth_percent,
                written.taught_when.as_ref(),
            );
            all.insert(id, Counter { skill: Some(this.skill(at, &written)), price, ..counter });
        });
        self.each_record("perks", DRAWN_RECORD, |this, id, at, written: format::Perk| {
            let counter = this.counter(at, ["perks", id], written.start, written.max.unwrap_or(1));
            let price = this.price(at, Some(&written.price), written.price_growth_percent, None);
            let perk = Perk {
                when: this.conditions(&at.key("when"), written.when.as_ref()),
                is_once: written.once,
                on_buy: this.effects(&at.key("on_buy"), &written.on_buy, Setting::Alone),
            };
            all.insert(id, Counter { perk: Some(perk), price, ..counter });
        });
        all
    }

    /// A stat's usual most depends on what the whole pack does with it.
    pub(super) fn settle_maximums(&mut self, counters: &mut Table<CounterId, Counter>) {
        let read = self.compiling.formulas.readings().filter_map(|it| {
            if let Reading::Of(_, Number::Counter(id)) = it { Some(id) } else { None }
        });
        let (root, numbered) =
            (self.root, BTreeSet::from_iter(read.chain(self.numbered.iter().copied())));
        for id in counters.ids() {
            let key = counters.key(id).to_owned();
            let Some(table) = COUNTER_TABLES
                .map(|it| root.key(it))
                .into_iter()
                .find(|it| it.key(&key).node.is_some())
            else {
                continue;
            };
            let (at, Some(counter)) = (table.key(&key), counters.get_mut(id)) else { continue };
            let is_absent = at.lacks("max", &[]).is_some();
            if is_absent && counter.per_point.is_some() {
                counter.max = if counter.price.is_none() && numbered.contains(&id) {
                    MAX_AMOUNT
                } else {
                    USUAL_STAT_MAX
                };
                counter.max_with_bonuses = MAX_AMOUNT;
            }
            // A most that was itself at fault has been replaced by a guess.
            if counter.start > counter.max
                && (is_absent || at.key("max").integer() == Some(counter.max.into()))
            {
                let fault = at.key("start").fault(format!("is above its `max` of {}", counter.max));
                self.report.add(fault.help("lower it, or raise `max`"));
            }
        }
    }

    fn counter(&mut self, at: &At<'_>, path: [&str; 2], start: Option<u32>, max: u32) -> Counter {
        let (about, look) = (self.about(at, &path, path[1]), self.look(at, '*', USUAL_COLOR));
        Counter {
            about,
            look,
            start: start.unwrap_or(0),
            max,
            max_with_bonuses: max,
            is_shown: false,
            is_lasting: false,
            per_point: None,
            price: None,
            gauge: None,
            skill: None,
            perk: None,
            is_read: false,
            can_fall: false,
            can_be_a_burden: false,
            is_grown_with: false,
        }
    }

    fn price(
        &mut self,
        at: &At<'_>,
        items: Option<&IndexMap<String, format::Fixed>>,
        growth_percent: Option<u32>,
        when: Option<&format::When>,
    ) -> Option<Price> {
        Some(Price {
            items: self.item_price(&at.key("price"), items?),
            growth_percent: growth_percent.unwrap_or(0),
            when: self.conditions(&at.key("taught_when"), when),
        })
    }

    fn skill(&mut self, at: &At<'_>, written: &format::Skill) -> Skill {
        let effects = self.effects(&at.key("effects"), &written.effects, Setting::Skill);
        let cost = self.asked(&at.key("cost"), &written.cost);
        Skill {
            cost: self.counter_values(&at.key("cost"), &cost),
            cooldown: written.cooldown.unwrap_or(0),
            when: self.conditions_of(&at.key("when"), written.when.as_ref(), false),
            unguarded: self.unguarded(&effects),
            effects,
            per_level_percent: written.per_level_percent.unwrap_or(0),
            sustain: self.positive(&at.key("sustain"), written.sustain).unwrap_or(1),
            combo: written.combo.map(|combo| Buildup { most: combo.most, percent: combo.percent }),
            charge: written
                .charge
                .map(|charge| Buildup { most: charge.most, percent: charge.percent }),
            warns: written.warns,
            is_quick: written.quick,
        }
    }

    /// Warns of a skill that costs more than can ever be had.
    pub(super) fn check_costs(
        &mut self,
        counters: &Table<CounterId, Counter>,
        statuses: &Table<StatusId, Status>,
    ) {
        let stats = counters.iter().filter_map(|(_, counter)| counter.per_point);
        let mut modifiers = stats.chain(statuses.iter().map(|(_, status)| status.modifiers));
        // A record at fault is left out, and the ids of those after it then mean others.
        if self.report.has_errors() || modifiers.any(|each| each.thrift_percent > 0) {
            return;
        }
        let skills = self.root.key("skills");
        for (id, counter) in counters.iter() {
            for &(paid, cost) in counter.skill.iter().flat_map(|skill| &skill.cost) {
                let (max, key) = (counters[paid].max, counters.key(paid));
                if cost.low > max
                    && !self.numbered.contains(&paid)
                    && counters[paid].gauge.as_ref().is_none_or(|gauge| gauge.grows_with.is_empty())
                {
                    let fault = skills.key(counters.key(id)).key("cost").key(key).fault(format!("is above the {max} that `{key}` can hold, so the player can never use the skill"));
                    self.report.add(
                        fault.help(format!("lower it, or raise the `max` of `{key}`")).warning(),
                    );
                }
            }
        }
    }

    /// The skills and the items that have one of some ids or tags.
    fn forbidden(&mut self, list: &At<'_>) -> (Vec<CounterId>, Vec<ItemId>) {
        let (names, tables) = (self.names, ["skills", "items"].map(|table| self.root.key(table)));
        let wanted = BTreeSet::from_iter(list.elements().filter_map(|it| it.text()));
        let (mut found, mut words) = ((Vec::new(), Vec::new()), BTreeSet::new());
        for table in tables.iter().filter(|_| !wanted.is_empty()) {
            for (id, record) in table.entries() {
                let own = Vec::from_iter(
                    record
                        .key("tags")
                        .elements()
                        .filter_map(|it| it.text().map(str::to_owned))
                        .chain([id.to_owned()]),
                );
                match own.iter().any(|it| wanted.contains(it.as_str())) {
                    true if table.last_key() == "skills" => found.0.extend(names.counters.find(id)),
                    true => found.1.extend(names.items.find(id)),
                    false => {}
                }
                words.extend(own);
            }
        }
        for (word, at) in list
            .elements()
            .filter_map(|at| Some((at.text()?, at)))
            .filter(|(word, _)| !words.contains(*word))
        {
            let fault =
                at.fault(format!("names `{word}`, which is no skill's or item's id or tag"));
            self.report
                .add(fault.help(self.report.choices(word, words.iter().map(String::as_str))));
        }
        found
    }

    pub(super) fn statuses(&mut self) -> Table<StatusId, Status> {
        let mut all = Table::default();
        self.each_record("statuses", DRAWN_RECORD, |this, id, at, written: format::Status| {
            let status = Status {
                about: this.about(at, &["statuses", id], id),
                look: this.look(at, '*', USUAL_COLOR),
                turns: this.positive(&at.key("turns"), written.turns),
                modifiers: written.modifiers.unwrap_or_default(),
                influence: this.influence(at, "statuses"),
                skips_percent: this
                    .chance(at, "skips_percent", written.skips_percent)
                    .unwrap_or_default(),
                strays_percent: this
                    .chance(at, "strays_percent", written.strays_percent)
                    .unwrap_or_default(),
                forbids: this.forbidden(&at.key("forbids")),
                flies: written.flies,
                is_immune: written.immune,
                shields: written.shields,
                on_turn: this.effects(&at.key("on_turn"), &written.on_turn, Setting::Alone),
                on_end: this.effects(&at.key("on_end"), &written.on_end, Setting::Alone),
            };
            all.insert(id, status);
        });
        all
    }
}
