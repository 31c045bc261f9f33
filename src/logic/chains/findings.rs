//! The chains that a search has found, and the order among them.

use super::candidates::constraint::Constraint;
use super::candidates::graph::Claim;
use super::candidates::set::{Id, Set};
use super::link_table::LinkKind;
use crate::logic::rating::Rating;
use std::ops::Range;

/// How hard a chain is: the lesser is the easier. The derived order compares the fields in this
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChainRank {
    pub rating: Rating,
    /// The claims of the chain, and of each chain nested in it.
    pub length: u32,
    /// The scale's preference among chains of one length. It decides which step is taken, and so
    /// can change a later rating.
    pub tie: u32,
}

impl ChainRank {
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
pub enum ChainSource {
    /// Hops from a claim to its opposite.
    Line {
        link_kind: LinkKind,
        start: Claim,
        hops: Range<usize>,
    },
    /// Hops from a true candidate back to itself.
    Cycle {
        link_kind: LinkKind,
        hops: Range<usize>,
    },
    /// The branch of this assumption contradicts itself.
    Clash(Claim),
    /// The branch of each case comes to the same claim.
    Agreement(Cases, Claim),
}

/// Assumptions of which one must be right.
#[derive(Clone, Copy, Debug)]
pub enum Cases {
    TrueOrFalse(Id),
    OneOf(Constraint),
}

#[derive(Clone, Debug)]
pub struct ChainFinding<const W: usize> {
    pub rank: ChainRank,
    /// The candidates that it shows to be false. For a true one, they are the others of its cell.
    pub victims: Set<W>,
    pub source: ChainSource,
}

impl<const W: usize> ChainFinding<W> {
    /// The candidate that it shows to be true.
    pub fn proven(&self) -> Option<Id> {
        let conclusion = match self.source {
            ChainSource::Line { start, .. } | ChainSource::Clash(start) => start.opposite(),
            ChainSource::Agreement(_, claim) => claim,
            ChainSource::Cycle { .. } => return None,
        };
        conclusion.holds.then_some(conclusion.id)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FindingsWanted {
    /// A step needs only the easiest finding.
    Easiest,
    /// Lemmas need the easiest finding against each candidate.
    EasiestAgainstEach,
}

pub struct ChainFindings<const W: usize> {
    /// The findings, easiest first. Lists in this engine are short, and are kept in order as they
    /// grow, since each use of the standard sort is slow to compile.
    list: Vec<ChainFinding<W>>,
    wanted: FindingsWanted,
    /// No finding from this on is of interest.
    bound: ChainRank,
    easiest_against: Vec<ChainRank>,
}

impl<const W: usize> Default for ChainFindings<W> {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            wanted: FindingsWanted::Easiest,
            bound: ChainRank::AFTER_ALL,
            easiest_against: Vec::new(),
        }
    }
}

impl<const W: usize> ChainFindings<W> {
    pub fn restart(&mut self, candidates: usize, wanted: FindingsWanted) {
        if !self.list.is_empty() {
            self.easiest_against.clear();
        }
        self.easiest_against
            .resize(candidates, ChainRank::AFTER_ALL);
        self.list.clear();
        self.wanted = wanted;
        self.bound = ChainRank::AFTER_ALL;
    }

    #[inline]
    pub fn bound(&self) -> ChainRank {
        self.bound
    }

    /// The rank that a finding against some of these candidates must beat.
    #[inline]
    pub fn bound_for(&self, victims: Set<W>) -> ChainRank {
        let ranks = victims.into_iter().map(|id| self.easiest_against[id]);
        let worst = ranks.max().unwrap_or(ChainRank::BEFORE_ALL);
        worst.min(self.bound)
    }

    /// The finding has beaten the bound for its victims.
    pub fn add(&mut self, finding: ChainFinding<W>) {
        for victim in finding.victims {
            let easiest = &mut self.easiest_against[victim];
            *easiest = finding.rank.min(*easiest);
        }
        if self.wanted == FindingsWanted::Easiest {
            self.bound = finding.rank;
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

    pub fn list(&self) -> &[ChainFinding<W>] {
        &self.list
    }
}
