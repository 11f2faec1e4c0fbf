//! What the analysis proves out of reach, and the chain that it gives.

use tomlquest_engine::analysis::{Winnability, examine};
use tomlquest_engine::source::Severity;

use crate::loading::SMALL;
use crate::scenario::load;

/// Its prospect, and each fault as "severity line: message".
fn examined(text: &str, settings: &[&str]) -> (Winnability, Vec<String>) {
    let examination = examine(&load(text, settings).unwrap_or_else(|faults| panic!("{faults}")));
    let faults = examination.faults.iter().map(|fault| {
        let severity = if fault.severity == Severity::Error { "error" } else { "warning" };
        assert!(fault.help.as_ref().is_some_and(|help| !help.is_empty()));
        format!("{severity} {}: {}", fault.place.as_ref().unwrap().line, fault.message)
    });
    (examination.winnability, faults.collect())
}

const OVERLAY: &str = "[pack]\nid = 'p'\nextends = 'malloc-world'\n";

#[track_caller]
fn assert_unwinnable(text: &str, settings: &[&str], parts: &str) {
    let (prospect, faults) = examined(text, settings);
    let errors: Vec<&String> = faults.iter().filter(|fault| fault.starts_with("error")).collect();
    assert!(
        prospect == Winnability::Unwinnable
            && errors.len() == 1
            && parts.split(" .. ").all(|part| errors[0].contains(part)),
        "{faults:#?}"
    );
}

#[track_caller]
fn assert_open(text: &str, settings: &[&str], warnings: &[&str]) {
    let (prospect, faults) = examined(text, settings);
    let matches = faults.len() == warnings.len()
        && faults
            .iter()
            .zip(warnings)
            .all(|(fault, part)| fault.starts_with("warning") && fault.contains(part));
    assert!(prospect == Winnability::Open && matches, "{faults:#?}");
}

#[test]
fn malloc_world_has_nothing_out_of_reach() {
    assert_open(OVERLAY, &[], &[]);
}

#[test]
fn a_tool_that_needs_itself_is_traced_from_the_win_to_the_line_that_was_edited() {
    let text = format!("{OVERLAY}[resources.rock-2]\ntool.tier = 3");
    let chain =
        "iron-pickaxe needs iron; iron comes only from rock-2; rock-2 needs a tier 3 pickaxe";
    assert_unwinnable(
        &text,
        &[],
        &format!("error 5: the game cannot be won: winning takes beating boss .. {chain}"),
    );
    assert_eq!(examined(&text, &[]).1.len(), 1, "all else follows from the same gap");
}

#[test]
fn a_gate_may_not_be_above_the_last_level() {
    assert_unwinnable(
        OVERLAY,
        &["portals.portal-2-3.level=11"],
        "portal-2-3 needs level 11, and the last level is 10",
    );
    assert_open(OVERLAY, &["portals.portal-2-3.level=10"], &[]);
}

#[test]
fn a_foe_may_not_have_more_health_than_all_weapons_deal() {
    assert_open(OVERLAY, &["monsters.boss.hp=360"], &[]);
    assert_unwinnable(OVERLAY, &["monsters.boss.hp=361"], "boss has 361 hp .. at most 360");
    assert_open(OVERLAY, &["monsters.boss.hp=361", "fight.unarmed_damage=[0, 1]"], &[]);
    let bombs = "items.potion-1.on_use=[{ damage = [0, 10] }]";
    assert_open(OVERLAY, &["monsters.boss.hp=430", bombs], &[]);
    assert_unwinnable(OVERLAY, &["monsters.boss.hp=431", bombs], "at most 430");
}

/// The queen is in the hive, which the gate leads to.
fn hive(yard: &str, more: &str) -> String {
    let zones = "[zones.hive]\nfloor = 'grass'\nlegend = { G = 'gate', Q = 'queen', w = 'wasp' }\nmap = 'G.wQ'\n[portals.gate]\nbetween = ['yard', 'hive']";
    let small = SMALL
        .replace("{ w = \"wasp\" }", "{ w = 'wasp', G = 'gate', S = 'smith' }")
        .replace("#####\n#@.w#\n#####", yard);
    let rest = "[monsters.queen]\nhp = 9\non_defeat = ['win']\n[npcs.smith]\nservices = ['craft']\n[levels]\n1.hp = 9\n2.xp = 30";
    format!("{small}{zones}\n{rest}\n{more}")
}

