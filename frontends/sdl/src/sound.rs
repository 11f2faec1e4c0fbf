//! Turns a pack's notes and samples into sound, as it is asked for.

use tomlquest_engine::game::{Event, Judgement, Origin, Outcome, View};
use tomlquest_engine::pack::{Role, Sound, Voice, Wave};

const MOST_EFFECTS: usize = 8;
/// A note swells over this long, or it would click.
const ATTACK_SECONDS: f32 = 0.004;

/// The cue that an event sounds as, if any.
pub(crate) fn cue(event: Event, view: View<'_>) -> Option<&'static str> {
    Some(match event {
        Event::Moved { thing, .. }
            if thing == view.player().actor && !view.player().powers.flies =>
        {
            "step"
        }
        Event::Worked { .. } => "harvest",
        Event::Cast { skill, .. } if view.pack().player.strike != Some(skill) => "cast",
        Event::Dodged { .. } | Event::Guarded { .. } => "dodge",
        Event::Judged { judgement: Judgement::Hit | Judgement::Held, .. } => "hit",
        Event::Judged { judgement: Judgement::Wrong | Judgement::Missed, .. } => "miss",
        Event::SongEnded { is_passed, .. } => {
            if is_passed {
                "quest"
            } else {
                "lose"
            }
        }
        Event::Shot { .. } => "shot",
        Event::PhaseBegun { phase } if !view.pack()[phase].allows.is_empty() => "phase",
        Event::Voted { .. } | Event::Remarked { .. } => "vote",
        Event::Happened { incident } if view.pack()[incident].is_announced => "quest",
        Event::WentOff { kind, .. } if !view.harm_of(kind, view.actor().pos).is_empty() => "blast",
        Event::Cracked { hp: 0, .. } => "break",
        Event::QuestBegun { .. } | Event::QuestDone { .. } => "quest",
        Event::Counted { counter, .. } if view.pack()[counter].price.is_some() => "learn",
        Event::Revived { .. } => "lose",
        Event::Cleared { .. } => "harvest",
        Event::Damaged { thing, .. } if thing == view.player().actor => "hurt",
        Event::Damaged { .. } => "hit",
        Event::Healed { amount: 2.., .. } => "heal",
        Event::Gained { origin: Origin::Craft, .. } => "craft",
        Event::Gained { origin: Origin::Purchase, .. } | Event::Sold { .. } => "trade",
        Event::Opened { .. } | Event::Found { .. } => "open",
        Event::Built { .. } => "craft",
        Event::Touched { .. } => "open",
        Event::Changed { .. } if view.pack().has_turning() => "harvest",
        Event::Moved { kind, .. } if view.pack()[kind].role == Role::Pushable => "push",
        Event::Threw { .. } => "cast",
        Event::Identified { .. } | Event::Mapped => "learn",
        Event::Repaired { .. } | Event::Equipped { .. } | Event::Enchanted { .. } => "repair",
        Event::Broke { .. } => "break",
        Event::Defeated { .. } => "defeat",
        Event::LevelledUp { .. } => "level-up",
        Event::Entered { .. } if view.pack().hud.room.is_none() => "portal",
        Event::Engaged { .. } => "fight",
        Event::Fled | Event::RanOff { .. } => "flee",
        Event::Ended { outcome } => {
            if outcome == Outcome::Won {
                "win"
            } else {
                "lose"
            }
        }
        _ => return None,
    })
}

/// Where one voice has got to.
#[derive(Clone, Copy, Default)]
struct Cursor {
    note: usize,
    sample: u64,
    phase: f32,
    noise: u32,
}

impl Cursor {
    /// Adds the voice to `out`, and says whether it goes on.
    fn play(
        &mut self,
        voice: &Voice,
        beat: u64,
        rate: u32,
        loops: bool,
        gain: f32,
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
                    *out +=
                        self.wave(voice.wave, step) * envelope * gain * voice.volume_percent as f32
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
    fn seek(&mut self, voice: &Voice, beat: u64, samples: u64) {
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

struct Playing {
    sound: Sound,
    cursors: Vec<Cursor>,
    /// For samples: how many of the output's have been played.
    played: u64,
    /// The length of a note, if it is not the tune's own.
    note_micros: Option<u64>,
    /// How far in it is to begin, or below 0, how long before it does.
    offset_ms: i64,
    /// The samples of that wait that are left.
    silence: usize,
}

impl Playing {
    fn new(sound: Sound) -> Self {
        let voices = if let Sound::Notes { voices, .. } = &sound { voices.len() } else { 0 };
        Self {
            sound,
            cursors: vec![Cursor::default(); voices],
            played: 0,
            note_micros: None,
            offset_ms: 0,
            silence: 0,
        }
    }

    fn play(&mut self, rate: u32, loops: bool, gain: f32, out: &mut [f32]) -> bool {
        let offset = std::mem::take(&mut self.offset_ms) * i64::from(rate) / 1000;
        (self.silence, self.played) =
            (self.silence + (-offset).max(0) as usize, self.played + offset.max(0) as u64);
        let silent = self.silence.min(out.len());
        self.silence -= silent;
        let out = &mut out[silent..];
        match &self.sound {
            Sound::Notes { note_ms, voices, .. } => {
                let beat = (self.note_micros.unwrap_or(u64::from(*note_ms) * 1000)
                    * u64::from(rate)
                    / 1_000_000)
                    .max(1);
                if offset > 0 {
                    voices
                        .iter()
                        .zip(&mut self.cursors)
                        .for_each(|(voice, cursor)| cursor.seek(voice, beat, offset as u64));
                }
                voices
                    .iter()
                    .zip(&mut self.cursors)
                    .map(|(voice, cursor)| cursor.play(voice, beat, rate, loops, gain, out))
                    .filter(|&goes_on| goes_on)
                    .count()
                    > 0
            }
            Sound::Samples { rate: own_rate, samples, volume_percent, .. } => {
                for out in out {
                    let index = (self.played * u64::from(*own_rate) / u64::from(rate)) as usize;
                    let Some(&sample) =
                        samples.get(if loops { index % samples.len() } else { index })
                    else {
                        return false;
                    };
                    *out += f32::from(sample) / 32768.0 * gain * *volume_percent as f32 / 100.0;
                    self.played += 1;
                }
                true
            }
            _ => false,
        }
    }
}

/// One looping tune, and the effects over it.
#[derive(Default)]
pub struct Mixer {
    music: Option<Playing>,
    effects: Vec<Playing>,
    /// Of the music and of the effects, from 0 to 1.
    gains: (f32, f32),
}

impl Mixer {
    pub(crate) fn set_volumes(&mut self, music_percent: u32, sound_percent: u32) {
        // Squared, since the ear hears ratios.
        let gain = |percent: u32| (percent.min(100) as f32 / 100.0).powi(2) * 0.8;
        self.gains = (gain(music_percent), gain(sound_percent));
    }

    pub(crate) fn set_music(&mut self, tune: Option<Sound>) {
        self.music = tune.map(Playing::new);
    }

    /// A song's tune, in time with its chart.
    pub(crate) fn set_song(&mut self, tune: Sound, note_micros: u64, offset_ms: i64) {
        self.music =
            Some(Playing { note_micros: Some(note_micros), offset_ms, ..Playing::new(tune) });
    }

    pub(crate) fn play(&mut self, effect: Sound) {
        if self.effects.len() >= MOST_EFFECTS {
            self.effects.remove(0);
        }
        self.effects.push(Playing::new(effect));
    }

    /// Fills a buffer with what comes next, on one channel at `rate` samples a second.
    pub fn fill(&mut self, out: &mut [f32], rate: u32) {
        out.fill(0.0);
        if let Some(music) =
            self.music.as_mut().filter(|music| self.gains.0 > 0.0 || music.note_micros.is_some())
        {
            music.play(rate, true, self.gains.0, out);
        }
        self.effects.retain_mut(|effect| effect.play(rate, false, self.gains.1, out));
        out.iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }
}
