//! What each effect can do, and what each condition waits for, in a few general words. The odds, the
//! proof, the hints and the bots read these accounts, and never the effects themselves.

use std::collections::BTreeSet;

use super::effects::Mystery;
use super::ids::FormulaId;
use super::{
    Amount, Area, Condition, CounterId, Draw, Effect, Incident, ItemId, KindId, Mark, Pack,
    Placeable, Refit, StatusId, TerrainId, Trigger, Verb, ZoneId,
};
use crate::source::MAX_AMOUNT;

/// Something of which a player, or whoever an effect reaches, can have more or less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asset {
    /// Hit points.
    Health,
    /// The same, as a percentage of the most.
    ShareOfHealth,
    /// Experience.
    Xp,
    /// This item.
    Item(ItemId),
    /// This counter, stat, gauge or skill.
    Counter(CounterId),
    /// This status.
    Status(StatusId),
}

/// One thing that an effect can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consequence {
    /// It gives so much.
    Gives(Asset, Draw),
    /// It takes up to so much.
    Takes(Asset, Amount),
    /// It strikes a blow.
    Harms(Amount),
    /// It puts the player in a zone.
    Moves(ZoneId),
    /// It turns the first terrain into the second.
    Reshapes(TerrainId, TerrainId),
    /// It harvests, defeats or opens things of a kind, whatever they ask for.
    Clears(KindId),
    /// It makes new things.
    Spawns(Placeable),
    /// It starts a fight with new foes, or adds them to one.
    Challenges(Placeable, Draw),
    /// It takes whoever it reaches out of the fight, or off their tile.
    Dismisses,
    /// It moves whoever it reaches over ground that they could cross.
    Shoves,
    /// It changes what is worn.
    Refits(Refit),
    /// It takes the player a floor down, or with `false`, up.
    Descends(bool),
    /// It makes something known.
    Reveals(Mystery),
    /// It brings back all that a zone had.
    Renews,
    /// It sets more effects off: an event's or a line's. For a quest or a song, it offers it.
    LeadsTo(Trigger),
    /// It lets the player come back from a defeat.
    Protects,
    /// It tells a seat of another's secret.
    Tells,
    /// It wins the game.
    Wins,
    /// It loses it.
    Loses,
}

/// What it takes for a condition to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// This level.
    Level(u32),
    /// At least so much.
    Having(Asset, u32),
    /// Little enough.
    Lacking(Asset),
    /// Having done this so many times.
    Deed(Mark, u32),
    /// Being in a zone.
    BeingIn(ZoneId),
    /// That this has happened.
    After(Trigger),
    /// Only waiting.
    Time,
    /// Something that comes and goes, and that no effect gives.
    Circumstance,
}

impl Effect {
    /// All that it can do.
    pub fn account(&self) -> impl Iterator<Item = Consequence> + Clone + use<> {
        use Consequence::{
            Clears, Gives, Harms, LeadsTo, Loses, Moves, Protects, Renews, Reshapes, Spawns, Takes,
            Wins,
        };
        let only = |consequence| [Some(consequence), None];
        let exactly = |number| Draw::from(Amount::exactly(number));
        let all = match self.verb {
            Verb::Damage(amount) => only(Harms(amount)),
            Verb::Heal(amount) => only(Gives(Asset::Health, amount.into())),
            Verb::HealPercent(percent) => only(Gives(Asset::ShareOfHealth, percent.into())),
            Verb::Give(item, draw) => only(Gives(Asset::Item(item), draw)),
            Verb::Take(item, amount) => only(Takes(Asset::Item(item), amount)),
            Verb::Xp(amount) => only(Gives(Asset::Xp, amount.into())),
            Verb::Add(counter, amount) => only(Gives(Asset::Counter(counter), amount.into())),
            Verb::Subtract(counter, amount) => only(Takes(Asset::Counter(counter), amount)),
            Verb::Set(counter, value) => [
                Some(Takes(Asset::Counter(counter), Amount::exactly(MAX_AMOUNT))),
                (!value.is_zero()).then(|| Gives(Asset::Counter(counter), value.into())),
            ],
            Verb::Afflict(status) => only(Gives(Asset::Status(status), exactly(1))),
            Verb::Cure(status) => only(Takes(Asset::Status(status), Amount::exactly(1))),
            Verb::Spawn(what, _) => only(Spawns(what)),
            Verb::Change(from, to) => only(Reshapes(from, to)),
            Verb::Clear(kind) => only(Clears(kind)),
            Verb::Rebuild => only(Renews),
            Verb::Fight(what, count) => only(Consequence::Challenges(what, count)),
            Verb::Become(kind) => [
                Some(Spawns(Placeable::Thing(kind))),
                (self.area != Area::Actor).then_some(Consequence::Dismisses),
            ],
            Verb::Place(kind) => only(Spawns(Placeable::Thing(kind))),
            Verb::Reveal(what) => only(Consequence::Reveals(what)),
            Verb::Descend(is_down) => only(Consequence::Descends(is_down)),
            Verb::Flee => only(Consequence::Dismisses),
            Verb::Knock(_) => only(Consequence::Shoves),
            Verb::Refit(refit) => only(Consequence::Refits(refit)),
            Verb::Teleport(zone) => only(Moves(zone)),
            Verb::Trigger(incident) => only(LeadsTo(Trigger::Incident(incident))),
            Verb::Talk(line) => only(LeadsTo(Trigger::Saying(line))),
            Verb::Offer(quest) | Verb::Assign(quest) => only(LeadsTo(Trigger::Finishing(quest))),
            Verb::Play(song) => only(LeadsTo(Trigger::Playing(song))),
            Verb::PassTime | Verb::Sleep => only(LeadsTo(Trigger::Time)),
            Verb::Checkpoint => only(Protects),
            Verb::Win => only(Wins),
            Verb::Lose => only(Loses),
            Verb::Unmask | Verb::Inquest(_) => only(Consequence::Tells),
        };
        all.into_iter().flatten()
    }

