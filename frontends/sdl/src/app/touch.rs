//! Fingers on the screen: the pad, buttons that are held, taps, and dragging to scroll.

use tomlquest_driver::Push;
use tomlquest_engine::pack::Direction;
use tomlquest_paint::{Point, Rect};

use super::{App, Input};
use crate::controls::Control;
use crate::motion::Ms;
use crate::ui::{Action, Page};

/// A finger that rests this long points, as a mouse does, and chooses nothing.
const REST_MS: Ms = 500;
/// The fingers of a chord land within this time of each other.
const CHORD_MS: Ms = 35;

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// It came down.
    Down,
    /// It slid.
    Moved,
    /// It was lifted.
    Up,
    /// The system took it for a gesture of its own.
    Cancelled,
}

enum Grip {
    /// It steers for as long as it is down, even off the pad.
    Pad(Rect, Option<Direction>),
    Held(Action),
    Tap(Point, Ms),
    Pointing,
    Dragging(Point),
}

#[derive(Default)]
pub(super) struct Fingers {
    grips: Vec<(i32, Grip)>,
    /// When the lanes that are held will be struck.
    strike_at: Option<Ms>,
}

impl Fingers {
    pub fn next_due(&self) -> Option<Ms> {
        let rests = self.grips.iter().filter_map(|(_, it)| {
            if let Grip::Tap(_, since) = it { Some(since + REST_MS) } else { None }
        });
        rests.chain(self.strike_at).min()
    }
}

/// The way held so far has the benefit of the doubt, so that a thumb on a diagonal does not chatter.
fn way_on(pad: Rect, (x, y): Point, held: Option<Direction>) -> Option<Direction> {
    let (x, y) = (x - pad.centre().0, y - pad.centre().1);
    let reach =
        |way: Direction| [-y, y, -x, x][way as usize] * if held == Some(way) { 5 } else { 4 } / 4;
    Direction::ALL.into_iter().max_by_key(|&way| reach(way)).filter(|&way| reach(way) > pad.w / 12)
}

impl App {
    /// Shows the pad and the larger buttons, until a key or a controller is used.
    pub fn expect_touch(&mut self) {
        self.is_stale |= !self.uses_touch;
        (self.uses_touch, self.uses_controller) = (true, false);
    }

    pub(super) fn touch(&mut self, finger: i32, touch: Touch, point: Point, now: Ms) {
        let known = self.fingers.grips.iter().position(|&(id, _)| id == finger);
        let grip = known.map(|place| self.fingers.grips.remove(place).1);
        let grip = match (touch, grip) {
            (Touch::Down, _) => self.grip_at(point, now),
            (Touch::Moved, Some(grip)) => Some(self.slide(grip, point, now)),
            (Touch::Up, Some(Grip::Tap(from, _))) => {
                self.input(Input::Click(from.0, from.1), now);
                self.pointer = None;
                None
            }
            (_, Some(Grip::Pad(_, Some(way)))) => {
                self.control(Control::Move(way), false, now);
                None
            }
            (_, Some(Grip::Held(action))) => {
                self.hold(&action, Push::Release, now);
                None
            }
            _ => None,
        };
        self.fingers.grips.extend(grip.map(|grip| (finger, grip)));
        self.is_stale = true;
    }

    fn grip_at(&mut self, point: Point, now: Ms) -> Option<Grip> {
        // The buttons stay as they are seen until this finger has met them.
        if self.is_stale && !self.is_on_map() {
            self.paint(now);
        }
        self.expect_touch();
        self.pointer = None;
        if let Some(pad) = self.layout.pad.filter(|it| it.contains(point)) {
            return Some(self.slide(Grip::Pad(pad, None), point, now));
        }
        let under = self.layout.shortcuts.iter().find(|it| it.visible.contains(point));
        match under.map(|it| it.action.clone()) {
            None if matches!(self.pages.last(), Some(Page::Measuring(_))) => {
                self.tap(Input::Button(Control::Confirm, true), now);
                None
            }
            Some(action) if self.driver.is_live() && self.hold(&action, Push::Hold, now) => {
                Some(Grip::Held(action))
            }
            _ => Some(Grip::Tap(point, now)),
        }
    }

    fn slide(&mut self, grip: Grip, point: Point, now: Ms) -> Grip {
        let is_far =
            |from: Point| (point.0 - from.0).abs().max((point.1 - from.1).abs()) > self.sizes().1;
        match grip {
            Grip::Pad(pad, held) => {
                let way = way_on(pad, point, held).filter(|_| self.is_on_map());
                let changes = [(held, false), (way, true)].into_iter().filter(|_| way != held);
                for (way, is_down) in changes.filter_map(|(way, is_down)| Some((way?, is_down))) {
                    self.control(Control::Move(way), is_down, now);
                }
                Grip::Pad(pad, way)
            }
            Grip::Tap(from, _) if is_far(from) => Grip::Dragging(point),
            Grip::Dragging(from) => {
                self.cursor.scroll += from.1 - point.1;
                Grip::Dragging(point)
            }
            Grip::Pointing => {
                self.point(Some(point));
                grip
            }
            Grip::Tap(..) | Grip::Held(_) => grip,
        }
    }

    /// In real time a button acts as it is pressed, and for as long. Says whether it is such a one.
    fn hold(&mut self, action: &Action, push: Push, now: Ms) -> bool {
        match *action {
            Action::Button(number) => self.press_button(number, push, now),
            Action::Press(Control::Confirm) => {
                self.control(Control::Confirm, push == Push::Hold, now)
            }
            // Two thumbs have none to spare for striking.
            Action::Finger(lane) => {
                match push {
                    Push::Hold => _ = self.fingers.strike_at.get_or_insert(now + CHORD_MS),
                    _ => self.strike_if(|_| true, now),
                }
                self.keep_time(now);
                let reply = self.driver.finger(lane, push);
                self.absorb(reply, now);
            }
            _ => return false,
        }
        true
    }

    fn strike_if(&mut self, is_due: impl FnOnce(&mut Ms) -> bool, now: Ms) {
        if self.fingers.strike_at.take_if(is_due).is_some() && self.driver.is_live() {
            self.keep_time(now);
            self.act(Action::Strike, now);
        }
    }

    pub(super) fn touch_on_time(&mut self, now: Ms) {
        self.strike_if(|&mut due| due <= now, now);
        let mut rested = None;
        for (_, grip) in &mut self.fingers.grips {
            if let Grip::Tap(point, since) = *grip
                && since + REST_MS <= now
            {
                (*grip, rested) = (Grip::Pointing, Some(point));
            }
        }
        rested.into_iter().for_each(|point| self.point(Some(point)));
    }

    /// The way that the pad is held.
    pub(super) fn padded(&self) -> Option<Direction> {
        self.fingers
            .grips
            .iter()
            .find_map(|(_, it)| if let Grip::Pad(_, way) = it { *way } else { None })
    }
}
