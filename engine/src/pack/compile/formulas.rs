//! `[formulas]`, and each formula that stands in place of a number.

use std::collections::HashMap;
use std::ops::Range;

use super::Compiler;
use super::names::{COUNTER_TABLES, check_id};
use crate::pack::formula::syntax::{self, Form, MAX_DEPTH, Slip, Syntax, Word};
use crate::pack::formula::vocabulary::{FUNCTIONS, NUMBERS, OF_THE_GAME, PARTIES};
use crate::pack::formula::{Formulas, Number, Operator, Part, Reading};
use crate::pack::{FormulaId, Id, Table};
use crate::source::{At, Help, Mend, Span, grouped};

/// The parts of one formula, once names are expanded.
const MAX_SIZE: u32 = 5000;

#[derive(Default)]
pub(super) struct Compiling {
    pub formulas: Formulas,
    /// The names being expanded.
    open: Vec<String>,
    /// Each text so far, since `like` can hand one to many records.
    written: HashMap<String, FormulaId>,
}

/// With no slip, the fault is in a name's own formula, and has been reported there.
type Lowered = Result<FormulaId, Option<Slip>>;

fn slip(span: &Range<usize>, problem: impl Into<String>, help: impl Into<Help>) -> Option<Slip> {
    Some(Slip::new(span.clone(), problem, help))
}

fn find<T: Copy>(known: &[(&str, T)], name: &str) -> Option<T> {
    known.iter().find(|(word, _)| *word == name).map(|&(_, value)| value)
}

