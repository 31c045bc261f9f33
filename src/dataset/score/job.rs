//! Scoring a whole collection.

use super::answers::{AnswerFile, Answers, UndecodedAnswer};
use super::{rows, summary};
use crate::dataset::collection::Collection;
use crate::dataset::engine::{Chunk, Context, Job, Location, Passes};
use crate::dataset::mark::{Mark, Marker};
use crate::dataset::rewrite::survey_fields;
use crate::dataset::totals::Totals;
use crate::dataset::verdict::Verdict;
use crate::error::Result;
use crate::grid::AnyGrid;
use crate::input::feed::InputBlock;
use crate::input::{Decoded, Input, RecordField};
use crate::output::{RecordTexts, Style, TableFile, Target};
use crate::solver::{Measurement, Status};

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
    /// [`Error::Invalid`](crate::Error::Invalid) if a second input has more or fewer answers than there are records.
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
            score(job, answer_file, false, keep, |all| {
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
                return score(job, answer_file, false, |(), _| {}, Ok);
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
            let result = score(job, answer_file, true, push, |texts| file.write_all(&texts));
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
    if !is_table && answers.input.is_none() {
        job.inspect(Passes::One)?;
        return Ok((columns, None));
    }
    job.inspect(Passes::Several)?;
    let (names, records) = survey_fields(job, &|at, record| match is_table {
        true => rows::other_fields(at.block.fields(at.text(), record)),
        false => Vec::new(),
    })?;
    columns.extend(names);
    let (column, read) = (answers.column.as_ref(), &job.collection.read);
    let open = |input| AnswerFile::open(input, column, read, &job.dialects, records?);
    Ok((columns, answers.input.as_ref().map(open).transpose()?))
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
fn score<T: Default + Send>(
    job: &mut Job,
    answer_file: Option<AnswerFile>,
    wants_fields: bool,
    push: impl Fn(&mut T, Marked) + Sync,
    mut sink: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let mut reader = answer_file.as_ref().map(AnswerFile::reader);
    // With a block goes an answer for each of its records, or none if those have their own.
    let with_answers = |it: &InputBlock| {
        let answers = reader.as_mut().map(|reader| reader.take(it.block.len()));
        Ok([(0..it.block.len(), answers.transpose()?.unwrap_or_default())])
    };
    let work = |chunk: &mut Chunk, answers: &Vec<UndecodedAnswer>| {
        let (mut out, mut marks) = (T::default(), Vec::new());
        chunk.read(|at, record, context| {
            let answer = answers.get(at.index);
            let needs_fields = wants_fields || answer.is_none();
            let fields = record
                .ok()
                .filter(|_| needs_fields)
                .map(|it| at.block.fields(at.text(), it));
            let fields = fields.unwrap_or_default();
            let mark = match record {
                Ok(record) => {
                    let answer = answer
                        .map_or_else(|| at.block.answer_among(&fields), UndecodedAnswer::grid);
                    mark(at, record, answer, context)
                }
                Err(cause) => Mark::uncounted(Status::Malformed, None, cause),
            };
            let puzzle = record.ok().map(|record| &record.grid);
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
                    .map(|it| (it.clues(), mark)),
            );
            Ok(())
        })?;
        Ok((out, marks))
    };
    let mut scored = Totals::default();
    let result = job.stream_parts(with_answers, work, |(out, marks)| {
        for (clues, mark) in marks {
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
        .extend(answer_file.iter().flat_map(|file| file.readings.clone()));
    totals.accuracy = scored.accuracy;
    totals.accuracy_by_clues = scored.accuracy_by_clues;
    totals.failures += totals.accuracy.puzzles() - totals.accuracy.solved();
    if totals.read > 0 {
        totals.conclusion = summary::lines(totals);
    }
    result
}

fn mark(
    at: Location,
    record: &Decoded,
    answer: Result<AnyGrid, String>,
    context: &mut Context,
) -> Mark {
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
