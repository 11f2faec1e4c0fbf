//! A number of a pack, and the values to try for it.

use std::str::FromStr;

use tomlquest_engine::pack::{Held, Number, Setting};

use crate::sim::SimError;
use crate::subject::Subject;

/// No number of a pack is larger.
const MOST: i64 = 1_000_000_000;

/// `KEY=LOW..HIGH` as it was typed. The ends may be percentages of what the key holds. A key alone
/// goes from half of that to twice.
#[derive(Clone, Debug)]
pub struct Vary {
    key: String,
    ends: Option<[i64; 2]>,
    is_percent: bool,
}

impl FromStr for Vary {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let end = |it: &str| {
            it.replace(['%', '_', ' '], "")
                .parse()
                .ok()
                .filter(|it: &i64| (-MOST..=MOST).contains(it))
        };
        let parts = || {
            let (key, ends) = match text.split_once('=') {
                None => (text, None),
                Some((key, range)) => {
                    let (low, high) = range.split_once("..").unwrap_or((range, range));
                    (key, Some([end(low)?, end(high)?]))
                }
            };
            let vary = Self {
                key: key.trim().to_owned(),
                ends,
                is_percent: text.contains('%') || ends.is_none(),
            };
            Some(vary).filter(|it| !it.key.is_empty())
        };
        match parts() {
            Some(Self { ends: Some([low, high]), .. }) if low > high => Err("the lower number comes first"),
            vary => vary.ok_or("write a dotted key and two whole numbers, as in player.slots=6..12, or two percentages, as in 80%..150%"),
        }
    }
}

/// A key and the whole numbers to try for it. For a range they are its middle, and for a formula a percentage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Knob {
    /// The dotted key.
    pub key: String,
    /// The least to try.
    pub low: i64,
    /// The most.
    pub high: i64,
    /// What it holds, unless it has only a default.
    held: Option<Held>,
}

impl Knob {
    /// Finds each key in a pack, and makes sure that the pack loads with either end.
    pub fn all(wanted: &[Vary], subject: &Subject) -> Result<Vec<Self>, SimError> {
        let mut knobs: Vec<Self> = Vec::new();
        for vary in wanted {
            let knob = Self::new(vary, subject)?;
            let is_inside =
                |one: &str, other: &str| format!("{one}.").starts_with(&format!("{other}."));
            if knobs.iter().any(|it| is_inside(&it.key, &knob.key) || is_inside(&knob.key, &it.key))
            {
                return Err(SimError::input(&format!("`{}` is varied twice", knob.key), None));
            }
            knobs.push(knob);
        }
        Ok(knobs)
    }

    fn new(vary: &Vary, subject: &Subject) -> Result<Self, SimError> {
        let (key, held) = subject
            .written
            .number(&vary.key)?
            .map_or((vary.key.clone(), None), |it| (it.key, Some(it.held)));
        let [low, high] = vary.ends.unwrap_or([50, 200]);
        let mut knob = Self { key, low, high, held };
        let loads = |knob: &Self, value| subject.start(&[knob.setting(value)]).map(drop);
        match (knob.held.clone(), vary.is_percent) {
            (Some(Held::Formula(text)), false) => {
                let problem = format!("`{}` is the formula \"{text}\"", knob.key);
                let help = "scale it, as in KEY=80%..150%, or name one of its numbers in `[formulas]` and vary that";
                return Err(SimError::input(&problem, Some(help)));
            }
            (None, true) => {
                loads(&knob, 1)?;
                let problem = format!(
                    "`{}` is not written in the pack, so it has no value to start from",
                    knob.key
                );
                return Err(SimError::input(&problem, Some("give two numbers, as in KEY=5..20")));
            }
            (_, true) => {
                let [one, other] = [low, high].map(|it| knob.at_percent(it));
                (knob.low, knob.high) = (one.min(other), one.max(other));
            }
            _ => {}
        }
        if let (None, Some(now)) = (vary.ends, knob.now()) {
            // Nobody asked for these ends, so they give way to what the key allows.
            let within = |end: i64| {
                std::iter::successors(Some(end), |&it| {
                    (it != now).then(|| now + (it - now) * 3 / 4)
                })
                .find(|&it| loads(&knob, it).is_ok())
            };
            (knob.low, knob.high) =
                (within(knob.low).unwrap_or(now), within(knob.high.max(now + 2)).unwrap_or(now));
        }
        [knob.low, knob.high].into_iter().try_for_each(|end| loads(&knob, end))?;
        Ok(knob)
    }

    /// One that has no range to speak of.
    pub(crate) fn of(number: Number) -> Self {
        Self { key: number.key, low: -MOST, high: MOST, held: Some(number.held) }
    }

    /// Its value in the pack, unless it has only a default.
    pub fn now(&self) -> Option<i64> {
        self.held.as_ref().map(|held| match *held {
            Held::Whole(number) => number,
            Held::Range(low, high) => low.midpoint(high),
            Held::Formula(_) => 100,
        })
    }

    pub(crate) fn at_percent(&self, percent: i64) -> i64 {
        (self.now().unwrap_or(0) as f64 * percent as f64 / 100.0)
            .round()
            .clamp(-MOST as f64, MOST as f64) as i64
    }

    /// A value as the pack would hold it. A range is as wide as before in proportion.
    pub fn toml(&self, value: i64) -> String {
        match &self.held {
            &Some(Held::Range(low, high)) if Some(value) == self.now() => {
                format!("[{low}, {high}]")
            }
            &Some(Held::Range(low, high)) if low + high > 0 && low >= 0 => {
                let reach = (value.abs() * (high - low) + (low + high) / 2) / (low + high);
                format!("[{}, {}]", value - reach, value + reach)
            }
            Some(Held::Formula(text)) if value == 100 => serde_json::json!(text).to_string(),
            Some(Held::Formula(text)) => {
                serde_json::json!(format!("scale({text}, {value})")).to_string()
            }
            _ => value.to_string(),
        }
    }

    /// The same in a few characters.
    pub fn label(&self, value: i64) -> String {
        if matches!(self.held, Some(Held::Formula(_))) {
            format!("{value}%")
        } else {
            self.toml(value)
        }
    }

    /// The setting that puts a value there.
    pub fn setting(&self, value: i64) -> Setting {
        Setting::new(&self.key, &self.toml(value))
    }

    /// The settings of some knobs, but for those that are left as they are.
    pub fn settings(knobs: &[Self], values: &[i64]) -> Vec<Setting> {
        let changed = knobs.iter().zip(values).filter(|&(knob, &value)| knob.now() != Some(value));
        changed.map(|(knob, &value)| knob.setting(value)).collect()
    }

    /// The value that lies a share of the way from its least to its most.
    pub(crate) fn at_share(&self, share: f64) -> i64 {
        self.low + (share.clamp(0.0, 1.0) * (self.high - self.low) as f64).round() as i64
    }

    pub(crate) fn share_of(&self, value: i64) -> f64 {
        (value - self.low) as f64 / (self.high - self.low).max(1) as f64
    }
}
