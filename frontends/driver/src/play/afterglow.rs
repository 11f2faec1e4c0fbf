//! What has just happened, and stays on show for a moment.

use tomlquest_engine::game::{Event, Judgement, View};
use tomlquest_engine::pack::Pos;
use tomlquest_screens::Timing;

#[derive(Default)]
pub(crate) struct Afterglow {
    /// The tiles that have been struck, each with its turn.
    swept: Vec<(Pos, u64)>,
    /// A song's last judgement, with the beat on which it came.
    verdict: Option<(Judgement, u32)>,
    pub timing: Timing,
}

impl Afterglow {
    /// A tile stays for one command, or in real time for a third of a second.
    pub fn note(&mut self, view: View<'_>, events: &[Event]) {
        let turns = view.pack().clock.map_or(0, |clock| clock.turns_per_second.div_ceil(3));
        self.swept.retain(|&(_, then)| (then..then + u64::from(turns)).contains(&view.turn()));
        for event in events {
            match *event {
                Event::Swept { pos } => self.swept.push((pos, view.turn())),
                Event::Flew { from, to, .. } if view.pace().is_none() => {
                    let trail =
                        std::iter::successors(Some(from), |it| Some(it.step(it.way_to(to)?)));
                    self.swept.extend(trail.skip(1).map(|pos| (pos, view.turn())));
                }
                Event::SongBegun { .. } => (self.verdict, self.timing) = Default::default(),
                Event::Judged { judgement, .. } => {
                    self.timing.last_ms = None;
                    self.verdict = Some((judgement, view.performance().map_or(0, |it| it.beat)))
                }
                _ => {}
            }
        }
    }

    pub fn swept(&self) -> impl Iterator<Item = Pos> {
        self.swept.iter().map(|&(pos, _)| pos)
    }

    pub fn verdict(&self) -> Option<(Judgement, u32)> {
        self.verdict
    }
}
