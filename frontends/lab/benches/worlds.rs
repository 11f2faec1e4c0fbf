//! What sight, floors, growth and pushing cost. `LEVELS` may name a file of box-pushing levels in the usual
//! text form, each after a line that starts with `;`, for `solve` to win.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tomlquest_engine::game::{Command, Events, Game, SeatId};
use tomlquest_engine::pack::{Direction, Pack};
use tomlquest_engine::save::native::{Header, Layer, write};
use tomlquest_lab::{Question, solve};

type Fallible<T> = Result<T, Box<dyn Error>>;

fn pack(text: &str) -> Fallible<Arc<Pack>> {
    let common = "pack.id = 'p'\nterrain.floor = {}\nterrain.wall.blocks = true";
    Ok(Pack::from_toml(&format!("{common}\n{text}")).map_err(|faults| faults.render(false))?)
}

/// The mean time of a command, in the best of a few rounds.
fn time_of(start: &Game, commands: &[Command]) -> Fallible<Duration> {
    let (mut best, mut events) = (Duration::MAX, Events::default());
    for _ in 0..7 {
        let mut game = start.clone();
        let began = Instant::now();
        for &command in commands {
            events.clear();
            game.apply(SeatId::FIRST, command, &mut events)?;
        }
        best = best.min(began.elapsed() / commands.len() as u32);
    }
    Ok(best)
}

/// A walk through caves that keeps its way for as long as it can, and so comes on new ground.
fn step_time(side: u32, sight: &str) -> Fallible<Duration> {
    let zone = format!(
        "zones.z = {{ floor = 'floor', wall = 'wall', size = [{side}, {side}], wall_percent = 30 }}"
    );
    let start = Game::new(pack(&format!("{sight}\n{zone}"))?, 0)?;
    let (mut game, mut steps, mut luck) = (start.clone(), Vec::new(), 1_u32);
    while steps.len() < 50_000 {
        luck = luck.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let step = Command::Move(Direction::ALL[(luck >> 30) as usize]);
        while game.apply(SeatId::FIRST, step, &mut Events::default()).is_ok() {
            steps.push(step);
        }
    }
    time_of(&start, &steps)
}

/// The bytes that the game holds and that its save takes, after so many floors.
fn sizes_after(floors: u32) -> Fallible<(i64, usize)> {
    let text = "player.sight = 8\nskills.dig = { start = 1, effects = ['descend'] }\nmonsters.rat = { hp = 3, moves.roams = 3 }\n\
        zones.z = { floor = 'floor', wall = 'wall', size = [60, 30], generator = 'rooms', floors = 'forgotten', place.rat = 10 }";
    let (pack, mut header, mut kept) = (pack(text)?, Header::default(), None);
    let dig = Command::Cast(pack.counters.find("dig").ok_or("no skill")?, None);
    let held = allocation_counter::measure(|| {
        kept = Game::new(pack.clone(), 0).ok();
        for game in kept.iter_mut() {
            (0..floors).for_each(|_| _ = game.apply(SeatId::FIRST, dig, &mut Events::default()));
        }
    });
    let game = kept
        .filter(|it| it.view(SeatId::FIRST).depth() == floors + 1)
        .ok_or("it did not go down")?;
    header.packs.push(Layer::new(pack.id.clone(), None));
    Ok((held.bytes_current, write(&game, &header)?.len()))
}

fn turn_among(crops: u32) -> Fallible<Duration> {
    let text = format!(
        "calendar.day_turns = 1000000\nscenery.ripe = {{}}\nscenery.crop.grows = {{ days = 2, into = 'ripe' }}\n\
         zones.z = {{ floor = 'floor', wall = 'wall', size = [300, 300], wall_percent = 0, place.crop = {crops} }}"
    );
    time_of(&Game::new(pack(&text)?, 0)?, &[Command::Wait; 100_000])
}

fn solving_time(level: &str) -> Fallible<Duration> {
    let rows = level.lines().skip(1).filter(|row| !row.trim().is_empty());
    let map = Vec::from_iter(rows).join("\n").replace('.', "o").replace(' ', ".");
    let text = format!(
        "pushables.box = {{}}\ncounters.placed = {{}}\nevents.solved = {{ when.at_least.placed = {}, effects = ['win'] }}\n\
         terrain.goal = {{ on_cover = [{{ add.placed = 1 }}, {{ trigger = 'solved' }}], on_uncover = [{{ subtract.placed = 1 }}] }}\n\
         zones.z = {{ floor = 'floor', wall = 'wall', legend = {{ '$' = 'box', o = 'goal' }}, map = '''\n{map}''' }}",
        map.matches('o').count()
    );
    let (game, began) = (Game::new(pack(&text)?, 0)?, Instant::now());
    solve(&game, Question::new(Duration::from_secs(60)), &|_| {})
        .win
        .ok_or("a level was not won")?;
    Ok(began.elapsed())
}

fn main() -> Fallible<()> {
    for side in [64, 1024] {
        let [blind, seeing] = [step_time(side, "")?, step_time(side, "player.sight = 8")?];
        println!("a step, {side}x{side}: {blind:.2?}, and with a sight of 8, {seeing:.2?}");
    }
    for floors in [10, 1000] {
        let (held, saved) = sizes_after(floors)?;
        println!("after {floors} forgotten floors: {held} bytes held, {saved} saved");
    }
    for crops in [1, 10_000] {
        println!("a turn among {crops} growing things: {:.2?}", turn_among(crops)?);
    }
    if let Some(path) = std::env::var_os("LEVELS") {
        let mut times = std::fs::read_to_string(path)?
            .split(';')
            .skip(1)
            .map(solving_time)
            .collect::<Fallible<Vec<_>>>()?;
        times.sort();
        let (median, longest) = times.get(times.len() / 2).zip(times.last()).ok_or("no level")?;
        println!("solve, {} levels: median {median:.2?}, longest {longest:.2?}", times.len());
    }
    Ok(())
}
