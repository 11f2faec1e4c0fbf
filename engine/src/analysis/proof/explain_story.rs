//! Says why a part of the story is out of reach.

use super::explain::{Explainer, Step};
use super::facts::Fact;
use super::naming::{listed, trigger_path};
use crate::pack::Trigger;

impl Explainer<'_> {
    /// A fact as something that is needed.
    pub(super) fn needed(&self, fact: Fact) -> String {
        let pack = self.pack;
        match fact {
            Fact::Fires(Trigger::Finishing(quest)) => {
                format!("finishing the quest {}", pack.quests.key(quest))
            }
            Fact::Fires(Trigger::Clearing(kind)) => self.deed(Fact::Takes(kind)),
            Fact::Fires(trigger) | Fact::Asked(trigger) | Fact::ByFoe(trigger) => {
                format!("`{}`", trigger_path(pack, trigger).join("."))
            }
            Fact::Raised(counter) => format!("more {}", pack.counters.key(counter)),
            Fact::Bears(status) => format!("the status {}", pack.statuses.key(status)),
            Fact::Changes(terrain) => format!("changing {}", pack.terrain.key(terrain)),
            Fact::Lies(terrain) => format!("the terrain {}", pack.terrain.key(terrain)),
            Fact::Blast => "damage in an area".to_owned(),
            Fact::Numerous(kind, count, placed) => format!(
                "{count} of {}, and at most {placed} are placed, with no `respawn`",
                pack.kinds.key(kind)
            ),
            Fact::Meets(kind) => format!("meeting {}", pack.kinds.key(kind)),
            Fact::In(zone) => format!("entering {}", pack.zones.key(zone)),
            Fact::Level(level) => format!("level {level}"),
            Fact::Has(item) => pack.items.key(item).to_owned(),
            Fact::Stock(item, count) => format!("{count} {}", pack.items.key(item)),
            _ => self.deed(fact),
        }
    }

    /// `subject` is kept back by a fact that does not hold.
    pub(super) fn waits_for(&self, subject: String, fact: Fact, need: Fact) -> Step {
        let next = match need {
            Fact::Stock(item, _) => Some(Fact::Has(item)).filter(|&has| !self.search.holds(has)),
            Fact::Level(_) | Fact::Numerous(..) => None,
            _ => Some(need),
        };
        (
            self.link(
                format!("{subject} takes {}", self.needed(need)),
                self.span(fact, &["when"]),
                "ask for less, or bring that within reach",
            ),
            next,
        )
    }

    pub(super) fn story(&self, fact: Fact) -> Step {
        let (subject, first) = (self.needed(fact), self.sources(fact).next());
        match (fact, self.unmet(fact)) {
            (Fact::Fires(Trigger::Clearing(_)), need)
            | (Fact::Fires(_), need @ Some(Fact::Asked(_))) => (None, need),
            (Fact::Fires(_), Some(need)) => self.waits_for(subject, fact, need),
            _ => {
                let verb = match fact {
                    Fact::Asked(Trigger::Finishing(_)) => "offers",
                    Fact::Asked(_) => "leads to",
                    Fact::Changes(_) => "allows",
                    Fact::Lies(_) => "places",
                    _ => "gives",
                };
                let sources = listed(self.sources(fact).map(|source| self.needed(source)), "or");
                let text = if first.is_none() {
                    format!("nothing {verb} {subject}")
                } else {
                    format!("only {sources} {verb} {subject}")
                };
                (
                    self.link(
                        text,
                        self.span(fact, &[]),
                        "have an effect or an NPC that is within reach do so",
                    ),
                    first,
                )
            }
        }
    }
}
