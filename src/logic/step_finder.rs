//! Finds the easiest step on the whole scale, by trying every technique in order.

use super::board::Board;
use super::budget::{Budget, OutOfBudget};
use super::candidate::Candidate;
use super::chains::{ChainKind, ChainUse, Chains};
use super::focus::Focus;
use super::inference::Inference;
use super::rating::Rating;
use super::techniques::Technique;
use super::techniques::{PatternMatch, QUADS, TECHNIQUES, aligned};
use super::techniques::{bug, unique_loop};
use crate::grid::units::CellSet;
use std::rc::Rc;

/// One step of a path.
#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "most moves are patterns, which must be cheap"
)]
pub(super) enum Move {
    Pattern(PatternMatch),
    /// The inference is shared, since shortening a hint copies its moves again and again.
    Inferred(Rc<Inference>),
}

impl From<Inference> for Move {
    fn from(inference: Inference) -> Self {
        Self::Inferred(Rc::new(inference))
    }
}

impl Move {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Pattern(found) => found.technique.name,
            Self::Inferred(inference) => inference.name,
        }
    }

    pub fn rating(&self) -> Rating {
        match self {
            Self::Pattern(found) => found.technique.rating,
            Self::Inferred(inference) => inference.rating,
        }
    }

    pub fn placement(&self) -> Option<Candidate> {
        match self {
            Self::Pattern(found) => found.deduction.placement,
            Self::Inferred(inference) => inference.placement,
        }
    }

    pub fn make(&self, board: &mut Board) {
        match self {
            Self::Pattern(found) => board.apply(&found.deduction),
            Self::Inferred(inference) => {
                board.eliminate(&inference.eliminations);
                if let Some(candidate) = inference.placement {
                    board.place(candidate);
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Stage {
    Pattern(&'static Technique),
    /// A technique that is sound only on a board that has exactly one solution.
    Uniqueness(fn(&Board) -> Option<Inference>),
    Inferred(fn(&Board) -> Option<Inference>),
    Chains(ChainKind),
}

/// What follows the XYZ-wing. The first stage that has a step gives its easiest, even if a later
/// stage has a step with a lower rating.
static HARDER_STAGES: [Stage; 16] = [
    Stage::Uniqueness(unique_loop::find),
    Stage::Pattern(&QUADS[0]),
    Stage::Pattern(&QUADS[1]),
    Stage::Pattern(&QUADS[2]),
    Stage::Uniqueness(bug::find),
    Stage::Inferred(aligned::find_pair),
    Stage::Chains(ChainKind::Simple),
    Stage::Inferred(aligned::find_triple),
    Stage::Chains(ChainKind::Nishio),
    Stage::Chains(ChainKind::Multiple),
    Stage::Chains(ChainKind::Dynamic),
    Stage::Chains(ChainKind::DynamicPlus),
    Stage::Chains(ChainKind::NestedSimple),
    Stage::Chains(ChainKind::NestedMultiple),
    Stage::Chains(ChainKind::NestedDynamic),
    Stage::Chains(ChainKind::NestedTwice),
];

/// The kinds of chain, in the order in which they are tried.
#[cfg(test)]
pub(super) fn kinds() -> impl Iterator<Item = ChainKind> {
    HARDER_STAGES.iter().filter_map(|stage| match *stage {
        Stage::Chains(kind) => Some(kind),
        _ => None,
    })
}

/// No step was found, because there is none or the budget ran out.
pub(super) struct Stuck {
    /// No step is easier than this.
    pub at_least: Rating,
}

/// Finds the steps of one path.
pub(super) struct StepFinder {
    is_unique: bool,
    budget: Budget,
    chains: Chains,
    /// For each stage, the places of the digits when it last found nothing.
    searched: Vec<Option<[CellSet; 9]>>,
}

impl StepFinder {
    /// `is_unique` says that the path's first board, with just the candidates that it has, has
    /// exactly one solution.
    pub fn new(is_unique: bool, budget: Budget) -> Self {
        Self {
            is_unique,
            budget,
            chains: Chains::default(),
            searched: vec![None; TECHNIQUES.len() + HARDER_STAGES.len()],
        }
    }

    pub fn easiest(&mut self, board: &Board, purpose: ChainUse) -> Result<Move, Stuck> {
        let stages = TECHNIQUES
            .iter()
            .map(Stage::Pattern)
            .chain(HARDER_STAGES.iter().copied());
        let board = &mut board.clone();
        for (stage, searched) in stages.zip(&mut self.searched) {
            board.focus = searched.as_ref().map_or(Focus::EVERYTHING, |before| {
                Focus::between(before, &board.places)
            });
            let found = match stage {
                Stage::Pattern(technique) => technique.first(board).map(Move::Pattern),
                Stage::Uniqueness(_) if !self.is_unique => None,
                Stage::Uniqueness(find) | Stage::Inferred(find) => find(board).map(Move::from),
                // Where logic cannot finish the board, these would mostly search long and in vain.
                Stage::Chains(kind) if kind.is_nested() && !self.is_unique => None,
                Stage::Chains(kind) => {
                    let found = self.chains.find(board, kind, purpose, &mut self.budget);
                    found.map_err(|OutOfBudget| stuck_at(kind))?.map(Move::from)
                }
            };
            if let Some(found) = found {
                return Ok(found);
            }
            *searched = Some(board.places);
        }
        Err(stuck_at(ChainKind::NestedTwice))
    }
}

fn stuck_at(kind: ChainKind) -> Stuck {
    Stuck {
        at_least: kind.least_rating(),
    }
}
