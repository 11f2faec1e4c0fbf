//! Why few games are won: where most of the others end, and the sum that fails there.

use serde::Serialize;
use tomlquest_engine::analysis::{Advisor, Sums, Want};
use tomlquest_engine::game::{Culprit, Game, Scene, SeatId};
use tomlquest_engine::pack::KindId;

use crate::game::{Ending, follow};
use crate::sim::Run;
use crate::summary::describe;

/// Few is at most one game in so many.
const FEW: usize = 5;

/// The commonest end of the games, as it was in the first of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Downfall {
    /// What they were lost to, or were stuck trying to do.
    pub cause: String,
    /// Whether they were stuck.
    pub is_stuck: bool,
    /// How many.
    pub games: usize,
    /// The seed of the first.
    pub seed: u64,
    /// The id of the zone where that ended.
    pub zone: String,
    /// At what level.
    pub level: u32,
    /// And on what turn.
    pub turn: u32,
    /// The fight that it could not win, if that was it.
    pub fight: Option<Fight>,
}

/// The fields of the engine's [`Sums`], by ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`Sums` has them")]
pub struct Fight {
    pub foe: String,
    /// Whether these are of the best that can be had, and not of the bag as it was.
    pub is_at_best: bool,
    pub foe_hp: u32,
    pub weapons: Vec<String>,
    pub runs_out_at: Option<u64>,
    pub blows: u64,
    pub damage: u64,
    pub health: u32,
    pub healing: u64,
}

/// The monster that an ending is put down to.
pub(crate) fn foe_of(ending: Ending) -> Option<KindId> {
    match ending {
        Ending::Lost(culprit) => culprit.and_then(Culprit::thing),
        Ending::Stuck(Want::Overcome(kind)) => Some(kind),
        Ending::Won | Ending::Stuck(_) => None,
    }
}

/// The commonest ending that is no win, and the place in the run of its first game.
pub(crate) fn commonest_loss(run: &Run) -> Option<(Ending, usize, u32)> {
    let losses = run.tally.endings.iter().filter(|&(&it, _)| it != Ending::Won);
    losses.rev().max_by_key(|(_, it)| it.games).map(|(&ending, it)| (ending, it.games, it.first))
}

impl Downfall {
    pub(crate) fn of(run: &Run) -> Option<Self> {
        let (pack, tally) = (run.start.pack(), &run.tally);
        let is_rare = FEW * tally.games_that(|it| it == Ending::Won) <= tally.games;
        (is_rare && pack.teams.is_empty()).then(|| Self::of_commonest(run)).flatten()
    }

    pub(crate) fn of_commonest(run: &Run) -> Option<Self> {
        let (pack, (ending, games, first)) = (run.start.pack(), commonest_loss(run)?);
        let (seed, is_stuck) = (run.plan.seed(first), matches!(ending, Ending::Stuck(_)));
        let mut game = run.start.game(seed).ok()?;
        let mut last_calm = game.clone();
        let is_calm = |game: &Game| {
            let view = game.view(SeatId::FIRST);
            view.scene() == Scene::Explore && view.pursuers().next().is_none()
        };
        let played = follow(run.plan.bot, &mut game, |_, _, game| {
            if !is_stuck && is_calm(game) {
                last_calm = game.clone();
            }
        });
        let view = if is_stuck { &game } else { &last_calm }.view(SeatId::FIRST);
        let fight = foe_of(ending).and_then(|foe| {
            let best = is_stuck.then(|| Advisor::new(view).best_sums(view, foe)).flatten();
            let is_at_best = best.is_some();
            let Sums { foe_hp, weapons, runs_out_at, blows, damage, health, healing, .. } =
                best.or_else(|| Sums::as_things_stand(view, foe))?;
            let weapons = weapons.into_iter().map(|it| pack.items.key(it).to_owned()).collect();
            let foe = pack.kinds.key(foe).to_owned();
            Some(Fight {
                foe,
                is_at_best,
                foe_hp,
                weapons,
                runs_out_at,
                blows,
                damage,
                health,
                healing,
            })
        });
        let (cause, zone) = (describe(pack, ending), pack.zones.key(played.zone).to_owned());
        Some(Self {
            cause,
            is_stuck,
            games,
            seed,
            zone,
            level: played.level,
            turn: played.turns,
            fight,
        })
    }
}
