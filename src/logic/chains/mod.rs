//! The one engine behind every kind of chain, from the X-cycle to chains nested twice.
//!
//! | file | job |
//! |---|---|
//! | `set`, `house`, `graph`, `marks` | the candidates, and the groups of which one is true |
//! | `links`, `simple` | single lines of links, and cycles |
//! | `branch`, `growth`, `patterns` | all that follows from one assumption |
//! | `forest` | conclusions from one branch or several |
//! | `family`, `findings`, `search`, `lemmas` | the search for the easiest, and for chains within it |
//! | `proof` | the chain that was chosen, as links to show |

mod branch;
mod family;
mod findings;
mod forest;
mod graph;
mod growth;
mod house;
mod lemmas;
mod links;
mod marks;
mod patterns;
mod proof;
mod search;
mod set;
mod simple;

pub use family::Family;

use super::argument::Argument;
use super::board::Board;
use super::budget::{Budget, Spent};
use findings::Wanted;
use graph::Graph;
use marks::Marks;
use search::{Search, Task};
use set::Set;

/// What is wanted of the easiest chain.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// The chain with its links.
    Hint,
    /// Only what the chain removes, and how hard it is.
    Rating,
}

/// Searches the boards of one path, with small sets if they hold the candidates. Each size of set is
/// another copy of the engine to compile.
#[derive(Default)]
pub struct Chains {
    usual: Option<Box<Engine<4>>>,
    large: Option<Box<Engine<12>>>,
}

impl Chains {
    pub fn find(
        &mut self,
        board: &Board,
        family: Family,
        purpose: Purpose,
        budget: &mut Budget,
    ) -> Result<Option<Argument>, Spent> {
        budget.check()?;
        if board.candidate_count() <= Set::<4>::ROOM {
            (self.usual.get_or_insert_default()).find(board, family, purpose, budget)
        } else {
            (self.large.get_or_insert_default()).find(board, family, purpose, budget)
        }
    }
}

#[derive(Default)]
struct Engine<const W: usize> {
    graph: Graph<W>,
    marks: Marks<W>,
    search: Search<W>,
}

impl<const W: usize> Engine<W> {
    fn find(
        &mut self,
        board: &Board,
        family: Family,
        purpose: Purpose,
        budget: &mut Budget,
    ) -> Result<Option<Argument>, Spent> {
        self.move_to(board);
        let task = Task {
            graph: &self.graph,
            marks: &self.marks,
            family,
            wanted: Wanted::Easiest,
        };
        self.search.run(task, budget)?;
        let Some(easiest) = self.search.findings().first() else {
            return Ok(None);
        };
        let mut argument = Argument {
            name: proof::name(family, &easiest.origin),
            rating: easiest.rank.rating,
            cells: 0,
            eliminations: [0; 9],
            placement: easiest.proven().map(|id| self.graph.candidate(id)),
            needs_gone: [0; 9],
            reasoning: String::new(),
            chains: Vec::new(),
        };
        for victim in easiest.victims {
            let candidate = self.graph.candidate(victim);
            argument.eliminations[candidate.digit_index()] |= 1 << candidate.cell();
        }
        if let Purpose::Hint = purpose {
            proof::explain(&mut argument, board, &self.search, task, budget)?;
        }
        Ok(Some(argument))
    }

    /// Keeps the numbering, and with it the lemmas, until a good part of the candidates is gone.
    fn move_to(&mut self, board: &Board) {
        let mut open = self.graph.left_on(board);
        let left = open.len() as usize;
        if left != board.candidate_count() || 4 * left < 3 * self.graph.len() {
            self.graph = Graph::new(board);
            self.search.forget_lemmas();
            open = self.graph.left_on(board);
        } else if open == self.marks.open {
            return;
        }
        self.marks = Marks::new(&self.graph, open);
    }
}
