//! The way that a game came to where it is, which tells the saves that it has moved past from all
//! others. Only those are ever replaced with no copy kept.

use tomlquest_engine::save::native::Header;

/// A save from before so many loads is taken for another's, and so is kept.
const MOST_STRETCHES: usize = 32;

/// A stretch of play runs from a start or a load. Each has an id and a count of its steps.
#[derive(Clone, Debug)]
pub(crate) struct History {
    stretches: Vec<(String, u64)>,
    /// The id of this program's own stretch, until that begins. Another may go on from the same save.
    next: Option<String>,
}

/// Where a save stands. One of format 1 has no history, and stands for itself.
fn stretches_of(header: &Header) -> Vec<(String, u64)> {
    match header.history.is_empty() {
        true => vec![(format!("{} {}", header.game_id, header.saved_at), 0)],
        false => header.history.clone(),
    }
}

impl History {
    /// One that has moved past nothing. No other has the same `id`.
    pub(crate) fn new(id: u64) -> Self {
        Self { stretches: vec![(format!("{id:016x}"), 0)], next: None }
    }

    /// That of a game which goes on, whole, from a save.
    pub(crate) fn after(header: &Header, id: u64) -> Self {
        Self { stretches: stretches_of(header), next: Some(format!("{id:016x}")) }
    }

    pub(crate) fn step(&mut self) {
        if let Some(id) = self.next.take() {
            self.stretches.push((id, 0));
            self.stretches.drain(..self.stretches.len().saturating_sub(MOST_STRETCHES));
        }
        self.stretches.last_mut().into_iter().for_each(|(_, steps)| *steps += 1);
    }

    /// Whether the game has been where a save stands, or is there now.
    pub fn has_passed(&self, header: &Header) -> bool {
        stretches_of(header).pop().is_some_and(|(stretch, steps)| {
            self.stretches.iter().any(|(own, own_steps)| *own == stretch && *own_steps >= steps)
        })
    }

    pub(crate) fn write_into(&self, header: &mut Header) {
        header.history.clone_from(&self.stretches);
    }
}
