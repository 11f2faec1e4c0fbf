//! Records that can be written in several ways, such as a sound in notes or in a file. One that takes
//! another way than its base or its parent takes none of the keys of theirs.

use crate::source::Node;

struct Way {
    /// A record takes it if it has all of these.
    marks: &'static [&'static str],
    /// The other keys that belong to it.
    owns: &'static [&'static str],
}

const fn way(marks: &'static [&'static str], owns: &'static [&'static str]) -> Way {
    Way { marks, owns }
}

const SOUNDS: &[Way] = &[
    way(&["notes"], &["wave", "slide_semitones", "volume_percent"]),
    way(&["voices"], &[]),
    way(&["file"], &["volume_percent"]),
];
const SPRITES: &[Way] = &[
    way(&["frames"], &["frame_ms"]),
    way(&["walks"], &["frame_ms"]),
    way(&["variants"], &[]),
    way(&["joins"], &[]),
];
/// A drawing comes first, since it leaves a generator's keys idle.
const MAPS: &[Way] = &[
    way(&["map"], &["legend"]),
    way(&["tiled"], &["means", "start", "above", "hide"]),
    way(&["one_of"], &[]),
    way(&["size", "generator"], &["wall_percent", "rooms", "corridor", "doorway"]),
];

fn ways(table: &str) -> &'static [Way] {
    match table {
        "sounds" | "music" => SOUNDS,
        "sprites" => SPRITES,
        "zones" | "rooms" => MAPS,
        _ => &[],
    }
}

fn way_of(table: &str, record: &Node) -> Option<&'static Way> {
    ways(table).iter().find(|way| way.marks.iter().all(|key| record.get(key).is_some()))
}

/// Whether a record says what it is made of.
pub(super) fn is_written(table: &str, record: &Node) -> bool {
    way_of(table, record).is_some()
}

/// The keys of `old` that `new` leaves behind.
pub(super) fn replaced(table: &str, old: &Node, new: &Node) -> Vec<&'static str> {
    let Some(taken) = way_of(table, new) else { return Vec::new() };
    if way_of(table, old).is_some_and(|before| before.marks == taken.marks) {
        return Vec::new();
    }
    let is_left =
        |way: &&Way| way.marks != taken.marks && way.marks.iter().any(|key| old.get(key).is_some());
    ways(table).iter().filter(is_left).flat_map(|way| [way.marks, way.owns].concat()).collect()
}
