//! The story's part of the graph: what sets each list of effects off, and what conditions wait for.
//! A condition that time or luck could meet is taken to hold.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::explain::{Explainer, Step};
use super::naming::{kind_path, listed};
use super::reach::{Fact, Reach, Site, live};
use super::stocks::{ENDLESS, takings};
use crate::pack::{
    Area, Condition, Effect, Id, IncidentId, Mark, Pack, Placeable, Service, Trigger, Verb,
};
use crate::source::{At, Fault, Report};

/// Whether walls and weapons no longer say what can be reached and beaten: something flies, moves,
/// strikes from afar, changes the terrain, or adds to a blow.
pub(super) fn is_unruly(pack: &Pack) -> bool {
    let reaches_out = |trigger: Trigger, effect: &Effect| match (effect.verb, effect.area) {
        (Verb::Change(..) | Verb::Clear(_) | Verb::Rebuild, _) => true,
        (Verb::Damage(_), Area::Foe) => !matches!(trigger, Trigger::Using(_)),
        (Verb::Damage(_), area) => area != Area::Actor,
        _ => false,
    };
    pack.is_lively
        || pack
            .triggers()
            .into_iter()
            .any(|(trigger, effects)| effects.iter().any(|effect| reaches_out(trigger, effect)))
}

/// Whether the rest of the proof counts a trigger's gifts, xp and win already.
pub(super) fn is_counted(trigger: Trigger) -> bool {
    matches!(trigger, Trigger::Clearing(_) | Trigger::Using(_))
}

impl Reach {
    /// It comes after the zones, and before all that asks how many of a thing there are.
    pub(super) fn add_effects(&mut self, pack: &Pack) {
        if is_unruly(pack) {
            self.way(Fact::NoWalls, &[Fact::Always]);
        }
        for (terrain, _) in pack.terrain.iter().filter(|(_, terrain)| terrain.hp.is_some()) {
            self.way(Fact::Changes(terrain), &[Fact::Always]);
        }
        for (trigger, effects) in pack.triggers() {
            let fires = Fact::Fires(trigger);
            live(effects).iter().for_each(|effect| self.add_verb(pack, trigger, effect.verb));
            if is_counted(trigger) && self.id(fires).is_none() {
                continue;
            }
            let is_a_monsters = |skill| {
                pack.kinds
                    .iter()
                    .any(|(_, kind)| kind.body.iter().any(|body| body.skills.contains(&skill)))
            };
            let need = match trigger {
                Trigger::Clearing(kind) => Fact::Takes(kind),
                Trigger::Visiting(kind) | Trigger::Blow(kind) | Trigger::GoingOff(kind) => {
                    Fact::Meets(kind)
                }
                Trigger::Using(item) => Fact::Has(item),
                Trigger::Casting(skill) if pack[skill].start == 0 && !is_a_monsters(skill) => {
                    Fact::Raised(skill)
                }
                Trigger::Bearing(status) => Fact::Bears(status),
                Trigger::Entering(zone) | Trigger::Emptying(zone) => Fact::In(zone),
                Trigger::Incident(_)
                | Trigger::Finishing(_)
                | Trigger::Saying(_)
                | Trigger::Playing(_) => continue,
                _ => Fact::Always,
            };
            self.way(fires, &[need]);
        }
    }

    fn add_verb(&mut self, pack: &Pack, trigger: Trigger, verb: Verb) {
        let fires = Fact::Fires(trigger);
        let gives = match verb {
            Verb::Give(item, _) if !is_counted(trigger) => Fact::Has(item),
            Verb::Win if !is_counted(trigger) => Fact::Win,
            Verb::Xp(_) if !is_counted(trigger) => Fact::EndlessXp,
            Verb::Add(counter, _) | Verb::Set(counter, 1..) => Fact::Raised(counter),
            Verb::Afflict(status) => Fact::Bears(status),
            Verb::Change(from, _) => Fact::Changes(from),
            Verb::Clear(kind) => Fact::Clears(kind),
            Verb::Teleport(zone) => Fact::Anywhere(zone),
            Verb::Trigger(incident) => Fact::Asked(Trigger::Incident(incident)),
            Verb::Play(song) => Fact::Asked(Trigger::Playing(song)),
            Verb::Talk(line) => Fact::Asked(Trigger::Saying(line)),
            Verb::Offer(quest) | Verb::Assign(quest) => Fact::Asked(Trigger::Finishing(quest)),
            Verb::Spawn(what, _) => {
                return pack.outcomes(what).for_each(|what| self.add_spawn(pack, what, fires));
            }
            _ => return,
        };
        self.way(gives, &[fires]);
    }

