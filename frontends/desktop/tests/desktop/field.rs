//! A bundled game's rules on a map that a test draws, seen as scripts see it.

use serde_json::Value;
use tomlquest_driver::Driver;
use tomlquest_driver::json;

use crate::{Desk, refusal};

pub struct Field {
    pub driver: Driver,
    pub desk: Desk,
    /// Those of the last `play`.
    pub events: Vec<Value>,
}

impl Field {
    /// `overlay` is a whole `pack.toml`.
    pub fn of(overlay: &str, settings: &[&str]) -> Self {
        let desk = Desk::new();
        desk.write("field/pack.toml", overlay);
        let started = desk.try_start(|options| {
            options.pack = Some(desk.path("field").display().to_string());
            options.settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
        });
        let driver = started.unwrap_or_else(|faults| panic!("{faults}")).0;
        Self { driver, desk, events: Vec::new() }
    }

    /// Lines with commas between them, all of which must be accepted.
    #[track_caller]
    pub fn play(&mut self, lines: &str) -> &mut Self {
        self.events.clear();
        for line in lines.split(", ") {
            let reply = crate::play(&mut self.driver, line);
            self.events.extend(
                json::answer(&mut self.driver, &reply)["events"].as_array().unwrap().clone(),
            );
        }
        self
    }

    #[track_caller]
    pub fn repeat(&mut self, times: usize, line: &str) -> &mut Self {
        self.play(&vec![line; times].join(", "))
    }

    #[track_caller]
    pub fn refuses(&mut self, line: &str) -> String {
        refusal(&mut self.driver, line)
    }

    /// The value at a path such as "player/hp".
    pub fn get(&mut self, path: &str) -> Value {
        json::answer(&mut self.driver, &Default::default())
            .pointer(&format!("/{path}"))
            .cloned()
            .unwrap_or_default()
    }

    pub fn number(&mut self, path: &str) -> u64 {
        self.get(path).as_u64().unwrap_or_else(|| panic!("{path} is no number"))
    }

    pub fn counter(&mut self, id: &str) -> u64 {
        self.number(&format!("player/counters/{id}"))
    }

    pub fn place(&mut self) -> (u64, u64) {
        (self.number("player/x"), self.number("player/y"))
    }

    /// The id of what is on a tile, else of its terrain.
    pub fn tile(&self, x: usize, y: usize) -> String {
        let view = self.driver.view();
        json::zone_rows(view, view.actor().zone)[y][x].as_str().unwrap().to_owned()
    }

    /// One key of each of the last events of a type.
    pub fn told(&self, kind: &str, key: &str) -> Vec<Value> {
        self.events
            .iter()
            .filter(|event| event["type"] == kind)
            .map(|event| event[key].clone())
            .collect()
    }

    /// The last blows that someone took.
    pub fn blows_on(&self, who: &str) -> Vec<u64> {
        let blows =
            self.events.iter().filter(|event| event["type"] == "damaged" && event["who"] == who);
        blows.map(|event| event["amount"].as_u64().unwrap()).collect()
    }

    /// The text of the screen, with its menu.
    pub fn screen(&mut self) -> String {
        let screen = self.driver.screen();
        let menu = screen.menu.iter().map(|entry| {
            format!(
                "\n{}: {} {}",
                entry.label,
                entry.detail,
                entry.refusal.as_deref().unwrap_or("")
            )
        });
        screen.to_text() + &menu.collect::<String>()
    }

    #[track_caller]
    pub fn shows(&mut self, parts: &[&str]) {
        let screen = self.screen();
        for part in parts {
            assert!(screen.contains(part), "no {part:?} in:\n{screen}");
        }
    }
}
