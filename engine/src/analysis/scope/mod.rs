//! The records that can still come into a game, however hard they may be to come to. It heeds no condition
//! and no wall. Whoever plans from it plays alike with or without a record that nothing uses.

mod asks;

use rustc_hash::{FxHashMap, FxHashSet};

pub use asks::Ask;

use crate::game::View;
use crate::pack::{
    Asset, Consequence, CounterId, Effect, Id, Influence, ItemId, KindId, Moment, Pack, Placeable,
    Refit, Service, Trigger, ZoneId,
};
use crate::scenes::Scene;
use crate::state::{Prompt, QuestState};
use crate::world::Presence;

/// Each record stands for itself by a trigger: a thing by `Visiting`, an item by `Using`, a number by `Casting`,
/// a status by `Bearing`, a terrain by `Standing` and a zone by `Entering`.
#[derive(Clone, Debug)]
pub struct Scope(FxHashSet<Trigger>);

impl Scope {
    /// From where a seat stands.
    pub fn of(view: View<'_>) -> Self {
        let (pack, lists) = (view.pack(), view.pack().triggers());
        let mut effects_of = FxHashMap::<Trigger, Vec<&[Effect]>>::default();
        lists
            .iter()
            .for_each(|&(trigger, effects)| effects_of.entry(trigger).or_default().push(effects));
        let mut things_in = FxHashMap::<ZoneId, FxHashSet<(KindId, bool)>>::default();
        for (_, thing) in view.world().things() {
            things_in
                .entry(thing.zone)
                .or_default()
                .insert((thing.kind, thing.presence == Presence::Gone));
        }
        let (mut scope, mut next, mut gone, mut renews) =
            (FxHashSet::default(), at_hand(view), Vec::new(), false);
        while let Some(trigger) = next.pop().or_else(|| gone.pop_if(|_| renews)) {
            if !scope.insert(trigger) {
                continue;
            }
            if let Trigger::Entering(zone) = trigger {
                for &(kind, is_gone) in things_in.get(&zone).into_iter().flatten() {
                    (if is_gone { &mut gone } else { &mut next }).push(Trigger::Visiting(kind));
                }
                next.extend(ground_of(view, zone));
                next.extend(pack[zone].edges.into_iter().flatten().map(Trigger::Entering));
                // What has not been found may be anything that the pack puts there.
                let parts =
                    FxHashSet::from_iter(pack[zone].parts().take_while(|_| pack.has_unknowns()));
                parts
                    .into_iter()
                    .for_each(|what| add_outcomes(pack, Consequence::Spawns(what), &mut next));
            }
            add_parts(pack, trigger, &mut next);
            for consequence in
                effects_of.get(&trigger).into_iter().flatten().flat_map(|it| Effect::accounts(it))
            {
                renews |= consequence == Consequence::Renews;
                add_outcomes(pack, consequence, &mut next);
            }
        }
        Self(scope)
    }

    /// Whether a trigger can yet be set off.
    pub fn has(&self, trigger: Trigger) -> bool {
        self.0.contains(&trigger)
    }

    /// The kinds of thing.
    pub fn kinds<'a>(&'a self, pack: &'a Pack) -> impl Iterator<Item = KindId> + 'a {
        pack.kinds.ids().filter(|&kind| self.has(Trigger::Visiting(kind)))
    }

    /// The items.
    pub fn items<'a>(&'a self, pack: &'a Pack) -> impl Iterator<Item = ItemId> + 'a {
        pack.items.ids().filter(|&item| self.has(Trigger::Using(item)))
    }

    /// The numbers that are above 0, or can change.
    pub fn counters<'a>(&'a self, pack: &'a Pack) -> impl Iterator<Item = CounterId> + 'a {
        pack.counters.ids().filter(|&id| self.has(Trigger::Casting(id)))
    }

