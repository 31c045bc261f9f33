//! The chains within an assumption, boiled down to what the outer chain needs to know.
//!
//! They depend only on the candidates that are open. Many assumptions come to the same ones, in one
//! step of a puzzle and in the next, so each answer is remembered.

use super::branch::Lemma;
use super::family::Family;
use super::findings::{Cases, Finding, Origin, Wanted};
use super::forest::Tip;
use super::graph::Graph;
use super::marks::Marks;
use super::search::{Search, Task};
use super::set::Set;
use crate::logic::budget::{Budget, Spent};
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// With more lemmas or answers than this, all are forgotten. They take some tens of megabytes.
const MOST_REMEMBERED: usize = 1 << 17;

#[derive(Default)]
pub struct Lemmas<const W: usize> {
    search: Search<W>,
    answers: HashMap<Question<W>, Range<usize>>,
    all: Vec<Lemma<W>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Question<const W: usize> {
    family: Family,
    open: Set<W>,
}

impl<const W: usize> Lemmas<W> {
    /// The lemmas of the first family that has any, easiest first.
    pub fn first_found(
        &mut self,
        graph: &Graph<W>,
        marks: &Marks<W>,
        families: &[Family],
        budget: &mut Budget,
    ) -> Result<&[Lemma<W>], Spent> {
        for &family in families {
            let task = Task {
                graph,
                marks,
                family,
                wanted: Wanted::EasiestAgainstEach,
            };
            let found = self.answer(task, budget)?;
            if !found.is_empty() {
                return Ok(&self.all[found]);
            }
        }
        Ok(&[])
    }

    pub fn forget(&mut self) {
        self.answers.clear();
        self.all.clear();
        self.search.forget_lemmas();
    }

    fn answer(&mut self, task: Task<'_, W>, budget: &mut Budget) -> Result<Range<usize>, Spent> {
        let question = Question {
            family: task.family,
            open: task.marks.open,
        };
        if let Some(known) = self.answers.get(&question) {
            return Ok(known.clone());
        }
        if self.all.len().max(self.answers.len()) > MOST_REMEMBERED {
            self.forget();
        }
        self.search.run(task, budget)?;
        let first = self.all.len();
        let findings = self.search.findings().iter();
        (self.all).extend(findings.map(|finding| summarise(&self.search, task, finding)));
        self.answers.insert(question, first..self.all.len());
        Ok(first..self.all.len())
    }
}

fn summarise<const W: usize>(
    search: &Search<W>,
    task: Task<'_, W>,
    finding: &Finding<W>,
) -> Lemma<W> {
    let graph = task.graph;
    let forest = search.forest(task);
    let mut digest = Digest::default();
    match &finding.origin {
        Origin::Line { start, hops, .. } => {
            start.hash(&mut digest);
            for hop in &search.hops()[hops.clone()] {
                digest.basis |= graph.members(hop.house);
                [hop.off(), hop.on()].hash(&mut digest);
            }
        }
        Origin::Cycle { hops, .. } => {
            let hops = &search.hops()[hops.clone()];
            for (hop, next) in hops.iter().zip(hops.iter().cycle().skip(1)) {
                // The scale reads a cycle both ways, and counts on the houses between hops too.
                let between = graph.shared_house(hop.on(), next.off());
                digest.basis |= graph.members(hop.house) | graph.members(between);
                [hop.off(), hop.on()].hash(&mut digest);
            }
        }
        &Origin::Clash(assumption) => {
            let tips = forest.clashing(assumption).into_iter().flatten();
            tips.for_each(|tip| digest.add(graph, tip));
        }
        &Origin::Agreement(cases, claim) => {
            if let Cases::OneOf(house) = cases {
                digest.basis |= graph.members(house);
            }
            let tips = forest.agreeing(cases, claim.id);
            tips.for_each(|tip| digest.add(graph, tip));
        }
    }
    Lemma {
        family: task.family,
        open: task.marks.open,
        victims: finding.victims,
        basis: digest.basis,
        length: finding.rank.length,
        fingerprint: digest.finish(),
    }
}

/// Gathers a lemma's basis and fingerprint. Equal fingerprints of unequal chains could only make a
/// rating low, never a step wrong, so a quick hash will do.
#[derive(Default)]
struct Digest<const W: usize> {
    basis: Set<W>,
    hash: u64,
}

impl<const W: usize> Digest<W> {
    fn add(&mut self, graph: &Graph<W>, tip: Tip<'_, W>) {
        self.basis |= tip.branch.basis(graph, tip.end);
        tip.end.claim.hash(self);
        tip.branch.reasons[tip.end.reason].support.hash(self);
    }
}

impl<const W: usize> Hasher for Digest<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.hash = xxhash_rust::xxh3::xxh3_64_with_seed(bytes, self.hash);
    }

    fn finish(&self) -> u64 {
        self.hash
    }
}
