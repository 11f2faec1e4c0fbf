//! From the page's events to the game's inputs. Points are in the canvas's pixels.

use tomlquest_engine::pack::Direction;
use tomlquest_sdl::{Control, Input, Touch};
use wasm_bindgen::prelude::*;

use crate::browser::now_ms;
use crate::game::Game;

/// By their numbers in the standard layout of the Gamepad API.
const BUTTONS: [Option<Control>; 16] = [
    Some(Control::Confirm),
    Some(Control::Back),
    Some(Control::Wait),
    Some(Control::Bag),
    Some(Control::Recipes),
    Some(Control::Skills),
    None,
    None,
    Some(Control::Map),
    Some(Control::Menu),
    Some(Control::Face),
    Some(Control::Explore),
    Some(Control::Move(Direction::Up)),
    Some(Control::Move(Direction::Down)),
    Some(Control::Move(Direction::Left)),
    Some(Control::Move(Direction::Right)),
];

impl Game {
    fn give(&mut self, input: Input<'_>) {
        self.app.input(input, now_ms());
    }
}

#[wasm_bindgen]
impl Game {
    /// A key, named for its place as the window names it.
    pub fn key(&mut self, place: &str, is_down: bool) {
        self.give(Input::Key(place, is_down));
    }

    /// A controller's button.
    pub fn button(&mut self, number: usize, is_down: bool) {
        if let Some(&Some(control)) = BUTTONS.get(number) {
            self.give(Input::Button(control, is_down));
        }
    }

    /// The mouse has moved, or with no point, has left.
    pub fn point(&mut self, x: Option<i32>, y: Option<i32>) {
        self.give(Input::Point(x.zip(y)));
    }

    /// One of its buttons was pressed.
    pub fn click(&mut self, x: i32, y: i32, is_main: bool) {
        self.give(if is_main { Input::Click(x, y) } else { Input::OtherClick });
    }

    /// Its wheel turned so many notches down.
    pub fn wheel(&mut self, notches: i32) {
        self.give(Input::Wheel(notches));
    }

    /// A finger, with the type of its pointer event.
    pub fn finger(&mut self, id: i32, event: &str, x: i32, y: i32) {
        let touch = match event {
            "pointerdown" => Touch::Down,
            "pointermove" => Touch::Moved,
            "pointerup" => Touch::Up,
            _ => Touch::Cancelled,
        };
        self.give(Input::Finger(id, touch, (x, y)));
    }

    /// The screen is one that is mostly touched.
    pub fn expect_touch(&mut self) {
        self.app.expect_touch();
    }

    /// Alt and Enter.
    pub fn switch_full_screen(&mut self) {
        self.give(Input::FullScreen);
    }
}
