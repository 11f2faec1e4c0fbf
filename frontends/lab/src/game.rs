//! One whole game, played by a bot.

use std::time::Instant;

use serde::Serialize;
use tomlquest_bots::{Bot, Company, Temperament};
use tomlquest_engine::analysis::Want;
use tomlquest_engine::game::{Command, Culprit, Event, Events, Game, Outcome, Scene, SeatId, View};
use tomlquest_engine::pack::{Pack, Pos, TeamId, ZoneId};

use crate::stuck::Standstill;

/// A game that lasts longer than this, plus two commands for each tile of its world, is stuck.
const USUAL_COMMAND_LIMIT: u64 = 200_000;
/// Or one whose commands take more than this much work each, over as long.
const USUAL_WORK_A_COMMAND: u64 = 500;
/// So is one in which this many commands in a row take no turn, outside a fight.
const MOST_IDLE_COMMANDS: u32 = 1000;
/// And one in which it has come back from so many defeats.
const MOST_DEATHS: u32 = 100;

/// How a bot's game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ending {
    /// It won.
    Won,
    /// It lost, to this if to anything.
    Lost(Option<Culprit>),
    /// It gave up, or passed the limit on commands, while trying to get this.
    Stuck(Want),
}

/// What turns went on. A visit or a fight takes one turn, however much is done in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Activities<N> {
    pub walking: N,
    pub harvesting: N,
    pub fighting: N,
    pub visiting: N,
    pub waiting: N,
    /// Portals, doors, and items used on the map.
    pub other: N,
}

impl<N: Copy> Activities<N> {
    /// Each with its name.
    pub fn named(self) -> [(&'static str, N); 6] {
        let Self { walking, harvesting, fighting, visiting, waiting, other } = self;
        [
            ("walking", walking),
            ("harvesting", harvesting),
            ("fighting", fighting),
            ("visiting", visiting),
            ("waiting", waiting),
            ("other", other),
        ]
    }

    pub(crate) fn from_fn(value: impl FnMut(usize) -> N) -> Self {
        let [walking, harvesting, fighting, visiting, waiting, other] = std::array::from_fn(value);
        Self { walking, harvesting, fighting, visiting, waiting, other }
    }
}

/// All that is kept of one game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// How it ended.
    pub ending: Ending,
    /// At what level.
    pub level: u32,
    /// In what zone.
    pub zone: ZoneId,
    /// On what tile.
    pub pos: Pos,
    /// The turns that it took.
    pub turns: u32,
    /// The commands that the engine accepted.
    pub commands: u32,
    /// What they took of its budget.
    pub(crate) work: u64,
    /// Those of them that were given in fights.
    pub rounds: u32,
    /// The times that it fell, whether or not it came back.
    pub deaths: u32,
    /// What the turns went on.
    pub spent: Activities<u32>,
    /// In a showdown, the team that won.
    pub winner: Option<TeamId>,
}

/// Has the careful bot play a game to its end. Others fill any other seats. `watch` sees each command,
/// and the view after it of the seat that gave it.
pub fn play(game: &mut Game, watch: impl FnMut(Command, View<'_>)) -> Played {
    play_as(Temperament::Careful, game, watch)
}

/// The same for any bot.
pub fn play_as(
    bot: Temperament,
    game: &mut Game,
    mut watch: impl FnMut(Command, View<'_>),
) -> Played {
    follow(bot, game, |seat, command, game| watch(command, game.view(seat)))
}

/// The same, for whoever needs the whole game after each seat's command.
pub fn follow(
    bot: Temperament,
    game: &mut Game,
    mut watch: impl FnMut(SeatId, Command, &Game),
) -> Played {
    let budget = Budget::usual(game.pack());
    play_for(bot, game, budget, |step| watch(step.seat, step.command, step.game)).0
}

/// How long a bot may play before it is stuck. No count is a time, so that games are the same everywhere.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub commands: u64,
    /// A command counts as 1, and as 1 more for each of its events and each creature of the zone.
    pub work: u64,
    /// For one who only needs a win, and has been given a time.
    pub until: Option<Instant>,
}

impl Budget {
    pub fn usual(pack: &Pack) -> Self {
        let tiles: u64 = pack.zones.iter().map(|(_, zone)| zone.size.area() as u64).sum();
        let commands = USUAL_COMMAND_LIMIT + 2 * tiles;
        Self { commands, work: USUAL_WORK_A_COMMAND * commands, until: None }
    }
}

/// A command that has just been carried out.
pub(crate) struct Step<'a> {
    pub seat: SeatId,
    pub command: Command,
    pub events: &'a Events,
    pub game: &'a Game,
    /// What the turns have gone on so far.
    pub spent: &'a Activities<u32>,
}

