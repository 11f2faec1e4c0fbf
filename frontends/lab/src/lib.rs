//! The balance lab: bots play whole games, and the results are added up, compared and steered. It
//! imports the bots and the engine, and touches no file.
//!
//! A [`Lab`] plays games from a [`Start`]. Each leaves a `trace`, which is added to a `tally` and dropped.
//! A [`Summary`] puts a tally into figures, and a [`Metric`] names one of those. The questions about
//! numbers ask a [`Subject`] for the same pack with other values.

mod balance;
mod check;
mod compare;
mod downfall;
mod game;
mod glance;
mod knob;
mod metric;
mod pace;
mod page;
mod rank;
mod report;
mod rows;
mod sim;
mod solve;
mod spread;
mod stuck;
mod subject;
mod summary;
mod sweep;
mod tally;
mod target;
mod trace;
mod tune;
mod why;

pub use balance::{Balance, Finding, Standing, balance, targets_of};
pub use check::{Checked, Verdict, check, check_quickly};
pub use compare::{Comparison, Shift, compare};
pub use downfall::{Downfall, Fight};
pub use game::{Activities, Ending, Played, follow, play, play_as};
pub use glance::{Figures, Glance};
pub use knob::{Knob, Vary};
pub use metric::{Metric, Reading};
pub use pace::{Pace, Stage, Unreached};
pub use page::{comparison_page, page, sweep_page};
pub use rank::{Influence, Ranking, Tried, rank};
pub use rows::{Rows, write_sweep};
pub use sim::{Lab, Plan, Progress, Run, SimError, Start, run, simulate};
pub use solve::{Answer, Cost, Limit, Measure, Question, Trap, Win, solve};
pub use spread::{Percentiles, Share};
pub use stuck::Standstill;
pub use subject::Subject;
pub use summary::{Cause, Milestone, Summary, Usage, describe};
pub use sweep::{Cliff, Point, Sweep, sweep};
pub use target::{Target, Wish};
pub use tomlquest_bots::Temperament;
pub use tune::{Conflict, Trial, Tuned, tune};
pub use why::{Explanation, Rival, Threshold, why};
