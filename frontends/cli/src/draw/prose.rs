//! A screen in sentences alone, for screen readers: no grid, no bars, nothing lined up.

use tomlquest_driver::Driver;
use tomlquest_screens::{Body, Entry, Row, Screen, Stage};

/// Walking about, only the nearest few things are read out. `look` and `map` give them all.
const MOST_NEARBY: usize = 5;

/// What is new comes first. Of the log, that is what came after the first `seen` paragraphs.
pub fn prose(driver: &Driver, screen: &Screen, seen: u64) -> Vec<String> {
    let (scribe, words) = (driver.scribe(), driver.words());
    let mut lines: Vec<String> = driver.log().since(seen).map(ToString::to_string).collect();
    if let Some(status) = &screen.status {
        let gauges = status.gauges.iter().map(|gauge| format!("{} {}", gauge.label, gauge.reading));
        lines.push(format!(
            "{}.",
            gauges
                .chain(status.statuses.iter().map(|(_, name)| name.clone()))
                .chain(status.purse.iter().map(|slot| slot.counted.clone()))
                .chain(status.counts.iter().map(|(_, name, count)| format!("{name} {count}")))
                .chain(status.facts.iter().cloned())
                .collect::<Vec<_>>()
                .join(", ")
        ));
    }
    lines.extend(screen.pinned.iter().map(|it| format!("{} {}", it.label, it.detail)));
    lines.push(screen.to_text());
    if matches!(screen.body, Body::Explore | Body::Showdown { .. } | Body::WholeMap) {
        let most = if screen.stage() == Stage::Explore { MOST_NEARBY } else { usize::MAX };
        let nearby: Vec<String> = scribe.nearby().iter().take(most).map(Row::to_text).collect();
        lines.push(scribe.whereabouts());
        lines.extend(
            (!nearby.is_empty())
                .then(|| format!("{} {}.", words.say("terminal-nearby"), nearby.join(". "))),
        );
    }
    if !screen.menu.is_empty() {
        lines.push(words.say("terminal-choices"));
    }
    lines.extend(
        (1..)
            .zip(&screen.menu)
            .map(|(number, entry)| choice(number, entry, &words.say("terminal-unavailable"))),
    );
    if screen.goal.is_some() {
        lines.extend(
            scribe
                .goal_lines(screen.goal.as_ref())
                .iter()
                .map(|line| line.to_string().replace(" → ", ": ")),
        );
    }
    lines
}

fn choice(number: usize, entry: &Entry, unavailable: &str) -> String {
    let needs = entry.needs.iter().map(|need| format!("{} {}", need.need, need.name));
    let parts = match &entry.refusal {
        Some(reason) => vec![format!("{unavailable} {reason}")],
        None => [entry.detail.to_string()]
            .into_iter()
            .chain(needs)
            .filter(|part| !part.is_empty())
            .collect(),
    };
    format!(
        "{number}. {}{}{}",
        entry.label,
        if parts.is_empty() { "" } else { ": " },
        parts.join(", ")
    )
}
