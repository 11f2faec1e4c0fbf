//! What lies over the map while exploring: gauges, the minimap, the goal, the log and tooltips.

use tomlquest_engine::pack::Direction;
use tomlquest_paint::{Point, Rect};
use tomlquest_screens::Entry;
use tomlquest_screens::prompt::{Request, Submenu};
use tomlquest_screens::runs::Hints;
use tomlquest_screens::words::{Line, Tone};
use tomlquest_screens::{GaugeKind, Goal, Icon, Screen, Status};

use super::belongings::BROKEN;
use crate::controls::Control;
use crate::ui::{Action, Align, GOLD, PANEL, RIM, SHADE, Ui, WELL, ink};

/// In real time, all is kept to strips this wide, off the middle of the map.
const LIVE_SIDE_EMS: i32 = 14;
const MOST_AT_HAND: usize = 4;
const MOST_IN_PURSE: usize = 3;
const LOG_PARAGRAPHS: usize = 2;
/// The log leaves the screen after this many turns with nothing to say.
const LOG_TURNS: u64 = 14;

impl Ui<'_> {
    pub(super) fn hud(&mut self, screen: &Screen) {
        if self.is_tight() || self.uses_touch {
            return self.handheld_hud(screen);
        }
        let (gap, em) = (self.gap(), self.em);
        let mut area = self.canvas.bounds().inset(gap);
        let mut top = area;
        if let Some(status) = &screen.status {
            self.status(
                status,
                top.cut_left(
                    if self.driver.view().pack().clock.is_some() { LIVE_SIDE_EMS } else { 17 } * em,
                ),
            );
        }
        if self.driver.view().pack().clock.is_some() {
            return self.live_hud(screen, area);
        }
        let minimap = self.minimap(&screen.title, top.cut_right(12 * em));
        let foes = self.driver.scribe().foes_about();
        let beside = Rect::new(
            area.right() - 15 * em,
            minimap.bottom(),
            15 * em,
            area.h * 3 / 4 - minimap.bottom(),
        );
        self.foe_list(&foes, beside);
        let view = self.driver.view();
        let boss = foes.first().filter(|it| view.pack()[view.world()[it.thing].kind].is_boss());
        if let Some(help) = self.aiming_help() {
            self.note(&help, &mut Rect { y: top.y, ..top.centred(24 * em, 7 * em) }, Align::Left);
        } else if let Some(goal) =
            screen.goal.as_ref().filter(|it| boss.is_none() || it.request.is_some())
        {
            top.cut_left(gap);
            top.cut_right(gap);
            self.goal(goal, Rect { h: top.h, ..top.centred(30 * em, top.h) });
        }
        if let Some(boss) = boss {
            let is_second = self.aiming.is_some()
                || screen.goal.as_ref().is_some_and(|it| it.request.is_some());
            top.cut_top(if is_second { 4 * em } else { 0 });
            self.boss_bar(boss, top.centred((top.w - 8 * em).min(30 * em), top.h));
        }
        let tools = self.toolbar(area);
        let mut right = tools.rest;
        right.cut_left(tools.row.w + gap / 2);
        area.w = tools.row.w - gap / 2;
        self.skill_bar(screen, &mut area);
        self.log(Rect { w: area.w.min(30 * em), ..area });
        self.offers(screen, &mut right);
        self.banner();
        self.tooltip();
    }

    /// It goes to the bag's button, or with none, to the player.
    pub(super) fn loot(&mut self) {
        let Some(camera) = self.layout.map else { return };
        let bag = self.layout.shortcuts.iter().rfind(|it| it.action == Action::Press(Control::Bag));
        self.loot_in_flight(
            camera,
            bag.map_or(camera.tile(self.driver.view().actor().pos), |it| it.area),
        );
    }

    /// The minimap, or in real time only what the screen does not tell already. Gives where it ends.
    pub(super) fn whereabouts(&mut self, screen: &Screen, mut area: Rect) -> i32 {
        let (size, is_live) = (self.driver.view().map().size(), self.driver.pack().clock.is_some());
        let corner = tomlquest_engine::pack::Pos::new(size.width - 1, size.height - 1);
        let is_in_sight = |camera: crate::ui::Camera| {
            [Default::default(), corner]
                .into_iter()
                .all(|pos| self.canvas.bounds().contains(camera.tile(pos).centre()))
        };
        if is_live && self.layout.room.is_some() {
            self.paragraph(
                &Tone::Strong.of(&screen.title).into(),
                &mut area,
                self.bold(110),
                Align::Centre,
            );
        } else if !is_live || !self.layout.map.is_some_and(is_in_sight) {
            return self.minimap(&screen.title, area).bottom();
        }
        area.y
    }

    fn live_hud(&mut self, screen: &Screen, mut area: Rect) {
        let em = self.em;
        let (mut left, mut right) =
            (area.cut_left(LIVE_SIDE_EMS * em), area.cut_right(LIVE_SIDE_EMS * em));
        self.whereabouts(screen, right);
        if let Some(boss) = self.driver.scribe().foes_about().first() {
            self.boss_bar(boss, area.centred((area.w - 2 * em).min(26 * em), area.h));
        }
        right = self.toolbar(right).rest;
        if let Some(goal) = &screen.goal {
            self.note(
                &Line(vec![Tone::Strong.of(self.say("goal-aim")), Tone::Plain.of(&goal.aim)]),
                &mut right,
                Align::Right,
            );
        }
        self.at_hand(screen, &mut right);
        let buttons = self.driver.scribe().buttons();
        // More than a few would be too small at the side.
        if buttons.len() > 4 {
            self.skill_bar(screen, &mut area)
        } else {
            self.skill_bar(screen, &mut left)
        }
        if let Some((1, button)) = buttons.first() {
            let key = Tone::Strong.of(format!("[{}]", (self.key_name)(Control::Confirm)));
            self.note(&Line(vec![key, Tone::Plain.of(&button.label)]), &mut left, Align::Left);
        }
        self.log(left);
        self.banner();
    }

    /// Gives where it ends.
    pub(super) fn status(&mut self, status: &Status, area: Rect) -> i32 {
        let (gap, small) = (self.gap(), self.small());
        let has_icons = status.gauges.iter().any(|it| matches!(it.kind, GaugeKind::Icons(..)));
        let bar = if has_icons { 16 * (self.px - 1).max(1) } else { small.line_height() + 2 };
        let facts_height = if status.facts.is_empty() { 0 } else { small.line_height() };
        let frame =
            Rect { h: (bar + 2) * status.gauges.len() as i32 + facts_height + gap * 3 / 2, ..area };
        self.plate(frame, PANEL, RIM);
        self.shortcut(
            frame,
            "",
            Action::Press(if self.driver.scribe().has_bag() {
                Control::Bag
            } else {
                Control::Skills
            }),
        );
        let mut inside = frame.inset(gap * 3 / 4);
        let facts = inside.cut_bottom(facts_height);
        // It is as tall as the gauges beside it. A row of icons needs the room.
        if !status.gauges.is_empty() && !has_icons && !self.is_tight() {
            let portrait = inside.cut_left(inside.h.min(4 * self.em + 4).max(36));
            self.canvas.fill(portrait, WELL);
            self.icon(self.driver.scribe().icon_of(self.driver.view().player().actor), portrait, 0);
        }
        inside.cut_left(gap / 2);
        for gauge in &status.gauges {
            self.gauge(gauge, inside.cut_top(bar));
            inside.cut_top(2);
        }
        self.label(
            &status.facts.join(" · "),
            Rect { y: facts.y + 2, ..facts },
            small,
            ink(Tone::Plain),
            Align::Centre,
        );
        let mut below = Rect { y: frame.bottom() + gap / 2, ..frame };
        let purse =
            status.purse.iter().take(MOST_IN_PURSE).map(|it| (Icon::Item(it.item), it.count));
        for (icon, count) in status.counts.iter().map(|it| (it.0, it.2)).chain(purse) {
            let (side, count) = (16 * (self.px - 1).max(1), count.to_string());
            let width = self.fonts.width(&count, small);
            let mut chip = Rect {
                w: side + width + 2 * gap,
                ..below.cut_top(side.max(small.line_height()) + 4)
            };
            below.cut_top(2);
            self.card(chip);
            self.icon(icon, chip.cut_left(side + gap), 0);
            self.label(&count, chip, small, GOLD, Align::Left);
        }
        self.status_chips(&status.statuses, &mut below);
        self.gear(below)
    }

    /// The weapons and tools that wear, each with what is left of it, from the top of `area`. Gives where they end.
    fn gear(&mut self, mut area: Rect) -> i32 {
        let (view, line, mut bottom) = (self.driver.view(), self.hairline(), area.y);
        let (side, bar) = (16 * (self.px - 1).max(1) + 4 * line, (3 * line).max(5));
        let wearing = view.player().bag.stacks().iter().filter_map(|stack| {
            Some((stack.item, stack.durability.zip(view.pack()[stack.item].durability)?))
        });
        for (item, wear) in wearing.take((area.w / (side + line)) as usize) {
            let frame = Rect { h: side + bar, w: side, ..area.cut_left(side + line) };
            self.plate(frame, PANEL, RIM);
            self.shortcut(frame, "", Action::Press(Control::Bag));
            bottom = frame.bottom();
            let mut inside = frame.inset(line);
            self.wear_bar(inside.cut_bottom(bar), wear);
            self.icon(Icon::Item(item), inside, if wear.0 == 0 { BROKEN } else { 0 });
        }
        bottom
    }

    pub(super) fn minimap(&mut self, zone: &str, area: Rect) -> Rect {
        let (size, line, name) =
            (self.driver.view().map().size(), self.hairline(), self.small().line_height() + 4);
        let cell = ((area.w - 4 * line) / i32::from(size.width))
            .clamp((self.px * 2 / 3).max(self.px.min(3)), 2 * self.px);
        let frame = Rect {
            h: (i32::from(size.height) * cell).min(if self.is_tight() { 3 } else { 7 } * self.em)
                + name
                + 4 * line,
            ..area
        };
        let is_hovered = self.shortcut(frame, zone, Action::Press(Control::Map));
        self.plate(frame, WELL, if is_hovered { GOLD } else { RIM });
        let mut inside = frame.inset(2 * line);
        self.label(
            zone,
            inside.cut_top(name),
            tomlquest_paint::Face { is_bold: true, ..self.small() },
            GOLD,
            Align::Centre,
        );
        self.chart(inside, cell);
        frame
    }

    /// Gives where it ends.
    pub(super) fn goal(&mut self, goal: &Goal, area: Rect) -> i32 {
        let (gap, face) = (self.gap(), self.small());
        let mut lines =
            vec![Line(vec![Tone::Strong.of(self.say("goal-aim")), Tone::Plain.of(&goal.aim)])];
        let is_withheld = goal.request.is_none()
            && self.driver.hints() == Hints::Aim
            && !self.driver.is_busy()
            && self.driver.pack().clock.is_none();
        lines.extend(is_withheld.then(|| {
            Line::from(Tone::Faint.of(format!(
                "[{}] {}",
                (self.key_name)(Control::Confirm),
                self.say("hints-ask")
            )))
        }));
        lines.extend(goal.request.as_ref().map(|_| {
            Line(vec![
                Tone::Strong.of(format!("[{}]", (self.key_name)(Control::Confirm))),
                Tone::Plain.of(&goal.step),
            ])
        }));
        let (w, h) = lines
            .iter()
            .map(|line| self.extent(line, area.w - 2 * gap, face))
            .fold((0, 0), |(w, h), (width, height)| (w.max(width), h + height));
        let frame = Rect { y: area.y, ..area.centred(w + 2 * gap, h + gap * 3 / 2) };
        self.card(frame);
        if (goal.request.is_some() || is_withheld)
            && self.shortcut(frame, &self.say("goal-aim"), Action::Press(Control::Confirm))
        {
            self.canvas.outline(frame, self.hairline(), GOLD);
        }
        let mut inside = Rect::new(frame.x + gap, frame.y + gap * 3 / 4, w, h);
        lines.iter().for_each(|line| self.paragraph(line, &mut inside, face, Align::Left));
        frame.bottom()
    }

    /// A paragraph on a card, from the bottom of `area`.
    pub(super) fn note(&mut self, line: &Line, area: &mut Rect, align: Align) -> Rect {
        self.padded_note(line, area, align, 0)
    }

    fn padded_note(
        &mut self,
        line: &Line,
        area: &mut Rect,
        align: Align,
        least_height: i32,
    ) -> Rect {
        let (gap, face) = (self.gap(), self.small());
        let (w, h) = self.extent(line, area.w - 2 * gap, face);
        let mut strip = area.cut_bottom((h + gap).max(least_height));
        let frame = if align == Align::Right {
            strip.cut_right(w + 2 * gap)
        } else {
            strip.cut_left(w + 2 * gap)
        };
        area.cut_bottom(2);
        self.card(frame);
        self.paragraph(
            line,
            &mut Rect::new(frame.x + gap, frame.y + (frame.h - h) / 2, w, h),
            face,
            Align::Left,
        );
        frame
    }

    /// Gives what is left of `area`.
    pub(super) fn log(&mut self, mut area: Rect) -> Rect {
        let shown = match self.log_age {
            age if age < LOG_TURNS / 2 && !self.is_tight() => LOG_PARAGRAPHS,
            age => usize::from(age < LOG_TURNS),
        };
        for (age, line) in self.driver.log().lines().rev().take(shown).enumerate() {
            let faded = Line(line.0.iter().map(|span| Tone::Faint.of(&span.text)).collect());
            self.note(if age == 0 { line } else { &faded }, &mut area, Align::Left);
        }
        area
    }

    /// What each direction would do, where there is a thing: the tooltips of those with no mouse.
    pub(super) fn offers(&mut self, screen: &Screen, area: &mut Rect) {
        let arrows = Direction::ALL.into_iter().zip(["↑", "↓", "←", "→"]);
        for ((_, arrow), entry) in
            arrows.zip(&screen.menu).filter(|(_, entry)| entry.icon.is_some())
        {
            let what = entry
                .refusal
                .as_ref()
                .map_or_else(|| entry.detail.0.clone(), |reason| vec![Tone::Warning.of(reason)]);
            self.note(&Line([vec![Tone::Strong.of(arrow)], what].concat()), area, Align::Right);
        }
        self.at_hand(screen, area);
    }

    /// What can be picked up or answered, each to click. The game's menu has them for keys.
    pub(super) fn at_hand(&mut self, screen: &Screen, area: &mut Rect) {
        let is_at_hand = |entry: &&Entry| matches!(entry.request, Request::Play(it) if Submenu::AtHand.holds(it));
        for entry in screen.menu.iter().filter(is_at_hand).take(MOST_AT_HAND).chain(&screen.pinned)
        {
            let lack = entry
                .detail
                .0
                .first()
                .filter(|_| matches!(entry.request, Request::Errand(_)))
                .cloned();
            let reason = entry.refusal.as_ref().map(|reason| Tone::Warning.of(reason)).or(lack);
            let line = Line([Tone::Strong.of(&entry.label)].into_iter().chain(reason).collect());
            let frame = self.padded_note(&line, area, Align::Right, self.reachable(0));
            if self.shortcut(frame, &entry.label, Action::Ask(entry.request.clone())) {
                self.canvas.outline(frame, self.hairline(), GOLD);
            }
        }
    }

    pub(super) fn tooltip(&mut self) {
        let is_over_map = |&pointer: &Point| {
            !self.layout.shortcuts.iter().any(|spot| spot.visible.contains(pointer))
        };
        let (view, scribe) = (self.driver.view(), self.driver.scribe());
        let Some((pos, camera)) = self
            .pointer
            .filter(is_over_map)
            .and_then(|pointer| self.layout.tile_at(pointer))
            .zip(self.layout.map)
        else {
            return;
        };
        let Some(tile) = view
            .map()
            .get(pos)
            .filter(|tile| !tile.is_unseen && (tile.thing.is_some() || view.can_cross(tile)))
        else {
            return;
        };
        let square = camera.tile(pos);
        self.corners(square, self.hairline(), 0xffff_ffff);
        let Some(thing) = tile.thing.filter(|&thing| thing != view.player().actor) else { return };
        let kind = view.world()[thing].kind;
        let lines: Vec<Line> = [Tone::Strong.of(scribe.kind_name(kind)).into()]
            .into_iter()
            .chain(scribe.description(&view.pack()[kind].about))
            .chain([scribe.prospect(thing)])
            .collect();
        let (gap, face, bounds) = (self.gap(), self.small(), self.canvas.bounds());
        let width = (19 * self.em).min(bounds.w - 2 * gap);
        let height = self
            .height_of(width, |ui, area| ui.paragraphs(&lines, area, face, Align::Left))
            + gap * 3 / 2;
        let x = if square.right() + width + 3 * gap <= bounds.w {
            square.right() + gap
        } else {
            square.x - width - 3 * gap
        };
        // A finger hides what is under it.
        let y = if self.uses_touch { square.y - height - 2 * gap } else { square.y };
        let frame = Rect::new(x.max(0), y.min(bounds.h - height).max(0), width + 2 * gap, height);
        self.plate(frame, SHADE | 0xff00_0000, RIM);
        self.paragraphs(&lines, &mut frame.inset(gap), face, Align::Left);
    }
}
