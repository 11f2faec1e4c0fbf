//! What the studio asks of the game that it shows.

use serde_json::Value;
use tomlquest_driver::bundle::Bundle;
use tomlquest_engine::game::Stage;
use tomlquest_engine::pack::Pos;
use tomlquest_screens::prompt::Request;
use wasm_bindgen::prelude::*;

use crate::browser::now_ms;
use crate::game::{Game, told};

#[wasm_bindgen]
impl Game {
    /// Goes on with an edited copy of the pack.
    pub fn apply(&mut self, bundle: &[u8]) -> Result<(), String> {
        let bundle = Bundle::open(bundle).map_err(told)?;
        self.app.change_game(|driver| driver.apply_bundle(bundle));
        Ok(())
    }

    /// Begins a game from JSON with any of `seed`, `zone`, `x`, `y`, `level`, and `items`, which are counts by id.
    pub fn start_at(&mut self, json: &str) {
        let (wish, pack) =
            (serde_json::from_str::<Value>(json).unwrap_or_default(), self.app.driver().pack());
        let count = |value: &Value| Some(value.as_u64()?.min(u16::MAX.into()) as u16);
        let pos = count(&wish["x"]).zip(count(&wish["y"])).map(|(x, y)| Pos::new(x, y));
        let items = wish["items"].as_object().into_iter().flatten();
        let mut stage = Stage::default();
        stage.place = wish["zone"].as_str().and_then(|id| Some((pack.zones.find(id)?, pos)));
        stage.level = count(&wish["level"]).unwrap_or(1).into();
        stage.items = items
            .filter_map(|(id, many)| Some((pack.items.find(id)?, count(many)?.into())))
            .collect();
        self.app.change_game(|driver| Some(driver.start_at(wish["seed"].as_u64(), &stage)));
    }

    /// Has a bot play on, until a key is pressed.
    pub fn watch(&mut self, bot: &str) {
        self.app.request(Request::Auto(bot.parse().ok()), now_ms());
    }
}
