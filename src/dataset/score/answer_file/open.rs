//! Surveys a file of answers, and reads them in the order of the puzzles.

use super::field::{AnswerPlace, FieldSurvey};
use super::form::{AnswerForm, is_blank, lines_of};
use super::pairing::{Mentions, Pairing, PuzzleKey};
use super::record::AnswerRecord;
use crate::error::{About, Error, Result, Setting};
use crate::grid::PuzzleKind;
use crate::grid::notation::Notation;
use crate::input::{Contents, Copying, Input, InputDialect, ReadOptions, Reading};
use crate::text::{counted, listed, printable};
use std::io::{BufRead, BufReader};

/// So many lines tell the form.
const LINES_TO_JUDGE: usize = 8;

/// The text of each answer, in the order of the puzzles.
pub type AnswerTexts<'a> = Box<dyn Iterator<Item = Result<String>> + Send + 'a>;

/// What is known of the puzzles.
pub struct Questions<'a> {
    pub dialects: &'a [InputDialect],
    pub count: usize,
    /// Reads them all once more, which is needed only if an answer names one.
    pub keys: &'a mut dyn FnMut() -> Result<Vec<Option<PuzzleKey>>>,
}

pub struct AnswerFile {
    source: AnswerSource,
    form: AnswerForm,
    choice: AnswerPlace,
    /// The place of each puzzle's answer, unless that is its own.
    order: Option<Vec<usize>>,
}

struct AnswerSource {
    input: Input,
    options: ReadOptions,
    notation: Notation,
    expected: usize,
}

impl AnswerSource {
    fn text(&self) -> Result<impl BufRead + Send + 'static> {
        Ok(BufReader::new(self.input.text(&self.options)?))
    }

    fn records(
        &self,
        form: AnswerForm,
    ) -> Result<impl Iterator<Item = Result<AnswerRecord>> + Send> {
        let name = self.input.name();
        let records = form.records(self.text()?, self.expected, self.notation);
        Ok(records.about(name)?.map(move |record| {
            self.options.cancel.check()?;
            record.about(name)
        }))
    }

    fn refusal(&self, cause: &str, remedy: Option<Setting>) -> Error {
        let name = self.input.name();
        let how = remedy.map_or(String::new(), |it| {
            format!(" with {}", self.options.name_of(it))
        });
        Error::UnreadableInput {
            name: name.into(),
            line: None,
            message: format!("{name}: {}{how}", printable(cause)),
            remedy,
        }
    }

    /// The number of records in this form, and their fields.
    fn survey(&self, form: AnswerForm) -> Result<(usize, FieldSurvey)> {
        let (mut count, mut fields) = (0, FieldSurvey::default());
        for record in self.records(form)? {
            fields.add(&record?, &self.notation);
            count += 1;
        }
        Ok((count, fields))
    }

    /// The first likely form that has an answer for each puzzle.
    fn form(
        &self,
        column: Option<&str>,
        questions: &Questions,
    ) -> Result<(AnswerForm, FieldSurvey)> {
        let lines =
            lines_of(self.text()?).filter(|line| !line.as_ref().is_ok_and(|it| is_blank(it)));
        let lines: Result<Vec<_>, _> = lines.take(LINES_TO_JUDGE).collect();
        let mut first_failure = None;
        for form in AnswerForm::likely(&lines.about(self.input.name())?, column, &self.notation) {
            match self.survey(form) {
                Ok((count, fields)) if count == self.expected => return Ok((form, fields)),
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                other => first_failure = first_failure.or(Some(other.map(|(count, _)| count))),
            }
        }
        Err(Error::invalid(format!(
            "{} has {}, but there are {} in {}; each puzzle needs one answer",
            self.input.name(),
            counted(first_failure.unwrap_or(Ok(0))? as u64, "answer"),
            counted(self.expected as u64, "puzzle"),
            listed(questions.dialects.iter().map(|dialect| &dialect.input)),
        )))
    }

    fn order(&self, form: AnswerForm, questions: Questions) -> Result<Option<Vec<usize>>> {
        let mut pairing = None;
        for (place, record) in self.records(form)?.enumerate().take(self.expected) {
            let mentions = Mentions::of(&record?, &self.notation);
            if mentions.is_empty() {
                continue;
            }
            let pairing = match &mut pairing {
                Some(pairing) => pairing,
                None => pairing.insert(Pairing::new((questions.keys)()?)),
            };
            pairing
                .add(place, &mentions)
                .map_err(|cause| self.refusal(&cause, None))?;
        }
        let order = pairing.map_or(Ok(None), Pairing::into_order);
        order.map_err(|cause| self.refusal(&cause, None))
    }
}

impl AnswerFile {
    pub fn open(
        input: &Input,
        column: Option<&str>,
        options: &ReadOptions,
        questions: Questions,
    ) -> Result<Self> {
        let options = options.for_text();
        let contents = Contents::of(std::slice::from_ref(input), &options, Copying::Everything)?;
        let [input] = &contents.inputs[..] else {
            let name = input.name();
            return Err(Error::invalid(format!(
                "{name} holds several files; name one of them"
            )));
        };
        let source = AnswerSource {
            input: input.clone(),
            options,
            notation: questions.dialects[0].notation,
            expected: questions.count,
        };
        let (form, fields) = source.form(column, &questions)?;
        let choice = match column {
            Some(column) => fields.named(column),
            None => fields.only(&source.notation),
        };
        Ok(Self {
            choice: choice.map_err(|cause| source.refusal(&cause, Some(Setting::AnswerColumn)))?,
            order: source.order(form, questions)?,
            source,
            form,
        })
    }

    pub fn reading(&self) -> Reading {
        let mut form = self.form.name().to_owned();
        if let AnswerPlace::Path(path) = &self.choice
            && !path.is_empty()
        {
            form += &format!(", answers in '{}'", printable(path));
        }
        if self.order.is_some() {
            form += ", paired by their puzzles";
        }
        Reading {
            name: self.source.input.name().into(),
            form,
            kind: PuzzleKind::Givens(self.source.notation.shape()),
            records: self.source.expected as u64,
            skipped: 0,
        }
    }

    /// Answers in another order are all held in memory.
    pub fn texts(&self) -> Result<AnswerTexts<'_>> {
        let records = self.source.records(self.form)?;
        let texts = records.map(|record| Ok(self.choice.answer(record?)));
        let changed = || Error::InputChanged {
            name: self.source.input.name().into(),
        };
        let Some(order) = &self.order else {
            return Ok(Box::new(
                texts.chain(std::iter::repeat_with(move || Err(changed()))),
            ));
        };
        let mut texts = texts.collect::<Result<Vec<_>>>()?;
        let take =
            move |&place: &usize| texts.get_mut(place).map(std::mem::take).ok_or_else(changed);
        Ok(Box::new(order.iter().map(take)))
    }
}
