//! A hint put into words: as text beside a drawn grid, or as JSON.

use crate::grid::units::CellName;
use crate::grid::{Conflict, Grid, UnitKind, draw};
use crate::logic::hint::{Hint, HintNote, HintWarning};
use crate::logic::{Candidate, Chain, Link, Rating, Step};
use crate::solver::Status;
use crate::text::wrapped;
use serde::Serialize;

const CLASHES_NAMED: usize = 5;

/// Paragraphs parted by blank lines, and then the board.
pub fn text(hint: &Hint, with_candidates: bool) -> String {
    let placed: Vec<Candidate> = hint.steps().iter().filter_map(Step::placement).collect();
    let mut blocks = Vec::new();
    if let Some(warning) = hint.warning() {
        blocks.push(wrapped(&warning_sentence(warning), ""));
    }
    if with_candidates && has_candidates(hint) {
        blocks.push(candidate_grid(hint));
    }
    if let [only] = placed[..] {
        blocks.push(instruction(only));
    }
    if !hint.steps().is_empty() {
        blocks.push(step_list(hint.steps(), placed.len()));
    }
    if let Some(note) = hint.note() {
        blocks.push(wrapped(&note_sentence(note), ""));
    }
    // The reasons for several digits would mark nearly every cell.
    let marked_steps = if placed.len() == 1 { hint.steps() } else { &[] };
    let highlights = highlights(hint.puzzle(), marked_steps);
    blocks.push(drawing(hint.board(), &highlights));
    blocks.join("\n")
}

/// One object, with a line break after it.
pub fn json(hint: &Hint, with_candidates: bool) -> String {
    let mut view = JsonHint {
        puzzle: hint.puzzle(),
        status: hint.status(),
        warning: hint.warning().map(warning_sentence),
        steps: hint.steps().iter().map(JsonStep::new).collect(),
        note: hint.note().map(note_sentence),
        board: hint.board(),
        candidates: None,
    };
    if with_candidates && has_candidates(hint) {
        view.candidates = Some((0..81).map(|cell| hint.candidates(cell)).collect());
    }
    serde_json::to_string_pretty(&view).expect("all keys are text") + "\n"
}

fn has_candidates(hint: &Hint) -> bool {
    hint.status() != Status::Conflict
}

fn warning_sentence(warning: &HintWarning) -> String {
    match warning {
        HintWarning::Clashes(clashes) => {
            let first_few = clashes.iter().take(CLASHES_NAMED);
            let named: Vec<String> = first_few.map(Conflict::to_string).collect();
            format!("This board has clashing digits: {}.", named.join("; "))
        }
        HintWarning::NoSolution => {
            "This board has no solution: no digits clash yet, but one of them is wrong.".into()
        }
        HintWarning::SeveralSolutions => {
            "This board has more than one solution, so logic alone cannot finish it.".into()
        }
    }
}

fn note_sentence(note: HintNote) -> String {
    match note {
        HintNote::AlreadySolved => "This board is complete and correct.".into(),
        HintNote::NoClue(kind) => {
            let units = match kind {
                UnitKind::Row => "rows",
                UnitKind::Column => "columns",
                UnitKind::Box => "boxes",
            };
            format!(
                "The {units} give no clue: in each, every blank differs between the ways to \
                 complete it."
            )
        }
    }
}

fn candidate_grid(hint: &Hint) -> String {
    let grid = draw::with_notes(|cell| notes(hint, cell));
    format!("Candidates, with filled cells in brackets:\n{grid}")
}

