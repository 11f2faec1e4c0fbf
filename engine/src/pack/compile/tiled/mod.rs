//! Zones drawn in Tiled. `layers` reads a map, `meaning` finds what it stands for, and `art` how it looks.

mod art;
mod layers;
mod meaning;
mod means;
mod tilesets;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;

use super::Compiler;
use super::drawing::Sketch;
use super::site::Setting;
use crate::pack::{Placeable, Sprite, TerrainId};
use crate::source::{At, Fault, Span};

/// What is gathered over all of a pack's maps.
#[derive(Default)]
pub(super) struct Mapping {
    /// The tiles of all layers so far.
    cells: usize,
    /// The kinds of object that have been warned of.
    strangers: HashSet<String>,
    /// Each name that a zone looks for in its map, with a warning while no map has had it.
    sought: IndexMap<Span, Option<Fault>>,
    /// The picture that a map has for a record, or for the player.
    pub pictures: HashMap<Option<Placeable>, Sprite>,
}

impl Compiler<'_> {
    /// The drawing in the file that a zone or a room names.
    pub(super) fn tiled(
        &mut self,
        record: &At<'_>,
        file: &str,
        ground: (TerrainId, Option<TerrainId>),
        setting: &Setting<'_>,
    ) -> Option<Sketch> {
        let mut map = self.read_map(&record.key("tiled"), file)?;
        let mut reading = self.read_meaning(record, &mut map, ground, setting)?;
        let art =
            if self.has_art { self.map_art(record, map, &mut reading, setting) } else { None };
        reading.drawing.art = art.map(Arc::new);
        Some((reading.drawing, reading.is_whole))
    }

    /// Several zones may share their keys, so this waits until all are read.
    pub(super) fn warn_of_names_in_no_map(&mut self) {
        let sought = std::mem::take(&mut self.mapping.sought);
        sought.into_values().flatten().for_each(|fault| self.report.add(fault));
    }
}
