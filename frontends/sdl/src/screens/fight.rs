//! A fight: the two sides face to face on the zone's own ground, the odds, and what can be done.

use tomlquest_engine::game::Command;
use tomlquest_engine::pack::{Direction, Pos};
use tomlquest_engine::world::ThingId;
use tomlquest_paint::{Art, Point, Pose, Rect, salt};
use tomlquest_screens::prompt::Request;
use tomlquest_screens::words::Line;
use tomlquest_screens::{Foe, GaugeKind, Icon, Screen};

use crate::motion::{Finale, Show};
use crate::ui::{Action, Align, Button, GOLD, RIM, Ui, VOID};

impl Ui<'_> {
    /// Gives the room for the arena, for the text below it, and for the menu beside them.
    pub(super) fn fight_frame(&mut self, title: &str) -> (Rect, Rect, Rect) {
        let (gap, em) = (self.gap(), self.em);
        let mut area = self.paned_dialog(title, 54, 28 * em, false);
        let menu = if self.is_narrow() {
            area.cut_bottom(area.h * 9 / 20)
        } else {
            area.cut_right((20 * em).min(area.w * 9 / 20))
        };
        if self.is_narrow() {
            area.cut_bottom(gap)
        } else {
            area.cut_right(gap * 3 / 2)
        };
        // The text keeps its room, so that the arena does not change size from round to round.
        let line = self.small().line_height();
        let text = area.cut_bottom((15 * line / 2).min(area.h * 9 / 20 / line * line));
        area.cut_bottom(gap);
        (area, text, menu)
    }

    pub(super) fn fight(&mut self, screen: &Screen, foes: &[Foe], text: &[Line]) {
        let (arena, mut below, menu) = self.fight_frame(&screen.title);
        let (notes, log) = (Foe::all_notes(foes), self.driver.log().lines().next_back());
        // What has just happened matters more than what the foe looks like.
        let text = if foes.len() > 1 || !notes.is_empty() || self.is_tight() {
            &text[text.len().saturating_sub(2)..]
        } else {
            text
        };
        let (first, last) = if self.is_tight() { (log, None) } else { (None, log) };
        let lines = first.into_iter().chain(&notes).chain(text).chain(last);
        self.clipped(below, |ui| ui.paragraphs(lines, &mut below, ui.small(), Align::Left));
        self.arena(foes, screen, arena, None);
        let buttons = Button::menu(&screen.menu);
        self.scrolling(menu, |ui, area| ui.buttons(&buttons, area));
    }

    pub(super) fn arena(
        &mut self,
        foes: &[Foe],
        screen: &Screen,
        area: Rect,
        finale: Option<&Finale>,
    ) {
        let (gap, player) = (self.gap(), self.driver.view().player().actor);
        self.clipped(area, |ui| ui.backdrop(area));
        self.canvas.outline(area, self.hairline(), RIM);
        let mut stage = area.inset(gap);
        let mut bars = stage.cut_top(self.body().line_height() + 2);
        let halves = [bars.cut_left(bars.w * 9 / 20), bars.cut_right(stage.w * 9 / 20)];
        foes.iter().filter(|foe| foe.is_target).for_each(|foe| self.gauge(&foe.health, halves[1]));
        self.own_state(screen, halves[0]);
        let icon_of = |thing| self.driver.scribe().icon_of(thing);
        let sizes = foes.iter().map(|foe| self.art_size(icon_of(foe.thing)));
        let (w, h) = sizes.fold((16, 16), |most, size| (most.0.max(size.0), most.1.max(size.1)));
        // More than a few stand in two ranks.
        let (count, ranks) = (foes.len() as i32, if foes.len() > 4 { 2 } else { 1 });
        let files = (count + ranks - 1) / ranks;
        let pitch = stage.w * 3 / 5 / files.max(1);
        let zoom = (stage.h * 9 / 10 / ranks / h).min(pitch / w).clamp(1, 3 * self.px);
        let ground =
            |h: i32| stage.bottom() - (stage.h - h.max(32) * zoom).min(stage.h / 4).max(0) / 2;
        let own = self.art_size(icon_of(player)).1;
        let mut places = vec![(
            player,
            self.fighter(
                player,
                (stage.x + stage.w / 5, ground(own)),
                (zoom.max(self.px.min(stage.h / own)), 1),
                area,
                finale,
            ),
        )];
        for (place, foe) in (0..).zip(foes) {
            let rise = (ranks - 1 - place / files) * stage.h * 2 / 5;
            let feet = (
                stage.x + stage.w * 2 / 5 + place % files * pitch + pitch / 2,
                ground(self.art_size(icon_of(foe.thing)).1) - rise,
            );
            let whole = self.fighter(foe.thing, feet, (zoom, -1), area, finale);
            if count > 1 {
                self.nameplate(foe, place as u32, whole, pitch);
            }
            places.push((foe.thing, whole));
        }
        let top = stage.y + 3 * self.em;
        self.floats(|thing| {
            places
                .iter()
                .find(|(other, _)| *other == thing)
                .map(|&(_, place)| Rect { y: place.y.max(top), ..place })
        });
    }

    /// The player's health in `bar`, and under it the pack's own gauges and their statuses.
    fn own_state(&mut self, screen: &Screen, mut bar: Rect) {
        let Some(status) = &screen.status else { return };
        let gauges = status.gauges.iter().filter(|gauge| gauge.kind != GaugeKind::Experience);
        for gauge in gauges.take(3) {
            self.gauge(gauge, bar);
            bar.y += bar.h + 2 * self.hairline();
        }
        let names =
            Vec::from_iter(status.statuses.iter().map(|(_, name)| name.as_str())).join(" · ");
        let (face, width) = (self.bold(90), self.fonts.width(&names, self.bold(90)));
        self.clipped(bar, |ui| ui.outlined(&names, (bar.x + width / 2, bar.y), face, GOLD));
    }

    /// Draws one who faces right, or with -1 left. Gives the place that they take.
    fn fighter(
        &mut self,
        thing: ThingId,
        feet: Point,
        (zoom, towards): (i32, i32),
        area: Rect,
        finale: Option<&Finale>,
    ) -> Rect {
        let icon = self.driver.scribe().icon_of(thing);
        let ((w, h), feet) =
            (self.art_size(icon), (feet.0 + zoom * self.lunge(thing) * towards, feet.1));
        let way = if towards > 0 { Direction::Right } else { Direction::Left };
        let facing =
            Art::sprite(self.driver.view().pack(), icon).and_then(|it| Pose::walking(it, way, 0));
        let pose = facing.unwrap_or_else(|| self.pose(icon, 0));
        let (_, flash) = self.motion.displacement(thing, Pos::default(), self.now);
        let whole = Rect::new(feet.0 - w * zoom / 2, feet.1 - h * zoom, w * zoom, h * zoom);
        match finale.and_then(|finale| finale.fall_of(thing, self.now)) {
            None => self.clipped(area, |ui| ui.figure(icon, pose, feet, zoom, flash)),
            Some(_) if self.motion.is_reduced => {}
            Some(fallen) => self.clipped(area, |ui| {
                let mut left = whole;
                left.cut_top((whole.h as f32 * fallen) as i32);
                ui.clipped(left, |ui| ui.figure(icon, pose, feet, zoom, 0x90ff_ffff));
                ui.sparks(icon, whole, zoom, fallen);
            }),
        }
        whole
    }

    /// Under one of several: its health and its number, in gold if it is aimed at. A click on it aims there.
    fn nameplate(&mut self, foe: &Foe, place: u32, figure: Rect, pitch: i32) {
        let (gap, width) = (self.gap(), (pitch - self.gap()).min(5 * self.em));
        let bar = Rect::new(
            figure.x + (figure.w - width) / 2,
            figure.bottom() + gap / 3,
            width,
            gap * 3 / 4,
        );
        self.bar(bar, (foe.health.value, foe.health.max), 0xffc2_3a44);
        let is_pointed_at = !foe.is_target
            && self.shortcut(figure, &foe.name, Action::Ask(Request::Play(Command::Target(place))));
        let (face, is_lit) = (self.bold(100), foe.is_target || is_pointed_at);
        let label =
            if foe.is_target { format!("› {} ‹", place + 1) } else { (place + 1).to_string() };
        self.outlined(
            &label,
            (figure.x + figure.w / 2, figure.y - face.line_height()),
            face,
            if is_lit { GOLD } else { 0xffff_ffff },
        );
        if foe.is_target {
            self.canvas.outline(bar, self.hairline(), GOLD);
        }
    }

    /// How far a fighter has darted forward, in its own pixels.
    fn lunge(&self, thing: ThingId) -> i32 {
        let mut lunges = self.motion.at(self.now).filter(|(flourish, _)| {
            flourish.thing == thing && matches!(flourish.show, Show::Lunge(_))
        });
        lunges.next().map_or(0, |(_, progress)| (24.0 * progress.min(1.0 - progress)) as i32)
    }

    /// The zone's floor, under a line of its wall.
    fn backdrop(&mut self, area: Rect) {
        let view = self.driver.view();
        let (zone, zoom) = (&view.pack()[view.actor().zone], self.px + 1);
        let side = 16 * zoom;
        self.canvas.fill(area, VOID);
        for (column, row) in
            (0..=area.h / side).flat_map(|row| (0..=area.w / side).map(move |column| (column, row)))
        {
            let corner = (area.x + column * side, area.y + row * side);
            let pose = self.pose(Icon::Terrain(zone.floor), salt(column, row));
            let floor = self.image(Icon::Terrain(zone.floor), pose, zoom);
            self.canvas.blit(&floor, corner, 0);
            if let Some(wall) = zone.wall.filter(|_| row == 0) {
                // Walls on every side but below.
                let wall = self.image(
                    Icon::Terrain(wall),
                    Pose { neighbours: 0b1100_0111, ..Pose::default() },
                    zoom,
                );
                self.canvas.blit(&wall, corner, 0);
            }
        }
        self.canvas.fill(area, 0x380c_0b12);
    }
}
