//! The pictures, sounds, fonts and Tiled files of a pack, each read once, within limits.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{Cursor, ErrorKind};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::pack::folder::{MIB, Unreadable};
use crate::pack::tiled::Element;
use crate::pack::{Folder, Grid, Picture, Recording, Size};
use crate::source::{At, Fault, Help, Report, decode_text};

const MAX_SHEET_SIDE: u32 = 32_768;
const MAX_SHEET_PIXELS: u64 = 8192 * 8192;
/// For all sheets together.
const MAX_PIXELS: u64 = 100_000_000;

#[derive(Clone, Copy)]
enum Kind {
    Picture,
    Sound,
    Font,
    Map,
}

impl Kind {
    /// What they are called, and the most MiB of one and of all.
    fn limits(self) -> (&'static str, u64, u64) {
        match self {
            Self::Picture => ("pictures", 64, 512),
            Self::Sound => ("sounds and music", 256, 2048),
            Self::Font => ("fonts", 64, 128),
            Self::Map => ("Tiled files", 64, 64),
        }
    }
}

/// Why a file that the pack names is of no use.
#[derive(Clone)]
pub(super) struct Unusable {
    /// Follows the file's name in a sentence.
    pub problem: String,
    pub help: Option<Help>,
}

impl From<String> for Unusable {
    fn from(problem: String) -> Self {
        Self { problem, help: None }
    }
}

impl Unusable {
    /// The fault of the text at `at`, which names the file.
    pub fn at(self, at: &At<'_>) -> Fault {
        let fault =
            at.fault(format!("names `{}`, which {}", at.text().unwrap_or_default(), self.problem));
        self.help.into_iter().fold(fault, Fault::help)
    }

    /// The same for an element of a Tiled file.
    pub fn of(self, user: &Element, what: &str, path: &str) -> Fault {
        let gather = "it must be inside the pack; `tomlquest new DIR --from-tiled MAP` gathers a map's files";
        let help = self.help.map(|it| if it.text == FROM_THE_PACK { gather.into() } else { it });
        let fault = user.fault(format!("the {what} `{path}` {}", self.problem));
        help.into_iter().fold(fault, Fault::help)
    }
}

const FROM_THE_PACK: &str = "a path starts from the pack's folder";

type Decoded<T> = Result<T, Unusable>;

struct File {
    /// Its name in messages.
    label: String,
    bytes: Cow<'static, [u8]>,
    path: Option<PathBuf>,
}

#[derive(Default)]
pub(super) struct Assets<'a> {
    layers: &'a [(String, Folder)],
    sheets: HashMap<String, Decoded<Arc<Picture>>>,
    recordings: HashMap<String, Decoded<Recording>>,
    /// `None` where the file's own fault has been reported.
    tiled: HashMap<String, Decoded<Option<Rc<Element>>>>,
    /// Of each file read, so that a reload can tell which changed.
    pub hashes: Vec<(String, u64)>,
    /// The path of each Tiled file, and its offset among the report's files.
    pub maps: Vec<(String, usize)>,
    /// Of each kind.
    bytes: [u64; 4],
    pixels: u64,
}

impl<'a> Assets<'a> {
    pub fn new(layers: &'a [(String, Folder)]) -> Self {
        Self { layers, ..Self::default() }
    }

    /// The last pack that has the file gives it, so an overlay can replace its base's.
    fn read(&mut self, file: &str, kind: Kind) -> Decoded<File> {
        let folders = || self.layers.iter().rev().map(|(_, folder)| folder);
        let (path, (what, most, most_in_all)) = (file.replace('\\', "/"), kind.limits());
        if self.bytes[kind as usize] > most_in_all * MIB {
            return Err(format!("is past the limit of {most_in_all} MiB for all {what}").into());
        }
        let read = |folder: &Folder| {
            let bytes = folder.read_up_to(&path, most * MIB);
            // Looking takes a listing of the folder, which Linux has no need of.
            let is_in_doubt = bytes.is_err() || !cfg!(target_os = "linux");
            match is_in_doubt.then(|| folder.other_spelling(&path)).flatten() {
                Some(spelling) => Err(Unreadable::WrongCase(spelling)),
                None => Ok(File {
                    label: folder.label(&path),
                    bytes: bytes?,
                    path: folder.locate(&path).ok(),
                }),
            }
        };
        let is_absent = |result: &Result<_, Unreadable>| matches!(result, Err(Unreadable::Io(error)) if error.kind() == ErrorKind::NotFound);
        // A path that leads outside from one pack's folder may be meant from another's.
        let is_outside =
            |result: &Result<_, Unreadable>| matches!(result, Err(Unreadable::Outside));
        let found = folders().map(read).find(|result| !is_absent(result) && !is_outside(result));
        let found = match found.or_else(|| folders().map(read).find(is_outside)) {
            Some(Ok(found)) => found,
            Some(Err(cause)) => {
                let help = match &cause {
                    Unreadable::WrongCase(spelling) => {
                        Some(Help::swap(format!("write `{spelling}`"), &path, spelling))
                    }
                    Unreadable::Outside => Some(FROM_THE_PACK.into()),
                    Unreadable::Io(_) | Unreadable::NotRegular | Unreadable::TooLarge(_) => None,
                };
                return Err(Unusable { problem: cause.to_string(), help });
            }
            None => {
                let meant = folders().find_map(|folder| folder.nearest_file(&path));
                let help =
                    meant.map_or(FROM_THE_PACK.into(), |meant| Help::did_you_mean(&path, &meant));
                return Err(Unusable {
                    problem: "is not in the pack's folder".to_owned(),
                    help: Some(help),
                });
            }
        };
        self.bytes[kind as usize] += found.bytes.len() as u64;
        if self.bytes[kind as usize] > most_in_all * MIB {
            return Err(
                format!("takes the pack's {what} past the limit of {most_in_all} MiB").into()
            );
        }
        let mut sum = flate2::Crc::new();
        sum.update(&found.bytes);
        self.hashes.push((path, u64::from(sum.amount()) << 32 | u64::from(sum.sum())));
        Ok(found)
    }

