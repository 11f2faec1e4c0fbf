//! The game in a window: what is on show, what the player does to it, and when to paint again.

mod acting;
mod aiming;
mod calibrating;
mod input;
mod live;
mod music;
mod page;
mod together;
mod touch;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tomlquest_driver::settings::Settings;
use tomlquest_driver::{Driver, Reply};
use tomlquest_engine::game::Command;
use tomlquest_engine::game::Scene;
use tomlquest_engine::pack::{Direction, Pack, Pos, SoundId};
use tomlquest_engine::world::ThingId;
use tomlquest_paint::{Art, Canvas, Fonts, Point, Rect};
use tomlquest_screens::prompt::{Request, Sheet};
use tomlquest_screens::{Lanes, Screen, Stage};

use crate::Mixer;
use crate::calibration::Taps;
use crate::controls::{Control, key_for, lane_buttons};
use crate::motion::{Motion, Ms};
use crate::ui::{Aiming, Cursor, Form, Layout, Page, Ui, Wish};

pub use self::input::Input;
use self::touch::Fingers;
pub use self::touch::Touch;

/// Idle animation stops after this long with no input.
const REST_AFTER_MS: Ms = 10_000;

/// Keeps what has changed from the first settings to the second.
pub type KeepSettings = Box<dyn Fn(&Settings, &Settings) -> std::io::Result<()>>;

/// A game and all that shows it. Times are milliseconds from any fixed moment.
pub struct App {
    driver: Driver,
    /// What the driver last described. Asking again for each frame would plan the goal again.
    screen: Screen,
    /// The sheet that it shows, if it is one.
    sheet: Option<Sheet>,
    pages: Vec<Page>,
    cursor: Cursor,
    aiming: Option<Aiming>,
    /// Where the player was in each screen that they may come back to.
    cursors: Vec<(String, Cursor)>,
    layout: Layout,
    must_show_focus: bool,
    settings: Settings,
    /// As they were when last read or written.
    kept_settings: Settings,
    keep_settings: Option<KeepSettings>,
    key_label: fn(&str) -> String,
    uses_controller: bool,
    uses_touch: bool,
    fingers: Fingers,
    /// The smallest type that can be read on this screen.
    least_type: i32,
    wish: Option<Wish>,
    pointer: Option<Point>,
    held: Vec<Direction>,
    /// Taps that came during a step.
    queued: Vec<Direction>,
    /// When a held key or an errand next acts.
    next_act: Ms,
    /// A key that is let go before this was only a tap.
    repeats_from: Ms,
    /// When the player last did anything, or else the first frame.
    last_input: Option<Ms>,
    /// The last that was pressed in play, and whether it has just been pressed again at the ending.
    last_control: Option<Control>,
    is_leaning: bool,
    taps: Taps,
    /// No choice is taken before this.
    deaf_until: Ms,
    /// Who is being fought on `screen`.
    foe: Option<ThingId>,
    /// The length of the log, and the turn on which it came to that.
    last_message: (u64, u64),
    motion: Motion,
    canvas: Canvas,
    fonts: Fonts,
    art: Art,
    /// The pack that `art` and `tune` are of.
    pack: Arc<Pack>,
    mixer: Arc<Mutex<Mixer>>,
    tune: Option<SoundId>,
    /// When the first note of the song that is sounding was due, or will be.
    song_start: Option<i64>,
    form: Form,
    is_stale: bool,
    /// The reply to `quit`, once it is over.
    farewell: Option<Reply>,
}

