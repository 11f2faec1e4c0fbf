//! The moment after a fight's last blow: the loser crumbles, and the spoils are read out.

use tomlquest_paint::{Canvas, Rect, salt};
use tomlquest_screens::words::Line;
use tomlquest_screens::{Foe, Icon, Screen};

use crate::motion::Finale;
use crate::ui::{Align, Ui};

impl Ui<'_> {
    /// `screen` is the one that follows, which has the player's gauges as they now are.
    pub(super) fn finale(&mut self, finale: &Finale, screen: &Screen) {
        let (view, gap) = (self.driver.view(), self.gap());
        let name = self.driver.scribe().kind_name(view.world()[finale.foe].kind);
        let (area, _, side) = self.fight_frame(&name);
        let health = self.driver.scribe().foe_gauge(finale.foe);
        let foe = Foe { thing: finale.foe, name, is_target: true, health, notes: Line::default() };
        self.arena(&[foe], screen, area, Some(finale));
        let outcome = self.driver.log().lines().next_back().into_iter().flat_map(|line| &line.0);
        let lines: Vec<Line> = outcome.map(|span| span.clone().into()).collect();
        let latest = &lines[lines.len().saturating_sub(6)..];
        self.clipped(side, |ui| {
            ui.paragraphs(latest, &mut side.inset(gap), ui.bold(100), Align::Left)
        });
    }

    /// Blows the pixels of whoever stood in `place` away, as `progress` goes from 0 to 1.
    pub(super) fn sparks(&mut self, icon: Icon, place: Rect, zoom: i32, progress: f32) {
        let color = Canvas::argb(icon.look(self.driver.view().pack()).color);
        let edge = place.y + (place.h as f32 * progress) as i32;
        for spark in 0..place.w / zoom * 2 {
            let (across, lift) = (salt(spark, 1) as i32, salt(spark, 2) as i32);
            let side = (zoom as f32 * 2.0 * (1.0 - progress)).ceil() as i32;
            let rise = (lift as f32 / 4096.0 * place.h as f32 * progress) as i32;
            self.canvas.fill(
                Rect::new(place.x + across * place.w / 4096, edge - rise, side, side),
                if spark % 3 == 0 { 0xffff_ffff } else { color },
            );
        }
    }
}
