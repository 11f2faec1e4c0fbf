//! Where a pack's files have the id of a record.

use std::ops::Range;
use std::sync::Arc;

use tomlquest_engine::pack::Term;

use crate::naming::{self, Tables};
use crate::shape::Shape;
use crate::{Project, Source};

/// An id where it is written.
#[derive(Clone, Debug)]
pub struct Mention {
    /// The file.
    pub source: Arc<Source>,
    /// The place among its words of the one that holds it.
    pub word: usize,
    /// Its bytes.
    pub range: Range<usize>,
    /// The table of its record.
    pub table: &'static str,
    /// The id.
    pub id: String,
    /// Whether the record is written here, and not only named or translated.
    pub is_definition: bool,
}

/// The tables whose ids a formula has at a term.
pub fn tables_of(term: Term) -> Tables {
    match term {
        Term::Number => naming::numbers(),
        Term::Status => vec!["statuses"],
        Term::Item => vec!["items"],
        _ => vec!["formulas"],
    }
}

/// The parts of a dotted key or a setting that follow what would make them ids.
fn in_dotted(text: &str) -> Vec<(Range<usize>, Tables)> {
    let (mut parts, mut start, mut before) = (Vec::new(), 0, "");
    for piece in text.split_inclusive(['.', '=', ':']) {
        let part = piece.trim_matches(['.', '=', ':', ' ', '"', '\'', '\\']);
        let at = start + piece.find(part).unwrap_or(0);
        let tables = match text[..start].ends_with('=') {
            true => naming::named(before),
            false => [
                naming::measured(before),
                Vec::from_iter(Shape::table(before)),
                naming::keyed(before),
            ]
            .concat(),
        };
        parts.push((at..at + part.len(), tables));
        (start, before) = (start + piece.len(), part);
    }
    parts
}

impl Project {
    /// The ids of records in one word of a file.
    pub fn mentions_in(&self, source: &Arc<Source>, place: usize) -> Vec<Mention> {
        let word = &source.scan.words[place];
        let Some(shape) = Shape::at(&source.keys(word.parent)) else { return Vec::new() };
        let raw = &source.text[word.range.clone()];
        let ids = [naming::numbers(), vec!["formulas"]].concat();
        let found = match shape {
            _ if word.is_key => vec![(0..raw.len(), shape.key_names.clone())],
            Shape { is_formula: true, .. } => {
                let terms = Term::all_in(raw, &|word| self.table_of(&ids, word).is_some());
                terms.into_iter().map(|(range, term)| (range, tables_of(term))).collect()
            }
            Shape { is_dotted: true, .. } => in_dotted(raw),
            _ => vec![(0..raw.len(), shape.names.clone())],
        };
        let takes_templates = word.depth == 1
            || shape.is_dotted
            || word.parent.is_some_and(|it| source.word(it) == "like");
        let mention = |(range, tables): (Range<usize>, Tables)| {
            let id = if range.len() == raw.len() {
                source.word(place)
            } else {
                raw[range.clone()].into()
            };
            // A template's id is free to be a tag, or the id of a record in another table.
            let is_meant = |table: &&str| {
                let mut all = self.definitions(table, &id).peekable();
                all.peek().is_some() && (takes_templates || all.all(|(_, it)| !it.is_template))
            };
            Some(Mention {
                table: tables.into_iter().find(is_meant)?,
                source: source.clone(),
                word: place,
                range: word.range.start + range.start..word.range.start + range.end,
                id: id.into_owned(),
                is_definition: word.is_key && word.depth == 1 && !source.is_translation(),
            })
        };
        found.into_iter().filter_map(mention).collect()
    }

    /// The one at a byte of a file.
    pub fn mention_at(&self, source: &Arc<Source>, at: usize) -> Option<Mention> {
        let place = source.scan.word_at(at)?;
        let word = &source.scan.words[place];
        let at = at.clamp(word.range.start, word.range.end);
        self.mentions_in(source, place)
            .into_iter()
            .find(|it| (it.range.start..=it.range.end).contains(&at))
    }

    /// Every mention of a record, in the pack and its bases.
    pub fn mentions_of(&self, table: &str, id: &str) -> Vec<Mention> {
        let mut all = Vec::new();
        for source in &self.sources {
            let places =
                (0..source.scan.words.len()).filter(|&place| source.word(place).contains(id));
            all.extend(places.flat_map(|place| self.mentions_in(source, place)));
        }
        all.retain(|it| (it.table, it.id.as_str()) == (table, id));
        all
    }
}
