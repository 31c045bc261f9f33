//! Finds the full grids of another size in whatever a program printed.
//!
//! Their digits are signs, `1` to `9` then `A` to `P`, or numbers that stand apart.

use super::printed::PrintedGrid;
use crate::grid::symbols::digit_of;
use crate::grid::{AnyGrid, Shape};

/// So many lines that only look like rows, such as the numbers of the columns, may precede a grid.
const MAX_FALSE_ROWS: usize = 1;

pub fn find(output: &str, shape: Shape) -> Vec<PrintedGrid> {
    let mut finder = SizedGridFinder {
        shape,
        grids: Vec::new(),
        rows: Vec::new(),
    };
    for (line, text) in output.lines().enumerate() {
        finder.read_line(line, text);
    }
    finder.end_rows();
    finder.grids
}

struct SizedGridFinder {
    shape: Shape,
    grids: Vec<PrintedGrid>,
    /// The rows that follow each other so far, each with its line.
    rows: Vec<(Vec<u8>, usize)>,
}

impl SizedGridFinder {
    fn read_line(&mut self, line: usize, text: &str) {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            return;
        }
        let after_label = words.iter().position(|word| self.signs(word).is_some());
        let spread = &words[after_label.unwrap_or(0)..];
        if let Some(row) = self.cells(spread, self.shape.side()) {
            self.rows.push((row, line));
            return;
        }
        self.end_rows();
        if let Some(cells) = self.cells(spread, self.shape.cells()) {
            self.push(&cells, line);
            return;
        }
        for word in words {
            // A sentence may end with it.
            let cells = self.signs(word.strip_suffix('.').unwrap_or(word));
            self.push(&cells.unwrap_or_default(), line);
        }
    }

    fn signs(&self, word: &str) -> Option<Vec<u8>> {
        let fits = |&digit: &u8| usize::from(digit) <= self.shape.side();
        word.bytes()
            .map(|sign| digit_of(sign).filter(fits))
            .collect()
    }

    /// The words as exactly so many cells: a number each, or signs in groups of one size.
    fn cells(&self, words: &[&str], wanted: usize) -> Option<Vec<u8>> {
        let fits = |&number: &u8| usize::from(number) <= self.shape.side();
        let number = |word: &&str| word.parse().ok().filter(fits);
        let numbers: Option<Vec<u8>> = words.iter().map(number).collect();
        if numbers.is_some() && words.len() == wanted {
            return numbers;
        }
        let is_even = words.iter().all(|word| word.len() == words[0].len());
        let cells = self.signs(&words.concat())?;
        (is_even && cells.len() == wanted).then_some(cells)
    }

    /// Cuts the rows so far into grids.
    fn end_rows(&mut self) {
        let side = self.shape.side();
        let rows = std::mem::take(&mut self.rows);
        let false_rows = if rows.len() % side <= MAX_FALSE_ROWS {
            rows.len() % side
        } else {
            0
        };
        for grid in rows[false_rows..].chunks_exact(side) {
            let cells: Vec<u8> = grid.iter().flat_map(|(row, _)| row).copied().collect();
            self.push(&cells, grid[side - 1].1);
        }
    }

    /// Does nothing unless there is one for each cell.
    fn push(&mut self, cells: &[u8], line: usize) {
        let grid = AnyGrid::from_digits(self.shape, cells);
        self.grids
            .extend(grid.map(|grid| PrintedGrid { grid, line }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{PuzzleKind, samples};

    #[test]
    fn a_grid_is_found_as_signs_or_as_numbers() {
        for shape in Shape::usual().filter(|&shape| shape != Shape::NINE) {
            let solved = samples::solved(PuzzleKind::Givens(shape));
            let word = solved.to_string();
            let rows = |row: &dyn Fn(&[u8]) -> String| -> String {
                let rows = solved.digits().chunks(shape.side());
                rows.map(|digits| row(digits) + "\n").collect()
            };
            let numbers = rows(&|digits| format!("{digits:?}"));
            let outputs = [
                format!("v1.2\nSolution 1: {word}.\ntook 0.0001234 s"),
                format!("17:1:{}", word.to_lowercase()),
                crate::grid::draw::lines(&solved, &[]).join("\n"),
                format!("Result: {}", numbers.replace('\n', "")),
                format!("{:?}\n{numbers}", Vec::from_iter(1..=shape.side())),
            ];
            for output in outputs {
                let found: Vec<_> = find(&output, shape).into_iter().map(|it| it.grid).collect();
                assert_eq!(found, [(*solved).clone()], "{output}");
            }
            assert!(find(&word[1..], shape).is_empty());
        }
    }
}
