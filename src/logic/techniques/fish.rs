//! A digit that two to four rows keep to as many columns leaves the rest of those columns, and the
//! reverse. The lines that keep it are the bases, and the lines that lose it are the covers.

use super::technique::Technique;
use crate::grid::units::{CellSet, Unit, UnitKind, members};
use crate::logic::board::Board;
use crate::logic::deduction::{Accept, Deduction, digit_names};
use crate::logic::rating::Rating;
use crate::logic::sets::{Group, find_tight_group};
use crate::text::listed;

pub const X_WING: Technique = Technique {
    name: "X-wing",
    rating: Rating(32),
    find: find::<2>,
    explain,
};

pub const SWORDFISH: Technique = Technique {
    name: "swordfish",
    rating: Rating(38),
    find: find::<3>,
    explain,
};

pub const JELLYFISH: Technique = Technique {
    name: "jellyfish",
    rating: Rating(52),
    find: find::<4>,
    explain,
};

/// Which lines are the bases.
#[derive(Clone, Copy)]
enum Bases {
    Rows,
    Columns,
}

fn find<const SIZE: u32>(board: &Board, accept: Accept<'_>) -> Option<Deduction> {
    for bases in [Bases::Rows, Bases::Columns] {
        for digit in members(board.focus.digits) {
            let covers = covers_by_base(board.places[digit], bases);
            let found = find_tight_group::<SIZE, _>(covers, &|group| {
                deduce(board, digit, lines(group, bases)).offer(accept)
            });
            if found.is_some() {
                return found;
            }
        }
    }
    None
}

/// For each base, the covers that cross it at one of `places`.
fn covers_by_base(places: CellSet, bases: Bases) -> [u64; 9] {
    let mut covers = [0; 9];
    for cell in members(places) {
        let row = cell / 9;
        let column = cell % 9;
        match bases {
            Bases::Rows => covers[row] |= 1 << column,
            Bases::Columns => covers[column] |= 1 << row,
        }
    }
    covers
}

/// The bases of a fish, and then as many covers.
fn lines(group: Group, bases: Bases) -> Vec<Unit> {
    let (base_kind, cover_kind) = match bases {
        Bases::Rows => (UnitKind::Row, UnitKind::Column),
        Bases::Columns => (UnitKind::Column, UnitKind::Row),
    };
    let bases = members(group.chosen).map(|index| base_kind.unit(index));
    let covers = members(group.union).map(|index| cover_kind.unit(index));
    bases.chain(covers).collect()
}

fn deduce(board: &Board, digit: usize, lines: Vec<Unit>) -> Deduction {
    let (bases, covers) = lines.split_at(lines.len() / 2);
    let cells = area(bases) & board.places[digit];
    let digits = 1 << digit;
    Deduction {
        cells,
        digits,
        eliminations: board.marks(digits, area(covers) & !cells),
        units: lines,
        placement: None,
    }
}

fn area(lines: &[Unit]) -> CellSet {
    lines.iter().fold(0, |cells, line| cells | line.cells())
}

fn explain(deduction: &Deduction) -> String {
    let (bases, covers) = deduction.units.split_at(deduction.units.len() / 2);
    let bases = listed(bases);
    let covers = listed(covers);
    let digit = digit_names(deduction.digits);
    let removals = deduction.removals();
    format!(
        "In {bases}, {digit} has places only in {covers}, so it uses those up. \
         That removes {removals}."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_explains;

    #[test]
    fn worked_example() {
        assert_explains(
            &X_WING,
            "7-r2,r8,c1,c5 7+r2c1,r2c5,r8c1,r8c5,r4c5",
            "In row 2 and row 8, 7 has places only in column 1 and column 5, so it uses those \
             up. That removes 7 from r4c5.",
        );
        assert_explains(
            &SWORDFISH,
            "7-r1,r4,r7,c2,c5,c8 7+r1c2,r1c5,r4c5,r4c8,r7c2,r7c8,r9c2",
            "In row 1, row 4 and row 7, 7 has places only in column 2, column 5 and column 8, \
             so it uses those up. That removes 7 from r9c2.",
        );
        assert_explains(
            &JELLYFISH,
            "7-r1,r2,r4,r7,c2,c5,c8,c9 7+r1c2,r1c5,r4c5,r4c8,r7c8,r7c9,r2c9,r2c2,r9c2",
            "In row 1, row 2, row 4 and row 7, 7 has places only in column 2, column 5, column 8 \
             and column 9, so it uses those up. That removes 7 from r9c2.",
        );
    }
}
