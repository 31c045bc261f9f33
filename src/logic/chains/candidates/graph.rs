//! A board's candidates, numbered without gaps, and which of them exclude each other.

use super::constraint::{Constraint, ConstraintKind};
use super::set::{Id, Set};
use crate::grid::units::{CONSTRAINTS, members};
use crate::logic::board::Board;
use crate::logic::candidate::Candidate;

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    pub id: Id,
    pub holds: bool,
}

impl Claim {
    pub fn on(id: Id) -> Self {
        Self { id, holds: true }
    }

    pub fn off(id: Id) -> Self {
        Self { id, holds: false }
    }

    pub fn opposite(self) -> Self {
        Self {
            holds: !self.holds,
            ..self
        }
    }

    /// A number below twice the number of candidates.
    pub fn index(self) -> usize {
        2 * self.id + usize::from(!self.holds)
    }
}

/// The rivals of a candidate that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rivalry {
    Any,
    SameDigit,
}

/// Candidates are numbered by cell and then by digit. Two that share a constraint are *rivals*.
#[derive(Default)]
pub struct Graph<const W: usize> {
    vertices: Vec<Vertex<W>>,
    members: Vec<Set<W>>,
}

struct Vertex<const W: usize> {
    candidate: Candidate,
    constraints: [Constraint; 4],
    rivals: Set<W>,
    same_digit_rivals: Set<W>,
    /// The rivals, constraint by constraint. A candidate has at most 8 rivals in its cell and 20
    /// outside.
    rival_list: [u16; 28],
    rivals_listed: u8,
}

impl<const W: usize> Graph<W> {
    /// The board has no more candidates than a set has room for.
    pub fn new(board: &Board) -> Self {
        let mut graph = Self {
            vertices: Vec::with_capacity(Set::<W>::CAPACITY),
            members: vec![Set::EMPTY; CONSTRAINTS],
        };
        for cell in members(board.open) {
            for digit in members(board.candidates(cell)) {
                graph.add(Candidate::new(cell, digit));
            }
        }
        for id in 0..graph.len() {
            graph.list_rivals(id);
        }
        graph
    }

    fn add(&mut self, candidate: Candidate) {
        let constraints = Constraint::of(candidate);
        for constraint in constraints {
            self.members[constraint.index()].insert(self.vertices.len());
        }
        self.vertices.push(Vertex {
            candidate,
            constraints,
            rivals: Set::EMPTY,
            same_digit_rivals: Set::EMPTY,
            rival_list: [0; 28],
            rivals_listed: 0,
        });
    }

    fn list_rivals(&mut self, id: Id) {
        let vertex = &mut self.vertices[id];
        let mut seen = Set::of(id);
        for constraint in vertex.constraints {
            let members = self.members[constraint.index()];
            for rival in members - seen {
                vertex.rival_list[usize::from(vertex.rivals_listed)] = rival as u16;
                vertex.rivals_listed += 1;
            }
            seen |= members;
        }
        vertex.rivals = seen - Set::of(id);
        vertex.same_digit_rivals = seen - self.members[vertex.constraints[0].index()];
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    #[inline]
    pub fn candidate(&self, id: Id) -> Candidate {
        self.vertices[id].candidate
    }

    #[inline]
    pub fn constraints(&self, id: Id) -> &[Constraint; 4] {
        &self.vertices[id].constraints
    }

    #[inline]
    pub fn constraint(&self, id: Id, kind: ConstraintKind) -> Constraint {
        self.vertices[id].constraints[kind as usize]
    }

    /// The first constraint that two rivals share.
    pub fn shared_constraint(&self, id: Id, rival: Id) -> Constraint {
        let mut constraints = self.constraints(id).iter().copied();
        let shared = constraints.find(|&constraint| self.members(constraint).has(rival));
        shared.expect("rivals share a constraint")
    }

    #[inline]
    pub fn members(&self, constraint: Constraint) -> Set<W> {
        self.members[constraint.index()]
    }

    /// The other candidates of the same cell.
    #[inline]
    pub fn cellmates(&self, id: Id) -> Set<W> {
        self.vertices[id].rivals - self.vertices[id].same_digit_rivals
    }

    #[inline]
    pub fn rivals(&self, id: Id, rivalry: Rivalry) -> Set<W> {
        match rivalry {
            Rivalry::Any => self.vertices[id].rivals,
            Rivalry::SameDigit => self.vertices[id].same_digit_rivals,
        }
    }

    /// The rivals in the order in which a chain comes to them.
    #[inline]
    pub fn rival_list(&self, id: Id) -> &[u16] {
        let vertex = &self.vertices[id];
        &vertex.rival_list[..usize::from(vertex.rivals_listed)]
    }

    /// Those of the graph's candidates that the board still has.
    pub fn left_on(&self, board: &Board) -> Set<W> {
        let mut left = Set::EMPTY;
        for (id, vertex) in self.vertices.iter().enumerate() {
            if board.has(vertex.candidate) {
                left.insert(id);
            }
        }
        left
    }
}
