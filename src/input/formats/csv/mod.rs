//! CSV and TSV: the puzzle in one column, or one column for each cell.
//!
//! For each delimiter in turn, `header` finds the names and the width of the table, and `rows` cuts
//! the first rows by those. The first delimiter that gives a column of grids is the one.

mod decode;
mod header;
mod rows;

use crate::input::cause::Cause;
use crate::input::cells::delimited::split_row;
use crate::input::cells::diagnosis::quoted;
use crate::input::options::Format;
use crate::input::record::form::{Form, Frame, InputFormat, Likelihood, Probe, ReadAs};
use crate::input::record::line_split::LineSplitter;
use crate::input::text::{has_line_end, is_comment, without_bom};
use crate::input::tree::choose::{ChosenField, RECORDS_TO_JUDGE, RecordSurvey, Repeats};
use crate::input::tree::value::Value;
use decode::{RowDecoder, columns_of};
use header::{TableHead, TableStart};
use rows::RowRules;

const USUAL_DELIMITERS: &[u8] = b",;\t";

/// For a text that the user has said is a table. Every delimiter that it lacks gives one column, so
/// only the last may.
const ALL_DELIMITERS: &[u8] = b",;\t|: ";

pub struct CsvTable;

impl InputFormat for CsvTable {
    fn choice(&self) -> Format {
        Format::Csv
    }

    fn recognise(&self, probe: Probe<'_>) -> Likelihood {
        let is_cut =
            |&delimiter: &u8| matches!(TableStart::of(probe, delimiter), TableStart::InFirstRow);
        if USUAL_DELIMITERS.iter().any(is_cut) {
            return Likelihood::Undecided;
        }
        Likelihood::certain_if(SampledTable::find(probe, probe.wanted.is_any()).is_some())
    }

    fn open(&self, probe: Probe<'_>) -> Result<ReadAs, Cause> {
        let table = SampledTable::find(probe, probe.wanted.is_any())
            .or_else(|| SampledTable::find(probe, true));
        Ok(table.ok_or("no column holds puzzles")?.form(probe)?.into())
    }
}

/// A sample, read with one delimiter.
struct SampledTable<'a> {
    head: TableHead<'a>,
    splitter: LineSplitter<RowRules>,
    /// Empty for a column that has none.
    names: Vec<String>,
    survey: RecordSurvey,
    /// Whether a row would be cut up, or lost as a comment, if the text were read by lines.
    has_odd_rows: bool,
}

impl<'a> SampledTable<'a> {
    fn find(probe: Probe<'a>, is_asked_for: bool) -> Option<Self> {
        let delimiters = if is_asked_for {
            ALL_DELIMITERS
        } else {
            USUAL_DELIMITERS
        };
        let tables =
            delimiters
                .iter()
                .filter_map(|&delimiter| match TableStart::of(probe, delimiter) {
                    TableStart::Found(head) => Some(Self::under(head, probe)),
                    _ => None,
                });
        let mut tables = tables.filter(|table| {
            let TableHead {
                delimiter,
                width,
                header,
            } = &table.head;
            let is_table = match (is_asked_for, header) {
                (true, _) => *width > 1 || ALL_DELIMITERS.last() == Some(delimiter),
                (false, Some(_)) => *width > 1 || table.has_odd_rows,
                (false, None) => {
                    *width > 1 && (table.has_odd_rows || table.survey.has_cell_fields())
                }
            };
            is_table && (table.survey.has_grids() || probe.wanted.puzzle.is_some())
        });
        // A text with tabs is one column to the comma, or has no header if some field has one.
        let is_wide = |table: &Self| table.head.width > 1;
        let is_sure = |table: &Self| is_wide(table) && table.head.header.is_some();
        let first = tables.next()?;
        if is_sure(&first) || is_asked_for && is_wide(&first) {
            return Some(first);
        }
        let all = std::iter::once(first).chain(tables);
        all.min_by_key(|table| (!is_sure(table), !is_wide(table)))
    }

    fn under(head: TableHead<'a>, probe: Probe<'a>) -> Self {
        let header_lines = head.header.as_ref().map(|header| header.lines.clone());
        let rules = RowRules::new(
            head.delimiter,
            head.width,
            header_lines,
            probe.wanted,
            probe.notation,
        );
        let splitter = LineSplitter::new(rules, probe.wanted, probe.notation);
        let spans = probe.sample.cuts(&mut splitter.clone()).spans;
        let texts = spans
            .iter()
            .map(|span| without_bom(&probe.sample.text[span.bytes.clone()]));
        let as_list = |row| {
            Value::List(
                split_row(row, head.delimiter)
                    .into_iter()
                    .map(Value::Text)
                    .collect(),
            )
        };
        let rows: Vec<_> = texts.clone().take(RECORDS_TO_JUDGE).map(as_list).collect();
        let header = head
            .header
            .as_ref()
            .map(|header| split_row(without_bom(header.text), head.delimiter));
        let mut names: Vec<_> = header
            .iter()
            .flatten()
            .map(|name| String::from_utf8_lossy(name).into())
            .collect();
        names.resize(head.width, String::new());
        Self {
            survey: RecordSurvey::of(&rows, &names, probe.notation),
            has_odd_rows: texts
                .clone()
                .any(|row| has_line_end(row) || is_comment(row.trim_ascii())),
            head,
            splitter,
            names,
        }
    }

    fn form(self, probe: Probe<'_>) -> Result<Form, Cause> {
        let fields = self.survey.choose(probe.wanted, Repeats::Compete)?;
        let kind = match self.head.delimiter {
            b',' => "CSV",
            b';' => "CSV with semicolons",
            b'\t' => "TSV",
            _ => "table",
        };
        let mut description = format!("{kind}, puzzles in {}", label(&fields.puzzle));
        description.extend(
            fields
                .solution
                .iter()
                .map(|it| format!(", solutions in {}", label(it))),
        );
        let decoder = RowDecoder::new(self.head.delimiter, &self.names, &fields, probe.notation);
        Ok(Form {
            frame: self
                .head
                .header
                .map_or_else(Frame::lines, |header| Frame::lines_under(header.text)),
            columns: Some(decoder.columns.clone()),
            expects_solutions: fields.solution.is_some(),
            ..Form::new(
                Format::Csv,
                description,
                probe.notation,
                self.splitter,
                decoder,
            )
        })
    }
}

fn label(chosen: &ChosenField) -> String {
    let mut columns = columns_of(chosen);
    columns.sort_unstable();
    match columns[..] {
        [first, .., last] => format!("columns {} to {}", first + 1, last + 1),
        _ if chosen.field.name.is_empty() => format!("column {}", chosen.field.path),
        _ => format!("column {}", quoted(chosen.field.name.as_bytes())),
    }
}
