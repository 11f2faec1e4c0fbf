//! The balance of Undefined Behaviour, on seeds that its tuning did not use.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use tomlquest_bots::{Bot, Temperament, careful_action};
use tomlquest_engine::game::{Command, Events, Game, Outcome, Scene, SeatId, View};
use tomlquest_engine::pack::{Direction, Pack};
use tomlquest_engine::world::{Pathfinder, Presence, ThingId};
use tomlquest_lab::{Summary, run};

use crate::{bundled, plan};

const PACK: &str = "undefined-behaviour";
const SEAT: SeatId = SeatId::FIRST;
const FIRST_SEED: u64 = 7_000_000;
const CLASSES: [&str; 3] = ["purist", "hacker", "sysadmin"];

fn as_class(class: &str) -> Arc<Pack> {
    bundled(PACK, "normal", &[&format!("player.class={class}")])
}

fn try_to(game: &mut Game, command: Command) -> bool {
    game.apply(SEAT, command, &mut Events::default()).is_ok()
}

/// A step towards the nearest of some foes, or a blow if it is at hand.
fn charge(view: View<'_>, foes: &[ThingId], paths: &mut Pathfinder) -> Option<Command> {
    let can_cross = |tile: &_| view.can_cross_safely(tile);
    let route =
        paths.route_over(view.map(), view.actor().pos, can_cross, |it| foes.contains(&it))?;
    Some(Command::Move(route.steps.last().copied().unwrap_or(route.facing)))
}

#[test]
#[ignore = "long: CI runs it"]
fn each_class_wins_most_games_and_no_monster_takes_most_of_the_rest() {
    let summaries = CLASSES.map(|class| {
        let games = run(&as_class(class), plan(Temperament::Careful, 80, FIRST_SEED));
        Summary::of(&games.unwrap())
    });
    let rates = summaries.each_ref().map(|it| it.win_rate.percent);
    assert!(summaries.iter().all(|it| it.stuck == 0), "{summaries:?}");
    assert!(rates.iter().all(|rate| (60.0..=90.0).contains(rate)), "{rates:?}");
    assert!(rates.iter().all(|one| rates.iter().all(|other| one - other <= 15.0)), "{rates:?}");

    // The two forms of a boss are one monster.
    let forms = [
        ("stack-unwinding", "stack-overflow"),
        ("oom-thrashing", "oom-killer"),
        ("boss-dumping", "boss"),
    ];
    let mut deaths = BTreeMap::<&str, usize>::new();
    for (killer, cause) in summaries.iter().flat_map(|it| &it.deaths) {
        let first = forms.iter().find(|(form, _)| form == killer).map_or(&**killer, |it| it.1);
        *deaths.entry(first).or_default() += cause.games;
    }
    let all: usize = deaths.values().sum();
    println!("{rates:?} {deaths:?}");
    assert!(deaths.values().all(|count| 100 * count <= 30 * all), "{deaths:?}");
}

/// It explores, crafts and heals between fights as the careful bot does.
#[test]
#[ignore = "long: CI runs it"]
fn a_bot_that_only_attacks_hardly_ever_wins() {
    const GAMES: u64 = 90;
    let packs = CLASSES.map(as_class);
    let outcome = |index: u64| {
        let mut game = Game::new(packs[index as usize % 3].clone(), FIRST_SEED + index).unwrap();
        let mut bot = Bot::new(Temperament::Careful, game.view(SEAT), index);
        let mut paths = Pathfinder::default();
        (0..20_000).find_map(|_| {
            let view = game.view(SEAT);
            if let Scene::Over(outcome) = view.scene() {
                return Some(outcome);
            }
            let attack = charge(view, &Vec::from_iter(view.pursuers()), &mut paths)
                .filter(|&it| view.scene() == Scene::Explore && view.check(it).is_ok());
            let command = attack.or_else(|| bot.command(view).ok()).unwrap_or(Command::Wait);
            try_to(&mut game, command);
            None
        })
    };
    let outcomes: Vec<_> = (0..GAMES).into_par_iter().map(outcome).collect();
    let wins = outcomes.iter().filter(|&&it| it == Some(Outcome::Won)).count() as u64;
    println!("{wins} of {GAMES}");
    assert!(outcomes.iter().all(Option::is_some) && 10 * wins < GAMES, "{outcomes:?}");
}

