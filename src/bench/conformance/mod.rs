//! Tests whether an outside program answers rightly in the cases that solvers get wrong.

mod cases;
mod text;

use super::entrants::entrant::Entrant;
use super::entrants::runner::Runner;
use super::external::{Mode, Probed, Program};
use crate::error::Result;
use crate::solver::{Limits, Measurement};

impl Program {
    /// Starts the program, and says whether it answers rightly in the cases that solvers get wrong.
    /// Each case gets the timeout of `limits`.
    ///
    /// `on_text` gets the report as it grows, some lines at a time and without a final line break.
    /// The report shows what was sent and printed in the first case and in the first that fails, and
    /// suggests the settings that a filter lacks. An error from `on_text` ends the test.
    ///
    /// ```no_run
    /// use std::time::Duration;
    /// use sudoku_bench::{Limits, Program};
    ///
    /// let limits = Limits::default().timeout(Duration::from_secs(10));
    /// let has_passed = Program::parse("mine=./solver")?.test(&limits, |text| {
    ///     println!("{text}");
    ///     Ok(())
    /// })?;
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn test(
        &self,
        limits: &Limits,
        mut on_text: impl FnMut(&str) -> Result<()>,
    ) -> Result<bool> {
        test(self.probe(&limits.cancel)?, limits, &mut on_text)
    }
}

fn test(
    mut program: Probed,
    limits: &Limits,
    on_text: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<bool> {
    let cancel = &limits.cancel;
    let is_filter = program.mode == Mode::Filter;
    on_text(&text::introduction(&program))?;

    let mut runner = Runner::new(&Entrant::Program(Box::new(program.clone())));
    let mut has_failed = false;
    for (index, case) in cases::cases_for(&program).enumerate() {
        let case_limits = limits.clone().solutions(case.limit);
        let answer = runner.alone(&case.puzzle, &case_limits);
        cancel.check()?;
        let most = program.own_limits(&case_limits).solution_limit();
        let failure = failure(&answer, case.solutions.min(most));
        on_text(&text::case_line(&case, failure.as_deref()))?;
        if index == 0 || (failure.is_some() && !has_failed) {
            let exchange = runner.last_exchange(&case.puzzle, &case_limits);
            on_text(&text::exchange(&exchange, &answer))?;
        }
        has_failed |= failure.is_some();
        // A filter that fails the easiest case may only misread its input.
        if index == 0
            && has_failed
            && is_filter
            && let Some(better) = program.suggest_input(limits)
        {
            on_text(&text::suggested_description(&better))?;
            return Ok(false);
        }
    }
    // The check of the timer starts a process of its own.
    drop(runner);

    if !is_filter && !has_failed {
        program.prepare(&[program.kinds.first()], limits);
        cancel.check()?;
        on_text(&text::timer_line(program.timer.fault))?;
        has_failed = program.timer.fault.is_some();
    }
    if is_filter
        && (has_failed || !program.counts())
        && let Some(pattern) = program.suggest_count_pattern(cancel)
    {
        on_text(&text::suggested_count(&pattern))?;
    }
    cancel.check()?;
    Ok(!has_failed)
}

/// What is wrong with an answer, if anything.
fn failure(answer: &Measurement, expected: u64) -> Option<String> {
    if !answer.status.is_answer() {
        return Some(answer.status.with_note(&answer.note));
    }
    let found = answer.count.map_or(0, |count| count.solutions);
    (found != expected).then(|| format!("found {found} solutions, expected {expected}"))
}
