//! Grades answers that were made elsewhere, such as a model's.

mod accuracy;
mod answers;
mod mark;
mod rows;

pub use accuracy::Accuracy;
pub use answers::Answers;
pub use mark::{Mark, score, score_grid};

use super::collection::Collection;
use super::processed::Processed;
use super::rewrite::survey;
use super::walk::{Bench, Met, OnProgress, Passes, Visitor, Walk};
use crate::error::{Error, Result};
use crate::grid::AnyGrid;
use crate::output::{Formatter, RecordFile, Style, Target, Texts};
use crate::solver::Status;
use answers::{Answer, AnswerFile};
use mark::Judge;
use std::collections::BTreeMap;

/// The mark of one record of a collection.
#[derive(Clone, Debug)]
pub struct Marked {
    input: String,
    line: u64,
    puzzle: Option<AnyGrid>,
    mark: Mark,
}

impl Marked {
    /// The name of the puzzle's input.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The line where the puzzle starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle, unless its record is malformed.
    pub fn puzzle(&self) -> Option<&AnyGrid> {
        self.puzzle.as_ref()
    }

    /// The grade of its answer.
    pub fn mark(&self) -> &Mark {
        &self.mark
    }
}

/// How good the answers to a collection are.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub(crate) processed: Processed,
    accuracy: Accuracy,
    by_clues: BTreeMap<usize, Accuracy>,
}

impl Score {
    /// What was read, and the puzzles that were left out because nothing solves them.
    pub fn processed(&self) -> &Processed {
        &self.processed
    }

    /// Over all puzzles.
    pub fn accuracy(&self) -> Accuracy {
        self.accuracy
    }

    /// For each number of clues, fewest first.
    pub fn by_clues(&self) -> impl Iterator<Item = (usize, Accuracy)> {
        self.by_clues
            .iter()
            .map(|(&clues, &accuracy)| (clues, accuracy))
    }
}

impl Collection {
    /// Passes the mark of each record to `visit`, in input order. With a target, it also writes a
    /// row for each: as CSV, unless that asks for TSV or JSON.
    ///
    /// ```
    /// use sudoku_bench::{Answers, Collection, input::Input};
    ///
    /// let rows = "puzzle,reply\n.1..2..4...2....,4123231414323241\n.1..2..4...2....,No idea.\n";
    /// let collection = Collection::new([Input::from_bytes("replies", rows)])?;
    /// let score = collection.score(&Answers::in_column("reply"), None, |marked| {
    ///     println!("line {}: {}", marked.line(), marked.mark().status());
    /// })?;
    /// assert_eq!(score.accuracy().share_solved(), Some(0.5));
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if a second input has more or fewer answers than there are records.
    pub fn score(
        &self,
        answers: &Answers,
        rows: Option<&Target>,
        mut visit: impl FnMut(Marked) + Send,
    ) -> Result<Score> {
        let mut score = Score::default();
        self.score_showing(answers, rows, &mut score, &mut |_| {}, &mut visit)?;
        Ok(score)
    }

    /// `score` has what was done, whether or not the job reached the end.
    pub(crate) fn score_showing(
        &self,
        answers: &Answers,
        rows: Option<&Target>,
        score: &mut Score,
        on_progress: OnProgress<'_>,
        visit: &mut (dyn FnMut(Marked) + Send),
    ) -> Result<()> {
        let style = rows.map(Target::style_with_names).transpose()?;
        let Prepared {
            mut walk,
            formatter,
            answer_file,
        } = self.prepare_score(answers, style)?;
        let mut file = None;
        if let Some((target, formatter)) = rows.zip(formatter.as_ref()) {
            let protection = target.protection(self.paths().chain(answers.path()));
            file = Some(RecordFile::open(
                &target.path,
                &protection,
                &formatter.frame(),
            )?);
        }

        let mut reader = answer_file.as_ref().map(AnswerFile::reader);
        let read_beside = |block: &crate::input::Block| {
            reader
                .as_mut()
                .map_or(Ok(Vec::new()), |reader| reader.take(block.len()))
        };
        let marking = Marking(formatter.as_ref());
        let result = walk.run_beside(
            &marking,
            read_beside,
            &mut score.processed,
            on_progress,
            |part| {
                for marked in part.marks {
                    if let Some(puzzle) = marked.puzzle().filter(|_| marked.mark.is_counted()) {
                        score.accuracy.add(&marked.mark);
                        score
                            .by_clues
                            .entry(puzzle.clues())
                            .or_default()
                            .add(&marked.mark);
                    }
                    visit(marked);
                }
                file.as_mut()
                    .map_or(Ok(()), |file| file.write_all(&part.rows))
            },
        );
        let readings = answer_file.iter().flat_map(|file| file.readings.clone());
        score.processed.totals.readings.extend(readings);
        match file {
            Some(file) => file.close(result),
            None => result,
        }
    }

