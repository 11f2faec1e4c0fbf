//! The pieces that screens are built of. A screen paints itself afresh for each frame, and leaves
//! behind a list of the spots that can be chosen.

mod fitting;
mod text;
mod widgets;

use tomlquest_driver::Driver;
use tomlquest_driver::settings::Settings;
use tomlquest_engine::game::Pick;
use tomlquest_engine::pack::{Arrangement, CounterId, Direction, Pos, ZoneId};
use tomlquest_paint::{Argb, Art, Canvas, Face, Fonts, Point, Pose, Rect};
use tomlquest_screens::Icon;
use tomlquest_screens::prompt::Request;
use tomlquest_screens::words::Tone;

pub(crate) use self::fitting::Tray;
pub(crate) use self::text::Align;
pub(crate) use self::widgets::Button;
use crate::calibration::{Sense, Taps};
use crate::controls::Control;
use crate::motion::{Motion, Ms};

pub(crate) const VOID: Argb = 0xff0c_0b12;
pub(crate) const PANEL: Argb = 0xff23_222f;
pub(crate) const WELL: Argb = 0xff17_1620;
pub(crate) const RIM: Argb = 0xff55_5270;
pub(crate) const GOLD: Argb = 0xffff_d966;
/// Behind text that lies over the map.
pub(crate) const SHADE: Argb = 0xd812_111a;

pub(crate) fn ink(tone: Tone) -> Argb {
    match tone {
        Tone::Plain => 0xffec_e8f2,
        Tone::Faint => 0xffb8_b5cc,
        Tone::Good => 0xff8f_e388,
        Tone::Warning => 0xffff_b861,
        Tone::Bad => 0xffff_7d78,
        Tone::Strong => GOLD,
    }
}

/// A screen that only the window has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Menu,
    Options,
    Controls,
    Delays,
    Measuring(Sense),
    Credits,
    LevelUp(String),
    Together,
    Typing(Field),
}

/// Something that is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Name,
    Address,
    Code,
    Chat,
}

impl Field {
    /// The sentence that names it.
    pub fn label(self) -> &'static str {
        ["window-name", "window-address", "window-code", "window-chat"][self as usize]
    }
}

/// The text of each [`Field`].
pub(crate) type Form = [String; 4];

/// One of the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dial {
    Music,
    Sound,
    Delay(Sense),
    Brightness,
    Scale,
    FullScreen,
    ReducedMotion,
    Hints,
    HostsDifficulty,
    Language,
}

/// What only the web page around a game can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// Give the player their game as a file.
    Download,
    /// Ask them for one.
    Upload,
    /// Show the licences in full.
    Licences,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Wish(Wish),
    Ask(Request),
    Open(Page),
    /// As if this control had been pressed.
    Press(Control),
    Turn(Dial, i32),
    Rebind(Control),
    ResetKeys,
    /// Holds a lane of a song down until the next beat.
    Finger(u8),
    Strike,
    /// Presses the button with this number, in real time.
    Button(usize),
    /// Shows what is in this slot.
    Select(usize),
}

/// Something on screen that can be chosen.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub area: Rect,
    /// The part that is not scrolled out of sight.
    pub visible: Rect,
    pub label: String,
    pub action: Action,
    pub is_enabled: bool,
    pub does_scroll: bool,
    /// The key that chooses it, among the numbers.
    pub number: Option<usize>,
}

/// Where tiles fall on screen.
#[derive(Clone, Copy)]
pub(crate) struct Camera {
    pub origin: Point,
    /// The width and height of a tile.
    pub cell: Point,
    /// A sixteenth of that, which marks and bars are measured in.
    pub zoom: i32,
}

impl Camera {
    pub fn new(origin: Point, cell: Point) -> Self {
        Self { origin, cell, zoom: (cell.0.min(cell.1) / 16).max(1) }
    }

    pub fn side(self) -> i32 {
        self.cell.0
    }

