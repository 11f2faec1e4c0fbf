//! The tilesets of a map, and the tile that each number stands for.

use std::collections::HashMap;
use std::rc::Rc;

use crate::pack::compile::Compiler;
use crate::pack::tiled::{Element, FLIPS, Matrix, beside, flipped};
use crate::source::Fault;

pub(super) struct Tileset {
    /// The file that it is in, from which its pictures are named.
    pub file: String,
    pub root: Rc<Element>,
    /// The tiles that have anything written about them.
    tiles: HashMap<u32, Rc<Element>>,
}

#[derive(Clone)]
pub(super) struct Tile {
    pub set: Rc<Tileset>,
    pub id: u32,
}

/// The first number of each tileset, which is read when one of its tiles is met.
pub(super) struct Tilesets {
    file: String,
    sets: Vec<(u32, Rc<Element>, Option<Rc<Tileset>>)>,
}

impl Tilesets {
    /// Those of the map or the template in a file.
    pub fn of(root: &Element, file: &str) -> Self {
        let each = |set: &Rc<Element>| (set.whole("firstgid").unwrap_or(1), set.clone(), None);
        let mut sets = Vec::from_iter(root.all("tileset").map(each));
        crate::sorting::Sort::order_by(&mut sets[..], |(first, ..)| *first);
        Self { file: file.to_owned(), sets }
    }
}

impl Compiler<'_> {
    /// A tileset or a template that `user` names from the file that it is in.
    pub(super) fn named_file(
        &mut self,
        user: &Element,
        from: &str,
        path: &str,
        what: &str,
    ) -> Option<(String, Rc<Element>)> {
        let file = beside(from, path);
        let fault = |cause: super::super::assets::Unusable| cause.of(user, what, path);
        match self.assets.tiled(&file, self.report, fault) {
            Some(root) if &*root.tag == what => Some((file, root)),
            Some(_) => self.fail(user.fault(format!("`{path}` is not a {what} of Tiled's"))),
            None => None,
        }
    }

    /// The tile with a number, which `user` has.
    pub(super) fn tile(
        &mut self,
        sets: &mut Tilesets,
        number: u32,
        user: &Element,
    ) -> Option<Tile> {
        let number = number & !FLIPS;
        let after = sets.sets.partition_point(|(first, ..)| *first <= number);
        let Some((first, written, read)) = after.checked_sub(1).map(|index| &mut sets.sets[index])
        else {
            return self.fail(Fault::new(user.span, format!("tile {number} is in no tileset")));
        };
        if read.is_none() {
            let (file, root) = match written.get("source") {
                Some(path) => self.named_file(written, &sets.file, path, "tileset")?,
                None => (sets.file.clone(), written.clone()),
            };
            let tiles =
                root.all("tile").filter_map(|it| Some((it.whole("id")?, it.clone()))).collect();
            *read = Some(Rc::new(Tileset { file, root, tiles }));
        }
        Some(Tile { set: read.clone()?, id: number - *first })
    }
}

impl Tile {
    /// What is written about it.
    pub fn element(&self) -> Option<&Element> {
        self.set.tiles.get(&self.id).map(|it| &**it)
    }

    /// Its width and height, by what the files say, so that no rule depends on a picture.
    pub fn sides(&self) -> [f64; 2] {
        let own = self.element().filter(|_| self.set.root.child("image").is_none());
        [["width", "tilewidth"], ["height", "tileheight"]].map(|[side, usual]| {
            let written =
                own.into_iter().flat_map(|it| [Some(it), it.child("image").map(|it| &**it)]);
            let written = written.flatten().map(|it| it.number(side)).find(|&it| it > 0.0);
            written.unwrap_or(self.set.root.number(usual)).max(1.0)
        })
    }

    pub fn offset(&self) -> [f64; 2] {
        self.set.root.child("tileoffset").map_or([0.0; 2], |it| [it.number("x"), it.number("y")])
    }

    /// Its size in a layer whose tiles have these sides, if its tileset fits it to them.
    pub fn stretched(&self, cell: [f64; 2]) -> Option<[f64; 2]> {
        let root = &self.set.root;
        let ([width, height], keeps_shape) =
            (self.sides(), root.get("fillmode") == Some("preserve-aspect-fit"));
        let scale = (cell[0] / width).min(cell[1] / height);
        let size = if keeps_shape { [width * scale, height * scale] } else { cell };
        (root.get("tilerendersize") == Some("grid")).then_some(size)
    }

    /// What takes a square of side 1 to where an object shows it, in the object's layer.
    pub fn as_object(&self, object: &Element, number: u32) -> Matrix {
        let (own, offset) = (self.sides(), self.offset());
        let size = [0, 1].map(|axis| match object.number(["width", "height"][axis]) {
            0.0 => own[axis],
            written => written,
        });
        let alignment = self.set.root.get("objectalignment").filter(|&it| it != "unspecified");
        let share = |near: &str, far: &str| match alignment.unwrap_or("bottomleft") {
            word if word.contains(near) => 0.0,
            word if word.contains(far) => 1.0,
            _ => 0.5,
        };
        let anchor = [share("left", "right"), share("top", "bottom")];
        let shift = [0, 1].map(|axis| offset[axis] / own[axis] - anchor[axis]);
        let (flip, _) = flipped(number, [1.0; 2]);
        flip.then(Matrix::shift(shift)).then(Matrix::scale(size)).then(object.placing())
    }
}
