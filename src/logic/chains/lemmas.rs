//! The chains within an assumption, reduced to what the outer chain needs to know.
//!
//! They depend only on the candidates that are open. Many assumptions come to the same ones, in one
//! step of a puzzle and in the next, so each answer is cached.

use super::branches::branch::Lemma;
use super::branches::conclusions::{BranchClaim, Branches};
use super::candidates::graph::Graph;
use super::candidates::set::Set;
use super::findings::{Cases, ChainFinding, ChainSource};
use super::kind::ChainKind;
use super::link_table::Hop;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// With more lemmas or answers than this, the cache is cleared. They take some tens of megabytes.
const MAX_CACHED: usize = 1 << 17;

#[derive(Default)]
pub struct LemmaCache<const W: usize> {
    /// For each search that was made, the part of `all` that it found.
    answers: HashMap<LemmaKey<W>, Range<usize>>,
    all: Vec<Lemma<W>>,
}

/// All that the lemmas of a search depend on.
#[derive(PartialEq, Eq, Hash)]
pub struct LemmaKey<const W: usize> {
    pub kind: ChainKind,
    pub open: Set<W>,
}

impl<const W: usize> LemmaCache<W> {
    /// Where the lemmas for this key lie, if they are known.
    pub fn find(&self, key: &LemmaKey<W>) -> Option<Range<usize>> {
        self.answers.get(key).cloned()
    }

    /// Stores the lemmas, and says where they lie.
    pub fn insert(
        &mut self,
        key: LemmaKey<W>,
        lemmas: impl Iterator<Item = Lemma<W>>,
    ) -> Range<usize> {
        let first = self.all.len();
        self.all.extend(lemmas);
        self.answers.insert(key, first..self.all.len());
        first..self.all.len()
    }

    pub fn lemmas(&self, range: Range<usize>) -> &[Lemma<W>] {
        &self.all[range]
    }

    pub fn is_full(&self) -> bool {
        self.all.len().max(self.answers.len()) > MAX_CACHED
    }

    pub fn clear(&mut self) {
        self.answers.clear();
        self.all.clear();
    }
}

/// `branches` and `all_hops` are those of the search that made the finding.
pub fn summarise<const W: usize>(
    branches: &Branches<'_, W>,
    all_hops: &[Hop],
    finding: &ChainFinding<W>,
) -> Lemma<W> {
    let graph = branches.graph;
    let mut digest = Digest::default();
    match &finding.source {
        ChainSource::Line { start, hops, .. } => {
            start.hash(&mut digest);
            for hop in &all_hops[hops.clone()] {
                digest.basis |= graph.members(hop.constraint);
                [hop.off(), hop.on()].hash(&mut digest);
            }
        }
        ChainSource::Cycle { hops, .. } => {
            let hops = &all_hops[hops.clone()];
            for (hop, next) in hops.iter().zip(hops.iter().cycle().skip(1)) {
                // The scale reads a cycle both ways, and counts on the constraints between hops
                // too.
                let between = graph.shared_constraint(hop.on(), next.off());
                digest.basis |= graph.members(hop.constraint) | graph.members(between);
                [hop.off(), hop.on()].hash(&mut digest);
            }
        }
        &ChainSource::Clash(assumption) => {
            let all_reached = branches.clashing(assumption).into_iter().flatten();
            all_reached.for_each(|reached| digest.add(graph, reached));
        }
        &ChainSource::Agreement(cases, claim) => {
            if let Cases::OneOf(constraint) = cases {
                digest.basis |= graph.members(constraint);
            }
            let all_reached = branches.agreeing(cases, claim.id);
            all_reached.for_each(|reached| digest.add(graph, reached));
        }
    }
    Lemma {
        kind: branches.kind,
        open: branches.open,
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
    fn add(&mut self, graph: &Graph<W>, reached: BranchClaim<'_, W>) {
        self.basis |= reached.branch.basis(graph, reached.derived);
        reached.derived.claim.hash(self);
        reached.branch.reasons[reached.derived.reason]
            .support
            .hash(self);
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
