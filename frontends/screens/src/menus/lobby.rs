//! Where people gather before a game together.

use tomlquest_engine::game::Seating;

use crate::prompt::{Request, Together};
use crate::together::Lobby;
use crate::words::{Line, Tone, say};
use crate::{Body, Entry, Row, Screen, Scribe};

const LOG_LINES: usize = 3;

impl Scribe<'_> {
    fn is_host(&self) -> bool {
        self.around.meeting.is_some_and(|meeting| meeting.invitation.is_some())
    }

    /// Each song, and the showdown at each size that has room for those who are there.
    fn games(&self, lobby: &Lobby) -> Vec<Seating> {
        let sizes = self
            .pack
            .showdown
            .iter()
            .flat_map(|showdown| showdown.seat_range.clone())
            .filter(|&seats| seats as usize >= lobby.members.len());
        sizes
            .map(|seats| Seating::new(seats, None))
            .chain(self.pack.songs.ids().map(|song| Seating::new(1, Some(song))))
            .collect()
    }

    pub fn why_not_start(&self, lobby: &Lobby) -> Option<String> {
        let waiting: Vec<&str> = lobby
            .members
            .iter()
            .filter(|member| !member.is_ready)
            .map(|member| member.name.as_str())
            .collect();
        match lobby.members.len() {
            1 if lobby.song.is_some() => Some(self.words.say("lobby-nobody")),
            _ => (!waiting.is_empty())
                .then(|| say!(self.words, "lobby-not-ready", names = waiting.join(", "))),
        }
    }

    fn invitation(&self) -> Vec<Line> {
        let Some((address, code)) = self.around.meeting.and_then(|meeting| meeting.invitation)
        else {
            return Vec::new();
        };
        let code = code.map(|code| format!(" --code {code}")).unwrap_or_default();
        let (id, address) = match address.ip() {
            ip if ip.is_loopback() => ("lobby-loopback", address.to_string()),
            ip if ip.is_unspecified() => (
                "lobby-anywhere",
                format!("{}:{}", self.words.say("lobby-own-address"), address.port()),
            ),
            _ => ("lobby-anywhere", address.to_string()),
        };
        vec![
            self.words.say(id).into(),
            Tone::Strong.of(format!("`tomlquest join {address}{code}`")).into(),
        ]
    }

    pub fn lobby<'l>(
        &self,
        lobby: &Lobby,
        log: impl DoubleEndedIterator<Item = &'l Line>,
    ) -> Screen {
        let (words, song) =
            (self.words, lobby.song.as_ref().and_then(|id| self.pack.songs.find(id)));
        let bots = lobby.seats.saturating_sub(lobby.members.len() as u32);
        let game = song.map_or_else(
            || say!(words, "lobby-showdown", seats = lobby.seats, bots = bots),
            |song| say!(words, "lobby-song", name = words.name(&self.pack[song].about)),
        );
        let row = |(index, member): (usize, &crate::together::Member)| {
            let state = match (index, member.is_ready) {
                (0, _) => Tone::Plain.of(words.say("party-host")),
                (_, true) => Tone::Good.of(words.say("lobby-ready")),
                _ => Tone::Faint.of(words.say("lobby-waiting")),
            };
            Row {
                icon: None,
                cells: vec![
                    if index == lobby.own {
                        Tone::Strong.of(format!("{} ←", member.name))
                    } else {
                        Tone::Plain.of(&member.name)
                    },
                    state,
                ],
            }
        };
        let together = |id, request| self.labelled(id, Request::Together(request));
        let mut menu = if self.is_host() {
            let games = self.games(lobby);
            let next = games
                .iter()
                .skip_while(|game| {
                    game.song != song || (song.is_none() && game.seats != lobby.seats)
                })
                .nth(1)
                .or(games.first());
            let other = next.filter(|_| games.len() > 1).map(|&next| {
                together(
                    if next.song.is_some() { "lobby-other-song" } else { "lobby-other-size" },
                    Together::Choose(next),
                )
            });
            [Entry {
                refusal: self.why_not_start(lobby),
                ..together("lobby-start", Together::Start(None))
            }]
            .into_iter()
            .chain(other)
            .collect()
        } else {
            let is_ready = lobby.members[lobby.own].is_ready;
            vec![together(
                if is_ready { "lobby-unready" } else { "lobby-get-ready" },
                Together::Ready(!is_ready),
            )]
        };
        menu.push(self.labelled("menu-leave", Request::Title(None)));
        let said: Vec<&Line> = log.rev().take(LOG_LINES).collect();
        Screen {
            title: say!(words, "title-lobby", name = words.name(&self.pack.about)),
            body: Body::Lobby {
                invitation: [self.invitation(), vec![game.into()]].concat(),
                members: lobby.members.iter().enumerate().map(row).collect(),
                chat: said.into_iter().rev().cloned().collect(),
            },
            menu,
            ..Screen::default()
        }
    }

    /// What a player can do once a game with other people is over. Nothing, for one alone.
    pub(crate) fn after_together(&self) -> Vec<Entry> {
        let lobby =
            self.is_host().then(|| self.labelled("lobby-back", Request::Together(Together::Lobby)));
        lobby
            .into_iter()
            .chain(self.around.meeting.map(|_| self.labelled("menu-leave", Request::Title(None))))
            .collect()
    }

    pub(crate) fn awaiting_host(&self) -> Option<Line> {
        self.around
            .meeting
            .filter(|_| !self.is_host())
            .map(|_| Tone::Faint.of(self.words.say("lobby-awaiting-host")).into())
    }
}