#[test]
fn the_prize_of_each_puzzle_can_be_reached() {
    for (room, prize) in [
        ("alignment-1", "cache"),
        ("alignment-2", "cache"),
        ("sled-vault", "cache"),
        ("sled-ring", "cache"),
        ("arena", "stray-commit"),
        ("ring-0", "stray-commit"),
    ] {
        let hall = format!(
            "zones.hall={{ floor = 'gravel', wall = 'rubble', size = [15, 13], wall_percent = 0, rooms.{room} = 1 }}"
        );
        let zone = if prize == "cache" { "hall" } else { room };
        let start = format!("classes.purist.on_start=[{{ teleport = '{zone}' }}]");
        let mut settings = vec!["player.class=purist", &start];
        settings.extend((zone == "hall").then_some(&*hall));
        let pack = bundled(PACK, "normal", &settings);
        let start = Game::new(pack.clone(), FIRST_SEED).unwrap().laid_open();
        let zone = start.view(SEAT).actor().zone;
        let standing = |game: &Game| {
            let things = game.view(SEAT).world().things().filter(|(_, it)| it.zone == zone);
            Vec::from_iter(
                things
                    .filter(|(_, it)| it.presence == Presence::Here)
                    .map(|(_, it)| (it.kind, it.pos)),
            )
        };
        let has_prize =
            |things: &[_]| things.iter().any(|&(kind, _)| pack.kinds.key(kind) == prize);
        assert!(has_prize(&standing(&start)), "{room}");
        let (mut seen, mut open, mut is_reached) = (BTreeSet::new(), vec![start], false);
        while let Some(game) = open.pop().filter(|_| !is_reached) {
            for way in Direction::ALL {
                let mut next = game.clone();
                let is_on_map = try_to(&mut next, Command::Move(way))
                    && (next.view(SEAT).scene(), next.view(SEAT).actor().zone)
                        == (Scene::Explore, zone);
                is_reached |= is_on_map && !has_prize(&standing(&next));
                if is_on_map && seen.insert(standing(&next)) {
                    open.push(next);
                }
            }
        }
        assert!(is_reached, "{room}");
    }
}

/// A room of foes, met at the level and with the metal that a player has by then. `^` is a trap.
struct Bout {
    level: u32,
    metal: &'static str,
    foes: [&'static str; 3],
    map: &'static str,
}

const GANG: &str = "@......\n.....a.\n....b..\n.....c.\n.......";
const ALONE: &str = "@......\n.......\n....a..\n.......\n.......";
const SWARM: &str = "a..a..b\n.......\na..@..a\n.......\nc..a..a";
const TRAPPED: &str = "@.^..^..^....a\n.....^.......b\n..^.....^....c";

const fn bout(level: u32, metal: &'static str, foes: [&'static str; 3], map: &'static str) -> Bout {
    Bout { level, metal, foes, map }
}

const BOUTS: [Bout; 16] = [
    bout(2, "wood", ["stray-bit"; 3], SWARM),
    bout(2, "wood", ["off-by-one"; 3], GANG),
    bout(3, "stone", ["endless-loop", "null-pointer", "endless-loop"], GANG),
    bout(3, "stone", ["stack-smasher"; 3], ALONE),
    bout(4, "stone", ["stack-overflow"; 3], ALONE),
    bout(4, "stone", ["stray-bit", "race-condition", "memory-leak"], SWARM),
    bout(5, "iron", ["dangling-pointer", "memory-leak", "double-free"], GANG),
    bout(5, "iron", ["race-condition", "double-free", "race-condition"], GANG),
    bout(5, "stone", ["double-free"; 3], ALONE),
    bout(7, "iron", ["zombie-process"; 3], ALONE),
    bout(6, "iron", ["fragment-golem"; 3], ALONE),
    bout(7, "iron", ["oom-killer"; 3], ALONE),
    bout(7, "iron", ["zombie-process", "stray-bit", "stray-bit"], TRAPPED),
    bout(8, "diamond", ["buffer-overflow"; 3], ALONE),
    bout(8, "diamond", ["fork-hydra"; 3], ALONE),
    bout(8, "diamond", ["deadlock", "kernel-panic", "zombie-process"], GANG),
];
const WEAPONS: [&str; 3] = ["sword", "spear", "hammer"];

