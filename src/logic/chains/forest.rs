//! Conclusions from branches: an assumption that contradicts itself is wrong, and a claim that
//! every case comes to is right.

use super::branch::{Branch, End};
use super::family::{Family, rating_by_length};
use super::findings::{Cases, Finding, Findings, Origin, Rank};
use super::graph::{Claim, Graph};
use super::house::Sort;
use super::set::{Id, Set};

/// The branches of one search. Those that it did not grow hold what an earlier search left.
pub struct Forest<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub open: Set<W>,
    pub family: Family,
    /// By the index of the assumption.
    pub branches: &'a [Branch<W>],
}

/// A claim in a branch.
#[derive(Clone, Copy)]
pub struct Tip<'a, const W: usize> {
    pub branch: &'a Branch<W>,
    pub end: End,
}

/// In the scale's order of preference.
#[derive(Clone, Copy)]
enum Form {
    TrueOrFalse,
    Cell,
    Unit,
    Clash,
}

/// Packs, most telling first, what decides between chains of one length.
fn tie(form: Form, start: Id, variant: usize, turn: u16) -> u32 {
    (form as u32) << 28 | (start as u32) << 16 | (variant as u32) << 12 | u32::from(turn)
}

impl<'a, const W: usize> Forest<'a, W> {
    pub fn branch(&self, assumption: Claim) -> &'a Branch<W> {
        &self.branches[assumption.index()]
    }

    pub fn assumptions(&self, cases: Cases) -> impl Iterator<Item = Claim> + Clone + use<W> {
        let (true_ones, false_one) = match cases {
            Cases::TrueOrFalse(id) => (Set::of(id), Some(Claim::off(id))),
            Cases::OneOf(house) => (self.graph.members(house) & self.open, None),
        };
        true_ones.into_iter().map(Claim::on).chain(false_one)
    }

    /// The two claims that contradict each other, the earlier first.
    pub fn clashing(&self, assumption: Claim) -> Option<[Tip<'a, W>; 2]> {
        let branch = self.branch(assumption);
        let clash = branch.clash?;
        Some([branch.end(clash.claim.id), clash].map(|end| Tip { branch, end }))
    }

    /// The claim about a candidate in each case.
    pub fn agreeing(&self, cases: Cases, id: Id) -> impl Iterator<Item = Tip<'a, W>> + Clone {
        self.assumptions(cases).map(move |assumption| {
            let branch = self.branch(assumption);
            let end = branch.end(id);
            Tip { branch, end }
        })
    }

    pub fn offer_clash(&self, assumption: Claim, findings: &mut Findings<W>) {
        let Some(tips) = self.clashing(assumption) else {
            return;
        };
        let victims = self.victims(assumption.opposite());
        let claims = tips
            .iter()
            .map(|tip| tip.branch.reasons[tip.end.reason].size + 1);
        let length = claims.sum::<u32>() + self.nested_length(tips.into_iter());
        let variant = usize::from(!assumption.holds);
        let rank = self.rank(length, tie(Form::Clash, assumption.id, variant, 0));
        if rank < findings.bar_for(victims) {
            findings.add(Finding {
                rank,
                victims,
                origin: Origin::Clash(assumption),
            });
        }
    }

    pub fn offer_agreements(&self, cases: Cases, findings: &mut Findings<W>) {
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
        findings: &mut Findings<W>,
    ) {
        let sizes = branches
            .iter()
            .map(|each| each.reason_for(claim.id).size + 1);
        let own_length: u32 = sizes.sum();
        let victims = self.victims(claim);
        let bar = findings.bar_for(victims);
        if self.rank(own_length, 0) >= bar {
            return;
        }
        let length = own_length + self.nested_length(self.agreeing(cases, claim.id));
        let rank = self.rank(length, self.agreement_tie(cases, branches[0], claim));
        if rank < bar {
            findings.add(Finding {
                rank,
                victims,
                origin: Origin::Agreement(cases, claim),
            });
        }
    }

    fn agreement_tie(&self, cases: Cases, first_branch: &Branch<W>, claim: Claim) -> u32 {
        let (form, sort) = match cases {
            Cases::TrueOrFalse(_) => (Form::TrueOrFalse, Sort::Cell),
            Cases::OneOf(house) if house.sort() == Sort::Cell => (Form::Cell, Sort::Cell),
            Cases::OneOf(house) => (Form::Unit, house.sort()),
        };
        let start = self.assumptions(cases).next().map_or(0, |first| first.id);
        let variant = 2 * sort as usize + usize::from(!claim.holds);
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
    fn rank(&self, length: u32, tie: u32) -> Rank {
        Rank {
            rating: rating_by_length(self.family.least_rating(), length),
            length,
            tie,
        }
    }

    /// The length of the chains within, each counted once however often it is used.
    fn nested_length(&self, tips: impl Iterator<Item = Tip<'a, W>>) -> u32 {
        if !self.family.is_nested() {
            return 0;
        }
        let mut counted = Vec::with_capacity(32);
        let mut length = 0;
        for tip in tips {
            for lemma in tip.branch.lemmas_under(tip.end) {
                if !counted.contains(&lemma.fingerprint) {
                    counted.push(lemma.fingerprint);
                    length += lemma.length;
                }
            }
        }
        length
    }
}
