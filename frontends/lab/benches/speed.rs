//! How fast the engine takes commands, and how fast a bot plays whole games. A peer's steps a
//! second may be given in `PEER_STEPS`, to have each figure as a multiple of it, and its steps among
//! 20 roaming creatures in `PEER_CROWD_STEPS`.

use std::error::Error;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tomlquest_bots::Guide;
use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_engine::analysis::Impasse;
use tomlquest_engine::game::{Command, Events, Game, SeatId};
use tomlquest_engine::pack::{Direction, Pack, Placeable};
use tomlquest_lab::{Lab, Plan, Summary, Temperament, play, play_as};

const PACK: &str = "malloc-world";
const ROUNDS: usize = 7;
const HUGE_SIDE: u32 = 1024;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn load(settings: &[String]) -> Fallible<Arc<Pack>> {
    let settings = settings.iter().map(|setting| setting.parse()).collect::<Result<Vec<_>, _>>()?;
    Ok(Library::default()
        .load(&PackChoice::new(PACK, settings))
        .map_err(|faults| faults.render(false))?
        .pack)
}

/// Every zone at 1024x1024, and as crowded as it was.
fn huge(pack: &Pack) -> Fallible<Arc<Pack>> {
    let mut settings = Vec::new();
    for (id, zone) in pack.zones.iter() {
        let (key, times) = (pack.zones.key(id), HUGE_SIDE * HUGE_SIDE / zone.size.area() as u32);
        settings.push(format!("zones.{key}.size=[{HUGE_SIDE}, {HUGE_SIDE}]"));
        let is_unique = |what| matches!(what, Placeable::Thing(kind) if pack[kind].portal.is_some() || (pack[kind].body.is_some() && pack[kind].respawn.is_none()));
        let many = zone.place.iter().filter(|(what, _)| !is_unique(*what));
        settings.extend(many.map(|&(what, count)| {
            format!("zones.{key}.place.{}={}", pack.key_of(what), count.most() * times)
        }));
    }
    load(&settings)
}

/// The best of a few rounds, as the peer's figure is. A round gives its commands and its time.
fn best(mut round: impl FnMut() -> Fallible<(u64, Duration)>) -> Fallible<f64> {
    (0..ROUNDS).try_fold(0.0, |best: f64, _| {
        round().map(|(commands, time)| best.max(commands as f64 / time.as_secs_f64()))
    })
}

/// Plays a bot's whole games again from their commands. Making the worlds is not timed.
fn apply_rate(pack: &Arc<Pack>, seeds: u64, repeats: usize) -> Fallible<f64> {
    let mut games: Vec<(Game, Vec<Command>)> = Vec::new();
    for seed in 0..seeds {
        let (start, mut commands) = (Game::new(pack.clone(), seed)?, Vec::new());
        play(&mut start.clone(), |command, _| commands.push(command));
        games.push((start, commands));
    }
    let (seat, mut events) = (SeatId::FIRST, Events::default());
    best(|| {
        let (mut count, mut time) = (0, Duration::ZERO);
        for (start, commands) in games.iter().cycle().take(games.len() * repeats) {
            let mut game = start.clone();
            let began = Instant::now();
            for &command in commands {
                events.clear();
                game.apply(seat, command, &mut events)?;
                black_box(&events);
            }
            (count, time) = (count + commands.len() as u64, time + began.elapsed());
        }
        Ok((count, time))
    })
}

/// The best rate on one thread, and how many times faster two are. A shared machine's speed drifts,
/// so that is the median over pairs of runs, one straight after the other.
fn game_rates(pack: &Arc<Pack>) -> Fallible<(f64, f64)> {
    let rate = |threads: usize| -> Fallible<f64> {
        let plan = Plan::new(u32::try_from(200 * threads)?.try_into()?, 0);
        let lab = Lab::new(NonZeroUsize::new(threads), &())?;
        let began = Instant::now();
        Ok(Summary::of(&lab.run(&pack.clone().into(), plan, &mut |_, _| {})?).commands as f64
            / began.elapsed().as_secs_f64())
    };
    let (mut best, mut gains) = (0.0_f64, Vec::new());
    for _ in 0..3 * ROUNDS {
        let alone = rate(1)?;
        gains.push(rate(2)? / alone);
        best = best.max(alone);
    }
    gains.sort_by(f64::total_cmp);
    Ok((best, gains[gains.len() / 2]))
}

