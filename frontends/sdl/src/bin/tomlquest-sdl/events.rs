//! From SDL's events to the game's inputs.

use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseButton;
use tomlquest_engine::pack::Direction;
use tomlquest_sdl::{Control, Input};

/// A stick presses past the first, and lets go only under the second, so that it does not chatter.
const STICK_PRESSES: i32 = 18_000;
const STICK_RELEASES: i32 = 11_000;

/// The places that SDL has no name for.
const UNNAMED: [(Scancode, &str); 6] = [
    (Scancode::NonUsBackslash, "ISO"),
    (Scancode::International1, "Ro"),
    (Scancode::International2, "Kana"),
    (Scancode::International3, "Yen"),
    (Scancode::International4, "Henkan"),
    (Scancode::International5, "Muhenkan"),
];

/// What the key at a place is called on this keyboard: the place `W` is "Z" on a French one.
pub fn key_label(place: &str) -> String {
    let unnamed = UNNAMED.iter().find(|&&(_, name)| name == place).map(|&(code, _)| code);
    let key = unnamed.or_else(|| Scancode::from_name(place)).and_then(Keycode::from_scancode);
    key.map(Keycode::name).filter(|name| !name.is_empty()).unwrap_or_else(|| place.to_owned())
}

/// With NumLock off, the keypad has the arrows that are printed on it. A Mac has no NumLock.
fn name_of(place: Scancode, held: Mod) -> &'static str {
    use Scancode::{Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9};
    let has_arrows = !held.contains(Mod::NUMMOD) && !cfg!(target_os = "macos");
    match place {
        Kp8 if has_arrows => "Up",
        Kp2 if has_arrows => "Down",
        Kp4 if has_arrows => "Left",
        Kp6 if has_arrows => "Right",
        Kp1 | Kp3 | Kp5 | Kp7 | Kp9 if has_arrows => "",
        _ => {
            UNNAMED.iter().find(|&&(code, _)| code == place).map_or(place.name(), |&(_, name)| name)
        }
    }
}

/// A key that is pressed with one of these is a shortcut, and not the key itself.
fn is_shortcut(place: Scancode, held: Mod) -> bool {
    let is_modifier = (Scancode::LCtrl as i32..=Scancode::RGui as i32).contains(&(place as i32));
    let modifiers =
        Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LALTMOD | Mod::RALTMOD | Mod::LGUIMOD | Mod::RGUIMOD;
    held.intersects(modifiers) && !is_modifier
}

pub struct Translator {
    /// Without it there are no controllers, and all else works.
    system: Option<GameControllerSubsystem>,
    controllers: Vec<GameController>,
    /// Which way the stick is held, across and down.
    stick: [Option<Direction>; 2],
}

impl Translator {
    pub fn new(sdl: &sdl2::Sdl) -> Self {
        Self { system: sdl.game_controller().ok(), controllers: Vec::new(), stick: [None; 2] }
    }

    /// `to_pixels` turns the window's points into the screen's pixels, of which a dense one has more.
    pub fn inputs(
        &mut self,
        event: &Event,
        to_pixels: impl Fn(i32, i32) -> (i32, i32),
    ) -> Vec<Input<'static>> {
        let input = match *event {
            Event::KeyDown {
                scancode: Some(Scancode::Return | Scancode::KpEnter),
                keymod,
                repeat: false,
                ..
            } if keymod.intersects(Mod::LALTMOD | Mod::RALTMOD) => Input::FullScreen,
            Event::KeyDown { scancode: Some(place), keymod, repeat: false, .. }
                if !is_shortcut(place, keymod) =>
            {
                Input::Key(name_of(place, keymod), true)
            }
            Event::KeyDown { scancode: Some(Scancode::Backspace), .. } => {
                Input::Key("Backspace", true)
            }
            Event::TextInput { ref text, .. } => return text.chars().map(Input::Letter).collect(),
            Event::KeyUp { scancode: Some(place), keymod, .. } => {
                Input::Key(name_of(place, keymod), false)
            }
            Event::MouseMotion { x, y, .. } => Input::Point(Some(to_pixels(x, y))),
            Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => {
                Input::Click(to_pixels(x, y).0, to_pixels(x, y).1)
            }
            Event::MouseButtonDown { mouse_btn: MouseButton::Right, .. } => Input::OtherClick,
            Event::MouseWheel { y, .. } => Input::Wheel(y.saturating_neg()),
            Event::Window { win_event: WindowEvent::Leave, .. } => Input::Point(None),
            Event::Window { win_event: WindowEvent::FocusLost, .. } => Input::Blur,
            Event::ControllerButtonDown { button, .. } => {
                return control(button)
                    .map(|control| Input::Button(control, true))
                    .into_iter()
                    .collect();
            }
            Event::ControllerButtonUp { button, .. } => {
                return control(button)
                    .map(|control| Input::Button(control, false))
                    .into_iter()
                    .collect();
            }
            Event::ControllerAxisMotion { axis: Axis::LeftX, value, .. } => {
                return self.tilt(0, value, [Direction::Left, Direction::Right]);
            }
            Event::ControllerAxisMotion { axis: Axis::LeftY, value, .. } => {
                return self.tilt(1, value, [Direction::Up, Direction::Down]);
            }
            Event::ControllerDeviceAdded { which, .. } => {
                self.controllers
                    .extend(self.system.as_ref().and_then(|system| system.open(which).ok()));
                return Vec::new();
            }
            Event::ControllerDeviceRemoved { which, .. } => {
                self.controllers.retain(|controller| controller.instance_id() != which);
                self.stick = [None; 2];
                Input::Blur
            }
            _ => return Vec::new(),
        };
        vec![input]
    }

    fn tilt(&mut self, axis: usize, value: i16, ways: [Direction; 2]) -> Vec<Input<'static>> {
        let (before, way) = (self.stick[axis], ways[usize::from(value > 0)]);
        let needed = if before == Some(way) { STICK_RELEASES } else { STICK_PRESSES };
        self.stick[axis] = (i32::from(value).abs() > needed).then_some(way);
        let changes = [(before, false), (self.stick[axis], true)]
            .into_iter()
            .filter(|_| before != self.stick[axis]);
        changes
            .filter_map(|(way, is_down)| Some(Input::Button(Control::Move(way?), is_down)))
            .collect()
    }
}

