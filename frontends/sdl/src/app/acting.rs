//! Carries actions out, and shows and sounds what comes of them.

use std::collections::BTreeSet;

use tomlquest_driver::{Push, Reply};
use tomlquest_engine::game::{Command, Event, Scene};
use tomlquest_screens::Stage;
use tomlquest_screens::prompt::{Request, Sheet};
use tomlquest_screens::runs::Hints;
use tomlquest_screens::words::Language;

use super::App;
use super::input::DEAF_MS;
use crate::cues;
use crate::motion::{ANSWER_MS, Ms, STEP_MS};
use crate::ui::{Action, Aiming, Dial, Page};

impl App {
    /// Runs a line as the terminal's prompt would, to its end and with nothing animated.
    pub fn submit(&mut self, line: &str) -> Option<Reply> {
        let reply = self.driver.submit_untimed(line)?;
        self.pages.clear();
        self.take_note(&reply);
        Some(reply)
    }

    /// Starts to watch the pack's folders, for [`App::apply_edits`].
    pub fn watch(&mut self) {
        let warning = self.driver.watch(|| {});
        self.warn(warning.into_iter().collect());
    }

    /// Applies any edit that has been made to the pack since this was last called.
    pub fn apply_edits(&mut self) -> Option<Reply> {
        let reply = self.driver.apply_edits()?;
        self.pages.clear();
        self.take_note(&reply);
        Some(reply)
    }

    /// Autosaves if that is due. Gives a warning if that fails, which it also shows unless it is in a page.
    pub fn autosave_on_time(&mut self, now: u64) -> Option<String> {
        let warning = self.driver.autosave_on_time(now)?;
        if !self.driver.is_in_page() {
            self.warn(vec![warning.clone()]);
        }
        Some(warning)
    }

    /// Shows warnings as a page.
    pub fn warn(&mut self, warnings: Vec<String>) {
        self.driver.show_warnings(warnings);
        self.refresh();
    }

    pub(super) fn act(&mut self, action: Action, now: Ms) {
        match action {
            Action::Ask(Request::Play(Command::Throw(pick, to))) => {
                self.begin_aiming(Aiming::Throw(pick, to), now)
            }
            Action::Ask(Request::Play(Command::Cast(skill, None))) if self.wants_aim(skill) => {
                self.begin_aiming(Aiming::Skill(skill), now)
            }
            Action::Button(number) => return self.press_button(number, Push::Tap, now),
            Action::Ask(request) => return self.ask(request, now),
            Action::Press(control) => return self.press(control, now),
            Action::Open(page) => {
                self.taps.lateness.clear();
                self.pages.push(page)
            }
            Action::Finger(lane) => {
                let reply = self.driver.finger(lane, Push::Tap);
                return self.absorb(reply, now);
            }
            Action::Strike => {
                let reply = self.driver.strike();
                return self.absorb(reply, now);
            }
            Action::Wish(wish) => self.wish = Some(wish),
            Action::Rebind(control) => self.cursor.rebinding = Some(control),
            // On to the first of the slot's own buttons.
            Action::Select(slot) => {
                let first = self
                    .layout
                    .spots
                    .iter()
                    .position(|spot| !matches!(spot.action, Action::Select(_)));
                (self.cursor.slot, self.cursor.focus) = (slot, first.unwrap_or(slot));
            }
            Action::ResetKeys => {
                self.settings.keys.clear();
                self.keep_settings();
            }
            Action::Turn(dial, by) => {
                self.turn(dial, by);
                self.keep_settings();
            }
        }
        self.refresh();
        self.cue("select");
    }

