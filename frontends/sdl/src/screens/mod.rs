//! Paints each screen that the driver describes, and the few that only the window has.

mod belongings;
mod dialogs;
mod dream;
mod ending;
mod fight;
mod finale;
mod fray;
mod hud;
mod map;
mod overview;
mod pages;
mod panels;
mod showdown;
mod skills;
mod song;
mod title;
mod together;
mod toolbar;
mod world;

pub(crate) use together::hosts_difficulty;
use tomlquest_common::screens::{Screen, Stage};

pub(crate) use self::showdown::control_of;
use crate::ui::{Field, Page, Ui};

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
        let is_on_map = screen.stage == Stage::Explore && page.is_none() && finale.is_none();
        self.map(
            screen.goal.as_ref().and_then(|goal| goal.target).filter(|_| is_on_map),
            is_on_map,
        );
        if screen.stage == Stage::Title && page.is_none() && self.dream() {
            return;
        }
        if !is_on_map {
            self.canvas.fill(self.canvas.bounds(), VEIL);
        }
        if let Some(finale) = finale {
            return self.finale(finale, screen);
        }
        match (page, screen.stage) {
            (Some(page), _) => self.page(page),
            (None, Stage::Explore) => self.hud(screen),
            (None, Stage::Title) => {
                self.title(screen);
                self.drowse();
            }
            (None, Stage::Question) => self.question(screen),
            (None, Stage::Song) => self.song(screen),
            (None, Stage::Lobby) => self.lobby(screen),
            (None, Stage::Fight) => self.fight(screen),
            (None, Stage::Visit) => self.visit(screen),
            (None, Stage::Submenu) => self.submenu(screen),
            (None, Stage::Sheet) => self.sheet(screen),
            (None, Stage::Victory | Stage::Defeat) => self.ending(screen),
        }
    }
}
