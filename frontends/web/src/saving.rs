//! Keeping the game when the page may be closed, and saves as files.

use tomlquest_driver::outside::Files;
use tomlquest_driver::saves::open_alone;
use tomlquest_engine::source::printable;
use tomlquest_screens::prompt::Request;
use tomlquest_screens::words::say;
use tomlquest_sdl::Input;
use wasm_bindgen::prelude::*;

use crate::browser::now_ms;
use crate::game::Game;
use crate::storage::Trouble;

#[wasm_bindgen]
impl Game {
    /// The player has looked away: a game in real time pauses, and any game is saved.
    pub fn leave(&mut self) {
        self.app.input(Input::Blur, now_ms());
        self.keep();
    }

    /// Saves whatever no save holds yet, and says whether all is kept.
    pub fn keep(&mut self) -> bool {
        self.failure = self.app.with_driver(|driver| driver.autosave_now()).err();
        self.failure.is_none()
    }

    /// Why the game is not being kept, if it is not.
    pub fn trouble(&mut self) -> Option<String> {
        let id = match self.browser.storage.trouble() {
            Some(Trouble::Full) => "page-storage-full",
            Some(Trouble::Forbidden) => "page-storage-forbidden",
            None => return self.failure.clone(),
        };
        self.failure = None;
        Some(self.say(id))
    }

    /// The name and the text of a save of the game as it stands. If there can be none, the player is told why.
    pub fn download(&mut self) -> Option<Vec<String>> {
        let text = self.app.with_driver(|driver| match driver.is_at_title() {
            true => Err(driver.words().say("page-no-game")),
            false => driver.save_text(),
        });
        let text = text.map_err(|cause| self.app.interrupt_with(vec![cause])).ok()?;
        Some(vec![format!("{}.toml", self.app.driver().pack().id), text])
    }

    /// Adds a file to the saves and loads it, unless it is no save of this game.
    pub fn upload(&mut self, name: &str, bytes: &[u8]) {
        let opened = open_alone(&self.library, None, (&printable(name), bytes));
        let causes =
            opened.err().map(|faults| Vec::from_iter(faults.iter().take(3).map(|it| it.brief())));
        let stored = causes.map_or(Ok(()), |it| Err(it.join("; "))).and_then(|()| {
            let folder = self
                .browser
                .saves_of(self.app.driver().pack())
                .ok_or_else(|| self.say("saves-off"))?;
            let (name, path) = folder.vacancy_for(name);
            self.browser
                .storage
                .welcome(&path, bytes)
                .map(|()| name)
                .map_err(|error| error.to_string())
        });
        match stored {
            Ok(name) => self.app.request(Request::Load(name), now_ms()),
            Err(cause) => self.refuse(&cause),
        }
    }

    /// Tells the player why a file was not loaded.
    pub fn refuse(&mut self, cause: &str) {
        let words = self.app.driver().words();
        self.app.interrupt_with(vec![say!(
            words,
            "load-failed",
            cause = printable(cause).into_owned()
        )]);
    }
}
