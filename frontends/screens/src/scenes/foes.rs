//! The foes on the map: how each stands, and what it is about to do.

use tomlquest_engine::game::{Command, Warning};
use tomlquest_engine::pack::{CounterId, Mark};
use tomlquest_engine::world::ThingId;

use crate::words::{Line, Span, Tone, say};
use crate::{Foe, Scribe};

impl Scribe<'_> {
    /// Those that the player has before them. In real time there is no time to read of any but a boss.
    pub fn foes_about(&self) -> Vec<Foe> {
        let (words, world) = (self.words, self.view.world());
        let foe = |thing: ThingId| {
            let next = self
                .view
                .warning_of(thing)
                .filter(|_| self.pack.clock.is_none())
                .map(|it| self.warning(&it));
            let statuses = self.statuses(thing).into_iter().map(|(_, name)| Tone::Strong.of(name));
            let sleep = world[thing].is_asleep.then(|| Tone::Faint.of(words.say("remark-asleep")));
            let guard = self
                .view
                .guarded_side(thing)
                .map(|way| Tone::Warning.of(words.say(&format!("foe-guards-{}", way.word()))));
            Foe {
                thing,
                name: self.kind_name(world[thing].kind),
                is_target: false,
                health: self.foe_gauge(thing),
                notes: Line(next.into_iter().chain(statuses).chain(sleep).chain(guard).collect()),
            }
        };
        let is_told =
            |&thing: &ThingId| self.pack.clock.is_none() || self.pack[world[thing].kind].is_boss();
        self.view.foes_about().into_iter().filter(is_told).map(foe).collect()
    }

    /// The keys that aim a skill and give it up.
    pub fn help_to_aim(&self, skill: CounterId, [confirm, back]: [String; 2]) -> Line {
        let (words, entry) = (self.words, self.entry(self.view.choice(Command::Cast(skill, None))));
        let keys = Tone::Faint.of(say!(words, "window-aim-skill", confirm = confirm, back = back));
        let charge = self
            .view
            .check(Command::Charge(skill))
            .ok()
            .map(|()| Tone::Good.of(words.say("window-aim-charge")));
        Line(
            [Tone::Strong.of(format!("{}.", entry.label)), keys]
                .into_iter()
                .chain(charge)
                .collect(),
        )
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
