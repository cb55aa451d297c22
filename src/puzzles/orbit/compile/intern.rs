//! Numbers distinct values in the order in which they are met.

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub(super) struct Interner<T> {
    ids: FxHashMap<T, u32>,
    /// Indexed by id.
    pub(super) values: Vec<T>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { ids: FxHashMap::default(), values: Vec::new() }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    /// The value's number: the next unused one, if the value is new.
    pub(super) fn id(&mut self, value: T) -> u32 {
        *self.ids.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }
}
