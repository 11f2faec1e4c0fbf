//! Chooses the values to try.

use super::race::Race;
use super::{Conflict, MOST_TIMES};
use crate::knob::Knob;
use crate::sim::SimError;

/// After so many rounds with no gain, the search ends.
const MOST_STALLS: u32 = 4;
const MOST_ROUNDS: usize = 40;
const MOST_HALVINGS: usize = 30;
/// The values that are scattered over the ranges at once, for each key.
const SCATTERED: usize = 6;
const PRIMES: [usize; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// The digits of a number in a base, mirrored after the point. Counting so fills a range ever more finely (Halton).
fn mirrored(number: usize, base: usize) -> f64 {
    if number == 0 {
        0.0
    } else {
        ((number % base) as f64 + mirrored(number / base, base)) / base as f64
    }
}

fn with(values: &[i64], knob: usize, value: i64) -> Vec<i64> {
    let mut values = values.to_vec();
    values[knob] = value;
    values
}

impl Race<'_> {
    /// The values in the pack, as far as the ranges allow.
    fn origin(&self) -> Vec<i64> {
        self.knobs()
            .iter()
            .map(|it| it.now().map_or(it.at_share(0.5), |now| now.clamp(it.low, it.high)))
            .collect()
    }

    fn tell(&self, what: &str) {
        self.lab.progress.expect(what, self.budget.saturating_sub(self.games));
    }

    /// The best values for some of the targets, within so many more games. One that `is_surer` begins with the most games.
    pub fn search(
        &mut self,
        wanted: Vec<usize>,
        games: u64,
        is_surer: bool,
    ) -> Result<usize, SimError> {
        let runs = self.plan.runs.get();
        let is_whole = wanted.len() == self.targets().len();
        let most = runs.saturating_mul(if is_surer {
            MOST_TIMES
        } else if is_whole {
            MOST_TIMES / 2
        } else {
            1
        });
        (self.wanted, self.budget, self.cap) =
            (wanted, self.games + games, if is_surer { most } else { runs.div_ceil(2) });
        self.tell(if is_whole { "searching" } else { "looking for a conflict" });
        let origin = self.enter(self.origin())?;
        if !is_surer && self.will_do_as_it_is(origin, most)? {
            return Ok(origin);
        }
        self.try_each_key_alone(origin)?;
        let (mut best, mut reach, mut stalls) = (self.best()?, 0.25, 0);
        for _ in 0..MOST_ROUNDS {
            if self.is_spent() {
                break;
            }
            let miss = self.miss(best, |_| 0.0);
            if miss > 0.0 {
                self.get_nearer(best, reach)?
            } else {
                self.change_less(best, reach)?
            }
            let (before, next) = (self.score(best), self.best()?);
            let is_gain = self.score(next) < 0.85 * before;
            best = next;
            if is_gain {
                continue;
            }
            // What is left may be luck, which only more games can tell.
            let is_near = self.miss(best, |_| 1.0) == 0.0;
            if is_near && self.cap < most {
                self.cap = self.cap.saturating_mul(2).min(most);
            } else if self.miss(best, |_| 0.0) == 0.0 || stalls == MOST_STALLS {
                break;
            } else {
                (reach, stalls) = (reach / 2.0, stalls + 1);
                (!is_near).then(|| self.scatter(stalls as usize)).transpose()?;
            }
            best = self.best()?;
        }
        // The answer has all its games, whatever is left.
        (self.cap, self.budget) = (self.cap.max(runs), self.games + u64::from(most) * 2);
        self.best()
    }

    /// Whether the pack meets the targets unchanged, and with a little to spare where they are single values.
    fn will_do_as_it_is(&mut self, origin: usize, most: u32) -> Result<bool, SimError> {
        let cap = std::mem::replace(&mut self.cap, most);
        let is_hopeful = |this: &Self, luck: f64| {
            this.wanted.iter().all(|&nth| {
                let target = &this.targets()[nth];
                let slack = if target.is_single() { target.unit() / 2.0 } else { 0.0 };
                this.reading(origin, nth).filter(|it| !it.is_decided_by_stuck_games).is_some_and(
                    |it| {
                        let doubt = if luck > 0.0 { luck * it.error() } else { 0.0 };
                        it.value.is_some_and(|value| {
                            crate::Target::excess(value, target.bounds).abs() <= slack + doubt
                        })
                    },
                )
            })
        };
        loop {
            let open = Vec::from_iter(
                self.wanted.iter().copied().filter(|&nth| self.is_open(origin, nth)),
            );
            if open.is_empty() || !is_hopeful(self, 2.0) {
                self.cap = cap;
                return Ok(is_hopeful(self, 0.0));
            }
            self.play_more(origin, &open)?;
        }
    }

    /// Each key goes to its ends, and then back towards where a target was crossed.
    fn try_each_key_alone(&mut self, origin: usize) -> Result<(), SimError> {
        for (nth, knob) in self.knobs().iter().enumerate() {
            for end in [knob.low, knob.high] {
                let end = self.enter(with(self.values(origin), nth, end))?;
                self.wanted
                    .clone()
                    .into_iter()
                    .try_for_each(|target| self.bisect([origin, end], target))?;
            }
        }
        (self.knobs().len() > 1 && self.wanted.len() > 1)
            .then(|| self.scatter(0))
            .transpose()
            .map(drop)
    }

    fn scatter(&mut self, batch: usize) -> Result<(), SimError> {
        // One key gets 32 values in four batches.
        let count = (SCATTERED * self.knobs().len()).clamp(8, 36);
        let first =
            1 + count * if self.knobs().len() == 1 { batch.saturating_sub(1) } else { batch };
        for number in first..first + count {
            let share = |nth: usize| {
                mirrored(number + 17 * (nth / PRIMES.len()), PRIMES[nth % PRIMES.len()])
            };
            self.enter(
                self.knobs().iter().enumerate().map(|(nth, it)| it.at_share(share(nth))).collect(),
            )?;
        }
        Ok(())
    }

    /// Which side of its aim a result is on.
    fn side(&self, id: usize, target: usize) -> Option<bool> {
        self.excess(id, target).filter(|&it| it != 0.0).map(|it| it > 0.0)
    }

    /// Halves the line between two sets of values that are on either side of a target, or of which one has no result.
    fn bisect(&mut self, mut ends: [usize; 2], target: usize) -> Result<(), SimError> {
        let Some(side) = self.side(ends[0], target) else { return Ok(()) };
        if self.side(ends[1], target) == Some(side) {
            return Ok(());
        }
        // Past a few halvings towards no result, there is only the edge of that to find.
        let is_blind = self.excess(ends[1], target).is_none();
        for _ in 0..if is_blind { 3 } else { MOST_HALVINGS } {
            let middle = Vec::from_iter(
                self.values(ends[0])
                    .iter()
                    .zip(self.values(ends[1]))
                    .map(|(&one, &other)| one.midpoint(other)),
            );
            if self.is_spent() || ends.iter().any(|&end| self.values(end) == middle) {
                break;
            }
            let middle = self.enter(middle)?;
            let is_unsure = |this: &Self| {
                let error = this.reading(middle, target).map_or(0.0, |it| it.error());
                this.excess(middle, target).is_some_and(|it| it.abs() <= error)
            };
            while is_unsure(self)
                && self.is_open(middle, target)
                && self.reading(middle, target).is_some_and(|it| it.games < 64)
            {
                self.play_more(middle, &[target])?;
            }
            if is_unsure(self) {
                break;
            }
            ends[usize::from(self.side(middle, target) != Some(side))] = middle;
        }
        Ok(())
    }

    pub fn distance(&self, one: usize, other: usize) -> f64 {
        let gap = |(knob, (&one, &other)): (&Knob, (&i64, &i64))| {
            (knob.share_of(one) - knob.share_of(other)).powi(2)
        };
        self.knobs()
            .iter()
            .zip(self.values(one).iter().zip(self.values(other)))
            .map(gap)
            .sum::<f64>()
            .sqrt()
    }

    fn get_nearer(&mut self, best: usize, reach: f64) -> Result<(), SimError> {
        for reach in [reach * 2.0, reach / 2.0] {
            self.enter(self.guess(best, reach))?;
        }
        for (nth, knob) in self.knobs().iter().enumerate() {
            let (value, step) =
                (self.values(best)[nth], ((reach * (knob.high - knob.low) as f64) as i64).max(1));
            for value in [value - step, value + step] {
                self.enter(with(self.values(best), nth, value.clamp(knob.low, knob.high)))?;
            }
        }
        for target in self.wanted.clone() {
            let Some(side) = self.side(best, target) else { continue };
            let beyond = self.all().filter(|&id| {
                self.excess(id, target).is_some() && self.side(id, target) != Some(side)
            });
            let nearest = beyond.min_by(|&one, &other| {
                self.distance(best, one).total_cmp(&self.distance(best, other))
            });
            nearest.map_or(Ok(()), |nearest| self.bisect([best, nearest], target))?;
        }
        Ok(())
    }

    /// Takes each key back as far towards its value in the pack as the targets allow.
    fn change_less(&mut self, mut best: usize, reach: f64) -> Result<(), SimError> {
        let origin = self.origin();
        for reach in [1.0, reach].into_iter().filter(|_| origin.len() > 1) {
            self.enter(self.guess(best, reach))?;
        }
        for (nth, &own) in origin.iter().enumerate() {
            self.enter(with(self.values(best), nth, own))?;
        }
        best = self.best()?;
        for (nth, &own) in origin.iter().enumerate() {
            let mut too_far = own;
            for _ in 0..MOST_HALVINGS {
                let value = self.values(best)[nth];
                // Where results are noisy, a little less change would only be luck.
                let is_noisy = self
                    .wanted
                    .iter()
                    .any(|&it| self.reading(best, it).is_some_and(|it| it.is_noisy()));
                if self.is_spent()
                    || (value - too_far).abs()
                        <= if is_noisy { (value - own).abs() / 6 } else { 0 }.max(1)
                {
                    break;
                }
                let tried = self.enter(with(self.values(best), nth, value.midpoint(too_far)))?;
                match self.best()? {
                    next if next == best => too_far = self.values(tried)[nth],
                    next => best = next,
                }
            }
        }
        Ok(())
    }

    fn can_meet(&mut self, wanted: Vec<usize>, games: u64) -> Result<(bool, usize), SimError> {
        let best = self.search(wanted, games, false)?;
        let is_met = |&nth: &usize| {
            self.reading(best, nth).is_some_and(|it| self.targets()[nth].is_met_by(it))
        };
        Ok((self.wanted.iter().all(is_met), best))
    }

    /// Searches for each target alone, and then for those that the nearest values miss with each other one.
    pub fn conflicts(&mut self, nearest: usize, games: u64) -> Result<Vec<Conflict>, SimError> {
        let all = Vec::from_iter(0..self.targets().len());
        let is_missed = |&nth: &usize| {
            !self.reading(nearest, nth).is_some_and(|it| self.targets()[nth].is_met_by(it))
        };
        let missed = Vec::from_iter(all.iter().copied().filter(is_missed));
        let alone = match all[..] {
            [_] => vec![(false, nearest)],
            _ => {
                all.iter().map(|&nth| self.can_meet(vec![nth], games)).collect::<Result<_, _>>()?
            }
        };
        let mut sets =
            Vec::from_iter(all.iter().filter(|&&nth| !alone[nth].0).map(|&nth| vec![nth]));
        let in_reach = Vec::from_iter(all.iter().copied().filter(|&nth| alone[nth].0));
        for (place, &one) in in_reach.iter().enumerate() {
            for &other in in_reach[place + 1..]
                .iter()
                .filter(|other| missed.contains(&one) || missed.contains(other))
            {
                if all.len() == 2 || !self.can_meet(vec![one, other], games)?.0 {
                    sets.push(vec![one, other]);
                }
            }
        }
        sets.extend(sets.is_empty().then_some(all));
        let conflict = |targets: Vec<usize>| Conflict {
            alone: targets.iter().filter_map(|&nth| self.trial(alone[nth].1)).collect(),
            targets,
        };
        Ok(sets.into_iter().map(conflict).collect())
    }
}
