//! Aligned exclusion: two or three cells cannot together take all the candidates of a cell that
//! sees them all. A candidate that is in no other combination is false.

use crate::grid::units::{CellName, CellSet, PEERS, members};
use crate::logic::board::Board;
use crate::logic::deduction::{cell_names, digit_names};
use crate::logic::inference::Inference;
use crate::logic::rating::Rating;
use crate::logic::sets::DigitSet;
use crate::text::listed;

pub fn find_pair(board: &Board) -> Option<Inference> {
    let table = CandidateTable::new(board, board.by_count().two);
    let mut pairs = table.pairs().filter(|pair| pair.is_in_focus(board));
    pairs.find_map(|pair| table.infer(&pair.cells, pair.witnesses))
}

pub fn find_triple(board: &Board) -> Option<Inference> {
    let by_count = board.by_count();
    let table = CandidateTable::new(board, by_count.two | by_count.three);
    table.pairs().find_map(|pair| {
        let [a, b] = pair.cells;
        // The scale takes the third cell only from the small ones that see the first or the second.
        let near_a = PEERS[a] & table.small & !(1 << b);
        let near_b = PEERS[b] & table.small & !near_a & !(1 << a);
        let fresh = if pair.is_in_focus(board) {
            board.open
        } else {
            board.focus.cells
        };
        let mut thirds = members(near_a & fresh).chain(members(near_b & fresh));
        thirds.find_map(|c| table.infer(&[a, b, c], pair.witnesses & PEERS[c]))
    })
}

struct CandidateTable<'a> {
    board: &'a Board,
    /// The cells with so few candidates that a combination could take them all.
    small: CellSet,
    candidates: [DigitSet; 81],
}

struct AlignedPair {
    cells: [usize; 2],
    /// The small cells that see both.
    witnesses: CellSet,
}

impl AlignedPair {
    fn is_in_focus(&self, board: &Board) -> bool {
        let [a, b] = self.cells;
        (1 << a | 1 << b | self.witnesses) & board.focus.cells != 0
    }
}

/// With only one witness, an easier technique does the same.
fn has_two_or_more(cells: CellSet) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

impl<'a> CandidateTable<'a> {
    fn new(board: &'a Board, small: CellSet) -> Self {
        let mut candidates = [0; 81];
        for (digit, &places) in board.places.iter().enumerate() {
            members(places).for_each(|cell| candidates[cell] |= 1 << digit);
        }
        Self {
            board,
            small,
            candidates,
        }
    }

    fn pairs(&self) -> impl Iterator<Item = AlignedPair> {
        members(self.board.open).flat_map(move |b| {
            let mut near_one = 0;
            let mut near_two = 0;
            for witness in members(PEERS[b] & self.small) {
                near_two |= near_one & PEERS[witness];
                near_one |= PEERS[witness];
            }
            members(near_two & self.board.open & ((1 << b) - 1)).map(move |a| AlignedPair {
                cells: [a, b],
                witnesses: PEERS[a] & PEERS[b] & self.small,
            })
        })
    }

    #[inline]
    fn infer<const N: usize>(&self, cells: &[usize; N], near: CellSet) -> Option<Inference> {
        if !has_two_or_more(near) {
            return None;
        }
        let digits = cells
            .iter()
            .fold(0, |all, &cell| all | self.candidates[cell]);
        let mut witnesses = 0;
        for witness in members(near) {
            witnesses |= CellSet::from(self.candidates[witness] & !digits == 0) << witness;
        }
        if !has_two_or_more(witnesses) {
            return None;
        }
        let possible = self.possible(cells, witnesses)?;
        self.conclude(cells, &possible, witnesses)
    }