    /// Each list of effects, with its trigger.
    pub fn triggers<'a>(&self, pack: &'a Pack) -> Vec<(Trigger, &'a [Effect])> {
        pack.triggers().into_iter().filter(|&(trigger, _)| self.has(trigger)).collect()
    }

    /// Whether anything wins.
    pub fn has_a_win(&self, pack: &Pack) -> bool {
        self.triggers(pack).into_iter().any(|(_, effects)| Effect::wins(effects))
    }

    /// Whether a player can be the worse off for the mere passing of turns, creatures aside.
    pub fn can_time_harm(&self, pack: &Pack) -> bool {
        let is_timed = |trigger| {
            matches!(trigger, Trigger::Incident(id) if pack[id].after > 0)
                || matches!(
                    trigger,
                    Trigger::Bearing(_)
                        | Trigger::Standing(_)
                        | Trigger::Stepping(_)
                        | Trigger::Roaming(_)
                        | Trigger::Living(Moment::Turn | Moment::Step)
                )
                || matches!(trigger, Trigger::Wearing(item) if [Moment::Turn, Moment::Step].iter().any(|&it| !pack[item].influence.on(it).is_empty()))
                || (trigger == Trigger::Time && pack.calendar.is_some())
        };
        let timed = self.triggers(pack).into_iter().filter(|&(trigger, _)| is_timed(trigger));
        let is_harm =
            |it| matches!(it, Consequence::Harms(_) | Consequence::Loses | Consequence::Takes(..));
        timed.flat_map(|(_, effects)| pack.consequences(effects)).any(is_harm)
    }

    /// The most turns that any one thing takes to come round: a day, an event, a fuse or a return.
    pub fn longest_wait(&self, pack: &Pack) -> u32 {
        let of_record = |trigger: &Trigger| match *trigger {
            Trigger::Visiting(kind) => pack[kind]
                .respawn
                .max(pack[kind].lasts)
                .max(pack[kind].npc.as_ref().and_then(|it| it.restock)),
            Trigger::Incident(id) => Some(pack[id].after),
            Trigger::Bearing(status) => pack[status].turns,
            _ => None,
        };
        let days = pack.calendar.iter().map(|it| it.day_turns.saturating_add(it.night_turns));
        self.0.iter().filter_map(of_record).chain(days).max().unwrap_or(0)
    }
}

/// What the player has, and what waits for them.
fn at_hand(view: View<'_>) -> Vec<Trigger> {
    let (pack, player, state) = (view.pack(), view.player(), view.situation().state);
    let zones =
        [view.actor().zone].into_iter().chain(player.story.checkpoint.map(|(zone, _)| zone));
    let mut all = Vec::from_iter(zones.map(Trigger::Entering).chain([Trigger::Time]));
    all.extend(
        player.bag.stacks().iter().chain(player.chest.stacks()).map(|it| Trigger::Using(it.item)),
    );
    let is_had = |&id: &CounterId| {
        player.powers[id] > 0 || pack[id].gauge.is_some() || pack[id].perk.is_some()
    };
    all.extend(pack.counters.ids().filter(is_had).map(Trigger::Casting));
    all.extend(state.statuses.keys().map(|&(_, status)| Trigger::Bearing(status)));
    all.extend(
        state.shops.values().flat_map(|shop| shop.shelf.stacks()).map(|it| Trigger::Using(it.item)),
    );
    all.extend(state.backlog.keys().map(|&(_, kind)| Trigger::Visiting(kind)));
    all.extend(view.pending_events().map(|(id, _)| Trigger::Incident(id)));
    let is_open = |&quest: &_| matches!(player.story.quest(quest), QuestState::Open { .. });
    all.extend(pack.quests.ids().filter(is_open).map(Trigger::Finishing));
    all.extend(player.story.unanswered.iter().map(|&line| Trigger::Saying(line)));
    all.extend(player.story.prompts.iter().filter_map(|prompt| match *prompt {
        Prompt::Talk(line) => Some(Trigger::Saying(line)),
        Prompt::Offer(quest) => Some(Trigger::Finishing(quest)),
        Prompt::Song(song) => Some(Trigger::Playing(song)),
        Prompt::Foes { kind, .. } => Some(Trigger::Visiting(kind)),
        Prompt::Choose(_) => None,
    }));
    all.extend(
        pack.starts
            .ids()
            .filter(|_| matches!(view.scene(), Scene::Choosing(_)))
            .map(Trigger::Choosing),
    );
    all
}

fn ground_of(view: View<'_>, zone: ZoneId) -> impl Iterator<Item = Trigger> {
    let (pack, mut is_there) = (view.pack(), vec![false; view.pack().terrain.len()]);
    view.world().map(zone).rows().flatten().for_each(|tile| is_there[tile.terrain.index()] = true);
    let lying = view
        .world()
        .piles(zone)
        .flat_map(|(_, pile)| pile.stacks())
        .map(|it| Trigger::Using(it.item));
    let terrain =
        pack.terrain.ids().filter(move |id| is_there[id.index()]).chain([pack[zone].floor]);
    terrain.map(Trigger::Standing).chain(lying)
}

