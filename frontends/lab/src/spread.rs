//! The little statistics that the lab needs. All that is added up is whole numbers, so that no
//! result depends on the order of the games.

use std::collections::BTreeMap;

use serde::Serialize;

/// How many standard errors either side hold 95% of a normal distribution.
pub(crate) const Z_95: f64 = 1.96;
/// And 99.9%. That is the bar wherever results are so many that one or two would pass the other by luck.
pub(crate) const Z_SURE: f64 = 3.29;

/// The same bar as `z`, for a standard error that is itself worked out from so few values: Student's
/// t. The series (Abramowitz and Stegun, 26.7.5) is right to three figures from ten values up.
pub(crate) fn t_for(z: f64, values: u64) -> f64 {
    let freedom = values.saturating_sub(1).max(1) as f64;
    let terms = [
        (z.powi(3) + z) / 4.0,
        (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / 96.0,
        (3.0 * z.powi(7) + 19.0 * z.powi(5) + 17.0 * z.powi(3) - 15.0 * z) / 384.0,
        (79.0 * z.powi(9) + 776.0 * z.powi(7) + 1482.0 * z.powi(5)
            - 1920.0 * z.powi(3)
            - 945.0 * z)
            / 92160.0,
    ];
    z + (1..).zip(terms).map(|(power, term)| term / freedom.powi(power)).sum::<f64>()
}

/// Each is the least value that so many percent of the games do not exceed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Percentiles {
    pub p10: u64,
    pub p50: u64,
    pub p90: u64,
}

/// A share of the games, with its 95% confidence interval. All three are percentages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Share {
    pub percent: f64,
    pub low: f64,
    pub high: f64,
}

/// Stuck games that are fewer than so many in a hundred decide nothing.
const STUCK_POINTS: f64 = 5.0;

impl Share {
    /// Whether so many stuck games of some are more than luck would account for, so that how they
    /// would have ended decides the share.
    pub(crate) fn is_decided_by(&self, stuck: usize, games: usize) -> bool {
        100.0 * stuck as f64 / games.max(1) as f64 > (self.high - self.percent).max(STUCK_POINTS)
    }

    /// With Wilson's interval.
    pub fn of(count: usize, games: usize) -> Self {
        let percent = |share: f64| (share * 10_000.0).round() / 100.0;
        let [low, high] = wilson(count as f64, games as f64, Z_95).map(percent);
        Self { percent: percent(count as f64 / games.max(1) as f64), low, high }
    }
}

/// The bounds of a share, `z` standard errors either side. They stay honest near none and all.
pub(crate) fn wilson(count: f64, games: f64, z: f64) -> [f64; 2] {
    let (games, z2) = (games.max(1.0), z * z);
    let share = count / games;
    let middle = (share + z2 / (2.0 * games)) / (1.0 + z2 / games);
    let reach = z * (share * (1.0 - share) / games + z2 / (4.0 * games * games)).sqrt()
        / (1.0 + z2 / games);
    [middle - reach, middle + reach].map(|end| end.clamp(0.0, 1.0))
}

/// The standard error of the mean of some values. With fewer than two there is no telling.
pub(crate) fn standard_error(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    if values.len() < 2 { f64::INFINITY } else { (squares / (count - 1.0) / count).sqrt() }
}

pub(crate) fn rounded(number: f64, decimals: i32) -> f64 {
    (number * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

/// A mean, and how sure it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moments {
    pub count: u64,
    sum: i128,
    squares: i128,
}

impl Moments {
    pub fn add(&mut self, value: i64) {
        self.count += 1;
        self.sum += i128::from(value);
        self.squares += i128::from(value).pow(2);
    }

    pub fn absorb(&mut self, other: Self) {
        (self.count, self.sum, self.squares) =
            (self.count + other.count, self.sum + other.sum, self.squares + other.squares);
    }

    /// The same with as many zeros as bring it to a count.
    pub fn padded(self, count: u64) -> Self {
        Self { count, ..self }
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The square of the mean's standard error. With fewer than two values there is no telling.
    pub fn doubt(self) -> f64 {
        let count = i128::from(self.count);
        if count < 2 {
            f64::INFINITY
        } else {
            (count * self.squares - self.sum * self.sum) as f64
                / (count * count * (count - 1)) as f64
        }
    }
}

impl FromIterator<i64> for Moments {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let mut moments = Self::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}

/// How often each value came.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spread {
    pub counts: BTreeMap<u64, u64>,
    pub moments: Moments,
}

impl Spread {
    pub fn add_exactly(&mut self, value: u64) {
        *self.counts.entry(value).or_default() += 1;
        self.moments.add(value as i64);
    }

    /// It is kept to three figures, so that any number of them take little room.
    pub fn add(&mut self, value: u64) {
        let unit = 10_u64.pow(value.checked_ilog10().unwrap_or(0).saturating_sub(2));
        *self.counts.entry((value + unit / 2) / unit * unit).or_default() += 1;
        self.moments.add(value as i64);
    }

    pub fn absorb(&mut self, other: &Self) {
        other
            .counts
            .iter()
            .for_each(|(&value, count)| *self.counts.entry(value).or_default() += count);
        self.moments.absorb(other.moments);
    }

    pub fn percentiles(&self) -> Option<Percentiles> {
        let at = |percent: u64| {
            let (wanted, mut seen) = ((self.moments.count * percent).div_ceil(100), 0);
            self.counts.iter().find_map(|(&value, count)| {
                seen += count;
                (seen >= wanted).then_some(value)
            })
        };
        Some(Percentiles { p10: at(10)?, p50: at(50)?, p90: at(90)? })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn t_is_as_the_tables_have_it() {
        for (z, values, t) in
            [(1.96, 10, 2.262), (1.96, 31, 2.042), (3.2905, 10, 4.781), (1.96, 1001, 1.962)]
        {
            assert!((super::t_for(z, values) - t).abs() < 0.005, "{z}, {values}");
        }
    }
}
