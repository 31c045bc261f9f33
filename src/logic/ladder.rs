//! The whole scale: every technique, in the order in which they are tried.

use super::argument::Argument;
use super::board::Board;
use super::budget::{Budget, Spent};
use super::candidate::Candidate;
use super::chains::{Chains, Family, Purpose};
use super::rating::Rating;
use super::techniques::{self, Found, QUADS, Technique, aligned, bug, unique_loop};
use std::rc::Rc;

/// One step of a path.
#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "most moves are patterns, which must be cheap"
)]
pub(super) enum Move {
    Pattern(Found),
    /// Shared, since shortening a hint copies its moves again and again.
    Argued(Rc<Argument>),
}

impl From<Argument> for Move {
    fn from(argument: Argument) -> Self {
        Self::Argued(Rc::new(argument))
    }
}

impl Move {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Pattern(found) => found.technique.name,
            Self::Argued(argument) => argument.name,
        }
    }

    pub fn rating(&self) -> Rating {
        match self {
            Self::Pattern(found) => found.technique.rating,
            Self::Argued(argument) => argument.rating,
        }
    }

    pub fn placement(&self) -> Option<Candidate> {
        match self {
            Self::Pattern(found) => found.deduction.placement,
            Self::Argued(argument) => argument.placement,
        }
    }

    pub fn make(&self, board: &mut Board) {
        match self {
            Self::Pattern(found) => board.apply(&found.deduction),
            Self::Argued(argument) => {
                board.eliminate(&argument.eliminations);
                if let Some(candidate) = argument.placement {
                    board.place(candidate);
                }
            }
        }
    }
}

enum Rung {
    Pattern(&'static Technique),
    /// Sound only on a board that has exactly one solution.
    Uniqueness(fn(&Board) -> Option<Argument>),
    Argued(fn(&Board) -> Option<Argument>),
    Chains(Family),
}

/// What follows the XYZ-wing. The first rung that has a step gives its easiest, even if a later
/// rung has a step with a lower rating.
static UPPER_RUNGS: [Rung; 16] = [
    Rung::Uniqueness(unique_loop::find),
    Rung::Pattern(&QUADS[0]),
    Rung::Pattern(&QUADS[1]),
    Rung::Pattern(&QUADS[2]),
    Rung::Uniqueness(bug::find),
    Rung::Argued(aligned::find_pair),
    Rung::Chains(Family::Simple),
    Rung::Argued(aligned::find_triple),
    Rung::Chains(Family::Nishio),
    Rung::Chains(Family::Multiple),
    Rung::Chains(Family::Dynamic),
    Rung::Chains(Family::DynamicPlus),
    Rung::Chains(Family::NestedSimple),
    Rung::Chains(Family::NestedMultiple),
    Rung::Chains(Family::NestedDynamic),
    Rung::Chains(Family::NestedTwice),
];

/// The families of chains, in the order in which they are tried.
#[cfg(test)]
pub(super) fn families() -> impl Iterator<Item = Family> {
    UPPER_RUNGS.iter().filter_map(|rung| match *rung {
        Rung::Chains(family) => Some(family),
        _ => None,
    })
}

/// No step was found, because there is none or the budget ran out.
pub(super) struct Stuck {
    /// No step is easier than this.
    pub at_least: Rating,
}

/// Finds the steps of one path.
pub(super) struct Ladder {
    is_unique: bool,
    budget: Budget,
    chains: Chains,
}

impl Ladder {
    /// `is_unique` says that the path's first board, with just the candidates that it has, has
    /// exactly one solution.
    pub fn new(is_unique: bool, budget: Budget) -> Self {
        Self {
            is_unique,
            budget,
            chains: Chains::default(),
        }
    }

    pub fn easiest(&mut self, board: &Board, purpose: Purpose) -> Result<Move, Stuck> {
        if let Some(found) = techniques::easiest(board) {
            return Ok(Move::Pattern(found));
        }
        for rung in &UPPER_RUNGS {
            let found = match *rung {
                Rung::Pattern(technique) => technique.first(board).map(Move::Pattern),
                Rung::Uniqueness(_) if !self.is_unique => None,
                Rung::Uniqueness(find) | Rung::Argued(find) => find(board).map(Move::from),
                // Where logic cannot finish the board, these would mostly search long and in vain.
                Rung::Chains(family) if family.is_nested() && !self.is_unique => None,
                Rung::Chains(family) => {
                    let found = self.chains.find(board, family, purpose, &mut self.budget);
                    found.map_err(|Spent| stuck_at(family))?.map(Move::from)
                }
            };
            if let Some(found) = found {
                return Ok(found);
            }
        }
        Err(stuck_at(Family::NestedTwice))
    }
}

fn stuck_at(family: Family) -> Stuck {
    Stuck {
        at_least: family.least_rating(),
    }
}
