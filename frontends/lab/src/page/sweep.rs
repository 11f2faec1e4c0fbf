//! A sweep: a curve with its interval for one key, and a heat map for two.

use maud::{Markup, html};

use super::charts::percent;
use super::document;
use crate::metric::Reading;
use crate::report::fine;
use crate::sweep::{Point, Sweep};

/// The plot's left, top, width and height.
const PLOT: [f64; 4] = [70.0, 14.0, 900.0, 280.0];

/// The page for a sweep.
pub fn sweep_page(sweep: &Sweep) -> String {
    let body = html! {
        h1 { (Vec::from_iter(sweep.knobs.iter().map(|it| &*it.key)).join(" and ")) }
        p.note { (sweep.title()) }
        @for (nth, metric) in sweep.metrics.iter().enumerate() {
            section {
                h2 { (metric.to_string()) }
                @if sweep.knobs.len() == 1 { (curve(sweep, nth)) } @else { (heat_map(sweep, nth)) }
                @for &cliff in sweep.cliffs.iter().filter(|it| it.metric == nth) { p { b { "A cliff: " } (sweep.describe(cliff)) "." } }
                @if sweep.points.iter().any(|it| it.reading(nth).is_some_and(|it| it.is_decided_by_stuck_games)) {
                    p.note { "A hollow point or a ? is a result that stuck games decide: the bot found nothing to try in them." }
                }
            }
        }
    };
    document(&sweep.title(), &body)
}

fn tip(reading: &Reading) -> String {
    format!("{} (95% sure of {})", reading.shown(), reading.shown_interval())
}

fn curve(sweep: &Sweep, metric: usize) -> Markup {
    let ([left, top, width, height], knob) = (PLOT, &sweep.knobs[0]);
    let points = Vec::from_iter(
        sweep
            .points
            .iter()
            .filter_map(|it| Some((it.values[0], it.value(metric)?, it.reading(metric)?))),
    );
    let ends = || points.iter().flat_map(|&(_, value, it)| it.interval().unwrap_or([value; 2]));
    let [least, most] = sweep.metrics[metric]
        .full()
        .map_or([ends().fold(f64::MAX, f64::min), ends().fold(0.0, f64::max)], |full| [0.0, full]);
    let x = |value: i64| left + width * knob.share_of(value);
    let y =
        |value: f64| top + height * (1.0 - (value - least) / (most - least).max(f64::MIN_POSITIVE));
    let at = |key: i64, value: f64| format!("{:.1},{:.1} ", x(key), y(value));
    let edge = |side: usize| {
        points
            .iter()
            .map(move |&(key, value, it)| at(key, it.interval().map_or(value, |it| it[side])))
    };
    html! {
        @if points.is_empty() { p.note { "No game gave this result." } } @else {
            svg.curve viewBox="0 0 1000 330" role="img" aria-label={ (sweep.metrics[metric].to_string()) " against " (knob.key) } {
                @for quarter in 0..=4 {
                    @let value = least + (most - least) * f64::from(quarter) / 4.0;
                    @let key = knob.at_share(f64::from(quarter) / 4.0);
                    line x1=(left) x2=(left + width) y1=(y(value)) y2=(y(value)) {}
                    text.share x=(left - 8.0) y=(y(value) + 4.0) { (fine(value)) }
                    text.middle x=(x(key)) y=(top + height + 22.0) { (knob.label(key)) }
                }
                @for cliff in sweep.cliffs.iter().filter(|it| it.metric == metric) {
                    @let [from, to] = cliff.points.map(|it| x(sweep.points[it].values[0]));
                    rect.cliff x=(from - 2.0) y=(top) width=(to - from + 4.0) height=(height) {}
                }
                polygon points=(String::from_iter(edge(0).chain(edge(1).rev()))) {}
                @if let Some(now) = knob.now().filter(|it| (knob.low..=knob.high).contains(it)) {
                    line.now x1=(x(now)) x2=(x(now)) y1=(top) y2=(top + height) {}
                    text.middle x=(x(now)) y=(top - 3.0) { "now" }
                }
                polyline points=(String::from_iter(points.iter().map(|&(key, value, _)| at(key, value)))) {}
                @for &(key, value, reading) in &points {
                    circle.stuck[reading.is_decided_by_stuck_games] cx=(x(key)) cy=(y(value)) r="4.5" { title { (knob.label(key)) ": " (tip(reading)) } }
                }
            }
            p.note { "The band is where the truth is 95% sure to lie. Point at a dot for its figures." }
        }
    }
}

fn heat_map(sweep: &Sweep, metric: usize) -> Markup {
    let ([least, most], [rows, columns]) = (sweep.scale(metric), [0, 1].map(|it| sweep.values(it)));
    let is_cliff = |point: &Point| {
        sweep
            .cliffs
            .iter()
            .filter(|it| it.metric == metric)
            .flat_map(|it| it.points)
            .any(|it| sweep.points[it].values == point.values)
    };
    html! {
        p.note { (sweep.knobs[0].key) " down, and " (sweep.knobs[1].key) " across. Point at a cell for its interval." }
        div.wide {
            table.heat {
                tr { th {} @for &column in &columns { th { (sweep.knobs[1].label(column)) } } }
                @for &row in &rows {
                    tr {
                        th { (sweep.knobs[0].label(row)) }
                        @for &column in &columns {
                            @match sweep.at(&[row, column]).and_then(|it| Some((it, it.value(metric)?, it.reading(metric)?))) {
                                Some((point, value, reading)) => td.cliff[is_cliff(point)] title=(tip(reading)) style={ "--size:" (percent(0.75 * (value - least), most - least)) } { (reading.shown()) },
                                None => td { "–" },
                            }
                        }
                    }
                }
            }
        }
    }
}
