//! The title, visits, menus, pages to read and endings.

use tomlquest_common::prompt::{Request, Sheet};
use tomlquest_common::screens::{Entry, Goal, Icon, Panel, Row, Screen, Slot, Stage};
use tomlquest_common::words::{Line, Tone};
use tomlquest_engine::game::Command;
use tomlquest_engine::pack::Effect;

use crate::ui::{Action, Align, Button, GOLD, Page, RIM, Ui, WELL, ink};
use tomlquest_paint::Rect;
use tomlquest_paint::salt;

impl Ui<'_> {
    pub(super) fn title(&mut self, screen: &Screen) {
        let (gap, em) = (self.gap(), self.em);
        let mut buttons = Button::menu(&screen.menu);
        let help = buttons
            .iter()
            .position(|button| button.action == Action::Ask(Request::Show(Sheet::Help)))
            .unwrap_or(0);
        let own = [
            ("window-options", Page::Options),
            ("window-controls", Page::Controls),
            ("window-credits", Page::Credits),
        ];
        let together = self.driver.can_host().then_some(("window-together", Page::Together));
        buttons.splice(
            help..=help,
            together
                .into_iter()
                .chain(own)
                .map(|(id, page)| Button::new(self.say(id), Action::Open(page)))
                .collect::<Vec<_>>(),
        );
        (1..).zip(&mut buttons).for_each(|(number, button)| button.number = Some(number));

        let mut area = self.canvas.bounds().inset(2 * gap).centred(54 * em, 33 * em);
        let face = [400, 300, 200, 120]
            .map(|percent| self.bold(percent))
            .into_iter()
            .find(|&face| self.fonts.width(&screen.title, face) <= area.w)
            .unwrap_or(self.bold(100));
        let banner = area.cut_top(face.line_height() + 2 * gap);
        self.outlined(&screen.title, (banner.centre().0, banner.y), face, GOLD);
        let menu = area.cut_right(21 * em);
        area.cut_right(4 * gap);
        let height = self.height_of(menu.w, |ui, area| ui.buttons(&buttons, area));
        self.scrolling(menu.centred(menu.w, height), |ui, area| ui.buttons(&buttons, area));

        let height = self.height_of(area.w - 4 * gap, |ui, area| ui.panels(&screen.panels, area));
        if height > 0 {
            let card = area.cut_bottom((height + 3 * gap).min(area.h / 2));
            self.card(card);
            self.clipped(card, |ui| ui.panels(&screen.panels, &mut card.inset(2 * gap)));
        }
        area.cut_bottom(2 * gap);
        self.cast(area);
    }

    /// The player, and across from them whatever wins the game, or else the toughest monster.
    fn cast(&mut self, area: Rect) {
        let pack = self.driver.view().pack();
        let rival = pack
            .kinds
            .iter()
            .find(|(_, kind)| Effect::wins(kind.spoils()))
            .map(|(id, _)| id)
            .or_else(|| pack.zones.iter().filter_map(|(_, zone)| zone.ruler).last())
            .or_else(|| {
                pack.kinds
                    .iter()
                    .filter(|(_, kind)| kind.body.is_some())
                    .max_by_key(|(_, kind)| kind.full_hp())
                    .map(|(id, _)| id)
                    .filter(|&id| id != pack.player.kind)
            })
            .map(Icon::Kind);
        let (w, h) = rival.map_or((16, 16), |icon| self.art_size(icon));
        let own_width = self.art_size(Icon::Kind(pack.player.kind)).0;
        let zoom = (area.h / h)
            .min(area.w * 3 / 5 / w)
            .min(area.w * 2 / 5 / own_width)
            .clamp(1, 2 * self.px);
        let player = (Icon::Kind(pack.player.kind), if rival.is_some() { 2 } else { 5 });
        for (icon, tenths) in [player].into_iter().chain(rival.map(|icon| (icon, 7))) {
            let pose = self.pose(icon, 0);
            self.figure(
                icon,
                pose,
                (area.x + area.w * tenths / 10, area.bottom() - (area.h - h * zoom).max(0) / 3),
                zoom,
                0,
            );
        }
    }

    /// The last message and any goal, from the bottom of `area`. Their room is always the same.
    pub(super) fn footer(&mut self, area: &mut Rect, goal: Option<&Goal>) {
        let (gap, face) = (self.gap(), self.small());
        let mut strip = area.cut_bottom(face.line_height() * (2 + i32::from(goal.is_some())) + gap);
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

    pub(super) fn visit(&mut self, screen: &Screen) {
        let (gap, em) = (self.gap(), self.em);
        let speech = screen
            .panels
            .iter()
            .filter_map(|panel| if let Panel::Text(lines) = panel { lines.get(1..) } else { None });
        let speech = self.height_of(23 * em, |ui, area| {
            ui.paragraphs(speech.clone().flatten(), area, ui.small(), Align::Left)
        });
        let height = (22 * em + speech).max(
            self.height_of(19 * em, |ui, area| ui.buttons(&Button::menu(&screen.menu), area))
                + 5 * em,
        );
        let mut area = self.dialog(&screen.title, 46 * em, height, true);
        self.footer(&mut area, screen.goal.as_ref());
        let (buttons, menu) = (Button::menu(&screen.menu), area.cut_right(19 * em));
        area.cut_right(3 * gap);
        let is_on_repair = screen
            .menu
            .get(self.cursor.focus)
            .is_some_and(|entry| entry.request == Request::Play(Command::Repair));
        let paint = |ui: &mut Self, area: &mut Rect| {
            for panel in &screen.panels {
                match (panel, screen.portrait) {
                    (Panel::Text(lines), Some(icon)) => {
                        ui.heading(icon, "", &lines.first().cloned().unwrap_or_default(), area);
                        ui.paragraphs(lines.iter().skip(1), area, ui.small(), Align::Left);
                    }
                    (Panel::Items { slots, .. }, _)
                        if is_on_repair && slots.iter().any(Slot::is_worn) =>
                    {
                        ui.repairs(slots, area)
                    }
                    (panel, _) => ui.panels(std::slice::from_ref(panel), area),
                }
            }
        };
        // A screen has one scrollbar, and a long speech has more need of it than the menu.
        if speech > 0 && self.height_of(area.w, paint) > area.h {
            self.clipped(menu, |ui| ui.buttons(&buttons, &mut { menu }));
            self.scrolling(area, paint);
        } else {
            self.scrolling(menu, |ui, area| ui.buttons(&buttons, area));
            self.clipped(area, |ui| paint(ui, &mut area));
        }
    }

    /// A list of things is shown with the one in focus described beside it.
    pub(super) fn submenu(&mut self, screen: &Screen) {
        let (gap, em, buttons) = (self.gap(), self.em, Button::menu(&screen.menu));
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
                        .map(|slot| {
                            (Icon::Item(slot.item), format!("{} {}", slot.count, slot.name))
                        })
                        .collect();
                    area.cut_top(gap);
                    ui.status_chips(&purse, area);
                }
                ui.panels(&screen.panels, area);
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
        let mut area = self.dialog(&screen.title, 50 * em, 30 * em, true);
        self.footer(&mut area, screen.goal.as_ref());
        self.scrolling(area.cut_left(23 * em), |ui, area| {
            ui.panels(&screen.panels, area);
            ui.buttons(&buttons, area);
        });
        area.cut_left(4 * gap);
        let height = self.height_of(area.w, |ui, area| ui.panels(&screen.aside, area));
        let mut aside = area.cut_bottom(height.min(area.h * 2 / 3));
        self.clipped(aside, |ui| ui.panels(&screen.aside, &mut aside));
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
        self.paragraphs(&about.collect::<Vec<_>>(), area, small, Align::Left);
        if !entry.needs.is_empty() {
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
            let mut row = area.cut_top(16 * (self.px - 1).max(2) + gap / 2);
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
        self.paragraphs(
            &item.map(|item| scribe.uses_of(item)).unwrap_or_default(),
            area,
            small,
            Align::Left,
        );
        entry.area.into_iter().for_each(|shape| self.diagram(icon, shape, area));
    }

    pub(super) fn sheet(&mut self, screen: &Screen) {
        match &screen.panels[..] {
            [Panel::Map { .. }] => self.whole_map(screen),
            [Panel::Items { slots, empty }] => self.belongings(screen, slots, *empty),
            panels => self.fitted_dialog(&screen.title, 46, true, |ui, area| {
                if let Some(icon) = screen.portrait {
                    ui.heading(icon, &screen.title, &Line::default(), area);
                }
                ui.buttons(&Button::menu(screen.toggle.as_slice()), area);
                ui.panels(panels, area);
            }),
        }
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
            ui.panels(&screen.panels, &mut text);
            area.cut_top(side.max(text.y - area.y) + ui.gap());
            ui.buttons(&buttons, area);
        });
    }

    pub(super) fn ending(&mut self, screen: &Screen) {
        let (gap, em, mut buttons) = (self.gap(), self.em, Button::menu(&screen.menu));
        let is_won = screen.stage == Stage::Victory;
        let credits = is_won.then_some(("window-credits", Action::Open(Page::Credits)));
        let title = buttons.len().saturating_sub(2);
        buttons.splice(title..title, credits.map(|(id, action)| Button::new(self.say(id), action)));
        (1..).zip(&mut buttons).for_each(|(number, button)| button.number = Some(number));
        self.canvas.fill(self.canvas.bounds(), if is_won { 0x6010_0c30 } else { 0x9030_0008 });
        if is_won {
            self.confetti();
        }
        let text = screen
            .panels
            .iter()
            .filter_map(|panel| if let Panel::Text(lines) = panel { Some(lines) } else { None });
        let lines: Vec<&Line> = text.flatten().collect();
        let paint = |ui: &mut Self, area: &mut Rect| {
            let banner = area.cut_top(ui.bold(350).line_height());
            ui.outlined(
                &screen.title,
                (banner.centre().0, banner.y),
                ui.bold(350),
                if is_won { GOLD } else { ink(Tone::Bad) },
            );
            if let Some(icon) = screen.portrait {
                ui.icon(icon, area.cut_top(16 * (ui.px + 1)), if is_won { 0 } else { 0xb040_3848 });
            }
            area.cut_top(2 * gap);
            let height = ui.height_of(area.w - 2 * gap, |ui, area| {
                ui.paragraphs(lines.iter().copied(), area, ui.body(), Align::Centre)
            });
            let card = area.cut_top(height + 2 * gap);
            ui.card(card);
            ui.paragraphs(lines.iter().copied(), &mut card.inset(gap), ui.body(), Align::Centre);
            area.cut_top(2 * gap);
            let mut menu = Rect { y: area.y, ..Rect { h: 1, ..*area }.centred(18 * em, 1) };
            ui.buttons(&buttons, &mut menu);
            area.y = menu.y;
        };
        let bounds = self.canvas.bounds().inset(gap);
        let width = bounds.w.min(40 * em);
        let height = self.height_of(width, paint);
        self.scrolling(bounds.centred(width, height), paint);
    }

    /// It falls for a few seconds after the win, and then hangs still so that the screen can rest.
    fn confetti(&mut self) {
        const COLORS: [u32; 5] = [GOLD, 0xffff_7d98, 0xff7d_d8ff, 0xff8f_e388, 0xffff_ffff];
        let (screen, fallen) = (self.canvas.bounds(), self.motion.celebration(self.now));
        for piece in 0..140 {
            let (across, down, speed) =
                (salt(piece, 1) as i32, salt(piece, 2) as i32, 2 + piece % 4);
            let y = (down * screen.h / 4096 + (fallen * (speed * screen.h / 4) as f32) as i32)
                % screen.h;
            self.canvas.fill(
                Rect::new(
                    across * screen.w / 4096,
                    y,
                    self.px * (1 + piece % 2),
                    self.px * (2 - piece % 2),
                ),
                COLORS[piece as usize % COLORS.len()],
            );
        }
    }

    pub(super) fn panels(&mut self, panels: &[Panel], area: &mut Rect) {
        for panel in panels {
            match panel {
                Panel::Text(lines) => self.paragraphs(lines, area, self.body(), Align::Left),
                Panel::Table(rows) => rows.iter().for_each(|row| self.row(row, area)),
                Panel::Items { slots, empty } => self.grid(slots, *empty, area, false),
                Panel::Gauges(gauges) => gauges
                    .iter()
                    .for_each(|gauge| self.gauge(gauge, area.cut_top(self.body().line_height()))),
                Panel::Groups(groups) => {
                    let columns: Vec<Rect> = (0..3)
                        .map(|index| Rect {
                            x: area.x + index * area.w / 3,
                            w: area.w / 3 - self.gap(),
                            ..*area
                        })
                        .collect();
                    let bottoms = groups.iter().zip(columns).map(|(group, mut column)| {
                        self.group(group, &mut column);
                        column.y
                    });
                    area.cut_top(bottoms.max().unwrap_or(area.y) - area.y + self.gap());
                }
                Panel::Lanes(_) => {}
                Panel::World(regions) => self.world(regions, area),
                Panel::Map { .. } => self.chart(area.cut_top(12 * self.em), self.px),
            }
        }
    }

    fn row(&mut self, row: &Row, area: &mut Rect) {
        let (side, face) = (16 * (self.px - 1).max(2), self.small());
        let mut strip = Rect { h: side, ..*area };
        if let Some(icon) = row.icon.filter(|_| strip.within(self.canvas.clip).h > 0) {
            self.icon(icon, Rect { w: side, ..strip }, 0);
        }
        strip.cut_left(row.icon.map_or(0, |_| side + self.gap()));
        let (width, mut bottom) = (strip.w / row.cells.len().max(1) as i32, strip.bottom());
        for cell in &row.cells {
            let mut column = Rect {
                y: strip.y + (side - face.line_height()) / 2,
                w: width - self.gap(),
                ..strip.cut_left(width)
            };
            self.paragraph(&cell.clone().into(), &mut column, face, Align::Left);
            bottom = bottom.max(column.y);
        }
        area.cut_top(bottom - area.y + 2);
    }
}
