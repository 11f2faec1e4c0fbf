//! What players are told of each effect and each condition.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

use tomlquest_engine::game::View;
use tomlquest_engine::pack::{
    About, Amount, Area, Condition, Counter, CounterId, Effect, Incident, ItemId, Pack, Placeable,
    StatusId, Verb,
};

use super::{Words, say};

impl Words {
    /// A phrase for each effect.
    pub(crate) fn effects(&self, view: View<'_>, effects: &[Effect]) -> Vec<String> {
        self.effects_at(view, effects, 100)
    }

    /// The same, for a skill whose amounts are at a percentage.
    pub(super) fn effects_at(
        &self,
        view: View<'_>,
        effects: &[Effect],
        percent: u32,
    ) -> Vec<String> {
        effects.iter().filter_map(|effect| self.effect(view, effect, percent)).collect()
    }

    /// Nothing, for one that would give the story away.
    fn effect(&self, view: View<'_>, effect: &Effect, percent: u32) -> Option<String> {
        let pack = view.pack();
        let named = |id, about: &About| say!(self, id, name = self.name(about));
        let of_item = |id, item: ItemId, amount: Amount| {
            say!(self, id, item = self.name(&pack[item].about), amount = amount.to_string())
        };
        let of_counter = |id: CounterId, change: String| {
            let Counter { is_shown, per_point, skill, gauge, about, .. } = &pack[id];
            let is_seen = *is_shown || per_point.is_some() || skill.is_some() || gauge.is_some();
            is_seen.then(|| format!("{} {change}", self.name(about)))
        };
        let rare = |gift, percent| say!(self, "fact-rare", gift = gift, percent = percent);
        Some(match effect.verb {
            Verb::Damage(amount) if effect.area == Area::Actor => {
                say!(self, "fact-hurts", amount = amount.to_string())
            }
            Verb::Damage(amount) => {
                say!(self, "fact-damage", damage = amount.at_percent(percent).to_string())
            }
            Verb::Heal(amount) => {
                say!(self, "fact-heals", amount = amount.at_percent(percent).to_string())
            }
            Verb::HealPercent(share) => {
                say!(self, "fact-heals", amount = say!(self, "percent", value = share))
            }
            Verb::Give(item, draw) => {
                match (of_item("fact-gives", item, draw.count), draw.chance_percent) {
                    (gift, 100) => gift,
                    (gift, percent) => rare(gift, percent),
                }
            }
            Verb::Take(item, amount) => of_item("fact-takes", item, amount),
            Verb::Xp(amount) => say!(self, "fact-xp", amount = amount.to_string()),
            Verb::Win => self.say("fact-wins"),
            Verb::Lose => self.say("fact-loses"),
            Verb::Add(counter, amount) => of_counter(counter, format!("+{amount}"))?,
            Verb::Subtract(counter, amount) => of_counter(counter, format!("-{amount}"))?,
            Verb::Set(counter, value) => of_counter(counter, value.to_string())?,
            Verb::Afflict(status) => self.affliction(pack, status, percent),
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
            Verb::Rebuild => self.say("fact-rebuilds"),
            Verb::Play(song) => named("fact-plays", &pack[song].about),
            Verb::Unmask => self.say("fact-unmasks"),
            Verb::Inquest(team) => named("fact-inquest", &pack[team].about),
            Verb::Trigger(id) if pack[id].is_inline => {
                let Incident { effects, when, chance_percent, .. } = &pack[id];
                let all = Some(self.effects_at(view, effects, percent).join(", "))
                    .filter(|all| !all.is_empty())?;
                let all = chance_percent.map_or(all.clone(), |percent| rare(all, percent));
                if when.is_empty() { all } else { say!(self, "fact-sometimes", what = all) }
            }
            Verb::Trigger(_) | Verb::Talk(_) | Verb::Offer(_) | Verb::Assign(_) => return None,
        })
    }

    fn affliction(&self, pack: &Pack, status: StatusId, percent: u32) -> String {
        let gains = Some(self.modifiers(pack[status].modifiers).join(", "))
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
            Condition::Level(level) => say!(self, "no-level", level = level),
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
