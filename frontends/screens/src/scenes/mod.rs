//! The screen of each scene of a game, with its menu.

mod chores;
mod entries;
mod fight;
mod foes;
mod powers;
mod screens;
mod showdown;
mod song;
mod story;
mod trade;
