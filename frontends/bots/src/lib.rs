//! Players that are programs. A bot gets a view and gives a command, as a person at the prompt
//! does. It imports only the engine, and holds no rule.

mod fight;

pub use fight::careful_round;
use tomlquest_engine::analysis::{Advisor, Impasse, Step};
use tomlquest_engine::game::{Command, Scene, View};
use tomlquest_engine::world::Route;

/// Plays one seat of one game. It prepares until a fight is won whatever the dice do, and takes a
/// risk only when nothing else is left.
#[derive(Clone, Debug)]
pub struct Bot {
    advisor: Advisor,
    /// The walk under way.
    route: Option<Route>,
}

impl Bot {
    /// The careful bot, for the game in a view.
    pub fn careful(view: View<'_>) -> Self {
        Self { advisor: Advisor::new(view), route: None }
    }

    /// The next command, or why it gives up.
    pub fn command(&mut self, view: View<'_>) -> Result<Command, Impasse> {
        match view.scene() {
            Scene::Explore => self.explore(view),
            Scene::Npc(_) => self.visit(view),
            _ => careful_round(view).ok_or(Impasse::NotNow),
        }
    }

    fn explore(&mut self, view: View<'_>) -> Result<Command, Impasse> {
        if let Some(step) = self.walk(view) {
            return Ok(step);
        }
        match self.advisor.advise(view)?.step {
            Step::Do(command) => Ok(command),
            Step::Touch(route) => {
                self.route = Some(route);
                self.walk(view).ok_or(Impasse::NoWayFound)
            }
            _ => Ok(Command::Wait),
        }
    }

    /// The next move along the route, unless it is over or something has come back to block it.
    fn walk(&mut self, view: View<'_>) -> Option<Command> {
        let route = self.route.as_mut()?;
        let (direction, expected) =
            route.steps.pop().map_or((route.facing, Some(route.target)), |step| (step, None));
        let is_as_planned = view.tile_towards(direction).is_some_and(|tile| tile.thing == expected);
        if expected.is_some() || !is_as_planned {
            self.route = None;
        }
        is_as_planned.then_some(Command::Move(direction))
    }

    fn visit(&mut self, view: View<'_>) -> Result<Command, Impasse> {
        if let Some(chore) = Advisor::chore(view) {
            return Ok(chore);
        }
        match self.advisor.advise(view)?.step {
            Step::Do(command) if view.check(command).is_ok() => return Ok(command),
            Step::Touch(route) => self.route = Some(route),
            _ => {}
        }
        Ok(Command::Leave)
    }
}