/// With how it came to a stop, if it was stuck.
pub(crate) fn play_for(
    bot: Temperament,
    game: &mut Game,
    budget: Budget,
    mut watch: impl FnMut(Step<'_>),
) -> (Played, Option<Standstill>) {
    let seat = SeatId::FIRST;
    let (mut bot, mut events) = (
        Bot::new(bot, game.view(seat), game.seed()).searching_at_most(budget.work),
        Events::default(),
    );
    let (mut commands, mut rounds, mut idle, mut spent) = (0, 0, 0, Activities::<u32>::default());
    let (mut killer, mut deaths) = (None, 0);
    let (mut company, mut of_others) = (Company::after(1, game.view(seat), game.seed()), 0);
    let (mut work, mut has_given_up) = (0, false);
    while u64::from(commands) < budget.commands
        && work + bot.work() < budget.work
        && budget.until.is_none_or(|until| Instant::now() < until)
        && idle < MOST_IDLE_COMMANDS
        && deaths < MOST_DEATHS
    {
        let before = game.view(seat);
        let is_in_song = before.scene() == Scene::Rhythm;
        let (turn, is_fighting) = (before.turn(), matches!(before.scene(), Scene::Fight(_)));
        let is_mid_step = before.turns_to_act(before.player().actor) > 0;
        let Ok(command) = bot.command(before).inspect_err(|_| has_given_up = true) else { break };
        for other in if command == Command::Wait { company.seats() } else { Vec::new() } {
            events.clear();
            if let Some(command) = company
                .command(game.view(other))
                .filter(|&command| game.apply(other, command, &mut events).is_ok())
            {
                of_others += 1;
                watch(Step { seat: other, command, events: &events, game, spent: &spent });
            }
        }
        events.clear();
        if game.apply(seat, command, &mut events).is_err() {
            has_given_up = true;
            break;
        }
        let view = game.view(seat);
        work += 1 + (events.len() + view.world().active(view.actor().zone).len()) as u64;
        (commands, rounds) = (commands + 1, rounds + u32::from(is_fighting));
        idle = if view.turn() == turn && !is_fighting { idle + u32::from(!is_in_song) } else { 0 };
        *match events.seen_by(seat).next() {
            _ if view.pack().clock.is_some() && is_mid_step => &mut spent.walking,
            _ if view.pack().clock.is_some() => &mut spent.waiting,
            Some(Event::Moved { .. }) => &mut spent.walking,
            Some(Event::Cleared { .. } | Event::Worked { .. }) => &mut spent.harvesting,
            Some(Event::Cast { skill, .. }) if view.forecast(skill, None).is_none() => {
                &mut spent.other
            }
            Some(
                Event::Engaged { .. }
                | Event::Cast { .. }
                | Event::Charged { .. }
                | Event::Damaged { .. }
                | Event::Dodged { .. },
            ) => &mut spent.fighting,
            Some(Event::Met { .. }) => &mut spent.visiting,
            Some(Event::Waited) => &mut spent.waiting,
            _ => &mut spent.other,
        } += (view.turn() - turn) as u32;
        if let Some(culprit) = fall(&events, view) {
            (killer, deaths) = (culprit, deaths + 1);
        }
        watch(Step { seat, command, events: &events, game, spent: &spent });
    }
    let view = game.view(seat);
    let ending = match view.scene() {
        Scene::Over(Outcome::Won) => Ending::Won,
        Scene::Over(_) => Ending::Lost(killer),
        _ => Ending::Stuck(
            killer
                .and_then(Culprit::thing)
                .filter(|_| deaths == MOST_DEATHS)
                .map_or(bot.want(), Want::Overcome),
        ),
    };
    let is_stuck = matches!(ending, Ending::Stuck(_));
    let standstill = is_stuck.then(|| Standstill::new(view, bot.attempts(), !has_given_up));
    let played = Played {
        ending,
        level: view.player().level,
        zone: view.actor().zone,
        pos: view.actor().pos,
        turns: view.turn() as u32,
        commands: commands + of_others,
        work: work + bot.work(),
        rounds,
        deaths,
        spent,
        winner: view.round().and_then(|round| round.winner),
    };
    (played, standstill)
}

/// If the player has just fallen, to what: the last blow, or else whatever was just fought or harvested, or else what harms them where they are.
#[inline]
pub(crate) fn fall(events: &Events, view: View<'_>) -> Option<Option<Culprit>> {
    let events = events.seen_by(view.seat());
    let may_be_back = view.player().story.checkpoint.is_some();
    let has_fallen = (view.scene() == Scene::Over(Outcome::Lost) && view.round().is_none())
        || (may_be_back && events.clone().any(|event| matches!(event, Event::Revived { .. })));
    let culprit = |event| match event {
        Event::Damaged { thing, by, .. } if thing == view.player().actor => by,
        Event::Defeated { kind, .. } | Event::Cleared { kind, .. } | Event::Opened { kind, .. } => {
            Some(kind)
        }
        _ => None,
    };
    has_fallen.then(|| {
        events
            .filter_map(culprit)
            .last()
            .map(Culprit::Thing)
            .or_else(|| view.lingering_harm().filter(|_| view.actor().hp == 0))
    })
}