    /// It could come in any zone, and any number of times.
    fn add_spawn(&mut self, pack: &Pack, what: Placeable, fires: Fact) {
        let (Placeable::Thing(kind), index) = (what, self.sites.len()) else { return };
        self.sites.push(Site {
            kind,
            zone: pack.player.start,
            most: ENDLESS,
            placing: index,
            drawn_at: None,
        });
        self.way(Fact::Meets(kind), &[fires]);
        self.way(Fact::Passes(index), &[fires, Fact::Clears(kind)]);
        let workshops = pack
            .zones
            .ids()
            .map(Some)
            .chain([None])
            .filter(|_| pack[kind].offers(Service::Craft))
            .map(Fact::Workshop);
        let ends =
            pack[kind].portal.into_iter().flat_map(|portal| portal.between).map(Fact::Anywhere);
        workshops.chain(ends).for_each(|fact| self.way(fact, &[fires]));
    }

    pub(super) fn add_story(&mut self, pack: &Pack) {
        for (id, npc) in pack.kinds.iter().filter_map(|(id, kind)| Some((id, kind.npc.as_ref()?))) {
            let asked = npc
                .quests
                .iter()
                .map(|&quest| Trigger::Finishing(quest))
                .chain(npc.topics.iter().map(|&line| Trigger::Saying(line)));
            asked
                .map(Fact::Asked)
                .chain(npc.teaches.iter().map(|&counter| Fact::Raised(counter)))
                .for_each(|fact| self.way(fact, &[Fact::Meets(id)]));
        }
        for (id, song) in pack.songs.iter() {
            self.add_guarded(pack, Trigger::Playing(id), &[]);
            song.best.iter().for_each(|&best| {
                self.way(Fact::Raised(best), &[Fact::Fires(Trigger::Playing(id))])
            });
        }
        for (id, _) in pack.counters.iter().filter(|(_, counter)| counter.perk.is_some()) {
            self.way(Fact::Raised(id), &[Fact::Always]);
        }
        // Whether a team wins is up to the other seats.
        if pack.showdown.is_some() && pack.teams.iter().any(|(_, team)| team.can_win()) {
            self.way(Fact::Win, &[Fact::Always]);
        }
        for (id, incident) in pack.incidents.iter() {
            self.add_guarded(pack, Trigger::Incident(id), &incident.when);
        }
        for (id, line) in pack.dialogues.iter() {
            self.add_guarded(pack, Trigger::Saying(id), &line.when);
            line.choices.iter().for_each(|&next| {
                self.way(Fact::Asked(Trigger::Saying(next)), &[Fact::Fires(Trigger::Saying(id))])
            });
        }
        for (id, quest) in pack.quests.iter() {
            let goals = quest.goals.iter().map(|&(mark, count)| Condition::Has(mark, count));
            self.add_guarded(
                pack,
                Trigger::Finishing(id),
                &quest.when.iter().copied().chain(goals).collect::<Vec<_>>(),
            );
        }
    }

    fn add_guarded(&mut self, pack: &Pack, trigger: Trigger, conditions: &[Condition]) {
        let needs: Vec<Fact> =
            [Fact::Asked(trigger)].into_iter().chain(self.needs_of(pack, conditions)).collect();
        self.way(Fact::Fires(trigger), &needs);
    }

