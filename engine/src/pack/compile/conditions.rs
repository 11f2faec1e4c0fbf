//! `when`.

use super::Compiler;
use super::amounts::ASKING_CHANGES_NOTHING;
use crate::pack::formula::{Formulas, Number, Operator, Part, Reading, Who};
use crate::pack::{Condition, FormulaId, Mark, format};
use crate::source::{At, MAX_AMOUNT};

impl Compiler<'_> {
    /// Those that are only ever asked of the player.
    pub(super) fn conditions(
        &mut self,
        at: &At<'_>,
        written: Option<&format::When>,
    ) -> Vec<Condition> {
        self.conditions_of(at, written, true)
    }

    /// Unless `is_the_players`, `self` may be a monster.
    pub(super) fn conditions_of(
        &mut self,
        at: &At<'_>,
        written: Option<&format::When>,
        is_the_players: bool,
    ) -> Vec<Condition> {
        let (names, Some(format::When(when))) = (self.names, written) else { return Vec::new() };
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
        all.extend(self.split_formula(
            &if at.text().is_some() { *at } else { at.key("formula") },
            is_the_players,
        ));
        all
    }

    /// A formula's `and`s come apart, and a plain test of the player becomes the condition that says the same.
    /// Then a refusal can say what is lacking, and the proof and the hints know what to look for.
    fn split_formula(&mut self, at: &At<'_>, is_the_players: bool) -> Vec<Condition> {
        let (mut all, mut parts) =
            (Vec::new(), Vec::from_iter(self.formula(at, Some(ASKING_CHANGES_NOTHING))));
        while let Some(id) = parts.pop() {
            if let Part::Both(Operator::And, left, right) = self.compiling.formulas.part(id) {
                parts.extend([right, left]);
            } else if let Some(plain) = plain_test(&self.compiling.formulas, id, is_the_players) {
                all.extend(plain.into_iter().flatten());
            } else {
                let id = self.voiced(id);
                self.compiling.formulas.uses.push(id);
                all.push(Condition::Holds(id));
            }
        }
        all
    }
}

/// `is_the_players` if `self` can only be the player.
fn plain_test(
    formulas: &Formulas,
    id: FormulaId,
    is_the_players: bool,
) -> Option<[Option<Condition>; 2]> {
    let (operator, reading, bound) = match formulas.part(id) {
        Part::Read(reading) => (Operator::More, reading, 0),
        Part::Both(operator, left, right) => match (formulas.part(left), formulas.part(right)) {
            (Part::Read(reading), Part::Constant(bound)) => (operator, reading, bound),
            (Part::Constant(bound), Part::Read(reading)) if operator == Operator::Equal => {
                (operator, reading, bound)
            }
            _ => return None,
        },
        Part::Constant(_)
        | Part::Abs(_)
        | Part::If(..)
        | Part::Dice(..)
        | Part::Roll(..)
        | Part::Swapped(_) => return None,
    };
    let Reading::Of(who, number) = reading else { return None };
    (who == Who::Player || (who == Who::Own && is_the_players)).then_some(())?;
    let bound = u32::try_from(bound).ok().filter(|&it| it < MAX_AMOUNT)?;
    let least = [(Operator::AtLeast, bound), (Operator::More, bound + 1), (Operator::Equal, bound)];
    let most = [
        (Operator::AtMost, Some(bound)),
        (Operator::Less, bound.checked_sub(1)),
        (Operator::Equal, Some(bound)),
    ];
    let least = least.into_iter().find(|it| it.0 == operator).map(|it| it.1).filter(|&it| it > 0);
    let most = most.into_iter().find(|it| it.0 == operator).and_then(|it| it.1);
    Some(match (number, least, most) {
        (_, None, None) => return None,
        (Number::Counter(id), ..) => {
            [least.map(|it| Condition::AtLeast(id, it)), most.map(|it| Condition::AtMost(id, it))]
        }
        (Number::Level, Some(level), None) => [Some(Condition::Level(level)), None],
        (Number::Carries(item), Some(count), None) => {
            [Some(Condition::Has(Mark::Item(item), count)), None]
        }
        (Number::Has(status), Some(1), _) => [Some(Condition::With(status)), None],
        (Number::Has(status), None, Some(0)) => [Some(Condition::Without(status)), None],
        _ => return None,
    })
}