#[test]
fn only_the_xp_before_a_gate_counts_towards_it() {
    let settings = ["portals.gate.level=2", "monsters.wasp.xp=[1, 10]"];
    assert_unwinnable(
        &hive("Sww@G", ""),
        &settings,
        "queen is in hive, which is beyond gate; gate needs level 2, which takes 30 xp, and at most 20 xp can be earned",
    );
    assert_open(&hive("Swww@G", ""), &settings, &[]);
    assert_open(&hive("Sw@G", ""), &[settings[0], settings[1], "monsters.wasp.respawn=5"], &[]);
}

#[test]
fn a_portal_is_walled_off_by_walls_and_npcs_but_not_by_monsters() {
    assert_unwinnable(&hive("Swww@#G", ""), &[], "error 36: .. gate is walled off in yard");
    assert_unwinnable(&hive("www@SG", ""), &[], "gate is walled off");
    assert_open(&hive("S@wwwG", ""), &[], &[]);
}

#[test]
fn a_recipe_may_not_be_offered_only_beyond_the_gate_that_it_opens() {
    let key = "[items.key]\n[recipes.key]\nneeds = {}\nzones = ['hive']";
    let settings =
        ["portals.gate.requires.key=1", "zones.hive.legend.S=smith", "zones.hive.map=\"GS\\n.Q\""];
    assert_unwinnable(
        &hive("Swww@G", key),
        &settings,
        "gate needs key; key is offered only in hive; smith is in hive, which is beyond gate",
    );
}

#[test]
fn what_does_not_grow_back_is_counted() {
    let lock = |twigs| format!("portals.gate.requires.twig={twigs}");
    assert_unwinnable(
        &hive("Swww@G", ""),
        &[&lock(5)],
        "gate needs 5 twig, and at most 3 can ever be had",
    );
    assert_open(&hive("Swww@G", ""), &[&lock(3)], &[]);
}

#[test]
fn what_is_out_of_reach_but_not_needed_is_only_a_warning() {
    let more = "[items.gem]\n[monsters.ghost]\nhp = 1\n[zones.attic]\nfloor = 'grass'\nmap = '..'";
    let warnings = [
        "`items.gem` can never be obtained: nothing gives gem",
        "`monsters.ghost` can never be met: ghost is placed in no zone",
        "`zones.attic` can never be entered: no portals lead from the start to attic",
    ];
    assert_open(&hive("Swww@G", more), &[], &warnings);
}

#[test]
fn a_pack_with_no_win_is_a_sandbox() {
    let (prospect, faults) = examined(SMALL, &[]);
    assert!(
        prospect == Winnability::Sandbox
            && faults[0].starts_with("warning 1: nothing wins this game, so it is a sandbox"),
        "{faults:?}"
    );
}

#[test]
fn a_loop_is_a_warning_only_if_it_gains_and_costs_nothing_else() {
    let melt =
        |makes: &str| format!("{OVERLAY}[recipes.melt]\nneeds.stone-sword = 1\nmakes = {makes}");
    assert_open(
        &melt("{ fir = 2, stone = 4 }"),
        &[],
        &["from nothing: the recipe stone-sword and the recipe melt"],
    );
    assert_open(&melt("{ fir = 2, stone = 3 }"), &[], &[]);
    assert_open(&melt("{ fir = 1, stone = 9 }"), &[], &[]);
    let shop = |pays| {
        format!(
            "{OVERLAY}[npcs.artisan]\nservices = ['craft', 'trade']\nsells.herb.fir = 2\nbuys.potion-1.fir = {pays}"
        )
    };
    assert_open(&shop(4), &[], &[]);
    assert_open(&shop(5), &[], &["buying herb from artisan and selling potion-1 to artisan"]);
}

#[test]
fn a_drawn_zone_with_no_room_for_what_it_scatters_is_an_error() {
    let faults = examined(&hive("Swww@G", ""), &["zones.yard.place.wasp=3"]).1;
    assert!(
        faults[0].starts_with("error")
            && faults[0].contains("`zones.yard` is too small: 3 of the things"),
        "{faults:?}"
    );
}

