//! The player and one foe, as they would trade blows: with usual luck, and with the worst.

use super::blow::{Arm, Blow, blows_to_deal};
use super::fighter::Fighter;
use super::side_effects::{Changes, Side, Toll};
use crate::pack::{Amount, Body, Effect, Modifiers, Pack, Skill, Status, StatusId};
use crate::rules::{Situation, ticks_at_speed};
use crate::state::TICKS_PER_TURN;
use crate::world::{Thing, ThingId};

/// How the statuses of a fight fall out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Luck {
    Worst,
    Usual,
    Best,
}

/// One way for the player to strike.
#[derive(Clone, Copy)]
pub(super) struct Means {
    pub usual_roll: Amount,
    /// What can be counted on, round after round.
    pub sure_roll: Amount,
    pub uses: Option<u32>,
}

impl Means {
    pub fn plain(roll: Amount, uses: Option<u32>) -> Self {
        Self { usual_roll: roll, sure_roll: roll, uses }
    }
}

/// How a fight goes with some luck.
pub(super) struct Course {
    /// The blows to win, or else all that can be dealt.
    pub blows: Result<u64, u32>,
    /// What the foe's answer and the statuses cost in each round.
    pub toll: Toll,
    /// What the statuses alone do.
    pub lingering: Toll,
    pub fighters: [Fighter; 2],
}

pub(super) struct Duel<'a> {
    at: Situation<'a>,
    foe: Thing,
    body: &'a Body,
    /// The two fighters, before any status that may come or go.
    plain: [Fighter; 2],
    /// In the order of their use.
    means: Vec<Means>,
    /// Each status that is borne now, with its turns left.
    borne: Vec<(Side, StatusId, Option<u32>)>,
    pub changes: Changes,
}

impl<'a> Duel<'a> {
    /// A foe with no `id` is on no tile, and under no status. `skill` is what the player strikes with.
    pub fn new(
        at: Situation<'a>,
        (foe, id): (Thing, Option<ThingId>),
        means: Vec<Means>,
        skill: Option<&Skill>,
    ) -> Option<Self> {
        let (pack, body, mut changes) =
            (at.pack, at.pack[foe.kind].body.as_ref()?, Changes::default());
        let bearers = Side::BOTH.into_iter().zip([Some(at.player.actor), id]);
        let of_bearer = |(side, thing): (Side, Option<ThingId>)| {
            let statuses = thing.into_iter().flat_map(|thing| at.state.statuses_of(thing));
            statuses.map(move |(status, turns)| (side, status, turns))
        };
        let mut borne = Vec::new();
        if !at.state.statuses.is_empty() {
            borne.extend(bearers.flat_map(of_bearer));
        }
        for &(side, status, _) in &borne {
            changes.note(pack, &pack[status].on_turn, side);
            changes.note(pack, &pack[status].on_end, side);
        }
        changes.note(pack, &body.on_hit, Side::Foe);
        skills_of(pack, body).for_each(|skill| changes.note(pack, &skill.effects, Side::Foe));
        skill.into_iter().for_each(|skill| changes.note_own_skill(pack, &skill.effects));
        changes.note(pack, ground(at), Side::Player);
        let mut statuses = (borne.iter().map(|&(side, status, _)| (side, status)))
            .chain(changes.inflicted.iter().copied());
        let shifts_health = statuses
            .any(|(side, status)| side == Side::Player && pack[status].modifiers.max_hp != 0);
        changes.is_unbounded |= shifts_health;
        let plain = [
            at.state.fighter(pack, at.player.actor),
            Fighter { might_percent: foe.might_percent, ..Fighter::default() },
        ];
        Some(Self { at, foe, body, plain, means, borne, changes })
    }

    /// One that has fallen is taken to be whole.
    pub fn foe_hp(&self) -> u32 {
        if self.foe.hp == 0 { self.foe.full_hp(self.at.pack) } else { self.foe.hp }
    }

    pub fn has_timed_statuses(&self) -> bool {
        self.borne.iter().any(|(.., turns)| turns.is_some())
    }

