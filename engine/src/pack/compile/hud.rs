//! `[hud]`.

use super::Compiler;
use crate::pack::{Button, Color, Hud, IconRow, Readout, Size, format};
use crate::source::{At, Fault};

const WORDS: [(&str, Readout); 5] = [
    ("hp", Readout::Health),
    ("xp", Readout::Experience),
    ("level", Readout::Level),
    ("bag", Readout::Bag),
    ("time", Readout::Time),
];
/// The number keys go no further.
const MOST_BUTTONS: usize = 9;
const ROOM_SIDES: std::ops::RangeInclusive<u32> = 3..=64;

impl Compiler<'_> {
    pub(super) fn hud(&mut self) -> Hud {
        let root = self.root;
        let at = root.key("hud");
        let written: format::Hud = self.read(&at, &[]);
        let (shows, rows, buttons) = (at.key("shows"), at.key("rows"), at.key("buttons"));
        if written.buttons.len() > MOST_BUTTONS {
            self.report.add(buttons.fault(format!("has more than the limit of {MOST_BUTTONS}")));
        }
        let mut side =
            |tiles| self.within(&at.key("room"), Some(tiles), ROOM_SIDES).map(|it| it as u16);
        let room = written
            .room
            .and_then(|[width, height]| Some(Size { width: side(width)?, height: side(height)? }));
        let row = |(id, row): (&String, &_)| {
            let (at, row): (_, &format::Row) = (rows.key(id), row);
            let readout =
                self.readout(id, &WORDS[..1], |problem| rows.fault(problem).at(at.key_span))?;
            let each = self.positive(&at.key("each"), row.each).unwrap_or(1);
            Some((readout, IconRow { each, look: self.look(&at, '♥', Color(0xf0, 0x48, 0x58)) }))
        };
        Hud {
            rows: written.rows.iter().filter_map(row).collect(),
            shows: written.shows.map(|_| {
                shows
                    .elements()
                    .filter_map(|at| self.readout(at.text()?, &WORDS, |problem| at.fault(problem)))
                    .collect()
            }),
            buttons: buttons.elements().map(|at| self.button(&at)).collect(),
            room,
        }
    }

    fn readout(
        &mut self,
        id: &str,
        words: &[(&str, Readout)],
        fault: impl FnOnce(String) -> Fault,
    ) -> Option<Readout> {
        let names = self.names;
        let word = words.iter().find(|it| it.0 == id).map(|it| it.1);
        let found = names
            .counters
            .find(id)
            .map(Readout::Counter)
            .or(names.items.find(id).map(Readout::Item))
            .or(word);
        if found.is_none() {
            let known =
                words.iter().map(|it| it.0).chain(names.counters.keys()).chain(names.items.keys());
            self.dangling(
                fault(format!("names `{id}`, which is no number or item of the player's")),
                id,
                &["counters", "items"],
                known,
            );
        }
        found
    }

    fn button(&mut self, at: &At<'_>) -> Vec<Button> {
        let (names, root, word) = (self.names, self.root, at.text().unwrap_or_default());
        let (skills, items) = (root.key("skills"), root.key("items"));
        let is_of_use = |(_, it): &(&str, At<'_>)| {
            ["on_use", "throw"].iter().any(|key| it.key(key).node.is_some())
        };
        let is_meant = |(id, it): &(&str, At<'_>)| {
            *id == word || it.key("tags").elements().any(|tag| tag.text() == Some(word))
        };
        let of_skills =
            skills.entries().filter(is_meant).filter_map(|(id, _)| names.counters.find(id));
        let of_items = items
            .entries()
            .filter(is_of_use)
            .filter(is_meant)
            .filter_map(|(id, _)| names.items.find(id));
        let found = Vec::from_iter(of_skills.map(Button::Skill).chain(of_items.map(Button::Item)));
        if found.is_empty() && at.text().is_some() {
            let known = skills.entries().chain(items.entries().filter(is_of_use)).map(|(id, _)| id);
            let problem =
                format!("names `{word}`, which is no skill, and no item with `on_use` or `throw`");
            self.dangling(at.fault(problem), word, &[], known);
        }
        found
    }
}
