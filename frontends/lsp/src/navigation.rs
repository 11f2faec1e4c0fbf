//! What a word means, where its record is written, where it is named, and what a file holds.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexSet;
use serde_json::{Value, json};
use tomlquest_authoring::{Mention, Project, Shape, Source};
use tomlquest_engine::pack::Term;

use crate::places::Lines;
use crate::workspace::Asked;

const MOST_LINES: usize = 60;

impl Asked<'_> {
    pub fn mention(&self) -> Option<Mention> {
        self.pack.project.mention_at(self.source, self.at)
    }

    /// That, or on a drawn map, what its legend has for the character.
    fn meant(&self) -> Option<Mention> {
        let (source, words) = (self.source, &self.source.scan.words);
        self.mention().or_else(|| {
            let keys = source.keys(words[source.scan.word_at(self.at)?].parent);
            let [table, id, key] = &keys[..] else { return None };
            let glyph = source.text[self.at..].chars().next().filter(|_| key == "map")?.to_string();
            let place = source.values_at(&[table, id, "legend", &glyph]).last()?;
            let mention = self.pack.project.mentions_in(source, place).pop()?;
            Some(Mention { range: self.at..self.at + glyph.len(), ..mention })
        })
    }

    fn locations<'a>(
        &self,
        places: impl Iterator<Item = (&'a Project, &'a Source, Range<usize>)>,
    ) -> Value {
        let mut files = HashMap::new();
        let each = |(project, source, bytes): (_, &'a Source, _)| {
            let (uri, lines) = files
                .entry(&source.label)
                .or_insert_with(|| (self.desk.uri_of(project, source), Lines::of(&source.text)));
            Some(json!({ "uri": uri.as_ref()?, "range": lines.range(&bytes) }))
        };
        IndexSet::<Value>::from_iter(places.filter_map(each)).into_iter().collect()
    }
}

/// The merged values under a dotted key, each with where it came from.
fn merged(project: &Project, key: &str) -> Option<String> {
    let above = project.folder().path()?.parent()?.join("").to_string_lossy().into_owned();
    let text = project.written()?.get(key)?.to_string();
    let text = if above.len() > 1 { text.replace(&above, "") } else { text };
    let lines = text.lines().take(MOST_LINES).chain(text.lines().nth(MOST_LINES).map(|_| "# ..."));
    // A longer fence than any in the pack's text, which so stays text.
    let fence = "`".repeat(3.max(1 + text.matches('`').count()));
    Some(format!("{fence}toml\n{}\n{fence}", Vec::from_iter(lines).join("\n")))
}

pub fn hover(asked: &Asked<'_>) -> Result<Value, String> {
    let (project, source) = (&asked.pack.project, asked.source);
    let of_record = asked
        .meant()
        .and_then(|it| Some((merged(project, &format!("{}.{}", it.table, it.id))?, it.range)));
    let of_formula = || {
        let (text, word) = (&source.text, &source.scan.words[source.scan.word_at(asked.at)?]);
        Shape::at(&source.keys(word.parent)).filter(|it| it.is_formula && !word.is_key)?;
        let is_of_a_word = |c: char| c.is_alphanumeric() || c == '_';
        let start = text[..asked.at].trim_end_matches(is_of_a_word).len();
        let end = text.len() - text[asked.at..].trim_start_matches(is_of_a_word).len();
        let (usage, meaning) = Term::after(&text[..start]).explain(&text[start..end])?;
        Some((format!("`{usage}`: {meaning}"), start..end))
    };
    let of_key = || {
        let place = source.scan.word_at(asked.at)?;
        let word = &source.scan.words[place];
        let keys = source.keys(if word.is_key { Some(place) } else { word.parent });
        let shape = Shape::at(&keys)?;
        let of_word = shape
            .words
            .iter()
            .find(|(it, about)| !word.is_key && *it == source.word(place) && !about.is_empty());
        let above = (1..=keys.len()).rev().filter_map(|depth| Shape::at(&keys[..depth]));
        let about = above.map(|it| it.description).find(|it| !it.is_empty()).unwrap_or_default();
        let (name, about) = of_word.copied().unwrap_or((keys.last()?, about));
        let value = (keys.len() > 1 && source.is_main() && of_word.is_none())
            .then(|| merged(project, &keys.join(".")))
            .flatten();
        Some((
            format!("`{}`: {about}\n\n{}", name.replace('`', "'"), value.unwrap_or_default()),
            word.range.clone(),
        ))
    };
    let shown = |(text, bytes): (String, _)| json!({ "contents": { "kind": "markdown", "value": text.trim_end() }, "range": asked.lines.range(&bytes) });
    Ok(of_record.or_else(of_formula).or_else(of_key).map(shown).unwrap_or_default())
}

pub fn definition(asked: &Asked<'_>) -> Result<Value, String> {
    let (project, Some(mention)) = (&asked.pack.project, asked.meant()) else {
        return Ok(Value::Null);
    };
    let all = Vec::from_iter(project.definitions(mention.table, &mention.id));
    // A difficulty only changes a record, unless it alone has it.
    let has_main = all.iter().any(|(source, _)| source.is_main());
    let wanted = all.into_iter().filter(|(source, _)| source.is_main() || !has_main);
    Ok(asked.locations(
        wanted.map(|(source, it)| (project, &**source, source.scan.words[it.word].range.clone())),
    ))
}

pub fn references(asked: &Asked<'_>) -> Result<Value, String> {
    let Some(Mention { table, id, .. }) = asked.meant() else { return Ok(Value::Null) };
    let all = Vec::from_iter(asked.projects().flat_map(|project| {
        project.mentions_of(table, &id).into_iter().map(move |it| (project, it))
    }));
    let wanted = all.iter().filter(|(_, it)| {
        !it.is_definition || asked.params["context"]["includeDeclaration"] == true
    });
    Ok(asked.locations(wanted.map(|(project, it)| (*project, &*it.source, it.range.clone()))))
}

/// Each run of one table, with its records or its keys.
pub fn outline(Asked { source, lines, .. }: &Asked<'_>) -> Result<Value, String> {
    /// The protocol's numbers for a module and an object.
    const KINDS: [u8; 2] = [2, 19];
    let words = &source.scan.words;
    let symbol = |run: &[usize], children: Vec<Value>| {
        let (first, name) = (&words[run[0]], source.word(run[0]));
        let end = run.iter().map(|&it| words[it].end).max().unwrap_or(first.end);
        json!({
            "name": if name.trim().is_empty() { "\"\"" } else { &name },
            "kind": KINDS[first.depth],
            "range": lines.range(&(first.whole.start..end)),
            "selectionRange": lines.range(&first.whole),
            "children": children,
        })
    };
    let [tables, records] = [0, 1].map(|depth| {
        Vec::from_iter((0..words.len()).filter(|&it| words[it].is_key && words[it].depth == depth))
    });
    let is_same = |&one: &usize, &other: &usize| source.word(one) == source.word(other);
    let table = |run: &[usize]| {
        let [first, last] = [run[0], run[run.len() - 1] + 1]
            .map(|table| records.partition_point(|&it| words[it].parent < Some(table)));
        symbol(
            run,
            records[first..last.max(first)]
                .chunk_by(is_same)
                .map(|it| symbol(it, Vec::new()))
                .collect(),
        )
    };
    Ok(tables.chunk_by(is_same).map(table).collect())
}
