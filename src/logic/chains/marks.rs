//! The candidates that are still open, with a count for each house.

use super::graph::Graph;
use super::house::House;
use super::set::{Id, Set};
use crate::grid::units::CONSTRAINTS;

#[derive(Clone)]
pub struct Marks<const W: usize> {
    pub open: Set<W>,
    tallies: [Tally; CONSTRAINTS],
}

/// The number of a house's candidates in the low four bits, and the wrapping sum of their ids above.
/// When one is left, the sum says which.
#[derive(Clone, Copy)]
pub struct Tally(u16);

impl Tally {
    /// For a house that has its true candidate. Losing the eight others leaves a count of 7, so
    /// the house never looks narrow.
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

impl<const W: usize> Default for Marks<W> {
    fn default() -> Self {
        Self {
            open: Set::EMPTY,
            tallies: [Tally(0); CONSTRAINTS],
        }
    }
}

impl<const W: usize> Marks<W> {
    pub fn new(graph: &Graph<W>, open: Set<W>) -> Self {
        let mut marks = Self {
            open,
            ..Self::default()
        };
        for id in open {
            for house in graph.houses(id) {
                let tally = &mut marks.tallies[house.index()];
                tally.0 = tally.0.wrapping_add(Tally::share(id));
            }
        }
        marks
    }

    #[inline]
    pub fn tally(&self, house: House) -> Tally {
        self.tallies[house.index()]
    }

    #[inline]
    pub fn count(&self, house: House) -> u16 {
        self.tally(house).count()
    }

    /// The other candidate of a house that has only two.
    #[inline]
    pub fn partner(&self, house: House, id: Id) -> Option<Id> {
        let rest = self.tally(house).without(id);
        (rest.count() == 1).then(|| rest.only())
    }

    #[inline]
    pub fn set_tally(&mut self, house: House, tally: Tally) {
        self.tallies[house.index()] = tally;
    }

    #[inline]
    pub fn settle(&mut self, house: House) {
        self.set_tally(house, Tally::SETTLED);
    }
}
