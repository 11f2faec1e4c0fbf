//! What a seat can say in a showdown, and the record of what has been said and voted.

use tomlquest_engine::game::{Choice, Clue, Command, Remark, Round};

use crate::prompt::{Request, Submenu, Topic};
use crate::words::{Line, Tone, say};
use crate::{Body, Entry, Icon, Screen, Scribe};

impl Scribe<'_> {
    pub(super) fn remarks(&self, topic: Topic) -> Screen {
        let own = self.view.seat();
        let is_listed = |choice: &Choice| match choice.command {
            Command::Remark(Remark::Claim(seat, _)) if seat == own => topic == Topic::Any,
            Command::Remark(remark) => {
                let is_out = |seat| self.view.round().is_some_and(|round| round.is_out(seat));
                Topic::of(remark) == topic
                    && (self.is_known_true(remark) || !remark.subject().is_some_and(is_out))
            }
            _ => false,
        };
        let mut choices = Vec::from_iter(self.view.choices().into_iter().filter(is_listed));
        choices.sort_by_key(|it| {
            topic != Topic::Any
                && !matches!(it.command, Command::Remark(it) if self.is_known_true(it))
        });
        let topics = [Topic::Accuse, Topic::Trust, Topic::Ask, Topic::Findings]
            .into_iter()
            .filter(|_| topic == Topic::Any);
        let topics = topics.map(|it| self.labelled(it.heading(), Request::Open(Submenu::Talk(it))));
        Screen {
            title: self.words.say(topic.heading()),
            status: Some(self.status()),
            body: Body::menu(None),
            menu: topics.chain(choices.into_iter().map(|it| self.entry(it))).collect(),
            ..Screen::default()
        }
    }

    /// Who has asked for the player's role, while they can answer and have not.
    pub(super) fn unanswered(&self, round: &Round) -> Option<tomlquest_engine::game::SeatId> {
        let (own, role) = (self.view.seat(), self.view.secrets().role?);
        let is_owed = round.claim_of(own).is_none()
            && self.view.check(Command::Remark(Remark::Claim(own, role))).is_ok();
        Some(round.statements.iter().rfind(|it| is_owed && it.remark == Remark::Ask(own))?.speaker)
    }

    fn is_known_true(&self, remark: Remark) -> bool {
        let (secrets, last) =
            (self.view.secrets(), self.view.round().and_then(|it| it.fallen.last_chunk::<2>()));
        match remark {
            Remark::Claim(seat, role) => self.badge_of(seat) == Some(Icon::Role(role)),
            Remark::Report(said) => secrets.clues.iter().any(|it| matches!(it, Clue::Inquest { seats, either, .. } if Some(seats) == last && *either == said)),
            _ => false,
        }
    }

    pub(crate) fn remark_entry(&self, remark: Remark) -> Entry {
        let (words, view, request) =
            (self.words, self.view, Request::Play(Command::Remark(remark)));
        match (remark, view.round()) {
            (Remark::Accuse(seat) | Remark::Trust(seat) | Remark::Ask(seat), Some(round)) => {
                Entry {
                    icon: Some(self.icon_of(view.actor_of(seat))),
                    detail: self.reputation(round, seat),
                    ..Entry::new(words.seat_name(view, seat), request)
                }
            }
            _ => Entry {
                icon: if let Remark::Claim(_, role) = remark {
                    Some(Icon::Role(role))
                } else {
                    None
                },
                detail: Line(Vec::from_iter(
                    self.is_known_true(remark).then(|| Tone::Good.of(words.say("remark-is-true"))),
                )),
                ..Entry::new(words.remark(view, view.seat(), remark, None), request)
            },
        }
    }

    /// What is known of a seat, what it has claimed, and who has spoken against it in this round.
    pub(super) fn reputation(&self, round: &Round, seat: tomlquest_engine::game::SeatId) -> Line {
        let (words, name) = (self.words, |role: tomlquest_engine::pack::SecretRoleId| {
            self.words.name(&self.pack[role].about)
        });
        let known = self.view.secrets().role_of(seat).map(|role| Tone::Warning.of(name(role)));
        let claim = round
            .claim_of(seat)
            .map(|role| Tone::Plain.of(say!(words, "remark-claims", role = name(role))));
        let accusers = round.talk().iter().filter(|it| it.remark == Remark::Accuse(seat));
        let accusers =
            Vec::from_iter(accusers.map(|it| words.seat_name(self.view, it.speaker))).join(", ");
        let accusers = (!accusers.is_empty())
            .then(|| Tone::Faint.of(say!(words, "remark-accusers", names = accusers)));
        Line(known.into_iter().chain(claim).chain(accusers).collect())
    }

    /// Each round, the latest first: its duel, its votes and its talk.
    pub(super) fn record(&self, round: &Round) -> Vec<Line> {
        let (words, name) = (self.words, |seat| self.words.seat_name(self.view, seat));
        let mut lines = Vec::new();
        for number in (1..=round.number).rev() {
            lines.push(Tone::Strong.of(say!(words, "showdown-round", number = number)).into());
            let is_undecided =
                number == round.number && round.bout().is_some_and(|it| it.fired == [false; 2]);
            lines.extend(
                round
                    .bouts
                    .get(number as usize - 1)
                    .filter(|_| !is_undecided)
                    .map(|&it| self.bout_line(it)),
            );
            let ballots = round.ballots.iter().filter(|it| it.round == number);
            let ballots = Vec::from_iter(
                ballots.map(|it| format!("{} → {}", name(it.voter), name(it.choice))),
            )
            .join(", ");
            lines.extend(
                (!ballots.is_empty())
                    .then(|| Tone::Faint.of(say!(words, "remark-votes", votes = ballots)).into()),
            );
            let said = round.statements.iter().filter(|it| it.round == number);
            lines.extend(said.map(|it| Line::from(words.statement(self.view, it))));
        }
        lines
    }
}
