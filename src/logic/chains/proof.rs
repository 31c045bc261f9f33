//! Turns a finding into chains that a person can follow. A search keeps only a summary of each
//! lemma, so those that the finding needs are found once more.

use super::branch::{End, Lemma, Why};
use super::family::Family;
use super::findings::{Cases, Finding, Origin, Wanted};
use super::forest::Tip;
use super::graph::{Claim, Graph};
use super::house::House;
use super::links::Hop;
use super::marks::Marks;
use super::patterns::{Pattern, Rule};
use super::search::{Search, Task};
use super::set::{Id, Set};
use super::simple::{self, Form};
use crate::grid::units::{CellName, CellSet, members};
use crate::logic::argument::Argument;
use crate::logic::board::Board;
use crate::logic::budget::{Budget, Spent};
use crate::logic::chain::{Chain, Link};
use crate::logic::deduction::{cell_names, digit_names};
use crate::text::listed;

pub fn name(family: Family, origin: &Origin) -> &'static str {
    match *origin {
        Origin::Line { weave, .. } => simple::name(weave, Form::FromTrue),
        Origin::Cycle { weave, .. } => simple::name(weave, Form::Cycle),
        Origin::Clash(_) | Origin::Agreement(..) => family.name(),
    }
}

/// Fills in the reasoning of the search's easiest finding.
pub fn explain<const W: usize>(
    argument: &mut Argument,
    board: &Board,
    search: &Search<W>,
    task: Task<'_, W>,
    budget: &mut Budget,
) -> Result<(), Spent> {
    let finding = &search.findings()[0];
    let mut writer = Writer {
        graph: task.graph,
        budget,
        counted_on: [0; 9],
    };
    argument.chains = writer.chains(search, task, finding)?;
    argument.reasoning = writer.summary(search, finding);
    for (digit, places) in board.places.iter().enumerate() {
        argument.needs_gone[digit] = writer.counted_on[digit] & !places;
    }
    for link in argument.chains.iter().flat_map(Chain::links) {
        argument.cells |= 1 << link.candidate.cell();
    }
    Ok(())
}

struct Writer<'a, const W: usize> {
    graph: &'a Graph<W>,
    budget: &'a mut Budget,
    /// For each digit, its cells in every house whose candidates some link has counted.
    counted_on: [CellSet; 9],
}

