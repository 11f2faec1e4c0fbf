//! Makes `schema.json` from the types that read a pack's file. That is slow to compile, so it is
//! done by a test, and the engine holds the result.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::conditions::WhenTable;
use super::*;
use crate::pack::amount::DrawTable;
use crate::pack::{Amount, Draw};
use crate::source::MAX_AMOUNT;

/// What any record with an id may say of how it is made.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "resolved in the tree, before any record is read")]
struct Likeness {
    /// Takes the keys that it lacks from this record of the same table.
    like: String,
    /// Marks a record that exists only for `like`.
    template: bool,
}

/// The schema, in draft 7, which is the one that TOML editors read. No key is required in it, since
/// any may come from `like` or from a base.
fn schema() -> Value {
    let generator = &mut SchemaSettings::draft07().into_generator();
    let [about, look, likeness] = [
        About::json_schema(generator),
        Look::json_schema(generator),
        Likeness::json_schema(generator),
    ];
    let (named, plain, drawn) =
        (&[&about][..], &[&about, &likeness][..], &[&about, &look, &likeness][..]);
    let (influence, nature) = (Influence::json_schema(generator), Nature::json_schema(generator));
    let mut difficulty = record::<Difficulty>(generator, named);
    let mut adjust = record::<Adjust>(generator, named);
    let mut difficulties = difficulty.clone();
    let mut player = record::<Player>(generator, &[&about, &look]);
    let mut shot = record::<Shot>(generator, drawn);
    for (record, refused) in [
        (&mut shot, &["code"][..]),
        (&mut player, &["former_ids"]),
        (&mut adjust, &["former_ids"]),
        (&mut difficulty, &["former_ids", "tags"]),
        (&mut difficulties, &["former_ids", "tags", "remove", "toggle", "sprite"]),
    ] {
        record["properties"].as_object_mut().unwrap().retain(|key, _| !refused.contains(&&**key));
    }
    let with_shared = |table: &str, mut record: Value| {
        for &key in influence_keys(table) {
            record["properties"][key] = influence.as_value()["properties"][key].clone();
        }
        for &key in nature_keys(table) {
            record["properties"][key] = nature.as_value()["properties"][key].clone();
        }
        record
    };
    let mut levels = by_id(record::<Level>(generator, &[]));
    levels["propertyNames"] = json!({ "pattern": "^[1-9][0-9]*$" });
    let tables = [
        ("pack", record::<Pack>(generator, named)),
        ("player", with_shared("player", player)),
        ("growth", record::<Growth>(generator, &[])),
        (
            "formulas",
            by_id(
                json!({ "description": "A formula that others can name.", "anyOf": [{ "type": "string" }, { "type": "integer" }] }),
            ),
        ),
        ("fight", record::<Fight>(generator, &[])),
        ("levels", levels),
        ("items", by_id(with_shared("items", record::<Item>(generator, drawn)))),
        ("affixes", by_id(with_shared("affixes", record::<Affix>(generator, plain)))),
        ("elements", by_id(record::<Element>(generator, plain))),
        ("recipes", by_id(record::<Recipe>(generator, plain))),
        ("terrain", by_id(record::<Terrain>(generator, drawn))),
        ("resources", by_id(with_shared("resources", record::<Resource>(generator, drawn)))),
        ("monsters", by_id(with_shared("monsters", record::<Monster>(generator, drawn)))),
        ("npcs", by_id(with_shared("npcs", record::<Npc>(generator, drawn)))),
        ("portals", by_id(with_shared("portals", record::<Portal>(generator, drawn)))),
        ("doors", by_id(with_shared("doors", record::<Door>(generator, drawn)))),
        ("pickups", by_id(with_shared("pickups", record::<Pickup>(generator, drawn)))),
        ("devices", by_id(with_shared("devices", record::<Device>(generator, drawn)))),
        ("scenery", by_id(with_shared("scenery", record::<Scenery>(generator, drawn)))),
        ("containers", by_id(with_shared("containers", record::<Container>(generator, drawn)))),
        ("pushables", by_id(with_shared("pushables", record::<Pushable>(generator, drawn)))),
        ("shots", by_id(shot)),
        ("hud", record::<Hud>(generator, &[])),
        ("clock", record::<Clock>(generator, &[])),
        ("groups", by_id(record::<Group>(generator, plain))),
        ("rooms", by_id(record::<Room>(generator, plain))),
        ("zones", by_id(record::<Zone>(generator, plain))),
        ("calendar", record::<Calendar>(generator, &[])),
        ("counters", by_id(record::<Counter>(generator, drawn))),
        ("stats", by_id(record::<Stat>(generator, drawn))),
        ("gauges", by_id(record::<Gauge>(generator, drawn))),
        ("skills", by_id(record::<Skill>(generator, drawn))),
        ("statuses", by_id(with_shared("statuses", record::<Status>(generator, drawn)))),
        ("events", by_id(record::<Event>(generator, plain))),
        ("quests", by_id(record::<Quest>(generator, plain))),
        ("goals", by_id(record::<Goal>(generator, plain))),
        ("editions", by_id(record::<Edition>(generator, plain))),
        ("targets", by_id(record::<Target>(generator, plain))),
        ("dialogues", by_id(record::<Dialogue>(generator, plain))),
        ("classes", by_id(record::<Start>(generator, drawn))),
        ("modes", by_id(record::<Start>(generator, drawn))),
        ("songs", by_id(record::<Song>(generator, plain))),
        ("showdown", record::<Showdown>(generator, &[])),
        ("phases", by_id(record::<Phase>(generator, plain))),
        ("teams", by_id(record::<Team>(generator, plain))),
        ("roles", by_id(record::<Role>(generator, drawn))),
        ("perks", by_id(record::<Perk>(generator, drawn))),
        ("seats", by_id(record::<Seat>(generator, drawn))),
        ("palettes", by_id(record::<Palette>(generator, plain))),
        ("sprites", by_id(record::<Sprite>(generator, plain))),
        ("sounds", by_id(record::<Sound>(generator, plain))),
        ("music", by_id(record::<Sound>(generator, plain))),
        ("fonts", by_id(record::<Font>(generator, plain))),
        ("art", record::<Art>(generator, &[])),
        (
            SENTENCES,
            by_id(
                json!({ "description": "In a locale file, one of the program's own sentences.", "type": "string" }),
            ),
        ),
        ("adjust", by_id(adjust)),
        ("difficulty", difficulty),
        ("difficulties", by_id(difficulties)),
    ];
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A file of a tomlquest pack",
        "type": "object",
        "properties": tables.into_iter().collect::<Value>(),
        "definitions": generator.take_definitions(false),
    });
    schema["properties"]["difficulties"]["description"] =
        "In a locale file, the text of each difficulty.".into();
    fit_to_toml(&mut schema);
    schema
}

