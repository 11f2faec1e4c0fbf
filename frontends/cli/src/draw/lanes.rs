//! A song's lanes.

use tomlquest_engine::pack::{Color, Row};
use tomlquest_screens::Lanes;
use tomlquest_screens::words::{Tone, Words};

use super::text::{Style, Text};

const COLORS: [Color; 5] = [
    Color(0x5f, 0xd7, 0x5f),
    Color(0xff, 0x6a, 0x6a),
    Color(0xff, 0xd7, 0x5f),
    Color(0x5f, 0xaf, 0xff),
    Color(0xff, 0x9f, 0x40),
];

/// The letter at a key's place, on the usual keyboard of the player's language.
fn letter(place: &str, words: &Words) -> String {
    let local = words.say("terminal-lane-keys");
    ["W", "A"]
        .into_iter()
        .zip(local.split(' '))
        .find(|&(own, _)| own == place)
        .map_or(place, |(_, local)| local)
        .to_owned()
}

/// From the top, in at most `height` lines if that can be.
pub fn lanes(lanes: &Lanes, words: &Words, height: usize) -> Vec<Text> {
    let letters: Vec<String> =
        Lanes::places(lanes.count).iter().map(|place| letter(place, words)).collect();
    let across = |edge: &str, cell: &dyn Fn(u8, &str) -> Text| {
        let cells = (0..).zip(&letters).map(|(lane, letter)| cell(lane, letter));
        cells.fold(Text::toned(Tone::Faint, edge), |line, cell| {
            line.then(&cell).then(&Text::toned(Tone::Faint, edge))
        })
    };
    let painted = |lane: u8, text: &str| {
        Text::styled(Style::Painted(COLORS[usize::from(lane) % COLORS.len()]), text)
    };
    let row_of = |row: Row, edge: &str, empty: &str| {
        across(edge, &|lane, letter| match row.chord.has(lane) {
            true if row.is_tail => painted(lane, &format!("{empty}{empty}┃{empty}{empty}")),
            true => painted(lane, &format!("▐ {letter} ▌")),
            false => Text::toned(Tone::Faint, &empty.repeat(5)),
        })
    };
    let (is_tall, mut lines) = (height > 2 * lanes.rows.len(), Vec::new());
    for &row in lanes.rows.iter().skip(1).take(height.saturating_sub(2).max(2)).rev() {
        lines.push(row_of(row, "│", " "));
        lines.extend(
            is_tall.then(|| row_of(if row.is_tail { row } else { Row::default() }, "│", " ")),
        );
    }
    let verdict = lanes.verdict.iter().map(|verdict| Text::toned(verdict.tone, &verdict.text));
    lines.push(Text::join(
        [row_of(lanes.rows.first().copied().unwrap_or_default(), "╪", "═")]
            .into_iter()
            .chain(verdict),
        " ",
    ));
    lines.push(across(" ", &|lane, letter| match (lanes.held.has(lane), lanes.is_right) {
        (false, _) => Text::toned(Tone::Faint, &format!("  {letter}  ")),
        (true, None) => Text::toned(Tone::Strong, &format!("[ {letter} ]")),
        (true, Some(true)) => Text::toned(Tone::Good, &format!("[✓{letter}✓]")),
        (true, Some(false)) => Text::toned(Tone::Bad, &format!("[✗{letter}✗]")),
    }));
    lines
}
