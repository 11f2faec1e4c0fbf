//! Checks the targets that a pack has written in it.

use serde::Serialize;
use tomlquest_engine::pack::{self, Loaded, USUAL_DIFFICULTY};
use tomlquest_engine::source::{Diagnostics, Severity};

use crate::metric::Reading;
use crate::sim::{Lab, Plan, SimError};
use crate::spread::Z_SURE;
use crate::subject::{Sample, Subject};
use crate::target::{Target, Wish};

/// A result that is outside its bounds gets up to this many times the games, until it is sure to be.
const MOST_TIMES: u32 = 8;

/// How a result stands to its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// It is within them.
    Met,
    /// It is outside, by no more than luck would explain.
    WithinNoise,
    /// It is outside by more.
    Missed,
}

/// One target, checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Its id.
    pub id: String,
    /// Its metric and bounds.
    pub target: Target,
    /// The id of its difficulty.
    pub difficulty: String,
    /// What the games gave.
    pub result: Reading,
    /// The verdict.
    pub standing: Standing,
}

/// A pack's targets, checked.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Balance {
    /// In the order of the pack.
    pub findings: Vec<Finding>,
    /// How many more were not checked, since it was stopped.
    pub unchecked: usize,
}

fn difficulty_of(written: &pack::Target) -> &str {
    written.difficulty.as_deref().unwrap_or(USUAL_DIFFICULTY)
}

/// A fault is put at the target's place in the pack.
fn read(written: &pack::Target, loaded: &Loaded, plan: Plan) -> Result<Target, Diagnostics> {
    let bounds =
        [written.least.unwrap_or(f64::NEG_INFINITY), written.most.unwrap_or(f64::INFINITY)];
    let metric = match written.metric.contains(':') {
        true => written.metric.clone(),
        false => format!("{}:{}", written.bot.as_deref().unwrap_or("careful"), written.metric),
    };
    let target = match difficulty_of(written) {
        id if loaded.pack.has_difficulty(id) => {
            Target::new(&Wish { metric, bounds, is_percent: false }, &loaded.pack, plan)
        }
        id => Err(SimError::input(&format!("the pack has no difficulty `{id}`"), None)),
    };
    target.map_err(|error| at_target(error, written, loaded))
}

fn at_target(error: SimError, written: &pack::Target, loaded: &Loaded) -> Diagnostics {
    let (message, help) = match &error {
        SimError::Input(faults)
            if let Some(first) = faults.iter().find(|it| it.severity == Severity::Error) =>
        {
            (first.message.clone(), first.help.clone())
        }
        other => (other.to_string(), None),
    };
    let key = format!("targets.{}", written.id);
    let placed = loaded.tables.warning_at(&key, &format!("in `{key}`, {message}"), "");
    let mut faults = Diagnostics::default();
    faults.extend(placed.iter().cloned().map(|mut it| {
        (it.severity, it.help) = (Severity::Error, help.clone());
        it
    }));
    faults
}

/// The faults of a pack's targets that show without a game.
pub(crate) fn faults_of_targets(loaded: &Loaded) -> Vec<Diagnostics> {
    let plan = Plan::new(std::num::NonZeroU32::MAX, 0);
    loaded.pack.targets.iter().filter_map(|it| read(it, loaded, plan).err()).collect()
}

/// Those of a pack's targets that are for the pack as it is loaded: at its difficulty, and with no settings of their own.
pub fn targets_of(subject: &Subject, plan: Plan) -> Result<Vec<Target>, SimError> {
    let pack = &subject.loaded.pack;
    let own = pack
        .targets
        .iter()
        .filter(|it| difficulty_of(it) == pack.difficulty && it.settings.is_empty());
    own.map(|it| Ok(read(it, &subject.loaded, plan)?)).collect()
}

fn standing(target: &Target, reading: &Reading) -> Standing {
    let [low, high] = target.accepted();
    match (reading.value, reading.bounds(Z_SURE)) {
        (Some(value), _) if (low..=high).contains(&value) => Standing::Met,
        (_, Some([least, most])) if most >= low && least <= high => Standing::WithinNoise,
        _ => Standing::Missed,
    }
}

/// Checks each target of a pack. If the subject has a difficulty, only those for that one.
pub fn balance(lab: &Lab<'_>, subject: &Subject, plan: Plan) -> Result<Balance, SimError> {
    let loaded = &subject.loaded;
    let is_wanted =
        |it: &&pack::Target| subject.difficulty.as_ref().is_none_or(|id| id == difficulty_of(it));
    let written = Vec::from_iter(loaded.pack.targets.iter().filter(is_wanted));
    // Targets of the same games share them.
    let mut sets: Vec<(Subject, Vec<usize>, Vec<Target>)> = Vec::new();
    for (nth, it) in written.iter().enumerate() {
        let target = read(it, loaded, plan)?;
        let is_alike = |other: &pack::Target| {
            difficulty_of(other) == difficulty_of(it) && other.settings == it.settings
        };
        match sets.iter_mut().find(|(_, members, targets)| {
            is_alike(written[members[0]]) && targets[0].metric.bot == target.metric.bot
        }) {
            Some((_, members, targets)) => {
                members.push(nth);
                targets.push(target);
            }
            None => {
                let varied = subject.varied(Some(difficulty_of(it)), &it.settings);
                sets.push((
                    varied.map_err(|error| at_target(error, it, loaded))?,
                    vec![nth],
                    vec![target],
                ));
            }
        }
    }
    let mut findings = Vec::new();
    let checked = sets.iter().enumerate().try_for_each(|(done, (subject, members, targets))| {
        let metrics = Vec::from_iter(targets.iter().map(|it| it.metric.clone()));
        let (mut sample, mut runs) =
            (Sample::new(subject, Vec::new(), &metrics, plan), plan.runs.get());
        loop {
            let later = (sets.len() - done - 1) as u64 * u64::from(plan.runs.get());
            lab.progress.expect(&written[members[0]].id, u64::from(runs) - sample.games() + later);
            sample.play(lab, |_| runs)?;
            let finding = |(nth, target): (usize, &Target)| {
                let (result, it) = (sample.reading(nth)?.clone(), written[members[nth]]);
                let (id, difficulty) = (it.id.clone(), difficulty_of(it).to_owned());
                Some((
                    members[nth],
                    Finding {
                        id,
                        difficulty,
                        standing: standing(target, &result),
                        target: target.clone(),
                        result,
                    },
                ))
            };
            let found = Vec::from_iter(targets.iter().enumerate().filter_map(finding));
            if runs / plan.runs >= MOST_TIMES
                || found.iter().all(|(_, it)| it.standing != Standing::WithinNoise)
            {
                findings.extend(found);
                return Ok(());
            }
            runs = runs.saturating_mul(2);
        }
    });
    SimError::was_stopped(checked)?;
    findings.sort_by_key(|&(nth, _)| nth);
    Ok(Balance {
        unchecked: written.len() - findings.len(),
        findings: findings.into_iter().map(|(_, it)| it).collect(),
    })
}