    /// `turns` is how long a status that is borne must last to be counted on.
    fn fighter(&self, side: Side, luck: Luck, turns: u64) -> Fighter {
        let (pack, player) = (self.at.pack, self.at.player);
        let plain = self.plain[usize::from(side == Side::Foe)];
        let (mut sum, mut is_immune) = (Modifiers::default(), false);
        let favours_it = (luck == Luck::Best) == (side == Side::Player);
        for status in self.statuses_of(side) {
            let borne =
                self.borne.iter().find(|&&(bearer, own, _)| (bearer, own) == (side, status));
            let lasts =
                borne.is_some_and(|(.., left)| left.is_none_or(|left| u64::from(left) >= turns));
            let is_sure = lasts && !self.changes.cured.contains(&(side, status));
            let is_inflicted = self.changes.inflicted.contains(&(side, status));
            let Status { modifiers, is_immune: wards, .. } = pack[status];
            let (modifiers, counts) = match luck {
                // To inflict one again may cut it short.
                _ if is_sure && !(is_inflicted && pack[status].turns.is_some()) => {
                    (modifiers, true)
                }
                Luck::Usual if lasts => (modifiers, true),
                Luck::Usual if is_inflicted => (modifiers, false),
                Luck::Usual => (Modifiers::default(), false),
                _ if favours_it => (modifiers.map(|value| value.max(0)), true),
                Luck::Worst | Luck::Best => (modifiers.map(|value| value.min(0)), false),
            };
            (sum, is_immune) = (sum.plus(modifiers, 1), is_immune || (wards && counts));
        }
        let stats =
            if side == Side::Player { player.powers.of_stats(pack) } else { Modifiers::default() };
        Fighter { modifiers: stats.under(sum), is_immune, ..plain }
    }

    /// Each that is borne or may be, once.
    fn statuses_of(&self, side: Side) -> impl Iterator<Item = StatusId> {
        let borne = self.borne.iter().map(|&(bearer, status, _)| (bearer, status));
        let is_new = |pair: &(Side, StatusId)| !self.borne.iter().any(|it| (it.0, it.1) == *pair);
        let all = borne.chain(self.changes.inflicted.iter().copied().filter(is_new));
        all.filter(move |&(bearer, _)| bearer == side).map(|(_, status)| status)
    }

    /// In a fight that takes so many rounds.
    pub fn course(&self, luck: Luck, rounds: u64) -> Course {
        let pack = self.at.pack;
        let (mut fighters, mut turns) = (self.plain, rounds);
        let has_statuses = !self.borne.is_empty() || !self.changes.inflicted.is_empty();
        if has_statuses {
            let slowest = self.rates(&Side::BOTH.map(|side| self.fighter(side, luck, u64::MAX))).1;
            turns = rounds.saturating_mul(slowest.div_ceil(100));
            fighters = Side::BOTH.map(|side| self.fighter(side, luck, turns));
        }
        let (actions_percent, turns_percent) = self.rates(&fighters);
        let toll_of = |effects: &[Effect], actor| match effects {
            [] => Toll::default(),
            _ => Toll::of(pack, effects, actor, &fighters, self.foe.full_hp(pack)),
        };

        let plain = Toll::of_blow(Blow::new(self.body.damage, Some(&fighters[1]), &fighters[0]));
        let skills = self.skills_to_fear(luck).map(|skill| toll_of(&skill.effects, Side::Foe));
        let answer = skills.fold(plain.and(toll_of(&self.body.on_hit, Side::Foe)), Toll::or_worse);

        let mut lingering = toll_of(ground(self.at), Side::Player);
        for side in Side::BOTH.into_iter().filter(|_| has_statuses) {
            for status in self.statuses_of(side) {
                let end = Toll { mean_hundredths: 0, ..toll_of(&pack[status].on_end, side) };
                let mut each_turn = toll_of(&pack[status].on_turn, side).and(end);
                each_turn.mean_hundredths =
                    each_turn.mean_hundredths.saturating_mul(self.share_borne(side, status, turns))
                        / 100;
                lingering = lingering.and(each_turn);
            }
        }
        let lingering = lingering.at_rate(turns_percent);
        let toll = answer.at_rate(actions_percent).and(lingering);
        Course { blows: self.blows(luck, &fighters, toll.mends), toll, lingering, fighters }
    }