    /// All that a list of effects can do.
    pub(crate) fn accounts(effects: &[Effect]) -> impl Iterator<Item = Consequence> + Clone {
        effects.iter().flat_map(Self::account)
    }

    /// The same, of only those that are for whoever sets them off.
    pub fn accounts_for_actor(effects: &[Effect]) -> impl Iterator<Item = Consequence> + Clone {
        effects.iter().filter(|effect| effect.area == Area::Actor).flat_map(Self::account)
    }

    /// Whether what it spawns takes another's place.
    pub(crate) fn replaces(&self) -> bool {
        matches!(self.verb, Verb::Become(_))
    }

    /// What it builds on the tile ahead, if anything.
    pub fn builds(&self) -> Option<KindId> {
        if let Verb::Place(kind) = self.verb { Some(kind) } else { None }
    }

    /// What is rolled for its blow, if it strikes one.
    pub(crate) fn harm(&self) -> Option<Amount> {
        self.account()
            .find_map(|it| if let Consequence::Harms(roll) = it { Some(roll) } else { None })
    }

    /// The items that a list of effects may give.
    pub fn gifts(effects: &[Effect]) -> impl Iterator<Item = (ItemId, Draw)> + Clone {
        Self::accounts(effects).filter_map(|it| {
            let Consequence::Gives(Asset::Item(item), draw) = it else { return None };
            Some((item, draw))
        })
    }

    /// Whether a list of effects gives hit points back.
    pub fn heals(effects: &[Effect]) -> bool {
        Self::accounts(effects).any(Consequence::heals)
    }

    /// Whether a list of effects wins the game.
    pub fn wins(effects: &[Effect]) -> bool {
        Self::accounts(effects).any(|it| it == Consequence::Wins)
    }

    /// Whether it loses it.
    pub fn loses(effects: &[Effect]) -> bool {
        Self::accounts(effects).any(|it| it == Consequence::Loses)
    }

    /// Whether a list of effects neither loses the game, nor hurts anyone.
    pub(crate) fn is_harmless(effects: &[Effect]) -> bool {
        !Self::accounts(effects)
            .any(|it| matches!(it, Consequence::Loses | Consequence::Challenges(..)))
            && effects.iter().all(|it| it.harm().is_none() && it.area == Area::Actor)
    }

    /// Whether a list of effects, or an event that it sets off at once, can strike a blow or lose the game.
    pub fn can_harm(pack: &Pack, effects: &[Effect]) -> bool {
        pack.consequences(effects).any(|it| {
            matches!(it, Consequence::Harms(_) | Consequence::Loses | Consequence::Challenges(..))
        })
    }

    /// The mean xp that a list of effects gives, rounded up.
    pub fn xp(effects: &[Effect]) -> u64 {
        let gains = Self::accounts(effects).filter_map(|it| it.gift_of(Asset::Xp));
        gains.map(|draw| draw.count.double_mean().div_ceil(2)).sum()
    }
}

impl Pack {
    /// All that a list of effects can do at once, with the events that it sets off, whatever their conditions.
    pub fn consequences(&self, effects: &[Effect]) -> std::vec::IntoIter<Consequence> {
        self.follow(effects, |_| true)
    }

    fn follow(
        &self,
        effects: &[Effect],
        happens: fn(&Incident) -> bool,
    ) -> std::vec::IntoIter<Consequence> {
        let (mut all, mut followed, mut next) =
            (Vec::from_iter(Effect::accounts(effects)), BTreeSet::new(), 0);
        while let Some(&consequence) = all.get(next) {
            if let Consequence::LeadsTo(Trigger::Incident(id)) = consequence
                && self[id].after == 0
                && happens(&self[id])
                && followed.insert(id)
            {
                all.extend(Effect::accounts(&self[id].effects));
            }
            next += 1;
        }
        all.into_iter()
    }