    pub fn tile(self, pos: Pos) -> Rect {
        let ((left, top), (w, h)) = (self.origin, self.cell);
        Rect::new(left + i32::from(pos.x) * w, top + i32::from(pos.y) * h, w, h)
    }
}

/// A room on screen.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub zone: ZoneId,
    pub corner: Pos,
    pub area: Rect,
}

/// What a frame leaves behind for the input that follows it.
#[derive(Default)]
pub(crate) struct Layout {
    /// Those that the focus moves among.
    pub spots: Vec<Spot>,
    /// Those that only the mouse reaches, since they have keys of their own.
    pub shortcuts: Vec<Spot>,
    /// The part that scrolls, and by how much at most.
    pub scroller: Option<(Rect, i32)>,
    /// Where a thumb steers.
    pub pad: Option<Rect>,
    /// Where the map is, if it can be clicked.
    pub map: Option<Camera>,
    /// Where the player's room is, if the camera moves by rooms.
    pub room: Option<Room>,
    /// When an animation next changes.
    pub next_frame: Option<Ms>,
    /// Whether the title menu has faded out, so that an input only brings it back.
    pub is_attracting: bool,
    /// Whether the flight that shows then is heading left.
    pub is_returning: bool,
    /// Text that did not fit.
    pub cut_texts: Vec<String>,
}

impl Layout {
    pub fn tile_at(&self, (x, y): Point) -> Option<Pos> {
        let ((left, top), (w, h)) = (self.map?.origin, self.map?.cell);
        Some(Pos::new(
            (x - left).div_euclid(w).try_into().ok()?,
            (y - top).div_euclid(h).try_into().ok()?,
        ))
    }
}

/// Where the player is in the screen on show.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    pub focus: usize,
    pub scroll: i32,
    /// The slot whose item is described.
    pub slot: usize,
    /// How long the log was when the screen opened.
    pub log_mark: u64,
    /// Whether the player has left the focus where the goal put it, so that Enter does what the goal says.
    pub follows_goal: bool,
    /// How long the log was when the focus was last moved off a blow that could kill.
    pub warned_at: u64,
    /// The control that waits for a key.
    pub rebinding: Option<Control>,
    /// The control that lost its key to the last one bound.
    pub swapped: Option<Control>,
}

pub(crate) struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    pub fonts: &'a mut Fonts,
    pub art: &'a mut Art,
    pub driver: &'a Driver,
    pub settings: &'a Settings,
    pub motion: &'a Motion,
    /// What a key is called on this keyboard, or on the controller if that is in use.
    pub key_name: &'a dyn Fn(Control) -> String,
    /// What the key at a place is called on this keyboard.
    pub key_label: &'a dyn Fn(&str) -> String,
    /// What to press for the lane at a place, among so many.
    pub lane_name: &'a dyn Fn(&str, u8) -> String,
    pub form: &'a Form,
    pub cursor: Cursor,
    pub aiming: Option<Aiming>,
    pub is_leaning: bool,
    pub uses_touch: bool,
    /// The way that the pad is held.
    pub padded: Option<Direction>,
    pub taps: &'a Taps,
    pub pointer: Option<Point>,
    pub now: Ms,
    /// When the player last did anything.
    pub idle_from: Ms,
    /// Sprites stop moving then, so that a window left alone uses no processor.
    pub rests_from: Ms,
    /// How many turns ago the log last grew.
    pub log_age: u64,
    /// Screen pixels to one of the interface's art.
    pub px: i32,
    /// The size of type, which most lengths are counted in.
    pub em: i32,
    pub layout: Layout,
}

