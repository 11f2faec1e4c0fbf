//! What a formula does with two numbers.

/// The least and the most.
pub(crate) type Range = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
    And,
    Or,
    Min,
    Max,
    /// The first at a percentage, as `[adjust]` has it.
    Scale,
}

/// The range of whether a number is not 0.
pub(super) fn truth((low, high): Range) -> Range {
    (i64::from(low > 0 || high < 0), i64::from((low, high) != (0, 0)))
}

fn span_of(values: impl IntoIterator<Item = i64>) -> Range {
    values.into_iter().fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)))
}

impl Operator {
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        let is_short = |rest: i64| rest != 0 && (rest < 0) != (right < 0);
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide | Self::Remainder if right == 0 => 0,
            Self::Divide => {
                left.saturating_div(right) - i64::from(is_short(left.wrapping_rem(right)))
            }
            Self::Remainder => match left.wrapping_rem(right) {
                rest if is_short(rest) => rest + right,
                rest => rest,
            },
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::More => (left > right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Scale => {
                left.signum()
                    * (left.saturating_abs().saturating_mul(right).saturating_add(50) / 100).max(1)
            }
        }
    }

    /// The result, if the first number alone decides it.
    #[inline]
    pub(super) fn settled_by(self, left: i64) -> Option<i64> {
        ((self == Self::And && left == 0) || (self == Self::Or && left != 0))
            .then_some(i64::from(left != 0))
    }

    pub(super) fn range(self, left: Range, right: Range) -> Range {
        let corners = |left: Range, rights: &[i64]| {
            span_of(rights.iter().flat_map(|&it| [left.0, left.1].map(|own| self.apply(own, it))))
        };
        let within = |it: i64| it.clamp(right.0, right.1);
        match self {
            _ if left.0 == left.1 && right.0 == right.1 => corners(left, &[right.0]),
            Self::Divide => corners(left, &[right.0, right.1, within(-1), within(0), within(1)]),
            Self::Remainder => (right.0.saturating_add(1).min(0), right.1.saturating_sub(1).max(0)),
            Self::Equal | Self::Unequal if left.0 <= right.1 && right.0 <= left.1 => (0, 1),
            Self::And | Self::Or => corners(truth(left), &<[i64; 2]>::from(truth(right))),
            Self::Add
            | Self::Subtract
            | Self::Multiply
            | Self::Less
            | Self::AtMost
            | Self::Equal
            | Self::Unequal
            | Self::AtLeast
            | Self::More
            | Self::Min
            | Self::Max
            | Self::Scale => corners(left, &[right.0, right.1]),
        }
    }
}
