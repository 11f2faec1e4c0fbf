//! What happened, as typed data.

use serde::{Deserialize, Serialize};

use super::seat::{Outcome, SeatId};
use super::showdown::{Clue, Remark};
use super::song::Judgement;
use crate::pack::{
    AffixId, CounterId, DialogueId, Direction, IncidentId, ItemId, KindId, PhaseId, Pos, QuestId,
    ShotId, SongId, StartId, StatusId, TerrainId, Threat, ZoneId,
};
use crate::world::ThingId;

/// One thing that happened. Every change to a bag or a chest is one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Event {
    /// A thing stepped from one tile to the next.
    Moved { thing: ThingId, kind: KindId, from: Pos, to: Pos },
    /// The player let a turn pass.
    Waited,
    /// The player came through a portal into a zone.
    Entered { zone: ZoneId },
    /// A resource was harvested, and left its tile.
    Cleared { thing: ThingId, kind: KindId },
    /// A door was opened and left its tile, or a portal was unlocked.
    Opened { thing: ThingId, kind: KindId },
    /// A thing is back on its tile, or an effect has made it.
    Appeared { thing: ThingId, kind: KindId, pos: Pos },
    /// Items came into the bag.
    Gained { item: ItemId, count: u32, origin: Origin },
    /// Items did not fit in the bag, and wait on this tile.
    SetDown { item: ItemId, count: u32, pos: Pos },
    /// Part of a harvest did not fit, in a pack that discards it.
    LeftBehind { item: ItemId, count: u32 },
    /// An effect made things that the zone has no room for yet.
    Delayed { kind: KindId, count: u32 },
    /// The time of a monster that was spawned is up.
    Expired { thing: ThingId, kind: KindId },
    /// The player left a conversation, and can still answer this line.
    LeftOpen { dialogue: DialogueId },
    /// Items were used up from the bag or the chest, by a craft, a price, a lock or an effect.
    Spent { item: ItemId, count: u32 },
    /// One item was used up by `use`.
    Used { item: ItemId },
    /// Items were put down, or in a pack that discards them, thrown away.
    Dropped { item: ItemId, count: u32 },
    /// Items went from the bag to an NPC, whose payment follows.
    Sold { item: ItemId, count: u32 },
    /// Items went from the bag to the chest.
    Stored { item: ItemId, count: u32 },
    /// Items went from the chest to the bag.
    Taken { item: ItemId, count: u32 },
    /// An item wore down to nothing.
    Broke { item: ItemId },
    /// So many items in the bag were mended.
    Repaired { count: u32 },
    /// A visit to an NPC began.
    Met { thing: ThingId, kind: KindId },
    /// The visit ended.
    Parted,
    /// A fight began with a thing, or it joined one.
    Engaged { thing: ThingId, kind: KindId },
    /// A weapon came to hand.
    Wielded { item: ItemId },
    /// A thing lost hit points, and has `hp` left.
    Damaged { thing: ThingId, kind: KindId, by: Option<KindId>, amount: u32, hp: u32 },
    /// A thing got hit points back, and now has `hp`.
    Healed { thing: ThingId, kind: KindId, amount: u32, hp: u32 },
    /// A monster fell.
    Defeated { thing: ThingId, kind: KindId },
    /// The player got away.
    Fled,
    /// The player did not get away.
    FailedToFlee,
    /// The player earned experience.
    GainedXp { amount: u32 },
    /// The player reached a level, and is whole again.
    LevelledUp { level: u32, max_hp: u32 },
    /// A resource was worked at, and takes so many turns more.
    Worked { thing: ThingId, kind: KindId, left: u32 },
    /// A thing dodged a blow.
    Dodged { thing: ThingId, kind: KindId },
    /// A thing used a skill.
    Cast { thing: ThingId, kind: KindId, skill: CounterId },
    /// That skill reached this tile.
    Swept { pos: Pos },
    /// A monster will use a skill with its next action.
    Warned { thing: ThingId, kind: KindId, skill: CounterId },
    /// The player has charged a skill so many times.
    Charged { skill: CounterId, charges: u32 },
    /// A status began.
    Afflicted { thing: ThingId, kind: KindId, status: StatusId },
    /// A status ended.
    Cured { thing: ThingId, kind: KindId, status: StatusId },
    /// A counter, a stat or a skill's level changed.
    Counted { counter: CounterId, before: u32, value: u32 },
    /// A device went off. The tiles that it reached follow.
    WentOff { thing: ThingId, kind: KindId },
    /// A tile was damaged, and has `hp` left. At 0 it is broken.
    Cracked { pos: Pos, terrain: TerrainId, hp: u32 },
    /// The zone is as a new game had it.
    Rebuilt { zone: ZoneId },
    /// A tile became this terrain.
    Changed { pos: Pos, terrain: TerrainId },
    /// An incident that has a description happened.
    Happened { incident: IncidentId },
    /// A line of dialogue was reached.
    Said { dialogue: DialogueId },
    /// The player took a quest on.
    QuestBegun { quest: QuestId },
    /// They finished one.
    QuestDone { quest: QuestId },
    /// They chose a class or a mode.
    Chose { start: StartId },
    /// Their tile is now the one that they come back to.
    CheckpointSet,
    /// They fell, and are back at their checkpoint, in this zone.
    Revived { zone: ZoneId },
    /// Night fell, or a day began.
    SkyTurned { day: u32, is_night: bool },
    /// A song began.
    SongBegun { song: SongId },
    /// The row of a beat was judged, and scored so many points.
    Judged { beat: u32, judgement: Judgement, points: u32 },
    /// The song is over, or was given up.
    SongEnded { song: SongId, is_passed: bool },
    /// The seat learnt something of others.
    Learnt { clue: Clue },
    /// A phase began.
    PhaseBegun { phase: PhaseId },
    /// A seat of its camp chose a duellist.
    Voted { voter: SeatId, choice: SeatId },
    /// The two camps' duellists stepped out.
    Called { seats: [SeatId; 2] },
    /// A duellist fired.
    Shot { seat: SeatId, target: SeatId },
    /// A seat is out.
    WentOut { seat: SeatId },
    /// The player put a piece on, and may have found it cursed.
    Equipped { item: ItemId, is_cursed: bool },
    /// They took one off.
    Unequipped { item: ItemId },
    /// An affix of a piece now has this power. At 0 it is gone.
    Enchanted { item: ItemId, affix: AffixId, power: u32 },
    /// The foes strike before the first round.
    Ambushed,
    /// The player now aims at this foe.
    Targeted { thing: ThingId, kind: KindId },
    /// The blow that a thing is striking is critical.
    Critical { thing: ThingId, kind: KindId },
    /// A thing kept a status off, or this percentage of the damage that follows. Below 0, it is weak to it.
    Resisted { thing: ThingId, kind: KindId, threat: Threat, percent: i32 },
    /// A status took a thing's action.
    Skipped { thing: ThingId, kind: KindId, status: StatusId },
    /// A status turned it on its own side.
    Strayed { thing: ThingId, kind: KindId, status: StatusId },
    /// Quicker foes made the player's action impossible.
    Thwarted,
    /// A monster left the fight.
    RanOff { thing: ThingId, kind: KindId },
    /// A new thing took the place of one of another kind.
    Transformed { thing: ThingId, from: KindId, kind: KindId },
    /// A thing came into view.
    Sighted { thing: ThingId, kind: KindId, pos: Pos },
    /// So did items on the ground, with these on top.
    Spotted { item: ItemId, count: u32, pos: Pos },
    /// A tile turned out to be of this terrain.
    Found { pos: Pos, terrain: TerrainId },
    /// The player now knows the lie of the zone.
    Mapped,
    /// What looked like one item is another.
    Identified { guise: ItemId, item: ItemId },
    /// A creature woke.
    Woke { thing: ThingId, kind: KindId },
    /// A thing's hours are over, and it is away.
    Left { thing: ThingId, kind: KindId },
    /// Items came down on a tile.
    Fell { item: ItemId, count: u32, pos: Pos },
    /// The player threw an item, and it flew as far as this tile.
    Threw { item: ItemId, to: Pos },
    /// They put a thing up.
    Built { thing: ThingId, kind: KindId, pos: Pos },
    /// They moved onto scenery that does something.
    Touched { thing: ThingId, kind: KindId },
    /// They turned, with no step.
    Faced { way: Direction },
    /// They slept until dawn.
    Slept,
    /// The game is as it was before the last command, or when they came into the zone.
    WentBack { is_restart: bool },
    /// A shot flew from one tile to another.
    Flew { shot: ShotId, from: Pos, to: Pos },
    /// A thing kept off what came from the way that it faces.
    Guarded { thing: ThingId, kind: KindId },
    /// A thing is driven back. Its steps follow.
    Knocked { thing: ThingId, kind: KindId },
    /// A seat said something to all.
    Remarked { speaker: SeatId, remark: Remark },
    /// Effects set each other off past the limit, and were stopped.
    Runaway,
    /// The player's game is over.
    Ended { outcome: Outcome },
}

