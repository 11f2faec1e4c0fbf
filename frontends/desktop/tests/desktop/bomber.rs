//! The bomber pack: its three recorded scenarios, and each of its rules.

use serde_json::{Value, json};
use tomlquest_driver::library::Library;
use tomlquest_driver::replay::replay;

use crate::field::Field;
use crate::{Desk, owned};

const PLAIN: &str = "pack = { id = 'field', extends = 'bomber' }";

/// The recordings were made when the Baron threw like this, and any other way draws other dice.
const AS_RECORDED: [&str; 3] = [
    "skills.throw-barrel.effects=[{ spawn = { barrel = 1 }, area = 'target', range = 32 }]",
    "skills.throw-flame.effects=[{ spawn = { ember = 1 }, area = 'target', range = 32, blast = 5, through_walls = true }]",
    "devices.ember.effects=[{ spawn = { flame = 1 } }]",
];

/// A recording, played up to one event after another.
struct Scenario {
    field: Field,
    lines: std::str::Lines<'static>,
    /// All that has happened since the last stop.
    told: Vec<Value>,
}

impl Scenario {
    fn of(recording: &'static str) -> Self {
        let desk = Desk::new();
        desk.write("game.rec", recording);
        replay("game.rec", &desk.read("game.rec"), Library::default(), None, Default::default())
            .unwrap();
        let seed = recording.lines().find_map(|line| line.strip_prefix("# seed ")).unwrap();
        let mut field = Field::of(PLAIN, &AS_RECORDED);
        field.play(&format!("new {seed}"));
        Self { field, lines: recording.lines(), told: Vec::new() }
    }

    /// Plays until an event has all of these keys, and gives the commands that were not waits.
    #[track_caller]
    fn until(&mut self, wanted: Value) -> Vec<&'static str> {
        let (mut commands, keys) = (Vec::new(), wanted.as_object().unwrap());
        self.told.clear();
        while !self.told.iter().any(|event| keys.iter().all(|(key, value)| event[key] == *value)) {
            let line = self
                .lines
                .find(|line| !line.starts_with('#'))
                .unwrap_or_else(|| panic!("no {wanted}"));
            self.told.extend(self.field.play(line).events.clone());
            commands.extend((line != "wait").then_some(line));
        }
        commands
    }

    fn count(&self, kind: &str, key: &str, value: &str) -> usize {
        self.told.iter().filter(|event| event["type"] == kind && event[key] == value).count()
    }

    /// The next hit is by this, and leaves so many lives.
    #[track_caller]
    fn loses_a_life(&mut self, by: &str, lives: u64) -> Vec<&'static str> {
        let commands = self.until(json!({ "type": "damaged", "who": "player" }));
        let hit =
            self.told.iter().find(|event| event["type"] == "damaged" && event["who"] == "player");
        assert_eq!((&hit.unwrap()["by"], self.field.counter("lives")), (&json!(by), lives));
        commands
    }

    fn menu(&mut self) -> Vec<String> {
        self.field.driver.screen().menu.into_iter().map(|entry| entry.label).collect()
    }

    fn map(&self) -> Value {
        let view = self.field.driver.view();
        tomlquest_driver::json::zone_rows(view, view.actor().zone)
    }
}

#[test]
fn a_first_bomb_breaks_one_block_and_the_game_is_won_with_three_lives() {
    let mut game = Scenario::of(include_str!("../samples/bomber-1.txt"));
    let blocks = |game: &Scenario| [game.field.tile(11, 10), game.field.tile(12, 9)];
    assert_eq!(
        (game.field.counter("lives"), blocks(&game)),
        (3, ["crate", "pillar"].map(String::from))
    );

    let commands = game.until(json!({ "type": "went_off", "id": "bomb" }));
    assert_eq!(commands, ["up", "left", "cast set-bomb", "right", "down"]);
    assert_eq!(
        (game.count("cracked", "id", "crate"), game.count("damaged", "who", "player")),
        (1, 0)
    );
    assert!(matches!(blocks(&game), [broken, whole] if broken != "crate" && whole == "pillar"));

    game.until(json!({ "type": "won" }));
    assert!(["reach", "satchel", "boots"].iter().all(|id| game.field.counter(id) > 0));
    assert_eq!((game.count("met", "id", "princess"), game.field.counter("lives")), (1, 3));
    assert_eq!(game.menu()[..3], ["Next: The Cellar", "Play again", "New game"]);
}

