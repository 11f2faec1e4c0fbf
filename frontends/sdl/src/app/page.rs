//! What a web page needs of the game, besides what a window does.

use tomlquest_driver::{Driver, Reply};
use tomlquest_screens::prompt::Request;

use super::App;
use crate::ui::Wish;

impl App {
    /// Says that type under so many pixels cannot be read. A small screen then has tighter layouts, and not smaller ones.
    pub fn set_least_type(&mut self, pixels: u32) {
        (self.least_type, self.is_stale) = (pixels.min(200) as i32, true);
    }

    /// What the player has asked of the page since this was last called.
    pub fn take_wish(&mut self) -> Option<Wish> {
        self.wish.take()
    }

    /// The player can leave full screen without the game's knowing.
    pub fn note_full_screen(&mut self, is_on: bool) {
        (self.settings.full_screen, self.kept_settings.full_screen, self.is_stale) =
            (is_on, is_on, true);
    }

    /// Does what a menu's entry would.
    pub fn request(&mut self, request: Request, now: u64) {
        self.ask(request, now);
    }

    /// Lends the game, and then shows it as it is left.
    pub fn with_driver<T>(&mut self, act: impl FnOnce(&mut Driver) -> T) -> T {
        let result = act(&mut self.driver);
        self.refresh();
        result
    }

    /// Has the driver take up another game or pack, and shows what it says of that.
    pub fn change_game(&mut self, change: impl FnOnce(&mut Driver) -> Option<Reply>) {
        if let Some(reply) = change(&mut self.driver) {
            self.pages.clear();
            self.take_note(&reply);
        }
    }

    /// Shows warnings over whatever was open.
    pub fn interrupt_with(&mut self, warnings: Vec<String>) {
        self.pages.clear();
        self.warn(warnings);
    }
}