#[allow(clippy::wildcard_enum_match_arm, reason = "most events are the player's own")]
impl Event {
    /// The tile that it happened on, if one would have to see that to know of it.
    pub(crate) fn tile(self) -> Option<Pos> {
        match self {
            Self::Appeared { pos, .. }
            | Self::Swept { pos }
            | Self::Cracked { pos, .. }
            | Self::Changed { pos, .. }
            | Self::Flew { to: pos, .. }
            | Self::Fell { pos, .. } => Some(pos),
            _ => None,
        }
    }

    /// The same for the thing that it happened to.
    pub(crate) fn thing(self) -> Option<ThingId> {
        match self {
            Self::Cleared { thing, .. }
            | Self::Expired { thing, .. }
            | Self::Damaged { thing, .. }
            | Self::Healed { thing, .. }
            | Self::Defeated { thing, .. }
            | Self::Dodged { thing, .. }
            | Self::Guarded { thing, .. }
            | Self::Knocked { thing, .. }
            | Self::Cast { thing, .. }
            | Self::Warned { thing, .. }
            | Self::Afflicted { thing, .. }
            | Self::Cured { thing, .. }
            | Self::WentOff { thing, .. }
            | Self::Critical { thing, .. }
            | Self::Resisted { thing, .. }
            | Self::Skipped { thing, .. }
            | Self::Strayed { thing, .. }
            | Self::RanOff { thing, .. }
            | Self::Transformed { thing, .. }
            | Self::Sighted { thing, .. }
            | Self::Woke { thing, .. }
            | Self::Left { thing, .. } => Some(thing),
            _ => None,
        }
    }
}

