//! What a view says of blows and fights.

use super::View;
use crate::pack::{
    Amount, Asset, Consequence, CounterId, DialogueId, Direction, Effect, FormulaId, ItemId,
    KindId, Threat,
};
use crate::rules::{Blow, Fighter, Forecast, Odds, Parties, Party, Situation};
use crate::scenes::Command;
use crate::state::{Player, Stack};
use crate::world::ThingId;

impl<'a> View<'a> {
    /// The prospects of fighting a thing as both stand now, if it can be fought.
    pub fn odds(&self, thing: ThingId) -> Option<Odds> {
        let mut odds = self.at.odds(thing)?;
        // What the odds cannot bound is tried.
        if self.pack().has_rich_fights()
            && self.at.foe == Some(thing)
            && odds.worst_damage.is_none()
        {
            let command = odds.skill.map_or(Command::Attack, |skill| Command::Cast(skill, None));
            odds.next_blow_could_kill = if self.check(command).is_ok() {
                self.could_kill(command)
            } else {
                odds.next_blow_could_kill
            };
        }
        Some(odds)
    }

    /// The same, but quicker: what the odds cannot bound is not tried, so a round may kill that they say cannot.
    pub fn rough_odds(&self, thing: ThingId) -> Option<Odds> {
        self.at.odds(thing)
    }

    /// Those of the fight scene, in order. The scene names the one that is aimed at.
    pub fn foes(&self) -> &[ThingId] {
        &self.player().fight.foes
    }

    /// The skill that a monster will use next, if it has shown one.
    pub fn next_skill_of(&self, thing: ThingId) -> Option<CounterId> {
        self.at.state.intents.get(&thing).map(|intent| intent.skill)
    }

    /// The chance that fleeing works.
    pub fn flee_percent(&self) -> u32 {
        self.at.flee_percent()
    }

    /// What an amount comes to as things stand. It is the seat's own, against any foe of the fight scene, unless
    /// it is written in the record of a kind of monster: then `self` is that, or for its health and spoils, `foe`.
    pub fn amount(&self, amount: Amount, of: Option<(KindId, bool)>) -> Amount {
        let own = self.at.own_party();
        let parties = match of {
            None => self.at.usual_parties(),
            Some((kind, true)) => Parties::of(Party::Kind(kind), own),
            Some((kind, false)) => Parties::of(own, Party::Kind(kind)),
        };
        self.at.size(amount, &parties)
    }

    /// The items that a line of dialogue is sure to take, if it has conditions. One with none may be a surprise.
    pub fn fee(&self, line: DialogueId) -> Vec<(ItemId, u32)> {
        let line = &self.at.pack[line];
        let taken = Effect::accounts(&line.effects).filter_map(|it| {
            let Consequence::Takes(Asset::Item(item), count) = it else { return None };
            let count = self.amount(count, None);
            (count.low == count.high && !line.when.is_empty()).then_some((item, count.low))
        });
        taken.collect()
    }

    /// What a formula comes to for the seat, against any foe of the fight scene.
    pub fn value(&self, formula: FormulaId) -> i64 {
        self.at.value(formula, &self.at.usual_parties())
    }

    /// A thing's percentage against an element or a status.
    pub fn resistance(&self, thing: ThingId, threat: Threat) -> i32 {
        self.at.resistance(Party::Thing(thing), threat)
    }

    /// The seat's player as they would be with a piece worn or in hand, whether or not they have it.
    pub fn wearing(&self, piece: Stack) -> Player {
        self.at.wearing(piece).0
    }

    /// The odds against a whole monster of a kind, were that so.
    pub fn odds_wearing(&self, piece: Stack, foe: KindId) -> Option<Odds> {
        Situation { player: &self.wearing(piece), ..self.at }.odds_against_kind(foe)
    }

    /// The first level whose perk is yet to be chosen, with its options.
    pub fn perks_on_offer(&self) -> Option<(u32, &'a [CounterId])> {
        self.at.perks_on_offer()
    }

    /// The same against a whole one of a kind.
    pub fn odds_against_kind(&self, kind: KindId) -> Option<Odds> {
        self.at.odds_against_kind(kind)
    }

    /// What a skill would reach and deal if it were used now, unless it touches only its user.
    pub fn forecast(&self, skill: CounterId, direction: Option<Direction>) -> Option<Forecast> {
        self.at.forecast(skill, direction)
    }

    pub(crate) fn situation(&self) -> Situation<'_> {
        self.at
    }

    pub(crate) fn fighter(&self) -> Fighter {
        self.at.state.fighter(self.pack(), self.player().actor)
    }

    /// The seat's blow with a weapon, or with bare hands. With no `foe`, it is at one that has no defence.
    pub fn blow_with(&self, weapon: Option<ItemId>, foe: Option<ThingId>) -> Option<Blow> {
        let (pack, foe) = (self.pack(), foe.map_or(Party::Nobody, Party::Thing));
        match weapon {
            None => Some(self.at.blow_with(None, foe)),
            Some(item) if pack.has_rich_fights() => {
                self.blow_of_piece(Stack::new(pack, item, 1), foe.thing())
            }
            Some(item) => {
                Some(Blow::new(pack[item].weapon?, Some(&self.fighter()), &self.at.fighter(foe)))
            }
        }
    }

    /// The same with one piece, and its affixes.
    pub fn blow_of_piece(&self, piece: Stack, foe: Option<ThingId>) -> Option<Blow> {
        self.pack()[piece.item].weapon?;
        let (player, slot) = self.at.wearing(piece);
        Some(
            Situation { player: &player, ..self.at }
                .blow_with(Some(slot), foe.map_or(Party::Nobody, Party::Thing)),
        )
    }

    /// The same with what is in hand, or with bare hands.
    pub fn blow_in_hand(&self, foe: Option<ThingId>) -> Blow {
        self.at.blow_with(self.player().bag.in_hand(), foe.map_or(Party::Nobody, Party::Thing))
    }

    /// The same with their strongest weapon, at one that has no defence.
    pub fn best_blow(&self) -> Blow {
        self.at.blow_with(self.at.weapons_in_order(Party::Nobody).first().copied(), Party::Nobody)
    }

    /// The plain blow of a kind of monster at the seat.
    pub fn blow_of(&self, kind: KindId) -> Option<Blow> {
        self.at.blow_of(Party::Kind(kind))
    }

    /// The least that a skill heals the seat, if that is all that it does.
    pub fn healing_by(&self, skill: CounterId) -> Option<u32> {
        let record = self.pack()[skill].skill.as_ref()?;
        self.at.remedy(&record.effects, record.percent_at(self.player().powers[skill]))
    }

    /// The least that an item heals the seat, if that is all that it does.
    pub fn healing_of(&self, item: ItemId) -> Option<u32> {
        self.at.healing_of(item)
    }
}
