//! Fingers alone, on a phone's screen.

use tomlquest_engine::game::{Outcome, Scene};
use tomlquest_screens::prompt::Request;
use tomlquest_sdl::{Input, Rect, Touch};

use crate::Bench;

const UPRIGHT: (u32, u32) = (720, 1120);
const SIDEWAYS: (u32, u32) = (1320, 660);

fn phone(pack: &str, size: (u32, u32), settings: &[&str]) -> Bench {
    let mut bench = Bench::with(|options| {
        (options.pack, options.is_in_page) = (Some(pack.into()), true);
        options.settings = settings.iter().map(|it| it.parse().unwrap()).collect();
        options.outside.network = None;
    });
    bench.app.resize(size);
    bench.app.set_least_type(30);
    bench.app.expect_touch();
    bench
}

impl Bench {
    fn area_of(&mut self, label: &str) -> Option<Rect> {
        self.frame(0);
        self.app.targets().find(|(other, _)| other.starts_with(label)).map(|(_, area)| area)
    }

    fn finger(&mut self, finger: i32, touch: Touch, point: (i32, i32)) {
        self.input(Input::Finger(finger, touch, point));
    }

    #[track_caller]
    fn tap_on(&mut self, label: &str) {
        let point = self.area_of(label).unwrap_or_else(|| panic!("no {label}")).centre();
        self.finger(0, Touch::Down, point);
        self.finger(0, Touch::Up, point);
        self.settle();
    }
}

#[test]
#[ignore = "long: CI runs it"]
fn taps_alone_win_a_game_either_way_up() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut bench = phone("malloc-world", size, &[]);
        bench.script("hints step");
        bench.settle();
        let mut taps = 0..5000;
        while !matches!(bench.app.driver().view().scene(), Scene::Over(_)) {
            let labels = ["OK", bench.app.focus().unwrap_or("OK"), "×", "Attack"];
            let target = |label: &str| bench.app.targets().find(|it| it.0.starts_with(label));
            // There is none while a foe is falling.
            let found = labels.into_iter().find_map(target).map(|it| it.1.centre());
            if let Some(point) = found {
                bench.finger(0, Touch::Down, point);
                bench.finger(0, Touch::Up, point);
            }
            bench.settle();
            assert!(taps.next().is_some(), "it goes round in circles");
        }
        assert_eq!(bench.app.driver().view().scene(), Scene::Over(Outcome::Won));
    }
}

#[test]
fn a_thumb_walks_while_it_is_on_the_pad_and_turns_as_it_slides() {
    let mut bench = phone("malloc-world", UPRIGHT, &["zones.zone-1.wall_percent=0"]);
    let (pad, (x, y)) = (bench.area_of("+").unwrap(), bench.pos());
    let way = tomlquest_engine::pack::Direction::Right;
    assert!(bench.app.driver().view().can_step(way));
    bench.finger(7, Touch::Down, (pad.right() - 9, pad.centre().1));
    bench.frames(30);
    let (further, _) = bench.pos();
    bench.finger(7, Touch::Moved, (pad.x - 40, pad.centre().1));
    bench.frames(12);
    bench.finger(7, Touch::Cancelled, (0, 0));
    let stopped = bench.pos();
    bench.frames(60);
    assert!(
        further > x && stopped.0 < further && stopped.1 == y && bench.pos() == stopped,
        "{x} {further} {stopped:?}"
    );
}

#[test]
fn a_drag_scrolls_and_a_finger_that_rests_chooses_nothing() {
    let mut bench = phone("malloc-world", SIDEWAYS, &["player.kit.fir=9", "player.kit.stone=9"]);
    bench.script("visit artisan");
    bench.tap_on("Craft");
    let first = bench.area_of("Stone sword").unwrap().centre();
    let second = bench.area_of("Stone spear").unwrap().centre();
    bench.finger(0, Touch::Down, second);
    bench.frame(600);
    bench.finger(0, Touch::Up, second);
    assert_eq!(
        (bench.app.focus(), bench.app.screen().title.as_str()),
        (Some("Stone spear"), "Craft")
    );
    bench.finger(0, Touch::Down, second);
    [60, 300]
        .into_iter()
        .for_each(|rise| bench.finger(0, Touch::Moved, (first.0, second.1 - rise)));
    bench.finger(0, Touch::Up, first);
    assert_eq!((bench.area_of("Stone sword"), bench.app.screen().title.as_str()), (None, "Craft"));
}

#[test]
fn one_thumb_steers_while_the_other_sets_a_bomb() {
    let mut bench = phone("bomber", UPRIGHT, &[]);
    let (pad, button, start) =
        (bench.area_of("+").unwrap(), bench.area_of("OK").unwrap(), bench.pos());
    bench.finger(1, Touch::Down, (pad.centre().0, pad.y + 9));
    bench.frames(4);
    bench.finger(2, Touch::Down, button.centre());
    bench.frames(20);
    assert!(bench.pos() != start && bench.app.driver().view().fuses().len() == 1);
}

#[test]
fn touching_its_lanes_strikes_a_chord() {
    let mut bench = phone("keyboard-hero", SIDEWAYS, &[]);
    bench.script("visit organist, 1");
    let mut struck = None;
    while let Some(song) = bench.app.driver().view().performance().filter(|it| it.beat < 30) {
        let (row, beat) = (song.row(song.beat), song.beat);
        if row.is_head() && struck.replace(beat) != Some(beat) {
            let lanes = (0..5).filter(|&lane| row.chord.has(lane));
            let points = Vec::from_iter(
                lanes.map(|it| bench.area_of(&(it + 1).to_string()).unwrap().centre()),
            );
            (0..5).for_each(|finger| bench.finger(finger, Touch::Up, (0, 0)));
            (0..).zip(points).for_each(|(finger, point)| bench.finger(finger, Touch::Down, point));
        }
        bench.frame(40);
    }
    let tally = &bench.app.driver().view().performance().unwrap().tallies[0];
    assert!(tally.hits > 10 && tally.streak == tally.hits, "{tally:?}");
}

#[test]
fn a_page_has_files_in_its_menus_and_no_way_to_quit_or_host() {
    let mut bench = phone("sheriff", (1280, 720), &[]);
    bench.app.set_least_type(0);
    bench.app.request(Request::Title(None), 0);
    bench.app.request(Request::Yes, 0);
    bench.frame(0);
    let labels = Vec::from_iter(bench.app.choices().map(|(label, _)| label.to_owned()));
    assert!(
        labels.iter().all(|it| !it.starts_with("Quit") && !it.contains("together")),
        "{labels:?}"
    );
    bench.click("Load from a file");
    assert_eq!(bench.app.take_wish(), Some(tomlquest_sdl::Wish::Upload));
}
