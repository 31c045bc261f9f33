//! The search for the chains of one kind. A nested kind holds a second search for its lemmas.

use super::branches::branch::{Branch, Lemma};
use super::branches::conclusions::Branches;
use super::branches::propagation::{Propagation, PropagationBuffers};
use super::candidates::constraint::{Constraint, ConstraintKind};
use super::candidates::graph::{Claim, Graph, Rivalry};
use super::candidates::open::OpenCandidates;
use super::candidates::set::{Id, Set};
use super::findings::{Cases, ChainFinding, ChainFindings, FindingsWanted};
use super::kind::ChainKind;
use super::lemmas::{LemmaCache, LemmaKey, summarise};
use super::link_table::{Hop, LinkKind, LinkTable};
use super::simple::{self, LineForm, PathBuffers, SimpleSearch};
use crate::logic::budget::{Budget, OutOfBudget};
use std::ops::Range;

/// Besides its assumptions, a search costs about as much as this many.
const WORK_OF_A_SEARCH: u64 = 20;

/// What to search, and for which chains.
#[derive(Clone, Copy)]
pub struct SearchTask<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub marks: &'a OpenCandidates<W>,
    pub kind: ChainKind,
    pub wanted: FindingsWanted,
}

#[derive(Default)]
pub struct ChainSearch<const W: usize> {
    findings: ChainFindings<W>,
    mixed_links: LinkTable<W>,
    plain_links: LinkTable<W>,
    paths: PathBuffers,
    /// For each candidate, what its being true rules out, link by link.
    ruled_out: Vec<Set<W>>,
    branches: Vec<Branch<W>>,
    scratch: PropagationBuffers<W>,
    lemmas: Option<Box<NestedSearch<W>>>,
}

impl<const W: usize> ChainSearch<W> {
    pub fn run(&mut self, task: SearchTask<'_, W>, budget: &mut Budget) -> Result<(), OutOfBudget> {
        budget.spend(WORK_OF_A_SEARCH)?;
        self.findings.restart(task.graph.len(), task.wanted);
        if task.kind != ChainKind::Simple && self.branches.len() < 2 * task.graph.len() {
            (self.branches).resize_with(2 * task.graph.len(), Branch::default);
        }
        match task.kind {
            ChainKind::Simple => self.find_simple(task),
            ChainKind::Multiple => self.find_multiple(task, budget)?,
            _ => self.find_dynamic(task, budget)?,
        }
        self.findings.finish();
        Ok(())
    }

    /// The findings of the last run, easiest first.
    pub fn findings(&self) -> &[ChainFinding<W>] {
        self.findings.list()
    }

    /// The hops that the findings of a simple search refer to.
    pub fn hops(&self) -> &[Hop] {
        &self.paths.kept
    }

    /// The branches that the findings of any other search refer to.
    pub fn branches<'a>(&'a self, task: SearchTask<'a, W>) -> Branches<'a, W> {
        branches(task, &self.branches)
    }

    /// Must be called when the candidates are numbered anew.
    pub fn forget_lemmas(&mut self) {
        if let Some(lemmas) = &mut self.lemmas {
            lemmas.forget();
        }
    }

    fn find_simple(&mut self, task: SearchTask<'_, W>) {
        let SearchTask { graph, marks, .. } = task;
        self.paths.kept.clear();
        // The easiest chain is mostly short, and few candidates can start one that is as short.
        let links = &mut self.mixed_links;
        links.rebuild_one_hop(graph, marks, LinkKind::Mixed);
        let mut hops_known = 1;
        if task.wanted == FindingsWanted::EasiestAgainstEach {
            links.close_transitively();
        }
        while links.self_defeating(graph, marks.open).is_empty() {
            if task.wanted == FindingsWanted::EasiestAgainstEach || !links.look_one_hop_further() {
                return;
            }
            hops_known += 1;
        }
        for link_kind in [LinkKind::X, LinkKind::Y] {
            if self.may_be_easier(link_kind, 4) {
                self.plain_links.rebuild(graph, marks, link_kind);
                self.follow_links(task, link_kind);
            }
        }
        if task.wanted == FindingsWanted::Easiest && self.may_be_easier(LinkKind::Mixed, 4) {
            self.mixed_links.look_one_hop_further();
            hops_known += 1;
            self.follow_links(task, LinkKind::Mixed);
            // Every chain of up to two claims a hop, and two more, has been seen.
            if !self.may_be_easier(LinkKind::Mixed, 2 * hops_known + 4) {
                return;
            }
            self.mixed_links.close_transitively();
        }
        if self.may_be_easier(LinkKind::Mixed, 4) {
            self.follow_links(task, LinkKind::Mixed);
        }
    }

    /// Whether a simple chain of so many claims could beat those found so far.
    fn may_be_easier(&self, link_kind: LinkKind, length: u32) -> bool {
        simple::rank(link_kind, LineForm::Cycle, 0, length) < self.findings.bound()
    }

    fn follow_links(&mut self, task: SearchTask<'_, W>, link_kind: LinkKind) {
        let mut simple = SimpleSearch {
            graph: task.graph,
            open: task.marks.open,
            links: match link_kind {
                LinkKind::Mixed => &self.mixed_links,
                LinkKind::X | LinkKind::Y => &self.plain_links,
            },
            paths: &mut self.paths,
            findings: &mut self.findings,
        };
        simple.search();
    }

