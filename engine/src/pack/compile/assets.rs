//! The PNG, WAV and Tiled files of a pack, each read and decoded once, within limits.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use crate::pack::folder::{MAX_PACK_BYTES, Unreadable};
use crate::pack::{Folder, Grid, Picture, Size};
use crate::source::{At, Fault, Fnv};

const MAX_SHEET_SIDE: u32 = 4096;
/// For all sheets together.
const MAX_SHEET_PIXELS: u64 = 32_000_000;

/// Why a file that the pack names is of no use.
#[derive(Clone)]
pub(super) struct Unusable {
    /// Follows the file's name in a sentence.
    pub problem: String,
    pub help: Option<String>,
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
}

type Decoded<T> = Result<T, Unusable>;
/// Samples a second, and the samples.
type Recording = (u32, Arc<[i16]>);

pub(super) struct Assets<'a> {
    layers: &'a [(String, Folder)],
    sheets: HashMap<String, Decoded<Arc<Picture>>>,
    recordings: HashMap<String, Decoded<Recording>>,
    /// Of each file read, so that a reload can tell which changed.
    pub hashes: Vec<(String, u64)>,
    /// The path of each Tiled file, and its offset among the report's files.
    pub maps: Vec<(String, usize)>,
    bytes: u64,
    pixels: u64,
}

impl<'a> Assets<'a> {
    pub fn new(layers: &'a [(String, Folder)]) -> Self {
        Self {
            layers,
            sheets: HashMap::new(),
            recordings: HashMap::new(),
            hashes: Vec::new(),
            maps: Vec::new(),
            bytes: 0,
            pixels: 0,
        }
    }

    /// A file's name in messages, and its bytes. The last pack that has the file gives it, so an
    /// overlay can replace its base's.
    pub fn read(&mut self, file: &str) -> Decoded<(String, Cow<'static, [u8]>)> {
        let folders = || self.layers.iter().rev().map(|(_, folder)| folder);
        let path = file.replace('\\', "/");
        let read = |folder: &Folder| match folder.other_spelling(&path) {
            Some(spelling) => Err(Unreadable::WrongCase(spelling)),
            None => Ok((folder.label(&path), folder.read(&path)?)),
        };
        let is_absent = |result: &Result<_, Unreadable>| matches!(result, Err(Unreadable::Io(error)) if error.kind() == ErrorKind::NotFound);
        // A path that leads outside from one pack's folder may be meant from another's.
        let is_outside =
            |result: &Result<_, Unreadable>| matches!(result, Err(Unreadable::Outside));
        let found = folders().map(read).find(|result| !is_absent(result) && !is_outside(result));
        let (label, bytes) = match found.or_else(|| folders().map(read).find(is_outside)) {
            Some(Ok(found)) => found,
            Some(Err(cause)) => {
                let help = match &cause {
                    Unreadable::WrongCase(spelling) => Some(format!("write `{spelling}`")),
                    Unreadable::Outside => Some("a path starts from the pack's folder".to_owned()),
                    Unreadable::Io(_) | Unreadable::NotRegular | Unreadable::TooLarge => None,
                };
                return Err(Unusable { problem: cause.to_string(), help });
            }
            None => {
                let meant = folders().find_map(|folder| folder.nearest_file(&path));
                let help = meant
                    .map_or("a path starts from the pack's folder".to_owned(), |meant| {
                        format!("did you mean `{meant}`?")
                    });
                return Err(Unusable {
                    problem: "is not in the pack's folder".to_owned(),
                    help: Some(help),
                });
            }
        };
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_PACK_BYTES {
            let limit = MAX_PACK_BYTES >> 20;
            return Err(format!(
                "takes the pack's pictures, sounds and maps past the limit of {limit} MiB"
            )
            .into());
        }
        self.hashes.push((path, Fnv::of(&bytes).0));
        Ok((label, bytes))
    }

    pub fn sheet(&mut self, file: &str) -> Decoded<Arc<Picture>> {
        if !self.sheets.contains_key(file) {
            let sheet = self.read(file).and_then(|(_, bytes)| Ok(self.decode_png(&bytes)?));
            self.sheets.insert(file.to_owned(), sheet.map(Arc::new));
        }
        self.sheets[file].clone()
    }

    fn decode_png(&mut self, bytes: &[u8]) -> Result<Picture, String> {
        let damaged = |error: png::DecodingError| format!("is not a PNG that can be read: {error}");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if width.max(height) > MAX_SHEET_SIDE {
            return Err(format!(
                "is {width} x {height}, above the limit of {MAX_SHEET_SIDE} x {MAX_SHEET_SIDE}"
            ));
        }
        self.pixels += u64::from(width * height);
        if self.pixels > MAX_SHEET_PIXELS {
            return Err("takes the pack's sheets past the limit of 32 million pixels".to_owned());
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut data).map_err(damaged)?;
        let (size, channels) = (
            Size { width: frame.width as u16, height: frame.height as u16 },
            frame.color_type.samples(),
        );
        Ok(Grid::from_fn(size, |pos| match data[size.index_of(pos) * channels..][..channels] {
            [red, green, blue, opacity] => [red, green, blue, opacity],
            [red, green, blue] => [red, green, blue, 255],
            [grey, opacity] => [grey, grey, grey, opacity],
            [grey, ..] => [grey, grey, grey, 255],
            [] => [0; 4],
        }))
    }

    pub fn recording(&mut self, file: &str) -> Decoded<Recording> {
        if !self.recordings.contains_key(file) {
            let recording = self.read(file).and_then(|(_, bytes)| {
                decode_wav(&bytes)
                    .map_err(|error| format!("is not a WAV file that can be read: {error}").into())
            });
            self.recordings.insert(file.to_owned(), recording);
        }
        self.recordings[file].clone()
    }
}

fn decode_wav(bytes: &[u8]) -> Result<Recording, hound::Error> {
    let mut reader = hound::WavReader::new(bytes)?;
    let spec = reader.spec();
    let all: Vec<i16> = match spec.sample_format {
        hound::SampleFormat::Float => reader
            .samples::<f32>()
            .map(|sample| Ok((sample? * 32767.0) as i16))
            .collect::<Result<_, hound::Error>>()?,
        hound::SampleFormat::Int => {
            let to_16_bits =
                |sample: i32| ((i64::from(sample) << 16) >> spec.bits_per_sample.min(32)) as i16;
            reader
                .samples::<i32>()
                .map(|sample| sample.map(to_16_bits))
                .collect::<Result<_, _>>()?
        }
    };
    let mixed = |frame: &[i16]| {
        (frame.iter().map(|&sample| i64::from(sample)).sum::<i64>() / frame.len() as i64) as i16
    };
    if all.is_empty() || spec.sample_rate == 0 {
        return Err(hound::Error::FormatError("it holds no sound"));
    }
    Ok((spec.sample_rate, all.chunks(spec.channels.max(1).into()).map(mixed).collect()))
}
