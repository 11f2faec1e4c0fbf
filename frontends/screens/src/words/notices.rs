//! What a loaded game has to own up to.

use tomlquest_engine::pack::{KindId, Pack, ZoneId};
use tomlquest_engine::save::classic::Gap;
use tomlquest_engine::save::{Notice, Quantity};

use super::{Words, say};

impl Words {
    /// A notice, as a sentence.
    pub fn notice(&self, pack: &Pack, notice: &Notice) -> String {
        let zone_name = |zone: ZoneId| self.name(&pack[zone].about);
        let kind_name = |kind: KindId| self.name(&pack[kind].about);
        match *notice {
            Notice::Vanished { ref id, count } => {
                say!(self, "notice-vanished", id = id, count = count)
            }
            Notice::Displaced(zone) => say!(self, "notice-displaced", zone = zone_name(zone)),
            Notice::NewZone(zone) => say!(self, "notice-new-zone", zone = zone_name(zone)),
            Notice::Redrawn(zone) => say!(self, "notice-redrawn", zone = zone_name(zone)),
            Notice::Adjusted { what, was, now } => say!(
                self,
                "notice-adjusted",
                what = self.quantity(pack, what),
                was = was.to_string(),
                now = now
            ),
            Notice::Overflowed { item, count } => {
                let id = if pack.has_storage() { "notice-overflowed" } else { "notice-spilled" };
                say!(self, id, item = self.name_for(&pack[item], count), count = count)
            }
            Notice::TakenOff(item) => {
                say!(self, "notice-taken-off", item = self.name(&pack[item].about))
            }
            Notice::NoneOf(item) => {
                say!(self, "notice-none-of", item = self.name(&pack[item].about))
            }
            Notice::StandIn { code, zone, kind } => say!(
                self,
                "notice-stand-in",
                code = code,
                zone = zone_name(zone),
                thing = kind_name(kind)
            ),
            Notice::SkippedSection { ref name, line } => {
                say!(self, "notice-skipped", name = name, line = line)
            }
            Notice::DeadPortal { portal, zone } => {
                say!(self, "notice-dead-portal", thing = kind_name(portal), zone = zone_name(zone))
            }
            Notice::NoPortal(portal) => say!(self, "notice-no-portal", thing = kind_name(portal)),
            Notice::NewPortal(portal) => say!(self, "notice-new-portal", thing = kind_name(portal)),
            Notice::Outdated(zone) => say!(self, "notice-outdated", zone = zone_name(zone)),
            Notice::Undone(zone) => say!(self, "notice-undone", zone = zone_name(zone)),
            Notice::TimerCut => self.say("notice-timer-cut"),
            Notice::Interrupted => self.say("notice-interrupted"),
            Notice::Unwalled => self.say("notice-unwalled"),
            Notice::NothingWins => self.say("notice-nothing-wins"),
            _ => self.say("notice-no-gear"),
        }
    }

    /// What a classic save lacks, for a list.
    pub fn gap(&self, gap: Gap) -> String {
        self.say(match gap {
            Gap::Difficulty => "gap-difficulty",
            Gap::Time => "gap-time",
            Gap::Scene => "gap-scene",
            Gap::Counters => "gap-counters",
            Gap::Statuses => "gap-statuses",
            Gap::Story => "gap-story",
            Gap::Belongings => "gap-belongings",
            Gap::Timers => "gap-timers",
            Gap::Things => "gap-things",
            Gap::Piles => "gap-piles",
            Gap::Ground => "gap-ground",
            _ => "gap-locks",
        })
    }

    fn quantity(&self, pack: &Pack, quantity: Quantity) -> String {
        match quantity {
            Quantity::Durability(item) => {
                say!(self, "notice-durability", item = self.name(&pack[item].about))
            }
            Quantity::Counter(id) => self.name(&pack[id].about).to_owned(),
            Quantity::ThingHp(kind) => {
                say!(self, "notice-thing-hp", thing = self.name(&pack[kind].about))
            }
            Quantity::Level => self.say("notice-level"),
            Quantity::Xp => self.say("notice-xp"),
            Quantity::Threshold => self.say("notice-threshold"),
            Quantity::MaxHp => self.say("notice-max-hp"),
            _ => self.say("notice-hp"),
        }
    }
}
