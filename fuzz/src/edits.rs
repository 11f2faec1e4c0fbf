//! Edits that leave text well formed, since nearly all of a fuzzer's own end at the first parser.

use std::ops::Range;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "5",
    "7",
    "12",
    "13",
    "31",
    "33",
    "100",
    "101",
    "255",
    "256",
    "1000",
    "1024",
    "32767",
    "65535",
    "65536",
    "1000000000",
    "2147483647",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "-1",
    "-100",
    "-2147483648",
];

/// Each run of bytes of one sort, but for any at the very start, which picks a target's mode.
fn runs(text: &[u8], is_inside: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    for run in text.chunk_by(|&one, &next| is_inside(one) == is_inside(next)) {
        found.extend((start > 0 && is_inside(run[0])).then_some(start..start + run.len()));
        start += run.len();
    }
    found
}

/// A text with one number, word, string or line replaced by another of its sort, or a line taken out.
pub fn edit(text: &[u8], seed: u64) -> Option<Vec<u8>> {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |bound: usize| dice.next_u32() as usize % bound.max(1);
    let sort = below(8);
    let parts = match sort {
        0..4 => runs(text, |byte| byte.is_ascii_digit()),
        4 => runs(text, |byte| byte.is_ascii_alphabetic() || b"-_".contains(&byte)),
        5 => runs(text, |byte| byte != b'"'),
        _ => runs(text, |byte| byte != b'\n'),
    };
    let (old, other) = (parts.get(below(parts.len()))?, parts.get(below(parts.len()))?);
    let new = match sort {
        0..3 => NUMBERS[below(NUMBERS.len())].as_bytes(),
        7 => &[],
        _ => &text[other.clone()],
    };
    Some([&text[..old.start], new, &text[old.end..]].concat())
}
