//! Each example in the tables of `docs/effects.md`, in the pack of that page.

use serde_json::Value;

use crate::{Run, tomlquest, write};

const PAGE: &str = include_str!("../../../../docs/effects.md");
/// Leaves the player hurt, poisoned and beside the rat, with an enchanted club on.
const PRELUDE: &str = "equip club, right, wait";

/// The example and the next cell of each row under a heading.
fn rows(heading: &str) -> Vec<(&'static str, &'static str)> {
    let section =
        PAGE.split(&format!("\n## {heading}\n")).nth(1).unwrap().split("\n#").next().unwrap();
    let rows = section.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` | "));
    let rows =
        Vec::from_iter(rows.map(|(example, rest)| (example, rest.split(" |").next().unwrap())));
    assert!(rows.len() > 10);
    rows
}

fn play(setting: &str, commands: &str) -> Vec<Value> {
    let home = tempfile::tempdir().unwrap();
    write(
        home.path(),
        "sampler/pack.toml",
        PAGE.split("```toml\n").nth(1).unwrap().split("```").next().unwrap(),
    );
    let args = ["play", "sampler", "--seed", "1", "--json", "--saves", "saves", "--set", setting];
    let run = Run::of(tomlquest(home.path(), &args), commands.replace(", ", "\n"));
    assert_eq!(run.code, Some(0), "{setting}: {}", run.err);
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_effect_does_something() {
    let did_something = |answer: &Value| answer["ok"] == true;
    for (example, _) in rows("Effects") {
        // A use that would change nothing is refused. Items that are taken count only as a price.
        let setting = format!("items.wand.on_use=[{example}]");
        let answers = [", left", ", right"]
            .map(|then| play(&setting, &format!("{PRELUDE}{then}, use wand")).pop().unwrap());
        assert!(answers.iter().any(did_something), "{example}: {answers:?}");
    }
}

#[test]
fn each_condition_holds_as_the_page_says() {
    for (example, holds) in rows("Conditions") {
        let answer = play(&format!("items.wand.when={example}"), "use wand").pop().unwrap();
        assert_eq!(answer["ok"], holds == "yes", "{example}: {answer}");
    }
}

#[test]
fn each_trigger_changes_a_tour_of_the_pack() {
    let tour = "equip club, right, use wand, visit sage, leave, fight rat, attack, attack, gather pearl, gather bush, open gate, enter stairs, right, attack, wait";
    let setting = |example: &str| example.replacen(" = ", "=", 1);
    let play = |setting: &str| play(setting, &format!("{tour}, wait 9"));
    let usual = play("pack.version=one");
    for (example, _) in rows("Triggers") {
        assert_ne!(play(&setting(example)), usual, "{example}");
    }
}

#[test]
fn each_formula_comes_to_what_the_page_says() {
    for (example, value) in rows("Formulas") {
        let setting =
            format!("items.wand.on_use=[{{ xp = 1 }}, {{ give = {{ coin = {example} }} }}]");
        let answer = play(&setting, "right, wait, right, use wand").pop().unwrap();
        let events = answer["events"].as_array().unwrap();
        let got = events
            .iter()
            .find(|it| it["type"] == "received")
            .map_or(0, |it| it["count"].as_u64().unwrap());
        let (low, high) = value.split_once('-').unwrap_or((value, value));
        assert!(
            answer["ok"] == true && (low.parse().unwrap()..=high.parse().unwrap()).contains(&got),
            "{example} gave {got}: {answer}"
        );
    }
}