    /// The percentage of so many turns for which a status is borne.
    fn share_borne(&self, side: Side, status: StatusId, turns: u64) -> u64 {
        let borne = self.borne.iter().find(|it| (it.0, it.1) == (side, status));
        let left =
            borne.and_then(|it| it.2).filter(|_| !self.changes.inflicted.contains(&(side, status)));
        left.map_or(100, |left| (100 * u64::from(left) / turns.max(1)).min(100))
    }

    fn blows(&self, luck: Luck, [player, foe]: &[Fighter; 2], mends: u64) -> Result<u64, u32> {
        let arm = |means: &Means| {
            let blow = |roll| Blow::new(roll, Some(player), foe);
            let deals_hundredths = match luck {
                Luck::Worst => 100 * u64::from(blow(means.sure_roll).least()).saturating_sub(mends),
                Luck::Usual => blow(means.usual_roll)
                    .mean_hundredths()
                    .saturating_sub(mends.saturating_mul(50)),
                Luck::Best => 100 * u64::from(blow(means.usual_roll).most()),
            };
            Arm { deals_hundredths, uses: means.uses }
        };
        let shields = self.statuses_of(Side::Foe).filter(|&status| self.at.pack[status].shields);
        let shields = if luck == Luck::Best { 0 } else { shields.count() as u64 };
        // A shield stops a whole blow, and a blow that does nothing still takes its round.
        let stopped = self.means.iter().filter(|_| shields > 0).map(|it| arm(it).deals_hundredths);
        let hp = u64::from(self.foe_hp())
            .saturating_add(shields.saturating_mul(stopped.max().unwrap_or(0).div_ceil(100)));
        let lasting = self
            .means
            .iter()
            .map(arm)
            .take_while(|arm| luck != Luck::Worst || arm.deals_hundredths > 0);
        blows_to_deal(lasting, hp.try_into().unwrap_or(u32::MAX))
    }

    /// In a hundred of the player's actions: how many the foe has, and how many turns pass.
    fn rates(&self, [player, foe]: &[Fighter; 2]) -> (u64, u64) {
        let pack = self.at.pack;
        if !pack.fight.on_map {
            return (100, 100);
        }
        let turns_percent =
            (100 * ticks_at_speed(pack, player.modifiers.speed_percent)).div_ceil(TICKS_PER_TURN);
        let pace = pack[self.foe.kind].mind.map_or(0, |mind| mind.pace(foe.modifiers));
        (
            (u64::from(pace) * turns_percent).div_ceil(100 * u64::from(pack.step_turns())),
            turns_percent,
        )
    }

    /// On the map, a player usually steps out of the way of one that is warned of.
    fn skills_to_fear(&self, luck: Luck) -> impl Iterator<Item = &'a Skill> {
        let can_step_aside = luck != Luck::Worst && self.at.pack.fight.on_map;
        skills_of(self.at.pack, self.body).filter(move |skill| !(skill.warns && can_step_aside))
    }

    /// The foe's strongest single blow, as things stand with some fighters.
    pub fn foe_blow(&self, [player, foe]: &[Fighter; 2]) -> Blow {
        let rolls = self.skills_to_fear(Luck::Usual).filter_map(Skill::roll);
        let roll = rolls.fold(self.body.damage, |one, other| {
            std::cmp::max_by_key(one, other, |roll| roll.double_mean())
        });
        Blow::new(roll, Some(foe), player)
    }
}

fn skills_of<'a>(pack: &'a Pack, body: &'a Body) -> impl Iterator<Item = &'a Skill> {
    body.skills.iter().filter_map(|&skill| pack[skill].skill.as_ref())
}

/// What the tile does to the player in each turn of a fight.
fn ground(at: Situation<'_>) -> &[Effect] {
    if at.pack.fight.on_map { &at.pack[at.map()[at.actor.pos].terrain].on_stand } else { &[] }
}
