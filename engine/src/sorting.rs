//! Each use of the standard library's sort compiles another copy of it, and some thirty copies were a
//! fifteenth of the engine's build. Those that no game waits for share this one.

use std::cmp::Ordering;

pub(crate) trait Sort<T> {
    /// As `sort_by_key`.
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> Sort<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if self.is_sorted_by_key(&key) {
            return;
        }
        // A few are put in order sooner than a list of places could be made.
        if self.len() <= 8 {
            for last in 1..self.len() {
                let place = self[..last].partition_point(|it| key(it) <= key(&self[last]));
                (place..last).rev().for_each(|index| self.swap(index, index + 1));
            }
            return;
        }
        let mut places = places(self.len(), &|one, other| key(&self[one]).cmp(&key(&self[other])));
        for index in 0..self.len() {
            while places[index] != index {
                let place = places[index];
                self.swap(index, place);
                places.swap(index, place);
            }
        }
    }
}

/// Where each element belongs.
#[inline(never)]
fn places(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let (mut order, mut places) = (Vec::from_iter(0..len), vec![0; len]);
    order.sort_by(|&one, &other| compare(one, other));
    order.into_iter().enumerate().for_each(|(place, index)| places[index] = place);
    places
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn it_orders_as_the_standard_sort_does(mut ours: Vec<(bool, u8)>) {
        let mut theirs = ours.clone();
        theirs.sort_by_key(|&(_, key)| key % 7);
        ours.order_by(|&(_, key)| key % 7);
        assert_eq!(ours, theirs);
    }
}
