//! A model of progress. Two programs play, save, load, meet edits and are killed at random, and every
//! point that was saved or left must still be in a file, or behind one that is.

use std::collections::{BTreeMap, BTreeSet};

use tomlquest_driver::Driver;
use tomlquest_engine::save::{checksum, world_checksum};

use crate::Desk;

/// A state of a game.
type Point = (u32, u32);

fn point(driver: &Driver) -> Point {
    (checksum(driver.game()), world_checksum(driver.game()))
}

struct Program {
    driver: Driver,
    /// Whether it has moved since it was begun.
    has_played: bool,
    /// Where it has been since then, and when.
    way: Vec<(u64, Point)>,
}

struct Model {
    desk: Desk,
    random: u64,
    now: u64,
    /// The points from which one command leads to each.
    parents: BTreeMap<Point, BTreeSet<Point>>,
    owed: BTreeSet<Point>,
}

impl Model {
    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 33) as usize % bound
    }

    fn write_pack(&self, most_gold: u32) {
        self.desk.write(
            "pack/pack.toml",
            &format!(
                "pack.id = 'p'\nterrain.f = {{}}\ncounters.gold.max = {most_gold}\nplayer.kit.purse = 999
                items.purse = {{ stack = 999, on_use = [{{ add = {{ gold = [1, 9] }} }}] }}
                portals.door.between = ['a', 'b']
                zones.a = {{ floor = 'f', legend = {{ d = 'door' }}, map = '@d' }}
                zones.b = {{ floor = 'f', legend = {{ d = 'door' }}, map = '.d' }}"
            ),
        );
    }

    fn saves(&self) -> Vec<String> {
        self.desk.files().into_iter().filter(|name| name.ends_with(".toml")).collect()
    }

    fn any_save(&mut self) -> Option<String> {
        let saves = self.saves();
        (!saves.is_empty()).then(|| saves[self.below(saves.len())].clone())
    }

    fn start(&mut self) -> Program {
        let (load, seed, is_trial) =
            (self.any_save().filter(|_| self.below(4) > 0), self.below(999), self.below(5) == 0);
        let started = self.desk.try_start(|options| {
            (options.pack, options.seed) =
                (Some(self.desk.path("pack").display().to_string()), Some(seed as u64));
            options.load = load.map(|name| self.desk.path(&name));
            options.settings.extend(is_trial.then(|| "levels.1.hp=5".parse().unwrap()));
        });
        Program { driver: started.unwrap().0, has_played: false, way: Vec::new() }
    }

    fn act(&mut self, program: &mut Program) {
        let before = point(&program.driver);
        let line = match self.below(20) {
            0..=9 => ["use purse", "wait", "right"][self.below(3)].to_owned(),
            10..=12 => format!("save {}", ["a", "b", "autosave"][self.below(3)]),
            13 | 14 => format!("load {}", self.any_save().unwrap_or_default()),
            15 => "new".to_owned(),
            16 => {
                let most_gold = [3, 999][self.below(2)];
                self.write_pack(most_gold);
                "reload".to_owned()
            }
            17 => "quit".to_owned(),
            _ => {
                let is_old = |&&(then, _): &&(u64, Point)| then + 60_000 <= self.now;
                self.owed.extend(program.way.iter().rfind(is_old).map(|&(_, point)| point));
                return *program = self.start();
            }
        };
        let mut reply = program.driver.submit(&line).unwrap();
        if reply.refusal.as_ref().is_some_and(|reason| reason.contains("`yes`")) {
            reply = program.driver.submit("yes").unwrap();
        }
        let after = point(&program.driver);
        match line.split(' ').next().unwrap() {
            _ if reply.refusal.is_some() => assert_eq!(before, after),
            "use" | "wait" | "right" => {
                self.parents.entry(after).or_default().insert(before);
                program.has_played = true;
                program.way.push((self.now, after));
            }
            "save" => _ = self.owed.insert(after),
            "reload" if before == after => {}
            verb => {
                self.owed.extend(program.has_played.then_some(before));
                (program.has_played, program.way) = (false, Vec::new());
                if verb == "quit" {
                    *program = self.start();
                }
            }
        }
    }
}

#[test]
fn the_furthest_point_of_every_game_that_was_saved_or_left_can_still_be_loaded() {
    for seed in 0..12 {
        let mut model = Model {
            desk: Desk::new(),
            random: seed,
            now: 0,
            parents: BTreeMap::new(),
            owed: BTreeSet::new(),
        };
        model.write_pack(999);
        let mut programs = [model.start(), model.start()];
        for _ in 0..150 {
            let which = model.below(2);
            model.act(&mut programs[which]);
            for _ in 0..model.below(25) {
                programs
                    .iter_mut()
                    .for_each(|it| assert_eq!(it.driver.autosave_on_time(model.now), None));
                model.now += 1000;
            }
        }
        model.write_pack(999);
        let mut pile: Vec<Point> =
            model.saves().iter().map(|name| point(&model.desk.load(name, &[]).0)).collect();
        let mut reached = BTreeSet::new();
        while let Some(point) = pile.pop() {
            if reached.insert(point) {
                pile.extend(model.parents.get(&point).into_iter().flatten());
            }
        }
        assert!(model.owed.len() > 10 && model.owed.is_subset(&reached), "seed {seed}");
    }
}
