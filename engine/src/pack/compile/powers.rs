//! `[counters]`, `[stats]`, `[gauges]`, `[skills]`, `[perks]` and `[statuses]`.

use indexmap::IndexMap;

use super::Compiler;
use super::effects::Setting;
use crate::pack::format::{self, DRAWN_RECORD};
use crate::pack::{
    Buildup, Color, Counter, CounterId, Gauge, Perk, Price, Skill, Status, StatusId, Table,
};
use crate::source::{At, MAX_AMOUNT};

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
            let counter = this.counter(at, ["stats", id], written.start, written.max.unwrap_or(10));
            let price = this.price(at, written.price.as_ref(), written.price_growth_percent);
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
            let price = this.price(at, written.price.as_ref(), written.price_growth_percent);
            all.insert(id, Counter { skill: Some(this.skill(at, &written)), price, ..counter });
        });
        self.each_record("perks", DRAWN_RECORD, |this, id, at, written: format::Perk| {
            let counter = this.counter(at, ["perks", id], written.start, written.max.unwrap_or(1));
            let price = this.price(at, Some(&written.price), written.price_growth_percent);
            let perk = Perk {
                when: this.conditions(&at.key("when"), written.when.as_ref()),
                is_once: written.once,
                on_buy: this.effects(&at.key("on_buy"), &written.on_buy, Setting::Alone),
            };
            all.insert(id, Counter { perk: Some(perk), price, ..counter });
        });
        all
    }

    fn counter(&mut self, at: &At<'_>, path: [&str; 2], start: Option<u32>, max: u32) -> Counter {
        // A most that was itself at fault has been replaced by a guess.
        let is_as_written =
            at.lacks("max", &[]).is_some() || at.key("max").integer() == Some(max.into());
        if start > Some(max) && is_as_written {
            self.report.add(
                at.key("start")
                    .fault(format!("is above its `max` of {max}"))
                    .help("lower it, or raise `max`"),
            );
        }
        let (about, look) = (self.about(at, &path, path[1]), self.look(at, '*', USUAL_COLOR));
        Counter {
            about,
            look,
            start: start.unwrap_or(0),
            max,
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
        items: Option<&IndexMap<String, u32>>,
        growth_percent: Option<u32>,
    ) -> Option<Price> {
        Some(Price {
            items: self.item_counts(&at.key("price"), items?),
            growth_percent: growth_percent.unwrap_or(0),
        })
    }

    fn skill(&mut self, at: &At<'_>, written: &format::Skill) -> Skill {
        let effects = self.effects(&at.key("effects"), &written.effects, Setting::Skill);
        Skill {
            cost: self.counter_values(&at.key("cost"), &written.cost),
            cooldown: written.cooldown.unwrap_or(0),
            when: self.conditions(&at.key("when"), written.when.as_ref()),
            unguarded: self.unguarded(&effects),
            effects,
            per_level_percent: written.per_level_percent.unwrap_or(0),
            sustain: self.positive(&at.key("sustain"), written.sustain).unwrap_or(1),
            combo: written.combo.map(|combo| Buildup { most: combo.most, percent: combo.percent }),
            charge: written
                .charge
                .map(|charge| Buildup { most: charge.most, percent: charge.percent }),
            warns: written.warns,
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
                if cost > max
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

    pub(super) fn statuses(&mut self) -> Table<StatusId, Status> {
        let mut all = Table::default();
        self.each_record("statuses", DRAWN_RECORD, |this, id, at, written: format::Status| {
            let status = Status {
                about: this.about(at, &["statuses", id], id),
                look: this.look(at, '*', USUAL_COLOR),
                turns: this.positive(&at.key("turns"), written.turns),
                modifiers: written.modifiers.unwrap_or_default(),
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
