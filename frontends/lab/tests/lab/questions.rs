//! Metrics, sweeps, rankings, explanations and targets, in packs whose true answers are known.

use serde_json::{Value, json};
use tomlquest_engine::pack::Setting;
use tomlquest_lab::Temperament::{Careful, Casual};
use tomlquest_lab::{Knob, Metric, Standing, Subject, Summary, Sweep, balance, rank, sweep, why};

use crate::tuning::LOTTERY;
use crate::{games, lab, plan, subject};

/// The ogre is beaten with a blow of 5 or more. The pike is too dear, and nothing gives a pearl.
const SMITHY: &str = "pack.id = 'smithy'\nterrain.floor = {}\nlevels.1.hp = 20\nnpcs.smith.services = ['craft']\n\
    monsters.ogre = { hp = 25, damage = 4, on_defeat = ['win'] }\nresources.vein = { gives.ore = 1, respawn = 1 }\n\
    zones.hall = { floor = 'floor', map = \"v@..O\\n.S...\", legend = { v = 'vein', S = 'smith', O = 'ogre' } }\n\
    [items]\nore.stack = 9\npearl = {}\nsword.weapon.damage = 6\nspear.weapon.damage = 3\npike.weapon.damage = 9\n\
    [recipes]\nsword.needs.ore = 2\nspear.needs.ore = 2\npike.needs.pearl = 1\n";

fn swept(subject: &Subject, keys: &[&str], metrics: &[&str], runs: u32) -> Sweep {
    let plan = plan(Casual, runs, 0);
    let knobs =
        Knob::all(&Vec::from_iter(keys.iter().map(|it| it.parse().unwrap())), subject).unwrap();
    let metrics = metrics.iter().map(|it| Metric::parse(it, &subject.loaded.pack, plan).unwrap());
    sweep(&lab(), subject, (knobs, 6), metrics.collect(), plan).unwrap()
}

fn figures(path: &str, value: &Value, all: &mut Vec<(String, f64)>) {
    all.extend(value.as_f64().map(|it| (path.to_owned(), it)));
    for (key, inner) in value.as_object().into_iter().flatten() {
        figures(format!("{path}.{key}").trim_start_matches('.'), inner, all);
    }
}

#[test]
fn every_figure_of_a_summary_is_a_metric() {
    let (subject, mut all) = (subject(SMITHY), Vec::new());
    figures("", &json!(Summary::of(&games(&subject.loaded.pack, Casual, 20))), &mut all);
    all.retain(|(path, _)| !["runs", "first_seed"].contains(&&**path));
    let paths = Vec::from_iter(all.iter().map(|it| &*it.0));
    let results =
        swept(&subject, &["levels.1.hp=20..20"], &paths, 20).points.remove(0).results.unwrap();
    assert!(all.len() > 40);
    for ((path, figure), reading) in all.iter().zip(results) {
        assert!((reading.value.unwrap() - figure).abs() < 0.01, "{path}: {reading:?}");
    }
}

#[test]
fn a_wrong_metric_or_key_gets_a_suggestion() {
    let subject = subject(SMITHY);
    for (typed, help) in [
        ("win_rate.percnt", "`win_rate.percent`"),
        ("turns_to_win", "`turns_to_win.p50`"),
        ("casul:wins", "`casual`"),
        ("recipes.speer.percent", "`recipes.spear`"),
        ("deaths.oger.games", "`deaths.ogre`"),
        ("turns.p50.percent", "`turns.p50`"),
    ] {
        let error = Metric::parse(typed, &subject.loaded.pack, plan(Careful, 1, 0)).unwrap_err();
        assert!(error.to_string().contains(help), "{typed}: {error}");
    }
    for (typed, help) in [
        ("monsters.oger.hp=1..2", "`ogre`"),
        ("monster.ogre.hp=1..2", "`monsters`"),
        ("monsters.ogre.dmage=1..2", "`damage`"),
        ("items.sword.weapon=1..2", "`items.sword.weapon.damage`"),
        ("monsters.ogre.on_defeat.3=1..2", "the list has 1"),
    ] {
        let error = Knob::all(&[typed.parse().unwrap()], &subject).unwrap_err();
        assert!(error.to_string().contains(help), "{typed}: {error}");
    }
}

#[test]
fn a_number_inside_a_list_or_a_likeness_is_changed_alone() {
    let subject = subject(&format!(
        "{LOTTERY}[items.tonic]\non_use = [{{ heal = [2, 4] }}, {{ xp = 1 }}]\n[items.brew]\nlike = 'tonic'\n\
        [monsters]\nrat = {{ hp = '1d4', moves = {{ sight = 3, roams = 2 }} }}\nbat.like = 'rat'"
    ));
    for (vary, value, key, after) in [
        (
            "items.brew.on_use.1.xp=1..9",
            7,
            "items.brew.on_use",
            json!([{ "heal": [2, 4] }, { "xp": 7 }]),
        ),
        (
            "items.tonic.on_use.heal=1..9",
            6,
            "items.brew.on_use",
            json!([{ "heal": [4, 8] }, { "xp": 1 }]),
        ),
        (
            "items.tonic.on_use[0].heal[1]=2..9",
            9,
            "items.tonic.on_use",
            json!([{ "heal": [2, 9] }, { "xp": 1 }]),
        ),
        (
            "monsters.bat.moves.sight=1..9",
            9,
            "monsters.bat.moves",
            json!({ "sight": 9, "roams": 2 }),
        ),
        ("monsters.bat.hp=50%..150%", 150, "monsters.bat.hp", json!("scale(1d4, 150)")),
    ] {
        let knob = Knob::all(&[vary.parse().unwrap()], &subject).unwrap().remove(0);
        let settings: [Setting; 1] = [knob.setting(value)];
        assert_eq!(
            json!(subject.load(&settings).unwrap().tables.get(key).unwrap()),
            after,
            "{vary}"
        );
    }
}

