//! Lists of effects.

use indexmap::IndexMap;

use super::Compiler;
use super::idle_keys::report_idle;
use crate::pack::format::{self, EffectTable, EffectWord, Shape};
use crate::pack::{Amount, Area, Draw, Effect, Id, Incident, IncidentId, Placeable, Refit, Verb};
use crate::source::{At, Node};

const MAX_RANGE: u32 = Area::MAX_RANGE as u32;
/// The keys that say where and when, and do nothing alone.
const QUALIFIERS: &[&str] = &[
    "area",
    "range",
    "range_with",
    "through_walls",
    "friendly_fire",
    "hollow",
    "leeway",
    "blast",
    "quiet",
    "when",
    "chance_percent",
    "element",
];

/// Who is at hand when a list of effects is set off, which decides its usual areas.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    /// An item, which may be used in a fight.
    Item,
    /// A blow that has landed.
    Blow,
    /// A skill, which is aimed.
    Skill,
    /// A shot, on the tile that it strikes.
    Shot,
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
        for (effect, at) in written.iter().zip(self.report.sound_elements(at)) {
            if at.key("weight").node.is_some() {
                report_idle(self.report, &at.key("weight"), "it is in no `one_of`", "take it out");
            }
            let incident = self.guarded(&at, effect, setting);
            match incident.when.is_empty()
                && incident.chance_percent.is_none()
                && !incident.is_quiet
            {
                true => effects.extend(incident.effects),
                false => effects.push(self.inline(&at, incident)),
            }
        }
        effects
    }

    /// The effect that sets off an incident which is no record of its own.
    fn inline(&mut self, at: &At<'_>, incident: Incident) -> Effect {
        let id = IncidentId::from_index(self.names.incidents.len() + self.unnamed.len());
        self.unnamed.push((
            format!("{}.{}", at.path(), self.unnamed.len()),
            Incident { is_inline: true, ..incident },
        ));
        Effect::on_actor(Verb::Trigger(id))
    }

    fn one_of(
        &mut self,
        at: &At<'_>,
        written: &[format::Effect],
        setting: Setting,
    ) -> Option<Effect> {
        let mut options = Vec::new();
        for (effect, at) in written.iter().zip(self.report.sound_elements(at)) {
            let weight = if let format::Effect::Table(table) = effect {
                self.amount(&at, "weight", table.weight)
            } else {
                None
            };
            let option = self.guarded(&at, effect, setting);
            if option.chance_percent.is_some() {
                self.report.add(
                    at.key("chance_percent")
                        .key_fault("has no place in a `one_of`")
                        .help("give it a `weight`"),
                );
            }
            options.push((at, weight.unwrap_or(Amount::exactly(1)), option));
        }
        let total: u64 = options.iter().map(|(_, weight, _)| weight.mean_hundredths()).sum();
        let effects = options.into_iter().map(|(at, weight, option)| {
            let share =
                Amount::between(0, 100).with_mean(10_000 * weight.mean_hundredths() / total.max(1));
            self.inline(
                &at,
                Incident { weight: Some(weight), chance_percent: Some(share), ..option },
            )
        });
        let effects = Some(Vec::from_iter(effects)).filter(|effects| !effects.is_empty())?;
        Some(self.inline(at, Incident { effects, picks_one: true, ..Incident::default() }))
    }

    /// Some effects need a showdown or a calendar, and a showdown has no place for some.
    fn report_words_out_of_place(&mut self, effect: &At<'_>) {
        let has = |table| self.root.key(table).node.is_some();
        let out_of_place: [(&[&str], bool, &str); 4] = [
            (
                &["descend", "ascend"],
                self.root.key("zones").entries().all(|(_, it)| it.key("floors").node.is_none()),
                "no zone has `floors`",
            ),
            (&["unmask", "inquest"], !has("showdown"), "the pack has no `[showdown]`"),
            (&["pass-time", "sleep"], !has("calendar"), "the pack has no `[calendar]`"),
            (
                &[
                    "teleport",
                    "talk",
                    "offer",
                    "play",
                    "checkpoint",
                    "rebuild",
                    "fight",
                    "flee",
                    "shoot",
                    "knockback",
                    "descend",
                    "ascend",
                    "sleep",
                ],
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
        let usual: &[&str] =
            if at.key("shoot").node.is_some() { &["line", "cross"] } else { &["self"] };
        if aimed.is_empty() && at.key("area").text().is_some_and(|area| !usual.contains(&area)) {
            let help = "take it out, or add a key such as `damage`, `status` or `spawn`";
            report_idle(
                self.report,
                &at.key("area"),
                if usual.len() > 1 {
                    "a shot flies along a \"line\" or a \"cross\""
                } else {
                    "all else here goes to the player"
                },
                help,
            );
        }
        if at.key("element").node.is_some() && at.key("damage").node.is_none() {
            report_idle(self.report, &at.key("element"), "there is no `damage`", "take it out");
        }
        if at.key("leeway").node.is_some() && at.key("spawn").node.is_none() {
            report_idle(self.report, &at.key("leeway"), "nothing is spawned here", "add a `spawn`");
        }
        let is_hollow = |it: &Effect| it.area.is_of_tiles() && it.hollow > it.area.spread();
        if aimed.iter().any(is_hollow) {
            let help = "make it less, or widen the `range` or the `blast`";
            report_idle(self.report, &at.key("hollow"), "it leaves out every tile", help);
        }
        for key in ["range_with", "through_walls", "friendly_fire", "hollow", "leeway"] {
            let is_set = at.key(key).node.is_some() && at.key(key).flag() != Some(false);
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
            inner(effect).map_or(vec![*effect], |(_, incident)| self.unguarded(&incident.effects))
        });
        each.collect()
    }

    /// The effects that give the items counted at `at`.
    pub(super) fn gifts(
        &mut self,
        at: &At<'_>,
        counts: &IndexMap<String, format::Find>,
    ) -> Vec<Effect> {
        let draws = self.draws(at, counts);
        let counts = self.item_counts(at, &draws).into_iter();
        counts.map(|(item, amount)| Effect::on_actor(Verb::Give(item, amount))).collect()
    }

    /// An element of a list, with its conditions, which are asked once for all of it.
    fn guarded(&mut self, at: &At<'_>, effect: &format::Effect, setting: Setting) -> Incident {
        self.report_words_out_of_place(at);
        let table = match effect {
            format::Effect::Table(table) => table,
            format::Effect::Word(word) => {
                let verb = match word {
                    EffectWord::Win => Verb::Win,
                    EffectWord::Lose => Verb::Lose,
                    EffectWord::Checkpoint => Verb::Checkpoint,
                    EffectWord::PassTime => Verb::PassTime,
                    EffectWord::Unmask => Verb::Unmask,
                    EffectWord::Rebuild => Verb::Rebuild,
                    EffectWord::Flee => Verb::Flee,
                    EffectWord::Descend => Verb::Descend(true),
                    EffectWord::Ascend => Verb::Descend(false),
                    EffectWord::Sleep => Verb::Sleep,
                };
                return Incident { effects: vec![Effect::on_actor(verb)], ..Incident::default() };
            }
        };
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
            self.conditions_of(&at.key("when"), table.when.as_ref(), false),
            self.on_others(at, table, setting),
        );
        self.report_idle_qualifiers(at, &effects);
        let shooting = self.shooting(at, table);
        effects.extend(shooting.map(|it| self.inline(at, it)));
        effects.extend(self.on_player(at, table));
        effects.extend(
            self.refits(at, table).into_iter().map(|refit| Effect::on_actor(Verb::Refit(refit))),
        );
        effects.extend(
            self.arrivals(&at.key("fight"), &table.fight, true)
                .into_iter()
                .map(|(what, count)| Effect::on_actor(Verb::Fight(what, count))),
        );
        effects.extend(self.one_of(&at.key("one_of"), &table.one_of, setting));
        effects.extend(self.effects(&at.key("then"), &table.then, setting));
        Incident {
            when,
            is_quiet: table.quiet,
            chance_percent: self.chance(at, "chance_percent", table.chance_percent),
            effects,
            ..Incident::default()
        }
    }

    /// The things or members of groups that are to be spawned, or else fought.
    fn arrivals(
        &mut self,
        at: &At<'_>,
        written: &IndexMap<String, format::Find>,
        are_fought: bool,
    ) -> Vec<(Placeable, Draw)> {
        let mut all = Vec::new();
        for (id, count) in self.draws(at, written) {
            let fault = |problem| at.fault(problem).at(at.key(&id).key_span);
            match self.placeable(&id, fault) {
                Some(_) if are_fought && let Some(other) = self.first_non_monster(&id) => {
                    self.report.add(
                        fault(format!("names `{other}`, which is no monster"))
                            .help("name monsters, or groups of them"),
                    )
                }
                Some(Placeable::Terrain(_)) => self.report.add(
                    fault(format!("names `{id}`, which is terrain"))
                        .help("use `change` for terrain"),
                ),
                what => all.extend(what.map(|what| (what, count))),
            }
        }
        all
    }

    /// Among all that an id could stand for.
    fn first_non_monster(&self, id: &str) -> Option<String> {
        let (groups, mut found, mut next) =
            (self.root.key("groups"), indexmap::IndexSet::from([id.to_owned()]), 0);
        while let Some(id) = found.get_index(next).cloned() {
            let group = groups.key(&id);
            if group.node.is_none() && self.root.key("monsters").key(&id).node.is_none() {
                return Some(id);
            }
            found.extend(
                group
                    .key("weights")
                    .entries()
                    .filter(|(_, it)| it.integer() != Some(0))
                    .map(|(id, _)| id.to_owned()),
            );
            next += 1;
        }
        None
    }

    fn refits(&mut self, at: &At<'_>, table: &EffectTable) -> Vec<Refit> {
        let (names, places) = (self.names, at.key("enchant"));
        let mut all = Vec::from_iter(
            self.all_named(&names.affixes, "affixes", &at.key("disenchant"))
                .into_iter()
                .map(Refit::Disenchant),
        );
        all.extend(self.wears(&at.key("unequip")).into_iter().map(Refit::Unequip));
        for item in self.all_named(&names.items, "items", &at.key("equip")) {
            if self.root.key("items").key(names.items.key(item)).key("worn").node.is_none() {
                let fault = at
                    .key("equip")
                    .fault(format!("names `{}`, which is not worn", names.items.key(item)));
                self.report.add(fault.help("give it a place with `worn`"));
            }
            all.push(Refit::Equip(item));
        }
        for id in table.enchant.keys() {
            let affix = places.key(id);
            let place = self.wear(id, |problem| places.fault(problem).at(affix.key_span));
            all.extend(
                place
                    .zip(self.named(&names.affixes, "affixes", &affix))
                    .map(|(place, affix)| Refit::Enchant(place, affix)),
            );
        }
        all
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
        let has_range = !matches!(
            table.area,
            None | Some(
                Shape::Actor
                    | Shape::Foe
                    | Shape::Foes
                    | Shape::Ally
                    | Shape::Allies
                    | Shape::Facing
            )
        );
        let range = tiles("range", table.range, has_range).unwrap_or(1);
        let blast = tiles("blast", table.blast, table.area == Some(Shape::Target)).unwrap_or(0);
        if matches!(table.area, Some(Shape::Foe | Shape::Foes))
            && matches!(setting, Setting::Alone | Setting::Shot)
        {
            let fault = at.key("area").fault(format!(
                "cannot be \"{}\" here, where there is none",
                at.key("area").text()?
            ));
            self.report.add(fault.help("write \"self\""));
        }
        Some(match table.area? {
            Shape::Actor => Area::Actor,
            Shape::Foe => Area::Foe,
            Shape::Foes => Area::Foes,
            Shape::Ally => Area::Ally,
            Shape::Allies => Area::Allies,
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
            Setting::Shot => Area::Target(0, 0),
            Setting::Incident | Setting::Alone => Area::Actor,
        };
        let range_with =
            self.counters_of(&super::names::COUNTER_TABLES, &at.key("range_with")).first().copied();
        let aimed = |verb, usual| Effect {
            verb,
            area: area.unwrap_or(usual),
            range_with,
            through_walls: table.through_walls,
            hollow: table.hollow,
            leeway: table.leeway,
            friendly_fire: table.friendly_fire,
            element: None,
            is_shot: false,
        };
        let bearer = if matches!(setting, Setting::Blow | Setting::Shot) || table.damage.is_some() {
            victim
        } else {
            Area::Actor
        };
        let heals = [
            self.amount(at, "heal", table.heal).map(Verb::Heal),
            self.chance(at, "heal_percent", table.heal_percent).map(Verb::HealPercent),
        ];
        let mut effects =
            Vec::from_iter(heals.into_iter().flatten().map(|verb| aimed(verb, Area::Actor)));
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
        let (damage, element) = (self.amount(at, "damage", table.damage), self.element(at));
        effects
            .extend(damage.map(|amount| Effect { element, ..aimed(Verb::Damage(amount), victim) }));
        effects.extend(
            self.amount(at, "knockback", table.knockback).map(|it| aimed(Verb::Knock(it), victim)),
        );
        effects.extend(
            self.kind(&at.key("become")).map(|kind| aimed(Verb::Become(kind), Area::Actor)),
        );
        let cleared = self.all_named(&names.kinds, super::names::ANY_THING, &at.key("clear"));
        effects.extend(cleared.into_iter().map(|kind| {
            aimed(Verb::Clear(kind), if setting == Setting::Shot { victim } else { Area::Line(1) })
        }));
        let spawns = self.arrivals(&at.key("spawn"), &table.spawn, false).into_iter();
        effects.extend(spawns.map(|(what, count)| aimed(Verb::Spawn(what, count), Area::Actor)));
        let built = self.kind(&at.key("place"));
        effects.extend(
            built.map(|kind| Effect { area: Area::Line(1), ..Effect::on_actor(Verb::Place(kind)) }),
        );
        effects.extend(table.reveal.map(|what| aimed(Verb::Reveal(what), Area::Actor)));
        effects
    }

    /// Those that always concern the player.
    fn on_player(
        &mut self,
        at: &At<'_>,
        table: &EffectTable,
    ) -> impl Iterator<Item = Effect> + use<> {
        let (names, taken) = (self.names, self.amounts(&at.key("take"), &table.take));
        let mut verbs: Vec<Verb> = self
            .item_counts(&at.key("take"), &taken)
            .into_iter()
            .map(|(item, amount)| Verb::Take(item, amount))
            .collect();
        verbs.extend(self.gifts(&at.key("give"), &table.give).iter().map(|gift| gift.verb));
        verbs.extend(self.amount(at, "xp", table.xp).map(Verb::Xp));
        verbs.extend(
            self.counter_amounts(&at.key("set"), &table.set)
                .into_iter()
                .map(|(id, value)| Verb::Set(id, value)),
        );
        verbs.extend(
            self.counter_amounts(&at.key("add"), &table.add)
                .into_iter()
                .map(|(id, amount)| Verb::Add(id, amount)),
        );
        verbs.extend(
            self.counter_amounts(&at.key("subtract"), &table.subtract)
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
