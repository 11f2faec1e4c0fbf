//! Day and night.

use super::{Event, Rules};
use crate::pack::Pack;

/// Where a game is in its days. With no calendar, it is always the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Date {
    /// From 1. A night belongs to the day before it.
    pub day: u32,
    /// Whether the sun is down.
    pub is_night: bool,
    /// The turns until that changes.
    pub turns_left: u32,
}

impl Date {
    pub(crate) fn first(pack: &Pack) -> Self {
        Self {
            day: 1,
            is_night: false,
            turns_left: pack.calendar.as_ref().map_or(0, |days| days.day_turns),
        }
    }
}

impl Rules<'_> {
    pub(super) fn count_down_the_day(&mut self) {
        let date = &mut self.state.date;
        date.turns_left = date.turns_left.saturating_sub(1);
        if date.turns_left == 0 {
            self.turn_the_sky();
        }
    }

    pub(super) fn turn_the_sky(&mut self) {
        let (Some(days), Date { day, is_night, .. }) = (&self.pack.calendar, self.state.date)
        else {
            return;
        };
        let (turns_left, effects) = if is_night {
            (days.day_turns, &days.on_dawn)
        } else {
            (days.night_turns, &days.on_dusk)
        };
        self.state.date =
            Date { day: day.saturating_add(is_night.into()), is_night: !is_night, turns_left };
        self.tell(Event::SkyTurned { day: self.state.date.day, is_night: !is_night });
        self.apply(effects, self.cause(self.actor()));
    }
}
