//! Each key of the bundled packs is misspelt, each value mistyped and each reference left dangling,
//! in turn. The schema says which is which, so it is tested too.

use std::ops::Range;

use rayon::prelude::*;
use serde_json::Value as Schema;
use toml::de::{DeTable, DeValue};
use tomlquest_engine::pack::{Folder, Loader, SCHEMA};

/// Keys whose tables have ids of records for their keys.
const BY_ID: &[&str] = &[
    "kit", "needs", "makes", "gives", "drops", "place", "weights", "requires", "rooms", "sells",
    "buys", "give", "take",
];
/// Keys whose text names a record, or is one of a few words.
const NAMING: &[&str] = &[
    "like",
    "start",
    "floor",
    "wall",
    "between",
    "zones",
    "recipes",
    "legend",
    "sprite",
    "palette",
    "services",
    "generator",
    "wave",
    "on_defeat",
    "area",
    "table",
    "tag",
    "keys",
];

struct Mutation {
    range: Range<usize>,
    text: String,
    /// What the help has to suggest.
    meant: Option<String>,
}

static ROOT: std::sync::LazyLock<Schema> =
    std::sync::LazyLock::new(|| serde_json::from_str(SCHEMA).unwrap());

fn forms(schema: &Schema) -> Vec<&Schema> {
    if let Some(address) = schema["$ref"].as_str() {
        return forms(ROOT.pointer(&address[1..]).unwrap());
    }
    let others = schema["anyOf"].as_array().into_iter().flatten().flat_map(forms);
    [schema].into_iter().chain(others).collect()
}

fn misspelling(source: &str, range: Range<usize>, word: &str, is_quoted: bool) -> Mutation {
    assert!(source[range.clone()].contains(word));
    let text = if is_quoted { format!("\"{word}q\"") } else { format!("{word}q") };
    Mutation { range, text, meant: Some(word.to_owned()) }
}

fn in_table(
    source: &str,
    table: &DeTable<'_>,
    schema: &Schema,
    above: &[&str],
    found: &mut Vec<Mutation>,
) {
    for (key, value) in table {
        let name = key.get_ref().as_ref();
        let own = forms(schema).into_iter().find_map(|form| form["properties"].get(name));
        let any = forms(schema)
            .into_iter()
            .find_map(|form| form.get("additionalProperties").filter(|inner| inner.is_object()));
        // A record's own id is no key, even if it is spelt like one.
        let keys = above.iter().skip(if above.first() == Some(&"player") { 1 } else { 2 });
        let is_reference = keys.rev().take(2).any(|key| BY_ID.contains(key));
        if own.is_some() || is_reference {
            found.push(misspelling(source, key.span(), name, false));
        }
        let inner = own.or(any).unwrap_or_else(|| panic!("the schema lacks {above:?} {name}"));
        in_value(source, (value.span(), value.get_ref()), inner, &[above, &[name]].concat(), found);
    }
}

fn in_value(
    source: &str,
    (range, value): (Range<usize>, &DeValue<'_>),
    schema: &Schema,
    path: &[&str],
    found: &mut Vec<Mutation>,
) {
    let mistyped =
        |text: &str| Mutation { range: range.clone(), text: text.to_owned(), meant: None };
    match value {
        DeValue::Table(table) => in_table(source, table, schema, path, found),
        DeValue::Array(list) => {
            found.push(mistyped("true"));
            let inner = forms(schema).into_iter().find_map(|form| form.get("items")).unwrap();
            // A pair has a schema for each of its two.
            let inner = inner.get(0).unwrap_or(inner);
            list.iter().for_each(|item| {
                in_value(source, (item.span(), item.get_ref()), inner, path, found)
            });
        }
        DeValue::String(word) => {
            // A formula stands where a number could.
            found.push(mistyped(if word.contains([' ', '.']) { "7.5" } else { "7" }));
            if path[1..]
                .iter()
                .rev()
                .take(2)
                .enumerate()
                .any(|(up, key)| NAMING.contains(key) && (up == 0 || *key == "legend"))
            {
                found.push(misspelling(source, range.clone(), word, true));
            }
        }
        _ => found.push(mistyped("\"many\"")),
    }
}

/// Gives how many were tried.
fn try_each(files: &[(String, &'static [u8])], name: &str, source: &str) -> usize {
    let mut mutations = Vec::new();
    in_table(source, DeTable::parse(source).unwrap().get_ref(), &ROOT, &[], &mut mutations);
    let has_key = |key: &str| {
        files.iter().any(|(file, bytes)| {
            file == "pack.toml" && str::from_utf8(bytes).unwrap().contains(&format!("\n{key} = "))
        })
    };
    let takes_stock = has_key("stock");
    // An overlay loads its base as well, so only some of its slips are tried.
    let is_overlay = has_key("extends");
    let mutations = Vec::from_iter(mutations.into_iter().step_by(if is_overlay { 13 } else { 1 }));
    // Art and sound take most of the time to load, and the rest stands without them.
    let is_media = |file: &str| {
        ["art", "sound", "music", "locale/"].iter().any(|start| file.starts_with(start))
    };
    let is_needed = |file: &str, before: &str| {
        let is_about_art = name.starts_with("art") || before.ends_with("sprite = ");
        !is_media(file) || file == name || (is_about_art && file.starts_with("art"))
    };
    let difficulty = name.strip_prefix("difficulties/").map(|file| file.replace(".toml", ""));
    let shelf = |(name, files): (&str, _)| (name.to_owned(), Folder::in_memory(name, files));
    mutations.par_iter().for_each(|Mutation { range, text, meant }| {
        let edited = format!("{}{text}{}", &source[..range.start], &source[range.end..]);
        let files = files.iter().filter(|(file, _)| is_needed(file, &source[..range.start])).map(
            |(file, bytes)| {
                (file.clone(), if file == name { edited.as_bytes() } else { bytes }.to_vec())
            },
        );
        let stock = tomlquest_content::stock().filter(|_| takes_stock || text.contains('/'));
        let faults = Loader::new(Folder::in_memory("pack", files))
            .find_bases(&crate::scenario::built_in)
            .stock(stock.map(shelf).collect())
            .difficulty(difficulty.clone())
            .load()
            .map_or_else(|faults| faults, |loaded| loaded.warnings);
        let line = source[..range.start].matches('\n').count() + 1;
        let is_caught = faults.iter().any(|fault| {
            let suggests = |word: &String| {
                fault
                    .help
                    .as_ref()
                    .is_some_and(|help| help.contains(&format!("did you mean `{word}`")))
            };
            fault
                .place
                .as_ref()
                .is_some_and(|place| place.line == line && place.file.ends_with(name))
                && meant.as_ref().is_none_or(suggests)
        });
        assert!(
            is_caught,
            "{name}:{line}: `{}` as `{text}` gives:\n{faults}",
            &source[range.clone()]
        );
    });
    mutations.len()
}

#[test]
#[ignore = "long: CI runs it"]
fn every_slip_in_a_bundled_pack_is_caught_on_its_line() {
    let packs: Vec<_> = tomlquest_content::ids()
        .filter_map(tomlquest_content::files)
        .chain([tomlquest_content::template("starter")])
        .collect();
    let tried: usize = packs
        .iter()
        .flat_map(|files| files.iter().map(move |(name, bytes)| (files, name, bytes)))
        .filter(|(_, name, _)| name.ends_with(".toml"))
        .map(|(files, name, bytes)| try_each(files, name, str::from_utf8(bytes).unwrap()))
        .sum();
    assert!(tried > 3000, "{tried}");
}
