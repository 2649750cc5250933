use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// A log that keeps its last `CAP` entries, oldest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Recent<T, const CAP: usize>(Vec<T>);

impl<T, const CAP: usize> Default for Recent<T, CAP> {
    fn default() -> Self {
        Recent(Vec::new())
    }
}

impl<T, const CAP: usize> Recent<T, CAP> {
    pub fn drop_oldest(&mut self, count: usize) {
        self.0.drain(..count.min(self.0.len()));
    }

    pub fn push(&mut self, entry: T) {
        self.0.push(entry);
        while self.0.len() > CAP {
            self.0.remove(0);
        }
    }
}

impl<T, const CAP: usize> Deref for Recent<T, CAP> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}
