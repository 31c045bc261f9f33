//! Conclusions from branches: an assumption that contradicts itself is wrong, and a claim that
//! every case comes to is right.

use super::branch::{Branch, DerivedClaim};
use crate::logic::chains::candidates::constraint::ConstraintKind;
use crate::logic::chains::candidates::graph::{Claim, Graph};
use crate::logic::chains::candidates::set::{Id, Set};
use crate::logic::chains::findings::{Cases, ChainFinding, ChainFindings, ChainRank, ChainSource};
use crate::logic::chains::kind::{ChainKind, rating_by_length};

/// The branches of one search. Those that it did not propagate hold what an earlier search left.
pub struct Branches<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub open: Set<W>,
    pub kind: ChainKind,
    /// The branch of each assumption, by that claim's index.
    pub branches: &'a [Branch<W>],
}

/// A claim in a branch.
#[derive(Clone, Copy)]
pub struct BranchClaim<'a, const W: usize> {
    pub branch: &'a Branch<W>,
    pub derived: DerivedClaim,
}

/// The ways to draw a conclusion, in the scale's order of preference.
#[derive(Clone, Copy)]
enum ProofForm {
    TrueOrFalse,
    Cell,
    Unit,
    Clash,
}

/// Packs, most telling first, what decides between chains of one length.
fn tie(form: ProofForm, start: Id, variant: usize, turn: u16) -> u32 {
    (form as u32) << 28 | (start as u32) << 16 | (variant as u32) << 12 | u32::from(turn)
}

impl<'a, const W: usize> Branches<'a, W> {
    pub fn branch(&self, assumption: Claim) -> &'a Branch<W> {
        &self.branches[assumption.index()]
    }

    pub fn assumptions(&self, cases: Cases) -> impl Iterator<Item = Claim> + Clone + use<W> {
        let (true_ones, false_one) = match cases {
            Cases::TrueOrFalse(id) => (Set::of(id), Some(Claim::off(id))),
            Cases::OneOf(constraint) => (self.graph.members(constraint) & self.open, None),
        };
        true_ones.into_iter().map(Claim::on).chain(false_one)
    }

    /// The two claims that contradict each other, the earlier first.
    pub fn clashing(&self, assumption: Claim) -> Option<[BranchClaim<'a, W>; 2]> {
        let branch = self.branch(assumption);
        let clash = branch.clash?;
        Some([branch.derived(clash.claim.id), clash].map(|derived| BranchClaim { branch, derived }))
    }

    /// The claim about a candidate in each case.
    pub fn agreeing(
        &self,
        cases: Cases,
        id: Id,
    ) -> impl Iterator<Item = BranchClaim<'a, W>> + Clone {
        self.assumptions(cases).map(move |assumption| {
            let branch = self.branch(assumption);
            let derived = branch.derived(id);
            BranchClaim { branch, derived }
        })
    }

    pub fn offer_clash(&self, assumption: Claim, findings: &mut ChainFindings<W>) {
        let Some(all_reached) = self.clashing(assumption) else {
            return;
        };
        let victims = self.victims(assumption.opposite());
        let claims = all_reached
            .iter()
            .map(|reached| reached.branch.reasons[reached.derived.reason].size + 1);
        let length = claims.sum::<u32>() + self.nested_length(all_reached.into_iter());
        let variant = usize::from(!assumption.holds);
        let rank = self.rank(length, tie(ProofForm::Clash, assumption.id, variant, 0));
        if rank < findings.bound_for(victims) {
            findings.add(ChainFinding {
                rank,
                victims,
                source: ChainSource::Clash(assumption),
            });
        }
    }

    pub fn offer_agreements(&self, cases: Cases, findings: &mut ChainFindings<W>) {
        let mut all_on = self.open;
        let mut all_off = self.open;
        let mut branches = [self.branch(Claim::on(0)); 9];
        let mut count = 0;
        for assumption in self.assumptions(cases) {
            let branch = self.branch(assumption);
            all_on = all_on & branch.on;
            all_off = all_off & branch.off;
            branches[count] = branch;
            count += 1;
        }
        let branches = &branches[..count];
        for id in all_on {
            self.offer_agreement(cases, branches, Claim::on(id), findings);
        }
        for id in all_off {
            self.offer_agreement(cases, branches, Claim::off(id), findings);
        }
    }

    #[inline]
    fn offer_agreement(
        &self,
        cases: Cases,
        branches: &[&Branch<W>],
        claim: Claim,
        findings: &mut ChainFindings<W>,
    ) {
        let sizes = branches
            .iter()
            .map(|each| each.reason_for(claim.id).size + 1);
        let own_length: u32 = sizes.sum();
        let victims = self.victims(claim);
        let bound = findings.bound_for(victims);
        if self.rank(own_length, 0) >= bound {
            return;
        }
        let length = own_length + self.nested_length(self.agreeing(cases, claim.id));
        let rank = self.rank(length, self.agreement_tie(cases, branches[0], claim));
        if rank < bound {
            findings.add(ChainFinding {
                rank,
                victims,
                source: ChainSource::Agreement(cases, claim),
            });
        }
    }

    fn agreement_tie(&self, cases: Cases, first_branch: &Branch<W>, claim: Claim) -> u32 {
        let (form, kind) = match cases {
            Cases::TrueOrFalse(_) => (ProofForm::TrueOrFalse, ConstraintKind::Cell),
            Cases::OneOf(constraint) if constraint.kind() == ConstraintKind::Cell => {
                (ProofForm::Cell, ConstraintKind::Cell)
            }
            Cases::OneOf(constraint) => (ProofForm::Unit, constraint.kind()),
        };
        let start = self.assumptions(cases).next().map_or(0, |first| first.id);
        let variant = 2 * kind as usize + usize::from(!claim.holds);
        tie(form, start, variant, first_branch.entries[claim.id].turn)
    }

    #[inline]
    fn victims(&self, conclusion: Claim) -> Set<W> {
        if conclusion.holds {
            self.graph.cellmates(conclusion.id) & self.open
        } else {
            Set::of(conclusion.id)
        }
    }

    #[inline]
    fn rank(&self, length: u32, tie: u32) -> ChainRank {
        ChainRank {
            rating: rating_by_length(self.kind.least_rating(), length),
            length,
            tie,
        }
    }

    /// The length of the chains within, each counted once however often it is used.
    fn nested_length(&self, all_reached: impl Iterator<Item = BranchClaim<'a, W>>) -> u32 {
        if !self.kind.is_nested() {
            return 0;
        }
        let mut counted = Vec::with_capacity(32);
        let mut length = 0;
        for reached in all_reached {
            for lemma in reached.branch.lemmas_under(reached.derived) {
                if !counted.contains(&lemma.fingerprint) {
                    counted.push(lemma.fingerprint);
                    length += lemma.length;
                }
            }
        }
        length
    }
}