    /// Propagates only the cases of constraints whose candidates all rule out some one candidate.
    fn find_multiple(
        &mut self,
        task: SearchTask<'_, W>,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        let SearchTask { graph, marks, .. } = task;
        self.work_out_ruled_out(task);
        let mut propagated = Set::EMPTY;
        for id in marks.open {
            // The scale passes over a unit whose first place is in a cell with two candidates.
            if marks.count(graph.constraint(id, ConstraintKind::Cell)) < 3 {
                continue;
            }
            for constraint in constraints_led_by(task, id) {
                let cases = graph.members(constraint) & marks.open;
                let ruled_out = cases.into_iter().map(|case| self.ruled_out[case]);
                if ruled_out
                    .fold(marks.open, |all, each| all & each)
                    .is_empty()
                {
                    continue;
                }
                for case in cases - propagated {
                    self.propagate(task, Claim::on(case), budget)?;
                }
                propagated |= cases;
                let branches = branches(task, &self.branches);
                branches.offer_agreements(Cases::OneOf(constraint), &mut self.findings);
            }
        }
        Ok(())
    }

    fn work_out_ruled_out(&mut self, task: SearchTask<'_, W>) {
        let SearchTask { graph, marks, .. } = task;
        self.mixed_links.rebuild(graph, marks, LinkKind::Mixed);
        self.ruled_out.resize(graph.len(), Set::EMPTY);
        for id in marks.open {
            self.ruled_out[id] = graph.rivals(id, Rivalry::Any);
        }
        for paired in self.mixed_links.paired() {
            let ruled_out = self.mixed_links.ruled_out_without(graph, paired);
            for &rival in graph.rival_list(paired) {
                self.ruled_out[usize::from(rival)] |= ruled_out;
            }
        }
    }

    fn find_dynamic(
        &mut self,
        task: SearchTask<'_, W>,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        let SearchTask { graph, marks, .. } = task;
        for id in marks.open {
            for assumption in [Claim::on(id), Claim::off(id)] {
                self.propagate(task, assumption, budget)?;
                branches(task, &self.branches).offer_clash(assumption, &mut self.findings);
            }
        }
        if task.kind == ChainKind::Nishio {
            return Ok(());
        }
        let branches = branches(task, &self.branches);
        for id in marks.open {
            // With two candidates, the cell's own cases are the same.
            if marks.count(graph.constraint(id, ConstraintKind::Cell)) > 2 {
                branches.offer_agreements(Cases::TrueOrFalse(id), &mut self.findings);
            }
            for constraint in constraints_led_by(task, id) {
                branches.offer_agreements(Cases::OneOf(constraint), &mut self.findings);
            }
        }
        Ok(())
    }

    fn propagate(
        &mut self,
        task: SearchTask<'_, W>,
        assumption: Claim,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        budget.spend(1)?;
        let branch = &mut self.branches[assumption.index()];
        let scratch = &mut self.scratch;
        let mut propagation = Propagation::new(task.graph, task.marks, task.kind, scratch, branch);
        let mut state = propagation.assume(assumption);
        while state.is_ok() && task.kind.is_nested() {
            let lemmas = self.lemmas.get_or_insert_default();
            let found: &[Lemma<W>] =
                lemmas.first_found(task.graph, propagation.marks(), task.kind.inner(), budget)?;
            if found.is_empty() {
                break;
            }
            state = propagation.learn(found);
        }
        Ok(())
    }
}

/// The search for the chains within an assumption, with what it has found before.
#[derive(Default)]
struct NestedSearch<const W: usize> {
    search: ChainSearch<W>,
    cache: LemmaCache<W>,
}

impl<const W: usize> NestedSearch<W> {
    /// The lemmas of the first kind that has any, easiest first.
    fn first_found(
        &mut self,
        graph: &Graph<W>,
        marks: &OpenCandidates<W>,
        kinds: &[ChainKind],
        budget: &mut Budget,
    ) -> Result<&[Lemma<W>], OutOfBudget> {
        for &kind in kinds {
            let task = SearchTask {
                graph,
                marks,
                kind,
                wanted: FindingsWanted::EasiestAgainstEach,
            };
            let found = self.answer(task, budget)?;
            if !found.is_empty() {
                return Ok(self.cache.lemmas(found));
            }
        }
        Ok(&[])
    }

    fn forget(&mut self) {
        self.cache.clear();
        self.search.forget_lemmas();
    }

    /// Where the task's lemmas lie in the cache.
    fn answer(
        &mut self,
        task: SearchTask<'_, W>,
        budget: &mut Budget,
    ) -> Result<Range<usize>, OutOfBudget> {
        let key = LemmaKey {
            kind: task.kind,
            open: task.marks.open,
        };
        if let Some(known) = self.cache.find(&key) {
            return Ok(known);
        }
        if self.cache.is_full() {
            self.forget();
        }
        self.search.run(task, budget)?;
        let branches = self.search.branches(task);
        let findings = self.search.findings().iter();
        let lemmas = findings.map(|finding| summarise(&branches, self.search.hops(), finding));
        Ok(self.cache.insert(key, lemmas))
    }
}

fn branches<'a, const W: usize>(
    task: SearchTask<'a, W>,
    branches: &'a [Branch<W>],
) -> Branches<'a, W> {
    Branches {
        graph: task.graph,
        open: task.marks.open,
        kind: task.kind,
        branches,
    }
}

/// The constraints of which this is the first open candidate, so that each constraint comes once.
fn constraints_led_by<const W: usize>(
    task: SearchTask<'_, W>,
    id: Id,
) -> impl Iterator<Item = Constraint> {
    let SearchTask { graph, marks, .. } = task;
    let earlier = marks.open & Set::below(id);
    let constraints = graph.constraints(id).iter().copied();
    constraints.filter(move |&constraint| !graph.members(constraint).meets(earlier))
}
