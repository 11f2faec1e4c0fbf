//! Which menu is open, and what lies over it.

use tomlquest_engine::game::{Command, Refusal, Stack, Unlocks, View};
use tomlquest_engine::pack::Heading;
use tomlquest_screens::prompt::{Request, Sheet, Submenu};
use tomlquest_screens::saves::SavedGame;
use tomlquest_screens::together::Lobby;
use tomlquest_screens::words::Words;
use tomlquest_screens::{Body, Entry, Icon};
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
    /// The toggles that are on in that list.
    pub toggled: Vec<String>,
    /// The number that was last chosen, if the last request was one.
    pub last_number: Option<usize>,
    stack: Vec<Submenu>,
    /// The entries of each menu that is up, as they were last shown: the scene's, and then the submenus'.
    shown: Vec<Vec<Entry>>,
}

impl Menus {
    pub fn open(&mut self, submenu: Submenu) {
        self.close(submenu);
        self.shown.truncate(self.stack.len() + 1);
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

    pub fn is_at_a_showdowns(&self) -> bool {
        self.stack.last().is_some_and(|it| it.is_of_a_showdown())
    }

    pub fn close_a_showdowns(&mut self) {
        self.stack.retain(|it| !it.is_of_a_showdown());
    }

    pub fn close_last(&mut self) {
        self.mode = None;
        self.stack.pop();
    }

    pub fn close_all(&mut self) {
        self.stack.clear();
    }

    /// A submenu stays open while the player does what it is for.
    pub fn follow(&mut self, command: Command, scene_changed: bool, is_pursued: bool) {
        // With other people, time passes under a menu.
        let is_done_with = |&submenu: &Submenu| {
            command != Command::Wait
                && (!submenu.holds(command)
                    || submenu.is_of_a_showdown()
                    || matches!(submenu, Submenu::Cast | Submenu::Face))
        };
        // A fight on the map is one menu from start to end, whatever steps are taken in it.
        let is_elsewhere = matches!(command, Command::Move(_) if !is_pursued);
        if scene_changed || is_elsewhere || matches!(command, Command::Undo | Command::Restart) {
            self.shown.clear();
        }
        if scene_changed || self.stack.last().is_some_and(is_done_with) {
            self.stack.clear();
        }
    }

    /// Has each entry keep its number for as long as its menu is up. One that has gone leaves its place, and a new one comes last.
    pub fn keep_numbers(&mut self, screen: &mut Screen, view: View<'_>, words: &Words) {
        let is_afresh = matches!(
            self.stack.last(),
            Some(Submenu::Save | Submenu::Load | Submenu::Delete | Submenu::Difficulty)
        );
        // In real time each entry has its own key, and what it does changes from moment to moment.
        if matches!(screen.body, Body::Song { .. } | Body::Showdown { .. }) {
            return self.shown.clear();
        }
        if self.cover.is_some() || is_afresh {
            return;
        }
        self.shown.resize(self.stack.len() + 1, Vec::new());
        let (shown, mut fresh) =
            (&mut self.shown[self.stack.len()], std::mem::take(&mut screen.menu));
        for place in shown.iter_mut() {
            match fresh.iter().position(|it| it.is_same_as(place)) {
                Some(index) => *place = fresh.remove(index),
                None => {
                    let is_in_hand = |stack: &Stack| place.icon == Some(Icon::Item(stack.item));
                    let bag = &view.player().bag;
                    let held = bag.in_hand().map(|slot| bag.stacks()[slot]).filter(|it| {
                        is_in_hand(it) && matches!(place.request, Request::Play(Command::Wield(_)))
                    });
                    place.refusal = Some(held.map_or_else(
                        || words.say("menu-gone"),
                        |it| words.refusal(view, Refusal::AlreadyInHand(it.item)),
                    ));
                }
            }
        }
        shown.append(&mut fresh);
        screen.menu.clone_from(shown);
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
            (None, Some(Submenu::Difficulty)) => scribe.difficulties(&self.toggled),
            (None, Some(&submenu)) => Screen { goal, ..scribe.submenu(submenu) },
            (None, None) if let Some(lobby) = lobby => scribe.lobby(&lobby, log.lines()),
            (None, None) if self.is_at_title => {
                scribe.title(&self.slots, &self.packs, &self.unlocks)
            }
            (None, None) => Screen { goal, ..scribe.scene() },
        }
    }
}
