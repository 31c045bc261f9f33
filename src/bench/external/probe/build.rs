//! Builds a program before it is first started.

use crate::bench::external::description::program::Program;
use crate::bench::external::process::child::{Process, Streams};
use crate::cancel::Cancel;
use std::io;

/// The error is what went wrong, in words.
pub fn build(program: &Program, cancel: &Cancel) -> Result<(), String> {
    let Some(tool) = program.build.first() else {
        return Ok(());
    };
    let start = || -> io::Result<Process> {
        let streams = Streams::Files {
            input: tempfile::tempfile()?,
            output: tempfile::tempfile()?,
        };
        Process::start(
            &program.build,
            program.folder.as_deref(),
            streams,
            Default::default(),
        )
    };
    let mut process =
        start().map_err(|cause| format!("its build cannot start '{tool}': {cause}"))?;
    match process.wait_for_exit(program.build_limit, cancel) {
        Some(status) if status.success() => Ok(()),
        Some(status) => {
            let said = process
                .first_error_line()
                .map_or(String::new(), |line| format!(": {line}"));
            Err(format!("its build ended with {status}{said}"))
        }
        None => Err(format!(
            "its build did not end within {} s",
            program.build_limit.as_secs()
        )),
    }
}
