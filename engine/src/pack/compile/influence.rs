//! What gear, statuses and fighters do for whoever has them, with `[affixes]` and `[elements]`.

use super::Compiler;
use super::effects::Setting;
use crate::pack::Id;
use crate::pack::format::{self, PLAIN_RECORD};
use crate::pack::{Affix, AffixId, Amount, Element, ElementId, Influence, Moment, Table, Threat};
use crate::source::{At, grouped};

/// A piece names its own in 16 bits.
const MAX_AFFIXES: usize = 65_000;

impl Compiler<'_> {
    /// Of a record of `table`.
    pub(super) fn influence(&mut self, at: &At<'_>, table: &str) -> Influence {
        let keys = format::influence_keys(table);
        if keys.iter().all(|key| at.key(key).node.is_none()) {
            return Influence::default();
        }
        let (names, written): (_, format::Influence) = (self.names, self.read_part(at));
        let lists = [
            (Moment::Turn, &written.on_turn, Setting::Incident),
            (Moment::Step, &written.on_step, Setting::Alone),
            (Moment::Hit, &written.on_hit, Setting::Blow),
            (Moment::Hurt, &written.on_hurt, Setting::Item),
            (Moment::Kill, &written.on_kill, Setting::Alone),
            (Moment::Level, &written.on_level, Setting::Alone),
            (Moment::Death, &written.on_death, Setting::Incident),
        ];
        let own = lists.into_iter().filter(|(moment, ..)| keys.contains(&moment.key()));
        let mut reactions = Vec::from_iter(own.map(|(moment, list, setting)| {
            (moment, self.effects(&at.key(moment.key()), list, setting))
        }));
        reactions.retain(|(_, effects)| !effects.is_empty());

        let (list, mut resists) = (at.key("resists"), Vec::new());
        for (id, &percent) in &written.resists {
            let threats = [
                names.elements.find(id).map(Threat::Element),
                names.statuses.find(id).map(Threat::Status),
            ];
            if threats == [None, None] {
                let fault = list
                    .fault(format!("names `{id}`, which is not in `elements` or `statuses`"))
                    .at(list.key(id).key_span);
                self.dangling(
                    fault,
                    id,
                    &["elements", "statuses"],
                    names.elements.keys().chain(names.statuses.keys()),
                );
            }
            resists.extend(threats.into_iter().flatten().map(|threat| (threat, percent)));
        }
        let stats = self.counter_values(&at.key("stats"), &written.stats);
        self.numbered.extend(stats.iter().map(|&(id, _)| id));
        let modifiers =
            written.modifiers.filter(|_| keys.contains(&"modifiers")).unwrap_or_default();
        Influence { stats, modifiers, resists, guard: self.guard(&at.key("guards")), reactions }
    }

    pub(super) fn element(&mut self, at: &At<'_>) -> Option<ElementId> {
        self.named(&self.names.elements, "elements", &at.key("element"))
    }

    pub(super) fn elements(&mut self) -> Table<ElementId, Element> {
        let mut all = Table::default();
        self.each_record("elements", PLAIN_RECORD, |this, id, at, _: format::Element| {
            all.insert(id, Element { about: this.about(at, &["elements", id], id) });
        });
        all
    }

    pub(super) fn affixes(&mut self) -> Table<AffixId, Affix> {
        let mut all = Table::<AffixId, _>::default();
        self.each_record("affixes", PLAIN_RECORD, |this, id, at, written: format::Affix| {
            let affix = Affix {
                about: this.about(at, &["affixes", id], id),
                influence: this.influence(at, "affixes"),
                power: this.amount(at, "power", written.power).unwrap_or(Amount::exactly(1)),
                is_cursed: written.cursed,
                price_percent: written.price_percent.unwrap_or(0),
            };
            if all.insert(id, affix).index() == MAX_AFFIXES {
                this.report.add(at.key_fault(format!(
                    "is past the limit of {} affixes",
                    grouped(MAX_AFFIXES as u64)
                )));
            }
        });
        all
    }
}
