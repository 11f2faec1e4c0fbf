//! The keys that things of most tables share, and the keys of sight.

use super::Compiler;
use super::amounts::ASKING_CHANGES_NOTHING;
use super::effects::Setting;
use super::idle_keys::report_idle;
use crate::pack::{Amount, Effect, Growth, MAX_SIGHT, Nature, Period, Verb, Vision, format};
use crate::source::At;

const MAX_DAYS: u32 = 10_000;

impl Compiler<'_> {
    /// Of a record of `table`.
    pub(super) fn nature(&mut self, at: &At<'_>, table: &str) -> Nature {
        if format::nature_keys(table).iter().all(|key| at.key(key).node.is_none()) {
            return Nature { is_opaque: table == "doors", ..Nature::default() };
        }
        let written: format::Nature = self.read_part(at);
        Nature {
            light: self.light(at, written.light),
            present: self.conditions(&at.key("present"), written.present.as_ref()),
            growth: written.grows.and_then(|it| self.growth(&at.key("grows"), &it)),
            placed_on: self.all_named(&self.names.terrain, "terrain", &at.key("placed_on")),
            spills: written.spills,
            is_opaque: written.opaque.unwrap_or(table == "doors"),
        }
    }

    pub(super) fn light(&mut self, record: &At<'_>, written: Option<u32>) -> Option<u8> {
        self.within(&record.key("light"), written, 0..=MAX_SIGHT).map(|tiles| tiles as u8)
    }

    fn growth(&mut self, at: &At<'_>, written: &format::Grows) -> Option<Growth> {
        let mut effects = self.effects(&at.key("effects"), &written.effects, Setting::Alone);
        effects.extend(self.kind(&at.key("into")).map(|kind| Effect::on_actor(Verb::Become(kind))));
        let period = match (written.turns, written.days) {
            (turns @ Some(_), None) => Period::Turns(self.positive(&at.key("turns"), turns)?),
            (None, days @ Some(_)) => {
                Period::Days(self.within(&at.key("days"), days, 1..=MAX_DAYS)? as u16)
            }
            _ => {
                let fault = at.key_fault("needs one of `turns` and `days`");
                return self.fail(fault.help("write it as in `{ days = 2, into = \"ripe\" }`"));
            }
        };
        self.check_dawns(&at.key("days"));
        Some(Growth {
            period,
            on: self.all_named(&self.names.terrain, "terrain", &at.key("on")),
            when: self.conditions(&at.key("when"), written.when.as_ref()),
            effects,
            otherwise: self.effects(&at.key("otherwise"), &written.otherwise, Setting::Alone),
        })
    }

    /// For a key that waits for dawn.
    pub(super) fn check_dawns(&mut self, at: &At<'_>) {
        if at.node.is_some() && self.root.key("calendar").node.is_none() {
            report_idle(self.report, at, "the pack has no `[calendar]`", "add that table");
        }
    }

    /// Of the player, or of a zone.
    pub(super) fn vision(
        &mut self,
        at: &At<'_>,
        [sight, light]: [Option<format::Fixed>; 2],
    ) -> Vision {
        let mut radius = |key: &str, written: Option<format::Fixed>| -> Option<Amount> {
            let radius =
                self.number(&at.key(key), written?, MAX_SIGHT, Some(ASKING_CHANGES_NOTHING));
            self.within(&at.key(key), Some(radius.high), 0..=MAX_SIGHT)?;
            if self.root.key("showdown").node.is_some() {
                report_idle(
                    self.report,
                    &at.key(key),
                    "a showdown is played in full view",
                    "take it out",
                );
                return None;
            }
            Some(radius)
        };
        Vision { sight: radius("sight", sight), light: radius("light", light) }
    }
}
