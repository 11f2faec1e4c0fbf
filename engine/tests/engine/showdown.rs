//! The showdown, by the rules of the bundled pack.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use tomlquest_engine::game::{
    Clue, Command, Events, Game, Knowledge, Outcome, Refusal, Round, Scene, SeatId, Seating, View,
};
use tomlquest_engine::pack::{Direction, Folder, Id, Loader, Pack};
use tomlquest_engine::source::Diagnostics;
use tomlquest_engine::world::Presence;

fn load(settings: &[&str]) -> Result<Arc<Pack>, Diagnostics> {
    let folder = Folder::in_memory("sheriff", tomlquest_content::files("sheriff").unwrap());
    Ok(Loader::new(folder)
        .set(settings.iter().map(|setting| setting.parse().unwrap()))
        .load()?
        .pack)
}

struct Town(Game);

impl Town {
    fn of(seats: u32, seed: u64, settings: &[&str]) -> Self {
        Self(Game::with_seats(load(settings).unwrap(), seed, Seating::new(seats, None)).unwrap())
    }

    /// Everyone has points to spare, and phases are short.
    fn rich(seats: u32) -> Self {
        Self::of(
            seats,
            1,
            &["player.kit.points=1000", "phases.discussion.turns=5", "phases.face-off.turns=2"],
        )
    }

    fn view(&self, seat: SeatId) -> View<'_> {
        self.0.view(seat)
    }

    fn round(&self) -> &Round {
        self.view(SeatId::FIRST).round().unwrap()
    }

    fn apply(&mut self, seat: SeatId, command: Command) -> Result<(), Refusal> {
        self.0.apply(seat, command, &mut Events::default())
    }

    fn tick(&mut self) {
        self.apply(SeatId::FIRST, Command::Wait).unwrap();
    }

    fn is_over(&self) -> bool {
        matches!(self.view(SeatId::FIRST).scene(), Scene::Over(_))
    }

    /// To the next start of a phase, or the end of the game.
    fn until(&mut self, phase: &str) {
        let is_there = |town: &Self| town.0.pack().phases.key(town.round().phase) == phase;
        while is_there(self) && !self.is_over() {
            self.tick();
        }
        while !is_there(self) && !self.is_over() {
            self.tick();
        }
    }

    fn with_role(&self, role: &str) -> Vec<SeatId> {
        self.view(SeatId::FIRST)
            .seats()
            .filter(|&seat| self.view(seat).secrets().role == self.0.pack().roles.find(role))
            .collect()
    }

    fn buy(&mut self, seat: SeatId, perk: &str) -> Result<(), Refusal> {
        self.apply(seat, Command::Learn(self.0.pack().counters.find(perk).unwrap()))
    }

    fn points(&self, seat: SeatId) -> u64 {
        self.view(seat).player().owned(self.0.pack().items.find("points").unwrap())
    }

    /// Lets rounds go by until two are in different camps, and has them chosen for the duel.
    fn send(&mut self, seats: [SeatId; 2]) {
        while self.round().camp_of(seats[0]) == self.round().camp_of(seats[1]) {
            self.until("discussion");
        }
        seats.into_iter().for_each(|seat| self.apply(seat, Command::Vote(seat)).unwrap());
        self.until("duel");
    }

    /// And on to the next round.
    fn kill(&mut self, killer: SeatId, victim: SeatId) {
        let _ = self.buy(killer, "bullet");
        self.send([killer, victim]);
        self.apply(killer, Command::Fire).unwrap();
        self.until("discussion");
    }

    fn winner(&self) -> Option<&str> {
        self.round().winner.map(|team| self.0.pack().teams.key(team))
    }

    /// Walks a seat onto the nearest loot, and gives that.
    fn loot(&mut self, seat: SeatId) -> tomlquest_engine::world::ThingId {
        let view = self.view(seat);
        let is_loot = |thing| view.seat_of(thing).is_none();
        let route = tomlquest_engine::world::Pathfinder::default()
            .route(view.map(), view.actor().pos, is_loot)
            .unwrap();
        for &step in route.steps.iter().rev().chain([&route.facing]) {
            while matches!(self.apply(seat, Command::Move(step)), Err(Refusal::Busy(_))) {
                self.tick();
            }
        }
        route.target
    }
}