/// The three rows of three signs that a cell shows.
fn notes(hint: &Hint, cell: usize) -> [u8; 9] {
    let given = hint.puzzle().digits()[cell];
    if given != 0 {
        let mut signs = *b"   [ ]   ";
        signs[4] = b'0' + given;
        return signs;
    }
    let mut signs = [b'.'; 9];
    for digit in hint.candidates(cell) {
        signs[usize::from(digit - 1)] = b'0' + digit;
    }
    signs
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

fn step_list(steps: &[Step], digits_placed: usize) -> String {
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
        for (place, link) in chain.links().iter().enumerate() {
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
        first += chain.links().len();
    }
    list
}

/// Cells that get the same sign in the drawing.
struct Highlight {
    sign: char,
    meaning: &'static str,
    cells: Vec<usize>,
}

/// The most telling first: a cell that is in several shows only the first sign.
fn highlights(puzzle: &Grid, steps: &[Step]) -> [Highlight; 4] {
    let placed = steps.iter().filter_map(Step::placement);
    let eliminated = steps.iter().flat_map(Step::eliminations);
    [
        Highlight {
            sign: '>',
            meaning: "the new digit",
            cells: placed.map(|candidate| candidate.cell()).collect(),
        },
        Highlight {
            sign: 'x',
            meaning: "loses a candidate",
            cells: eliminated.map(Candidate::cell).collect(),
        },
        Highlight {
            sign: '*',
            meaning: "part of the reason",
            cells: steps.iter().flat_map(Step::cells).copied().collect(),
        },
        Highlight {
            sign: '!',
            meaning: "clashes",
            cells: puzzle.conflicts().flat_map(|clash| clash.cells()).collect(),
        },
    ]
}

/// The board with numbered rows and columns, and beside it a legend of the signs that it shows.
fn drawing(board: &Grid, highlights: &[Highlight]) -> String {
    let mut marks = Vec::new();
    for cell in 0..81 {
        if let Some(highlight) = highlights.iter().find(|each| each.cells.contains(&cell)) {
            marks.push((cell, highlight.sign));
        }
    }
    let is_shown = |sign: char| marks.iter().any(|&(_, shown)| shown == sign);
    let mut legend = highlights.iter().filter(|each| is_shown(each.sign));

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
            text += &format!("   {} {}", highlight.sign, highlight.meaning);
        }
        text.push('\n');
    }
    text
}

/// Scripts rely on the names of the fields, here and below.
#[derive(Serialize)]
struct JsonHint<'a> {
    puzzle: &'a Grid,
    status: Status,
    warning: Option<String>,
    steps: Vec<JsonStep<'a>>,
    note: Option<String>,
    board: &'a Grid,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Vec<u8>>>,
}

#[derive(Serialize)]
struct JsonStep<'a> {
    technique: &'a str,
    rating: Option<f64>,
    explanation: &'a str,
    cells: Vec<String>,
    eliminations: Vec<JsonCandidate>,
    placement: Option<JsonCandidate>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chains: Vec<JsonChain<'a>>,
}

impl<'a> JsonStep<'a> {
    fn new(step: &'a Step) -> Self {
        let tenths = step.rating().and_then(Rating::tenths);
        let eliminations = step.eliminations().iter().copied();
        Self {
            technique: step.technique(),
            rating: tenths.map(|tenths| f64::from(tenths) / 10.0),
            explanation: step.explanation(),
            cells: step.cells().iter().copied().map(cell_name).collect(),
            eliminations: eliminations.map(JsonCandidate::new).collect(),
            placement: step.placement().map(JsonCandidate::new),
            chains: step.chains().iter().map(JsonChain::new).collect(),
        }
    }
}

#[derive(Serialize)]
struct JsonChain<'a> {
    links: Vec<JsonLink<'a>>,
}

impl<'a> JsonChain<'a> {
    fn new(chain: &'a Chain) -> Self {
        Self {
            links: chain.links().iter().map(JsonLink::new).collect(),
        }
    }
}

#[derive(Serialize)]
struct JsonLink<'a> {
    #[serde(flatten)]
    candidate: JsonCandidate,
    holds: bool,
    rule: &'a str,
    explanation: &'a str,
    cells: Vec<String>,
    premises: &'a [usize],
    contradicts: Option<usize>,
    chains: Vec<JsonChain<'a>>,
}

impl<'a> JsonLink<'a> {
    fn new(link: &'a Link) -> Self {
        Self {
            candidate: JsonCandidate::new(link.candidate()),
            holds: link.holds(),
            rule: link.rule(),
            explanation: link.explanation(),
            cells: link.cells().iter().copied().map(cell_name).collect(),
            premises: link.premises(),
            contradicts: link.contradicts(),
            chains: link.chains().iter().map(JsonChain::new).collect(),
        }
    }
}

#[derive(Serialize)]
struct JsonCandidate {
    cell: String,
    row: usize,
    column: usize,
    digit: u8,
}

impl JsonCandidate {
    fn new(candidate: Candidate) -> Self {
        Self {
            cell: cell_name(candidate.cell()),
            row: candidate.row(),
            column: candidate.column(),
            digit: candidate.digit(),
        }
    }
}

fn cell_name(cell: usize) -> String {
    CellName(cell).to_string()
}
