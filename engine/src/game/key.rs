//! A key for telling states apart in a search.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use super::Game;
use crate::rules::Situation;
use crate::state::{Date, Player, Powers, QuestState, Round, State, Story, TICKS_PER_TURN};

/// Equal for two games of one pack that play alike from here on, whatever their dice, and their turn unless a formula reads it.
/// It is a hash, and only good within one run of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StateKey(u64);

impl Game {
    /// A key that also tells the rolls to come apart, among games of one seed.
    pub(crate) fn key_with_dice(&self) -> StateKey {
        let (state, mut hasher) = (&self.state, FixedState::default().build_hasher());
        (self.key(), [&state.yields, &state.fights, &state.moves].map(|dice| dice.position()))
            .hash(&mut hasher);
        StateKey(hasher.finish())
    }

    /// Its key. Each timer counts by the time that it has left.
    pub fn key(&self) -> StateKey {
        // Taken apart field by field, so that a new one cannot be forgotten.
        let State {
            world,
            ground,
            backlog,
            shops,
            floors,
            guises,
            clock,
            date: Date { is_night, turns_left, day },
            statuses,
            intents,
            flights,
            performance,
            round,
            players: _,
            seed: _,
            yields: _,
            fights: _,
            moves: _,
        } = &self.state;
        let mut hasher = FixedState::default().build_hasher();
        (world, ground, backlog, is_night, turns_left, statuses, intents, flights, &self.scenes)
            .hash(&mut hasher);
        (clock.now % TICKS_PER_TURN, clock.pending(), performance).hash(&mut hasher);
        (
            &**shops,
            floors,
            guises,
            self.pack.needs.turn.then_some(clock.now),
            self.pack.needs.date.then_some(day),
        )
            .hash(&mut hasher);
        let timeless = |round: &Round| Round {
            number: 0,
            ends_on: round.ends_on.saturating_sub(clock.turn()),
            ..round.clone()
        };
        round.as_ref().map(timeless).hash(&mut hasher);
        for seat in self.state.seats() {
            hash_player(Situation::new(&self.pack, &self.state, seat, None), &mut hasher);
        }
        StateKey(hasher.finish())
    }
}

fn hash_player(at: Situation<'_>, hasher: &mut impl Hasher) {
    let Player { actor, level, xp, bag, chest, outcome, powers, story, fight, memory: _ } =
        at.player;
    (actor, level, xp, bag, chest, outcome, fight).hash(hasher);

    let Powers {
        values,
        ready_at,
        busy_until,
        streak,
        facing,
        has_paid,
        was_hit,
        modifiers: _,
        lasting: _,
        bonuses: _,
        flies: _,
    } = powers;
    let (pack, now) = (at.pack, at.state.clock.now);
    ready_at.iter().chain([busy_until]).for_each(|tick| tick.saturating_sub(now).hash(hasher));
    (values, streak, (pack.has_aimed_areas || pack.needs.guards).then_some(facing)).hash(hasher);
    // Only gauges read these.
    pack.counters
        .iter()
        .any(|(_, it)| it.gauge.is_some())
        .then_some((has_paid, was_hit))
        .hash(hasher);

    let Story {
        starts,
        quests,
        checkpoint,
        prompts,
        unanswered,
        perk_level,
        perks_drawn,
        deeds: _,
    } = story;
    (starts, checkpoint, prompts, unanswered, perk_level, perks_drawn).hash(hasher);
    pack.asked_deeds.iter().for_each(|(&mark, &most)| at.count(mark).min(most).hash(hasher));
    for (quest, state) in pack.quests.ids().zip(quests) {
        std::mem::discriminant(state).hash(hasher);
        if matches!(state, QuestState::Open { .. }) {
            at.progress(quest).for_each(|(_, done, _)| done.hash(hasher));
        }
    }
}
