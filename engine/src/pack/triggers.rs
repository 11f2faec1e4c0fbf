//! Every list of effects in a pack, with what sets it off.

use super::{
    CounterId, DialogueId, Effect, IncidentId, ItemId, KindId, Pack, QuestId, SongId, StartId,
    StatusId, TerrainId, ZoneId,
};

/// What sets a list of effects off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// Harvesting, defeating or opening a thing.
    Clearing(KindId),
    /// Visiting an NPC.
    Visiting(KindId),
    /// A monster's blow or its touch.
    Blow(KindId),
    /// A device going off.
    GoingOff(KindId),
    /// Using an item.
    Using(ItemId),
    /// Using a skill.
    Casting(CounterId),
    /// Bearing a status, or its end.
    Bearing(StatusId),
    /// Standing on a terrain.
    Standing(TerrainId),
    /// Breaking one.
    Breaking(TerrainId),
    /// Entering a zone.
    Entering(ZoneId),
    /// Defeating the last monster there.
    Emptying(ZoneId),
    /// Another effect.
    Incident(IncidentId),
    /// Finishing a quest.
    Finishing(QuestId),
    /// A line of dialogue.
    Saying(DialogueId),
    /// Choosing a class or a mode.
    Choosing(StartId),
    /// The end of a song.
    Playing(SongId),
    /// Buying a perk.
    Buying(CounterId),
    /// The start of a game or of a phase, a revival, dawn or dusk.
    Time,
}

impl Pack {
    /// Each list of effects that is not empty, with its trigger.
    pub fn triggers(&self) -> Vec<(Trigger, &[Effect])> {
        let mut all: Vec<(Trigger, &[Effect])> = Vec::new();
        for (id, kind) in self.kinds.iter() {
            all.push((Trigger::Clearing(id), kind.spoils()));
            all.extend(kind.npc.iter().map(|npc| (Trigger::Visiting(id), &npc.on_visit[..])));
            all.extend(kind.body.iter().map(|body| (Trigger::Blow(id), &body.on_hit[..])));
            all.extend(kind.body.iter().map(|body| (Trigger::Blow(id), &body.on_touch[..])));
            all.extend(
                kind.device.iter().map(|device| (Trigger::GoingOff(id), &device.effects[..])),
            );
        }
        all.extend(self.items.iter().map(|(id, item)| (Trigger::Using(id), &item.on_use[..])));
        all.extend(self.skills().map(|(id, skill)| (Trigger::Casting(id), &skill.effects[..])));
        for (id, status) in self.statuses.iter() {
            all.extend(
                [&status.on_turn, &status.on_end]
                    .map(|effects| (Trigger::Bearing(id), &effects[..])),
            );
        }
        for (id, terrain) in self.terrain.iter() {
            all.extend([
                (Trigger::Standing(id), &terrain.on_stand[..]),
                (Trigger::Breaking(id), &terrain.on_break[..]),
            ]);
        }
        for (id, zone) in self.zones.iter() {
            all.extend([
                (Trigger::Entering(id), &zone.on_enter[..]),
                (Trigger::Emptying(id), &zone.on_clear[..]),
            ]);
        }
        all.extend(
            self.incidents
                .iter()
                .map(|(id, incident)| (Trigger::Incident(id), &incident.effects[..])),
        );
        all.extend(
            self.quests.iter().map(|(id, quest)| (Trigger::Finishing(id), &quest.reward[..])),
        );
        all.extend(
            self.dialogues
                .iter()
                .map(|(id, dialogue)| (Trigger::Saying(id), &dialogue.effects[..])),
        );
        all.extend(
            self.starts.iter().map(|(id, start)| (Trigger::Choosing(id), &start.on_start[..])),
        );
        for (id, song) in self.songs.iter() {
            all.extend(
                [&song.on_success, &song.on_failure]
                    .map(|effects| (Trigger::Playing(id), &effects[..])),
            );
        }
        all.extend(self.counters.iter().filter_map(|(id, counter)| {
            Some((Trigger::Buying(id), &counter.perk.as_ref()?.on_buy[..]))
        }));
        all.extend(self.phases.iter().map(|(_, phase)| (Trigger::Time, &phase.on_start[..])));
        all.extend(self.roles.iter().map(|(_, role)| (Trigger::Time, &role.on_start[..])));
        let days = self.calendar.iter().flat_map(|calendar| [&calendar.on_dawn, &calendar.on_dusk]);
        all.extend(
            [&self.player.on_start, &self.player.on_revive]
                .into_iter()
                .chain(days)
                .map(|effects| (Trigger::Time, &effects[..])),
        );
        all.retain(|(_, effects)| !effects.is_empty());
        all
    }
}
