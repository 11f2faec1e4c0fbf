//! What players are told of each effect and each condition.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

use tomlquest_engine::game::View;
use tomlquest_engine::pack::{
    About, Amount, Area, Condition, Counter, CounterId, Effect, ElementId, Incident, ItemId,
    KindId, Mystery, Pack, Placeable, Refit, StatusId, Verb,
};

use super::{Words, say};

/// How the amounts of a list of effects are worked out.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub percent: u32,
    /// The kind of monster in whose record they are, and whether `self` is that.
    pub of: Option<(KindId, bool)>,
    /// Whether damage counts what the player adds to their blows.
    pub is_dealt: bool,
}

impl Scale {
    pub const OWN: Self = Self { percent: 100, of: None, is_dealt: false };
}

impl Words {
    /// A phrase for each of the player's own effects.
    pub(crate) fn effects(&self, view: View<'_>, effects: &[Effect]) -> Vec<String> {
        self.effects_at(view, effects, Scale::OWN)
    }

    /// The same for what comes of clearing a thing.
    pub(crate) fn spoils(&self, view: View<'_>, kind: KindId) -> String {
        let of = view.pack()[kind].body.as_ref().map(|_| (kind, false));
        self.effects_at(view, view.pack()[kind].spoils(), Scale { of, ..Scale::OWN }).join(", ")
    }

    pub(crate) fn effects_at(
        &self,
        view: View<'_>,
        effects: &[Effect],
        scale: Scale,
    ) -> Vec<String> {
        let mut phrases = Vec::new();
        for effect in effects {
            // Several terrains may have one name.
            let is_new =
                |it: &String| !matches!(effect.verb, Verb::Change(..)) || !phrases.contains(it);
            phrases.extend(self.effect(view, effect, scale).filter(is_new));
        }
        phrases
    }

    /// Such as "damage 3-5 (fire)".
    pub(crate) fn damage(&self, pack: &Pack, amount: Amount, element: Option<ElementId>) -> String {
        let damage = say!(self, "fact-damage", damage = amount.to_string());
        element.map_or(damage.clone(), |id| format!("{damage} ({})", self.name(&pack[id].about)))
    }

    /// Nothing, for one that would give the story away.
    fn effect(&self, view: View<'_>, effect: &Effect, scale: Scale) -> Option<String> {
        let (pack, percent) = (view.pack(), scale.percent);
        let now = |amount: Amount| view.amount(amount, scale.of);
        let named = |id, about: &About| say!(self, id, name = self.name(about));
        let of_item = |id, item: ItemId, amount: Amount| {
            say!(
                self,
                id,
                item = self.name_for(&pack[item], now(amount).usual()),
                amount = now(amount).to_string()
            )
        };
        let of_counter = |id: CounterId, change: String| {
            let Counter { is_shown, per_point, skill, gauge, about, .. } = &pack[id];
            let is_seen = *is_shown || per_point.is_some() || skill.is_some() || gauge.is_some();
            is_seen.then(|| format!("{} {change}", self.name(about)))
        };
        let rare = |gift, percent| say!(self, "fact-rare", gift = gift, percent = percent);
        Some(match effect.verb {
            Verb::Damage(amount) if effect.area == Area::Actor => {
                say!(self, "fact-hurts", amount = now(amount).to_string())
            }
            Verb::Damage(amount) => {
                let roll = now(amount).at_percent(percent);
                self.damage(
                    pack,
                    if scale.is_dealt { view.damage_dealt(roll) } else { roll },
                    effect.element,
                )
            }
            Verb::Heal(amount) => {
                say!(self, "fact-heals", amount = now(amount).at_percent(percent).to_string())
            }
            Verb::HealPercent(share) => {
                say!(
                    self,
                    "fact-heals",
                    amount = say!(self, "percent", value = now(share).to_string())
                )
            }
            Verb::Give(item, draw) => {
                match (of_item("fact-gives", item, draw.count), draw.chance_percent) {
                    (gift, 100) => gift,
                    (gift, percent) => rare(gift, percent),
                }
            }
            Verb::Take(item, amount) => of_item("fact-takes", item, amount),
            Verb::Xp(amount) => say!(self, "fact-xp", amount = now(amount).to_string()),
            Verb::Knock(tiles) => say!(self, "fact-knocks", tiles = now(tiles).to_string()),
            Verb::Win => self.say("fact-wins"),
            Verb::Lose => self.say("fact-loses"),
            Verb::Add(counter, amount) => of_counter(counter, format!("+{}", now(amount)))?,
            Verb::Subtract(counter, amount) => of_counter(counter, format!("-{}", now(amount)))?,
            Verb::Set(counter, value) => of_counter(counter, now(value).to_string())?,
            Verb::Afflict(status) => self.affliction(view, status, percent),
            Verb::Cure(status) if pack[status].flies => self.say("fact-lands"),
            Verb::Cure(status) => named("fact-cures", &pack[status].about),
            Verb::Spawn(Placeable::Thing(kind), _) => {
                say!(self, "fact-leaves", thing = self.name(&pack[kind].about))
            }
            Verb::Spawn(Placeable::Group(_) | Placeable::Terrain(_), _) => {
                self.say("fact-leaves-something")
            }
            Verb::Change(from, to) => {
                say!(
                    self,
                    "fact-changes",
                    from = self.name(&pack[from].about),
                    to = self.name(&pack[to].about)
                )
            }
            Verb::Clear(kind) => named("fact-clears", &pack[kind].about),
            Verb::Teleport(zone) => named("fact-teleports", &pack[zone].about),
            Verb::Checkpoint => self.say("fact-checkpoint"),
            Verb::PassTime => self.say("fact-passes-time"),
            Verb::Place(kind) => named("fact-places", &pack[kind].about),
            Verb::Reveal(Mystery::Secrets) => self.say("fact-finds-secrets"),
            Verb::Reveal(Mystery::Map) => self.say("fact-maps"),
            Verb::Reveal(Mystery::Items) => self.say("fact-identifies"),
            Verb::Descend(is_down) => {
                self.say(if is_down { "fact-descends" } else { "fact-ascends" })
            }
            Verb::Sleep => self.say("fact-sleeps"),
            Verb::Rebuild => self.say("fact-rebuilds"),
            Verb::Play(song) => named("fact-plays", &pack[song].about),
            Verb::Unmask => self.say("fact-unmasks"),
            Verb::Inquest(team) => named("fact-inquest", &pack[team].about),
            Verb::Fight(..) => self.say("fact-fights"),
            Verb::Become(kind) => named("fact-becomes", &pack[kind].about),
            Verb::Flee => self.say("fact-flees"),
            Verb::Refit(Refit::Equip(item)) => named("fact-equips", &pack[item].about),
            Verb::Refit(Refit::Unequip(_)) => self.say("fact-unequips"),
            Verb::Refit(Refit::Enchant(_, affix)) => named("fact-enchants", &pack[affix].about),
            Verb::Refit(Refit::Disenchant(affix)) => named("fact-disenchants", &pack[affix].about),
            Verb::Trigger(id) if pack[id].is_inline => {
                let Incident { effects, when, chance_percent, picks_one, .. } = &pack[id];
                let all = Some(self.effects_at(view, effects, scale).join(if *picks_one {
                    " / "
                } else {
                    ", "
                }))
                .filter(|all| !all.is_empty())?;
                let all =
                    chance_percent.map_or(all.clone(), |percent| rare(all, now(percent).usual()));
                if when.is_empty() { all } else { say!(self, "fact-sometimes", what = all) }
            }
            Verb::Trigger(_) | Verb::Talk(_) | Verb::Offer(_) | Verb::Assign(_) => return None,
        })
    }

