//! The splitter for code. It walks into what holds puzzles without keeping it, so that a file may
//! have any size.

use crate::input::notation::Notation;
use crate::input::roles::names_a_solution;
use crate::input::split::{Cuts, MAX_RECORD, Split, still_open, too_long};
use crate::input::text::count_line_ends;
use crate::input::values::Value;
use crate::input::values::allowance::Allowance;
use crate::input::values::literal::{MAX_VALUES, Next, Node, Parser};
use crate::input::values::look::{Look, is_tuple};

/// A list of more bytes or items than this is a collection, and not the fields of one record.
const MAX_TUPLE_BYTES: usize = 1 << 13;
const MAX_TUPLE_FIELDS: usize = 15;

pub struct Walker {
    notation: Notation,
    /// The holders that have been entered and not left, outermost first.
    open: Vec<Opening>,
    allowance: Allowance,
}

struct Opening {
    bracket: u8,
    line: u64,
}

/// What to do with a value.
enum Action {
    Enter,
    Cut,
    /// It is a grid, but in the text around the arrays.
    CutAsStray,
    /// It holds solutions to puzzles that stand elsewhere.
    Skip,
    /// It is the code or the data around the puzzles.
    Ignore,
}

impl Split for Walker {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let notation = self.notation;
        let mut consumed = 0;
        while !cuts.is_full() {
            let mut parser = Parser::new(text, consumed, &notation);
            let depth = self.allowance.depth_to_parse_at(self.open.len());
            let next = match (parser.next(depth), parser.first_bracket()) {
                // It is too deep to be judged with what is left.
                (Err(_), Some(start)) if depth > self.open.len() => {
                    cuts.line += count_line_ends(&text[consumed..start]);
                    consumed = self.enter(text, start, cuts.line);
                    continue;
                }
                (next, _) => next?,
            };
            let is_too_big = parser.is_over_budget() || parser.position() - consumed > MAX_RECORD;
            // A small value is waited for, so that its shape never depends on where a read ended.
            if parser.is_partial() && !at_end && !is_too_big && !is_large_holder(&next, &notation) {
                break;
            }
            let end = match next {
                Next::End if is_too_big => return Err(too_long()),
                Next::End => {
                    self.check_all_closed()?;
                    return Ok(text.len());
                }
                Next::Closer => {
                    self.open.pop();
                    parser.position()
                }
                Next::Node(node) => {
                    let action = if is_too_big {
                        self.action_for_big(&node)?
                    } else {
                        self.action_for(&node, text, cuts)
                    };
                    let line = cuts.line + count_line_ends(&text[consumed..node.bytes.start]);
                    self.act(action, &node, text, line, cuts)
                }
            };
            cuts.line += count_line_ends(&text[consumed..end]);
            self.allowance.pass(end - consumed);
            consumed = end;
        }
        Ok(consumed)
    }
}

fn is_large_holder(next: &Next<'_>, notation: &Notation) -> bool {
    let Next::Node(node) = next else {
        return false;
    };
    node.bytes.len() > MAX_TUPLE_BYTES && Look::of(&node.value, notation) == Look::Holder
}

impl Walker {
    pub fn new(notation: &Notation) -> Self {
        Self {
            notation: *notation,
            open: Vec::new(),
            allowance: Allowance::new(),
        }
    }

    fn action_for(&self, node: &Node<'_>, text: &[u8], cuts: &Cuts) -> Action {
        let is_outermost = self.open.is_empty();
        // A "solution" that stands first and alone is what the user wants read.
        let is_solution = names_a_solution(&node.name()) && (cuts.records > 0 || !is_outermost);
        let has_ended = node.bytes.end < text.len();
        let is_bare_word = matches!(node.value, Value::Word(_));
        match Look::of(&node.value, &self.notation) {
            Look::Holder | Look::Grid if is_solution && has_ended => Action::Skip,
            Look::Holder if !self.is_table_row(node) => Action::Enter,
            Look::Grid if is_outermost && is_bare_word => Action::CutAsStray,
            Look::Grid | Look::Entry | Look::Holder => Action::Cut,
            // Among puzzles, anything else is a damaged one.
            _ if self.is_list_item(node) => Action::Cut,
            _ => Action::Ignore,
        }
    }

    /// A value that is too big to be a record can only be entered.
    fn action_for_big(&self, node: &Node<'_>) -> Result<Action, String> {
        if Look::of(&node.value, &self.notation) == Look::Holder && !self.is_table_row(node) {
            Ok(Action::Enter)
        } else {
            Err(format!("{}, or has over {MAX_VALUES} values", too_long()))
        }
    }

    /// Returns where to go on.
    fn act(
        &mut self,
        action: Action,
        node: &Node<'_>,
        text: &[u8],
        line: u64,
        cuts: &mut Cuts,
    ) -> usize {
        let bytes = node.bytes.clone();
        match action {
            Action::Enter => {
                self.allowance.pay_for(&node.value);
                return self.enter(text, bytes.start, line);
            }
            Action::Cut => cuts.push(bytes, line),
            Action::CutAsStray => {
                cuts.push_damaged(bytes, line, "a puzzle outside any array or string");
            }
            Action::Skip => cuts.skipped += 1,
            Action::Ignore => {}
        }
        node.bytes.end
    }

