//! Makes grids of the rows that follow each other.

use super::found::FoundGrid;
use super::line::Row;
use crate::grid::AnyGrid;
use crate::grid::notation::Notation;

/// The digit that the label `A` is on a large board.
const LETTER_A: u8 = 10;

pub struct Stack<'a> {
    notation: &'a Notation,
    lines: Vec<StackedLine>,
    paragraph: usize,
}

struct StackedLine {
    /// One at least.
    rows: Vec<Row>,
    paragraph: usize,
}

impl StackedLine {
    /// Whether nothing hints that a grid ends between the two.
    fn is_like(&self, other: &Self) -> bool {
        let look = |line: &Self| {
            let row = &line.rows[0];
            (
                line.paragraph,
                line.rows.len(),
                row.width,
                row.follows_prose,
            )
        };
        look(self) == look(other)
    }

    /// `1 2 3 4 5 6 7 8 9`, which may as well be a row.
    fn may_number_columns(&self, side: usize) -> bool {
        self.rows[0]
            .cells
            .windows(side)
            .any(|cells| cells[0] <= 1 && cells.windows(2).all(|two| two[1] == two[0] + 1))
    }

    fn is_all_dashes(&self, side: usize) -> bool {
        let row = &self.rows[0];
        row.dashes >= side && row.cells.iter().all(|&cell| cell == 0)
    }
}

impl<'a> Stack<'a> {
    pub fn new(notation: &'a Notation) -> Self {
        Self {
            notation,
            lines: Vec::new(),
            paragraph: 0,
        }
    }

    /// Adds the rows of one line.
    pub fn push(&mut self, rows: Vec<Row>) {
        let paragraph = self.paragraph;
        self.lines.push(StackedLine { rows, paragraph });
    }

    pub fn end_paragraph(&mut self) {
        self.paragraph += 1;
    }

    /// Appends the grids of all the rows so far, and forgets the rows.
    pub fn take_grids(&mut self, grids: &mut Vec<FoundGrid>) {
        let side = self.notation.side();
        let mut lines = std::mem::take(&mut self.lines);
        // One dash may be the bullet of a list.
        let has_dashes = |line: &StackedLine| line.rows[0].dashes > 1 && !line.is_all_dashes(side);
        let with_dashes = lines.iter().filter(|line| has_dashes(line));
        let dashes_are_blanks: Vec<_> = with_dashes.map(|line| line.paragraph).collect();
        lines.retain(|line| {
            !line.is_all_dashes(side) || dashes_are_blanks.binary_search(&line.paragraph).is_ok()
        });
        let (mut rest, mut alike) = (&lines[..], 0);
        while let [first, ..] = rest {
            if alike == 0 {
                alike = rest.iter().take_while(|line| line.is_like(first)).count();
            }
            let used = self.take_first(rest, alike, grids);
            rest = &rest[used..];
            alike = alike.saturating_sub(used);
        }
    }

    /// Appends any grids that the lines start with, and returns how many lines that has used up. So
    /// many of the first are `alike`.
    fn take_first(&self, lines: &[StackedLine], alike: usize, grids: &mut Vec<FoundGrid>) -> usize {
        let side = self.notation.side();
        let is_edge = |at: usize| match lines.get(at) {
            Some(next) => !next.is_like(&lines[at - 1]) || next.may_number_columns(side),
            None => at == lines.len(),
        };
        let at_top = self.grids_side_by_side(lines);
        let is_whole = !at_top.is_empty() && (alike.is_multiple_of(side) || is_edge(side));
        if lines[0].may_number_columns(side) {
            let clashes = at_top.iter().any(|found| found.grid.has_clash());
            if (!is_whole || clashes) && is_edge(side + 1) {
                return 1;
            }
        }
        if is_whole {
            grids.extend(at_top);
            return side;
        }
        if let Some(used) = self.take_several_a_line(lines, grids) {
            return used;
        }
        self.take_valid(&lines[..alike], grids);
        alike
    }

    /// Those that have a row on each of the first lines.
    fn grids_side_by_side(&self, lines: &[StackedLine]) -> Vec<FoundGrid> {
        let side = self.notation.side();
        let count = lines[0].rows.len();
        let is_even = |lines: &&[StackedLine]| lines.iter().all(|it| it.rows.len() == count);
        let Some(lines) = lines.get(..side).filter(is_even).filter(|_| count < side) else {
            return Vec::new();
        };
        let rows_at = |place: usize| {
            lines
                .iter()
                .map(|line| &line.rows[place])
                .collect::<Vec<_>>()
        };
        (0..count)
            .filter_map(|place| self.grid_of(&rows_at(place)))
            .collect()
    }

    /// A grid on fewer lines than it has rows: `Row 1: ... Row 2: ...`, or a band a line.
    fn take_several_a_line(
        &self,
        lines: &[StackedLine],
        grids: &mut Vec<FoundGrid>,
    ) -> Option<usize> {
        let side = self.notation.side();
        let mut rows = Vec::new();
        for (used, line) in (1..side).zip(lines) {
            rows.extend(&line.rows);
            if rows.len().is_multiple_of(side) {
                grids.extend(rows.chunks(side).filter_map(|rows| self.grid_of(rows)));
                return Some(used);
            }
        }
        None
    }

    /// A program may print a time such as `0.0001234` next to its rows.
    fn take_valid(&self, mut lines: &[StackedLine], grids: &mut Vec<FoundGrid>) {
        let side = self.notation.side();
        while lines.len() >= side {
            let mut valid = self.grids_side_by_side(lines);
            valid.retain(|it| !it.grid.digits().contains(&0) && !it.grid.has_clash());
            lines = &lines[if valid.is_empty() { 1 } else { side }..];
            grids.extend(valid.into_iter().map(|found| FoundGrid {
                is_among_stray_rows: true,
                ..found
            }));
        }
    }

    pub fn grid_of(&self, rows: &[&Row]) -> Option<FoundGrid> {
        let side = self.notation.side();
        if rows.iter().any(|row| row.width != rows[0].width) {
            return None;
        }
        let before = self.labels_before(rows)?;
        let mut cells = Vec::with_capacity(self.notation.cells());
        for row in rows {
            let start = before.min(row.cells.len() - side);
            cells.extend(&row.cells[start..start + side]);
        }
        let grid = AnyGrid::from_digits(self.notation.shape(), &cells)?;
        Some(FoundGrid::new(
            grid,
            rows[0].bytes.start..rows[side - 1].bytes.end,
        ))
    }

    /// How many of each row's surplus cells stand before it. `None` unless all of them are labels.
    fn labels_before(&self, rows: &[&Row]) -> Option<usize> {
        let side = self.notation.side();
        let length = rows[0].cells.len();
        let labelled = rows
            .iter()
            .take_while(|row| row.cells.len() == length)
            .count();
        let (labelled, others) = rows.split_at(labelled);
        // Letters as labels are cells only as far as the board's symbols go.
        let has_letters = length > side && rows[0].cells[0] == LETTER_A;
        if others
            .iter()
            .any(|row| !has_letters || row.cells.len() != side)
        {
            return None;
        }
        let is_label = |column: usize| {
            let steps_by = |step: u8| {
                (labelled.windows(2)).all(|two| two[1].cells[column] == two[0].cells[column] + step)
            };
            // Bullets are read as blanks.
            steps_by(1) || steps_by(0) && rows[0].cells[column] == 0
        };
        let fits = |&before: &usize| (0..before).chain(before + side..length).all(is_label);
        (0..=length - side).rev().find(fits)
    }
}
