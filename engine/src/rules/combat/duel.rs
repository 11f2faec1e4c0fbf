//! The player and one foe, as they would trade blows: with usual luck, and with the worst.

use super::blow::{Arm, Blow, blows_to_deal};
use super::fighter::Fighter;
use super::side_effects::{Changes, Facing, Lens, Side, Toll, blows_in};
use crate::pack::{
    Amount, Body, Consequence, Effect, Modifiers, Moment, Pack, Skill, Status, StatusId,
    pace_percent,
};
use crate::rules::{Party, Situation, ticks_at_speed};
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
    pub hit_percent: u32,
    pub uses: Option<u32>,
}

impl Means {
    pub fn plain((roll, hit_percent): (Amount, u32), uses: Option<u32>) -> Self {
        Self { usual_roll: roll, sure_roll: roll, hit_percent, uses }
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
    facing: Facing<'a>,
    foe: Thing,
    /// The foe's plain blow, and the chance that it lands.
    foe_roll: (Amount, u32),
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
        let facing = &Facing { at, foe: id.map_or(Party::Kind(foe.kind), Party::Thing) };
        let on_map = at.fights_on_map() && !foe.is_off_map();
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
            changes.note(facing, &pack[status].on_turn, side);
            changes.note(facing, &pack[status].on_end, side);
        }
        changes.note(facing, &body.on_hit, Side::Foe);
        skills_of(pack, body).for_each(|skill| changes.note(facing, &skill.effects, Side::Foe));
        skill.into_iter().for_each(|skill| changes.note_own_skill(facing, &skill.effects));
        changes.note(facing, ground(at), Side::Player);
        let mut statuses = (borne.iter().map(|&(side, status, _)| (side, status)))
            .chain(changes.inflicted.iter().copied());
        let shifts_health = statuses
            .any(|(side, status)| side == Side::Player && pack[status].modifiers.max_hp != 0);
        let mut skies =
            pack.calendar.iter().filter(|_| on_map).flat_map(|it| [&it.on_dawn, &it.on_dusk]);
        let is_worn_twice = |stack: &Stack| {
            stack.durability.is_some()
                && pack[stack.item].armor.and(pack[stack.item].weapon).is_some()
        };
        changes.is_unbounded |= shifts_health
            || skies.any(|effects| blows_in(facing, effects, Side::Player) > 0)
            || at.player.bag.stacks().iter().any(is_worn_twice);
        if pack.has_rich_fights() {
            changes.note_riches(facing, body, borne.iter().map(|it| it.1));
        }
        let is_engaged = id.is_some_and(|id| at.player.fight.foes.contains(&id));
        let steps = id
            .filter(|_| foe.zone == at.actor.zone)
            .map_or(u32::MAX, |_| foe.pos.distance(at.actor.pos).saturating_sub(1));
        let ranges =
            skills_of(pack, body).filter_map(Skill::area).map(|area| u32::from(area.range()));
        let approach = ranges
            .filter(|_| on_map || body.tactics.is_empty())
            .fold(on_map.into(), u32::max)
            .min(steps)
            * u32::from(!is_engaged);
        let plain = [
            at.fighter(at.own_party()),
            Fighter { might_percent: foe.might_percent, ..Fighter::of_kind(Some(body)) },
        ];
        Some(Self {
            at,
            facing: *facing,
            foe_roll: at.plain_roll((body.damage, body.element), facing.parties(Side::Foe)),
            foe,
            body,
            plain,
            means,
            borne,
            approach: approach.into(),
            must_engage: !on_map && !is_engaged,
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
        let count = |effects: &[Effect]| blows_in(&self.facing, effects, Side::Foe);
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
        let stats = if side == Side::Player { player.powers.lasting } else { self.body.modifiers };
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
            _ => Toll::of(&self.facing, effects, actor, &fighters, self.foe.full_hp(pack)),
        };

        let plain = Toll::of_blow(
            Blow::new(self.foe_roll.0, Some(&fighters[1]), &fighters[0]).aimed(self.foe_roll.1),
        );
        // A foe mends itself only as often as it picks that skill.
        let skills = self.skills_to_fear(luck).map(|skill| {
            let (toll, every) = (
                toll_of(&skill.effects, Side::Foe),
                u64::from(skill.cooldown) + self.body.skills.len() as u64,
            );
            Toll { mean_mends_hundredths: toll.mean_mends_hundredths / every, ..toll }
        });
        let plain = plain.and(toll_of(&self.body.on_hit, Side::Foe));
        let mut answer = skills.fold(plain, Toll::or_worse);
        if !self.body.tactics.is_empty() {
            answer.mean_hundredths = self.mean_of_tactics(|skill| {
                skill.map_or(plain, |it| toll_of(&it.effects, Side::Foe)).mean_hundredths
            });
        }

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
        let opening = self
            .head_starts()
            .into_iter()
            .fold(opening, |sum, percent| sum.and(answer.at_rate(percent.into())));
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

    /// The mean of something over the foe's moves, by their weights as things stand.
    fn mean_of_tactics(&self, of_move: impl Fn(Option<&Skill>) -> u64) -> u64 {
        let weighted = self.body.tactics.iter().map(|&(skill, weight)| {
            let weight = u128::from(self.facing.size(weight, Side::Foe, None).mean_hundredths());
            (
                weight * u128::from(of_move(skill.and_then(|id| self.at.pack[id].skill.as_ref()))),
                weight,
            )
        });
        let (sum, weights) = weighted.fold((0, 0), |sum, more| (sum.0 + more.0, sum.1 + more.1));
        sum.checked_div(weights).map_or_else(|| of_move(None), |mean| mean as u64)
    }

    /// The chance of an ambush, and that the foe acts before the player's last blow.
    pub fn head_starts(&self) -> [u32; 2] {
        let (fight, at) = (&self.at.pack.fight, &self.at);
        let ambush = if self.must_engage {
            at.percent_of(fight.ambush_percent, &self.facing.parties(Side::Player))
        } else {
            0
        };
        let rolls = fight
            .initiative
            .filter(|_| !at.fights_on_map())
            .map(|it| Side::BOTH.map(|side| self.facing.size(it, side, None)));
        let sooner = rolls.map_or(0, |[own, other]| {
            if other.high <= own.low {
                0
            } else if other.low > own.high {
                100
            } else {
                50
            }
        });
        [ambush, sooner]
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
            let blow = |roll| Blow::new(roll, Some(player), foe).aimed(means.hit_percent);
            let deals_hundredths = match luck {
                Luck::Worst => {
                    100 * u64::from(blow(means.sure_roll).least()).saturating_sub(toll.mends)
                }
                Luck::Usual => blow(means.usual_roll)
                    .mean_hundredths()
                    .saturating_sub(toll.mean_mends_hundredths),
                Luck::Best => {
                    100 * u64::from(blow(means.usual_roll).most() * means.hit_percent.min(1))
                }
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
        match self.at.fights_on_map() {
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
        let can_step_aside = luck != Luck::Worst && self.at.fights_on_map();
        skills_of(self.at.pack, self.body).filter(move |skill| !(skill.warns && can_step_aside))
    }

    /// The foe's strongest single blow, as things stand with some fighters.
    pub fn foe_blow(&self, [player, foe]: &[Fighter; 2]) -> Blow {
        let roll_of = |skill: &Skill| {
            Some((
                self.facing.size(
                    skill.roll()?,
                    Side::Foe,
                    skill.lead()?.element.map(|it| (Side::Player, it)),
                ),
                100,
            ))
        };
        let rolls = self.skills_to_fear(Luck::Usual).filter_map(roll_of);
        let (roll, hit_percent) = rolls.fold(self.foe_roll, |one, other| {
            std::cmp::max_by_key(one, other, |(roll, _)| roll.double_mean())
        });
        Blow::new(roll, Some(foe), player).aimed(hit_percent)
    }
}

impl Changes {
    /// What formulas, triggers and gear can bring that the tolls do not count.
    fn note_riches(
        &mut self,
        facing: &Facing<'_>,
        body: &Body,
        borne: impl Iterator<Item = StatusId>,
    ) {
        let (at, pack, fight) = (&facing.at, facing.at.pack, &facing.at.pack.fight);
        let weapons = at.player.bag.stacks().iter().filter_map(|it| pack[it.item].weapon);
        let of_the_scene =
            [fight.hit_percent, fight.critical_damage, fight.initiative].into_iter().flatten();
        let amounts = weapons
            .chain([body.damage, fight.unarmed_damage, fight.critical_percent])
            .chain(of_the_scene);
        amounts.for_each(|amount| self.note_amount(pack, amount));

        let statuses = borne.chain(self.inflicted.iter().map(|it| it.1)).map(|it| &pack[it]);
        let shifts = |it: &Status| {
            !(it.influence.is_empty()
                && it.skips_percent.is_zero()
                && it.strays_percent.is_zero()
                && it.forbids == Default::default())
        };
        let own = at
            .influences(at.own_party())
            .map(|it| it.0)
            .chain(at.influences(facing.foe).map(|it| it.0));
        let held = at
            .weapons()
            .flat_map(|slot| at.player.bag.stacks()[slot].influences(pack))
            .map(|it| it.0);
        let is_of_a_fight = |moment: Moment| !matches!(moment, Moment::Step | Moment::Level);
        let can_break = |it: &Stack| {
            it.durability.is_some() && it.influences(pack).any(|(it, _)| !it.is_empty())
        };
        self.is_unbounded |= statuses.into_iter().any(shifts)
            || own
                .chain(held)
                .flat_map(|it| &it.reactions)
                .any(|(moment, _)| is_of_a_fight(*moment))
            || at.player.bag.stacks().iter().any(can_break)
            || pack
                .consequences(&body.on_defeat)
                .any(|it| matches!(it, Consequence::Challenges(..) | Consequence::Spawns(_)));
    }
}

fn skills_of<'a>(pack: &'a Pack, body: &'a Body) -> impl Iterator<Item = &'a Skill> {
    body.skills.iter().filter_map(|&skill| pack[skill].skill.as_ref())
}

/// What the tile does to the player in each turn of a fight.
fn ground(at: Situation<'_>) -> &[Effect] {
    if at.fights_on_map() { &at.pack[at.map()[at.actor.pos].terrain].on_stand } else { &[] }
}
