//! What a zone is made from, so that a save can tell whether the pack has changed it.

use indexmap::IndexSet;

use crate::pack::{Draw, Drawing, Layout, Pack, Placeable, Pos, ZoneId};
use crate::source::Fnv;

/// Scattered portals are left out, since one can be added to a zone as it stands.
pub(super) struct Plan {
    /// Of its shape, with each record counted by its place in `parts`, so that renaming one changes
    /// nothing.
    hash: Fnv,
    parts: IndexSet<Placeable>,
}

impl Plan {
    pub fn of(pack: &Pack, id: ZoneId) -> Self {
        let (zone, mut plan) = (&pack[id], Self { hash: Fnv::default(), parts: IndexSet::new() });
        plan.part(Placeable::Terrain(zone.floor));
        plan.numbers([zone.size.width.into(), zone.size.height.into()]);
        match &zone.layout {
            Layout::Drawn(drawing) => plan.drawing(drawing),
            &Layout::Generated { generator, wall_percent } => {
                zone.wall.into_iter().for_each(|wall| plan.part(Placeable::Terrain(wall)));
                plan.numbers([generator as u32, wall_percent]);
            }
        }
        for &(what, amount) in &zone.place {
            if !matches!(what, Placeable::Thing(kind) if pack[kind].portal.is_some()) {
                plan.part(what);
                plan.amount(amount);
            }
        }
        zone.corridor
            .map(Placeable::Terrain)
            .into_iter()
            .chain(zone.doorway)
            .for_each(|what| plan.part(what));
        for room in &zone.rooms {
            plan.drawing(&room.drawing);
            plan.amount(room.count);
            if room.is_alternative {
                plan.numbers([1]);
            }
        }
        let mut next = 0;
        while let Some(&what) = plan.parts.get_index(next) {
            if let Placeable::Group(group) = what {
                for &(member, weight) in &pack.groups[group].members {
                    plan.part(member);
                    plan.numbers([weight]);
                }
            }
            next += 1;
        }
        plan
    }

    /// The terrain and the things that it may place.
    pub fn records(&self) -> impl Iterator<Item = Placeable> {
        self.parts.iter().copied().filter(|what| !matches!(what, Placeable::Group(_)))
    }

    /// The hash, and then the id of each record.
    pub fn text(&self, id: impl Fn(Placeable) -> String) -> String {
        self.records().fold(format!("{:016x}", self.hash.0), |text, what| text + " " + &id(what))
    }

    /// Whether it is the plan of a [`Plan::text`], whose ids `find` looks up.
    pub fn is(&self, text: &str, find: impl Fn(&str) -> Option<Placeable>) -> bool {
        let mut words = text.split(' ');
        words.next().and_then(|hash| u64::from_str_radix(hash, 16).ok()) == Some(self.hash.0)
            && words.map(find).eq(self.records().map(Some))
    }

    fn numbers<const N: usize>(&mut self, numbers: [u32; N]) {
        self.hash = numbers.into_iter().fold(self.hash, Fnv::and_number);
    }

    fn part(&mut self, what: Placeable) {
        let (place, _) = self.parts.insert_full(what);
        self.numbers([place as u32]);
    }

    fn amount(&mut self, amount: Draw) {
        self.numbers([amount.count.low, amount.count.high, amount.chance_percent]);
    }

    fn drawing(&mut self, drawing: &Drawing) {
        for run in drawing.terrain.rows().flat_map(|row| row.chunk_by(PartialEq::eq)) {
            self.part(Placeable::Terrain(run[0]));
            self.numbers([run.len() as u32]);
        }
        for &(Pos { x, y }, what) in &drawing.things {
            self.part(what);
            self.numbers([x.into(), y.into()]);
        }
    }
}