    /// The first shot that a list of effects lets fly.
    pub fn shot_of(&self, effects: &[Effect]) -> Option<super::ShotId> {
        self.consequences(effects).find_map(|it| {
            let Consequence::LeadsTo(Trigger::Incident(id)) = it else { return None };
            Some(self[id].shot?.0)
        })
    }

    /// Whether it matters where one stands to set off a list of effects, with the events that follow at once.
    pub fn depends_on_place(&self, effects: &[Effect]) -> bool {
        let incidents = self.consequences(effects).filter_map(|it| {
            let Consequence::LeadsTo(Trigger::Incident(id)) = it else { return None };
            Some(&self[id].effects[..])
        });
        let mut all = incidents.chain([effects]).flatten();
        all.any(|effect| {
            effect.area != Area::Actor
                || effect.account().any(|it| {
                    matches!(it, Consequence::Reshapes(..) | Consequence::Clears(_))
                        || matches!(
                            it,
                            Consequence::Spawns(_) | Consequence::Protects | Consequence::Renews
                        )
                })
        })
    }

    /// The items that a list of effects is sure to give. An event with conditions or a chance may not happen.
    pub(crate) fn items_given(
        &self,
        effects: &[Effect],
    ) -> impl Iterator<Item = ItemId> + Clone + use<> {
        let is_sure = |it: &Incident| it.when.is_empty() && it.is_sure();
        self.follow(effects, is_sure).filter_map(|it| {
            let Consequence::Gives(Asset::Item(item), draw) = it else { return None };
            (draw.least() > 0).then_some(item)
        })
    }
}

impl Consequence {
    /// How much of something it gives, if any.
    pub(crate) fn gift_of(self, wanted: Asset) -> Option<Draw> {
        let Self::Gives(asset, draw) = self else { return None };
        (asset == wanted).then_some(draw)
    }

    /// Whether it could do something to a tile of this terrain.
    pub(crate) fn could_alter(self, pack: &Pack, terrain: TerrainId) -> bool {
        matches!(self, Self::Reshapes(from, _) if from == terrain)
            || (matches!(self, Self::Harms(_)) && pack[terrain].hp.is_some())
    }

    /// Whether it gives some of this.
    pub(crate) fn gives(self, asset: Asset) -> bool {
        self.gift_of(asset).is_some()
    }

    /// Whether it takes some of this.
    pub(crate) fn takes(self, wanted: Asset) -> bool {
        matches!(self, Self::Takes(asset, _) if asset == wanted)
    }

    /// Whether it gives hit points back.
    pub fn heals(self) -> bool {
        self.gives(Asset::Health) || self.gives(Asset::ShareOfHealth)
    }

    /// The hit points that it gives back to one who has so many when whole.
    pub(crate) fn healing(self, max_hp: u32) -> Option<Amount> {
        let share = |draw: Draw| {
            Amount::between(Amount::scale(max_hp, draw.least()), Amount::scale(max_hp, draw.most()))
        };
        let hit_points = self.gift_of(Asset::Health).map(|draw| draw.count);
        hit_points.or_else(|| self.gift_of(Asset::ShareOfHealth).map(share))
    }
}

impl Condition {
    pub(crate) fn formula(self) -> Option<FormulaId> {
        if let Self::Holds(id) = self { Some(id) } else { None }
    }

    /// Whether it asks for a counter in a way that more of it may not meet.
    pub(crate) fn can_fail_for_more(self, asset: Asset) -> bool {
        matches!(self, Self::AtMost(id, _) | Self::Every(id, _) if asset == Asset::Counter(id))
    }

    /// What it takes for it to hold.
    pub fn account(self) -> Requirement {
        match self {
            Self::Level(level) => Requirement::Level(level),
            Self::Has(Mark::Item(item), count) => Requirement::Having(Asset::Item(item), count),
            Self::Has(mark, count) => Requirement::Deed(mark, count),
            Self::AtLeast(counter, least) | Self::Every(counter, least) => {
                Requirement::Having(Asset::Counter(counter), least)
            }
            Self::AtMost(counter, _) => Requirement::Lacking(Asset::Counter(counter)),
            Self::With(status) => Requirement::Having(Asset::Status(status), 1),
            Self::Without(status) => Requirement::Lacking(Asset::Status(status)),
            Self::Done(quest) => Requirement::After(Trigger::Finishing(quest)),
            Self::Chose(start) => Requirement::After(Trigger::Choosing(start)),
            Self::In(zone) => Requirement::BeingIn(zone),
            Self::Night(_) => Requirement::Time,
            Self::Holds(_)
            | Self::Calm(_)
            | Self::OpenGround(_)
            | Self::SeatsOut(_)
            | Self::Duelled(_) => Requirement::Circumstance,
        }
    }
}