/// What a record brings with it, other than by its effects.
fn add_parts(pack: &Pack, trigger: Trigger, next: &mut Vec<Trigger>) {
    match trigger {
        Trigger::Entering(zone) => next.extend([Trigger::Emptying(zone), Trigger::Roaming(zone)]),
        Trigger::Time => {
            next.extend(
                pack[pack.player.kind]
                    .influence
                    .reactions
                    .iter()
                    .map(|&(moment, _)| Trigger::Living(moment)),
            );
            let levels = (1..)
                .zip(&pack.levels)
                .filter(|(_, it)| !(it.on_reach.is_empty() && it.perks.is_empty()));
            next.extend(
                pack.recipes
                    .iter()
                    .filter(|(_, it)| it.is_by_hand)
                    .flat_map(|(_, it)| &it.makes)
                    .map(|it| Trigger::Using(it.0)),
            );
            next.extend(levels.map(|(number, _)| Trigger::Reaching(number)));
        }
        Trigger::Reaching(level) => next
            .extend(pack.levels[level as usize - 1].perks.iter().map(|&id| Trigger::Casting(id))),
        Trigger::Using(item) => {
            next.extend(
                pack[item]
                    .affixes
                    .iter()
                    .map(|&(id, _)| Trigger::Enchanted(id))
                    .chain([Trigger::Wearing(item), Trigger::Throwing(item)]),
            );
            next.extend(raised_by(&pack[item].influence));
        }
        Trigger::Enchanted(affix) => next.extend(raised_by(&pack[affix].influence)),
        Trigger::Bearing(status) => next.extend(raised_by(&pack[status].influence)),
        Trigger::Saying(line) => {
            next.extend(pack[line].choices.iter().map(|&it| Trigger::Saying(it)))
        }
        Trigger::Casting(id) => next.push(Trigger::Buying(id)),
        Trigger::Standing(id) => {
            let later = [pack[id].breaks_into, pack[id].decay.map(|it| it.0), pack[id].overnight]
                .into_iter()
                .flatten();
            next.extend(later.map(Trigger::Standing).chain([
                Trigger::Breaking(id),
                Trigger::Stepping(id),
                Trigger::Covering(id),
            ]));
        }
        Trigger::Visiting(id) => {
            let kind = &pack[id];
            next.extend([
                Trigger::Clearing(id),
                Trigger::Blow(id),
                Trigger::GoingOff(id),
                Trigger::Growing(id),
            ]);
            next.extend(
                kind.portal.iter().flat_map(|portal| portal.between).map(Trigger::Entering),
            );
            next.extend(
                kind.body.iter().flat_map(|body| &body.skills).map(|&it| Trigger::Casting(it)),
            );
            let Some(npc) = &kind.npc else { return };
            next.extend(npc.topics.iter().map(|&it| Trigger::Saying(it)));
            next.extend(npc.quests.iter().map(|&it| Trigger::Finishing(it)));
            next.extend(npc.teaches.iter().map(|&it| Trigger::Casting(it)));
            let recipes = pack.recipes.iter().filter(|_| kind.offers(Service::Craft));
            let counts = recipes
                .flat_map(|(_, it)| &it.makes)
                .chain(npc.buys.iter().flat_map(|it| &it.price));
            next.extend(
                counts.map(|it| it.0).chain(npc.sells.iter().map(|it| it.item)).map(Trigger::Using),
            );
        }
        _ => {}
    }
}

fn raised_by(influence: &Influence) -> impl Iterator<Item = Trigger> {
    influence.stats.iter().map(|&(id, _)| Trigger::Casting(id))
}

fn add_outcomes(pack: &Pack, consequence: Consequence, next: &mut Vec<Trigger>) {
    match consequence {
        Consequence::Gives(Asset::Item(item), _) => next.push(Trigger::Using(item)),
        Consequence::Gives(Asset::Counter(id), _) => next.push(Trigger::Casting(id)),
        Consequence::Gives(Asset::Status(status), _) => next.push(Trigger::Bearing(status)),
        Consequence::Reshapes(_, to) => next.push(Trigger::Standing(to)),
        Consequence::LeadsTo(trigger) => next.push(trigger),
        Consequence::Moves(zone) => next.push(Trigger::Entering(zone)),
        Consequence::Refits(Refit::Enchant(_, affix)) => next.push(Trigger::Enchanted(affix)),
        Consequence::Spawns(what) | Consequence::Challenges(what, _) => {
            next.extend(pack.outcomes(what).filter_map(|it| match it {
                Placeable::Thing(kind) => Some(Trigger::Visiting(kind)),
                Placeable::Terrain(terrain) => Some(Trigger::Standing(terrain)),
                Placeable::Group(_) => None,
            }))
        }
        _ => {}
    }
}
