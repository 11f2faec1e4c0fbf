//! Keys that the rest of their record, or of the pack, leaves with nothing to do. A pack that has one
//! still plays, and `check` fails.

use std::collections::BTreeSet;

use super::names::THING_TABLES;
use crate::pack::format::{SETTING_FILE, influence_keys};
use crate::pack::{Asset, Consequence, Effect, Pack, Placeable};
use crate::source::{At, Report};

/// What leaves a key idle. Each is about other keys of the same table.
#[derive(Clone, Copy)]
enum Cause {
    /// None of these is there, or true.
    Lacks(&'static [&'static str]),
    /// This one is.
    Has(&'static str),
    /// This one is this word.
    Is(&'static str, &'static str),
    /// This list lacks this word.
    Unlisted(&'static str, &'static str),
    /// Nothing does: the reason is always so.
    Always(&'static str),
}

use Cause::{Always, Has, Is, Lacks, Unlisted};

const NO_CLASSIC_PLACE: Cause = Always("a classic save holds no such record");

/// The tables, each key, and what leaves it idle.
const RULES: &[(&[&str], &str, Cause)] = &[
    (&["items"], "stack", Has("durability")),
    (&["items"], "stack", Has("affixes")),
    (&["items"], "cursed", Lacks(&["worn"])),
    (&["items"], "when", Lacks(&["worn", "weapon", "tool", "on_use"])),
    (&["recipes"], "zones", Has("by_hand")),
    (&["npcs"], "restock", Lacks(&["stock"])),
    (&["items"], "durability", Lacks(&["weapon", "tool", "armor", "on_use"])),
    (&["terrain"], "low", Lacks(&["blocks"])),
    (&["terrain"], "perch", Lacks(&["blocks"])),
    (&["terrain"], "breaks_into", Lacks(&["hp"])),
    (&["terrain"], "on_break", Lacks(&["hp"])),
    (&["terrain"], "lasts", Lacks(&["becomes"])),
    (&["terrain"], "on_end", Lacks(&["becomes"])),
    (&["rooms"], "map", Has("one_of")),
    (&["rooms"], "tiled", Has("one_of")),
    (&["rooms"], "floor", Has("one_of")),
    (&["rooms"], "wall", Has("one_of")),
    (&["resources"], "wear_percent", Lacks(&["tool"])),
    (&["npcs"], "recipes", Unlisted("services", "craft")),
    (&["npcs"], "sells", Unlisted("services", "trade")),
    (&["npcs"], "buys", Unlisted("services", "trade")),
    (&["portals", "doors"], "consumes", Lacks(&["requires"])),
    (&["zones"], "size", Has("map")),
    (&["zones"], "size", Has("tiled")),
    (&["zones"], "generator", Has("map")),
    (&["zones"], "generator", Has("tiled")),
    (&["zones"], "wall_percent", Has("map")),
    (&["zones"], "wall_percent", Has("tiled")),
    (&["zones", "rooms"], "legend", Lacks(&["map"])),
    (&["zones", "rooms"], "means", Lacks(&["tiled"])),
    (&["zones"], "start", Lacks(&["tiled"])),
    (&["zones"], "above", Lacks(&["tiled"])),
    (&["zones"], "hide", Lacks(&["tiled"])),
    (&["sprites"], "cell", Lacks(&["sheet"])),
    (&["sprites"], "margin", Lacks(&["sheet"])),
    (&["sprites"], "spacing", Lacks(&["sheet"])),
    (&["stats", "skills", "perks"], "price_growth_percent", Lacks(&["price"])),
    (&["skills", "perks"], "price_growth_percent", Lacks(&["max"])),
    (&["skills"], "per_level_percent", Lacks(&["max"])),
    (&["skills"], "sustain", Lacks(&["cooldown"])),
    (&["statuses"], "on_end", Lacks(&["turns", "shields"])),
    (&["statuses"], "shields", Has("immune")),
    (&["dialogues", "goals", "seats"], "description", Always("nothing shows it")),
    (&["dialogues"], "speaker", Lacks(&["says", "choices"])),
    (&["counters", "stats", "gauges", "skills", "perks", "statuses"], "code", NO_CLASSIC_PLACE),
    (&["classes", "modes", "roles", "seats"], "code", NO_CLASSIC_PLACE),
];

/// The same within `moves`.
const MOVES: &[(&[&str], &str, Cause)] = &[
    (&["monsters", "resources"], "restless_percent", Lacks(&["roams"])),
    (&["monsters", "resources"], "restless_percent", Is("stance", "patrol")),
    (&["monsters", "resources"], "keeps_distance", Is("stance", "patrol")),
    (&["monsters", "resources"], "keeps_distance", Is("stance", "hold")),
    (&["monsters", "resources"], "keeps_distance", Is("stance", "flee")),
    (&["monsters"], "flees_at_percent", Is("stance", "patrol")),
    (&["resources"], "keeps_distance", Lacks(&["stance"])),
    (&["resources"], "flees_at_percent", Always("a resource is never hurt")),
];

/// Whether a key is there, and not 0, false or empty.
fn is_set(at: &At<'_>) -> bool {
    let is_scalar =
        at.text().is_some() || at.integer().is_some_and(|it| it != 0) || at.flag() == Some(true);
    is_scalar || at.elements().next().is_some() || at.entries().next().is_some()
}

/// Whether the record writes it itself. What comes by `like` may be meant for others.
fn is_own(record: &At<'_>, key: &str) -> bool {
    let entry = record.node.and_then(|node| node.entries()?.get(key));
    entry.is_some_and(|entry| entry.via.is_empty()) && is_set(&record.key(key))
}

/// Reports a key that has no effect, for a reason.
pub(super) fn report_idle(report: &mut Report, key: &At<'_>, reason: &str, help: &str) {
    report.add(key.key_fault(format!("has no effect, since {reason}")).help(help).idle());
}

impl Cause {
    /// Why a key of a table is idle, and what to do. What an overlay has made so is no fault of its base.
    fn explain(self, table: &At<'_>, key: &str, report: &Report) -> Option<(String, String)> {
        let is_beside = |other: &At<'_>| {
            let own = table.key(key).key_span;
            report.files.are_in_one_file(other.key_span, own)
                || report.files.file_and_line(own).is_some_and(|(file, _)| file == SETTING_FILE)
        };
        match self {
            Lacks(others) => others.iter().all(|other| !is_set(&table.key(other))).then(|| {
                let others = format!("`{}`", others.join("` or `"));
                (format!("there is no {others}"), format!("take it out, or add {others}"))
            }),
            Has(other) => (is_set(&table.key(other)) && is_beside(&table.key(other)))
                .then(|| (format!("it has `{other}`"), format!("take out `{key}` or `{other}`"))),
            Is(other, word) => (table.key(other).text() == Some(word)
                && is_beside(&table.key(other)))
            .then(|| {
                (format!("`{other}` is \"{word}\""), format!("take it out, or change `{other}`"))
            }),
            Unlisted(list, word) => {
                table.key(list).elements().all(|it| it.text() != Some(word)).then(|| {
                    (format!("`{list}` lacks \"{word}\""), format!("add \"{word}\" to `{list}`"))
                })
            }
            Always(reason) => Some((reason.to_owned(), "take it out".to_owned())),
        }
    }
}

