//! The odds and the proof ask the rules, both ways to fight share them, and a game is cheap to try.

use tomlquest_engine::analysis::{Winnability, examine};
use tomlquest_engine::game::*;
use tomlquest_engine::pack::*;

use crate::scenario::{load, scenario};

const SEAT: SeatId = SeatId::FIRST;
const DUEL: &str = "pack.id = 'duel'\nterrain.f = {}\nlevels.1.hp = 100\n\
    zones.z = { floor = 'f', legend = { m = 'm' }, map = '@m' }\n\
    monsters.m = { hp = 200, damage = 10, on_defeat = ['win'] }\n";

struct Duel(Game);

impl Duel {
    fn new(settings: &[&str]) -> Self {
        Self(Game::new(load(DUEL, settings).unwrap_or_else(|it| panic!("{it}")).pack, 1).unwrap())
    }

    fn odds(&self) -> Odds {
        self.0.view(SEAT).odds_against_kind(self.0.pack().kinds.find("m").unwrap()).unwrap()
    }

    fn play(&mut self, command: Command) -> Result<Vec<u32>, Refusal> {
        let mut events = Events::default();
        self.0.apply(SEAT, command, &mut events)?;
        let amount =
            |event| if let Event::Damaged { amount, .. } = event { Some(amount) } else { None };
        Ok(events.seen_by(SEAT).filter_map(amount).collect())
    }

    fn cast(&mut self, skill: &str) -> Result<Vec<u32>, Refusal> {
        self.play(Command::Cast(self.0.pack().counters.find(skill).unwrap(), None))
    }
}

fn verdict_on(settings: &[&str]) -> Winnability {
    examine(&load(DUEL, settings).unwrap()).winnability
}

#[test]
fn the_odds_count_stats_statuses_and_healing() {
    let odds = |more: &[&str]| {
        let Odds { verdict, blows, doses, .. } =
            Duel::new(&[&["fight.unarmed_damage=10"], more].concat()).odds();
        (verdict, blows, doses)
    };
    assert_eq!(odds(&[]), (Verdict::Deadly, 20, 0));
    assert_eq!(
        odds(&["stats.str={ start = 10, per_point = { damage_percent = 30 } }"]),
        (Verdict::Safe, 5, 0)
    );
    let (rage, enraged) =
        ("statuses.rage.modifiers.damage_percent=300", "player.on_start=[{ status = 'rage' }]");
    assert_eq!(odds(&[rage, enraged]), (Verdict::Safe, 5, 0));
    assert_eq!(odds(&[rage, enraged, "statuses.rage.turns=1"]).0, Verdict::Deadly);
    let potion = "items.potion={ stack = 9, on_use = [{ heal_percent = 60 }] }";
    assert_eq!(odds(&[potion, "player.kit.potion=6"]), (Verdict::Safe, 20, 2));
    assert_eq!(
        odds(&[potion, "player.kit.potion=6", "monsters.m.on_hit=[{ damage = 25 }]"]).0,
        Verdict::Deadly
    );
}

#[test]
fn the_odds_count_what_comes_before_and_after_the_blows() {
    let worst = |more: &[&str]| {
        let odds = Duel::new(&[&["fight.unarmed_damage=50"], more].concat()).odds();
        (odds.verdict, odds.worst_damage)
    };
    assert_eq!(worst(&[]), (Verdict::Safe, Some(30)));
    let poison = ["statuses.ill.on_turn=[{ damage = 2 }]", "player.on_start=[{ status = 'ill' }]"];
    assert_eq!(worst(&poison), (Verdict::Safe, Some(38)), "the turn that opens the scene");
    assert_eq!(
        worst(&["fight.on_map=true"]),
        (Verdict::Safe, Some(40)),
        "its blow as the player comes up"
    );
    assert_eq!(worst(&["monsters.m.on_defeat=[{ damage = 80 }]"]), (Verdict::Deadly, Some(110)));
    let mail = ["items.mail={ durability = 2, armor.resist_percent = 50 }", "player.kit.mail=1"];
    assert_eq!(worst(&mail), (Verdict::Safe, Some(30)), "armour that will not last");
    assert_eq!(
        worst(&["monsters.m.on_hit=[{ damage = 90, when.level = 2 }]"]),
        (Verdict::Safe, Some(30))
    );
    assert_eq!(worst(&["monsters.m.on_hit=[{ heal = 50, area = 'self' }]"]).0, Verdict::Deadly);
    assert_eq!(worst(&["monsters.m.on_touch=[{ damage = 1 }]"]).0, Verdict::Unwinnable(0));
}

#[test]
fn a_foe_that_is_stopped_does_not_answer_in_the_scene_and_a_fight_is_not_calm() {
    let mut duel = Duel::new(&[
        "fight.unarmed_damage=1",
        "statuses.stunned={ turns = 2, modifiers.speed_percent = -100 }",
        "skills.stun={ start = 1, effects = [{ status = 'stunned', area = 'facing' }] }",
        "skills.nap={ start = 1, when.calm = true, effects = [{ heal = 1 }] }",
    ]);
    duel.play(Command::Move(Direction::Right)).unwrap();
    assert!(duel.cast("stun").unwrap().is_empty());
    assert_eq!([(); 2].map(|()| duel.play(Command::Attack).unwrap()), [vec![1], vec![1, 10]]);
    assert_eq!(duel.cast("nap"), Err(Refusal::Unmet(Condition::Calm(true))));
}

