//! Randomness that is the same on every machine.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::pack::{Amount, Draw, Group, Id, Pack, Placeable, ZoneId};

/// Each purpose draws from its own stream, so that changing one leaves the others as they were.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Yields,
    Fights,
    Moves,
    Zone(ZoneId),
    /// Who has which role, unless the host brings a key of its own.
    Secrets,
    /// What each item that is not known looks like.
    Guises,
    /// One go at a song.
    Chart(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dice {
    rng: ChaCha8Rng,
    /// On a copy that is tried.
    fixed: Option<Fixed>,
}

/// How dice fall that are not left to chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fixed {
    /// At extremes, with the parts of the rigging that have mattered.
    Rigged(Rigging, Rigging),
    /// As a planner assumes, and whether that has mattered.
    Slanted(Slant, bool),
    /// Each draw is the next digit of a number, so that counting goes through every way that they can fall.
    Counted {
        digits: u64,
        /// The product of the draws' bounds.
        ways: u64,
    },
}

/// What is assumed of dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slant {
    /// How amounts fall for the player: 100 for the worst, 0 for the mean, -100 for the best.
    pub pessimism: i32,
    /// Whether what has a chance happens, unless that is rolled.
    pub has_luck: Option<bool>,
}

/// How dice fall, when a copy of a game is tried with extreme luck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rigging {
    /// Whether each amount is at its most, or else at its least.
    pub rolls_high: bool,
    /// Whether all that has a chance happens, or else nothing that is not sure.
    pub has_luck: bool,
    /// Which option each draw gives.
    pub pick: u32,
}

impl Rigging {
    pub fn or(self, other: Self) -> Self {
        Self {
            rolls_high: self.rolls_high || other.rolls_high,
            has_luck: self.has_luck || other.has_luck,
            pick: self.pick.max(other.pick),
        }
    }

    pub fn is_within(self, other: Self) -> bool {
        self.or(other) == other
    }
}

