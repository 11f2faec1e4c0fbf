//! Every list of effects in a pack, with what sets it off, and every condition.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::{Number, Reading};
use super::kinds::Role;
use super::{
    Amount, Asset, Buildup, Condition, Consequence, CounterId, Effect, Influence, Modifiers,
    Moment, Pack, Requirement, StatusId, Trigger, Verb,
};
use crate::sorting::Sort;

/// Which rules have anything to do in a pack, so that the others cost it nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    /// Whether any record has an influence, or any level adds to a gauge.
    pub influences: bool,
    /// A bit for each moment that one answers.
    moments: u8,
    /// Whether a terrain or a zone answers a step.
    pub steps: bool,
    /// Whether a terrain does anything to whoever stands on it.
    pub hazards: bool,
    /// Whether any thing acts by itself.
    pub minds: bool,
    /// Whether any monster's health is rolled.
    pub rolled_health: bool,
    /// Whether a status can take an action from its bearer.
    pub lapses: bool,
    pub perks: bool,
    /// Whether any effect puts one thing in another's place.
    pub becoming: bool,
    /// What formulas read.
    pub turn: bool,
    pub round: bool,
    pub place: bool,
    pub rich_fights: bool,
    pub date: bool,
    /// Whether any zone is known only as it is seen.
    pub sight: bool,
    /// How far the brightest terrain or thing lights, if any does.
    pub brightest: Option<u8>,
    pub secrets: bool,
    pub guises: bool,
    pub floors: bool,
    pub edges: bool,
    pub containers: bool,
    /// Whether any thing grows, or any terrain changes overnight.
    pub growth: bool,
    /// Whether any thing is there only at times.
    pub hours: bool,
    pub spilling: bool,
    pub puzzles: bool,
    pub turning: bool,
    pub handicraft: bool,
    pub guards: bool,
}

impl Needs {
    /// Whether what is known of the maps changes in ways that no plan counts on.
    pub fn shifts(self) -> bool {
        self.sight
            || self.secrets
            || self.floors
            || self.growth
            || self.hours
            || self.puzzles
            || self.turning
            || self.spilling
    }

    /// Whether a seat's view is of less than the game holds.
    #[inline]
    pub fn hides(self) -> bool {
        self.sight || self.secrets || self.guises
    }

    #[inline]
    pub fn answers(self, moment: Moment) -> bool {
        self.moments >> moment as u8 & 1 == 1
    }
}

impl Pack {
    /// Each influence, with the trigger that stands for its effects at a moment.
    fn influences(&self) -> impl Iterator<Item = (&Influence, Option<Trigger>)> {
        let kinds = self
            .kinds
            .iter()
            .map(|(id, it)| (&it.influence, (id != self.player.kind).then_some(Trigger::Blow(id))));
        kinds
            .chain(self.items.iter().map(|(id, it)| (&it.influence, Some(Trigger::Wearing(id)))))
            .chain(
                self.affixes.iter().map(|(id, it)| (&it.influence, Some(Trigger::Enchanted(id)))),
            )
            .chain(self.statuses.iter().map(|(id, it)| (&it.influence, Some(Trigger::Bearing(id)))))
    }

