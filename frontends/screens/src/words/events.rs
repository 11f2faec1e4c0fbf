//! What happened, told briefly: a long walk or a long fight is one sentence.

use std::collections::HashMap;

use tomlquest_engine::game::{Event, Origin, Outcome, View};
use tomlquest_engine::pack::{ItemId, KindId};

use super::{Line, Span, Tone, Words, say};

/// Of more than this, the middle is left out.
const MOST_SENTENCES: usize = 200;

/// Blows given or taken since the last sentence.
#[derive(Default)]
struct Exchange {
    given: (u64, u64),
    taken: (u64, u64),
    foe: Option<KindId>,
}

impl Words {
    /// One paragraph for the events of one request. It is empty if none is worth a word.
    pub fn events(&self, view: View<'_>, events: &[Event]) -> Line {
        let mut spans = Vec::new();
        let steps = events.iter().filter(|event| matches!(event, Event::Moved { thing, .. } if *thing == view.player().actor)).count();
        if steps > 1 {
            spans.push(Tone::Faint.of(say!(self, "did-walk", steps = steps)));
        }
        let mut exchange = Exchange::default();
        let end = events
            .iter()
            .position(|event| matches!(event, Event::Ended { .. }))
            .map_or(events.len(), |last| last + 1);
        let (pack, player) = (view.pack(), view.player().actor);
        // Foes of one kind that come together are told as one.
        let (is_rich, mut newcomer, mut alike) = (pack.has_rich_fights(), None, 1);
        for event in merged_gains(&events[..end]) {
            let kind = if let Event::Engaged { kind, .. } = event { Some(kind) } else { None };
            let last = std::mem::replace(&mut newcomer, kind);
            alike = if last == kind { alike } else { 1 };
            match event {
                Event::Engaged { kind, .. } if last == Some(kind) => {
                    alike += 1;
                    spans.pop();
                    spans.push(Tone::Warning.of(say!(
                        self,
                        "did-engage",
                        foe = format!("{} ×{alike}", self.name(&pack[kind].about))
                    )));
                }
                Event::Damaged { thing, by: None, .. } if thing != player && !is_rich => {}
                Event::Damaged { thing, kind, amount, by, .. }
                    if thing != player && (!is_rich || by == Some(pack.player.kind)) =>
                {
                    if is_rich
                        && (exchange.foe != Some(kind) || exchange.given.0 < exchange.taken.0)
                    {
                        self.tell_exchange(view, std::mem::take(&mut exchange), &mut spans);
                    }
                    exchange.given = (exchange.given.0 + 1, exchange.given.1 + u64::from(amount));
                    exchange.foe = exchange.foe.or(Some(kind));
                }
                Event::Damaged { thing, by: Some(by), amount, .. }
                    if thing == player && by != pack.player.kind =>
                {
                    if (exchange.taken.0 > 0 || is_rich) && exchange.foe != Some(by) {
                        self.tell_exchange(view, std::mem::take(&mut exchange), &mut spans);
                    }
                    exchange.taken = (exchange.taken.0 + 1, exchange.taken.1 + u64::from(amount));
                    exchange.foe = Some(by);
                }
                _ => {
                    if let Some(span) = self.event(view, event) {
                        self.tell_exchange(view, std::mem::take(&mut exchange), &mut spans);
                        spans.push(span);
                        // The middle of a long tale is cut anyway, and need not be held.
                        if spans.len() > 2 * MOST_SENTENCES {
                            spans.drain(MOST_SENTENCES / 2..MOST_SENTENCES);
                        }
                    }
                }
            }
        }
        self.tell_exchange(view, exchange, &mut spans);
        spans.extend(self.sights(view, &events[..end]));
        if spans.len() > MOST_SENTENCES {
            spans.splice(
                MOST_SENTENCES / 2..spans.len() - MOST_SENTENCES / 2,
                [Tone::Faint.of("…")],
            );
        }
        Line(spans)
    }

    fn tell_exchange(&self, view: View<'_>, exchange: Exchange, spans: &mut Vec<Span>) {
        let Some(foe) = exchange.foe.map(|foe| self.name(&view.pack()[foe].about)) else { return };
        if let (blows @ 1.., damage) = exchange.given {
            let id = if view.pack().has_rich_fights() { "did-strike-foe" } else { "did-strike" };
            spans.push(Tone::Plain.of(say!(self, id, foe = foe, blows = blows, damage = damage)));
        }
        if let (blows @ 1.., damage) = exchange.taken {
            spans.push(Tone::Bad.of(say!(
                self,
                "did-suffer",
                foe = foe,
                blows = blows,
                damage = damage
            )));
        }
    }

