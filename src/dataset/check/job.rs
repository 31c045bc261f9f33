//! Checking a whole collection.

use super::evidence::{CheckOptions, Checker, Evidence};
use super::text;
use crate::dataset::collection::Collection;
use crate::dataset::engine::{Chunk, Context, Job, Passes, Solved};
use crate::dataset::rewrite::{find_columns, push_unchanged};
use crate::dataset::totals::Totals;
use crate::dataset::verdict::Verdict;
use crate::error::{Error, Result};
use crate::output::{LayoutPurpose, RecordFile, RecordLayout, RecordTexts, TableFile, Target};
use crate::solver::{Outcome, Status};
use crate::text::{counted, grouped};

impl Collection {
    /// Passes each record's verdict and evidence to `visit`, in input order. The solutions of a
    /// lone record are counted on all threads.
    ///
    /// ```
    /// use sudoku_bench::{CheckOptions, Collection, results::Status};
    ///
    /// let options = CheckOptions::default().minimal(true);
    /// Collection::new(["wikipedia"])?.check(&options, |verdict, evidence| {
    ///     assert_eq!(verdict.status(), Status::Unique);
    ///     assert!(!evidence.removable_clues().is_empty());
    /// })?;
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn check(
        &self,
        options: &CheckOptions,
        mut visit: impl FnMut(Verdict, Evidence) + Send,
    ) -> Result<Totals> {
        self.run(|job| {
            let keep = |all: &mut Vec<_>, record: &Solved, evidence| {
                all.push((record.verdict(), evidence))
            };
            check(
                job,
                options,
                Detail::Every,
                |_| Vec::new(),
                keep,
                |all| {
                    for (verdict, evidence) in all {
                        visit(verdict, evidence);
                    }
                    Ok(())
                },
            )
        })
    }

    /// Writes a row for each record, or the records to [keep](CheckOptions::keep). Without a
    /// target it only takes the totals, which explain a lone record with a drawing.
    pub fn check_to(&self, options: &CheckOptions, target: Option<&Target>) -> Result<Totals> {
        self.run(|job| match target.map(|it| self.protecting(it)) {
            Some(target) if options.keep.is_empty() => write_verdicts(job, options, &target),
            Some(target) => write_kept(job, options, &target),
            None if self.is_one_record() => explain(job, options),
            None => check(
                job,
                options,
                Detail::OnlyProblems,
                |_| (),
                |(), _, _| {},
                Ok,
            ),
        })
    }
}

fn write_verdicts(job: &mut Job, options: &CheckOptions, target: &Target) -> Result<()> {
    let TableFile {
        formatter,
        mut file,
    } = TableFile::open(target, text::verdict_columns(options.estimate))?;
    let push = |rows: &mut _, record: &Solved, evidence| {
        formatter.push_table_row(rows, |row| {
            text::fill_verdict(row, record, &evidence, options.estimate)
        });
    };
    let write = |rows| file.write_all(&rows);
    let result = check(
        job,
        options,
        Detail::Every,
        |_| RecordTexts::default(),
        push,
        write,
    );
    file.close(result)
}

/// For a target whose name asks for another form than the inputs have.
fn write_kept_converted(job: &mut Job, options: &CheckOptions, target: &Target) -> Result<()> {
    if options.keep.contains(&Status::Malformed) {
        return Err(Error::invalid(format!(
            "{target}: malformed records can be kept only in their own form; end the name in .txt"
        )));
    }
    let mut layout = RecordLayout::new(target, &job.dialects, LayoutPurpose::Choosing)?;
    find_columns(job, &mut layout)?;
    let mut file = layout.create(target)?;
    let push = |kept: &mut Result<RecordTexts>, record: &Solved, _| {
        let at = record.at;
        if let Ok(texts) = kept
            && options.keep.contains(&record.result.status)
            && let Ok(decoded) = at.block.decode(at.index)
            && let Err(error) = push_unchanged(&layout, texts, at, &decoded)
        {
            *kept = Err(error);
        }
    };
    let write = |kept: Result<_>| file.write_all(&kept?);
    let result = check(
        job,
        options,
        Detail::Brief,
        |_| Ok(RecordTexts::default()),
        push,
        write,
    );
    file.close(result)
}

