//! A pack's texts in each of its languages, for those who translate it or show it.

use super::Loaded;
use crate::pack::format::{self, SENTENCES};
use crate::source::{At, Diagnostics, Fault, Inline, Node, Span};

/// A text that players read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Phrase {
    /// The translation that it is in, unless it is as the pack wrote it.
    pub language: Option<String>,
    /// Its key, part by part.
    pub path: Vec<String>,
    /// Its one line, or those of a list or a table.
    pub lines: Vec<String>,
    /// The keys of its lines, if it is a table.
    pub keys: Vec<String>,
    /// Its value as TOML.
    pub toml: String,
    span: Span,
}

/// A language's tag in its usual case, less all but its script and its region.
pub(in crate::pack) fn language_tag(text: &str) -> Option<String> {
    let mut parts = text.split(['-', '_']);
    let is_word = |part: &str| part.bytes().all(|it| it.is_ascii_alphabetic());
    let language = parts.next().filter(|it| (2..=3).contains(&it.len()) && is_word(it))?;
    let usual = |part: &str| match (part.len(), is_word(part)) {
        (4, true) => Some(part[..1].to_uppercase() + &part[1..].to_lowercase()),
        (2, true) => Some(part.to_uppercase()),
        (3, false) if part.bytes().all(|it| it.is_ascii_digit()) => Some(part.to_owned()),
        _ => None,
    };
    Some(
        Vec::from_iter([language.to_lowercase()].into_iter().chain(parts.filter_map(usual)))
            .join("-"),
    )
}

fn gather(root: &At<'_>, language: Option<&str>, into: &mut Vec<Phrase>) {
    let mut add = |path: &[&str], at: At<'_>| {
        let Some(node) = at.node else { return };
        let inner = at.elements().chain(at.entries().map(|(_, it)| it)).filter_map(|it| it.text());
        let lines = Vec::from_iter(
            at.text()
                .into_iter()
                .chain(inner)
                .filter(|it| !it.trim().is_empty())
                .map(str::to_owned),
        );
        if !lines.is_empty() {
            let (language, path) =
                (language.map(str::to_owned), path.iter().map(|&it| it.to_owned()).collect());
            into.push(Phrase {
                language,
                path,
                lines,
                keys: at.entries().map(|(key, _)| key.to_owned()).collect(),
                toml: Inline(node).to_string(),
                span: at.span(),
            });
        }
    };
    for (name, table) in
        root.entries().filter(|(name, _)| !format::ART_TABLES.contains(name) && *name != "targets")
    {
        let keys = format::text_keys(name);
        if name == SENTENCES {
            table.entries().for_each(|(id, at)| add(&[name, id], at));
        } else if name == "difficulties" || format::RECORD_TABLES.contains(&name) {
            for (id, record) in table.entries() {
                keys.iter().for_each(|key| add(&[name, id, key], record.key(key)));
            }
        } else if matches!(name, "pack" | "player") {
            keys.iter().for_each(|key| add(&[name, key], table.key(key)));
        }
    }
}

impl Loaded {
    /// Each text as the pack wrote it, and then each translation.
    pub fn phrases(&self) -> Vec<Phrase> {
        let (mut phrases, locales) = (Vec::new(), self.translations.root());
        gather(&self.tables.root(), None, &mut phrases);
        let difficulties = crate::source::Entry::new(Span::default(), self.difficulties.clone());
        gather(
            &At::root(&Node::of_entries([("difficulties".to_owned(), difficulties)].into())),
            None,
            &mut phrases,
        );
        for (language, locale) in locales.key("locale").entries() {
            gather(&locale, Some(language), &mut phrases);
        }
        phrases
    }

    /// The texts that a language lacks. `pt-BR` has those of `pt` as well as its own.
    pub fn lacking_in(&self, language: &str) -> Vec<Phrase> {
        let tag = language_tag(language).unwrap_or_default();
        let serves = |other: &str| tag == other || tag.starts_with(&format!("{other}-"));
        if self.pack.language.as_deref().is_some_and(serves) {
            return Vec::new();
        }
        let (mut own, translated): (Vec<_>, Vec<_>) =
            self.phrases().into_iter().partition(|it| it.language.is_none());
        let done = translated.iter().filter(|it| it.language.as_deref().is_some_and(serves));
        let done = std::collections::HashSet::<_>::from_iter(done.map(|it| &it.path));
        // Whether a name changes with its number is each language's own affair.
        own.retain(|it| {
            !done.contains(&it.path) && it.path.last().is_some_and(|key| key != "plural")
        });
        own
    }

    /// A warning for each of those.
    pub fn untranslated(&self, language: &str) -> Diagnostics {
        let help = format!("give it in `locale/{language}.toml`, under the same keys");
        let each = |phrase| (phrase, "is not translated".to_owned(), help.clone());
        self.warnings_about(self.lacking_in(language).into_iter().map(each).collect())
    }

    /// Warnings at the places of some texts, each with a problem that follows its key, and a help.
    pub fn warnings_about(&self, phrases: Vec<(Phrase, String, String)>) -> Diagnostics {
        let mut report = self.tables.report();
        for (phrase, problem, help) in phrases {
            report.add(
                Fault::new(phrase.span, problem).of(phrase.path.join(".")).help(help).warning(),
            );
        }
        report.finish()
    }
}
