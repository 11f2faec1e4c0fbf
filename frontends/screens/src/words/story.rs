//! Phrases about skills, statuses, conditions and quests.

use tomlquest_engine::game::{Event, Refusal, Scene, View};
use tomlquest_engine::pack::{About, Area, CounterId, Mark, Modifiers, Pack, Role};

use super::{Scale, Span, Tone, Words, say};

impl Words {
    /// Something to do or to have, such as "defeat NAME ×5".
    pub(crate) fn task(&self, pack: &Pack, mark: Mark, count: u32) -> String {
        let id = match mark {
            Mark::Kind(kind) => match pack[kind].role {
                Role::Monster => "task-defeat",
                Role::Resource | Role::Pickup => "task-harvest",
                Role::Door => "task-open",
                _ => "task-find",
            },
            Mark::Terrain(_) => "task-change",
            Mark::Zone(_) => "task-enter",
            Mark::Item(_) => "task-carry",
            _ => "task-find",
        };
        let task = say!(self, id, thing = self.name(pack.marked(mark).1));
        if count == 1 { task } else { format!("{task} ×{count}") }
    }

    pub(super) fn story_refusal(&self, view: View<'_>, refusal: Refusal) -> String {
        let name = |counter: CounterId| self.name(&view.pack()[counter].about);
        match refusal {
            Refusal::Unmet(condition) => self.unmet(view, condition),
            Refusal::UnknownSkill(skill) => say!(self, "no-unknown-skill", name = name(skill)),
            Refusal::CoolingDown { skill, turns } => {
                say!(self, "no-cooling", name = name(skill), turns = turns)
            }
            Refusal::TooLow { counter, have: 0, need: 1 } => {
                say!(self, "unmet-none-left", name = name(counter))
            }
            Refusal::TooLow { counter, have, need } => {
                say!(self, "unmet-at-least", name = name(counter), have = have, value = need)
            }
            Refusal::NothingInReach => self.say("no-reach"),
            Refusal::Warded(kind) => {
                say!(self, "no-harm", name = self.name(&view.pack()[kind].about))
            }
            Refusal::LastLevel => self.say("no-further-level"),
            Refusal::Unchanged(counter) => {
                say!(self, "no-change", name = name(counter), value = view.player().powers[counter])
            }
            Refusal::AlreadyUnder(status) => {
                say!(self, "no-longer", name = self.name(&view.pack()[status].about))
            }
            Refusal::NotUnder(status) => {
                say!(self, "no-cure", name = self.name(&view.pack()[status].about))
            }
            Refusal::NotBack(shot) => {
                say!(self, "no-not-back", name = self.name(&view.pack()[shot].about))
            }
            Refusal::NoEffect => self.say("no-effect"),
            Refusal::Busy(turns) => say!(self, "no-busy", turns = turns),
            Refusal::Barred => self.say("no-barred"),
            Refusal::NoTarget(range) => say!(self, "no-target", tiles = range),
            Refusal::CannotCharge(skill) => say!(self, "no-charging", name = name(skill)),
            Refusal::FullyCharged(skill) => say!(self, "no-more-charge", name = name(skill)),
            Refusal::CannotLand(terrain) => {
                say!(self, "no-landing", name = self.name(&view.pack()[terrain].about))
            }
            Refusal::NotTaught(counter) => say!(self, "no-not-taught", name = name(counter)),
            Refusal::AtMaximum(perk) if view.pack()[perk].perk.is_some() => self.say("no-have-it"),
            Refusal::AtMaximum(_) => self.say("no-at-maximum"),
            Refusal::QuestTaken(_) => self.say("no-quest-taken"),
            Refusal::NotOnOffer => self.say("no-not-on-offer"),
            Refusal::MustChoose => self.say("no-must-choose"),
            _ => self.fight_refusal(view, refusal),
        }
    }

    /// A phrase for each that is not 0, such as "damage +10%".
    pub(crate) fn modifiers(&self, modifiers: Modifiers) -> Vec<String> {
        let changed = modifiers.named().filter(|&(_, value)| value != 0);
        changed
            .map(|(key, value)| {
                say!(
                    self,
                    &format!("modifier-{}", key.replace('_', "-")),
                    value = format!("{value:+}")
                )
            })
            .collect()
    }

    pub(crate) fn area(&self, area: Area) -> Option<String> {
        let (id, tiles) = match area {
            Area::Line(1) | Area::Actor | Area::Foe | Area::Ally | Area::Allies => return None,
            Area::Foes => return Some(self.say("area-foes")),
            Area::Target(range, _) => ("area-target", range),
            Area::Line(_) => ("area-line", area.spread()),
            Area::Cone(_) => ("area-cone", area.spread()),
            Area::Cross(_) => ("area-cross", area.spread()),
            _ => ("area-radius", area.spread()),
        };
        Some(say!(self, id, tiles = tiles))
    }

