//! Every fault of a pack at each of its difficulties, and whether it can be won.

use tomlquest_bots::Temperament;
use tomlquest_engine::analysis::{Winnability, examine};
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Draft, Loaded, Pack, USUAL_DIFFICULTY};
use tomlquest_engine::source::{Diagnostic, Diagnostics, Severity};

use crate::balance::faults_of_targets;
use crate::game::{Budget, Ending, play_for};
use crate::solve::{Cost, solve_briefly};
use crate::summary::describe;

/// The bot gets this many seeds, and on each so many commands divided by the pack's size.
const SEEDS: u64 = 3;
const EFFORT: u64 = 6_000_000;
/// And in all its games so much work.
const WORK: u64 = 2_000_000;
/// With fewer commands than this, or more tiles, it is not worth trying.
const LEAST_COMMANDS: u64 = 2000;
const MOST_TILES: usize = 300_000;
/// A pack of no more tiles and records than these is searched, for so many moves.
const SMALL_TILES: usize = 2000;
const SMALL_SIZE: u64 = 200;
const SEARCHED_MOVES: u64 = 20_000;

/// Whether a pack can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It can: the bot did so.
    #[non_exhaustive]
    Winnable {
        /// On this seed.
        seed: u64,
        /// In so many turns.
        turns: u64,
        /// Whether it was a search of every way that did so instead.
        is_by_search: bool,
    },
    /// Nothing rules it out, and the bot did not win.
    NotWon,
    /// Nothing rules it out, and the bot has not tried: it is too large, or it is another difficulty.
    Untried,
    /// It cannot, on any seed.
    Unwinnable,
    /// It has no win.
    Sandbox,
    /// It does not load, or its world cannot be made.
    Broken,
}

impl Verdict {
    /// What it means, unless the faults say it all.
    pub fn sentence(self) -> Option<String> {
        Some(match self {
            Self::Winnable { seed, turns, is_by_search } => {
                let who = if is_by_search { "the bot did not, but `solve`" } else { "the bot" };
                format!("It can be won: {who} did so on seed {seed}, by turn {turns}.")
            }
            Self::Unwinnable => "It cannot be won, on any seed.".to_owned(),
            Self::Sandbox => "It is a sandbox, with nothing to win.".to_owned(),
            Self::NotWon => "There is no telling whether it can be won.".to_owned(),
            Self::Untried => {
                "Nothing rules out a win, but the bot has not tried: `tomlquest sim` has it do so."
                    .to_owned()
            }
            Self::Broken => return None,
        })
    }
}

/// What `check` found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked {
    /// Each fault, once.
    pub faults: Diagnostics,
    /// The id of each difficulty that was checked, with its verdict.
    pub verdicts: Vec<(String, Verdict)>,
    /// The pack at the first of them, if it loads.
    pub loaded: Option<Loaded>,
}

/// Checks a pack at one difficulty, or else at each. The bot tries only that one, or the usual one.
pub fn check(draft: Result<Draft, Diagnostics>, difficulty: Option<&str>) -> Checked {
    let own = difficulty.unwrap_or(USUAL_DIFFICULTY).to_owned();
    let draft = match draft {
        Ok(draft) => draft,
        Err(faults) => {
            return Checked { faults, verdicts: vec![(own, Verdict::Broken)], loaded: None };
        }
    };
    let others: Vec<String> = draft
        .difficulties()
        .filter(|&id| id != own && difficulty.is_none())
        .map(str::to_owned)
        .collect();
    let copy = (!others.is_empty()).then(|| draft.clone());
    let loaded = draft.compile(difficulty);
    let ids = &others;
    let judge_others = move || {
        let each = |id: &String| Some(judge(&copy.clone()?.compile(Some(id)), false));
        Vec::from_iter(ids.iter().filter_map(each))
    };
    let ((mut faults, verdict), mut judged) = match others.is_empty() {
        true => (judge(&loaded, true), Vec::new()),
        false => rayon::join(|| judge(&loaded, true), judge_others),
    };
    // The pack's own errors come first: a difficulty may only echo them.
    judged.retain(|_| verdict != Verdict::Broken);
    let mut verdicts = vec![(own, verdict)];
    for (id, (found, verdict)) in others.into_iter().zip(judged) {
        let mut new: Vec<_> =
            found.iter().filter(|fault| !faults.contains(fault)).cloned().collect();
        new.iter_mut().for_each(|fault| {
            fault.message = format!("at the difficulty `{id}`, {}", fault.message)
        });
        faults.extend(new);
        verdicts.push((id, verdict));
    }
    Checked { faults, verdicts, loaded: loaded.ok() }
}

/// The faults of a pack at one difficulty that take no play to find.
pub fn check_quickly(loaded: &Result<Loaded, Diagnostics>) -> (Diagnostics, Verdict) {
    judge(loaded, false)
}

