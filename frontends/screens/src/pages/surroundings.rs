//! The map in words.

use std::collections::HashSet;

use tomlquest_engine::game::Refusal;
use tomlquest_engine::pack::Pos;
use tomlquest_engine::world::{Pathfinder, ThingId};

use crate::words::{Line, Span, Tone, say};
use crate::{Icon, Panel, Row, Scribe};

impl Scribe<'_> {
    /// A word or two on how the player stands with a thing, for a legend.
    pub fn remark(&self, thing: ThingId) -> Option<Span> {
        let words = self.words;
        match (self.view.check_touch(thing), self.view.odds(thing)) {
            (_, Some(_))
                if self.pack.clock.is_some()
                    && self.pack.player.strike.is_none()
                    && self.pack.fight.on_map =>
            {
                Some(self.foe_gauge(thing))
                    .filter(|gauge| gauge.max > 1)
                    .map(|gauge| Tone::Faint.of(gauge.reading))
            }
            (_, Some(odds)) if self.view.world()[thing].is_asleep => {
                let Span { text, tone } = words.outlook(&odds);
                Some(tone.of(format!("{}, {text}", words.say("remark-asleep"))))
            }
            (_, None)
                if self.pack[self.view.world()[thing].kind].nature.growth.is_some()
                    && !self.view.thrives(thing) =>
            {
                Some(Tone::Warning.of(words.say("remark-not-growing")))
            }
            (Err(Refusal::NeedsLevel(level)), _) => {
                Some(Tone::Warning.of(say!(words, "remark-level", level = level)))
            }
            (Err(Refusal::Locked { .. }), _) => Some(Tone::Warning.of(words.say("remark-locked"))),
            (Err(Refusal::NeedsTool(_)), _) => Some(Tone::Warning.of(words.say("remark-tool"))),
            (Err(Refusal::Broken(_)), _) => Some(Tone::Warning.of(words.say("remark-broken"))),
            (Err(Refusal::NoWeapon), _) => Some(Tone::Warning.of(words.say("remark-weapon"))),
            (Err(Refusal::Unmet(_)), None)
                if self.pack[self.view.world()[thing].kind].harvest.is_none() =>
            {
                Some(Tone::Warning.of(words.say("remark-locked")))
            }
            (_, Some(odds)) if self.pack.fight.on_map => {
                let Span { text, tone } = words.outlook(&odds);
                Some(tone.of(format!("{}, {text}", self.foe_gauge(thing).reading)))
            }
            (_, odds) => odds.map(|odds| words.outlook(&odds)),
        }
    }

    /// What moving onto a thing would do, or why it cannot be done.
    pub fn prospect(&self, thing: ThingId) -> Line {
        match self.view.check_touch(thing) {
            Ok(()) => self.offer(thing),
            Err(refusal) => {
                let name = self.kind_name(self.view.world()[thing].kind);
                Tone::Warning
                    .of(say!(
                        self.words,
                        "named",
                        name = name,
                        text = self.words.refusal(self.view, refusal)
                    ))
                    .into()
            }
        }
    }

    /// The nearest thing of each kind that can be walked up to: its name, where it lies, and how
    /// the player stands with it.
    pub fn nearby(&self) -> Vec<Row> {
        let mut seen = HashSet::new();
        let found = Pathfinder::default()
            .survey(self.view.map(), self.view.actor().pos, |tile| self.view.can_cross(tile));
        let nearest = found.into_iter().filter(|&(thing, _)| {
            self.view.seat_of(thing).is_some() || seen.insert(self.view.world()[thing].kind)
        });
        let row = |(id, steps): (ThingId, u32)| {
            let thing = &self.view.world()[id];
            let place =
                say!(self.words, "look-away", steps = steps, bearing = self.bearing(thing.pos));
            let name = self.view.seat_of(id).map_or_else(
                || self.kind_name(thing.kind),
                |seat| self.words.seat_name(self.view, seat).to_owned(),
            );
            let cells =
                [Tone::Plain.of(name), Tone::Faint.of(place)].into_iter().chain(self.remark(id));
            Row { icon: Some(self.icon_of(id)), cells: cells.collect() }
        };
        let fuses = self.view.fuses();
        let devices = self.view.world().devices(self.view.actor().zone).map(|(id, thing)| {
            let bearing = self.bearing(thing.pos);
            let fuse = fuses
                .get(&id)
                .map(|&turns| Tone::Warning.of(say!(self.words, "look-fuse", turns = turns)));
            Row {
                icon: Some(Icon::Kind(thing.kind)),
                cells: [Tone::Plain.of(self.kind_name(thing.kind)), Tone::Faint.of(bearing)]
                    .into_iter()
                    .chain(fuse)
                    .collect(),
            }
        });
        let mut piles: Vec<_> = self.view.world().piles(self.view.actor().zone).collect();
        piles.sort_by_key(|(pos, _)| pos.distance(self.view.actor().pos));
        let mut listed = HashSet::new();
        let lying = piles.into_iter().flat_map(|(pos, pile)| {
            pile.stacks().map(move |it| (pos, it.item, pile.count(it.item)))
        });
        let lying =
            lying.filter(|&(_, item, _)| listed.insert(item)).map(|(pos, item, count)| Row {
                icon: Some(Icon::Item(item)),
                cells: vec![
                    Tone::Plain.of(self.words.cost(self.view, &[(item, count)])),
                    Tone::Faint.of(self.bearing(pos)),
                ],
            });
        devices.chain(lying).chain(nearest.map(row)).collect()
    }

    fn bearing(&self, to: Pos) -> String {
        self.words.bearing(self.view.actor().pos, to)
    }

    /// Where the player is, as a sentence.
    pub fn whereabouts(&self) -> String {
        let (actor, size) = (self.view.actor(), self.view.map().size());
        say!(
            self.words,
            "look-here",
            x = actor.pos.x,
            y = actor.pos.y,
            width = size.width,
            height = size.height
        )
    }

    pub(crate) fn look(&self) -> Vec<Panel> {
        let about = &self.pack[self.view.actor().zone].about;
        let text = self.description(about).into_iter().chain([self.whereabouts().into()]);
        vec![Panel::Text(text.collect()), Panel::Table(self.nearby())]
    }
}