fn control(button: Button) -> Option<Control> {
    Some(match button {
        Button::DPadUp => Control::Move(Direction::Up),
        Button::DPadDown => Control::Move(Direction::Down),
        Button::DPadLeft => Control::Move(Direction::Left),
        Button::DPadRight => Control::Move(Direction::Right),
        Button::A => Control::Confirm,
        Button::B => Control::Back,
        Button::X => Control::Wait,
        Button::Y => Control::Bag,
        Button::LeftShoulder => Control::Recipes,
        Button::Back => Control::Map,
        Button::RightShoulder => Control::Skills,
        Button::Start => Control::Menu,
        Button::LeftStick => Control::Face,
        Button::RightStick => Control::Explore,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translator() -> Translator {
        Translator { system: None, controllers: Vec::new(), stick: [None; 2] }
    }

    #[test]
    fn a_stick_presses_once_and_lets_go_once() {
        let mut translator = translator();
        let tilt = |value| Event::ControllerAxisMotion {
            timestamp: 0,
            which: 0,
            axis: Axis::LeftX,
            value,
        };
        let inputs: Vec<_> = [9000, 20_000, 15_000, 30_000, i16::MIN, 0]
            .iter()
            .flat_map(|&value| translator.inputs(&tilt(value), |x, y| (x, y)))
            .collect();
        let [right, left] = [Direction::Right, Direction::Left].map(Control::Move);
        assert_eq!(
            inputs,
            [
                Input::Button(right, true),
                Input::Button(right, false),
                Input::Button(left, true),
                Input::Button(left, false)
            ]
        );
    }

    #[test]
    fn the_keypad_walks_with_num_lock_off_and_a_shortcut_is_not_its_key() {
        let press = |place, keymod| {
            let (timestamp, window_id, keycode, scancode) = (0, 0, None, Some(place));
            let event =
                Event::KeyDown { timestamp, window_id, keycode, scancode, keymod, repeat: false };
            translator().inputs(&event, |x, y| (x, y))
        };
        assert_eq!(press(Scancode::Kp2, Mod::NOMOD), [Input::Key("Down", true)]);
        assert_eq!(press(Scancode::Kp2, Mod::NUMMOD), [Input::Key("Keypad 2", true)]);
        assert_eq!(press(Scancode::Return, Mod::LALTMOD), [Input::FullScreen]);
        assert_eq!(press(Scancode::S, Mod::LCTRLMOD), []);
        assert_eq!(press(Scancode::LCtrl, Mod::LCTRLMOD), [Input::Key("Left Ctrl", true)]);
        assert_eq!(press(Scancode::NonUsBackslash, Mod::NOMOD), [Input::Key("ISO", true)]);
    }

    #[test]
    fn a_click_is_in_the_screen_s_own_pixels() {
        let click = Event::MouseButtonDown {
            timestamp: 0,
            window_id: 0,
            which: 0,
            mouse_btn: MouseButton::Left,
            clicks: 1,
            x: 10,
            y: 30,
        };
        assert_eq!(translator().inputs(&click, |x, y| (2 * x, 2 * y)), [Input::Click(20, 60)]);
    }
}
