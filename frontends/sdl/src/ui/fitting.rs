//! Making do with a small screen, and with fingers.

use tomlquest_paint::{Face, Rect};

use super::Ui;

/// Buttons in rows, from the bottom right of an area.
pub(crate) struct Tray {
    /// What is left above them.
    pub rest: Rect,
    /// What is left of the last row.
    pub row: Rect,
    height: i32,
    gap: i32,
}

impl Tray {
    pub fn new(area: Rect, height: i32, gap: i32) -> Self {
        Self { rest: area, row: Rect { y: area.bottom(), h: 0, ..area }, height, gap }
    }

    pub fn take(&mut self, width: i32) -> Rect {
        if self.row.h == 0 || self.row.w < width {
            self.row = self.rest.cut_bottom(self.height);
            self.rest.cut_bottom(self.gap);
        }
        let frame = self.row.cut_right(width);
        self.row.cut_right(self.gap);
        frame
    }
}

impl Ui<'_> {
    /// Whether two panes must lie one above the other, as on a phone that is upright.
    pub fn is_narrow(&self) -> bool {
        self.canvas.bounds().w < 40 * self.em
    }

    /// As on a phone that is sideways.
    pub fn is_short(&self) -> bool {
        self.canvas.bounds().h < 32 * self.em
    }

    /// Whether there is less room than the screens were laid out for.
    pub fn is_tight(&self) -> bool {
        self.canvas.bounds().w < 56 * self.em || self.canvas.bounds().h < 38 * self.em
    }

    /// A length of something to choose, made large enough for a finger if those are in use.
    pub fn reachable(&self, length: i32) -> i32 {
        length.max(if self.uses_touch { 3 * self.em } else { 0 })
    }

    /// A dialog with two panes takes the whole height when they are stacked.
    pub fn paned_dialog(&mut self, title: &str, ems: i32, height: i32, can_close: bool) -> Rect {
        self.dialog(
            title,
            ems * self.em,
            if self.is_narrow() { 56 * self.em } else { height },
            can_close,
        )
    }

    /// Takes a pane so many ems wide off the left of `area`, or on a narrow screen, so high off its top.
    pub fn first_pane(&self, area: &mut Rect, ems: i32, height: i32) -> Rect {
        let (width, gap) = ((ems * self.em).min(area.w * 3 / 5), self.gap());
        let pane = if self.is_narrow() { area.cut_top(height) } else { area.cut_left(width) };
        if self.is_narrow() {
            area.cut_top(gap)
        } else {
            area.cut_left(3 * gap)
        };
        pane
    }

    /// The first of these sizes, in percent, at which a text fits a width.
    pub fn largest_for(&mut self, text: &str, width: i32, percents: &[i32]) -> Option<Face> {
        let faces = Vec::from_iter(percents.iter().map(|&it| self.bold(it)));
        faces.into_iter().find(|&face| self.fonts.width(text, face) <= width)
    }
}
