//! Randomness that is the same on every machine.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::pack::{Amount, Draw, Id, Pack, Placeable, ZoneId};

/// Each purpose draws from its own stream, so that changing one leaves the others as they were.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Yields,
    Fights,
    Moves,
    Zone(ZoneId),
    /// Who has which role, unless the host brings a key of its own.
    Secrets,
    /// One go at a song.
    Chart(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dice {
    rng: ChaCha8Rng,
    /// On a copy that is tried: how they fall, and which parts of that have mattered.
    rigged: Option<(Rigging, Rigging)>,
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
            Stream::Chart(key) => (2 << 32) + u64::from(key),
            Stream::Zone(zone) => (1 << 32) + zone.index() as u64,
        });
        Self { rng, rigged: None }
    }

    /// One that no seed tells anything of.
    pub fn keyed(key: [u8; 32]) -> Self {
        Self { rng: ChaCha8Rng::from_seed(key), rigged: None }
    }

    /// Which stream it is, and how far it has been drawn from.
    pub fn position(&self) -> (u64, u128) {
        (self.rng.get_stream(), self.rng.get_word_pos())
    }

    pub fn resume(seed: u64, (stream, word): (u64, u128)) -> Self {
        let Self { mut rng, .. } = Self::new(seed, Stream::Yields);
        rng.set_stream(stream);
        rng.set_word_pos(word);
        Self { rng, rigged: None }
    }

    pub fn rig(&mut self, rigging: Rigging) {
        self.rigged = Some((rigging, Rigging::default()));
    }

    pub fn is_rigged(&self) -> bool {
        self.rigged.is_some()
    }

    /// The other riggings that could have made a difference, since it was rigged.
    pub fn asked(&self) -> Rigging {
        self.rigged.map(|(_, asked)| asked).unwrap_or_default()
    }

    pub fn bits(&mut self) -> u32 {
        self.rng.next_u32()
    }

    /// A number from 0 to `bound - 1`, each as likely (Lemire's method). Written here because
    /// `rand` may change its sampling between versions, and with it every recorded game.
    pub fn below(&mut self, bound: u32) -> u32 {
        if let Some((rigging, asked)) = &mut self.rigged {
            asked.pick = asked.pick.max(bound - 1);
            return rigging.pick % bound;
        }
        loop {
            let product = u64::from(self.bits()) * u64::from(bound);
            let fraction = product as u32;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// A fixed amount draws nothing.
    pub fn roll(&mut self, amount: Amount) -> u32 {
        match amount.high - amount.low {
            0 => amount.low,
            _ if let Some((rigging, asked)) = &mut self.rigged => {
                asked.rolls_high = true;
                if rigging.rolls_high { amount.high } else { amount.low }
            }
            spread => amount.low + self.below(spread + 1),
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
    pub fn member(&mut self, pack: &Pack, mut what: Placeable) -> Placeable {
        while let Placeable::Group(group) = what {
            let members = &pack.groups[group].members;
            let drawn = self.below(members[members.len() - 1].1);
            what = members[members.partition_point(|&(_, sum)| sum <= drawn)].0;
        }
        what
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        if let Some((rigging, asked)) = &mut self.rigged {
            asked.has_luck = true;
            return percent >= 100 || (percent > 0 && rigging.has_luck);
        }
        self.below(100) < percent
    }

    /// Takes a random element out.
    pub fn draw<T>(&mut self, pile: &mut Vec<T>) -> Option<T> {
        (!pile.is_empty()).then(|| pile.swap_remove(self.below(pile.len() as u32) as usize))
    }
}