impl<const W: usize> Writer<'_, W> {
    fn chains(
        &mut self,
        search: &Search<W>,
        task: Task<'_, W>,
        finding: &Finding<W>,
    ) -> Result<Vec<Chain>, Spent> {
        let forest = search.forest(task);
        let open = task.marks.open;
        match finding.origin {
            Origin::Line {
                start, ref hops, ..
            } => Ok(vec![self.line(start, &search.hops()[hops.clone()], open)]),
            Origin::Cycle { ref hops, .. } => Ok(self.cycle(&search.hops()[hops.clone()], open)),
            Origin::Clash(assumption) => {
                let [earlier, clash] = forest.clashing(assumption).expect("the branch has a clash");
                Ok(vec![self.tree(clash, Some(earlier.end), open)?])
            }
            Origin::Agreement(cases, claim) => {
                if let Cases::OneOf(house) = cases {
                    house.add_to(&mut self.counted_on);
                }
                let tips = forest.agreeing(cases, claim.id);
                tips.map(|tip| self.tree(tip, None, open)).collect()
            }
        }
    }

    fn summary(&self, search: &Search<W>, finding: &Finding<W>) -> String {
        match finding.origin {
            Origin::Line { start, .. } | Origin::Clash(start) => {
                let so = if start.holds { "" } else { ", so it is" };
                format!("If {}, a contradiction follows{so}.", self.words(start))
            }
            Origin::Cycle { ref hops, .. } => format!(
                "The links close a loop. Whether or not {}, each candidate that goes has a true \
                 rival in its row, column or box.",
                self.words(Claim::on(search.hops()[hops.end - 1].on()))
            ),
            Origin::Agreement(cases, claim) => {
                format!("{}, {}.", self.in_every_case(cases), self.words(claim))
            }
        }
    }

    fn in_every_case(&self, cases: Cases) -> String {
        let house = match cases {
            Cases::TrueOrFalse(id) => {
                return format!("Whether or not {}", self.words(Claim::on(id)));
            }
            Cases::OneOf(house) => house,
        };
        let member = self.graph.members(house).first();
        let member = self.graph.candidate(member.expect("the house has cases"));
        match house.unit() {
            Some(unit) => format!("Wherever {} goes in {unit}", member.digit()),
            None => format!("Whichever digit {} takes", CellName(member.cell())),
        }
    }

    /// From a claim to its opposite.
    fn line(&mut self, start: Claim, hops: &[Hop], open: Set<W>) -> Chain {
        let mut chain = self.along(start, hops, open);
        if start.holds {
            let last = hops[hops.len() - 1].on();
            push_next(&mut chain, self.by_rival(start.id, last));
        }
        if let Some(last) = chain.links.last_mut() {
            last.contradicts = Some(0);
        }
        chain
    }

    /// Once round from the start's being true, and once back from its being false.
    fn cycle(&mut self, hops: &[Hop], open: Set<W>) -> Vec<Chain> {
        let start = hops[hops.len() - 1].on();
        let mut forth = self.along(Claim::on(start), hops, open);
        // The last link only repeats the assumption.
        forth.links.pop();
        let back: Vec<Hop> = hops.iter().rev().map(|hop| hop.reversed()).collect();
        vec![forth, self.along(Claim::off(start), &back, open)]
    }

    fn along(&mut self, start: Claim, hops: &[Hop], open: Set<W>) -> Chain {
        let mut chain = Chain {
            links: vec![self.assumed(start)],
        };
        let mut last = start;
        for hop in hops {
            if last.holds {
                push_next(&mut chain, self.by_rival(hop.off(), last.id));
            }
            push_next(&mut chain, self.last_of(hop.on(), hop.house, open));
            last = Claim::on(hop.on());
        }
        chain
    }

    /// The claims of a branch that a tip rests on, and those behind the claim that it contradicts.
    fn tree(
        &mut self,
        tip: Tip<'_, W>,
        opposed: Option<End>,
        open: Set<W>,
    ) -> Result<Chain, Spent> {
        let branch = tip.branch;
        let mut needed = branch.reasons[tip.end.reason].support;
        if let Some(opposed) = opposed {
            needed |= branch.reasons[opposed.reason]
                .support
                .with(opposed.claim.id);
        }
        let mut earlier: Vec<End> = Vec::new();
        for end in needed.into_iter().map(|id| branch.end(id)) {
            let place = earlier.partition_point(|other| other.reason <= end.reason);
            earlier.insert(place, end);
        }
        let place = |id: Id| earlier.iter().position(|end| end.claim.id == id);

        let mut links = Vec::new();
        for &End { claim, reason } in earlier.iter().chain([&tip.end]) {
            let mut link = match branch.reasons[reason].why {
                Why::Assumed => self.assumed(claim),
                Why::Rival(rival) => self.by_rival(claim.id, rival),
                Why::LastOf(house) => self.last_of(claim.id, house, open),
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
        Ok(Chain { links })
    }

    fn assumed(&self, claim: Claim) -> Link {
        let explanation = format!("Suppose {}.", self.words(claim));
        self.link(claim, "assumption", explanation, 0)
    }

    fn by_rival(&self, id: Id, rival: Id) -> Link {
        let taken = self.graph.candidate(rival);
        let because = match self.graph.shared_house(id, rival).unit() {
            Some(unit) => format!("{unit} has it in {}", CellName(taken.cell())),
            None => format!("it is {}", taken.digit()),
        };
        self.reasoned(Claim::off(id), "rival", &because, 0)
    }

    fn last_of(&mut self, id: Id, house: House, open: Set<W>) -> Link {
        house.add_to(&mut self.counted_on);
        let cells = self.cells(self.graph.members(house) & open);
        match house.unit() {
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
            Rule::NakedPair => format!("{places} can hold only {digits}"),
            Rule::XWing => format!("{units} have {digits} only in {places}"),
            Rule::Locked | Rule::HiddenPair => format!("{units} has {digits} only in {places}"),
        };
        let because = format!("{fact} ({})", pattern.name());
        self.reasoned(Claim::off(id), pattern.name(), &because, cells)
    }

    fn by_lemma(&mut self, id: Id, lemma: &Lemma<W>) -> Result<Link, Spent> {
        let task = Task {
            graph: self.graph,
            marks: &Marks::new(self.graph, lemma.open),
            family: lemma.family,
            wanted: Wanted::EasiestAgainstEach,
        };
        let mut search = Search::default();
        search.run(task, self.budget)?;
        let finding = search.findings().iter().find(|each| each.victims.has(id));
        let finding = finding.expect("the same search finds the same lemmas");

        let claim = Claim::off(id);
        let rule = name(lemma.family, &finding.origin);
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
    link.premises = vec![chain.links.len() - 1];
    chain.links.push(link);
}
