//! Finding a plan by trying errands with the real rules, and keeping one that still works.

mod plan;
mod puzzle;
mod queues;
mod stakes;
mod tree;
mod values;

pub(crate) use plan::Plan;
pub(crate) use puzzle::solve_puzzle;
pub(crate) use stakes::{Fact, Stakes, Standing};
pub(crate) use tree::{Search, Sequel};