impl Compiler<'_> {
    /// Finds the faults of those that nothing uses, too.
    pub(super) fn check_named_formulas(&mut self) {
        let root = self.root;
        for (name, at) in root.key("formulas").entries() {
            check_id(name, at.key_fault("is not a valid id"), self.report);
            let is_sayable = matches!(syntax::parse(name, &|it| it == name), Ok(Syntax { form: Form::Name(whole), .. }) if whole == name);
            if !is_sayable || find(&PARTIES, name).is_some() || matches!(name, "and" | "or") {
                self.report
                    .add(at.key_fault("is no name that a formula could use").help(
                        "use a word of letters, digits, `-` and `_` that means nothing else",
                    ));
            }
            _ = self.named_formula(name, &(0..0), 0);
        }
    }

    /// The formula whose text is at `at`. `no_dice` says why it may roll none, if it may not.
    pub(super) fn formula(&mut self, at: &At<'_>, no_dice: Option<&str>) -> Option<FormulaId> {
        let known = self.compiling.written.get(at.text()?).copied();
        let known =
            known.filter(|&id| no_dice.is_none() || !self.compiling.formulas.outline(id).has_dice);
        let id = known.or_else(|| self.formula_from(at, no_dice, 0))?;
        self.compiling.written.insert(at.text()?.to_owned(), id);
        Some(id)
    }

    fn formula_from(
        &mut self,
        at: &At<'_>,
        no_dice: Option<&str>,
        depth: u32,
    ) -> Option<FormulaId> {
        let (names, named) = (self.names, self.root.key("formulas"));
        let is_id =
            |word: &str| names.counters.find(word).is_some() || named.key(word).node.is_some();
        let lowered = syntax::parse(at.text()?, &is_id)
            .map_err(Some)
            .and_then(|syntax| self.lower(&syntax, no_dice, depth));
        let fault = |Slip { span, problem, help }| {
            let place = self.report.files.text(at.span()).map_or(at.span(), |raw| {
                place_in(raw, at.span(), at.text().unwrap_or_default(), span)
            });
            self.report.add(at.fault(problem).at(place).help(help));
        };
        lowered.map_err(|slip| slip.map(fault)).ok()
    }

    pub(super) fn add_part(&mut self, part: Part) -> FormulaId {
        let start = |key: &str| {
            COUNTER_TABLES
                .iter()
                .find_map(|table| self.root.key(table).key(key).key("start").integer())
        };
        let usual = match part {
            Part::Read(Reading::Of(_, Number::Counter(id))) => {
                start(self.names.counters.key(id)).unwrap_or(0)
            }
            Part::Read(Reading::Of(_, Number::Hp | Number::MaxHp)) => {
                self.root.key("levels").key("1").key("hp").integer().unwrap_or(100)
            }
            Part::Read(Reading::Of(_, Number::Has(_))) => 0,
            Part::Read(_)
            | Part::Constant(_)
            | Part::Both(..)
            | Part::Abs(_)
            | Part::If(..)
            | Part::Dice(..)
            | Part::Roll(..)
            | Part::Swapped(_) => 1,
        };
        self.compiling.formulas.add(part, usual)
    }

    fn named_formula(&mut self, name: &str, span: &Range<usize>, depth: u32) -> Lowered {
        if let Some(first) = self.compiling.open.iter().position(|open| open == name) {
            let ring = self.compiling.open[first..].join(" -> ");
            return Err(slip(
                span,
                format!("refers to itself: {ring} -> {name}"),
                "a formula has no loop: take one of these out",
            ));
        }
        if !self.compiling.formulas.named.contains_key(name) {
            let table = self.root.key("formulas");
            let at = table.key(name);
            self.compiling.open.push(name.to_owned());
            let id = match (at.integer(), at.text()) {
                (Some(number), _) => Some(self.add_part(Part::Constant(number))),
                (_, Some(_)) => self.formula_from(&at, None, depth + 1),
                _ => self.fail(at.fault("must be a formula in quotes, or a whole number")),
            };
            self.compiling.open.pop();
            self.compiling.formulas.named.insert(name.to_owned(), id);
        }
        self.compiling.formulas.named[name].ok_or(None)
    }

    fn lower(
        &mut self,
        Syntax { span, form }: &Syntax<'_>,
        no_dice: Option<&str>,
        depth: u32,
    ) -> Lowered {
        if depth >= MAX_DEPTH {
            return Err(Some(Slip::too_deep(span.clone())));
        }
        let id = match form {
            &Form::Number(number) => self.add_part(Part::Constant(number)),
            &Form::Dice(count, sides) => self.add_part(Part::Dice(count, sides)),
            Form::Bracketed(inner) => self.lower(inner, no_dice, depth)?,
            Form::Name(name) if self.root.key("formulas").key(name).node.is_some() => {
                self.named_formula(name, span, depth)?
            }
            Form::Name(name) => {
                let reading =
                    find(&OF_THE_GAME, name).ok_or_else(|| self.unknown_name(name, span))?;
                self.add_part(Part::Read(reading))
            }
            Form::Member(who, name, argument) => {
                let reading = self.member(who, name, argument.as_ref())?;
                self.add_part(Part::Read(reading))
            }
            Form::Both(operator, sides) => {
                let (left, right) = (
                    self.lower(&sides[0], no_dice, depth + 1)?,
                    self.lower(&sides[1], no_dice, depth + 1)?,
                );
                self.add_part(Part::Both(*operator, left, right))
            }
            Form::Call(function, arguments) => {
                let lowered = arguments.iter().map(|it| self.lower(it, no_dice, depth + 1));
                let arguments = lowered.collect::<Result<Vec<_>, _>>()?;
                self.call(function, &arguments)?
            }
        };
        let outline = self.compiling.formulas.outline(id);
        match no_dice.filter(|_| outline.has_dice) {
            _ if outline.depth > MAX_DEPTH => Err(Some(Slip::too_deep(span.clone()))),
            _ if outline.size > MAX_SIZE => Err(slip(
                span,
                format!(
                    "is larger than the limit of {} parts and dice, once its names are expanded",
                    grouped(MAX_SIZE)
                ),
                "make it simpler",
            )),
            Some(help) => Err(slip(span, "rolls dice, which it may not here", help)),
            None => Ok(id),
        }
    }

    fn call(&mut self, Word { text, span }: &Word<'_>, arguments: &[FormulaId]) -> Lowered {
        let part = match (*text, arguments) {
            ("min" | "max", &[first, ref others @ ..]) if !others.is_empty() => {
                let operator = if *text == "min" { Operator::Min } else { Operator::Max };
                return Ok(others
                    .iter()
                    .fold(first, |all, &next| self.add_part(Part::Both(operator, all, next))));
            }
            ("abs", &[only]) => Part::Abs(only),
            ("clamp", &[value, low, high]) => Part::Both(
                Operator::Min,
                self.add_part(Part::Both(Operator::Max, value, low)),
                high,
            ),
            ("if", &[test, then, other]) => Part::If(test, then, other),
            ("roll", &[low, high]) => Part::Roll(low, high),
            ("scale", &[value, percent]) => Part::Both(Operator::Scale, value, percent),
            ("has" | "carries", _) => {
                return Err(slip(
                    span,
                    format!("does not say who `{text}`"),
                    Help::swap(format!("write `self.{text}(...)`"), text, &format!("self.{text}")),
                ));
            }
            _ => {
                return Err(match find(&FUNCTIONS, text) {
                    Some(usage) => slip(
                        span,
                        format!("gives `{text}` the wrong number of values"),
                        format!("write `{usage}`"),
                    ),
                    None => slip(
                        span,
                        format!("calls `{text}`, which is no function"),
                        self.report.choices(text, FUNCTIONS.iter().map(|it| it.0)),
                    ),
                });
            }
        };
        Ok(self.add_part(part))
    }

    fn number_named(&self, name: &str) -> Option<Number> {
        let counter = || self.names.counters.find(name).map(Number::Counter);
        // A pack may have had a counter `x` before it had a formula.
        if matches!(name, "x" | "y") {
            counter().or(find(&NUMBERS, name))
        } else {
            find(&NUMBERS, name).or_else(counter)
        }
    }

    /// Help for a word that is two with a minus between them, if `is_known` says so of the first.
    fn as_subtraction(word: &str, is_known: impl Fn(&str) -> bool) -> Option<Help> {
        let (at, _) = word.rmatch_indices('-').find(|&(at, _)| is_known(&word[..at]))?;
        Some(syntax::how_to_subtract(&word[..at], &word[at + 1..]))
    }

    fn is_a_name(&self, word: &str) -> bool {
        self.root.key("formulas").key(word).node.is_some() || find(&OF_THE_GAME, word).is_some()
    }

    fn unknown_name(&self, name: &str, span: &Range<usize>) -> Option<Slip> {
        let table = self.root.key("formulas");
        let help = if self.number_named(name).is_some() {
            let whose = |(who, _)| Mend::Swap(name.to_owned(), format!("{who}.{name}"));
            Help {
                text: format!("say whose: `self.{name}`, `foe.{name}` or `player.{name}`"),
                mends: PARTIES.map(whose).into(),
            }
        } else if self.names.items.find(name).is_some() {
            Help::swap(
                format!("for how many are in the bag, write `player.carries({name})`"),
                name,
                &format!("player.carries({name})"),
            )
        } else if find(&PARTIES, name).is_some() {
            format!("say which of their numbers, as in `{name}.hp`").into()
        } else if let Some(usage) = find(&FUNCTIONS, name) {
            format!("write `{usage}`").into()
        } else {
            let known = table.entries().map(|(name, _)| name).chain(OF_THE_GAME.map(|it| it.0));
            Self::as_subtraction(name, |it| self.is_a_name(it))
                .unwrap_or_else(|| self.report.choices(name, known))
        };
        slip(span, format!("names `{name}`, which is not in `formulas`"), help)
            .filter(|_| !self.report.may_be_unread(name))
    }

    fn member(
        &self,
        who: &Word<'_>,
        name: &Word<'_>,
        argument: Option<&Word<'_>>,
    ) -> Result<Reading, Option<Slip>> {
        let party = find(&PARTIES, who.text).ok_or_else(|| {
            let help = Self::as_subtraction(who.text, |it| self.is_a_name(it));
            let help = help
                .unwrap_or_else(|| self.report.choices(who.text, PARTIES.iter().map(|it| it.0)));
            slip(
                &who.span,
                format!("names `{}`, which is not `self`, `foe` or `player`", who.text),
                help,
            )
        })?;
        let number = match (name.text, argument) {
            ("has", Some(id)) => Number::Has(self.record(&self.names.statuses, "statuses", id)?),
            (_, Some(id)) => Number::Carries(self.record(&self.names.items, "items", id)?),
            (text, None) => self.number_named(text).ok_or_else(|| {
                let help = if self.names.items.find(text).is_some() {
                    Help::swap(
                        format!(
                            "for how many are in the bag, write `{}.carries({text})`",
                            who.text
                        ),
                        text,
                        &format!("carries({text})"),
                    )
                } else if self.names.statuses.find(text).is_some() {
                    Help::swap(
                        format!("write `{}.has({text})`", who.text),
                        text,
                        &format!("has({text})"),
                    )
                } else {
                    let known = self
                        .names
                        .counters
                        .keys()
                        .chain(NUMBERS.map(|it| it.0))
                        .chain(["has", "carries"])
                        .filter(|&it| it != text);
                    Self::as_subtraction(text, |it| self.number_named(it).is_some())
                        .unwrap_or_else(|| self.report.choices(text, known))
                };
                slip(
                    &name.span,
                    format!("names `{text}`, which is no stat, gauge or counter"),
                    help,
                )
            })?,
        };
        Ok(Reading::Of(party, number))
    }

    fn record<I: Id>(
        &self,
        ids: &Table<I, ()>,
        table: &str,
        Word { text, span }: &Word<'_>,
    ) -> Result<I, Option<Slip>> {
        ids.find(text).ok_or_else(|| {
            slip(
                span,
                format!("names `{text}`, which is not in `{table}`"),
                self.report.choices(text, ids.keys()),
            )
        })
    }
}

