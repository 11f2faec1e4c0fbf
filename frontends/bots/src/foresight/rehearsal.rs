//! A bot's usual play, on a copy.

use rustc_hash::FxHashMap;
use tomlquest_engine::analysis::Aim;
use tomlquest_engine::game::{Command, Game, Luck, Scene};
use tomlquest_engine::pack::{Role, ZoneId};

use super::REHEARSAL_WORK;
use crate::routine::Routine;
use crate::trials::{Trials, Tried};
use crate::watchdog::Watchdog;

/// What the advisor takes for one decision.
const ADVICE_WORK: u64 = 12;
/// A rehearsal that comes to one state so often is going in circles.
const MOST_RETURNS: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Won,
    /// It was still going when the work ran out, or had come to the end of what is known.
    Open,
    /// It came to a puzzle, or had only hidden ways left to look for. Those are dealt with on the spot.
    Puzzled,
    Failed,
}

/// How a rehearsal went.
pub(super) struct Outlook {
    pub ending: Ending,
    pub has_fallen: bool,
    pub commands: u64,
    /// Where it ended.
    pub zone: ZoneId,
    pub new_facts: usize,
    /// What the player had come to be worth.
    pub worth: u64,
}

/// The usual play, with no slips.
pub(super) fn rehearse(
    mut game: Game,
    mut routine: Routine,
    mut watchdog: Watchdog,
    (luck, trials): (Luck, &mut Trials),
) -> Outlook {
    /// Past so many, besides one in each so many commands, coming back from a defeat leads nowhere.
    const MOST_FALLS: u64 = 12;
    const COMMANDS_A_LIFE: u64 = 100;
    let (mut commands, mut falls, known) = (0, 0, watchdog.history.len());
    let mut returns = FxHashMap::default();
    let depth = game.view(trials.seat).depth();
    let ending = trials.within(REHEARSAL_WORK, |trials| {
        trials.luck = luck;
        while !trials.is_spent() {
            let view = game.view(trials.seat);
            let Ok(command) = routine.command(view, trials, &mut |_| false) else {
                return match trials.is_won(&game) {
                    true => Ending::Won,
                    false if falls == 0 && view.is_in_a_puzzle() => Ending::Puzzled,
                    false => Ending::Failed,
                };
            };
            let is_unseen = |way| view.tile_towards(way).is_some_and(|it| it.is_unseen);
            let is_a_push = |way| {
                let thing = view.tile_towards(way).and_then(|it| it.thing);
                thing.is_some_and(|it| view.pack()[view.world()[it].kind].role == Role::Pushable)
            };
            match (routine.aim, command) {
                // A search for what lies beyond a puzzle is far smaller once that is solved.
                (_, Command::Move(way)) if falls == 0 && view.pack().shifts() && is_a_push(way) => {
                    return Ending::Puzzled;
                }
                (Some(Aim::Search), _) if falls == 0 => return Ending::Puzzled,
                _ if view.depth() != depth
                    && (view.pack()[view.actor().zone].floors.is_some()
                        || view.is_in_the_wild()) =>
                {
                    return Ending::Open;
                }
                (_, Command::Move(way))
                    if is_unseen(way) || view.map()[view.actor().pos].is_unseen =>
                {
                    return Ending::Open;
                }
                _ => {}
            }
            let is_decision = routine.route.is_none();
            watchdog.tick(view, is_decision);
            let mut has_returned = false;
            if is_decision && view.scene() == Scene::Explore {
                let count = returns.entry(game.key()).or_insert(0);
                (*count, trials.work) = (*count + 1, trials.work + ADVICE_WORK);
                // One who hunts walks to and fro until a fight comes.
                has_returned = *count > MOST_RETURNS * if trials.has_encounters { 25 } else { 1 };
            }
            let tried = trials.apply(&mut game, command);
            (commands, falls) = (commands + 1, falls + u64::from(tried == Tried::Fell));
            if tried == Tried::Refused
                || has_returned
                || falls > MOST_FALLS + commands / COMMANDS_A_LIFE
                || watchdog.circles() > 0
            {
                return Ending::Failed;
            }
        }
        Ending::Open
    });
    watchdog.look(game.view(trials.seat));
    Outlook {
        ending,
        has_fallen: falls > 0,
        zone: game.view(trials.seat).actor().zone,
        commands,
        new_facts: watchdog.history.len() - known,
        worth: watchdog.worth(),
    }
}
