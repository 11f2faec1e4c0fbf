//! What a fight brings besides its plain blows, read from the accounts of the effects that it can set off.

use super::blow::Blow;
use super::fighter::Fighter;
use crate::pack::{
    Amount, Asset, Condition, Consequence, Effect, ElementId, Incident, Mark, Pack, Requirement,
    Status, StatusId, Trigger,
};
use crate::rules::{Parties, Party, Situation};

/// No more events than this are followed from one list of effects.
const MOST_FOLLOWED: u32 = 200;

/// One of the two fighters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Player,
    Foe,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Player, Self::Foe];

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// Something that one fighter may do to either.
#[derive(Clone, Copy)]
struct Act {
    consequence: Consequence,
    written: Amount,
    target: Side,
    chance_percent: u32,
}

/// How the two stand, as far as effects ask.
pub(super) trait Lens {
    fn pack(&self) -> &Pack;
    fn holds(&self, condition: Condition, actor: Side) -> bool;
    /// An amount of one side's, with what `victim` resists of its element if it is damage.
    fn size(&self, amount: Amount, actor: Side, victim: Option<(Side, ElementId)>) -> Amount;
}

/// A player in a game, and one foe.
#[derive(Clone, Copy)]
pub(super) struct Facing<'a> {
    pub at: Situation<'a>,
    pub foe: Party,
}

impl Facing<'_> {
    fn party(&self, side: Side) -> Party {
        if side == Side::Foe { self.foe } else { self.at.own_party() }
    }

    pub fn parties(&self, actor: Side) -> Parties {
        Parties::of(self.party(actor), self.party(actor.other()))
    }
}

impl Lens for Facing<'_> {
    fn pack(&self) -> &Pack {
        self.at.pack
    }

    fn holds(&self, condition: Condition, actor: Side) -> bool {
        self.at.holds_of(condition, &self.parties(actor))
    }

    fn size(&self, amount: Amount, actor: Side, victim: Option<(Side, ElementId)>) -> Amount {
        let amount = self.at.size(amount, &self.parties(actor));
        victim.map_or(amount, |(side, element)| {
            self.at.against(self.party(side), amount, Some(element))
        })
    }
}

/// Each that a list of effects may come to at once. One whose conditions do not hold now has no
/// chance, though it is there if a fight could change that.
fn acts(lens: &dyn Lens, effects: &[Effect], actor: Side) -> Vec<Act> {
    let (mut acts, mut waiting, mut followed) = (Vec::new(), Vec::new(), 0);
    let mut next = Some((effects, 100));
    while let Some((effects, chance_percent)) = next {
        for effect in effects {
            let target = if effect.area.is_for_own_side() { actor } else { actor.other() };
            for consequence in effect.account() {
                match at_once(lens.pack(), consequence).filter(|_| followed < MOST_FOLLOWED) {
                    Some(incident)
                        if incident
                            .when
                            .iter()
                            .any(|&it| is_settled(it.account()) && !lens.holds(it, actor)) => {}
                    Some(incident) => {
                        let is_open = incident.when.iter().all(|&it| lens.holds(it, actor));
                        let chance = incident
                            .chance_percent
                            .map_or(100, |it| lens.size(it, actor, None).usual())
                            * u32::from(is_open);
                        waiting
                            .push((&incident.effects[..], Amount::scale(chance_percent, chance)));
                        followed += 1;
                    }
                    None => {
                        let (written, consequence) =
                            sized(lens, consequence, actor, effect.element.map(|it| (target, it)));
                        acts.push(Act { consequence, written, target, chance_percent });
                    }
                }
            }
        }
        next = waiting.pop();
    }
    acts
}

/// Damage and healing as things stand, with the amount that is written for them.
fn sized(
    lens: &dyn Lens,
    consequence: Consequence,
    actor: Side,
    victim: Option<(Side, ElementId)>,
) -> (Amount, Consequence) {
    if let Consequence::Harms(roll) = consequence {
        (roll, Consequence::Harms(lens.size(roll, actor, victim)))
    } else if let Consequence::Gives(asset @ (Asset::Health | Asset::ShareOfHealth), draw) =
        consequence
    {
        (draw.count, Consequence::Gives(asset, lens.size(draw.count, actor, None).into()))
    } else {
        (Amount::default(), consequence)
    }
}

