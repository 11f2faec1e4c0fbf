//! Skills, stats and gauges, as entries, bars and a page.

use tomlquest_engine::game::{Command, Refusal};
use tomlquest_engine::pack::{Asset, CounterId, Requirement};
use tomlquest_engine::world::ThingId;

use crate::prompt::Request;
use crate::words::{Line, Tone, say};
use crate::{Entry, Icon, Panel, Row, Scribe};

/// A longer scale is told in figures alone.
const MOST_PIPS: u32 = 6;
/// From here on, a most is as good as none.
const MOST_TOLD: u32 = 1_000_000;

impl Scribe<'_> {
    /// What stands for a thing.
    pub fn icon_of(&self, thing: ThingId) -> Icon {
        Icon::of(self.view, thing)
    }

    /// A thing's statuses, each with its turns left.
    pub fn statuses(&self, thing: ThingId) -> Vec<(Icon, String)> {
        let named = |(status, turns): (_, Option<u32>)| {
            let name = self.words.name(&self.pack.statuses[status].about);
            (
                Icon::Status(status),
                turns.map_or(name.to_owned(), |turns| match self.pack.clock {
                    Some(clock) => format!("{name} {} s", turns.div_ceil(clock.turns_per_second)),
                    None => format!("{name} {turns}"),
                }),
            )
        };
        self.view.statuses(thing).map(named).collect()
    }

    /// Of two skills that undo each other, only the one that applies is worth a place in a menu.
    pub(crate) fn is_moot(refusal: Option<Refusal>) -> bool {
        let Some(Refusal::Unmet(condition)) = refusal else { return false };
        matches!(
            condition.account(),
            Requirement::Having(Asset::Status(_), _) | Requirement::Lacking(Asset::Status(_))
        )
    }

    fn skill_facts(&self, id: CounterId) -> Vec<String> {
        let (words, skill) = (self.words, self.pack[id].skill.as_ref());
        let costs =
            self.view.cost(id).into_iter().filter(|&(gauge, _)| self.pack[gauge].gauge.is_some());
        let cooldown = skill.map(|skill| skill.cooldown).filter(|&turns| turns > 0).map(|turns| {
            match self.pack.clock {
                Some(clock) => say!(
                    words,
                    "fact-cooldown-seconds",
                    seconds = turns.div_ceil(clock.turns_per_second)
                ),
                None => say!(words, "fact-cooldown", turns = turns),
            }
        });
        let area = skill.and_then(|skill| words.area(skill.area()?));
        area.into_iter()
            .chain(
                costs
                    .map(|(gauge, cost)| format!("{cost} {}", words.name(&self.pack[gauge].about))),
            )
            .chain(cooldown)
            .collect()
    }

    pub(crate) fn cast_entry(&self, id: CounterId, command: Command) -> Entry {
        let (words, name) = (self.words, self.words.name(&self.pack[id].about));
        let streak = self.view.player().powers.streak.filter(|streak| streak.skill == id);
        let combo = self.pack[id]
            .skill
            .as_ref()
            .and_then(|skill| Some(streak?.uses.min(skill.combo?.most)));
        let steps = combo.or(streak.map(|streak| streak.charges)).filter(|&steps| steps > 0);
        let label = match (command, steps) {
            (Command::Charge(_), _) => say!(words, "menu-charge", name = name),
            (_, Some(steps)) => format!("{name} +{steps}"),
            _ => name.to_owned(),
        };
        let blow = self.view.forecast(id, None).filter(|forecast| forecast.blow.most() > 0);
        let element = self.pack[id]
            .skill
            .iter()
            .flat_map(|skill| &skill.effects)
            .find_map(|effect| effect.element);
        let does = blow.map_or_else(
            || words.at_level(self.view, id, self.view.player().powers[id]),
            |forecast| {
                let at_foe = forecast.foes.iter().find(|&&(foe, _)| Some(foe) == self.live_foe());
                words.damage(self.pack, at_foe.map_or(forecast.blow, |it| it.1).range(), element)
            },
        );
        let facts: Vec<String> = [does]
            .into_iter()
            .filter(|does| !does.is_empty())
            .chain(self.skill_facts(id))
            .collect();
        let area = self.pack[id].skill.as_ref().and_then(|skill| skill.area());
        Entry {
            detail: Tone::Faint.of(facts.join(", ")).into(),
            icon: Some(Icon::Counter(id)),
            steps,
            area,
            ..Entry::new(label, Request::Play(command))
        }
    }

    /// Such as "●●○ 2/3".
    fn level(&self, id: CounterId) -> String {
        let powers = &self.view.player().powers;
        let (level, max) = (powers[id], powers.max(self.pack, id));
        match max {
            _ if level != powers.own(id) => format!(
                "{level} ({} {:+})",
                powers.own(id),
                i64::from(level) - i64::from(powers.own(id))
            ),
            ..=MOST_PIPS => format!(
                "{} {level}/{max}",
                (0..max).map(|pip| if pip < level { '●' } else { '○' }).collect::<String>()
            ),
            MOST_TOLD.. => level.to_string(),
            _ => format!("{level}/{max}"),
        }
    }

    pub(crate) fn lesson_entry(&self, id: CounterId) -> Entry {
        let (words, counter, level) =
            (self.words, &self.pack[id], self.view.player().powers.own(id));
        let price =
            counter.price.as_ref().filter(|_| level < counter.max).map(|_| self.view.price_of(id));
        let (now, next) = (
            words.at_level(self.view, id, level),
            words.at_level(self.view, id, level.saturating_add(1)),
        );
        let preview = match (&price, level) {
            (None, _) => {
                let facts = [now].into_iter().chain(self.skill_facts(id));
                Tone::Strong.of(Vec::from_iter(facts.filter(|it| !it.is_empty())).join(", "))
            }
            (_, 0) => Tone::Good.of([next]
                .into_iter()
                .chain(self.skill_facts(id))
                .collect::<Vec<_>>()
                .join(", ")),
            _ if next.is_empty() => Tone::Good.of(format!("{level} → {}", level + 1)),
            _ => Tone::Good.of(format!("{now} → {next}")),
        };
        Entry {
            detail: Line::from(preview),
            icon: Some(Icon::Counter(id)),
            needs: self.needs(&price.unwrap_or_default()),

            area: counter.skill.as_ref().and_then(|skill| skill.area()),
            ..Entry::new(
                format!("{} {}", words.name(&counter.about), self.level(id)),
                Request::Play(Command::Learn(id)),
            )
        }
    }

    /// The options of the first level whose perk is yet to be chosen.
    pub fn perks_on_offer(&self) -> Vec<Entry> {
        let choices =
            self.view.choices().into_iter().filter(|it| matches!(it.command, Command::Learn(_)));
        choices.map(|choice| self.entry(choice)).collect()
    }

    /// One of the options that a level offers.
    pub(crate) fn level_perk_entry(&self, id: CounterId) -> Entry {
        let (words, counter, level) =
            (self.words, &self.pack[id], self.view.player().powers.own(id));
        let on_buying = counter.perk.iter().flat_map(|perk| words.effects(self.view, &perk.on_buy));
        let facts = [words.at_level(self.view, id, level + 1)]
            .into_iter()
            .chain(on_buying)
            .chain(self.skill_facts(id));
        let facts = Vec::from_iter(facts.filter(|it| !it.is_empty())).join(", ");
        let parts = [words.text(&counter.about.description), &facts];
        Entry {
            detail: Tone::Good
                .of(match parts {
                    ["", text] | [text, ""] => text.to_owned(),
                    [text, facts] => format!("{text} ({facts})"),
                })
                .into(),
            icon: Some(Icon::Counter(id)),
            ..Entry::new(
                say!(words, "menu-level-perk", name = words.name(&counter.about)),
                Request::Play(Command::Learn(id)),
            )
        }
    }

    /// Every stat, and each skill that is known.
    pub(crate) fn powers_panel(&self) -> Panel {
        let (words, powers) = (self.words, &self.view.player().powers);
        let shown = self.pack.counters.iter().filter(|&(id, counter)| {
            counter.per_point.is_some()
                || ((counter.skill.is_some()
                    || (counter.perk.is_some() && self.pack.showdown.is_none()))
                    && powers[id] > 0)
        });
        let row = |(id, counter): (CounterId, &tomlquest_engine::pack::Counter)| {
            let name = format!(
                "{} {}",
                words.name(&counter.about),
                if counter.max > 1 { self.level(id) } else { String::new() }
            );
            let facts: Vec<String> = [words.at_level(self.view, id, powers[id])]
                .into_iter()
                .chain(self.skill_facts(id))
                .filter(|fact| !fact.is_empty())
                .collect();
            Row {
                icon: Some(Icon::Counter(id)),
                cells: vec![
                    Tone::Plain.of(name),
                    Tone::Good.of(facts.join(", ")),
                    Tone::Faint.of(words.text(&counter.about.description)),
                ],
            }
        };
        let rows: Vec<Row> = shown.map(row).collect();
        if rows.is_empty() {
            Panel::Text(vec![words.say("skills-none").into()])
        } else {
            Panel::Table(rows)
        }
    }
}
