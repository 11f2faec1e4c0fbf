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
use super::zones::Setting;
use crate::pack::{Drawing, Grid, Placeable, Pos, Size, TerrainId};
use crate::source::{At, Fault, Span, lossy_text};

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
    terrain: Grid<TerrainId>,
    on_top: Grid<Option<Placeable>>,
    start: Option<Pos>,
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
            terrain: Grid::filled(size, floor),
            on_top: Grid::filled(size, None),
            start: None,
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
                "object" => self.object(&mut sheet, map, element),
                _ => {}
            }
        }
        self.finish_sheet(at, sheet)
    }

    fn xml(&mut self, file: &str) -> Result<Xml, super::assets::Unusable> {
        let (label, bytes) = self.assets.read(file)?;
        let text = lossy_text(&bytes);
        Ok(Xml { start: self.report.files.add(&label, text.clone()), text })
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
                let problem =
                    format!("tile {number}, at column {} of row {}, has no class", pos.x, pos.y);
                self.fail(sheet.xml.fault(user, problem).help(
                    "select it in its tileset, and write a terrain's or a thing's id as its Class",
                ))
            }
        })
    }

    fn tile_layer(&mut self, sheet: &mut Sheet<'_>, layer: Element<'_, '_>) -> Option<()> {
        let size = sheet.terrain.size();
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

    /// An object is on the tile under its middle. One with neither class, tile nor name is a note.
    fn object(&mut self, sheet: &mut Sheet<'_>, map: Element<'_, '_>, object: Element<'_, '_>) {
        let tile = number::<u32>(object, "gid").map(|number| number & NUMBER_BITS);
        let length = |element, name| number::<f64>(element, name).unwrap_or(0.0);
        // A tile object hangs from its bottom left corner, and any other from its top left.
        let down = length(object, "height") / if tile.is_some() { -2.0 } else { 2.0 };
        let x = (length(object, "x") + length(object, "width") / 2.0) / length(map, "tilewidth");
        let y = (length(object, "y") + down) / length(map, "tileheight");
        let (pos, span) = (Pos::new(x as u16, y as u16), sheet.xml.span(object.range()));
        let is_inside = x >= 0.0 && y >= 0.0 && sheet.terrain.size().contains(pos);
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
        sheet.put(pos, stamp);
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
                "has a thing or `@` on a tile that is not free, at column {} of row {}",
                pos.x, pos.y
            );
            return self.fail(at.fault(problem).help("paint a floor under it"));
        }
        Some((Drawing { terrain, things, start }, is_whole))
    }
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
