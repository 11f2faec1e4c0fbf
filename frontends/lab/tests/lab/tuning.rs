//! The search for a value.

use tomlquest_engine::pack::Pack;
use tomlquest_lab::{Search, SimError, Temperament, Tuned, tune};

use crate::plan;

/// The one chest holds what wins with the chance that is tuned, so that chance is the win rate.
fn tuned(range: std::ops::RangeInclusive<u32>, win_percent: f64) -> Tuned {
    let pack_at = |percent| {
        let text = format!(
            "pack.id = 'lottery'\nterrain.floor = {{}}\nitems.ticket.on_use = ['win']\nresources.chest.gives.ticket.chance_percent = {percent}\n\
             resources.chest.on_harvest = [{{ trigger = 'late' }}]\nevents.late = {{ after = 3, effects = ['lose'] }}\n\
             zones.hall = {{ floor = 'floor', map = '@c', legend.c = 'chest' }}"
        );
        Ok::<_, SimError>(Pack::from_toml(&text).unwrap())
    };
    tune(&Search::new(range, win_percent, plan(Temperament::Careful, 200, 0)), &pack_at, &|_| {})
        .unwrap()
}

#[test]
fn it_finds_the_true_value_and_confirms_it_on_other_seeds() {
    let tuned = tuned(1..=100, 37.0);
    assert!(tuned.found && (34..=40).contains(&tuned.confirmation.value), "{tuned:?}");
    assert!(
        tuned
            .trials
            .iter()
            .all(|trial| trial.first_seed + trial.runs as u64 <= tuned.confirmation.first_seed)
    );
}

#[test]
fn it_says_when_no_value_in_the_range_will_do() {
    let tuned = tuned(10..=30, 80.0);
    assert!(!tuned.found && tuned.confirmation.value >= 25, "{tuned:?}");
}
