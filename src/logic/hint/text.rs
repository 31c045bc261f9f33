//! A hint as text, beside a drawn grid.

use super::result::Hint;
use super::step::Step;
use crate::grid::units::CellName;
use crate::grid::{Grid, draw};
use crate::logic::candidate::Candidate;
use crate::logic::link::Chain;
use crate::text::{counted, wrapped};
use std::fmt;

/// Reasons with more lines than this get an outline before them.
const SCREENFUL: usize = 50;

impl fmt::Display for Hint {
    /// Writes paragraphs parted by blank lines, and then the board. Each line has its line break.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.steps();
        let placed: Vec<Candidate> = steps.iter().filter_map(Step::placement).collect();
        if let Some(warning) = self.warning() {
            writeln!(f, "{}", wrapped(&warning, ""))?;
        }
        if self.shows_candidates {
            writeln!(f, "{}", candidate_grid(self))?;
        }
        if let [only] = placed[..] {
            writeln!(f, "{}", instruction(only))?;
        }
        let list = step_list(steps, placed.len(), self.shows_nested_chains);
        if list.lines().count() > SCREENFUL {
            writeln!(f, "{}", wrapped(&outline(steps), ""))?;
        }
        if !steps.is_empty() {
            writeln!(f, "{list}")?;
        }
        if let Some(note) = self.note() {
            writeln!(f, "{}", wrapped(&note, ""))?;
        }
        // The reasons for several digits would mark nearly every cell.
        let marked_steps = if placed.len() == 1 { steps } else { &[] };
        let highlights = highlights(self.puzzle(), marked_steps);
        f.write_str(&drawing(self.board(), &highlights))
    }
}

fn candidate_grid(hint: &Hint) -> String {
    let grid = draw::with_notes(|cell| notes(hint, cell));
    format!("Candidates, with filled cells in brackets:\n{grid}")
}

/// The three rows of three symbols that a cell shows.
fn notes(hint: &Hint, cell: usize) -> [u8; 9] {
    let given = hint.puzzle().digits()[cell];
    if given != 0 {
        let mut symbols = *b"   [ ]   ";
        symbols[4] = b'0' + given;
        return symbols;
    }
    let mut symbols = [b'.'; 9];
    for digit in hint.candidates(cell) {
        symbols[usize::from(digit - 1)] = b'0' + digit;
    }
    symbols
}

fn instruction(placement: Candidate) -> String {
    format!(
        "Put {} in {} (row {}, column {}).\n",
        placement.digit(),
        CellName(placement.cell()),
        placement.row(),
        placement.column()
    )
}

fn outline(steps: &[Step]) -> String {
    let hardest = steps.iter().rev().max_by_key(|step| step.rating());
    let hardest = hardest.and_then(|it| {
        Some(format!(
            " The hardest technique is {} ({}).",
            it.technique(),
            it.rating()?
        ))
    });
    format!(
        "It takes {}.{}",
        counted(steps.len() as u64, "step"),
        hardest.unwrap_or_default()
    )
}

fn step_list(steps: &[Step], digits_placed: usize, shows_nested: bool) -> String {
    let mut list = String::new();
    for (number, step) in (1..).zip(steps) {
        let mut line = String::new();
        if steps.len() > 1 {
            line += &format!("{number}. ");
        }
        // A lone digit has a paragraph of its own above.
        if digits_placed > 1
            && let Some(placed) = step.placement()
        {
            line += &format!("{} = {}, ", CellName(placed.cell()), placed.digit());
        }
        line += step.technique();
        if let Some(rating) = step.rating() {
            line += &format!(" ({rating})");
        }
        line += ": ";
        line += step.explanation();
        list += &wrapped(&line, "   ");
        if step.has_nested_chains() && !shows_nested {
            continue;
        }
        list += &link_list(step.chains(), "", "   ");
        if !step.chains().is_empty() && number < steps.len() {
            list.push('\n');
        }
    }
    list
}

/// A line for each link, numbered on from chain to chain. The links of a chain within link 7 are
/// numbered 7.1, 7.2 and so on, and stand further in.
fn link_list(chains: &[Chain], outer_number: &str, indent: &str) -> String {
    let mut list = String::new();
    let mut first = 1;
    for chain in chains {
        if first > 1 {
            list += &format!("{indent}Or else:\n");
        }
        let number = |place: usize| format!("{outer_number}{}", first + place);
        for (place, link) in chain.iter().enumerate() {
            let mut line = format!("{indent}({}) {}", number(place), link.explanation());
            // Most links follow from the line above, which needs no saying.
            if place > 0 && link.premises() != [place - 1] {
                let premises = link.premises().iter().map(|&premise| number(premise));
                line += &format!(" From ({}).", premises.collect::<Vec<_>>().join(", "));
            }
            if let Some(opposed) = link.contradicts() {
                line += &format!(" That contradicts ({}).", number(opposed));
            }
            let further_in = format!("{indent}    ");
            list += &wrapped(&line, &further_in);
            list += &link_list(link.chains(), &(number(place) + "."), &further_in);
        }
        first += chain.len();
    }
    list
}

/// Cells that get the same mark in the drawing.
struct Highlight {
    mark: char,
    meaning: &'static str,
    cells: Vec<usize>,
}

/// The most telling first: a cell that is in several shows only the first mark.
fn highlights(puzzle: &Grid, steps: &[Step]) -> [Highlight; 4] {
    let placed = steps.iter().filter_map(Step::placement);
    let eliminated = steps.iter().flat_map(Step::eliminations);
    [
        Highlight {
            mark: '>',
            meaning: "the new digit",
            cells: placed.map(|candidate| candidate.cell()).collect(),
        },
        Highlight {
            mark: 'x',
            meaning: "loses a candidate",
            cells: eliminated.map(Candidate::cell).collect(),
        },
        Highlight {
            mark: '*',
            meaning: "part of the reason",
            cells: steps.iter().flat_map(Step::cells).copied().collect(),
        },
        Highlight {
            mark: '!',
            meaning: "clashes",
            cells: puzzle.conflicts().flat_map(|clash| clash.cells()).collect(),
        },
    ]
}

/// The board with numbered rows and columns, and beside it a legend of the marks that it shows.
fn drawing(board: &Grid, highlights: &[Highlight]) -> String {
    let mut marks = Vec::new();
    for cell in 0..81 {
        if let Some(highlight) = highlights.iter().find(|each| each.cells.contains(&cell)) {
            marks.push((cell, highlight.mark));
        }
    }
    let is_shown = |mark: char| marks.iter().any(|&(_, shown)| shown == mark);
    let mut legend = highlights.iter().filter(|each| is_shown(each.mark));

    let mut text = String::from("     1 2 3   4 5 6   7 8 9\n");
    let mut row = 0;
    for line in draw::lines(&(*board).into(), &marks) {
        let is_rule = line.starts_with('+');
        if is_rule {
            text += &format!("   {line}\n");
            continue;
        }
        row += 1;
        text += &format!(" {row} {line}");
        if let Some(highlight) = legend.next() {
            text += &format!("   {} {}", highlight.mark, highlight.meaning);
        }
        text.push('\n');
    }
    text
}
