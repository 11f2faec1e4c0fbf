//! Which menu is open, and what lies over it.

use tomlquest_engine::game::{Command, Unlocks};
use tomlquest_engine::pack::Heading;
use tomlquest_screens::prompt::{Request, Sheet, Submenu};
use tomlquest_screens::saves::SavedGame;
use tomlquest_screens::together::Lobby;
use tomlquest_screens::{Chances, Goal, Screen, Scribe};

use super::log::Log;

/// What lies over the menu until the next request.
pub(crate) enum Cover {
    Sheet(Sheet, Chances),
    Notices(Vec<String>),
    /// A question, and what a yes goes on with.
    Question(String, Request),
}

#[derive(Default)]
pub(crate) struct Menus {
    pub is_at_title: bool,
    pub cover: Option<Cover>,
    /// The saves as they were when last listed.
    pub slots: Vec<SavedGame>,
    /// The packs, as they were when the title menu opened.
    pub packs: Vec<Heading>,
    /// What earlier games have unlocked, likewise.
    pub unlocks: Unlocks,
    /// The mode that was picked on the way to the list of difficulties.
    pub mode: Option<String>,
    stack: Vec<Submenu>,
}

impl Menus {
    pub fn open(&mut self, submenu: Submenu) {
        self.close(submenu);
        self.stack.push(submenu);
    }

    pub fn close(&mut self, submenu: Submenu) {
        self.stack.retain(|&open| open != submenu);
    }

    /// Whether the game itself is on show.
    pub fn is_clear(&self) -> bool {
        !self.is_at_title && self.cover.is_none() && self.stack.is_empty()
    }

    pub fn is_at(&self, submenu: Submenu) -> bool {
        self.stack.last() == Some(&submenu)
    }

    pub fn close_last(&mut self) {
        self.mode = None;
        self.stack.pop();
    }

    pub fn close_all(&mut self) {
        self.stack.clear();
    }

    /// A submenu stays open while the player does what it is for.
    pub fn follow(&mut self, command: Command, scene_changed: bool) {
        // With other people, time passes under a menu.
        let is_done_with = |&submenu: &Submenu| {
            command != Command::Wait
                && (!submenu.holds(command)
                    || matches!(
                        submenu,
                        Submenu::Cast | Submenu::Face | Submenu::Vote | Submenu::Perks
                    ))
        };
        if scene_changed || self.stack.last().is_some_and(is_done_with) {
            self.stack.clear();
        }
    }

    /// Takes away what lies over the menu, if it is of some sort.
    pub fn uncover(&mut self, is_of_sort: impl FnOnce(&Cover) -> bool) {
        self.cover.take_if(|cover| is_of_sort(cover));
    }

    pub fn screen(
        &self,
        scribe: Scribe<'_>,
        goal: Option<Goal>,
        log: &Log,
        lobby: Option<Lobby>,
    ) -> Screen {
        match (&self.cover, self.stack.last()) {
            (Some(Cover::Sheet(sheet, chances)), _) => {
                scribe.sheet(*sheet, goal, chances, log.lines())
            }
            (Some(Cover::Notices(notices)), _) => scribe.notices(notices),
            (Some(Cover::Question(question, _)), _) => scribe.question(question),
            (None, Some(&submenu @ (Submenu::Save | Submenu::Load | Submenu::Delete))) => {
                scribe.saves(submenu, &self.slots)
            }
            (None, Some(Submenu::Packs)) => scribe.packs(&self.packs),
            (None, Some(Submenu::Modes)) => scribe.modes(),
            (None, Some(Submenu::Difficulty)) => scribe.difficulties(),
            (None, Some(&submenu)) => Screen { goal, ..scribe.submenu(submenu) },
            (None, None) if let Some(lobby) = lobby => scribe.lobby(&lobby, log.lines()),
            (None, None) if self.is_at_title => {
                scribe.title(&self.slots, &self.packs, &self.unlocks)
            }
            (None, None) => Screen { goal, ..scribe.scene() },
        }
    }
}