/// Where new items came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Origin {
    /// A resource.
    Harvest,
    /// A fallen monster.
    Loot,
    /// A recipe.
    Craft,
    /// An NPC, who sold them.
    Purchase,
    /// An NPC, who paid with them.
    Payment,
    /// The ground.
    Ground,
    /// Any other effect.
    Gift,
}

/// A buffer of events, each for one seat or for all. Reuse it, and playing allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Events(Vec<(Option<SeatId>, Event)>);

impl Events {
    #[inline]
    pub(crate) fn push(&mut self, only_for: Option<SeatId>, event: Event) {
        self.0.push((only_for, event));
    }

    /// Of those from a place on, keeps for a seat only what `revise` says to, as it leaves them.
    pub(crate) fn revise(
        &mut self,
        first: usize,
        seat: SeatId,
        mut revise: impl FnMut(&mut Event) -> bool,
    ) {
        self.0
            .extract_if(first.., |(only_for, event)| {
                only_for.is_none_or(|it| it == seat) && !revise(event)
            })
            .for_each(drop);
    }

    pub(crate) fn since(&self, first: usize) -> impl Iterator<Item = Event> {
        self.0[first..].iter().map(|&(_, event)| event)
    }

    /// The events that a seat may know of, in order.
    pub fn seen_by(&self, seat: SeatId) -> impl Iterator<Item = Event> + Clone {
        self.0
            .iter()
            .filter(move |(only_for, _)| only_for.is_none_or(|only| only == seat))
            .map(|&(_, event)| event)
    }

    /// How many it holds, for all seats.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Empties it, and keeps its room.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}
