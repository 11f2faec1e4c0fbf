//! The menus around a game: the title, the saves and the lobby.

mod lobby;
mod title;
