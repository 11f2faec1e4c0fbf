//! Puts things on a map without cutting any free tile, or any thing, off from the rest.

use super::Wanted;
use super::stamps::Stamp;
use crate::pack::{Drawing, Effect, Grid, Pack, Placeable, Pos, Size, packing_tiles};
use crate::world::Dice;

/// How many tiles are compared for something that has a preference.
const SHORTLIST: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Wall,
    Free,
    Taken,
    /// Part of a hand-drawn room, which is left as it is.
    Room,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Preference {
    /// Portals and the last foe are a journey away from the start and from each other.
    Remote,
    /// NPCs are returned to again and again.
    Central,
    Anywhere,
    /// Terrain that can be walked on is in nobody's way.
    Underfoot,
}

impl Preference {
    fn of(pack: &Pack, what: Placeable) -> Self {
        match what {
            Placeable::Terrain(terrain) if !pack[terrain].blocks => Self::Underfoot,
            Placeable::Thing(kind)
                if pack[kind].leads_elsewhere() || Effect::wins(pack[kind].spoils()) =>
            {
                Self::Remote
            }
            Placeable::Thing(kind) if pack[kind].npc.is_some() => Self::Central,
            _ => Self::Anywhere,
        }
    }
}

pub(super) struct Scatter {
    pub cells: Grid<Cell>,
    pub placed: Vec<(Pos, Placeable)>,
    /// Stays free.
    pub start: Option<Pos>,
    untried: Vec<Pos>,
    /// Whether things may go into niches dug in the walls, once the floor is full.
    may_dig: bool,
    landmarks: Vec<Pos>,
}

impl Scatter {
    pub fn new(cells: Grid<Cell>, start: Option<Pos>, may_dig: bool) -> Self {
        let untried = cells.size().positions().filter(|&pos| cells[pos] == Cell::Free).collect();
        Self {
            cells,
            placed: Vec::new(),
            start,
            untried,
            may_dig,
            landmarks: start.into_iter().collect(),
        }
    }

