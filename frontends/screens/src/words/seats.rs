//! Phrases about songs, showdowns and other players.

use tomlquest_engine::game::{Clue, Event, Refusal, SeatId, View};
use tomlquest_engine::pack::{Id, MAX_SEATS};

use super::{Language, Span, Tone, Words, say};

pub(crate) const SEAT_NUMBERS: [&str; MAX_SEATS as usize] =
    ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"];

impl Words {
    pub fn set_names(&mut self, names: Vec<String>) {
        self.names = names;
    }

    pub fn in_language(&self, language: Language) -> Self {
        Self { names: self.names.clone(), ..Self::new(language) }
    }

    /// Its player's name, or else the pack's for it, or else its number.
    pub fn seat_name<'a>(&'a self, view: View<'a>, seat: SeatId) -> &'a str {
        let persona = view
            .pack()
            .personas
            .iter()
            .nth(seat.index())
            .map(|(_, persona)| self.name(&persona.about));
        let number = SEAT_NUMBERS.get(seat.index()).copied();
        self.names.get(seat.index()).map(String::as_str).or(persona).or(number).unwrap_or_default()
    }

    pub(crate) fn clue(&self, view: View<'_>, clue: Clue) -> String {
        let name = |seat| self.seat_name(view, seat);
        match clue {
            Clue::Role { seat, role } => say!(
                self,
                "clue-role",
                name = name(seat),
                role = self.name(&view.pack()[role].about)
            ),
            Clue::Inquest { seats: [first, second], either, .. } => say!(
                self,
                if either { "clue-enemies" } else { "clue-one-side" },
                first = name(first),
                second = name(second)
            ),
            _ => String::new(),
        }
    }

    pub(super) fn seat_refusal(&self, refusal: Refusal) -> String {
        self.say(match refusal {
            Refusal::NotPlaying => "no-not-playing",
            Refusal::InSong => "no-in-song",
            Refusal::OffTheBeat => "no-off-the-beat",
            Refusal::AlreadyJudged => "no-already-judged",
            Refusal::NothingToHold => "no-nothing-to-hold",
            Refusal::OnlyFirstSeat => "no-only-first-seat",
            Refusal::NotInShowdown => "no-not-in-showdown",
            Refusal::NotInThisPhase => "no-not-in-this-phase",
            Refusal::Out => "no-out",
            Refusal::NotInCamp => "no-not-in-camp",
            Refusal::NotDuelling => "no-not-duelling",
            _ => "no-other",
        })
    }

    pub(super) fn seat_event(&self, view: View<'_>, event: Event) -> Option<Span> {
        let (pack, name) = (view.pack(), |seat| self.seat_name(view, seat));
        Some(match event {
            Event::SongEnded { song, is_passed } => {
                let (tone, id) = if is_passed {
                    (Tone::Good, "did-pass-song")
                } else {
                    (Tone::Warning, "did-fail-song")
                };
                tone.of(say!(self, id, name = self.name(&pack[song].about)))
            }
            Event::Learnt { clue } => Tone::Strong.of(self.clue(view, clue)),
            Event::PhaseBegun { phase } if phase.index() == 0 => {
                Tone::Strong.of(say!(self, "did-begin-round", number = view.round()?.number))
            }
            Event::Voted { voter, choice } => {
                Tone::Plain.of(say!(self, "did-vote", voter = name(voter), choice = name(choice)))
            }
            Event::Called { seats: [first, second] } => {
                Tone::Warning.of(say!(self, "did-call", first = name(first), second = name(second)))
            }
            Event::Shot { seat, target } => {
                Tone::Bad.of(say!(self, "did-shoot", name = name(seat), target = name(target)))
            }
            Event::WentOut { seat } if seat == view.seat() => Tone::Bad.of(self.say("no-out")),
            _ => return None,
        })
    }
}
