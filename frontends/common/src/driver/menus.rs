//! Which menu is open, and which sheet lies over it.

use tomlquest_engine::game::Command;

use super::Log;
use crate::prompt::{Sheet, Submenu};
use crate::screens::{Goal, Screen, Scribe};

pub(super) struct Menus {
    is_at_title: bool,
    stack: Vec<Submenu>,
    sheet: Option<Sheet>,
}

impl Menus {
    pub fn new(is_at_title: bool) -> Self {
        Self { is_at_title, stack: Vec::new(), sheet: None }
    }

    pub fn is_at_title(&self) -> bool {
        self.is_at_title
    }

    pub fn show(&mut self, sheet: Sheet) {
        self.sheet = Some(sheet);
    }

    pub fn close_sheet(&mut self) {
        self.sheet = None;
    }

    pub fn open(&mut self, submenu: Submenu) {
        self.stack.push(submenu);
    }

    pub fn back(&mut self) {
        if self.sheet.take().is_none() {
            self.stack.pop();
        }
    }

    /// A submenu stays open while the player does what it is for.
    pub fn follow(&mut self, command: Command, scene_changed: bool) {
        if scene_changed || self.stack.last().is_some_and(|submenu| !submenu.holds(command)) {
            self.stack.clear();
        }
    }

    pub fn screen(&self, scribe: Scribe<'_>, goal: Option<Goal>, log: &Log) -> Screen {
        match (self.sheet, self.stack.last()) {
            (Some(sheet), _) => scribe.sheet(sheet, goal, log.lines()),
            (None, Some(&submenu)) => Screen { goal, ..scribe.submenu(submenu) },
            (None, None) if self.is_at_title => scribe.title(),
            (None, None) => Screen { goal, ..scribe.scene() },
        }
    }
}
