//! Turns a finding into chains that a person can follow. A search keeps only a summary of each
//! lemma, so those that the finding needs are found once more.

use super::branches::branch::{DerivedClaim, Lemma, Why};
use super::branches::conclusions::BranchClaim;
use super::branches::patterns::{Pattern, PatternRule};
use super::candidates::constraint::Constraint;
use super::candidates::graph::{Claim, Graph};
use super::candidates::open::OpenCandidates;
use super::candidates::set::{Id, Set};
use super::findings::{Cases, ChainFinding, ChainSource, FindingsWanted};
use super::kind::ChainKind;
use super::link_table::Hop;
use super::search::{ChainSearch, SearchTask};
use super::simple::{self, LineForm};
use crate::grid::units::{CellName, CellSet, members};
use crate::logic::board::Board;
use crate::logic::budget::{Budget, OutOfBudget};
use crate::logic::deduction::{cell_names, digit_names};
use crate::logic::inference::Inference;
use crate::logic::link::{Chain, Link};
use crate::text::listed;

pub fn name(kind: ChainKind, source: &ChainSource) -> &'static str {
    match *source {
        ChainSource::Line { link_kind, .. } => simple::name(link_kind, LineForm::FromTrue),
        ChainSource::Cycle { link_kind, .. } => simple::name(link_kind, LineForm::Cycle),
        ChainSource::Clash(_) | ChainSource::Agreement(..) => kind.name(),
    }
}

/// Fills in the reasoning of the search's easiest finding.
pub fn explain<const W: usize>(
    inference: &mut Inference,
    board: &Board,
    search: &ChainSearch<W>,
    task: SearchTask<'_, W>,
    budget: &mut Budget,
) -> Result<(), OutOfBudget> {
    let finding = &search.findings()[0];
    let mut writer = ProofWriter {
        graph: task.graph,
        budget,
        counted_on: [0; 9],
    };
    inference.chains = writer.chains(search, task, finding)?;
    inference.reasoning = writer.summary(search, finding);
    for (digit, places) in board.places.iter().enumerate() {
        inference.needs_gone[digit] = writer.counted_on[digit] & !places;
    }
    for link in inference.chains.iter().flatten() {
        inference.cells |= 1 << link.candidate.cell();
    }
    Ok(())
}

struct ProofWriter<'a, const W: usize> {
    graph: &'a Graph<W>,
    budget: &'a mut Budget,
    /// For each digit, its cells in every constraint whose candidates some link has counted.
    counted_on: [CellSet; 9],
}

