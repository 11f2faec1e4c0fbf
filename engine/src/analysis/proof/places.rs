//! The maps' part of the graph. A generated zone is one place, since all of it is connected. A
//! drawing is cut into stretches of floor and stretches of one thing.

use indexmap::{IndexMap, IndexSet};

use super::facts::{ENDLESS, Fact, Facts, Site};
use crate::pack::{
    Amount, Drawing, Grid, KindId, Layout, Pack, Placeable, Pos, Role, Service, ZoneId,
};
use crate::source::MAX_AMOUNT;

/// Past this many, a drawing's walls are left out of account.
const MOST_PLACES: usize = 100_000;
const MOST_SITES: usize = 300_000;

/// Tiles that touch and hold the same.
struct Stretch {
    what: Option<Placeable>,
    first: Pos,
    tiles: u64,
    /// The stretches that it touches, with `None` for what is outside the drawing.
    beside: IndexSet<Option<usize>>,
    /// Whether each of its tiles touches plain floor.
    is_open_to_floor: bool,
}

/// A drawing, and where it is.
#[derive(Clone, Copy)]
struct Plot<'a> {
    zone: ZoneId,
    drawing: &'a Drawing,
    /// For a room: its index, the most times that it is stamped, and the place around it.
    room: Option<(usize, u32, Fact)>,
}

impl Facts {
    pub(super) fn add_zones(&mut self, pack: &Pack) {
        for (id, zone) in pack.zones.iter() {
            if self.is_too_large() {
                return;
            }
            self.way(Fact::Anywhere(id), &[Fact::In(id), Fact::NoWalls]);
            zone.edges
                .into_iter()
                .flatten()
                .for_each(|next| self.way(Fact::Anywhere(next), &[Fact::In(id)]));
            let around = match &zone.layout {
                Layout::Drawn(drawing) => {
                    self.add_plot(pack, Plot { zone: id, drawing, room: None });
                    Fact::Anywhere(id)
                }
                Layout::Generated { .. } => {
                    let around = self.add_place(id);
                    for (index, room) in zone.rooms.iter().enumerate() {
                        self.add_plot(
                            pack,
                            Plot {
                                zone: id,
                                drawing: &room.drawing,
                                room: Some((index, room.count.most(), around)),
                            },
                        );
                    }
                    let starts_in_room = crate::pack::sure_rooms(&zone.rooms)
                        .any(|room| room.drawing.start.is_some());
                    if id == pack.player.start && !starts_in_room {
                        self.way(around, &[Fact::Always]);
                    }
                    around
                }
            };
            // In a drawing, what is scattered may fall on any stretch.
            let from = if around == Fact::Anywhere(id) { Fact::In(id) } else { around };
            let doorways = zone.doorway.map(|what| (what, Amount::exactly(MAX_AMOUNT).into()));
            for &(what, amount) in zone.place.iter().chain(&doorways) {
                if self.is_too_large() {
                    return;
                }
                let placing = self.sites.len();
                for kind in things(pack, what) {
                    self.add_site(
                        pack,
                        Site {
                            kind,
                            placing,
                            zone: id,
                            most: amount.most().into(),
                            drawn_at: None,
                        },
                        &[from],
                        &[around],
                    );
                }
            }
        }
    }

    /// Large groups placed in many places multiply. The graph is then left unfinished, and proves nothing.
    pub(super) fn is_too_large(&self) -> bool {
        self.sites.len() > MOST_SITES
    }

    fn add_place(&mut self, zone: ZoneId) -> Fact {
        let place = Fact::Place(self.places);
        self.places += 1;
        self.way(place, &[Fact::Anywhere(zone)]);
        self.way(Fact::In(zone), &[place]);
        place
    }

