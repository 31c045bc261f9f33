//! Forcing chains and cycles: one line of links, found breadth first so that it is the shortest.

use super::family::rating_by_length;
use super::findings::{Finding, Findings, Origin, Rank};
use super::graph::{Claim, Graph, Rivalry};
use super::house::Sort;
use super::links::{Hop, Links, Weave};
use super::set::{Id, Set};
use crate::logic::rating::Rating;
use std::ops::Range;

/// A candidate that the search has made true.
#[derive(Clone, Copy)]
struct Visit {
    hop: Hop,
    /// The visit that led here, unless this is a first hop.
    before: Option<u16>,
    hops: u16,
}

/// The memory of a search, kept for the next.
#[derive(Default)]
pub struct Trails {
    first_hops: Vec<Hop>,
    visits: Vec<Visit>,
    /// The hops of all findings.
    pub kept: Vec<Hop>,
}

pub struct Simple<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub open: Set<W>,
    pub links: &'a Links<W>,
    pub trails: &'a mut Trails,
    pub findings: &'a mut Findings<W>,
}

/// Among chains from one candidate, in the scale's order of preference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Cycle,
    FromTrue,
    FromFalse,
}

/// The rank of a chain with so many claims.
pub fn rank(weave: Weave, form: Form, start: Id, length: u32) -> Rank {
    let least = match (weave, form) {
        (Weave::Mixed, _) => Rating(70),
        (_, Form::Cycle) => Rating(65),
        _ => Rating(66),
    };
    Rank {
        rating: rating_by_length(least, length),
        length,
        tie: (weave as u32) << 16 | (start as u32) << 2 | form as u32,
    }
}

pub fn name(weave: Weave, form: Form) -> &'static str {
    match (weave, form) {
        (Weave::X, Form::Cycle) => "X-cycle",
        (Weave::Y, Form::Cycle) => "Y-cycle",
        (Weave::Mixed, Form::Cycle) => "cycle",
        (Weave::X, _) => "X-chain",
        _ => "forcing chain",
    }
}

impl<const W: usize> Simple<'_, W> {
    pub fn search(&mut self) {
        let victims = self.links.self_defeating(self.graph, self.open);
        if victims.is_empty() {
            return;
        }
        // The scale counts a line of Y links as a mixed one.
        if self.links.weave() != Weave::Y {
            for id in victims {
                self.line_from_true(id);
            }
            for id in self.links.paired() {
                if self.links.is_self_proving(self.graph, id) {
                    self.line_from_false(id);
                }
            }
        }
        let bar = self.findings.bar_for(victims);
        for id in self.links.paired() {
            if self.links.may_be_on_cycle(id) {
                self.cycles_through(id, bar.min(self.findings.bar()));
            }
        }
    }

    fn line_from_true(&mut self, start: Id) {
        let weave = self.links.weave();
        let victims = Set::of(start);
        let rank = |hops: u16| rank(weave, Form::FromTrue, start, 2 * u32::from(hops) + 2);
        let bar = self.findings.bar_for(victims);
        if rank(1) >= bar {
            return;
        }
        self.trails.first_hops.clear();
        (self.links).hops_from(self.graph, start, &mut self.trails.first_hops);
        let goals = self.graph.rivals(start, weave.rivalry());
        if let Some(end) = self.explore(victims, goals, |hops| rank(hops) < bar) {
            let rank = rank(self.trails.visits[end].hops);
            self.add_line(Claim::on(start), end, rank, victims);
        }
    }

    fn line_from_false(&mut self, start: Id) {
        let weave = self.links.weave();
        let victims = self.graph.cellmates(start) & self.open;
        let rank = |hops: u16| rank(weave, Form::FromFalse, start, 2 * u32::from(hops));
        let bar = self.findings.bar_for(victims);
        self.trails.first_hops.clear();
        self.trails.first_hops.extend(self.links.partners(start));
        if let Some(end) = self.explore(Set::EMPTY, Set::of(start), |hops| rank(hops) < bar) {
            let rank = rank(self.trails.visits[end].hops);
            self.add_line(Claim::off(start), end, rank, victims);
        }
    }

    fn add_line(&mut self, start: Claim, end: usize, rank: Rank, victims: Set<W>) {
        let origin = Origin::Line {
            weave: self.links.weave(),
            start,
            hops: self.keep_hops_to(end),
        };
        self.findings.add(Finding {
            rank,
            victims,
            origin,
        });
    }

    fn cycles_through(&mut self, start: Id, bar: Rank) {
        let weave = self.links.weave();
        let rank = |hops: u16| rank(weave, Form::Cycle, start, 2 * u32::from(hops) + 2);
        self.trails.first_hops.clear();
        self.trails.first_hops.extend(self.links.onward(start));
        self.explore(Set::of(start), Set::EMPTY, |hops| rank(hops) < bar);

        for end in 0..self.trails.visits.len() {
            let visit = self.trails.visits[end];
            let rivals = self.graph.rivals(visit.hop.on(), weave.rivalry());
            for closing in self.links.partners(start).iter().map(|hop| hop.reversed()) {
                if rivals.has(closing.off()) {
                    self.close_cycle(end, closing, rank(visit.hops));
                }
            }
        }
    }

    /// Either all the true candidates of a cycle are true, or all its false ones are. What sees one
    /// of each, from outside the cycle's cells, is false.
    fn close_cycle(&mut self, end: usize, closing: Hop, rank: Rank) {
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
            inside |= graph.members(graph.house(hop.on(), Sort::Cell));
            inside |= graph.members(graph.house(hop.off(), Sort::Cell));
        }
        let victims = (sees_true & sees_false & self.open) - inside;
        if rank >= self.findings.bar_for(victims) {
            return;
        }
        let first = self.keep_hops_to(end).start;
        self.trails.kept.push(closing);
        let origin = Origin::Cycle {
            weave: self.links.weave(),
            hops: first..self.trails.kept.len(),
        };
        self.findings.add(Finding {
            rank,
            victims,
            origin,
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
        let visits = &mut self.trails.visits;
        visits.clear();
        let mut onward = &self.trails.first_hops[..];
        let mut before = None;
        let mut hops = 1;
        if !is_wanted(hops) {
            return None;
        }
        loop {
            for &hop in onward {
                if seen.has(hop.on()) {
                    continue;
                }
                seen.insert(hop.on());
                visits.push(Visit { hop, before, hops });
                if goals.has(hop.on()) {
                    return Some(visits.len() - 1);
                }
            }
            let next = before.map_or(0, |index| index + 1);
            let visit = visits.get(usize::from(next))?;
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
        hops_back(&self.trails.visits, end)
    }

    fn keep_hops_to(&mut self, end: usize) -> Range<usize> {
        let kept = &mut self.trails.kept;
        let first = kept.len();
        kept.extend(hops_back(&self.trails.visits, end));
        kept[first..].reverse();
        first..kept.len()
    }
}

fn hops_back(visits: &[Visit], end: usize) -> impl Iterator<Item = Hop> {
    let before = |visit: &Visit| visit.before.map(|index| visits[usize::from(index)]);
    std::iter::successors(Some(visits[end]), before).map(|visit| visit.hop)
}
