//! The numbers of a layer's tiles, in each of the ways that Tiled writes them.

use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::Element;
use crate::pack::{Grid, Pos, Size};

/// The bits of a tile's number that say how it is flipped.
pub(in crate::pack) const FLIPS: u32 = 0xf000_0000;

pub(in crate::pack) type Cells = Grid<u32>;

/// Some tiles of a map, which may lie before the origin of an infinite one.
#[derive(Clone, Copy)]
pub(in crate::pack) struct Area {
    pub left: i64,
    pub top: i64,
    pub width: i64,
    pub height: i64,
}

impl Area {
    /// That of a map, a layer or a chunk.
    pub fn of(element: &Element) -> Self {
        let [left, top, width, height] = ["x", "y", "width", "height"]
            .map(|name| element.whole::<i32>(name).unwrap_or(0).into());
        Self { left, top, width, height }
    }

    pub fn and(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let right = (self.left + self.width).max(other.left + other.width);
        let bottom = (self.top + self.height).max(other.top + other.height);
        Self { left, top, width: right - left, height: bottom - top }
    }

    /// Unless it is empty, or larger than a zone may be.
    pub fn size(self) -> Option<Size> {
        let side = |it: i64| u16::try_from(it).ok().filter(|it| (1..=Size::MAX_SIDE).contains(it));
        Some(Size { width: side(self.width)?, height: side(self.height)? })
    }
}

impl Element {
    /// The chunks of a layer of an infinite map.
    pub fn chunks(&self) -> impl Iterator<Item = &Element> {
        self.all("data").flat_map(|data| data.all("chunk")).map(|chunk| &**chunk)
    }

    /// The tiles that a layer has in the map's area, or a problem that follows "this layer".
    pub fn cells(&self, map: Area, size: Size) -> Result<Cells, String> {
        let data = self.child("data").ok_or("has no data")?;
        let own = match Area::of(self) {
            own if own.width > 0 => own,
            _ => map,
        };
        let whole = (!data.text.is_empty()).then_some((own, &**data));
        let (mut cells, mut left) = (Grid::filled(size, 0), 4 << 20_usize);
        for (area, part) in self.chunks().map(|it| (Area::of(it), it)).chain(whole) {
            let own = area.size().ok_or("is empty, or above the limit of 1024 x 1024")?;
            left =
                usize::checked_sub(left, own.area()).ok_or("has chunks that lie on each other")?;
            for (pos, number) in own.positions().zip(numbers(data, &part.text, own.area())?) {
                let x = u16::try_from(area.left - map.left + i64::from(pos.x)).ok();
                let y = u16::try_from(area.top - map.top + i64::from(pos.y)).ok();
                if let Some(pos) =
                    x.zip(y).map(|(x, y)| Pos::new(x, y)).filter(|&it| size.contains(it))
                {
                    cells[pos] = number;
                }
            }
        }
        Ok(cells)
    }
}

/// Exactly `count` numbers. No more are ever unpacked.
fn numbers(data: &Element, text: &str, count: usize) -> Result<Vec<u32>, String> {
    let numbers: Vec<u32> = match data.get("encoding") {
        None | Some("csv") => {
            let all = text.trim_end_matches(',').split(',').take(count + 1);
            all.map(|number| number.trim().parse())
                .collect::<Result<_, _>>()
                .map_err(|_| "holds something that is not a tile's number")?
        }
        Some("base64") => {
            let bytes = unpack(text, data.get("compression"), 4 * count as u64 + 4)?;
            bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
        }
        Some(other) => return Err(format!("is encoded as `{other}`, which is not read")),
    };
    match numbers.len() == count {
        true => Ok(numbers),
        false => Err(format!("does not have the {count} tiles that its size calls for")),
    }
}

fn unpack(text: &str, compression: Option<&str>, most_bytes: u64) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("is damaged: {error}");
    let text = String::from_iter(text.split_ascii_whitespace());
    let packed =
        base64::engine::general_purpose::STANDARD.decode(text).map_err(|it| damaged(&it))?;
    let reader: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some("zstd") => Box::new(StreamingDecoder::new(&packed[..]).map_err(|it| damaged(&it))?),
        Some(other) => return Err(format!("is compressed with `{other}`, which is not read")),
    };
    let mut bytes = Vec::new();
    reader.take(most_bytes).read_to_end(&mut bytes).map_err(|it| damaged(&it))?;
    Ok(bytes)
}
