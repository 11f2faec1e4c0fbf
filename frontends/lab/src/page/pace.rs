//! The course of a game, and maps of where it is lost.

use maud::{Markup, html};
use tomlquest_engine::game::SeatId;
use tomlquest_engine::pack::Pos;

use super::charts::percent;
use super::name;
use crate::pace::Stage;
use crate::report::{PACE_COLUMNS, pace_cells};
use crate::sim::Run;
use crate::summary::Summary;

const MOST_ROWS: usize = 120;
const MOST_MAPS: usize = 6;
/// The walls of a larger zone are left out.
const MOST_TILES: usize = 20_000;

/// What each column's bar is of.
fn sizes(it: &Stage) -> [f64; 11] {
    let lack = 100.0 - it.lowest_health_percent;
    [
        it.games as f64,
        it.turns,
        it.danger,
        lack,
        it.falls as f64,
        it.max_hp,
        it.blow,
        it.xp,
        it.items,
        it.waiting_percent,
        it.walking_percent,
    ]
}

fn table<'a>(heading: &str, rows: impl Iterator<Item = (String, &'a Stage)>) -> Markup {
    let rows = Vec::from_iter(rows.take(MOST_ROWS));
    let most: [f64; 11] =
        std::array::from_fn(|column| rows.iter().map(|it| sizes(it.1)[column]).fold(0.0, f64::max));
    html! {
        tr { th { (heading) } @for column in PACE_COLUMNS { th { (column) } } th {} }
        @for (label, stage) in &rows {
            tr {
                th { (label) }
                @for (column, cell) in pace_cells(stage).iter().enumerate() {
                    td.harm[(2..=4).contains(&column)] style={ "--size:" (percent(sizes(stage)[column], most[column])) } { (cell) }
                }
                td.text { @if stage.is_a_wall { b { "a wall " } } (stage.dull.unwrap_or("")) }
            }
        }
    }
}

/// The falls of a zone, over its walls as the first game had them.
fn map(run: &Run, id: &str, spots: &[(u16, u16, usize)]) -> Option<Markup> {
    let (pack, game) = (run.start.pack(), run.start.game(run.plan.first_seed).ok()?.laid_open());
    let zone = pack.zones.find(id)?;
    let map = game.view(SeatId::FIRST).world().map(zone);
    let (size, most) = (map.size(), spots.first()?.2 as f64);
    let walls =
        size.positions().take_while(|_| size.area() <= MOST_TILES).filter(|&it| map[it].blocks);
    let walls = String::from_iter(walls.map(|Pos { x, y }| format!("M{x} {y}h1v1h-1z")));
    let radius = f64::from(size.width.max(size.height)).max(24.0) / 30.0;
    Some(html! {
        figure {
            svg.falls viewBox={ "0 0 " (size.width) " " (size.height) } role="img" aria-label={ "Falls in " (name(&pack[zone].about)) } {
                path d=(walls) {}
                @for &(x, y, count) in spots {
                    circle cx=(f64::from(x) + 0.5) cy=(f64::from(y) + 0.5) r=(format!("{:.2}", radius * (0.3 + 0.7 * (count as f64 / most).sqrt()))) {
                        title { (count) " at " (x) "," (y) }
                    }
                }
            }
            figcaption { (name(&pack[zone].about)) ": " (spots.iter().map(|it| it.2).sum::<usize>()) }
        }
    })
}

pub(super) fn sections(run: &Run, summary: &Summary) -> Markup {
    let (pack, pace) = (run.start.pack(), &summary.pace);
    let zones = pace
        .zones
        .iter()
        .filter_map(|(id, it)| Some((name(&pack[pack.zones.find(id)?].about).to_owned(), it)));
    let mut falls = Vec::from_iter(&pace.falls);
    falls.sort_by_key(|it| std::cmp::Reverse(pace.zones.get(it.0).map(|it| it.falls)));
    html! {
        section {
            h2 { "The course of a game" }
            div.wide {
                table.pace {
                    (table("Zone", zones))
                    @if pace.levels.len() > 1 { (table("Level", pace.levels.iter().map(|(level, it)| (level.clone(), it)))) }
                }
            }
            p.note {
                "Means over the games that got there. Danger is the percentage of full health lost in 100 turns, and xp and items are gains in 100 turns. "
                "Lowest is how low health gets. Health and blow are as on leaving. Falls are defeats and stuck games."
            }
            @for line in summary.findings() { p.finding { (line) } }
        }
        @if !falls.is_empty() {
            section {
                h2 { "Where games are lost" }
                div.maps { @for (id, spots) in falls.into_iter().take(MOST_MAPS) { (map(run, id, spots).unwrap_or_default()) } }
                p.note { "The walls are those of seed " (run.plan.first_seed) ". In a zone that is generated, other seeds have others." }
            }
        }
    }
}
