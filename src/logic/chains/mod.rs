//! The one engine behind every kind of chain, from the X-cycle to chains nested twice.
//!
//! | file | job |
//! |---|---|
//! | `candidates/` | the candidates, and the constraints among them |
//! | `link_table`, `simple` | single lines of links, and cycles |
//! | `branches/` | all that follows from one assumption, and the conclusions from one or several |
//! | `kind`, `findings`, `search` | the search for the easiest chain of one kind |
//! | `lemmas` | a cache of the chains that are nested in others |
//! | `proof` | the chain that was chosen, as links to show |

mod branches;
mod candidates;
mod findings;
mod kind;
mod lemmas;
mod link_table;
mod proof;
mod search;
mod simple;

pub use kind::ChainKind;

use super::board::Board;
use super::budget::{Budget, OutOfBudget};
use super::inference::Inference;
use candidates::graph::Graph;
use candidates::open::OpenCandidates;
use candidates::set::Set;
use findings::FindingsWanted;
use search::{ChainSearch, SearchTask};

/// What is wanted of the easiest chain.
#[derive(Clone, Copy)]
pub enum ChainUse {
    /// The chain with its links.
    Hint,
    /// Only what the chain removes, and how hard it is.
    Rating,
}

/// Searches the boards of one path, with small sets if they hold the candidates. Each size of set
/// is another copy of the engine to compile.
#[derive(Default)]
pub struct Chains {
    usual: Option<Box<ChainEngine<4>>>,
    large: Option<Box<ChainEngine<12>>>,
}

impl Chains {
    pub fn find(
        &mut self,
        board: &Board,
        kind: ChainKind,
        purpose: ChainUse,
        budget: &mut Budget,
    ) -> Result<Option<Inference>, OutOfBudget> {
        budget.check()?;
        if board.candidate_count() <= Set::<4>::CAPACITY {
            (self.usual.get_or_insert_default()).find(board, kind, purpose, budget)
        } else {
            (self.large.get_or_insert_default()).find(board, kind, purpose, budget)
        }
    }
}

#[derive(Default)]
struct ChainEngine<const W: usize> {
    graph: Graph<W>,
    marks: OpenCandidates<W>,
    search: ChainSearch<W>,
}

impl<const W: usize> ChainEngine<W> {
    fn find(
        &mut self,
        board: &Board,
        kind: ChainKind,
        purpose: ChainUse,
        budget: &mut Budget,
    ) -> Result<Option<Inference>, OutOfBudget> {
        self.move_to(board);
        let task = SearchTask {
            graph: &self.graph,
            marks: &self.marks,
            kind,
            wanted: FindingsWanted::Easiest,
        };
        self.search.run(task, budget)?;
        let Some(easiest) = self.search.findings().first() else {
            return Ok(None);
        };
        let mut inference = Inference {
            name: proof::name(kind, &easiest.source),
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
            inference.eliminations[candidate.digit_index()] |= 1 << candidate.cell();
        }
        if let ChainUse::Hint = purpose {
            proof::explain(&mut inference, board, &self.search, task, budget)?;
        }
        Ok(Some(inference))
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
        self.marks = OpenCandidates::new(&self.graph, open);
    }
}