#[test]
fn a_life_is_lost_to_a_flame_and_armour_and_the_hammer_win_the_game() {
    let mut game = Scenario::of(include_str!("../samples/bomber-2.txt"));
    let (map, spawn) = (game.map(), game.field.place());
    game.loses_a_life("flame", 2);
    assert!(game.count("cracked", "id", "crate") > 0);
    assert_eq!((game.map(), game.field.place()), (map, spawn));

    game.until(json!({ "type": "afflicted", "status": "armoured" }));
    game.until(json!({ "type": "afflicted", "status": "invincible" }));
    assert_eq!((game.count("cured", "status", "armoured"), game.field.counter("lives")), (1, 2));
    let hit_on = game.field.number("turn");
    game.until(json!({ "type": "cured", "status": "invincible" }));
    let turns = game.field.number("turn") - hit_on;
    assert_eq!(turns.div_ceil(game.field.number("turns_per_second")), 5);

    game.until(json!({ "type": "afflicted", "status": "hammering" }));
    for _ in 0..2 {
        game.until(json!({ "type": "damaged", "who": "flame", "by": "player" }));
        assert!(game.count("defeated", "id", "flame") > 0);
    }
    game.until(json!({ "type": "won" }));
    assert_eq!(game.field.counter("lives"), 2);
}

#[test]
fn a_bomb_a_flame_and_a_barrel_each_take_a_life() {
    let mut game = Scenario::of(include_str!("../samples/bomber-3.txt"));
    assert_eq!(game.loses_a_life("bomb", 2), ["cast set-bomb"]);
    game.loses_a_life("flame", 1);
    let (x, y) = game.field.place();
    assert!(game.until(json!({ "type": "appeared", "id": "barrel", "x": x, "y": y })).is_empty());
    assert_eq!(game.field.get("threats"), json!([[x, y]]));
    assert!(game.loses_a_life("barrel", 0).is_empty());
    assert_eq!(game.field.get("scene"), "lost");
    assert!(
        ["New game", "Title screen"].iter().all(|label| game.menu().contains(&label.to_string()))
    );
}

/// Blocks leave nothing, and `f` is a flame that stands still.
fn field(map: &str) -> Field {
    let legend = [
        ('o', "pillar"),
        ('1', "crate"),
        ('3', "strongbox"),
        ('f', "pilot"),
        ('+', "more-reach"),
        ('b', "more-bombs"),
        ('s', "more-speed"),
        ('a', "armour"),
        ('h', "hammer"),
    ];
    let legend: Vec<String> = legend
        .iter()
        .filter(|(glyph, _)| map.contains(*glyph))
        .map(|(glyph, id)| format!("'{glyph}' = '{id}'"))
        .collect();
    let overlay = format!(
        "{PLAIN}\nplayer.start = 'field'\nterrain.block.on_break = []\n\
        monsters.pilot = {{ hp = 1, on_touch = [{{ damage = 1 }}] }}\n\
        [zones.field]\nfloor = 'grass'\nwall = 'wall'\nlegend = {{ {} }}\nmap = '''\n{}'''",
        legend.join(", "),
        map.replace(' ', "\n")
    );
    Field::of(&overlay, &[])
}

/// Steps with commas between them, each waited out.
fn run(field: &mut Field, ways: &str) {
    for way in ways.split(", ") {
        let busy = field.play(way).number("player/busy");
        field.play(&format!("wait {busy}"));
    }
}

fn threats(field: &mut Field) -> Vec<(u64, u64)> {
    let mut tiles: Vec<(u64, u64)> = serde_json::from_value(field.get("threats")).unwrap();
    tiles.sort();
    tiles
}

#[test]
fn only_a_wait_takes_a_turn_and_a_step_keeps_the_player_busy_for_six() {
    let mut field = field("@s...");
    assert_eq!((field.play("right").number("turn"), field.counter("boots")), (0, 1));
    field.play("wait 5").refuses("right");
    assert_eq!(field.play("wait, right").number("player/busy"), 5, "with boots");
}

#[test]
fn a_blast_is_a_cross_that_pillars_stop_and_reach_lengthens() {
    let mut field = field("..... ..... .@+.. ..o.. .....");
    assert_eq!(threats(field.play("set-bomb")), [(0, 2), (1, 1), (1, 2), (1, 3), (2, 2)]);
    field.play("new");
    run(&mut field, "right");
    assert_eq!(
        threats(field.play("set-bomb")),
        [(0, 2), (1, 2), (2, 0), (2, 1), (2, 2), (2, 3), (3, 2), (4, 2)]
    );
}

