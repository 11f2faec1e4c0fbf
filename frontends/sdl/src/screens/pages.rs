//! The screens that only the window has: its menu, options, controls, credits and a new level.

use tomlquest_engine::game::Command;
use tomlquest_engine::game::Scene;
use tomlquest_paint::Rect;
use tomlquest_screens::prompt::{Order, Request, Sheet, Submenu, Together};
use tomlquest_screens::words::{Line, Tone};

use crate::controls::{BINDABLE, Control, key_for};
use crate::ui::{Action, Align, Button, Dial, GOLD, Page, Ui, Wish, ink};

impl Ui<'_> {
    pub(super) fn page(&mut self, page: &Page) {
        match page {
            Page::Menu => self.menu(),
            Page::Together => {
                self.fitted_dialog(&self.say("window-together"), 34, true, Self::together)
            }
            Page::Typing(field) => self.typing(*field),
            Page::Options => {
                self.fitted_dialog(&self.say("window-options"), 34, true, Self::options)
            }
            Page::Controls => {
                self.fitted_dialog(&self.say("window-controls"), 38, true, Self::controls)
            }
            Page::Delays => {
                self.fitted_dialog(&self.say("window-calibrate"), 36, true, Self::delays)
            }
            &Page::Measuring(sense) => {
                self.fitted_dialog(&self.say("window-calibrate"), 36, true, |ui, area| {
                    ui.measuring(sense, area)
                })
            }
            Page::Credits => {
                self.fitted_dialog(&self.say("window-credits"), 36, true, Self::credits)
            }
            Page::LevelUp(text) => {
                let mut buttons = Button::menu(&self.driver.scribe().perks_on_offer());
                let (width, last) =
                    if buttons.is_empty() { (24, "menu-continue") } else { (34, "window-later") };
                buttons.push(Button::new(self.say(last), Action::Press(Control::Back)));
                self.fitted_dialog(&self.say("window-level-up"), width, true, |ui, area| {
                    let (portrait, level) =
                        (area.cut_top(32 * ui.px), ui.driver.view().player().level.to_string());
                    ui.icon(
                        ui.driver.scribe().icon_of(ui.driver.view().player().actor),
                        Rect { w: portrait.w * 2 / 3, ..portrait },
                        0,
                    );
                    let face = ui.bold(380);
                    ui.outlined(
                        &level,
                        (
                            portrait.x + portrait.w * 2 / 3,
                            portrait.y + (portrait.h - face.line_height()) / 2,
                        ),
                        face,
                        GOLD,
                    );
                    area.cut_top(ui.gap());
                    ui.paragraph(&text.clone().into(), area, ui.body(), Align::Centre);
                    area.cut_top(ui.em);
                    ui.buttons(&buttons, area);
                })
            }
        }
    }

    fn menu(&mut self) {
        let entries = [
            ("window-resume", Action::Press(Control::Back)),
            ("menu-save", Action::Ask(Request::Open(Submenu::Save))),
            ("menu-load", Action::Ask(Request::Open(Submenu::Load))),
            ("page-download", Action::Wish(Wish::Download)),
            ("page-upload", Action::Wish(Wish::Upload)),
            ("title-chest", Action::Ask(Request::Show(Sheet::Chest))),
            ("window-log", Action::Ask(Request::Show(Sheet::Log))),
            ("window-options", Action::Open(Page::Options)),
            ("window-controls", Action::Open(Page::Controls)),
            ("window-title", Action::Ask(Request::Title(None))),
            ("menu-quit", Action::Ask(Request::Quit)),
        ];
        let reload = (self.driver.can_reload() && !self.driver.is_in_party())
            .then_some(("window-reload", Action::Ask(Request::Reload)));
        let refresh = self.driver.has_outdated_zones();
        let reload = reload
            .into_iter()
            .chain(refresh.then_some(("menu-refresh", Action::Ask(Request::Refresh(None)))));
        let view = self.driver.view();
        let exit = match view.performance() {
            _ if self.driver.invitation().is_some() => {
                Some(("lobby-back", Request::Together(Together::Lobby)))
            }
            Some(_) if view.check(Command::Leave).is_ok() => {
                Some(("song-give-up", Request::Play(Command::Leave)))
            }
            _ => None,
        };
        let pack = self.driver.view().pack();
        let has_chest = Sheet::Chest.applies_to(pack) || !view.player().chest.stacks().is_empty();
        let sheets = [
            ("control-journal", Sheet::Journal(Order::Date)),
            ("title-skills", Sheet::Skills),
            ("title-world", Sheet::World),
            ("title-runs", Sheet::Runs),
        ];
        let sheets = sheets
            .into_iter()
            .filter(|(_, sheet)| {
                sheet.applies_to(pack) && (*sheet != Sheet::Runs || self.driver.has_past_games())
            })
            .map(|(id, sheet)| (id, Action::Ask(Request::Show(sheet))));
        let mut entries: Vec<_> = entries
            .into_iter()
            .filter(|(id, _)| *id != "title-chest" || has_chest)
            .filter(|(_, action)| self.driver.is_in_page() || !matches!(action, Action::Wish(_)))
            .filter(|(id, _)| {
                !["menu-save", "menu-load"].contains(id) || !self.driver.is_in_party()
            })
            .collect();
        entries.splice(entries.len() - 2..entries.len() - 2, sheets);
        entries.retain(|(id, _)| *id != "menu-quit" || !self.driver.is_in_page());
        let has_at_hand = view.scene() == Scene::Explore
            && view.choices().iter().any(|it| Submenu::AtHand.holds(it.command));
        entries.splice(
            1..1,
            has_at_hand.then_some(("title-at-hand", Action::Ask(Request::Open(Submenu::AtHand)))),
        );
        entries.splice(1..1, exit.map(|(id, request)| (id, Action::Ask(request))));
        let buttons: Vec<Button> = (1..)
            .zip(entries.into_iter().chain(reload))
            .map(|(number, (id, action))| Button {
                number: (number <= 9).then_some(number),
                ..Button::new(self.say(id), action)
            })
            .collect();
        self.fitted_dialog(
            &self.say(if view.pace().is_some() && !self.driver.is_in_party() {
                "window-paused"
            } else {
                "window-menu"
            }),
            if self.is_short() { 40 } else { 20 },
            true,
            |ui, area| {
                if ui.is_short() {
                    ui.packed_buttons(&buttons, area)
                } else {
                    ui.buttons(&buttons, area)
                }
            },
        );
    }

    /// A row with a name on the left. Gives the room on its right, for a value.
    pub(super) fn setting(&mut self, name: &str, action: Action, area: &mut Rect) -> Rect {
        let (gap, face) = (self.gap(), self.bold(100));
        let is_stacked = self.is_narrow()
            && matches!(
                action,
                Action::Turn(..) | Action::Rebind(_) | Action::Open(Page::Typing(_))
            );
        let above = if is_stacked { face.line_height() } else { 0 };
        let frame = area.cut_top(above + self.reachable(face.line_height() + gap));
        area.cut_top(gap / 2);
        let has_focus = self.spot(frame, name, action);
        self.button_plate(frame, has_focus, true);
        let mut inside = Rect { x: frame.x + gap * 3 / 2, w: frame.w - 2 * gap, ..frame };
        let value = match self.is_narrow() {
            true if is_stacked => inside.cut_bottom(frame.h - above - gap / 2),
            true => inside.cut_right(0),
            false => inside.cut_right(14 * self.em),
        };
        self.label(name, inside, face, ink(Tone::Plain), Align::Left);
        value
    }

    fn options(&mut self, area: &mut Rect) {
        let settings = self.settings;
        let (percent, switch) = (
            |value: u32| format!("{value} %"),
            |is_on| self.say(if is_on { "window-on" } else { "window-off" }),
        );
        let rows = [
            ("window-music", Dial::Music, percent(settings.music_percent)),
            ("window-sound", Dial::Sound, percent(settings.sound_percent)),
            ("window-brightness", Dial::Brightness, percent(settings.brightness_percent)),
            (
                "window-scale",
                Dial::Scale,
                if settings.scale == 0 {
                    self.say("window-auto")
                } else {
                    format!("× {}", settings.scale)
                },
            ),
            ("window-full-screen", Dial::FullScreen, switch(settings.full_screen)),
            ("window-reduced-motion", Dial::ReducedMotion, switch(settings.reduced_motion)),
            (
                "window-hints",
                Dial::Hints,
                self.say(&format!("hints-{}", self.driver.hints().word())),
            ),
            ("window-language", Dial::Language, self.driver.words().language_name()),
        ];
        for (id, dial, value) in rows {
            self.dial(&self.say(id), dial, &value, area);
        }
        if !self.driver.pack().songs.is_empty() {
            self.setting(&self.say("window-calibrate"), Action::Open(Page::Delays), area);
        }
    }

    pub(super) fn dial(&mut self, name: &str, dial: Dial, value: &str, area: &mut Rect) {
        let (mut room, side) =
            (self.setting(name, Action::Turn(dial, 1), area), self.reachable(2 * self.em));
        for (arrow, by, place) in [("←", -1, room.cut_left(side)), ("→", 1, room.cut_right(side))]
        {
            let is_hovered = self.shortcut(place, arrow, Action::Turn(dial, by));
            self.label(
                arrow,
                place,
                self.bold(100),
                if is_hovered { GOLD } else { ink(Tone::Faint) },
                Align::Centre,
            );
        }
        self.label(value, room, self.body(), GOLD, Align::Centre);
    }

    fn controls(&mut self, area: &mut Rect) {
        if self.uses_touch {
            self.paragraph(&self.say("touch-note").into(), area, self.body(), Align::Left);
            area.cut_top(self.gap());
            return self.tool_list(area);
        }
        let (pack, skills) = (self.driver.view().pack(), self.driver.scribe().buttons());
        let can_chat = self.driver.can_host();
        for (control, name, _) in BINDABLE.into_iter().filter(|&(control, ..)| {
            control.applies_to(pack) && (control != Control::Chat || can_chat)
        }) {
            let label = match (control, skills.first()) {
                (Control::Confirm, _) if pack.showdown.is_some() => self.say("showdown-fire"),
                (Control::Map, _) if pack.showdown.is_some() => self.say("title-seats"),
                (Control::Confirm, Some((_, skill))) if pack.clock.is_some() => skill.label.clone(),
                _ => self.say(&format!("control-{name}")),
            };
            let room = self.setting(&label, Action::Rebind(control), area);
            let key = match self.cursor.rebinding == Some(control) {
                true => self.say("window-press-key"),
                false => (self.key_label)(key_for(self.settings, control).unwrap_or_default()),
            };
            self.label(&key, room, self.body(), GOLD, Align::Centre);
        }
        self.setting(&self.say("window-reset-keys"), Action::ResetKeys, area);
        let swapped = BINDABLE.iter().find(|(control, ..)| self.cursor.swapped == Some(*control));
        if let Some((_, name, _)) = swapped {
            let loser = self.say(&format!("control-{name}"));
            let notice = Tone::Warning.of(self.driver.words().say_of("window-key-swapped", &loser));
            self.paragraph(&notice.into(), area, self.small(), Align::Left);
        }
        let notes = [
            "window-keys-note",
            if pack.clock.is_some() { "window-live-pad-note" } else { "window-pad-note" },
        ]
        .map(|id| Line::from(Tone::Faint.of(self.say(id))));
        self.paragraphs(&notes, area, self.small(), Align::Left);
    }

    fn credits(&mut self, area: &mut Rect) {
        let (pack, words) = (self.driver.view().pack(), self.driver.words());
        let game = words.say_of(
            "window-credits-pack",
            format!("{} {}", words.name(&pack.about), pack.version).trim(),
        );
        let others = ["window-credits-engine", "window-credits-font"]
            .into_iter()
            .chain((!self.driver.is_in_page()).then_some("window-credits-sdl"));
        let own = pack.credits.iter().map(|it| Line::from(it.clone()));
        for line in [Tone::Strong.of(game).into()]
            .into_iter()
            .chain(own)
            .chain(others.map(|id| Tone::Faint.of(words.say(id)).into()))
        {
            self.paragraph(&line, area, self.body(), Align::Left);
            area.cut_top(self.gap());
        }
        if self.driver.is_in_page() {
            self.button(
                &Button::new(self.say("window-licences"), Action::Wish(Wish::Licences)),
                area,
            );
        }
    }
}