impl Bout {
    /// Each perk is a class, and so is having none.
    fn pack(&self, weapon: &str, perks: &[String]) -> Arc<Pack> {
        let Self { level, metal, foes: [a, b, c], map } = self;
        let legend = format!("{{ a = '{a}', b = '{b}', c = '{c}', '^' = 'circuit-trap' }}");
        let start = format!("[{{ give.{metal}-{weapon} = 1 }}, {{ equip = '{metal}-{weapon}' }}]");
        let xp: u32 = (2..=*level).map(|it| 5 * it * it).sum();
        let mut settings = vec![
            format!(
                "zones.bout={{ floor = 'circuit', depth = {level}, legend = {legend}, map = {map:?} }}"
            ),
            format!("modes.bout={{ on_start = [{{ xp = {xp} }}, {{ heal_percent = 100 }}] }}"),
            format!("classes.plain={{ on_start = {start} }}"),
        ];
        let fixed = ["player.start=bout", "player.mode=bout", "player.kit.potion-1=0"];
        settings.extend(fixed.map(String::from));
        settings.extend(perks.iter().map(|perk| {
            format!("classes.{perk}={{ stats = {{ {perk} = 1 }}, on_start = {start} }}")
        }));
        bundled(PACK, "normal", &Vec::from_iter(settings.iter().map(String::as_str)))
    }
}

/// The mean share of health, in thousandths, that careful play has left when no foe is.
fn health_left(pack: &Arc<Pack>, class: &str) -> u32 {
    const FIGHTS: u32 = 60;
    let fight = |seed| {
        let mut game = Game::new(pack.clone(), FIRST_SEED + u64::from(seed)).unwrap();
        let mut paths = Pathfinder::default();
        assert!(try_to(&mut game, Command::Choose(pack.starts.find(class).unwrap())));
        for _ in 0..400 {
            let open = game.laid_open();
            let (all, view) = (open.view(SEAT), game.view(SEAT));
            let foes = all.world().things().filter(|(_, it)| {
                it.zone == view.actor().zone
                    && it.presence == Presence::Here
                    && pack[it.kind].body.is_some()
            });
            let Some(goal) =
                foes.map(|(_, it)| it.pos).min_by_key(|it| it.distance(view.actor().pos))
            else {
                return 1000 * view.actor().hp / view.max_hp();
            };
            let nearer = Direction::ALL
                .into_iter()
                .filter(|&way| view.tile_towards(way).is_some_and(|it| view.can_cross_safely(it)))
                .min_by_key(|&way| view.actor().pos.step(way).distance(goal));
            let command = careful_action(view, &mut paths).or(nearer.map(Command::Move));
            if !command.is_some_and(|it| try_to(&mut game, it)) && !try_to(&mut game, Command::Wait)
            {
                break;
            }
        }
        0
    };
    (0..FIGHTS).map(fight).sum::<u32>() / FIGHTS
}

/// Each option must be the best, alone, in some trial, and none in over two thirds of them.
fn assert_each_has_its_day(options: &[String], trials: &[Vec<u32>]) {
    let best = Vec::from_iter(trials.iter().filter_map(|scores| {
        let top = scores.iter().max().unwrap();
        let mut leaders = options.iter().zip(scores).filter(|(_, score)| *score == top);
        leaders.next().filter(|_| leaders.next().is_none()).map(|(option, _)| option)
    }));
    let days = BTreeMap::from_iter(
        options.iter().map(|option| (option, best.iter().filter(|&&it| it == option).count())),
    );
    println!("{days:?}");
    assert!(
        BTreeSet::from_iter(&best).len() == options.len()
            && days.values().all(|&count| 3 * count <= 2 * trials.len()),
        "{days:?}\n{options:?}\n{}",
        trials.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn no_weapon_is_always_or_never_the_best() {
    let trials: Vec<_> = BOUTS
        .par_iter()
        .map(|bout| WEAPONS.map(|weapon| health_left(&bout.pack(weapon, &[]), "plain")).to_vec())
        .collect();
    assert_each_has_its_day(&WEAPONS.map(String::from), &trials);
}

#[test]
#[ignore = "long: CI runs it"]
fn no_perk_is_always_or_never_the_best() {
    let pack = bundled(PACK, "normal", &[]);
    let perks =
        Vec::from_iter(pack.levels[1].perks.iter().map(|&id| pack.counters.key(id).to_owned()));
    let trials: Vec<_> = BOUTS
        .par_iter()
        .flat_map(|bout| WEAPONS.map(|weapon| bout.pack(weapon, &perks)))
        .map(|pack| perks.iter().map(|perk| health_left(&pack, perk)).collect())
        .collect();
    assert_each_has_its_day(&perks, &trials);
}
