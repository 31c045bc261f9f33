//! Scoring a whole collection.

use super::answer_file::{AnswerFile, AnswerTexts, Questions, key_of};
use super::answers::Answers;
use super::groups::{self, Groups};
use super::{rows, summary};
use crate::dataset::collection::Collection;
use crate::dataset::engine::{Chunk, Context, Job, Location, Passes};
use crate::dataset::mark::{Mark, Marker};
use crate::dataset::reply::answer_in;
use crate::dataset::rewrite::survey_fields;
use crate::dataset::totals::Totals;
use crate::dataset::verdict::Verdict;
use crate::error::Result;
use crate::grid::AnyGrid;
use crate::input::feed::InputBlock;
use crate::input::{Decoded, Input, RecordField, Role};
use crate::output::{RecordTexts, Style, TableFile, Target};
use crate::solver::{Measurement, Status};
use std::sync::atomic::{AtomicBool, Ordering};

impl Collection {
    /// Passes each record and the mark of its answer to `visit`, in input order. The verdict's
    /// status and note are the mark's.
    ///
    /// ```
    /// use sudoku_bench::{Answers, Collection, input::Input};
    ///
    /// let rows = "puzzle,reply\n.1..2..4...2....,4123231414323241\n.1..2..4...2....,No idea.\n";
    /// let collection = Collection::new([Input::from_bytes("replies", rows)])?;
    /// let score = collection.score(&Answers::in_column("reply"), |record, mark| {
    ///     println!("line {}: {}", record.line(), mark.status());
    /// })?;
    /// assert_eq!(score.accuracy().share_solved(), Some(0.5));
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if a second input has more or fewer answers than there are
    /// records, and [`Error::UnreadableInput`](crate::Error::UnreadableInput) if it is not clear which
    /// field holds them, or which puzzle each is for.
    pub fn score(
        &self,
        answers: &Answers,
        mut visit: impl FnMut(Verdict, Mark) + Send,
    ) -> Result<Totals> {
        self.run(|job| {
            let (_, answer_file) = prepare(job, answers, false)?;
            let keep = |all: &mut Vec<_>, marked: Marked| {
                let result =
                    Measurement::unanswered(marked.mark.status(), marked.mark.note().into());
                all.push((
                    marked.at.verdict(marked.puzzle, result),
                    marked.mark.clone(),
                ));
            };
            score(job, answers, answer_file, false, keep, |all| {
                for (verdict, mark) in all {
                    visit(verdict, mark);
                }
                Ok(())
            })
        })
    }

    /// Writes a row for each record, if there is a target: as CSV, unless it asks for TSV or JSON.
    pub fn score_to(&self, answers: &Answers, target: Option<&Target>) -> Result<Totals> {
        self.run(|job| {
            let inputs: Vec<_> = self.paths().chain(answers.path()).collect();
            Input::check_one_stdin(&inputs)?;
            let Some(target) = target.map(|it| it.clone().protect(inputs)) else {
                let (_, answer_file) = prepare(job, answers, false)?;
                return score(job, answers, answer_file, false, |(), _| {}, Ok);
            };
            target.check()?;
            let is_table = matches!(target.style_with_names()?, Style::Table { .. });
            let (columns, answer_file) = prepare(job, answers, is_table)?;
            let TableFile {
                formatter,
                mut file,
            } = TableFile::open(&target, columns)?;
            let push = |texts: &mut RecordTexts, marked: Marked| {
                let mut row = rows::own_fields(marked.at, marked.puzzle, marked.mark);
                row.extend(rows::other_fields(marked.fields));
                texts.push(|out| formatter.push(out, &row, 0));
            };
            let result = score(job, answers, answer_file, true, push, |texts| {
                file.write_all(&texts)
            });
            file.close(result)
        })
    }
}

/// Goes through the puzzles once, if they must be counted or a table's header must name their
/// fields. Returns the columns, and the answers unless the records hold them.
fn prepare(
    job: &mut Job,
    answers: &Answers,
    is_table: bool,
) -> Result<(Vec<String>, Option<AnswerFile>)> {
    if answers.input.is_none() {
        let wanted = &mut job.collection.read.wanted;
        wanted.solution.clone_from(&answers.column);
        wanted.has_answers = true;
    }
    let mut columns: Vec<_> = rows::COLUMNS.map(String::from).into();
    if !is_table && answers.input.is_none() && answers.group_by.is_none() {
        job.inspect(Passes::One)?;
        return Ok((columns, None));
    }
    job.inspect(Passes::Several)?;
    if let Some(column) = &answers.group_by {
        check_has_column(job, column)?;
    }
    let (names, records) = survey_fields(job, &|at, record| match is_table {
        true => rows::other_fields(at.block.fields(at.text(), record)),
        false => Vec::new(),
    })?;
    columns.extend(names);
    let Some(input) = &answers.input else {
        return Ok((columns, None));
    };
    let (read, dialects) = (job.collection.read.clone(), job.dialects.clone());
    let questions = Questions {
        dialects: &dialects,
        count: records? as usize,
        keys: &mut || puzzle_keys(job),
    };
    let file = AnswerFile::open(input, answers.column.as_deref(), &read, questions)?;
    Ok((columns, Some(file)))
}