    /// What a stat or a skill gives at a level, as phrases.
    pub(crate) fn at_level(&self, view: View<'_>, id: CounterId, level: u32) -> String {
        let pack = view.pack();
        let grown = pack.counters.iter().filter_map(|(_, gauge)| {
            let &(_, each) =
                gauge.gauge.as_ref()?.grows_with.iter().find(|&&(stat, _)| stat == id)?;
            Some(format!("{} +{}", self.name(&gauge.about), each.saturating_mul(level)))
        });
        let of_stat =
            pack[id].per_point.map(|each| self.modifiers(Modifiers::default().plus(each, level)));
        let of_skill = pack[id].skill.as_ref().map(|skill| {
            self.effects_at(
                view,
                &skill.effects,
                Scale { percent: skill.percent_at(level), is_dealt: true, ..Scale::OWN },
            )
        });
        of_stat.or(of_skill).into_iter().flatten().chain(grown).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn story_event(&self, view: View<'_>, event: Event) -> Option<Span> {
        let (pack, player) = (view.pack(), view.player().actor);
        let named = |id, about: &About| say!(self, id, name = self.name(about));
        let both = |id, foe: &About, about: &About| {
            say!(self, id, foe = self.name(foe), name = self.name(about))
        };
        Some(match event {
            Event::Cast { thing, skill, .. }
                if thing == player && pack.player.strike != Some(skill) && pack.clock.is_none() =>
            {
                Tone::Plain.of(named("did-cast", &pack[skill].about))
            }
            Event::Warned { kind, skill, .. } => {
                let is_on_a_mark = !matches!(view.scene(), Scene::Fight(_))
                    && view.threats().contains(&view.actor().pos);
                let id = if is_on_a_mark { "did-warn" } else { "did-ready" };
                Tone::Warning.of(both(id, &pack[kind].about, &pack[skill].about))
            }
            Event::Delayed { kind, .. } => Tone::Warning.of(named("did-delay", &pack[kind].about)),
            Event::Expired { kind, .. } => Tone::Plain.of(named("did-expire", &pack[kind].about)),
            Event::LeftOpen { .. } => Tone::Warning.of(self.say("did-leave-open")),
            Event::Charged { skill, charges } => Tone::Plain.of(say!(
                self,
                "did-charge",
                name = self.name(&pack[skill].about),
                charges = charges
            )),
            Event::Guarded { thing, .. } if thing == player => Tone::Good.of(self.say("did-guard")),
            Event::Guarded { kind, .. } => {
                Tone::Warning.of(named("did-meet-guard", &pack[kind].about))
            }
            Event::Dodged { thing, .. } if thing == player => Tone::Good.of(self.say("did-dodge")),
            Event::Dodged { kind, .. } => Tone::Warning.of(named("did-miss", &pack[kind].about)),
            Event::Afflicted { thing, status, .. }
                if thing == player
                    && pack[status].on_turn.iter().any(|effect| effect.area == Area::Actor) =>
            {
                Tone::Warning.of(named("did-afflict", &pack[status].about))
            }
            Event::Counted { counter, value: 1.., before: 0 }
                if pack[counter].skill.is_some()
                    && pack[counter].price.is_none()
                    && pack.has_rich_fights() =>
            {
                Tone::Strong.of(named("did-learn-skill", &pack[counter].about))
            }
            Event::Counted { counter, value, before }
                if value > before
                    && pack[counter].per_point.is_some()
                    && pack[counter].price.is_none()
                    && pack.has_rich_fights() =>
            {
                Tone::Good.of(format!("{} +{}.", self.name(&pack[counter].about), value - before))
            }
            Event::Counted { counter, value, before }
                if value > before && (pack[counter].is_shown || pack[counter].price.is_some()) =>
            {
                Tone::Strong.of(say!(
                    self,
                    "did-count",
                    name = self.name(&pack[counter].about),
                    value = value
                ))
            }
            Event::Happened { incident } => {
                Tone::Strong.of(self.text(&pack[incident].about.description))
            }
            Event::QuestBegun { quest } => {
                Tone::Strong.of(named("did-begin-quest", &pack[quest].about))
            }
            Event::QuestDone { quest } => {
                Tone::Strong.of(named("did-finish-quest", &pack[quest].about))
            }
            Event::CheckpointSet => Tone::Good.of(self.say("did-checkpoint")),
            Event::Cleared { kind, .. }
                if pack[kind].role == Role::Pickup
                    && !self.text(&pack[kind].about.description).is_empty() =>
            {
                Tone::Good.of(say!(
                    self,
                    "named",
                    name = self.name(&pack[kind].about),
                    text = self.text(&pack[kind].about.description)
                ))
            }
            Event::WentOff { kind, .. } if pack.clock.is_none() => {
                Tone::Warning.of(named("did-go-off", &pack[kind].about))
            }
            Event::Revived { .. } if pack.player.lives.is_some() => {
                Tone::Bad.of(self.say("did-lose-life"))
            }
            Event::Revived { .. } => Tone::Bad.of(self.say("did-revive")),
            Event::SkyTurned { is_night: true, .. } => Tone::Strong.of(self.say("did-dusk")),
            Event::SkyTurned { day, .. } => Tone::Strong.of(say!(self, "did-dawn", day = day)),
            Event::Runaway => Tone::Warning.of(self.say("did-run-away")),
            _ => return self.fight_event(view, event),
        })
    }
}
