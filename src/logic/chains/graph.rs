//! A board's candidates, numbered without gaps, and which of them exclude each other.

use super::house::{House, Sort};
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

/// Candidates are numbered by cell and then by digit. Two that share a house are *rivals*.
#[derive(Default)]
pub struct Graph<const W: usize> {
    nodes: Vec<Node<W>>,
    members: Vec<Set<W>>,
}

struct Node<const W: usize> {
    candidate: Candidate,
    houses: [House; 4],
    rivals: Set<W>,
    same_digit_rivals: Set<W>,
    /// House by house. A candidate has at most 8 rivals in its cell and 20 outside.
    rival_list: [u16; 28],
    rivals_listed: u8,
}

impl<const W: usize> Graph<W> {
    /// The board has no more candidates than a set has room for.
    pub fn new(board: &Board) -> Self {
        let mut graph = Self {
            nodes: Vec::with_capacity(Set::<W>::ROOM),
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
        let houses = House::of(candidate);
        for house in houses {
            self.members[house.index()].insert(self.nodes.len());
        }
        self.nodes.push(Node {
            candidate,
            houses,
            rivals: Set::EMPTY,
            same_digit_rivals: Set::EMPTY,
            rival_list: [0; 28],
            rivals_listed: 0,
        });
    }

    fn list_rivals(&mut self, id: Id) {
        let node = &mut self.nodes[id];
        let mut seen = Set::of(id);
        for house in node.houses {
            let members = self.members[house.index()];
            for rival in members - seen {
                node.rival_list[usize::from(node.rivals_listed)] = rival as u16;
                node.rivals_listed += 1;
            }
            seen |= members;
        }
        node.rivals = seen - Set::of(id);
        node.same_digit_rivals = seen - self.members[node.houses[0].index()];
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn candidate(&self, id: Id) -> Candidate {
        self.nodes[id].candidate
    }

    #[inline]
    pub fn houses(&self, id: Id) -> &[House; 4] {
        &self.nodes[id].houses
    }

    #[inline]
    pub fn house(&self, id: Id, sort: Sort) -> House {
        self.nodes[id].houses[sort as usize]
    }

    /// The first house that two rivals share.
    pub fn shared_house(&self, id: Id, rival: Id) -> House {
        let mut houses = self.houses(id).iter().copied();
        let shared = houses.find(|&house| self.members(house).has(rival));
        shared.expect("rivals share a house")
    }

    #[inline]
    pub fn members(&self, house: House) -> Set<W> {
        self.members[house.index()]
    }

    /// The other candidates of the same cell.
    #[inline]
    pub fn cellmates(&self, id: Id) -> Set<W> {
        self.nodes[id].rivals - self.nodes[id].same_digit_rivals
    }

    #[inline]
    pub fn rivals(&self, id: Id, rivalry: Rivalry) -> Set<W> {
        match rivalry {
            Rivalry::Any => self.nodes[id].rivals,
            Rivalry::SameDigit => self.nodes[id].same_digit_rivals,
        }
    }

    /// The rivals in the order in which a chain comes to them.
    #[inline]
    pub fn rival_list(&self, id: Id) -> &[u16] {
        let node = &self.nodes[id];
        &node.rival_list[..usize::from(node.rivals_listed)]
    }

    /// Those of the graph's candidates that the board still has.
    pub fn left_on(&self, board: &Board) -> Set<W> {
        let mut left = Set::EMPTY;
        for (id, node) in self.nodes.iter().enumerate() {
            if board.has(node.candidate) {
                left.insert(id);
            }
        }
        left
    }
}
