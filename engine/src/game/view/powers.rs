//! What a view says of skills, statuses, creatures and quests.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::View;
use crate::pack::{
    Condition, CounterId, Direction, Facet, IncidentId, ItemId, KindId, Look, Mark, Pos, QuestId,
    Role, StartId, StatusId,
};
use crate::rules::{Action, Danger};
use crate::scenes::{Command, Scene};
use crate::state::{Alarm, Date, Refusal};
use crate::world::{ThingId, Tile};

/// The rate of a scene's ticks: so many in so many milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pace {
    /// At least 1.
    pub ticks: u32,
    /// At least 1.
    pub per_ms: u32,
}

impl<'a> View<'a> {
    /// How often the first seat is to send `Wait`, if the seat's scene runs in real time.
    pub fn pace(&self) -> Option<Pace> {
        let pack = self.pack();
        match self.scene() {
            Scene::Explore | Scene::Showdown => {
                pack.clock.map(|clock| Pace { ticks: clock.turns_per_second, per_ms: 1000 })
            }
            Scene::Npc(_)
            | Scene::Fight(_)
            | Scene::Talk(_)
            | Scene::Offer(_)
            | Scene::Choosing(_)
            | Scene::Over(_) => None,
            Scene::Rhythm => self
                .performance()
                .filter(|performance| !performance.is_over(pack))
                .map(|performance| Pace { ticks: 1, per_ms: pack[performance.song].beat_ms }),
        }
    }

    /// The day, and whether it is night.
    pub fn date(&self) -> Date {
        self.at.state.date
    }

    /// How the seat's own thing is drawn: as its class, if it has one.
    pub fn look(&self) -> &'a Look {
        let pack = self.pack();
        self.player()
            .story
            .chosen(Facet::Class)
            .map_or(&pack[pack.player.kind].look, |class| &pack[class].look)
    }

    /// The modes that a new game could start in, if there are several.
    pub fn open_modes(&self) -> Vec<StartId> {
        let starts = self.pack().starts.iter().filter(|(_, start)| start.facet == Facet::Mode);
        let open = starts.filter(|(_, start)| start.when.iter().all(|&it| self.holds(it)));
        Some(Vec::from_iter(open.map(|(id, _)| id))).filter(|it| it.len() > 1).unwrap_or_default()
    }

    /// Whether an incident has been set off, and is yet to happen.
    pub(crate) fn is_pending(&self, incident: IncidentId) -> bool {
        self.pack()[incident].after > 0
            && self.at.state.clock.is_set(Alarm::Incident(incident, self.seat()))
    }

    /// Whether a command would be accepted, were the seat exploring.
    pub(crate) fn check_on_map(&self, command: Command) -> Result<(), Refusal> {
        Scene::Explore.check(self.at, command).map(drop)
    }

    /// Whether a condition holds of the seat.
    pub fn holds(&self, condition: Condition) -> bool {
        self.at.holds(condition)
    }

    /// How many the seat has of something, or how many times it has done it.
    pub fn count(&self, mark: Mark) -> u32 {
        self.at.count(mark)
    }

    /// How many times the seat has come back at a checkpoint.
    pub(crate) fn defeats(&self) -> u32 {
        self.count(Mark::Kind(self.pack().player.kind))
    }

    /// Whether the seat could step onto a tile's terrain, as it moves now.
    #[inline]
    pub fn can_cross(&self, tile: &Tile) -> bool {
        self.at.can_cross(tile)
    }

    /// The same, and without that terrain then doing it harm.
    #[inline]
    pub fn can_cross_safely(&self, tile: &Tile) -> bool {
        self.can_cross(tile)
            && (self.player().powers.flies || self.pack()[tile.terrain].is_harmless())
    }

    /// The turns that one of the seat's steps takes, rounded up.
    pub fn turns_per_step(&self) -> u32 {
        self.at.turns_for(Action::Step)
    }

    /// Whether the seat could step that way, with nothing standing there but a pickup.
    #[inline]
    pub fn can_step(&self, direction: Direction) -> bool {
        self.tile_towards(direction).is_some_and(|tile| {
            tile.thing
                .is_none_or(|thing| self.pack()[self.world()[thing].kind].role == Role::Pickup)
                && self.can_cross(tile)
        })
    }

    /// Whether taking a weapon in hand would take no round of the fight.
    pub fn can_wield_freely(&self) -> bool {
        self.at.can_wield_freely()
    }

    /// The monsters that are after the seat.
    pub fn pursuers(&self) -> impl Iterator<Item = ThingId> + use<'a> {
        self.at.pursuers()
    }

    /// The tiles that monsters have given warning of, and that devices will damage.
    pub fn threats(&self) -> Vec<Pos> {
        let tiles = self.at.threats().into_iter().map(|threat| threat.pos);
        IndexSet::<Pos>::from_iter(tiles).into_iter().collect()
    }

    /// The same with their times, and with the tile ahead of each monster that patrols.
    pub fn dangers(&self) -> Vec<Danger> {
        self.at.dangers()
    }

    /// The tiles that a device of a kind would damage from a tile of this zone.
    pub fn harm_of(&self, device: KindId, pos: Pos) -> Vec<Pos> {
        self.at.harm_of(device, (self.actor().zone, pos))
    }

    /// The turns until each device of this zone goes off, if it is set to.
    pub fn fuses(&self) -> BTreeMap<ThingId, u32> {
        self.at.fuses()
    }

    /// The turns until a thing can act again. For the seat's own, that is 0 unless it is busy in real time.
    pub fn turns_to_act(&self, thing: ThingId) -> u32 {
        if thing == self.player().actor {
            self.at.busy_turns()
        } else {
            self.at.turns_to_act(thing)
        }
    }

    /// Each status of a thing, with its turns left unless it lasts until it is cured.
    pub fn statuses(
        &self,
        thing: ThingId,
    ) -> impl Iterator<Item = (StatusId, Option<u32>)> + Clone + use<'a> {
        self.at.state.statuses_of(thing)
    }

    /// What one use of a skill takes from the seat's counters.
    pub fn cost(&self, skill: CounterId) -> Vec<(CounterId, u32)> {
        self.pack()[skill].skill.iter().flat_map(|skill| self.at.cost(skill)).collect()
    }

    /// The turns until a skill can be used again.
    pub fn cooldown(&self, skill: CounterId) -> u32 {
        self.at.cooldown(skill)
    }

    /// What the seat would pay for one more of a stat, a skill or a perk.
    pub fn price_of(&self, counter: CounterId) -> Vec<(ItemId, u32)> {
        self.at.price_of(counter).unwrap_or_default()
    }

    /// Whether a teacher of a stat or a skill would raise it.
    pub(crate) fn check_lesson(&self, counter: CounterId) -> Result<(), Refusal> {
        self.at.check_lesson(counter)
    }

    /// Whether a quest could be taken on, were it offered.
    pub(crate) fn check_offer(&self, quest: QuestId) -> Result<(), Refusal> {
        self.at.check_offer(quest)
    }

    /// Each goal of a quest, with how much of it is done and how much it takes.
    pub fn progress(&self, quest: QuestId) -> impl Iterator<Item = (Mark, u32, u32)> {
        self.at.progress(quest)
    }
}
