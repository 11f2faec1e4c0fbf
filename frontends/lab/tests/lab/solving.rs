//! `solve`, against answers that are known, and against a plain search over single commands.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use tomlquest_engine::game::{Command, Events, Game, Luck, Outcome, Scene, SeatId};
use tomlquest_engine::pack::{Direction, Pack};
use tomlquest_lab::{Answer, Limit, Measure, Question, solve};

use crate::any_pack::Draws;

const SEAT: SeatId = SeatId::FIRST;

fn game(records: &str, map: &str) -> Game {
    let legend = "{ k = 'lost-key', L = 'left', R = 'right', x = 'flag', o = 'ogre', v = 'vial' }";
    let text = format!(
        "pack.id = 'p'\nterrain = {{ floor = {{}}, wall.blocks = true }}\nitems.key = {{}}\n\
         pickups = {{ lost-key.gives.key = 1, flag.on_touch = ['win'], vial.on_touch = [{{ heal = 30 }}] }}\n\
         doors.left = {{ requires.key = 1, consumes = true }}\ndoors.right.like = 'left'\n\
         zones.z = {{ floor = 'floor', wall = 'wall', legend = {legend}, map = \"{map}\" }}\n{records}"
    );
    Game::new(Pack::from_toml(&text.replace('/', "\\n")).unwrap_or_else(|it| panic!("{it}")), 0)
        .unwrap()
}

fn answer(game: &Game, maximize: Option<Measure>, time: Duration) -> Answer {
    let mut question = Question::new(time);
    question.maximize = maximize;
    solve(game, question, &|_| {})
}

const AMPLE: Duration = Duration::from_secs(600);
const OGRE: &str = "fight.unarmed_damage = 10\nmonsters.ogre = { hp = 30, damage = 20 }";

#[test]
fn it_tells_the_way_to_win_and_the_shortest_way_into_a_trap() {
    let answer = answer(&game(OGRE, "..L.@k.R.x"), None, AMPLE);
    assert!(answer.is_exhaustive);
    assert_eq!(
        answer.walkthrough,
        ["Pick up lost-key at 5,0.", "Open right at 7,0: spend 1 key.", "Pick up flag at 9,0."]
    );
    assert_eq!(answer.traps.len(), 1);
    assert_eq!(answer.traps[0].way, ["Pick up lost-key at 5,0.", "Open left at 2,0: spend 1 key."]);
}

#[test]
fn a_walk_is_no_choice() {
    let room = ".".repeat(30) + "/";
    let answer =
        answer(&game(OGRE, &format!("{}@kR{}x", room.repeat(30), ".".repeat(26))), None, AMPLE);
    assert!(answer.is_exhaustive && answer.states < 20, "{answer:?}");
}

#[test]
fn the_best_win_heals_after_the_fight() {
    let answer = answer(&game(OGRE, "v@ox"), Some(Measure::Health), AMPLE);
    assert!(answer.is_exhaustive);
    assert_eq!(answer.win.unwrap().value, 90);
}

#[test]
fn no_luck_wins_a_fight_that_is_too_hard_and_some_luck_does() {
    let records = |hp: u32| {
        format!(
            "fight.unarmed_damage = [1, 10]\nmonsters.ogre = {{ hp = {hp}, damage = [50, 60] }}"
        )
    };
    let hopeless = answer(&game(&records(21), "@ox"), None, AMPLE);
    assert!(hopeless.win.is_none() && hopeless.is_exhaustive);
    assert!(answer(&game(&records(2), "@ox"), None, AMPLE).win.is_some());
}

#[test]
fn it_drops_what_must_not_be_carried() {
    let records = "player.kit.key = 1\nmonsters.ogre = { hp = 1, on_touch = [{ trigger = 'pardon' }] }\n\
        events.pardon.effects = [{ when.carries.key = 1, trigger = 'doom' }, 'win']\nevents.doom.effects = ['lose']";
    assert!(answer(&game(records, "@.o"), None, AMPLE).walkthrough[0].starts_with("Drop key"));
}

#[test]
fn with_no_time_it_does_not_know() {
    let answer = answer(&game(OGRE, "@Lx"), None, Duration::ZERO);
    assert!(answer.win.is_none() && !answer.is_exhaustive && answer.limit == Some(Limit::Time));
}

/// The most health at any win, by every command in every state. `Err` if there are too many, or dice.
fn plain_search(start: &Game) -> Result<Option<u64>, ()> {
    let (mut seen, mut queue, mut best) =
        (HashSet::from([start.key()]), VecDeque::from([start.clone()]), None);
    while let Some(game) = queue.pop_front() {
        if game.view(SEAT).scene() == Scene::Over(Outcome::Won) {
            best = best.max(Some(game.view(SEAT).actor().hp.into()));
        }
        for choice in game.view(SEAT).choices() {
            let aimed = Direction::ALL.into_iter().filter_map(|way| match choice.command {
                Command::Cast(skill, _) => Some(Command::Cast(skill, Some(way))),
                _ => None,
            });
            for command in aimed.chain([choice.command]) {
                let mut next = game.clone();
                next.assume(Luck::new(Some(0), Some(false)));
                if next.apply(SEAT, command, &mut Events::default()).is_ok()
                    && seen.insert(next.key())
                {
                    queue.push_back(next.clone());
                }
                if seen.len() > 4000
                    || next.has_pessimism_mattered()
                    || next.have_windfalls_mattered()
                {
                    return Err(());
                }
            }
        }
    }
    Ok(best)
}

#[test]
#[ignore = "long: CI runs it"]
fn it_agrees_with_a_plain_search_on_random_tiny_packs() {
    let (mut won, mut unwinnable) = (0, 0);
    for seed in 0..std::env::var("PACKS").map_or(400, |count| count.parse().unwrap()) {
        let text = Draws::new(seed).tiny_world();
        let Some(game) = Pack::from_toml(&text).ok().and_then(|pack| Game::new(pack, seed).ok())
        else {
            continue;
        };
        let Ok(best) = plain_search(&game) else { continue };
        let answer = answer(&game, Some(Measure::Health), AMPLE);
        assert_eq!(
            (answer.win.map(|win| win.value), answer.is_exhaustive),
            (best.map(u64::cast_signed), true),
            "seed {seed}\n{text}"
        );
        *(if best.is_some() { &mut won } else { &mut unwinnable }) += 1;
    }
    println!("{won} won, {unwinnable} unwinnable");
    assert!(won >= 30 && unwinnable >= 30, "{won} {unwinnable}");
}

#[test]
fn a_flier_may_land_on_any_island() {
    let text = "pack.id = 'p'\nterrain = { floor = {}, sea = { blocks = true, low = true } }\nstatuses.wings.flies = true\n\
        player = { kit.anchor = 1, on_start = [{ status = 'wings' }] }\nitems.anchor.on_use = [{ cure = 'wings' }]\n\
        doors.hut = { when.without = 'wings', on_open = ['win'] }\n\
        zones.z = { floor = 'floor', legend = { s = 'sea', H = 'hut' }, map = '@ss.H' }";
    let answer = answer(&Game::new(Pack::from_toml(text).unwrap(), 0).unwrap(), None, AMPLE);
    assert!(answer.win.is_some() && answer.is_exhaustive);
}
