//! What matters in a pack, read from what its rules ask for, and how a player stands by that.

use tomlquest_engine::analysis::{Ask, Scope};
use tomlquest_engine::game::{Odds, QuestState, Verdict, View};
use tomlquest_engine::pack::{
    Amount, Asset, Consequence, CounterId, Effect, Id, IncidentId, KindId, Mark, Pack, Placeable,
    Requirement,
};
use tomlquest_engine::world::Presence;

use super::values::Values;

/// More of a thing to use or to sell than this is no gain.
const PLENTY: u32 = 30;
/// A floor or a day past these is no news.
const MOST_FLOORS: u32 = 200;
const MOST_DAYS: u32 = 200;
/// No hoard of one item is worth more.
const MOST_WEALTH: u64 = 8000;
/// The time until a deadline is told in so many parts.
const STRETCHES: u64 = 24;

/// Something that is so of a player, to some degree.
pub(crate) type Fact = u64;

#[derive(Clone, Copy)]
enum Subject {
    Item,
    Counter,
    Health,
    Time,
    Wear,
    Level,
    Xp,
    Status,
    Quest,
    Cleared,
    Changed,
    Entered,
    Ask,
    Zone,
    Night,
    Pending,
    Spawned,
    Checkpoint,
    Worn,
    Seen,
    Day,
    Built,
}

/// Whether a fact is of something that is spent: an item, a number, health or time.
pub(crate) fn is_of_a_resource(fact: Fact) -> bool {
    fact >> 56 <= Subject::Time as u64
}

/// How a player stands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    /// Roughly, so that a search can keep the best state for each.
    pub facts: Vec<Fact>,
    /// A hash of the same, exactly. Where the player stands and how the timers do are left out.
    pub digest: u64,
    /// How near each ask is to holding, in thousandths. 0 for one that is feared.
    pub nearness: Vec<u16>,
    /// What all that they have and have done is worth, health aside. A first deed is about 1,000.
    pub worth: u64,
    pub worth_of_health: u64,
    /// How many things and tiles have been cleared or changed for good.
    pub changes: u64,
}

