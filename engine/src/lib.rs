//! A tile-RPG engine whose games are folders of TOML.
//!
//! [`pack::load`] compiles a folder to an immutable [`pack::Pack`]. A [`game::Game`] holds all
//! the state of one play-through: a command goes in, and events or a refusal come out. The engine
//! has no terminal, window or clock, and no sentence for players.
//!
//! Each module imports only those below it: [`save`] and [`analysis`], [`game`], `scenes`, `rules`,
//! [`world`], [`pack`], [`source`].

pub mod analysis;
pub mod game;
pub mod pack;
mod rules;
pub mod save;
mod scenes;
pub mod source;
pub mod world;
