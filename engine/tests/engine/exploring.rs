//! Moving, turns, harvests, respawns, portals and dropping.

use tomlquest_engine::game::{Event, Refusal};
use tomlquest_engine::pack::Pos;

use crate::scenario::scenario;

#[test]
fn the_player_steps_onto_free_tiles_only() {
    let mut game = scenario("@./#.").start();
    assert_eq!(game.refuses("up"), Refusal::EdgeOfMap);
    assert!(matches!(game.refuses("down"), Refusal::Blocked(_)));
    assert_eq!(game.play("right, down").map(), "../#@");
}

#[test]
fn each_action_on_the_map_takes_a_turn_and_nothing_else_does() {
    let mut game =
        scenario(".A./r@m/...").carrying("stone-sword, wood-pickaxe, potion-1, fir 4").start();
    let mut turns_of = |commands| {
        let before = game.view().turn();
        game.play(commands).view().turn() - before
    };
    assert_eq!(turns_of("down, up"), 2);
    assert_eq!(turns_of("wait"), 1);
    assert_eq!(turns_of("left"), 1);
    assert_eq!(turns_of("right, attack, attack, attack"), 1);
    assert_eq!(turns_of("use potion-1"), 1);
    assert_eq!(turns_of("up, repair, craft wood-axe, store fir, take fir, leave"), 1);
    assert_eq!(turns_of("drop fir"), 0);
}

#[test]
fn a_resource_is_back_at_the_end_of_the_tenth_turn_after() {
    let mut game = scenario("@r").carrying("wood-pickaxe").start();
    assert_eq!(game.play("right").wait(9).map(), "@.");
    assert_eq!(game.wait(1).map(), "@r");
}

#[test]
fn a_monster_is_back_whole_at_the_end_of_the_fifteenth_turn_after() {
    let mut game = scenario("@m").carrying("iron-sword").start();
    assert_eq!(game.play("right, attack").wait(14).map(), "@.");
    assert_eq!(game.wait(1).map(), "@m");
    assert_eq!(game.play("right").foe_hp(), Some(5));
}

#[test]
fn a_rock_waits_for_the_player_to_step_off_before_it_returns() {
    let mut game = scenario("@r").carrying("wood-pickaxe").start();
    assert_eq!(game.play("right, right").wait(12).map(), ".@");
    assert_eq!(game.play("left").map(), "@r");
}

fn two_zones(far_side: &str) -> crate::scenario::Scenario {
    scenario("r@O").with("portals.portal-1-2.level=1").with(&format!(
        "zones.zone-2={{ map = \"{}\", legend = {{ O = 'portal-1-2', P = 'portal-2-3', r = 'rock-1' }}, place = {{ artisan = 0, \
         plant-2 = 0, rock-2 = 0, tree-2 = 0, memory-leak = 0, dangling-pointer = 0, race-condition = 0, double-free = 0, fragment-golem = 0 }} }}",
        far_side.replace('/', "\\n")
    ))
}

#[test]
fn things_return_in_a_zone_that_the_player_has_left() {
    let mut game = two_zones("O.P").carrying("wood-pickaxe").start();
    assert_eq!(game.play("left, right").wait(9).play("left").map(), "r@O");
}

#[test]
fn a_portal_leads_to_the_free_tile_fewest_steps_from_its_other_end() {
    let arrival = |far_side| two_zones(far_side).start().play("right").view().actor().pos;
    assert_eq!(arrival("P../.O./..."), Pos::new(1, 0), "on a tie, the first in reading order");
    assert_eq!(arrival("P#./.O./..."), Pos::new(0, 1));
    assert_eq!(arrival(".#Orr.P"), Pos::new(5, 0), "steps do not go through walls");
    assert!(matches!(two_zones("P.#O").start().refuses("right"), Refusal::LeadsNowhere(_)));
}

#[test]
fn a_portal_needs_its_level_one_way_only() {
    let mut game = two_zones("O@P").with("portals.portal-1-2.level=3").start();
    assert_eq!(game.refuses("right"), Refusal::NeedsLevel(3));
    let mut game =
        two_zones("O@P").with("portals.portal-1-2.level=3").with("player.start=zone-2").start();
    assert_eq!(game.play("left").map(), "r@O");
    assert_eq!(game.view().turn(), 1);
}

#[test]
fn a_harvest_needs_a_tool_of_the_kind_and_the_tier() {
    let mut game = scenario("R@t").carrying("wood-pickaxe").start();
    assert!(matches!(game.refuses("left"), Refusal::NeedsTool(need) if need.tier == 2));
    assert!(
        matches!(game.refuses("right"), Refusal::NeedsTool(need) if game.pack.tool_kinds.key(need.kind) == "axe")
    );
}

#[test]
fn the_humblest_tool_that_will_do_is_the_one_that_wears() {
    let mut game =
        scenario("r@R/.D.").carrying("iron-pickaxe, stone-pickaxe, wood-pickaxe").start();
    assert!(
        game.play("left, right, down")
            .bag()
            .starts_with("iron-pickaxe (6), stone-pickaxe (8), wood-pickaxe (9)")
    );
}

