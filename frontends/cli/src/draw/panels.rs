//! Gauges, tables, belongings and menus, as lines.

use tomlquest_engine::game::Command;
use tomlquest_engine::pack::{Color, Pack};
use tomlquest_screens::prompt::Request;
use tomlquest_screens::words::Tone;
use tomlquest_screens::{Entry, Gauge, GaugeKind, Group, Icon, Row, Slot, Status};

use super::map::{beside, glyph};
use super::text::{Style, Text, columns};

pub fn gauge(pack: &Pack, gauge: &Gauge, cells: usize) -> Text {
    let (value, max) = (u64::from(gauge.value.min(gauge.max)), u64::from(gauge.max.max(1)));
    let full = (value * cells as u64).div_ceil(max) as usize;
    // Only a full gauge looks full.
    let full = if value < max { full.min(cells.saturating_sub(1)) } else { full };
    let style = match gauge.kind {
        GaugeKind::Health if value * 2 > max => Style::Toned(Tone::Good),
        GaugeKind::Health if value * 4 > max => Style::Toned(Tone::Warning),
        GaugeKind::Health | GaugeKind::Foe => Style::Toned(Tone::Bad),
        GaugeKind::Icons(icon, each) => return icons(pack, gauge, icon, each),
        GaugeKind::Own(color) => Style::Painted(color),
        GaugeKind::Experience => Style::Painted(Color(0x5f, 0xaf, 0xff)),
    };
    let bar = Text::styled(style, &"█".repeat(full))
        .then(&Text::toned(Tone::Faint, &"░".repeat(cells - full)));
    Text::join([Text::toned(Tone::Strong, &gauge.label), bar, Text::plain(&gauge.reading)], " ")
}

/// One that is part full is faint, and the reading tells the rest.
fn icons(pack: &Pack, gauge: &Gauge, icon: Icon, each: u32) -> Text {
    let one = |place: u32| match gauge.value.saturating_sub(place * each) {
        0 => Text::toned(Tone::Faint, "·"),
        left if left < each => glyph(pack, icon).faded(),
        _ => glyph(pack, icon),
    };
    let row = Text::join((0..gauge.max.div_ceil(each)).map(one), " ");
    Text::join([Text::toned(Tone::Strong, &gauge.label), row, Text::plain(&gauge.reading)], " ")
}

/// The gauges and facts, with the longest bars that fit. More than two gauges take a second line.
pub fn status(pack: &Pack, status: &Status, width: usize) -> Vec<Text> {
    let lines = |cells| {
        let facts = status.facts.iter().map(|fact| Text::plain(fact));
        // Money comes before the last fact, which is the first to be cut.
        let purse =
            status.purse.iter().take(2).map(|slot| Text::toned(Tone::Strong, &slot.counted));
        let before_last = status.facts.len().saturating_sub(1);
        let counts = status.counts.iter().map(|(icon, name, count)| {
            with_icon(pack, Some(*icon), Text::plain(&format!("{name} {count}")))
        });
        let facts = counts
            .chain(facts.clone().take(before_last))
            .chain(purse)
            .chain(facts.skip(before_last));
        let facts =
            status.statuses.iter().map(|(_, name)| Text::toned(Tone::Warning, name)).chain(facts);
        let gauges = status.gauges.iter().map(|each| gauge(pack, each, cells));
        match status.gauges.len() {
            ..=2 => vec![Text::join(gauges.chain(facts), "  ")],
            3 => vec![Text::join(gauges, "  "), Text::join(facts, "  ")],
            _ => vec![
                Text::join(gauges.clone().take(3), "  "),
                Text::join(gauges.skip(3).chain(facts), "  "),
            ],
        }
    };
    [20, 10, 8, 5]
        .map(lines)
        .into_iter()
        .find(|lines| lines.iter().all(|line| line.width() <= width))
        .unwrap_or_else(|| lines(3))
}

fn with_icon(pack: &Pack, icon: Option<Icon>, text: Text) -> Text {
    Text::join(icon.map(|icon| glyph(pack, icon)).into_iter().chain([text]), " ")
}

pub fn table(pack: &Pack, rows: &[Row], width: usize) -> Vec<Text> {
    let cells = |row: &Row| {
        let texts = row.cells.iter().map(|cell| Text::toned(cell.tone, &cell.text));
        texts
            .enumerate()
            .map(|(index, text)| with_icon(pack, row.icon.filter(|_| index == 0), text))
            .collect()
    };
    columns(&rows.iter().map(cells).collect::<Vec<_>>(), width)
}