    fn event(&self, view: View<'_>, event: Event) -> Option<Span> {
        let pack = view.pack();
        let name = |item: ItemId| self.name(&pack[item].about);
        let kind_name = |kind: KindId| self.name(&pack[kind].about);
        let counted = |id, item, count: u32| {
            say!(self, id, item = self.name_for(&pack[item], count), count = count)
        };
        Some(match event {
            Event::Waited => Tone::Faint.of(self.say("did-wait")),
            Event::Healed { amount: 0, .. } => return None,
            Event::Entered { zone } => {
                let about = &pack[zone].about;
                Tone::Strong.of(format!(
                    "{} {}",
                    say!(self, "did-enter", zone = self.zone_title(view, zone)),
                    self.text(&about.description)
                )
                .trim_end())
            }
            Event::Gained { item, count, origin: Origin::Craft } => {
                Tone::Good.of(counted("did-craft", item, count))
            }
            Event::Gained { item, count, origin: Origin::Purchase } => {
                Tone::Good.of(counted("did-buy", item, count))
            }
            Event::Sold { item, count } => Tone::Plain.of(counted("did-sell", item, count)),
            Event::Opened { kind, .. } => {
                Tone::Good.of(say!(self, "did-unlock", thing = kind_name(kind)))
            }
            Event::Gained { item, count, origin: Origin::Ground } => {
                Tone::Good.of(counted("did-take-up", item, count))
            }
            Event::SetDown { item, count, pos } => Tone::Warning.of(say!(
                self,
                "did-set-down",
                item = self.name_for(&pack[item], count),
                count = count,
                place = self.place(view, pos)
            )),
            Event::Gained { item, count, .. } => Tone::Good.of(say!(
                self,
                "did-gain",
                item = self.name_for(&pack[item], count),
                count = count,
                owned = view.player().owned(item)
            )),
            Event::LeftBehind { item, count } => {
                Tone::Warning.of(counted("did-leave-behind", item, count))
            }
            Event::Spent { item, count } => Tone::Faint.of(counted("did-spend", item, count)),
            Event::Used { item } => Tone::Plain.of(say!(self, "did-use", item = name(item))),
            Event::Dropped { item, count } => Tone::Plain.of(counted(
                if pack.player.discards { "did-drop" } else { "did-put-down" },
                item,
                count,
            )),
            Event::Stored { item, count } => Tone::Plain.of(counted("did-store", item, count)),
            Event::Taken { item, count } => Tone::Plain.of(counted("did-take", item, count)),
            Event::Broke { item } => Tone::Warning.of(say!(self, "did-break", item = name(item))),
            Event::Repaired { count } => Tone::Good.of(say!(self, "did-repair", count = count)),
            Event::Engaged { kind, .. } => {
                Tone::Warning.of(say!(self, "did-engage", foe = kind_name(kind)))
            }
            Event::Wielded { item } => Tone::Faint.of(say!(self, "did-wield", item = name(item))),
            Event::Damaged { thing, kind, amount, .. } if thing != view.player().actor => {
                Tone::Plain.of(say!(self, "did-hurt-foe", foe = kind_name(kind), damage = amount))
            }
            Event::Damaged { amount, .. } => Tone::Bad.of(say!(self, "did-hurt", damage = amount)),
            Event::Healed { thing, amount, .. } if thing == view.player().actor => {
                Tone::Good.of(say!(self, "did-heal", hp = amount))
            }
            Event::Healed { kind, amount, .. } => {
                Tone::Warning.of(say!(self, "did-heal-foe", foe = kind_name(kind), hp = amount))
            }
            Event::Defeated { kind, .. } => {
                Tone::Good.of(say!(self, "did-defeat", foe = kind_name(kind)))
            }
            Event::Fled => Tone::Good.of(self.say("did-flee")),
            Event::FailedToFlee => Tone::Warning.of(self.say("did-not-flee")),
            Event::GainedXp { amount } => Tone::Good.of(say!(self, "did-learn", xp = amount)),
            Event::LevelledUp { level, max_hp } => {
                Tone::Strong.of(self.level_up(view, level, max_hp))
            }
            Event::Ended { outcome: Outcome::Won } => Tone::Strong.of(self.say("did-win")),
            Event::Ended { .. } => Tone::Bad.of(self.say("did-lose")),
            _ => return self.story_event(view, event),
        })
    }

    /// What reaching a level brings, as sentences.
    pub fn level_up(&self, view: View<'_>, level: u32, max_hp: u32) -> String {
        let opened = view.pack().kinds.iter().filter(|(_, kind)| {
            kind.lock.is_none() && kind.portal.is_some_and(|portal| portal.level == level)
        });
        let opened =
            opened.map(|(_, kind)| say!(self, "did-open", portal = self.name(&kind.about)));
        [say!(
            self,
            if view.pack().player.is_restored_by_levels {
                "did-level"
            } else {
                "did-level-unhealed"
            },
            level = level,
            hp = max_hp
        )]
        .into_iter()
        .chain(opened)
        .collect::<Vec<_>>()
        .join(" ")
    }
}

/// The events, with each item's gains added up where the first was, and one wait for all. Crafts and what is
/// taken up have sentences of their own, purchases share one, and all other gains share another.
fn merged_gains(events: &[Event]) -> Vec<Event> {
    let (mut merged, mut firsts, mut has_waited) = (Vec::new(), HashMap::new(), false);
    for &event in events {
        match event {
            Event::Moved { .. } | Event::Swept { .. } => {}
            Event::Waited if std::mem::replace(&mut has_waited, true) => {}
            Event::Gained { item, count: more, origin }
                if !matches!(origin, Origin::Craft | Origin::Ground) =>
            {
                let first =
                    *firsts.entry((item, origin == Origin::Purchase)).or_insert(merged.len());
                match merged.get_mut(first) {
                    Some(Event::Gained { count, .. }) => *count = count.saturating_add(more),
                    _ => merged.push(event),
                }
            }
            _ => merged.push(event),
        }
    }
    merged
}
