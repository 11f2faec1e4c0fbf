//! Trying commands on copies of a game, and counting the work that it takes.

use tomlquest_engine::analysis::Scope;
use tomlquest_engine::game::{Command, Event, Events, Game, Luck, Outcome, Scene, SeatId, View};
use tomlquest_engine::pack::{Asset, Consequence, Effect, ItemId, Trigger};
use tomlquest_engine::world::Pathfinder;

use crate::errands::Ways;

/// What came of a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tried {
    Refused,
    Played,
    /// The game was lost, or the player came back at a checkpoint.
    Fell,
}

/// A command counts as 1 of work. No budget is a time, so that games are the same everywhere.
#[derive(Clone, Debug)]
pub(crate) struct Trials {
    pub seat: SeatId,
    pub work: u64,
    /// The work at which whatever is under way gives up.
    pub limit: u64,
    /// What is assumed of the copies that are imagined.
    pub luck: Luck,
    /// The hit points that foes have lost in all that was tried, less those that they got back.
    pub dealt: i64,
    pub can_time_harm: bool,
    /// Whether steps can start fights.
    pub has_encounters: bool,
    /// Whether any rule asks which way the player faces.
    pub has_facings: bool,
    /// The items that some effect takes, unasked.
    pub can_be_taken: Vec<ItemId>,
    pub ways: Ways,
    pub paths: Pathfinder,
    events: Events,
}

impl Trials {
    pub fn new(view: View<'_>, scope: &Scope) -> Self {
        let lists = scope.triggers(view.pack());
        let mut effects = lists.iter().flat_map(|&(_, effects)| effects);
        let mut steps = lists
            .iter()
            .filter(|(trigger, _)| matches!(trigger, Trigger::Stepping(_) | Trigger::Roaming(_)));
        let unasked = lists
            .iter()
            .filter(|(trigger, _)| !matches!(trigger, Trigger::Saying(_) | Trigger::Using(_)));
        let taken =
            unasked.flat_map(|&(_, effects)| effects).flat_map(Effect::account).filter_map(|it| {
                if let Consequence::Takes(Asset::Item(item), _) = it { Some(item) } else { None }
            });
        Self {
            seat: view.seat(),
            work: 0,
            limit: u64::MAX,
            luck: Luck::default(),
            dealt: 0,
            can_time_harm: scope.can_time_harm(view.pack()),
            has_encounters: steps.any(|(_, effects)| {
                view.pack()
                    .consequences(effects)
                    .any(|it| matches!(it, Consequence::Challenges(..)))
            }),
            has_facings: effects.any(|effect| effect.area.is_aimed()),
            can_be_taken: taken.collect(),
            ways: Ways::new(view.pack(), scope),
            paths: Pathfinder::default(),
            events: Events::default(),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.work >= self.limit
    }

    /// Does something with at most so much more work.
    pub fn within<T>(&mut self, work: u64, act: impl FnOnce(&mut Self) -> T) -> T {
        let (limit, luck) = (self.limit, self.luck);
        self.limit = self.work.saturating_add(work).min(limit);
        let result = act(self);
        (self.limit, self.luck) = (limit, luck);
        result
    }

    /// A game that the seat could be in. Its dice owe nothing to the real ones.
    pub fn imagine(&mut self, view: View<'_>, sample: u64) -> Game {
        let mut game = view.knowledge().imagine(!(view.turn() << 8) ^ sample);
        game.assume(self.luck);
        self.work += 2;
        game
    }

    pub fn apply(&mut self, game: &mut Game, command: Command) -> Tried {
        self.events.clear();
        if game.apply(self.seat, command, &mut self.events).is_err() {
            return Tried::Refused;
        }
        let (view, mut has_fallen) = (game.view(self.seat), false);
        let (player, creatures) = (view.player().actor, view.world().active(view.actor().zone));
        self.work += 1 + (self.events.len() / 8 + creatures.len() / 4) as u64;
        for event in self.events.seen_by(self.seat) {
            match event {
                Event::Damaged { thing, amount, .. } if thing != player => {
                    self.dealt += i64::from(amount)
                }
                Event::Healed { thing, amount, .. } if thing != player => {
                    self.dealt -= i64::from(amount)
                }
                Event::Revived { .. } => has_fallen = true,
                _ => {}
            }
        }
        if has_fallen || view.scene() == Scene::Over(Outcome::Lost) {
            Tried::Fell
        } else {
            Tried::Played
        }
    }

    pub fn is_won(&self, game: &Game) -> bool {
        game.view(self.seat).scene() == Scene::Over(Outcome::Won)
    }
}
