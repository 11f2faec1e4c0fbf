//! From keys, buttons and the mouse to actions.

use tomlquest_driver::Push;
use tomlquest_engine::analysis::Chore;
use tomlquest_engine::game::Command;
use tomlquest_engine::pack::Direction;
use tomlquest_paint::Point;
use tomlquest_screens::Stage;
use tomlquest_screens::prompt::{Errand, Order, Request, Sheet, Submenu, Target};

use super::{App, Touch};
use crate::controls::{self, Control};
use crate::motion::Ms;
use crate::ui::{Action, Field, Page, Spot};

/// A direction that is held starts to repeat after this long, and in a menu then this often.
const FIRST_REPEAT_MS: Ms = 220;
const MENU_REPEAT_MS: Ms = 110;
/// An ending takes no choice until the player has stopped pressing for this long, so that one
/// attack too many does not start a new game.
pub(super) const DEAF_MS: Ms = 350;
const MOST_QUEUED: usize = 8;

/// Something that the player did. Points are in the canvas's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A key went down, or up. It is named as SDL names the scancode of its place.
    Key(&'a str, bool),
    /// A controller's button went down, or up.
    Button(Control, bool),
    /// A character was typed.
    Letter(char),
    /// The pointer moved here, or left the window.
    Point(Option<(i32, i32)>),
    /// The main button of the mouse was pressed here.
    Click(i32, i32),
    /// Its other button was pressed.
    OtherClick,
    /// The finger with this number did something here.
    Finger(i32, Touch, (i32, i32)),
    /// The wheel turned so many notches down.
    Wheel(i32),
    /// The shortcut that fills the screen, or stops doing so, was pressed.
    FullScreen,
    /// The window lost the keyboard, so no key is held any more.
    Blur,
}

impl App {
    /// Takes one input.
    pub fn input(&mut self, input: Input<'_>, now: u64) {
        let was_attracting = self.layout.is_attracting;
        self.last_input = Some(now);
        if was_attracting {
            (self.layout.is_attracting, self.is_stale) = (false, true);
            return;
        }
        match input {
            Input::Finger(finger, touch, point) => return self.touch(finger, touch, point, now),
            Input::Key(_, true) | Input::Button(_, true) => self.uses_touch = false,
            _ => {}
        }
        if input == Input::FullScreen {
            return self.act(Action::Turn(crate::ui::Dial::FullScreen, 1), now);
        }
        if self.tap(input, now) || self.type_in(input, now) || self.song_input(input, now) {
            self.is_stale = true;
            return;
        }
        if self.is_taken_by_finale(input, now) || self.is_leaned_on(input) {
            return;
        }
        // Inputs can come faster than frames, and each needs the spots of the screen that it meets.
        if self.is_stale && !matches!(input, Input::Point(_)) && !self.is_on_map() {
            self.paint(now);
        }
        self.is_stale = true;
        match input {
            Input::Key(key, true) if self.cursor.rebinding.is_some() => self.rebind(key),
            Input::Key(key, is_down) => {
                (self.uses_controller, self.pointer) = (false, None);
                controls::control_for(&self.settings, key)
                    .into_iter()
                    .for_each(|control| self.control(control, is_down, now));
            }
            Input::Button(control, is_down) => {
                (self.uses_controller, self.pointer, self.cursor.rebinding) = (true, None, None);
                self.control(control, is_down, now);
            }
            Input::Point(pointer) => self.point(pointer),
            Input::Click(x, y) => self.click((x, y), now),
            Input::OtherClick => self.press(Control::Back, now),
            Input::Wheel(notches) => self.scroll(notches.clamp(-100, 100)),
            Input::Blur => self.look_away(now),
            Input::Letter(_) | Input::FullScreen | Input::Finger(..) => {}
        }
    }

    /// Anything but another attack cuts the end of an ordinary fight short.
    fn is_taken_by_finale(&mut self, input: Input<'_>, now: Ms) -> bool {
        let control = match input {
            Input::Key(key, true) => controls::control_for(&self.settings, key),
            Input::Button(control, true) => Some(control),
            Input::Click(..) => Some(Control::Confirm),
            Input::OtherClick => Some(Control::Back),
            _ => return false,
        };
        let is_attack = matches!(control, Some(Control::Confirm | Control::Number(_)));
        match &self.motion.finale {
            Some(finale) if is_attack || finale.is_the_end => return true,
            Some(_) => self.end_finale(now),
            None if is_attack && now < self.deaf_until => {
                self.deaf_until = now + DEAF_MS;
                return true;
            }
            None => {}
        }
        false
    }

