//! The foes on the map: how each stands, and what it is about to do.

use tomlquest_engine::game::Warning;
use tomlquest_engine::pack::Mark;
use tomlquest_engine::world::ThingId;

use crate::words::{Line, Span, Tone, say};
use crate::{Foe, Scribe};

impl Scribe<'_> {
    /// Those that the player has before them. In real time there is no time to read of them.
    pub fn foes_about(&self) -> Vec<Foe> {
        let foe = |thing: ThingId| {
            let is_asleep = self.view.world()[thing].is_asleep;
            let next = self.view.warning_of(thing).map(|it| self.warning(&it));
            let statuses = self.statuses(thing).into_iter().map(|(_, name)| Tone::Strong.of(name));
            let sleep = is_asleep.then(|| Tone::Faint.of(self.words.say("remark-asleep")));
            Foe {
                thing,
                name: self.kind_name(self.view.world()[thing].kind),
                is_target: false,
                health: self.foe_gauge(thing),
                notes: Line(next.into_iter().chain(statuses).chain(sleep).collect()),
            }
        };
        self.view.foes_about().into_iter().filter(|_| self.pack.clock.is_none()).map(foe).collect()
    }

    fn warning(&self, warning: &Warning) -> Span {
        let name = self.words.name(&self.pack[warning.skill].about);
        let damage = warning.blow.filter(|it| it.most() > 0).map(|it| it.range());
        let is_on_player = warning.tiles.contains(&self.view.actor().pos);
        let (words, actions) = (self.words, warning.actions);
        match damage.filter(|_| is_on_player).map(|it| it.to_string()) {
            Some(damage) if actions == 1 => {
                Tone::Bad.of(say!(words, "foe-aims", name = name, damage = damage))
            }
            Some(damage) => Tone::Warning.of(say!(
                words,
                "foe-aims-later",
                name = name,
                damage = damage,
                count = actions
            )),
            None if actions == 1 => Tone::Warning.of(say!(words, "fight-next", name = name)),
            None => Tone::Warning.of(say!(words, "foe-later", name = name, count = actions)),
        }
    }

    /// The description of the nearest of these foes whose kind the player has yet to beat.
    pub fn introduction(&self, foes: &[Foe]) -> Option<(ThingId, Line)> {
        foes.iter().find_map(|foe| {
            let kind = self.view.world()[foe.thing].kind;
            let is_new = self.view.count(Mark::Kind(kind)) == 0;
            Some((foe.thing, self.description(&self.pack[kind].about).filter(|_| is_new)?))
        })
    }
}