/// A square zone where creatures wander and chase, with as much room for each as 20 have in 64x64.
fn crowd(creatures: u32) -> Fallible<Arc<Pack>> {
    let side = (64 * 64 * creatures / 20).isqrt();
    let text = format!(
        "pack.id = 'crowd'\nlevels.1.hp = 1000000000\nfight = {{ on_map = true, unarmed_damage = 1 }}\n\
        terrain = {{ floor = {{}}, wall.blocks = true }}\n\
        monsters.roamer = {{ hp = 1000000, damage = 1, moves = {{ roams = 1000, restless_percent = 100, sight = 3 }} }}\n\
        [zones.field]\nfloor = 'floor'\nwall = 'wall'\nsize = [{side}, {side}]\ngenerator = 'noise'\nwall_percent = 10\nplace.roamer = {creatures}"
    );
    Ok(Pack::from_toml(&text).map_err(|faults| faults.render(false))?)
}

/// Turns a second for a player who walks at random, and waits where a wall is in the way.
fn crowd_rate(creatures: u32) -> Fallible<f64> {
    let (start, turns) = (Game::new(crowd(creatures)?, 0)?, u64::from(4_000_000 / creatures));
    let (seat, mut events) = (SeatId::FIRST, Events::default());
    best(|| {
        let (mut game, mut whim) = (start.clone(), 1_u32);
        let began = Instant::now();
        for _ in 0..turns {
            whim = whim.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            events.clear();
            let step = Command::Move(Direction::ALL[whim as usize >> 30]);
            game.apply(seat, step, &mut events)
                .or_else(|_| game.apply(seat, Command::Wait, &mut events))?;
            black_box(&events);
        }
        Ok((turns, began.elapsed()))
    })
}

/// The median, the 99.9th percentile and the longest of the ticks of a bot's games in real time.
fn tick_times() -> Fallible<[Duration; 3]> {
    let mut choice = PackChoice::new("bomber", ["player.mode=level-3".parse()?]);
    choice.difficulty = Some("hard".to_owned());
    let pack = Library::default().load(&choice).map_err(|faults| faults.render(false))?.pack;
    let (mut times, mut events) = (Vec::new(), Events::default());
    for seed in 0..50 {
        let (mut game, mut commands) = (Game::new(pack.clone(), seed)?, Vec::new());
        play(&mut game.clone(), |command, _| commands.push(command));
        for command in commands {
            events.clear();
            let began = Instant::now();
            game.apply(SeatId::FIRST, command, &mut events)?;
            times.extend((command == Command::Wait).then(|| began.elapsed()));
        }
    }
    times.sort();
    Ok([500, 999, 1000].map(|thousandths| times[(times.len() - 1) * thousandths / 1000]))
}

/// The median, the 99th percentile and the longest of the hints, asked for before each command of a bot's
/// games. A casual bot often does other than they say.
fn hint_times(id: &str, difficulty: &str) -> Fallible<[Duration; 3]> {
    let mut choice = PackChoice::new(id, []);
    choice.difficulty = Some(difficulty.to_owned());
    let pack = Library::default().load(&choice).map_err(|faults| faults.render(false))?.pack;
    let mut times = Vec::new();
    for (seed, bot) in (0..6).zip([Temperament::Careful, Temperament::Casual].into_iter().cycle()) {
        let mut game = Game::new(pack.clone(), seed)?;
        let mut guide = Guide::new(game.view(SeatId::FIRST));
        play_as(bot, &mut game, |_, view| {
            let began = Instant::now();
            let advice = black_box(guide.advise(view));
            times.extend((advice != Err(Impasse::NotNow)).then(|| began.elapsed()));
        });
    }
    times.sort();
    Ok([50, 99, 100].map(|hundredths| times[(times.len() - 1) * hundredths / 100]))
}

