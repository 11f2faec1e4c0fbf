//! Summaries, rows, pages and comparisons.

use tomlquest_engine::pack::Pack;
use tomlquest_lab::Temperament::{Careful, Casual};
use tomlquest_lab::{Run, Share, Summary, compare, page, run, write_csv};

use crate::{games, malloc_world, plan};

fn csv(run: &Run) -> String {
    let mut bytes = Vec::new();
    write_csv(&[run], &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_corridor_adds_up_exactly() {
    let pack = Pack::from_toml(
        r#"pack.id = "corridor"
        terrain.floor = {}
        fight.unarmed_damage = 1
        resources.web = {}
        monsters.rat = { hp = 3, damage = 1, on_defeat = ["win"] }
        zones.hall = { floor = "floor", map = "@..w.r", legend = { "." = "floor", w = "web", r = "rat" } }"#,
    );
    let summary = Summary::of(&games(&pack.unwrap(), Careful, 4));
    assert_eq!(
        (summary.wins, summary.commands, summary.turns.p50, summary.fight_rounds),
        (4, 4 * 9, 6, 3.0)
    );
    assert_eq!(summary.turns_spent.named().map(|(_, turns)| turns), [4.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn the_interval_is_wilsons() {
    let ends = |wins, games| (Share::of(wins, games).low, Share::of(wins, games).high);
    assert_eq!((ends(50, 100), ends(10, 10)), ((40.38, 59.62), (72.25, 100.0)));
}

#[test]
fn the_rows_of_two_ranges_of_seeds_join_into_those_of_both() {
    let rows =
        |runs, first| csv(&run(&malloc_world(&[]), plan(Casual, runs, first), &|| {}).unwrap());
    assert_eq!(rows(4, 0) + rows(6, 4).split_once('\n').unwrap().1, rows(10, 0));
}

#[test]
fn a_packs_text_stays_text() {
    let nasty = "</title><script>alert(1)</script>";
    let settings = [
        "pack.name",
        "monsters.boss.name",
        "items.fir.name",
        "items.wood-sword.name",
        "zones.zone-2.name",
    ];
    let mut settings = settings.map(|key| format!("{key}='{nasty}'")).to_vec();
    settings.extend(["monsters.-1={ hp = 1, damage = 1, on_defeat = ['win'] }".to_owned()]);
    let html = page(&games(&malloc_world(&settings), Casual, 10));
    assert!(
        html.matches("&lt;script&gt;").count() >= 5
            && !html.contains("<script")
            && !html.contains("http")
    );

    let pack = "pack.id = '-1-2'\nterrain.floor = {}\nzones.-3 = { floor = 'floor', map = '@' }";
    assert!(
        csv(&games(&Pack::from_toml(pack).unwrap(), Careful, 1))
            .contains("\n0,'-1-2,normal,careful,stuck,find a way to win,0,0,1,'-3,")
    );
}

#[test]
fn a_comparison_finds_a_real_change_and_no_other() {
    let against = |setting: &str| {
        compare(
            &games(&malloc_world(&[]), Casual, 100),
            &games(&malloc_world(&[setting.to_owned()]), Casual, 100),
        )
    };
    assert!(
        against("monsters.boss.name='Other'")
            .results
            .iter()
            .all(|shift| !shift.significant && shift.a == shift.b)
    );
    let results = against("monsters.boss.damage=[130, 190]").results;
    let is_changed =
        |name: &str| results.iter().find(|shift| shift.result == name).unwrap().significant;
    assert!(is_changed("win_percent") && !is_changed("zones.zone-2.turns"), "{results:?}");
}
