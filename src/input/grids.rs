//! Nine-line grids: bare, numbered, boxed or from a spreadsheet.
//!
//! Rows with no blank line or title between them form a run. A run is cut into grids only if its rows
//! come out even, so a grid that lacks a row never takes one from the next.

use super::cells::from_cells;
use super::form::{
    Cuts, Decode, Form, Frame, MAX_RECORD, Record, Sample, Split, first_line, too_long,
};
use super::grid_rows::{Drawing, Line};
use super::one_line;
use crate::puzzle::Puzzle;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Grids {
    drawing: Drawing,
    /// Blank lines part the bands or the rows of a grid, so that it takes two to end one.
    airy: bool,
}

/// A row of a run. Its bytes take in the titles and rules above it, and the rules below.
struct Place {
    bytes: Range<usize>,
    line: u64,
    is_empty: bool,
}

pub fn form(sample: Sample<'_>) -> Form {
    let drawing = Drawing::of(sample);
    let (mut run, mut longest_run) = (0, 0);
    for line in sample.lines().take(200) {
        match drawing.read(line) {
            Line::Row(_) | Line::EmptyRow => run += 1,
            Line::Blank => run = 0,
            _ => {}
        }
        longest_run = longest_run.max(run);
    }
    let grids = Grids {
        drawing,
        airy: longest_run <= 4,
    };
    Form {
        description: if drawing.delimiter.is_some() {
            "spreadsheet grids"
        } else {
            "nine-line grids"
        }
        .into(),
        splitter: Box::new(grids),
        decoder: Arc::new(grids),
        frame: Frame {
            between: "\n\n",
            ..Frame::lines(b"")
        },
    }
}

/// Whether the sample has enough whole rows to be a damaged grid.
pub fn resembles(sample: Sample<'_>) -> bool {
    let drawing = Drawing::of(sample);
    sample
        .lines()
        .filter(|line| matches!(drawing.read(line), Line::Row(Ok(_))))
        .nth(3)
        .is_some()
}

impl Split for Grids {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut run: Vec<Place> = Vec::new();
        // Text before `consumed` is dealt with, and `cuts` stands there. `lead` is where the next row's bytes begin.
        let (mut consumed, mut at, mut lead, mut line, mut titles) = (0, 0, 0, cuts.line, 0);
        let (mut blanks, mut after_rule) = (0, false);
        while let Some((length, with_end)) =
            first_line(&text[at..], at_end).filter(|_| !cuts.is_full())
        {
            if length > MAX_RECORD {
                return Err(too_long());
            }
            let (kind, end, is_midway) = (
                self.drawing.read(&text[at..at + length]),
                at + length,
                !run.len().is_multiple_of(9),
            );
            blanks = if matches!(kind, Line::Blank) {
                blanks + 1
            } else {
                0
            };
            let ends_run = match kind {
                Line::Blank => !(self.airy && blanks == 1 && is_midway),
                Line::Rule => after_rule,
                Line::Scrap(_) => !is_midway,
                Line::Title | Line::Puzzle => true,
                Line::Comment => !is_midway || run.len() % 9 > 6,
                Line::Row(_) | Line::EmptyRow => false,
            };
            after_rule = matches!(kind, Line::Rule);
            if ends_run && !run.is_empty() {
                cut_run(&std::mem::take(&mut run), cuts);
                cuts.skipped += std::mem::take(&mut titles);
                (consumed, cuts.line, lead) = (at, line, at);
            }
            match kind {
                Line::Title | Line::Scrap(_) if ends_run => titles += 1,
                Line::Row(_) | Line::EmptyRow | Line::Scrap(_) => {
                    run.push(Place {
                        bytes: lead..end,
                        line,
                        is_empty: matches!(kind, Line::EmptyRow),
                    });
                    lead = at + with_end;
                }
                Line::Rule if !run.is_empty() => {
                    run.last_mut()
                        .into_iter()
                        .for_each(|row| row.bytes.end = end);
                    lead = at + with_end;
                }
                Line::Puzzle => cuts.push(at..end, line, None),
                _ => {}
            }
            (at, line) = (at + with_end, line + 1);
            if run.is_empty() && (matches!(kind, Line::Blank | Line::Puzzle) || at - lead > 4096) {
                cuts.skipped += std::mem::take(&mut titles);
                (consumed, cuts.line, lead) = (at, line, at);
            } else if at - consumed > MAX_RECORD && run.len() > 9 {
                cuts.skipped += titles;
                return self.cut_endless_run(text, &run, cuts);
            }
        }
        if at_end && at == text.len() {
            cut_run(&run, cuts);
            cuts.skipped += titles;
            (consumed, cuts.line) = (at, line);
        }
        Ok(consumed)
    }
}

