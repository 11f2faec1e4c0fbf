//! Charts made of boxes, so that labels wrap, and can be selected and read aloud.

use maud::{Markup, html};

use crate::report::figure;
use crate::spread::Spread;
use crate::summary::Milestone;

const MOST_BINS: u32 = 30;

pub(super) fn percent(part: f64, whole: f64) -> String {
    format!("{:.1}%", 100.0 * part / whole.max(f64::MIN_POSITIVE))
}

/// Each row is a label, a length and what to write after it.
pub(super) fn bars(rows: Vec<(String, f64, String)>, class: &str) -> Markup {
    let longest = rows.iter().map(|row| row.1).fold(0.0, f64::max);
    html! {
        div.rows {
            @for (label, length, after) in rows {
                span { (label) }
                div.track { i class=(class) style={ "width:" (percent(length, longest)) } {} }
                span.figure { (after) }
            }
        }
    }
}

pub(super) fn spans(rows: &[(String, &Milestone)], runs: usize) -> Markup {
    let latest = rows.iter().filter_map(|(_, row)| Some(row.turns?.p90)).max().unwrap_or(0) as f64;
    let at = |turns: u64| percent(turns as f64, latest);
    html! {
        div.rows {
            @for (label, row) in rows {
                span { (label) }
                div.track {
                    @if let Some(turns) = row.turns {
                        i.band style={ "left:" (at(turns.p10)) ";width:" (at(turns.p90 - turns.p10)) } {}
                        i.mark style={ "left:" (at(turns.p50)) } {}
                    }
                }
                span.figure {
                    (row.turns.map_or("never".to_owned(), |turns| figure(turns.p50 as f64)))
                    @if (1..runs as u64).contains(&row.games) { small { " in " (percent(row.games as f64, runs as f64)) } }
                }
            }
        }
    }
}

pub(super) fn histogram(all: &Spread, won: &Spread) -> Markup {
    let ends = [all.counts.keys().next(), all.counts.keys().next_back()];
    let [least, most] = ends.map(|it| it.map_or(0, |&it| it as u32));
    let round_widths = (0..10)
        .flat_map(|power| [1, 2, 5].map(|digit: u32| digit.saturating_mul(10_u32.pow(power))));
    let width = round_widths
        .into_iter()
        .find(|&width| most / width - least / width < MOST_BINS)
        .unwrap_or(u32::MAX);
    let first = least / width;
    let mut bins = vec![[0_u32; 2]; (most / width - first + 1) as usize];
    for (turns, &games) in &all.counts {
        let (bin, won) = (
            &mut bins[(*turns as u32 / width - first) as usize],
            won.counts.get(turns).copied().unwrap_or(0),
        );
        *bin = [bin[0] + won as u32, bin[1] + (games - won) as u32];
    }
    let tallest = f64::from(bins.iter().map(|[won, others]| won + others).max().unwrap_or(0));
    let edge = |bin: usize| figure((f64::from(first) + bin as f64) * f64::from(width));
    html! {
        div.histogram {
            @for (bin, [won, others]) in bins.iter().enumerate() {
                div title={ "From " (edge(bin)) " turns: " (won) " won, " (others) " not" } {
                    i.bad style={ "height:" (percent((*others).into(), tallest)) } {}
                    i.usual style={ "height:" (percent((*won).into(), tallest)) } {}
                }
            }
        }
        div.axis { @for quarter in 0..=4 { span { (figure((f64::from(first) + (quarter * bins.len()) as f64 / 4.0) * f64::from(width))) @if quarter == 4 { " turns" } } } }
        p.note { i.key.usual {} " won " i.key.bad {} " lost or stuck. The tallest column is " (tallest) " games." }
    }
}