/// A table with the keys of `T`, and then those of `shared`.
fn record<T: JsonSchema>(generator: &mut SchemaGenerator, shared: &[&Schema]) -> Value {
    let own = T::json_schema(generator);
    let keys = [&own].into_iter().chain(shared.iter().copied());
    let keys: Map<String, Value> = keys
        .filter_map(|schema| schema.get("properties")?.as_object())
        .flat_map(Map::clone)
        .collect();
    json!({ "description": own.get("description"), "type": "object", "properties": keys })
}

fn by_id(record: Value) -> Value {
    json!({
        "description": record["description"],
        "type": "object",
        "propertyNames": { "pattern": "^[^\\s.]+$" },
        "additionalProperties": record,
    })
}

/// TOML has no null, an unknown key is an error, and a number has the engine's limit.
fn fit_to_toml(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|keyword, _| !["required", "format", "default"].contains(&keyword.as_str()));
    for keyword in ["type", "enum", "anyOf"] {
        if let Some(Value::Array(options)) = keywords.get_mut(keyword) {
            options
                .retain(|option| !option.is_null() && option != "null" && option["type"] != "null");
        }
    }
    if let Some([only]) = keywords.get("type").and_then(Value::as_array).map(Vec::as_slice) {
        keywords.insert("type".to_owned(), only.clone());
    }
    if keywords.contains_key("properties") {
        keywords.insert("additionalProperties".to_owned(), false.into());
    }
    if keywords.get("type").is_some_and(|kind| kind == "integer") {
        keywords.entry("maximum").or_insert(MAX_AMOUNT.into());
    }
    // What later drafts call the schemas of a pair's two parts.
    if let Some(parts) = keywords.shift_remove("prefixItems") {
        keywords.insert("items".to_owned(), parts);
    }
    if let Some(Value::Array(options)) = keywords.get_mut("anyOf") {
        while let Some(index) =
            options.iter().position(|option| option.get("anyOf").or(option.get("oneOf")).is_some())
        {
            let nested = options[index]
                .get("anyOf")
                .or(options[index].get("oneOf"))
                .and_then(Value::as_array)
                .cloned();
            options.splice(index..=index, nested.unwrap_or_default());
        }
    }
    for (keyword, value) in keywords {
        match value {
            Value::Object(keys) if keyword == "properties" || keyword == "definitions" => {
                keys.values_mut().for_each(fit_to_toml)
            }
            Value::Array(schemas) => schemas.iter_mut().for_each(fit_to_toml),
            inner @ (Value::Null
            | Value::Bool(_)
            | Value::Number(_)
            | Value::String(_)
            | Value::Object(_)) => fit_to_toml(inner),
        }
    }
}

