//! Guesses at better values, from how each result slopes round the best so far.

use super::race::{Race, loss};
use crate::knob::Knob;
use crate::target::Target;

/// Keeps a slope near 0 where nothing has been tried along a key.
const RIDGE: f64 = 1e-4;
const SWEEPS: usize = 60;

/// A result on a scale where it changes about evenly: a share by its odds, and any other by its ratio.
fn straightened(value: f64, full: Option<f64>) -> f64 {
    full.map_or(value.ln_1p(), |full| {
        let share = (value / full).clamp(0.015, 0.985);
        (share / (1.0 - share)).ln()
    })
}

fn bent(value: f64, full: Option<f64>) -> f64 {
    full.map_or(value.exp_m1(), |full| full / (1.0 + (-value).exp()))
}

/// A step from the best, what it changed, and how much it counts.
struct Seen {
    step: Vec<f64>,
    rise: f64,
    weight: f64,
}

/// Weighted least squares, one key at a time.
fn fit(keys: usize, mut seen: Vec<Seen>) -> Vec<f64> {
    let (mut slopes, total) = (vec![0.0; keys], seen.iter().map(|it| it.weight).sum::<f64>());
    for key in (0..keys).cycle().take(keys * SWEEPS) {
        let (pull, mass) = seen.iter().fold((0.0, 0.0), |(pull, mass), it| {
            (pull + it.weight * it.step[key] * it.rise, mass + it.weight * it.step[key].powi(2))
        });
        let ridge = RIDGE * total + f64::MIN_POSITIVE;
        let change = (pull - ridge * slopes[key]) / (mass + ridge);
        slopes[key] += change;
        seen.iter_mut().for_each(|it| it.rise -= change * it.step[key]);
    }
    slopes
}

impl Race<'_> {
    fn step(&self, from: usize, to: &[i64]) -> Vec<f64> {
        let gap =
            |(knob, (&from, &to)): (&Knob, (&i64, &i64))| knob.share_of(to) - knob.share_of(from);
        self.knobs().iter().zip(self.values(from).iter().zip(to)).map(gap).collect()
    }

    /// A target's straightened result at the best, and its slope along each key. Near values and many games count most.
    fn slopes(&self, best: usize, target: usize, reach: f64) -> Option<(f64, Vec<f64>)> {
        let full = self.targets()[target].metric.full();
        let level = |id| Some(straightened(self.reading(id, target)?.value?, full));
        let base = level(best)?;
        let seen = self.all().filter(|&id| id != best).filter_map(|id| {
            let nearness =
                (reach.clamp(0.1, 0.3).powi(2) + self.distance(best, id).powi(2)).powi(-2);
            let weight = nearness * self.reading(id, target)?.games.min(200) as f64;
            Some(Seen { step: self.step(best, self.values(id)), rise: level(id)? - base, weight })
        });
        Some((base, fit(self.knobs().len(), seen.collect())))
    }

    /// The values within a share of each range that would score best, if the slopes held.
    pub fn guess(&self, best: usize, reach: f64) -> Vec<i64> {
        let (knobs, centre) = (self.knobs(), self.values(best));
        let models = Vec::from_iter(self.wanted.iter().filter_map(|&nth| {
            Some((
                &self.targets()[nth],
                self.aim(best, nth),
                self.reading(best, nth)?.value?,
                self.slopes(best, nth, reach)?,
            ))
        }));
        let score = |values: &[i64]| {
            let step = self.step(best, values);
            let misses = models.iter().map(|(target, aim, now, (base, slopes))| {
                let rise: f64 = slopes.iter().zip(&step).map(|(slope, step)| slope * step).sum();
                // The scale is cut off near none and all, so a result there is moved from where it truly is.
                let full = target.metric.full();
                let value = now + bent(base + rise, full) - bent(*base, full);
                loss(Target::excess(value, *aim).abs() / target.unit())
            });
            misses.sum::<f64>() + self.change(values)
        };
        let within = |nth: usize, value: i64| {
            let (knob, most) =
                (&knobs[nth], (reach * (knobs[nth].high - knobs[nth].low) as f64).ceil() as i64);
            value.clamp((centre[nth] - most).max(knob.low), (centre[nth] + most).min(knob.high))
        };
        let (mut found, mut least, mut dice) =
            (centre.to_vec(), score(centre), 0x9e37_79b9_7f4a_7c15_u64);
        let mut unit = || {
            dice = dice
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (dice >> 11) as f64 / (1_u64 << 53) as f64
        };
        // Random steps of every size, of a few keys at once, so that one key can make up for another.
        for _ in 0..1500 * knobs.len().min(8) {
            let (size, mut values) = (reach * 0.004_f64.powf(unit()), found.clone());
            for (nth, knob) in knobs.iter().enumerate() {
                let step = ((2.0 * unit() - 1.0) * (size * (knob.high - knob.low) as f64).max(1.0))
                    .round() as i64;
                values[nth] = match unit() * knobs.len().max(3) as f64 {
                    ..0.2 => within(nth, knob.now().unwrap_or(values[nth])),
                    0.2..2.2 => within(nth, values[nth] + step),
                    _ => values[nth],
                };
            }
            let score = score(&values);
            if score < least {
                (found, least) = (values, score);
            }
        }
        found
    }
}
