//! `[sounds]` and `[music]`.

use indexmap::IndexSet;

use super::Compiler;
use crate::pack::{CUES, Note, Sound, SoundId, Table, Voice, Wave, format};
use crate::source::{At, Rows, keys_of};

const USUAL_NOTE_MS: u32 = 120;
const USUAL_VOLUME_PERCENT: u32 = 40;
const MAX_VOICES: usize = 8;
const MAX_MINUTES: u64 = 10;
const MAX_SLIDE: i32 = 96;

impl Compiler<'_> {
    pub(super) fn sounds(&mut self) -> Table<SoundId, Sound> {
        self.sound_table("sounds", &CUES.iter().copied().collect())
    }

    pub(super) fn music(&mut self) -> Table<SoundId, Sound> {
        let names = self.names;
        let occasions: IndexSet<&str> = ["title", "fight"]
            .into_iter()
            .chain(names.zones.keys())
            .chain(names.songs.keys())
            .chain(names.phases.keys())
            .chain(names.kinds.keys().skip(1))
            .collect();
        self.sound_table("music", &occasions)
    }

    /// A record is played on the occasion that its id names.
    fn sound_table(&mut self, table: &str, occasions: &IndexSet<&str>) -> Table<SoundId, Sound> {
        let mut sounds = Table::default();
        self.each_record(table, format::PLAIN_RECORD, |this, id, at, written: format::Sound| {
            if !this.report.is_full() && !occasions.contains(id) {
                let fault = at.key_fault("is never played, since its id names no occasion");
                this.report
                    .add(fault.help(this.report.choices(id, occasions.iter().copied())).warning());
            }
            if let Some(sound) = this.sound(at, written) {
                sounds.insert(id, sound);
            }
        });
        sounds
    }

    fn sound(&mut self, at: &At<'_>, written: format::Sound) -> Option<Sound> {
        let format::Sound { notes, wave, slide_semitones, volume_percent, note_ms, voices, file } =
            written;
        let (note_ms, list) =
            (self.positive(&at.key("note_ms"), note_ms).unwrap_or(USUAL_NOTE_MS), at.key("voices"));
        let voices: Vec<Option<Voice>> = match (notes, voices, file) {
            (Some(notes), None, None) => vec![self.voice(
                at,
                &format::Voice { notes, wave, slide_semitones, volume_percent },
                note_ms,
            )],
            (None, Some(_), None) if !(1..=MAX_VOICES).contains(&list.elements().count()) => {
                return self.fail(
                    list.fault(format!("must hold from one voice to the limit of {MAX_VOICES}")),
                );
            }
            (None, Some(voices), None) => voices
                .iter()
                .zip(self.report.sound_elements(&list))
                .map(|(voice, at)| self.voice(&at, voice, note_ms))
                .collect(),
            (None, None, Some(file)) => {
                return match self.assets.recording(&file) {
                    Ok(recording) => Some(Sound::Recorded {
                        recording,
                        volume_percent: volume_percent.map_or(100, |percent| percent.0),
                    }),
                    Err(problem) => self.fail(problem.at(&at.key("file"))),
                };
            }
            (None, None, None) => {
                let is_attempted = ["voices", "file"]
                    .iter()
                    .any(|key| at.lacks(key, keys_of::<format::Sound>()).is_none());
                return if is_attempted {
                    None
                } else {
                    self.required::<format::Sound, _>(at, "notes", None)
                };
            }
            _ => {
                return self.fail(
                    at.key_fault("has more than one of `notes`, `voices` and `file`")
                        .help("keep one"),
                );
            }
        };
        Some(Sound::Notes { note_ms, voices: voices.into_iter().collect::<Option<_>>()? })
    }

    fn voice(&mut self, at: &At<'_>, written: &format::Voice, note_ms: u32) -> Option<Voice> {
        let (place, mut notes) = (at.key("notes"), Vec::<Note>::new());
        for word in written
            .notes
            .split(|c: char| c.is_whitespace() || c == '|')
            .filter(|word| !word.is_empty())
        {
            match (word, pitch(word), notes.last_mut()) {
                ("-", _, Some(held)) => held.beats += 1,
                ("-" | ".", pitch, _) | (_, pitch @ Some(_), _) => {
                    notes.push(Note { pitch, beats: 1 })
                }
                _ => {
                    let fault = place.fault(format!(
                        "has `{}`, which is not a note",
                        &word[..word.floor_char_boundary(20)]
                    ));
                    let fault =
                        fault.at(Rows::new(&self.report.files, &place, &written.notes, true)
                            .span_of(word));
                    return self.fail(
                        fault.help(
                            "write a letter, any # or b, and an octave from 0 to 8, as in F#3",
                        ),
                    );
                }
            }
        }
        let length_ms =
            notes.iter().map(|note| u64::from(note.beats)).sum::<u64>() * u64::from(note_ms);
        if !(1..=MAX_MINUTES * 60_000).contains(&length_ms) {
            return self.fail(place.fault(format!(
                "must have a note, and last no more than the limit of {MAX_MINUTES} minutes"
            )));
        }
        let slide_semitones = written.slide_semitones.unwrap_or(0);
        if slide_semitones.abs() > MAX_SLIDE {
            return self.fail(
                at.key("slide_semitones")
                    .fault(format!("must be from -{MAX_SLIDE} to {MAX_SLIDE}")),
            );
        }
        let volume_percent =
            written.volume_percent.map_or(USUAL_VOLUME_PERCENT, |percent| percent.0);
        Some(Voice {
            wave: written.wave.unwrap_or(Wave::Square),
            volume_percent,
            slide_semitones,
            notes,
        })
    }
}

fn pitch(word: &str) -> Option<u8> {
    let (letter, shift, octave) = match *word.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone =
        b"C D EF G A B".iter().position(|&name| name == letter.to_ascii_uppercase())? as u8;
    (b'0'..=b'8')
        .contains(&octave)
        .then(|| (12 * (octave - b'0' + 1) + semitone).saturating_add_signed(shift))
}
