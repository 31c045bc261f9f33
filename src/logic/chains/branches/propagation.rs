//! Propagates an assumption, which makes its branch.
//!
//! A true candidate at once makes its rivals false. False ones wait in a queue, and each in its
//! turn may leave a constraint one candidate, which is then true. The order is part of the scale: a
//! claim keeps its first reason, and a chain's length is the number of claims that its end rests
//! on.

use super::branch::{Branch, ClaimReason, ClaimRecord, DerivedClaim, Lemma, Why};
use super::patterns::{self, Pattern, PatternRule};
use crate::grid::units::CONSTRAINTS;
use crate::logic::chains::candidates::constraint::Constraint;
use crate::logic::chains::candidates::graph::{Claim, Graph, Rivalry};
use crate::logic::chains::candidates::open::OpenCandidates;
use crate::logic::chains::candidates::set::{Id, Set};
use crate::logic::chains::kind::ChainKind;

/// The memory of a propagation, kept for the next.
#[derive(Default)]
pub struct PropagationBuffers<const W: usize> {
    marks: OpenCandidates<W>,
    /// The false candidates, in order.
    queue: Vec<u16>,
    /// Each constraint as it came down to three candidates, and again to two.
    narrowed: Vec<Constraint>,
    patterns: Vec<Pattern>,
}

pub struct Propagation<'a, const W: usize> {
    graph: &'a Graph<W>,
    kind: ChainKind,
    /// The candidates that were open before the assumption.
    start: Set<W>,
    scratch: &'a mut PropagationBuffers<W>,
    branch: &'a mut Branch<W>,
    queued: usize,
    followed: usize,
    narrowed: usize,
    /// For each [`PatternRule`], how many of the narrowed constraints it has looked at.
    examined: [usize; 4],
}

/// The branch has contradicted itself.
pub struct Clashed;

impl<'a, const W: usize> Propagation<'a, W> {
    pub fn new(
        graph: &'a Graph<W>,
        marks: &OpenCandidates<W>,
        kind: ChainKind,
        scratch: &'a mut PropagationBuffers<W>,
        branch: &'a mut Branch<W>,
    ) -> Self {
        branch.clear(graph.len());
        scratch.marks.clone_from(marks);
        // Both lists are written one place ahead.
        scratch.queue.resize(graph.len() + 1, 0);
        (scratch.narrowed).resize(2 * CONSTRAINTS + 1, Constraint::default());
        Self {
            graph,
            kind,
            start: marks.open,
            scratch,
            branch,
            queued: 0,
            followed: 0,
            narrowed: 0,
            examined: [0; 4],
        }
    }

    /// Makes the assumption, and follows it as far as this kind of chain goes without lemmas.
    pub fn assume(&mut self, claim: Claim) -> Result<(), Clashed> {
        let reason = self.branch.add_reason(Why::Assumed, Set::EMPTY);
        if claim.holds {
            self.make_true(claim.id, reason);
            self.rule_out_rivals(claim.id)?;
        } else {
            self.make_false(Set::of(claim.id), reason);
        }
        self.follow()
    }

    /// Adds what chains have shown on [`marks`](Self::marks), and follows that.
    pub fn learn(&mut self, lemmas: &[Lemma<W>]) -> Result<(), Clashed> {
        let known = self.branch.off;
        for lemma in lemmas {
            let why = Why::Lemma(self.branch.lemmas.len());
            self.branch.lemmas.push(*lemma);
            self.apply_rule(why, lemma.basis & known, lemma.victims);
        }
        self.follow()
    }

    /// What is left open when nothing more follows.
    pub fn marks(&self) -> &OpenCandidates<W> {
        &self.scratch.marks
    }

    fn follow(&mut self) -> Result<(), Clashed> {
        loop {
            while self.followed < self.queued {
                let id = usize::from(self.scratch.queue[self.followed]);
                self.followed += 1;
                self.follow_false(id)?;
            }
            self.scratch.marks.open = self.start - self.branch.on - self.branch.off;
            if !self.kind.uses_patterns() || !self.apply_patterns() {
                return Ok(());
            }
        }
    }

    #[inline]
    fn follow_false(&mut self, id: Id) -> Result<(), Clashed> {
        let mut forced = [0; 4];
        let mut count = 0;
        let skipped = usize::from(self.kind == ChainKind::Nishio);
        for &constraint in &self.graph.constraints(id)[skipped..] {
            let rest = self.scratch.marks.tally(constraint).without(id);
            // In multiple chains, no link builds on what other links have removed.
            if self.kind != ChainKind::Multiple {
                self.scratch.marks.set_tally(constraint, rest);
                // A branch here would be hard to predict.
                self.scratch.narrowed[self.narrowed] = constraint;
                self.narrowed += usize::from(matches!(rest.count(), 2 | 3));
            }
            if rest.count() == 1 {
                self.force(rest.only(), constraint)?;
                forced[count] = rest.only();
                count += 1;
            }
        }
        for &id in &forced[..count] {
            self.rule_out_rivals(id)?;
        }
        Ok(())
    }

