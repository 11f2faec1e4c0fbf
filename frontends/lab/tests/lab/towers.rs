//! Games with no dice in which each hit point counts, and the shortcuts that a search takes in them.

use std::collections::HashMap;
use std::time::Duration;

use tomlquest_engine::analysis::{Freedom, Moves};
use tomlquest_engine::game::{Game, Outcome, Scene, SeatId};
use tomlquest_engine::pack::Pack;
use tomlquest_lab::{Measure, Question, solve};

use crate::any_pack::Draws;

const RULES: &str = "
pack.id = 'tower'
formulas = { blow = 'max(0, self.attack - foe.defence)', score = 'self.hp + 50 * player.carries(key)' }
fight = { unarmed_damage = 'blow', flee_percent = 0 }
terrain = { floor = {}, wall.blocks = true }
items = { key.takes_slot = false, gold.takes_slot = false }
levels.1.hp = 1000
player.on_start = [{ damage = 900, area = 'self' }]
stats = { attack = { start = 6, max = 99 }, defence = { start = 2, max = 99 } }
doors.door = { requires.key = 1, consumes = true }
npcs.altar.topics = ['pray']
dialogues.pray = { when.carries.gold = 2, effects = [{ take.gold = 2, add.attack = 1 }] }
pickups.ruby.on_touch = [{ add.attack = 2 }]
pickups.sapphire.on_touch = [{ add.defence = 2 }]
pickups.vial.on_touch = [{ heal = 40 }]
pickups.spare.gives.key = 1
monsters.imp = { hp = 9, stats = { attack = 4, defence = 2 }, damage = 'blow', drops.gold = 1 }
monsters.ogre = { hp = 20, stats = { attack = 9, defence = 3 }, damage = 'blow', drops.gold = 2 }
monsters.boss = { hp = 24, stats = { attack = 14, defence = 5 }, damage = 'blow', on_defeat = ['win'] }
zones.hall.floor = 'floor'
zones.hall.wall = 'wall'
zones.hall.legend = { r = 'ruby', s = 'sapphire', v = 'vial', k = 'spare', D = 'door', i = 'imp', o = 'ogre', B = 'boss', A = 'altar' }
";

/// Each makes some shortcut wrong.
const TWISTS: &[(&str, &str)] = &[
    ("", ""),
    ("", ""),
    ("damage = 'blow', drops.gold = 2", "damage = 'foe.attack', drops.gold = 2"),
    ("damage = 'blow', on_defeat", "damage = 'foe.hp / 3 + foe.defence * 3', on_defeat"),
    ("damage = 'blow', on_defeat", "damage = 'if(foe.attack > 6, 30, 2)', on_defeat"),
    ("damage = 900", "damage = 0"),
    ("when.carries.gold = 2", "when.level = 1"),
    ("hp = 1000\nplayer.on_start = [{ damage = 900", "hp = 120\nplayer.on_start = [{ damage = 20"),
    ("heal = 40", "heal = 'self.attack * 5'"),
    ("add.defence = 2", "set.attack = 7"),
    ("drops.gold = 1", "on_defeat = [{ take.key = 1 }]"),
    ("drops.gold = 1", "on_defeat = [{ subtract.defence = 3 }]"),
    ("requires.key = 1, consumes = true", "when.at_most.attack = 6"),
    ("drops.gold = 1", "on_defeat = [{ damage = 30, area = 'self', when.at_least.attack = 7 }]"),
];

fn tower(twist: (&str, &str), map: &str) -> Game {
    let rules = if twist.0.is_empty() { RULES.to_owned() } else { RULES.replace(twist.0, twist.1) };
    let pack = Pack::from_toml(&format!("{rules}zones.hall.map = '''\n{map}'''"));
    Game::new(pack.unwrap_or_else(|it| panic!("{it}")), 0).unwrap()
}

/// The most health at a win, and the states that it took. Shortcuts that do not hold are given up.
fn search(start: &Game, moves: Moves) -> Option<(Option<u32>, usize)> {
    let (mut seen, mut stack, mut best) = (HashMap::new(), vec![start.clone()], None);
    while let Some(game) = stack.pop() {
        let doubts = moves.each(&game, &mut |_, after, _| {
            let view = after.view(SeatId::FIRST);
            let known = seen.entry(moves.position(&after)).or_insert(0);
            if view.scene() == Scene::Over(Outcome::Won) {
                best = best.max(Some(view.actor().hp));
            } else if view.actor().hp > *known {
                *known = view.actor().hp;
                stack.push(after);
            }
            true
        });
        if let Some(limited) = doubts.limited {
            return search(start, moves.without(start, limited)?);
        }
    }
    Some((best, seen.len()))
}

#[test]
#[ignore = "long: CI runs it"]
fn shortcuts_miss_no_win_and_no_better_one() {
    let (mut won, mut lost, mut states) = (0, 0, [0, 0]);
    for seed in 0..std::env::var("PACKS").map_or(140, |count| count.parse().unwrap()) {
        let mut draws = Draws::new(seed);
        let mut arm = || String::from_iter((0..3).map(|_| b"rsvkDiiooA"[draws.below(10)] as char));
        let map = format!("{}@{}B\n###{}", arm(), arm(), &arm()[..1]) + "####";
        let twist = TWISTS[seed as usize % TWISTS.len()];
        let start = tower(twist, &map);
        let Some(short) = Moves::with_shortcuts(&start, None).and_then(|it| search(&start, it))
        else {
            continue;
        };
        let full = search(&start, Moves::new(start.pack(), Freedom::Hold, false)).unwrap();
        assert_eq!(short.0, full.0, "{twist:?}\n{map}");
        *(if full.0.is_some() { &mut won } else { &mut lost }) += 1;
        states = [states[0] + short.1, states[1] + full.1];
    }
    assert!(won > 20 && lost > 20 && states[0] * 20 < states[1], "{won} {lost} {states:?}");
}

const FLOOR: &str = "\
r.#k.o.#.sv
#i#.##i#o##
..D..@...Dr
i##.#.##i#v
kv#o#i#s.##
###r#.##D#v
sD..#ik#.o.
##rs#DoB#ks";

#[test]
fn a_whole_floor_is_settled() {
    let best = |twist, measure: &str| {
        let start = tower(twist, FLOOR);
        let mut question = Question::new(Duration::from_secs(600));
        question.maximize = Some(Measure::named(start.pack(), measure).unwrap());
        let answer = solve(&start, question, &|_| {});
        assert!(answer.is_exhaustive && answer.states < 400_000, "{}", answer.states);
        answer.win.map(|win| win.value)
    };
    let health = best(("", ""), "hp").unwrap();
    assert_eq!(best(("damage = 900", "damage = 890"), "hp"), Some(health + 10));
    assert!(best(("", ""), "score").unwrap() > health);
    assert_eq!(best(("attack = 14", "attack = 999"), "hp"), None);
}
