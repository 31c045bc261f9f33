//! The candidates of a board of any kind, kept up to date by singles.

use crate::grid::{AnyGrid, AnyPuzzle, Pencilmarks, PuzzleKind, Shape};

/// The cells of each unit, and the units of each cell.
pub struct UnitTable {
    kind: PuzzleKind,
    /// Rows, then columns, then boxes, each as many cells as the side.
    units: Vec<usize>,
    units_of: Vec<[usize; 3]>,
}

impl UnitTable {
    pub fn new(kind: PuzzleKind) -> Self {
        let shape = kind.shape();
        let side = shape.side();
        let units_of = |cell| {
            [
                cell / side,
                side + cell % side,
                2 * side + shape.box_of(cell),
            ]
        };
        let units_of: Vec<_> = (0..shape.cells()).map(units_of).collect();
        let mut units = vec![Vec::new(); 3 * side];
        for (cell, its_units) in units_of.iter().enumerate() {
            for &unit in its_units {
                units[unit].push(cell);
            }
        }
        Self {
            kind,
            units: units.concat(),
            units_of,
        }
    }

    fn shape(&self) -> Shape {
        self.kind.shape()
    }

    fn cells_of(&self, unit: usize) -> &[usize] {
        let side = self.shape().side();
        &self.units[unit * side..][..side]
    }
}

/// A board on which no single is left to be found, and no contradiction.
#[derive(Clone)]
pub struct SinglesBoard<'a> {
    table: &'a UnitTable,
    /// By cell, with bit 0 for the digit 1. A filled cell has just its digit.
    candidates: Vec<u32>,
}

/// What is still to be looked at after a change.
#[derive(Default)]
pub struct WorkList {
    /// Their digit is yet to be taken from their peers.
    filled_cells: Vec<usize>,
    /// A bit for each unit that has lost a candidate, and so may have a hidden single.
    changed_units: u128,
}

impl<'a> SinglesBoard<'a> {
    /// `None` if singles show that the puzzle has no solution.
    pub fn new(puzzle: &AnyPuzzle, table: &'a UnitTable) -> Option<Self> {
        let cells = 0..table.shape().cells();
        let mut marks = Self {
            table,
            candidates: cells.clone().map(|cell| puzzle.candidates(cell)).collect(),
        };
        let mut work_list = WorkList::default();
        for cell in cells {
            marks.narrow(cell, marks.candidates[cell], &mut work_list)?;
        }
        marks.settle(&mut work_list)?;
        Some(marks)
    }

    /// The first of the open cells with the fewest candidates, and those. `None` if it is solved.
    pub fn narrowest(&self) -> Option<(usize, u32)> {
        let cells = self.candidates.iter().copied().enumerate();
        let open = cells.filter(|(_, digits)| !digits.is_power_of_two());
        open.min_by_key(|(_, digits)| digits.count_ones())
    }

    /// The board with a candidate, as its bit, placed. `None` if that leads to a contradiction.
    pub fn with(mut self, cell: usize, digit: u32, work_list: &mut WorkList) -> Option<Self> {
        work_list.filled_cells.clear();
        work_list.changed_units = 0;
        self.narrow(cell, digit, work_list)?;
        self.settle(work_list)?;
        Some(self)
    }

    /// The candidates of each cell, if the board is 9x9.
    pub fn as_nine(&self) -> Option<[u16; 81]> {
        let is_nine = self.table.shape() == Shape::NINE;
        is_nine.then(|| std::array::from_fn(|cell| self.candidates[cell] as u16))
    }

    /// A puzzle of the first one's kind, with the same solutions as this board.
    pub fn to_puzzle(&self) -> AnyPuzzle {
        if let (PuzzleKind::Pencilmarks, Some(candidates)) = (self.table.kind, self.as_nine()) {
            return AnyPuzzle(Pencilmarks::new(candidates).into());
        }
        let digit = |digits: &u32| match digits.is_power_of_two() {
            true => digits.trailing_zeros() as u8 + 1,
            false => 0,
        };
        let digits: Vec<_> = self.candidates.iter().map(digit).collect();
        let grid = AnyGrid::from_digits(self.table.shape(), &digits);
        AnyPuzzle(grid.expect("there is a digit for each cell"))
    }

    #[inline]
    fn narrow(&mut self, cell: usize, digits: u32, work_list: &mut WorkList) -> Option<()> {
        self.candidates[cell] = digits;
        for unit in self.table.units_of[cell] {
            work_list.changed_units |= 1 << unit;
        }
        if digits.is_power_of_two() {
            work_list.filled_cells.push(cell);
        }
        (digits != 0).then_some(())
    }

    fn settle(&mut self, work_list: &mut WorkList) -> Option<()> {
        loop {
            while let Some(cell) = work_list.filled_cells.pop() {
                self.clear_peers(cell, work_list)?;
            }
            if work_list.changed_units == 0 {
                return Some(());
            }
            let unit = work_list.changed_units.trailing_zeros() as usize;
            work_list.changed_units &= !(1 << unit);
            self.fill_hidden_singles(unit, work_list)?;
        }
    }

    fn clear_peers(&mut self, cell: usize, work_list: &mut WorkList) -> Option<()> {
        let (table, digit) = (self.table, self.candidates[cell]);
        for unit in table.units_of[cell] {
            for &peer in table.cells_of(unit) {
                if peer != cell && self.candidates[peer] & digit != 0 {
                    self.narrow(peer, self.candidates[peer] & !digit, work_list)?;
                }
            }
        }
        Some(())
    }

    fn fill_hidden_singles(&mut self, unit: usize, work_list: &mut WorkList) -> Option<()> {
        let cells = self.table.cells_of(unit);
        let (mut somewhere, mut twice) = (0, 0);
        for &cell in cells {
            twice |= somewhere & self.candidates[cell];
            somewhere |= self.candidates[cell];
        }
        if somewhere != self.table.shape().all_digits() {
            return None;
        }
        for &cell in cells {
            let only_here = self.candidates[cell] & !twice;
            if only_here.count_ones() > 1 {
                return None;
            }
            if only_here != 0 && only_here != self.candidates[cell] {
                self.narrow(cell, only_here, work_list)?;
            }
        }
        Some(())
    }
}
