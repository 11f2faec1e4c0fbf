//! `[resources]`, `[monsters]`, `[npcs]`, `[portals]`, `[doors]`, `[pickups]`, `[devices]`, and
//! the player's own looks.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;

use super::Compiler;
use super::effects::Setting;
use super::items::{ToolKinds, tool_of};
use super::names::{PLAYER, THING_TABLES};
use crate::pack::{
    Amount, Body, Color, CounterId, Device, Door, Effect, Harvest, Kind, KindId, Lock, Mind,
    Portal, Role, Stance, Table, Verb, format,
};
use crate::source::{At, Span};

pub(super) type Kinds = Table<KindId, Kind>;

/// What `tactics` calls it.
const PLAIN_BLOW: &str = "attack";
const MAX_SIGHT: u32 = 100;
const MAX_PURSUIT: u32 = 200;
const MAX_SPEED_PERCENT: u32 = 400;
/// A monster with no `moves`, where it has something to do all the same.
const STILL: Mind = Mind {
    roams: 0,
    restless_percent: 40,
    sight: 5,
    stance: Stance::Hold,
    speed_percent: 100,
    flees_at_percent: 0,
    keeps_distance: 0,
    flies: false,
    wakes_percent: None,
    pursues: 0,
    sees_through_walls: false,
};

#[derive(Default)]
struct Built {
    kinds: Kinds,
    codes: HashMap<i32, Span>,
}

