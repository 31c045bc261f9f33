//! Forcing chains and cycles: one line of links, found breadth first so that it is the shortest.

use super::candidates::constraint::ConstraintKind;
use super::candidates::graph::{Claim, Graph, Rivalry};
use super::candidates::set::{Id, Set};
use super::findings::{ChainFinding, ChainFindings, ChainRank, ChainSource};
use super::kind::rating_by_length;
use super::link_table::{Hop, LinkKind, LinkTable};
use crate::logic::rating::Rating;
use std::ops::{BitOr, Range};

/// A candidate that the search has made true.
#[derive(Clone, Copy, Default)]
struct Visit {
    hop: Hop,
    /// The visit that led here, unless this is a first hop.
    before: Option<u16>,
    hops: u16,
}

/// The memory of a search, kept for the next.
#[derive(Default)]
pub struct PathBuffers {
    first_hops: Vec<Hop>,
    /// Only the first `visited` are in use.
    visits: Vec<Visit>,
    visited: usize,
    /// The hops of all findings.
    pub kept: Vec<Hop>,
}

pub struct SimpleSearch<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub open: Set<W>,
    pub links: &'a LinkTable<W>,
    pub paths: &'a mut PathBuffers,
    pub findings: &'a mut ChainFindings<W>,
}

/// How a line starts or closes. Among lines from one candidate, the scale prefers the earlier
/// variant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineForm {
    Cycle,
    FromTrue,
    FromFalse,
}

/// The rank of a chain with so many claims.
pub fn rank(link_kind: LinkKind, form: LineForm, start: Id, length: u32) -> ChainRank {
    let least = match (link_kind, form) {
        (LinkKind::Mixed, _) => Rating(70),
        (_, LineForm::Cycle) => Rating(65),
        _ => Rating(66),
    };
    ChainRank {
        rating: rating_by_length(least, length),
        length,
        tie: (link_kind as u32) << 16 | (start as u32) << 2 | form as u32,
    }
}

pub fn name(link_kind: LinkKind, form: LineForm) -> &'static str {
    match (link_kind, form) {
        (LinkKind::X, LineForm::Cycle) => "X-cycle",
        (LinkKind::Y, LineForm::Cycle) => "Y-cycle",
        (LinkKind::Mixed, LineForm::Cycle) => "cycle",
        (LinkKind::X, _) => "X-chain",
        _ => "forcing chain",
    }
}

