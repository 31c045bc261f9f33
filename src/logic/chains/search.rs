//! The search for the chains of one family. A nested family holds a second search for its lemmas.

use super::branch::{Branch, Lemma};
use super::family::Family;
use super::findings::{Cases, Finding, Findings, Wanted};
use super::forest::Forest;
use super::graph::{Claim, Graph, Rivalry};
use super::growth::{Growth, Scratch};
use super::house::{House, Sort};
use super::lemmas::Lemmas;
use super::links::{Hop, Links, Weave};
use super::marks::Marks;
use super::set::{Id, Set};
use super::simple::{self, Form, Simple, Trails};
use crate::logic::budget::{Budget, Spent};

/// Besides its assumptions, a search costs about as much as this many.
const WORK_OF_A_SEARCH: u64 = 20;

/// What to search, and for which chains.
#[derive(Clone, Copy)]
pub struct Task<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub marks: &'a Marks<W>,
    pub family: Family,
    pub wanted: Wanted,
}

#[derive(Default)]
pub struct Search<const W: usize> {
    findings: Findings<W>,
    mixed_links: Links<W>,
    plain_links: Links<W>,
    trails: Trails,
    /// By candidate: what its being true rules out, link by link.
    ruled_out: Vec<Set<W>>,
    branches: Vec<Branch<W>>,
    scratch: Scratch<W>,
    lemmas: Option<Box<Lemmas<W>>>,
}

impl<const W: usize> Search<W> {
    pub fn run(&mut self, task: Task<'_, W>, budget: &mut Budget) -> Result<(), Spent> {
        budget.spend(WORK_OF_A_SEARCH)?;
        self.findings.restart(task.graph.len(), task.wanted);
        if task.family != Family::Simple && self.branches.len() < 2 * task.graph.len() {
            (self.branches).resize_with(2 * task.graph.len(), Branch::default);
        }
        match task.family {
            Family::Simple => self.find_simple(task),
            Family::Multiple => self.find_multiple(task, budget)?,
            _ => self.find_dynamic(task, budget)?,
        }
        self.findings.finish();
        Ok(())
    }

    /// The easiest first.
    pub fn findings(&self) -> &[Finding<W>] {
        self.findings.list()
    }

    /// The hops that the findings of a simple search refer to.
    pub fn hops(&self) -> &[Hop] {
        &self.trails.kept
    }

    /// The branches that the findings of any other search refer to.
    pub fn forest<'a>(&'a self, task: Task<'a, W>) -> Forest<'a, W> {
        forest(task, &self.branches)
    }

    /// Must be called when the candidates are numbered anew.
    pub fn forget_lemmas(&mut self) {
        if let Some(lemmas) = &mut self.lemmas {
            lemmas.forget();
        }
    }

    fn find_simple(&mut self, task: Task<'_, W>) {
        let Task { graph, marks, .. } = task;
        self.trails.kept.clear();
        self.mixed_links.rebuild(graph, marks, Weave::Mixed);
        if (self.mixed_links.self_defeating(graph, marks.open)).is_empty() {
            return;
        }
        for weave in [Weave::X, Weave::Y, Weave::Mixed] {
            let shortest = simple::rank(weave, Form::Cycle, 0, 4);
            if shortest >= self.findings.bar() {
                continue;
            }
            let mut links = &self.mixed_links;
            if weave != Weave::Mixed {
                self.plain_links.rebuild(graph, marks, weave);
                links = &self.plain_links;
            }
            let mut simple = Simple {
                graph,
                open: marks.open,
                links,
                trails: &mut self.trails,
                findings: &mut self.findings,
            };
            simple.search();
        }
    }

    /// Grows only the branches of houses whose candidates all rule out some one candidate.
    fn find_multiple(&mut self, task: Task<'_, W>, budget: &mut Budget) -> Result<(), Spent> {
        let Task { graph, marks, .. } = task;
        self.work_out_ruled_out(task);
        let mut grown = Set::EMPTY;
        for id in marks.open {
            // The scale passes over a unit whose first place is in a cell with two candidates.
            if marks.count(graph.house(id, Sort::Cell)) < 3 {
                continue;
            }
            for house in houses_led_by(task, id) {
                let cases = graph.members(house) & marks.open;
                let ruled_out = cases.into_iter().map(|case| self.ruled_out[case]);
                if ruled_out
                    .fold(marks.open, |all, each| all & each)
                    .is_empty()
                {
                    continue;
                }
                for case in cases - grown {
                    self.grow(task, Claim::on(case), budget)?;
                }
                grown |= cases;
                let forest = forest(task, &self.branches);
                forest.offer_agreements(Cases::OneOf(house), &mut self.findings);
            }
        }
        Ok(())
    }

    fn work_out_ruled_out(&mut self, task: Task<'_, W>) {
        let Task { graph, marks, .. } = task;
        self.mixed_links.rebuild(graph, marks, Weave::Mixed);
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

    fn find_dynamic(&mut self, task: Task<'_, W>, budget: &mut Budget) -> Result<(), Spent> {
        let Task { graph, marks, .. } = task;
        for id in marks.open {
            for assumption in [Claim::on(id), Claim::off(id)] {
                self.grow(task, assumption, budget)?;
                forest(task, &self.branches).offer_clash(assumption, &mut self.findings);
            }
        }
        if task.family == Family::Nishio {
            return Ok(());
        }
        let forest = forest(task, &self.branches);
        for id in marks.open {
            // With two candidates, the cell's own cases are the same.
            if marks.count(graph.house(id, Sort::Cell)) > 2 {
                forest.offer_agreements(Cases::TrueOrFalse(id), &mut self.findings);
            }
            for house in houses_led_by(task, id) {
                forest.offer_agreements(Cases::OneOf(house), &mut self.findings);
            }
        }
        Ok(())
    }

    fn grow(
        &mut self,
        task: Task<'_, W>,
        assumption: Claim,
        budget: &mut Budget,
    ) -> Result<(), Spent> {
        budget.spend(1)?;
        let branch = &mut self.branches[assumption.index()];
        let scratch = &mut self.scratch;
        let mut growth = Growth::new(task.graph, task.marks, task.family, scratch, branch);
        let mut state = growth.assume(assumption);
        while state.is_ok() && task.family.is_nested() {
            let lemmas = self.lemmas.get_or_insert_default();
            let found: &[Lemma<W>] =
                lemmas.first_found(task.graph, growth.marks(), task.family.inner(), budget)?;
            if found.is_empty() {
                break;
            }
            state = growth.learn(found);
        }
        Ok(())
    }
}

fn forest<'a, const W: usize>(task: Task<'a, W>, branches: &'a [Branch<W>]) -> Forest<'a, W> {
    Forest {
        graph: task.graph,
        open: task.marks.open,
        family: task.family,
        branches,
    }
}

/// The houses of which this is the first open candidate, so that each house comes once.
fn houses_led_by<const W: usize>(task: Task<'_, W>, id: Id) -> impl Iterator<Item = House> {
    let Task { graph, marks, .. } = task;
    let earlier = marks.open & Set::below(id);
    let houses = graph.houses(id).iter().copied();
    houses.filter(move |&house| !graph.members(house).meets(earlier))
}
