//! Numbers that may be formulas.

use indexmap::IndexMap;

use super::Compiler;
use crate::pack::format::{self, Chance, Find, Fixed, OrFormula};
use crate::pack::formula::{Operator, Part, Reading};
use crate::pack::{Amount, CounterId, Draw, FormulaId, ItemId};
use crate::source::{At, MAX_AMOUNT};

/// Why some formulas may roll no dice.
pub(super) const ASKING_CHANGES_NOTHING: &str =
    "asking must change nothing: roll into a counter with `set`, and read that";

impl Compiler<'_> {
    /// One in a monster's `on_defeat` has the monster for `self`, though the list is the player's doing.
    pub(super) fn voiced(&mut self, id: FormulaId) -> FormulaId {
        if self.is_for_the_fallen { self.add_part(Part::Swapped(id)) } else { id }
    }

    fn amount_of(&mut self, id: FormulaId, most: u32) -> Amount {
        self.compiling.formulas.uses.push(id);
        let (outline, within) =
            (self.compiling.formulas.outline(id), |it: i64| it.clamp(0, most.into()) as u32);
        let bounds = Amount::between(within(outline.range.0), within(outline.range.1));
        match bounds.low == bounds.high {
            true => bounds,
            false => Amount {
                formula: Some(id),
                ..bounds.with_mean(100 * u64::from(within(outline.usual)))
            },
        }
    }

    pub(super) fn number<T>(
        &mut self,
        at: &At<'_>,
        written: OrFormula<T>,
        most: u32,
        no_dice: Option<&str>,
    ) -> Amount {
        let compiled = || {
            let id = self.formula(at, no_dice)?;
            let id = self.voiced(id);
            let amount = self.amount_of(id, most);
            let is_of_numbers =
                |text: &str| text.contains(['/', '-']) && !text.contains(char::is_alphabetic);
            if amount.high == 0 && at.text().is_some_and(is_of_numbers) {
                let help = "a range is written `[1, 6]` or `\"1d6\"`, a chance is a whole percentage, and `/` rounds down";
                self.report.add(at.fault("comes to 0").help(help).warning());
            }
            Some(amount)
        };
        written.0.or_else(compiled).unwrap_or(Amount::exactly(1))
    }

    /// The amount under a key, if there is one.
    pub(super) fn amount<T>(
        &mut self,
        at: &At<'_>,
        key: &str,
        written: Option<OrFormula<T>>,
    ) -> Option<Amount> {
        Some(self.number(&at.key(key), written?, MAX_AMOUNT, None))
    }

    pub(super) fn chance(
        &mut self,
        at: &At<'_>,
        key: &str,
        written: Option<Chance>,
    ) -> Option<Amount> {
        Some(self.number(&at.key(key), written?, 100, None))
    }

    pub(super) fn amounts<T>(
        &mut self,
        at: &At<'_>,
        written: &IndexMap<String, OrFormula<T>>,
    ) -> IndexMap<String, Amount> {
        written
            .iter()
            .map(|(id, &it)| (id.clone(), self.number(&at.key(id), it, MAX_AMOUNT, None)))
            .collect()
    }

    /// The same for those that are asked and not rolled.
    pub(super) fn asked(
        &mut self,
        at: &At<'_>,
        written: &IndexMap<String, Fixed>,
    ) -> IndexMap<String, Amount> {
        written
            .iter()
            .map(|(id, &it)| {
                (id.clone(), self.number(&at.key(id), it, MAX_AMOUNT, Some(ASKING_CHANGES_NOTHING)))
            })
            .collect()
    }

    pub(super) fn item_price(
        &mut self,
        at: &At<'_>,
        written: &IndexMap<String, Fixed>,
    ) -> Vec<(ItemId, Amount)> {
        let amounts = self.asked(at, written);
        self.item_counts(at, &amounts)
    }

    pub(super) fn counter_amounts<T>(
        &mut self,
        at: &At<'_>,
        written: &IndexMap<String, OrFormula<T>>,
    ) -> Vec<(CounterId, Amount)> {
        let amounts = self.amounts(at, written);
        self.counter_values(at, &amounts)
    }

    /// A zone is made before anyone is in it.
    pub(super) fn check_reads_only_depth(&mut self, at: &At<'_>, amount: Amount) {
        if amount
            .formula
            .is_some_and(|id| self.compiling.formulas.reads(id, |it| it != Reading::Depth))
        {
            let fault =
                at.fault("reads more than `depth`, which is all that is known when a zone is made");
            self.report.add(fault.help("use `spawn` or `one_of` in the zone's `on_enter`"));
        }
    }

    pub(super) fn draws(
        &mut self,
        at: &At<'_>,
        written: &IndexMap<String, Find>,
    ) -> IndexMap<String, Draw> {
        written.iter().map(|(id, &find)| (id.clone(), self.draw(&at.key(id), find))).collect()
    }

    fn draw(
        &mut self,
        at: &At<'_>,
        Find(format::FindTable { count, chance_percent }): Find,
    ) -> Draw {
        let count_at = if at.text().is_some() { *at } else { at.key("count") };
        let count =
            count.map_or(Amount::exactly(1), |it| self.number(&count_at, it, MAX_AMOUNT, None));
        let chance =
            self.chance(at, "chance_percent", chance_percent).unwrap_or(Amount::exactly(100));
        let Some(formula) = chance.formula else {
            return Draw { count, chance_percent: chance.high };
        };
        let [zero, one, hundred, low, high] =
            [0, 1, 100, count.low, count.high].map(|it| self.add_part(Part::Constant(it.into())));
        let (die, found) = (
            self.add_part(Part::Roll(one, hundred)),
            count.formula.unwrap_or_else(|| self.add_part(Part::Roll(low, high))),
        );
        let test = self.add_part(Part::Both(Operator::AtMost, die, formula));
        let whole = self.add_part(Part::If(test, found, zero));
        self.compiling.formulas.uses.push(whole);
        let mean = count.mean_hundredths() * chance.mean_hundredths() / 10_000;
        Amount { formula: Some(whole), ..Amount::between(0, count.high).with_mean(mean) }.into()
    }
}
