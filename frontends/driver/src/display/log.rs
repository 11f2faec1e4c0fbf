//! What the player has been told.

use std::collections::VecDeque;

use tomlquest_screens::words::Line;

const KEPT: usize = 200;

/// The latest paragraphs, one for each request that had something to say.
#[derive(Debug, Default)]
pub struct Log {
    lines: VecDeque<Line>,
    total: u64,
}

impl Log {
    pub(crate) fn add(&mut self, line: Line) {
        if line.0.is_empty() {
            return;
        }
        if self.lines.len() == KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
        self.total += 1;
    }

    pub(crate) fn clear(&mut self) {
        self.lines.clear();
    }

    /// The paragraphs kept, oldest first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> + ExactSizeIterator {
        self.lines.iter()
    }

    /// How many there have ever been.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Those added since [`Log::total`] was `seen`.
    pub fn since(&self, seen: u64) -> impl Iterator<Item = &Line> {
        self.lines
            .iter()
            .skip(self.lines.len().saturating_sub(self.total.saturating_sub(seen) as usize))
    }
}
