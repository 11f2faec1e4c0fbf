//! A player's numbers and what changes them. Counters, stats, gauges and skills are separate tables
//! for authors, and here one type with optional parts: a skill's number is its level.

use super::{
    About, Amount, Area, Condition, CounterId, Effect, Influence, ItemId, Look, percent_with,
};

/// A number that each player has.
#[derive(Debug)]
#[non_exhaustive]
pub struct Counter {
    /// Its name and description.
    pub about: About,
    /// How it is drawn.
    pub look: Look,
    /// What it is in a new game.
    pub start: u32,
    /// The most that it can be, before a gauge has grown.
    pub max: u32,
    /// The most that gear and statuses can make it.
    pub(crate) max_with_bonuses: u32,
    /// Whether the player always sees it.
    pub is_shown: bool,
    /// Whether its highest value carries over to later games.
    pub is_lasting: bool,
    /// If it is a stat, what each point gives.
    pub per_point: Option<Modifiers>,
    /// If a teacher can raise it.
    pub price: Option<Price>,
    /// If it fills and drains.
    pub gauge: Option<Gauge>,
    /// If it can be used.
    pub skill: Option<Skill>,
    /// If any seat can buy it.
    pub perk: Option<super::Perk>,
    /// Whether a rule looks at its value: a condition, a cost, a range or another number.
    pub is_read: bool,
    /// Whether anything can lower it, once a game has begun.
    pub(crate) can_fall: bool,
    /// Whether a gauge grows with it.
    pub(crate) is_grown_with: bool,
    /// Whether some rule may favour a player for having less of it.
    pub can_be_a_burden: bool,
}

/// What a teacher asks for one more point.
#[derive(Debug)]
#[non_exhaustive]
pub struct Price {
    /// For the first.
    pub items: Vec<(ItemId, Amount)>,
    /// What each point that is had adds to that.
    pub(crate) growth_percent: u32,
    /// What must be so for it to be on offer.
    pub(crate) when: Vec<Condition>,
}

/// How a bar fills and drains of itself.
#[derive(Debug)]
#[non_exhaustive]
pub struct Gauge {
    /// What it gains on a turn when no skill was paid for.
    pub(crate) refill: u32,
    /// What each point of other counters adds to its most.
    pub grows_with: Vec<(CounterId, u32)>,
    /// The share of damage dealt that it gains.
    pub(crate) per_damage_percent: u32,
    /// What it gains on a turn in a fight without being hit.
    pub(crate) per_turn_unhit: u32,
    /// What a hit takes from it.
    pub(crate) lost_when_hit: u32,
}

/// Something that a player or a monster does on the map.
#[derive(Debug)]
#[non_exhaustive]
pub struct Skill {
    /// What one use takes from the player's counters.
    pub cost: Vec<(CounterId, Amount)>,
    /// The turns to wait after it.
    pub cooldown: u32,
    /// What must be so to use it.
    pub(crate) when: Vec<Condition>,
    /// What it does.
    pub effects: Vec<Effect>,
    /// The same, with those that have conditions as if they had none.
    pub(crate) unguarded: Vec<Effect>,
    /// What each level after the first adds to its amounts.
    pub(crate) per_level_percent: u32,
    /// How many times it can be repeated before its cooldown starts. At least 1.
    pub(crate) sustain: u32,
    /// What each repeat adds.
    pub combo: Option<Buildup>,
    /// What each turn of charging adds.
    pub charge: Option<Buildup>,
    /// Whether a monster shows where it will land, a turn before.
    pub warns: bool,
    /// Whether the player uses it before any foe acts, whatever the order of the round.
    pub(crate) is_quick: bool,
}

impl Skill {
    /// What is rolled for its first blow at others.
    pub(crate) fn roll(&self) -> Option<Amount> {
        self.lead()?.harm()
    }

    /// The effect that it is aimed by: its first blow, or else the first that reaches past its user.
    pub(crate) fn lead(&self) -> Option<&Effect> {
        let mut outward = self.unguarded.iter().filter(|effect| !effect.area.is_for_own_side());
        outward.clone().find(|effect| effect.harm().is_some()).or_else(|| outward.next())
    }

    /// Whether it is aimed at whom its user is fighting, and not by tiles.
    pub(crate) fn needs_foe(&self) -> bool {
        self.unguarded.iter().any(|effect| effect.area.needs_a_foe())
    }

    /// Whether it is aimed by a shot.
    pub fn shoots(&self) -> bool {
        self.lead().is_some_and(|it| it.is_shot)
    }