impl<const W: usize> SimpleSearch<'_, W> {
    pub fn search(&mut self) {
        let victims = self.links.self_defeating(self.graph, self.open);
        if victims.is_empty() {
            return;
        }
        // The scale counts a line of Y links as a mixed one.
        if self.links.link_kind() != LinkKind::Y {
            for id in victims {
                self.line_from_true(id);
            }
            for id in self.links.paired() {
                if self.links.is_self_proving(self.graph, id) {
                    self.line_from_false(id);
                }
            }
        }
        let bound = self.findings.bound_for(victims);
        for id in self.links.paired() {
            if self.links.may_be_on_cycle(self.graph, id, victims) {
                self.cycles_through(id, bound.min(self.findings.bound()));
            }
        }
    }

    fn line_from_true(&mut self, start: Id) {
        let link_kind = self.links.link_kind();
        let victims = Set::of(start);
        let rank = |hops: u16| {
            rank(
                link_kind,
                LineForm::FromTrue,
                start,
                2 * u32::from(hops) + 2,
            )
        };
        let bound = self.findings.bound_for(victims);
        if rank(1) >= bound {
            return;
        }
        self.paths.first_hops.clear();
        (self.links).hops_from(self.graph, start, &mut self.paths.first_hops);
        let goals = self.graph.rivals(start, link_kind.rivalry());
        if let Some(end) = self.explore(victims, goals, |hops| rank(hops) < bound) {
            let rank = rank(self.paths.visits[end].hops);
            self.add_line(Claim::on(start), end, rank, victims);
        }
    }

    fn line_from_false(&mut self, start: Id) {
        let link_kind = self.links.link_kind();
        let victims = self.graph.cellmates(start) & self.open;
        let rank = |hops: u16| rank(link_kind, LineForm::FromFalse, start, 2 * u32::from(hops));
        let bound = self.findings.bound_for(victims);
        self.paths.first_hops.clear();
        self.paths.first_hops.extend(self.links.partners(start));
        if let Some(end) = self.explore(Set::EMPTY, Set::of(start), |hops| rank(hops) < bound) {
            let rank = rank(self.paths.visits[end].hops);
            self.add_line(Claim::off(start), end, rank, victims);
        }
    }

    fn add_line(&mut self, start: Claim, end: usize, rank: ChainRank, victims: Set<W>) {
        let source = ChainSource::Line {
            link_kind: self.links.link_kind(),
            start,
            hops: self.keep_hops_to(end),
        };
        self.findings.add(ChainFinding {
            rank,
            victims,
            source,
        });
    }

    fn cycles_through(&mut self, start: Id, bound: ChainRank) {
        let link_kind = self.links.link_kind();
        let rank = |hops: u16| rank(link_kind, LineForm::Cycle, start, 2 * u32::from(hops) + 2);
        self.paths.first_hops.clear();
        self.paths.first_hops.extend(self.links.onward(start));
        self.explore(Set::of(start), Set::EMPTY, |hops| rank(hops) < bound);

        let rivals_of = |hop: &Hop| self.graph.rivals(hop.on(), link_kind.rivalry());
        let last_ones = self
            .links
            .partners(start)
            .iter()
            .map(rivals_of)
            .fold(Set::EMPTY, Set::bitor);
        for end in 0..self.paths.visited {
            let visit = self.paths.visits[end];
            if !last_ones.has(visit.hop.on()) {
                continue;
            }
            let rivals = self.graph.rivals(visit.hop.on(), link_kind.rivalry());
            for closing in self.links.partners(start).iter().map(|hop| hop.reversed()) {
                if rivals.has(closing.off()) {
                    self.close_cycle(end, closing, rank(visit.hops));
                }
            }
        }
    }

    /// Either all the true candidates of a cycle are true, or all its false ones are. What sees one
    /// of each, from outside the cycle's cells, is false.
    fn close_cycle(&mut self, end: usize, closing: Hop, rank: ChainRank) {
        let graph = self.graph;
        if self.hops_back(end).any(|hop| hop.off() == closing.off()) {
            return;
        }
        let mut sees_true = Set::EMPTY;
        let mut sees_false = Set::EMPTY;
        let mut inside = Set::EMPTY;
        for hop in self.hops_back(end).chain([closing]) {
            sees_true |= graph.rivals(hop.on(), Rivalry::SameDigit);
            sees_false |= graph.rivals(hop.off(), Rivalry::SameDigit);
            inside |= graph.members(graph.constraint(hop.on(), ConstraintKind::Cell));
            inside |= graph.members(graph.constraint(hop.off(), ConstraintKind::Cell));
        }
        let victims = (sees_true & sees_false & self.open) - inside;
        if rank >= self.findings.bound_for(victims) {
            return;
        }
        let first = self.keep_hops_to(end).start;
        self.paths.kept.push(closing);
        let source = ChainSource::Cycle {
            link_kind: self.links.link_kind(),
            hops: first..self.paths.kept.len(),
        };
        self.findings.add(ChainFinding {
            rank,
            victims,
            source,
        });
    }

    /// Visits candidates from the first hops on, nearest first, while their distance is wanted.
    /// Gives the first visit to one of `goals`.
    #[inline]
    fn explore(
        &mut self,
        mut seen: Set<W>,
        goals: Set<W>,
        is_wanted: impl Fn(u16) -> bool,
    ) -> Option<usize> {
        let PathBuffers {
            first_hops,
            visits,
            visited,
            ..
        } = self.paths;
        visits.resize(self.graph.len() + 1, Visit::default());
        *visited = 0;
        let mut onward = &first_hops[..];
        let mut before = None;
        let mut hops = 1;
        if !is_wanted(hops) {
            return None;
        }
        loop {
            // Which hops are new is hard to predict, so each is written, and kept by counting it.
            for &hop in onward {
                visits[*visited] = Visit { hop, before, hops };
                if goals.has(hop.on()) {
                    return Some(*visited);
                }
                *visited += usize::from(!seen.has(hop.on()));
                seen.insert(hop.on());
            }
            let next = before.map_or(0, |index| index + 1);
            let visit = visits[..*visited].get(usize::from(next))?;
            if visit.hops == hops {
                hops += 1;
                if !is_wanted(hops) {
                    return None;
                }
            }
            onward = self.links.onward(visit.hop.on());
            before = Some(next);
        }
    }

    fn hops_back(&self, end: usize) -> impl Iterator<Item = Hop> {
        hops_back(&self.paths.visits, end)
    }

    fn keep_hops_to(&mut self, end: usize) -> Range<usize> {
        let kept = &mut self.paths.kept;
        let first = kept.len();
        kept.extend(hops_back(&self.paths.visits, end));
        kept[first..].reverse();
        first..kept.len()
    }
}

fn hops_back(visits: &[Visit], end: usize) -> impl Iterator<Item = Hop> {
    let before = |visit: &Visit| visit.before.map(|index| visits[usize::from(index)]);
    std::iter::successors(Some(visits[end]), before).map(|visit| visit.hop)
}
