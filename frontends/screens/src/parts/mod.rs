//! The plain data that a screen is made of.

mod entry;
mod icon;
mod panels;
mod screen;

pub use entry::{Entry, Goal, Need};
pub use icon::Icon;
pub use panels::{
    Belongings, Foe, Gauge, GaugeKind, Group, Lanes, Panel, Region, Row, Slot, Status,
};
pub use screen::{Body, Screen, Stage};
