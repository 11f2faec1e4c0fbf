//! Zones drawn in Tiled. A tile or an object stands for the record whose id is its class.
//!
//! The XML is read here and not by the `tiled` crate, which gives no places for faults and would
//! unpack a layer of any size.

mod layer;
mod xml;

use std::collections::HashMap;

use roxmltree::Node as Element;

use self::xml::{Xml, class, number};
use super::Compiler;
use super::drawing::{Mark, Sketch};
use super::site::Setting;
use crate::pack::{Drawing, Grid, Placeable, Pos, Size, TerrainId};
use crate::source::{At, Fault, Span, decode_text};

const MAX_LAYERS: usize = 16;
/// The top bits of a tile's number say how it is flipped.
const NUMBER_BITS: u32 = 0x0fff_ffff;
/// The class or the name of what marks where a game starts.
const START: &str = "@";

/// A drawing under way.
struct Sheet<'a> {
    xml: &'a Xml,
    setting: &'a Setting<'a>,
    /// The class of each tile that has one, and where that is written.
    classes: HashMap<u32, (String, Span)>,
    /// What each tile that was met stands for, or `None` if that was at fault.
    marks: HashMap<u32, Option<Stamp>>,
    /// In pixels.
    tile_size: [f64; 2],
    terrain: Grid<TerrainId>,
    on_top: Grid<Option<Placeable>>,
    start: Option<Pos>,
    /// The tiles that objects have covered so far.
    covered: usize,
    is_whole: bool,
}

#[derive(Clone, Copy)]
enum Stamp {
    Start,
    Mark(Mark),
}

impl Sheet<'_> {
    fn put(&mut self, pos: Pos, stamp: Option<Stamp>) {
        match stamp {
            Some(Stamp::Start) => self.start = Some(pos),
            Some(Stamp::Mark(mark)) => {
                self.terrain[pos] = mark.terrain.unwrap_or(self.terrain[pos]);
                self.on_top[pos] = mark.on_top.or(self.on_top[pos]);
            }
            None => self.is_whole = false,
        }
    }
}

