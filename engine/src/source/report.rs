//! Collects the faults of one reading.

use std::collections::HashSet;

use super::diagnostic::{Diagnostic, Diagnostics, Severity};
use super::files::{Files, Span};

/// Beyond this many, more faults would only be slower to find and no more use.
const MOST_FAULTS: usize = 1000;

/// A fault on its way into a [`Report`].
#[must_use]
pub(crate) struct Fault {
    severity: Severity,
    span: Span,
    /// The dotted key that the problem is said of, if any.
    subject: String,
    problem: String,
    help: Option<String>,
    related: Option<(Span, &'static str)>,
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
        }
    }

    pub fn of(self, subject: String) -> Self {
        Self { subject, ..self }
    }

    pub fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn related(self, span: Span, part: &'static str) -> Self {
        Self { related: Some((span, part)), ..self }
    }

    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }
}

#[derive(Default)]
pub(crate) struct Report {
    pub files: Files,
    found: Vec<(Span, Diagnostic)>,
    /// A value that many records inherit is at fault once, where it is written.
    seen: HashSet<(Span, String)>,
    has_errors: bool,
}

impl Report {
    pub fn add(&mut self, fault: Fault) {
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
            place: self.files.excerpt(fault.span),
            related: fault.related.and_then(related),
            ..Diagnostic::error(&message, fault.help.as_deref())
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
        self.found.sort_by_key(|(span, _)| span.start);
        let mut all: Vec<Diagnostic> = self.found.into_iter().map(|(_, fault)| fault).collect();
        if is_full {
            let note = format!("there may be more faults than these first {MOST_FAULTS}");
            all.push(Diagnostic { severity: Severity::Warning, ..Diagnostic::error(&note, None) });
        }
        Diagnostics(all)
    }
}