impl<const W: usize> ProofWriter<'_, W> {
    fn chains(
        &mut self,
        search: &ChainSearch<W>,
        task: SearchTask<'_, W>,
        finding: &ChainFinding<W>,
    ) -> Result<Vec<Chain>, OutOfBudget> {
        let branches = search.branches(task);
        let open = task.marks.open;
        match finding.source {
            ChainSource::Line {
                start, ref hops, ..
            } => Ok(vec![self.line(start, &search.hops()[hops.clone()], open)]),
            ChainSource::Cycle { ref hops, .. } => {
                Ok(self.cycle(&search.hops()[hops.clone()], open))
            }
            ChainSource::Clash(assumption) => {
                let [earlier, clash] = branches
                    .clashing(assumption)
                    .expect("the branch has a clash");
                Ok(vec![self.tree(clash, Some(earlier.derived), open)?])
            }
            ChainSource::Agreement(cases, claim) => {
                if let Cases::OneOf(constraint) = cases {
                    constraint.add_to(&mut self.counted_on);
                }
                let all_reached = branches.agreeing(cases, claim.id);
                all_reached
                    .map(|reached| self.tree(reached, None, open))
                    .collect()
            }
        }
    }

    fn summary(&self, search: &ChainSearch<W>, finding: &ChainFinding<W>) -> String {
        match finding.source {
            ChainSource::Line { start, .. } | ChainSource::Clash(start) => {
                let so = if start.holds { "" } else { ", so it is" };
                format!("If {}, a contradiction follows{so}.", self.words(start))
            }
            ChainSource::Cycle { ref hops, .. } => format!(
                "The links close a loop. Whether or not {}, each candidate that goes has a true \
                 rival in its row, column or box.",
                self.words(Claim::on(search.hops()[hops.end - 1].on()))
            ),
            ChainSource::Agreement(cases, claim) => {
                format!("{}, {}.", self.in_every_case(cases), self.words(claim))
            }
        }
    }

    fn in_every_case(&self, cases: Cases) -> String {
        let constraint = match cases {
            Cases::TrueOrFalse(id) => {
                return format!("Whether or not {}", self.words(Claim::on(id)));
            }
            Cases::OneOf(constraint) => constraint,
        };
        let member = self.graph.members(constraint).first();
        let member = self
            .graph
            .candidate(member.expect("the constraint has cases"));
        match constraint.unit() {
            Some(unit) => format!("Wherever {} goes in {unit}", member.digit()),
            None => format!("Whichever digit {} takes", CellName(member.cell())),
        }
    }

    /// The chain from a claim to its opposite.
    fn line(&mut self, start: Claim, hops: &[Hop], open: Set<W>) -> Chain {
        let mut chain = self.along(start, hops, open);
        if start.holds {
            let last = hops[hops.len() - 1].on();
            push_next(&mut chain, self.by_rival(start.id, last));
        }
        if let Some(last) = chain.last_mut() {
            last.contradicts = Some(0);
        }
        chain
    }

    /// The two chains of a cycle: once round from the start's being true, and once back from its
    /// being false.
    fn cycle(&mut self, hops: &[Hop], open: Set<W>) -> Vec<Chain> {
        let start = hops[hops.len() - 1].on();
        let mut forth = self.along(Claim::on(start), hops, open);
        // The last link only repeats the assumption.
        forth.pop();
        let back: Vec<Hop> = hops.iter().rev().map(|hop| hop.reversed()).collect();
        vec![forth, self.along(Claim::off(start), &back, open)]
    }

    fn along(&mut self, start: Claim, hops: &[Hop], open: Set<W>) -> Chain {
        let mut chain = vec![self.assumed(start)];
        let mut last = start;
        for hop in hops {
            if last.holds {
                push_next(&mut chain, self.by_rival(hop.off(), last.id));
            }
            push_next(&mut chain, self.last_of(hop.on(), hop.constraint, open));
            last = Claim::on(hop.on());
        }
        chain
    }

    /// The claims of a branch that a claim rests on, and those behind the claim that it
    /// contradicts.
    fn tree(
        &mut self,
        reached: BranchClaim<'_, W>,
        opposed: Option<DerivedClaim>,
        open: Set<W>,
    ) -> Result<Chain, OutOfBudget> {
        let branch = reached.branch;
        let mut needed = branch.reasons[reached.derived.reason].support;
        if let Some(opposed) = opposed {
            needed |= branch.reasons[opposed.reason]
                .support
                .with(opposed.claim.id);
        }
        let mut earlier: Vec<DerivedClaim> = Vec::new();
        for derived in needed.into_iter().map(|id| branch.derived(id)) {
            let place = earlier.partition_point(|other| other.reason <= derived.reason);
            earlier.insert(place, derived);
        }
        let place = |id: Id| earlier.iter().position(|derived| derived.claim.id == id);

        let mut links = Vec::new();
        for &DerivedClaim { claim, reason } in earlier.iter().chain([&reached.derived]) {
            let mut link = match branch.reasons[reason].why {
                Why::Assumed => self.assumed(claim),
                Why::Rival(rival) => self.by_rival(claim.id, rival),
                Why::LastOf(constraint) => self.last_of(claim.id, constraint, open),
                Why::Pattern(pattern) => self.by_pattern(claim.id, pattern, open),
                Why::Lemma(index) => self.by_lemma(claim.id, &branch.lemmas[index])?,
            };
            let premises = branch.premises(self.graph, reason) - Set::of(claim.id);
            let is_premise = |&place: &usize| premises.has(earlier[place].claim.id);
            link.premises = (0..links.len()).filter(is_premise).collect();
            links.push(link);
        }
        if let Some(last) = links.last_mut() {
            last.contradicts = opposed.and_then(|opposed| place(opposed.claim.id));
        }
        Ok(links)
    }

    fn assumed(&self, claim: Claim) -> Link {
        let explanation = format!("Suppose {}.", self.words(claim));
        self.link(claim, "assumption", explanation, 0)
    }

    fn by_rival(&self, id: Id, rival: Id) -> Link {
        let taken = self.graph.candidate(rival);
        let because = match self.graph.shared_constraint(id, rival).unit() {
            Some(unit) => format!("{unit} has it in {}", CellName(taken.cell())),
            None => format!("it is {}", taken.digit()),
        };
        self.reasoned(Claim::off(id), "rival", &because, 0)
    }

    fn last_of(&mut self, id: Id, constraint: Constraint, open: Set<W>) -> Link {
        constraint.add_to(&mut self.counted_on);
        let cells = self.cells(self.graph.members(constraint) & open);
        match constraint.unit() {
            Some(unit) => {
                let because = format!("{unit} has no other place for it");
                self.reasoned(Claim::on(id), "last place", &because, cells)
            }
            None => self.reasoned(
                Claim::on(id),
                "last digit",
                "it has no other digit left",
                cells,
            ),
        }
    }

    fn by_pattern(&mut self, id: Id, pattern: Pattern, open: Set<W>) -> Link {
        for base in pattern.bases {
            base.add_to(&mut self.counted_on);
        }
        let inside = pattern.in_bases(self.graph) & pattern.in_covers(self.graph) & open;
        let cells = self.cells(inside);
        let candidates = inside.into_iter().map(|id| self.graph.candidate(id));
        let digits = digit_names(candidates.fold(0, |all, each| all | 1 << each.digit_index()));
        let places = cell_names(cells);
        let mut units: Vec<_> = pattern
            .bases
            .iter()
            .filter_map(|base| base.unit())
            .collect();
        units.dedup();
        let units = listed(units);
        let fact = match pattern.rule {
            PatternRule::NakedPair => format!("{places} can hold only {digits}"),
            PatternRule::XWing => format!("{units} have {digits} only in {places}"),
            PatternRule::Locked | PatternRule::HiddenPair => {
                format!("{units} has {digits} only in {places}")
            }
        };
        let because = format!("{fact} ({})", pattern.name());
        self.reasoned(Claim::off(id), pattern.name(), &because, cells)
    }

    fn by_lemma(&mut self, id: Id, lemma: &Lemma<W>) -> Result<Link, OutOfBudget> {
        let task = SearchTask {
            graph: self.graph,
            marks: &OpenCandidates::new(self.graph, lemma.open),
            kind: lemma.kind,
            wanted: FindingsWanted::EasiestAgainstEach,
        };
        let mut search = ChainSearch::default();
        search.run(task, self.budget)?;
        let finding = search.findings().iter().find(|each| each.victims.has(id));
        let finding = finding.expect("the same search finds the same lemmas");

        let claim = Claim::off(id);
        let rule = name(lemma.kind, &finding.source);
        let summary = self.summary(&search, finding);
        let explanation = format!("{}, by the {rule} below. {summary}", self.words(claim));
        Ok(Link {
            chains: self.chains(&search, task, finding)?,
            ..self.link(claim, rule, explanation, 0)
        })
    }

    fn reasoned(&self, claim: Claim, rule: &'static str, because: &str, cells: CellSet) -> Link {
        let explanation = format!("{}, as {because}.", self.words(claim));
        self.link(claim, rule, explanation, cells)
    }

    fn link(&self, claim: Claim, rule: &'static str, explanation: String, cells: CellSet) -> Link {
        Link {
            candidate: self.graph.candidate(claim.id),
            holds: claim.holds,
            rule,
            explanation,
            cells: members(cells).collect(),
            premises: Vec::new(),
            contradicts: None,
            chains: Vec::new(),
        }
    }

    /// `r1c2 is 5`, or `r1c2 is not 5`.
    fn words(&self, claim: Claim) -> String {
        let candidate = self.graph.candidate(claim.id);
        let verb = if claim.holds { "is" } else { "is not" };
        format!(
            "{} {verb} {}",
            CellName(candidate.cell()),
            candidate.digit()
        )
    }

    fn cells(&self, ids: Set<W>) -> CellSet {
        let cells = ids.into_iter().map(|id| self.graph.candidate(id).cell());
        cells.fold(0, |all, cell| all | 1 << cell)
    }
}

/// Adds a link that follows from the last one.
fn push_next(chain: &mut Chain, mut link: Link) {
    link.premises = vec![chain.len() - 1];
    chain.push(link);
}
