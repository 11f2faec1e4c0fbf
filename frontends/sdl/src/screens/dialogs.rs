//! Visits, further menus, sheets and questions, each in a dialog.

use tomlquest_engine::game::Command;
use tomlquest_paint::Rect;
use tomlquest_screens::prompt::Request;
use tomlquest_screens::words::{Line, Tone};
use tomlquest_screens::{Belongings, Entry, Goal, Icon, Panel, Screen, Slot};

use crate::ui::{Align, Button, RIM, Ui, WELL, ink};

impl Ui<'_> {
    /// The last message and any goal, from the bottom of `area`. Their room is always the same.
    pub(super) fn footer(&mut self, area: &mut Rect, goal: Option<&Goal>) {
        let (gap, face) = (self.gap(), self.small());
        let rows = 2 - i32::from(self.is_short())
            + i32::from(goal.is_some()) * (1 + i32::from(self.is_narrow()));
        let mut strip = area.cut_bottom(face.line_height() * rows + gap);
        area.cut_bottom(gap);
        self.canvas.fill(strip.cut_top(1), RIM);
        strip.cut_top(gap - 1);
        let hint = goal.map(|goal| {
            Line(vec![
                Tone::Strong.of(self.say("goal-step")),
                Tone::Plain.of(if goal.step.is_empty() { &goal.aim } else { &goal.step }),
            ])
        });
        for line in hint.iter().chain(self.driver.log().lines().next_back()) {
            self.clipped(strip, |ui| ui.paragraph(line, &mut strip, face, Align::Left));
        }
    }

    pub(super) fn visit(&mut self, screen: &Screen, lines: &[Line], bag: Option<&Belongings>) {
        let (gap, em) = (self.gap(), self.em);
        let speech = self.height_of(23 * em, |ui, area| {
            ui.paragraphs(lines.iter().skip(1), area, ui.small(), Align::Left)
        });
        let height = (22 * em + speech).max(
            self.height_of(19 * em, |ui, area| ui.buttons(&Button::menu(&screen.menu), area))
                + 5 * em,
        );
        let mut area = self.paned_dialog(&screen.title, 46, height, true);
        self.footer(&mut area, screen.goal.as_ref());
        let whole = area;
        let (buttons, menu) = (Button::menu(&screen.menu), area.cut_right(19 * em));
        area.cut_right(3 * gap);
        let is_on_repair = screen
            .menu
            .get(self.cursor.focus)
            .is_some_and(|entry| entry.request == Request::Play(Command::Repair));
        let speak = |ui: &mut Self, area: &mut Rect| {
            if let Some(icon) = screen.portrait {
                ui.heading(icon, "", &lines.first().cloned().unwrap_or_default(), area);
            }
            ui.paragraphs(lines.iter().skip(1), area, ui.small(), Align::Left);
        };
        let show_bag = |ui: &mut Self, area: &mut Rect| match bag {
            Some(bag) if is_on_repair && bag.slots.iter().any(Slot::is_worn) => {
                ui.repairs(&bag.slots, area)
            }
            Some(bag) => ui.grid(&bag.slots, bag.empty, area, false),
            None => {}
        };
        let paint = |ui: &mut Self, area: &mut Rect| {
            speak(ui, area);
            show_bag(ui, area);
        };
        // A screen has one scrollbar. Where both panes need it, they are one column.
        let is_long = speech > 0 && self.height_of(area.w, paint) > area.h;
        if self.is_narrow()
            || (is_long && self.height_of(menu.w, |ui, area| ui.buttons(&buttons, area)) > menu.h)
        {
            self.scrolling(whole, |ui, area| {
                speak(ui, area);
                ui.buttons(&buttons, area);
                area.cut_top(gap);
                show_bag(ui, area);
            });
        } else if is_long {
            self.clipped(menu, |ui| ui.buttons(&buttons, &mut { menu }));
            self.scrolling(area, paint);
        } else {
            self.scrolling(menu, |ui, area| ui.buttons(&buttons, area));
            self.clipped(area, |ui| paint(ui, &mut area));
        }
    }

    /// A list of things is shown with the one in focus described beside it.
    pub(super) fn submenu(&mut self, screen: &Screen, note: Option<&Line>, beside: &[Panel]) {
        let (gap, em, buttons) = (self.gap(), self.em, Button::menu(&screen.menu));
        let note = Vec::from_iter(note.map(|note| Panel::Text(vec![note.clone()])));
        if screen.status.is_none() || self.driver.view().round().is_some() {
            return self.fitted_dialog(&screen.title, 34, true, |ui, area| {
                if let Some(status) = &screen.status {
                    status
                        .gauges
                        .iter()
                        .for_each(|gauge| ui.gauge(gauge, area.cut_top(ui.body().line_height())));
                    let purse: Vec<_> = status
                        .purse
                        .iter()
                        .map(|slot| (Icon::Item(slot.item), slot.counted.clone()))
                        .collect();
                    area.cut_top(gap);
                    ui.status_chips(&purse, area);
                }
                ui.panels(&note, area);
                ui.buttons(&buttons, area);
                if ui.driver.log().total() > ui.cursor.log_mark {
                    ui.paragraphs(
                        ui.driver.log().lines().next_back(),
                        area,
                        ui.small(),
                        Align::Left,
                    );
                }
            });
        }
        let mut area = self.paned_dialog(&screen.title, 50, 30 * em, true);
        self.footer(&mut area, screen.goal.as_ref());
        // With little room, what would be beside the list follows it.
        let (after, beside) = beside.split_at(if self.is_tight() { beside.len() } else { 0 });
        let is_described =
            screen.menu.iter().any(|it| matches!(it.icon, Some(Icon::Item(_) | Icon::Counter(_))));
        let height = if is_described { area.h * 3 / 5 } else { area.h };
        self.scrolling(self.first_pane(&mut area, 23, height), |ui, area| {
            ui.panels(&note, area);
            ui.buttons(&buttons, area);
            ui.panels(after, area);
        });
        let height = self.height_of(area.w, |ui, area| ui.panels(beside, area));
        let mut aside = area.cut_bottom(height.min(area.h * 2 / 3));
        self.clipped(aside, |ui| ui.panels(beside, &mut aside));
        if let Some(entry) = screen.menu.get(self.cursor.focus) {
            self.clipped(area, |ui| ui.particulars(entry, &mut area));
        }
    }

    fn particulars(&mut self, entry: &Entry, area: &mut Rect) {
        let pack = self.driver.view().pack();
        let (icon, about, item) = match entry.icon {
            Some(icon @ Icon::Item(item)) => (icon, &pack[item].about, Some(item)),
            Some(icon @ Icon::Counter(counter)) => (icon, &pack[counter].about, None),
            _ => return,
        };
        let (gap, scribe, small) = (self.gap(), self.driver.scribe(), self.small());
        self.heading(icon, &entry.label, &entry.detail, area);
        let about =
            scribe.description(about).into_iter().chain(entry.comparison.clone().map(Line::from));
        // With little room, what it takes matters more than what it is.
        let about = Vec::from_iter(about);
        let (before, after) = about.split_at(if self.is_tight() { 0 } else { about.len() });
        self.paragraphs(before, area, small, Align::Left);
        if !entry.needs.is_empty() && !self.is_tight() {
            area.cut_top(gap);
            self.label(
                &self.say("window-needs"),
                area.cut_top(small.line_height()),
                small,
                ink(Tone::Faint),
                Align::Right,
            );
        }
        for need in &entry.needs {
            let mut row = area.cut_top(if self.is_tight() {
                self.body().line_height()
            } else {
                16 * (self.px - 1).max(2) + gap / 2
            });
            self.icon(Icon::Item(need.item), row.cut_left(row.h), 0);
            row.cut_left(gap);
            let (tone, mark) = if need.have >= need.need.into() {
                (Tone::Good, '✓')
            } else {
                (Tone::Warning, '✗')
            };
            self.label(
                &format!("{} / {}  {mark}", need.have, need.need),
                row.cut_right(row.w / 2),
                self.bold(100),
                ink(tone),
                Align::Right,
            );
            self.label(&need.name, row, self.body(), ink(Tone::Plain), Align::Left);
        }
        area.cut_top(gap);
        self.paragraphs(after, area, small, Align::Left);
        self.paragraphs(
            &item.map(|item| scribe.uses_of(item)).unwrap_or_default(),
            area,
            small,
            Align::Left,
        );
        entry.area.into_iter().for_each(|shape| self.diagram(icon, shape, area));
    }

    pub(super) fn sheet(&mut self, screen: &Screen, panels: &[Panel], toggle: Option<&Entry>) {
        self.fitted_dialog(&screen.title, 46, true, |ui, area| {
            if let Some(icon) = screen.portrait {
                ui.heading(icon, &screen.title, &Line::default(), area);
            }
            ui.buttons(&Button::menu(toggle.cloned().as_slice()), area);
            ui.panels(panels, area);
            ui.buttons(&Button::menu(&screen.menu), area);
        })
    }

    pub(super) fn question(&mut self, screen: &Screen) {
        let buttons = Button::menu(&screen.menu);
        self.fitted_dialog(&screen.title, 38, false, |ui, area| {
            let (mut text, side) = (*area, screen.portrait.map_or(0, |_| 32 * ui.px + ui.gap()));
            if let Some(icon) = screen.portrait {
                let frame = Rect { h: side, ..text.cut_left(side) };
                ui.plate(frame, WELL, RIM);
                ui.icon(icon, frame, 0);
                text.cut_left(2 * ui.gap());
            }
            ui.panels(&screen.body.to_panels(), &mut text);
            area.cut_top(side.max(text.y - area.y) + ui.gap());
            ui.buttons(&buttons, area);
        });
    }
}