#[test]
fn a_sweep_holds_the_truth_in_its_intervals_and_finds_a_cliff_only_where_there_is_one() {
    let slope = swept(&subject(LOTTERY), &["formulas.luck=10..90"], &["win_rate.percent"], 400);
    for point in &slope.points {
        let [low, high] = point.results.as_ref().unwrap()[0].interval().unwrap();
        assert!((low - 1.0..=high + 1.0).contains(&(point.values[0] as f64)), "{slope}");
    }
    assert!(slope.cliffs.is_empty(), "{slope}");

    let cliff = swept(&subject(SMITHY), &["monsters.ogre.hp=5..85"], &["win_rate.percent"], 16);
    assert_eq!(cliff.cliffs[0].points.map(|it| cliff.points[it].values[0]), [30, 31], "{cliff}");
    let grid = swept(
        &subject(SMITHY),
        &["monsters.ogre.hp=5..85", "levels.1.hp=10..60"],
        &["win_rate.percent"],
        16,
    );
    assert!(grid.points.len() == 36 && grid.to_string().contains("A cliff"), "{grid}");
}

#[test]
fn a_ranking_puts_what_matters_first_and_marks_the_rest() {
    let (subject, plan) = (subject(LOTTERY), plan(Careful, 400, 0));
    let ranked = |metric, patterns: &[String]| {
        let metric = Metric::parse(metric, &subject.loaded.pack, plan).unwrap();
        let numbers = rank(&lab(), &subject, (patterns, 20), metric, plan).unwrap().numbers;
        Vec::from_iter(numbers.into_iter().map(|it| (it.key, it.significant)))
    };
    let all = ranked("turns_to_win.p50", &[]);
    assert!(
        all[0] == ("resources.chest.work".to_owned(), true) && all[1..].iter().all(|it| !it.1),
        "{all:?}"
    );
    assert_eq!(
        ranked("win_rate.percent", &["form*".to_owned()]),
        [("formulas.luck".to_owned(), true), ("formulas.idle".to_owned(), false)]
    );
}

#[test]
fn what_is_unused_is_explained_with_the_value_that_would_change_that() {
    let (subject, plan) = (subject(SMITHY), plan(Careful, 8, 0));
    let spear = why(&lab(), &subject, Some("spear"), plan).unwrap();
    assert_eq!((spear.percent, &*spear.rivals[0].id), (0.0, "sword"), "{spear}");
    let nearest = &spear.thresholds[0];
    assert_eq!(
        (&*nearest.key, nearest.value.as_deref()),
        ("items.spear.weapon.damage", Some("7")),
        "{spear}"
    );
    let pike = why(&lab(), &subject, Some("pike"), plan).unwrap().to_string();
    assert!(
        pike.contains("takes 1 pearl, and no game had any")
            && pike.contains("Nothing in the pack gives, sells or makes pearl"),
        "{pike}"
    );
}

#[test]
fn a_game_that_nobody_wins_is_explained_by_its_sum() {
    let answer =
        why(&lab(), &subject(&SMITHY.replace("hp = 25", "hp = 60")), None, plan(Careful, 4, 0))
            .unwrap();
    let fight = answer.downfall.as_ref().unwrap().fight.as_ref().unwrap();
    assert_eq!((fight.blows, fight.damage, fight.health), (10, 36, 20), "{answer}");
    let enough = Vec::from_iter(answer.thresholds.iter().map(|it| (&*it.key, it.value.as_deref())));
    assert!(
        enough.contains(&("monsters.ogre.hp", Some("30")))
            && enough.contains(&("monsters.ogre.damage", Some("2"))),
        "{answer}"
    );
}

#[test]
fn a_target_is_missed_by_a_real_miss_and_never_by_noise() {
    let standing = |least, seed| {
        let subject = subject(&format!(
            "{LOTTERY}[targets.fair]\nmetric = 'win_rate.percent'\nleast = {least}"
        ));
        balance(&lab(), &subject, plan(Careful, 100, seed)).unwrap().findings[0].standing
    };
    let on_the_edge = Vec::from_iter((0..20).map(|nth| standing(80, nth * 1000)));
    assert!(
        on_the_edge.contains(&Standing::WithinNoise) && !on_the_edge.contains(&Standing::Missed),
        "{on_the_edge:?}"
    );
    assert!((0..5).all(|nth| standing(88, nth * 1000) == Standing::Missed));
}
