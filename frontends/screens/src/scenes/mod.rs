//! The screen of each scene of a game, with its menu.

mod entries;
mod powers;
mod screens;
mod showdown;
mod song;
mod story;
mod trade;
