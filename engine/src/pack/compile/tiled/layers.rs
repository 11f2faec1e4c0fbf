//! A map's layers in the order that they are drawn, out of their groups.

use std::collections::HashMap;
use std::rc::Rc;

use super::tilesets::{Tile, Tilesets};
use crate::pack::Size;
use crate::pack::compile::Compiler;
use crate::pack::tiled::{Area, Cells, Element, FLIPS, Matrix};
use crate::source::At;

/// Of all layers of all maps.
const MAX_CELLS: usize = 32_000_000;
const MAX_TILE_SIDE: u16 = 1024;

pub(super) struct Map {
    pub file: String,
    pub root: Rc<Element>,
    pub size: Size,
    /// That of a tile, in pixels.
    pub tile: Size,
    /// Where the map's own origin is. In an infinite one, that is not the zone's corner.
    pub origin: [f64; 2],
    pub layers: Vec<Layer>,
    /// Each tile that a layer of tiles has. Their numbers there are places in this, from 1.
    pub tiles: Vec<Tile>,
}

pub(super) struct Layer {
    /// The groups that hold it, and then itself.
    pub path: Vec<Rc<Element>>,
    pub content: Content,
}

pub(super) enum Content {
    Tiles(Cells),
    Objects(Vec<Object>),
    Image,
}

pub(super) struct Object {
    /// With all that its template gives it.
    pub element: Rc<Element>,
    /// Its tile, and what takes a square of side 1 to where that is shown in the layer.
    pub tile: Option<(Tile, Matrix)>,
}

impl Map {
    pub fn sides(&self) -> [f64; 2] {
        [self.tile.width.into(), self.tile.height.into()]
    }
}

impl Layer {
    pub fn element(&self) -> &Element {
        &self.path[self.path.len() - 1]
    }

    pub fn is_visible(&self) -> bool {
        self.path.iter().all(|it| it.is_visible())
    }

    /// How far it is shifted, in pixels.
    pub fn offset(&self) -> [f64; 2] {
        ["offsetx", "offsety"].map(|name| self.path.iter().map(|it| it.number(name)).sum())
    }

    /// Its own, and those of its groups.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.path.iter().rev().filter_map(|it| it.get("name"))
    }
}

fn flatten(path: &[Rc<Element>], parent: &Element, into: &mut Vec<Vec<Rc<Element>>>) {
    for child in &parent.children {
        let path = || [path, std::slice::from_ref(child)].concat();
        match &*child.tag {
            "group" => flatten(&path(), child, into),
            "layer" | "objectgroup" | "imagelayer" => into.push(path()),
            _ => {}
        }
    }
}

type Templates = HashMap<String, Option<(Rc<Element>, Tilesets)>>;

impl Compiler<'_> {
    /// The map in the file that the text at `at` names.
    pub(super) fn read_map(&mut self, at: &At<'_>, file: &str) -> Option<Map> {
        let root = self.assets.tiled(file, self.report, |cause| cause.at(at))?;
        let mut paths = Vec::new();
        flatten(&[], &root, &mut paths);
        let chunks = paths.iter().flat_map(|path| path[path.len() - 1].chunks());
        let area = chunks.map(Area::of).reduce(Area::and).unwrap_or(Area::of(&root));
        let (size, tile) = self.map_size(&root, area)?;
        let origin = [-area.left * i64::from(tile.width), -area.top * i64::from(tile.height)];
        let (mut sets, mut templates) = (Tilesets::of(&root, file), Templates::new());
        let (mut layers, mut tiles, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for path in paths {
            let element = &path[path.len() - 1];
            let content = match &*element.tag {
                "layer" => {
                    let mut cells = self.cells(element, area, size)?;
                    let mut last = (0, 0);
                    for pos in size.positions() {
                        let number = cells[pos] & !FLIPS;
                        if number != last.0 && number != 0 && !places.contains_key(&number) {
                            tiles.push(self.tile(&mut sets, number, element)?);
                            places.insert(number, tiles.len() as u32);
                        }
                        if number != last.0 {
                            last = (number, places.get(&number).copied().unwrap_or(0));
                        }
                        cells[pos] = cells[pos] & FLIPS | last.1;
                    }
                    Content::Tiles(cells)
                }
                "objectgroup" => {
                    let each = |it| self.object(it, file, &mut sets, &mut templates);
                    Content::Objects(element.all("object").map(each).collect::<Option<_>>()?)
                }
                _ => Content::Image,
            };
            layers.push(Layer { path, content });
        }
        let origin = origin.map(|it| it as f64);
        Some(Map { file: file.to_owned(), root, size, tile, origin, layers, tiles })
    }

    fn map_size(&mut self, map: &Element, area: Area) -> Option<(Size, Size)> {
        let side =
            |name| map.whole(name).or(Some(16)).filter(|it| (1..=MAX_TILE_SIDE).contains(it));
        let tile =
            side("tilewidth").zip(side("tileheight")).map(|(width, height)| Size { width, height });
        let (problem, help) = match (
            map.get("orientation").unwrap_or("orthogonal"),
            area.size(),
            tile,
        ) {
            _ if &*map.tag != "map" => {
                ("this is not a Tiled map".to_owned(), "name the map, and not a tileset")
            }
            ("orthogonal", Some(size), Some(tile)) => return Some((size, tile)),
            ("orthogonal", None, _) => (
                format!(
                    "this map is {} x {} tiles, and the limit is from 1 x 1 to 1024 x 1024",
                    area.width, area.height
                ),
                "cut it into several maps, which `edges` can join",
            ),
            ("orthogonal", _, None) => (
                format!(
                    "this map's tiles are not from 1 to the limit of {MAX_TILE_SIDE} pixels across"
                ),
                "set their size in Map Properties",
            ),
            (other, ..) => {
                let kind = if other == "staggered" { "isometric (staggered)" } else { other };
                (
                    format!("this map is {kind}, and only orthogonal maps are read"),
                    "a game's tiles lie in rows and columns",
                )
            }
        };
        self.fail(map.fault(problem).help(help))
    }

    fn cells(&mut self, layer: &Element, area: Area, size: Size) -> Option<Cells> {
        self.mapping.cells += size.area();
        if self.mapping.cells > MAX_CELLS {
            return self.fail(
                layer.fault(
                    "this layer takes all layers together past the limit of 32 million tiles",
                ),
            );
        }
        layer.cells(area, size).map_or_else(
            |problem| {
                self.fail(
                    layer
                        .fault(format!("this layer {problem}"))
                        .help("save the map again from Tiled"),
                )
            },
            Some,
        )
    }

    fn object(
        &mut self,
        own: &Rc<Element>,
        file: &str,
        sets: &mut Tilesets,
        templates: &mut Templates,
    ) -> Option<Object> {
        let (element, sets) = match own.get("template") {
            None => (own.clone(), sets),
            Some(path) => {
                let read = templates.entry(path.to_owned()).or_insert_with(|| {
                    let (file, root) = self.named_file(own, file, path, "template")?;
                    Some((
                        root.child("object").cloned().unwrap_or_default(),
                        Tilesets::of(&root, &file),
                    ))
                });
                let (template, its_sets) = read.as_mut()?;
                (
                    Rc::new(own.over(template)),
                    if own.get("gid").is_some() { sets } else { its_sets },
                )
            }
        };
        let tile = match element.whole::<u32>("gid").filter(|number| number & !FLIPS != 0) {
            Some(number) => {
                let tile = self.tile(sets, number, own)?;
                let matrix = tile.as_object(&element, number);
                Some((tile, matrix))
            }
            None => None,
        };
        Some(Object { element, tile })
    }
}
