//! Anything that stands or lies on a tile.

use crate::pack::{Amount, Direction, KindId, Pack, Pos, ZoneId, typed_index};

typed_index! {
    /// One thing in the world.
    ThingId,
}

/// A player, a monster, a resource, an NPC, a portal, a door, a pickup or a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Thing {
    /// What it is.
    pub kind: KindId,
    /// Its zone.
    pub zone: ZoneId,
    /// Its tile.
    pub pos: Pos,
    /// Its hit points, or for a resource the turns of work that are left.
    pub hp: u32,
    /// Whether it is on its tile.
    pub presence: Presence,
    /// The tile that it started on, which it keeps near and returns to. A player has none.
    pub home: Pos,
    /// Its health and its blows, as a share of its kind's.
    pub(crate) might_percent: u32,
    /// What was rolled for its health before that, or 0 if nothing was.
    pub(crate) rolled_hp: u32,
    /// Whether an effect made it, so that it never returns.
    pub is_spawned: bool,
    /// The seat whose effect that was, from 0.
    pub(crate) maker: u8,
    /// How near its next action is, in ticks times its pace.
    pub(crate) energy: u32,
    /// The way that it will go next, if it patrols.
    pub heading: Direction,
    pub(crate) layer: Layer,
    /// The actions until it can use a skill again.
    pub(crate) rest: u16,
    /// Whether a player put it up, or it grew of what they did. It never returns.
    pub is_built: bool,
    /// The dawns on which it has thriven, in this stage.
    pub age: u16,
    /// Whether it is a container that has been opened.
    pub is_searched: bool,
    /// Whether it is a creature that has yet to wake.
    pub is_asleep: bool,
    /// Where it last saw a player, and the actions for which it will still make for there.
    pub(crate) trail: (Pos, u8),
}

impl Thing {
    /// A whole one, on its tile.
    pub(crate) fn new(pack: &Pack, kind: KindId, zone: ZoneId, pos: Pos) -> Self {
        let home = if kind == pack.player.kind { Pos::default() } else { pos };
        Self {
            kind,
            zone,
            pos,
            hp: pack[kind].full_hp(),
            presence: Presence::Here,
            home,
            might_percent: 100,
            rolled_hp: 0,
            is_spawned: false,
            maker: 0,
            energy: 0,
            heading: Direction::Right,
            layer: pack[kind].device.as_ref().map_or(Layer::Standing, |device| {
                if device.is_solid { Layer::Solid } else { Layer::Flat }
            }),
            rest: 0,
            is_built: false,
            age: 0,
            is_searched: false,
            is_asleep: pack[kind].mind.is_some_and(|it| it.wakes_percent.is_some()),
            trail: (Pos::default(), 0),
        }
    }

    /// What keeps a place in a list of things, and stands for nothing.
    pub(crate) fn vacant(pack: &Pack, zone: ZoneId) -> Self {
        Self { presence: Presence::Gone, ..Self::new(pack, pack.player.kind, zone, Pos::default()) }
    }

    /// Whether it is only in a fight, and on no tile.
    #[inline]
    pub fn is_off_map(&self) -> bool {
        self.layer == Layer::OffMap
    }

    /// Whether it is hurt enough to run, and can fly where a walker cannot follow.
    pub fn is_elusive(&self, pack: &Pack) -> bool {
        pack[self.kind].mind.is_some_and(|mind| {
            mind.flies
                && u64::from(self.hp) * 100
                    <= u64::from(self.full_hp(pack)) * u64::from(mind.flees_at_percent)
        })
    }

    /// Its hit points when whole and under no status, unless it is a player.
    pub fn full_hp(&self, pack: &Pack) -> u32 {
        let kind = &pack[self.kind];
        if kind.body.is_some() {
            Amount::scale(
                if self.rolled_hp > 0 { self.rolled_hp } else { kind.full_hp() },
                self.might_percent,
            )
            .max(1)
        } else {
            kind.full_hp()
        }
    }
}

/// How a thing takes up its tile. Only one that stands is the tile's `thing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    Standing,
    Solid,
    Flat,
    OffMap,
}

/// Whether a thing is on its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Presence {
    /// It is.
    Here,
    /// It was taken, and will be back.
    Returning,
    /// It is not one of its hours.
    Away,
    /// It was taken for good.
    Gone,
}
