//! The rounds of a showdown: phases, camps, votes, duels and victory.

use crate::pack::{Activity, Id, Opening, PhaseId, Pos, TeamId, TerrainId};
use crate::rules::{Rules, Situation};
use crate::sorting::Sort;
use crate::state::{
    Ballot, Bout, Camp, Event, Outcome, Round, SeatId, Secrets, TICKS_PER_TURN, Victory,
};
use crate::world::{Dice, Presence, nearest_free_tile};

impl Situation<'_> {
    pub fn seats_out(&self) -> usize {
        self.state.round.as_ref().map_or(0, |round| round.fallen.len())
    }

    pub fn last_opponent(&self) -> Option<SeatId> {
        self.state.round.as_ref()?.last_opponent(self.seat)
    }
}

impl Rules<'_> {
    pub fn begin_showdown(&mut self, secrets: Dice) {
        self.state.round = Some(Round {
            number: 0,
            phase: PhaseId::from_index(0),
            ends_on: 0,
            camps: Default::default(),
            bouts: Vec::new(),
            is_duelling: false,
            fallen: Vec::new(),
            winner: None,
            victory: None,
            statements: Vec::new(),
            ballots: Vec::new(),
            votes: Vec::new(),
            firing: Vec::new(),
            secrets: vec![Secrets::default(); self.state.players.len()],
        });
        self.deal_roles(secrets);
        self.for_each_seat(|rules| {
            rules.set_out();
            let role = rules.situation().secrets().role;
            role.into_iter().for_each(|role| {
                rules.apply(&rules.pack[role].on_start, rules.cause(rules.actor()))
            });
        });
        self.begin_phase(PhaseId::from_index(0));
        self.for_each_seat_in(Self::settle);
    }

    fn with_round(&mut self, change: impl FnOnce(&mut Round)) {
        self.state.round.as_mut().map(change);
    }

    fn seats_in(&self) -> Vec<SeatId> {
        self.state
            .seats()
            .filter(|&seat| self.state.round.as_ref().is_some_and(|round| !round.is_out(seat)))
            .collect()
    }

    /// Does something as each seat that is still in.
    pub fn for_each_seat_in(&mut self, mut act: impl FnMut(&mut Self)) {
        self.for_each_seat(|rules| {
            if rules.state.round.as_ref().is_none_or(|round| !round.is_out(rules.seat)) {
                act(rules);
            }
        });
    }

    fn begin_phase(&mut self, phase: PhaseId) {
        let (record, turn) = (&self.pack[phase], self.state.clock.turn());
        self.with_round(|round| {
            (round.phase, round.ends_on, round.number) = (
                phase,
                turn + u64::from(record.turns),
                round.number.saturating_add((phase.index() == 0).into()),
            )
        });
        match record.begins {
            Some(Opening::Deal) => self.deal_camps(),
            Some(Opening::Duel) => self.call_duellists(),
            None => {}
        }
        self.tell_all(Event::PhaseBegun { phase });
        self.for_each_seat_in(|rules| rules.apply(&record.on_start, rules.cause(rules.actor())));
    }

    /// Two or more: those of a terrain, or else the middle of the zone.
    fn tiles_of(&self, terrain: Option<TerrainId>) -> Vec<Pos> {
        let map = self.state.world.map(self.pack.player.start);
        let tiles: Vec<Pos> =
            map.size().positions().filter(|&pos| Some(map[pos].terrain) == terrain).collect();
        if tiles.len() >= 2 {
            tiles
        } else {
            vec![Pos::new(map.size().width / 2, map.size().height / 2); 2]
        }
    }

    fn deal_camps(&mut self) {
        let (mut pile, mut places) = (
            self.seats_in(),
            self.tiles_of(self.pack.showdown.as_ref().and_then(|showdown| showdown.camps_at)),
        );
        let Some(round) = &mut self.state.round else { return };
        // They move on, where there are places enough.
        if places.len() >= 4 {
            places.retain(|&pos| round.camps.iter().all(|camp| camp.pos != pos));
        }
        let dice = &mut self.state.moves;
        let larger = pile.len() / 2 + usize::from(pile.len() % 2 == 1 && dice.chance(50));
        let mut first: Vec<SeatId> = (0..larger).filter_map(|_| dice.draw(&mut pile)).collect();
        first.sort();
        pile.sort();
        round.camps = [first, pile]
            .map(|seats| Camp { pos: dice.draw(&mut places).unwrap_or_default(), seats });
        // The first camp is the one on the left, as its duellist is.
        round.camps.order_by(|camp| (camp.pos.x, camp.pos.y));
        round.votes.clear();
        round.is_duelling = false;
        self.gather(&[]);
    }

    /// Stands some seats at their places, and the others around their camps.
    fn gather(&mut self, placed: &[(SeatId, Pos)]) {
        let camps = self.state.round.iter().flat_map(|round| &round.camps);
        let others = camps
            .flat_map(|camp| camp.seats.iter().map(|&seat| (seat, camp.pos)))
            .filter(|(seat, _)| placed.iter().all(|(other, _)| other != seat));
        let all: Vec<(SeatId, Pos)> = placed.iter().copied().chain(others).collect();
        all.iter().for_each(|&(seat, _)| self.lift(seat));
        for (seat, pos) in all {
            let (map, actor) =
                (self.state.world.map(self.pack.player.start), self.state.player(seat).actor);
            if let Some(pos) = Some(pos)
                .filter(|&pos| map[pos].is_free())
                .or_else(|| nearest_free_tile(map, pos, |pos| map[pos].is_free()))
            {
                self.state.world.edit(actor).pos = pos;
                self.state.world.set_presence(actor, Presence::Here);
            }
        }
    }

    fn lift(&mut self, seat: SeatId) {
        if self.state.actor(seat).presence == Presence::Here {
            self.state.world.set_presence(self.state.player(seat).actor, Presence::Gone);
        }
    }

    /// A vote takes the place of the seat's last, and only its camp is told.
    pub fn vote(&mut self, choice: SeatId) {
        let voter = self.seat;
        let Some(round) = &mut self.state.round else { return };
        round.votes.retain(|&(other, _)| other != voter);
        round.votes.push((voter, choice));
        for &seat in round.camp_of(voter).iter().flat_map(|&camp| &round.camps[camp].seats) {
            self.events.push(Some(seat), Event::Voted { voter, choice });
        }
    }

    /// A tie is drawn by lot, and so is a camp's duellist when nobody has voted.
    fn call_duellists(&mut self) {
        let mut marks =
            self.tiles_of(self.pack.showdown.as_ref().and_then(|showdown| showdown.duel_at));
        marks.order_by(|pos| (pos.x, pos.y));
        let Some(round) = &mut self.state.round else { return };
        let votes_for = |seat: SeatId| {
            round
                .votes
                .iter()
                .filter(|&&(voter, choice)| choice == seat && !round.is_out(voter))
                .count()
        };
        let chosen = round.camps.each_ref().map(|camp| {
            let most = camp.seats.iter().map(|&seat| votes_for(seat)).max();
            let tied: Vec<SeatId> =
                camp.seats.iter().copied().filter(|&seat| Some(votes_for(seat)) == most).collect();
            // One draw however many are tied, so that the stream says nothing of the votes.
            tied.get(((u64::from(self.state.moves.bits()) * tied.len() as u64) >> 32) as usize)
                .copied()
        });
        round.is_duelling = false;
        let counted = round.votes.iter().filter(|_| self.pack.has_talk());
        round.ballots.extend(counted.map(|&(voter, choice)| Ballot {
            round: round.number,
            voter,
            choice,
        }));
        if let [Some(first), Some(second)] = chosen {
            round.bouts.push(Bout { seats: [first, second], fired: [false; 2] });
            round.is_duelling = true;
            self.gather(&[(first, marks[0]), (second, marks[marks.len() - 1])]);
            self.tell_all(Event::Called { seats: [first, second] });
        }
    }

    /// It lands on the next tick, with any other.
    pub fn fire(&mut self) {
        let seat = self.seat;
        for &(counter, count) in self.pack.showdown.iter().flat_map(|showdown| &showdown.shot) {
            self.change_counter(counter, |left| left.saturating_sub(count));
        }
        self.with_round(|round| round.firing.push(seat));
    }

    fn land_shots(&mut self) {
        let Some(round) = &mut self.state.round else { return };
        let (firing, Some(bout)) = (std::mem::take(&mut round.firing), round.bouts.last_mut())
        else {
            return;
        };
        if firing.is_empty() {
            return;
        }
        bout.fired = bout.seats.map(|seat| firing.contains(&seat));
        let bout = *bout;
        if self.pack[round.phase].allows.contains(&Activity::Fire) {
            round.ends_on = 0;
        }
        let shots = || {
            (0..2)
                .filter(|&index| bout.fired[index])
                .map(|index| (bout.seats[index], bout.seats[1 - index]))
        };
        shots().for_each(|(seat, target)| self.tell_all(Event::Shot { seat, target }));
        shots().for_each(|(_, target)| self.put_out(target));
    }

    fn put_out(&mut self, seat: SeatId) {
        let Some(round) = self.state.round.as_mut().filter(|round| !round.is_out(seat)) else {
            return;
        };
        round.fallen.push(seat);
        round.camps.iter_mut().for_each(|camp| camp.seats.retain(|&other| other != seat));
        let actor = self.state.player(seat).actor;
        self.lift(seat);
        self.forget_statuses(actor);
        self.tell_all(Event::WentOut { seat });
    }

    /// In a showdown, a seat that would lose is out, and one that would win does so for its team.
    pub fn end_showdown_for(&mut self, seat: SeatId, outcome: Outcome) {
        match outcome {
            Outcome::Won => self.conclude(self.state.team_of(self.pack, seat)),
            Outcome::Lost => self.put_out(seat),
        }
    }

    fn conclude(&mut self, winner: Option<TeamId>) {
        if self.player().outcome.is_some() {
            return;
        }
        self.with_round(|round| round.winner = winner);
        self.reveal_all();
        self.for_each_seat(|rules| {
            let outcome =
                if winner.is_some() && rules.state.team_of(rules.pack, rules.seat) == winner {
                    Outcome::Won
                } else {
                    Outcome::Lost
                };
            rules.player().outcome = Some(outcome);
            rules.tell(Event::Ended { outcome });
        });
    }

    /// A score wins at any time. Heads are counted between rounds, so that the last duel is seen to its end.
    fn winner(&self, counts_heads: bool) -> Option<(TeamId, Victory)> {
        let (pack, left) = (self.pack, if counts_heads { self.seats_in() } else { Vec::new() });
        pack.teams.ids().find_map(|id| {
            let (team, own) = (
                &pack[id],
                left.iter().filter(|&&seat| self.state.team_of(pack, seat) == Some(id)).count(),
            );
            let target = team.wins_at_score.at(self.state.players.len() as u32);
            let ways = [
                (
                    Victory::LastStanding,
                    counts_heads && team.wins_last_standing && own == left.len(),
                ),
                (Victory::Parity, team.wins_at_parity && own > 0 && 2 * own >= left.len()),
                (
                    Victory::Score,
                    target.is_some_and(|target| self.state.score_of(pack, id) >= target),
                ),
            ];
            ways.into_iter().find_map(|(way, holds)| holds.then_some((id, way)))
        })
    }

    /// A turn for all the seats, in which no creature acts.
    fn tick_for_all(&mut self) {
        self.state.clock.now = self.state.clock.now.saturating_add(TICKS_PER_TURN);
        self.for_each_seat_in(|rules| rules.stand(rules.actor()));
        self.for_each_seat_in(Self::refill_gauges);
        self.bear_statuses(|_| true);
        self.count_down_the_day();
        self.ring_due_alarms();
        self.for_each_seat_in(Self::settle);
    }

    /// The scene's tick.
    pub fn tick_showdown(&mut self) {
        self.land_shots();
        self.tick_for_all();
        let Some(round) =
            self.state.round.as_ref().filter(|_| self.state.player(self.seat).outcome.is_none())
        else {
            return;
        };
        let next = (self.state.clock.turn() >= round.ends_on)
            .then(|| PhaseId::from_index((round.phase.index() + 1) % self.pack.phases.len()));
        let is_new_round = next.is_some_and(|phase| phase.index() == 0);
        match (self.winner(is_new_round), next) {
            (None, Some(phase)) if !is_new_round || self.seats_in().len() > 1 => {
                self.begin_phase(phase)
            }
            (None, None) => {}
            (winner, _) => {
                self.with_round(|round| round.victory = winner.map(|(_, way)| way));
                self.conclude(winner.map(|(team, _)| team));
            }
        }
    }
}
