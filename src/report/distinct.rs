//! Lists without repeats, in the order of first appearance.

use std::collections::HashSet;
use std::hash::Hash;

pub fn distinct<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    distinct_by(items, T::clone)
}

/// The first item with each key.
pub fn distinct_by<T, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<T> {
    let mut seen = HashSet::new();
    let mut firsts = Vec::new();
    for item in items {
        let is_new = seen.insert(key(&item));
        if is_new {
            firsts.push(item);
        }
    }
    firsts
}