#[test]
fn roles_are_dealt_by_the_number_of_seats() {
    let dealt = [4, 7, 8, 12].map(|seats| {
        ["sheriff", "bandit", "villager"].map(|role| Town::of(seats, 1, &[]).with_role(role).len())
    });
    assert_eq!(dealt, [[1, 1, 2], [1, 1, 5], [1, 2, 5], [2, 2, 8]]);
    assert!(
        [3, 13].iter().all(|&seats| Game::with_seats(
            load(&[]).unwrap(),
            1,
            Seating::new(seats, None)
        )
        .is_err())
    );
}

#[test]
fn bandits_know_each_other_and_nobody_else_knows_anything() {
    let town = Town::of(8, 1, &[]);
    let bandits = town.with_role("bandit");
    for seat in town.view(SeatId::FIRST).seats() {
        let secrets = town.view(seat).secrets();
        let known: Vec<SeatId> =
            town.view(seat).seats().filter(|&other| secrets.role_of(other).is_some()).collect();
        assert_eq!(
            known,
            bandits
                .iter()
                .copied()
                .filter(|&other| other != seat && bandits.contains(&seat))
                .collect::<Vec<_>>()
        );
        assert_eq!(secrets.team_score.is_some(), bandits.contains(&seat));
    }
}

#[test]
fn a_new_game_gives_everyone_one_bullet_and_no_points() {
    let town = Town::of(8, 1, &[]);
    let perks = |seat| {
        town.0
            .pack()
            .counters
            .ids()
            .map(|id| town.view(seat).player().powers[id])
            .collect::<Vec<_>>()
    };
    assert!(
        town.view(SeatId::FIRST)
            .seats()
            .all(|seat| perks(seat) == [1, 0, 0] && town.points(seat) == 0)
    );
}

#[test]
fn the_living_are_dealt_into_two_even_camps_at_new_fires_each_round() {
    let (mut town, mut deals) = (Town::rich(7), BTreeSet::new());
    for _ in 0..6 {
        let before = town.round().camps.clone();
        town.until("discussion");
        let (camps, view) = (&town.round().camps, town.view(SeatId::FIRST));
        assert_eq!(camps[0].seats.len() * camps[1].seats.len(), 12);
        for camp in camps {
            assert!(
                town.0.pack().terrain.key(view.map()[camp.pos].terrain) == "campfire"
                    && before.iter().all(|old| old.pos != camp.pos)
            );
            assert!(
                camp.seats.iter().all(|&seat| town.view(seat).actor().pos.distance(camp.pos) == 1)
            );
        }
        deals.insert(camps[0].seats.clone());
    }
    assert!(deals.len() > 3);
}

#[test]
fn each_phase_allows_only_its_own_doings() {
    let (mut town, seat) = (Town::rich(8), SeatId::FIRST);
    assert_eq!(town.apply(seat, Command::Fire), Err(Refusal::NotInThisPhase));
    town.apply(seat, Command::Vote(seat)).unwrap();
    town.until("face-off");
    let commands = [Command::Fire, Command::Vote(seat), Command::Move(Direction::Up)];
    assert_eq!(
        commands.map(|command| town.apply(seat, command)),
        [Err(Refusal::NotInThisPhase); 3]
    );
    assert_eq!(town.buy(seat, "the-dead"), Err(Refusal::NotInThisPhase));
    assert_eq!(town.apply(SeatId::from_index(1), Command::Wait), Err(Refusal::OnlyFirstSeat));
}

#[test]
fn loot_gives_points_and_returns_after_a_time_between_its_bounds() {
    let returns = |seed| {
        let mut town = Town::of(4, seed, &["pickups.coins.respawn=[20, 40]"]);
        let (coins, seat) = (town.loot(SeatId::FIRST), SeatId::FIRST);
        let taken_on = town.view(seat).turn();
        assert_eq!(town.points(seat), 5);
        (0..4).for_each(|_| town.tick());
        Direction::ALL
            .into_iter()
            .find(|&way| town.apply(seat, Command::Move(way)).is_ok())
            .unwrap();
        while town.view(seat).world()[coins].presence != Presence::Here {
            town.tick();
        }
        town.view(seat).turn() - taken_on
    };
    let times: BTreeSet<u64> = (0..12).map(returns).collect();
    assert!(times.len() > 4 && times.iter().all(|time| (20..=40).contains(time)), "{times:?}");
}

