//! Phrases about songs, showdowns and other players.

use tomlquest_engine::game::{Clue, Event, Refusal, Remark, SeatId, Statement, View};
use tomlquest_engine::pack::{Id, MAX_SEATS};

use super::{Language, Span, Tone, Words, say};

pub(crate) const SEAT_NUMBERS: [&str; MAX_SEATS as usize] =
    ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"];

impl Words {
    pub fn set_names(&mut self, names: Vec<String>) {
        self.names = names;
    }

    pub fn in_language(&self, language: Language, pack: &tomlquest_engine::pack::Pack) -> Self {
        Self { names: self.names.clone(), ..Self::new(language, Some(pack)) }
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

    /// A seat's own words. Once it has been said, an accusation gives any reason that all could see then.
    pub fn remark(
        &self,
        view: View<'_>,
        speaker: SeatId,
        remark: Remark,
        said: Option<&Statement>,
    ) -> String {
        let (pack, name) = (view.pack(), |seat| self.seat_name(view, seat));
        let Some(round) = view.round() else { return String::new() };
        let before = || round.statements.iter().take_while(move |it| Some(*it) != said);
        let has_said = |who, what| before().any(|it| (it.speaker, it.remark) == (who, what));
        // So that they do not all speak alike.
        let way = (speaker.index() + said.map_or(0, |it| it.round as usize)) % 3;
        let about = |id: &str, seat| say!(self, id, name = name(seat), way = way);
        match remark {
            Remark::Claim(seat, role) => {
                let id = if seat == speaker { "remark-claim" } else { "remark-finding" };
                say!(self, id, name = name(seat), role = self.name(&pack[role].about), way = way)
            }
            Remark::Report(are_enemies) => {
                let out =
                    round.fallen.get(..said.map_or(round.fallen.len(), |it| it.seats_out as usize));
                let Some(&[first, second]) = out.and_then(<[_]>::last_chunk) else {
                    return String::new();
                };
                say!(
                    self,
                    if are_enemies { "clue-enemies" } else { "clue-one-side" },
                    first = name(first),
                    second = name(second)
                )
            }
            Remark::Accuse(seat) => {
                let cards = pack.cards(view.seats().count());
                let is_unique = |role| cards.iter().filter(|&&it| it == role).count() == 1;
                let is_rival = |role| {
                    is_unique(role)
                        && [speaker, seat].iter().all(|&it| has_said(it, Remark::Claim(it, role)))
                };
                let is_silent = before().any(|it| it.remark == Remark::Ask(seat))
                    && !pack.roles.ids().any(|it| has_said(seat, Remark::Claim(seat, it)));
                let past = round
                    .bouts
                    .iter()
                    .take(said.map_or(0, |it| it.round as usize).saturating_sub(1));
                let victim = past
                    .filter(|it| it.fired[usize::from(it.seats[1] == seat)])
                    .filter_map(|it| it.opponent_of(seat))
                    .next_back();
                match victim {
                    _ if pack.roles.ids().any(is_rival) => about("remark-accuse-rival", seat),
                    _ if is_silent => about("remark-accuse-silent", seat),
                    _ if has_said(seat, Remark::Accuse(speaker)) => {
                        about("remark-accuse-back", seat)
                    }
                    Some(victim) => {
                        say!(self, "remark-accuse-shot", name = name(seat), victim = name(victim))
                    }
                    None => about("remark-accuse", seat),
                }
            }
            Remark::Trust(seat) => about("remark-trust", seat),
            _ => about("remark-ask", remark.subject().unwrap_or(speaker)),
        }
    }

    /// With who made it. One that is about the player stands out.
    pub(crate) fn statement(&self, view: View<'_>, said: &Statement) -> Span {
        let text =
            say!(self, "quoted", text = self.remark(view, said.speaker, said.remark, Some(said)));
        let is_pointed = said.remark.subject() == Some(view.seat()) && said.speaker != view.seat();
        (if is_pointed { Tone::Warning } else { Tone::Plain }).of(say!(
            self,
            "named",
            name = self.seat_name(view, said.speaker),
            text = text
        ))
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
            Refusal::SaidEnough => "no-said-enough",
            Refusal::NothingToSay => "no-nothing-to-say",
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
            Event::Remarked { speaker, remark } => {
                let said = view
                    .round()?
                    .statements
                    .iter()
                    .rfind(|it| (it.speaker, it.remark) == (speaker, remark))?;
                self.statement(view, said)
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
