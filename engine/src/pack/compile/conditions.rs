//! `when`.

use super::Compiler;
use crate::pack::{Condition, Mark, format};
use crate::source::At;

impl Compiler<'_> {
    pub(super) fn conditions(
        &mut self,
        at: &At<'_>,
        written: Option<&format::When>,
    ) -> Vec<Condition> {
        let (names, Some(when)) = (self.names, written) else { return Vec::new() };
        for (key, table) in
            [("night", "calendar"), ("seats_out", "showdown"), ("duelled", "showdown")]
        {
            if at.key(key).node.is_some() && self.root.key(table).node.is_none() {
                let fault = at
                    .key(key)
                    .key_fault(format!("is always the same, since the pack has no `[{table}]`"));
                self.report.add(fault.help("take it out, or add that table").idle());
            }
        }
        let mut all: Vec<Condition> = when.level.map(Condition::Level).into_iter().collect();
        all.extend(
            self.all_named(&names.starts, "classes` or `modes", &at.key("chose"))
                .into_iter()
                .map(Condition::Chose),
        );
        all.extend(self.zone(&at.key("zone")).map(Condition::In));
        all.extend(
            self.all_named(&names.quests, "quests", &at.key("done"))
                .into_iter()
                .map(Condition::Done),
        );
        all.extend(
            self.item_counts(&at.key("carries"), &when.carries)
                .into_iter()
                .map(|(item, count)| Condition::Has(Mark::Item(item), count)),
        );
        for (kind, count) in self.kind_counts(&at.key("cleared"), &when.cleared) {
            all.push(Condition::Has(Mark::Kind(kind), count));
        }
        all.extend(
            self.all_named(&names.statuses, "statuses", &at.key("with"))
                .into_iter()
                .map(Condition::With),
        );
        all.extend(
            self.all_named(&names.statuses, "statuses", &at.key("without"))
                .into_iter()
                .map(Condition::Without),
        );
        let comparisons = [
            ("at_least", &when.at_least, Condition::AtLeast as fn(_, _) -> _),
            ("at_most", &when.at_most, Condition::AtMost),
            ("every", &when.every, Condition::Every),
        ];
        for (key, values, condition) in comparisons {
            all.extend(
                self.counter_values(&at.key(key), values)
                    .into_iter()
                    .map(|(counter, value)| condition(counter, value)),
            );
        }
        when.every
            .iter()
            .for_each(|(id, &step)| _ = self.positive(&at.key("every").key(id), Some(step)));
        all.extend(
            [
                when.night.map(Condition::Night),
                when.open_ground.map(Condition::OpenGround),
                when.calm.map(Condition::Calm),
                when.seats_out.map(Condition::SeatsOut),
                when.duelled.map(Condition::Duelled),
            ]
            .into_iter()
            .flatten(),
        );
        all
    }
}