    fn find_needs(&self) -> Needs {
        let reads = |is_wanted: fn(Reading) -> bool| self.formulas.readings().any(is_wanted);
        let bodies = || self.kinds.iter().filter_map(|(_, kind)| kind.body.as_ref());
        let reactions = self.influences().flat_map(|(it, _)| &it.reactions);
        let (natures, ground) = (
            || self.kinds.iter().map(|(_, it)| &it.nature),
            || self.terrain.iter().map(|(_, it)| it),
        );
        let needs = Needs {
            influences: self.influences().any(|(it, _)| !it.is_empty())
                || self
                    .levels
                    .iter()
                    .flat_map(|it| &it.stats)
                    .any(|&(id, _)| self[id].gauge.is_some()),
            moments: reactions.fold(0, |bits, &(moment, _)| bits | 1 << moment as u8),
            steps: ground().any(|it| {
                !(it.on_step.is_empty() && it.on_leave.is_empty())
                    || it.slides.is_some()
                    || it.hidden_as.is_some()
            }) || self.zones.iter().any(|(_, it)| !it.on_step.is_empty()),
            hazards: ground().any(|it| !it.on_stand.is_empty()),
            minds: self.kinds.iter().any(|(_, it)| it.mind.is_some()),
            rolled_health: bodies().any(|body| body.hp.low < body.hp.high),
            lapses: self
                .statuses
                .iter()
                .any(|(_, it)| !(it.skips_percent.is_zero() && it.strays_percent.is_zero())),
            perks: self.levels.iter().any(|level| !level.perks.is_empty()),
            becoming: self
                .triggers()
                .into_iter()
                .flat_map(|(_, effects)| effects)
                .any(|it| matches!(it.verb, Verb::Become(_))),
            turn: reads(|it| it == Reading::Turn),
            round: reads(|it| it == Reading::Round),
            place: reads(|it| matches!(it, Reading::Of(_, Number::Column | Number::Row))),
            rich_fights: false,
            date: reads(|it| it == Reading::Day),
            sight: self.zones.iter().any(|(_, it)| it.vision.sight.is_some()),
            brightest: natures()
                .filter_map(|it| it.light)
                .chain(ground().filter_map(|it| it.light))
                .max(),
            secrets: ground().any(|it| it.hidden_as.is_some()),
            guises: self.items.iter().any(|(_, it)| it.is_a_guise),
            floors: self.zones.iter().any(|(_, it)| it.floors.is_some()),
            edges: self.zones.iter().any(|(_, it)| it.edges != [None; 4]),
            containers: self.kinds.iter().any(|(_, it)| it.contents.is_some()),
            growth: natures().any(|it| it.growth.is_some())
                || ground().any(|it| it.overnight.is_some()),
            hours: natures().any(|it| !it.present.is_empty()),
            spilling: natures().any(|it| it.spills),
            puzzles: self.kinds.iter().any(|(_, it)| it.role == Role::Pushable)
                || ground().any(|it| it.slides.is_some()),
            guards: self.influences().any(|(it, _)| !it.guard.is_empty()),
            turning: !self.shots.is_empty()
                || self.influences().any(|(it, _)| !it.guard.is_empty())
                || self
                    .items
                    .iter()
                    .any(|(_, it)| it.is_reusable && it.on_use.iter().any(|it| it.area.is_aimed()))
                || self
                    .triggers()
                    .into_iter()
                    .flat_map(|(_, effects)| effects)
                    .any(|it| it.builds().is_some()),
            handicraft: self.recipes.iter().any(|(_, it)| it.is_by_hand),
        };
        let (fight, mut effects) =
            (&self.fight, self.triggers().into_iter().flat_map(|(_, effects)| effects));
        let blows =
            self.items.iter().filter_map(|(_, it)| it.weapon).chain(bodies().map(|it| it.damage));
        let rich_fights = blows.chain([fight.unarmed_damage]).any(|it| it.formula.is_some())
            || needs.influences
            || needs.becoming
            || needs.lapses
            || needs.perks
            || needs.rolled_health
            || self
                .items
                .iter()
                .any(|(_, it)| !it.worn.is_empty() || (it.weapon.is_some() && !it.when.is_empty()))
            || fight.hit_percent.or(fight.initiative).is_some()
            || !(fight.ambush_percent.is_zero() && fight.critical_percent.is_zero())
            || bodies().any(|it| !it.tactics.is_empty())
            || effects.any(|it| {
                matches!(it.verb, Verb::Fight(..))
                    || it.harm().is_some_and(|it| it.formula.is_some())
            });
        Needs { rich_fights, ..needs }
    }

    /// What each monster's stats come to. Its health is as it is written.
    fn add_up_monsters(&mut self) {
        for id in self.kinds.ids() {
            let own = Modifiers { max_hp: 0, ..self.modifiers_of(&self[id].influence) };
            self.kinds
                .get_mut(id)
                .into_iter()
                .flat_map(|it| &mut it.body)
                .for_each(|body| body.modifiers = own);
        }
    }

    /// An influence's own, with what its points of stats give.
    pub(crate) fn modifiers_of(&self, influence: &Influence) -> Modifiers {
        let each = influence.stats.iter().filter_map(|&(id, points)| {
            Some(self[id].per_point?.map(|it| it.saturating_mul(points)))
        });
        each.fold(influence.modifiers, |sum, more| sum.plus(more, 1))
    }

    fn counters_in_formulas(&self) -> impl Iterator<Item = CounterId> {
        self.formulas.readings().filter_map(|it| {
            if let Reading::Of(_, Number::Counter(id)) = it { Some(id) } else { None }
        })
    }

