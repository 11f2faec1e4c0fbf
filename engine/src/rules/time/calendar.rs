//! Day and night.

use crate::rules::Rules;
use crate::state::{Date, Event, TICKS_PER_TURN};

impl Rules<'_> {
    #[inline(always)]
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
        if is_night && self.pack.needs.growth {
            self.grow_overnight();
        }
        self.for_each_seat_in(|rules| rules.apply(effects, rules.cause(rules.actor())));
    }

    /// Timers fall due and statuses run down, but no creature stirs and nothing happens each turn.
    pub fn sleep(&mut self) {
        if self.pack.calendar.is_none() || std::mem::replace(&mut self.chain.is_asleep, true) {
            return;
        }
        self.tell(Event::Slept);
        let day = self.state.date.day;
        for _ in 0..2 {
            let turns = self.state.date.turns_left;
            let end = self.state.clock.now.saturating_add(u64::from(turns) * TICKS_PER_TURN);
            while let Some(due) =
                self.state.clock.next_due().filter(|&due| due <= end && !self.chain.is_busy())
            {
                self.state.clock.now = self.state.clock.now.max(due);
                self.chain.add_work(4);
                self.state.clock.pop_due().into_iter().for_each(|alarm| self.ring(alarm));
            }
            self.state.clock.now = end;
            self.state
                .statuses
                .values_mut()
                .flatten()
                .for_each(|left| *left = left.saturating_sub(turns).max(1));
            if self.state.date.day == day {
                self.turn_the_sky();
            }
            if self.state.date.day != day {
                break;
            }
        }
        self.chain.is_asleep = false;
    }
}
