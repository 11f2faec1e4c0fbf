//! The lab, for the page: win rates that follow each edit, a sweep of one number, and tuning it.

use std::num::NonZeroU32;
use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use tomlquest_engine::pack::Loaded;
use tomlquest_lab::{
    Glance, Knob, Lab, Metric, Plan, Progress, Reading, SimError, Subject, Target, Temperament,
};

use crate::refusal::Answer;
use crate::studio::{Studio, locked};

/// Each bot plays so many games of an edit, or as many as it can in so long. The page hears after each round.
const MOST_GAMES: usize = 400;
const MOST_TIME: Duration = Duration::from_secs(30);
const ROUND: Duration = Duration::from_millis(250);
/// A change under these alone changes no game.
const ONLY_SHOWN: [&str; 7] = ["sprites", "sounds", "music", "palettes", "fonts", "art", "hud"];
const ONLY_READ: [&str; 8] =
    ["name", "plural", "description", "sprite", "glyph", "color", "epilogue", "credits"];
const SWEPT_VALUES: usize = 9;
const GAMES_AT_EACH: NonZeroU32 = NonZeroU32::new(100).unwrap();

struct Rates {
    loaded: Loaded,
    now: Glance,
    /// The pack before its rules last changed, and that change.
    earlier: Option<(Glance, String)>,
    spent: Duration,
}

#[derive(Default)]
pub struct Measuring {
    rates: Mutex<Option<Rates>>,
    /// Held during a sweep or a search.
    job: Mutex<()>,
    played: AtomicU64,
    expected: AtomicU64,
    is_stopped: AtomicBool,
}

impl Progress for Measuring {
    fn played(&self) {
        self.played.fetch_add(1, SeqCst);
    }

    fn expect(&self, _: &str, games: u64) {
        self.expected.store(self.played.load(SeqCst) + games, SeqCst);
    }

    fn is_stopped(&self) -> bool {
        self.is_stopped.load(SeqCst)
    }
}

/// Stops at the next edit.
struct WhileAt<'a>(&'a AtomicU64, u64);

impl Progress for WhileAt<'_> {
    fn is_stopped(&self) -> bool {
        self.0.load(SeqCst) != self.1
    }
}

impl Rates {
    fn after(older: Option<Self>, loaded: &Loaded) -> Self {
        let fresh = |earlier| Self {
            loaded: loaded.clone(),
            now: Glance::new(loaded.pack.clone()),
            earlier,
            spent: Duration::ZERO,
        };
        let Some(older) = older else { return fresh(None) };
        if std::sync::Arc::ptr_eq(&older.loaded.pack, &loaded.pack) {
            return older;
        }
        let mut changes = older.loaded.changes_to(loaded);
        changes.retain(|it| {
            !it.key.split('.').next().is_some_and(|it| ONLY_SHOWN.contains(&it))
                && !it.key.rsplit('.').next().is_some_and(|it| ONLY_READ.contains(&it))
        });
        match &changes[..] {
            [] => Self { loaded: loaded.clone(), ..older },
            [only] => fresh(Some((older.now, only.key.clone()))),
            [first, others @ ..] => {
                fresh(Some((older.now, format!("{} and {} more", first.key, others.len()))))
            }
        }
    }

    fn is_done(&self) -> bool {
        self.now.runs() >= MOST_GAMES || self.spent >= MOST_TIME
    }

    fn play_a_round(&mut self, lab: &Lab<'_>) -> Result<(), SimError> {
        let began = Instant::now();
        while !self.is_done() && began.elapsed() < ROUND {
            let (each, step) = (self.spent / self.now.runs().max(1) as u32, Instant::now());
            let more = (ROUND.as_micros() / 2 / each.as_micros().max(1))
                .clamp(1, 2 * self.now.runs() as u128 + 1) as usize;
            let runs = MOST_GAMES.min(self.now.runs() + more);
            self.earlier.iter_mut().try_for_each(|(earlier, _)| earlier.play(lab, runs))?;
            self.now.play(lab, runs)?;
            self.spent += step.elapsed();
        }
        Ok(())
    }
}