impl App {
    /// `key_label` says what the key at a place is called on this keyboard. Changed settings are
    /// given to `keep_settings`.
    pub fn new(
        mut driver: Driver,
        settings: Settings,
        keep_settings: Option<KeepSettings>,
        key_label: fn(&str) -> String,
    ) -> Self {
        let mut app = Self {
            form: [settings.name.clone(), settings.address.clone(), String::new(), String::new()],
            song_start: None,
            screen: driver.screen(),
            fonts: Fonts::of(driver.pack(), driver.words().order()),
            pack: driver.pack().clone(),
            driver,
            pages: Vec::new(),
            cursor: Cursor::default(),
            cursors: Vec::new(),
            aiming: None,
            layout: Layout::default(),
            must_show_focus: false,
            kept_settings: settings.clone(),
            settings,
            keep_settings,
            key_label,
            uses_controller: false,
            uses_touch: false,
            fingers: Fingers::default(),
            least_type: 0,
            wish: None,
            pointer: None,
            held: Vec::new(),
            queued: Vec::new(),
            next_act: 0,
            repeats_from: 0,
            last_input: None,
            last_control: None,
            is_leaning: false,
            taps: Taps::default(),
            deaf_until: 0,
            foe: None,
            last_message: (0, 0),
            sheet: None,
            motion: Motion::default(),
            canvas: Canvas::new(1280, 720),
            art: Art::default(),
            mixer: Arc::default(),
            tune: None,
            is_stale: true,
            farewell: None,
        };
        app.refresh();
        if app.driver.view().turn() > 0 {
            app.hold_on();
        }
        app
    }

    /// The game.
    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    /// What the driver has on show.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// The pixel at the middle of a tile, if the last frame was of the map.
    pub fn pixel_of(&self, pos: Pos) -> Option<(i32, i32)> {
        Some(self.layout.map?.tile(pos).centre())
    }

    /// The player's options, as they are now.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What an audio device should play from.
    pub fn mixer(&self) -> Arc<Mutex<Mixer>> {
        self.mixer.clone()
    }

