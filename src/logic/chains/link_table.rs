//! What follows from a candidate link by link, with no two consequences combined.
//!
//! Working that out for all candidates at once, as sets, shows which of them can start a chain at
//! all. Usually few or none can, and only those are searched.

use super::candidates::constraint::Constraint;
use super::candidates::graph::{Graph, Rivalry};
use super::candidates::open::OpenCandidates;
use super::candidates::set::{Id, Set};
use crate::grid::units::CONSTRAINTS;
use std::ops::Range;

/// Which links a simple chain is made of, in the scale's order of preference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LinkKind {
    /// One digit throughout.
    X,
    /// Candidates become true only in cells that have two.
    Y,
    #[default]
    Mixed,
}

impl LinkKind {
    pub fn rivalry(self) -> Rivalry {
        match self {
            Self::X => Rivalry::SameDigit,
            Self::Y | Self::Mixed => Rivalry::Any,
        }
    }

    /// The numbers of the constraints whose last candidate it makes true.
    fn constraints(self) -> Range<usize> {
        match self {
            Self::X => 81..CONSTRAINTS,
            Self::Y => 0..81,
            Self::Mixed => 0..CONSTRAINTS,
        }
    }
}

/// A constraint has two candidates. One is false, so the other is true.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hop {
    off: u16,
    on: u16,
    pub constraint: Constraint,
}

impl Hop {
    #[inline]
    pub fn off(self) -> Id {
        usize::from(self.off)
    }

    #[inline]
    pub fn on(self) -> Id {
        usize::from(self.on)
    }

    pub fn reversed(self) -> Self {
        Self {
            off: self.on,
            on: self.off,
            ..self
        }
    }
}

/// The hops that one candidate's being false sets off, one at most for each of its constraints.
#[derive(Clone, Copy, Default)]
struct Partners {
    hops: [Hop; 4],
    count: usize,
}

#[derive(Default)]
pub struct LinkTable<const W: usize> {
    link_kind: LinkKind,
    /// The candidates that are in some constraint of two. The tables below hold only for these.
    paired: Set<W>,
    paired_list: Vec<Id>,
    partners: Vec<Partners>,
    hops: Vec<Hop>,
    /// The part of `hops` that follows from a candidate's being true.
    onward: Vec<Range<usize>>,
    /// The candidates that a true one makes false after one hop or more. Going straight back along
    /// the last hop does not count, or every candidate would seem to lie on a cycle.
    far: Vec<Set<W>>,
    /// The next `far`, in the order of `paired_list`.
    further: Vec<Set<W>>,
}

impl<const W: usize> LinkTable<W> {
    pub fn rebuild(&mut self, graph: &Graph<W>, marks: &OpenCandidates<W>, link_kind: LinkKind) {
        self.rebuild_one_hop(graph, marks, link_kind);
        self.close_transitively();
    }

    /// The table then knows only what follows within one hop, until it is made to look further.
    pub fn rebuild_one_hop(
        &mut self,
        graph: &Graph<W>,
        marks: &OpenCandidates<W>,
        link_kind: LinkKind,
    ) {
        self.link_kind = link_kind;
        self.partners.resize(graph.len(), Partners::default());
        self.onward.resize(graph.len(), 0..0);
        self.far.resize(graph.len(), Set::EMPTY);
        self.find_partners(graph, marks);
        self.find_hops(graph);
    }

    fn find_partners(&mut self, graph: &Graph<W>, marks: &OpenCandidates<W>) {
        self.paired = Set::EMPTY;
        self.paired_list.clear();
        let room = &mut [Constraint::default(); CONSTRAINTS];
        for &constraint in marks.with_two(self.link_kind.constraints(), room) {
            let one = (graph.members(constraint) & marks.open).first();
            let one = one.expect("the constraint has two candidates");
            let hop = Hop {
                off: one as u16,
                on: marks.tally(constraint).without(one).only() as u16,
                constraint,
            };
            self.add_partner(hop);
            self.add_partner(hop.reversed());
        }
    }

    #[inline]
    fn add_partner(&mut self, hop: Hop) {
        let partners = &mut self.partners[hop.off()];
        if !self.paired.has(hop.off()) {
            self.paired.insert(hop.off());
            self.paired_list.push(hop.off());
            partners.count = 0;
        }
        // Two candidates can be alone in both a box and a line.
        let known = &partners.hops[..partners.count];
        if known.iter().all(|other| other.on != hop.on) {
            partners.hops[partners.count] = hop;
            partners.count += 1;
        }
    }

