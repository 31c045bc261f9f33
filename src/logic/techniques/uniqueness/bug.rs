//! The bivalue universal grave: if every blank had two candidates, and every candidate two places
//! in each unit, any solution would have a twin. So one of the candidates beyond that is true.
//!
//! The twin keeps within the candidates, so the reasoning holds for any pencilmarks too.

use super::extras::{NakedSet, one_takes};
use crate::grid::units::{CellSet, Unit, is_single, members};
use crate::logic::board::Board;
use crate::logic::deduction::{cell_names, removals};
use crate::logic::inference::Inference;
use crate::logic::rating::Rating;
use crate::logic::sets::{DigitSet, first, seen_by_all, units_holding};

pub fn find(board: &Board) -> Option<Inference> {
    let grave = Grave::of(board)?;
    if is_single(grave.holders) {
        return grave.in_one_cell();
    }
    let found = grave.of_one_digit().or_else(|| grave.with_locked_digit());
    found.or_else(|| grave.with_naked_set())
}

struct Grave<'a> {
    board: &'a Board,
    /// For each digit, the cells in which it is beyond the pattern.
    extras: [CellSet; 9],
    holders: CellSet,
    digits: DigitSet,
}

impl<'a> Grave<'a> {
    fn of(board: &'a Board) -> Option<Self> {
        let holders = board.open & !board.by_count().two;
        // Every use needs a cell that sees all the holders, or a unit that has them.
        if holders == 0 || seen_by_all(holders) == 0 {
            return None;
        }
        let mut extras = [0; 9];
        for unit in Unit::all() {
            for (extra, places) in extras.iter_mut().zip(board.places) {
                let places = places & unit.cells();
                if places.count_ones() > 2 && is_single(places & holders) {
                    *extra |= places & holders;
                }
            }
        }
        let mut rest = board.clone();
        rest.eliminate(&extras);
        let is_paired = |unit: Unit| {
            let mut counts = rest
                .places
                .iter()
                .map(|places| (places & unit.cells()).count_ones());
            counts.all(|count| count == 0 || count == 2)
        };
        let digits = (0..9).filter(|&digit| extras[digit] != 0);
        (rest.by_count().two == board.open && Unit::all().all(is_paired)).then(|| Self {
            board,
            extras,
            holders,
            digits: digits.fold(0, |all, digit| all | 1 << digit),
        })
    }

    fn in_one_cell(&self) -> Option<Inference> {
        let so = || format!("So {} takes no other digit.", cell_names(self.holders));
        self.infer(Rating(56), self.board.marks(!self.digits, self.holders), so)
    }

    fn of_one_digit(&self) -> Option<Inference> {
        if self.digits.count_ones() != 1 {
            return None;
        }
        let removed = self.board.marks(self.digits, seen_by_all(self.holders));
        let takes = || one_takes(self.holders, self.digits);
        let so = || format!("So {}, and no cell that sees each of them is.", takes());
        self.infer(Rating(57), removed, so)
    }

    /// Of two holders, one takes an extra, and one the digit that their unit has only in them.
    fn with_locked_digit(&self) -> Option<Inference> {
        let board = self.board;
        let unit = units_holding(self.holders).next()?;
        let shared =
            members(self.holders).fold(!self.digits, |all, cell| all & board.candidates(cell));
        if self.holders.count_ones() != 2 || shared.count_ones() != 1 {
            return None;
        }
        let mut removed = board.marks(!shared, self.holders);
        for (cells, extra) in removed.iter_mut().zip(self.extras) {
            *cells &= !extra;
        }
        let so = || {
            let takes = one_takes(self.holders, self.digits);
            let digit = first(shared) + 1;
            format!("So {takes}. The other is {digit}, which has no other place in {unit}.")
        };
        self.infer(Rating(57), removed, so)
    }

    fn with_naked_set(&self) -> Option<Inference> {
        if self.digits.count_ones() == 1 {
            return None;
        }
        for size in 2..=6 {
            for unit in units_holding(self.holders) {
                for set in NakedSet::all(self.board, unit, self.holders, self.digits, size) {
                    let takes = || one_takes(self.holders, self.digits);
                    let so = || format!("So {}. {}", takes(), set.explain());
                    let found = self.infer(Rating(56 + size as u16), set.eliminations, so);
                    if found.is_some() && self.board.digits_in(set.others) == set.digits {
                        return found;
                    }
                }
            }
        }
        None
    }

    fn infer(
        &self,
        rating: Rating,
        eliminations: [CellSet; 9],
        so: impl FnOnce() -> String,
    ) -> Option<Inference> {
        let reasoning = || {
            format!(
                "Take away {}, and every blank has two candidates, each with two places in every \
                 unit. Any solution would then have a twin, but the puzzle has only one. {}",
                removals(&self.extras),
                so()
            )
        };
        Inference::about(
            self.board,
            self.board.open,
            eliminations,
            "BUG",
            rating,
            reasoning,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_infers;

    #[test]
    fn worked_example() {
        assert_infers(
            find,
            "94178263585.3169.46.3954.185146783927895231463..14985743.895..12.84315.9195267483",
            "5.6: Take away 7 from r7c8, and every blank has two candidates, each with two \
             places in every unit. Any solution would then have a twin, but the puzzle has only \
             one. So r7c8 takes no other digit. That removes 2 from r7c8; 6 from r7c8.",
        );
    }
}
