//! The window's game in a browser. `page/` has the JavaScript, which only carries input, pixels and
//! sound to and from the `Game` here. It imports the window's library, and holds no rule.
#![cfg(feature = "page")]

mod browser;
mod game;
mod input;
mod probes;
mod saving;
mod storage;
mod trying;