#[test]
fn a_strongbox_takes_three_blasts() {
    let mut field = field("3@..");
    for left in [2, 1, 0] {
        assert_eq!(field.tile(0, 0), "strongbox");
        field.play("set-bomb");
        run(&mut field, "right, right");
        assert_eq!(field.play("wait 60").told("cracked", "hp"), [left]);
        run(&mut field, "left, left");
    }
    assert_eq!(field.tile(0, 0), "grass");
}

#[test]
fn a_bomb_is_solid_sets_off_the_next_and_kills_flames() {
    let mut field = field("@b... .f...");
    field.play("set-bomb");
    run(&mut field, "right");
    field.refuses("left");
    field.play("set-bomb");
    run(&mut field, "right, right");
    field.refuses("set-bomb");
    assert_eq!(field.play("wait 54").told("went_off", "id"), ["bomb"]);
    assert_eq!(field.play("wait").told("defeated", "id"), ["pilot"]);
    assert_eq!((field.counter("bombs"), field.counter("lives")), (2, 3));
}

#[test]
fn nothing_hurts_for_five_seconds_after_armour_has_taken_a_hit() {
    let mut field = field("@af");
    run(&mut field, "right");
    assert_eq!(field.play("right").get("player/statuses/invincible"), 150);
    assert_eq!(field.play("wait 144, right").counter("lives"), 3);
    assert_eq!(field.play("wait 6, right").counter("lives"), 2);
}

#[test]
fn the_hammer_breaks_blocks_and_kills_flames_for_six_seconds() {
    let mut field = field("@h1.1 .f...");
    run(&mut field, "right");
    assert_eq!([field.tile(2, 0), field.tile(1, 1)], ["grass"; 2]);
    field.play("wait 174");
    run(&mut field, "right, right");
    assert_eq!(field.tile(4, 0), "crate");
}

#[test]
fn a_hit_takes_the_power_ups_and_puts_back_what_was_broken() {
    let mut field = field("@+1f");
    run(&mut field, "right");
    field.play("set-bomb, wait 72");
    assert_eq!((field.counter("lives"), field.counter("reach"), field.place()), (2, 0, (0, 0)));
    assert_eq!([1, 2, 3].map(|x| field.tile(x, 0)), ["more-reach", "crate", "pilot"]);
}

#[test]
fn every_level_leaves_room_to_set_a_first_bomb_and_get_clear() {
    let mut field = Field::of(PLAIN, &[]);
    for (level, zone) in [(1, "yard"), (2, "cellar"), (3, "tower")] {
        for seed in 0..5 {
            field.play(&format!("new level-{level}, new {seed}"));
            run(&mut field, "up, left");
            field.play("set-bomb");
            run(&mut field, "right, down");
            assert_eq!(field.play("wait 60").told("cracked", "hp"), [0]);
            assert_eq!((field.get("player/zone"), field.counter("lives")), (zone.into(), 3));
        }
    }
}

#[test]
fn an_edit_reaches_a_bomb_that_is_already_lit() {
    let mut field = field("@...");
    field.play("set-bomb, wait 2");
    field.desk.write("field/fuse.toml", "devices.bomb.lasts = 10");
    assert_eq!(
        field.play("reload").get("devices"),
        json!([{ "id": "bomb", "x": 0, "y": 0, "turns": 10 }])
    );
}

#[test]
fn the_manuals_overlay_gives_malloc_world_a_bomb_that_breaks_rocks() {
    let manual = include_str!("../../../../docs/real-time.md");
    let overlay = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let pit = "[zones.pit]\nfloor = 'meadow'\nlegend = { r = 'rock-1' }\nmap = '''\nr@..\nrr.r'''";
    let mut field = Field::of(&format!("{overlay}\n{pit}"), &["player.start=pit"]);
    field.play("use bomb, right, right");
    assert_eq!((field.number("turn"), owned(&field.driver, "stone")), (3, 0));
    assert_eq!(field.play("wait").told("cleared", "id"), ["rock-1"; 3]);
    assert!(owned(&field.driver, "stone") >= 3 && field.tile(3, 1) == "rock-1");
    assert_eq!(field.number("player/hp"), 100);
}