    fn turn(&mut self, dial: Dial, by: i32) {
        let settings = &mut self.settings;
        let step = |value: &mut u32, size: i32, least: u32, most: u32| {
            *value = value.saturating_add_signed(by * size).clamp(least, most)
        };
        match dial {
            Dial::Music => step(&mut settings.music_percent, 10, 0, 100),
            Dial::Sound => step(&mut settings.sound_percent, 10, 0, 100),
            Dial::Brightness => step(&mut settings.brightness_percent, 10, 50, 150),
            Dial::Delay(sense) => {
                sense.set_delay(settings, i64::from(sense.delay(settings)) + 10 * i64::from(by))
            }
            Dial::Scale => step(&mut settings.scale, 1, 0, 8),
            Dial::FullScreen => settings.full_screen ^= true,
            Dial::ReducedMotion => settings.reduced_motion ^= true,
            Dial::HostsDifficulty => {
                let pack = self.driver.pack();
                let mut ids = pack.difficulties.iter().map(|(id, _)| id).cycle();
                let now = crate::screens::hosts_difficulty(settings, pack);
                settings.hosts_difficulty = ids.find(|&id| id == now).and(ids.next()).cloned();
            }
            Dial::Hints => {
                let level = Hints::ALL[(self.driver.hints() as i32 + by)
                    .rem_euclid(Hints::ALL.len() as i32)
                    as usize];
                let reply = self.driver.begin(Request::Hints(level));
                self.driver.show_warnings(reply.warnings);
            }
            Dial::Language => {
                let (all, spoken) =
                    (Language::all_for(&self.pack), &self.driver.words().order()[0]);
                let index = all.iter().position(|it| it.code() == spoken).unwrap_or(0) as i32;
                let language = all[(index + by).rem_euclid(all.len() as i32) as usize].clone();
                settings.language = Some(language.code().to_owned());
                self.driver.set_language(language);
                self.fonts = tomlquest_paint::Fonts::of(&self.pack, self.driver.words().order());
            }
        }
    }

    /// If they cannot be written, the player is told once, and they still hold for this run.
    pub(super) fn keep_settings(&mut self) {
        let before = std::mem::replace(&mut self.kept_settings, self.settings.clone());
        let written = self.keep_settings.as_ref().map(|keep| keep(&before, &self.settings));
        if let Some(Err(error)) = written {
            (self.keep_settings, self.pages) = (None, Vec::new());
            self.warn(vec![
                self.driver.words().say_of("window-settings-failed", &error.to_string()),
            ]);
        }
    }

    pub(super) fn ask(&mut self, request: Request, now: Ms) {
        self.aiming = None;
        let (pages, is_of_saves) = (
            std::mem::take(&mut self.pages),
            matches!(request, Request::Save(_) | Request::Load(_) | Request::Yes),
        );
        let is_from_bag = self.sheet == Some(Sheet::Bag) && matches!(request, Request::Play(_));
        // What is done to the tile ahead is worth seeing.
        let is_worked_ahead =
            self.driver.pack().has_turning() && matches!(request, Request::Play(Command::Use(_)));
        let mut reply = self.driver.begin(request);
        if is_from_bag
            && !is_worked_ahead
            && reply.warnings.is_empty()
            && self.driver.view().scene() == Scene::Explore
        {
            reply.sheet = self.driver.begin(Request::Show(Sheet::Bag)).sheet;
        }
        // A form that has led nowhere yet stays open, with the reason.
        if (reply.refusal.is_some() || self.driver.is_knocking())
            && pages.last() == Some(&Page::Together)
        {
            self.pages = pages;
        }
        self.absorb(reply, now);
        if is_of_saves {
            self.hold_on();
        }
    }

