//! A worker's time with one chunk, and the one way to hand back what is overdue.

use crate::cancel::Cancel;
use crate::system::clock::coarse_now;
use std::ops::Range;
use std::time::Duration;

pub struct Turn<'a> {
    items: Range<usize>,
    allowance: Duration,
    deadline: Duration,
    cancel: &'a Cancel,
}

impl<'a> Turn<'a> {
    pub fn new(items: Range<usize>, allowance: Duration, cancel: &'a Cancel) -> Self {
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