/// Where some bytes of a text are in the file, which has it as `raw`: in quotes, and perhaps with escapes.
/// Both are counted in characters that are not spaces, which no escape changes.
fn place_in(raw: &str, whole: Span, text: &str, bytes: Range<usize>) -> Span {
    let quote = raw.chars().next().filter(|c| matches!(c, '"' | '\''));
    let quotes = quote.map_or(0, |quote| {
        if raw.len() >= 6 && raw.chars().take(3).all(|c| c == quote) { 3 } else { 1 }
    });
    let (inner, mut marks, mut next) = (&raw[quotes..raw.len() - quotes], Vec::new(), 0);
    while let Some(c) = inner.get(next..).and_then(|rest| rest.chars().next()) {
        let (length, is_space) =
            match inner[next..].chars().nth(1).filter(|_| c == '\\' && quote == Some('"')) {
                Some('u') => (6, false),
                Some('U') => (10, false),
                Some('x') => (4, false),
                Some(escaped) => (2, escaped.is_whitespace() || matches!(escaped, 'n' | 't' | 'r')),
                None => (c.len_utf8(), c.is_whitespace()),
            };
        marks.extend(
            (!is_space)
                .then_some(whole.start + quotes + next..whole.start + quotes + next + length),
        );
        next += length;
    }
    // Each adjustment has put a call around it.
    let calls = |text: &str| text.len() - text.trim_start_matches("scale(").len();
    let added = calls(text).saturating_sub(calls(inner));
    let count =
        |end: usize| text[added.min(end)..end].chars().filter(|c| !c.is_whitespace()).count();
    let past_the_end = marks.last().map_or(whole.start + quotes, |last| last.end);
    let start = marks.get(count(bytes.start)).map_or(past_the_end, |mark| mark.start);
    let last = count(bytes.end).checked_sub(1).and_then(|last| marks.get(last));
    Span { start, end: last.map_or(start, |mark| mark.end).max(start + 1) }
}
