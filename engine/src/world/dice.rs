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
pub(crate) struct Dice(ChaCha8Rng);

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
        Self(rng)
    }

    /// One that no seed tells anything of.
    pub fn keyed(key: [u8; 32]) -> Self {
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Which stream it is, and how far it has been drawn from.
    pub fn position(&self) -> (u64, u128) {
        (self.0.get_stream(), self.0.get_word_pos())
    }

    pub fn resume(seed: u64, (stream, word): (u64, u128)) -> Self {
        let Self(mut rng) = Self::new(seed, Stream::Yields);
        rng.set_stream(stream);
        rng.set_word_pos(word);
        Self(rng)
    }

    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number from 0 to `bound - 1`, each as likely (Lemire's method). Written here because
    /// `rand` may change its sampling between versions, and with it every recorded game.
    pub fn below(&mut self, bound: u32) -> u32 {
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
        self.below(100) < percent
    }

    /// Takes a random element out.
    pub fn draw<T>(&mut self, pile: &mut Vec<T>) -> Option<T> {
        (!pile.is_empty()).then(|| pile.swap_remove(self.below(pile.len() as u32) as usize))
    }
}
