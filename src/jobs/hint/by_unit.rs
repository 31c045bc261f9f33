//! Lists every way to complete one unit, and finds a digit that all of them agree on.

use super::Move;
use crate::logic::Board;
use crate::puzzle::units::{CellName, Unit, members};
use crate::support::text::grouped;

const WAYS_SHOWN: usize = 6;

/// Calls `visit` for each way to fill the blanks of `digits` from their candidates, no digit twice.
fn complete(
    digits: &mut [u8; 9],
    candidates: &[u16; 9],
    used: u16,
    visit: &mut impl FnMut(&[u8; 9]),
) {
    let Some(place) = digits.iter().position(|&digit| digit == 0) else {
        return visit(digits);
    };
    for digit in members(candidates[place] & !used) {
        digits[place] = digit as u8 + 1;
        complete(digits, candidates, used | 1 << digit, visit);
    }
    digits[place] = 0;
}

/// The first digit that a unit of this kind gives away, or a sentence to say that none does.
pub fn find(board: &Board, kind: fn(usize) -> Unit) -> Result<Move, String> {
    let found = (0..9).map(kind).find_map(|unit| {
        let cells: Vec<_> = members(unit.cells()).collect();
        let mut digits: [u8; 9] = std::array::from_fn(|place| board.grid.0[cells[place]]);
        let (mut seen, mut count, mut ways) = ([0u16; 9], 0, Vec::new());
        complete(
            &mut digits,
            &std::array::from_fn(|place| board.candidates(cells[place])),
            0,
            &mut |way| {
                seen.iter_mut()
                    .zip(way)
                    .for_each(|(seen, digit)| *seen |= 1 << (digit - 1));
                count += 1;
                if ways.len() < WAYS_SHOWN {
                    ways.push(way.iter().map(u8::to_string).collect::<String>());
                }
            },
        );
        let place = (0..9).find(|&place| digits[place] == 0 && seen[place].is_power_of_two())?;
        let (cell, digit) = (cells[place], seen[place].trailing_zeros() as usize);
        let ways = ways.join(", ")
            + if count > WAYS_SHOWN as u64 {
                " and more"
            } else {
                ""
            };
        let (number, which) = if count == 1 {
            ("is 1 way".into(), "It puts")
        } else {
            (format!("are {} ways", grouped(count)), "All put")
        };
        let explanation = format!(
            "There {number} to complete {unit} alone: {ways}. {which} {} in {}.",
            digit + 1,
            CellName(cell)
        );
        Some(Move::placing(
            "completions of a unit",
            explanation,
            unit.cells(),
            (cell, digit),
        ))
    });
    found.ok_or_else(|| {
        let units = match kind(0) {
            Unit::Row(_) => "rows",
            Unit::Column(_) => "columns",
            Unit::Box(_) => "boxes",
        };
        format!("The {units} give no clue: in each, every blank differs between the ways to complete it.")
    })
}
