//! A camera that shows one room, and slides to the next.

use tomlquest_paint::{Point, Rect};

use crate::ui::{Camera, Room, Ui, VOID};

impl Ui<'_> {
    /// Where the camera moves by rooms: the player's in the middle of the screen, at a zoom that fits.
    pub(super) fn room_camera(&self, cell: Point) -> Option<(Camera, Room)> {
        let (view, screen) = (self.driver.view(), self.canvas.bounds());
        let (corner, size) =
            view.pack().hud.room_at(self.driver.scribe().focus(), view.map().size())?;
        let (width, height) = (i32::from(size.width), i32::from(size.height));
        let widest = cell.0.min(screen.w / width).min(screen.h / height * cell.0 / cell.1);
        let (w, h) = if widest == cell.0 { cell } else { self.cell_about(widest.max(16), false) };
        let area = Rect { y: self.drop(height * h), ..screen }.centred(width * w, height * h);
        let origin = (area.x - w * i32::from(corner.x), area.y - h * i32::from(corner.y));
        Some((Camera::new(origin, (w, h)), Room { zone: view.actor().zone, corner, area }))
    }

    /// Clears the screen, and draws what is left in sight of the last room. Gives the camera and the area for this one.
    pub(super) fn slide_rooms(&mut self, camera: Camera, room: Rect) -> (Camera, Rect) {
        self.canvas.fill(self.canvas.bounds(), VOID);
        let Some((picture, way, gone)) = self.motion.scroll_at(self.now) else {
            return (camera, room);
        };
        let (across, down) = [(0, -1), (0, 1), (-1, 0), (1, 0)][way as usize];
        let (w, h) = (across * room.w, down * room.h);
        let (x, y) = ((w as f32 * (1.0 - gone)) as i32, (h as f32 * (1.0 - gone)) as i32);
        self.clipped(room, |ui| ui.canvas.blit(picture, (room.x + x - w, room.y + y - h), 0));
        self.wake_at(self.now);
        let origin = (camera.origin.0 + x, camera.origin.1 + y);
        (Camera { origin, ..camera }, Rect { x: room.x + x, y: room.y + y, ..room }.within(room))
    }
}
