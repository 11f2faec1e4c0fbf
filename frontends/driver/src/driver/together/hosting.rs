//! The host's part: opening the door, starting a game, and playing its guests' orders.

use std::io;

use tomlquest_bots::Company;
use tomlquest_engine::game::{Game, SeatId, Seating};
use tomlquest_engine::pack::Id;
use tomlquest_screens::prompt::{Request, Together, echo};
use tomlquest_screens::together::{Hosting, USUAL_PORT};
use tomlquest_screens::words::say;

use crate::library::{Origin, PackChoice};
use crate::play::Session;
use crate::recording::Beginning;
use crate::reply::Stop;
use crate::together::{Host, News, Order};
use crate::{Driver, Reply};

/// Where ticks are further apart than this, the other seats are shown an order at once.
const LONGEST_DELAY_MS: u32 = 100;

impl Driver {
    fn why_nothing_to_host(&self) -> String {
        let library = &self.options.library;
        let can_be_hosted = |id: &String| {
            library.load(&PackChoice::new(id, [])).is_ok_and(|loaded| loaded.pack.has_seats())
        };
        let ids = library.list().into_iter().map(|(heading, _)| heading.id);
        let others = ids.filter(can_be_hosted).collect::<Vec<_>>().join(", ");
        say!(
            self.words,
            "party-nothing-to-host",
            name = self.words.name(&self.pack().about),
            others = others
        )
    }

    pub(super) fn host(&mut self, hosting: Hosting, is_sure: bool) -> Result<Reply, Stop> {
        if !self.can_host() {
            return Err(self.why_nothing_to_host().into());
        }
        let reply = self.keeper().set_aside(
            Request::Together(Together::Host(hosting.clone())),
            None,
            is_sure,
        )?;
        let (mut loaded, mut origin) = self.session.terms();
        if let Some(id) = hosting.at_difficulty.clone().filter(|id| *id != self.pack().difficulty) {
            origin.difficulty = Some(id);
            loaded = self.options.library.reload(&origin, None)?;
            origin = Origin::of(&loaded, origin.settings);
        }
        let network =
            self.options.outside.network.as_deref().ok_or(io::ErrorKind::Unsupported.into());
        let (name, wake) = (self.words.say("party-host"), self.party.wake());
        let host = network.and_then(|it| Host::open(it, &hosting, &loaded, &origin, &name, wake));
        let address = hosting.listen.unwrap_or_else(|| format!("127.0.0.1:{USUAL_PORT}"));
        let host = host.map_err(|error| {
            say!(
                self.words,
                "party-cannot-listen",
                address = echo(&address),
                cause = error.to_string()
            )
        })?;
        self.enter_lobby((loaded, origin))?;
        self.party.become_host(host);
        Ok(Reply { is_another_game: true, ..reply })
    }

    pub(super) fn choose_game(&mut self, seating: Seating) -> Result<(), String> {
        let pack = self.session.pack();
        if let Some(host) = self.party.host_mut().filter(|_| seating.suits(pack)) {
            host.choose(seating.song.map(|song| pack.songs.key(song).to_owned()), seating.seats);
            return Ok(());
        }
        Err(match pack.showdown.as_ref().map(|showdown| &showdown.seat_range) {
            Some(seats) => {
                say!(self.words, "party-seat-range", fewest = *seats.start(), most = *seats.end())
            }
            None => self.words.say("party-no-such-game"),
        })
    }

    pub(super) fn start_together(&mut self) -> Result<Reply, String> {
        let (lobby, machine) = (self.lobby().unwrap_or_default(), &self.options.outside.machine);
        self.scribe().why_not_start(&lobby).map_or(Ok(()), Err)?;
        let mut seating =
            Seating::new(lobby.seats, lobby.song.and_then(|id| self.pack().songs.find(&id)));
        if seating.song.is_none() {
            let dealt = machine.fill_random(seating.secret.insert([0; 32]));
            dealt
                .map_err(|error| say!(self.words, "party-no-secret", cause = error.to_string()))?;
        }
        let seed = self.options.seed.unwrap_or_else(|| Session::fresh_seed(&**machine));
        self.seat_game(seed, seating)?;
        self.session.company = Company::after(lobby.members.len(), self.view(), seed);
        if let Some(host) = self.party.host_mut() {
            host.begin();
            host.show(&self.session.game, |_| true);
            self.words.set_names(host.names());
        }
        let warnings = self.record(Beginning::Seated(seating)).into_iter().collect();
        Ok(Reply { warnings, ..self.begin_together() })
    }

    /// Replaces the game in play with a new one of several seats.
    pub(crate) fn seat_game(&mut self, seed: u64, seating: Seating) -> Result<(), String> {
        let game = Game::with_seats(self.pack().clone(), seed, seating)
            .map_err(|error| error.to_string())?;
        self.replace_session(Session::resume(
            game,
            self.session.terms(),
            None,
            &self.options.outside.machine,
        ));
        Ok(())
    }

    pub(super) fn listen_to_guests(&mut self) -> Option<Reply> {
        let (host, now) = (self.party.host_mut()?, self.options.outside.machine.uptime());
        let news = Some(host.listen(&self.words.say("party-guest"), now))
            .filter(|news| !news.is_empty())?;
        let changes_lobby = news.iter().any(|news| !matches!(news, News::Chat(..)));
        let mut reply = Reply::default();
        for news in news {
            let next = match news {
                News::Order(seat, order) => self.obey(seat, order),
                News::Chat(seat, text) => self.relay_chat(seat, &text),
                News::Came(name) => {
                    self.logged(Reply::remarking(say!(self.words, "party-came", name = name)))
                }
                News::Went(name, why, seat) => {
                    let session = &mut self.session;
                    seat.into_iter().for_each(|seat| {
                        session.company.take_over(
                            seat,
                            session.game.view(seat),
                            session.game.seed(),
                        )
                    });
                    self.logged(Reply::remarking(self.went(&name, &why)))
                }
                News::Readiness => Reply::default(),
            };
            reply.absorb(next);
        }
        if let Some(host) = self.party.host_mut() {
            host.settle(changes_lobby);
        }
        Some(reply)
    }

    fn obey(&mut self, seat: SeatId, order: Order) -> Reply {
        let played = self.apply_as(seat, order.command(), order.is_foreseen());
        let (game, refusal) = (&self.session.game, played.as_ref().err().copied());
        let is_slow =
            game.view(seat).pace().is_none_or(|pace| pace.per_ms / pace.ticks > LONGEST_DELAY_MS);
        if let Some(host) = self.party.host_mut() {
            // A step that loses a race is not worth a word.
            host.acknowledge(game.view(seat), refusal.filter(|_| !matches!(order, Order::Move(_))));
            host.show(game, |other| other == seat || is_slow);
        }
        self.logged(played.unwrap_or_default())
    }

    /// In the lobby everyone hears it.
    pub(super) fn relay_chat(&mut self, from: SeatId, text: &str) -> Reply {
        let Some(host) = self.party.host() else { return Reply::default() };
        let hears = |seat: SeatId| self.menus.is_at_title || self.view().hears(seat, from);
        let name = host.names().swap_remove(from.index());
        host.relay(&name, text, hears);
        if hears(self.session.seat) { self.hear_chat(&name, text) } else { Reply::default() }
    }
}
