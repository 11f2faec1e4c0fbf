//! Which keys of a pack hold ids, and of which tables.

const THINGS: &str =
    "monsters resources npcs portals doors pickups devices scenery containers pushables";
const PLACED: &str = "THINGS terrain groups";
const NUMBERS: &str = "counters stats gauges skills perks";

/// Keys whose tables have ids for their keys.
const KEYED: &[(&str, &str)] = &[
    (
        "kit needs makes gives drops holds requires stock sells buys price give take carry carries",
        "items",
    ),
    (
        "stats cost grows_with per stronger add subtract set at_least at_most every shot price_percent",
        "NUMBERS",
    ),
    ("weights place spawn fight", "PLACED"),
    ("clear cleared", "THINGS"),
    ("resists", "elements statuses"),
    ("affixes", "affixes"),
    ("tactics", "skills"),
    ("rooms", "rooms"),
    ("change", "terrain"),
    ("rows", "NUMBERS items"),
];

/// Keys whose texts are ids.
const NAMED: &[(&str, &str)] = &[
    ("appears_as points equip", "items"),
    (
        "floor wall corridor hidden_as overnight breaks_into becomes placed_on camps_at duel_at on change",
        "terrain",
    ),
    ("legend doorway layers classes names properties shapes empty", "PLACED"),
    ("speaker ruler clear place become into", "THINGS"),
    ("start zones between enter teleport zone up down left right", "zones"),
    ("lives perks teaches best range_with", "NUMBERS"),
    ("shows buttons forbids", "NUMBERS items"),
    ("strike skills", "skills"),
    ("status cure with without", "statuses"),
    ("quests offer assign done", "quests"),
    ("topics choices talk", "dialogues"),
    ("class", "classes"),
    ("mode", "modes"),
    ("chose", "classes modes"),
    ("guards shoot", "shots"),
    ("element", "elements"),
    ("recipes", "recipes"),
    ("one_of", "rooms"),
    ("team inquest", "teams"),
    ("trigger", "events"),
    ("play", "songs"),
    ("enchant disenchant", "affixes"),
    ("sprite", "sprites"),
    ("palette", "palettes"),
];

/// The parts of a metric's path that an id follows, and that are not just the name of its table.
const MEASURED: &[(&str, &str)] =
    &[("deaths revivals", "PLACED statuses"), ("counters", "NUMBERS"), ("sides", "teams")];

/// Some tables, in the order in which an id is looked for.
pub type Tables = Vec<&'static str>;

fn spelt_out(tables: &'static str) -> Tables {
    let each = |word| match word {
        "THINGS" => spelt_out(THINGS),
        "PLACED" => spelt_out(PLACED),
        "NUMBERS" => spelt_out(NUMBERS),
        table => vec![table],
    };
    tables.split(' ').flat_map(each).collect()
}

fn find(rules: &[(&str, &'static str)], key: &str) -> Tables {
    let rule = rules.iter().find(|(keys, _)| keys.split(' ').any(|it| it == key));
    rule.map(|(_, tables)| spelt_out(tables)).unwrap_or_default()
}

pub(crate) fn keyed(key: &str) -> Tables {
    find(KEYED, key)
}

pub(crate) fn named(key: &str) -> Tables {
    find(NAMED, key)
}

pub(crate) fn measured(key: &str) -> Tables {
    find(MEASURED, key)
}

/// Those whose records can be on a map.
pub fn placed() -> Tables {
    spelt_out(PLACED)
}

/// Those of a fighter's numbers.
pub(crate) fn numbers() -> Tables {
    spelt_out(NUMBERS)
}

/// A table, and any others that share its ids.
pub fn sharing(table: &'static str) -> Tables {
    [placed(), numbers(), named("chose")]
        .into_iter()
        .find(|it| it.contains(&table))
        .unwrap_or(vec![table])
}
