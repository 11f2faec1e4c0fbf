//! Chores: what a player asks to have done as a whole, and the next step of one.

use super::advice::Step;
use super::bag_room::clutter;
use super::needs::{Fact, How};
use super::planner::{Halt, Planner, Progress};
use crate::game::View;
use crate::pack::{RecipeId, Service};
use crate::scenes::Command;

/// Something tedious, which takes many commands and no decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chore {
    /// Having all that is worn repaired.
    Repair,
    /// Storing what only takes room: materials, and gear that is outdone.
    Store,
    /// Both.
    Tidy,
    /// Gathering and making all that so many of a recipe lack.
    Fetch(RecipeId, u32),
    /// The same, and then crafting them.
    Make(RecipeId, u32),
}

impl Chore {
    /// The first thing that repairing or storing calls for, with the service that it takes.
    pub fn upkeep(self, view: View<'_>) -> impl Iterator<Item = (Service, Command)> + use<> {
        let (pack, bag) = (view.pack(), &view.player().bag);
        let is_worn = self != Self::Store
            && bag.stacks().iter().any(|it| it.durability != pack[it.item].durability);
        let spare = clutter(pack, bag).filter(|_| self != Self::Repair);
        is_worn
            .then_some((Service::Repair, Command::Repair))
            .into_iter()
            .chain(spare.map(|it| (Service::Storage, it)))
    }

    /// Whether a step is one that a chore may take. It starts no fight, and spends, sells and destroys nothing.
    pub fn allows(view: View<'_>, step: &Step) -> bool {
        let is_harmless = |thing| {
            view.pack()[view.world()[thing].kind].body.is_none()
                && view.world().lock_on(thing).is_none_or(|it| !it.consumes)
        };
        match *step {
            Step::Touch(ref route) => is_harmless(route.target),
            Step::Approach(way, _) | Step::MakeFor(way, _) | Step::Do(Command::Move(way)) => {
                view.tile_towards(way).and_then(|it| it.thing).is_none_or(is_harmless)
            }
            Step::Await(_) => true,
            Step::Do(command) => matches!(
                command,
                Command::Craft(..)
                    | Command::Repair
                    | Command::Store(..)
                    | Command::Take(..)
                    | Command::Wait
            ),
        }
    }
}

impl Planner<'_> {
    pub fn do_chore(&mut self, chore: Chore) -> Progress {
        let pack = self.pack;
        match chore {
            Chore::Fetch(recipe, times) => {
                pack[recipe].needs_for(times).iter().try_for_each(|&(item, count)| {
                    self.keep.push(super::planner::Keep::Owned(item, count.into()));
                    self.own(item, count.into())
                })
            }
            Chore::Make(_, 0) => Ok(()),
            Chore::Make(recipe, times) => {
                let (item, each) = pack[recipe].makes[0];
                self.pursue(Fact::Supply(item), |this| {
                    this.obtain_by(How::Crafting(recipe), item, u64::from(each) * u64::from(times))
                })?;
                Err(Halt::Stuck)
            }
            Chore::Repair | Chore::Store | Chore::Tidy => {
                let mut due = chore
                    .upkeep(self.view)
                    .filter(|&(service, _)| self.reachable.is_served(service));
                due.next().map_or(Ok(()), |(service, command)| {
                    self.at_npc(Fact::Served(service), command)
                })
            }
        }
    }
}