/// Spreads the bits of a number, so that sums of these tell sets apart (SplitMix64's last step).
pub(crate) fn scramble(number: u64) -> u64 {
    let mixed = (number ^ number >> 30).wrapping_add(1).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// Each small count, and then two steps for each doubling.
fn roughly(count: u32) -> u32 {
    match count {
        0..8 => count,
        _ => 2 + 2 * count.ilog2() + (count >> (count.ilog2() - 1) & 1),
    }
}

fn share(worth: u64, part: u32, whole: u32) -> u64 {
    worth * u64::from(part) / u64::from(whole.max(1))
}

impl Standing {
    fn note(&mut self, subject: Subject, index: usize, degree: u32, exactly: u32) {
        let about = (subject as u64) << 56 | (index as u64) << 32;
        self.facts.push(about | u64::from(degree));
        self.digest = self.digest.wrapping_add(scramble(about | u64::from(exactly)));
    }

    fn count(&mut self, subject: Subject, index: usize, count: u32) {
        self.note(subject, index, roughly(count), count);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Stakes {
    asks: Vec<Ask>,
    values: Values,
    /// For each item, the most that could matter, and whether it is worth having for its own use.
    items: Vec<(u32, bool)>,
    /// The foe that takes most to beat.
    toughest: Option<KindId>,
    /// The delayed events that win or lose the game, with which.
    deadlines: Vec<(IncidentId, bool)>,
    /// The counters that matter, each with the most that could.
    counters: Vec<(CounterId, u32)>,
    best_weapon: u32,
    best_armor: u32,
}

fn strength(weapon: Amount) -> u32 {
    weapon.low.midpoint(weapon.high).max(1)
}

impl Stakes {
    pub fn of(pack: &Pack, scope: &Scope) -> Self {
        let asks = scope.asks(pack);
        let values = Values::of(pack, scope, &asks);
        let foes = || scope.kinds(pack).filter_map(|id| Some((id, pack[id].body.as_ref()?)));
        let mut all_effects = scope.triggers(pack).into_iter().map(|(_, effects)| effects);
        let can_be_hurt =
            foes().next().is_some() || all_effects.any(|it| Effect::can_harm(pack, it));
        let has_a_use = |it: Consequence| match it {
            Consequence::Gives(Asset::Item(_), _) | Consequence::LeadsTo(_) => false,
            Consequence::Spawns(Placeable::Thing(kind)) => values.kinds[kind.index()] == 0,
            _ => can_be_hurt || !it.heals(),
        };
        let items = pack.items.iter().map(|(id, item)| {
            let plenty = match item.durability {
                _ if !item.on_use.is_empty() => PLENTY,
                Some(_) => 6,
                None if values.items[id.index()] > 0 && values.most_asked[id.index()] == 0 => {
                    4 * PLENTY
                }
                None => item.is_gear().into(),
            };
            // What is asked for once may be asked for again.
            let asked = values.most_asked[id.index()].saturating_mul(4);
            (plenty.max(asked), pack.consequences(&item.on_use).any(has_a_use))
        });
        let mut most_asked = vec![PLENTY; pack.counters.len()];
        for requirement in asks.iter().flat_map(Ask::requirements) {
            if let Requirement::Having(Asset::Counter(id), need) = requirement {
                most_asked[id.index()] = need.saturating_mul(4).max(most_asked[id.index()]);
            }
        }
        let delayed = pack.incidents.iter().filter(|(_, incident)| incident.after > 0);
        let deadlines = delayed.filter_map(|(id, incident)| {
            let mut ends = pack.consequences(&incident.effects);
            let end = ends.find(|it| matches!(it, Consequence::Wins | Consequence::Loses))?;
            Some((id, end == Consequence::Wins))
        });
        let fought = foes().filter(|(_, body)| body.on_touch.is_empty());
        let toughest = fought.max_by_key(|&(id, body)| {
            (
                Effect::wins(pack[id].spoils()),
                u64::from(pack[id].full_hp()) * (1 + u64::from(body.damage.high)),
            )
        });
        let matters = |&id: &CounterId| {
            pack[id].is_read || pack[id].per_point.is_some() || pack[id].skill.is_some()
        };
        let counters = scope.counters(pack).filter(matters).map(|id| match pack[id].gauge {
            None if !pack[id].can_be_a_burden => (id, most_asked[id.index()]),
            _ => (id, u32::MAX),
        });
        let all = || scope.items(pack).map(|item| &pack[item]);
        Self {
            counters: counters.collect(),
            best_weapon: all().filter_map(|item| item.weapon).map(strength).max().unwrap_or(0),
            best_armor: all().filter_map(|item| item.armor).max().unwrap_or(0),
            items: items.collect(),
            toughest: toughest.map(|(id, _)| id),
            deadlines: deadlines.collect(),
            asks,
            values,
        }
    }

    /// What one weighing takes.
    pub fn work(&self) -> u64 {
        3 + (self.asks.len() + self.counters.len()) as u64 / 16
    }

    pub fn weigh(&self, view: View<'_>, standing: &mut Standing) {
        standing.facts.clear();
        standing.nearness.clear();
        (standing.digest, standing.worth, standing.changes) = (0, 0, 0);
        for (index, ask) in self.asks.iter().enumerate() {
            let nearness = ask.nearness(view);
            standing.note(Subject::Ask, index, nearness / 100, nearness);
            standing.nearness.push(if ask.is_feared { 0 } else { nearness as u16 });
            let is_of_items =
                ask.requirements().all(|it| matches!(it, Requirement::Having(Asset::Item(_), _)));
            standing.worth += match nearness {
                _ if ask.is_feared => 3 * (1000 - u64::from(nearness)),
                _ if is_of_items => 0,
                _ => nearness.into(),
            } / 4;
        }
        self.weigh_belongings(view, standing);
        self.weigh_powers(view, standing);
        self.weigh_time(view, standing);
        self.weigh_things(view, standing);
        weigh_story(view, standing);
    }

    fn weigh_belongings(&self, view: View<'_>, standing: &mut Standing) {
        let (pack, player) = (view.pack(), view.player());
        let (stacks, mut best) = (player.bag.stacks(), (0, 0));
        standing.count(Subject::Item, pack.items.len(), player.chest.stacks().len() as u32);
        let free = (pack.player.slots as usize).saturating_sub(player.bag.slots().len());
        standing.count(Subject::Item, pack.items.len() + 1, free.min(2) as u32);
        for (slot, stack) in stacks.iter().enumerate() {
            let (item, (most, has_a_use)) = (&pack[stack.item], self.items[stack.item.index()]);
            if !stack.is_broken() {
                best = (
                    best.0.max(item.weapon.map_or(0, strength)),
                    best.1.max(item.armor.unwrap_or(0)),
                );
            }
            if most == 0 || stacks[..slot].iter().any(|earlier| earlier.item == stack.item) {
                continue;
            }
            let alike = stacks[slot..].iter().filter(|other| other.item == stack.item);
            let count = player.bag.count(stack.item).min(most);
            let uses = alike.filter_map(|it| it.durability).fold(0, u32::saturating_add);
            standing.count(Subject::Item, stack.item.index(), count);
            if !item.worn.is_empty() {
                standing.count(
                    Subject::Worn,
                    stack.item.index(),
                    stacks[slot..]
                        .iter()
                        .filter(|it| it.item == stack.item)
                        .map(|it| u32::from(it.worn))
                        .sum(),
                );
            }
            if let Some(full) = item.durability {
                standing.count(Subject::Wear, stack.item.index(), uses);
                standing.worth += share(500, uses, uses.saturating_add(full));
            }
            let enough = match self.values.most_asked[stack.item.index()] {
                0 => most,
                asked => asked.saturating_mul(2),
            };
            let value =
                self.values.items[stack.item.index()].saturating_mul(count.min(enough).into());
            standing.worth += (value / 16).min(MOST_WEALTH)
                + if has_a_use { share(900, count, count + 4) } else { 0 }
                + if item.tool.is_some() { 600 } else { 0 };
        }
        standing.worth +=
            share(600, best.0, self.best_weapon) + share(400, best.1, self.best_armor);
        // What all of the gear, the stats and the skills come to is asked of the odds.
        standing.worth +=
            match self.toughest.and_then(|foe| Some((foe, view.odds_against_kind(foe)?))) {
                Some((foe, Odds { verdict: Verdict::Unwinnable(dealt), .. })) => {
                    share(1000, dealt, pack[foe].full_hp())
                }
                Some((_, odds)) => {
                    let hp = u64::from(view.max_hp());
                    1000 + 8000 * hp / hp.saturating_add(odds.expected_damage.max(hp / 2))
                }
                None => 0,
            };
    }

    fn weigh_time(&self, view: View<'_>, standing: &mut Standing) {
        for (event, left) in view.pending_events() {
            let whole = view.pack()[event].after;
            let passed = share(STRETCHES, whole.saturating_sub(left), whole);
            match self.deadlines.iter().find(|&&(id, _)| id == event) {
                Some(&(_, wins)) if u64::from(whole) > STRETCHES => {
                    let exactly = if wins { passed as u32 } else { 0 };
                    standing.note(Subject::Time, event.index(), passed as u32, exactly);
                    standing.worth += if wins { 300 * (1 + passed) } else { 0 };
                }
                _ => standing.count(Subject::Pending, event.index(), 1),
            }
        }
    }

    /// Those that effects have made.
    fn weigh_things(&self, view: View<'_>, standing: &mut Standing) {
        /// Of a larger world, only the player's zone is looked at.
        const MOST_ZONES: usize = 30;
        let (pack, world) = (view.pack(), view.world());
        let zones = pack
            .zones
            .ids()
            .filter(|&it| it == view.actor().zone || pack.zones.len() <= MOST_ZONES);
        let active = zones.flat_map(|zone| world.active(zone)).map(|&id| world.thing(id));
        let made = active.filter(|it| it.is_spawned && it.presence == Presence::Here);
        let mut kinds = Vec::from_iter(made.map(|thing| thing.kind));
        kinds.sort_unstable();
        for alike in kinds.chunk_by(|one, other| one == other) {
            let count = (alike.len() as u32).min(PLENTY);
            standing.count(Subject::Spawned, alike[0].index(), count);
            standing.worth +=
                (self.values.kinds[alike[0].index()] * u64::from(count) / 16).min(MOST_WEALTH);
        }
    }

    fn weigh_powers(&self, view: View<'_>, standing: &mut Standing) {
        let (pack, player, hp) = (view.pack(), view.player(), view.actor().hp);
        let xp = share(1000, player.xp, pack.xp_to_leave(player.level).unwrap_or(0));
        standing.note(Subject::Level, 0, player.level, player.level);
        standing.note(Subject::Xp, player.level as usize, xp as u32 / 250, player.xp);
        standing.note(Subject::Health, 0, share(10, hp, view.max_hp()) as u32, hp);
        standing.worth += 1000 * u64::from(player.level) + xp;
        standing.worth_of_health = share(600, hp, view.max_hp());
        for &(id, most) in &self.counters {
            let (counter, value) = (&pack[id], player.powers[id].min(most));
            standing.count(Subject::Counter, id.index(), value);
            standing.worth += match counter {
                _ if counter.skill.is_some() => 500 * u64::from(value.min(100)),
                _ if counter.per_point.is_some() => 60 * u64::from(value.min(100)),
                _ if counter.can_be_a_burden => 0,
                _ => share(200, value, player.powers.max(pack, id).min(most)),
            };
        }
        for (status, turns) in view.statuses(player.actor) {
            standing.note(Subject::Status, status.index(), 1, turns.map_or(0, roughly));
        }
    }
}

fn weigh_story(view: View<'_>, standing: &mut Standing) {
    let (pack, story, here) = (view.pack(), &view.player().story, view.actor().zone);
    standing.note(Subject::Zone, here.index(), 1, 1);
    if pack.has_unknowns() {
        let seen = view.tiles_seen() as u32;
        standing.note(Subject::Seen, view.depth().min(MOST_FLOORS) as usize, seen / 8, seen);
    }
    if pack.has_growth() || pack.has_turning() {
        standing.count(
            Subject::Day,
            0,
            if pack.has_growth() { view.date().day.min(MOST_DAYS) } else { 0 },
        );
        let built =
            view.world().things().filter(|(_, it)| it.is_built && it.presence == Presence::Here);
        let mut stages = Vec::from_iter(
            built.map(|(id, it)| (it.kind, 2 * u32::from(it.age) + u32::from(view.thrives(id)))),
        );
        stages.sort_unstable();
        for alike in stages.chunk_by(PartialEq::eq) {
            let count = (alike.len() as u32).min(PLENTY);
            standing.note(
                Subject::Built,
                alike[0].0.index(),
                alike[0].1 << 8 | roughly(count),
                alike[0].1 << 8 | count,
            );
        }
    }
    standing.count(Subject::Night, 0, view.date().is_night.into());
    story
        .checkpoint
        .iter()
        .for_each(|(zone, _)| standing.count(Subject::Checkpoint, zone.index(), 1));
    for quest in pack.quests.ids().filter(|&it| *story.quest(it) != QuestState::Unknown) {
        let done: u32 = view.progress(quest).map(|(_, done, _)| done).fold(0, u32::saturating_add);
        standing.count(
            Subject::Quest,
            quest.index(),
            if story.is_done(quest) { 0 } else { done.saturating_add(1) },
        );
        standing.worth +=
            if story.is_done(quest) { 3000 } else { 500 + 30 * u64::from(done.min(50)) };
    }
    for (mark, count) in view.deeds() {
        let (subject, index, count) = match mark {
            Mark::Kind(id) if pack[id].respawn.is_some() => (Subject::Cleared, id.index(), 1),
            Mark::Kind(id) if pack[id].can_be_cleared() => (Subject::Cleared, id.index(), count),
            Mark::Terrain(id) => (Subject::Changed, id.index(), count),
            Mark::Zone(id) => (Subject::Entered, id.index(), 1),
            _ => continue,
        };
        standing.count(subject, index, count.min(PLENTY));
        standing.changes += u64::from(count);
        // What is gathered is worth only what it gives, and a changed tile only where it leads.
        let is_a_feat = match mark {
            Mark::Kind(id) => pack[id].harvest.is_none(),
            _ => matches!(mark, Mark::Zone(_)),
        };
        standing.worth += if is_a_feat { 900 + 100 * u64::from(count.min(PLENTY)) } else { 0 };
    }
}
