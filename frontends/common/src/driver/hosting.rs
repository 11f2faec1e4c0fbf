//! The host's part of a game with other people: starting it, and playing its guests' orders.

use tomlquest_bots::Company;
use tomlquest_engine::game::{Game, SeatId, Seating};

use super::party::Party;
use super::session::{Session, fresh_seed};
use super::{Driver, Reply};
use crate::net::{News, Order};
use crate::words::{Language, Words, say};

/// Where ticks are further apart than this, the other seats are shown an order at once.
const LONGEST_DELAY_MS: u32 = 100;

impl Driver {
    pub(super) fn choose_game(&mut self, seating: Seating) -> Result<(), String> {
        let song = seating.song.map(|song| self.pack().songs.key(song).to_owned());
        match (&mut self.party, seating.suits(self.session.game.pack())) {
            (Some(Party::Host(host)), true) => host.choose(song, seating.seats),
            _ => {
                return Err(match &self.session.game.pack().showdown {
                    Some(showdown) => say!(
                        self.words,
                        "party-seat-range",
                        fewest = *showdown.seat_range.start(),
                        most = *showdown.seat_range.end()
                    ),
                    None => self.words.say("party-no-such-game"),
                });
            }
        }
        Ok(())
    }

    pub(super) fn start_together(&mut self) -> Result<Reply, String> {
        let lobby = self.lobby().unwrap_or_default();
        self.scribe().why_not_start(&lobby).map_or(Ok(()), Err)?;
        let mut seating =
            Seating::new(lobby.seats, lobby.song.and_then(|id| self.pack().songs.find(&id)));
        if seating.song.is_none() {
            let key = seating.secret.insert([0; 32]);
            getrandom::fill(key)
                .map_err(|error| say!(self.words, "party-no-secret", cause = error.to_string()))?;
        }
        let seed = self.options.seed.unwrap_or_else(fresh_seed);
        self.seat_game(seed, seating)?;
        self.session.company = Company::after(lobby.members.len(), self.view(), seed);
        if let Some(Party::Host(host)) = &mut self.party {
            host.begin();
            host.show(&self.session.game, |_| true);
            self.words.set_names(host.names());
        }
        let warnings = self.record_seated_game(seating).into_iter().collect();
        Ok(Reply { warnings, ..self.begin_together() })
    }

    /// Replaces the game in play with a new one of several seats.
    pub(crate) fn seat_game(&mut self, seed: u64, seating: Seating) -> Result<(), String> {
        let game = Game::with_seats(self.pack().clone(), seed, seating)
            .map_err(|error| error.to_string())?;
        self.replace_session(Session::resume(
            game,
            self.session.loaded.clone(),
            self.session.origin.clone(),
            None,
        ));
        Ok(())
    }

    pub(super) fn begin_together(&mut self) -> Reply {
        self.welcome();
        self.options.bot.into_iter().for_each(|bot| _ = self.start_bot(Some(bot)));
        Reply { is_another_game: true, ..Reply::default() }
    }

    pub(super) fn listen_to_guests(&mut self) -> Option<Reply> {
        let Some(Party::Host(host)) = &mut self.party else { return None };
        let news =
            Some(host.listen(&self.words.say("party-guest"))).filter(|news| !news.is_empty())?;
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
        if let Some(Party::Host(host)) = &mut self.party {
            host.settle(changes_lobby);
        }
        Some(reply)
    }

    pub(super) fn went(&self, name: &str, why: &crate::net::Parting) -> String {
        let said = match why {
            crate::net::Parting::Closed => say!(self.words, "party-left", name = name),
            _ => say!(self.words, "party-dropped", name = name, why = self.words.parting(why)),
        };
        let is_taken_over = self.is_ticking() && self.view().round().is_some();
        if is_taken_over {
            format!("{said} {}", self.words.say("party-bot-takes-over"))
        } else {
            said
        }
    }

    fn obey(&mut self, seat: SeatId, order: Order) -> Reply {
        let played = self.apply_as(seat, order.command(), order.is_foreseen());
        let (game, refusal) = (&self.session.game, played.as_ref().err().copied());
        let is_slow =
            game.view(seat).pace().is_none_or(|pace| pace.per_ms / pace.ticks > LONGEST_DELAY_MS);
        if let Some(Party::Host(host)) = &mut self.party {
            // A step that loses a race is not worth a word.
            let told = refusal.filter(|_| !matches!(order, Order::Move(_)));
            let kept = &mut self.guests_words;
            host.acknowledge(
                seat,
                told.map(|refusal| {
                    move |language: Language| {
                        guests_words(kept, language).refusal(game.view(seat), refusal)
                    }
                }),
            );
            host.show(game, |other| other == seat || is_slow);
        }
        self.logged(played.unwrap_or_default())
    }
}

/// Kept, since a guest may be refused many times a second.
fn guests_words(kept: &mut Vec<Words>, language: Language) -> &Words {
    let index = kept.iter().position(|words| words.language() == language).unwrap_or_else(|| {
        kept.push(Words::new(language));
        kept.len() - 1
    });
    &kept[index]
}
