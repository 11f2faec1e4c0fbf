//! Packs that are winnable by construction: a few of the devices in `devices.toml`, one after another.
//! `PACKS=N` tries more, and `KEEP=FOLDER` writes out those that the bot does not win.

use std::sync::Arc;

use serde::Deserialize;
use tomlquest_bots::{Bot, Guide, Temperament, careful_action, careful_round};
use tomlquest_engine::analysis::Step;
use tomlquest_engine::game::{Command, Events, Game, Outcome, Scene, SeatId, View};
use tomlquest_engine::pack::{Direction, Pack, Pos};
use tomlquest_engine::world::{Pathfinder, Tile};
use tomlquest_lab::{Ending, play};
use tomlquest_screens::prompt::{Request, parse};
use tomlquest_screens::words::{Language, Words};

use crate::any_pack::Draws;

const SEAT: SeatId = SeatId::FIRST;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Device {
    map: String,
    legend: String,
    records: String,
    /// Effects of first entering the zone, of emptying it, and of going on from it.
    enter: String,
    clear: String,
    leave: String,
    /// More keys of the zone.
    zone: String,
    /// Keys of the portal out.
    exit: String,
    way: String,
}

fn devices() -> Vec<(String, Device)> {
    let table: toml::Table = toml::from_str(include_str!("devices.toml")).unwrap();
    table.into_iter().map(|(name, it)| (name, it.try_into().unwrap())).collect()
}

pub struct Chain {
    pub names: Vec<String>,
    pub text: String,
    ways: Vec<String>,
}