/// Of a pack with no errors.
pub(super) fn report_all(root: &At<'_>, pack: &Pack, report: &mut Report) {
    for (inner, rules) in [(None, RULES), (Some("moves"), MOVES)] {
        for &(tables, key, cause) in rules {
            for table in tables {
                for (_, record) in root.key(table).entries().filter(|(_, it)| !is_template(it)) {
                    let moves =
                        inner.filter(|inner| is_own(&record, inner)).map(|inner| record.key(inner));
                    let at = moves.as_ref().unwrap_or(&record);
                    let is_usual = key == "stack" && at.key(key).integer() == Some(1);
                    if let Some((reason, help)) = (is_own(at, key) && !is_usual)
                        .then(|| cause.explain(at, key, report))
                        .flatten()
                    {
                        report_idle(report, &at.key(key), &reason, &help);
                    }
                }
            }
        }
    }
    report_unworn(root, report);
    report_unspawned(root, pack, report);
    report_untaught(root, pack, report);
    report_unreached(root, pack, report);
    report_unheard(root, pack, report);
    report_unshown(root, pack, report);
    report_unscored(root, pack, report);
    let (player, fight) = (root.key("player"), root.key("fight"));
    let mut consequences =
        pack.triggers().into_iter().flat_map(|(_, effects)| Effect::accounts(effects));
    let has_encounters = consequences.any(|it| matches!(it, Consequence::Challenges(..)));
    let of_the_scene =
        ["flee_percent", "ambush_percent", "initiative"].map(|key| (key, Has("on_map")));
    let causes = of_the_scene
        .into_iter()
        .filter(|_| !has_encounters)
        .chain([("critical_damage", Lacks(&["critical_percent"]))]);
    for (key, cause) in causes.filter(|(key, _)| is_set(&fight.key(key))) {
        if let Some((reason, help)) = cause.explain(&fight, key, report) {
            report_idle(report, &fight.key(key), &reason, &help);
        }
    }
    if !pack.fight.on_map
        && root.key("fight").key("on_map").node.is_none()
        && is_set(&player.key("strike"))
    {
        let help = "add `on_map = true` to `[fight]`";
        report_idle(report, &player.key("strike"), "fights are not on the map", help);
    }
    for (id, _) in pack.terrain.iter().filter(|(_, it)| it.blocks && !it.is_perch) {
        let table = root.key("terrain");
        let at = table.key(pack.terrain.key(id));
        for key in ["on_stand", "on_step"].into_iter().filter(|key| is_own(&at, key)) {
            report_idle(report, &at.key(key), "nobody can stand there", "take out `blocks`");
        }
    }
    if pack.showdown.is_some() {
        let reason = "a showdown's seats only walk, buy, vote and fire";
        for (table, key) in [("items", "on_use"), ("items", "weapon"), ("skills", "effects")] {
            for (_, record) in root.key(table).entries().filter(|(_, it)| is_own(it, key)) {
                report_idle(report, &record.key(key), reason, "take it out");
            }
        }
        if is_set(&player.key("name")) {
            let reason = "each seat of a showdown has a name of its own";
            report_idle(report, &player.key("name"), reason, "name the records of `[seats]`");
        }
        for key in ["lives", "on_revive"].into_iter().filter(|key| is_set(&player.key(key))) {
            report_idle(
                report,
                &player.key(key),
                "a seat that falls in a showdown is out",
                "take it out",
            );
        }
    }
}