    /// A site is touched from any of `beside`, and a portal there lets out on any of `exits`.
    fn add_site(&mut self, pack: &Pack, site: Site, beside: &[Fact], exits: &[Fact]) -> usize {
        let (index, Site { kind: id, zone, .. }) = (self.sites.len(), site);
        let (kind, touches) = (&pack[id], Fact::Touches(index));
        let is_endless = pack[zone].floors.is_some();
        self.sites.push(if is_endless { Site { most: ENDLESS - 1, ..site } } else { site });
        beside.iter().chain([&Fact::Anywhere(zone)]).for_each(|&place| self.way(touches, &[place]));
        self.way(Fact::Meets(id), &[touches]);
        if let (Some(body), Some(mind)) = (&kind.body, kind.mind) {
            self.way(Fact::Creature, &[Fact::In(zone)]);
            // Walls keep neither a flier nor a skill from the player.
            if mind.flies || !body.skills.is_empty() {
                self.way(touches, &[Fact::In(zone)]);
            }
        } else if kind.mind.is_some_and(|mind| mind.flies) {
            self.way(touches, &[Fact::In(zone)]);
        }
        if kind.can_be_cleared() {
            self.way(Fact::Passes(index), &[touches, Fact::Clears(id)]);
        }
        if kind.offers(Service::Craft) && kind.npc.as_ref().is_some_and(|npc| npc.recipes.is_none())
        {
            [None, Some(zone)]
                .into_iter()
                .for_each(|zone| self.way(Fact::Workshop(zone), &[touches]));
        }
        if let Some(portal) = kind.portal {
            match portal.between {
                [first, second] if zone == first => {
                    self.way(Fact::Arrives(id, second), &[touches, Fact::Clears(id)])
                }
                [first, _] => self.way(Fact::Arrives(id, first), &[touches]),
            }
            self.way(Fact::Anywhere(zone), &[Fact::Arrives(id, zone), Fact::NoWalls]);
            exits.iter().for_each(|&exit| self.way(exit, &[Fact::Arrives(id, zone)]));
        }
        index
    }

    fn add_plot(&mut self, pack: &Pack, plot: Plot<'_>) {
        let Plot { zone, drawing, room } = plot;
        let start = drawing.start.filter(|_| zone == pack.player.start);
        let Some((stretches, owners)) =
            stretches(pack, drawing, room.is_some(), MOST_PLACES.saturating_sub(self.places))
        else {
            return self.add_unwalled(pack, plot, start.is_some());
        };
        let places: Vec<Fact> = stretches.iter().map(|_| self.add_place(zone)).collect();
        let place_of = |stretch: Option<usize>| {
            stretch.map(|index| places[index]).or(room.map(|(.., around)| around))
        };
        if let Some(place) = start.and_then(|start| place_of(owners[start])) {
            self.way(place, &[Fact::Always]);
        }
        for (stretch, &place) in stretches.iter().zip(&places) {
            if self.is_too_large() {
                return;
            }
            let beside: Vec<Fact> =
                stretch.beside.iter().filter_map(|&other| place_of(other)).collect();
            let outcomes: Vec<Placeable> =
                stretch.what.into_iter().flat_map(|what| pack.outcomes(what)).collect();
            if stretch.what.is_none()
                || outcomes
                    .iter()
                    .any(|what| matches!(what, Placeable::Terrain(id) if !pack[*id].blocks))
            {
                beside.iter().for_each(|&other| self.way(place, &[other]));
            }
            if let Some((.., around)) = room.filter(|_| stretch.beside.contains(&None)) {
                self.way(around, &[place]);
            }
            let is_portal =
                matches!(stretch.what, Some(Placeable::Thing(kind)) if pack[kind].portal.is_some());
            let exits = if is_portal { exits(&stretches, stretch) } else { Vec::new() };
            let exits: Vec<Fact> = exits.into_iter().filter_map(place_of).collect();
            let placing = self.sites.len();
            for kind in stretch.what.into_iter().flat_map(|what| things(pack, what)) {
                let most = stretch.tiles * room.map_or(1, |(_, times, _)| times.into());
                let site = Site {
                    kind,
                    placing,
                    zone,
                    most,
                    drawn_at: Some((stretch.first, room.map(|(index, ..)| index))),
                };
                let site = self.add_site(pack, site, &beside, &exits);
                self.way(place, &[Fact::Passes(site)]);
                let (record, nature) = (&pack[kind], &pack[kind].nature);
                if !nature.present.is_empty() || nature.spills {
                    beside.iter().for_each(|&other| self.way(place, &[other]));
                }
                if record.moves() || record.device.is_some() || record.role == Role::Pushable {
                    self.way(place, &[Fact::Touches(site)]);
                }
                self.hemmed_in.extend(
                    (is_portal && !stretch.is_open_to_floor && !exits.is_empty()).then_some(site),
                );
            }
        }
    }

