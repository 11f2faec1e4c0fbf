//! The balance lab: bots play whole games, and the results are added up, compared and steered. It
//! imports the bots and the engine, and touches no file.

mod check;
mod compare;
mod game;
mod page;
mod report;
mod rows;
mod sim;
mod solve;
mod spread;
mod stuck;
mod summary;
mod tune;

pub use check::{Checked, Verdict, check};
pub use compare::{Comparison, Shift, compare};
pub use game::{Activities, Ending, Played, follow, play, play_as};
pub use page::{comparison_page, page};
pub use rows::write_csv;
pub use sim::{Plan, Run, SimError, run};
pub use solve::{Answer, Cost, Limit, Measure, Question, Trap, Win, solve};
pub use spread::{Percentiles, Share};
pub use stuck::Standstill;
pub use summary::{Cause, Milestone, Summary, describe, simulate};
pub use tomlquest_bots::Temperament;
pub use tune::{Search, Trial, Tuned, tune};
