//! Unique rectangles and loops: an even loop of cells, two in each unit that it touches, cannot all
//! hold the same two digits, since swapping them would give a second solution.
//!
//! Every cell of the loop must still have both digits. The swap then keeps within the candidates,
//! so the reasoning also holds for pencilmarks from which a player has struck some out.

use super::extras::{NakedSet, one_takes};
use crate::grid::units::{CellSet, PEERS, Unit, is_single, members};
use crate::logic::board::Board;
use crate::logic::deduction::{cell_names, digit_names};
use crate::logic::inference::Inference;
use crate::logic::rating::Rating;
use crate::logic::sets::{ALL_DIGITS, DigitSet, first, seen_by_all, subsets, units_holding};

/// What the cells with extra candidates lead to, in the scale's order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LoopType {
    OneCell,
    OneDigit,
    Set,
    LockedDigit,
}

struct LoopStep {
    of_type: LoopType,
    inference: Inference,
}

pub fn find(board: &Board) -> Option<Inference> {
    let mut steps = Vec::new();
    let two = board.by_count().two;
    for start in members(two) {
        let pair = board.candidates(start);
        let with_both = members(pair).fold(board.open, |cells, digit| cells & board.places[digit]);
        // A loop through an earlier cell with just the pair has been found from there.
        let earlier = two & ((1 << start) - 1);
        let mut search = LoopSearch {
            board,
            pair,
            start,
            usable: able_to_close(with_both & !earlier),
            plain: two,
            loops: Vec::new(),
        };
        if search.usable & (1 << start) != 0 {
            search.extend(start, 1 << start, 0);
        }
        for cells in search.loops {
            UniqueLoop { board, cells, pair }.add_steps(cells & !two, &mut steps);
        }
    }
    let easiest = steps
        .into_iter()
        .min_by_key(|each| (each.inference.rating, each.of_type));
    easiest.map(|each| each.inference)
}

/// Drops the cells that are alone in some unit, until none is.
fn able_to_close(mut cells: CellSet) -> CellSet {
    loop {
        let before = cells;
        for cell in members(before) {
            if Unit::of(cell)
                .iter()
                .any(|unit| is_single(cells & unit.cells()))
            {
                cells &= !(1 << cell);
            }
        }
        if cells == before {
            return cells;
        }
    }
}

struct LoopSearch<'a> {
    board: &'a Board,
    pair: DigitSet,
    start: usize,
    usable: CellSet,
    /// The cells with no extra candidate.
    plain: CellSet,
    loops: Vec<CellSet>,
}

impl LoopSearch<'_> {
    /// A path's cells take the two digits in turn. `alike` take the same as `last`.
    fn extend(&mut self, last: usize, alike: CellSet, unlike: CellSet) {
        let path = alike | unlike;
        if self.closes(last, path) && !self.loops.contains(&path) {
            self.loops.push(path);
        }
        let [row, column, block] = Unit::of(last);
        for unit in [block, row, column] {
            for next in members(unit.cells() & self.usable & !path) {
                let repeats_digit = PEERS[next] & unlike != 0;
                if !repeats_digit && self.has_few_extras(path | 1 << next) {
                    self.extend(next, unlike | 1 << next, alike);
                }
            }
        }
    }

    fn closes(&self, last: usize, path: CellSet) -> bool {
        let is_paired = |cell| {
            Unit::of(cell)
                .iter()
                .all(|unit| !is_single(path & unit.cells()))
        };
        PEERS[last] & (1 << self.start) != 0 && members(path).all(is_paired)
    }

    /// Nothing follows from three cells with extras, unless they all have the same one.
    fn has_few_extras(&self, path: CellSet) -> bool {
        let holders = path & !self.plain;
        holders.count_ones() <= 2 || (self.board.digits_in(holders) & !self.pair).count_ones() == 1
    }
}

struct UniqueLoop<'a> {
    board: &'a Board,
    cells: CellSet,
    pair: DigitSet,
}