/// Whether only what makes a fight unbounded could change it.
fn is_settled(requirement: Requirement) -> bool {
    matches!(requirement, Requirement::Level(_) | Requirement::BeingIn(_) | Requirement::After(_))
}

/// The blows at the player that a list of effects may strike.
pub(super) fn blows_in(at: &dyn Lens, effects: &[Effect], actor: Side) -> u64 {
    let is_blow =
        |act: &Act| act.target == Side::Player && matches!(act.consequence, Consequence::Harms(_));
    acts(at, effects, actor).into_iter().filter(is_blow).count() as u64
}

/// The event that it sets off, if that happens at once and as it is written.
fn at_once(pack: &Pack, consequence: Consequence) -> Option<&Incident> {
    let Consequence::LeadsTo(Trigger::Incident(id)) = consequence else { return None };
    Some(&pack[id]).filter(|incident| incident.after == 0 && incident.per.is_empty())
}

/// What one action, or one turn of a status, can do to the health of the two.
#[derive(Clone, Copy, Default)]
pub(super) struct Toll {
    /// What the player loses.
    pub mean_hundredths: u64,
    pub most: u64,
    /// The most that the foe gets back.
    pub mends: u64,
    /// And the mean of that.
    pub mean_mends_hundredths: u64,
}

impl Toll {
    pub fn of_blow(blow: Blow) -> Self {
        Self {
            mean_hundredths: blow.mean_hundredths(),
            most: blow.most().into(),
            ..Self::default()
        }
    }

    /// `fighters` are by [`Side`], and the foe has `foe_hp` when whole.
    pub fn of(
        lens: &dyn Lens,
        effects: &[Effect],
        actor: Side,
        fighters: &[Fighter; 2],
        foe_hp: u32,
    ) -> Self {
        let [player, foe] = fighters;
        let of_act = |Act { consequence, target, chance_percent, .. }| match (consequence, target) {
            (Consequence::Harms(roll), Side::Player) => {
                let toll =
                    Self::of_blow(Blow::new(roll, (actor == Side::Foe).then_some(foe), player));
                Self {
                    mean_hundredths: toll.mean_hundredths * u64::from(chance_percent) / 100,
                    ..toll
                }
            }
            (_, Side::Player) => Self::default(),
            (_, Side::Foe) => {
                let mends = consequence.healing(foe_hp).unwrap_or_default();
                let mean_mends_hundredths = mends.double_mean() * u64::from(chance_percent) / 2;
                Self { mends: mends.high.into(), mean_mends_hundredths, ..Self::default() }
            }
        };
        acts(lens, effects, actor).into_iter().map(of_act).fold(Self::default(), Self::and)
    }

    fn with(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self {
            mean_hundredths: join(self.mean_hundredths, other.mean_hundredths),
            most: join(self.most, other.most),
            mends: join(self.mends, other.mends),
            mean_mends_hundredths: join(self.mean_mends_hundredths, other.mean_mends_hundredths),
        }
    }

    pub fn and(self, other: Self) -> Self {
        self.with(other, u64::saturating_add)
    }

    pub fn or_worse(self, other: Self) -> Self {
        self.with(other, u64::max)
    }

    pub fn times(self, count: u64) -> Self {
        self.with(
            Self {
                mean_hundredths: count,
                most: count,
                mends: count,
                mean_mends_hundredths: count,
            },
            u64::saturating_mul,
        )
    }

    /// For something that happens so many times in a hundred rounds.
    pub fn at_rate(self, percent: u64) -> Self {
        let most_times = percent.div_ceil(100);
        Self {
            mean_hundredths: self.mean_hundredths.saturating_mul(percent) / 100,
            most: self.most.saturating_mul(most_times),
            mends: self.mends.saturating_mul(most_times),
            mean_mends_hundredths: self.mean_mends_hundredths.saturating_mul(percent) / 100,
        }
    }
}