    fn mix(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sets the size of the canvas, in the screen's own pixels.
    pub fn resize(&mut self, (width, height): (u32, u32)) {
        if self.canvas.size() != (width, height) {
            self.canvas = Canvas::new(width.min(16_384) as i32, height.min(16_384) as i32);
        }
        self.is_stale = true;
    }

    /// Whether something is under way that the player can only watch, or a tapped step is still to come.
    pub fn is_busy(&self, now: u64) -> bool {
        let has_a_step = !self.queued.is_empty() && !self.driver.is_live();
        self.driver.is_busy() || self.motion.finale.is_some() || now < self.deaf_until || has_a_step
    }

    /// Whether the player has quit.
    pub fn is_over(&self) -> bool {
        self.farewell.is_some()
    }

    /// Ends the game, with an autosave unless `quit` has made one.
    pub fn close(mut self) -> Reply {
        self.farewell.take().unwrap_or_else(|| self.driver.close())
    }

    /// When there is next something to do or to paint without any input, if ever.
    pub fn next_wake(&mut self, now: u64) -> Option<u64> {
        let is_acting = (self.driver.is_busy() && !self.driver.is_in_party())
            || !self.held.is_empty()
            || !self.queued.is_empty();
        let times = [
            self.is_stale.then_some(now),
            (is_acting && !self.driver.is_live()).then_some(self.next_act),
            self.driver.next_tick_at(now),
            self.motion.next_frame(now),
            self.fingers.next_due(),
            self.layout.next_frame,
        ];
        times.into_iter().flatten().min()
    }

    /// Does what is due, and paints the frame.
    pub fn frame(&mut self, now: u64) -> &Canvas {
        self.last_input.get_or_insert(now);
        self.touch_on_time(now);
        self.act_on_time(now);
        self.click_on_the_beat(now);
        self.paint(now);
        if self.settle() {
            self.paint(now);
        }
        if self.settings.brightness_percent != 100 {
            self.canvas.brighten(self.settings.brightness_percent.clamp(50, 150));
        }
        &self.canvas
    }

    /// The labels of what can be chosen in the last frame, each with the pixel at its middle.
    pub fn choices(&self) -> impl Iterator<Item = (&str, (i32, i32))> {
        self.layout
            .spots
            .iter()
            .chain(&self.layout.shortcuts)
            .filter(|spot| spot.is_enabled)
            .map(|spot| (spot.label.as_str(), spot.area.centre()))
    }

    /// The label of the choice that has the focus.
    pub fn focus(&self) -> Option<&str> {
        Some(&self.layout.spots.get(self.cursor.focus)?.label)
    }

    /// The texts that did not fit in the last frame.
    pub fn cut_texts(&self) -> &[String] {
        &self.layout.cut_texts
    }

    /// The whole area of each choice in the last frame that is not scrolled out of sight, with its label.
    pub fn targets(&self) -> impl Iterator<Item = (&str, Rect)> {
        let spots = self.layout.spots.iter().chain(&self.layout.shortcuts);
        let spots = spots.filter(|it| it.is_enabled && it.visible.contains(it.area.centre()));
        spots.map(|it| (it.label.as_str(), it.area)).chain(self.layout.pad.map(|it| ("+", it)))
    }

    /// Screen pixels to one of the interface's art, and the size of type.
    fn sizes(&self) -> (i32, i32) {
        let (width, height) = self.canvas.size();
        let fit = |across: u32, down: u32| (width / across).min(height / down) as i32;
        // Screens are laid out for 56 by 38 ems, and more tightly down to 22 either way.
        let (roomy, least) = (fit(56, 38).max(10), self.least_type.min(fit(22, 22)));
        if least > roomy { ((least + 3) / 7, least) } else { (fit(400, 240).max(1), roomy) }
    }

    fn paint(&mut self, now: Ms) {
        let ((px, em), padded) = (self.sizes(), self.padded());
        let (settings, words, can_show) =
            (&self.settings, self.driver.words(), self.fonts.coverage());
        // A letter that the type lacks is called by its place.
        let key_label = |place: &str| {
            Some((self.key_label)(place))
                .filter(|label| can_show(label))
                .unwrap_or_else(|| place.to_owned())
        };
        let label =
            |key: &str| if key == "Space" { words.say("key-space") } else { key_label(key) };
        let key_name = |control| match (control, self.uses_controller) {
            (Control::Confirm, _) if self.uses_touch => words.say("touch-confirm"),
            _ if self.uses_touch => String::new(),
            (Control::Confirm, true) => "A".to_owned(),
            (Control::Wait | Control::Vote, true) => "X".to_owned(),

            (Control::Chat, true) => String::new(),
            (Control::Bag | Control::Perks | Control::Throw, true) => "Y".to_owned(),
            (Control::Recipes | Control::Undo | Control::Talk, true) => "LB".to_owned(),
            (Control::Skills | Control::Restart, true) => "RB".to_owned(),
            (Control::Map, true) => "Back".to_owned(),
            (Control::Back, true) => "B".to_owned(),
            (Control::Face, true) => "L3".to_owned(),
            (Control::Explore, true) => "R3".to_owned(),
            (_, true) => "Start".to_owned(),
            (Control::Confirm, false) if self.driver.view().pace().is_none() => {
                words.say("key-enter")
            }
            _ => key_for(settings, control).map_or_else(|| words.say("key-escape"), label),
        };
        let lane_name = |place: &str, lanes: u8| {
            let button = Lanes::places(lanes)
                .iter()
                .zip(lane_buttons(lanes))
                .find(|&(&own, _)| own == place && self.uses_controller);
            button.map_or_else(
                || if self.uses_touch { String::new() } else { key_label(place) },
                |(_, (_, name))| name.to_owned(),
            )
        };
        let mut ui = Ui {
            lane_name: &lane_name,
            form: &self.form,
            canvas: &mut self.canvas,
            fonts: &mut self.fonts,
            art: &mut self.art,
            driver: &self.driver,
            settings,
            motion: &self.motion,
            key_name: &key_name,
            key_label: &label,
            idle_from: self.last_input.unwrap_or(now),
            rests_from: if self.driver.is_ticking() {
                Ms::MAX
            } else {
                self.last_input.unwrap_or(now) + REST_AFTER_MS
            },
            log_age: self.driver.view().turn().saturating_sub(self.last_message.1)
                / u64::from(self.pack.step_turns()),
            cursor: self.cursor,
            aiming: self.aiming,
            is_leaning: self.is_leaning,
            taps: &self.taps,
            pointer: self.pointer,
            now,
            px,
            em,
            uses_touch: self.uses_touch,
            padded,

            layout: Layout::default(),
        };
        ui.screen(&self.screen, self.pages.last());
        (self.layout, self.cursor.slot, self.is_stale) = (ui.layout, ui.cursor.slot, false);
    }

    /// Moves the focus unasked, so that it may have to be scrolled to.
    fn put_focus(&mut self, focus: usize) {
        self.must_show_focus |= std::mem::replace(&mut self.cursor.focus, focus) != focus;
    }

    /// Keeps the focus on a spot and in sight, and says whether that moved anything.
    fn settle(&mut self) -> bool {
        let before = (self.cursor.focus, self.cursor.scroll);
        self.cursor.focus = self.cursor.focus.min(self.layout.spots.len().saturating_sub(1));
        let (area, most) = self.layout.scroller.unwrap_or_default();
        let focused = self.layout.spots.get(self.cursor.focus).filter(|spot| spot.does_scroll);
        if let Some(spot) = focused.filter(|_| std::mem::take(&mut self.must_show_focus)) {
            self.cursor.scroll +=
                (spot.area.bottom() - area.bottom()).max(0) + (spot.area.y - area.y).min(0);
        }
        self.cursor.scroll = self.cursor.scroll.clamp(0, most);
        before != (self.cursor.focus, self.cursor.scroll)
    }

    /// Takes account of whatever has changed in the driver, the pages or the settings.
    fn refresh(&mut self) {
        self.driver.set_running(self.pages.is_empty());
        self.screen = self.driver.screen();
        let (view, said) = (self.driver.view(), self.driver.log().total());
        self.foe = if let Scene::Fight(foe) = view.scene() { Some(foe) } else { None };
        if said != self.last_message.0 {
            self.last_message = (said, view.turn());
        }
        self.motion.is_reduced = self.settings.reduced_motion;
        self.is_stale = true;
        let is_other_pack = !Arc::ptr_eq(&self.pack, self.driver.pack());
        if is_other_pack {
            (self.pack, self.art) = (self.driver.pack().clone(), Art::default());
            self.fonts = Fonts::of(&self.pack, self.driver.words().order());
        }
        self.follow_trail();
        self.follow_music(is_other_pack);
    }

    /// The entry of the menu that leads to the goal, or else to the difficulty in play.
    fn suggested(&self) -> Option<usize> {
        let (goal, as_before) =
            (self.screen.goal.as_ref(), Request::NewAt(self.pack.difficulty.clone()));
        let wanted = goal
            .map_or(Some(&as_before), |goal| goal.request.as_ref())
            .filter(|_| self.pages.is_empty())?;
        self.screen.menu.iter().position(|entry| entry.leads_to(wanted))
    }

    /// A screen that is come back to is as it was left. A new one starts on what the goal suggests.
    fn follow_trail(&mut self) {
        let name = match self.pages.last() {
            Some(page) => format!("{page:?}"),
            None => format!(
                "{:?} {}",
                self.screen.stage(),
                self.screen.title.split(':').next().unwrap_or_default()
            ),
        };
        let suggested = self.suggested();
        if let Some((_, cursor)) = self.cursors.last_mut() {
            *cursor = self.cursor;
        }
        match self.cursors.iter().position(|(other, _)| *other == name) {
            Some(index) => self.cursors.truncate(index + 1),
            None => {
                let cursor = Cursor {
                    focus: suggested.unwrap_or(0),
                    follows_goal: self.screen.stage() != Stage::Submenu || suggested.is_some(),
                    log_mark: self.driver.log().total(),
                    ..Cursor::default()
                };
                self.cursors.push((name, cursor));
                self.must_show_focus = true;
            }
        }
        self.cursor = self.cursors.last().map(|&(_, cursor)| cursor).unwrap_or_default();
        let is_on_refusal =
            self.screen.menu.get(self.cursor.focus).is_some_and(|entry| entry.refusal.is_some());
        let is_fight = self.screen.stage() == Stage::Fight && self.pages.is_empty();
        if let Some(suggested) =
            suggested.filter(|_| self.cursor.follows_goal || (is_fight && is_on_refusal))
        {
            self.put_focus(suggested);
        }
        // Whatever the hints, the blow that could kill is never the one that Enter strikes unasked.
        if is_fight
            && self.driver.view().could_kill(Command::Attack)
            && self.cursor.warned_at != self.driver.log().total()
        {
            let wanted = self.driver.goal().and_then(|goal| goal.request);
            let place = wanted.and_then(|wanted| {
                self.screen.menu.iter().position(|entry| entry.leads_to(&wanted))
            });
            self.put_focus(place.unwrap_or(self.cursor.focus));
            self.cursor.warned_at = self.driver.log().total();
        }
    }
}
