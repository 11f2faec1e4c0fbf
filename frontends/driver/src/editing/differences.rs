//! What an edit has changed, and what it has broken, in words.

use tomlquest_engine::analysis::{Winnability, examine};
use tomlquest_engine::pack::Loaded;
use tomlquest_engine::source::{Change, Diagnostic, Diagnostics, Severity, printable};
use tomlquest_screens::words::{Words, say};

use crate::Reply;

const MOST_CHANGES_TOLD: usize = 6;

const MOST_FAULTS_TOLD: usize = 20;

/// A longer value, such as a map, is only said to have changed.
const LONGEST_VALUE: usize = 40;

/// A phrase for each, or for the first few.
pub(crate) fn changes_between(older: &Loaded, newer: &Loaded, words: &Words) -> Vec<String> {
    let phrase = |Change { key, before, after, .. }: Change| match (before, after) {
        (None, _) => say!(words, "change-added", key = key),
        (_, None) => say!(words, "change-removed", key = key),
        (Some(before), Some(after))
            if before.len().max(after.len()) <= LONGEST_VALUE
                && !(before.clone() + &after).contains('\n') =>
        {
            say!(words, "change-value", key = key, before = before, after = after)
        }
        _ => say!(words, "change-other", key = key),
    };
    let is_file = |change: &Change| newer.assets.iter().any(|(name, _)| *name == change.key);
    let changes = older.changes_to(newer).into_iter();
    let mut phrases: Vec<String> = changes
        .chain(older.translations.changes_to(&newer.translations))
        .map(|change| match is_file(&change) {
            true => say!(words, "change-other", key = change.key),
            false => phrase(change),
        })
        .collect();
    let ids = |loaded: &Loaded| {
        loaded.pack.difficulties.iter().map(|(id, _)| id.clone()).collect::<Vec<_>>()
    };
    phrases.extend(
        (ids(older) != ids(newer)).then(|| say!(words, "change-other", key = "difficulties")),
    );
    phrases.dedup();
    if phrases.len() > MOST_CHANGES_TOLD {
        let others = phrases.split_off(MOST_CHANGES_TOLD - 1).len();
        phrases.push(say!(words, "change-more", count = others));
    }
    phrases.into_iter().map(|phrase| printable(&phrase).into_owned()).collect()
}

/// The warnings that an edit has brought, and that it has put the win out of reach.
pub(crate) fn new_faults(older: &Loaded, loaded: &Loaded) -> Vec<String> {
    // A page is edited only in the studio, which shows them itself. The proof would make every page larger.
    if cfg!(target_family = "wasm") {
        return Vec::new();
    }
    let is_new =
        |fault: &&Diagnostic| older.warnings.iter().all(|old| old.message != fault.message);
    let examination = examine(loaded);
    let is_newly_hopeless = examination.winnability == Winnability::Unwinnable
        && examine(older).winnability != Winnability::Unwinnable;
    let hopeless = examination
        .faults
        .iter()
        .filter(|fault| is_newly_hopeless && fault.severity == Severity::Error);
    hopeless
        .chain(loaded.warnings.iter().filter(is_new))
        .take(MOST_FAULTS_TOLD)
        .map(Diagnostic::brief)
        .collect()
}

/// A script reads the cause in the refusal, and a person on the page of warnings.
pub(crate) fn refusal_of_edit(faults: &Diagnostics, words: &Words, is_interactive: bool) -> Reply {
    let errors = faults.iter().filter(|fault| fault.severity == Severity::Error);
    let errors: Vec<String> = errors.take(MOST_FAULTS_TOLD).map(Diagnostic::brief).collect();
    let refusal = words.say("reload-failed");
    match errors.first().filter(|_| !is_interactive).map(|first| format!("{refusal} {first}")) {
        Some(refusal) => Reply { warnings: errors, ..Reply::refused(refusal) },
        None => {
            Reply { warnings: [vec![refusal.clone()], errors].concat(), ..Reply::refused(refusal) }
        }
    }
}
