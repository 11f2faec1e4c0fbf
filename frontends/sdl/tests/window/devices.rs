//! The keyboard, the mouse and the controller, each alone.

use tomlquest_engine::game::{Outcome, Scene};
use tomlquest_engine::pack::Direction;
use tomlquest_sdl::{Control, Input};

use crate::Bench;

/// How one device follows the goal on the map, and chooses a label elsewhere.
struct Device {
    follow_goal: fn(&mut Bench),
    choose: fn(&mut Bench, &str),
    back: fn(&mut Bench),
}

/// Plays from the title to the end, choosing in each menu what leads to the goal.
fn finish_the_game(device: &Device) {
    // Short levels, since each frame is painted.
    let settings = (2..=10).map(|level| format!("levels.{level}.xp=20").parse().unwrap());
    let mut bench =
        Bench::with(|options| (options.seed, options.settings) = (None, settings.collect()));
    bench.app.resize((640, 480));
    (device.choose)(&mut bench, "New game: Classic");
    (device.choose)(&mut bench, "Normal");
    for _ in 0..3000 {
        bench.frame(0);
        let screen = bench.app.screen();
        let Some(wanted) = screen.goal.as_ref().and_then(|goal| goal.request.as_ref()) else {
            break;
        };
        let entry = screen
            .menu
            .iter()
            .find(|entry| entry.refusal.is_none() && entry.leads_to(wanted))
            .map(|entry| entry.label.clone());
        match (bench.app.focus(), entry) {
            (None, _) => (device.follow_goal)(&mut bench),
            (Some("Continue"), _) | (_, None) => (device.back)(&mut bench),
            (_, Some(label)) => (device.choose)(&mut bench, &label),
        }
    }
    assert_eq!(bench.app.driver().view().scene(), Scene::Over(Outcome::Won));
}

fn choose_with(bench: &mut Bench, label: &str, press: fn(&mut Bench, Control)) {
    bench.frame(0);
    for _ in 0..60 {
        if bench.app.focus() == Some(label) {
            return press(bench, Control::Confirm);
        }
        press(bench, Control::Move(Direction::Down));
    }
    panic!("the focus never reaches {label}");
}

fn key(bench: &mut Bench, control: Control) {
    bench.keys(match control {
        Control::Confirm => "Return",
        Control::Back => "Escape",
        _ => "S",
    });
}

fn button(bench: &mut Bench, control: Control) {
    bench.input(Input::Button(control, true));
    bench.input(Input::Button(control, false));
    bench.settle();
}

#[test]
fn the_keyboard_alone_finishes_the_game() {
    finish_the_game(&Device {
        follow_goal: |bench| key(bench, Control::Confirm),
        choose: |bench, label| choose_with(bench, label, key),
        back: |bench| key(bench, Control::Back),
    });
}

#[test]
fn a_controller_alone_finishes_the_game() {
    finish_the_game(&Device {
        follow_goal: |bench| button(bench, Control::Confirm),
        choose: |bench, label| choose_with(bench, label, button),
        back: |bench| button(bench, Control::Back),
    });
}

#[test]
fn the_mouse_alone_finishes_the_game() {
    let choose = |bench: &mut Bench, label: &str| {
        bench.input(Input::Wheel(-100));
        bench.frame(0);
        while bench
            .app
            .choices()
            .find(|(other, _)| other.starts_with(label))
            .is_some_and(|(_, (_, y))| y > 300)
        {
            let before: Vec<_> = bench.app.choices().map(|(_, point)| point).collect();
            bench.input(Input::Wheel(1));
            bench.frame(0);
            if bench.app.choices().map(|(_, point)| point).eq(before) {
                break;
            }
        }
        bench.click(label);
    };
    finish_the_game(&Device {
        follow_goal: |bench| bench.click("Goal"),
        choose,
        back: |bench| bench.click("×"),
    });
}

#[test]
fn a_click_walks_to_a_tile_or_acts_on_a_thing_and_a_key_stops_the_walk() {
    let mut bench = Bench::new();
    let (x, y) = bench.pos();
    let click = |bench: &mut Bench, pos| {
        bench.frame(0);
        let (x, y) = bench.app.pixel_of(pos).unwrap();
        bench.input(Input::Click(x, y));
    };
    click(&mut bench, tomlquest_engine::pack::Pos::new(x + 4, y));
    bench.input(Input::Key("Escape", true));
    bench.settle();
    assert_eq!(bench.app.driver().view().turn(), 1);
    let view = bench.app.driver().view();
    let artisan = view
        .world()
        .things()
        .find(|(_, thing)| view.pack()[thing.kind].npc.is_some())
        .unwrap()
        .1
        .pos;
    click(&mut bench, artisan);
    bench.settle();
    assert!(matches!(bench.app.driver().view().scene(), Scene::Npc(_)));
}

#[test]
fn quick_taps_are_all_taken_and_a_held_key_walks_until_something_is_in_the_way() {
    let mut bench = Bench::new();
    let start = bench.pos();
    for key in ["D", "A", "D"] {
        bench.input(Input::Key(key, true));
        bench.input(Input::Key(key, false));
    }
    bench.frames(60);
    assert_eq!((bench.pos(), bench.app.driver().view().turn()), ((start.0 + 1, start.1), 3));
    bench.input(Input::Key("Right", true));
    bench.frames(300);
    let view = bench.app.driver().view();
    assert!(
        bench.pos().0 == start.0 + 2
            && !view.tile_towards(Direction::Right).unwrap().is_free()
            && view.scene() == Scene::Explore
    );
}

#[test]
fn an_item_is_used_from_the_bag_and_a_disabled_button_does_nothing() {
    let mut bench =
        Bench::with(|options| options.settings = vec!["player.kit.potion-1=2".parse().unwrap()]);
    let potions = |bench: &Bench| bench.app.driver().view().player().bag.stacks().len() - 4;
    bench.keys("I Right Right Right Right Return Return");
    assert_eq!((bench.app.focus(), potions(&bench)), (Some("Use"), 2));
    bench.keys("Down Return");
    assert_eq!(potions(&bench), 1);
}

#[test]
fn attacking_once_too_often_does_not_start_a_new_game_or_a_walk() {
    for (setting, scene) in
        [("on_defeat=['win']", Scene::Over(Outcome::Won)), ("xp=1", Scene::Explore)]
    {
        let settings = ["hp=2", setting]
            .map(|value| format!("monsters.null-pointer.{value}").parse().unwrap());
        let mut bench = Bench::with(|options| options.settings = settings.into());
        bench.script("fight null pointer");
        let turn = bench.app.driver().view().turn();
        for _ in 0..if scene == Scene::Explore { 4 } else { 30 } {
            bench.frame(200);
            bench.input(Input::Key("Return", true));
        }
        let view = bench.app.driver().view();
        assert_eq!((view.scene(), view.turn()), (scene, turn));
    }
}

#[test]
fn numbers_do_nothing_on_the_map_where_none_is_shown() {
    let mut bench = Bench::new();
    bench.keys("1 2 3 4 5 6");
    assert_eq!((bench.app.driver().view().turn(), bench.app.focus()), (0, None));
}
