//! The screen of each scene of a game, with its menu.

mod buttons;
mod chores;
mod entries;
mod fight;
mod foes;
mod powers;
mod remarks;
mod screens;
mod showdown;
mod song;
mod status;
mod story;
mod trade;
