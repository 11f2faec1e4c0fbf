//! What lies over the map to show what the player faces and aims at.

use tomlquest_engine::game::Command;
use tomlquest_engine::pack::Direction;
use tomlquest_screens::words::{Line, Tone};

use crate::controls::Control;
use crate::ui::{Aiming, Camera, GOLD, Ui, ink};

impl Ui<'_> {
    /// The tile that is faced, where that matters, or the way that a throw would go.
    pub(super) fn aim(&mut self, camera: Camera) {
        let (view, zoom) = (self.driver.view(), camera.zoom);
        let here = view.actor().pos;
        match self.aiming {
            Some(Aiming::Throw(pick, to)) => {
                let color = if view.check(Command::Throw(pick, to)).is_ok() {
                    GOLD
                } else {
                    ink(Tone::Bad)
                };
                for pos in view.flight(to) {
                    self.canvas.fill_notched(
                        camera.tile(pos).centred(4 * zoom, 4 * zoom),
                        zoom,
                        color,
                    );
                }
                self.canvas.outline(camera.tile(to), zoom, color);
            }
            Some(Aiming::Skill(skill)) => {
                let forecasts =
                    Direction::ALL.into_iter().filter_map(|way| view.forecast(skill, Some(way)));
                for forecast in forecasts {
                    let color = if forecast.foes.is_empty() { 0x70ff_ffff } else { GOLD };
                    forecast
                        .tiles
                        .iter()
                        .for_each(|&pos| self.corners(camera.tile(pos), zoom, color));
                }
            }
            Some(Aiming::Turn) => here
                .neighbours()
                .into_iter()
                .for_each(|pos| self.corners(camera.tile(pos), zoom, GOLD)),
            None if view.pack().has_turning() => {
                self.corners(camera.tile(here.step(view.player().powers.facing)), zoom, 0x90ff_ffff)
            }
            None => {}
        }
    }

    /// How to go on with what is being aimed.
    pub(super) fn aiming_help(&self) -> Option<Line> {
        let key = |control| (self.key_name)(control);
        Some(match self.aiming? {
            _ if self.uses_touch => self.say("touch-aim").into(),
            Aiming::Skill(skill) => {
                self.driver.scribe().help_to_aim(skill, [Control::Confirm, Control::Back].map(key))
            }
            Aiming::Turn => self.say("window-aim-face").into(),
            Aiming::Throw(pick, to) => self.driver.scribe().aiming_help(
                Command::Throw(pick, to),
                [Control::Confirm, Control::Map, Control::Back].map(key),
            ),
        })
    }
}
