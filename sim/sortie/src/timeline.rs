//! The latest of a series of moments, in memory that is claimed once.

use std::collections::VecDeque;

/// Moments by age, oldest first. A slot that is no longer wanted waits to be written over, so
/// memory is needed only for a moment that is larger than the one whose place it takes.
pub struct Timeline<T> {
    slots: VecDeque<(u64, T)>,
    used: usize,
}

impl<T: Clone> Timeline<T> {
    /// Room for `count` moments, and at least one, of the size of `sample`.
    pub fn new(count: usize, sample: &T) -> Self {
        Self { slots: vec![(0, sample.clone()); count.max(1)].into(), used: 0 }
    }

    /// The slot for a moment that is later than all the others, to be written over. It may be the oldest one's.
    pub fn add(&mut self, age: u64) -> &mut T {
        if self.used == self.slots.len() {
            self.slots.rotate_left(1);
        } else {
            self.used += 1;
        }
        let (slot_age, moment) = &mut self.slots[self.used - 1];
        *slot_age = age;
        moment
    }

    /// The last moment from `age` or before, or else the first, with its own age.
    pub fn at(&self, age: u64) -> Option<(u64, &T)> {
        let (age, moment) = self.slots.range(..self.used).nth(self.count_up_to(age).saturating_sub(1))?;
        Some((*age, moment))
    }

    /// Forgets those that are later than `age`.
    pub fn cut_after(&mut self, age: u64) {
        self.used = self.count_up_to(age);
    }

    /// Forgets them all.
    pub fn clear(&mut self) {
        self.used = 0;
    }

    fn count_up_to(&self, age: u64) -> usize {
        self.slots.range(..self.used).rposition(|(kept, _)| *kept <= age).map_or(0, |last| last + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_latest_and_goes_on_from_a_cut() {
        let mut timeline = Timeline::new(3, &' ');
        assert_eq!(timeline.at(5), None);
        (1..).zip("abcd".chars()).for_each(|(order, letter)| *timeline.add(10 * order) = letter);
        assert_eq!([0, 39, 99].map(|age| timeline.at(age).unwrap()), [(20, &'b'), (30, &'c'), (40, &'d')]);

        timeline.cut_after(20);
        *timeline.add(25) = 'x';
        assert_eq!([0, 99].map(|age| timeline.at(age).unwrap()), [(20, &'b'), (25, &'x')]);
    }
}
