//! The pack's vocabulary at work: whether a condition holds, and what an effect does.

mod apply;
mod conditions;
mod spawning;
