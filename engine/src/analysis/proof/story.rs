//! The story's part of the graph: what is on offer, and what conditions wait for.
//! A condition that time or luck could meet is taken to hold.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

use super::facts::{ENDLESS, Fact, Facts};
use crate::pack::{Asset, Condition, Counter, Mark, Pack, Requirement, Trigger};

impl Facts {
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
        for id in pack.starts.ids() {
            self.way(Fact::Fires(Trigger::Choosing(id)), &[Fact::Always]);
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
            let finishing = Trigger::Finishing(id);
            self.way(Fact::InFight(finishing), &[Fact::Fires(finishing), Fact::FightTurns]);
        }
    }

    fn add_guarded(&mut self, pack: &Pack, trigger: Trigger, conditions: &[Condition]) {
        let needs: Vec<Fact> =
            [Fact::Asked(trigger)].into_iter().chain(self.needs_of(pack, conditions)).collect();
        self.way(Fact::Fires(trigger), &needs);
    }

    pub(super) fn needs_of(&self, pack: &Pack, conditions: &[Condition]) -> Vec<Fact> {
        let placed = |kind| {
            let sites = self.sites.iter().filter(|site| site.kind == kind && site.most != ENDLESS);
            sites.map(|site| site.takings(pack)).fold(0, u64::saturating_add)
        };
        let deed = |mark, count: u32| match mark {
            // A monster whose time runs out counts as defeated.
            Mark::Kind(kind)
                if !pack[kind].can_be_cleared()
                    || (pack[kind].body.is_some() && pack[kind].lasts.is_some()) =>
            {
                Fact::Meets(kind)
            }
            Mark::Kind(kind) if (1..count.into()).contains(&placed(kind)) => {
                Fact::Numerous(kind, count, placed(kind))
            }
            Mark::Kind(kind) => Fact::Takes(kind),
            Mark::Terrain(terrain) => Fact::Changes(terrain),
            Mark::Zone(zone) => Fact::In(zone),
            Mark::Dialogue(line) => Fact::Fires(Trigger::Saying(line)),
            Mark::Item(item) => Fact::Stock(item, count),
        };
        let having = |asset, least| match asset {
            Asset::Item(item) => Some(Fact::Stock(item, least)),
            Asset::Counter(id) => {
                let Counter { start, is_lasting, gauge, .. } = &pack[id];
                (least > *start && !is_lasting && gauge.is_none()).then_some(Fact::Raised(id))
            }
            Asset::Status(status) => Some(Fact::Bears(status)),
            Asset::Health | Asset::ShareOfHealth | Asset::Xp => None,
        };
        let need = |condition: &Condition| match condition.account() {
            Requirement::Having(_, 0) | Requirement::Deed(_, 0) => None,
            Requirement::Level(level) => Some(Fact::Level(level)),
            Requirement::Having(asset, least) => having(asset, least),
            Requirement::Deed(mark, count) => Some(deed(mark, count)),
            Requirement::BeingIn(zone) => Some(Fact::In(zone)),
            Requirement::After(trigger) => Some(Fact::Fires(trigger)),
            Requirement::Lacking(_) | Requirement::Time | Requirement::Circumstance => None,
        };
        conditions.iter().filter_map(need).collect()
    }
}
