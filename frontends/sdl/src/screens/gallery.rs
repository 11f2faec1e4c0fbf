//! A choice of who to be or of a difficulty, with the picture of the one in focus shown large.

use tomlquest_engine::pack::Facet;
use tomlquest_paint::Rect;
use tomlquest_screens::{Icon, Screen};

use crate::ui::{Button, RIM, Ui, WELL};

impl Ui<'_> {
    pub(super) fn is_a_gallery(&self, screen: &Screen) -> bool {
        screen.menu.iter().any(|entry| match entry.icon {
            Some(Icon::Start(id)) => self.driver.pack()[id].facet == Facet::Class,
            icon => matches!(icon, Some(Icon::Sprite(_))),
        })
    }

    pub(super) fn gallery(&mut self, screen: &Screen) {
        let (em, mut buttons) = (self.em, Button::menu(&screen.menu));
        buttons
            .iter_mut()
            .for_each(|it| _ = it.icon.take_if(|icon| matches!(icon, Icon::Sprite(_))));
        let height = self.height_of(29 * em, |ui, area| ui.buttons(&buttons, area)).max(18 * em);
        let can_close = screen.stage() == tomlquest_screens::Stage::Submenu;
        let mut area = self.paned_dialog(&screen.title, 52, height, can_close);
        let height =
            self.height_of(area.w, |ui, area| ui.buttons(&buttons, area)).min(area.h * 3 / 4);
        self.scrolling(self.first_pane(&mut area, 29, height), |ui, area| {
            ui.buttons(&buttons, area)
        });
        // An entry with no picture leaves the one before it on show.
        let shown = screen.menu.iter().take(self.cursor.focus + 1).rfind(|it| it.icon.is_some());
        let frame = Rect { h: area.h.min(area.w), ..area };
        self.plate(frame, WELL, RIM);
        if let Some((icon, is_locked)) = shown.and_then(|it| Some((it.icon?, it.refusal.is_some())))
        {
            self.icon(icon, frame.inset(em / 2), if is_locked { 0xe017_1620 } else { 0 });
        }
    }
}