/// Plays some more games of the pack as it is, and gives the figures so far.
pub fn rates(studio: &Studio) -> Answer {
    let mut kept = locked(&studio.measuring.rates);
    let snapshot = studio.now();
    let loaded =
        snapshot.loaded().as_ref().map_err(|_| "the bots play again once the errors are mended")?;
    let progress = WhileAt(&studio.revision, studio.revision.load(SeqCst));
    let rates = Rates::after(kept.take(), loaded);
    let rates = kept.insert(rates);
    match rates.play_a_round(&Lab::new(None, &progress)?) {
        Ok(()) | Err(SimError::Stopped) => {}
        Err(error) => return Err(error.into()),
    }
    let (earlier, change) = rates.earlier.as_ref().map(|(games, change)| (games, change)).unzip();
    Ok(json!({ "bots": rates.now.figures(earlier), "change": change, "is_done": rates.is_done() }))
}

#[derive(Deserialize)]
pub struct Question {
    key: String,
    /// `LOW..HIGH`, or else around what it holds.
    range: Option<String>,
    /// `BOT:METRIC=VALUE`, for tuning.
    #[serde(default)]
    target: String,
}

impl Question {
    /// Runs one job at a time. `usual` are the ranges to try if none is given.
    fn ask(
        &self,
        studio: &Studio,
        usual: &[&str],
        work: impl FnOnce(&Lab<'_>, &Subject, Vec<Knob>, Plan) -> Answer,
    ) -> Answer {
        let measuring = &studio.measuring;
        let _job = measuring
            .job
            .try_lock()
            .map_err(|_| "the bots are busy with another sweep or search")?;
        [&measuring.played, &measuring.expected].iter().for_each(|it| it.store(0, SeqCst));
        measuring.is_stopped.store(false, SeqCst);
        let subject = Subject::new(studio.now().project.draft()?, None, None)?;
        let knobs = |range: &str| -> Answer<_> {
            Ok(Knob::all(&[format!("{}{range}", self.key).parse()?], &subject)?)
        };
        let knobs = match &self.range {
            Some(range) => knobs(&format!("={range}")),
            None => {
                usual.iter().map(|it| knobs(it)).find(Result::is_ok).unwrap_or_else(|| knobs(""))
            }
        };
        work(&Lab::new(None, measuring)?, &subject, knobs?, Plan::new(GAMES_AT_EACH, 0))
    }
}

fn reading(it: &Reading) -> Value {
    json!({ "value": it.value, "interval": it.interval(), "games": it.games, "stuck": it.stuck })
}

fn tried(knob: &Knob, value: i64, results: &[Reading]) -> Value {
    json!({ "at": value, "label": knob.label(value), "toml": knob.toml(value), "results": Value::from_iter(results.iter().map(reading)) })
}

/// Each bot's win rate across a range.
pub fn sweep(studio: &Studio, question: Question) -> Answer {
    question.ask(studio, &[], |lab, subject, knobs, plan| {
        let metrics = Temperament::ALL.iter().map(|bot| Metric::parse(&format!("{bot}:win_rate.percent"), &subject.loaded.pack, plan));
        let swept = tomlquest_lab::sweep(lab, subject, (knobs, SWEPT_VALUES), metrics.collect::<Result<_, _>>()?, plan)?;
        let knob = &swept.knobs[0];
        let points = swept.points.iter().filter_map(|it| Some(tried(knob, it.values[0], it.results.as_ref()?)));
        Ok(json!({ "now": knob.now(), "bots": Value::from_iter(Temperament::ALL.iter().map(ToString::to_string)), "points": Value::from_iter(points) }))
    })
}

pub fn tune(studio: &Studio, question: Question) -> Answer {
    question.ask(studio, &["=20%..500%"], |lab, subject, knobs, plan| {
        let target = Target::new(&question.target.parse()?, &subject.loaded.pack, plan)?;
        let tuned = tomlquest_lab::tune(lab, subject, knobs, vec![target], plan)?;
        let knob = &tuned.knobs[0];
        Ok(json!({
            "is_found": tuned.found,
            "was_stopped": tuned.was_stopped,
            "range": [knob.label(knob.low), knob.label(knob.high)],
            "best": tried(knob, tuned.best.values[0], &tuned.best.results),
        }))
    })
}

#[derive(Deserialize)]
pub struct Waiting {
    #[serde(default)]
    stop: bool,
}

pub fn progress(Studio { measuring, .. }: &Studio, Waiting { stop }: Waiting) -> Answer {
    measuring.is_stopped.fetch_or(stop, SeqCst);
    Ok(
        json!({ "played": measuring.played.load(SeqCst), "expected": measuring.expected.load(SeqCst) }),
    )
}