/// What it takes to clone a game halfway through and drop it, to take a step in the clone as well, and to get its key.
fn trial_times(pack: &Arc<Pack>) -> Fallible<[Duration; 3]> {
    const TRIALS: u64 = 2000;
    let (mut game, mut commands) = (Game::new(pack.clone(), 0)?, Vec::new());
    play(&mut game.clone(), |command, _| commands.push(command));
    let (seat, mut events) = (SeatId::FIRST, Events::default());
    let is_step = |&index: &usize| matches!(commands[index], Command::Move(_));
    let halfway = (commands.len() / 2..commands.len()).find(is_step).ok_or("no step")?;
    commands[..halfway].iter().try_for_each(|&command| game.apply(seat, command, &mut events))?;
    let each = |trial: &mut dyn FnMut() -> Fallible<()>| {
        let rate = best(|| {
            let began = Instant::now();
            (0..TRIALS).try_for_each(|_| trial())?;
            Ok((TRIALS, began.elapsed()))
        });
        rate.map(|rate| Duration::from_secs_f64(1.0 / rate))
    };
    Ok([
        each(&mut || {
            black_box(game.clone());
            Ok(())
        })?,
        each(&mut || {
            events.clear();
            Ok(black_box(game.clone()).apply(seat, commands[halfway], &mut events)?)
        })?,
        each(&mut || {
            black_box(black_box(&game).key());
            Ok(())
        })?,
    ])
}

fn peer(variable: &str) -> Fallible<Option<f64>> {
    Ok(std::env::var(variable).ok().map(|steps| steps.parse()).transpose()?)
}

/// The nanoseconds that a usual blow's formula takes, in a fight.
fn formula_time() -> Fallible<f64> {
    const TIMES: u64 = 2_000_000;
    let text = "pack.id = 'p'\nterrain.floor = {}\nzones.z = { floor = 'floor', map = '@' }\n\
        stats = { attack.start = 9, defence.start = 2 }\nplayer.on_start = [{ fight.rat = 1 }]\n\
        monsters.rat = { hp = 9, stats = { attack = 3, defence = 4 } }\nfight.unarmed_damage = 'blow'\n\
        formulas.blow = 'max(1, (2 * self.attack - foe.defence) / 4 + self.level)'";
    let game = Game::new(Pack::from_toml(text).map_err(|faults| faults.render(false))?, 0)?;
    let (view, blow) = (game.view(SeatId::FIRST), game.pack().formula("blow").ok_or("no blow")?);
    let rate = best(|| {
        let began = Instant::now();
        (0..TIMES).for_each(|_| _ = black_box(black_box(view).value(black_box(blow))));
        Ok((TIMES, began.elapsed()))
    })?;
    Ok(1e9 / rate)
}

fn main() -> Fallible<()> {
    let (crowded_peer, peer) = (peer("PEER_CROWD_STEPS")?, peer("PEER_STEPS")?);
    let tell = |what: &str, rate: f64, against: Option<(f64, &str)>| {
        let multiples = peer.map(|peer| (peer, "the peer")).into_iter().chain(against);
        let multiples: String =
            multiples.map(|(other, name)| format!("  {:6.2} x {name}", rate / other)).collect();
        println!("{what:28}{:8.2} million commands/s{multiples}", rate / 1e6);
    };
    println!("a formula: {:.1} ns", formula_time()?);
    let pack = load(&[])?;
    let huge = huge(&pack)?;
    for (size, pack) in [("", &pack), (", 1024x1024", &huge)] {
        let [clone, step, key] = trial_times(pack)?;
        println!("a clone{size}: {clone:.2?}, with a step {step:.2?}, its key {key:.2?}");
    }
    let usual = apply_rate(&pack, 100, 20)?;
    tell("apply", usual, None);
    tell("apply, 1024x1024", apply_rate(&huge, 3, 3)?, Some((usual, "the usual size")));
    let (alone, gain) = game_rates(&pack)?;
    tell("whole games, one thread", alone, None);
    println!("whole games, two threads    {gain:8.2} x one thread");
    let [median, rare, longest] = tick_times()?;
    println!(
        "a tick in real time: median {median:.2?}, 99.9th percentile {rare:.2?}, longest {longest:.2?}"
    );
    // The other bundled games run in real time, where the goal line has no step to work out.
    for (id, difficulty) in
        [(PACK, "normal"), (PACK, "hard"), ("dragon", "normal"), ("dragon", "hard")]
    {
        let [median, rare, longest] = hint_times(id, difficulty)?;
        println!(
            "a hint in {id}, {difficulty}: median {median:.2?}, 99th percentile {rare:.2?}, longest {longest:.2?}"
        );
    }
    for creatures in [20, 200, 2000] {
        let rate = crowd_rate(creatures)?;
        let multiple = crowded_peer
            .filter(|_| creatures == 20)
            .map(|peer| format!("  {:6.2} x the peer", rate / peer));
        println!(
            "{creatures:4} creatures{rate:22.0} turns/s  {:5.1} ns each{}",
            1e9 / rate / f64::from(creatures),
            multiple.unwrap_or_default()
        );
    }
    Ok(())
}
