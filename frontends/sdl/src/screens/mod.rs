//! Paints each screen that the driver describes, and the few that only the window has.

mod action;
mod attract;
mod belongings;
mod delays;
mod dialogs;
mod ending;
mod fight;
mod finale;
mod foes;
mod gallery;
mod ground;
mod handheld;
mod hud;
mod light;
mod map;
mod map_fight;
mod overview;
mod pages;
mod panels;
mod rooms;
mod showdown;
mod sight;
mod skills;
mod song;
mod title;
mod together;
mod toolbar;
mod world;

use tomlquest_screens::{Body, Screen, Stage};

use crate::ui::{Field, Page, Ui};

pub(crate) use together::hosts_difficulty;

pub(crate) use self::showdown::control_of;

/// Laid over the map while something else has the player's attention.
const VEIL: u32 = 0xa00c_0b12;

impl Ui<'_> {
    pub fn screen(&mut self, screen: &Screen, page: Option<&Page>) {
        if page == Some(&Page::Typing(Field::Chat)) {
            self.screen(screen, None);
            (self.layout.spots, self.layout.shortcuts, self.layout.map) = Default::default();
            return self.typing(Field::Chat);
        }
        let finale = self.motion.finale.as_ref();
        let is_on_map = screen.stage() == Stage::Explore && page.is_none() && finale.is_none();
        self.map(
            screen.goal.as_ref().and_then(|goal| goal.target).filter(|_| is_on_map),
            is_on_map,
        );
        if screen.stage() == Stage::Title && page.is_none() && self.attract() {
            return;
        }
        if !is_on_map {
            self.canvas.fill(self.canvas.bounds(), VEIL);
        }
        if let Some(finale) = finale {
            return self.finale(finale, screen);
        }
        if let Some(page) = page {
            return self.page(page);
        }
        match &screen.body {
            Body::Title { about } => {
                self.title(screen, about);
                self.fade_to_attract();
            }
            Body::Explore => self.hud(screen),
            Body::Showdown { camps } => self.showdown_hud(screen, camps),
            Body::Visit { description, says, bag } => {
                self.visit(screen, &[description.as_slice(), says].concat(), bag.as_ref())
            }
            Body::Fight { foes, text } => self.fight(screen, foes, text),
            Body::Question { .. } | Body::Menu { .. } if self.is_a_gallery(screen) => {
                self.gallery(screen)
            }
            Body::Question { .. } | Body::Results { .. } => self.question(screen),
            Body::Song { lanes, ranking } => self.song(screen, lanes, ranking),
            Body::Lobby { chat, .. } => self.lobby(screen, chat),
            Body::Menu { note, aside } => self.submenu(screen, note.as_ref(), aside),
            Body::WholeMap => self.whole_map(screen),
            Body::Belongings(items) => self.belongings(screen, &items.slots, items.empty),
            Body::Page { panels, toggle } => self.sheet(screen, panels, toggle.as_deref()),
            Body::Ending { is_won, text } => self.ending(screen, *is_won, text),
        }
        self.loot();
    }
}
