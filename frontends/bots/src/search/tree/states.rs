//! Scoring a state, and telling whether it has been seen.

use tomlquest_engine::game::{Command, Game, Pick, Scene, View};
use tomlquest_engine::pack::{Id, Mark, Pos, ZoneId};

use super::{Node, Search};
use crate::errands::{Errand, Leg};
use crate::search::queues::NodeId;
use crate::search::stakes::scramble;

impl Search<'_> {
    /// Says whether the state is one to go on from, and not one that has been seen.
    pub(super) fn add(&mut self, from: Option<(NodeId, Leg)>, game: &Game) -> (NodeId, bool) {
        let (view, id) = (game.view(self.trials.seat), self.nodes.len());
        self.stakes.weigh(view, &mut self.standing);
        self.trials.work += self.stakes.work();
        let (mut nearest, mut entry, mut trail, mut deed) =
            (self.standing.nearness.clone(), 0, 0, None);
        if let Some((parent, leg)) = from {
            let (parent, here) = (&self.nodes[parent], view.actor());
            nearest.iter_mut().zip(&parent.nearest).for_each(|(now, &then)| *now = then.max(*now));
            let is_particular = matches!(
                leg.errand,
                Errand::Touch(_) | Errand::DoAt(..) | Errand::Walk(_)
            ) || matches!(leg.errand, Errand::Meet(kind) if view.pack()[kind].body.is_some() && view.count(Mark::Kind(kind)) == 0);
            deed = is_particular.then(|| identity(view, leg.errand));
            let has_jumped = here.zone != parent.zone || matches!(leg.errand, Errand::Walk(_));
            entry = if has_jumped { place(here.zone, here.pos) } else { parent.entry };
            let has_changed_it =
                self.standing.changes > parent.changes && !matches!(leg.errand, Errand::Meet(_));
            trail = parent.trail.wrapping_add(deed.filter(|_| has_changed_it).unwrap_or(0));
            self.standing.facts.extend(deed.map(|deed| deed | 1 << 63));
        }
        let worth = self.standing.worth + nearest.iter().map(|&it| u64::from(it)).sum::<u64>();
        let (score, turns) = (worth + self.standing.worth_of_health, view.turn());
        let scene = match view.scene() {
            Scene::Talk(line) => 1 + line.index() as u64,
            Scene::Offer(quest) => !(quest.index() as u64),
            Scene::Choosing(facet) => (1 + facet as u64) << 32,
            _ => 0,
        };
        let whereabouts = if self.trials.can_time_harm || view.player().powers.flies {
            place(view.actor().zone, view.actor().pos)
        } else {
            entry
        };
        let is_left_undone = from.is_some_and(|(parent, _)| self.nodes[parent].trail == trail);
        let key = [trail, scene, whereabouts, deed.filter(|_| is_left_undone).unwrap_or(0)]
            .into_iter()
            .fold(self.standing.digest, |key, it| scramble(key ^ it));
        let is_won = self.trials.is_won(game);
        let is_new = is_won
            || self.seen.get(&key).is_none_or(|&(best, soonest)| {
                score > best || (self.trials.can_time_harm && turns < soonest)
            });
        self.nodes.push(Node {
            parent: from.map_or(0, |(parent, _)| parent),
            leg: from.map(|(_, leg)| leg),
            game: None,
            nearest,
            entry,
            zone: view.actor().zone,
            trail,
            score,
            worth,
            changes: self.standing.changes,
        });
        if is_won {
            self.goal = self.goal.or(Some((id, true)));
        } else if is_new {
            let (best, soonest) = self.seen.entry(key).or_insert((score, turns));
            (*best, *soonest) = (score.max(*best), turns.min(*soonest));
            self.rank(id, game, from.map_or(0, |(_, leg)| identity(view, leg.errand)));
        }
        (id, is_new)
    }

    fn rank(&mut self, id: NodeId, game: &Game, errand: u64) {
        let (score, facts) = (self.nodes[id].score, &self.standing.facts);
        let turns = game.view(self.trials.seat).turn();
        let is_news =
            self.queues.add((id, score, turns), (facts, errand), self.trials.can_time_harm);
        let is_unheard_of =
            facts.iter().any(|fact| fact >> 63 == 0 && !self.history.contains(fact));
        self.trials.work += facts.len() as u64 / 12;
        if is_news || score > self.top_score {
            (self.last_news, self.top_score) = (self.trials.work, score.max(self.top_score));
        }
        if is_unheard_of && score > self.nodes[self.headway.unwrap_or(0)].score {
            self.headway = Some(id);
        }
        let is_on_the_map =
            matches!(game.view(self.trials.seat).scene(), Scene::Explore | Scene::Npc(_));
        self.unrehearsed.extend((id > 0 && is_news && is_on_the_map).then_some(id));
    }
}

pub(super) fn place(zone: ZoneId, pos: Pos) -> u64 {
    scramble((zone.index() as u64) << 32 | u64::from(pos.y) << 16 | u64::from(pos.x))
}

/// Tells apart what errands are aimed at, and how hurt that is.
pub(super) fn identity(view: View<'_>, errand: Errand) -> u64 {
    let (zone, world) = (view.actor().zone, view.world());
    let hurt_at = |pos: Pos| {
        let thing =
            view.map().get(pos).and_then(|tile| tile.thing).filter(|&it| it != view.player().actor);
        u64::from(world.terrain_hp(zone, pos).unwrap_or(0))
            + thing.map_or(0, |it| u64::from(world[it].hp))
    };
    let (sort, what) = match errand {
        Errand::Meet(kind) => (1, kind.index() as u64),
        Errand::Touch(thing) => (2, thing.index() as u64),
        Errand::Walk(pos) => (3, place(zone, pos)),
        Errand::DoAt(pos, facing, command) => {
            let way = if let Command::Cast(_, way) = command { way } else { facing };
            let hurt: u64 = pos.neighbours().map(hurt_at).iter().sum();
            let means =
                identity(view, Errand::Do(command)).wrapping_add(way.map_or(4, |it| it as u64));
            (4, place(zone, pos) ^ hurt ^ scramble(means))
        }
        Errand::Do(Command::Learn(id) | Command::Cast(id, _)) => (5, id.index() as u64),
        Errand::Do(Command::Say(line)) => (6, line.index() as u64),
        Errand::Do(Command::Craft(recipe, _)) => (7, recipe.index() as u64),
        Errand::Do(command) => match command.pick() {
            Some(Pick::Item(item)) => {
                (8 + u64::from(matches!(command, Command::Buy(..))), item.index() as u64)
            }
            _ => (10, 0),
        },
        Errand::Wait(_) => (11, 0),
    };
    scramble(scramble(sort) ^ what)
}