    pub fn over_generated(open: &Grid<bool>, stamps: &[Stamp<'_>], dice: &mut Dice) -> Self {
        let mut cells =
            Grid::from_fn(open.size(), |pos| if open[pos] { Cell::Free } else { Cell::Wall });
        stamps.iter().flat_map(|stamp| stamp.tiles()).for_each(|pos| cells[pos] = Cell::Room);
        let mut scatter = Self::new(cells, None, true);
        let shortlist = (0..SHORTLIST)
            .map(|_| scatter.untried[dice.below(scatter.untried.len() as u32) as usize]);
        scatter.start = shortlist.min_by_key(|&pos| scatter.distance_from_centre(pos));
        scatter.landmarks.extend(scatter.start);
        if !stamps.is_empty() {
            let mut is_path = Grid::filled(open.size(), false);
            stamps.iter().flat_map(|stamp| stamp.with_path()).for_each(|pos| is_path[pos] = true);
            scatter.untried.retain(|&pos| !is_path[pos]);
        }
        scatter
    }

    pub fn over_drawn(pack: &Pack, drawing: &Drawing) -> Self {
        let terrain = &drawing.terrain;
        let mut cells = Grid::from_fn(terrain.size(), |pos| {
            if pack[terrain[pos]].blocks { Cell::Wall } else { Cell::Free }
        });
        drawing.things.iter().for_each(|&(pos, _)| cells[pos] = Cell::Taken);
        Self::new(cells, drawing.start, false)
    }

    /// An open zone with things on either side of its aisles, which holds as many as can be. Its
    /// rooms are above `floor_row`.
    pub fn packed(
        pack: &Pack,
        size: Size,
        (stamps, floor_row): (&[Stamp<'_>], u16),
        wanted: &Wanted,
        dice: &mut Dice,
    ) -> Self {
        let mut cells =
            Grid::from_fn(size, |pos| if size.surrounds(pos) { Cell::Free } else { Cell::Wall });
        stamps.iter().flat_map(|stamp| stamp.tiles()).for_each(|pos| cells[pos] = Cell::Room);
        let mut scatter = Self::new(cells, None, false);
        scatter.untried = packing_tiles(size, floor_row).collect();
        let mut taken = scatter.untried.iter().peekable();
        scatter.start = size.interior().find(|pos| taken.next_if_eq(&pos).is_none());
        for &(what, count) in
            wanted.iter().filter(|(what, _)| Preference::of(pack, *what) != Preference::Underfoot)
        {
            for pos in (0..count).map_while(|_| dice.draw(&mut scatter.untried)) {
                scatter.cells[pos] = Cell::Taken;
                scatter.placed.push((pos, what));
            }
        }
        scatter.lay_underfoot(pack, wanted, dice);
        scatter
    }

    /// Places all that is wanted, or says how many things found no tile.
    pub fn place_all(&mut self, pack: &Pack, wanted: &Wanted, dice: &mut Dice) -> Result<(), u64> {
        let mut queue: Vec<_> =
            wanted.iter().map(|&(what, count)| (Preference::of(pack, what), what, count)).collect();
        queue.retain(|&(preference, ..)| preference != Preference::Underfoot);
        queue.sort_by_key(|&(preference, ..)| preference);
        let mut left: u64 = queue.iter().map(|&(.., count)| u64::from(count)).sum();
        for (preference, what, count) in queue {
            for _ in 0..count {
                let pos = self.choose(preference, dice).ok_or(left)?;
                self.cells[pos] = Cell::Taken;
                self.placed.push((pos, what));
                left -= 1;
            }
        }
        self.lay_underfoot(pack, wanted, dice);
        Ok(())
    }

    fn lay_underfoot(&mut self, pack: &Pack, wanted: &Wanted, dice: &mut Dice) {
        let mut patches = wanted
            .iter()
            .filter(|(what, _)| Preference::of(pack, *what) == Preference::Underfoot)
            .peekable();
        if patches.peek().is_some() {
            let mut free: Vec<Pos> =
                self.cells.size().positions().filter(|&pos| self.is_free(pos)).collect();
            for &(what, count) in patches {
                let harms = matches!(what, Placeable::Terrain(it) if !pack[it].is_harmless());
                let tiles = std::iter::from_fn(|| dice.draw(&mut free))
                    .filter(|&pos| !harms || Some(pos) != self.start);
                self.placed.extend(tiles.take(count as usize).map(|pos| (pos, what)));
            }
        }
    }

    fn choose(&mut self, preference: Preference, dice: &mut Dice) -> Option<Pos> {
        let mut best = self.draw_tile(dice)?;
        if preference == Preference::Anywhere {
            return Some(best);
        }
        let mut passed_over = Vec::with_capacity(SHORTLIST);
        while passed_over.len() < SHORTLIST && !self.untried.is_empty() {
            let Some(mut rival) = self.draw_tile(dice) else { break };
            if self.appeal(rival, preference) > self.appeal(best, preference) {
                std::mem::swap(&mut best, &mut rival);
            }
            passed_over.push(rival);
        }
        self.untried.append(&mut passed_over);
        if preference == Preference::Remote && self.landmarks.len() < SHORTLIST {
            self.landmarks.push(best);
        }
        Some(best)
    }

    fn appeal(&self, pos: Pos, preference: Preference) -> u32 {
        match preference {
            Preference::Remote => {
                self.landmarks.iter().map(|other| other.distance(pos)).min().unwrap_or(0)
            }
            _ => u32::MAX - self.distance_from_centre(pos),
        }
    }

    fn distance_from_centre(&self, pos: Pos) -> u32 {
        let size = self.cells.size();
        pos.distance(Pos::new(size.width / 2, size.height / 2))
    }

    /// A random tile that can take a thing.
    fn draw_tile(&mut self, dice: &mut Dice) -> Option<Pos> {
        loop {
            match dice.draw(&mut self.untried) {
                Some(pos) if self.can_take(pos) => return Some(pos),
                Some(_) => {}
                None if std::mem::take(&mut self.may_dig) => {
                    self.untried.extend(
                        self.cells.size().interior().filter(|&pos| self.cells[pos] == Cell::Wall),
                    );
                }
                None => return None,
            }
        }
    }

    fn is_free(&self, pos: Pos) -> bool {
        self.cells.get(pos) == Some(&Cell::Free)
    }

    fn can_take(&self, pos: Pos) -> bool {
        let has_other_way_in = |thing: Pos| {
            thing.neighbours().into_iter().any(|side| side != pos && self.is_free(side))
        };
        let strands =
            |side: Pos| self.cells.get(side) == Some(&Cell::Taken) && !has_other_way_in(side);
        match self.cells[pos] {
            Cell::Taken | Cell::Room => false,
            Cell::Wall => has_other_way_in(pos),
            Cell::Free => {
                self.start != Some(pos)
                    && self.has_way_round(pos)
                    && !pos.neighbours().into_iter().any(strands)
            }
        }
    }

    /// Whether the tile has free sides, and they are joined by the eight tiles around it. This
    /// passes over some tiles that a longer way round would allow, but costs no search.
    fn has_way_round(&self, pos: Pos) -> bool {
        const RING: [(i16, i16); 8] =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let free = RING.map(|(dx, dy)| self.is_free(pos.offset(dx, dy)));
        let sides = [0, 2, 4, 6].into_iter().filter(|&side| free[side]);
        let joined_to_next =
            sides.clone().filter(|side| free[side + 1] && free[(side + 2) % 8]).count();
        let sides = sides.count();
        sides > 0 && sides - joined_to_next <= 1
    }
}
