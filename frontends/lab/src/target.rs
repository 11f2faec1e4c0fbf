//! What a metric is wanted to be.

use std::fmt;
use std::str::FromStr;

use tomlquest_engine::pack::Pack;

use crate::metric::{Metric, Reading};
use crate::report::fine;
use crate::sim::{Plan, SimError};

/// A result will do if it is within this share of a single value, or of all the games.
const TOLERANCE: f64 = 0.05;

/// `METRIC=VALUE` or `METRIC=LOW..HIGH`, as it was typed. Either end may be left out.
#[derive(Clone, Debug)]
pub struct Wish {
    pub(crate) metric: String,
    pub(crate) bounds: [f64; 2],
    pub(crate) is_percent: bool,
}

impl FromStr for Wish {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str, absent: f64| match text.replace(['%', '_', ' '], "") {
            digits if digits.is_empty() => Some(absent),
            digits => digits.parse().ok().filter(|it: &f64| it.is_finite()),
        };
        let parts = || {
            let (metric, range) =
                text.split_once('=').filter(|(metric, _)| !metric.trim().is_empty())?;
            let (low, high) = range.split_once("..").unwrap_or((range, range));
            let bounds = [number(low, f64::NEG_INFINITY)?, number(high, f64::INFINITY)?];
            let wish = Self { metric: metric.to_owned(), bounds, is_percent: range.contains('%') };
            bounds.iter().any(|it| it.is_finite()).then_some(wish)
        };
        match parts() {
            Some(Self { bounds: [low, high], .. }) if low > high => Err("the lower number comes first"),
            wish => wish.ok_or("write a metric and a number or a range, as in casual:win_rate.percent=60 or turns_to_win.p50=1400..1600"),
        }
    }
}

/// A metric and its bounds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    /// What is measured.
    pub metric: Metric,
    /// The least and the most. They are the same for a single value, and infinite where there is none.
    pub bounds: [f64; 2],
}

impl Target {
    /// Finds a wish's metric in a pack.
    pub fn new(wish: &Wish, pack: &Pack, plan: Plan) -> Result<Self, SimError> {
        let mut metric = Metric::parse(&wish.metric, pack, plan)?;
        if wish.is_percent {
            let problem =
                format!("`{metric}` is no share of the games, so its target takes no `%`");
            metric = metric.as_percent().ok_or_else(|| SimError::input(&problem, None))?;
        }
        let [low, high] = wish.bounds;
        if high < 0.0 || metric.full().is_some_and(|full| low > full) {
            let most = metric.full().map(|it| format!(" to {it}")).unwrap_or_default();
            let problem =
                format!("no games can meet the target of `{metric}`, which goes from 0{most}");
            return Err(SimError::input(&problem, None));
        }
        Ok(Self { metric, bounds: wish.bounds })
    }

    /// The size of a miss that begins to matter.
    pub(crate) fn unit(&self) -> f64 {
        let ends = self.bounds.into_iter().filter(|it| it.is_finite());
        let size =
            self.metric.full().unwrap_or_else(|| ends.fold(0.0, |most, it| it.abs().max(most)));
        (TOLERANCE * size).max(TOLERANCE)
    }

    pub(crate) fn is_single(&self) -> bool {
        self.bounds[0] == self.bounds[1]
    }

    /// How far a value is above the bounds, or below 0 if it is under them.
    pub(crate) fn excess(value: f64, [low, high]: [f64; 2]) -> f64 {
        value - value.clamp(low, high)
    }

    /// All that will do.
    pub(crate) fn accepted(&self) -> [f64; 2] {
        let slack = if self.is_single() { self.unit() } else { 0.0 };
        [self.bounds[0] - slack, self.bounds[1] + slack]
    }

    /// What a search aims for, so that other seeds will be accepted too. `error` is how unsure those will be.
    pub(crate) fn aim(&self, error: f64) -> [f64; 2] {
        let [low, high] = self.bounds;
        if self.is_single() {
            let slack = error.min(self.unit() / 4.0);
            return [low - slack, high + slack];
        }
        let margin = (1.5 * error).min((high - low) / 3.0).min(self.unit());
        let is_all = self.metric.full().is_some_and(|full| high >= full);
        [if low <= 0.0 { low } else { low + margin }, if is_all { high } else { high - margin }]
    }

    /// Whether a reading will do.
    pub fn is_met_by(&self, reading: &Reading) -> bool {
        reading.value.is_some_and(|it| Self::excess(it, self.accepted()).abs() < 1e-9)
            && !reading.is_decided_by_stuck_games
    }

    /// Its bounds, in words.
    pub fn wanted(&self) -> String {
        match self.bounds {
            [value, _] if self.is_single() => fine(value),
            [low, f64::INFINITY] => format!("at least {}", fine(low)),
            [f64::NEG_INFINITY, high] => format!("at most {}", fine(high)),
            [low, high] => format!("{} to {}", fine(low), fine(high)),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wanted = self.wanted();
        write!(f, "`{}` at {}", self.metric, wanted.trim_start_matches("at "))
    }
}
