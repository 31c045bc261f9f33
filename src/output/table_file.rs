//! A file of rows that are no puzzles, such as marks: CSV, unless its target asks for TSV or JSON.

use super::formatter::Formatter;
use super::record_file::RecordFile;
use super::target::Target;
use crate::error::Result;

pub struct TableFile {
    /// For workers to make the rows with.
    pub formatter: Formatter,
    pub file: RecordFile,
}

impl TableFile {
    pub fn open(target: &Target, columns: Vec<String>) -> Result<Self> {
        let formatter = Formatter::new(target.style_with_names()?, columns);
        let file = RecordFile::new(target.open()?, &formatter.frame())?;
        Ok(Self { formatter, file })
    }
}