fn check_has_column(job: &mut Job, column: &str) -> Result<()> {
    let is_found = AtomicBool::new(false);
    let (names, _) = survey_fields(job, &|at, record| {
        if is_found.load(Ordering::Relaxed) {
            return Vec::new();
        }
        let fields = at.block.fields(at.text(), record);
        is_found.fetch_or(
            groups::value_in(&fields, column).is_some(),
            Ordering::Relaxed,
        );
        fields
    })?;
    is_found
        .into_inner()
        .then_some(())
        .ok_or_else(|| groups::no_such_column(column, &names))
}

/// One for each record that is not malformed.
fn puzzle_keys(job: &mut Job) -> Result<Vec<Option<u64>>> {
    let work = |chunk: &mut Chunk| {
        let mut keys = Vec::new();
        chunk.read(|_, record, _| {
            keys.push(record.ok().map(|record| key_of(&record.grid)));
            Ok(())
        })?;
        Ok(keys)
    };
    let mut all = Vec::new();
    let gather = |keys: Vec<_>| {
        all.extend(keys);
        Ok(())
    };
    job.quietly(|job| job.stream(work, gather)).0?;
    Ok(all)
}

/// One record with the mark of its answer.
struct Marked<'a> {
    at: Location<'a>,
    puzzle: Option<&'a AnyGrid>,
    /// The record's, if they are wanted.
    fields: Vec<RecordField<'a>>,
    mark: &'a Mark,
}

/// Marks every record, lets `push` add it to its chunk's output, and concludes the totals.
fn score<T: Default + Send + 'static>(
    job: &mut Job,
    answers: &Answers,
    answer_file: Option<AnswerFile>,
    wants_fields: bool,
    push: impl Fn(&mut T, Marked) + Sync,
    mut sink: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let group_by = answers.group_by.as_deref();
    let mut texts = answer_file.as_ref().map(AnswerFile::texts).transpose()?;
    // With a block goes an answer for each of its records, or none if those have their own.
    let with_answers = |it: &InputBlock| {
        let take = |texts: &mut AnswerTexts| texts.take(it.block.len()).collect();
        let answers: Result<Vec<_>> = texts.as_mut().map_or(Ok(Vec::new()), take);
        Ok([(0..it.block.len(), answers?)])
    };
    let work = |chunk: &mut Chunk, answers: &Vec<String>| {
        let (mut out, mut marks) = (T::default(), Vec::new());
        chunk.read(|at, record, context| {
            let answer = answers.get(at.index);
            let needs_fields = wants_fields || answer.is_none() || group_by.is_some();
            let fields = record
                .ok()
                .filter(|_| needs_fields)
                .map(|it| at.block.fields(at.text(), it));
            let fields = fields.unwrap_or_default();
            let mark = match record {
                Ok(record) => match answer {
                    Some(answer) => mark(at, record, answer, context),
                    None => mark(at, record, &own_answer(&fields), context),
                },
                Err(cause) => Mark::uncounted(Status::Malformed, None, cause),
            };
            let puzzle = record.ok().map(|record| &record.grid);
            let group = group_by.map(|it| groups::value_in(&fields, it).unwrap_or_default());
            push(
                &mut out,
                Marked {
                    at,
                    puzzle,
                    fields,
                    mark: &mark,
                },
            );
            marks.extend(
                puzzle
                    .filter(|_| mark.is_counted())
                    .map(|it| (it.clues(), group, mark)),
            );
            Ok(())
        })?;
        Ok((out, marks))
    };
    let (mut scored, mut groups) = (Totals::default(), Groups::default());
    let result = job.stream_parts(with_answers, work, |(out, marks)| {
        for (clues, group, mark) in marks {
            if let Some(value) = group {
                groups.add(value, &mark)?;
            }
            scored.accuracy.add(&mark);
            scored
                .accuracy_by_clues
                .entry(clues)
                .or_default()
                .add(&mark);
        }
        sink(out)
    });
    let totals = &mut job.totals;
    totals
        .readings
        .extend(answer_file.as_ref().map(AnswerFile::reading));
    totals.accuracy = scored.accuracy;
    totals.accuracy_by_clues = scored.accuracy_by_clues;
    totals.accuracy_by_group = groups.into_sorted();
    totals.failures += totals.accuracy.puzzles() - totals.accuracy.solved();
    if totals.read > 0 {
        totals.conclusion = summary::lines(totals, group_by);
    }
    result
}

/// It takes a field, or one for each cell.
fn own_answer(fields: &[RecordField<'_>]) -> String {
    let answers = fields.iter().filter(|field| field.role == Role::Solution);
    let texts: Vec<_> = answers.map(|field| field.datum.text()).collect();
    match &texts[..] {
        [] | [_] => texts.concat(),
        cells => {
            let cells = cells.iter().map(|it| if it.is_empty() { "0" } else { it });
            format!("[{}]", Vec::from_iter(cells).join(","))
        }
    }
}

fn mark(at: Location, record: &Decoded, answer: &str, context: &mut Context) -> Mark {
    let answer = answer_in(answer, &record.grid, &at.block.notation);
    let mut marker = Marker {
        worker: context.worker,
        limits: context.limits,
        stored: record.readable_solution(),
    };
    let mark = marker.mark(&record.grid, answer);
    if !mark.is_counted() {
        context.fail(at, &mark.status().with_note(mark.note()));
    }
    mark
}