    fn affliction(&self, view: View<'_>, status: StatusId, percent: u32) -> String {
        let pack = view.pack();
        let gains = Some(
            [
                self.modifiers(pack[status].modifiers),
                self.bonuses(pack, &pack[status].influence, 1),
            ]
            .concat()
            .join(", "),
        )
        .filter(|gains| !gains.is_empty());
        let what = match pack[status].flies {
            true => self.say("fact-flies"),
            false => gains.unwrap_or_else(|| self.name(&pack[status].about).to_owned()),
        };
        match (pack[status].turns.map(|turns| Amount::scale(turns, percent)), pack.clock) {
            (None, _) => what,
            (Some(turns), None) => say!(self, "fact-lasting", what = what, turns = turns),
            (Some(turns), Some(clock)) => {
                say!(
                    self,
                    "fact-lasting-seconds",
                    what = what,
                    seconds = turns.div_ceil(clock.turns_per_second)
                )
            }
        }
    }

    /// Why a condition keeps something back, as a sentence.
    pub(crate) fn unmet(&self, view: View<'_>, condition: Condition) -> String {
        let (pack, named) =
            (view.pack(), |id, about: &About| say!(self, id, name = self.name(about)));
        let valued = |id, counter: CounterId, value: u32| {
            say!(
                self,
                id,
                name = self.name(&pack[counter].about),
                value = value,
                have = view.player().powers[counter]
            )
        };
        match condition {
            Condition::Level(level) => say!(self, "unmet-level", level = level),
            Condition::Holds(_) => self.say("unmet-formula"),
            Condition::Has(mark, count) => {
                say!(self, "unmet-task", task = self.task(pack, mark, count))
            }
            Condition::AtLeast(counter, 1) if pack[counter].max == 1 => {
                named("unmet-flag", &pack[counter].about)
            }
            Condition::AtLeast(counter, value) => valued("unmet-at-least", counter, value),
            Condition::AtMost(counter, value) => valued("unmet-at-most", counter, value),
            Condition::With(status) if pack[status].flies => self.say("unmet-airborne"),
            Condition::With(status) => named("unmet-with", &pack[status].about),
            Condition::Without(status) if pack[status].flies => self.say("unmet-grounded"),
            Condition::Without(status) => named("unmet-without", &pack[status].about),
            Condition::Done(quest) => named("unmet-done", &pack[quest].about),
            Condition::In(zone) => named("unmet-in", &pack[zone].about),
            Condition::Chose(start) => named("unmet-chose", &pack[start].about),
            Condition::Night(is_night) => {
                self.say(if is_night { "unmet-night" } else { "unmet-day" })
            }
            Condition::SeatsOut(count) => say!(self, "unmet-seats-out", count = count),
            Condition::Duelled(true) => self.say("unmet-duelled"),
            Condition::Calm(true) => self.say("unmet-calm"),
            Condition::OpenGround(true) => self.say("unmet-open-ground"),
            Condition::Every(counter, step) => valued("unmet-every", counter, step),
            Condition::Duelled(false) => self.say("unmet-not-duelled"),
            Condition::Calm(false) => self.say("unmet-not-calm"),
            Condition::OpenGround(false) => self.say("unmet-not-open-ground"),
        }
    }
}
