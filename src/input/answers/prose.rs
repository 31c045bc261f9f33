//! Finds the last full grid in a text that reasons, repeats its puzzle and changes its mind.
//!
//! The text is cut into runs of cells, which any other word ends. A run is a whole grid, or a row.
//! Rows belong together until a line of prose comes between them.

use crate::grid::AnyGrid;
use crate::input::cause::Cause;
use crate::input::notation::{Notation, is_full};
use crate::input::to_grid;

/// What a line starts with that checks a grid's other units, and so lists no row.
const OTHER_UNITS: [&str; 5] = ["col", "box", "block", "subgrid", "square"];

/// The last full grid. Failing that, the one grid with blanks that the text has.
pub fn grid_in(text: &[u8], notation: &Notation) -> Result<AnyGrid, Cause> {
    if text.trim_ascii().is_empty() {
        return Err("the answer is empty".into());
    }
    if let Some(grid) = notation.packed(text) {
        return Ok(grid);
    }
    let mut scan = Scan {
        notation,
        paragraphs: Vec::new(),
        last: None,
    };
    // A line end may have been escaped once too often.
    let text = String::from_utf8_lossy(text).replace("\\n", "\n");
    text.lines().for_each(|line| scan.read(line));
    scan.end_rows();
    match scan.last {
        Some(grid) => Ok(grid),
        None => {
            to_grid::from_text(text.as_bytes(), notation).map_err(|_| "no grid was found".into())
        }
    }
}

#[derive(Default)]
struct Run {
    cells: Vec<u8>,
    /// Whether its first cell is a word of its own, as a row's number would be.
    starts_apart: bool,
}

struct Row {
    cells: Vec<u8>,
    /// A cell too many at its start, which may be its number.
    label: Option<u8>,
}

struct Scan<'a> {
    notation: &'a Notation,
    /// The rows since the last line of prose, as blank lines part them.
    paragraphs: Vec<Vec<Row>>,
    last: Option<AnyGrid>,
}

impl Scan<'_> {
    fn read(&mut self, line: &str) {
        if line.trim().is_empty() {
            self.paragraphs.push(Vec::new());
            return;
        }
        let mut words = words_of(line).peekable();
        let Some(first) = words.peek().map(|word| word.to_ascii_lowercase()) else {
            return;
        };
        let lists_rows = !OTHER_UNITS.iter().any(|unit| first.starts_with(unit));
        let side = self.notation.side();
        let mut has_row = false;
        for mut run in self.runs(line) {
            if run.cells.len() == self.notation.cells() {
                self.end_rows();
                self.offer(&run.cells);
                continue;
            }
            let is_labelled = run.starts_apart && run.cells.len() == side + 1;
            let label = is_labelled.then(|| run.cells.remove(0));
            if lists_rows && run.cells.len() == side {
                self.push_row(Row {
                    cells: run.cells,
                    label,
                });
                has_row = true;
            }
        }
        if !has_row {
            self.end_rows();
        }
    }

    fn push_row(&mut self, row: Row) {
        match self.paragraphs.last_mut() {
            Some(rows) => rows.push(row),
            None => self.paragraphs.push(vec![row]),
        }
    }

    fn runs(&self, line: &str) -> Vec<Run> {
        let mut runs = Vec::new();
        // A label ends in a colon, and a sentence in a full stop.
        for clause in line.split(':').flat_map(|part| part.split(". ")) {
            let mut run = Run::default();
            for word in words_of(clause) {
                match self.cells_of(word.as_bytes()) {
                    Some(cells) if cells.len() < self.notation.cells() => {
                        run.starts_apart |= run.cells.is_empty() && cells.len() == 1;
                        run.cells.extend(cells);
                    }
                    whole_grid => {
                        runs.push(std::mem::take(&mut run));
                        runs.extend(whole_grid.map(|cells| Run {
                            cells,
                            starts_apart: false,
                        }));
                    }
                }
            }
            runs.push(run);
        }
        runs
    }

    /// Those of a word that is one cell, or whole rows, or a row of a box.
    fn cells_of(&self, word: &[u8]) -> Option<Vec<u8>> {
        let notation = self.notation;
        let is_number = word.iter().all(u8::is_ascii_digit);
        if word.len() == 1 || (word.len() == 2 && is_number && notation.is_large()) {
            return notation.lone_cell(word).map(|cell| vec![cell]);
        }
        let fits = word.len().is_multiple_of(notation.side()) && word.len() <= notation.cells()
            || word.len() == notation.shape().box_columns();
        let cells = word.iter().map(|&sign| notation.cell(sign));
        fits.then(|| cells.collect())?
    }

    /// Takes the grids of the rows so far: of all together if they come out even, and else of each
    /// paragraph that does.
    fn end_rows(&mut self) {
        let paragraphs = std::mem::take(&mut self.paragraphs);
        let all: Vec<_> = paragraphs.iter().flatten().collect();
        if !self.offer_rows(&all) {
            for paragraph in &paragraphs {
                self.offer_rows(&paragraph.iter().collect::<Vec<_>>());
            }
        }
    }

    /// Returns whether the rows make whole grids.
    fn offer_rows(&mut self, mut rows: &[&Row]) -> bool {
        let side = self.notation.side();
        let numbers_columns = |row: &Row| counts_up(row.cells.iter().copied());
        if rows.len() % side == 1 && numbers_columns(rows[0]) {
            rows = &rows[1..];
        }
        if !rows.len().is_multiple_of(side) {
            return false;
        }
        for grid in rows.chunks(side) {
            let labels: Vec<_> = grid.iter().filter_map(|row| row.label).collect();
            if labels.is_empty() || labels.len() == side && counts_up(labels.into_iter()) {
                let cells: Vec<_> = grid.iter().flat_map(|row| row.cells.clone()).collect();
                self.offer(&cells);
            }
        }
        true
    }

    fn offer(&mut self, cells: &[u8]) {
        if let Ok(grid) = self.notation.grid(cells)
            && is_full(&grid)
        {
            self.last = Some(grid);
        }
    }
}

/// From 0 or from 1.
fn counts_up(numbers: impl Iterator<Item = u8> + Clone) -> bool {
    [0, 1].into_iter().any(|first| {
        numbers
            .clone()
            .zip(first..)
            .all(|(one, other)| one == other)
    })
}

/// Runs of letters and numerals, without LaTeX's commands.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '\\')
        .map(|word| word.trim_end_matches('\\'))
        .filter(|word| !word.is_empty() && !word.starts_with('\\'))
}