impl Grids {
    /// A run too long to wait for its end is taken nine rows at a time, while its grids show no sign of a slip.
    fn cut_endless_run(self, text: &[u8], run: &[Place], cuts: &mut Cuts) -> Result<usize, String> {
        let whole = (run.len() - 1) / 9 * 9;
        for rows in run[..whole].chunks(9) {
            let bytes = rows[0].bytes.start..rows[8].bytes.end;
            if !self
                .decode(&text[bytes.clone()])
                .is_ok_and(|record| Puzzle::new(record.grid).is_ok())
            {
                cuts.line = rows[0].line;
                return Err(
                    "a row seems to be missing or damaged here, and nothing marks where the next grid starts"
                        .into(),
                );
            }
            cuts.push(bytes, rows[0].line, None);
        }
        let (_, line_end) = first_line(&text[run[whole - 1].bytes.end..], true).unwrap_or_default();
        let consumed = run[whole - 1].bytes.end + line_end;
        let lead = Sample {
            text: &text[consumed..run[whole].bytes.end],
            at_end: true,
        };
        cuts.line = run[whole].line
            - lead
                .lines()
                .take_while(|line| matches!(self.drawing.read(line), Line::Comment | Line::Blank))
                .count() as u64;
        Ok(consumed)
    }
}

fn cut_run(run: &[Place], cuts: &mut Cuts) {
    let mut push = |rows: &[Place], fault: Option<String>| {
        cuts.push(
            rows[0].bytes.start..rows[rows.len() - 1].bytes.end,
            rows[0].line,
            fault,
        );
    };
    let leading = run.iter().take_while(|row| row.is_empty).count();
    if leading == run.len() {
        return;
    }
    // Empty spreadsheet rows may come before the first grid, between grids and after the last. Try each way.
    let filled_end = run.len() - run.iter().rev().take_while(|row| row.is_empty).count();
    let mut layouts: Vec<Vec<usize>> = Vec::new();
    for (first, gap) in
        (leading.saturating_sub(8)..=leading).flat_map(|first| (0..4).map(move |gap| (first, gap)))
    {
        let starts: Vec<_> = (first..filled_end).step_by(9 + gap).collect();
        let fits = |&start: &usize| {
            run.get(start..start + 9)
                .is_some_and(|rows| !rows.iter().all(|row| row.is_empty))
                && run[start + 9..].iter().take(gap).all(|row| row.is_empty)
        };
        if starts.iter().all(fits) && !layouts.contains(&starts) {
            layouts.push(starts);
        }
    }
    let rows = &run[leading..filled_end];
    let cause = match &layouts[..] {
        [starts] => {
            return starts
                .iter()
                .for_each(|&start| push(&run[start..start + 9], None));
        }
        [] if rows.iter().filter(|row| !row.is_empty).count() == 9 && rows.len() < 14 => {
            return push(rows, None);
        }
        [] if rows.len() < 14 => {
            format!(
                "{} row{}, expected 9",
                rows.len(),
                if rows.len() == 1 { "" } else { "s" }
            )
        }
        [] => format!(
            "one of {} rows with no blank line between them, which do not divide into grids of 9",
            rows.len()
        ),
        _ => "cannot tell which empty rows belong to the grid; write its blanks as 0".into(),
    };
    let grids = ((rows.len() + 4) / 9).max(1);
    for grid in 0..grids {
        push(
            &rows[grid * 9..if grid + 1 == grids {
                rows.len()
            } else {
                grid * 9 + 9
            }],
            Some(cause.clone()),
        );
    }
}

impl Decode for Grids {
    fn decode(&self, text: &[u8]) -> Result<Record, String> {
        let mut rows = Vec::new();
        for line in (Sample { text, at_end: true }).lines() {
            let number = rows.len() + 1;
            match self.drawing.read(line) {
                Line::Puzzle => return one_line::decode(line, false),
                Line::Row(row) => rows.push(row.map_err(|cause| format!("row {number} {cause}"))?),
                Line::EmptyRow => rows.push(Vec::new()),
                Line::Scrap(cells) if number > 1 => {
                    return Err(format!("row {number} has {cells} cells, expected 9"));
                }
                _ => {}
            }
        }
        if rows.len() > 9 {
            // Empty spreadsheet rows part the bands.
            rows.retain(|row| !row.is_empty());
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let used = |column: &usize| {
            rows.iter()
                .any(|row| row.get(*column).is_some_and(|&digit| digit != 0))
        };
        let left = match ((0..width).find(used), (0..width).rfind(used)) {
            _ if width <= 9 => 0,
            (Some(first), Some(last)) if last == first + 8 => first,
            (Some(0), Some(..9)) => 0,
            _ => {
                return Err(format!(
                    "rows of {width} cells; cannot tell which nine columns are the grid"
                ));
            }
        };
        let cells = rows
            .iter()
            .flat_map(|row| (left..left + 9).map(|column| row.get(column).copied().unwrap_or(0)));
        from_cells(&cells.collect::<Vec<_>>()).map(Record::from)
    }
}