#[test]
fn a_camp_votes_for_its_own_duellist_and_only_it_sees_the_votes() {
    let mut town = Town::rich(8);
    let [ours, theirs] = town.round().camps.clone().map(|camp| camp.seats);
    assert_eq!(town.apply(ours[0], Command::Vote(theirs[0])), Err(Refusal::NotInCamp));
    for (voter, choice) in [(0, 1), (1, 1), (2, 3), (0, 3)] {
        town.apply(ours[voter], Command::Vote(ours[choice])).unwrap();
    }
    assert_eq!([ours[3], theirs[0]].map(|seat| town.view(seat).votes().count()), [3, 0]);
    town.until("duel");
    let duellists = town.round().bout().unwrap().seats;
    assert_eq!(
        (duellists[0], duellists.map(|seat| town.view(seat).actor().pos.x)),
        (ours[3], [7, 11])
    );
}

#[test]
fn a_tie_is_drawn_by_lot() {
    let pack = load(&["phases.discussion.turns=1"]).unwrap();
    let drawn = |seed| {
        let mut town = Town(Game::new(pack.clone(), seed).unwrap());
        let camp = town.round().camps[0].seats.clone();
        camp[..2].iter().for_each(|&seat| town.apply(seat, Command::Vote(seat)).unwrap());
        town.tick();
        camp.iter().position(|&seat| seat == town.round().bout().unwrap().seats[0]).unwrap()
    };
    assert_eq!((0..20).map(drawn).collect::<BTreeSet<_>>(), [0, 1].into());
}

#[test]
fn whoever_is_hit_is_out_and_only_duellists_can_fire() {
    let mut town = Town::rich(8);
    let [killer, victim, bystander] = [0, 1, 2].map(|index| town.with_role("villager")[index]);
    town.send([killer, victim]);
    assert_eq!(town.apply(bystander, Command::Fire), Err(Refusal::NotDuelling));
    town.apply(killer, Command::Fire).unwrap();
    town.tick();
    assert_eq!(
        (&town.round().fallen, town.0.pack().phases.key(town.round().phase)),
        (&vec![victim], "aftermath")
    );
    town.until("discussion");
    assert_eq!(
        (town.apply(victim, Command::Vote(victim)), town.round().camp_of(victim)),
        (Err(Refusal::Out), None)
    );
    town.send([killer, bystander]);
    assert!(matches!(town.apply(killer, Command::Fire), Err(Refusal::TooLow { have: 0, .. })));
}

#[test]
fn shots_on_the_same_tick_both_land_and_if_nobody_fires_both_go_back() {
    for fires in [true, false] {
        let mut town = Town::rich(8);
        let pair = [0, 1].map(|index| town.with_role("villager")[index]);
        town.send(pair);
        pair.into_iter()
            .filter(|_| fires)
            .for_each(|seat| town.apply(seat, Command::Fire).unwrap());
        town.until("discussion");
        assert_eq!(pair.map(|seat| town.round().camp_of(seat).is_none()), [fires; 2]);
    }
}

#[test]
fn a_bullet_is_sold_only_to_whoever_has_none_and_for_less_to_a_sheriff() {
    let mut town = Town::rich(8);
    let (sheriff, villagers) = (town.with_role("sheriff")[0], town.with_role("villager"));
    for (buyer, victim, price) in [(sheriff, villagers[0], 20), (villagers[1], villagers[2], 40)] {
        assert!(matches!(town.buy(buyer, "bullet"), Err(Refusal::AtMaximum(_))));
        town.kill(buyer, victim);
        town.buy(buyer, "bullet").unwrap();
        assert_eq!(town.points(buyer), 1000 - price);
    }
}

