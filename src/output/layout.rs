//! How a job writes the records of its inputs.
//!
//! A record that keeps its form keeps its text, in which at most the cells are changed. Any other is
//! taken apart into fields.

use super::binary::Packing;
use super::csv::{guarded, may_hold_formula};
use super::formatter::{Formatter, push_comments, push_words};
use super::record_file::RecordFile;
use super::style::{Extension, OutputFormat, Style};
use super::target::Target;
use crate::error::{Error, Result};
use crate::grid::notation::is_separator;
use crate::grid::spelling::Replacement;
use crate::input::binary::BinarySchema;
use crate::input::{
    BinaryFormat, Block, Decoded, Format, Frame, InputDialect, Naming, RecordField, Role, tidy,
};
use crate::text::located;
use std::borrow::Cow;

/// What a job is for.
#[derive(Clone, Copy)]
pub enum LayoutPurpose<'a> {
    /// The format itself, so an extension that names one always counts.
    Reformatting,
    /// Choosing among records, which are copied as they are.
    Choosing,
    /// Changing records, and perhaps giving them the fields of these names.
    Editing { added: &'a [&'a str] },
}

/// One record, and what is to become of it.
pub struct Outgoing<'a> {
    pub input: &'a str,
    pub block: &'a Block,
    pub index: usize,
    pub record: &'a Decoded,
    /// The grids to write instead of its own.
    pub changed: Option<&'a Decoded>,
    /// Further grids in its text that change with those.
    pub others: &'a [Replacement<'a>],
    /// Each follows its fields, or takes the place of its namesake among them unless it is empty.
    pub added: &'a [RecordField<'a>],
    /// Each takes the place of its namesake.
    pub refreshed: &'a [RecordField<'a>],
}

impl<'a> Outgoing<'a> {
    pub fn unchanged(input: &'a str, block: &'a Block, index: usize, record: &'a Decoded) -> Self {
        Self {
            input,
            block,
            index,
            record,
            changed: None,
            others: &[],
            added: &[],
            refreshed: &[],
        }
    }
}

pub struct RecordLayout {
    /// For the inputs' own form, that of the nearest style.
    formatter: Formatter,
    /// That of all the inputs, if their form is kept.
    own: Option<InputDialect>,
    naming: Naming,
    added: Vec<String>,
    is_editing: bool,
    packing: Packing,
}

impl RecordLayout {
    /// A table that [lacks its columns](Self::lacks_columns) is not yet ready for records.
    pub fn new(
        target: &Target,
        dialects: &[InputDialect],
        purpose: LayoutPurpose<'_>,
    ) -> Result<Self> {
        let first = &dialects[0];
        check_one_shape(dialects)?;
        let are_alike = dialects.iter().all(|dialect| dialect.is_like(first));
        let extension = target.extension();
        let (added, may_keep_form) = match purpose {
            LayoutPurpose::Reformatting => (&[][..], !matches!(extension, Extension::Writable(_))),
            LayoutPurpose::Choosing => (&[][..], true),
            LayoutPurpose::Editing { added } => {
                (added, added.is_empty() || first.has_usual_symbols())
            }
        };
        let binary = first.binary.as_ref().map(BinarySchema::format);
        let parquet = Style::Binary(BinaryFormat::Parquet);
        // A row of Parquet is already the JSON that is packed again, with its lists of digits.
        let is_parquet_again = binary == Some(BinaryFormat::Parquet)
            && target.style().is_ok_and(|it| it == Some(parquet));
        // The rows of a lone array are bare strings of JSON, and are better as lines.
        let is_array = binary == Some(BinaryFormat::Npy);
        let keeps_form = !is_array
            && are_alike
            && (is_parquet_again
                || may_keep_form && target.format.is_none() && extension.fits(first));
        let asked = if keeps_form { None } else { target.style()? };
        let nearest = is_array.then_some(Style::Lines).or(Style::nearest(first));
        if keeps_form && nearest.is_none() && !added.is_empty() {
            return Err(Error::NeedsFormat {
                cause: format!("columns cannot be added to the records of {}", first.input),
            });
        }
        let style = asked.or(nearest).unwrap_or(OutputFormat::Csv.into());
        if style == Style::Binary(BinaryFormat::Npy) && !added.is_empty() {
            return Err(target.holds_only_puzzles());
        }
        let mut layout = Self {
            formatter: Formatter::new(style, Vec::new()),
            own: keeps_form.then(|| first.clone()),
            naming: if are_alike && !style.is_numpy() {
                Naming::Own
            } else {
                Naming::ByRole
            },
            added: added.iter().map(|&name| name.into()).collect(),
            is_editing: matches!(purpose, LayoutPurpose::Editing { .. }),
            packing: Packing {
                schemas: dialects.iter().filter_map(|it| it.binary.clone()).collect(),
                shape: Some(first.kind.shape()),
                is_for_solutions: false,
            },
        };
        dialects
            .iter()
            .try_for_each(|it| layout.formatter.check(it.kind))?;
        if let Some(columns) = first.columns.as_ref().filter(|_| keeps_form) {
            layout.set_columns(columns.names.clone());
        }
        Ok(layout)
    }

