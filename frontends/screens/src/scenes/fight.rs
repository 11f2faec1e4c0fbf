//! The fight scene.

use tomlquest_engine::game::{Choice, Command, Refusal};
use tomlquest_engine::world::ThingId;

use super::status::gauge;
use crate::prompt::{Errand, Request, Submenu};
use crate::words::{Line, Tone, say};
use crate::{Body, Entry, Foe, Gauge, GaugeKind, Icon, Screen, Scribe};

impl Scribe<'_> {
    /// The health of a thing that is fought.
    pub fn foe_gauge(&self, id: ThingId) -> Gauge {
        gauge(
            GaugeKind::Foe,
            self.words.say("gauge-hp"),
            self.view.world()[id].hp,
            self.view.max_hp_of(id),
        )
    }

    /// Its statuses, and what it will do next if it shows that.
    fn foe_notes(&self, id: ThingId) -> Line {
        let foretells =
            self.pack[self.view.world()[id].kind].body.as_ref().is_some_and(|body| body.foretells);
        let next = self
            .view
            .next_skill_of(id)
            .map(|skill| self.words.name(&self.pack[skill].about).to_owned());
        let next = next.or_else(|| foretells.then(|| self.words.say("menu-attack")));
        let statuses =
            self.statuses(id).into_iter().map(|(_, name)| Tone::Strong.of(format!("{name}.")));
        Line(
            statuses
                .chain(
                    next.map(|name| Tone::Warning.of(say!(self.words, "fight-next", name = name))),
                )
                .collect(),
        )
    }

    fn foe(&self, place: usize, thing: ThingId, aimed_at: ThingId) -> Foe {
        let name = self.kind_name(self.view.world()[thing].kind);
        let name =
            if self.view.foes().len() > 1 { format!("{name} ({})", place + 1) } else { name };
        Foe {
            thing,
            name,
            is_target: thing == aimed_at,
            health: self.foe_gauge(thing),
            notes: self.foe_notes(thing),
        }
    }

    pub(super) fn target_entry(&self, place: u32) -> Entry {
        let request = Request::Play(Command::Target(place));
        let Some(&thing) = self.view.foes().get(place as usize) else {
            return Entry::new("", request);
        };
        let foe = self.foe(place as usize, thing, thing);
        Entry {
            detail: Tone::Faint.of(format!("{} {}", foe.health.label, foe.health.reading)).into(),
            icon: Some(self.icon_of(thing)),
            ..Entry::new(say!(self.words, "menu-target", name = foe.name), request)
        }
    }

    pub(super) fn fight(&self, id: ThingId) -> Screen {
        let (words, foe, odds) = (self.words, &self.view.world()[id], self.view.odds(id));
        let could_die = odds.is_some_and(|odds| odds.next_blow_could_kill);
        let mut text: Vec<Line> =
            self.description(&self.pack[foe.kind].about).into_iter().collect();
        if let Some(odds) = odds {
            text.push(
                say!(
                    words,
                    if self.pack[foe.kind].body.as_ref().is_some_and(|it| !it.skills.is_empty()) {
                        "fight-strongest-blow"
                    } else {
                        "fight-blow"
                    },
                    damage = odds.foe_blow.range().to_string()
                )
                .into(),
            );
            text.push(Line(vec![
                Tone::Plain.of(words.say("fight-odds")),
                words.odds(self.view, &odds, foe.hp),
            ]));
            text.extend(could_die.then(|| Tone::Bad.of(words.say("fight-could-die")).into()));
        }
        // The attack's own entry names the weapon in hand.
        let is_news = |choice: &&Choice| {
            let is_a_change_of_gear = Submenu::Gear.holds(choice.command)
                || (matches!(choice.command, Command::Wield(_))
                    && self
                        .picked(choice.command)
                        .is_some_and(|it| !self.pack[it.item].worn.is_empty() && it.worn == 0));
            !(matches!(choice.refusal, Some(Refusal::AlreadyInHand(_) | Refusal::AlreadyAimedAt))
                || Self::is_moot(choice.refusal)
                || is_a_change_of_gear)
        };
        let choices = self.view.choices();
        let mut menu: Vec<Entry> = choices
            .iter()
            .filter(is_news)
            .map(|&choice| self.entry(choice))
            .chain(self.gear_opener(&choices))
            .collect();
        let mut attack_all = self.labelled("menu-attack-all", Request::Errand(Errand::AttackAll));
        attack_all.detail = Tone::Faint.of(words.say("menu-attack-all-detail")).into();
        attack_all.refusal = match self.view.check(Command::Attack) {
            Err(refusal) => Some(words.refusal(self.view, refusal)),
            Ok(()) => could_die.then(|| words.say("errand-could-die")),
        };
        menu.insert(1, attack_all);
        let foes = self
            .view
            .foes()
            .iter()
            .enumerate()
            .map(|(place, &thing)| self.foe(place, thing, id))
            .collect();
        Screen {
            title: self.kind_name(foe.kind),
            portrait: Some(Icon::Kind(foe.kind)),
            body: Body::Fight { foes, text },
            menu,
            ..Screen::default()
        }
    }
}
