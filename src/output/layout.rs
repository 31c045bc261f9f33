//! How a job writes the records of its inputs.
//!
//! A record that keeps its form keeps its text, in which at most the cells are changed. Any other is
//! taken apart into fields.

use super::formatter::{Formatter, push_comments, push_words};
use super::style::{Extension, OutputFormat, Style};
use super::target::Target;
use crate::error::{Error, Result};
use crate::input::{Block, Decoded, Format, Frame, InputDialect, Naming, RecordField, Role, tidy};
use std::borrow::Cow;

/// What a job is for.
#[derive(Clone, Copy)]
pub enum LayoutPurpose<'a> {
    /// The format itself, so an extension that names one always counts.
    Reformatting,
    /// Choosing or changing records, and perhaps giving them the fields of these names.
    Editing { added: &'a [&'a str] },
}

/// One record, and what is to become of it.
pub struct Outgoing<'a> {
    pub block: &'a Block,
    pub index: usize,
    pub record: &'a Decoded,
    /// The grids to write instead of its own.
    pub changed: Option<&'a Decoded>,
    /// Each follows its fields, or takes the place of its namesake among them.
    pub added: &'a [RecordField<'a>],
}

pub struct RecordLayout {
    /// For the inputs' own form, that of the nearest style.
    formatter: Formatter,
    /// That of all the inputs, if their form is kept.
    own: Option<InputDialect>,
    naming: Naming,
    added: Vec<String>,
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
            LayoutPurpose::Editing { added } => {
                (added, added.is_empty() || first.has_usual_symbols())
            }
        };
        let keeps_form =
            may_keep_form && are_alike && target.format.is_none() && extension.fits(first);
        let asked = if keeps_form { None } else { target.style()? };
        let nearest = Style::nearest(first);
        if keeps_form && nearest.is_none() && !added.is_empty() {
            return Err(Error::NeedsFormat {
                cause: format!("columns cannot be added to the records of {}", first.input),
            });
        }
        let style = asked.or(nearest).unwrap_or(OutputFormat::Csv.into());
        let mut layout = Self {
            formatter: Formatter::new(style, Vec::new()),
            own: keeps_form.then(|| first.clone()),
            naming: if are_alike {
                Naming::Own
            } else {
                Naming::ByRole
            },
            added: added.iter().map(|&name| name.into()).collect(),
        };
        layout.formatter.check(first.kind)?;
        if let Some(columns) = first.columns.as_ref().filter(|_| keeps_form) {
            layout.set_columns(columns.names.clone());
        }
        Ok(layout)
    }

    /// Whether it must be [told](Self::set_columns) the name of every field that any record has.
    pub fn lacks_columns(&self) -> bool {
        self.own.is_none() && matches!(self.formatter.style, Style::Table { .. })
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

    pub fn frame(&self) -> Frame {
        let Some(dialect) = &self.own else {
            return self.formatter.frame();
        };
        let mut frame = Frame::clone(&dialect.frame);
        match &dialect.columns {
            _ if self.added.is_empty() => {}
            Some(_) if frame.start.is_empty() => {}
            Some(columns) => {
                let line_end = frame.start.pop();
                for name in self
                    .added
                    .iter()
                    .filter(|name| !columns.names.contains(name))
                {
                    frame.start.push(columns.delimiter);
                    frame.start.extend(name.bytes());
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
            added,
        } = outgoing;
        let old_text = block.text(index);
        let new = changed.unwrap_or(record);
        // Even where the form is not kept, this changes the copies that other fields have.
        let new_text = match changed {
            Some(new) => block.respelt(index, record, new, &[]).map(Cow::from),
            None => Some(old_text.into()),
        };
        match (&self.own, &new_text) {
            (Some(_), Some(text)) => self.push_in_own_form(out, text, outgoing),
            (Some(dialect), None) if !can_mix_notations(dialect) => {
                let (input, line) = (&dialect.input, block.line(index));
                return Err(Error::NeedsFormat {
                    cause: format!("{input}:{line}: the record cannot be changed in its own form"),
                });
            }
            _ => {
                let mut fields = match &new_text {
                    Some(text) => block.fields(text, new),
                    None => block.fields(old_text, record),
                };
                tidy(&mut fields, new, self.naming);
                self.push_with_added(out, fields, added);
            }
        }
        Ok(())
    }

    fn push_in_own_form(&self, out: &mut Vec<u8>, text: &[u8], outgoing: &Outgoing<'_>) {
        let record = outgoing.changed.unwrap_or(outgoing.record);
        let is_news = |field: &&RecordField<'_>| {
            field.role != Role::Solution || record.readable_solution().is_none()
        };
        match self.formatter.style {
            _ if outgoing.added.is_empty() => out.extend_from_slice(text),
            Style::Lines => {
                let delimiter = text.iter().find(|byte| b" ,;\t".contains(byte));
                out.extend_from_slice(text.trim_ascii_end());
                push_words(
                    out,
                    outgoing.added.iter().filter(is_news),
                    *delimiter.unwrap_or(&b' '),
                );
            }
            Style::Grids => {
                push_comments(out, outgoing.added);
                out.extend_from_slice(text);
            }
            _ => {
                let mut fields = outgoing.block.fields(text, record);
                fields.retain(|field| !field.is_nested);
                self.push_with_added(out, fields, outgoing.added);
            }
        }
    }

    fn push_with_added<'a>(
        &self,
        out: &mut Vec<u8>,
        mut fields: Vec<RecordField<'a>>,
        added: &[RecordField<'a>],
    ) {
        let own = fields.len();
        for new in added {
            match fields.iter_mut().find(|field| field.name == new.name) {
                Some(namesake) if namesake.role == Role::Puzzle || new.is_empty() => {}
                Some(namesake) => *namesake = new.clone(),
                None => fields.push(new.clone()),
            }
        }
        self.formatter.push(out, &fields, fields.len() - own);
    }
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
