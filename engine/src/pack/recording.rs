//! Sound files: checked when a pack is loaded, and decoded a little at a time as they play.

#![allow(clippy::wildcard_enum_match_arm, reason = "the decoder's errors are not ours")]

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::meta::MetadataOptions;

const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;
/// A few packets may be damaged, as an MP3's first often is.
const MOST_BAD_PACKETS: u32 = 16;

/// A WAV, Ogg Vorbis, MP3 or FLAC file.
#[derive(Clone, Debug)]
pub struct Recording(Source);

#[derive(Clone, Debug)]
enum Source {
    Disk(PathBuf),
    Memory(Bytes),
}

#[derive(Clone, Debug)]
struct Bytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A recording that is being played.
pub struct Stream {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    samples: Vec<f32>,
}

impl Recording {
    /// Reads the file through, so that damage is told now. One that has a path is not kept in memory.
    pub(super) fn check(bytes: Vec<u8>, path: Option<PathBuf>) -> Result<Self, String> {
        let whole = Self(Source::Memory(Bytes(Arc::new(bytes))));
        whole.read_through().map_err(|error| match error {
            Error::Unsupported(_) => "is not in WAV, Ogg Vorbis, MP3 or FLAC".to_owned(),
            Error::IoError(_) => "is cut short, or is no sound file".to_owned(),
            Error::DecodeError(cause) | Error::LimitError(cause) => format!("is damaged: {cause}"),
            _ => format!("is damaged: {error}"),
        })?;
        Ok(path.map_or(whole, |path| Self(Source::Disk(path))))
    }

    fn read_through(&self) -> Result<(), Error> {
        if !self.stream()?.read(&mut Vec::new()) {
            return Err(Error::DecodeError("it holds no sound"));
        }
        let Stream { mut format, track, .. } = self.stream()?;
        let stated = format.default_track(TrackType::Audio).and_then(|it| it.duration);
        // A WAV that was written to a pipe states the greatest length that it can.
        let stated = stated.map_or(0, |it| it.get()) * u64::from(!is_open_ended(self));
        let mut length = 0;
        loop {
            match format.next_packet() {
                Ok(Some(packet)) => {
                    length += packet.dur.get() * u64::from(packet.track_id == track)
                }
                // Another piece follows, as in a chained Ogg file.
                Err(Error::ResetRequired) => return Ok(()),
                Err(Error::IoError(_)) if is_open_ended(self) => return Ok(()),
                Err(error) => return Err(error),
                // The length of an MP3 may only be a guess.
                Ok(None) if length < stated / 4 * 3 => {
                    return Err(Error::DecodeError("it is cut short"));
                }
                Ok(None) => return Ok(()),
            }
        }
    }

    fn stream(&self) -> Result<Stream, Error> {
        let source: Box<dyn MediaSource> = match &self.0 {
            Source::Disk(path) => Box::new(std::fs::File::open(path)?),
            Source::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
        };
        let source = MediaSourceStream::new(source, Default::default());
        let probe = symphonia::default::get_probe();
        let format = probe.probe(
            &Hint::new(),
            source,
            FormatOptions::default(),
            MetadataOptions::default(),
        )?;
        let track = format.default_track(TrackType::Audio).ok_or(Error::Unsupported("no sound"))?;
        let audio = track
            .codec_params
            .as_ref()
            .and_then(|it| it.audio())
            .ok_or(Error::Unsupported("no sound"))?;
        let rate = audio.sample_rate.filter(|it| RATES.contains(it));
        Ok(Stream {
            rate: rate.ok_or(Error::LimitError(
                "its rate is not from 1,000 to 768,000 samples a second",
            ))?,
            decoder: symphonia::default::get_codecs()
                .make_audio_decoder(audio, &AudioDecoderOptions::default())?,
            track: track.id,
            format,
            samples: Vec::new(),
        })
    }

    /// From its start, unless the file has gone or been damaged since it was loaded.
    pub fn open(&self) -> Option<Stream> {
        self.stream().ok()
    }
}

fn is_open_ended(Recording(source): &Recording) -> bool {
    let Source::Memory(Bytes(bytes)) = source else { return false };
    bytes.starts_with(b"RIFF") && bytes.get(7).is_some_and(|&top| top >= 0x7f)
}

impl Stream {
    /// Its samples a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Adds some more of it, as left and right, and says whether there was any.
    pub fn read(&mut self, out: &mut Vec<[f32; 2]>) -> bool {
        let mut bad_packets = 0;
        while let Ok(Some(packet)) = self.format.next_packet() {
            if packet.track_id != self.track {
                continue;
            }
            let Ok(decoded) = self.decoder.decode(&packet) else {
                bad_packets += 1;
                if bad_packets > MOST_BAD_PACKETS { break } else { continue }
            };
            let shares = shares(decoded.spec().channels());
            decoded.copy_to_vec_interleaved(&mut self.samples);
            let mixed = |frame: &[f32]| {
                let side = |side: usize| {
                    frame.iter().zip(&shares).map(|(it, share)| it * share[side]).sum()
                };
                [0, 1].map(side).map(|it: f32| if it.is_finite() { it } else { 0.0 })
            };
            out.extend(self.samples.chunks(shares.len().max(1)).map(mixed));
            if !self.samples.is_empty() {
                return true;
            }
        }
        false
    }
}

/// How much of each channel goes to the left and to the right.
fn shares(channels: &Channels) -> Vec<[f32; 2]> {
    let left = Position::FRONT_LEFT
        | Position::REAR_LEFT
        | Position::SIDE_LEFT
        | Position::FRONT_LEFT_CENTER;
    let right = Position::FRONT_RIGHT
        | Position::REAR_RIGHT
        | Position::SIDE_RIGHT
        | Position::FRONT_RIGHT_CENTER;
    let share = |is_left: bool, is_right: bool| match (is_left, is_right) {
        (false, false) => [0.7, 0.7],
        _ => [f32::from(is_left), f32::from(is_right)],
    };
    let all: Vec<[f32; 2]> = match (channels, channels.count()) {
        (_, 1) => return vec![[1.0, 1.0]],
        (Channels::Positioned(all), 3..) => {
            all.iter().map(|it| share(left.contains(it), right.contains(it))).collect()
        }
        (_, count) => (0..count).map(|nth| share(nth % 2 == 0, nth % 2 == 1)).collect(),
    };
    // Channels seldom peak together, so it is their power that is kept.
    let power: f32 = all.iter().map(|[left, _]| left * left).sum();
    all.into_iter().map(|share| share.map(|it| it / power.max(1.0).sqrt())).collect()
}
