//! A song under way: judging each row, and keeping the score.

use super::context::{Rules, Situation};
use crate::pack::{Chart, Chord, Id, SongId};
use crate::state::{Event, Judgement, Performance, Prompt, Refusal};

impl Situation<'_> {
    /// The beat that a strike or a hold is for, if that is still open.
    fn check_beat(&self, performance: &Performance, made_on: Option<u32>) -> Result<u32, Refusal> {
        let beat = made_on.unwrap_or(performance.beat);
        match performance.beat.checked_sub(beat) {
            Some(late)
                if late <= performance.grace(self.pack) && beat < performance.rows.len() as u32 => {
            }
            _ => return Err(Refusal::OffTheBeat),
        }
        if beat < performance.tallies[self.seat.index()].judged {
            Err(Refusal::AlreadyJudged)
        } else {
            Ok(beat)
        }
    }

    pub fn check_strike(
        &self,
        performance: &Performance,
        made_on: Option<u32>,
    ) -> Result<u32, Refusal> {
        let beat = self.check_beat(performance, made_on)?;
        if performance.row(beat).is_tail { Err(Refusal::AlreadyJudged) } else { Ok(beat) }
    }

    /// Other keys may be down as well, ready for the next chord.
    pub fn check_hold(
        &self,
        performance: &Performance,
        held: Chord,
        made_on: Option<u32>,
    ) -> Result<u32, Refusal> {
        let (beat, tally) =
            (self.check_beat(performance, made_on)?, performance.tallies[self.seat.index()]);
        let row = performance.row(beat);
        let is_held = row.is_tail
            && tally.is_holding
            && tally.judged == beat
            && row.chord.lanes().all(|lane| held.has(lane));
        if is_held { Ok(beat) } else { Err(Refusal::NothingToHold) }
    }
}

impl Rules<'_> {
    /// It waits its turn with whatever else the seat has been asked.
    pub fn ask_for_song(&mut self, song: SongId) {
        self.prompt(Prompt::Song(song));
    }

    #[inline]
    pub fn begin_song_if_due(&mut self) {
        let first = self.state.player(self.seat).story.prompts.front();
        if let (Some(&Prompt::Song(song)), None) = (first, &self.state.performance) {
            self.begin_song(song);
        }
    }

    /// Starts the song that the seat has been asked to play, or starts it again.
    pub fn begin_song(&mut self, song: SongId) {
        let key = if matches!(self.pack[song].chart, Chart::Generated { .. }) {
            self.state.yields.bits()
        } else {
            0
        };
        self.state.performance = Some(Performance::new(
            self.pack,
            song,
            (self.state.seed, key),
            self.state.players.len(),
        ));
        self.tell_all(Event::SongBegun { song });
    }

    fn judge(&mut self, beat: u32, judgement: Judgement) {
        let Some(performance) = &mut self.state.performance else { return };
        let (song, tally) =
            (&self.pack[performance.song], &mut performance.tallies[self.seat.index()]);
        let points = match judgement {
            Judgement::Hit => song.points.saturating_mul(song.multiplier(tally.streak)),
            Judgement::Held => song.long_points,
            Judgement::Holding | Judgement::Wrong | Judgement::Missed => 0,
        };
        match judgement {
            Judgement::Hit | Judgement::Held => {
                (tally.hits, tally.streak) =
                    (tally.hits.saturating_add(1), tally.streak.saturating_add(1))
            }
            Judgement::Wrong | Judgement::Missed => tally.streak = 0,
            Judgement::Holding => {}
        }
        (tally.score, tally.judged, tally.is_holding) =
            (tally.score.saturating_add(points), beat + 1, judgement == Judgement::Holding);
        self.tell(Event::Judged { beat, judgement, points });
    }

    /// The seat has let every row before a beat go by.
    fn settle_rows(&mut self, before: u32) {
        while let Some(performance) = &mut self.state.performance {
            let tally = performance.tallies[self.seat.index()];
            match performance.row(tally.judged) {
                _ if tally.judged >= before => break,
                row if row.is_head() || tally.is_holding => {
                    self.judge(tally.judged, Judgement::Missed)
                }
                _ => performance.tallies[self.seat.index()].judged += 1,
            }
        }
    }

    /// A strike of these lanes, or with none given, one more beat of a long note.
    pub fn play_row(&mut self, beat: u32, struck: Option<Chord>) {
        self.settle_rows(beat);
        let Some(performance) = &self.state.performance else { return };
        let (row, goes_on) = (performance.row(beat), performance.row(beat + 1).is_tail);
        let judgement = match struck {
            Some(chord) if chord != row.chord || chord.is_empty() => Judgement::Wrong,
            _ if goes_on => Judgement::Holding,
            Some(_) => Judgement::Hit,
            None => Judgement::Held,
        };
        self.judge(beat, judgement);
    }

    /// The scene's tick. The map's clock stands still.
    pub fn next_beat(&mut self) {
        let Some(performance) = &mut self.state.performance else { return };
        performance.beat += 1;
        let (settled, is_over) = (
            performance.beat.saturating_sub(performance.grace(self.pack)),
            performance.is_over(self.pack),
        );
        self.for_each_seat(|rules| {
            rules.settle_rows(settled);
            if is_over {
                rules.end_song(true);
            }
        });
    }

    /// Among several seats a song is only a contest, and has no effects.
    fn end_song(&mut self, is_finished: bool) {
        let Some(performance) = &self.state.performance else { return };
        let (song, tally) = (performance.song, performance.tallies[self.seat.index()]);
        let record = &self.pack[song];
        let is_passed = is_finished && performance.percent(tally) >= record.pass_percent;
        self.tell(Event::SongEnded { song, is_passed });
        if self.state.players.len() == 1 {
            record
                .best
                .into_iter()
                .for_each(|best| self.change_counter(best, |best| best.max(tally.score)));
            self.apply(
                if is_passed { &record.on_success } else { &record.on_failure },
                self.cause(self.actor()),
            );
        }
    }

    /// Leaving before the end is a failure.
    pub fn leave_song(&mut self) {
        if self
            .state
            .performance
            .as_ref()
            .is_some_and(|performance| !performance.is_over(self.pack))
        {
            self.end_song(false);
        }
        self.player().story.prompts.pop_front_if(|prompt| matches!(prompt, Prompt::Song(_)));
        self.state.performance = None;
    }
}
