//! The player and one foe, as they would trade blows: with usual luck, and with the worst.

use super::blow::{Arm, Blow, blows_to_deal};
use super::fighter::Fighter;
use super::side_effects::{Changes, Side, Toll, blows_in};
use crate::pack::{
    Amount, Body, Consequence, Effect, Modifiers, Pack, Skill, Status, StatusId, pace_percent,
};
use crate::rules::{Situation, ticks_at_speed};
use crate::state::{Stack, TICKS_PER_TURN};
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
    /// What it costs to get at the foe.
    pub opening: Toll,
    /// What its fall does.
    pub parting: Toll,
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
    /// The rounds in which the foe can strike before the player can.
    approach: u64,
    /// Whether the fight scene has yet to begin, which takes a turn.
    must_engage: bool,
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
            changes.note(at, &pack[status].on_turn, side);
            changes.note(at, &pack[status].on_end, side);
        }
        changes.note(at, &body.on_hit, Side::Foe);
        skills_of(pack, body).for_each(|skill| changes.note(at, &skill.effects, Side::Foe));
        skill.into_iter().for_each(|skill| changes.note_own_skill(at, &skill.effects));
        changes.note(at, ground(at), Side::Player);
        let mut statuses = (borne.iter().map(|&(side, status, _)| (side, status)))
            .chain(changes.inflicted.iter().copied());
        let shifts_health = statuses
            .any(|(side, status)| side == Side::Player && pack[status].modifiers.max_hp != 0);
        let mut skies = pack
            .calendar
            .iter()
            .filter(|_| pack.fight.on_map)
            .flat_map(|it| [&it.on_dawn, &it.on_dusk]);
        let is_worn_twice = |stack: &Stack| {
            stack.durability.is_some()
                && pack[stack.item].armor.and(pack[stack.item].weapon).is_some()
        };
        changes.is_unbounded |= shifts_health
            || skies.any(|effects| blows_in(at, effects, Side::Player) > 0)
            || at.player.bag.stacks().iter().any(is_worn_twice);
        let is_engaged = id.is_some() && at.foe == id;
        let steps = id
            .filter(|_| foe.zone == at.actor.zone)
            .map_or(u32::MAX, |_| foe.pos.distance(at.actor.pos).saturating_sub(1));
        let ranges =
            skills_of(pack, body).filter_map(Skill::area).map(|area| u32::from(area.range()));
        let approach =
            ranges.fold(pack.fight.on_map.into(), u32::max).min(steps) * u32::from(!is_engaged);
        let plain = [
            at.state.fighter(pack, at.player.actor),
            Fighter { might_percent: foe.might_percent, ..Fighter::default() },
        ];
        Some(Self {
            at,
            foe,
            body,
            plain,
            means,
            borne,
            approach: approach.into(),
            must_engage: !pack.fight.on_map && !is_engaged,
            changes,
        })
    }

    /// Whether felling the foe loses the game.
    pub fn is_a_trap(&self) -> bool {
        Effect::loses(&self.body.on_defeat) && !Effect::wins(&self.body.on_defeat)
    }

    /// One that has fallen is taken to be whole.
    pub fn foe_hp(&self) -> u32 {
        if self.foe.hp == 0 { self.foe.full_hp(self.at.pack) } else { self.foe.hp }
    }

    /// Whether a status will end, or armour wear out, if the fight is long enough.
    pub fn depends_on_length(&self) -> bool {
        self.borne.iter().any(|(.., turns)| turns.is_some()) || self.has_armor_that_wears()
    }

    fn has_armor_that_wears(&self) -> bool {
        let (pack, bag) = (self.at.pack, &self.at.player.bag);
        self.plain[0].armor_percent > 0
            && bag.resist_percent_for(pack, u64::MAX) < self.plain[0].armor_percent
    }

    /// The most that one of the foe's actions strikes.
    fn blows_an_action(&self) -> u64 {
        let count = |effects: &[Effect]| blows_in(self.at, effects, Side::Foe);
        skills_of(self.at.pack, self.body)
            .map(|it| count(&it.effects))
            .fold(1 + count(&self.body.on_hit), u64::max)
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
                _ if is_sure => (modifiers, true),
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
        let rounds = rounds.saturating_add(self.approach + u64::from(self.must_engage));
        let (mut fighters, mut turns) = (self.plain, rounds);
        let has_statuses = !self.borne.is_empty() || !self.changes.inflicted.is_empty();
        if has_statuses {
            let slowest = self.rates(&Side::BOTH.map(|side| self.fighter(side, luck, u64::MAX))).1;
            turns = rounds.saturating_mul(slowest.div_ceil(100));
            fighters = Side::BOTH.map(|side| self.fighter(side, luck, turns));
        }
        let (actions_percent, turns_percent) = self.rates(&fighters);
        if luck != Luck::Best && self.has_armor_that_wears() {
            // It must outlast them, to soften what the statuses then do.
            let blows =
                rounds.saturating_mul(actions_percent.div_ceil(100) * self.blows_an_action());
            fighters[0].armor_percent =
                self.at.player.bag.resist_percent_for(pack, blows.saturating_add(1));
        }
        let toll_of = |effects: &[Effect], actor| match effects {
            [] => Toll::default(),
            _ => Toll::of(
                (pack, &|it| self.at.holds(it)),
                effects,
                actor,
                &fighters,
                self.foe.full_hp(pack),
            ),
        };

        let plain = Toll::of_blow(Blow::new(self.body.damage, Some(&fighters[1]), &fighters[0]));
        // A foe mends itself only as often as it picks that skill.
        let skills = self.skills_to_fear(luck).map(|skill| {
            let (toll, every) = (
                toll_of(&skill.effects, Side::Foe),
                u64::from(skill.cooldown) + self.body.skills.len() as u64,
            );
            Toll { mean_mends_hundredths: toll.mean_mends_hundredths / every, ..toll }
        });
        let answer = skills.fold(plain.and(toll_of(&self.body.on_hit, Side::Foe)), Toll::or_worse);

        let mut lingering = toll_of(ground(self.at), Side::Player);
        for side in Side::BOTH.into_iter().filter(|_| has_statuses) {
            for status in self.statuses_of(side) {
                let end = Toll {
                    mean_hundredths: 0,
                    mean_mends_hundredths: 0,
                    ..toll_of(&pack[status].on_end, side)
                };
                let mut each_turn = toll_of(&pack[status].on_turn, side).and(end);
                each_turn.mean_hundredths =
                    each_turn.mean_hundredths.saturating_mul(self.share_borne(side, status, turns))
                        / 100;
                lingering = lingering.and(each_turn);
            }
        }
        let lingering = lingering.at_rate(turns_percent);
        let toll = answer.at_rate(actions_percent).and(lingering);
        let underfoot = &pack[self.at.map()[self.at.actor.pos].terrain].on_stand;
        let engaging = if self.must_engage {
            lingering.and(toll_of(underfoot, Side::Player))
        } else {
            Toll::default()
        };
        let opening = answer
            .at_rate(self.pace_on_map(&fighters))
            .and(lingering)
            .times(self.approach)
            .and(engaging);
        let spoils = &self.body.on_defeat;
        let strikes_back = Effect::accounts(spoils)
            .any(|it| matches!(it, Consequence::Harms(_) | Consequence::LeadsTo(_)));
        let parting = if strikes_back && !Effect::wins(spoils) {
            toll_of(spoils, Side::Player)
        } else {
            Toll::default()
        };
        Course {
            blows: self.blows(luck, &fighters, toll),
            toll,
            lingering,
            opening,
            parting,
            fighters,
        }
    }

    /// The percentage of so many turns for which a status is borne.
    fn share_borne(&self, side: Side, status: StatusId, turns: u64) -> u64 {
        let borne = self.borne.iter().find(|it| (it.0, it.1) == (side, status));
        let left =
            borne.and_then(|it| it.2).filter(|_| !self.changes.inflicted.contains(&(side, status)));
        left.map_or(100, |left| (100 * u64::from(left) / turns.max(1)).min(100))
    }

    fn blows(&self, luck: Luck, [player, foe]: &[Fighter; 2], toll: Toll) -> Result<u64, u32> {
        let arm = |means: &Means| {
            let blow = |roll| Blow::new(roll, Some(player), foe);
            let deals_hundredths = match luck {
                Luck::Worst => {
                    100 * u64::from(blow(means.sure_roll).least()).saturating_sub(toll.mends)
                }
                Luck::Usual => blow(means.usual_roll)
                    .mean_hundredths()
                    .saturating_sub(toll.mean_mends_hundredths),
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
    fn rates(&self, fighters @ [player, foe]: &[Fighter; 2]) -> (u64, u64) {
        let pack = self.at.pack;
        let turns_percent =
            (100 * ticks_at_speed(pack, player.modifiers.speed_percent)).div_ceil(TICKS_PER_TURN);
        let in_scene = u64::from(pace_percent(foe.modifiers)) * turns_percent;
        match pack.fight.on_map {
            true => (self.pace_on_map(fighters), turns_percent),
            false => (in_scene.div_ceil(100 * u64::from(pack.step_turns())), 100),
        }
    }

    /// The foe's actions in a hundred of the player's there.
    fn pace_on_map(&self, [player, foe]: &[Fighter; 2]) -> u64 {
        let pack = self.at.pack;
        let pace = pack[self.foe.kind].mind.map_or(0, |mind| mind.pace(foe.modifiers));
        (u64::from(pace) * ticks_at_speed(pack, player.modifiers.speed_percent))
            .div_ceil(TICKS_PER_TURN * u64::from(pack.step_turns()))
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