/// Turned over, or on its side.
fn turned(map: &str, draws: &mut Draws) -> String {
    let mut rows: Vec<Vec<char>> = map.split('/').map(|row| row.chars().collect()).collect();
    if draws.below(2) == 0 {
        rows = (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
    }
    if draws.below(2) == 0 {
        rows.iter_mut().for_each(|row| row.reverse());
    }
    rows.iter().map(|row| row.iter().chain(&['\n']).collect::<String>()).collect()
}

/// Adds the records of some TOML to a pack's tables.
fn add(tables: &mut toml::Table, text: &str) {
    for (name, more) in toml::from_str::<toml::Table>(text).unwrap_or_else(|it| panic!("{it}")) {
        let table = tables.entry(name).or_insert(toml::Table::new().into());
        table.as_table_mut().unwrap().extend(more.as_table().unwrap().clone());
    }
}

impl Chain {
    /// The first seeds have each device alone.
    pub fn of(seed: u64) -> Self {
        let (mut draws, mut all, mut tables) = (Draws::new(seed), devices(), toml::Table::new());
        let chosen: Vec<_> = match seed as usize {
            alone if alone < all.len() => vec![all.remove(alone)],
            _ => (0..2 + draws.below(4)).map(|_| all.remove(draws.below(all.len()))).collect(),
        };
        let on_map = draws.below(4) == 0;
        add(
            &mut tables,
            &format!(
                "pack.id = 'chain'\nplayer.slots = 14\nlevels.1.hp = 40\nterrain = {{ floor = {{}}, wall.blocks = true }}\n\
                 fight = {{ unarmed_damage = 2, on_map = {on_map} }}"
            ),
        );
        let (mut ways, mut leave) = (Vec::new(), String::new());
        for (index, (_, device)) in chosen.iter().enumerate() {
            let Device { map, legend, records, enter, clear, exit, way, zone, .. } = device;
            let (number, next) = ((2 + draws.below(3)).to_string(), index + 1);
            let entry =
                if index == 0 { String::new() } else { format!("'<' = 'way-{}', ", index - 1) };
            let map = turned(map, &mut draws);
            // A portal takes a tile of its own, which the first zone's start does not.
            let map = if index == 0 { map.replace('<', "@") } else { map };
            let text = format!(
                "{records}\n[counters.seen-{index}]\n[events.enter-{index}]\nwhen.at_most.seen-{index} = 0\n\
                 effects = [{leave}{{ heal_percent = 100, add.seen-{index} = 1 }}, {enter}]\n\
                 [portals.way-{index}]\nbetween = ['ZONE', 'NEXT']\n{exit}\n\
                 [zones.ZONE]\n{zone}\nfloor = 'floor'\nwall = 'wall'\non_enter = [{{ trigger = 'enter-{index}' }}]\n\
                 on_clear = [{clear}]\nlegend = {{ {entry}'>' = 'way-{index}', {legend} }}\nmap = '''\n{map}'''"
            );
            let text =
                text.replace("ZONE", &format!("z{index}")).replace("NEXT", &format!("z{next}"));
            let (records, rest) = text
                .replace("$N", &number)
                .split_once("\n[counters.seen")
                .map(|(a, b)| (a.to_owned(), format!("[counters.seen{b}")))
                .unwrap();
            add(&mut tables, &rest);
            add(&mut tables, &records);
            ways.push(way.replace("$N", &number));
            leave =
                if device.leave.is_empty() { String::new() } else { format!("{}, ", device.leave) };
        }
        let last = chosen.len();
        add(
            &mut tables,
            &format!(
                "[zones.z{last}]\nfloor = 'floor'\non_enter = ['win']\nlegend.o = 'way-{}'\nmap = 'o.'",
                last - 1
            ),
        );
        let names = chosen.into_iter().map(|(name, _)| name).collect();
        Self { names, text: toml::to_string(&tables).unwrap(), ways }
    }

    pub fn pack(&self) -> Arc<Pack> {
        Pack::from_toml(&self.text).unwrap_or_else(|faults| panic!("{:?}: {faults}", self.names))
    }

    /// Plays each device's own way.
    fn is_won_by_its_ways(&self, seed: u64) -> bool {
        let mut player = Scripted {
            game: Game::new(self.pack(), seed).unwrap().laid_open(),
            exit: String::new(),
        };
        for (index, way) in self.ways.iter().enumerate() {
            player.exit = format!("way-{index}");
            for line in way.split(", ") {
                let (line, times) =
                    line.split_once('*').map_or((line, 1), |(it, n)| (it, n.parse().unwrap()));
                (0..times).for_each(|_| player.line(line));
            }
            if player.view().pack().zones.key(player.view().actor().zone) == format!("z{index}") {
                player.line(&format!("@way-{index}"));
            }
        }
        player.view().scene() == Scene::Over(Outcome::Won)
    }
}

/// What is refused is passed over: a foe may fall sooner to gear from an earlier zone.
struct Scripted {
    game: Game,
    exit: String,
}

impl Scripted {
    fn view(&self) -> View<'_> {
        self.game.view(SEAT)
    }

    fn play(&mut self, command: Command) -> bool {
        self.game.apply(SEAT, command, &mut Events::default()).is_ok()
    }

    /// The next step to a thing or a terrain, and whether it is the last.
    fn step_to(&self, id: &str) -> Option<(Direction, bool)> {
        let (view, pack) = (self.view(), self.view().pack());
        let is_it = |_: Pos, tile: &Tile| {
            tile.thing
                .map_or(pack.terrain.key(tile.terrain), |it| pack.kinds.key(view.world()[it].kind))
                == id
        };
        let way = |is_wary: bool| {
            let can_cross = |tile: &Tile| {
                if is_wary { view.can_cross_safely(tile) } else { view.can_cross(tile) }
            };
            Pathfinder::default().approach(view.map(), view.actor().pos, can_cross, is_it)
        };
        let (mut steps, facing) = way(true).or_else(|| way(false))?;
        Some(steps.pop().map_or((facing, true), |step| (step, false)))
    }

    fn line(&mut self, line: &str) {
        let (facing, id) = (self.view().player().powers.facing, &line[1..]);
        match line {
            "on" => _ = self.step_to(&self.exit).map(|(way, _)| self.play(Command::Move(way))),
            _ if let Some(id) = line.strip_prefix("towards ") => {
                _ = self.step_to(id).map(|(way, _)| self.play(Command::Face(way)))
            }
            "ahead" => _ = self.play(Command::Move(facing)),
            "back" => {
                _ = self.play(Command::Move(facing.opposite()))
                    && self.play(Command::Move(facing.opposite()))
            }
            _ if line.starts_with(['@', '~', '=']) => self.walk(id, !line.starts_with('=')),
            _ if line.starts_with('%') => self.walk(id, !self.view().pack().fight.on_map),
            _ if line.starts_with('!') => self.fight(id),
            _ => {
                if let Ok(Request::Play(command)) =
                    parse(line, self.view(), &Words::new(Language::ENGLISH, None))
                {
                    self.play(command);
                }
            }
        }
        let mut musician = Bot::new(Temperament::Careful, self.view(), 0);
        while self.view().scene() == Scene::Rhythm {
            let command = musician.command(self.view()).unwrap();
            self.play(command);
        }
    }

    /// It waits for what is not there yet, or not yet open.
    fn walk(&mut self, id: &str, touches: bool) {
        self.play(Command::Leave);
        for _ in 0..150 {
            match self.step_to(id) {
                _ if self.view().scene() != Scene::Explore => return,
                Some((_, true)) if !touches => return,
                Some((way, is_last)) if self.play(Command::Move(way)) && is_last => return,
                Some((way, _)) if self.view().check(Command::Move(way)).is_ok() => {}
                Some((_, false)) => {}
                _ => _ = self.play(Command::Wait),
            }
        }
    }

    fn fight(&mut self, id: &str) {
        let kind = self.view().pack().kinds.find(id).unwrap();
        let beaten = |this: &Self| this.view().count(tomlquest_engine::pack::Mark::Kind(kind));
        let before = beaten(self);
        for _ in 0..100 {
            let on_the_map = || careful_action(self.view(), &mut Pathfinder::default());
            match careful_round(self.view()).or_else(on_the_map) {
                _ if beaten(self) > before => return,
                Some(Command::Flee) => _ = self.play(Command::Attack),
                Some(command) => _ = self.play(command),
                None if self.step_to(id).is_none()
                    && self.view().pack()[kind].respawn.is_none() =>
                {
                    return;
                }
                None => self.walk(id, true),
            }
        }
    }
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PACKS").map_or(usual, |count| count.parse().unwrap())
}

