//! Summaries, rows, pages and comparisons.

use std::sync::Arc;

use tomlquest_engine::pack::Pack;
use tomlquest_lab::Temperament::{Careful, Casual};
use tomlquest_lab::{Plan, Rows, Share, Start, Summary, compare, page};

use crate::{games, lab, malloc_world, plan};

fn csv(pack: Arc<Pack>, plan: Plan) -> String {
    let mut bytes = Vec::new();
    let mut rows = Rows::new(&mut bytes);
    lab()
        .run(&pack.clone().into(), plan, &mut |seed, game| {
            rows.add((&pack, plan.bot, ""), seed, game)
        })
        .unwrap();
    rows.finish().unwrap();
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
    let rows = |runs, first| csv(malloc_world(&[]), plan(Casual, runs, first));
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
    let run = games(&malloc_world(&settings), Casual, 10);
    let html = page(&run, &Summary::of(&run));
    assert!(
        html.matches("&lt;script&gt;").count() >= 5
            && !html.contains("<script")
            && !html.contains("http")
    );

    let pack = "pack.id = '-1-2'\nterrain.floor = {}\nzones.-3 = { floor = 'floor', map = '@' }";
    assert!(
        csv(Pack::from_toml(pack).unwrap(), plan(Careful, 1, 0))
            .contains("\n0,'-1-2,normal,careful,stuck,find a way to win,0,0,1,'-3,")
    );
}

#[test]
fn a_comparison_finds_a_real_change_and_no_other() {
    let against = |setting: &str| {
        let starts = [malloc_world(&[]), malloc_world(&[setting.to_owned()])].map(Start::from);
        compare(&lab(), starts.each_ref(), plan(Casual, 100, 0), &mut |_, _, _| {}).unwrap().1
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

#[test]
fn the_course_of_a_game_is_told_by_zone_and_by_level() {
    let pack = Pack::from_toml(
        r#"pack.id = "two-rooms"
        terrain = { floor = {}, lava.on_step = [{ damage = 999 }] }
        fight.unarmed_damage = 2
        levels = { 1.hp = 10, 2 = { xp = 5, hp = 10 }, 3.xp = 99 }
        items = { gem = {}, axe.tool = { kind = "axe", tier = 2 } }
        monsters.rat = { hp = 6, damage = 2, xp = 5, drops.gem = 3 }
        portals.stairs.between = ["hall", "vault"]
        pickups.flag.on_touch = ["win"]
        zones.hall = { floor = "floor", map = "@.r.>", legend = { r = "rat", ">" = "stairs" } }
        zones.vault = { floor = "floor", map = ">...F", legend = { ">" = "stairs", F = "flag" } }
        zones.attic = { floor = "floor", map = "." }"#,
    );
    let summary = Summary::of(&games(&pack.unwrap(), Careful, 3));
    let (hall, vault, first) =
        (&summary.pace.zones["hall"], &summary.pace.zones["vault"], &summary.pace.levels["1"]);
    assert_eq!(
        (hall.turns, hall.lowest_health_percent, hall.xp, hall.items),
        (5.0, 60.0, 100.0, 60.0)
    );
    assert_eq!((vault.turns, vault.danger, vault.max_hp, vault.blow), (3.0, 0.0, 20.0, 2.0));
    assert_eq!((first.turns, first.max_hp), (2.0, 10.0));
    let unreached = &summary.unreached;
    assert_eq!(
        (unreached.levels, &unreached.zones[..], &unreached.tiers[..]),
        (Some([3, 3]), &["attic".to_owned()][..], &["axe 2".to_owned()][..])
    );
}

#[test]
fn a_wall_is_named_with_its_cause_and_its_tile() {
    let pack = Pack::from_toml(
        r#"pack.id = "venom"
        terrain.floor = {}
        player.on_start = [{ status = "poisoned" }]
        statuses.poisoned.on_turn = [{ damage = 50 }]
        pickups.flag.on_touch = ["win"]
        zones.hall = { floor = "floor", map = "@.....F", legend.F = "flag" }"#,
    );
    let summary = Summary::of(&games(&pack.unwrap(), Careful, 4));
    assert_eq!(
        (summary.deaths["poisoned"].games, &summary.pace.falls["hall"][..]),
        (4, &[(2, 0, 4)][..])
    );
    assert!(summary.to_string().contains("a wall: hall (4 falls in 4 games)"), "{summary}");
}