    /// At the end of a game, the key that was being pressed does nothing until another has been.
    fn is_leaned_on(&mut self, input: Input<'_>) -> bool {
        let control = match input {
            Input::Key(key, true) => controls::control_for(&self.settings, key),
            Input::Button(control, true) => Some(control),
            Input::Click(..) => None,
            _ => return false,
        };
        let is_ending =
            matches!(self.screen.stage(), Stage::Victory | Stage::Defeat) && self.pages.is_empty();
        let is_choice = matches!(control, Some(Control::Confirm | Control::Number(_)));
        self.is_leaning = is_ending && is_choice && control == self.last_control;
        self.last_control = control.filter(|_| self.is_leaning || !is_ending);
        self.is_stale = true;
        self.is_leaning
    }

    /// What the goal on show would have the player do, where Enter may do that.
    fn advice(&self) -> Option<Request> {
        let is_in_play = matches!(
            self.screen.stage(),
            Stage::Explore | Stage::Visit | Stage::Submenu | Stage::Fight
        );
        self.screen.goal.as_ref().filter(|_| is_in_play && self.pages.is_empty())?.request.clone()
    }

    fn end_finale(&mut self, now: Ms) {
        self.motion.end_finale(self.driver.view(), now);
        self.is_stale = true;
    }

    pub(super) fn is_on_map(&self) -> bool {
        self.screen.stage() == Stage::Explore && self.pages.is_empty()
    }

    fn rebind(&mut self, key: &str) {
        if let Some(control) = self
            .cursor
            .rebinding
            .take()
            .filter(|_| controls::fixed(key).is_none() && !key.is_empty())
        {
            self.cursor.swapped = controls::bind(&mut self.settings, control, key);
            self.keep_settings();
        }
    }

    pub(super) fn control(&mut self, control: Control, is_down: bool, now: Ms) {
        if (is_down && !self.driver.is_busy() && self.aiming_control(control, now))
            || self.live_control(control, is_down, now)
        {
            return;
        }
        let Control::Move(direction) = control else {
            return if is_down {
                self.press(control, now)
            };
        };
        self.held.retain(|&held| held != direction);
        if !is_down {
            return;
        }
        if self.is_on_map()
            && now < self.next_act
            && !self.driver.is_busy()
            && self.motion.is_sliding(now)
        {
            self.queued.extend((self.queued.len() < MOST_QUEUED).then_some(direction));
        } else {
            self.press(control, now);
        }
        // A key that has just opened a screen must not go on to move in it.
        if self.is_on_map() || self.layout.map.is_none() {
            self.held.push(direction);
            self.next_act = if self.is_on_map() { self.next_act } else { now + FIRST_REPEAT_MS };
            self.repeats_from = now + FIRST_REPEAT_MS * 2 / 3;
        }
    }

    /// The next step of an errand, a tap that was waiting, or a held key's repeat.
    pub(super) fn act_on_time(&mut self, now: Ms) {
        if self.motion.finale.as_ref().is_some_and(|finale| now >= finale.end) {
            self.end_finale(now);
        }
        self.next_act = self
            .motion
            .finale
            .as_ref()
            .filter(|_| self.driver.is_bot_playing())
            .map_or(self.next_act, |finale| finale.end);
        self.keep_time(now);
        if now < self.next_act || self.driver.is_live() {
            return;
        }
        if self.driver.is_busy() && !self.driver.is_in_party() {
            let reply = self.driver.advance();
            return self.absorb(reply, now);
        }
        let tapped = (!self.queued.is_empty()).then(|| self.queued.remove(0));
        match (tapped, self.held.last().copied()) {
            (Some(direction), _) => self.press(Control::Move(direction), now),
            (None, Some(_)) if now < self.repeats_from => self.next_act = self.repeats_from,
            (None, Some(direction)) if !self.is_on_map() => {
                self.press(Control::Move(direction), now);
                self.next_act = now + MENU_REPEAT_MS;
            }
            // Holding a key only walks: it never starts a fight.
            (None, Some(direction)) if self.driver.view().can_step(direction) => {
                self.press(Control::Move(direction), now)
            }
            (None, _) => self.held.clear(),
        }
    }

