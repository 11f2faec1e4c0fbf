//! Lists of effects.

use indexmap::IndexMap;

use super::Compiler;
use super::idle_keys::report_idle;
use crate::pack::format::{self, EffectTable, EffectWord, Shape};
use crate::pack::{Area, Draw, Effect, Id, Incident, IncidentId, Placeable, Verb};
use crate::source::{At, Node};

const MAX_RANGE: u32 = Area::MAX_RANGE as u32;
/// The keys that say where and when, and do nothing alone.
const QUALIFIERS: &[&str] =
    &["area", "range", "range_with", "through_walls", "blast", "when", "chance_percent"];

/// Who is at hand when a list of effects is set off, which decides its usual areas.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    /// An item, which may be used in a fight.
    Item,
    /// A blow that has landed.
    Blow,
    /// A skill, which is aimed.
    Skill,
    /// Whoever set the incident off.
    Incident,
    /// Nobody.
    Alone,
}

impl Compiler<'_> {
    pub(super) fn effects(
        &mut self,
        at: &At<'_>,
        written: &[format::Effect],
        setting: Setting,
    ) -> Vec<Effect> {
        let mut effects = Vec::new();
        // With an element left out as faulty, the others no longer line up with their places.
        if written.len() != at.elements().count() {
            return effects;
        }
        for (effect, at) in written.iter().zip(at.elements()) {
            self.report_words_out_of_place(&at);
            match effect {
                format::Effect::Word(word) => effects.push(Effect::on_actor(match word {
                    EffectWord::Win => Verb::Win,
                    EffectWord::Lose => Verb::Lose,
                    EffectWord::Checkpoint => Verb::Checkpoint,
                    EffectWord::PassTime => Verb::PassTime,
                    EffectWord::Unmask => Verb::Unmask,
                    EffectWord::Rebuild => Verb::Rebuild,
                })),
                format::Effect::Table(table) => effects.extend(self.guarded(&at, table, setting)),
            }
        }
        effects
    }

    /// Some effects need a showdown or a calendar, and a showdown has no place for some.
    fn report_words_out_of_place(&mut self, effect: &At<'_>) {
        let has = |table| self.root.key(table).node.is_some();
        let out_of_place: [(&[&str], bool, &str); 3] = [
            (&["unmask", "inquest"], !has("showdown"), "the pack has no `[showdown]`"),
            (&["pass-time"], !has("calendar"), "the pack has no `[calendar]`"),
            (
                &["teleport", "talk", "offer", "play", "checkpoint", "rebuild"],
                has("showdown"),
                "nothing may move one seat of a showdown, or stop the game for it",
            ),
        ];
        for (words, _, reason) in out_of_place.into_iter().filter(|&(_, is_so, _)| is_so) {
            for word in words {
                if effect.text() == Some(word) {
                    let fault =
                        effect.fault(format!("has \"{word}\", which does nothing, since {reason}"));
                    self.report.add(fault.help("take it out").idle());
                } else if effect.key(word).node.is_some() {
                    report_idle(self.report, &effect.key(word), reason, "take it out");
                }
            }
        }
    }

    /// Only some effects have an area, and only one of tiles has walls and a range.
    fn report_idle_qualifiers(&mut self, at: &At<'_>, aimed: &[Effect]) {
        if aimed.is_empty() && at.key("area").text().is_some_and(|area| area != "self") {
            let help = "take it out, or add a key such as `damage`, `status` or `spawn`";
            report_idle(self.report, &at.key("area"), "all else here goes to the player", help);
        }
        for key in ["range_with", "through_walls"] {
            let is_set = at.key(key).text().is_some() || at.key(key).flag() == Some(true);
            if is_set && !aimed.iter().any(|effect| effect.area.is_of_tiles()) {
                report_idle(
                    self.report,
                    &at.key(key),
                    "there is no area of tiles",
                    "add an `area` such as \"line\"",
                );
            }
        }
        for kind in at.key("clear").elements() {
            let is_in =
                |table| kind.text().is_some_and(|id| self.root.key(table).key(id).node.is_some());
            if ["npcs", "portals", "devices"].into_iter().any(is_in) {
                let fault =
                    kind.fault("names a thing that cannot be harvested, defeated or opened");
                self.report
                    .add(fault.help("name a resource, a pickup, a monster or a door").idle());
            }
        }
    }

    /// A list with each table that has conditions in place of the incident that stands for it.
    pub(super) fn unguarded(&self, effects: &[Effect]) -> Vec<Effect> {
        let inner = |effect: &Effect| {
            let Verb::Trigger(id) = effect.verb else { return None };
            self.unnamed.get(id.index().checked_sub(self.names.incidents.len())?)
        };
        let each = effects.iter().flat_map(|effect| {
            inner(effect).map_or(std::slice::from_ref(effect), |(_, incident)| &incident.effects)
        });
        each.copied().collect()
    }

    /// The effects that give the items counted at `at`.
    pub(super) fn gifts(&mut self, at: &At<'_>, counts: &IndexMap<String, Draw>) -> Vec<Effect> {
        let counts = self.item_counts(at, counts).into_iter();
        counts.map(|(item, amount)| Effect::on_actor(Verb::Give(item, amount))).collect()
    }

    /// A table with conditions becomes an incident of its own, so that they are asked once for all of it.
    fn guarded(&mut self, at: &At<'_>, table: &EffectTable, setting: Setting) -> Vec<Effect> {
        if at
            .node
            .and_then(Node::entries)
            .is_some_and(|keys| keys.keys().all(|key| QUALIFIERS.contains(&key.as_str())))
        {
            self.report.add(
                at.fault("has an effect that does nothing")
                    .help("give it a key such as `heal`, `damage`, `give` or `status`"),
            );
        }
        let (when, mut effects) = (
            self.conditions(&at.key("when"), table.when.as_ref()),
            self.on_others(at, table, setting),
        );
        self.report_idle_qualifiers(at, &effects);
        effects.extend(self.on_player(at, table));
        if when.is_empty() && table.chance_percent.is_none() {
            return effects;
        }
        let id = IncidentId::from_index(self.names.incidents.len() + self.unnamed.len());
        let incident = Incident {
            when,
            chance_percent: table.chance_percent.map(|percent| percent.0),
            effects,
            is_inline: true,
            ..Incident::default()
        };
        self.unnamed.push((format!("{}.{}", at.path(), self.unnamed.len()), incident));
        vec![Effect::on_actor(Verb::Trigger(id))]
    }

    fn area(&mut self, at: &At<'_>, table: &EffectTable, setting: Setting) -> Option<Area> {
        let mut tiles = |key: &str, written: Option<u32>, is_wanted: bool| {
            if written > Some(MAX_RANGE) {
                self.report.add(at.key(key).fault(format!("is above the limit of {MAX_RANGE}")));
            } else if written.is_some()
                && !is_wanted
                && at.key("area").node.is_some() == table.area.is_some()
            {
                self.report.add(
                    at.key(key)
                        .key_fault("has no effect on this `area`")
                        .help("take it out, or change `area`")
                        .idle(),
                );
            }
            written.map(|tiles| tiles.min(MAX_RANGE) as u8)
        };
        let has_range =
            !matches!(table.area, None | Some(Shape::Actor | Shape::Foe | Shape::Facing));
        let range = tiles("range", table.range, has_range).unwrap_or(1);
        let blast = tiles("blast", table.blast, table.area == Some(Shape::Target)).unwrap_or(0);
        if table.area == Some(Shape::Foe) && matches!(setting, Setting::Alone | Setting::Skill) {
            let (reason, help) = match setting == Setting::Skill {
                true => (
                    "in a skill, which is aimed by tiles",
                    "write \"facing\" or \"target\": in the fight scene, both reach the foe",
                ),
                false => ("here, where there is none", "write \"self\""),
            };
            self.report.add(at.key("area").fault(format!("cannot be \"foe\" {reason}")).help(help));
        }
        Some(match table.area? {
            Shape::Actor => Area::Actor,
            Shape::Foe => Area::Foe,
            Shape::Facing => Area::Line(1),
            Shape::Line => Area::Line(range),
            Shape::Cone => Area::Cone(range),
            Shape::Cross => Area::Cross(range),
            Shape::Radius => Area::Radius(range),
            Shape::Target => Area::Target(range, blast),
        })
    }

    /// Those that have an area. Damage comes late, since it may fell whom the others are for.
    fn on_others(&mut self, at: &At<'_>, table: &EffectTable, setting: Setting) -> Vec<Effect> {
        let (names, area) = (self.names, self.area(at, table, setting));
        let victim = match setting {
            Setting::Item | Setting::Blow => Area::Foe,
            Setting::Skill => Area::Line(1),
            Setting::Incident | Setting::Alone => Area::Actor,
        };
        let range_with =
            self.counters_of(&super::names::COUNTER_TABLES, &at.key("range_with")).first().copied();
        let aimed = |verb, usual| Effect {
            verb,
            area: area.unwrap_or(usual),
            range_with,
            through_walls: table.through_walls,
        };
        let bearer =
            if setting == Setting::Blow || table.damage.is_some() { victim } else { Area::Actor };
        let mut effects: Vec<Effect> = table
            .heal
            .map(Verb::Heal)
            .into_iter()
            .chain(table.heal_percent.map(|percent| Verb::HealPercent(percent.0)))
            .map(|verb| aimed(verb, Area::Actor))
            .collect();
        let ground = if setting == Setting::Item { Area::Line(1) } else { victim };
        let changes = at.key("change");
        for from in table.change.keys() {
            let to = changes.key(from);
            let from = self.find(&names.terrain, "terrain", from, |problem| {
                changes.fault(problem).at(to.key_span)
            });
            effects.extend(
                from.zip(self.terrain_id(&to))
                    .map(|(from, to)| aimed(Verb::Change(from, to), ground)),
            );
        }
        for (key, written, verb) in [
            ("cure", &table.cure, Verb::Cure as fn(_) -> _),
            ("status", &table.status, Verb::Afflict),
        ] {
            let status = written
                .as_ref()
                .and_then(|_| self.named(&names.statuses, "statuses", &at.key(key)));
            effects.extend(status.map(|status| aimed(verb(status), bearer)));
        }
        effects.extend(table.damage.map(|amount| aimed(Verb::Damage(amount), victim)));
        let cleared = self.all_named(&names.kinds, super::names::ANY_THING, &at.key("clear"));
        effects.extend(cleared.into_iter().map(|kind| aimed(Verb::Clear(kind), Area::Line(1))));
        let spawns = at.key("spawn");
        for (id, &count) in &table.spawn {
            let fault = |problem| spawns.fault(problem).at(spawns.key(id).key_span);
            match self.placeable(id, fault) {
                Some(Placeable::Terrain(_)) => self.report.add(
                    fault(format!("names `{id}`, which is terrain"))
                        .help("use `change` for terrain"),
                ),
                what => {
                    effects.extend(what.map(|what| aimed(Verb::Spawn(what, count), Area::Actor)))
                }
            }
        }
        effects
    }

    /// Those that always concern the player.
    fn on_player(
        &mut self,
        at: &At<'_>,
        table: &EffectTable,
    ) -> impl Iterator<Item = Effect> + use<> {
        let names = self.names;
        let mut verbs: Vec<Verb> = self
            .item_counts(&at.key("take"), &table.take)
            .into_iter()
            .map(|(item, amount)| Verb::Take(item, amount))
            .collect();
        verbs.extend(self.gifts(&at.key("give"), &table.give).iter().map(|gift| gift.verb));
        verbs.extend(table.xp.map(Verb::Xp));
        verbs.extend(
            self.counter_values(&at.key("set"), &table.set)
                .into_iter()
                .map(|(id, value)| Verb::Set(id, value)),
        );
        verbs.extend(
            self.counter_values(&at.key("add"), &table.add)
                .into_iter()
                .map(|(id, amount)| Verb::Add(id, amount)),
        );
        verbs.extend(
            self.counter_values(&at.key("subtract"), &table.subtract)
                .into_iter()
                .map(|(id, amount)| Verb::Subtract(id, amount)),
        );
        verbs.extend(
            table
                .teleport
                .as_ref()
                .and_then(|_| self.zone(&at.key("teleport")))
                .map(Verb::Teleport),
        );
        verbs.extend(
            table
                .talk
                .as_ref()
                .and_then(|_| self.named(&names.dialogues, "dialogues", &at.key("talk")))
                .map(Verb::Talk),
        );
        verbs.extend(
            table
                .assign
                .as_ref()
                .and_then(|_| self.named(&names.quests, "quests", &at.key("assign")))
                .map(Verb::Assign),
        );
        verbs.extend(
            table
                .offer
                .as_ref()
                .and_then(|_| self.named(&names.quests, "quests", &at.key("offer")))
                .map(Verb::Offer),
        );
        verbs.extend(
            table
                .trigger
                .as_ref()
                .and_then(|_| self.named(&names.incidents, "events", &at.key("trigger")))
                .map(Verb::Trigger),
        );
        verbs.extend(
            table
                .play
                .as_ref()
                .and_then(|_| self.named(&names.songs, "songs", &at.key("play")))
                .map(Verb::Play),
        );
        verbs.extend(
            table
                .inquest
                .as_ref()
                .and_then(|_| self.named(&names.teams, "teams", &at.key("inquest")))
                .map(Verb::Inquest),
        );
        verbs.into_iter().map(Effect::on_actor)
    }
}
