//! The game as the page sees it: frames, sound, and what it has to say.

use std::path::PathBuf;
use std::sync::{Arc, PoisonError};

use tomlquest_driver::bundle::Bundle;
use tomlquest_driver::library::Library;
use tomlquest_driver::outside::Files;
use tomlquest_driver::saves::{Store, change_own, read_own};
use tomlquest_driver::settings::Settings;
use tomlquest_driver::{Driver, Options};
use tomlquest_engine::source::Diagnostics;
use tomlquest_sdl::{App, KeepSettings, Wish};
use wasm_bindgen::prelude::*;

use crate::browser::{Browser, now_ms};
use crate::storage::Storage;

#[wasm_bindgen]
extern "C" {
    /// In `page/keys.js`.
    #[wasm_bindgen(js_name = keyLabel)]
    fn key_label(place: &str) -> String;
}

/// One game in play.
#[wasm_bindgen]
pub struct Game {
    pub(crate) app: App,
    pub(crate) browser: Arc<Browser>,
    pub(crate) library: Library,
    /// The last frame, as a canvas takes it.
    pixels: Vec<[u8; 4]>,
    /// How much of the log has been read out.
    told: u64,
    /// Why the last autosave failed, if it did.
    pub(crate) failure: Option<String>,
}

pub(crate) fn told(faults: Diagnostics) -> String {
    faults.render(false)
}

/// The game's own, or those that it had under a former id, and how to keep changes to them.
fn settings_of(browser: &Browser, driver: &Driver) -> (Settings, Option<KeepSettings>) {
    let places =
        browser.saves_of(driver.pack()).map(|it| it.places_of("settings")).unwrap_or_default();
    let storage = browser.storage.clone();
    let found = places.iter().find(|it| storage.is_file(it));
    let settings: Settings = found.map(|it| read_own(&*storage, it).0).unwrap_or_default();
    let keep = |path: PathBuf| -> KeepSettings {
        Box::new(move |before, after| {
            let is_new = !storage.is_file(&path);
            let change = |file: &mut Settings| {
                if is_new { file.clone_from(after) } else { after.copy_changes(before, file) }
            };
            // The page tells of storage that fails, and they hold for this visit.
            change_own(&*storage, &path, change).or(Ok(()))
        })
    };
    (settings, places.into_iter().next().map(keep))
}

#[wasm_bindgen]
impl Game {
    /// Opens at the title. `languages` are the player's, with `:` between them, and `root` begins each key in storage.
    #[wasm_bindgen(constructor)]
    pub fn new(
        bundle: &[u8],
        languages: &str,
        root: &str,
        seed: Option<u64>,
    ) -> Result<Self, String> {
        let browser =
            Arc::new(Browser { storage: Arc::new(Storage::default()), root: root.into() });
        browser.storage.try_out(&browser.root);
        let mut options = Options::default();
        options.play_only(Bundle::open(bundle).map_err(told)?);
        (options.outside, options.language) =
            (browser.outside(), languages.parse().unwrap_or_default());
        (options.is_interactive, options.is_in_page, options.stays_at_title, options.seed) =
            (true, true, true, seed);
        let library = options.library.clone();
        let (mut driver, first) = Driver::start(options).map_err(told)?;
        let (settings, keep) = settings_of(&browser, &driver);
        if let Some(language) = settings.language.as_ref().and_then(|it| it.parse().ok()) {
            driver.set_language(language);
        }
        let mut app = App::new(driver, settings, keep, key_label);
        app.note_full_screen(false);
        app.warn(first.warnings);
        Ok(Self { app, browser, library, pixels: Vec::new(), told: 0, failure: None })
    }

    /// All three are in the screen's own pixels.
    pub fn resize(&mut self, width: u32, height: u32, least_type: u32) {
        self.app.resize((width, height));
        self.app.set_least_type(least_type);
    }

    /// Autosaves if that is due. Gives the milliseconds until there is anything to do with no input, if ever.
    pub fn wait(&mut self) -> Option<u32> {
        let now = now_ms();
        self.failure = self.app.autosave_on_time(now).or(self.failure.take());
        let due = self
            .app
            .next_wake(now)
            .into_iter()
            .chain(self.app.driver().next_autosave_at())
            .min()?;
        Some(due.saturating_sub(now).min(i32::MAX as u64) as u32)
    }

    /// Does what is due and paints. Gives where in memory the pixels are.
    pub fn frame(&mut self) -> *const u8 {
        let canvas = self.app.frame(now_ms());
        let (width, height) = canvas.size();
        self.pixels.resize(width as usize * height as usize, [0; 4]);
        canvas.copy_as_rgba(&mut self.pixels);
        self.pixels.as_ptr().cast()
    }

    /// Whether there is nothing to hear.
    pub fn is_silent(&self) -> bool {
        self.app.mixer().lock().unwrap_or_else(PoisonError::into_inner).is_silent()
    }

    /// Whether things happen with no input.
    pub fn is_running(&self) -> bool {
        self.app.driver().is_ticking() || self.app.driver().is_busy()
    }

    /// The next so many samples of the left side, and then those of the right. They will be heard in `lead_ms`.
    pub fn sound(&mut self, length: usize, rate: u32, lead_ms: u32) -> Vec<f32> {
        let (mut frames, mixer) = (vec![[0.0; 2]; length], self.app.mixer());
        let mut mixer = mixer.lock().unwrap_or_else(PoisonError::into_inner);
        mixer.lead_ms = lead_ms;
        mixer.fill(&mut frames, rate);
        (0..2).flat_map(|side| frames.iter().map(move |it| it[side])).collect()
    }

    /// The paragraphs of the log since this was last called.
    pub fn news(&mut self) -> Vec<String> {
        let log = self.app.driver().log();
        log.since(std::mem::replace(&mut self.told, log.total())).map(ToString::to_string).collect()
    }

    /// The heading of the screen, and the choice that has the focus.
    pub fn whereabouts(&self) -> Vec<String> {
        [&self.app.screen().title, self.app.focus().unwrap_or_default()].map(str::to_owned).into()
    }

    /// A sentence in the player's language.
    pub fn say(&self, id: &str) -> String {
        self.app.driver().words().say(id)
    }

    /// The tag of that language.
    pub fn language(&self) -> String {
        self.app.driver().words().order().first().cloned().unwrap_or_default()
    }

    /// `download`, `upload` or `licences`, if the player has just asked for it.
    pub fn take_wish(&mut self) -> Option<String> {
        let word = match self.app.take_wish()? {
            Wish::Download => "download",
            Wish::Upload => "upload",
            Wish::Licences => "licences",
        };
        Some(word.to_owned())
    }

    /// Whether the player wants the screen filled.
    pub fn wants_full_screen(&self) -> bool {
        self.app.settings().full_screen
    }

    /// Says whether it is.
    pub fn note_full_screen(&mut self, is_on: bool) {
        self.app.note_full_screen(is_on);
    }
}