    fn add_unwalled(
        &mut self,
        pack: &Pack,
        Plot { zone, drawing, room }: Plot<'_>,
        has_start: bool,
    ) {
        let (anywhere, mut counts) = (Fact::Anywhere(zone), IndexMap::<Placeable, u64>::new());
        self.add_place(zone);
        self.way(anywhere, &[if has_start { Fact::Always } else { Fact::In(zone) }]);
        drawing.things.iter().for_each(|&(_, what)| {
            *counts.entry(what).or_default() += room.map_or(1, |(_, times, _)| times.into())
        });
        for (what, most) in counts {
            let placing = self.sites.len();
            for kind in things(pack, what) {
                self.add_site(
                    pack,
                    Site { kind, placing, zone, most, drawn_at: None },
                    &[],
                    &[anywhere],
                );
            }
        }
    }
}

/// The stretches that a portal may let out on. With no floor beside it, that is the nearest free
/// tile, through any things.
fn exits(all: &[Stretch], portal: &Stretch) -> Vec<Option<usize>> {
    let what = |stretch: Option<usize>| all[stretch?].what;
    let (mut found, mut next) = (portal.beside.clone(), 0);
    while let Some(&stretch) = found.get_index(next).filter(|_| !portal.is_open_to_floor) {
        found.extend(
            stretch
                .filter(|_| what(stretch).is_some())
                .into_iter()
                .flat_map(|thing| &all[thing].beside),
        );
        next += 1;
    }
    found
        .into_iter()
        .filter(|&stretch| !matches!(what(stretch), Some(Placeable::Thing(_))))
        .collect()
}

fn things(pack: &Pack, what: Placeable) -> impl Iterator<Item = KindId> + use<> {
    pack.outcomes(what)
        .filter_map(|what| if let Placeable::Thing(kind) = what { Some(kind) } else { None })
}

/// The stretches of a drawing and the one that each tile is in, unless there are more than `most`.
fn stretches(
    pack: &Pack,
    drawing: &Drawing,
    has_path_round: bool,
    most: usize,
) -> Option<(Vec<Stretch>, Grid<Option<usize>>)> {
    let size = drawing.terrain.size();
    let mut on_top = Grid::filled(size, None);
    drawing.things.iter().for_each(|&(pos, what)| on_top[pos] = Some(what));
    let is_open = |pos: Pos| drawing.terrain.get(pos).is_some_and(|&terrain| !pack[terrain].blocks);
    let (mut all, mut owners, mut frontier) = (Vec::new(), Grid::filled(size, None), Vec::new());
    for first in size.positions() {
        if owners[first].is_some() || !is_open(first) {
            continue;
        }
        if all.len() == most {
            return None;
        }
        owners[first] = Some(all.len());
        frontier.push(first);
        while let Some(pos) = frontier.pop() {
            for next in pos.neighbours() {
                if is_open(next) && owners[next].is_none() && on_top[next] == on_top[first] {
                    owners[next] = Some(all.len());
                    frontier.push(next);
                }
            }
        }
        all.push(Stretch {
            what: on_top[first],
            first,
            tiles: 0,
            beside: IndexSet::new(),
            is_open_to_floor: true,
        });
    }
    for (pos, own) in size.positions().filter_map(|pos| Some((pos, owners[pos]?))) {
        let (stretch, mut touches_floor) = (&mut all[own], false);
        for next in pos.neighbours() {
            let other = match owners.get(next) {
                None if has_path_round => None,
                Some(&Some(other)) if other != own => Some(other),
                _ => continue,
            };
            touches_floor |= on_top.get(next).is_none_or(Option::is_none);
            stretch.beside.insert(other);
        }
        stretch.tiles += 1;
        stretch.is_open_to_floor &= touches_floor;
    }
    Some((all, owners))
}
