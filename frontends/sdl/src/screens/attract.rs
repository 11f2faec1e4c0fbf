//! A title menu that is left alone fades to a scene of flight, in a pack whose player can fly.

use tomlquest_engine::pack::SpriteId;
use tomlquest_paint::{Pose, Rect};
use tomlquest_screens::Icon;

use crate::motion::Ms;
use crate::ui::{Camera, Ui, VOID};

const AFTER_MS: Ms = 10_000;
const FADE_MS: Ms = 700;
/// Then the menu comes back, and the window rests.
const LENGTH_MS: Ms = 90_000;
const FRAME_MS: Ms = 30;
/// The time to fly over one tile.
const TILE_MS: Ms = 420;

impl Ui<'_> {
    fn flier(&self) -> Option<SpriteId> {
        let statuses = &self.driver.view().pack().statuses;
        let mut flights = statuses.iter().filter(|(_, status)| {
            status.flies && self.driver.is_at_title() && !self.motion.is_reduced
        });
        flights.find_map(|(id, _)| self.variant(statuses.key(id)))
    }

    /// How long the flight has gone on, if it is under way.
    fn flown(&self) -> Option<Ms> {
        self.now
            .checked_sub(self.idle_from + AFTER_MS + FADE_MS)
            .filter(|&time| time < LENGTH_MS && self.flier().is_some())
    }

    /// How far across the zone the flight is, in pixels, and whether it is on its way back.
    fn crossing(&self, time: Ms, camera: Camera) -> (i32, bool) {
        let span = (i32::from(self.driver.view().map().size().width) * camera.side()
            - self.canvas.bounds().w)
            .max(1);
        let way = (time as i64 * i64::from(camera.side()) / TILE_MS as i64) as i32 % (2 * span);
        (way.min(2 * span - way), way > span)
    }

    pub(super) fn drifting(&mut self, camera: Camera) -> Camera {
        let Some(time) = self.flown() else { return camera };
        let height = i32::from(self.driver.view().map().size().height) * camera.cell.1;
        self.rests_from = Ms::MAX;
        let (across, is_returning) = self.crossing(time, camera);
        self.layout.is_returning = is_returning;
        Camera { origin: (-across, (self.canvas.bounds().h - height) / 2), ..camera }
    }

    fn shroud(&mut self, share: Ms) {
        self.canvas.fill(
            self.canvas.bounds(),
            VOID & 0x00ff_ffff | ((255 * share.min(FADE_MS) / FADE_MS) as u32) << 24,
        );
    }

    /// Fades the menu out, when it is time.
    pub(super) fn fade_to_attract(&mut self) {
        match self.flier().map(|_| self.now.checked_sub(self.idle_from + AFTER_MS)) {
            Some(None) => self.wake_at(self.idle_from + AFTER_MS),
            Some(Some(time @ ..FADE_MS)) => {
                self.shroud(time);
                self.wake_at(self.now + FRAME_MS);
            }
            _ => {}
        }
    }

    /// Paints the flier over the map, and says whether it did.
    pub(super) fn attract(&mut self) -> bool {
        let Some((time, icon)) = self.flown().zip(self.flier().map(Icon::Sprite)) else {
            return false;
        };
        let (zoom, (x, y)) = (self.px + 1, self.canvas.bounds().centre());
        let (pose, sway) = (
            Pose { is_mirrored: self.layout.is_returning, ..self.pose(icon, 0) },
            ((time as f32 / 1100.0).sin() * 14.0 * zoom as f32) as i32,
        );
        let image = self.image(icon, pose, zoom);
        let (w, h) = (image.bounds().w, image.bounds().h);
        self.canvas.fill_notched(
            Rect::new(x - w / 4, y + h / 2 + sway, w / 2, h / 8),
            2 * zoom,
            0x4000_0000,
        );
        self.canvas.blit(&image, (x - w / 2, y - h + sway), 0);
        self.shroud(FADE_MS.saturating_sub(time));
        self.wake_at(self.now + FRAME_MS);
        self.layout.is_attracting = true;
        true
    }
}
