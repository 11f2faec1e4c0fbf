//! Who is in the fight scene, and in what order they act.

use smallvec::SmallVec;

use crate::pack::{Amount, Draw, Id, KindId, Moment, Placeable, pace_percent};
use crate::rules::{
    Action, Cause, FIGHTS, Parties, Party, Rules, Situation, YIELDS, ticks_at_speed,
};
use crate::state::{Event, Prompt, TICKS_PER_TURN};
use crate::world::{Presence, ThingId};

/// The foes in one fight. Any more come when those have fallen.
pub(crate) const MOST_FOES: usize = 8;
/// Of a larger count, each that is drawn from a group stands for its share of the rest.
const MOST_DRAWS: u32 = 64;

/// A foe whose turn is to come. Its kind tells it from another that has taken its place.
pub(crate) type Turn = (ThingId, KindId);
type Turns = SmallVec<[Turn; MOST_FOES]>;

impl Situation<'_> {
    pub fn flee_percent(&self) -> u32 {
        self.percent_of(self.pack.fight.flee_percent, &self.usual_parties())
    }

    /// Whether taking a weapon in hand would take no round: before the first, or with nothing in hand.
    pub fn can_wield_freely(&self) -> bool {
        self.player.fight.round == 0 || self.player.bag.in_hand().is_none()
    }

    /// Whether blows are traded on the map just now.
    pub fn fights_on_map(&self) -> bool {
        self.pack.fight.on_map && self.foe.is_none()
    }

    /// Whether more can join the fight under way.
    pub fn has_room_for_a_foe(&self) -> bool {
        self.player.fight.foes.len() < MOST_FOES
    }
}

