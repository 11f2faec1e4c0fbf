//! Collects the faults of one reading.

use std::cell::Cell;
use std::collections::HashSet;

use super::cursor::At;
use super::diagnostic::{Diagnostic, Diagnostics, Severity};
use super::files::{Files, Span};
use super::help::{Help, choices};
use crate::sorting::Sort;

/// Beyond this many, more faults would only be slower to find and no more use.
const MOST_FAULTS: usize = 1000;
const MOST_COMPARED: usize = 1_000_000;
const MOST_UNREAD: usize = 200_000;

/// A fault on its way into a [`Report`].
#[must_use]
pub(crate) struct Fault {
    severity: Severity,
    span: Span,
    /// The dotted key that the problem is said of, if any.
    subject: String,
    problem: String,
    help: Option<Help>,
    related: Option<(Span, &'static str)>,
    /// Whether it is a fault whatever the text that could not be read says.
    is_certain: bool,
    is_idle_key: bool,
}

impl Fault {
    pub fn new(span: Span, problem: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            span,
            subject: String::new(),
            problem: problem.into(),
            help: None,
            related: None,
            is_certain: false,
            is_idle_key: false,
        }
    }

    pub fn of(self, subject: String) -> Self {
        Self { subject, ..self }
    }

    pub fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    pub fn help(self, help: impl Into<Help>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn related(self, span: Span, part: &'static str) -> Self {
        Self { related: Some((span, part)), ..self }
    }

    pub fn certain(self) -> Self {
        Self { is_certain: true, ..self }
    }

    pub fn span(&self) -> Span {
        self.span
    }

    /// Of a key that does nothing.
    pub fn idle(self) -> Self {
        Self { is_idle_key: true, ..self.warning() }
    }

    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Report {
    pub files: Files,
    found: Vec<(Span, Diagnostic)>,
    /// A value that many records inherit is at fault once, where it is written.
    seen: HashSet<(Span, String)>,
    has_errors: bool,
    /// The words of any text that could not be read.
    unread: Option<HashSet<String>>,
    excused: HashSet<String>,
    /// The values that were at fault, and that reading went on without.
    left_out: HashSet<Span>,
    /// How many words have been compared in search of corrections.
    compared: Cell<usize>,
}

impl Report {
    /// For more faults in files that have been read.
    pub fn of(files: Files) -> Self {
        Self { files, ..Self::default() }
    }

    /// Notes text that could not be read. What it might have mended is no longer reported.
    pub fn pass_over(&mut self, text: &str) {
        let words = text.split(|c: char| c.is_whitespace() || "[]{}.,=\"'".contains(c));
        self.unread.get_or_insert_default().extend(words.take(MOST_UNREAD).map(str::to_owned));
    }

    /// Whether text that could not be read may have defined this id.
    pub fn may_be_unread(&self, id: &str) -> bool {
        self.excused.contains(id) || self.unread.as_ref().is_some_and(|words| words.contains(id))
    }

    /// Notes an id that was defined where it does not count, which has been reported.
    pub fn excuse(&mut self, id: &str) {
        self.excused.insert(id.to_owned());
    }

    pub(super) fn leave_out(&mut self, value: Span) {
        self.left_out.insert(value);
    }

    /// The elements of a list that were read, so that each lines up with what was made of it.
    pub fn sound_elements<'a>(&self, list: &'a At<'a>) -> Vec<At<'a>> {
        list.elements().filter(|it| !self.left_out.contains(&it.span())).collect()
    }

    /// Whether any text could not be read.
    pub fn has_gaps(&self) -> bool {
        self.unread.is_some()
    }

    /// Help for a word that is not among `known`. A thousand faults in a huge pack would take
    /// minutes to find corrections for, so only the first get them.
    pub fn choices<'a>(&self, typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> Help {
        if !self.may_search(known.size_hint().0) {
            return "mend the faults above to get a suggestion for this one".into();
        }
        choices(typed, known)
    }

    /// Whether there is still time to compare a word with so many others.
    pub fn may_search(&self, words: usize) -> bool {
        self.compared.replace(self.compared.get().saturating_add(words)) < MOST_COMPARED
    }

    pub fn add(&mut self, fault: Fault) {
        if self.has_gaps() && !fault.is_certain {
            return;
        }
        let first_error = fault.severity == Severity::Error && !self.has_errors;
        self.has_errors |= first_error;
        if (self.is_full() && !first_error)
            || !self.seen.insert((fault.span, fault.problem.clone()))
        {
            return;
        }
        let message = match fault.subject.as_str() {
            "" => fault.problem,
            subject => format!("`{subject}` {}", fault.problem),
        };
        let related =
            |(span, part): (Span, &str)| Some((self.files.excerpt(span)?, part.to_owned()));
        let diagnostic = Diagnostic {
            severity: fault.severity,
            is_idle_key: fault.is_idle_key,
            place: self.files.excerpt(fault.span),
            related: fault.related.and_then(related),
            fixes: fault
                .help
                .iter()
                .flat_map(|it| &it.mends)
                .filter_map(|it| self.files.fix(fault.span, it))
                .collect(),
            ..Diagnostic::error(&message, fault.help.as_ref().map(|it| it.text.as_str()))
        };
        self.found.push((fault.span, diagnostic));
    }

    /// Whether further faults go unrecorded, so that wording them is wasted work.
    pub fn is_full(&self) -> bool {
        self.found.len() >= MOST_FAULTS
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// The faults, in the order of the files and of their lines.
    pub fn finish(mut self) -> Diagnostics {
        let is_full = self.is_full();
        self.found.order_by(|(span, _)| span.start);
        let mut all: Vec<Diagnostic> = self.found.into_iter().map(|(_, fault)| fault).collect();
        if is_full {
            let note = format!("there may be more faults than these first {MOST_FAULTS}");
            all.push(Diagnostic { severity: Severity::Warning, ..Diagnostic::error(&note, None) });
        }
        Diagnostics(all)
    }
}