fn judge(loaded: &Result<Loaded, Diagnostics>, has_bot_try: bool) -> (Diagnostics, Verdict) {
    let loaded = match loaded {
        Ok(loaded) => loaded,
        Err(faults) => return (faults.clone(), Verdict::Broken),
    };
    let (examination, mut faults) = (examine(loaded), loaded.warnings.clone());
    faults.extend(examination.faults.iter().chain(&*loaded.missing_codes()).cloned());
    let verdict = match examination.winnability {
        Winnability::Unwinnable => Verdict::Unwinnable,
        _ if faults.has_errors() => Verdict::Broken,
        Winnability::Sandbox => Verdict::Sandbox,
        _ if !has_bot_try => Verdict::Untried,
        _ => {
            let (verdict, warnings) = try_out(loaded);
            faults.extend(warnings.iter().cloned());
            verdict
        }
    };
    // They stop no game, so the verdict stands.
    let strictly = |fault: &Diagnostic| {
        let mut fault = fault.clone();
        fault.severity = if fault.is_idle_key { Severity::Error } else { fault.severity };
        fault
    };
    let mut all = Diagnostics::default();
    all.extend(faults.iter().map(strictly));
    all.extend(faults_of_targets(loaded).iter().flat_map(|it| it.iter()).cloned());
    (all, verdict)
}

/// The bot plays, and a small pack is searched briefly.
fn try_out(loaded: &Loaded) -> (Verdict, Diagnostics) {
    let (pack, played) = (&loaded.pack, try_to_win(loaded));
    let tiles: usize = pack.zones.iter().map(|(_, zone)| zone.size.area()).sum();
    let is_small = tiles <= SMALL_TILES && size(pack) <= SMALL_SIZE && pack.clock.is_none();
    let seed = if let Ok(Verdict::Winnable { seed, .. }) = played { seed } else { 0 };
    let game = is_small.then(|| Game::new(pack.clone(), seed).ok()).flatten();
    let answer = game.map(|game| solve_briefly(&game, SEARCHED_MOVES)).unwrap_or_default();
    let warning = |message: &str, help: &str| loaded.tables.warning_at("pack", message, help);
    let verdict = match (played, answer.win) {
        (Ok(verdict), _) => verdict,
        (Err(_), Some(win)) => Verdict::Winnable { seed, turns: win.turns, is_by_search: true },
        (Err(how), None) if answer.is_exhaustive => {
            let message = format!(
                "the game cannot be won on seed {seed}, whatever the dice do: every way was tried, and the bot {how}"
            );
            return (
                Verdict::NotWon,
                warning(
                    &message,
                    "`tomlquest sim` says where the bot stood, and tries other seeds",
                ),
            );
        }
        (Err(how), None) => {
            let message = format!(
                "there is no telling whether the game can be won: nothing rules it out, but the bot {how}"
            );
            return (
                Verdict::NotWon,
                warning(
                    &message,
                    "`tomlquest solve` searches every way, and `tomlquest sim` tries more seeds",
                ),
            );
        }
    };
    // To lose health or time is part of any game.
    let (mut warnings, has_way_back) =
        (Diagnostics::default(), pack.player.can_undo || pack.player.can_restart);
    for trap in answer.traps.iter().filter(|trap| trap.cost == Cost::Choice && !has_way_back) {
        let message = format!(
            "there is a trap: the game can no longer be won after this. {}",
            trap.way.join(" ")
        );
        let help = format!(
            "if that is not meant, give the player a way back; `tomlquest solve --traps --seed {seed}` looks for more"
        );
        warnings.extend(warning(&message, &help).iter().cloned());
    }
    (verdict, warnings)
}

fn size(pack: &Pack) -> u64 {
    (50 + pack.items.len() + pack.recipes.len() + pack.kinds.len() + pack.zones.len()) as u64
}

/// If it fails, how the last game ended, as words that follow "the bot".
fn try_to_win(loaded: &Loaded) -> Result<Verdict, String> {
    let (pack, commands) = (&loaded.pack, EFFORT / size(&loaded.pack));
    if commands < LEAST_COMMANDS
        || pack.zones.iter().map(|(_, zone)| zone.size.area()).sum::<usize>() > MOST_TILES
    {
        return Ok(Verdict::Untried);
    }
    // In a showdown the first seat's luck is in the deal.
    let seeds = if pack.showdown.is_some() { 4 * SEEDS } else { SEEDS };
    let mut work = WORK;
    let mut how = "had no world to play in".to_owned();
    for (seed, mut game) in
        (0..seeds).filter_map(|seed| Some((seed, Game::new(pack.clone(), seed).ok()?)))
    {
        let budget = Budget { commands, work, until: None };
        let (played, _) = play_for(Temperament::Careful, &mut game, budget, |_| {});
        let (cause, zone) = (describe(pack, played.ending), pack.zones.key(played.zone));
        let ended = match played.ending {
            Ending::Won => {
                return Ok(Verdict::Winnable {
                    seed,
                    turns: played.turns.into(),
                    is_by_search: false,
                });
            }
            Ending::Lost(None) => "lost".to_owned(),
            Ending::Lost(_) => format!("lost to {cause}"),
            Ending::Stuck(_) => format!("was stuck trying to {cause}"),
        };
        let games = if seed == 0 {
            "did not win a game: it".to_owned()
        } else {
            format!("won none of {} games: in the last it", seed + 1)
        };
        how = format!("{games} {ended}, at level {} in {zone}", played.level);
        work = work.saturating_sub(played.work);
        if work == 0 {
            break;
        }
    }
    Err(how)
}