    /// Returns where to go on.
    fn enter(&mut self, text: &[u8], start: usize, line: u64) -> usize {
        let bracket = text[start];
        self.open.push(Opening { bracket, line });
        start + 1
    }

    fn is_list_item(&self, node: &Node<'_>) -> bool {
        node.key.is_none() && self.open.last().is_some_and(|open| open.bracket == b'[')
    }

    fn is_table_row(&self, node: &Node<'_>) -> bool {
        self.is_list_item(node)
            && node.bytes.len() <= MAX_TUPLE_BYTES
            && node.value.child_count() <= MAX_TUPLE_FIELDS
            && is_tuple(&node.value, &self.notation)
    }

    /// A parenthesis may be left open by prose, and is no sign that the input was cut off.
    fn check_all_closed(&self) -> Result<(), String> {
        match self.open.iter().find(|open| open.bracket != b'(') {
            Some(Opening { line, .. }) => Err(still_open(*line)),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::testing::{Outcome, PUZZLE, SOLUTION, split_at, split_every_way};

    fn walker() -> Walker {
        Walker::new(&Notation::nine())
    }

    fn split(text: &str) -> Outcome {
        split_every_way(walker, text)
    }

    #[test]
    fn holders_are_entered_and_entries_are_cut_whole() {
        let entry = format!("{{\"id\": 1,\r\n\"puzzle\": \"{PUZZLE}\"}}");
        let found = split(&format!(
            "{{\"name\": \"a]\", \"all\": [\r\n{entry},\r\n{entry}]}}\n"
        ));
        assert_eq!(found.texts(), [&entry, &entry]);
        assert_eq!(found.lines(), [2, 4]);
        assert_eq!(found.error, None);
    }

    #[test]
    fn the_code_around_an_array_is_ignored() {
        let grid = format!("{{{}}}", ["{1,0,0,0,0,0,0,0,0}"; 9].join(",\n"));
        let found = split(&format!(
            "class A {{ // it's (\nint[][] b = new int[][] {grid};\n}}"
        ));
        assert_eq!(found.texts(), [grid]);
        assert_eq!(found.lines(), [2]);
    }

    #[test]
    fn a_row_of_a_table_and_any_other_item_of_a_list_are_one_record_each() {
        let row = format!("[\"a\", \"{PUZZLE}\", \"{SOLUTION}\"]");
        assert_eq!(
            split(&format!("[{row}, 17, {row}]")).texts(),
            [&row, "17", &row]
        );
    }

    #[test]
    fn solutions_beside_the_puzzles_are_skipped() {
        let found = split(&format!(
            "{{puzzles: ['{PUZZLE}'], solutions: ['{SOLUTION}']}}"
        ));
        assert_eq!((found.records.len(), found.skipped), (1, 1));
    }

    #[test]
    fn a_bare_puzzle_outside_the_arrays_is_damaged() {
        let found = split(&format!("['{PUZZLE}']\n{PUZZLE}\n"));
        assert_eq!(
            found.faults(),
            [None, Some("a puzzle outside any array or string")]
        );
    }

    #[test]
    fn an_open_bracket_at_the_end_is_an_error_but_a_parenthesis_is_not() {
        let found = split(&format!("\n[\n'{PUZZLE}',\n"));
        let error = "3: the input ends, but the bracket on line 2 is still open";
        assert_eq!(found.lines(), [3]);
        assert_eq!(found.error.as_deref(), Some(error));
        assert_eq!(split(&format!("('{PUZZLE}',\n")).error, None);
    }

    #[test]
    fn a_large_holder_is_entered_before_its_end_has_come() {
        let start = format!("[{}", format!("'{PUZZLE}',\n").repeat(200));
        let mut cuts = Cuts::new();
        walker().split(start.as_bytes(), false, &mut cuts).unwrap();
        assert_eq!(cuts.records, 200);

        let text = start + "]";
        let in_pieces = split_at(walker(), &text, (0..text.len()).step_by(97));
        assert_eq!(in_pieces, split_at(walker(), &text, []));
    }

    /// A level that is judged waits for its end, or for a puzzle.
    #[test]
    fn after_a_deep_mass_of_numbers_only_shallow_values_are_judged() {
        let (open, close) = ("{\n".repeat(28), "}".repeat(28));
        let mass = format!("{open}{{{}}}, '{PUZZLE}'{close}", "100,".repeat(15_000));
        let start = format!("{mass}{open}");
        let consumed = walker().split(start.as_bytes(), false, &mut Cuts::new());
        assert!(consumed.unwrap() > mass.len());

        let found = split_at(walker(), &format!("{start}'{PUZZLE}'{close}"), []);
        assert_eq!((found.lines(), found.error), (vec![29, 57], None));
    }

    #[test]
    fn a_value_that_is_too_big_and_holds_no_puzzles_ends_the_input() {
        let text = format!("[{}]", "1,".repeat(MAX_VALUES));
        let error = split_at(walker(), &text, []).error.unwrap();
        assert!(error.ends_with("or has over 20000 values"), "{error}");
    }
}
