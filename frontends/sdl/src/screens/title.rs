//! The title menu.

use tomlquest_engine::pack::Effect;
use tomlquest_paint::Rect;
use tomlquest_screens::prompt::{Request, Sheet};
use tomlquest_screens::words::Line;
use tomlquest_screens::{Icon, Panel, Screen};

use crate::ui::{Action, Button, GOLD, Page, Ui};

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
        buttons.splice(
            help..=help,
            together
                .into_iter()
                .chain(own)
                .map(|(id, page)| Button::new(self.say(id), Action::Open(page)))
                .collect::<Vec<_>>(),
        );
        (1..).zip(&mut buttons).for_each(|(number, button)| button.number = Some(number));

        self.gear_button(self.canvas.bounds().inset(gap).cut_top(5 * em / 2).cut_right(5 * em / 2));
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

        let about = [Panel::Text(about.to_vec())];
        let height = self.height_of(area.w - 4 * gap, |ui, area| ui.panels(&about, area));
        if height > 0 {
            let card = area.cut_bottom((height + 3 * gap).min(area.h / 2));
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