    /// The digits that each cell takes in some allowed combination. `None` if that is all of them.
    fn possible<const N: usize>(
        &self,
        cells: &[usize; N],
        witnesses: CellSet,
    ) -> Option<[DigitSet; N]> {
        let all = cells.map(|cell| self.candidates[cell]);
        let sees = |one: usize, other: usize| PEERS[cells[one]] & (1 << cells[other]) != 0;
        let unless_seen = |digit: DigitSet, one, other| if sees(one, other) { !digit } else { !0 };
        let last = N - 1;
        let mut possible = [0; N];
        for first in bits(all[0]) {
            // Two cells are three of which the first two are the same.
            let middle = last - 1;
            let seconds = if N == 2 {
                first
            } else {
                all[1] & unless_seen(first, 0, 1)
            };
            for second in bits(seconds) {
                let mut lasts =
                    all[last] & unless_seen(first, 0, last) & unless_seen(second, middle, last);
                for witness in members(witnesses) {
                    lasts &= sparing(self.candidates[witness] & !(first | second));
                }
                if lasts != 0 {
                    possible[0] |= first;
                    possible[middle] |= second;
                    possible[last] |= lasts;
                }
            }
            if possible == all {
                return None;
            }
        }
        Some(possible)
    }

    #[cold]
    fn conclude(
        &self,
        cells: &[usize],
        possible: &[DigitSet],
        witnesses: CellSet,
    ) -> Option<Inference> {
        let mut eliminations = [0; 9];
        let mut impossible = Vec::new();
        for (&cell, possible) in cells.iter().zip(possible) {
            let lost = self.candidates[cell] & !possible;
            members(lost).for_each(|digit| eliminations[digit] |= 1 << cell);
            if lost != 0 {
                let lost = digit_names(lost).replace("and", "or");
                impossible.push(format!("{lost} in {}", CellName(cell)));
            }
        }
        let aligned = cells.iter().fold(0, |all, cell| all | 1 << cell);
        let reasoning = || {
            let with_digits = |cell| {
                let digits: String = members(self.candidates[cell])
                    .map(|d| (d + 1).to_string())
                    .collect();
                format!("{} ({digits})", CellName(cell))
            };
            format!(
                "{} each see {}. With {}, every way to fill {} repeats a digit in a unit or leaves \
                 one of those cells nothing.",
                listed(members(aligned).map(with_digits)),
                listed(members(witnesses).map(with_digits)),
                impossible.join(", or with "),
                cell_names(aligned)
            )
        };
        let (name, rating) = match cells.len() {
            2 => ("aligned pair exclusion", Rating(62)),
            _ => ("aligned triple exclusion", Rating(75)),
        };
        Inference::about(
            self.board,
            aligned | witnesses,
            eliminations,
            name,
            rating,
            reasoning,
        )
    }
}

/// The digits that one more cell may take, if a witness is to keep one of those it has `left`.
#[inline]
fn sparing(left: DigitSet) -> DigitSet {
    match left {
        0 => 0,
        _ if left.is_power_of_two() => !left,
        _ => !0,
    }
}

/// Each digit as a set of its own.
#[inline]
fn bits(mut digits: DigitSet) -> impl Iterator<Item = DigitSet> {
    std::iter::from_fn(move || {
        let lowest = digits & digits.wrapping_neg();
        digits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_infers;

    #[test]
    fn worked_example() {
        assert_infers(
            find_pair,
            "r1c1=14 r1c2=23 r1c8=12 r2c3=13",
            "6.2: r1c1 (14) and r1c2 (23) each see r1c8 (12) and r2c3 (13). With 1 in r1c1, every \
             way to fill r1c1 and r1c2 repeats a digit in a unit or leaves one of those cells \
             nothing. That removes 1 from r1c1.",
        );
        assert_infers(
            find_triple,
            "r1c1=15 r1c2=23 r1c3=34 r1c8=123 r2c1=124 r3c1=134",
            "7.5: r1c1 (15), r1c2 (23) and r1c3 (34) each see r1c8 (123), r2c1 (124) and r3c1 \
             (134). With 1 in r1c1, every way to fill r1c1, r1c2 and r1c3 repeats a digit in a \
             unit or leaves one of those cells nothing. That removes 1 from r1c1.",
        );
    }
}
