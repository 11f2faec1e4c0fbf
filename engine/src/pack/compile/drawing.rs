//! Drawn maps.

use indexmap::IndexMap;

use super::Compiler;
use super::zones::Setting;
use crate::pack::{Drawing, Grid, Placeable, Pos, Size, TerrainId, format};
use crate::source::{At, Span};

/// What each character stands for. `None` where that was at fault, and has been reported.
type Legend = IndexMap<char, Option<Placeable>>;

/// The rows of a map, less the blank lines around it and the margins that editors add.
pub(super) struct Rows<'a> {
    map: &'a str,
    pub rows: Vec<&'a str>,
    /// Where the text starts in its file, if it is written there without escapes.
    origin: Option<usize>,
    whole: Span,
}

impl<'a> Rows<'a> {
    fn new(map: &'a str, keeps_spaces: bool, origin: Option<usize>, whole: Span) -> Self {
        let trim = |row: &'a str| if keeps_spaces { row.trim_matches('\t') } else { row.trim() };
        let mut rows: Vec<&str> =
            map.split('\n').map(trim).skip_while(|row| row.is_empty()).collect();
        while rows.last().is_some_and(|row| row.is_empty()) {
            rows.pop();
        }
        Self { map, rows, origin, whole }
    }

    /// Where a part of the map is in its file.
    pub fn span_of(&self, part: &str) -> Span {
        let offset = part.as_ptr().addr() - self.map.as_ptr().addr();
        self.origin.map_or(self.whole, |origin| Span {
            start: origin + offset,
            end: origin + offset + part.len(),
        })
    }
}

impl Compiler<'_> {
    pub(super) fn drawing(
        &mut self,
        zone: &At<'_>,
        written: &format::Zone,
        floor: Option<TerrainId>,
        wall: Option<TerrainId>,
        setting: &Setting<'_>,
    ) -> Option<Drawing> {
        let mut legend = self.legend(&zone.key("legend"), written, setting);
        let legend_is_whole = legend.len() == zone.key("legend").entries().count()
            && (zone.lacks("legend", &[]).is_some()
                || zone.key("legend").node.is_some_and(|node| node.entries().is_some()));
        let (at, map) = (zone.key("map"), written.map.as_deref()?);
        let rows = self.rows(&at, map, legend.contains_key(&' '));
        let size = self.drawn_size(&at, &rows)?;
        if !legend.contains_key(&'#') && map.contains('#') {
            self.required::<format::Zone, _>(zone, "wall", written.wall.as_ref());
        }
        legend.entry('#').or_insert(wall.map(Placeable::Terrain));
        legend.entry('.').or_insert(floor.map(Placeable::Terrain));

        let floor = floor?;
        let mut drawing =
            Drawing { terrain: Grid::filled(size, floor), things: Vec::new(), start: None };
        for (y, row) in (0..).zip(&rows.rows) {
            for (x, (offset, glyph)) in (0..).zip(row.char_indices()) {
                let pos = Pos::new(x, y);
                let fault = |problem: String| {
                    at.fault(problem).at(rows.span_of(&row[offset..offset + glyph.len_utf8()]))
                };
                if glyph == '@' && drawing.start.replace(pos).is_some() {
                    self.report.add(
                        fault("has a second `@`".to_owned()).help("a game starts in one place"),
                    );
                }
                match legend.get(&glyph) {
                    Some(Some(Placeable::Terrain(terrain))) if glyph != '@' => {
                        drawing.terrain[pos] = *terrain
                    }
                    Some(Some(Placeable::Thing(kind))) if glyph != '@' => {
                        drawing.things.push((pos, *kind))
                    }
                    None if glyph != '@' && legend_is_whole => {
                        let fault =
                            fault(format!("has `{glyph}`, which is not in the zone's `legend`"));
                        self.report
                            .add(fault.help(format!("add \"{glyph}\" = \"some-id\" to `legend`")));
                        legend.insert(glyph, None);
                    }
                    _ => {}
                }
            }
        }
        let is_whole =
            legend_is_whole && legend.iter().all(|(glyph, what)| what.is_some() || *glyph == '#');
        self.check_landmarks(zone, &drawing, is_whole, setting);
        Some(drawing)
    }

    /// The rows of the text at `at`, which is `map`.
    pub(super) fn rows<'m>(&self, at: &At<'_>, map: &'m str, keeps_spaces: bool) -> Rows<'m> {
        let offset = self.report.files.text(at.span()).and_then(|raw| raw.find(map));
        Rows::new(map, keeps_spaces, offset.map(|offset| at.span().start + offset), at.span())
    }

    fn legend(&mut self, at: &At<'_>, written: &format::Zone, setting: &Setting<'_>) -> Legend {
        let mut legend = Legend::new();
        for (key, id) in &written.legend {
            let at = at.key(key);
            let what = self.placeable(id, |problem| at.fault(problem));
            what.into_iter().for_each(|what| {
                self.check_portal_belongs(what, setting, |problem| at.fault(problem))
            });
            match key.chars().collect::<Vec<char>>()[..] {
                ['@'] => self
                    .report
                    .add(at.key_fault("cannot be changed: `@` is where a new game starts")),
                [glyph] => drop(legend.insert(glyph, what)),
                _ => self.report.add(at.key_fault("must be one character, as it stands in `map`")),
            }
        }
        legend
    }

    pub(super) fn drawn_size(&mut self, at: &At<'_>, rows: &Rows<'_>) -> Option<Size> {
        let (width, height) =
            (rows.rows.first().map_or(0, |row| row.chars().count()), rows.rows.len());
        let longest = usize::from(Size::MAX_SIDE);
        let ragged = rows.rows.iter().find(|row| row.chars().count() != width);
        let fault = match ragged {
            _ if height == 0 => at.fault("is empty"),
            _ if width.max(height) > longest => {
                at.fault(format!("is {width} x {height}, above the limit of {longest} x {longest}"))
            }
            Some(row) => {
                let problem = format!(
                    "has a row of {} characters, where the first has {width}",
                    row.chars().count()
                );
                at.fault(problem).at(rows.span_of(row)).help("make every row the same length")
            }
            None => return Some(Size { width: width as u16, height: height as u16 }),
        };
        self.report.add(fault);
        None
    }

    /// A drawn zone must show where the game starts, if it starts here, and each of its portals.
    fn check_landmarks(
        &mut self,
        zone: &At<'_>,
        drawing: &Drawing,
        legend_is_whole: bool,
        setting: &Setting<'_>,
    ) {
        let at = zone.key("map");
        if setting.is_start && drawing.start.is_none() {
            self.report.add(
                at.key_fault("has no `@`, and the game starts in this zone")
                    .help("draw `@` where the player starts"),
            );
        }
        for &portal in setting.portals.iter().filter(|_| legend_is_whole) {
            let id = setting.kinds.key(portal);
            if !drawing.things.iter().any(|&(_, kind)| kind == portal)
                && zone.key("place").key(id).node.is_none()
            {
                let fault = at.key_fault(format!(
                    "does not show the portal `{id}`, which has an end in this zone"
                ));
                self.report.add(
                    fault.help(format!("draw it, with a `legend` such as {{ G = \"{id}\" }}")),
                );
            }
        }
    }
}