    pub(super) fn absorb(&mut self, reply: Reply, now: Ms) {
        self.foe.take_if(|_| reply.is_another_game);
        self.motion.show(&reply.events, self.foe, self.driver.view(), self.driver.words(), now);
        self.follow_room(now);
        if let Some(foe) = self.foe.filter(|_| self.motion.finale.is_none()) {
            self.motion.begin_finale(&reply.events, foe, self.driver.view(), now);
        }
        if self.motion.finale.is_some() && !self.driver.is_bot_playing() {
            // So that the log has the whole fight.
            self.driver.interrupt();
        }
        let view = self.driver.view();
        if reply
            .events
            .iter()
            .any(|event| matches!(event, Event::Called { seats } if seats.contains(&view.seat())))
        {
            self.pages.clear();
        }
        let is_asked = self.is_on_map() && matches!(view.scene(), Scene::Talk(_) | Scene::Offer(_));
        let has_a_perk = view.perks_on_offer().is_some()
            && reply.events.iter().any(|it| matches!(it, Event::LevelledUp { .. }));
        if is_asked
            || has_a_perk
            || reply
                .events
                .iter()
                .any(|event| matches!(event, Event::Ended { .. } | Event::SongEnded { .. }))
        {
            self.deaf_until =
                self.motion.finale.as_ref().map_or(now, |finale| finale.end) + DEAF_MS;
        }
        let cues: BTreeSet<&str> = reply
            .events
            .iter()
            .filter_map(|&event| cues::cue(event, view))
            .chain(reply.refusal.as_ref().map(|_| "refuse"))
            .collect();
        cues.into_iter().for_each(|cue| self.cue(cue));
        let pause = match reply.events.first() {
            Some(Event::Moved { .. }) => STEP_MS,
            Some(
                Event::Damaged { .. }
                | Event::Cleared { .. }
                | Event::Cast { .. }
                | Event::Worked { .. },
            ) => 2 * ANSWER_MS,
            _ if self.driver.is_bot_playing() => 2 * ANSWER_MS,
            _ => 0,
        };
        // Counted from when the last step was due, so that a walk keeps an even pace.
        self.next_act =
            if now - self.next_act.min(now) < STEP_MS / 3 { self.next_act.min(now) } else { now }
                + pause;
        let is_mid_stride = self.driver.is_busy()
            && !reply.events.is_empty()
            && reply.events.iter().all(|event| matches!(event, Event::Moved { .. }))
            && self.is_on_map();
        if is_mid_stride {
            self.is_stale = true;
        } else {
            self.take_note(&reply);
        }
    }

    /// If the player has walked out of the room that is on screen, its picture slides away.
    fn follow_room(&mut self, now: Ms) {
        let (view, Some(shown)) = (self.driver.view(), self.layout.room) else { return };
        let room_at = |pos| {
            view.map().get(pos).and(view.pack().hud.room_at(pos, view.map().size())).map(|it| it.0)
        };
        let (here, way) = (view.actor().pos, view.player().powers.facing);
        if (view.actor().zone, room_at(here)) != (shown.zone, Some(shown.corner)) {
            self.layout.room = None;
            if room_at(here.step(way.opposite())) != room_at(here) {
                self.motion.begin_scroll(self.canvas.part(shown.area), way, now);
            }
        }
    }

    pub(super) fn take_note(&mut self, reply: &Reply) {
        let (was_on_map, was_wielding) = (
            self.is_on_map(),
            reply.events.iter().any(|event| matches!(event, Event::Wielded { .. })),
        );
        let level = reply.events.iter().rev().find_map(|event| match *event {
            Event::LevelledUp { level, max_hp } => {
                Some(self.driver.words().level_up(self.driver.view(), level, max_hp))
            }
            _ => None,
        });
        self.pages.extend(
            level
                .filter(|_| {
                    self.driver.view().scene() == Scene::Explore && !self.driver.is_bot_playing()
                })
                .map(Page::LevelUp),
        );
        if reply.is_another_game {
            self.motion.clear();
            self.cursors.clear();
            self.deaf_until = 0;
        }
        self.motion.turn(&reply.events);
        // With other people, ticks come while a page is open.
        self.sheet = reply
            .sheet
            .or(self.sheet.filter(|_| self.driver.is_in_party() && self.driver.is_showing_page()));
        self.farewell = reply.quits.then(|| reply.clone());
        self.warn(reply.warnings.clone());
        if was_on_map != self.is_on_map() {
            self.held.clear();
            self.queued.clear();
        }
        if reply.events.iter().any(|event| matches!(event, Event::Repaired { .. })) {
            self.put_focus(self.suggested().unwrap_or(self.cursor.focus));
        }
        if was_wielding && self.screen.stage() == Stage::Fight {
            self.put_focus(0);
        }
    }

    pub(super) fn cue(&self, name: &str) {
        if let Some(sound) = self.pack.sounds.find(name) {
            self.mix().play(self.pack.sounds[sound].clone());
        }
    }
}
