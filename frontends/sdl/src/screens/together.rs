//! Hosting, joining, the lobby, and typing.

use tomlquest_driver::settings::Settings;
use tomlquest_engine::pack::Pack;
use tomlquest_paint::Rect;
use tomlquest_screens::Screen;
use tomlquest_screens::prompt::{Request, Together};
use tomlquest_screens::together::{Hosting, Joining};
use tomlquest_screens::words::{Line, Tone};

use crate::ui::{Action, Align, Button, Dial, Field, GOLD, Page, RIM, Ui, WELL, ink};

/// The one that was last chosen if the pack has it, and else the one in play.
pub(crate) fn hosts_difficulty<'p>(settings: &Settings, pack: &'p Pack) -> &'p str {
    let find = |wanted: &str| pack.difficulties.iter().find(|(id, _)| id == wanted);
    let found =
        settings.hosts_difficulty.as_deref().and_then(find).or_else(|| find(&pack.difficulty));
    found.map_or(&pack.difficulty, |(id, _)| id)
}

impl Ui<'_> {
    fn field(&mut self, field: Field, area: &mut Rect) {
        let room = self.setting(&self.say(field.label()), Action::Open(Page::Typing(field)), area);
        self.label(&self.form[field as usize], room, self.body(), GOLD, Align::Centre);
    }

    pub(super) fn together(&mut self, area: &mut Rect) {
        let text = |field: Field| {
            Some(self.form[field as usize].trim().to_owned()).filter(|text| !text.is_empty())
        };
        let ask = |request| Action::Ask(Request::Together(request));
        let mut joining = Joining::default();
        (joining.address, joining.code, joining.name) =
            (text(Field::Address).unwrap_or_default(), text(Field::Code), text(Field::Name));
        let pack = self.driver.view().pack();
        let difficulty = hosts_difficulty(self.settings, pack);
        let hosts =
            [("window-host-here", None), ("window-host-network", Some("0.0.0.0".to_owned()))].map(
                |(id, listen)| {
                    let mut hosting = Hosting::default();
                    (hosting.listen, hosting.name) = (listen, text(Field::Name));
                    hosting.at_difficulty = Some(difficulty.to_owned());
                    Button::new(self.say(id), ask(Together::Host(hosting)))
                },
            );
        self.field(Field::Name, area);
        area.cut_top(self.gap());
        if self.driver.can_host() {
            if pack.difficulties.len() > 1 {
                let room = self.setting(
                    &self.say("window-difficulty"),
                    Action::Turn(Dial::HostsDifficulty, 1),
                    area,
                );
                self.label(
                    &self.driver.scribe().difficulty_name(difficulty),
                    room,
                    self.body(),
                    GOLD,
                    Align::Centre,
                );
            }
            self.buttons(&hosts, area);
            area.cut_top(self.gap());
        }
        self.field(Field::Address, area);
        self.field(Field::Code, area);
        self.button(&Button::new(self.say("window-join"), ask(Together::Knock(joining))), area);
        let refusal = self
            .driver
            .log()
            .lines()
            .next_back()
            .filter(|_| self.driver.log().total() > self.cursor.log_mark);
        self.paragraphs(
            refusal.into_iter().chain([&Tone::Faint.of(self.say("window-together-note")).into()]),
            area,
            self.small(),
            Align::Left,
        );
    }

    /// At the bottom of the screen, so that a game that goes on stays in sight.
    pub(super) fn typing(&mut self, field: Field) {
        let (gap, em, mut bounds) = (self.gap(), self.em, self.canvas.bounds());
        bounds.cut_bottom(4 * em);
        let frame = bounds.cut_bottom(6 * em).centred(36 * em, 6 * em);
        self.plate(frame, WELL, RIM);
        let mut inside = frame.inset(gap);
        self.label(
            &self.say(field.label()),
            inside.cut_top(3 * em / 2),
            self.bold(100),
            GOLD,
            Align::Left,
        );
        self.label(
            &self.say("window-typing"),
            inside.cut_bottom(3 * em / 2),
            self.small(),
            ink(Tone::Faint),
            Align::Left,
        );
        let text = format!("{}_", self.form[field as usize]);
        let width = self.fonts.width(&text, self.body());
        self.clipped(inside, |ui| {
            ui.label(
                &text,
                Rect { x: inside.x.min(inside.right() - width), w: width, ..inside },
                ui.body(),
                ink(Tone::Plain),
                Align::Left,
            )
        });
    }

    pub(super) fn lobby(&mut self, screen: &Screen, chat: &[Line]) {
        let mut buttons = Button::menu(&screen.menu);
        buttons.push(Button {
            number: Some(buttons.len() + 1),
            ..Button::new(self.say("window-chat"), Action::Open(Page::Typing(Field::Chat)))
        });
        self.fitted_dialog(&screen.title, 36, false, |ui, area| {
            ui.panels(&screen.body.to_panels(), area);
            area.cut_top(ui.gap());
            ui.buttons(&buttons, area);
            ui.paragraphs(chat, area, ui.body(), Align::Left);
        });
    }
}
