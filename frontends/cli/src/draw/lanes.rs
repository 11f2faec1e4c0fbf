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

const LEAST_ROWS_SHOWN: i32 = 5;
const MOST_LINES_A_ROW: i32 = 3;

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
    // Each row has several lines where there is room, and slides through them in its beat.
    let each = ((height as i32 - 2) / LEAST_ROWS_SHOWN).clamp(1, MOST_LINES_A_ROW);
    let each = if height > lanes.rows.len() + 1 { each } else { 1 };
    let gone = (lanes.beat_percent as i32 * each / 100).min(each - 1) - each / 2;
    let lowest = each / 2 + 1 - each;
    let highest = (height as i32 - 2 + lowest).max(2).min((lanes.rows.len() as i32 - 1) * each);
    let mut lines = Vec::new();
    for line in (lowest..=highest).rev() {
        let place = line + gone;
        let row = lanes.rows.get((place + each - 1).div_euclid(each) as usize).copied();
        let row = row.filter(|it| it.is_tail || place % each == 0).unwrap_or_default();
        let verdict = lanes.verdict.iter().map(|verdict| Text::toned(verdict.tone, &verdict.text));
        lines.push(match line {
            0 => Text::join([row_of(row, "╪", "═")].into_iter().chain(verdict), " "),
            _ => row_of(row, "│", " "),
        });
    }
    lines.push(across(" ", &|lane, letter| match (lanes.held.has(lane), lanes.is_right) {
        (false, _) => Text::toned(Tone::Faint, &format!("  {letter}  ")),
        (true, None) => Text::toned(Tone::Strong, &format!("[ {letter} ]")),
        (true, Some(true)) => Text::toned(Tone::Good, &format!("[✓{letter}✓]")),
        (true, Some(false)) => Text::toned(Tone::Bad, &format!("[✗{letter}✗]")),
    }));
    lines
}
