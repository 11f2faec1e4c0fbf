//! Plays a sound file at the device's rate, decoding only what is about to be heard.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction};
use tomlquest_engine::pack::{Recording, Stream};

use super::Frame;

/// How many frames are resampled at once.
const CHUNK: usize = 256;
const FILTER_LENGTH: usize = 128;
/// A loop of fewer frames than this is kept, or a very short one would be opened without end.
const SHORT_LOOP: usize = 50_000;

pub(super) struct Playback {
    recording: Recording,
    stream: Stream,
    loops: bool,
    /// All that has been decoded so far, while that is little.
    kept: Option<Vec<Frame>>,
    resampler: Option<Async<f32>>,
    /// At the file's rate, and at the device's.
    decoded: Vec<Frame>,
    ready: Vec<Frame>,
    /// The frames of silence that have followed its end.
    tail: usize,
}

impl Playback {
    /// It starts so many of the device's frames in.
    pub fn new(recording: &Recording, rate: u32, loops: bool, skipped: u64) -> Option<Self> {
        let stream = recording.open()?;
        let filter =
            SincInterpolationParameters::new(FILTER_LENGTH, WindowFunction::BlackmanHarris2);
        let ratio = f64::from(rate) / f64::from(stream.rate());
        let resampler = match rate == stream.rate() {
            true => None,
            false => Some(Async::new_sinc(ratio, 1.0, &filter, CHUNK, 2, FixedAsync::Output).ok()?),
        };
        let (recording, kept, decoded, ready) =
            (recording.clone(), loops.then(Vec::new), Vec::new(), Vec::new());
        let mut playback =
            Self { recording, stream, loops, kept, resampler, decoded, ready, tail: 0 };
        let mut left = (skipped as f64 / ratio) as usize;
        while left > 0 && playback.decode() {
            left -= playback.decoded.drain(..left.min(playback.decoded.len())).len();
        }
        Some(playback)
    }

    /// A loop's start follows its end into the same resampler, so that there is no seam.
    fn decode(&mut self) -> bool {
        let before = self.decoded.len();
        if self.stream.read(&mut self.decoded) {
            self.kept.iter_mut().for_each(|kept| kept.extend(&self.decoded[before..]));
            self.kept.take_if(|kept| kept.len() > SHORT_LOOP);
            return true;
        }
        match &self.kept {
            Some(whole) => self.decoded.extend(whole),
            None if self.loops => {
                self.recording.open().into_iter().for_each(|stream| self.stream = stream);
                self.stream.read(&mut self.decoded);
            }
            None => {}
        }
        self.decoded.len() > before
    }

    /// Fills as much of a buffer as it has left, and says whether it goes on.
    pub fn play(&mut self, out: &mut [Frame]) -> bool {
        while self.ready.len() < out.len() && self.tail < FILTER_LENGTH {
            let needed = self.resampler.as_ref().map_or(CHUNK, Resampler::input_frames_next);
            while self.decoded.len() < needed && self.tail == 0 && self.decode() {}
            self.tail += needed.saturating_sub(self.decoded.len());
            self.decoded.resize(needed.max(self.decoded.len()), [0.0; 2]);
            let mut chunk = [[0.0; 2]; CHUNK];
            match &mut self.resampler {
                None => chunk.copy_from_slice(&self.decoded[..CHUNK]),
                Some(resampler) => {
                    let from =
                        InterleavedSlice::new(self.decoded[..needed].as_flattened(), 2, needed);
                    let to = InterleavedSlice::new_mut(chunk.as_flattened_mut(), 2, CHUNK);
                    let (Ok(from), Ok(mut to)) = (from, to) else { return false };
                    if resampler.process_into_buffer(&from, &mut to, None).is_err() {
                        return false;
                    }
                }
            }
            self.decoded.drain(..needed);
            self.ready.extend(chunk);
        }
        let count = self.ready.len().min(out.len());
        out.iter_mut().zip(self.ready.drain(..count)).for_each(|(out, frame)| *out = frame);
        count == out.len()
    }
}
