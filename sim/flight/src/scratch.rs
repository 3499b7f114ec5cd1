//! Working space that is no part of the state.

use std::ops::{Deref, DerefMut};

/// A list that each step writes afresh. A copy has the same room, and none of the contents.
#[derive(Debug)]
pub(crate) struct Scratch<T>(Vec<T>);

impl<T> Scratch<T> {
    pub(crate) fn with_capacity(most: usize) -> Self {
        Self(Vec::with_capacity(most))
    }
}

impl<T> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::with_capacity(self.0.capacity())
    }

    fn clone_from(&mut self, _: &Self) {
        self.0.clear();
    }
}

impl<T> Deref for Scratch<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
