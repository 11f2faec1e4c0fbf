//! The title menu.

use tomlquest_engine::pack::Effect;
use tomlquest_paint::Rect;
use tomlquest_screens::prompt::{Request, Sheet};
use tomlquest_screens::words::{Line, Tone};
use tomlquest_screens::{Icon, Panel, Screen};

use crate::ui::{Action, Align, Button, GOLD, Page, Ui, Wish};

impl Ui<'_> {
    pub(super) fn title(&mut self, screen: &Screen, about: &[Line]) {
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
        let pages = together.into_iter().chain(own).map(|(id, page)| (id, Action::Open(page)));
        let file = self.driver.is_in_page().then_some(("page-upload", Action::Wish(Wish::Upload)));
        let own =
            file.into_iter().chain(pages).map(|(id, action)| Button::new(self.say(id), action));
        buttons.splice(help..=help, Vec::from_iter(own));
        (1..).zip(&mut buttons).for_each(|(number, button)| button.number = Some(number));

        if !self.is_tight() && !self.uses_touch {
            self.gear_button(
                self.canvas.bounds().inset(gap).cut_top(5 * em / 2).cut_right(5 * em / 2),
            );
        }
        let mut area = self
            .canvas
            .bounds()
            .inset(2 * gap)
            .centred(54 * em, if self.is_narrow() { 60 } else { 33 } * em);
        let sizes = if self.is_short() { &[200, 150][..] } else { &[400, 300, 200, 150] };
        match self.largest_for(&screen.title, area.w, sizes) {
            Some(face) => self.outlined(
                &screen.title,
                (area.centre().0, area.cut_top(face.line_height()).y),
                face,
                GOLD,
            ),
            None => self.paragraph(
                &Tone::Strong.of(&screen.title).into(),
                &mut area,
                self.bold(150),
                Align::Centre,
            ),
        }
        area.cut_top(if self.is_short() { gap } else { 2 * gap });
        let about = [Panel::Text(about.to_vec())];
        if self.is_narrow() {
            self.cast(area.cut_top(area.h / 6));
            return self.scrolling(area, |ui, area| {
                ui.buttons(&buttons, area);
                let height = ui.height_of(area.w - 2 * gap, |ui, area| ui.panels(&about, area));
                let card = area.cut_top(if height > 0 { height + 2 * gap } else { 0 });
                ui.card(card);
                ui.panels(&about, &mut card.inset(gap));
            });
        }
        let menu = area.cut_right(21 * em);
        area.cut_right(4 * gap);
        let height = self.height_of(menu.w, |ui, area| ui.buttons(&buttons, area));
        self.scrolling(menu.centred(menu.w, height), |ui, area| ui.buttons(&buttons, area));

        let height = self.height_of(area.w - 4 * gap, |ui, area| ui.panels(&about, area));
        if height > 0 {
            let card = area.cut_bottom(
                (height + 3 * gap).min(area.h * if self.is_short() { 3 } else { 2 } / 4),
            );
            self.card(card);
            self.clipped(card, |ui| ui.panels(&about, &mut card.inset(2 * gap)));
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
}