/// The first two side by side, and each other on a line.
pub fn groups(pack: &Pack, groups: &[Group], width: usize) -> Vec<Text> {
    let member = |row: &Row| {
        with_icon(
            pack,
            row.icon,
            Text::join(row.cells.iter().map(|cell| Text::toned(cell.tone, &cell.text)), " "),
        )
    };
    let column = |group: &Group| {
        [Text::toned(Tone::Strong, &group.title)]
            .into_iter()
            .chain(group.rows.iter().map(member))
            .collect::<Vec<_>>()
    };
    let [left, right] = [0, 1].map(|index| groups.get(index).map(column).unwrap_or_default());
    let others =
        groups.iter().skip(2).flat_map(|group| Text::join(column(group), "  ").wrap(width, 2));
    beside(&left, (width / 2).min(24).saturating_sub(1), &right).into_iter().chain(others).collect()
}

fn slot_name(pack: &Pack, number: usize, slot: &Slot) -> Text {
    let name =
        if slot.count > 1 { format!("{} ×{}", slot.name, slot.count) } else { slot.name.clone() };
    Text::toned(Tone::Faint, &format!("@{number}")).padded(4).then(&with_icon(
        pack,
        Some(Icon::Item(slot.item)),
        Text::plain(&name),
    ))
}

fn wear_tone(slot: &Slot) -> Tone {
    if slot.wear.is_some_and(|(left, _)| left == 0) { Tone::Bad } else { Tone::Faint }
}

/// A line for each slot, with its facts.
pub fn items(pack: &Pack, slots: &[Slot], width: usize) -> Vec<Text> {
    let row = |(number, slot)| {
        vec![slot_name(pack, number, slot), Text::toned(wear_tone(slot), &slot.facts)]
    };
    columns(&(1..).zip(slots).map(row).collect::<Vec<_>>(), width)
}

/// A short line for each slot, with only its wear.
pub fn brief_items(pack: &Pack, slots: &[Slot]) -> Vec<Text> {
    let line = |(number, slot): (usize, &Slot)| {
        let wear =
            slot.wear.map(|(left, full)| Text::toned(wear_tone(slot), &format!("{left}/{full}")));
        Text::join([slot_name(pack, number, slot)].into_iter().chain(wear), " ")
    };
    (1..).zip(slots).map(line).collect()
}

pub fn in_two_columns(lines: &[Text], width: usize) -> Vec<Text> {
    let (left, right) = lines.split_at(lines.len().div_ceil(2));
    beside(left, (width / 2).min(40).saturating_sub(2), right)
}

/// The entry's number and label. One that cannot be chosen is crossed out.
fn heading(number: usize, digits: usize, entry: &Entry) -> Text {
    let number = format!("{number:>digits$}");
    match entry.refusal {
        None => {
            Text::styled(Style::Command, &number).then(&Text::plain(&format!(" {}", entry.label)))
        }
        Some(_) => Text::toned(Tone::Faint, &format!("{number} {}", entry.label)),
    }
}

/// A line for each entry, numbered from 1.
pub fn menu(entries: &[Entry], width: usize) -> Vec<Text> {
    let digits = entries.len().to_string().len();
    let row = |(number, entry): (usize, &Entry)| {
        let refusal =
            entry.refusal.as_ref().map(|reason| Text::toned(Tone::Faint, &format!("× {reason}")));
        let needs = entry
            .needs
            .iter()
            .map(|need| format!("{} {}", need.need, need.name))
            .collect::<Vec<_>>()
            .join(", ");
        let rest = match refusal {
            _ if !needs.is_empty() => vec![
                Text::of(&entry.detail),
                refusal.unwrap_or_else(|| Text::toned(Tone::Good, &needs)),
            ],
            Some(refusal) => vec![refusal],
            None => vec![Text::of(&entry.detail)],
        };
        [heading(number, digits, entry)].into_iter().chain(rest).collect()
    };
    columns(&(1..).zip(entries).map(row).collect::<Vec<_>>(), width)
}

/// Entries run together on as few lines as can be, numbered from `first`.
pub fn brief_menu(entries: &[Entry], first: usize, width: usize) -> Vec<Text> {
    // Nothing is added to the first `whole` lines.
    let (mut lines, mut whole) = (Vec::<Text>::new(), 0);
    for (number, entry) in (first..).zip(entries) {
        let refusal = entry.refusal.as_ref().map(|reason| {
            Text::toned(
                Tone::Faint,
                &if entries.len() > 3 { "×".to_owned() } else { format!("× {reason}") },
            )
        });
        let text = Text::join([heading(number, 1, entry)].into_iter().chain(refusal), " ");
        // A perk is chosen by what it does.
        if matches!(entry.request, Request::Play(Command::Learn(_))) && entry.refusal.is_none() {
            lines.extend(Text::join([text, Text::of(&entry.detail)], "  ").wrap(width, 3));
            whole = lines.len();
            continue;
        }
        match lines[whole..].last_mut() {
            Some(line) if line.width() + 3 + text.width() <= width => {
                *line = Text::join([line.clone(), text], "   ")
            }
            _ => lines.push(text),
        }
    }
    lines
}