    pub(super) fn needs_of(&self, pack: &Pack, conditions: &[Condition]) -> Vec<Fact> {
        let placed = |kind| {
            self.sites
                .iter()
                .filter(|site| site.kind == kind)
                .map(|site| takings(pack, site))
                .fold(0, u64::saturating_add)
        };
        let raised = |counter, least| {
            let record: &crate::pack::Counter = &pack[counter];
            (least > record.start && !record.is_lasting && record.gauge.is_none())
                .then_some(Fact::Raised(counter))
        };
        let need = |condition: &Condition| match *condition {
            Condition::Level(level) => Some(Fact::Level(level)),
            Condition::Has(_, 0) => None,
            Condition::Has(Mark::Item(item), count) => Some(Fact::Stock(item, count)),
            Condition::Has(Mark::Kind(kind), _) if !pack[kind].can_be_cleared() => {
                Some(Fact::Meets(kind))
            }
            Condition::Has(Mark::Kind(kind), count)
                if (1..count.into()).contains(&placed(kind)) =>
            {
                Some(Fact::Numerous(kind, count, placed(kind)))
            }
            Condition::Has(Mark::Kind(kind), _) => Some(Fact::Takes(kind)),
            Condition::Has(Mark::Terrain(terrain), _) => Some(Fact::Changes(terrain)),
            Condition::Has(Mark::Zone(zone), _) | Condition::In(zone) => Some(Fact::In(zone)),
            Condition::AtLeast(counter, least) | Condition::Every(counter, least) => {
                raised(counter, least)
            }
            Condition::With(status) => Some(Fact::Bears(status)),
            Condition::Done(quest) => Some(Fact::Fires(Trigger::Finishing(quest))),
            _ => None,
        };
        conditions.iter().filter_map(need).collect()
    }
}

/// The dotted key of the record that holds a trigger's effects.
pub(super) fn trigger_path(pack: &Pack, trigger: Trigger) -> Vec<&str> {
    match trigger {
        Trigger::Clearing(kind)
        | Trigger::Visiting(kind)
        | Trigger::Blow(kind)
        | Trigger::GoingOff(kind) => kind_path(pack, kind).into(),
        Trigger::Using(item) => vec!["items", pack.items.key(item)],
        Trigger::Casting(skill) => vec!["skills", pack.counters.key(skill)],
        Trigger::Bearing(status) => vec!["statuses", pack.statuses.key(status)],
        Trigger::Standing(terrain) | Trigger::Breaking(terrain) => {
            vec!["terrain", pack.terrain.key(terrain)]
        }
        Trigger::Entering(zone) | Trigger::Emptying(zone) => vec!["zones", pack.zones.key(zone)],
        // One with no id of its own is kept under the dotted key of its list, and a number.
        Trigger::Incident(id) => pack
            .incidents
            .key(id)
            .rsplit_once('.')
            .map_or(vec!["events", pack.incidents.key(id)], |(list, _)| list.split('.').collect()),
        Trigger::Finishing(quest) => vec!["quests", pack.quests.key(quest)],
        Trigger::Saying(line) => vec!["dialogues", pack.dialogues.key(line)],
        Trigger::Choosing(start) => vec![pack[start].facet.table(), pack.starts.key(start)],
        Trigger::Playing(song) => vec!["songs", pack.songs.key(song)],
        Trigger::Buying(perk) => vec!["perks", pack.counters.key(perk)],
        Trigger::Time => vec!["player"],
    }
}

