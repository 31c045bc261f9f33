//! A technique with a fixed rating: a function that finds its pattern, and one that explains it.

use crate::logic::board::Board;
use crate::logic::deduction::{Accept, Deduction};
use crate::logic::rating::Rating;

pub struct Technique {
    pub name: &'static str,
    pub rating: Rating,
    /// The first deduction of this kind that is accepted.
    pub find: fn(&Board, Accept<'_>) -> Option<Deduction>,
    /// Takes only what `find` has returned or offered.
    pub explain: fn(&Deduction) -> String,
}

impl Technique {
    #[inline]
    pub fn first(&'static self, board: &Board) -> Option<PatternMatch> {
        let deduction = (self.find)(board, &|_| true)?;
        Some(PatternMatch {
            technique: self,
            deduction,
        })
    }
}

/// A deduction, with the technique that found it.
#[derive(Clone)]
pub struct PatternMatch {
    pub technique: &'static Technique,
    pub deduction: Deduction,
}
