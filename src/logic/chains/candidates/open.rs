//! The candidates that are still open, with a count for each constraint.

use super::constraint::Constraint;
use super::graph::Graph;
use super::set::{Id, Set};
use crate::grid::units::CONSTRAINTS;
use std::ops::Range;

#[derive(Clone)]
pub struct OpenCandidates<const W: usize> {
    pub open: Set<W>,
    tallies: [CountAndSum; CONSTRAINTS],
}

/// The number of a constraint's candidates in the low four bits, and the wrapping sum of their ids
/// above. When one is left, the sum says which.
#[derive(Clone, Copy)]
pub struct CountAndSum(u16);

impl CountAndSum {
    /// The value for a constraint that has its true candidate. Losing the eight others leaves a
    /// count of 7, so the constraint never looks narrow.
    const SETTLED: Self = Self(15);

    #[inline]
    fn share(id: Id) -> u16 {
        (id as u16) << 4 | 1
    }

    #[inline]
    pub fn without(self, id: Id) -> Self {
        Self(self.0.wrapping_sub(Self::share(id)))
    }

    #[inline]
    pub fn count(self) -> u16 {
        self.0 & 15
    }

    /// The candidate, if the count is 1.
    #[inline]
    pub fn only(self) -> Id {
        usize::from(self.0 >> 4)
    }
}

impl<const W: usize> Default for OpenCandidates<W> {
    fn default() -> Self {
        Self {
            open: Set::EMPTY,
            tallies: [CountAndSum(0); CONSTRAINTS],
        }
    }
}

impl<const W: usize> OpenCandidates<W> {
    pub fn new(graph: &Graph<W>, open: Set<W>) -> Self {
        let mut marks = Self {
            open,
            ..Self::default()
        };
        for id in open {
            for constraint in graph.constraints(id) {
                let tally = &mut marks.tallies[constraint.index()];
                tally.0 = tally.0.wrapping_add(CountAndSum::share(id));
            }
        }
        marks
    }

    #[inline]
    pub fn tally(&self, constraint: Constraint) -> CountAndSum {
        self.tallies[constraint.index()]
    }

    #[inline]
    pub fn count(&self, constraint: Constraint) -> u16 {
        self.tally(constraint).count()
    }

    /// Those of these constraints that have two candidates.
    pub fn with_two<'a>(
        &self,
        numbers: Range<usize>,
        found: &'a mut [Constraint; CONSTRAINTS],
    ) -> &'a [Constraint] {
        let mut count = 0;
        // Which have two is hard to predict, so each is written, and kept by counting it.
        for constraint in numbers.map(Constraint::numbered) {
            found[count] = constraint;
            count += usize::from(self.count(constraint) == 2);
        }
        &found[..count]
    }

    /// The other candidate of a constraint that has only two.
    #[inline]
    pub fn partner(&self, constraint: Constraint, id: Id) -> Option<Id> {
        let rest = self.tally(constraint).without(id);
        (rest.count() == 1).then(|| rest.only())
    }

    #[inline]
    pub fn set_tally(&mut self, constraint: Constraint, tally: CountAndSum) {
        self.tallies[constraint.index()] = tally;
    }

    #[inline]
    pub fn settle(&mut self, constraint: Constraint) {
        self.set_tally(constraint, CountAndSum::SETTLED);
    }
}
