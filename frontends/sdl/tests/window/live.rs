//! A game in real time.

use tomlquest_engine::pack::Direction;
use tomlquest_sdl::{Control, Input};

use crate::Bench;

/// In an empty yard, with the Baron asleep.
fn yard() -> Bench {
    let settings = [
        "monsters.baron.skills=[]",
        "zones.yard.legend.1=grass",
        "zones.yard.legend.2=grass",
        "groups.yard-clutter.weights={ crate = 0, bricks = 0 }",
    ];
    let mut bench = Bench::with(|options| {
        options.pack = Some("bomber".into());
        options.settings = settings.map(|setting| setting.parse().unwrap()).into();
    });
    bench.app.resize((640, 480));
    bench.frame(0);
    bench
}

impl Bench {
    fn turn(&self) -> u64 {
        self.app.driver().view().turn()
    }

    pub fn tap(&mut self, key: &str) {
        [true, false].into_iter().for_each(|is_down| self.input(Input::Key(key, is_down)));
    }
}

#[test]
fn a_held_key_runs_as_far_at_any_frame_rate() {
    for frame_ms in [5, 16, 50, 200] {
        let mut bench = yard();
        bench.tap("Up");
        bench.input(Input::Key("Left", true));
        (0..1600 / frame_ms).for_each(|_| _ = bench.frame(frame_ms));
        assert_eq!((bench.turn(), bench.pos()), (48, (5, 10)), "{frame_ms} ms");
    }
}

#[test]
fn a_stall_is_not_made_up_for() {
    let mut bench = yard();
    bench.tap("Space");
    bench.frame(60_000);
    assert_eq!((bench.turn(), bench.app.driver().view().fuses().len()), (1, 1));
}

#[test]
fn taps_within_one_frame_are_all_taken() {
    let mut bench = yard();
    ["Up", "Left", "Left"].into_iter().for_each(|key| bench.tap(key));
    bench.frames(60);
    assert_eq!(bench.pos(), (11, 10));
}

#[test]
fn a_bomb_waits_for_the_steps_that_were_tapped_before_it() {
    let mut bench = yard();
    ["Up", "Left", "Space"].into_iter().for_each(|key| bench.tap(key));
    bench.frames(30);
    let view = bench.app.driver().view();
    assert_eq!(
        view.world()
            .devices(view.actor().zone)
            .map(|(_, bomb)| (bomb.pos.x, bomb.pos.y))
            .collect::<Vec<_>>(),
        [(12, 10)]
    );
}

#[test]
fn two_held_keys_take_the_next_turning() {
    let mut bench = yard();
    bench.input(Input::Key("Up", true));
    bench.input(Input::Key("Left", true));
    bench.frames(20);
    assert_eq!(bench.pos(), (12, 10));
}

#[test]
fn a_step_is_drawn_between_its_tiles() {
    let mut bench = yard();
    bench.tap("Up");
    let frames: std::collections::HashSet<Vec<u32>> =
        (0..10).map(|_| bench.frame(16).rows().flatten().copied().collect()).collect();
    assert_eq!(frames.len(), 10);
}

#[test]
fn a_controller_runs_and_sets_a_bomb() {
    let mut bench = yard();
    bench.input(Input::Button(Control::Confirm, true));
    bench.input(Input::Button(Control::Move(Direction::Up), true));
    bench.frames(20);
    assert_eq!((bench.pos(), bench.app.driver().view().fuses().len()), ((13, 9), 1));
}

#[test]
fn the_menu_and_a_lost_focus_pause_the_game_and_let_go_of_the_keys() {
    for pause in [Input::Key("Escape", true), Input::Button(Control::Menu, true), Input::Blur] {
        let mut bench = yard();
        bench.input(Input::Key("Up", true));
        bench.input(pause);
        bench.frames(30);
        assert_eq!(bench.turn(), 0);
        bench.tap("Escape");
        bench.frame(0);
        (0..10).for_each(|_| _ = bench.frame(100));
        assert_eq!((bench.turn(), bench.pos()), (30, (13, 10)));
    }
}