    /// Whether it is meant to be kept up.
    pub fn is_sustained(&self) -> bool {
        self.sustain > 1
    }

    /// That effect's area.
    pub fn area(&self) -> Option<Area> {
        Some(self.lead()?.area)
    }

    /// Its amounts at a level, as a percentage of those written.
    pub fn percent_at(&self, level: u32) -> u32 {
        self.per_level_percent.saturating_mul(level.saturating_sub(1)).saturating_add(100)
    }
}

/// Strength that is gained step by step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Buildup {
    /// The most steps.
    pub most: u32,
    /// What each adds.
    pub(crate) percent: u32,
}

/// Something that a player or a monster is under for a while.
#[derive(Debug)]
#[non_exhaustive]
pub struct Status {
    /// Its name and description.
    pub about: About,
    /// How it is drawn.
    pub look: Look,
    /// How long it lasts, if not until it is cured.
    pub turns: Option<u32>,
    /// What it changes meanwhile.
    pub modifiers: Modifiers,
    /// What else it does for its bearer.
    pub influence: Influence,
    /// The chance that its bearer loses each action.
    pub skips_percent: Amount,
    /// The chance that each is a blow at their own side.
    pub strays_percent: Amount,
    /// The skills that its bearer cannot use, and the items, each in order.
    pub(crate) forbids: (Vec<CounterId>, Vec<ItemId>),
    /// Whether its bearer crosses low terrain.
    pub flies: bool,
    /// Whether its bearer takes no damage.
    pub(crate) is_immune: bool,
    /// Whether it takes the next damage, and ends.
    pub(crate) shields: bool,
    /// What happens to its bearer each turn.
    pub on_turn: Vec<Effect>,
    /// And when its time is up.
    pub(crate) on_end: Vec<Effect>,
}

/// What a stat or a status changes. They add up, but the damage of statuses multiplies that of stats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Modifiers {
    /// More damage dealt.
    pub damage_percent: i32,
    /// Less damage taken, up to 80.
    pub resist_percent: i32,
    /// The chance to dodge a blow, up to 60.
    pub(crate) dodge_percent: i32,
    /// Faster actions: at 100, two to a turn.
    pub speed_percent: i32,
    /// Faster steps in flight.
    pub(crate) air_speed_percent: i32,
    /// Gauges that refill faster.
    pub(crate) refill_percent: i32,
    /// Skills that cost less of a gauge that refills, up to 75.
    pub(crate) thrift_percent: i32,
    /// More hit points for a player.
    pub(crate) max_hp: i32,
}

impl Modifiers {
    /// Each with its key.
    pub fn named(mut self) -> impl Iterator<Item = (&'static str, i32)> {
        self.fields().map(|(key, value)| (key, *value)).into_iter()
    }

    fn fields(&mut self) -> [(&'static str, &mut i32); 8] {
        [
            ("damage_percent", &mut self.damage_percent),
            ("resist_percent", &mut self.resist_percent),
            ("dodge_percent", &mut self.dodge_percent),
            ("speed_percent", &mut self.speed_percent),
            ("air_speed_percent", &mut self.air_speed_percent),
            ("refill_percent", &mut self.refill_percent),
            ("thrift_percent", &mut self.thrift_percent),
            ("max_hp", &mut self.max_hp),
        ]
    }

    /// Each as `change` makes it.
    pub(crate) fn map(mut self, change: impl Fn(i32) -> i32) -> Self {
        self.fields().into_iter().for_each(|(_, value)| *value = change(*value));
        self
    }

    /// Those of stats, with those of statuses. A status that doubles damage doubles what the stats have
    /// made of it.
    pub(crate) fn under(self, statuses: Self) -> Self {
        let damage =
            Amount::scale(percent_with(self.damage_percent), percent_with(statuses.damage_percent));
        Self { damage_percent: damage as i32 - 100, ..self.plus(statuses, 1) }
    }

    /// These, and `other` so many times.
    #[must_use]
    pub fn plus(mut self, other: Self, times: u32) -> Self {
        for ((_, sum), (_, each)) in self.fields().into_iter().zip(other.named()) {
            *sum = sum.saturating_add(each.saturating_mul(times.try_into().unwrap_or(i32::MAX)));
        }
        self
    }
}

impl Status {
    /// How long it lasts at a percentage of what is written.
    pub(crate) fn turns_at(&self, percent: u32) -> Option<u32> {
        self.turns.map(|turns| Amount::scale(turns, percent).max(1))
    }
}