    /// Each condition, and each goal of a quest as one.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = Condition> {
        let lists = (self.kinds.iter().map(|(_, kind)| &kind.when))
            .chain(self.items.iter().map(|(_, item)| &item.when))
            .chain(self.items.iter().filter_map(|(_, item)| Some(&item.throw.as_ref()?.when)))
            .chain(self.kinds.iter().map(|(_, kind)| &kind.nature.present))
            .chain(
                self.kinds.iter().filter_map(|(_, kind)| Some(&kind.nature.growth.as_ref()?.when)),
            )
            .chain(self.skills().map(|(_, skill)| &skill.when))
            .chain(self.counters.iter().filter_map(|(_, it)| Some(&it.price.as_ref()?.when)))
            .chain(self.counters.iter().filter_map(|(_, it)| Some(&it.perk.as_ref()?.when)))
            .chain(self.incidents.iter().map(|(_, incident)| &incident.when))
            .chain(self.quests.iter().map(|(_, quest)| &quest.when))
            .chain(self.dialogues.iter().map(|(_, line)| &line.when))
            .chain(self.goals.iter().flat_map(|(_, goal)| [&goal.when, &goal.until]))
            .chain(self.starts.iter().map(|(_, start)| &start.when));
        let goals = self.quests.iter().flat_map(|(_, quest)| &quest.goals);
        lists.flatten().copied().chain(goals.map(|&(mark, count)| Condition::Has(mark, count)))
    }

    /// Those of them that only allow what a player chooses to do, or say what the goal is.
    pub(crate) fn gates(&self) -> impl Iterator<Item = Condition> {
        let effects = self.triggers().into_iter().flat_map(|(_, effects)| effects);
        let unbidden = BTreeSet::from_iter(
            effects.filter_map(|it| if let Verb::Talk(line) = it.verb { Some(line) } else { None }),
        );
        let lines = self.dialogues.iter().filter(move |(id, _)| !unbidden.contains(id));
        let lists = (self.kinds.iter().map(|(_, kind)| &kind.when))
            .chain(lines.map(|(_, line)| &line.when))
            .chain(self.goals.iter().flat_map(|(_, goal)| [&goal.when, &goal.until]));
        lists.flatten().copied()
    }

    /// Works out which parts of a game's history can make a difference to it.
    pub(super) fn note_what_is_asked(&mut self) {
        self.needs = self.find_needs();
        self.add_up_monsters();
        let mut asked = BTreeMap::new();
        for condition in self.conditions() {
            if let Requirement::Deed(mark, count) = condition.account() {
                asked.entry(mark).and_modify(|most| *most = count.max(*most)).or_insert(count);
            }
        }
        let mut effects = self.triggers().into_iter().flat_map(|(_, effects)| effects);
        let aims = effects.any(|effect| effect.area.is_aimed());
        (self.asked_deeds, self.has_aimed_areas) = (asked, aims);

        let mut effects = self.triggers().into_iter().flat_map(|(_, effects)| effects);
        let inquest = effects
            .find_map(|it| if let Verb::Inquest(team) = it.verb { Some(team) } else { None });
        self.showdown.iter_mut().for_each(|it| it.inquest = inquest);

        self.gauges = self.counters.ids().filter(|&id| self[id].gauge.is_some()).collect();
        let growth =
            self.counters.iter().flat_map(|(_, it)| &it.gauge).flat_map(|it| &it.grows_with);
        for id in Vec::from_iter(growth.map(|&(id, _)| id)) {
            self.counters
                .get_mut(id)
                .into_iter()
                .for_each(|it| (it.is_grown_with, it.is_read) = (true, true));
        }
        for id in self.counters_lowered() {
            self.counters.get_mut(id).into_iter().for_each(|it| it.can_fall = true);
        }
        for id in self.burdens() {
            self.counters.get_mut(id).into_iter().for_each(|it| it.can_be_a_burden = true);
        }
        for id in self.counters_read() {
            self.counters.get_mut(id).into_iter().for_each(|it| it.is_read = true);
        }
    }

    /// Counters that open something by being low, or that set an event off or feed it by being high.
    fn burdens(&self) -> Vec<CounterId> {
        let lines = self.dialogues.iter().map(|(_, line)| line);
        let lines = lines.filter(|line| !(line.effects.is_empty() && line.choices.is_empty()));
        let gates = (self.kinds.iter().map(|(_, kind)| &kind.when))
            .chain(self.kinds.iter().map(|(_, kind)| &kind.nature.present))
            .chain(self.skills().map(|(_, skill)| &skill.when))
            .chain(self.quests.iter().map(|(_, quest)| &quest.when))
            .chain(self.incidents.iter().map(|(_, incident)| &incident.when))
            .chain(lines.map(|line| &line.when));
        let low = gates.flatten().filter_map(|condition| {
            let Requirement::Lacking(Asset::Counter(id)) = condition.account() else { return None };
            Some(id)
        });
        let incidents = || self.incidents.iter().map(|(_, incident)| incident);
        let is_bad = |it| {
            matches!(it, Consequence::Harms(_) | Consequence::Loses | Consequence::Spawns(_))
                || matches!(it, Consequence::Gives(Asset::Status(_), _) | Consequence::LeadsTo(_))
        };
        let bad = incidents().filter(|incident| Effect::accounts(&incident.effects).any(is_bad));
        let high = bad.flat_map(|incident| &incident.when).filter_map(|condition| {
            let Requirement::Having(Asset::Counter(id), _) = condition.account() else {
                return None;
            };
            Some(id)
        });
        let fed = incidents().flat_map(|it| it.per.iter().chain(&it.stronger)).map(|&(id, _)| id);
        let stats = self.counters.ids().filter(|&id| self[id].per_point.is_some());
        low.chain(high).chain(fed).chain(stats).chain(self.counters_in_formulas()).collect()
    }

    fn counters_lowered(&self) -> Vec<CounterId> {
        let in_play = self
            .triggers()
            .into_iter()
            .filter(|(trigger, _)| !matches!(trigger, Trigger::Choosing(_)));
        let taken = in_play.flat_map(|(_, effects)| Effect::accounts(effects)).filter_map(|it| {
            let Consequence::Takes(Asset::Counter(id), _) = it else { return None };
            Some(id)
        });
        taken.chain(self.counters_paid()).collect()
    }

    fn counters_paid(&self) -> impl Iterator<Item = CounterId> {
        let costs = self.skills().flat_map(|(_, skill)| &skill.cost).map(|&(id, _)| id);
        costs.chain(self.showdown.iter().flat_map(|it| &it.shot).map(|&(id, _)| id))
    }

    fn counters_read(&self) -> Vec<CounterId> {
        let asked = self.conditions().filter_map(|condition| {
            let (Requirement::Having(Asset::Counter(id), _)
            | Requirement::Lacking(Asset::Counter(id))) = condition.account()
            else {
                return None;
            };
            Some(id)
        });
        let weights = self.incidents.iter().flat_map(|(_, it)| [&it.per, &it.stronger]);
        let effects = self.triggers().into_iter().flat_map(|(_, effects)| effects);
        let ranges = effects.filter_map(|effect| effect.range_with);
        asked
            .chain(weights.flatten().map(|&(id, _)| id))
            .chain(ranges)
            .chain(self.counters_paid())
            .chain(self.counters_in_formulas())
            .chain(self.player.lives)
            .collect()
    }

    /// The most that each status's turns can be stretched, as a percentage, for those that can be at all.
    pub(crate) fn stretches(&self) -> BTreeMap<StatusId, u32> {
        let built =
            |buildup: Option<Buildup>| buildup.map_or(0, |it| it.percent.saturating_mul(it.most));
        let skills = self.skills().map(|(id, skill)| {
            let extra = built(skill.combo).saturating_add(built(skill.charge));
            (
                Amount::scale(skill.percent_at(self[id].max), extra.saturating_add(100)),
                &skill.effects,
            )
        });
        let incidents = self.incidents.iter().filter(|(_, incident)| !incident.per.is_empty());
        let mut lists =
            Vec::from_iter(skills.chain(incidents.map(|(_, it)| (u32::MAX, &it.effects))));
        lists.order_by(|&(percent, _)| percent);
        // The greatest comes first, so each incident is followed once.
        let (mut stretches, mut followed) = (BTreeMap::new(), BTreeSet::new());
        while let Some((percent, effects)) = lists.pop().filter(|&(percent, _)| percent > 100) {
            for consequence in Effect::accounts(effects) {
                if let Consequence::Gives(Asset::Status(status), _) = consequence {
                    stretches.entry(status).or_insert(percent);
                } else if let Consequence::LeadsTo(Trigger::Incident(id)) = consequence {
                    lists.extend(followed.insert(id).then_some((percent, &self[id].effects)));
                }
            }
        }
        stretches
    }

    /// Each list of effects that is not empty, with its trigger.
    pub fn triggers(&self) -> Vec<(Trigger, &[Effect])> {
        let mut all: Vec<(Trigger, &[Effect])> = Vec::new();
        for (id, kind) in self.kinds.iter() {
            all.push((Trigger::Clearing(id), kind.spoils()));
            all.extend(
                [&kind.on_touch]
                    .into_iter()
                    .chain(&kind.contents)
                    .map(|it| (Trigger::Visiting(id), &it[..])),
            );
            all.extend(
                kind.nature
                    .growth
                    .iter()
                    .flat_map(|it| [&it.effects, &it.otherwise])
                    .map(|it| (Trigger::Growing(id), &it[..])),
            );
            all.extend(kind.npc.iter().map(|npc| (Trigger::Visiting(id), &npc.on_visit[..])));
            all.extend(kind.body.iter().map(|body| (Trigger::Blow(id), &body.on_hit[..])));
            all.extend(kind.body.iter().map(|body| (Trigger::Blow(id), &body.on_touch[..])));
            all.extend(
                kind.device.iter().map(|device| (Trigger::GoingOff(id), &device.effects[..])),
            );
        }
        all.extend(self.items.iter().map(|(id, item)| (Trigger::Using(id), &item.on_use[..])));
        all.extend(self.items.iter().filter_map(|(id, item)| {
            Some((Trigger::Throwing(id), &item.throw.as_ref()?.effects[..]))
        }));
        all.extend(self.skills().map(|(id, skill)| (Trigger::Casting(id), &skill.effects[..])));
        for (id, status) in self.statuses.iter() {
            all.extend(
                [&status.on_turn, &status.on_end]
                    .map(|effects| (Trigger::Bearing(id), &effects[..])),
            );
        }
        for (id, terrain) in self.terrain.iter() {
            all.extend([
                (Trigger::Standing(id), &terrain.on_stand[..]),
                (Trigger::Breaking(id), &terrain.on_break[..]),
                (Trigger::Breaking(id), &terrain.on_end[..]),
                (Trigger::Stepping(id), &terrain.on_step[..]),
                (Trigger::Stepping(id), &terrain.on_leave[..]),
                (Trigger::Covering(id), &terrain.on_cover[..]),
                (Trigger::Covering(id), &terrain.on_uncover[..]),
            ]);
        }
        for (id, zone) in self.zones.iter() {
            all.extend([
                (Trigger::Entering(id), &zone.on_enter[..]),
                (Trigger::Emptying(id), &zone.on_clear[..]),
                (Trigger::Roaming(id), &zone.on_step[..]),
            ]);
        }
        all.extend(
            self.incidents
                .iter()
                .map(|(id, incident)| (Trigger::Incident(id), &incident.effects[..])),
        );
        all.extend(
            self.quests.iter().map(|(id, quest)| (Trigger::Finishing(id), &quest.reward[..])),
        );
        all.extend(
            self.dialogues
                .iter()
                .map(|(id, dialogue)| (Trigger::Saying(id), &dialogue.effects[..])),
        );
        all.extend(
            self.starts.iter().map(|(id, start)| (Trigger::Choosing(id), &start.on_start[..])),
        );
        for (id, song) in self.songs.iter() {
            all.extend(
                [&song.on_success, &song.on_failure]
                    .map(|effects| (Trigger::Playing(id), &effects[..])),
            );
        }
        all.extend(self.counters.iter().filter_map(|(id, counter)| {
            Some((Trigger::Buying(id), &counter.perk.as_ref()?.on_buy[..]))
        }));
        all.extend(self.phases.iter().map(|(_, phase)| (Trigger::Time, &phase.on_start[..])));
        all.extend(self.roles.iter().map(|(_, role)| (Trigger::Time, &role.on_start[..])));
        for (influence, trigger) in self.influences() {
            all.extend(influence.reactions.iter().map(|(moment, effects)| {
                (trigger.unwrap_or(Trigger::Living(*moment)), &effects[..])
            }));
        }
        all.extend(
            (1..)
                .zip(&self.levels)
                .map(|(number, level)| (Trigger::Reaching(number), &level.on_reach[..])),
        );
        let days = self.calendar.iter().flat_map(|calendar| [&calendar.on_dawn, &calendar.on_dusk]);
        all.extend(
            [&self.player.on_start, &self.player.on_revive]
                .into_iter()
                .chain(days)
                .map(|effects| (Trigger::Time, &effects[..])),
        );
        all.retain(|(_, effects)| !effects.is_empty());
        all
    }
}
