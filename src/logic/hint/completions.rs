//! Lists every way to complete one unit, and finds a digit that all of them agree on.

use super::step::Step;
use crate::grid::units::{CellName, Unit, UnitKind, members};
use crate::logic::board::Board;
use crate::logic::candidate::Candidate;
use crate::logic::sets::{DigitSet, first};
use crate::text::grouped;

const WAYS_SHOWN: usize = 6;

/// The digits of a unit's cells in order, from 1, with 0 for a blank.
type Completion = [u8; 9];

/// The first digit that a unit of this kind gives away.
pub fn find(board: &Board, kind: UnitKind) -> Option<Step> {
    kind.units().find_map(|unit| find_in(board, unit))
}

fn find_in(board: &Board, unit: Unit) -> Option<Step> {
    let cells: Vec<usize> = members(unit.cells()).collect();
    let filled: Completion = std::array::from_fn(|place| board.grid.0[cells[place]]);
    let candidates = std::array::from_fn(|place| board.candidates(cells[place]));
    let mut ways = Completions::default();
    ways.complete(filled, &candidates, 0);

    let is_agreed = |place: usize| ways.digits_at[place].count_ones() == 1;
    let place = (0..9).find(|&place| filled[place] == 0 && is_agreed(place))?;
    let placement = Candidate::new(cells[place], first(ways.digits_at[place]));
    Some(Step::unrated(
        "completions of a unit",
        explain(unit, &ways, placement),
        unit.cells(),
        placement,
    ))
}

/// What is kept of the ways to complete a unit, of which there can be 362,880.
#[derive(Default)]
struct Completions {
    count: u64,
    first_few: Vec<Completion>,
    /// For each place in the unit, the digits that some way puts there.
    digits_at: [DigitSet; 9],
}

impl Completions {
    /// Records each way to fill the blanks from their candidates, with no digit twice and none of
    /// `used`. The candidates already lack the digits that are on the board.
    fn complete(&mut self, mut way: Completion, candidates: &[DigitSet; 9], used: DigitSet) {
        let Some(blank) = way.iter().position(|&digit| digit == 0) else {
            self.record(way);
            return;
        };
        for digit in members(candidates[blank] & !used) {
            way[blank] = digit as u8 + 1;
            self.complete(way, candidates, used | (1 << digit));
        }
    }

    fn record(&mut self, way: Completion) {
        self.count += 1;
        if self.first_few.len() < WAYS_SHOWN {
            self.first_few.push(way);
        }
        for (digits, digit) in self.digits_at.iter_mut().zip(way) {
            *digits |= 1 << (digit - 1);
        }
    }
}

fn explain(unit: Unit, ways: &Completions, placement: Candidate) -> String {
    let words: Vec<String> = ways.first_few.iter().map(as_word).collect();
    let mut list = words.join(", ");
    if ways.count > WAYS_SHOWN as u64 {
        list += " and more";
    }
    let digit = placement.digit();
    let cell = CellName(placement.cell());
    if ways.count == 1 {
        format!("There is 1 way to complete {unit} alone: {list}. It puts {digit} in {cell}.")
    } else {
        let count = grouped(ways.count);
        format!(
            "There are {count} ways to complete {unit} alone: {list}. All put {digit} in {cell}."
        )
    }
}

fn as_word(way: &Completion) -> String {
    way.iter().map(u8::to_string).collect()
}
