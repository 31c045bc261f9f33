//! JSON Lines, and lines of Python's lists or dictionaries.

use crate::input::cause::Cause;
use crate::input::options::Format;
use crate::input::record::form::{InputFormat, Likelihood, Probe, ReadAs};
use crate::input::record::line_split::{LineClass, LineRules, LineSplitter};
use crate::input::text::{is_comment, trimmed};
use crate::input::tree::decode::TreeDecoder;
use crate::input::tree::json::json_or_literal;
use crate::input::tree::judge::{Judgement, Standing, judge};
use crate::input::tree::literal::{Literal, LiteralParser};
use crate::input::tree::outline::Outline;
use crate::input::tree::roles::Holds;

const LINES_TO_JUDGE: usize = 64;

#[derive(Clone)]
pub struct JsonLines;

impl LineRules for JsonLines {
    /// A line in brackets is never a title.
    #[inline]
    fn class_of(&self, line: &[u8], _: u64) -> Option<LineClass> {
        matches!(line, [b'{' | b'[', ..]).then_some(LineClass::Record)
    }
}

impl InputFormat for JsonLines {
    fn choice(&self) -> Format {
        Format::JsonLines
    }

    /// Most lines must be one bracketed record each, with no comma after it.
    fn recognise(&self, probe: Probe<'_>) -> Likelihood {
        let lines = probe.sample.lines().map(trimmed);
        let filled = lines.filter(|line| !line.is_empty() && !is_comment(line));
        let lines: Vec<_> = filled.take(LINES_TO_JUDGE).collect();
        let Some(first) = lines.first() else {
            return Likelihood::No;
        };
        let opens_document =
            matches!(first.last(), Some(b'[' | b'{' | b',')) && !probe.notation.is_grid_like(first);
        let is_list_item = |line: &&[u8]| line.ends_with(b"},") || line.ends_with(b"],");
        if opens_document || lines.iter().any(is_list_item) {
            return Likelihood::No;
        }
        let mut records = lines
            .iter()
            .filter(|line| is_record(line, lines.len() == 1, probe));
        Likelihood::certain_if(records.nth(lines.len().div_ceil(2) - 1).is_some())
    }

    fn open(&self, probe: Probe<'_>) -> Result<ReadAs, Cause> {
        let splitter = LineSplitter::new(Self, probe.wanted, probe.notation);
        let spans = probe.sample.cuts(&mut splitter.clone()).spans;
        let decoder = TreeDecoder::new(json_or_literal, Vec::new(), probe, &spans)?;
        Ok(decoder
            .into_form(Format::JsonLines, "JSON Lines", &[], splitter)
            .into())
    }
}

fn is_record(line: &[u8], is_only_line: bool, probe: Probe<'_>) -> bool {
    if !matches!(line, [b'[' | b'{' | b'(', ..]) {
        return false;
    }
    let mut parser = LiteralParser::new(line, probe.notation);
    let Ok(Literal::Value(found)) = parser.next(0) else {
        return false;
    };
    let outline = Outline::of(&found.value, probe.notation);
    // A file's only line is rather the whole document, unless it pairs a puzzle with a solution.
    let is_pair = !found.value.items().is_empty()
        && outline
            .children
            .iter()
            .any(|it| it.holds == Holds::FullGrid);
    let standing = if is_only_line && !is_pair {
        Standing::Outermost
    } else {
        Standing::Item
    };
    let judgement = judge(
        &outline,
        standing,
        probe.wanted.puzzle.as_deref(),
        probe.notation,
    );
    !parser.is_partial()
        && parser.position() == line.len()
        && matches!(judgement, Judgement::Record)
}
