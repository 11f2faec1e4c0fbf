//! A chain of causes, and the fault that tells it.

use std::collections::HashMap;

use super::facts::Fact;
use crate::source::{Fault, Span};

/// A longer chain is told by its two ends.
const MOST_TOLD: usize = 24;

/// One cause.
pub(super) struct Link {
    pub text: String,
    /// Where it is written, if anywhere.
    pub span: Span,
    /// Whether an overlay, a difficulty or a setting wrote it, which makes it the likeliest slip.
    pub is_an_edit: bool,
    pub help: &'static str,
}

#[derive(Default)]
pub(super) struct Chain {
    pub links: Vec<Link>,
    /// Those that it went through, each with how many links came before it.
    pub facts: HashMap<Fact, usize>,
    /// The link that the last leads back to, if it does.
    pub circle: Option<usize>,
    /// Whether it reached a cause with none behind it, or came round to itself.
    pub is_whole: bool,
}

impl Chain {
    /// Its causes, one after the other.
    pub fn told(&self) -> String {
        let (lead, circle) = self.links.split_at(self.circle.unwrap_or(self.links.len()));
        // A circle is told from just after a link that only names the next record, and without it.
        let (end, start) = circle
            .split_at(circle.iter().position(|link| link.span == Span::default()).unwrap_or(0));
        let circle = start.iter().chain(end).filter(|link| link.span != Span::default());
        let circle: Vec<&str> = circle.map(|link| link.text.as_str()).collect();
        let opening = circle.first().map(|first| {
            format!(
                "{}{first}",
                if lead.is_empty() { "" } else { "and these go round in a circle: " }
            )
        });
        let mut texts: Vec<&str> = lead
            .iter()
            .map(|link| link.text.as_str())
            .chain(opening.as_deref())
            .chain(circle.iter().copied().skip(1))
            .collect();
        if texts.len() > MOST_TOLD {
            texts.splice(MOST_TOLD / 3..texts.len() - MOST_TOLD * 2 / 3, ["..."]);
        }
        texts.extend((!self.is_whole).then_some("..."));
        texts.join("; ")
    }

    /// It points at the last cause that was edited, or else at the last of all.
    pub fn fault(&self, headline: &str) -> Fault {
        let problem = format!("{headline}: {}", self.told());
        let edited = self.links.iter().rev().find(|link| link.is_an_edit);
        match edited.or(if self.is_whole {
            self.links.iter().rfind(|link| link.span != Span::default())
        } else {
            self.links.first()
        }) {
            Some(link) => Fault::new(link.span, problem).help(link.help),
            None => Fault::new(Span::default(), problem),
        }
    }
}