impl Compiler<'_> {
    pub(super) fn kinds(&mut self, tool_kinds: &mut ToolKinds) -> Kinds {
        // Those that items have come first, and any after them only resources ask for.
        let own_kinds = tool_kinds.len();
        let mut built = Built::default();
        let root = self.root;
        let player = self.bare_kind(&root.key("player"), &["player"], Role::Player);
        self.check_code(&mut built.codes, &root.key("player"), player.look.code);
        built.kinds.insert(PLAYER, player);
        let [
            resources,
            monsters,
            npcs,
            portals,
            doors,
            pickups,
            devices,
            scenery,
            containers,
            pushables,
        ] = THING_TABLES;
        self.add_kinds(&mut built, resources, |this, at, written: format::Resource, kind| {
            kind.respawn = written.respawn;
            kind.when = this.conditions(&at.key("when"), written.when.as_ref());
            kind.mind = written
                .moves
                .as_ref()
                .map(|moves| this.mind(&at.key("moves"), moves, Stance::Flee));
            kind.lasts = this.positive(&at.key("lasts"), written.lasts);
            kind.harvest = Some(this.harvest(at, &written, tool_kinds, own_kinds));
        });
        self.add_kinds(&mut built, monsters, |this, at, written: format::Monster, kind| {
            kind.respawn = written.respawn;
            let body = this.body(at, &written);
            let acts =
                root.key("fight").key("on_map").flag() == Some(true) || !written.skills.is_empty();
            kind.mind = written
                .moves
                .as_ref()
                .map(|moves| this.mind(&at.key("moves"), moves, Stance::Chase));
            kind.mind = kind.mind.or(acts.then_some(Mind {
                sight: if body.skills.is_empty() { 1 } else { STILL.sight },
                ..STILL
            }));
            kind.lasts = this.positive(&at.key("lasts"), written.lasts);
            kind.body = Some(body);
        });
        self.add_kinds(&mut built, npcs, |this, at, written, kind| {
            kind.npc = Some(this.npc(at, written))
        });
        self.add_kinds(&mut built, portals, |this, at, written: format::Portal, kind| {
            kind.when = this.conditions(&at.key("when"), written.when.as_ref());
            kind.portal = this.portal(at, &written);
            kind.lock = this.lock(at, &written.requires, written.consumes);
        });
        self.add_kinds(&mut built, doors, |this, at, written: format::Door, kind| {
            let on_open = this.effects(&at.key("on_open"), &written.on_open, Setting::Alone);
            kind.when = this.conditions(&at.key("when"), written.when.as_ref());
            kind.door = Some(Door { on_open });
            kind.lock = this.lock(at, &written.requires, written.consumes);
        });
        self.add_kinds(&mut built, pickups, |this, at, written: format::Pickup, kind| {
            let mut on_harvest = this.gifts(&at.key("gives"), &written.gives);
            on_harvest.extend(this.effects(&at.key("on_touch"), &written.on_touch, Setting::Alone));
            kind.harvest = Some(Harvest { tool: None, wear_percent: 0, work: 1, on_harvest });
            (kind.respawn, kind.respawn_spread) = written
                .respawn
                .map_or((None, 0), |turns| (Some(turns.high), turns.high - turns.low));
            kind.lasts = this.positive(&at.key("lasts"), written.lasts);
        });
        self.add_kinds(&mut built, devices, |this, at, written: format::Device, kind| {
            let (lasts, effects) = (
                this.required::<format::Device, _>(at, "lasts", written.lasts),
                this.effects(&at.key("effects"), &written.effects, Setting::Alone),
            );
            kind.lasts = this.positive(&at.key("lasts"), lasts);
            kind.device = Some(Device {
                unguarded: this.unguarded(&effects),
                effects,
                is_solid: written.solid,
                chains: written.chains,
            });
        });
        self.add_kinds(&mut built, scenery, |this, at, written: format::Scenery, kind| {
            kind.when = this.conditions(&at.key("when"), written.when.as_ref());
            kind.on_touch = this.effects(&at.key("on_touch"), &written.on_touch, Setting::Alone);
        });
        self.add_kinds(&mut built, containers, |this, at, written: format::Container, kind| {
            kind.when = this.conditions(&at.key("when"), written.when.as_ref());
            let mut contents = this.gifts(&at.key("holds"), &written.holds);
            contents.extend(this.effects(&at.key("on_open"), &written.on_open, Setting::Alone));
            kind.contents = Some(contents);
        });
        self.add_kinds(&mut built, pushables, |this, at, written: format::Pushable, kind| {
            kind.when = this.conditions(&at.key("when"), written.when.as_ref());
        });
        built.kinds
    }

    fn add_kinds<T: DeserializeOwned + Default>(
        &mut self,
        built: &mut Built,
        (table, role): (&str, Role),
        mut add_parts: impl FnMut(&mut Self, &At<'_>, T, &mut Kind),
    ) {
        self.each_record(table, format::DRAWN_RECORD, |this, id, at, written| {
            let mut kind = this.bare_kind(at, &[table, id], role);
            add_parts(this, at, written, &mut kind);
            this.check_code(&mut built.codes, at, kind.look.code);
            built.kinds.insert(id, kind);
        });
    }

    fn bare_kind(&mut self, at: &At<'_>, path: &[&str], role: Role) -> Kind {
        let about = self.about(at, path, path.get(1).unwrap_or(&""));
        let initial = about.name.original.chars().find(|c| c.is_alphabetic());
        let (glyph, color) = match role {
            Role::Player => ('@', Color(0xff, 0xff, 0xff)),
            Role::Npc => ('&', Color(0xff, 0xd7, 0x5f)),
            Role::Portal => ('>', Color(0xd7, 0x87, 0xff)),
            Role::Door => ('+', Color(0xd7, 0xa0, 0x5f)),
            Role::Scenery => ('^', Color(0xb0, 0xa8, 0x98)),
            Role::Container => ('=', Color(0xd7, 0xa0, 0x5f)),
            Role::Pushable => ('0', Color(0xd7, 0xa0, 0x5f)),
            Role::Device => ('o', Color(0xff, 0xb0, 0x30)),
            Role::Resource | Role::Pickup => {
                (initial.map_or('*', |c| c.to_ascii_lowercase()), Color(0x87, 0xd7, 0x5f))
            }
            Role::Monster => {
                (initial.map_or('M', |c| c.to_ascii_uppercase()), Color(0xff, 0x6f, 0x5f))
            }
        };
        let look = self.look(at, glyph, color);
        Kind {
            about,
            look,
            role,
            respawn: None,
            respawn_spread: 0,
            device: None,
            harvest: None,
            body: None,
            npc: None,
            portal: None,
            door: None,
            lock: None,
            when: Vec::new(),
            influence: self.influence(at, path[0]),
            nature: self.nature(at, path[0]),
            on_touch: Vec::new(),
            contents: None,
            mind: None,
            lasts: None,
        }
    }

    fn harvest(
        &mut self,
        at: &At<'_>,
        written: &format::Resource,
        tool_kinds: &mut ToolKinds,
        own_kinds: usize,
    ) -> Harvest {
        if let Some(tool) =
            written.tool.as_ref().filter(|tool| tool_kinds.find(&tool.kind).is_none())
        {
            let fault = at
                .key("tool")
                .key("kind")
                .fault(format!("is `{}`, and no item is a tool of that kind", tool.kind));
            let known = tool_kinds.keys().take(own_kinds);
            self.report.add(fault.help(self.report.choices(&tool.kind, known)).warning());
        }
        let mut on_harvest = self.gifts(&at.key("gives"), &written.gives);
        on_harvest.extend(self.effects(&at.key("on_harvest"), &written.on_harvest, Setting::Alone));
        Harvest {
            tool: written.tool.as_ref().map(|tool| tool_of(tool, tool_kinds)),
            wear_percent: written.wear_percent.map_or(0, |percent| percent.0),
            work: self.positive(&at.key("work"), written.work).unwrap_or(1),
            on_harvest,
        }
    }

    fn body(&mut self, at: &At<'_>, written: &format::Monster) -> Body {
        let hp = self.required::<format::Monster, _>(at, "hp", written.hp);
        self.positive(&at.key("hp"), hp.and_then(|hp| hp.0).map(|hp| hp.low));
        let mut hp = self.amount(at, "hp", hp).unwrap_or_default();
        (hp.low, hp.high) = (hp.low.max(1), hp.high.max(1));
        let mut on_defeat = self.gifts(&at.key("drops"), &written.drops);
        on_defeat.extend(
            self.amount(at, "xp", written.xp)
                .filter(|xp| !xp.is_zero())
                .map(|xp| Effect::on_actor(Verb::Xp(xp))),
        );
        self.is_for_the_fallen = true;
        on_defeat.extend(self.effects(&at.key("on_defeat"), &written.on_defeat, Setting::Alone));
        self.is_for_the_fallen = false;
        let (mut skills, tactics) = (
            self.counters_of(&["skills"], &at.key("skills")),
            self.tactics(&at.key("tactics"), written),
        );
        let unlisted =
            Vec::from_iter(tactics.iter().filter_map(|it| it.0).filter(|it| !skills.contains(it)));
        skills.extend(unlisted);
        Body {
            hp: if hp.is_skewed() { hp.with_mean(hp.mean_hundredths()) } else { hp },
            level: written.level.unwrap_or(1),
            damage: self.amount(at, "damage", written.damage).unwrap_or_default(),
            element: self.element(at),
            modifiers: Default::default(),
            tactics,
            foretells: written.foretells,
            is_boss: written.boss,
            on_defeat,
            on_hit: self.effects(&at.key("on_hit"), &written.on_hit, Setting::Blow),
            on_touch: self.effects(&at.key("on_touch"), &written.on_touch, Setting::Blow),
            skills,
        }
    }

    fn tactics(
        &mut self,
        at: &At<'_>,
        written: &format::Monster,
    ) -> Vec<(Option<CounterId>, Amount)> {
        let (names, skills) = (self.names, self.root.key("skills"));
        let is_a_skill = |id: &&str| skills.key(id).node.is_some();
        let mut all = Vec::new();
        for (id, weight) in self.amounts(at, &written.tactics) {
            let skill = names.counters.find(&id).filter(|_| is_a_skill(&id.as_str()));
            if skill.is_none() && id != PLAIN_BLOW {
                let fault = at
                    .fault(format!(
                        "names `{id}`, which is not \"{PLAIN_BLOW}\" and not in `skills`"
                    ))
                    .at(at.key(&id).key_span);
                self.dangling(
                    fault,
                    &id,
                    &["skills"],
                    names.counters.keys().filter(is_a_skill).chain([PLAIN_BLOW]),
                );
            }
            all.push((skill, weight));
        }
        all
    }

    fn mind(&mut self, at: &At<'_>, written: &format::Moves, usual: Stance) -> Mind {
        let wakes_percent = self.chance(at, "wakes_percent", written.wakes_percent);
        let mut limited = |key: &str, value: Option<u32>, most: u32| {
            if value > Some(most) {
                self.report.add(at.key(key).fault(format!("is above the limit of {most}")));
            }
            value
        };
        Mind {
            roams: written.roams.unwrap_or(0),
            restless_percent: written
                .restless_percent
                .map_or(STILL.restless_percent, |percent| percent.0),
            sight: limited("sight", written.sight, MAX_SIGHT).unwrap_or(STILL.sight),
            stance: written.stance.unwrap_or(usual),
            speed_percent: limited("speed_percent", written.speed_percent, MAX_SPEED_PERCENT)
                .unwrap_or(STILL.speed_percent),
            flees_at_percent: written.flees_at_percent.map_or(0, |percent| percent.0),
            keeps_distance: written.keeps_distance.unwrap_or(0),
            flies: written.flies,
            wakes_percent,
            pursues: limited("pursues", written.pursues, MAX_PURSUIT).unwrap_or(0) as u8,
            sees_through_walls: written.through_walls,
        }
    }

    fn lock(
        &mut self,
        at: &At<'_>,
        requires: &IndexMap<String, u32>,
        consumes: bool,
    ) -> Option<Lock> {
        let requires = self.item_counts(&at.key("requires"), requires);
        (!requires.is_empty()).then_some(Lock { requires, consumes })
    }

    fn portal(&mut self, at: &At<'_>, written: &format::Portal) -> Option<Portal> {
        self.required::<format::Portal, _>(at, "between", written.between.as_ref())?;
        let between = at.key("between");
        let ends: Vec<_> = between.elements().map(|end| self.zone(&end)).collect();
        match ends[..] {
            [Some(first), Some(second)] if first != second => {
                Some(Portal { between: [first, second], level: written.level.unwrap_or(1) })
            }
            [Some(_), Some(_)] => {
                self.report.add(
                    between
                        .fault("must name two different zones")
                        .help("a portal leads to another zone"),
                );
                None
            }
            _ => None,
        }
    }
}