    fn find_hops(&mut self, graph: &Graph<W>) {
        let mut hops = std::mem::take(&mut self.hops);
        hops.clear();
        for &id in &self.paired_list {
            let start = hops.len();
            self.hops_from(graph, id, &mut hops);
            let mut far = Set::EMPTY;
            for hop in &hops[start..] {
                far |= graph.rivals(hop.on(), self.link_kind.rivalry()) - Set::of(hop.off());
            }
            self.far[id] = far;
            self.onward[id] = start..hops.len();
        }
        self.hops = hops;
    }

    /// Adds the hops that follow from any candidate's being true.
    #[inline]
    pub fn hops_from(&self, graph: &Graph<W>, id: Id, hops: &mut Vec<Hop>) {
        let usable = graph.rivals(id, self.link_kind.rivalry()) & self.paired;
        let mut rivals = [0; 32];
        let mut count = 0;
        // Which rivals are usable is hard to predict, so each is written, and kept by counting it.
        for &rival in graph.rival_list(id) {
            rivals[count % 32] = rival;
            count += usize::from(usable.has(usize::from(rival)));
        }
        for &rival in &rivals[..count] {
            for &hop in self.partners(usize::from(rival)) {
                if hop.on() != id {
                    hops.push(hop);
                }
            }
        }
    }

    /// Adds what follows after one hop more, and says whether anything does.
    pub fn look_one_hop_further(&mut self) -> bool {
        let mut further = std::mem::take(&mut self.further);
        further.clear();
        further.extend(self.paired_list.iter().map(|&id| self.further_from(id)));
        let mut gained = Set::EMPTY;
        for (&id, &far) in self.paired_list.iter().zip(&further) {
            gained |= far - std::mem::replace(&mut self.far[id], far);
        }
        self.further = further;
        !gained.is_empty()
    }

    /// Passes each candidate's reach back along the hops until none grows.
    pub fn close_transitively(&mut self) {
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for &id in &self.paired_list {
                let far = self.further_from(id);
                has_grown |= !(far - self.far[id]).is_empty();
                self.far[id] = far;
            }
        }
    }

    #[inline]
    fn further_from(&self, id: Id) -> Set<W> {
        self.onward(id)
            .iter()
            .fold(self.far[id], |far, hop| far | self.far[hop.on()])
    }

    pub fn link_kind(&self) -> LinkKind {
        self.link_kind
    }

    pub fn paired(&self) -> Set<W> {
        self.paired
    }

    /// The hops that follow from a paired candidate's being false.
    #[inline]
    pub fn partners(&self, id: Id) -> &[Hop] {
        let partners = &self.partners[id];
        &partners.hops[..partners.count]
    }

    /// The hops that follow from a paired candidate's being true.
    #[inline]
    pub fn onward(&self, id: Id) -> &[Hop] {
        &self.hops[self.onward[id].clone()]
    }

    /// The candidates that are false if a paired one is.
    #[inline]
    pub fn ruled_out_without(&self, graph: &Graph<W>, id: Id) -> Set<W> {
        let mut ruled_out = Set::EMPTY;
        for hop in self.partners(id) {
            ruled_out |= graph.rivals(hop.on(), self.link_kind.rivalry()) | self.far[hop.on()];
        }
        ruled_out
    }

    /// The candidates that rule themselves out. Whatever a simple chain removes is among them.
    pub fn self_defeating(&self, graph: &Graph<W>, open: Set<W>) -> Set<W> {
        let mut found = Set::EMPTY;
        for &id in &self.paired_list {
            found |= graph.rivals(id, self.link_kind.rivalry()) & self.ruled_out_without(graph, id);
        }
        found & open
    }

    /// Whether a paired candidate's being false makes it true.
    pub fn is_self_proving(&self, graph: &Graph<W>, id: Id) -> bool {
        let ruled_out = self.ruled_out_without(graph, id);
        self.partners(id).iter().any(|hop| ruled_out.has(hop.on()))
    }

    /// False if no cycle that removes one of the `victims` passes through this paired candidate.
    /// What a cycle removes is false whether the candidate is true or not.
    pub fn may_be_on_cycle(&self, graph: &Graph<W>, id: Id, victims: Set<W>) -> bool {
        let far = self.far[id];
        let if_true = far | graph.rivals(id, self.link_kind.rivalry());
        self.partners(id).iter().any(|hop| far.has(hop.on()))
            && (if_true & victims).meets(self.ruled_out_without(graph, id))
    }
}
