//! Where a bot stood when it gave up, and what it had tried.

use serde::Serialize;
use tomlquest_bots::{Attempt, Attempts, Upshot};
use tomlquest_engine::game::View;
use tomlquest_engine::pack::Role;

use crate::solve::deed;

/// No more of what was tried first is listed.
const MOST_LISTED: usize = 12;

/// The end of one stuck game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standstill {
    /// The id of the zone where the bot stood.
    pub zone: String,
    /// Its column.
    pub x: u16,
    /// Its row.
    pub y: u16,
    /// The turn.
    pub turn: u64,
    /// Whether it was still playing when it passed a limit, and did not give up.
    pub passed_limit: bool,
    /// How many errands its last search tried on copies.
    pub errands_tried: u64,
    /// Those that it began with, each with what came of it.
    pub tried: Vec<String>,
}

impl Standstill {
    pub(crate) fn new(view: View<'_>, attempts: &Attempts, passed_limit: bool) -> Self {
        let (pack, here) = (view.pack(), view.actor());
        let words = |&(attempt, upshot): &(Attempt, Upshot)| {
            let what = match attempt {
                Attempt::Meeting(kind) => {
                    let verb = match pack[kind].role {
                        Role::Monster => "fight",
                        Role::Npc => "visit",
                        Role::Door => "open",
                        Role::Portal => "enter",
                        _ => "gather",
                    };
                    format!("{verb} {}", pack.kinds.key(kind))
                }
                Attempt::Giving(command) => deed(view, command)?,
                Attempt::Standing => "step on strange ground".to_owned(),
                _ => "wait".to_owned(),
            };
            Some(match upshot {
                Upshot::Fatal => format!("{what} (it falls)"),
                Upshot::Impossible => format!("{what} (it cannot)"),
                _ => what,
            })
        };
        Self {
            zone: pack.zones.key(here.zone).to_owned(),
            x: here.pos.x,
            y: here.pos.y,
            turn: view.turn(),
            passed_limit,
            errands_tried: attempts.errands,
            tried: attempts.firsts.iter().filter_map(words).take(MOST_LISTED).collect(),
        }
    }
}

impl std::fmt::Display for Standstill {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { zone, x, y, turn, errands_tried, .. } = self;
        let how = if self.passed_limit { "passed the limit on play" } else { "gave up" };
        write!(f, "it {how} at {x},{y} in {zone}, on turn {turn}")?;
        match self.tried.is_empty() {
            true => Ok(()),
            false => write!(
                f,
                ". It had tried {errands_tried} errands on copies, beginning with: {}",
                self.tried.join("; ")
            ),
        }
    }
}