    pub(super) fn press(&mut self, control: Control, now: Ms) {
        if let (true, Control::Move(way @ (Direction::Left | Direction::Right))) =
            (self.driver.is_bot_playing(), control)
        {
            self.driver.hurry_bot(way == Direction::Right);
            return self.refresh();
        }
        if control == Control::Confirm
            && self.driver.is_bot_paused()
            && self.pages.is_empty()
            && self.sheet.is_none()
        {
            return self.ask(Request::Auto(None), now);
        }
        if self.driver.is_busy() {
            self.driver.interrupt();
            self.refresh();
            if matches!(control, Control::Back | Control::Confirm) {
                return;
            }
        }
        if self.showdown_control(control, now) || self.aiming_control(control, now) {
            return;
        }
        let (stage, is_on_map) = (self.screen.stage(), self.is_on_map());
        let has_game = !self.driver.is_at_title() && self.pages.is_empty();
        let pack = self.driver.pack();
        // A controller has too few buttons for these to have their own.
        let control = match control {
            Control::Recipes if self.uses_controller && !control.applies_to(pack) => Control::Undo,
            Control::Skills
                if self.uses_controller && !control.applies_to(pack) && pack.player.can_restart =>
            {
                Control::Restart
            }
            control => control,
        };
        let can_go_back = has_game && control.applies_to(pack) && stage != Stage::Sheet;
        let making = Request::Open(Submenu::Make);
        let sheet = match control {
            Control::Recipes
                if is_on_map && self.screen.menu.iter().any(|it| it.request == making) =>
            {
                return self.ask(making, now);
            }
            Control::Recipes
                if self
                    .screen
                    .menu
                    .iter()
                    .any(|it| matches!(it.request, Request::Open(Submenu::Recipe(_)))) =>
            {
                return self.ask(Request::Back, now);
            }
            Control::Bag => Some(Sheet::Bag),
            Control::Recipes => Some(Sheet::Recipes),
            Control::Map => Some(Sheet::Map),
            Control::World => Some(Sheet::World),
            Control::Journal => Some(
                self.sheet
                    .filter(|sheet| matches!(sheet, Sheet::Journal(_)))
                    .unwrap_or(Sheet::Journal(Order::Date)),
            ),
            // A controller has no number keys for the bar of skills.
            Control::Skills if !self.uses_controller => Some(Sheet::Skills),
            _ => None,
        };
        match (control, sheet) {
            (_, Some(sheet)) if self.sheet == Some(sheet) => self.ask(Request::Back, now),
            (_, Some(sheet)) if has_game => self.ask(Request::Show(sheet), now),
            (Control::Move(direction), _) if is_on_map => {
                self.ask(Request::Play(Command::Move(direction)), now)
            }
            (Control::Move(direction), _) => self.move_focus(direction, now),
            (Control::Skills, _) if is_on_map => self.ask(Request::Open(Submenu::Cast), now),
            (Control::Chat, _) if self.driver.is_in_party() && self.pages.is_empty() => {
                self.act(Action::Open(Page::Typing(Field::Chat)), now)
            }
            (Control::Tidy, _) if is_on_map || stage == Stage::Visit => {
                self.ask(Request::Errand(Errand::Chore(Chore::Tidy)), now)
            }
            (Control::Explore, _) if is_on_map => self.ask(Request::Errand(Errand::Explore), now),
            (Control::Undo, _) if can_go_back => self.ask(Request::Play(Command::Undo), now),
            (Control::Restart, _) if can_go_back => self.ask(Request::Play(Command::Restart), now),
            (Control::Reload, _) => self.ask(Request::Reload, now),
            (Control::Wait, _) if self.driver.is_live() => {}
            (Control::Wait, _) if is_on_map => self.ask(Request::Play(Command::Wait), now),
            (Control::Confirm, _)
                if is_on_map || self.cursor.follows_goal && self.advice().is_some() =>
            {
                match self.advice() {
                    Some(request) => self.ask(request, now),
                    None => {
                        self.driver.ask_for_hint();
                        self.refresh();
                    }
                }
            }
            (Control::Confirm, _) if !self.layout.spots.is_empty() => {
                self.choose(self.layout.spots.get(self.cursor.focus).cloned(), now)
            }
            (Control::Number(number), _) => self.choose(
                self.layout.spots.iter().find(|spot| spot.number == Some(number)).cloned(),
                now,
            ),
            (Control::Back | Control::Confirm | Control::Menu, _) if !self.pages.is_empty() => {
                self.pages.pop();
                self.refresh();
            }
            (Control::Back | Control::Confirm, _)
                if matches!(stage, Stage::Sheet | Stage::Submenu) =>
            {
                self.ask(Request::Back, now)
            }
            (Control::Back, _) if stage == Stage::Visit => {
                self.ask(Request::Play(Command::Leave), now)
            }
            (Control::Back | Control::Menu, _) if has_game => {
                self.act(Action::Open(Page::Menu), now)
            }
            _ => {}
        }
    }