fn is_template(record: &At<'_>) -> bool {
    record.key("template").flag() == Some(true)
}

fn report_unworn(root: &At<'_>, report: &mut Report) {
    for (_, item) in root.key("items").entries().filter(|(_, it)| !is_template(it)) {
        for key in
            influence_keys("items").iter().chain(&["affixes"]).filter(|key| is_own(&item, key))
        {
            if let Some((reason, help)) = Lacks(&["worn", "weapon"]).explain(&item, key, report) {
                report_idle(report, &item.key(key), &reason, &help);
            }
        }
    }
}

fn report_unspawned(root: &At<'_>, pack: &Pack, report: &mut Report) {
    let effects = pack.triggers().into_iter().flat_map(|(_, effects)| Effect::accounts(effects));
    let spawns =
        effects.filter_map(|it| if let Consequence::Spawns(what) = it { Some(what) } else { None });
    let outcomes = indexmap::IndexSet::<Placeable>::from_iter(spawns)
        .into_iter()
        .flat_map(|what| pack.outcomes(what));
    let spawned: BTreeSet<&str> = outcomes.map(|what| pack.key_of(what)).collect();
    for (table, _) in THING_TABLES.into_iter().filter(|&(table, _)| table != "devices") {
        for (id, record) in root.key(table).entries() {
            if is_own(&record, "lasts") && !is_template(&record) && !spawned.contains(id) {
                let help =
                    "only what an effect has made goes by itself: take it out, or `spawn` one";
                report_idle(report, &record.key("lasts"), "no effect spawns it", help);
            }
        }
    }
}

fn report_untaught(root: &At<'_>, pack: &Pack, report: &mut Report) {
    for (_, npc) in root.key("npcs").entries() {
        for lesson in npc.key("teaches").elements() {
            if let Some(id) = lesson
                .text()
                .filter(|&id| pack.counters.find(id).is_some_and(|id| pack[id].price.is_none()))
            {
                let fault = lesson
                    .fault(format!("names `{id}`, which has no `price` and so cannot be taught"));
                report
                    .add(fault.help("give it one, or `price = {}` to teach it for nothing").idle());
            }
        }
    }
}

