//! What happens, and what is refused, in a world that is explored and changed.

use std::collections::BTreeMap;

use tomlquest_engine::game::{Event, Refusal, View};
use tomlquest_engine::pack::{About, Pos, Role, ZoneId};

use super::{Span, Tone, Words, say};

/// Of what comes into view together, no more sorts are named.
const MOST_SIGHTS: usize = 6;

impl Words {
    /// A zone's name, with its depth if it has floors.
    pub(crate) fn zone_title(&self, view: View<'_>, zone: ZoneId) -> String {
        let name = self.name(&view.pack()[zone].about);
        match view.pack()[zone].floors {
            Some(_) if zone == view.actor().zone => {
                say!(self, "zone-floor", name = name, depth = view.depth())
            }
            _ => name.to_owned(),
        }
    }

    /// Such as "3 up, 2 left".
    pub(crate) fn bearing(&self, from: Pos, to: Pos) -> String {
        let legs = [
            ("up", from.y, to.y),
            ("down", to.y, from.y),
            ("left", from.x, to.x),
            ("right", to.x, from.x),
        ];
        let legs = legs.into_iter().filter(|(_, far, near)| far > near);
        let legs = Vec::from_iter(
            legs.map(|(way, far, near)| say!(self, "look-leg", way = way, tiles = far - near)),
        );
        if legs.is_empty() { self.say("look-underfoot") } else { legs.join(", ") }
    }

    /// One sentence for all that has come into view since the last arrival: foes first, and the nearest of each sort.
    pub(super) fn sights(&self, view: View<'_>, events: &[Event]) -> Option<Span> {
        let (pack, here) = (view.pack(), view.actor().pos);
        let mut sorts = BTreeMap::new();
        for event in events.iter().rev().take_while(|it| !matches!(it, Event::Entered { .. })) {
            let (is_foe, about, pos, count) = match *event {
                Event::Sighted { kind, pos, .. } if kind != pack.player.kind => {
                    (pack[kind].role == Role::Monster, &pack[kind].about, pos, 1)
                }
                Event::Spotted { item, count, pos } => (false, &pack[item].about, pos, count),
                _ => continue,
            };
            let (nearest, total) = sorts.entry((!is_foe, self.name(about))).or_insert((pos, 0_u32));
            *nearest = std::cmp::min_by_key(*nearest, pos, |it| it.distance(here));
            *total = total.saturating_add(count);
        }
        let tone = if sorts.keys().next()?.0 { Tone::Plain } else { Tone::Warning };
        let sight = |((_, name), (pos, count)): ((bool, &str), (Pos, u32))| {
            format!(
                "{name}{} ({})",
                if count > 1 { format!(" ×{count}") } else { String::new() },
                self.bearing(here, pos)
            )
        };
        let more = (sorts.len() > MOST_SIGHTS).then(|| "…".to_owned());
        let named = Vec::from_iter(sorts.into_iter().take(MOST_SIGHTS).map(sight).chain(more));
        Some(tone.of(say!(self, "did-see", names = named.join("; "))))
    }

    pub(super) fn ground_event(&self, view: View<'_>, event: Event) -> Option<Span> {
        let (pack, named) =
            (view.pack(), |id, about: &About| say!(self, id, name = self.name(about)));
        Some(match event {
            Event::Found { pos, terrain } => Tone::Strong.of(say!(
                self,
                "did-find",
                name = self.name(&pack[terrain].about),
                place = self.bearing(view.actor().pos, pos)
            )),
            Event::Mapped => Tone::Good.of(self.say("did-map")),
            Event::Identified { guise, item } => {
                let (guise, about) = (self.name(&pack[guise].about), &pack[item].about);
                let news = say!(self, "did-identify", guise = guise, name = self.name(about));
                Tone::Strong.of(format!("{news} {}", self.text(&about.description)).trim_end())
            }
            Event::Woke { kind, .. } => Tone::Warning.of(named("did-wake", &pack[kind].about)),
            Event::Left { kind, .. } => Tone::Faint.of(named("did-go-away", &pack[kind].about)),
            Event::Fell { item, count, .. } => Tone::Plain.of(say!(
                self,
                "did-fall",
                item = self.name_for(&pack[item], count),
                count = count
            )),
            Event::Threw { item, .. } => Tone::Plain.of(named("did-throw", &pack[item].about)),
            Event::Built { kind, .. } => Tone::Good.of(named("did-build", &pack[kind].about)),
            Event::Slept => Tone::Plain.of(self.say("did-sleep")),
            Event::WentBack { is_restart } => {
                Tone::Faint.of(self.say(if is_restart { "did-restart" } else { "did-undo" }))
            }
            _ => return self.seat_event(view, event),
        })
    }

    pub(super) fn ground_refusal(&self, view: View<'_>, refusal: Refusal) -> String {
        let (pack, named) =
            (view.pack(), |id, about: &About| say!(self, id, name = self.name(about)));
        match refusal {
            Refusal::WillNotBudge(_) => self.say("no-budging"),
            Refusal::WrongGround(terrain) => named("no-wrong-ground", &pack[terrain].about),
            Refusal::Littered => self.say("no-littered"),
            Refusal::WouldShutIn(kind) => named("no-shutting-in", &pack[kind].about),
            Refusal::NotThrown(item) => named("no-not-thrown", &pack[item].about),
            Refusal::OutOfRange(tiles) => say!(self, "no-out-of-range", tiles = tiles),
            Refusal::NoSuchFloor => self.say("no-such-floor"),
            Refusal::NotByHand(recipe) => format!(
                "{} {}",
                named("no-not-by-hand", &pack[recipe].about),
                self.where_crafted(view, recipe)
            ),
            Refusal::CannotTurn => self.say("no-turning"),
            Refusal::NoGoingBack => self.say("no-going-back"),
            Refusal::NothingToUndo => self.say("no-nothing-to-undo"),
            _ => self.seat_refusal(refusal),
        }
    }
}
