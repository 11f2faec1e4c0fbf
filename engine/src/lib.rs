//! A tile-RPG engine whose games are folders of TOML.
//!
//! A [`pack::Loader`] compiles a folder to an immutable [`pack::Pack`]. A [`game::Game`] holds all
//! the state of one play-through: a command goes in, and events or a refusal come out. The engine
//! has no terminal, window or clock, and no sentence for players.
//!
//! ```
#![doc = include_str!("../examples/embed.rs")]
//! ```
//!
//! Each module imports only those below it: [`save`] and [`analysis`], [`game`], `scenes`, `rules`,
//! `state`, [`world`], [`pack`], [`source`].
//!
//! # What later versions keep
//!
//! Types that are `#[non_exhaustive]` gain variants and fields. A variant keeps the fields that it
//! has, so more to tell comes as another event. Version 1 of `serde` and `serde_json` is
//! part of the interface. What `serde` makes of ids, events and a [`game::Sight`] is only for the same
//! version to read: to keep a game, use [`save`].

#![warn(missing_docs)]

pub mod analysis;
pub mod game;
pub mod pack;
mod rules;
pub mod save;
mod scenes;
mod sorting;
pub mod source;
mod state;
pub mod world;