impl Explainer<'_> {
    /// A fact as something that is needed.
    pub(super) fn needed(&self, fact: Fact) -> String {
        let pack = self.pack;
        match fact {
            Fact::Fires(Trigger::Finishing(quest)) => {
                format!("finishing the quest {}", pack.quests.key(quest))
            }
            Fact::Fires(Trigger::Clearing(kind)) => self.deed(Fact::Takes(kind)),
            Fact::Fires(trigger) | Fact::Asked(trigger) => {
                format!("`{}`", trigger_path(pack, trigger).join("."))
            }
            Fact::Raised(counter) => format!("more {}", pack.counters.key(counter)),
            Fact::Bears(status) => format!("the status {}", pack.statuses.key(status)),
            Fact::Changes(terrain) => format!("changing {}", pack.terrain.key(terrain)),
            Fact::Numerous(kind, count, placed) => format!(
                "{count} of {}, and at most {placed} are placed, with no `respawn`",
                pack.kinds.key(kind)
            ),
            Fact::Meets(kind) => format!("meeting {}", pack.kinds.key(kind)),
            Fact::In(zone) => format!("entering {}", pack.zones.key(zone)),
            Fact::Level(level) => format!("level {level}"),
            Fact::Has(item) => pack.items.key(item).to_owned(),
            Fact::Stock(item, count) => format!("{count} {}", pack.items.key(item)),
            _ => self.deed(fact),
        }
    }

    /// `subject` is kept back by a fact that does not hold.
    pub(super) fn waits_for(&self, subject: String, fact: Fact, need: Fact) -> Step {
        let next = match need {
            Fact::Stock(item, _) => Some(Fact::Has(item)).filter(|&has| !self.search.holds(has)),
            Fact::Level(_) | Fact::Numerous(..) => None,
            _ => Some(need),
        };
        (
            self.link(
                format!("{subject} takes {}", self.needed(need)),
                self.span(fact, &["when"]),
                "ask for less, or bring that within reach",
            ),
            next,
        )
    }

    pub(super) fn story(&self, fact: Fact) -> Step {
        let (subject, first) = (self.needed(fact), self.sources(fact).next());
        match (fact, self.unmet(fact)) {
            (Fact::Fires(Trigger::Clearing(_)), need)
            | (Fact::Fires(_), need @ Some(Fact::Asked(_))) => (None, need),
            (Fact::Fires(_), Some(need)) => self.waits_for(subject, fact, need),
            _ => {
                let verb = match fact {
                    Fact::Asked(Trigger::Finishing(_)) => "offers",
                    Fact::Asked(_) => "leads to",
                    Fact::Changes(_) => "allows",
                    _ => "gives",
                };
                let sources = listed(self.sources(fact).map(|source| self.needed(source)), "or");
                let text = if first.is_none() {
                    format!("nothing {verb} {subject}")
                } else {
                    format!("only {sources} {verb} {subject}")
                };
                (
                    self.link(
                        text,
                        self.span(fact, &[]),
                        "have an effect or an NPC that is within reach do so",
                    ),
                    first,
                )
            }
        }
    }
}

/// Events that set each other off at once, with nothing that could stop them.
pub(super) fn warn_of_runaways(pack: &Pack, root: &At<'_>, report: &mut Report) {
    let sure = pack.incidents.iter().filter(|(_, incident)| {
        incident.after == 0
            && incident.when.is_empty()
            && incident.chance_percent.is_none_or(|percent| percent == 100)
    });
    let edges = sure.flat_map(|(id, incident)| {
        live(&incident.effects).iter().filter_map(move |effect| {
            if let Verb::Trigger(next) = effect.verb {
                Some((id.index() as u32, next.index() as u32))
            } else {
                None
            }
        })
    });
    let graph = DiGraph::<(), ()>::from_edges(edges);
    for mut ring in kosaraju_scc(&graph)
        .into_iter()
        .filter(|ring| ring.len() > 1 || graph.contains_edge(ring[0], ring[0]))
    {
        ring.sort();
        let path = |node: &petgraph::graph::NodeIndex| {
            trigger_path(pack, Trigger::Incident(IncidentId::from_index(node.index())))
        };
        let names = listed(ring.iter().map(|node| format!("`{}`", path(node).join("."))), "and");
        let problem = format!(
            "{names} {} off without end, and would be stopped",
            if ring.len() > 1 { "set each other" } else { "sets itself" }
        );
        report.add(
            Fault::new(root.key_span_of(&path(&ring[0])), problem)
                .help("give one of them a `when`, a `chance_percent` or an `after`")
                .warning(),
        );
    }
}
