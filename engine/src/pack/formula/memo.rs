//! The odds ask the chances of the same few formulas again and again, so each thread keeps its latest answers.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use smallvec::SmallVec;

use super::{Formulas, Part, Reading};
use crate::pack::{Amount, FormulaId};

const KEPT: usize = 2048;

/// Tells one pack's formulas from any other's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Serial(u64);

/// It says nothing of what the pack holds.
impl std::fmt::Debug for Serial {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Serial").finish_non_exhaustive()
    }
}

impl Default for Serial {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// All that an answer depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Question(Serial, Amount, SmallVec<[i64; 8]>);

thread_local! {
 static ANSWERS: RefCell<Vec<Option<(Question, Amount)>>> = RefCell::new(vec![None; KEPT]);
}

impl Formulas {
    /// What `work_out` gives for an amount, whose formula is `id`.
    pub(super) fn remembered(
        &self,
        amount: Amount,
        id: FormulaId,
        read: &dyn Fn(Reading) -> i64,
        work_out: impl FnOnce() -> Amount,
    ) -> Amount {
        let (mut question, mut hasher) =
            (Question(self.serial, amount, SmallVec::new()), rustc_hash::FxHasher::default());
        self.gather_inputs(id, read, &mut question.2);
        question.hash(&mut hasher);
        let place = (hasher.finish() % KEPT as u64) as usize;
        let known = ANSWERS.with_borrow(|answers| {
            answers[place].as_ref().filter(|it| it.0 == question).map(|it| it.1)
        });
        known.unwrap_or_else(|| {
            let answer = work_out();
            ANSWERS.with_borrow_mut(|answers| answers[place] = Some((question, answer)));
            answer
        })
    }

    /// The value of each largest part that has no dice.
    fn gather_inputs(
        &self,
        id: FormulaId,
        read: &dyn Fn(Reading) -> i64,
        inputs: &mut SmallVec<[i64; 8]>,
    ) {
        match self.part(id) {
            Part::Constant(_) | Part::Dice(..) => {}
            Part::Read(reading) => inputs.push(read(reading)),
            _ if !self.outline(id).has_dice => {
                inputs.push(self.value(id, &read, &mut |low, _| low))
            }
            Part::Abs(only) => self.gather_inputs(only, read, inputs),
            Part::Both(_, left, right) | Part::Roll(left, right) => {
                [left, right].into_iter().for_each(|it| self.gather_inputs(it, read, inputs))
            }
            Part::If(test, then, other) => {
                [test, then, other].into_iter().for_each(|it| self.gather_inputs(it, read, inputs))
            }
            Part::Swapped(only) => {
                self.gather_inputs(only, &|reading| read(reading.swapped()), inputs)
            }
        }
    }
}
