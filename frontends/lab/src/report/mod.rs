//! Results as text for a terminal, by the ids that an author would search the pack for.

mod games;
mod pace;
mod questions;
mod sweep;
mod tuned;

use std::fmt::{self, Formatter};

use crate::metric::Reading;
use crate::spread::rounded;
pub(crate) use games::shift_label;
pub(crate) use pace::{PACE_COLUMNS, pace_cells};

/// From none to most.
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];

/// A number with its thousands set apart, and a tenth only where that matters.
pub(crate) fn figure(number: f64) -> String {
    if number < 100.0 {
        return ((number * 10.0).round() / 10.0).to_string();
    }
    let digits = format!("{number:.0}");
    let comma =
        |index: usize| (index > 0 && (digits.len() - index).is_multiple_of(3)).then_some(',');
    digits
        .char_indices()
        .flat_map(|(index, digit)| comma(index).into_iter().chain([digit]))
        .collect()
}

/// The same with hundredths, if it is small.
pub(crate) fn fine(number: f64) -> String {
    match number {
        ..0.0 => format!("-{}", fine(-number)),
        ..10.0 => rounded(number.abs(), 2).to_string(),
        _ => figure(number),
    }
}

impl Reading {
    /// Its value, marked if stuck games decide it.
    pub(crate) fn shown(&self) -> String {
        let mark = if self.is_decided_by_stuck_games { "?" } else { "" };
        self.value.map_or("none".to_owned(), |it| fine(it) + mark)
    }

    pub(crate) fn shown_interval(&self) -> String {
        self.interval()
            .map(|[low, high]| format!("{} to {}", fine(low), fine(high)))
            .unwrap_or_default()
    }
}

const STUCK_NOTE: &str = "? marks a result that stuck games decide: the bot found nothing to try in them. `tomlquest sim` says why.";

fn heading<const N: usize>(names: [&str; N]) -> Vec<String> {
    names.map(str::to_owned).to_vec()
}

/// Rows of cells in columns: the first and any after `figures` more to the left, the rest to the right.
fn table(f: &mut Formatter<'_>, rows: &[Vec<String>], figures: usize) -> fmt::Result {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row: &Vec<String>| Some(row.get(column)?.chars().count()))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            match (1..=figures).contains(&column) {
                true => format!("{cell:>width$}"),
                false => format!("{cell:width$}"),
            }
        });
        writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())
    })
}

/// With only the first few of a long list.
fn listed(ids: &[String]) -> String {
    const MOST_LISTED: usize = 20;
    let more = ids.len().checked_sub(MOST_LISTED + 1).map(|it| format!(", and {} more", it + 1));
    ids[..ids.len().min(MOST_LISTED)].join(", ") + &more.unwrap_or_default()
}
