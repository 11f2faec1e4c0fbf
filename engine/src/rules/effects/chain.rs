//! How lists of effects that set each other off are run, so that a command's work has a bound.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::pack::{Asset, Consequence, Effect, ItemId, StatusId, ZoneId};
use crate::rules::{Cause, Rules};
use crate::state::{Event, SeatId};
use crate::world::ThingId;

/// The work of one effect. Looking at a tile or a record counts as 1.
const EFFECT: u64 = 16;
/// Past this much in one command, no list of effects sets another off.
const MOST_WORK: u64 = 100_000 * EFFECT;
/// Past this much, even a list that has begun gives only its rewards.
const MOST_WORK_IN_A_LIST: u64 = 8 * MOST_WORK;
/// A list that would begin deeper than this waits for the others, and so spares the stack.
const MOST_DEPTH: u32 = 48;

/// What the command under way has set off.
#[derive(Default)]
pub(crate) struct Chain<'a> {
    work: u64,
    depth: u32,
    has_run_away: bool,
    /// Most commands leave none, and then need not make and drop its lists.
    pub pending: Option<Box<Pending<'a>>>,
    /// The hit points that the last damage took.
    pub dealt: u32,
    /// Whether someone is answering a wound. That is not answered in its turn.
    pub is_retaliating: bool,
    /// Who has lost their last hit point, and may yet be healed.
    pub dying: Option<ThingId>,
    pub is_asleep: bool,
}

/// What is left for later in a command.
#[derive(Default)]
pub(crate) struct Pending<'a> {
    /// The statuses that take actions away, and whose bearers have not come to act since they got them.
    pub unfelt: Vec<(ThingId, StatusId)>,
    waiting: VecDeque<(SeatId, &'a [Effect], Cause)>,
    /// The zones that may have lost their last monster.
    pub thinned: BTreeSet<ZoneId>,
    /// The gifts that did not fit.
    pub owed: BTreeMap<(SeatId, ItemId), u32>,
}

impl<'a> Chain<'a> {
    pub fn later(&mut self) -> &mut Pending<'a> {
        self.pending.get_or_insert_default()
    }

    pub fn unfelt(&self) -> &[(ThingId, StatusId)] {
        self.pending.as_ref().map_or(&[], |it| &it.unfelt)
    }

    #[inline]
    pub fn take_owed(&mut self) -> Option<BTreeMap<(SeatId, ItemId), u32>> {
        Some(std::mem::take(&mut self.pending.as_mut()?.owed))
    }

    #[inline]
    pub fn add_work(&mut self, work: usize) {
        self.work = self.work.saturating_add(work as u64);
    }

    /// The deed with the creatures, the timers, and what follows each have their own share of a command's
    /// work. Else a crowded zone would stop the last two for good.
    #[inline]
    pub fn begin_share(&mut self) {
        self.work = 0;
    }

    /// Allows for the few effects of one more thing, where each of a zone's has its own.
    pub fn renew_share(&mut self) {
        self.work = self.work.saturating_sub(if self.depth <= 4 { 16 * EFFECT } else { 0 });
    }

    /// Whether nothing but a reward is worth any more work.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.work > MOST_WORK_IN_A_LIST
    }

    /// Whether what can wait for the next command should, to leave room for what cannot.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.work > MOST_WORK / 2
    }
}

impl<'a> Rules<'a> {
    pub fn apply(&mut self, effects: &'a [Effect], cause: Cause) {
        if self.chain.depth == 0 {
            self.run(effects, cause);
            self.finish_chain();
        } else if !(effects.is_empty() || self.runs_away()) {
            match self.chain.depth {
                MOST_DEPTH.. => self.chain.later().waiting.push_back((self.seat, effects, cause)),
                _ => self.run(effects, cause),
            }
        }
    }

    /// What a fallen foe leaves is given even when the command's work has run out.
    pub fn apply_spoils(&mut self, spoils: &'a [Effect], cause: Cause) {
        if self.chain.depth == 0 || !self.runs_away() {
            return self.apply(spoils, cause);
        }
        for effect in spoils {
            self.chain.add_work(1);
            if self.chain.is_spent() {
                break;
            } else if is_reward(effect) {
                self.run(std::slice::from_ref(effect), cause);
            }
        }
    }

    /// A list that has begun is finished, unless the game is.
    pub(super) fn run(&mut self, effects: &'a [Effect], mut cause: Cause) {
        self.chain.depth += 1;
        for effect in effects {
            if self.player().outcome.is_some() {
                break;
            }
            if self.chain.is_spent() && self.runs_away() && !is_reward(effect) {
                continue;
            }
            self.chain.work = self.chain.work.saturating_add(EFFECT);
            self.apply_one(effect, effects, cause);
            if effect
                .account()
                .any(|it| matches!(it, Consequence::Moves(_) | Consequence::Descends(_)))
            {
                cause.place = self.cause(self.actor()).place;
            }
        }
        self.chain.depth -= 1;
    }

    /// Whatever waited for the outermost list to end.
    pub fn finish_chain(&mut self) {
        if self.chain.pending.is_none() {
            return;
        }
        let mut cleared = BTreeSet::new();
        while self.chain.depth == 0 {
            if let Some((seat, effects, cause)) = self.chain.later().waiting.pop_front() {
                if !self.runs_away() {
                    self.as_seat(seat, |rules| rules.run(effects, cause));
                }
            } else if let Some(zone) = self.chain.later().thinned.pop_first() {
                // What clears a zone again by its own `on_clear` is a chain like any other.
                if cleared.insert(zone) || !self.runs_away() {
                    self.run_if_emptied(zone);
                }
            } else {
                break;
            }
        }
    }

    fn run_if_emptied(&mut self, zone: ZoneId) {
        let (world, mut cause) = (&self.state.world, self.cause(self.actor()));
        self.chain.add_work(world.count_things() / 8);
        if !world.has_monster(self.pack, zone) && !self.state.awaits_monster(self.pack, zone) {
            if cause.place.0 != zone {
                cause.place = (zone, self.situation().entrance(zone));
            }
            self.run(&self.pack[zone].on_clear, cause);
        }
    }

    /// The player is told the first time.
    fn runs_away(&mut self) -> bool {
        let is_too_much = self.chain.work > MOST_WORK;
        if is_too_much && !std::mem::replace(&mut self.chain.has_run_away, true) {
            self.tell(Event::Runaway);
        }
        is_too_much
    }
}

fn is_reward(effect: &Effect) -> bool {
    effect.account().all(|it| {
        matches!(it, Consequence::Gives(Asset::Item(_) | Asset::Xp, _) | Consequence::Wins)
    })
}