    fn force(&mut self, id: Id, constraint: Constraint) -> Result<(), Clashed> {
        let others = (self.graph.members(constraint) & self.start) - Set::of(id);
        let reason = self.branch.add_reason(Why::LastOf(constraint), others);
        if self.branch.off.has(id) {
            return Err(self.clash(Claim::on(id), reason));
        }
        self.make_true(id, reason);
        Ok(())
    }

    #[inline]
    fn make_true(&mut self, id: Id, reason: usize) {
        self.branch.on.insert(id);
        self.branch.entries[id] = ClaimRecord {
            reason: reason as u16,
            turn: reason as u16,
        };
        for &constraint in self.graph.constraints(id) {
            self.scratch.marks.settle(constraint);
        }
    }

    fn rule_out_rivals(&mut self, id: Id) -> Result<(), Clashed> {
        let rivalry = match self.kind {
            ChainKind::Nishio => Rivalry::SameDigit,
            _ => Rivalry::Any,
        };
        let fresh = (self.graph.rivals(id, rivalry) & self.start) - self.branch.off;
        let cause = *self.branch.reason_for(id);
        let reason = self.branch.reasons.len();
        self.branch.reasons.push(ClaimReason {
            why: Why::Rival(id),
            support: cause.support.with(id),
            size: cause.size + 1,
        });
        let rivals = self.graph.rival_list(id);
        if fresh.meets(self.branch.on) {
            return Err(self.rule_out_until_clash(rivals, fresh, reason));
        }

        let first = self.queued;
        // Which rivals are fresh is hard to predict, so each is written, and kept by counting it.
        for &rival in rivals {
            self.scratch.queue[self.queued] = rival;
            self.queued += usize::from(fresh.has(usize::from(rival)));
        }
        for turn in first..self.queued {
            self.branch.entries[usize::from(self.scratch.queue[turn])] = ClaimRecord {
                reason: reason as u16,
                turn: turn as u16,
            };
        }
        self.branch.off |= fresh;
        Ok(())
    }

    /// One of the fresh rivals is true.
    fn rule_out_until_clash(&mut self, rivals: &[u16], fresh: Set<W>, reason: usize) -> Clashed {
        let rivals = rivals.iter().map(|&rival| usize::from(rival));
        for rival in rivals.filter(|&rival| fresh.has(rival)) {
            if self.branch.on.has(rival) {
                return self.clash(Claim::off(rival), reason);
            }
            self.make_false(Set::of(rival), reason);
        }
        unreachable!("a true rival is in the list")
    }

    fn clash(&mut self, claim: Claim, reason: usize) -> Clashed {
        self.branch.clash = Some(DerivedClaim { claim, reason });
        Clashed
    }

    fn make_false(&mut self, ids: Set<W>, reason: usize) {
        for id in ids {
            self.branch.entries[id] = ClaimRecord {
                reason: reason as u16,
                turn: self.queued as u16,
            };
            self.scratch.queue[self.queued] = id as u16;
            self.queued += 1;
        }
        self.branch.off |= ids;
    }

    /// Applies every pattern of the first rule that has any, and says whether one had.
    fn apply_patterns(&mut self) -> bool {
        for rule in PatternRule::ALL {
            let scratch = &mut *self.scratch;
            let narrowed = &scratch.narrowed[self.examined[rule as usize]..self.narrowed];
            self.examined[rule as usize] = self.narrowed;
            let found = &mut scratch.patterns;
            patterns::find(rule, self.graph, &scratch.marks, narrowed, found);

            for index in 0..self.scratch.patterns.len() {
                let pattern = self.scratch.patterns[index];
                let bases = pattern.in_bases(self.graph);
                let covers = pattern.in_covers(self.graph);
                let premises = (bases - covers) & self.start;
                self.apply_rule(Why::Pattern(pattern), premises, covers - bases);
            }
            if self.followed < self.queued {
                return true;
            }
        }
        false
    }

    fn apply_rule(&mut self, why: Why, premises: Set<W>, victims: Set<W>) {
        let fresh = (victims & self.scratch.marks.open) - self.branch.off;
        if !fresh.is_empty() {
            let reason = self.branch.add_reason(why, premises);
            self.branch.by_rule |= fresh;
            self.make_false(fresh, reason);
        }
    }
}