impl Ui<'_> {
    pub fn body(&self) -> Face {
        Face { size: self.em, is_bold: false }
    }

    pub fn small(&self) -> Face {
        Face { size: (self.em * 7 / 8).max(12), is_bold: false }
    }

    pub fn bold(&self, percent: i32) -> Face {
        Face { size: self.em * percent / 100, is_bold: true }
    }

    pub fn gap(&self) -> i32 {
        self.em / 2
    }

    pub fn say(&self, id: &str) -> String {
        self.driver.words().say(id)
    }

    /// The frame that a record shows now, or the variant of a tile. `salt` tells tiles apart.
    pub fn pose(&mut self, icon: Icon, salt: u32) -> Pose {
        let sprite = Art::sprite(self.driver.view().pack(), icon);
        let index = match sprite.map(|sprite| (sprite.arrangement, sprite.pictures.len() as u32)) {
            Some((Arrangement::Frames(ms), count @ 2..))
                if !self.motion.is_reduced && self.now < self.rests_from =>
            {
                let beat = self.now / Ms::from(ms);
                self.wake_at((beat + 1) * Ms::from(ms));
                (beat as u32).wrapping_add(salt) % count
            }
            Some((Arrangement::Variants, count)) => salt % count,
            None if matches!(icon, Icon::Terrain(_)) => salt % 4,
            _ => return Pose::still(sprite),
        };
        Pose { index, ..Pose::default() }
    }

    /// Asks for another frame then, if that is yet to come.
    pub fn wake_at(&mut self, time: Ms) {
        if time >= self.now {
            self.layout.next_frame =
                Some(self.layout.next_frame.map_or(time, |sooner| sooner.min(time)));
        }
    }

    pub fn image(&mut self, icon: Icon, pose: Pose, zoom: i32) -> std::rc::Rc<Canvas> {
        self.image_for(icon, pose, (16 * zoom.max(1), 16 * zoom.max(1)))
    }

    /// Where a tile has a size.
    pub fn image_for(&mut self, icon: Icon, pose: Pose, cell: Point) -> std::rc::Rc<Canvas> {
        self.art.image(self.driver.view().pack(), self.fonts, icon, pose, cell)
    }

    /// The width and height of a record's picture, in sixteenths of a tile.
    pub fn art_size(&self, icon: Icon) -> (i32, i32) {
        Art::size(self.driver.view().pack(), icon, (16, 16))
    }

    /// A record in the middle of `area`, at the largest whole scale that fits.
    pub fn icon(&mut self, icon: Icon, area: Rect, tint: Argb) {
        let ((w, h), pose) = (self.art_size(icon), self.pose(icon, 0));
        let image = self.image(icon, pose, (area.w / w).min(area.h / h));
        let (x, y) = area.centre();
        self.clipped(area, |ui| {
            ui.canvas.blit(&image, (x - image.bounds().w / 2, y - image.bounds().h / 2), tint)
        });
    }

    pub fn clipped<T>(&mut self, area: Rect, paint: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.canvas.clip;
        self.canvas.clip = area.within(outer);
        let result = paint(self);
        self.canvas.clip = outer;
        result
    }

    /// How tall something would be, without painting it or leaving its spots.
    pub fn measure(&mut self, paint: impl FnOnce(&mut Self) -> i32) -> i32 {
        let layout = std::mem::take(&mut self.layout);
        let height = self.clipped(Rect::default(), paint);
        self.layout = layout;
        height
    }

    fn spot_of(&self, area: Rect, label: &str, action: Action) -> Spot {
        Spot {
            area,
            visible: area.within(self.canvas.clip),
            label: label.to_owned(),
            action,
            is_enabled: true,
            does_scroll: false,
            number: None,
        }
    }

    /// Adds a spot that the focus can reach, and says whether it is there.
    pub fn spot(&mut self, area: Rect, label: &str, action: Action) -> bool {
        self.layout.spots.push(self.spot_of(area, label, action));
        self.layout.spots.len() == self.cursor.focus + 1
    }

    /// Adds a spot for the mouse alone, and says whether the pointer is over it.
    pub fn shortcut(&mut self, area: Rect, label: &str, action: Action) -> bool {
        self.layout.shortcuts.push(self.spot_of(area, label, action));
        self.pointer.is_some_and(|pointer| area.contains(pointer))
    }
}

/// What the player is pointing, on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aiming {
    Throw(Pick, Pos),
    Skill(CounterId),
    Turn,
}
