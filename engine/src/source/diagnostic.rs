//! A fault in a file: what is wrong, where, and how to mend it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::text::printable;

/// Whether a fault stops the file from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// It cannot be used.
    Error,
    /// It can, though it may not do what was meant.
    Warning,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The file's path as the user would type it.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The line that it ends on.
    pub end_line: usize,
    /// The column just past its end.
    pub end_column: usize,
    /// The line and the bytes at fault in it, unless the line is too long to show.
    quote: Option<(String, Range<usize>)>,
}

impl Excerpt {
    pub(crate) fn new(file: &str, line: usize, text: &str, marked: Range<usize>) -> Self {
        const LONGEST_QUOTE: usize = 600;
        let quote = (text.len() <= LONGEST_QUOTE).then(|| {
            let shown_len = |end: usize| printable(&text[..end]).len();
            (printable(text).into_owned(), shown_len(marked.start)..shown_len(marked.end))
        });
        let column = text[..marked.start].chars().count() + 1;
        let end_column = column + text[marked].chars().count();
        Self { file: printable(file).into_owned(), line, column, end_line: line, end_column, quote }
    }

    fn add_to<'a>(
        &'a self,
        group: Group<'a>,
        kind: AnnotationKind,
        label: Option<&'a str>,
    ) -> Group<'a> {
        let Some((text, marked)) = &self.quote else {
            let group =
                group.element(Origin::path(&self.file).line(self.line).char_column(self.column));
            return group.elements(label.map(|label| Level::HELP.message(label)));
        };
        let snippet = Snippet::source(text).path(&self.file).line_start(self.line);
        group.element(snippet.annotation(kind.span(marked.clone()).label(label)))
    }
}

/// An edit that would mend a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What to replace.
    pub place: Excerpt,
    /// What to put there.
    pub text: String,
}

/// One fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the file from being used.
    pub severity: Severity,
    /// Whether it is of a key that does nothing. A pack plays all the same, and `check` calls it an error.
    pub is_idle_key: bool,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// The edits that its help suggests, of which any one would do.
    pub fixes: Vec<Fix>,
    /// Where it is, unless it concerns no line of any file.
    pub place: Option<Excerpt>,
    /// Another place that has a part in it, and what that part is.
    pub related: Option<(Excerpt, String)>,
}

impl Diagnostic {
    /// An error that concerns no line of any file.
    pub fn error(message: &str, help: Option<&str>) -> Self {
        Self {
            is_idle_key: false,
            severity: Severity::Error,
            message: printable(message).into_owned(),
            help: help.map(|help| printable(help).into_owned()),
            fixes: Vec::new(),
            place: None,
            related: None,
        }
    }

    /// The same fault, at some bytes of a line of a file that is not TOML.
    #[must_use]
    pub fn at(self, file: &str, line: usize, text: &str, marked: Range<usize>) -> Self {
        let marked = text.floor_char_boundary(marked.start)
            ..text.floor_char_boundary(marked.end.max(marked.start));
        Self { place: Some(Excerpt::new(file, line, text, marked)), ..self }
    }

    /// The fault on one line, with its place and its help.
    pub fn brief(&self) -> String {
        let place = self
            .place
            .as_ref()
            .map(|place| format!("{}:{}:{}: ", place.file, place.line, place.column));
        let help = self.help.as_ref().map(|help| format!(" ({help})"));
        format!("{}{}{}", place.unwrap_or_default(), self.message, help.unwrap_or_default())
    }

    /// The fault as a compiler would show it, with the line quoted.
    pub fn render(&self, colored: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let help = self.help.as_deref();
        let mut group = Group::with_title(level.primary_title(&self.message));
        group = match &self.place {
            Some(place) => place.add_to(group, AnnotationKind::Primary, help),
            None => group.elements(help.map(|help| Level::HELP.message(help))),
        };
        if let Some((place, part)) = &self.related {
            group = place.add_to(group, AnnotationKind::Context, Some(part));
        }
        let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

/// All the faults found in one reading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics(pub(crate) Vec<Diagnostic>);

impl Diagnostics {
    /// Whether any is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(|fault| fault.severity == Severity::Error)
    }

    /// Every fault, with a blank line between two.
    pub fn render(&self, colored: bool) -> String {
        let rendered: Vec<String> = self.iter().map(|fault| fault.render(colored)).collect();
        rendered.join("\n\n")
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, faults: I) {
        self.0.extend(faults);
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostics {}