fn keep(seed: u64, chain: &Chain) -> String {
    if let Ok(folder) = std::env::var("KEEP") {
        let folder = std::path::Path::new(&folder).join(seed.to_string());
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("pack.toml"), &chain.text).unwrap();
    }
    format!("{seed} {:?}", chain.names)
}

#[test]
fn each_is_won_by_the_way_that_it_was_made_with() {
    let unwon = seeds(250)
        .map(|seed| (seed, Chain::of(seed)))
        .filter(|(seed, it)| !it.is_won_by_its_ways(*seed));
    let unwon: Vec<String> = unwon.map(|(seed, chain)| keep(seed, &chain)).collect();
    assert!(unwon.is_empty(), "{}", unwon.join("\n"));
}

#[test]
fn the_careful_bot_wins_98_in_100() {
    let mut unwon = Vec::new();
    for (seed, chain) in seeds(250).map(|seed| (seed, Chain::of(seed))) {
        let ending = play(&mut Game::new(chain.pack(), seed).unwrap(), |_, _| {}).ending;
        unwon
            .extend((ending != Ending::Won).then(|| format!("{}: {ending:?}", keep(seed, &chain))));
    }
    println!("{} of {} were not won\n{}", unwon.len(), seeds(250).end, unwon.join("\n"));
    assert!(unwon.len() as u64 * 50 <= seeds(250).end);
}

#[test]
fn so_does_a_player_who_follows_the_hints() {
    let mut unwon = Vec::new();
    for (seed, chain) in seeds(100).map(|seed| (seed, Chain::of(seed))) {
        let mut player =
            Scripted { game: Game::new(chain.pack(), seed).unwrap(), exit: String::new() };
        let mut guide = Guide::new(player.view());
        for _ in 0..1500 {
            let commands = match guide.advise(player.view()).map(|advice| advice.step) {
                Ok(Step::Do(command)) => vec![command],
                Ok(Step::Approach(way, _) | Step::MakeFor(way, _)) => vec![Command::Move(way)],
                Ok(Step::Touch(route)) => {
                    route.steps.into_iter().rev().chain([route.facing]).map(Command::Move).collect()
                }
                Ok(_) => vec![Command::Wait],
                Err(_) => break,
            };
            if player.view().check(commands[0]).is_err() {
                player.play(Command::Leave);
            }
            commands.into_iter().all(|command| player.play(command));
            player.line("look");
        }
        unwon.extend(
            (player.view().scene() != Scene::Over(Outcome::Won)).then(|| keep(seed, &chain)),
        );
    }
    println!("{} of {} were not won\n{}", unwon.len(), seeds(100).end, unwon.join("\n"));
    assert!(unwon.len() as u64 * 50 <= seeds(100).end);
}

#[test]
fn a_bot_gives_the_same_command_whatever_the_dice_are_about_to_do() {
    for (seed, chain) in (0..60).map(|seed| (seed, Chain::of(seed))) {
        let mut game = Game::new(chain.pack(), seed).unwrap();
        let mut bot = Bot::new(Temperament::Casual, game.view(SEAT), seed);
        for other_seed in 0..300 {
            let twin = game.view(SEAT).knowledge().imagine(other_seed);
            let expected = bot.clone().command(twin.view(SEAT));
            let command = bot.command(game.view(SEAT));
            assert_eq!(command, expected, "{seed} {:?}", chain.names);
            let Ok(command) = command else { break };
            game.apply(SEAT, command, &mut Events::default()).unwrap();
        }
    }
}