impl Rules<'_> {
    /// In a fight they join it while there is room. Else they wait their turn among the prompts.
    pub fn challenge(&mut self, what: Placeable, count: Draw, cause: Cause) {
        let count = Draw { count: self.scaled(count.count, cause, None, YIELDS), ..count };
        let count = self.state.yields.roll_rare(count);
        let (draws, depth) = (count.min(MOST_DRAWS), self.situation().depth());
        for draw in 0..draws {
            let Placeable::Thing(kind) = self.state.yields.member(self.pack, what, depth) else {
                continue;
            };
            let share = count / draws + u32::from(draw < count % draws);
            if !self.player().fight.foes.is_empty() {
                (0..share.min(MOST_FOES as u32))
                    .for_each(|_| self.add_foe(kind, cause.might_percent));
                continue;
            }
            let prompts = &mut self.player().story.prompts;
            let is_alike = |it: &Prompt| matches!(it, Prompt::Foes { kind: own, might_percent, .. } if (*own, *might_percent) == (kind, cause.might_percent));
            let waiting = prompts
                .iter_mut()
                .rev()
                .take_while(|it| matches!(it, Prompt::Foes { .. }))
                .find(|it| is_alike(it));
            match waiting {
                Some(Prompt::Foes { count, .. }) => *count = count.saturating_add(share),
                _ => prompts.push_back(Prompt::Foes {
                    kind,
                    count: share,
                    might_percent: cause.might_percent,
                }),
            }
        }
        self.chain.add_work(16 * draws as usize);
    }

    pub fn add_foe(&mut self, kind: KindId, might_percent: u32) {
        if self.situation().has_room_for_a_foe() {
            let foe = self.make_off_map(kind, might_percent);
            self.join(foe);
        }
    }

    pub fn join(&mut self, foe: ThingId) {
        self.player().fight.foes.push(foe);
        self.foe = self.foe.or(Some(foe));
        self.tell(Event::Engaged { thing: foe, kind: self.state.world[foe].kind });
        self.plan_move(foe);
    }

    /// Makes those whose turn it is among the prompts. Says whether there were any.
    #[inline]
    pub fn meet_challengers(&mut self) -> bool {
        while let Some(&Prompt::Foes { kind, count, might_percent }) =
            self.situation().player.story.prompts.front()
            && self.situation().has_room_for_a_foe()
            && self.is_standing()
        {
            let prompts = &mut self.player().story.prompts;
            prompts.pop_front();
            if count > 1 {
                prompts.push_front(Prompt::Foes { kind, count: count - 1, might_percent });
            }
            self.add_foe(kind, might_percent);
        }
        self.foe.is_some()
    }

    /// Forgets those who are no longer there, and aims at another if need be.
    #[inline]
    pub fn close_ranks(&mut self) {
        let (world, player) = (&self.state.world, &mut self.state.players[self.seat.index()]);
        let zone = world[player.actor].zone;
        let is_left_behind = |foe: &ThingId| world[*foe].zone != zone;
        if player.fight.foes.iter().any(is_left_behind) {
            return self.end_fight();
        }
        player.fight.foes.retain(|foe| world[*foe].presence == Presence::Here);
        self.foe = self.foe.filter(|foe| player.fight.foes.contains(foe)).or(player
            .fight
            .foes
            .first()
            .copied());
    }

    /// Foes that are on no tile are gone, and so are any who waited behind them.
    pub fn end_fight(&mut self) {
        let fight = std::mem::take(&mut self.player().fight);
        for &foe in &fight.foes {
            if self.state.world[foe].is_off_map() {
                self.take_off_map(foe);
            } else if self.pack[self.state.world[foe].kind]
                .body
                .as_ref()
                .is_some_and(|body| body.foretells)
            {
                self.state.intents.remove(&foe);
            }
        }
        while !fight.foes.is_empty()
            && self
                .player()
                .story
                .prompts
                .pop_front_if(|it| matches!(it, Prompt::Foes { .. }))
                .is_some()
        {}
        self.foe = None;
        self.hold(None);
    }

    /// Those that the player has run from are whole again.
    pub fn run_away(&mut self) {
        self.tell(Event::Fled);
        for foe in self.player().fight.foes.clone() {
            self.restore(foe);
            self.state.intents.remove(&foe);
            self.daze(foe);
        }
        self.end_fight();
    }

    /// What the word "flee" does, to whoever acts. A monster leaves nothing.
    pub fn leave_fight(&mut self, thing: ThingId) {
        let (kind, is_here) =
            (self.state.world[thing].kind, self.state.world[thing].presence == Presence::Here);
        if thing == self.actor() && self.foe.is_some() {
            self.run_away();
        } else if self.pack[kind].body.is_some() && is_here {
            self.tell(Event::RanOff { thing, kind });
            self.remove_monster(thing, !self.state.world[thing].is_off_map());
        }
    }

    pub fn tries_to_flee(&mut self) -> bool {
        let percent = self.percent_of(
            self.pack.fight.flee_percent,
            |rules| rules.situation().usual_parties(),
            FIGHTS,
        );
        self.state.fights.chance(percent)
    }

    /// Before the first round, each foe may act once.
    #[inline]
    pub fn spring_ambush(&mut self) {
        let chance = self.pack.fight.ambush_percent;
        if chance.is_zero() {
            return;
        }
        let percent = self.percent_of(chance, |rules| rules.situation().usual_parties(), FIGHTS);
        if self.happens(percent, true) {
            self.tell(Event::Ambushed);
            self.turns().into_iter().for_each(|turn| self.act_in_scene(turn));
        }
    }

    fn turns(&self) -> Turns {
        self.situation()
            .player
            .fight
            .foes
            .iter()
            .map(|&foe| (foe, self.state.world[foe].kind))
            .collect()
    }

    /// A round begins. For the fighters it is a turn, while the map stands still. Gives the foes in their order,
    /// and how many of them come before the player.
    pub fn begin_round(&mut self, action: Action, is_quick: bool) -> (Turns, usize) {
        self.begin_action(action);
        let (now, counts_rounds, player) =
            (self.state.clock.now, self.pack.needs.round, self.player());
        for ready_at in player.powers.ready_at.iter_mut().filter(|tick| **tick > now) {
            *ready_at = ready_at.saturating_sub(TICKS_PER_TURN).max(now);
        }
        player.fight.round = player.fight.round.saturating_add(counts_rounds.into()).max(1);
        let Some(initiative) = self.pack.fight.initiative else { return (self.turns(), 0) };
        let own = self.roll_initiative(initiative, self.actor());
        let mut rolled = Vec::from_iter(
            self.turns().into_iter().map(|turn| (self.roll_initiative(initiative, turn.0), turn)),
        );
        rolled.sort_by_key(|&(roll, _)| std::cmp::Reverse(roll));
        let sooner = rolled.iter().take_while(|&&(roll, _)| roll > own && !is_quick).count();
        (rolled.into_iter().map(|(_, turn)| turn).collect(), sooner)
    }

    fn roll_initiative(&mut self, initiative: Amount, thing: ThingId) -> u32 {
        let (is_players, usual) = (thing == self.actor(), self.situation().usual_parties());
        let parties = if is_players { usual } else { Parties::of(Party::Thing(thing), usual.own) };
        let (roll, dice) = (self.pin(initiative, |_| parties, FIGHTS), &mut self.state.fights);
        match is_players {
            true if dice.is_rigged() => roll.low,
            true => dice.roll(roll),
            false => dice.roll_against_player(roll),
        }
    }

    fn is_fighting(&self, (foe, kind): Turn) -> bool {
        let (monster, at) = (&self.state.world[foe], self.situation());
        self.is_standing()
            && (monster.presence, monster.kind, monster.zone)
                == (Presence::Here, kind, at.actor.zone)
            && at.player.fight.foes.contains(&foe)
    }

    /// One that is slowed, or that faces a hastened player, does not answer in every round.
    pub fn answer(&mut self, turn @ (foe, _): Turn) {
        if self.state.world[foe].presence == Presence::Here {
            let ticks = ticks_at_speed(self.pack, self.player().powers.modifiers.speed_percent);
            let pace = pace_percent(self.state.modifiers(self.pack, foe));
            (0..self.gain_actions(foe, ticks as u32 * pace)).for_each(|_| self.act_in_scene(turn));
        }
    }

    fn act_in_scene(&mut self, turn @ (foe, kind): Turn) {
        let Some(body) = &self.pack[kind].body else { return };
        let is_rested = !body.skills.is_empty() && self.count_down_rest(foe);
        if !self.is_fighting(turn) || self.lapses(foe) {
            return;
        }
        if !(self.keep_promise(foe) || (is_rested && !body.foretells && self.try_skills(foe, body)))
        {
            self.strike_player(foe, body);
        }
        if self.is_fighting(turn) {
            self.plan_move(foe);
        }
    }

    /// A turn of the fighters' statuses, and of the player's gear and gauges.
    pub fn end_round(&mut self) {
        let (player, foes) = (self.actor(), self.situation().player.fight.foes.clone());
        self.bear_statuses(|bearer| bearer == player || foes.contains(&bearer));
        self.react(Moment::Turn, |rules| Cause { foe: rules.foe, ..rules.cause(player) });
        self.refill_gauges();
    }
}
