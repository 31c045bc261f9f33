//! All that follows from one assumption, each claim with the reason by which it was first reached.

use super::patterns::Pattern;
use crate::logic::chains::candidates::constraint::Constraint;
use crate::logic::chains::candidates::graph::{Claim, Graph};
use crate::logic::chains::candidates::set::{Id, Set};
use crate::logic::chains::kind::ChainKind;

#[derive(Clone, Copy, Debug)]
pub enum Why {
    Assumed,
    /// This rival is true.
    Rival(Id),
    /// The others of this constraint are false.
    LastOf(Constraint),
    Pattern(Pattern),
    /// The branch's lemma at this place.
    Lemma(usize),
}

/// One reason may serve several claims.
#[derive(Clone, Copy)]
pub struct ClaimReason<const W: usize> {
    pub why: Why,
    /// Every claim that it rests on, back to the assumption. A branch makes one claim at most about
    /// each candidate, so the candidate stands for it.
    pub support: Set<W>,
    /// The size of `support`.
    pub size: u32,
}

/// What a chain within an assumption shows.
#[derive(Clone, Copy)]
pub struct Lemma<const W: usize> {
    pub kind: ChainKind,
    /// The candidates that were open to it.
    pub open: Set<W>,
    pub victims: Set<W>,
    /// The candidates of every constraint that it counts on.
    pub basis: Set<W>,
    pub length: u32,
    /// Equal for equal chains, whose length counts only once.
    pub fingerprint: u64,
}

/// A claim, and the place of its reason.
#[derive(Clone, Copy)]
pub struct DerivedClaim {
    pub claim: Claim,
    pub reason: usize,
}

#[derive(Clone, Copy, Default)]
pub struct ClaimRecord {
    pub reason: u16,
    /// This grows with the time at which the claim was made, among those that are true or are
    /// false.
    pub turn: u16,
}

#[derive(Default)]
pub struct Branch<const W: usize> {
    pub on: Set<W>,
    pub off: Set<W>,
    /// The record of each candidate. It is valid only for those in `on` or `off`.
    pub entries: Vec<ClaimRecord>,
    pub reasons: Vec<ClaimReason<W>>,
    pub lemmas: Vec<Lemma<W>>,
    /// The candidates that are false by a pattern or a lemma.
    pub by_rule: Set<W>,
    /// The claim that contradicted an earlier one, and ended the branch.
    pub clash: Option<DerivedClaim>,
}

impl<const W: usize> Branch<W> {
    pub fn clear(&mut self, candidates: usize) {
        self.on = Set::EMPTY;
        self.off = Set::EMPTY;
        self.entries.resize(candidates, ClaimRecord::default());
        self.reasons.clear();
        self.lemmas.clear();
        self.by_rule = Set::EMPTY;
        self.clash = None;
    }

    /// The claim that the branch makes about a candidate.
    #[inline]
    pub fn derived(&self, id: Id) -> DerivedClaim {
        DerivedClaim {
            claim: Claim {
                id,
                holds: self.on.has(id),
            },
            reason: usize::from(self.entries[id].reason),
        }
    }

    #[inline]
    pub fn reason_for(&self, id: Id) -> &ClaimReason<W> {
        &self.reasons[usize::from(self.entries[id].reason)]
    }

    /// Adds a reason that rests directly on the claims about `premises`, and gives its place.
    #[inline]
    pub fn add_reason(&mut self, why: Why, premises: Set<W>) -> usize {
        let mut support = premises;
        for premise in premises {
            support |= self.reason_for(premise).support;
        }
        self.reasons.push(ClaimReason {
            why,
            support,
            size: support.len(),
        });
        self.reasons.len() - 1
    }

    /// The claims that a reason rests on directly.
    pub fn premises(&self, graph: &Graph<W>, reason: usize) -> Set<W> {
        let reason = &self.reasons[reason];
        let concerned = match reason.why {
            Why::Assumed => Set::EMPTY,
            Why::Rival(rival) => Set::of(rival),
            Why::LastOf(constraint) => graph.members(constraint),
            Why::Pattern(pattern) => pattern.in_bases(graph) - pattern.in_covers(graph),
            Why::Lemma(index) => self.lemmas[index].basis - self.lemmas[index].open,
        };
        concerned & reason.support
    }

    /// The lemmas that a claim rests on. One that serves twice comes twice.
    #[inline]
    pub fn lemmas_under(&self, derived: DerivedClaim) -> impl Iterator<Item = &Lemma<W>> {
        let last = &self.reasons[derived.reason];
        let earlier = (last.support & self.by_rule).into_iter();
        let reasons = earlier.map(|id| self.reason_for(id)).chain([last]);
        reasons.filter_map(|reason| match reason.why {
            Why::Lemma(index) => Some(&self.lemmas[index]),
            _ => None,
        })
    }

    /// The candidates of every constraint that the way to a claim counts on.
    pub fn basis(&self, graph: &Graph<W>, derived: DerivedClaim) -> Set<W> {
        let last = &self.reasons[derived.reason];
        let earlier = (last.support & (self.on | self.by_rule)).into_iter();
        let mut basis = Set::EMPTY;
        for reason in earlier.map(|id| self.reason_for(id)).chain([last]) {
            basis |= match reason.why {
                Why::Assumed | Why::Rival(_) => Set::EMPTY,
                Why::LastOf(constraint) => graph.members(constraint),
                Why::Pattern(pattern) => pattern.in_bases(graph),
                Why::Lemma(index) => self.lemmas[index].basis,
            };
        }
        basis
    }
}
