//! The search for values, in packs whose true answers are known.

use std::sync::atomic::{AtomicU64, Ordering};

use tomlquest_lab::{Knob, Lab, Progress, Target, Temperament, Tuned, tune};

use crate::{lab, plan, subject};

/// A harvest takes `work` turns, and gives what wins by the chance `luck`. `idle` does nothing.
pub const LOTTERY: &str = "pack.id = 'lottery'\nterrain.floor = {}\nformulas = { luck = 80, idle = 5 }\n\
    items.ticket.on_use = ['win']\nevents.late = { after = 3, effects = ['lose'] }\n\
    resources.chest = { work = 10, gives.ticket.chance_percent = 'luck + 0 * idle', on_harvest = [{ trigger = 'late' }] }\n\
    zones.hall = { floor = 'floor', map = '@c', legend.c = 'chest' }\n";

fn tuned_in(lab: &Lab<'_>, keys: &[&str], wishes: &[&str]) -> Tuned {
    let (subject, plan) = (subject(LOTTERY), plan(Temperament::Careful, 200, 0));
    let knobs = Knob::all(&Vec::from_iter(keys.iter().map(|it| it.parse().unwrap())), &subject);
    let target = |it: &&str| Target::new(&it.parse().unwrap(), &subject.loaded.pack, plan).unwrap();
    tune(lab, &subject, knobs.unwrap(), wishes.iter().map(target).collect(), plan).unwrap()
}

fn tuned(keys: &[&str], wishes: &[&str]) -> Tuned {
    tuned_in(&lab(), keys, wishes)
}

#[test]
fn it_finds_the_true_value_and_confirms_it_on_other_seeds() {
    let tuned = tuned(&["formulas.luck=1..100"], &["win_rate.percent=37"]);
    assert!(tuned.found && (34..=40).contains(&tuned.best.values[0]), "{tuned}");
    let last_seed = |it: &tomlquest_lab::Trial| it.plan.seed(it.plan.runs.get());
    assert!(tuned.trials.iter().all(|it| last_seed(it) <= tuned.best.plan.first_seed));
}

#[test]
#[ignore = "long: CI runs it"]
fn it_meets_several_targets_with_the_least_change_on_any_number_of_threads() {
    let keys = ["formulas.idle=0..50", "resources.chest.work=2..90", "formulas.luck=1..100"];
    let wishes = ["win_rate.percent=40", "casual:turns_to_win.p50=31..60"];
    let [one, three] = [1, 3].map(|threads: usize| {
        tuned_in(&Lab::new(threads.try_into().ok(), &()).unwrap(), &keys, &wishes)
    });
    assert!(
        one.found
            && one.best.values[0] == 5
            && (30..=33).contains(&one.best.values[1])
            && (36..=44).contains(&one.best.values[2]),
        "{one}"
    );
    assert_eq!(one.to_string(), three.to_string());
}

#[test]
fn a_pack_that_meets_its_targets_is_left_as_it_is() {
    let tuned =
        tuned(&["formulas.luck", "resources.chest.work"], &["wins=70%..90%", "turns.p50=..20"]);
    assert!(tuned.found && tuned.best.values == [80, 10], "{tuned}");
}

#[test]
fn it_says_when_no_value_in_the_range_will_do() {
    let tuned = tuned(&["formulas.luck=10..30"], &["win_rate.percent=80"]);
    assert!(!tuned.found && tuned.best.values[0] >= 25, "{tuned}");
    assert_eq!(Vec::from_iter(tuned.conflicts.iter().map(|it| it.targets.clone())), [[0]]);
}

#[test]
fn it_says_which_targets_conflict() {
    let wishes = ["turns_to_win.p50=20", "win_rate.percent=20", "reckless:win_rate.percent=70.."];
    let tuned = tuned(&["formulas.luck=1..100", "resources.chest.work=2..40"], &wishes);
    assert_eq!(
        Vec::from_iter(tuned.conflicts.iter().map(|it| it.targets.clone())),
        [[1, 2]],
        "{tuned}"
    );
    assert!(!tuned.found && tuned.targets[0].is_met_by(&tuned.best.results[0]), "{tuned}");
}

#[test]
fn a_search_that_is_stopped_keeps_its_best() {
    struct Impatient(AtomicU64);
    impl Progress for Impatient {
        fn played(&self) {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
        fn is_stopped(&self) -> bool {
            self.0.load(Ordering::Relaxed) > 300
        }
    }
    let progress = Impatient(AtomicU64::new(0));
    let tuned = tuned_in(
        &Lab::new(None, &progress).unwrap(),
        &["formulas.luck=1..100"],
        &["win_rate.percent=30"],
    );
    assert!(
        tuned.was_stopped && !tuned.found && (15..=45).contains(&tuned.best.values[0]),
        "{tuned}"
    );
}
