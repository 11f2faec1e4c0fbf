//! The numbers of a layer's tiles, in each of the ways that Tiled writes them.

use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use roxmltree::Node as Element;

use super::xml::number;

/// Exactly `count` numbers, or a problem that follows "this layer". No more are ever unpacked.
pub(super) fn numbers(layer: Element<'_, '_>, count: usize) -> Result<Vec<u32>, String> {
    let data = layer.children().find(|child| child.has_tag_name("data")).ok_or("has no data")?;
    let text = data.text().unwrap_or_default();
    let numbers: Vec<u32> = match data.attribute("encoding") {
        None => data
            .children()
            .filter(Element::is_element)
            .map(|tile| number(tile, "gid").unwrap_or(0))
            .collect(),
        Some("csv") => {
            let numbers = text.split(',').take(count + 1).map(|number| number.trim().parse());
            numbers
                .collect::<Result<_, _>>()
                .map_err(|_| "holds something that is not a tile's number")?
        }
        Some("base64") => {
            let bytes = unpack(text, data.attribute("compression"), 4 * count as u64 + 4)?;
            bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
        }
        Some(other) => return Err(format!("is encoded as `{other}`, which is not read")),
    };
    if numbers.len() == count {
        Ok(numbers)
    } else {
        Err(format!("does not have the map's {count} tiles"))
    }
}

fn unpack(text: &str, compression: Option<&str>, most_bytes: u64) -> Result<Vec<u8>, String> {
    let packed = base64::engine::general_purpose::STANDARD
        .decode(text.trim())
        .map_err(|error| format!("is damaged: {error}"))?;
    let reader: Box<dyn Read> = match compression {
        None | Some("") => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some(other) => return Err(format!("is compressed with `{other}`, which is not read")),
    };
    let mut bytes = Vec::new();
    reader
        .take(most_bytes)
        .read_to_end(&mut bytes)
        .map_err(|error| format!("is damaged: {error}"))?;
    Ok(bytes)
}