    /// Goes through the puzzles once, if they must be counted or a header must name their fields.
    fn prepare_score(&self, answers: &Answers, style: Option<Style>) -> Result<Prepared> {
        let mut collection = self.clone();
        if answers.input.is_none() {
            collection.read.wanted.solution.clone_from(&answers.column);
            collection.read.wanted.has_answers = true;
        }
        let is_table = matches!(style, Some(Style::Table { .. }));
        let needs_survey = is_table || answers.input.is_some();
        let mut walk = Walk::new(
            &collection,
            if needs_survey {
                Passes::Several
            } else {
                Passes::One
            },
        )?;
        let mut columns: Vec<_> = rows::COLUMNS.map(String::from).into();
        let mut answer_file = None;
        if needs_survey {
            let found = survey(&mut walk, &|met, record| match is_table {
                true => rows::other_fields(met.block.fields(met.block.text(met.index), record)),
                false => Vec::new(),
            })?;
            columns.extend(found.names);
            if let Some(input) = &answers.input {
                let records = found.records.ok_or(Error::Cancelled)??;
                let (column, read) = (answers.column.as_ref(), &walk.collection.read);
                answer_file = Some(AnswerFile::open(
                    input,
                    column,
                    read,
                    &walk.manners,
                    records,
                )?);
            }
        }
        Ok(Prepared {
            walk,
            formatter: style.map(|style| Formatter::new(style, columns)),
            answer_file,
        })
    }
}

struct Prepared {
    walk: Walk,
    formatter: Option<Formatter>,
    answer_file: Option<AnswerFile>,
}

/// It writes rows if it has a formatter.
struct Marking<'a>(Option<&'a Formatter>);

#[derive(Default)]
struct Part {
    marks: Vec<Marked>,
    rows: Texts,
}

/// Beside a block is an answer for each of its records, or none if those have their own.
impl Visitor<Vec<Answer>> for Marking<'_> {
    type Part = Part;

    fn visit(
        &self,
        part: &mut Part,
        met: &Met<'_, Vec<Answer>>,
        bench: &mut Bench<'_>,
    ) -> Result<()> {
        let mut fields = Vec::new();
        let mark = match &met.decoded {
            Ok(record) => {
                let beside = met.beside.get(met.index);
                if beside.is_none() || self.0.is_some() {
                    fields = met.block.fields(met.block.text(met.index), record);
                }
                let mut judge = Judge {
                    solver: bench.solver,
                    limits: bench.limits,
                    stored: record.readable_solution(),
                };
                let answer = beside.map_or_else(|| met.block.answer_among(&fields), Answer::grid);
                let mark = judge.mark(&record.grid, answer);
                if !mark.is_counted() {
                    let what = mark.status().with_note(mark.note());
                    bench.processed.fall_short(met.input, met.line(), &what);
                }
                mark
            }
            Err(cause) => Mark::uncounted(Status::Malformed, None, cause),
        };
        let marked = Marked {
            input: met.input.to_string(),
            line: met.line(),
            puzzle: met.decoded.as_ref().ok().map(|record| record.grid.clone()),
            mark,
        };
        if let Some(formatter) = self.0 {
            let mut row = rows::own_fields(&marked);
            row.extend(rows::other_fields(fields));
            part.rows.push(|out| formatter.push(out, &row, 0));
        }
        part.marks.push(marked);
        Ok(())
    }
}
