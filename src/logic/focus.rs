//! Spares a technique the parts of a board that are as they were when it last found nothing. Most
//! hard steps remove one candidate, and every easier technique is tried again after each.

use super::sets::{ALL_DIGITS, DigitSet};
use crate::grid::units::{ALL_CELLS, CellSet};

/// The cells and digits of the candidates that have changed. A new pattern has one of them.
#[derive(Clone, Copy)]
pub struct Focus {
    pub cells: CellSet,
    pub digits: DigitSet,
}

impl Focus {
    pub const EVERYTHING: Self = Self {
        cells: ALL_CELLS,
        digits: ALL_DIGITS,
    };

    /// Each argument has the places of each digit.
    #[inline]
    pub fn between(before: &[CellSet; 9], now: &[CellSet; 9]) -> Self {
        let mut focus = Self {
            cells: 0,
            digits: 0,
        };
        for (digit, (before, now)) in before.iter().zip(now).enumerate() {
            focus.cells |= before ^ now;
            focus.digits |= DigitSet::from(before != now) << digit;
        }
        focus
    }
}