#[test]
fn a_portal_s_far_end_has_to_let_out_on_floor() {
    let with = |map: &str| [format!("zones.hive.map='{map}'"), "zones.hive.wall=hedge".to_owned()];
    let (text, [walled, guarded]) = (hive("Swww@G", ""), [with("G#.Q"), with("Gw.Q")]);
    assert_unwinnable(
        &text,
        &[&walled[0], &walled[1]],
        "gate is walled off in hive, so nobody can come out of it",
    );
    assert_open(&text, &[&guarded[0]], &["a player comes out beyond what stands there"]);
    assert_open(
        &text,
        &["portals.gate={ between = ['hive', 'yard'], level = 2 }", "monsters.wasp.xp=99"],
        &["barred only on the way back"],
    );
}

#[test]
fn a_shortage_is_traced_to_the_source_that_is_out_of_reach() {
    let settings = ["portals.gate.level=2", "monsters.wasp.xp=99"];
    assert_unwinnable(
        &hive("www#S@G", ""),
        &[settings[0], settings[1], "zones.hive.map='G..Q'"],
        "at most 0 xp can be earned; more comes from wasp; wasp is walled off in yard",
    );
}

#[test]
fn selling_back_at_a_loss_makes_no_money_and_at_a_profit_any_amount() {
    let shop = |pays| {
        hive(
            "Swww@G",
            &format!(
                "[items.key]\n[items.cake]\n[npcs.smith.sells]\ncake.twig = 2\nkey.twig = 30\n[npcs.smith.buys]\ncake.twig = {pays}"
            ),
        )
    };
    let settings = ["npcs.smith.services=['craft', 'trade']", "portals.gate.requires.key=1"];
    assert_unwinnable(
        &shop(2),
        &settings,
        "buying key from smith needs 30 twig, and at most 3 can ever be had",
    );
    assert_open(&shop(3), &settings, &["a loop gains"]);
}

#[test]
fn a_group_counts_once_a_lock_has_to_fit_the_bag_and_a_fight_takes_a_weapon() {
    let bees = hive(
        "Swww@G",
        "[monsters.bee]\nlike = 'wasp'\n[groups.swarm]\nweights = { wasp = 1, bee = 1 }",
    );
    assert_unwinnable(
        &bees,
        &["zones.yard.legend.w=swarm", "portals.gate.level=2", "monsters.wasp.xp=9"],
        "at most 27 xp",
    );
    assert_unwinnable(
        &hive("Swww@G", ""),
        &["monsters.wasp.respawn=1", "portals.gate.requires.twig=201"],
        "more than the bag's 10 slots hold",
    );
    let bombs = [
        "player.kit={ stick = 0, twig = 9 }",
        "items.twig.on_use=[{ damage = 99 }]",
        "recipes.stick.zones=[]",
    ];
    assert_unwinnable(&hive("Swww@G", ""), &bombs, "there is no weapon to be had");
}

const CAMPAIGN: &str = "[pack]\nid = 'p'\nextends = 'dragon'\n";

#[test]
fn the_dragon_campaign_has_nothing_out_of_reach() {
    assert_open(CAMPAIGN, &[], &[]);
}

#[test]
fn a_story_that_cannot_reach_its_ending_is_traced() {
    assert_unwinnable(
        CAMPAIGN,
        &["monsters.cloud-king.on_defeat=[]"],
        "events.ending .. nothing leads to `dialogues.fall-clouds`",
    );
    assert_unwinnable(
        CAMPAIGN,
        &[
            "portals.gate-fen.when.cleared.griffin-lord=1",
            "dialogues.soar-fen.when.cleared.griffin-lord=1",
        ],
        "go round in a circle .. soar-fen` takes beating griffin-lord",
    );
    assert_unwinnable(
        CAMPAIGN,
        &["portals.gate-fen.when.cleared.warden=2", "dialogues.soar-fen.when.cleared.warden=2"],
        "2 of warden, and at most 1 are placed",
    );
    assert_unwinnable(
        CAMPAIGN,
        &[
            "portals.gate-fen.when.done='hunt-vale'",
            "dialogues.soar-fen.when.done='hunt-vale'",
            "npcs.shrine-vale.quests=['grey-mane']",
        ],
        "nothing offers `quests.hunt-vale`",
    );
}

#[test]
fn events_that_set_each_other_off_get_a_warning() {
    let ring = [
        "events.ping.effects=[{trigger='pong'}]",
        "events.pong.effects=[{trigger='ping'}]",
        "player.on_revive=[{trigger='ping'}]",
    ];
    assert_open(
        CAMPAIGN,
        &ring,
        &["`events.ping` and `events.pong` set each other off without end"],
    );
}