/// What may change while a fight goes on.
#[derive(Default)]
pub(super) struct Changes {
    /// The statuses that may begin.
    pub inflicted: Vec<(Side, StatusId)>,
    /// Those that may be cured.
    pub cured: Vec<(Side, StatusId)>,
    /// Whether the game may be lost outright.
    pub may_lose: bool,
    /// Whether that is likelier than not.
    pub is_likely_lost: bool,
    /// Whether anything may happen that the odds cannot put a bound on.
    pub is_unbounded: bool,
}

impl Changes {
    /// Takes account of a list of effects, and of the statuses that it inflicts.
    #[inline]
    pub fn note(&mut self, at: &Facing<'_>, effects: &[Effect], actor: Side) {
        if effects.is_empty() {
            return;
        }
        let mut followed = self.inflicted.len();
        acts(at, effects, actor).into_iter().for_each(|act| self.note_act(at.pack(), act));
        while let Some(&(bearer, status)) = self.inflicted.get(followed) {
            for effects in [&at.pack()[status].on_turn, &at.pack()[status].on_end] {
                acts(at, effects, bearer).into_iter().for_each(|act| self.note_act(at.pack(), act));
            }
            followed += 1;
        }
    }

    /// The same for a skill that the player strikes with, whose amounts grow.
    pub fn note_own_skill(&mut self, at: &Facing<'_>, effects: &[Effect]) {
        let backfires = |act: &Act| match act.target {
            Side::Player => matches!(act.consequence, Consequence::Harms(_)),
            Side::Foe => act.consequence.heals(),
        };
        self.is_unbounded |= acts(at, effects, Side::Player).iter().any(backfires);
        self.note(at, effects, Side::Player);
    }

    /// Takes account of an amount that is rolled again and again.
    pub fn note_amount(&mut self, pack: &Pack, amount: Amount) {
        self.is_unbounded |= amount.formula.is_some_and(|it| {
            pack.formulas.outline(it).is_volatile || pack.formulas.outline(it).reads_the_bag
        });
    }

    fn note_act(&mut self, pack: &Pack, Act { consequence, written, target, chance_percent }: Act) {
        self.note_amount(pack, written);
        match consequence {
            Consequence::Gives(Asset::Status(status), _) => {
                if !self.inflicted.contains(&(target, status)) {
                    self.inflicted.push((target, status));
                }
                // A shield that is raised again and again has no bound, nor has what its end does.
                let Status { shields, on_end, .. } = &pack[status];
                self.is_unbounded |= *shields && (target == Side::Foe || !on_end.is_empty());
            }
            Consequence::Takes(Asset::Status(status), _) => self.cured.push((target, status)),
            Consequence::Gives(asset, _) | Consequence::Takes(asset, _) => {
                self.is_unbounded |= bears_on_a_fight(pack, asset)
            }
            Consequence::Harms(_)
            | Consequence::Protects
            | Consequence::Tells
            | Consequence::Shoves
            | Consequence::Reveals(_)
            | Consequence::Wins => {}
            Consequence::Loses => {
                (self.may_lose, self.is_unbounded) = (true, true);
                self.is_likely_lost |= chance_percent >= 50;
            }
            Consequence::Moves(_)
            | Consequence::Reshapes(..)
            | Consequence::Clears(_)
            | Consequence::Spawns(_)
            | Consequence::Renews
            | Consequence::Descends(_)
            | Consequence::Challenges(..)
            | Consequence::Dismisses
            | Consequence::Refits(_)
            | Consequence::LeadsTo(_) => self.is_unbounded = true,
        }
    }
}

/// Whether more or less of something could change the fighters' numbers in a way that no toll counts.
fn bears_on_a_fight(pack: &Pack, asset: Asset) -> bool {
    let finishes_a_quest = |item| {
        pack.quests
            .iter()
            .flat_map(|(_, quest)| &quest.goals)
            .any(|&(mark, _)| mark == Mark::Item(item))
    };
    match asset {
        Asset::Health | Asset::ShareOfHealth | Asset::Status(_) => false,
        Asset::Xp => true,
        Asset::Item(item) => {
            pack[item].is_gear() || !pack[item].on_use.is_empty() || finishes_a_quest(item)
        }
        Asset::Counter(counter) => {
            pack[counter].per_point.is_some()
                || pack[counter].skill.is_some()
                || (pack.has_rich_fights() && pack[counter].is_read)
        }
    }
}
