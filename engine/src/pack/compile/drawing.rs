//! Drawn maps.

use indexmap::IndexMap;

use super::Compiler;
use super::site::Setting;
use crate::pack::{Drawing, Grid, Placeable, Pos, Size, TerrainId, format};
use crate::source::{At, Fault, Rows};

const FAULTY_TILES: usize = 100_000;

/// What a character or a tile stands for.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub terrain: Option<TerrainId>,
    pub on_top: Option<Placeable>,
}

impl From<Placeable> for Mark {
    fn from(what: Placeable) -> Self {
        match what {
            Placeable::Terrain(terrain) => Self { terrain: Some(terrain), on_top: None },
            Placeable::Thing(_) | Placeable::Group(_) => Self { terrain: None, on_top: Some(what) },
        }
    }
}

/// `None` where a character's meaning was at fault, and has been reported.
type Legend = IndexMap<char, Option<Mark>>;

/// A drawing, and whether all that it names was understood.
pub(super) type Sketch = (Drawing, bool);

impl Compiler<'_> {
    /// The drawing of the zone or the room at `record`.
    pub(super) fn drawing(
        &mut self,
        record: &At<'_>,
        written: &format::Room,
        (floor, wall): (Option<TerrainId>, Option<TerrainId>),
        setting: &Setting<'_>,
    ) -> Option<Sketch> {
        if self.drawn_tiles > Size::MAX_TOTAL {
            return None;
        }
        let sketch = self.sketch(record, written, (floor, wall), setting);
        // One that is at fault may have been as long to read as any.
        self.drawn_tiles +=
            sketch.as_ref().map_or(FAULTY_TILES, |(drawing, _)| drawing.terrain.size().area());
        if self.drawn_tiles > Size::MAX_TOTAL && sketch.is_some() {
            return self.fail(
                record.key_fault("takes all drawings together past the limit of 16 million tiles"),
            );
        }
        sketch
    }

    fn sketch(
        &mut self,
        record: &At<'_>,
        written: &format::Room,
        (floor, wall): (Option<TerrainId>, Option<TerrainId>),
        setting: &Setting<'_>,
    ) -> Option<Sketch> {
        if let Some(file) = &written.tiled {
            if record.key("map").node.is_some() {
                let fault = record.key("tiled").key_fault("cannot stand beside `map`");
                return self.fail(
                    fault.help("keep one").related(record.key("map").key_span, "the other drawing"),
                );
            }
            return self.tiled(record, file, (floor?, wall), setting);
        }
        let mut legend = self.legend(&record.key("legend"), written, setting);
        let legend_is_whole = legend.len() == record.key("legend").entries().count()
            && (record.lacks("legend", &[]).is_some()
                || record.key("legend").node.is_some_and(|node| node.entries().is_some()));
        let (at, map) = (record.key("map"), written.map.as_deref()?);
        let rows = Rows::new(&self.report.files, &at, map, legend.contains_key(&' '));
        let size = self.drawn_size(&at, &rows)?;
        if !legend.contains_key(&'#') && map.contains('#') && wall.is_none() {
            self.required::<format::Zone, _>(record, "wall", written.wall.as_ref());
        }
        legend.entry('#').or_insert(wall.map(|wall| Placeable::Terrain(wall).into()));
        for glyph in ['.', '@'] {
            legend.entry(glyph).or_insert(Some(Mark::default()));
        }

        let mut drawing = Drawing {
            terrain: Grid::filled(size, floor?),
            things: Vec::new(),
            start: None,
            art: None,
        };
        for (y, row) in (0..).zip(&rows.rows) {
            for (x, (offset, glyph)) in (0..).zip(row.char_indices()) {
                let pos = Pos::new(x, y);
                let fault = |problem: String| {
                    at.fault(problem).at(rows.span_of(&row[offset..offset + glyph.len_utf8()]))
                };
                if glyph == '@' && drawing.start.replace(pos).is_some() && !self.report.is_full() {
                    self.report.add(
                        fault("has a second `@`".to_owned()).help("a game starts in one place"),
                    );
                }
                match legend.get(&glyph) {
                    Some(Some(mark)) => {
                        drawing.terrain[pos] = mark.terrain.unwrap_or(drawing.terrain[pos]);
                        drawing.things.extend(mark.on_top.map(|what| (pos, what)));
                    }
                    None if legend_is_whole && !self.report.is_full() => {
                        let fault = fault(format!("has `{glyph}`, which is not in its `legend`"));
                        self.report
                            .add(fault.help(format!("add \"{glyph}\" = \"some-id\" to `legend`")));
                        legend.insert(glyph, None);
                    }
                    _ => {}
                }
            }
        }
        Some((
            drawing,
            legend_is_whole && legend.iter().all(|(glyph, mark)| mark.is_some() || *glyph == '#'),
        ))
    }

    fn legend(&mut self, at: &At<'_>, written: &format::Room, setting: &Setting<'_>) -> Legend {
        let mut legend = Legend::new();
        for key in written.legend.keys() {
            let at = at.key(key);
            let mark = self.layers(&at, setting);
            let is_no_floor = |mark: Mark| {
                mark.on_top.is_some() || mark.terrain.is_some_and(|id| setting.terrain[id].blocks)
            };
            match key.chars().collect::<Vec<char>>()[..] {
                ['@'] if mark.is_some_and(is_no_floor) => self.report.add(
                    at.key_fault("can only be given a floor, since `@` is where a new game starts")
                        .help("use another character"),
                ),
                [glyph] => drop(legend.insert(glyph, mark)),
                _ => self.report.add(
                    at.key_fault("must be one character, as it stands in `map`")
                        .help("give each character a key of its own"),
                ),
            }
        }
        legend
    }

    /// An id, or a list of a terrain and what stands on it.
    fn layers(&mut self, at: &At<'_>, setting: &Setting<'_>) -> Option<Mark> {
        let ids = at.elements().chain(Some(*at).filter(|at| at.text().is_some()));
        let marks: Vec<Option<Mark>> =
            ids.map(|at| self.mark(at.text()?, setting, |problem| at.fault(problem))).collect();
        match marks.into_iter().collect::<Option<Vec<Mark>>>()?[..] {
            [only] => Some(only),
            [Mark { terrain: Some(under), .. }, Mark { on_top: Some(_), .. }]
                if setting.terrain[under].blocks =>
            {
                let fault = at.fault(format!(
                    "puts a thing on `{}`, which blocks",
                    setting.terrain.key(under)
                ));
                self.fail(
                    fault.help("name the floor that is under it; the thing itself is in the way"),
                )
            }
            [Mark { terrain: terrain @ Some(_), .. }, Mark { on_top: on_top @ Some(_), .. }] => {
                Some(Mark { terrain, on_top })
            }
            _ => self.fail(
                at.fault("must be one id, or a terrain and then a thing on it")
                    .help("write [\"floor-id\", \"thing-id\"]"),
            ),
        }
    }

    pub(super) fn mark(
        &mut self,
        id: &str,
        setting: &Setting<'_>,
        fault: impl Fn(String) -> Fault,
    ) -> Option<Mark> {
        let what = self.placeable(id, &fault)?;
        self.check_portal_belongs(what, setting, fault);
        Some(what.into())
    }

    pub(super) fn drawn_size(&mut self, at: &At<'_>, rows: &Rows<'_>) -> Option<Size> {
        let (width, height) =
            (rows.rows.first().map_or(0, |row| row.chars().count()), rows.rows.len());
        let longest = usize::from(Size::MAX_SIDE);
        let ragged = rows.rows.iter().find(|row| row.chars().count() != width);
        let fault = match ragged {
            _ if height == 0 => {
                at.fault("is empty").help("draw it in rows, between \"\"\" and \"\"\"")
            }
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
    pub(super) fn check_landmarks(
        &mut self,
        zone: &At<'_>,
        (drawing, is_whole): &Sketch,
        setting: &Setting<'_>,
    ) {
        let is_tiled = zone.key("tiled").node.is_some();
        let at = zone.key(if is_tiled { "tiled" } else { "map" });
        if setting.is_start && drawing.start.is_none() && (*is_whole || !is_tiled) {
            let fault = at.key_fault("has no `@`, and the game starts in this zone");
            self.report.add(fault.help(match is_tiled {
                true => "add an object named `@` where the player starts, or give the zone `start = [column, row]`",
                false => "draw `@` where the player starts",
            }));
        }
        let drawn: std::collections::HashSet<Placeable> =
            drawing.things.iter().map(|&(_, what)| what).collect();
        for &portal in setting.portals.iter().filter(|_| *is_whole) {
            let id = setting.kinds.key(portal);
            let is_scattered = zone.key("place").key(id).node.is_some()
                && zone.key("place").key(id).integer() != Some(0);
            if !drawn.contains(&Placeable::Thing(portal)) && !is_scattered {
                let fault = at.key_fault(format!(
                    "does not show the portal `{id}`, which has an end in this zone"
                ));
                self.report.add(fault.help(match is_tiled {
                    true => format!("add an object of the class `{id}`"),
                    false => format!("draw it, with a `legend` such as {{ G = \"{id}\" }}"),
                }));
            }
        }
    }
}