fn write_kept(job: &mut Job, options: &CheckOptions, target: &Target) -> Result<()> {
    job.inspect(Passes::for_writing(target))?;
    if !job.dialects.iter().all(|dialect| target.suits(dialect)) {
        return write_kept_converted(job, options, target);
    }
    let first = &job.dialects[0];
    if let Some(other) = job.dialects.iter().find(|it| !it.is_like(first)) {
        return Err(Error::invalid(format!(
            "{} has another form or header than {}, so their records cannot be kept in one \
             file; check them apart",
            other.input, first.input
        )));
    }
    let mut file = RecordFile::without_frame(target.open()?);
    let new_part = |chunk: &Chunk| (chunk.block().frame.clone(), RecordTexts::default());
    let push = |(_, kept): &mut (_, RecordTexts), record: &Solved, _| {
        if options.keep.contains(&record.result.status) {
            kept.push(|out| out.extend_from_slice(record.at.text()));
        }
    };
    let result = check(
        job,
        options,
        Detail::Brief,
        new_part,
        push,
        |(frame, kept)| {
            file.begin(&frame)?;
            file.write_all(&kept)
        },
    );
    file.close(result)
}

fn explain(job: &mut Job, options: &CheckOptions) -> Result<()> {
    let limit = job.collection.limits.solutions;
    let push = |out: &mut String, record: &Solved, evidence| {
        *out += &text::headline(record, &evidence, limit);
        *out += &format!("\n{}", text::illustration(record, &evidence));
    };
    let mut explanation = String::new();
    let result = check(
        job,
        options,
        Detail::Every,
        |_| String::new(),
        push,
        |text| {
            explanation += &text;
            Ok(())
        },
    );
    job.totals.opening = explanation;
    job.totals.remarks = Default::default();
    result
}

/// Which records a check's output is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    /// Each, with two solutions if it has several.
    Every,
    /// Each, but only those that the summary names need two solutions.
    Brief,
    /// Only those that are not unique, or not minimal.
    OnlyProblems,
}

/// What the summary says, beyond the statuses.
#[derive(Default)]
struct ExtraCounts {
    stored_solutions: u64,
    empty_solutions: u64,
    not_minimal: u64,
}

/// Examines every record, lets `push` add it to its chunk's output, and concludes the totals.
fn check<T: Send + 'static>(
    job: &mut Job,
    options: &CheckOptions,
    detail: Detail,
    new_output: impl Fn(&Chunk) -> T + Sync,
    push: impl Fn(&mut T, &Solved, Evidence) + Sync,
    mut sink: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let limit = job.collection.limits.solutions;
    let checker = Checker::new(job, options);
    let examine =
        |(out, extra): &mut (T, ExtraCounts), record: &mut Solved, context: &mut Context| {
            let remarks = &mut context.totals.remarks;
            let in_detail = detail == Detail::Every || remarks.has_room();
            let evidence = checker.examine(record, context.worker, in_detail);
            let lacks_solution = record.grid.is_some() && record.stored_solution.is_none();
            if evidence.has_stored_solution() {
                extra.stored_solutions += 1;
            }
            if lacks_solution && record.at.block.expects_solutions {
                extra.empty_solutions += 1;
            }
            if !evidence.removable_clues().is_empty() {
                extra.not_minimal += 1;
            }
            if record.result.status != Status::Unique || !text::note(record, &evidence).is_empty() {
                remarks.push_with(|| text::headline(record, &evidence, limit));
            }
            push(out, record, evidence);
        };
    let pass_over: fn(&mut _, &[Outcome]) = |_, _| {};
    let shortcut = (detail == Detail::OnlyProblems && !options.minimal).then_some(pass_over);
    let work = |chunk: &mut Chunk| {
        let out = (new_output(chunk), ExtraCounts::default());
        Ok(chunk.solve(out, shortcut, examine))
    };
    let mut all = ExtraCounts::default();
    let result = job.stream(work, |(out, extra)| {
        sink(out)?;
        all.stored_solutions += extra.stored_solutions;
        all.empty_solutions += extra.empty_solutions;
        all.not_minimal += extra.not_minimal;
        Ok(())
    });
    conclude(&mut job.totals, options, &all);
    result
}

fn conclude(totals: &mut Totals, options: &CheckOptions, extra: &ExtraCounts) {
    let counts = totals.counts;
    totals.failures = counts.total() - counts[Status::Unique];
    if counts.total() == 0 {
        return;
    }
    let mut parts = vec![format!("{}: {counts}", counted(counts.total(), "record"))];
    for (count, what) in [
        (extra.stored_solutions, "checked"),
        (extra.empty_solutions, "empty"),
    ] {
        if count > 0 {
            parts.push(format!("{} {what}", counted(count, "stored solution")));
        }
    }
    if options.minimal {
        parts.push(format!("{} not minimal", grouped(extra.not_minimal)));
    }
    if !options.keep.is_empty() {
        let kept = counts
            .present()
            .filter(|(status, _)| options.keep.contains(status));
        parts.push(format!(
            "{} kept",
            grouped(kept.map(|(_, count)| count).sum())
        ));
    }
    totals.conclusion.push(parts.join("; "));
}