#[test]
fn a_tool_wears_down_to_zero_stays_in_the_bag_and_gives_way_to_the_next() {
    let mut game =
        scenario("@D").carrying("iron-pickaxe 2").with("resources.rock-3.gives.diamond=1").start();
    game.repeat(2, "right, wait, wait, wait, wait, wait, wait, wait, wait, wait, wait")
        .play("right");
    assert!(game.events.contains(&Event::Broke { item: game.item("iron-pickaxe") }));
    assert_eq!(game.wait(10).play("right").bag(), "iron-pickaxe (0), iron-pickaxe (6), diamond 4");
    game.wait(10).play("right").wait(10).play("right").wait(10);
    assert_eq!(game.refuses("right"), Refusal::Broken(game.item("iron-pickaxe")));
}

#[test]
fn wear_is_rounded_up() {
    let mut game =
        scenario("@r").carrying("wood-pickaxe").with("items.wood-pickaxe.durability=11").start();
    assert!(game.play("right").bag().starts_with("wood-pickaxe (9)"));
}

#[test]
fn a_harvest_gives_one_to_four_evenly() {
    let mut game =
        scenario("@r").carrying("wood-pickaxe").with("resources.rock-1.wear_percent=0").start();
    let mut seen = [0; 5];
    for _ in 0..4000 {
        game.play("right");
        seen[game.view().player().bag.count(game.item("stone")) as usize] += 1;
        game.play("drop stone all").wait(10);
    }
    assert!(seen[0] == 0 && seen[1..].iter().all(|times| (900..1100).contains(times)), "{seen:?}");
}

#[test]
fn what_does_not_fit_is_announced_as_left_behind_and_a_full_bag_refuses() {
    let full = scenario("r@r").carrying("wood-pickaxe, stone 19").with("player.slots=2");
    let mut game = full.with("resources.rock-1.gives.stone=4").start();
    let stone = game.item("stone");
    assert_eq!(game.play("left").bag(), "wood-pickaxe (9), stone 20");
    assert!(game.events.contains(&Event::LeftBehind { item: stone, count: 3 }));
    assert_eq!(game.refuses("right"), Refusal::NoRoom(stone));
}

#[test]
fn a_full_stack_spills_into_a_new_slot_and_potions_do_not_stack() {
    let game = scenario("@r")
        .carrying("wood-pickaxe, stone 19, potion-1 2")
        .with("resources.rock-1.gives.stone=4");
    assert_eq!(
        game.start().play("right").bag(),
        "wood-pickaxe (9), stone 20, potion-1, potion-1, stone 3"
    );
}

#[test]
fn a_drop_is_met_whole_or_refused() {
    let mut game = scenario("@").carrying("fir 25").start();
    assert_eq!(game.refuses("drop fir 26"), Refusal::NotInBag { item: game.item("fir"), have: 25 });
    assert_eq!(game.refuses("drop fir 0"), Refusal::ZeroCount);
    assert_eq!(game.refuses("drop @3"), Refusal::NoSuchSlot(2));
    assert_eq!(game.play("drop fir 6").bag(), "fir 19");
    assert_eq!(game.play("drop fir all").bag(), "");
}

#[test]
fn the_last_weapon_and_the_last_tool_of_a_kind_cannot_be_dropped() {
    let mut game =
        scenario("@").carrying("wood-sword, stone-spear, wood-axe 3, wood-sickle").start();
    assert_eq!(game.refuses("drop wood-sickle"), Refusal::LastGear(game.item("wood-sickle")));
    assert_eq!(game.refuses("drop wood-axe 3"), Refusal::LastGear(game.item("wood-axe")));
    assert_eq!(
        game.play("drop wood-axe all, drop wood-sword").bag(),
        "stone-spear (8), wood-axe (10), wood-sickle (10)"
    );
    assert_eq!(game.refuses("drop @1"), Refusal::LastGear(game.item("stone-spear")));
    assert_eq!(
        scenario("@")
            .carrying("wood-axe")
            .with("player.keep_last_gear=false")
            .start()
            .play("drop wood-axe")
            .bag(),
        ""
    );
}

#[test]
fn broken_gear_and_the_chest_count_as_a_spare() {
    let tools = scenario("A@r")
        .carrying("wood-pickaxe, stone-pickaxe, wood-axe 2")
        .with("resources.rock-1.wear_percent=100");
    let mut game = tools.start();
    game.play(
        "right, drop stone all, drop stone-pickaxe, left, store wood-axe, leave, drop wood-axe",
    );
    assert_eq!(game.bag(), "wood-pickaxe (0)");
}

#[test]
fn each_scene_refuses_the_commands_of_the_others() {
    let mut game = scenario("A@m").carrying("wood-sword, fir").start();
    assert_eq!(
        [game.refuses("repair"), game.refuses("attack")],
        [Refusal::NotVisiting, Refusal::NotFighting]
    );
    game.play("left");
    assert_eq!(
        [game.refuses("wait"), game.refuses("flee")],
        [Refusal::NotExploring, Refusal::NotFighting]
    );
    game.play("leave, right");
    assert_eq!(
        [game.refuses("drop fir"), game.refuses("leave")],
        [Refusal::NotExploring, Refusal::NotVisiting]
    );
}
