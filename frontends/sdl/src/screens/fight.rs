//! A fight: the two face to face on the zone's own ground, the odds, and what can be done.

use tomlquest_engine::pack::Pos;
use tomlquest_engine::world::ThingId;
use tomlquest_paint::{Pose, Rect, salt};
use tomlquest_screens::words::Line;
use tomlquest_screens::{Gauge, Icon, Screen};

use crate::motion::{Finale, Show};
use crate::ui::{Align, Button, RIM, Ui, VOID};

impl Ui<'_> {
    /// Gives the room for the arena, for the text below it, and for the menu beside them.
    pub(super) fn fight_frame(&mut self, title: &str) -> (Rect, Rect, Rect) {
        let (gap, em) = (self.gap(), self.em);
        let mut area = self.dialog(title, 54 * em, 28 * em, false);
        let menu = area.cut_right(20 * em);
        area.cut_right(gap * 3 / 2);
        // The text keeps its room, so that the arena does not change size from round to round.
        let text = area.cut_bottom(15 * self.small().line_height() / 2);
        area.cut_bottom(gap);
        (area, text, menu)
    }

    pub(super) fn fight(&mut self, screen: &Screen, foe: ThingId, text: &[Line]) {
        let (arena, mut below, menu) = self.fight_frame(&screen.title);
        let lines = text.iter().chain(self.driver.log().lines().next_back());
        self.clipped(below, |ui| ui.paragraphs(lines, &mut below, ui.small(), Align::Left));
        self.arena(foe, screen, arena, None);
        let buttons = Button::menu(&screen.menu);
        self.scrolling(menu, |ui, area| ui.buttons(&buttons, area));
    }

    pub(super) fn arena(
        &mut self,
        foe: ThingId,
        screen: &Screen,
        area: Rect,
        finale: Option<&Finale>,
    ) {
        let view = self.driver.view();
        let (gap, player) = (self.gap(), view.player().actor);
        self.clipped(area, |ui| ui.backdrop(area));
        self.canvas.outline(area, self.hairline(), RIM);
        let mut stage = area.inset(gap);
        let mut bars = stage.cut_top(self.body().line_height() + 2);
        let own = screen.status.iter().flat_map(|status| status.gauges.first());
        let theirs = self.driver.scribe().foe_gauge(foe);
        let halves = [bars.cut_left(bars.w * 9 / 20), bars.cut_right(stage.w * 9 / 20)];
        own.chain([&theirs])
            .zip(halves)
            .for_each(|(gauge, half): (&Gauge, _)| self.gauge(gauge, half));

        let icons = [player, foe].map(|thing| self.driver.scribe().icon_of(thing));
        let (w, h) = self.art_size(icons[1]);
        let zoom = (stage.h * 9 / 10 / h).min(stage.w * 3 / 5 / w).clamp(1, 3 * self.px);
        let mut places = Vec::new();
        for ((thing, icon), (fifths, towards)) in
            [player, foe].into_iter().zip(icons).zip([(2, 1), (7, -1)])
        {
            let (w, h) = self.art_size(icon);
            let feet = (
                stage.x + stage.w * fifths / 10 + zoom * self.lunge(thing) * towards,
                stage.bottom() - (stage.h - h.max(32) * zoom).min(stage.h / 4).max(0) / 2,
            );
            let (pose, (_, flash)) =
                (self.pose(icon, 0), self.motion.displacement(thing, Pos::default(), self.now));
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
            places.push((thing, Rect { y: whole.y.max(stage.y + 3 * self.em), ..whole }));
        }
        self.floats(|thing| {
            places.iter().find(|(other, _)| *other == thing).map(|&(_, place)| place)
        });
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
