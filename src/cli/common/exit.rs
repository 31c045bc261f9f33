//! How a command ends.

use super::progress::with_bar;
use super::terminal::{Stdout, conclude};
use crate::{Collection, Result, Totals};

/// Whether a job that was done found something: a malformed record, a wrong answer, a regression.
#[derive(Clone, Copy)]
pub enum Exit {
    Clean,
    FoundProblems,
    /// A gate could not tell, and has said why.
    NoVerdict,
}

impl Exit {
    pub fn with_problems(has_problems: bool) -> Self {
        if has_problems {
            Self::FoundProblems
        } else {
            Self::Clean
        }
    }
}

/// Does a job with a progress bar, and prints what it has done, also if it failed.
pub fn run_job(
    collection: Collection,
    stdout: Stdout,
    job: impl FnOnce(&Collection) -> Result<Totals>,
) -> Result<Exit> {
    run_long_job(collection, stdout, None, job)
}

/// The same, and gives `advice` as soon as the job turns out to be long.
pub fn run_long_job(
    collection: Collection,
    stdout: Stdout,
    advice: Option<&'static str>,
    job: impl FnOnce(&Collection) -> Result<Totals>,
) -> Result<Exit> {
    let (result, totals) = with_bar(stdout, |bar| {
        bar.watch(&collection);
        let collection = collection.on_progress(bar.advising(advice).callback());
        (job(&collection), collection.totals())
    });
    conclude(result.map(drop), || stdout.tell(&totals.to_string()))?;
    Ok(Exit::with_problems(!totals.is_clean()))
}
