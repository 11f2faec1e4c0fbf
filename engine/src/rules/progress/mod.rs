//! How a player grows, and comes through a story.

mod counters;
mod levels;
mod quests;
mod revival;
mod settling;
mod story;
mod talk;
