//! A list that keeps its first items and only counts the rest, so that it takes flat memory.

use crate::text::grouped;

/// The first `ROOM` items of a sequence, and the length of the whole.
#[derive(Clone, Debug)]
pub struct FirstFew<T, const ROOM: usize> {
    kept: Vec<T>,
    total: u64,
}

impl<T, const ROOM: usize> Default for FirstFew<T, ROOM> {
    fn default() -> Self {
        Self {
            kept: Vec::new(),
            total: 0,
        }
    }
}

impl<T, const ROOM: usize> FirstFew<T, ROOM> {
    pub fn has_room(&self) -> bool {
        self.kept.len() < ROOM
    }

    /// Counts an item, which is only made if it will be kept.
    pub fn push_with(&mut self, make: impl FnOnce() -> T) {
        if self.has_room() {
            self.kept.push(make());
        }
        self.total += 1;
    }

    pub fn append(&mut self, later: Self) {
        let room = ROOM - self.kept.len();
        self.kept.extend(later.kept.into_iter().take(room));
        self.total += later.total;
    }

    /// Makes the first of `count` like items stand for them all. No item may be added after this.
    pub fn fold(&mut self, count: u64, is_one_of_them: impl Fn(&T) -> bool) {
        self.total -= count;
        if let Some(first) = self.kept.iter().position(&is_one_of_them) {
            let later = self.kept.split_off(first + 1).into_iter();
            self.kept.extend(later.filter(|item| !is_one_of_them(item)));
            self.total += 1;
        }
    }

    pub fn kept(&self) -> &[T] {
        &self.kept
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// The number of items that were only counted.
    pub fn left_out(&self) -> u64 {
        self.total - self.kept.len() as u64
    }

    /// A line for each item that was kept, and then one that counts the others.
    pub fn lines(&self, line: impl Fn(&T) -> String) -> Vec<String> {
        let mut lines: Vec<_> = self.kept.iter().map(line).collect();
        if self.left_out() > 0 {
            lines.push(format!("... and {} more", grouped(self.left_out())));
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::FirstFew;

    #[test]
    fn joined_lists_keep_the_first_items_and_count_all() {
        let list = |items: std::ops::Range<u32>| {
            let mut list = FirstFew::<u32, 3>::default();
            items.for_each(|item| list.push_with(|| item));
            list
        };
        let mut joined = list(0..2);
        joined.append(list(2..9));
        assert_eq!(joined.kept(), [0, 1, 2]);
        assert_eq!((joined.total(), joined.left_out()), (9, 6));
    }
}