impl UniqueLoop<'_> {
    /// `holders` are the loop's cells with extra candidates.
    fn add_steps(&self, holders: CellSet, steps: &mut Vec<LoopStep>) {
        let board = self.board;
        let extras = board.digits_in(holders) & !self.pair;
        if is_single(holders) {
            let so = || format!("So {} is neither.", cell_names(holders));
            steps.extend(self.infer(LoopType::OneCell, 0, 0, board.marks(self.pair, holders), so));
            return;
        }
        if extras.count_ones() == 1 {
            let removed = board.marks(extras, seen_by_all(holders));
            let takes = || one_takes(holders, extras);
            let so = || format!("So {}, and no cell that sees each of them is.", takes());
            steps.extend(self.infer(LoopType::OneDigit, 0, 0, removed, so));
        }
        if holders.count_ones() != 2 {
            return;
        }
        if extras.count_ones() > 1 {
            for size in extras.count_ones()..=4 {
                for unit in units_holding(holders) {
                    self.add_naked_sets(unit, holders, size, steps);
                    self.add_hidden_sets(unit, holders, size, steps);
                }
            }
        }
        let locked =
            |digit| units_holding(holders).find_map(|unit| self.locked(unit, holders, digit));
        steps.extend(members(self.pair).find_map(locked));
    }

    fn add_naked_sets(&self, unit: Unit, holders: CellSet, size: u32, steps: &mut Vec<LoopStep>) {
        if 2 * size > (self.board.open & unit.cells()).count_ones() {
            return;
        }
        let extras = self.board.digits_in(holders) & !self.pair;
        let shared = members(holders).fold(extras, |all, cell| all & self.board.candidates(cell));
        for set in NakedSet::all(self.board, unit, holders, extras, size) {
            // The scale passes over a set with a digit that only one cell has.
            if self.board.digits_in(set.others) | shared == set.digits {
                let so = || format!("So {}. {}", one_takes(holders, extras), set.explain());
                steps.extend(self.infer(LoopType::Set, size - 1, set.others, set.eliminations, so));
            }
        }
    }

    /// The holders have room for only one of the pair, and so act as one cell of a hidden set.
    fn add_hidden_sets(&self, unit: Unit, holders: CellSet, size: u32, steps: &mut Vec<LoopStep>) {
        let board = self.board;
        let blanks = board.open & unit.cells();
        if 2 * size >= blanks.count_ones() {
            return;
        }
        let absent_from_holders = board.digits_in(blanks) & !board.digits_in(holders);
        for more in subsets(absent_from_holders.into(), size - 2) {
            let digits = self.pair | more as DigitSet;
            let others = board.places_of(digits) & blanks & !holders;
            if others.count_ones() != size - 1 {
                continue;
            }
            let so = || {
                format!(
                    "So at most one of {} is either. In {unit}, {} have no other place but {}, \
                     which no other digit can then take.",
                    cell_names(holders),
                    digit_names(digits),
                    cell_names(others)
                )
            };
            let removed = board.marks(ALL_DIGITS & !digits, others);
            let found = self.infer(LoopType::Set, size - 2, others, removed, so);
            steps.extend(found.map(|found| self.counting_on(found, unit, digits)));
        }
    }

    /// One of the holders takes `digit`, so the other cannot take the rest of the pair.
    fn locked(&self, unit: Unit, holders: CellSet, digit: usize) -> Option<LoopStep> {
        if self.board.places[digit] & unit.cells() != holders {
            return None;
        }
        let other = self.pair & !(1 << digit);
        let so = || {
            let places = cell_names(holders);
            let other = first(other) + 1;
            format!(
                "In {unit}, {} has only {places}, so neither is {other}.",
                digit + 1
            )
        };
        let found = self.infer(
            LoopType::LockedDigit,
            0,
            0,
            self.board.marks(other, holders),
            so,
        )?;
        Some(self.counting_on(found, unit, 1 << digit))
    }

    fn counting_on(&self, mut found: LoopStep, unit: Unit, digits: DigitSet) -> LoopStep {
        for digit in members(digits) {
            found.inference.needs_gone[digit] |= unit.cells() & !self.board.places[digit];
        }
        found
    }

    fn infer(
        &self,
        of_type: LoopType,
        tenths_more: u32,
        other_cells: CellSet,
        eliminations: [CellSet; 9],
        so: impl FnOnce() -> String,
    ) -> Option<LoopStep> {
        let (name, least) = match self.cells.count_ones() {
            4 => ("unique rectangle", 45),
            6 => ("unique loop", 46),
            8 => ("unique loop", 47),
            _ => ("unique loop", 50),
        };
        let reasoning = || {
            format!(
                "If {} held only {}, the two could be swapped, but the puzzle has one solution. {}",
                cell_names(self.cells),
                digit_names(self.pair),
                so()
            )
        };
        let cells = self.cells | other_cells;
        let rating = Rating(least + tenths_more as u16);
        let inference = Inference::about(self.board, cells, eliminations, name, rating, reasoning)?;
        Some(LoopStep { of_type, inference })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_infers;

    #[test]
    fn worked_example() {
        let argues = |setup: &str, rating: &str, so: &str| {
            let expected = format!(
                "{rating}: If r1c1, r1c4, r2c1 and r2c4 held only 1 and 2, the two could be \
                 swapped, but the puzzle has one solution. {so}"
            );
            assert_infers(find, &format!("r1c1=12 r1c4=12 {setup}"), &expected);
        };
        argues(
            "r2c1=12 r2c4=123",
            "4.5",
            "So r2c4 is neither. That removes 1 from r2c4; 2 from r2c4.",
        );
        argues(
            "3-r2 3+r2c1,r2c4,r2c9 r2c1=123 r2c4=123",
            "4.5",
            "So one of r2c1 and r2c4 is 3, and no cell that sees each of them is. That removes 3 \
             from r2c9.",
        );
        argues(
            "34-r2 34+r2c1,r2c4,r2c9 3+r2c8 r2c1=123 r2c4=124 r2c9=34",
            "4.6",
            "So one of r2c1 and r2c4 is 3 or 4. With r2c9, that uses up 3 and 4 in row 2. That \
             removes 3 from r2c8.",
        );
        argues(
            "1-r2 1+r2c1,r2c4 r2c1=123 r2c4=124",
            "4.5",
            "In row 2, 1 has only r2c1 and r2c4, so neither is 2. That removes 2 from r2c1 and r2c4.",
        );
    }

    #[test]
    fn a_ring_needs_both_digits_in_every_cell_and_two_cells_in_every_box() {
        assert_infers(find, "r1c1=12 r1c4=12 r2c1=12 r2c4=13", "no step");
        assert_infers(find, "r1c1=12 r1c4=12 r4c1=12 r4c4=123", "no step");
    }
}