    /// To the nearest spot that way. Where there is none it scrolls, or else wraps round.
    fn move_focus(&mut self, direction: Direction, now: Ms) {
        let (dx, dy) = [(0, -1), (0, 1), (-1, 0), (1, 0)][direction as usize];
        let Some(from) = self.layout.spots.get(self.cursor.focus) else { return self.scroll(dy) };
        if let (&Action::Turn(dial, _), -1 | 1) = (&from.action, dx) {
            return self.act(Action::Turn(dial, dx), now);
        }
        let offsets = self.layout.spots.iter().enumerate().map(|(index, spot)| {
            let (x, y) = (
                spot.area.centre().0 - from.area.centre().0,
                spot.area.centre().1 - from.area.centre().1,
            );
            (x * dx + y * dy, (x * dy + y * dx).abs(), index)
        });
        let nearest = offsets
            .clone()
            .filter(|&(ahead, aside, _)| ahead > 0 && (dx != 0 || aside < from.area.w * 3 / 2))
            .min_by_key(|&(ahead, aside, _)| ahead + 2 * aside);
        let farthest_back =
            offsets.filter(|&(ahead, aside, _)| dy != 0 && ahead < 0 && aside == 0).min();
        if let Some((.., index)) = nearest.or(farthest_back) {
            (self.cursor.focus, self.cursor.follows_goal, self.must_show_focus) =
                (index, false, true);
            self.cue("select");
        } else {
            self.scroll(3 * dx);
        }
    }

    fn scroll(&mut self, notches: i32) {
        self.cursor.scroll += notches * self.canvas.bounds().h / 12;
    }

    pub(super) fn point(&mut self, pointer: Option<Point>) {
        self.pointer = pointer;
        let under = self
            .layout
            .spots
            .iter()
            .position(|spot| pointer.is_some_and(|pointer| spot.visible.contains(pointer)));
        self.cursor.follows_goal &= under.is_none();
        // A slot takes a click, or the way to its buttons would select those in between.
        self.cursor.focus = under
            .filter(|&index| !matches!(self.layout.spots[index].action, Action::Select(_)))
            .unwrap_or(self.cursor.focus);
    }

    fn click(&mut self, point: Point, now: Ms) {
        (self.pointer, self.cursor.rebinding) = (Some(point), None);
        if self.is_on_map() {
            self.paint(now);
            self.is_stale = true;
        }
        let is_under = |spot: &Spot| spot.visible.contains(point);
        let spot = self.layout.spots.iter().position(is_under);
        self.cursor.focus = spot.unwrap_or(self.cursor.focus);
        if let Some(spot) = self
            .layout
            .shortcuts
            .iter()
            .find(|spot| is_under(spot))
            .or(spot.map(|index| &self.layout.spots[index]))
        {
            return if !matches!(spot.action, Action::Select(_)) {
                self.choose(Some(spot.clone()), now)
            };
        }
        let view = self.driver.view();
        let Some((pos, tile)) =
            self.layout.tile_at(point).and_then(|pos| Some((pos, view.map().get(pos)?)))
        else {
            return;
        };
        let tile = *tile;
        if self.aim_at(pos, now) {
            return;
        }
        let view = self.driver.view();
        let request = match tile.thing {
            Some(thing) if thing == view.player().actor && self.driver.is_live() => {
                return self.press_button(1, Push::Tap, now);
            }
            Some(thing) if thing == view.player().actor => Request::Play(Command::Wait),
            Some(thing) => Request::Errand(Errand::Touch(Target::Thing(thing))),
            None => Request::Errand(Errand::WalkTo(pos)),
        };
        self.ask(request, now);
    }

    fn choose(&mut self, spot: Option<Spot>, now: Ms) {
        match spot {
            Some(spot) if spot.is_enabled => self.act(spot.action, now),
            Some(_) => self.cue("refuse"),
            None => {}
        }
    }
}