impl Compiler<'_> {
    /// The drawing in the file that the text at `at` names.
    pub(super) fn tiled(
        &mut self,
        at: &At<'_>,
        file: &str,
        floor: TerrainId,
        setting: &Setting<'_>,
    ) -> Option<Sketch> {
        let xml = self.xml(file).map_or_else(|problem| self.fail(problem.at(at)), Some)?;
        let document = xml.parse().map_or_else(|fault| self.fail(*fault), Some)?;
        let map = document.root_element();
        let size = self.tiled_size(&xml, map)?;
        let mut sheet = Sheet {
            classes: self.classes(&xml, map, file)?,
            xml: &xml,
            setting,
            marks: HashMap::new(),
            tile_size: ["tilewidth", "tileheight"].map(|name| number(map, name).unwrap_or(16.0)),
            terrain: Grid::filled(size, floor),
            on_top: Grid::filled(size, None),
            start: None,
            covered: 0,
            is_whole: true,
        };
        let is_shown = |element: &Element<'_, '_>| {
            element.ancestors().all(|above| {
                above.attribute("visible") != Some("0") && !above.has_tag_name("tileset")
            })
        };
        let mut layers = 0;
        for element in map.descendants().filter(is_shown) {
            match element.tag_name().name() {
                "layer" if layers == MAX_LAYERS => {
                    return self.fail(xml.fault(
                        element,
                        format!("this map has more than the limit of {MAX_LAYERS} layers"),
                    ));
                }
                "layer" => {
                    layers += 1;
                    self.tile_layer(&mut sheet, element)?;
                }
                "object" => self.object(&mut sheet, element),
                _ => {}
            }
        }
        self.finish_sheet(at, sheet)
    }

    fn xml(&mut self, file: &str) -> Result<Xml, super::assets::Unusable> {
        let (label, bytes) = self.assets.read(file)?;
        let text = decode_text(&bytes).text;
        let start = self.report.files.add(&label, text.clone());
        self.assets.maps.push((file.replace('\\', "/"), start));
        Ok(Xml { start, text })
    }

    fn tiled_size(&mut self, xml: &Xml, map: Element<'_, '_>) -> Option<Size> {
        let side = |name| number(map, name).filter(|side| (1..=Size::MAX_SIDE).contains(side));
        let (problem, help) = match (side("width"), side("height")) {
            _ if !map.has_tag_name("map") => {
                ("this is not a Tiled map", "name the .tmx file, and not a tileset")
            }
            _ if map.attribute("infinite") == Some("1") => {
                ("this map is infinite", "untick Infinite in Map Properties")
            }
            _ if map.attribute("orientation").is_some_and(|kind| kind != "orthogonal") => {
                ("this map's tiles are not square", "choose Orthogonal in Map Properties")
            }
            (Some(width), Some(height)) => return Some(Size { width, height }),
            _ => ("this map is empty, or above the limit of 1024 x 1024", "use Map > Resize Map"),
        };
        self.fail(xml.fault(map, problem).help(help))
    }

    /// Reads the map's tilesets, in it or beside it.
    fn classes(
        &mut self,
        xml: &Xml,
        map: Element<'_, '_>,
        file: &str,
    ) -> Option<HashMap<u32, (String, Span)>> {
        let mut classes = HashMap::new();
        for tileset in map.children().filter(|child| child.has_tag_name("tileset")) {
            let first = number(tileset, "firstgid").unwrap_or(1_u32);
            let mut add = |xml: &Xml, tileset: Element<'_, '_>| {
                classes.extend(tileset.children().filter_map(|tile| {
                    Some((
                        first.checked_add(number(tile, "id")?)?,
                        (class(tile)?.to_owned(), xml.span(tile.range())),
                    ))
                }));
            };
            let Some(source) = tileset.attribute("source") else {
                add(xml, tileset);
                continue;
            };
            let other = self.xml(&beside(file, source)).map_or_else(
                |cause| {
                    let fault =
                        xml.fault(tileset, format!("the tileset `{source}` {}", cause.problem));
                    self.fail(fault.help(cause.help.unwrap_or("embed it in the map".to_owned())))
                },
                Some,
            )?;
            add(&other, other.parse().map_or_else(|fault| self.fail(*fault), Some)?.root_element());
        }
        Some(classes)
    }

    fn stamp(&mut self, id: &str, span: Span, setting: &Setting<'_>) -> Option<Stamp> {
        if id == START {
            return Some(Stamp::Start);
        }
        self.mark(id, setting, |problem| Fault::new(span, format!("this class {problem}")))
            .map(Stamp::Mark)
    }

    /// What the tile with a number stands for. `user` is what has it at `pos`.
    fn tile(
        &mut self,
        sheet: &mut Sheet<'_>,
        number: u32,
        user: Element<'_, '_>,
        pos: Pos,
    ) -> Option<Stamp> {
        *sheet.marks.entry(number).or_insert_with(|| match sheet.classes.get(&number) {
            Some((id, span)) => self.stamp(id, *span, sheet.setting),
            None if self.report.is_full() => None,
            None => {
                let problem = format!("tile {number}, at x {}, y {}, has no class", pos.x, pos.y);
                self.fail(sheet.xml.fault(user, problem).help(
                    "select it in its tileset, and write a terrain's or a thing's id as its Class",
                ))
            }
        })
    }

    fn tile_layer(&mut self, sheet: &mut Sheet<'_>, layer: Element<'_, '_>) -> Option<()> {
        let size = sheet.terrain.size();
        if offset(layer)
            .iter()
            .zip(sheet.tile_size)
            .any(|(offset, side)| offset.abs() * 2.0 >= side)
        {
            let fault = sheet.xml.fault(layer, "this layer is shifted by half a tile or more");
            return self.fail(fault.help("set its Horizontal and Vertical Offset to 0"));
        }
        let numbers =
            layer::numbers(layer, size.area()).map_or_else(
                |problem| {
                    let fault = sheet.xml.fault(layer, format!("this layer {problem}"));
                    self.fail(fault.help(
                        "choose CSV as the Tile Layer Format in Map Properties, and save again",
                    ))
                },
                Some,
            )?;
        let mut last = (0, None);
        for (pos, number) in
            size.positions().zip(numbers).map(|(pos, number)| (pos, number & NUMBER_BITS))
        {
            if number != 0 {
                last = if last.0 == number {
                    last
                } else {
                    (number, self.tile(sheet, number, layer, pos))
                };
                sheet.put(pos, last.1);
            }
        }
        Some(())
    }

    /// A rectangle covers the tiles whose middles it holds, and any other object the tile under its
    /// own middle. One with neither class, tile nor name is a note.
    fn object(&mut self, sheet: &mut Sheet<'_>, object: Element<'_, '_>) {
        let tile = number::<u32>(object, "gid").map(|number| number & NUMBER_BITS);
        let ([across, down], [dx, dy]) = (sheet.tile_size, offset(object));
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| number(object, name).unwrap_or(0.0));
        // A tile object hangs from its bottom left corner, and any other from its top left.
        let top = if tile.is_some() { y - height } else { y };
        let covered = |start: f64, length: f64, side: f64| match tile.is_none() && length > side {
            true => ((start / side).round(), ((start + length) / side).round() - 1.0),
            false => ((start + length / 2.0) / side, (start + length / 2.0) / side),
        };
        let ((left, right), (top, bottom)) =
            (covered(x + dx, width, across), covered(top + dy, height, down));
        let (pos, span) = (Pos::new(left as u16, top as u16), sheet.xml.span(object.range()));
        let is_inside = (0.0..=right).contains(&left)
            && (0.0..=bottom).contains(&top)
            && sheet.terrain.size().contains(Pos::new(right as u16, bottom as u16));
        let has_classed_tile = tile.is_some_and(|tile| sheet.classes.contains_key(&tile));
        let name = object
            .attribute("name")
            .map(str::trim)
            .filter(|name| !name.is_empty() && !has_classed_tile);
        let stamp = match (class(object).or(name), tile) {
            _ if object.children().any(|child| child.has_tag_name("text")) => return,
            (None, None) if object.attribute("template").is_some() => self.fail(
                Fault::new(span, "this object comes from a template")
                    .help("select it, and choose Detach"),
            ),
            (None, None) => return,
            _ if !is_inside => self.fail(
                Fault::new(span, "this object lies outside the map").help("move it onto a tile"),
            ),
            (Some(id), _) => self.stamp(id, span, sheet.setting),
            (None, Some(tile)) => self.tile(sheet, tile, object, pos),
        };
        let tiles = || {
            (pos.y..=bottom as u16)
                .flat_map(|y| (pos.x..=right as u16).map(move |x| Pos::new(x, y)))
        };
        let is_thing = matches!(stamp, Some(Stamp::Mark(Mark { on_top: Some(_), .. })));
        match stamp {
            None => sheet.is_whole = false,
            _ if sheet.covered > MAX_LAYERS * sheet.terrain.size().area() => {
                self.report.add(Fault::new(
                    sheet.xml.span(0..0),
                    format!(
                        "this map's objects cover it more than the limit of {MAX_LAYERS} times"
                    ),
                ));
            }
            _ if is_thing && tiles().any(|pos| sheet.on_top[pos].is_some()) => {
                self.report.add(
                    Fault::new(span, "this object is on a tile that has a thing already")
                        .help("move one of the two"),
                );
            }
            _ => tiles().for_each(|pos| sheet.put(pos, stamp)),
        }
        sheet.covered += stamp.map_or(0, |_| {
            (usize::from(right as u16 - pos.x) + 1) * (usize::from(bottom as u16 - pos.y) + 1)
        });
    }

    fn finish_sheet(&mut self, at: &At<'_>, sheet: Sheet<'_>) -> Option<Sketch> {
        let Sheet { terrain, on_top, start, is_whole, setting, .. } = sheet;
        let things: Vec<_> =
            terrain.size().positions().filter_map(|pos| Some((pos, on_top[pos]?))).collect();
        let is_buried = |pos: &Pos| {
            setting.terrain[terrain[*pos]].blocks || (start == Some(*pos) && on_top[*pos].is_some())
        };
        if let Some(pos) = things.iter().map(|&(pos, _)| pos).chain(start).find(is_buried) {
            let problem = format!(
                "has a thing or `@` on a tile that is not free, at x {}, y {}",
                pos.x, pos.y
            );
            return self.fail(at.fault(problem).help("paint a floor under it"));
        }
        Some((Drawing { terrain, things, start }, is_whole))
    }
}

/// How far the layers that hold an element shift it, in pixels.
fn offset(element: Element<'_, '_>) -> [f64; 2] {
    ["offsetx", "offsety"]
        .map(|name| element.ancestors().filter_map(|above| number::<f64>(above, name)).sum())
}

/// The path in the pack of a file that another names from its own folder.
fn beside(file: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = file.split(['/', '\\']).collect();
    parts.pop();
    for part in relative.split(['/', '\\']).filter(|&part| part != ".") {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}
