//! What lies on a saved zone's tiles, and what waits to appear there.

use super::{Restorer, saved};
use crate::pack::{Id, Pos, ZoneId};
use crate::source::At;
use crate::state::{Backlog, SeatId, Stack};

impl Restorer<'_> {
    /// The zone may have been made afresh, so a tile that is not in it stands for the nearest.
    fn tile_near(&self, zone: ZoneId, x: u32, y: u32) -> Pos {
        let narrow = |value: u32| value.try_into().unwrap_or(u16::MAX);
        self.world.map(zone).size().nearest(Pos::new(narrow(x), narrow(y)))
    }

    pub(super) fn piles(&mut self, zone: ZoneId, list: &At<'_>) -> Option<()> {
        self.each(list, |this, lying: saved::Lying, _| {
            let Some(item) = this.records.items.find(&lying.item) else {
                this.vanish(&lying.item, lying.count.into());
                return Some(());
            };
            let affixes = this.affixes(item, &lying.affixes);
            let stack = Stack {
                affixes,
                ..this.fitter.stack(item, lying.count, lying.durability.map(i64::from))
            };
            let pos = this.tile_near(zone, lying.x, lying.y);
            this.ground.change(zone, pos, |pile| match lying.owed {
                true => pile.owed.add(stack),
                false => pile.dropped.add(stack),
            });
            Some(())
        })
    }

    pub(super) fn ground(&mut self, zone: ZoneId, at: &At<'_>) -> Option<()> {
        self.piles(zone, &at.key(saved::GROUND))?;
        self.each(&at.key(saved::BACKLOG), |this, saved: saved::Backlog, _| {
            let kind = this.find(&this.records.kinds, &saved.id);
            if let Some(kind) =
                kind.filter(|&kind| kind != this.pack.player.kind && saved.count > 0)
            {
                let backlog = Backlog {
                    count: saved.count,
                    near: this.tile_near(zone, saved.x, saved.y),
                    might_percent: saved.might_percent,
                    seat: SeatId::from_index(saved.maker.into()),
                };
                this.backlog.insert((zone, kind), backlog);
            }
            Some(())
        })
    }
}
