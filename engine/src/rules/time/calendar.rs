//! Day and night.

use crate::rules::Rules;
use crate::state::{Date, Event};

impl Rules<'_> {
    pub fn count_down_the_day(&mut self) {
        let date = &mut self.state.date;
        date.turns_left = date.turns_left.saturating_sub(1);
        if date.turns_left == 0 && self.pack.calendar.is_some() {
            self.turn_the_sky();
        }
    }

    pub fn turn_the_sky(&mut self) {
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
        self.tell_all(Event::SkyTurned { day: self.state.date.day, is_night: !is_night });
        self.for_each_seat_in(|rules| rules.apply(effects, rules.cause(rules.actor())));
    }
}