/// Keys that only another record could bring into play, where none does.
fn report_unreached(root: &At<'_>, pack: &Pack, report: &mut Report) {
    let mut report_all = |table: &str, key: &str, is_idle: &dyn Fn(&str) -> bool, reason: &str| {
        for (id, record) in root.key(table).entries() {
            if is_own(&record, key) && !is_template(&record) && is_idle(id) {
                report_idle(report, &record.key(key), reason, "take it out");
            }
        }
    };
    let accounts = pack.triggers().into_iter().flat_map(|(_, effects)| Effect::accounts(effects));
    let (mut made, mut given) = (BTreeSet::new(), BTreeSet::new());
    for consequence in accounts {
        if let Consequence::Reshapes(_, to) = consequence {
            made.insert(to);
        } else if let Consequence::Gives(Asset::Counter(id), _) = consequence {
            given.insert(id);
        }
    }
    let left = pack.terrain.iter().flat_map(|(_, it)| [it.breaks_into, it.decay.map(|it| it.0)]);
    made.extend(left.flatten().chain(pack.zones.iter().map(|(_, zone)| zone.floor)));
    let is_never_made = |id: &str| pack.terrain.find(id).is_some_and(|id| !made.contains(&id));
    report_all("terrain", "becomes", &is_never_made, "no effect changes a tile to this terrain");

    let never_strikes = |id: &str| {
        pack.kinds.find(id).is_some_and(|id| {
            pack[id].mind.is_none()
                && pack[id].body.as_ref().is_some_and(|it| !it.on_touch.is_empty())
        })
    };
    report_all(
        "monsters",
        "on_hit",
        &never_strikes,
        "it has `on_touch` and no `moves`, so it never strikes",
    );

    let wearing = pack.items.iter().filter_map(|(_, item)| item.durability.and(item.tool));
    let wearing = BTreeSet::from_iter(wearing.map(|tool| tool.kind));
    let never_wears = |id: &str| {
        let need = pack.kinds.find(id).and_then(|id| pack[id].harvest.as_ref()?.tool);
        need.is_some_and(|need| !wearing.contains(&need.kind))
    };
    report_all(
        "resources",
        "wear_percent",
        &never_wears,
        "no tool of that kind has a `durability`",
    );

    let bodies = pack.kinds.iter().filter_map(|(_, kind)| kind.body.as_ref());
    let of_monsters = BTreeSet::from_iter(bodies.flat_map(|body| body.skills.iter().copied()));
    let is_players_only =
        |id: &str| pack.counters.find(id).is_some_and(|id| !of_monsters.contains(&id));
    report_all("skills", "warns", &is_players_only, "no monster has this skill");
    report_all(
        "skills",
        "quick",
        &|_| pack.fight.initiative.is_none(),
        "there is no `fight.initiative`, so the player is always first",
    );
    let is_monsters_only = |id: &str| {
        pack.counters.find(id).is_some_and(|id| {
            let is_had = pack.needs.influences
                || pack.needs.perks
                || pack[id].start > 0
                || pack[id].price.is_some()
                || given.contains(&id);
            of_monsters.contains(&id) && !is_had
        })
    };
    for key in ["sustain", "combo", "charge", "per_level_percent"] {
        report_all("skills", key, &is_monsters_only, "only monsters have this skill");
    }
}

/// A song's tune is the record of `music` with its id.
fn report_unheard(root: &At<'_>, pack: &Pack, report: &mut Report) {
    for (id, song) in root.key("songs").entries().filter(|(_, it)| !is_template(it)) {
        if is_own(&song, "notes_per_beat") && pack.music.find(id).is_none() {
            let (reason, key) = (format!("there is no `music.{id}`"), song.key("notes_per_beat"));
            report_idle(report, &key, &reason, "take it out, or write the tune");
        }
    }
}

fn report_unscored(root: &At<'_>, pack: &Pack, report: &mut Report) {
    let has_points = pack.showdown.as_ref().is_some_and(|showdown| showdown.points.is_some());
    for (_, team) in root.key("teams").entries().filter(|(_, it)| is_own(it, "wins")) {
        let wins = team.key("wins");
        let score = wins.key("score");
        if is_set(&score) && !has_points {
            report_idle(report, &score, "nothing is a point", "add `points` to `[showdown]`");
        }
    }
    for (_, role) in root.key("roles").entries().filter(|(_, it)| is_own(it, "price_percent")) {
        for (id, share) in role.key("price_percent").entries() {
            let price = pack.counters.find(id).and_then(|id| pack[id].price.as_ref());
            if price.is_none_or(|price| price.items.is_empty()) {
                report_idle(report, &share, &format!("`{id}` is free"), "give it a `price`");
            }
        }
    }
}

fn report_unshown(root: &At<'_>, pack: &Pack, report: &mut Report) {
    let mut goals =
        pack.goals.iter().skip_while(|(_, it)| !(it.when.is_empty() && it.until.is_empty()));
    let Some((first, _)) = goals.next() else { return };
    let (table, reason) =
        (root.key("goals"), format!("`{}` comes first and always applies", pack.goals.key(first)));
    for (id, _) in goals {
        report_idle(report, &table.key(pack.goals.key(id)), &reason, "give that one an `until`");
    }
}
