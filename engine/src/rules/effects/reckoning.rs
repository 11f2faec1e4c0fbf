//! Working formulas out: who `self` and `foe` are, what their numbers are, and what an amount comes to.

use crate::pack::formula::{Number, Reading, Who};
use crate::pack::{Amount, FormulaId, KindId};
use crate::rules::{Cause, Rules, Situation};
use crate::state::{Player, State};
use crate::world::{Dice, ThingId};

/// A thing that has just left its tile or its fight, and whose place another may have taken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fallen {
    pub kind: KindId,
    pub max_hp: u32,
    pub was_off_map: bool,
    /// Whether it was built, or grew.
    pub was_rooted: bool,
    /// Whether it was in the fight scene.
    pub was_fought: bool,
}

/// Whom a formula can ask about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Party {
    /// All of whose numbers are 0.
    Nobody,
    Thing(ThingId),
    /// A usual whole one.
    Kind(KindId),
    Fallen(Fallen),
}

impl Party {
    pub fn thing(self) -> Option<ThingId> {
        if let Self::Thing(thing) = self { Some(thing) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parties {
    pub own: Party,
    pub foe: Party,
    /// What the last damage took.
    pub dealt: u32,
}

impl Parties {
    pub fn of(own: Party, foe: Party) -> Self {
        Self { own, foe, dealt: 0 }
    }
}

/// Which dice an amount is rolled with.
pub(crate) type Cup = fn(&mut State) -> &mut Dice;
pub(crate) const FIGHTS: Cup = |state| &mut state.fights;
pub(crate) const YIELDS: Cup = |state| &mut state.yields;

impl<'a> Situation<'a> {
    /// The seat's own may be one that is only supposed, with other gear on.
    pub fn player_of(&self, thing: ThingId) -> Option<&'a Player> {
        if thing == self.player.actor {
            Some(self.player)
        } else {
            Some(self.state.player(self.state.seat_of(thing)?))
        }
    }

    pub fn depth(&self) -> u32 {
        self.state.world.depth(self.pack, self.actor.zone)
    }

    pub fn own_party(&self) -> Party {
        Party::Thing(self.player.actor)
    }

    /// The player, and whom they face in the fight scene.
    #[inline]
    pub fn usual_parties(&self) -> Parties {
        Parties::of(self.own_party(), self.foe.map_or(Party::Nobody, Party::Thing))
    }

    /// `target` is whom the effect has reached, if it is for anyone in particular.
    pub fn parties(&self, cause: Cause, target: Option<ThingId>) -> Parties {
        let is_monster = self.pack[self.state.world[cause.actor].kind].body.is_some();
        let own = if is_monster { cause.actor } else { self.player.actor };
        let foe = match (target.filter(|&it| it != own).or(cause.foe), cause.source) {
            (Some(foe), _) => Party::Thing(foe),
            _ if is_monster => self.own_party(),
            (_, Party::Nobody) => self.usual_parties().foe,
            (_, source @ (Party::Thing(_) | Party::Kind(_) | Party::Fallen(_))) => source,
        };
        Parties::of(Party::Thing(own), foe)
    }

    pub fn kind_of(&self, party: Party) -> Option<KindId> {
        match party {
            Party::Nobody => None,
            Party::Thing(thing) => Some(self.state.world[thing].kind),
            Party::Kind(kind) | Party::Fallen(Fallen { kind, .. }) => Some(kind),
        }
    }

    #[inline]
    pub fn read(&self, parties: &Parties, reading: Reading) -> i64 {
        match reading {
            Reading::Of(who, number) => {
                let party = match who {
                    Who::Own => parties.own,
                    Who::Foe => parties.foe,
                    Who::Player => self.own_party(),
                };
                match (party, number) {
                    (Party::Thing(thing), Number::Counter(id)) if thing == self.player.actor => {
                        self.player.powers[id].into()
                    }
                    _ => self.number_of(party, number),
                }
            }
            Reading::Turn => self.state.clock.turn().try_into().unwrap_or(i64::MAX),
            Reading::Depth => self.depth().into(),
            Reading::Day => self.state.date.day.into(),
            Reading::Hour => self.state.date.hour(self.pack).into(),
            Reading::Round => self.player.fight.round.into(),
            Reading::Dealt => parties.dealt.into(),
        }
    }

    fn number_of(&self, party: Party, number: Number) -> i64 {
        let (pack, state, Some(kind)) = (self.pack, self.state, self.kind_of(party)) else {
            return 0;
        };
        let (thing, player) =
            (party.thing(), party.thing().and_then(|thing| self.player_of(thing)));
        let max_hp = || match (party, player) {
            (_, Some(player)) => player.max_hp(pack),
            (Party::Thing(thing), _) => state.max_hp(pack, thing),
            (Party::Fallen(fallen), _) => fallen.max_hp,
            (Party::Nobody | Party::Kind(_), _) => pack[kind].full_hp(),
        };
        let pos = || {
            thing
                .filter(|&thing| thing != self.player.actor)
                .map(|thing| &state.world[thing])
                .filter(|it| !it.is_off_map())
                .unwrap_or(self.actor)
                .pos
        };
        match number {
            Number::Counter(id) if player.is_none() => {
                let borne = thing
                    .filter(|_| !state.statuses.is_empty())
                    .into_iter()
                    .flat_map(|thing| state.statuses_of(thing));
                let sum = borne.fold(pack[kind].influence.stat(id), |sum, (status, _)| {
                    sum + pack[status].influence.stat(id)
                });
                return sum.clamp(0, u32::MAX.into());
            }
            Number::Counter(id) => player.map_or(0, |player| player.powers[id]),
            Number::Hp if matches!(party, Party::Fallen(_)) => 0,
            Number::Hp => thing.map_or_else(max_hp, |thing| state.world[thing].hp),
            Number::MaxHp => max_hp(),
            Number::Level => player
                .map(|it| it.level)
                .or(pack[kind].body.as_ref().map(|it| it.level))
                .unwrap_or(0),
            Number::Column => pos().x.into(),
            Number::Row => pos().y.into(),
            Number::Has(status) => {
                thing.is_some_and(|thing| state.statuses.contains_key(&(thing, status))).into()
            }
            Number::Carries(item) => player.map_or(0, |player| player.bag.count(item)),
        }
        .into()
    }

    /// Of one that has no dice.
    pub fn value(&self, formula: FormulaId, parties: &Parties) -> i64 {
        self.pack.formulas.value(formula, &|reading| self.read(parties, reading), &mut |low, _| low)
    }

    /// An amount's bounds and mean, as things stand.
    #[inline]
    pub fn size(&self, amount: Amount, parties: &Parties) -> Amount {
        amount
            .formula
            .map_or(amount, |_| self.pack.size(amount, &|reading| self.read(parties, reading)))
    }

    /// A chance as a percentage, which is 0 or 100 only if there is no doubt.
    pub fn percent_of(&self, chance: Amount, parties: &Parties) -> u32 {
        let chance = self.size(chance, parties);
        (((chance.mean_hundredths() + 50) / 100) as u32)
            .clamp(chance.high.min(1), chance.low.max(99))
    }

    /// What a price or a cost comes to for the player, less the parts that are 0.
    pub fn reckon<I: Copy>(&self, written: &[(I, Amount)]) -> impl Iterator<Item = (I, u32)> {
        let each =
            written.iter().map(|&(id, amount)| (id, self.size(amount, &self.usual_parties()).low));
        each.filter(|&(_, count)| count > 0)
    }
}

impl Rules<'_> {
    pub fn parties(&self, cause: Cause, target: Option<ThingId>) -> Parties {
        Parties { dealt: self.chain.dealt, ..self.situation().parties(cause, target) }
    }

    /// Rolls a formula's dice, and leaves any other amount as it is. On a copy whose luck is assumed, a formula
    /// becomes its bounds, since the worst of each die need not be the worst of the whole.
    #[inline]
    pub fn pin(
        &mut self,
        amount: Amount,
        parties: impl FnOnce(&Self) -> Parties,
        cup: Cup,
    ) -> Amount {
        amount
            .formula
            .map_or(amount, |formula| self.pin_formula(amount, formula, &parties(self), cup))
    }

    fn pin_formula(
        &mut self,
        amount: Amount,
        formula: FormulaId,
        parties: &Parties,
        cup: Cup,
    ) -> Amount {
        let (formulas, outline) = (&self.pack.formulas, self.pack.formulas.outline(formula));
        self.chain.add_work(outline.size as usize);
        let value = if !outline.has_dice {
            self.situation().value(formula, parties)
        } else if cup(self.state).is_fair() {
            let (mut dice, at) = (cup(self.state).clone(), self.situation());
            let value =
                formulas.value(formula, &|reading| at.read(parties, reading), &mut |low, high| {
                    dice.between(low, high)
                });
            *cup(self.state) = dice;
            value
        } else if cup(self.state).is_counted() {
            let chances = formulas
                .chances(formula, &|reading| self.situation().read(parties, reading))
                .map(|it| amount.within(it).into());
            // Results that stand for others must make too many ways to try.
            let way = cup(self.state).below(if chances.is_exact {
                chances.results.len() as u32
            } else {
                u32::MAX
            });
            chances.results[way as usize % chances.results.len()].0
        } else {
            return self.situation().size(amount, parties);
        };
        Amount::exactly(amount.within(value))
    }

    /// An amount of a list of effects, ready to be rolled.
    #[inline]
    pub fn scaled(
        &mut self,
        amount: Amount,
        cause: Cause,
        target: Option<ThingId>,
        cup: Cup,
    ) -> Amount {
        self.pin(amount, |rules| rules.parties(cause, target), cup).at_percent(cause.percent)
    }

    /// What is rolled against for a chance.
    #[inline]
    pub fn percent_of(
        &mut self,
        chance: Amount,
        parties: impl FnOnce(&Self) -> Parties,
        cup: Cup,
    ) -> u32 {
        match chance.formula {
            None => chance.low,
            Some(_) if cup(self.state).is_fair() => self.pin(chance, parties, cup).low,
            Some(_) => self.situation().percent_of(chance, &parties(self)),
        }
    }

    /// Whether something in a fight happens that has a chance. One that is sure, either way, draws nothing.
    /// `harms_player` if the worst luck would have it happen.
    pub fn happens(&mut self, percent: u32, harms_player: bool) -> bool {
        let dice = &mut self.state.fights;
        percent >= 100
            || (percent > 0 && ((harms_player && dice.is_against_player()) || dice.chance(percent)))
    }

    /// The position of one of some weights, unless all are 0.
    pub fn draw_by_weight(
        &mut self,
        weights: &[Amount],
        parties: Parties,
        cup: Cup,
    ) -> Option<usize> {
        let mut rolled = Vec::with_capacity(weights.len());
        for &weight in weights {
            let weight = self.pin(weight, |_| parties, cup);
            rolled.push(if cup(self.state).is_fair() {
                cup(self.state).roll(weight)
            } else {
                weight.usual()
            });
        }
        cup(self.state).by_weight(&rolled)
    }
}
