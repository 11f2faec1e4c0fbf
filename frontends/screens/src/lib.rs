//! All that a player reads or types, for any frontend. A [`Scribe`] describes each [`Screen`] once,
//! [`words`] holds the sentences, and [`prompt`] the text of commands. Nothing here touches a file, a
//! clock or a socket.

mod menus;
mod pages;
mod parts;
pub mod prompt;
pub mod runs;
pub mod saves;
mod scenes;
mod scribe;
pub mod together;
pub mod words;

pub use pages::Chances;
pub use parts::{
    Belongings, Body, Entry, Foe, Gauge, GaugeKind, Goal, Group, Icon, Lanes, Need, Panel, Region,
    Row, Screen, Slot, Stage, Status,
};
pub use scribe::{Around, Meeting, Scribe, Timing};
