//! Mixes a pack's music and sounds, as they are asked for. It imports the engine, and opens no device.

mod notes;
mod playback;

use tomlquest_engine::pack::Sound;

use self::notes::Cursor;
use self::playback::Playback;

/// Left and right.
pub type Frame = [f32; 2];

const MOST_EFFECTS: usize = 8;
const MOST_FADING: usize = 6;
/// One tune gives way to the next over this long.
const FADE_SECONDS: f32 = 0.6;
/// Whatever must stop or change at once takes this long, or it would click.
const CUT_SECONDS: f32 = 0.02;

struct Playing {
    sound: Sound,
    is_music: bool,
    cursors: Vec<Cursor>,
    playback: Option<Playback>,
    /// The length of a note, if it is not the tune's own.
    note_micros: Option<u64>,
    /// How far in it is to begin, or below 0, how long before it does.
    offset_ms: i64,
    /// The samples of that wait that are left.
    silence: usize,
    /// From 0 to 1, and what is added to it in a second.
    level: f32,
    fade: f32,
}

impl Playing {
    fn new(sound: Sound, is_music: bool) -> Self {
        let voices = if let Sound::Notes { voices, .. } = &sound { voices.len() } else { 0 };
        let cursors = vec![Cursor::default(); voices];
        Self {
            sound,
            is_music,
            cursors,
            playback: None,
            note_micros: None,
            offset_ms: 0,
            silence: 0,
            level: 1.0,
            fade: 0.0,
        }
    }

    /// Writes what comes next into a silent buffer, and says whether it goes on.
    fn sound(&mut self, rate: u32, out: &mut [Frame]) -> bool {
        let offset = std::mem::take(&mut self.offset_ms) * i64::from(rate) / 1000;
        self.silence += (-offset).max(0) as usize;
        let silent = self.silence.min(out.len());
        self.silence -= silent;
        let out = &mut out[silent..];
        match &self.sound {
            Sound::Notes { note_ms, voices, .. } => {
                let beat = (self.note_micros.unwrap_or(u64::from(*note_ms) * 1000)
                    * u64::from(rate)
                    / 1_000_000)
                    .max(1);
                let (mut samples, mut goes_on) = (vec![0.0; out.len()], false);
                for (voice, cursor) in voices.iter().zip(&mut self.cursors) {
                    if offset > 0 {
                        cursor.seek(voice, beat, offset as u64);
                    }
                    goes_on |= cursor.play(voice, beat, rate, self.is_music, &mut samples);
                }
                out.iter_mut().zip(samples).for_each(|(out, sample)| *out = [sample; 2]);
                goes_on
            }
            Sound::Recorded { recording, volume_percent, .. } => {
                let open = || Playback::new(recording, rate, self.is_music, offset.max(0) as u64);
                self.playback = self.playback.take().or_else(open);
                let goes_on = self.playback.as_mut().is_some_and(|it| it.play(out));
                out.as_flattened_mut()
                    .iter_mut()
                    .for_each(|it| *it *= *volume_percent as f32 / 100.0);
                goes_on
            }
            _ => false,
        }
    }

    /// Adds it to a buffer, over which its gain goes from one value to another.
    fn mix(&mut self, rate: u32, [from, to]: [f32; 2], out: &mut [Frame]) -> bool {
        let mut own = vec![[0.0; 2]; out.len()];
        let goes_on = self.sound(rate, &mut own);
        for (nth, (out, own)) in out.iter_mut().zip(own).enumerate() {
            self.level = (self.level + self.fade / rate as f32).clamp(0.0, 1.0);
            let gain = from + (to - from) * (nth as f32 / (CUT_SECONDS * rate as f32)).min(1.0);
            // Two tunes that cross are then as loud as one.
            let share = gain * (self.level * (2.0 - self.level));
            *out = [out[0] + own[0] * share, out[1] + own[1] * share];
        }
        goes_on && (self.level > 0.0 || self.fade >= 0.0)
    }
}

/// One looping tune, and the effects over it.
#[derive(Default)]
pub struct Mixer {
    music: Option<Playing>,
    effects: Vec<Playing>,
    fading: Vec<Playing>,
    /// Of the effects and of the music, from 0 to 1: as they are set, and as they were last heard.
    gains: [f32; 2],
    heard: Option<[f32; 2]>,
    /// How far ahead of the speakers it is asked to fill, where that is known. A song is played so much sooner.
    pub lead_ms: u32,
}

impl Mixer {
    /// Each from 0 to 100.
    pub fn set_volumes(&mut self, music_percent: u32, sound_percent: u32) {
        // Squared, since the ear hears ratios.
        self.gains =
            [sound_percent, music_percent].map(|it| (it.min(100) as f32 / 100.0).powi(2) * 0.8);
    }

    fn fade_out(&mut self, playing: Playing, seconds: f32) {
        if let Some(quietest) = self
            .fading
            .iter()
            .map(|it| it.level)
            .reduce(f32::min)
            .filter(|_| self.fading.len() >= MOST_FADING)
        {
            self.fading.retain(|it| it.level > quietest);
        }
        self.fading.push(Playing { fade: -seconds.recip(), ..playing });
    }

    /// Fades from the tune in play to this one.
    pub fn set_music(&mut self, tune: Option<Sound>) {
        // A song is in time with its chart, and stops with it.
        let old = self.music.take().filter(|_| self.heard.is_some());
        let seconds = if old.as_ref().is_some_and(|it| it.note_micros.is_none()) {
            FADE_SECONDS
        } else {
            CUT_SECONDS
        };
        old.into_iter().for_each(|old| self.fade_out(old, seconds));
        self.music = tune.map(|tune| Playing {
            level: 0.0,
            fade: seconds.recip(),
            ..Playing::new(tune, true)
        });
    }

    /// A song's tune, in time with its chart.
    pub fn set_song(&mut self, tune: Sound, note_micros: u64, offset_ms: i64) {
        self.set_music(Some(tune));
        let timed = |song| Playing {
            note_micros: Some(note_micros),
            offset_ms,
            fade: CUT_SECONDS.recip(),
            ..song
        };
        self.music = self.music.take().map(timed);
    }

    /// Plays an effect once.
    pub fn play(&mut self, effect: Sound) {
        if self.effects.len() >= MOST_EFFECTS {
            let oldest = self.effects.remove(0);
            self.fade_out(oldest, CUT_SECONDS);
        }
        self.effects.push(Playing::new(effect, false));
    }

    /// Whether it has nothing to play, until it is given something.
    pub fn is_silent(&self) -> bool {
        (self.music.is_none() || self.gains[1] == 0.0)
            && self.effects.is_empty()
            && self.fading.is_empty()
    }

    /// Fills a buffer with what comes next, at `rate` frames a second.
    pub fn fill(&mut self, out: &mut [Frame], rate: u32) {
        out.fill([0.0; 2]);
        let (before, gains) = (self.heard.replace(self.gains).unwrap_or(self.gains), self.gains);
        let mut mix = |it: &mut Playing| {
            it.mix(rate, [before, gains].map(|all| all[usize::from(it.is_music)]), out)
        };
        self.music
            .take_if(|it| (before[1] + gains[1] > 0.0 || it.note_micros.is_some()) && !mix(it));
        self.effects.retain_mut(&mut mix);
        self.fading.retain_mut(mix);
        out.as_flattened_mut().iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }
}