impl Dice {
    pub fn new(seed: u64, stream: Stream) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(match stream {
            Stream::Yields => 0,
            Stream::Fights => 1,
            Stream::Moves => 2,
            Stream::Secrets => 3,
            Stream::Guises => 4,
            Stream::Chart(key) => (2 << 32) + u64::from(key),
            Stream::Zone(zone) => (1 << 32) + zone.index() as u64,
        });
        Self { rng, fixed: None }
    }

    /// One that no seed tells anything of.
    pub fn keyed(key: [u8; 32]) -> Self {
        Self { rng: ChaCha8Rng::from_seed(key), fixed: None }
    }

    /// Which stream it is, and how far it has been drawn from.
    pub fn position(&self) -> (u64, u128) {
        (self.rng.get_stream(), self.rng.get_word_pos())
    }

    pub fn resume(seed: u64, (stream, word): (u64, u128)) -> Self {
        let Self { mut rng, .. } = Self::new(seed, Stream::Yields);
        rng.set_stream(stream);
        rng.set_word_pos(word);
        Self { rng, fixed: None }
    }

    pub fn rig(&mut self, rigging: Rigging) {
        self.fixed = Some(Fixed::Rigged(rigging, Rigging::default()));
    }

    pub fn is_fair(&self) -> bool {
        self.fixed.is_none()
    }

    pub fn is_counted(&self) -> bool {
        matches!(self.fixed, Some(Fixed::Counted { .. }))
    }

    pub fn is_rigged(&self) -> bool {
        matches!(self.fixed, Some(Fixed::Rigged(..)))
    }

    /// The other riggings that could have made a difference, since it was rigged.
    pub fn asked(&self) -> Rigging {
        if let Some(Fixed::Rigged(_, asked)) = self.fixed { asked } else { Rigging::default() }
    }

    /// With none, they are fair again.
    pub fn slant(&mut self, slant: Option<Slant>) {
        self.fixed = slant.map(|slant| Fixed::Slanted(slant, false));
    }

    pub fn has_slant_mattered(&self) -> bool {
        matches!(self.fixed, Some(Fixed::Slanted(_, true)))
    }

    /// Has them fall in one of the ways that they can, counted from 0.
    pub fn fall_in_way(&mut self, way: u64) {
        self.fixed = Some(Fixed::Counted { digits: way, ways: 1 });
    }

    /// Makes them fair again, and says how many ways the draws since `fall_in_way` could have fallen in.
    pub fn count_ways(&mut self) -> u64 {
        if let Some(Fixed::Counted { ways, .. }) = self.fixed.take() { ways } else { 1 }
    }

    /// Whether the player is taken to have no luck at all.
    pub fn is_against_player(&mut self) -> bool {
        match &mut self.fixed {
            Some(Fixed::Slanted(slant, has_mattered)) => {
                *has_mattered = true;
                slant.pessimism >= 100
            }
            fixed => matches!(fixed, Some(Fixed::Rigged(..))),
        }
    }

    pub fn bits(&mut self) -> u32 {
        self.rng.next_u32()
    }

    /// A number from 0 to `bound - 1`, each as likely (Lemire's method). Written here because
    /// `rand` may change its sampling between versions, and with it every recorded game.
    pub fn below(&mut self, bound: u32) -> u32 {
        match &mut self.fixed {
            Some(Fixed::Rigged(rigging, asked)) => {
                asked.pick = asked.pick.max(bound - 1);
                return rigging.pick % bound;
            }
            Some(Fixed::Counted { digits, ways }) => {
                let digit = *digits % u64::from(bound);
                (*digits, *ways) = (*digits / u64::from(bound), ways.saturating_mul(bound.into()));
                return digit as u32;
            }
            Some(Fixed::Slanted(..)) | None => {}
        }
        loop {
            let product = u64::from(self.bits()) * u64::from(bound);
            let fraction = product as u32;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// A number from `low` to `high`, each as likely. If they are the same it draws nothing.
    #[inline]
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let step = match high.abs_diff(low) {
            0 => 0,
            spread if spread < u32::MAX.into() => self.below(spread as u32 + 1).into(),
            spread => ((u128::from(self.rng.next_u64()) * (u128::from(spread) + 1)) >> 64) as u64,
        };
        low.saturating_add_unsigned(step)
    }

    /// The position of one of some weights, unless all are 0. Dice that go through the options heed no weight.
    pub fn by_weight(&mut self, weights: &[u32]) -> Option<usize> {
        let is_even = self.is_rigged() || self.is_counted();
        let weights =
            weights.iter().map(|&weight| i64::from(if is_even { weight.min(1) } else { weight }));
        let mut left = self.between(1, Some(weights.clone().sum()).filter(|&total| total > 0)?);
        weights.into_iter().position(|weight| {
            left -= weight;
            left <= 0
        })
    }

    /// A fixed amount draws nothing.
    pub fn roll(&mut self, amount: Amount) -> u32 {
        match (amount.high - amount.low, &mut self.fixed) {
            (0, _) => amount.low,
            (_, Some(Fixed::Rigged(rigging, asked))) => {
                asked.rolls_high = true;
                if rigging.rolls_high { amount.high } else { amount.low }
            }
            (_, Some(Fixed::Slanted(slant, has_mattered))) => {
                *has_mattered = true;
                amount.at_luck(-slant.pessimism)
            }
            (spread, _) => amount.low + self.below(spread + 1),
        }
    }

    /// The same, for an amount that the player would rather have low.
    pub fn roll_against_player(&mut self, amount: Amount) -> u32 {
        match self.fixed {
            Some(Fixed::Rigged(..)) => amount.high,
            Some(Fixed::Slanted(slant, _)) if amount.is_skewed() => {
                self.roll(amount);
                amount.at_luck(slant.pessimism)
            }
            Some(Fixed::Slanted(..)) => amount.high - (self.roll(amount) - amount.low),
            Some(Fixed::Counted { .. }) | None => self.roll(amount),
        }
    }

    /// One that is sure to come draws no more than its amount would.
    pub fn roll_rare(&mut self, draw: Draw) -> u32 {
        if draw.chance_percent >= 100 || self.chance(draw.chance_percent) {
            self.roll(draw.count)
        } else {
            0
        }
    }

    /// A member of a group by weight, and anything else as it is.
    pub fn member(&mut self, pack: &Pack, mut what: Placeable, depth: u32) -> Placeable {
        while let Placeable::Group(group) = what {
            let Group { members, weights, .. } = &pack.groups[group];
            let weights =
                Vec::from_iter(weights.iter().map(|&it| self.at_depth(pack, it, depth).low));
            // Where all of them come to 0, each is as likely.
            if let Some(drawn) = self.by_weight(&weights) {
                what = members[drawn].0;
                continue;
            }
            let drawn = self.below(members[members.len() - 1].1);
            what = members[members.partition_point(|&(_, sum)| sum <= drawn)].0;
        }
        what
    }

    /// Rolls a formula that reads nothing else.
    pub fn at_depth(&mut self, pack: &Pack, amount: Amount, depth: u32) -> Amount {
        let value = |id| {
            pack.formulas.value(id, &|_| depth.into(), &mut |low, high| self.between(low, high))
        };
        amount.formula.map(value).map_or(amount, |value| Amount::exactly(amount.within(value)))
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        let is_in_doubt = (1..100).contains(&percent);
        match &mut self.fixed {
            Some(Fixed::Rigged(rigging, asked)) => {
                asked.has_luck = true;
                percent >= 100 || (percent > 0 && rigging.has_luck)
            }
            Some(_) if !is_in_doubt => percent > 0,
            Some(Fixed::Slanted(slant, has_mattered)) => {
                *has_mattered = true;
                slant.has_luck.unwrap_or_else(|| self.below(100) < percent)
            }
            Some(Fixed::Counted { .. }) => self.below(2) == 1,
            None => self.below(100) < percent,
        }
    }

    /// Takes a random element out.
    pub fn draw<T>(&mut self, pile: &mut Vec<T>) -> Option<T> {
        (!pile.is_empty()).then(|| pile.swap_remove(self.below(pile.len() as u32) as usize))
    }
}