#[test]
fn a_pack_of_too_many_records_is_refused() {
    let items: String = (0..200_000).map(|number| format!("i{number} = {{}}\n")).collect();
    let faults = load(&format!("{DUEL}[items]\n{items}"), &[]).err().unwrap();
    assert!(faults[0].message.contains("200,000 records"), "{faults}");
}

#[test]
fn a_ring_of_talk_and_a_gift_that_can_be_sold_are_named() {
    let said = |lines: &str| {
        let npc = "npcs.n={ topics = ['a'], services = ['trade'], buys.map.coin = 5 }";
        let settings = [
            lines,
            npc,
            "items={ map = {}, coin = {} }",
            "zones.z={ map = 'n@m', legend.n = 'n' }",
        ];
        examine(&load(DUEL, &settings).unwrap()).faults.to_string()
    };
    assert!(
        said("dialogues={ a.choices = ['b'], b.choices = ['a'] }")
            .contains("round `dialogues.a` and `dialogues.b`")
    );
    assert!(
        !said("dialogues={ a.choices = ['b', 'c'], b.choices = ['a'], c = {} }")
            .contains("never ends")
    );
    assert!(said("dialogues.a.effects=[{ give.map = 1 }]").contains("a loop gains"));
    assert!(
        !said("dialogues.a.effects=[{ take.coin = 5, give.map = 1 }]").contains("a loop gains")
    );
}

#[test]
fn skills_and_statuses_do_the_same_in_the_scene_as_on_the_map() {
    let blows = |on_map: bool| {
        let mut duel = Duel::new(&[
            &format!("fight={{ on_map = {on_map}, unarmed_damage = 1 }}"),
            "statuses.burn={ turns = 2, on_turn = [{ damage = 3 }] }",
            "skills.fire={ start = 1, cooldown = 2, effects = [{ damage = 20, status = 'burn' }] }",
            "skills.bite={ cooldown = 1, effects = [{ damage = 15 }] }",
            "monsters.m.skills=['bite']",
        ]);
        let attack = if on_map { Command::Move(Direction::Right) } else { Command::Attack };
        if !on_map {
            assert_eq!(duel.play(Command::Move(Direction::Right)).unwrap(), [0_u32; 0]);
        }
        let first = duel.cast("fire").unwrap();
        assert!(matches!(duel.cast("fire"), Err(Refusal::CoolingDown { turns: 2, .. })));
        [first, duel.play(attack).unwrap(), duel.play(attack).unwrap(), duel.cast("fire").unwrap()]
    };
    assert_eq!(blows(true), [vec![20, 15, 3], vec![1, 10, 3], vec![1, 15], vec![20, 10, 3]]);
    assert_eq!(blows(false), blows(true));
}

#[test]
fn a_skill_alone_is_enough_to_fight_with() {
    let mut duel = Duel::new(&["skills.zap={ start = 1, effects = [{ damage = 100 }] }"]);
    assert!(duel.odds().is_easy() && duel.odds().skill.is_some());
    duel.play(Command::Move(Direction::Right)).unwrap();
    assert_eq!([duel.cast("zap").unwrap(), duel.cast("zap").unwrap()], [vec![100, 10], vec![100]]);
}

#[test]
fn the_proof_counts_what_can_add_to_a_fight_and_nothing_else() {
    let with = |more: &[&str]| {
        verdict_on(
            &[&["items.stick={ durability = 10, weapon.damage = 10 }", "player.kit.stick=1"], more]
                .concat(),
        )
    };
    let strong = |percent: u32| {
        format!("stats.str={{ start = 1, per_point = {{ damage_percent = {percent} }} }}")
    };
    assert_eq!(
        [with(&[]), with(&["counters.flag={}"]), with(&[&strong(90)])],
        [Winnability::Unwinnable; 3]
    );
    let handed =
        ["items.dart.on_use=[{ damage = 1 }]", "monsters.m.on_hit=[{ give = { dart = 1 } }]"];
    assert_eq!(
        [with(&[&strong(100)]), with(&handed), with(&["fight.on_map=true"])],
        [Winnability::Open; 3]
    );
}

#[test]
fn a_key_leaves_out_the_clock_and_the_dice_and_nothing_that_matters() {
    let start = || scenario("@.p/..m").carrying("wood-sword, wood-sickle").start();
    let key = |commands| start().play(commands).game.key();
    let later = start().play("wait, down, right, wait").view().knowledge().imagine(9);
    assert_eq!(key("right, down"), later.key());
    let all = ["wait", "right", "right, right", "right, right, wait", "down, right, right"];
    let keys: std::collections::HashSet<_> = all.iter().map(|commands| key(commands)).collect();
    assert_eq!(keys.len(), 5);
}

#[test]
fn a_clone_shares_the_maps_until_they_change() {
    let mut table = scenario("@./..").start();
    let copy = table.game.clone();
    table.play("right");
    let row = |game: &Game, y| game.view(SEAT).map().rows().nth(y).unwrap().as_ptr();
    assert!(row(&copy, 0) != row(&table.game, 0) && row(&copy, 1) == row(&table.game, 1));
    assert_eq!(copy.view(SEAT).actor().pos, Pos::new(0, 0));
}
