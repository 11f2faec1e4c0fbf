//! A run, or two that are compared, as one page that needs no other file and runs no script.
//! `maud` escapes all that goes into it, so a pack's text stays text.

mod charts;
mod matchups;
mod pace;
mod sweep;
mod tree;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use tomlquest_engine::pack::{About, Pack};
use tomlquest_engine::source::Change;

use crate::compare::Comparison;
use crate::report::{figure, shift_label};
use crate::sim::Run;
use crate::summary::{Milestone, Summary};
pub use sweep::sweep_page;

/// The page for one run.
pub fn page(run: &Run, summary: &Summary) -> String {
    document(
        &summary.title(),
        &html! { h1 { (name(&run.start.pack().about)) } (results(run, summary)) },
    )
}

/// The page for two: what differs, and then each run.
pub fn comparison_page(runs: [&Run; 2], changes: &[Change], comparison: &Comparison) -> String {
    let body = html! {
        h1 { "A against B" }
        p { "A is " (comparison.a.title()) "." br; "B is " (comparison.b.title()) "." }
        section {
            h2 { "Results" }
            p.note { "The win rate, the length, and each other result that changed by more than noise." }
            table {
                tr { th { "Result" } th { "A" } th { "B" } th { "Noise" } th {} }
                @for shift in comparison.worth_telling() {
                    tr {
                        th { (shift_label(shift)) } td { (figure(shift.a)) } td { (figure(shift.b)) }
                        td { @if let Some(noise) = shift.noise { "±" (figure(noise)) } }
                        td.text { (shift.verdict()) }
                    }
                }
            }
        }
        section {
            h2 { "Values that differ" }
            @if changes.is_empty() { p.note { "None." } } @else {
                table {
                    tr { th { "Key" } th { "A" } th { "B" } }
                    @for change in changes {
                        tr { th { (change.key) } @for side in [&change.before, &change.after] { td { (side.as_deref().unwrap_or("absent")) } } }
                    }
                }
            }
        }
        @for (side, run, summary) in [("A", runs[0], &comparison.a), ("B", runs[1], &comparison.b)] {
            h1 { (side) ": " (name(&run.start.pack().about)) } (results(run, summary))
        }
    };
    document(&format!("{} against {}", comparison.a.pack, comparison.b.pack), &body)
}

fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

fn name(about: &About) -> &str {
    about.name.get("")
}

fn results(run: &Run, summary: &Summary) -> Markup {
    let (pack, rate) = (&**run.start.pack(), summary.win_rate);
    let levels =
        summary.levels.iter().map(|(level, milestone)| (format!("Level {level}"), milestone));
    let zones = summary.zones.iter().filter_map(|(id, milestone)| {
        Some((name(&pack[pack.zones.find(id)?].about).to_owned(), milestone))
    });
    let spent = summary.turns_spent.named().into_iter().filter(|&(_, turns)| turns > 0.0);
    html! {
        p.note { (summary.title()) }
        div.headlines {
            div { b { (format!("{:.1}%", rate.percent)) } "won; " (summary.confidence()) }
            div { b { (summary.losses) } "lost" }
            div { b { (summary.stuck) } "stuck" }
            div { b { (figure(summary.turns.p50 as f64)) } "turns, at the median" }
        }
        @if let Some(downfall) = &summary.downfall {
            section { h2 { "Why games are not won" } @for sentence in downfall.sentences() { p { (sentence) } } }
        }
        div.columns {
            section { h2 { "Length of a game" } (charts::histogram(&run.tally.turns, &run.tally.turns_to_win)) }
            section { h2 { "Deaths and dead ends" } (endings(pack, summary)) }
            (milestones("Turns to each level and zone", levels.chain(zones).collect(), summary.runs))
            section {
                h2 { "What a game’s turns go on" }
                (charts::bars(spent.map(|(activity, turns)| (activity.to_owned(), turns, figure(turns))).collect(), "usual"))
                p.note { "A fight takes one turn, however long it is. A game’s fights come to " (figure(summary.fight_rounds)) " rounds." }
            }
        }
        (pace::sections(run, summary))
        (tree::section(run, summary))
        (matchups::section(pack))
    }
}

fn endings(pack: &Pack, summary: &Summary) -> Markup {
    let killer = |id: &str| {
        let thing = pack.kinds.find(id).map(|it| &pack[it].about);
        let other = || {
            pack.terrain
                .find(id)
                .map(|it| &pack[it].about)
                .or_else(|| Some(&pack[pack.statuses.find(id)?].about))
        };
        thing.or_else(other).map_or("the bot’s own doing", name)
    };
    let deaths =
        summary.deaths.iter().map(|(id, cause)| (format!("Lost to {}", killer(id)), cause));
    let stuck =
        summary.stuck_on.iter().map(|(want, cause)| (format!("Stuck trying to {want}"), cause));
    let revivals = summary.revivals.iter().map(|(id, &count)| {
        (format!("Fell to {}, and came back", killer(id)), count as f64, count.to_string())
    });
    let rows: Vec<_> = deaths
        .chain(stuck)
        .map(|(label, cause)| {
            (label, cause.games as f64, format!("{} (seed {})", cause.games, cause.seed))
        })
        .chain(revivals)
        .collect();
    html! {
        @if rows.is_empty() { p.note { "Every game was won." } } @else { (charts::bars(rows, "bad")) }
        @for cause in summary.stuck_on.values() {
            @if let Some(standstill) = &cause.standstill { p.note { "On seed " (cause.seed) ", " (standstill) "." } }
        }
    }
}

fn milestones(heading: &str, rows: Vec<(String, &Milestone)>, runs: usize) -> Markup {
    html! {
        @if !rows.is_empty() {
            section {
                h2 { (heading) }
                (charts::spans(&rows, runs))
                p.note { "The mark is the median, and the band holds 80% of the games that got there." }
            }
        }
    }
}
