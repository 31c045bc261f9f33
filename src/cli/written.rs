//! The summary of a command that writes records again.

use super::Found;
use super::terminal::{Stdout, conclude};
use super::wording::account;
use crate::dataset::collection::Collection;
use crate::dataset::rewrite::Written;
use crate::error::Result;
use crate::text::{counted, grouped};

/// `outcome` says what became of the records that could be read.
pub fn conclude_writing(
    result: Result<()>,
    collection: &Collection,
    written: &Written,
    mut outcome: Vec<String>,
    stdout: Stdout,
) -> Result<Found> {
    let processed = written.processed();
    if processed.malformed() > 0 {
        outcome.push(format!(
            "{} malformed and left out",
            grouped(processed.malformed())
        ));
    }
    conclude(result, || {
        if processed.records() == 0 {
            return Ok(());
        }
        let mut lines = account(collection, &processed.totals, &processed.remarks);
        lines.push(format!(
            "{}: {}",
            counted(processed.records(), "record"),
            outcome.join(", ")
        ));
        stdout.tell(&lines.join("\n"))
    })?;
    Ok(Found::when(!processed.is_clean()))
}
