//! What a technique beyond the fixed patterns finds. Its rating depends on the case, and it is too
//! costly to find twice, so it carries its explanation and says what it needs of a board.

use super::board::Board;
use super::candidate::Candidate;
use super::deduction::removals;
use super::link::Chain;
use super::rating::Rating;
use crate::grid::units::CellSet;

#[derive(Clone, Debug)]
pub struct Inference {
    pub name: &'static str,
    pub rating: Rating,
    /// The cells that the reasoning is about.
    pub cells: CellSet,
    /// For each digit, the cells that cannot take it.
    pub eliminations: [CellSet; 9],
    pub placement: Option<Candidate>,
    /// For each digit, the cells in which the reasoning counts on its being gone.
    pub needs_gone: [CellSet; 9],
    /// The explanation, up to what is removed.
    pub reasoning: String,
    pub chains: Vec<Chain>,
}

impl Inference {
    /// An inference from all the candidates of `cells`, if it removes anything.
    pub fn about(
        board: &Board,
        cells: CellSet,
        eliminations: [CellSet; 9],
        name: &'static str,
        rating: Rating,
        reasoning: impl FnOnce() -> String,
    ) -> Option<Self> {
        eliminations.iter().any(|&cells| cells != 0).then(|| Self {
            name,
            rating,
            cells,
            eliminations,
            placement: None,
            needs_gone: board.places.map(|places| cells & !places),
            reasoning: reasoning(),
            chains: Vec::new(),
        })
    }

    /// `board` has all the candidates of the board that the inference was found on, and maybe more.
    pub fn holds_on(&self, board: &Board) -> bool {
        let mut digits = board.places.iter().zip(self.needs_gone);
        digits.all(|(places, gone)| places & gone == 0)
    }

    pub fn explanation(&self) -> String {
        match self.placement {
            Some(_) => self.reasoning.clone(),
            None => format!(
                "{} That removes {}.",
                self.reasoning,
                removals(&self.eliminations)
            ),
        }
    }
}
