//! The chains that a search has found, and the order among them.

use super::graph::Claim;
use super::house::House;
use super::links::Weave;
use super::set::{Id, Set};
use crate::logic::rating::Rating;
use std::ops::Range;

/// The lesser is the easier. The derived order compares the fields in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub rating: Rating,
    /// The claims of the chain, and of each chain nested in it.
    pub length: u32,
    /// The scale's preference among chains of one length. It decides which step is taken, and so
    /// can change a later rating.
    pub tie: u32,
}

impl Rank {
    const BEFORE_ALL: Self = Self {
        rating: Rating(0),
        length: 0,
        tie: 0,
    };
    const AFTER_ALL: Self = Self {
        rating: Rating::BEYOND,
        ..Self::BEFORE_ALL
    };
}

/// Where the search keeps the reasoning behind a finding.
#[derive(Clone, Debug)]
pub enum Origin {
    /// Hops from a claim to its opposite.
    Line {
        weave: Weave,
        start: Claim,
        hops: Range<usize>,
    },
    /// Hops from a true candidate back to itself.
    Cycle { weave: Weave, hops: Range<usize> },
    /// The branch of this assumption contradicts itself.
    Clash(Claim),
    /// The branch of each case comes to the same claim.
    Agreement(Cases, Claim),
}

/// Assumptions of which one must be right.
#[derive(Clone, Copy, Debug)]
pub enum Cases {
    TrueOrFalse(Id),
    OneOf(House),
}

#[derive(Clone, Debug)]
pub struct Finding<const W: usize> {
    pub rank: Rank,
    /// The candidates that it shows to be false. For a true one, they are the others of its cell.
    pub victims: Set<W>,
    pub origin: Origin,
}

impl<const W: usize> Finding<W> {
    /// The candidate that it shows to be true.
    pub fn proven(&self) -> Option<Id> {
        let conclusion = match self.origin {
            Origin::Line { start, .. } | Origin::Clash(start) => start.opposite(),
            Origin::Agreement(_, claim) => claim,
            Origin::Cycle { .. } => return None,
        };
        conclusion.holds.then_some(conclusion.id)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// For a step.
    Easiest,
    /// For lemmas: the easiest finding against each candidate.
    EasiestAgainstEach,
}

pub struct Findings<const W: usize> {
    /// The easiest first. Lists in this engine are short, and are kept in order as they grow, since
    /// each use of the standard sort is slow to compile.
    list: Vec<Finding<W>>,
    wanted: Wanted,
    /// No finding from this on is of interest.
    bar: Rank,
    easiest_against: Vec<Rank>,
}

impl<const W: usize> Default for Findings<W> {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            wanted: Wanted::Easiest,
            bar: Rank::AFTER_ALL,
            easiest_against: Vec::new(),
        }
    }
}

impl<const W: usize> Findings<W> {
    pub fn restart(&mut self, candidates: usize, wanted: Wanted) {
        if !self.list.is_empty() {
            self.easiest_against.clear();
        }
        self.easiest_against.resize(candidates, Rank::AFTER_ALL);
        self.list.clear();
        self.wanted = wanted;
        self.bar = Rank::AFTER_ALL;
    }

    #[inline]
    pub fn bar(&self) -> Rank {
        self.bar
    }

    /// The rank that a finding against some of these candidates must beat.
    #[inline]
    pub fn bar_for(&self, victims: Set<W>) -> Rank {
        let ranks = victims.into_iter().map(|id| self.easiest_against[id]);
        let worst = ranks.max().unwrap_or(Rank::BEFORE_ALL);
        worst.min(self.bar)
    }

    /// The finding has beaten the bar for its victims.
    pub fn add(&mut self, finding: Finding<W>) {
        for victim in finding.victims {
            let easiest = &mut self.easiest_against[victim];
            *easiest = finding.rank.min(*easiest);
        }
        if self.wanted == Wanted::Easiest {
            self.bar = finding.rank;
            self.list.clear();
        }
        let place = self
            .list
            .partition_point(|other| other.rank <= finding.rank);
        self.list.insert(place, finding);
    }

    /// Drops those that easier ones leave nothing to do.
    pub fn finish(&mut self) {
        let mut removed = Set::EMPTY;
        self.list.retain(|finding| {
            let is_needed = !(finding.victims - removed).is_empty();
            removed |= finding.victims;
            is_needed
        });
    }

    pub fn list(&self) -> &[Finding<W>] {
        &self.list
    }
}
