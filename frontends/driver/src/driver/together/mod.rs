//! A game with other people: the lobby, and the parts of the host and of a guest.

mod hosting;
mod joining;
mod lobby;