#[test]
fn the_dead_were_enemies_if_either_was_a_bandit_and_are_asked_once() {
    for (second, either) in [("villager", false), ("bandit", true)] {
        let mut town = Town::rich(8);
        let (asker, victims) = (
            town.with_role("sheriff")[0],
            [town.with_role("villager")[0], town.with_role(second)[1]],
        );
        for victim in victims {
            assert!(matches!(town.buy(asker, "the-dead"), Err(Refusal::Unmet(_))));
            town.kill(asker, victim);
        }
        let choices = town.view(asker).choices().len();
        town.buy(asker, "the-dead").unwrap();
        assert_eq!(
            town.view(asker).secrets().clues,
            [Clue::Inquest {
                seats: victims,
                team: town.0.pack().teams.find("bandits").unwrap(),
                either
            }]
        );
        assert!(
            town.buy(asker, "the-dead").is_err() && town.view(asker).choices().len() == choices - 1
        );
    }
}

#[test]
fn the_last_opponent_is_unmasked_once_to_the_buyer_alone() {
    let mut town = Town::rich(8);
    let (asker, bandit, other) =
        (town.with_role("sheriff")[0], town.with_role("bandit")[0], town.with_role("villager")[0]);
    assert!(matches!(town.buy(asker, "last-opponent"), Err(Refusal::Unmet(_))));
    town.send([asker, bandit]);
    town.until("discussion");
    town.buy(asker, "last-opponent").unwrap();
    assert_eq!(
        [asker, other].map(|seat| town.view(seat).secrets().role_of(bandit)),
        [town.0.pack().roles.find("bandit"), None]
    );
    assert!(town.buy(asker, "last-opponent").is_err());
}

#[test]
fn the_village_wins_when_no_bandit_lives_and_then_all_is_told() {
    let mut town = Town::rich(8);
    let (sheriff, bandits, fallen) =
        (town.with_role("sheriff")[0], town.with_role("bandit"), town.with_role("villager")[0]);
    town.kill(bandits[0], fallen);
    for &bandit in &bandits {
        assert_eq!(town.winner(), None);
        town.kill(sheriff, bandit);
    }
    assert_eq!((town.winner(), town.view(fallen).secrets().clues.len()), (Some("village"), 8));
    assert_eq!(
        [fallen, bandits[0]].map(|seat| town.view(seat).scene()),
        [Outcome::Won, Outcome::Lost].map(Scene::Over)
    );
}

#[test]
fn the_bandits_win_when_they_are_as_many_as_the_rest() {
    let mut town = Town::rich(8);
    for victim in town.with_role("villager").into_iter().take(4) {
        assert_eq!(town.winner(), None);
        town.kill(town.with_role("bandit")[0], victim);
    }
    assert_eq!(town.winner(), Some("bandits"));
}

#[test]
fn the_bandits_win_by_what_they_have_earned_together() {
    let mut town =
        Town::of(8, 1, &["teams.bandits.wins.score.8=10", "pickups.nugget.gives.points=5"]);
    town.loot(town.with_role("villager")[0]);
    for bandit in town.with_role("bandit") {
        town.tick();
        assert_eq!(town.winner(), None);
        town.loot(bandit);
    }
    town.tick();
    assert_eq!(
        (town.winner(), town.view(town.with_role("bandit")[0]).secrets().team_score),
        (Some("bandits"), Some(10))
    );
}

#[test]
fn a_showdown_that_could_not_be_played_is_refused() {
    for (setting, fault) in [
        ("showdown.seats=3", "from 4 to 12"),
        ("roles.bandit.count.4=4", "would then deal 5"),
        ("roles.villager.count.4=1", "exactly one"),
        ("roles.bandit.count.many=1", "not a number of seats"),
        ("roles.bandit.count=1", "write `{ 4 = 1 }`"),
        ("roles.miner.team=village", "`roles.miner` has no `count`"),
        ("roles.bandit.team=bandit", "`bandits`?"),
        ("phases.discussion.begins=duel", "dealing the camps"),
    ] {
        let faults = load(&[setting]).unwrap_err().to_string();
        assert!(faults.contains(fault), "{setting}: {faults}");
    }
}

#[test]
fn a_showdown_that_one_side_cannot_win_is_warned_of() {
    for (setting, warning) in [
        ("roles.bandit.count.4=2", "is dealt 2 of 4 seats"),
        ("teams.village.wins.last_standing=false", "has no `wins`"),
        ("phases.duel.allows=['walk']", "no phase allows \"fire\""),
    ] {
        let loaded = crate::scenario::load("[pack]\nid = 'odd'\nextends = 'sheriff'", &[setting]);
        let warnings = loaded.unwrap().warnings.to_string();
        assert!(warnings.contains(warning), "{setting}: {warnings}");
    }
}

