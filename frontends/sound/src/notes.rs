//! Turns notes into sound.

use tomlquest_engine::pack::{Voice, Wave};

/// A note swells over this long, or it would click.
const ATTACK_SECONDS: f32 = 0.004;

/// Where one voice has got to.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    note: usize,
    sample: u64,
    phase: f32,
    noise: u32,
}

impl Cursor {
    /// Adds the voice to `out`, and says whether it goes on.
    pub fn play(
        &mut self,
        voice: &Voice,
        beat: u64,
        rate: u32,
        loops: bool,
        out: &mut [f32],
    ) -> bool {
        let mut rest = out;
        while let Some(note) = voice.notes.get(self.note).filter(|_| !rest.is_empty()) {
            let length = beat * u64::from(note.beats);
            let (part, later) = rest.split_at_mut(rest.len().min((length - self.sample) as usize));
            if let Some(pitch) = note.pitch {
                let bend = voice.slide_semitones as f32 / length as f32;
                let semitones = f32::from(pitch) - 69.0 + bend * self.sample as f32;
                let (mut step, glide) =
                    (440.0 * (semitones / 12.0).exp2() / rate as f32, (bend / 12.0).exp2());
                for (sample, out) in (self.sample..).zip(part.iter_mut()) {
                    let envelope = (sample as f32 / (ATTACK_SECONDS * rate as f32))
                        .min(1.0 - sample as f32 / length as f32);
                    *out += self.wave(voice.wave, step) * envelope * voice.volume_percent as f32
                        / 100.0;
                    step *= glide;
                }
            }
            self.sample += part.len() as u64;
            if self.sample == length {
                (self.note, self.sample) =
                    (if loops { (self.note + 1) % voice.notes.len() } else { self.note + 1 }, 0);
            }
            rest = later;
        }
        self.note < voice.notes.len()
    }

    /// Goes so many samples into a voice that loops.
    pub fn seek(&mut self, voice: &Voice, beat: u64, samples: u64) {
        let lengths = voice.notes.iter().map(|note| beat * u64::from(note.beats));
        self.sample = samples % lengths.clone().sum::<u64>().max(1);
        self.note = lengths
            .take_while(|&length| {
                self.sample.checked_sub(length).map(|rest| self.sample = rest).is_some()
            })
            .count();
    }

    fn wave(&mut self, wave: Wave, step: f32) -> f32 {
        // Noise changes several times a period, or low pitches would only crackle.
        self.phase += if wave == Wave::Noise { step * 8.0 } else { step };
        if self.phase >= 1.0 {
            (self.phase, self.noise) = (
                self.phase.fract(),
                self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223),
            );
        }
        match wave {
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Saw => 2.0 * self.phase - 1.0,
            Wave::Sine => (self.phase * std::f32::consts::TAU).sin(),
            Wave::Noise => self.noise as i32 as f32 / i32::MAX as f32,
            _ => 1.0_f32.copysign(0.5 - self.phase),
        }
    }
}
