//! The items of a block that one worker has, and the one way to hand back what is overdue.

use crate::cancel::Cancel;
use crate::system::clock::coarse_now;
use std::ops::Range;
use std::time::Duration;

pub struct Task<'a> {
    items: Range<usize>,
    allowance: Duration,
    deadline: Duration,
    cancel: &'a Cancel,
}

impl<'a> Task<'a> {
    pub(super) fn new(items: Range<usize>, allowance: Duration, cancel: &'a Cancel) -> Self {
        Self {
            items,
            allowance,
            deadline: coarse_now() + allowance,
            cancel,
        }
    }

    /// The items of the block that this worker has, less any that it handed back.
    pub fn items(&self) -> Range<usize> {
        self.items.clone()
    }

    /// Whether to stop, so that idle workers can share the rest and finished work is written.
    #[inline]
    pub fn is_overdue(&self) -> bool {
        coarse_now() > self.deadline || self.cancel.is_set()
    }

    /// Whether the task ends with this item because it is overdue. The later ones are handed back.
    #[inline]
    pub fn stops_after(&mut self, item: usize) -> bool {
        let is_overdue = self.is_overdue();
        if is_overdue {
            self.hand_back_from(item + 1);
        }
        is_overdue
    }

    /// Starts the allowance again, after work on all the items that handing some back would
    /// waste. The allowance is then at least as long as that work took.
    pub fn renew(&mut self, invested: Duration) {
        self.deadline = coarse_now() + self.allowance.max(invested);
    }

    /// Leaves the items from `first` on to whichever worker is free.
    pub fn hand_back_from(&mut self, first: usize) {
        self.items.end = first;
    }
}