/// All that a host sends a seat of a game is made from these.
fn sent(game: &Game, events: &Events, seat: SeatId) -> Vec<u8> {
    serde_json::to_vec(&(
        game.view(seat).knowledge().to_sight(),
        events.seen_by(seat).collect::<Vec<_>>(),
    ))
    .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn games_that_differ_only_in_what_a_seat_has_not_learnt_send_it_the_same_bytes(
        (seed, key, watcher) in (any::<u64>(), any::<[u8; 32]>(), 0..8_usize),
        picks in prop::collection::vec((0..12_usize, any::<prop::sample::Index>()), 1500),
    ) {
        let pack = load(&["player.kit.points=60", "phases.discussion.turns=30", "phases.face-off.turns=2", "phases.aftermath.turns=2"]).unwrap();
        let dealt = |tweak: u16| {
            let mut seating = Seating::new(8, None);
            seating.secret.insert(key)[..2].copy_from_slice(&tweak.to_le_bytes());
            Game::with_seats(pack.clone(), seed, seating).unwrap()
        };
        let (watcher, first) = (SeatId::from_index(watcher), dealt(0));
        let known = |game: &Game| game.view(watcher).secrets().clone();
        let mut games = [(1..).map(dealt).find(|other| known(other) == known(&first) && *other != first).unwrap(), first];
        for (seat, pick) in picks {
            let (seat, choices) = (SeatId::from_index(seat % 8), games[0].view(SeatId::from_index(seat % 8)).choices());
            let Some(command) = (!choices.is_empty()).then(|| if seat == SeatId::FIRST && pick.index(4) > 0 { Command::Wait } else { pick.get(&choices).command }) else { break };
            let verdicts = games.each_ref().map(|game| game.view(seat).check(command));
            prop_assert!(seat != watcher || verdicts[0] == verdicts[1]);
            // What one seat can afford in only one of them is its own to give away.
            if verdicts != [Ok(()); 2] {
                continue;
            }
            let bytes = games.each_mut().map(|game| {
                let mut events = Events::default();
                game.apply(seat, command, &mut events).unwrap();
                sent(game, &events, watcher)
            });
            if known(&games[0]).clues != known(&games[1]).clues {
                break;
            }
            prop_assert!(bytes[0] == bytes[1], "after {command:?} by {seat:?}");
        }
    }
}

#[test]
fn a_game_made_from_a_sight_gives_the_same_sight_and_the_same_choices() {
    let mut town = Town::rich(8);
    town.kill(town.with_role("bandit")[0], town.with_role("villager")[0]);
    for seat in town.view(SeatId::FIRST).seats() {
        let copy =
            Knowledge::from_sight(town.0.pack().clone(), &town.view(seat).knowledge().to_sight())
                .map(|known| known.imagine(0))
                .unwrap();
        assert_eq!(
            (copy.view(seat).knowledge().to_sight(), copy.view(seat).choices()),
            (town.view(seat).knowledge().to_sight(), town.view(seat).choices())
        );
    }
}

#[test]
fn a_seat_imagines_roles_that_agree_with_what_it_knows_and_are_not_the_true_ones() {
    let town = Town::rich(8);
    let roles = |game: &Game| {
        game.view(SeatId::FIRST)
            .seats()
            .map(|seat| game.view(seat).secrets().role)
            .collect::<Vec<_>>()
    };
    let sorted = |mut roles: Vec<_>| {
        roles.sort();
        roles
    };
    let (truth, bandits) = (roles(&town.0), town.with_role("bandit"));
    for knower in [bandits[0], town.with_role("villager")[0]] {
        let guesses: Vec<_> =
            (0..20).map(|seed| roles(&town.view(knower).knowledge().imagine(seed))).collect();
        let known = if knower == bandits[0] { &bandits[..] } else { &[knower][..] };
        for guess in &guesses {
            assert_eq!(sorted(guess.clone()), sorted(truth.clone()));
            assert!(known.iter().all(|seat| guess[seat.index()] == truth[seat.index()]));
        }
        assert!(guesses.iter().any(|guess| *guess != truth));
    }
}
