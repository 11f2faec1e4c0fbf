//! Says why somewhere is out of facts: the first gate or wall on the shortest way there.

use super::explain::{Explainer, Step};
use super::facts::{Fact, Site};
use crate::analysis::graph::{FactId, Solution};
use crate::pack::{Id, Kind, Role, Service, ZoneId};
use crate::source::Span;

/// A way round by any number of gates is preferred to one through a wall.
const GATE: u64 = 1 << 20;
const WALL: u64 = 1 << 44;

impl Explainer<'_> {
    fn routes(&self) -> &Solution<()> {
        self.routes.get_or_init(|| {
            let mut routes = Solution::new(&self.facts.graph);
            for (index, &fact) in self.facts.all.iter().enumerate() {
                match fact {
                    _ if self.search.holds(fact) => routes.grant(FactId::from_index(index), 0),
                    Fact::Clears(_) | Fact::Fires(_) => {
                        routes.grant(FactId::from_index(index), GATE)
                    }
                    Fact::NoWalls => routes.grant(FactId::from_index(index), WALL),
                    _ => {}
                }
            }
            routes.solve();
            routes
        })
    }

    pub(super) fn way_there(&self, target: Fact) -> Step {
        let (pack, facts) = (self.pack, self.facts);
        let way_to = |fact| self.routes().way(facts.id(fact)?);
        // Back along the route to what is in reach, noting its last site and its first.
        let (mut fact, mut sites, mut gate) = (target, None, None);
        while let Some(way) = way_to(fact) {
            gate = way.needs.get(1).map(|need| facts.all[need.index()]);
            fact = facts.all[way.needs[0].index()];
            if let Fact::Touches(site) = fact {
                sites = Some((sites.map_or(site, |(last, _)| last), site));
            }
        }
        if let Fact::Arrives(portal, zone) = fact {
            let end = facts.sites.iter().find(|site| (site.kind, site.zone) == (portal, zone));
            let text = format!(
                "{} is walled off in {}, so nobody can come out of it",
                pack.kinds.key(portal),
                pack.zones.key(zone)
            );
            return (
                self.link(
                    text,
                    end.map(|end| self.drawn_span(end)).unwrap_or_default(),
                    "draw floor beside it",
                ),
                None,
            );
        }
        let Some((last, first)) =
            sites.map(|(last, first)| (&facts.sites[last], &facts.sites[first]))
        else {
            return match fact {
                Fact::Fires(_) if !self.search.holds(fact) => {
                    self.waits_for(self.needed(target), target, fact)
                }
                _ => self.no_route(target),
            };
        };
        let (name, zone) =
            (|site: &Site| pack.kinds.key(site.kind), |site: &Site| pack.zones.key(site.zone));
        let subject = match target {
            Fact::In(zone) => pack.zones.key(zone).to_owned(),
            _ if last.zone == first.zone => name(last).to_owned(),
            _ => format!("{} is in {}, which", name(last), zone(last)),
        };
        if matches!(fact, Fact::Fires(_)) && !self.search.holds(fact) {
            return self.waits_for(self.needed(target), target, fact);
        }
        if gate == Some(Fact::NoWalls) {
            let walled = format!("{} is walled off in {}", name(first), zone(first));
            let text = if std::ptr::eq(first, last) && !matches!(target, Fact::In(_)) {
                walled
            } else {
                format!("{subject} is beyond {}; {walled}", name(first))
            };
            return (
                self.link(
                    text,
                    self.drawn_span(first),
                    "open a way to it: an NPC or a portal is in the way as a wall is",
                ),
                None,
            );
        }
        let word = if pack[first.kind].role == Role::Portal { "beyond" } else { "behind" };
        let link = self.link(
            format!("{subject} is {word} {}", name(first)),
            self.drawn_span(last),
            "put it on the near side",
        );
        (link, Some(Fact::Clears(first.kind)))
    }

    fn no_route(&self, target: Fact) -> Step {
        let (pack, zone_key) = (self.pack, |zone: ZoneId| self.pack.zones.key(zone));
        let site = self.facts.ways_to(target).flatten().find_map(|need| {
            if let Fact::Touches(site) = need { Some(&self.facts.sites[site]) } else { None }
        });
        let (text, help) = match (target, site) {
            (_, Some(site)) => {
                let text = format!("{} is in {}", pack.kinds.key(site.kind), zone_key(site.zone));
                return (
                    self.link(
                        text,
                        self.drawn_span(site),
                        "place it in a zone that can be entered",
                    ),
                    Some(Fact::In(site.zone)),
                );
            }
            (Fact::In(zone), _) => (
                format!("no portals lead from the start to {}", zone_key(zone)),
                "add a portal `between` it and a zone that can be entered",
            ),
            (Fact::Meets(kind), _) => (
                format!("{} is placed in no zone", pack.kinds.key(kind)),
                "add it to a zone's `place` or `legend`",
            ),
            (Fact::Workshop(Some(zone)), _) => {
                let text = format!("{} has no crafter", zone_key(zone));
                return (
                    self.link(
                        text,
                        self.span(Fact::In(zone), &["place"]),
                        "place an NPC with the service \"craft\" there",
                    ),
                    None,
                );
            }
            _ => {
                let is_crafter = |kind: &Kind| {
                    kind.offers(Service::Craft)
                        && kind.npc.as_ref().is_some_and(|npc| npc.recipes.is_none())
                };
                match pack.kinds.iter().find(|(_, kind)| is_crafter(kind)) {
                    Some((crafter, _)) => return (None, Some(Fact::Meets(crafter))),
                    None => (
                        "there is none".to_owned(),
                        "place an NPC with the service \"craft\", and no `recipes` of their own",
                    ),
                }
            }
        };
        (self.link(text, self.span(target, &[]), help), None)
    }

    /// Its character in a map, or else its entry in `place`.
    pub(super) fn drawn_span(&self, site: &Site) -> Span {
        let (zone, kind) = (self.pack.zones.key(site.zone), self.pack.kinds.key(site.kind));
        let Some((pos, room)) = site.drawn_at else {
            return self.root.key_span_of(&["zones", zone, "place", kind]);
        };
        let (table, id) =
            room.map_or(("zones", zone), |room| ("rooms", &self.pack[site.zone].rooms[room].id));
        let table = self.root.key(table);
        let record = table.key(id);
        let keeps_spaces = record.key("legend").key(" ").node.is_some();
        match self.loaded.tables.rows(&record.key("map"), keeps_spaces) {
            Some(rows) => rows.span_at(pos.x.into(), pos.y.into()),
            None => record.key("tiled").span(),
        }
    }
}
