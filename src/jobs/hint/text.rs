//! A hint in words, on a drawn grid.

use super::{Hint, Mark, Move};
use crate::puzzle::draw::{lines, with_notes};
use crate::puzzle::units::members;
use crate::support::text::wrapped;

pub fn text(hint: &Hint) -> String {
    let mut blocks: Vec<_> = hint
        .warning
        .iter()
        .map(|warning| wrapped(warning, ""))
        .collect();
    if let Some(candidates) = &hint.candidates {
        let signs = |cell: usize| match hint.puzzle.0[cell] {
            0 => std::array::from_fn(|i| {
                if candidates[cell].contains(&(i + 1)) {
                    b'1' + i as u8
                } else {
                    b'.'
                }
            }),
            given => [b' ', b' ', b' ', b'[', b'0' + given, b']', b' ', b' ', b' '],
        };
        blocks.push(format!(
            "Candidates, with filled cells in brackets:\n{}",
            with_notes(signs)
        ));
    }
    let placed: Vec<_> = hint
        .steps
        .iter()
        .filter_map(|step| step.placement.as_ref())
        .collect();
    if let [only] = placed[..] {
        blocks.push(format!(
            "Put {} in {} (row {}, column {}).\n",
            only.digit, only.cell, only.row, only.column
        ));
    }
    let sentence = |(number, step): (usize, &Move)| {
        let number = if hint.steps.len() > 1 {
            format!("{number}. ")
        } else {
            String::new()
        };
        let rating = step
            .rating
            .map_or(String::new(), |rating| format!(" ({rating:.1})"));
        let result = step
            .placement
            .as_ref()
            .filter(|_| placed.len() > 1)
            .map_or(String::new(), |mark| {
                format!("{} = {}, ", mark.cell, mark.digit)
            });
        wrapped(
            &format!(
                "{number}{result}{}{rating}: {}",
                step.technique, step.explanation
            ),
            "   ",
        )
    };
    blocks.extend((!hint.steps.is_empty()).then(|| (1..).zip(&hint.steps).map(sentence).collect()));
    blocks.extend(hint.note.iter().map(|note| wrapped(note, "")));
    blocks.push(drawing(hint, placed.len() == 1));
    blocks.join("\n")
}

fn drawing(hint: &Hint, marks_reasons: bool) -> String {
    let steps = || hint.steps.iter().filter(|_| marks_reasons);
    let kinds: [(char, &str, Vec<usize>); 4] = [
        (
            '>',
            "the new digit",
            steps()
                .filter_map(|step| step.placement.as_ref())
                .map(Mark::index)
                .collect(),
        ),
        (
            'x',
            "loses a candidate",
            steps()
                .flat_map(|step| &step.eliminations)
                .map(Mark::index)
                .collect(),
        ),
        (
            '*',
            "part of the reason",
            steps().flat_map(|step| members(step.cells)).collect(),
        ),
        (
            '!',
            "clashes",
            hint.puzzle
                .conflicts()
                .flat_map(|clash| clash.cells())
                .collect(),
        ),
    ];
    let sign = |cell: usize| {
        kinds
            .iter()
            .find(|(.., cells)| cells.contains(&cell))
            .map(|(sign, ..)| (cell, *sign))
    };
    let marks: Vec<_> = (0..81).filter_map(sign).collect();
    let mut legend = kinds
        .iter()
        .filter(|(sign, ..)| marks.iter().any(|mark| mark.1 == *sign));
    let mut text = String::from("     1 2 3   4 5 6   7 8 9\n");
    let mut rows = 1..;
    for line in lines(&hint.board, &marks) {
        if line.starts_with('+') {
            text += &format!("   {line}\n");
        } else {
            let key = legend.next().map_or(String::new(), |(sign, meaning, _)| {
                format!("   {sign} {meaning}")
            });
            text += &format!(" {} {line}{key}\n", rows.next().unwrap_or(0));
        }
    }
    text
}