    /// Whether it must be [told](Self::set_columns) the name of every field that any record has.
    pub fn lacks_columns(&self) -> bool {
        self.own.is_none() && matches!(self.formatter.style, Style::Table { .. })
    }

    pub fn has_names(&self) -> bool {
        self.formatter.style.has_names()
    }

    pub fn set_columns(&mut self, mut names: Vec<String>) {
        if names.is_empty() {
            names.push(Role::Puzzle.name().into());
        }
        let new: Vec<_> = self
            .added
            .iter()
            .filter(|name| !names.contains(name))
            .cloned()
            .collect();
        names.extend(new);
        self.formatter = Formatter::new(self.formatter.style, names);
    }

    /// The fields of a record that does not keep its form.
    pub fn fields<'a>(
        &self,
        block: &'a Block,
        index: usize,
        record: &Decoded,
    ) -> Vec<RecordField<'a>> {
        let mut fields = block.fields(block.text(index), record);
        tidy(&mut fields, record, self.naming);
        fields
    }

    /// The usual one of a file with these records.
    pub fn extension(&self) -> &'static str {
        match self.own.as_ref().map(|dialect| dialect.format) {
            Some(Format::Xml) => "xml",
            Some(Format::Sql) => "sql",
            _ => self.formatter.style.extension(),
        }
    }

    pub fn create(&self, target: &Target) -> Result<RecordFile> {
        RecordFile::new(
            target.open_for_records(self.packing.clone())?,
            &self.frame(),
        )
    }

    fn frame(&self) -> Frame {
        let Some(dialect) = &self.own else {
            return self.formatter.frame();
        };
        let mut frame = Frame::clone(&dialect.frame);
        match &dialect.columns {
            Some(_) if frame.start.is_empty() => {}
            Some(columns)
                if self.is_editing && columns.names.iter().any(|it| guarded(it) != *it) =>
            {
                frame = self.formatter.frame();
            }
            _ if self.added.is_empty() => {}
            Some(columns) => {
                let line_end = frame.start.pop();
                for name in self
                    .added
                    .iter()
                    .filter(|name| !columns.names.contains(name))
                {
                    frame.start.push(columns.delimiter);
                    self.formatter
                        .quoting
                        .push(&mut frame.start, &guarded(name));
                }
                frame.start.extend(line_end);
            }
            None => frame = self.formatter.frame(),
        }
        frame
    }

    /// Appends a record, without a line end after it.
    pub fn push(&self, out: &mut Vec<u8>, outgoing: &Outgoing<'_>) -> Result<()> {
        let &Outgoing {
            block,
            index,
            record,
            changed,
            others,
            ..
        } = outgoing;
        let old_text = block.text(index);
        let new = changed.unwrap_or(record);
        // Even where the form is not kept, this changes the copies that other fields have.
        let new_text = match changed {
            Some(new) => block.respelt(index, record, new, others).map(Cow::from),
            None => Some(old_text.into()),
        };
        let refusal = |what: &str| located(outgoing.input, block.line(index), what);
        if new_text.is_none() && !others.is_empty() {
            return Err(Error::invalid(refusal(
                "the grids in its fields cannot all be moved",
            )));
        }
        if let (Some(dialect), Some(text)) = (&self.own, &new_text)
            && self.push_in_own_form(out, text, outgoing, dialect)
        {
            return Ok(());
        }
        if self
            .own
            .as_ref()
            .is_some_and(|dialect| !can_mix_notations(dialect))
        {
            let cause = refusal("the record cannot be changed in its own form");
            return Err(Error::NeedsFormat { cause });
        }
        let mut fields = match &new_text {
            Some(text) => block.fields(text, new),
            None => block.fields(old_text, record),
        };
        tidy(&mut fields, new, self.naming);
        self.push_fields(out, fields, outgoing);
        Ok(())
    }

    /// Returns whether the record could be written so.
    fn push_in_own_form(
        &self,
        out: &mut Vec<u8>,
        text: &[u8],
        outgoing: &Outgoing<'_>,
        dialect: &InputDialect,
    ) -> bool {
        let &Outgoing {
            block,
            added,
            refreshed,
            ..
        } = outgoing;
        let record = outgoing.changed.unwrap_or(outgoing.record);
        let needs_guards =
            outgoing.changed.is_some() && dialect.columns.is_some() && may_hold_formula(text);
        match Style::nearest(dialect) {
            _ if added.is_empty() && refreshed.is_empty() && !needs_guards => {
                out.extend_from_slice(text)
            }
            Some(style) if style.has_names() => {
                let mut fields = block.fields(text, record);
                fields.retain(|field| !field.is_nested);
                self.push_fields(out, fields, outgoing);
            }
            _ if !refreshed.is_empty() => return false,
            Some(Style::Grids) => {
                push_comments(out, added);
                out.extend_from_slice(text);
            }
            _ if !can_be_extended(text, outgoing) && can_mix_notations(dialect) => {
                return false;
            }
            _ => {
                let is_news = |field: &&RecordField<'_>| {
                    field.role != Role::Solution || record.readable_solution().is_none()
                };
                let delimiter = text.iter().find(|byte| b" ,;\t".contains(byte));
                out.extend_from_slice(text.trim_ascii_end());
                push_words(
                    out,
                    added.iter().filter(is_news),
                    *delimiter.unwrap_or(&b' '),
                );
            }
        }
        true
    }

    fn push_fields<'a>(
        &self,
        out: &mut Vec<u8>,
        mut fields: Vec<RecordField<'a>>,
        outgoing: &Outgoing<'a>,
    ) {
        let own = fields.len();
        for new in outgoing.refreshed {
            if let Some(namesake) = fields.iter_mut().find(|field| field.name == new.name) {
                namesake.datum = new.datum.clone();
            }
        }
        for new in outgoing.added {
            match fields.iter_mut().find(|field| field.name == new.name) {
                Some(namesake) if namesake.role == Role::Puzzle || new.is_empty() => {}
                Some(namesake) => *namesake = new.clone(),
                None => fields.push(new.clone()),
            }
        }
        self.formatter.push(out, &fields, fields.len() - own);
    }
}

/// Whether the added fields would be read back from the end of a line. After cells that stand apart
/// they could be taken for more of those, and after a `#` a solution is only a note.
fn can_be_extended(line: &[u8], outgoing: &Outgoing<'_>) -> bool {
    let cells = outgoing.record.grid.digits().len();
    let is_packed = line
        .split(|&byte| is_separator(byte))
        .any(|word| word.len() >= cells);
    let adds_solution = outgoing
        .added
        .iter()
        .any(|field| field.role == Role::Solution);
    is_packed && !(adds_solution && line.contains(&b'#'))
}

/// Whether a record that is written in the nearest style can stand among the input's own.
fn can_mix_notations(dialect: &InputDialect) -> bool {
    matches!(dialect.format, Format::Lines | Format::Grids) && dialect.has_usual_symbols()
}

fn check_one_shape(dialects: &[InputDialect]) -> Result<()> {
    let first = &dialects[0];
    match dialects
        .iter()
        .find(|other| other.kind.shape() != first.kind.shape())
    {
        Some(other) => Err(Error::invalid(format!(
            "{} holds {}, but {} holds {}; one file cannot have both",
            first.input, first.kind, other.input, other.kind
        ))),
        None => Ok(()),
    }
}
