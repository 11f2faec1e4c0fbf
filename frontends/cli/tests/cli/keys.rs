//! Each key that the schema accepts does what it says, in each table where it can stand. The cases are
//! in `tests/keys`, and a new key fails here until it has one. `KEY=items.stack` tries only those keys.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::{Run, tomlquest, write};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cases {
    /// Written into the folder `pack`, by name.
    files: toml::Table,
    case: Vec<Case>,
}

/// The program is run twice, the second time with one more setting.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    /// Such as `items.stack`, or for an inner table by its name in the schema, `Moves.sight`.
    keys: Vec<String>,
    /// That setting, or else `write`: the name and the text of a file to write for the second run.
    set: Option<String>,
    write: Option<(String, String)>,
    /// Settings for both.
    #[serde(default)]
    with: Vec<String>,
    /// The arguments, if they are not those of `play --json`.
    run: Option<String>,
    /// Commands, with commas between them.
    #[serde(default)]
    input: String,
    /// What only the second run prints.
    shows: Option<String>,
    /// Or a file that the two runs leave different.
    changes: Option<String>,
}

fn all_cases() -> Vec<Cases> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/keys");
    let read = |path: &Path| {
        toml::from_str(&std::fs::read_to_string(path).unwrap())
            .unwrap_or_else(|error| panic!("{path:?}: {error}"))
    };
    let paths: BTreeSet<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.iter().map(|path| read(path)).collect()
}

fn schema_keys() -> BTreeSet<String> {
    fn add(table: &str, schema: &Value, keys: &mut BTreeSet<String>) {
        let own = schema["properties"].as_object().into_iter().flat_map(|own| own.keys());
        let words = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
        keys.extend(
            own.map(String::as_str)
                .chain(words.filter_map(Value::as_str))
                .map(|key| format!("{table}.{key}")),
        );
        let forms = ["anyOf", "oneOf"].into_iter().flat_map(|it| schema[it].as_array()).flatten();
        forms.chain(schema.get("additionalProperties")).for_each(|form| add(table, form, keys));
    }
    let (schema, mut keys) =
        (serde_json::from_str::<Value>(tomlquest_engine::pack::SCHEMA).unwrap(), BTreeSet::new());
    for part in ["properties", "definitions"] {
        schema[part].as_object().unwrap().iter().for_each(|(table, it)| add(table, it, &mut keys));
    }
    keys
}

/// Keys that the loader or `show` treats alike in every table have one case, under `*`.
fn is_covered(key: &str, covered: &BTreeSet<&str>) -> bool {
    let (table, own) = key.split_once('.').unwrap();
    // The window's tests have the cases of these.
    let is_art = [
        "art", "fonts", "palettes", "sprites", "sounds", "music", "Voice", "Wave", "Joins", "Walks",
    ]
    .contains(&table);
    let is_unseen = ["groups", "rooms", "adjust", "targets"].contains(&table);
    let is_shared = ["like", "template", "tags", "former_ids"].contains(&own)
        || ["name", "description"].contains(&own) && is_unseen;
    is_art
        || ["hud.buttons", "events.announced", "difficulty.sprite", "zones.above", "zones.hide"].contains(&key)
        // And those of languages have their own.
        || table == "Forms"
        || covered.contains(key)
        || is_shared && covered.contains(&*format!("*.{own}"))
}

#[test]
fn every_key_of_the_schema_has_a_case() {
    let (cases, keys) = (all_cases(), schema_keys());
    let covered: BTreeSet<&str> =
        cases.iter().flat_map(|it| &it.case).flat_map(|it| &it.keys).map(String::as_str).collect();
    let missing: Vec<_> = keys.iter().filter(|key| !is_covered(key, &covered)).collect();
    let unknown: Vec<_> =
        covered.iter().filter(|key| !key.starts_with('*') && !keys.contains(**key)).collect();
    assert!(
        missing.is_empty() && unknown.is_empty(),
        "no case: {missing:?}\nno such key: {unknown:?}"
    );
}

/// What it prints, and the file that the case names.
fn outcome(files: &toml::Table, case: &Case, has_key: bool) -> (String, Option<Vec<u8>>) {
    let home = tempfile::tempdir().unwrap();
    let texts = files.iter().map(|(name, text)| (name, text.as_str().unwrap()));
    for (name, text) in
        texts.chain(case.write.iter().filter(|_| has_key).map(|(name, text)| (name, &**text)))
    {
        write(&home.path().join("pack"), name, text);
    }
    let run = case.run.as_deref().unwrap_or("play pack --seed 1 --json --saves saves");
    let settings = case.with.iter().chain(case.set.iter().filter(|_| has_key));
    let args: Vec<&str> = run.split(' ').chain(settings.flat_map(|it| ["--set", it])).collect();
    let Run { out, err, .. } =
        Run::of(tomlquest(home.path(), &args), case.input.replace(", ", "\n"));
    (out + &err, case.changes.as_ref().and_then(|file| std::fs::read(home.path().join(file)).ok()))
}

#[test]
fn each_key_does_what_its_case_says() {
    let only = std::env::var("KEY").unwrap_or_default();
    let mut failures = Vec::new();
    for Cases { files, case } in all_cases() {
        for case in case.iter().filter(|it| it.keys.iter().any(|key| key.starts_with(&only))) {
            let [without, with] = [false, true].map(|has_key| outcome(&files, case, has_key));
            let holds = match &case.shows {
                Some(text) => with.0.contains(text) && !without.0.contains(text),
                None => with.1.is_some() && without.1.is_some() && with.1 != without.1,
            };
            if !holds {
                failures.push(format!("{:?}\nwithout: {}\nwith: {}", case.keys, without.0, with.0));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}
