//! What a script in the page can ask of the game, as tests do.

use serde_json::{Value, json};
use tomlquest_driver::replay::{Changes, replay};
use tomlquest_driver::{Reply, json};
use wasm_bindgen::prelude::*;

use crate::game::{Game, told};

#[wasm_bindgen]
impl Game {
    /// Runs a line as the terminal's prompt would. Gives JSON as `play --json` does.
    pub fn submit(&mut self, line: &str) -> String {
        let reply = self.app.submit(line).unwrap_or_default();
        self.app.with_driver(|driver| json::answer(driver, &reply).to_string())
    }

    /// The same for the game as it stands.
    pub fn state(&mut self) -> String {
        self.app.with_driver(|driver| json::answer(driver, &Reply::default()).to_string())
    }

    /// JSON: the screen's heading, the texts that do not fit, and the label and area of each thing that can be chosen.
    pub fn layout(&self) -> String {
        let target = |(label, area): (&str, tomlquest_sdl::Rect)| json!({ "label": label, "x": area.x, "y": area.y, "width": area.w, "height": area.h });
        let (app, targets) = (&self.app, Value::from_iter(self.app.targets().map(target)));
        json!({
            "title": app.screen().title,
            "focus": app.focus(),
            "busy": app.is_busy(crate::browser::now_ms()),
            "cut": app.cut_texts(),
            "targets": targets,
        })
        .to_string()
    }

    /// Plays a recording back apart from the game. Gives how many checksums were the same, or says where it differs.
    pub fn replay(&self, text: &str) -> Result<u32, String> {
        let replayed = replay("recording", text, self.library.clone(), None, Changes::default());
        Ok(replayed.map_err(told)?.checksums as u32)
    }
}
