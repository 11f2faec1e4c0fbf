//! A showdown as one seat sees it: the phase, the camps, what it knows, and the end.

use tomlquest_engine::game::{Bout, Clue, Command, Outcome, Round, SeatId, Victory};
use tomlquest_engine::pack::{Activity, CounterId, Pos};

use crate::prompt::{Request, Sheet, Submenu, Topic};
use crate::words::{Line, Tone, say};
use crate::{Body, Entry, Gauge, GaugeKind, Goal, Group, Icon, Panel, Row, Screen, Scribe, Status};

impl Scribe<'_> {
    fn seat_name(&self, seat: SeatId) -> &str {
        self.words.seat_name(self.view, seat)
    }

    /// A seat's role, if the player knows it.
    pub fn badge_of(&self, seat: SeatId) -> Option<Icon> {
        let secrets = self.view.secrets();
        if seat == self.view.seat() { secrets.role } else { secrets.role_of(seat) }.map(Icon::Role)
    }

    /// The tile that a map should show: the player's, unless there is a duel to watch.
    pub fn focus(&self) -> Pos {
        let place = |seat| self.view.world()[self.view.actor_of(seat)].pos;
        self.view.round().and_then(Round::bout).map_or(self.view.actor().pos, |bout| {
            let [first, second] = bout.seats.map(place);
            Pos::new(first.x.midpoint(second.x), first.y.midpoint(second.y))
        })
    }

    /// Who the player is, what that asks of them, and whom they know.
    pub fn briefing(&self) -> Line {
        let (words, secrets) = (self.words, self.view.secrets());
        let Some(role) = secrets.role.map(|role| &self.pack[role]) else { return Line::default() };
        let own = Tone::Strong.of(say!(
            words,
            "showdown-you-are",
            name = self.seat_name(self.view.seat()),
            role = words.name(&role.about)
        ));
        let aims =
            [&role.about, &self.pack[role.team].about].map(|about| words.text(&about.description));
        let rivals =
            self.pack.teams.iter().filter(|&(id, _)| id != role.team).filter_map(|(_, team)| {
                let target = team.wins_at_score.at(self.view.seats().count() as u32)?;
                let team = words.name(&team.about);
                Some(Tone::Plain.of(say!(
                    words,
                    "showdown-rivals-score",
                    team = team,
                    target = target
                )))
            });
        let clues = secrets.clues.iter().map(|&clue| Tone::Warning.of(words.clue(self.view, clue)));
        Line(
            [own]
                .into_iter()
                .chain(
                    aims.into_iter().filter(|aim| !aim.is_empty()).map(|aim| Tone::Plain.of(aim)),
                )
                .chain(rivals)
                .chain(clues)
                .collect(),
        )
    }

    pub(crate) fn showdown_goal(&self) -> Option<Goal> {
        let (round, seat) = (self.view.round()?, self.view.seat());
        let aim = match round.bout() {
            _ if round.is_out(seat) => self.words.say("showdown-watch"),
            _ if let Some(asker) = self.unanswered(round) => {
                say!(self.words, "showdown-answer", name = self.seat_name(asker))
            }
            Some(Bout { seats: [first, second], fired: [false, false], .. })
                if seat != first && seat != second =>
            {
                say!(
                    self.words,
                    "did-call",
                    first = self.seat_name(first),
                    second = self.seat_name(second)
                )
            }
            _ => self.words.text(&self.pack[round.phase].about.description).to_owned(),
        };
        (!aim.is_empty()).then(|| Goal {
            aim,
            step: String::new(),
            command: None,
            request: None,
            target: None,
        })
    }

    pub(crate) fn showdown_status(&self, round: &Round) -> Status {
        let (words, player, phase) = (self.words, self.view.player(), &self.pack[round.phase]);
        let left = round.ends_on.saturating_sub(self.view.turn()).min(phase.turns.into()) as u32;
        let reading = format!(
            "{} s",
            left.div_ceil(self.pack.clock.map_or(1, |clock| clock.turns_per_second))
        );
        let timer = Gauge {
            kind: GaugeKind::Experience,
            label: words.name(&phase.about).to_owned(),
            value: left,
            max: phase.turns,
            reading,
        };
        let role = self
            .view
            .secrets()
            .role
            .map(|role| (Icon::Role(role), words.name(&self.pack[role].about).to_owned()));
        let shots =
            self.pack.showdown.iter().flat_map(|showdown| &showdown.shot).map(|&(id, _)| {
                (
                    Icon::Counter(id),
                    format!("{} {}", words.name(&self.pack[id].about), player.powers[id]),
                )
            });
        let points = self.pack.showdown.as_ref().and_then(|it| it.points);
        let no_points = points.filter(|&it| player.bag.count(it) == 0);
        let no_points = no_points.map(|it| (Icon::Item(it), format!("{} 0", self.item_name(it))));
        let target = self.view.secrets().role.and_then(|role| {
            self.pack[self.pack[role].team].wins_at_score.at(self.view.seats().count() as u32)
        });
        let score = self.view.secrets().team_score.zip(target).map(|(score, target)| {
            say!(words, "showdown-team-score", score = score, target = target)
        });
        Status {
            gauges: vec![timer],
            facts: score
                .into_iter()
                .chain([say!(words, "showdown-round", number = round.number)])
                .collect(),
            purse: player.bag.purse().iter().map(|stack| self.slot(stack, Vec::new())).collect(),
            counts: Vec::new(),
            statuses: role
                .into_iter()
                .chain(shots)
                .chain(no_points)
                .chain(self.statuses(player.actor))
                .collect(),
        }
    }

    /// A name, and then its role if that is known or claimed, and a dot for each vote.
    fn seat_row(&self, seat: SeatId) -> Row {
        let name = if seat == self.view.seat() {
            Tone::Strong.of(format!("{} ←", self.seat_name(seat)))
        } else {
            Tone::Plain.of(self.seat_name(seat))
        };
        let role =
            self.view.secrets().role_of(seat).map(|role| self.words.name(&self.pack[role].about));
        let claim = self.view.round().and_then(|round| round.claim_of(seat));
        let claim = claim.map(|role| format!("{}?", self.words.name(&self.pack[role].about)));
        let role = role.map(str::to_owned).or(claim);
        let votes = "●".repeat(self.view.votes().filter(|&(_, choice)| choice == seat).count());
        let note = Tone::Warning.of(format!("{} {votes}", role.unwrap_or_default()).trim());
        Row { icon: Some(self.icon_of(self.view.actor_of(seat))), cells: vec![name, note] }
    }

    fn camps(&self, round: &Round) -> Vec<Group> {
        let own = round.camp_of(self.view.seat());
        let group = |title: String, seats: &[SeatId]| Group {
            title,
            rows: seats.iter().map(|&seat| self.seat_row(seat)).collect(),
        };
        let camps = round.camps.iter().enumerate().map(|(index, camp)| {
            let title = match own {
                Some(own) => self.words.say(if own == index {
                    "showdown-own-camp"
                } else {
                    "showdown-other-camp"
                }),
                None => say!(self.words, "showdown-camp", number = index + 1),
            };
            group(title, &camp.seats)
        });
        let out = (!round.fallen.is_empty())
            .then(|| group(self.words.say("showdown-out"), &round.fallen));
        camps.chain(out).collect()
    }

    pub(crate) fn showdown(&self, round: &Round) -> Screen {
        let choices = self.view.choices();
        let steps = choices
            .iter()
            .filter(|choice| matches!(choice.command, Command::Move(_)))
            .map(|&choice| Entry { icon: None, ..self.entry(choice) });
        let (is_out, allows) = (round.is_out(self.view.seat()), |activity| {
            self.pack[round.phase].allows.contains(&activity)
        });
        let opener = |id, submenu, activity| {
            let refusal = (is_out || !allows(activity))
                .then(|| self.words.say(if is_out { "no-out" } else { "no-not-in-this-phase" }));
            Entry { refusal, ..self.labelled(id, Request::Open(submenu)) }
        };
        let is_alone = self.around.meeting.is_none();
        let others = [
            Some(opener("showdown-vote", Submenu::Vote, Activity::Vote)),
            Some(opener("showdown-perks", Submenu::Perks, Activity::Buy)),
            Some(if is_out && is_alone {
                self.labelled("showdown-hurry", Request::Auto(None))
            } else {
                self.entry(self.view.choice(Command::Fire))
            }),
            Some(self.labelled("title-seats", Request::Show(Sheet::Seats))),
            is_alone.then(|| self.entry(self.view.choice(Command::Wait))),
            self.pack
                .has_talk()
                .then(|| opener(Topic::Any.heading(), Submenu::Talk(Topic::Any), Activity::Talk)),
        ];
        Screen {
            title: self.words.name(&self.pack[self.view.actor().zone].about).to_owned(),
            body: Body::Showdown { camps: self.camps(round) },
            menu: steps.chain(others.into_iter().flatten()).collect(),
            ..Screen::default()
        }
    }

    pub(crate) fn vote_entry(&self, seat: SeatId) -> Entry {
        let voters: Vec<&str> = self
            .view
            .votes()
            .filter(|&(_, choice)| choice == seat)
            .map(|(voter, _)| self.seat_name(voter))
            .collect();
        let known = self.view.round().map(|round| self.reputation(round, seat)).unwrap_or_default();
        let voters = (!voters.is_empty()).then(|| {
            Tone::Faint.of(say!(self.words, "showdown-voters", names = voters.join(", ")))
        });
        let name = self.seat_row(seat).cells.swap_remove(0).text;
        Entry {
            icon: Some(self.icon_of(self.view.actor_of(seat))),
            detail: Line(known.0.into_iter().chain(voters).collect()),
            ..Entry::new(name, Request::Play(Command::Vote(seat)))
        }
    }

    pub(crate) fn perk_entry(&self, id: CounterId) -> Entry {
        let about = &self.pack[id].about;
        let price = self
            .needs(&self.view.price_of(id))
            .into_iter()
            .map(|need| format!("{} {}", need.need, need.name));
        let label = [self.words.name(about).to_owned()]
            .into_iter()
            .chain(price)
            .collect::<Vec<_>>()
            .join(" · ");
        Entry {
            icon: Some(Icon::Counter(id)),
            detail: self.description(about).unwrap_or_default(),
            ..Entry::new(label, Request::Play(Command::Learn(id)))
        }
    }

    pub(super) fn bout_line(&self, bout: Bout) -> Line {
        let [first, second] = bout.seats.map(|seat| self.seat_name(seat));
        match bout.fired {
            [true, true] => say!(self.words, "bout-both", first = first, second = second),
            [true, false] => say!(self.words, "did-shoot", name = first, target = second),
            [false, true] => say!(self.words, "did-shoot", name = second, target = first),
            [false, false] => say!(self.words, "bout-neither", first = first, second = second),
        }
        .into()
    }

    pub(crate) fn seats_page(&self) -> Vec<Panel> {
        let Some(round) = self.view.round() else {
            return vec![Panel::Text(vec![self.words.say("no-not-in-showdown").into()])];
        };
        let is_undecided = round.bout().is_some_and(|bout| bout.fired == [false; 2]);
        let bouts =
            round.bouts.iter().rev().skip(is_undecided.into()).map(|&bout| self.bout_line(bout));
        let cards = self.pack.cards(self.view.seats().count());
        let dealt = self.pack.roles.iter().filter_map(|(id, role)| {
            let count = cards.iter().filter(|&&it| it == id).count();
            (count > 0).then(|| format!("{} ×{count}", self.words.name(&role.about)))
        });
        let dealt = say!(self.words, "showdown-dealt", roles = Vec::from_iter(dealt).join(", "));
        vec![
            Panel::Text(
                [self.briefing()]
                    .into_iter()
                    .chain((!cards.is_empty()).then(|| dealt.into()))
                    .collect(),
            ),
            Panel::Groups(self.camps(round)),
            Panel::Text(if self.pack.has_talk() { self.record(round) } else { bouts.collect() }),
        ]
    }

    pub(crate) fn showdown_ending(&self, round: &Round, outcome: Outcome) -> Screen {
        let (words, is_won) = (self.words, outcome == Outcome::Won);
        let verdict = round.winner.map_or_else(
            || words.say("showdown-draw"),
            |team| {
                say!(
                    words,
                    "showdown-winner",
                    team = words.name(&self.pack[team].about),
                    rounds = round.number
                )
            },
        );
        let how = round.victory.map(|victory| {
            words.say(match victory {
                Victory::LastStanding => "showdown-last-standing",
                Victory::Parity => "showdown-parity",
                _ => "showdown-score",
            })
        });
        let of_role = |(id, role): (_, &tomlquest_engine::pack::SecretRole)| {
            let seats = self.view.secrets().clues.iter().filter_map(|clue| {
                if let Clue::Role { seat, role } = *clue {
                    (role == id).then_some(seat)
                } else {
                    None
                }
            });
            let names: Vec<String> = seats
                .map(|seat| {
                    let lie = round
                        .claim_of(seat)
                        .filter(|&it| it != id)
                        .map(|it| words.name(&self.pack[it].about));
                    let lie = lie
                        .map(|role| format!(" ({})", say!(words, "remark-claimed", role = role)))
                        .unwrap_or_default();
                    format!(
                        "{}{}{lie}",
                        self.seat_name(seat),
                        if round.is_out(seat) { " †" } else { "" }
                    )
                })
                .collect();
            (!names.is_empty()).then(|| {
                say!(words, "named", name = words.name(&role.about), text = names.join(", ")).into()
            })
        };
        let alone = [
            self.labelled("menu-again", Request::New(None)),
            self.labelled("window-title", Request::Title(None)),
            self.labelled("menu-quit", Request::Quit),
        ];
        let record =
            self.pack.has_talk().then(|| self.labelled("title-seats", Request::Show(Sheet::Seats)));
        Screen {
            title: words.say(if is_won { "title-victory" } else { "title-defeat" }),
            portrait: self.badge_of(self.view.seat()),
            body: Body::Ending {
                is_won,
                text: [Tone::Strong.of(verdict).into()]
                    .into_iter()
                    .chain(how.map(Line::from))
                    .chain(self.pack.roles.iter().filter_map(of_role))
                    .chain(self.awaiting_host())
                    .collect(),
            },
            menu: if self.around.meeting.is_some() {
                self.after_together()
            } else {
                alone.into_iter().chain(record).collect()
            },
            ..Screen::default()
        }
    }
}