/// The schemas of the types that read themselves.
macro_rules! schemas {
    ($($type:ty => |$generator:pat_param| $schema:tt),* $(,)?) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schemas! {
    Percent => |_| { "type": "integer", "minimum": 0, "maximum": 100 },
    Color => |_| { "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" },
    Glyph => |_| { "type": "string", "minLength": 1, "maxLength": 2 },
    OneOrMore => |generator| { "anyOf": [String::json_schema(generator), Vec::<String>::json_schema(generator)] },
    Amount => |generator| { "anyOf": [u32::json_schema(generator), <[u32; 2]>::json_schema(generator)] },
    Rolled => |generator| { "anyOf": [Amount::json_schema(generator), String::json_schema(generator)] },
    Fixed => |generator| { "anyOf": [u32::json_schema(generator), String::json_schema(generator)] },
    Chance => |generator| { "anyOf": [Percent::json_schema(generator), String::json_schema(generator)] },
    Find => |generator| { "anyOf": [Rolled::json_schema(generator), FindTable::json_schema(generator)] },
    When => |generator| { "anyOf": [generator.subschema_for::<WhenTable>(), String::json_schema(generator)] },
    Draw => |generator| { "anyOf": [Amount::json_schema(generator), DrawTable::json_schema(generator)] },
}

#[test]
fn the_schema_file_is_that_of_the_types() {
    let made = format!("{:#}\n", schema());
    if std::env::var_os("RENEW_SCHEMA").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/schema.json"), made).unwrap();
    } else {
        let advice = "run `RENEW_SCHEMA=1 cargo test --workspace --lib schema_file`";
        assert!(made == crate::pack::SCHEMA, "engine/schema.json is out of date: {advice}");
    }
}

#[test]
fn the_percentages_that_stop_at_100_are_those_of_the_schema() {
    fn percent_keys<'a>(schema: &'a Value, found: &mut Vec<(&'a str, bool)>) {
        for (key, inner) in schema.as_object().into_iter().flatten() {
            let value = inner.get("anyOf").map_or(inner, |forms| &forms[0]);
            if key.ends_with("_percent") && key != "resist_percent" && value.get("type").is_some() {
                found.push((key, value["maximum"] == 100));
            }
            percent_keys(inner, found);
        }
        schema.as_array().into_iter().flatten().for_each(|inner| percent_keys(inner, found));
    }
    let (schema, mut found) = (schema(), Vec::new());
    percent_keys(&schema, &mut found);
    assert!(found.len() > 20);
    found.retain(|&(key, is_share)| stops_at_100("", key) != is_share);
    assert_eq!(found, []);
}