    pub fn sheet(&mut self, file: &str) -> Decoded<Arc<Picture>> {
        if !self.sheets.contains_key(file) {
            let sheet = self.read(file, Kind::Picture).and_then(|it| Ok(self.decode(&it.bytes)?));
            self.sheets.insert(file.to_owned(), sheet.map(Arc::new));
        }
        self.sheets[file].clone()
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<Picture, String> {
        let damaged = |error: image::ImageError| {
            format!("is not a PNG, JPEG, GIF or BMP that can be read: {error}")
        };
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let decoder =
            reader.map_err(Into::into).and_then(ImageReader::into_decoder).map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        // Sixteen bits to a colour take twice the room.
        let pixels = (u64::from(width) * u64::from(height)).max(decoder.total_bytes() / 4);
        if width.max(height) > MAX_SHEET_SIDE || pixels > MAX_SHEET_PIXELS {
            return Err(format!(
                "is {width} x {height}, above the limit of as many pixels as 8192 x 8192, and {MAX_SHEET_SIDE} on a side"
            ));
        }
        self.pixels += pixels;
        if self.pixels > MAX_PIXELS {
            return Err("takes the pack's pictures past the limit of 100 million pixels".to_owned());
        }
        let bytes = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8().into_raw();
        let size = Size { width: width as u16, height: height as u16 };
        let cells = bytemuck::allocation::try_cast_vec(bytes)
            .unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec());
        Grid::of_cells(size, cells).filter(|_| pixels > 0).ok_or_else(|| "has no pixels".to_owned())
    }

    pub fn recording(&mut self, file: &str) -> Decoded<Recording> {
        if !self.recordings.contains_key(file) {
            let read = self.read(file, Kind::Sound);
            let recording =
                read.and_then(|it| Ok(Recording::check(it.bytes.into_owned(), it.path)?));
            self.recordings.insert(file.to_owned(), recording);
        }
        self.recordings[file].clone()
    }

    pub fn font(&mut self, file: &str) -> Decoded<Arc<[u8]>> {
        let bytes = self.read(file, Kind::Font)?.bytes;
        let face = ttf_parser::Face::parse(&bytes, 0).map_err(|error| {
            format!("is not a TrueType or OpenType font that can be read: {error}")
        })?;
        match face.tables().glyf.is_some()
            || face.tables().cff.is_some()
            || face.tables().cff2.is_some()
        {
            true => Ok(bytes[..].into()),
            false => Err("has no outlines, and a font of pictures is not drawn".to_owned().into()),
        }
    }

    /// `fault` says where a file that cannot be had was asked for.
    pub fn tiled(
        &mut self,
        file: &str,
        report: &mut Report,
        fault: impl FnOnce(Unusable) -> Fault,
    ) -> Option<Rc<Element>> {
        if !self.tiled.contains_key(file) {
            let root = self.read(file, Kind::Map).map(|File { label, bytes, .. }| {
                let start = report.files.add(&label, decode_text(&bytes).text);
                drop(bytes);
                self.maps.push((file.replace('\\', "/"), start));
                let root = Element::parse(&report.files.whole(start), start);
                root.map(Rc::new).map_err(|fault| report.add(*fault)).ok()
            });
            self.tiled.insert(file.to_owned(), root);
        }
        self.tiled[file].clone().map_err(|cause| report.add(fault(cause))).ok()?
    }
}
