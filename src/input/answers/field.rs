//! Which field of a record is the answer.

use super::prose;
use crate::error::Setting;
use crate::grid::AnyGrid;
use crate::input::cause::Cause;
use crate::input::csv_fields;
use crate::input::notation::{Notation, is_full};
use crate::input::roles::{self, is_one_of, names_a_puzzle, names_a_solution};
use crate::input::sample::Sample;
use crate::input::split::Split;
use crate::input::values::Value;
use crate::input::values::decode::json_or_literal;
use crate::input::values::fields::{RECORDS_TO_JUDGE, no_field};
use crate::input::values::paths::{Slot, Step, follow, slots};
use crate::input::values::record::datum_of;

/// These win over `answer` and `solution`, which may as well be the truth that a data set came with.
const REPLY_NAMES: [&str; 12] = [
    "response",
    "responses",
    "prediction",
    "predictions",
    "predicted",
    "pred",
    "completion",
    "generation",
    "generated_text",
    "model_output",
    "model_answer",
    "reply",
];

pub fn may_name_answers(name: &str) -> bool {
    is_one_of(name, &REPLY_NAMES) || names_a_solution(name)
}

pub enum Syntax {
    Text,
    Json,
    Row { delimiter: u8, names: Vec<String> },
}

impl Syntax {
    fn parse<'a>(&self, text: &'a [u8], notation: &Notation) -> Result<Value<'a>, Cause> {
        match self {
            Self::Text => Ok(Value::Text(text.into())),
            Self::Json => json_or_literal(text, notation),
            Self::Row { delimiter, .. } => {
                let values = csv_fields::values(text, *delimiter);
                let texts = values.map(|value| Value::Text(value.into_owned().into_bytes().into()));
                Ok(Value::List(texts.collect()))
            }
        }
    }

    fn names(&self) -> &[String] {
        match self {
            Self::Row { names, .. } => names,
            _ => &[],
        }
    }
}

pub struct AnswerField {
    syntax: Syntax,
    /// None if the whole record is the answer.
    steps: Vec<Step>,
    path: String,
    notation: Notation,
}

impl AnswerField {
    pub fn whole(notation: &Notation) -> Self {
        Self {
            syntax: Syntax::Text,
            steps: Vec::new(),
            path: String::new(),
            notation: *notation,
        }
    }

    pub fn find(
        syntax: Syntax,
        sample: Sample<'_>,
        mut splitter: impl Split,
        wanted: Option<&str>,
        notation: &Notation,
    ) -> Result<Self, Cause> {
        let spans = sample
            .spans(&mut splitter)
            .into_iter()
            .take(RECORDS_TO_JUDGE);
        let parsed = spans.filter_map(|span| syntax.parse(&sample.text[span.bytes], notation).ok());
        let has_fields = |record: &Value<'_>| {
            wanted.is_some() || !syntax.names().is_empty() || !record.members().is_empty()
        };
        let records: Vec<_> = parsed.filter(has_fields).collect();
        let slots: Vec<_> = (records.iter())
            .flat_map(|record| slots(record, syntax.names(), notation))
            .collect();
        let mut field = Self {
            syntax,
            ..Self::whole(notation)
        };
        if !slots.is_empty() {
            let slot = choose(&slots, wanted, notation)?;
            field.steps.clone_from(&slot.steps);
            field.path.clone_from(&slot.field.path);
        }
        Ok(field)
    }

    pub fn description(&self, form: &str) -> String {
        match self.path.as_str() {
            "" => form.into(),
            path => format!("{form}, answers in '{path}'"),
        }
    }

    pub fn grid_in(&self, text: &[u8]) -> Result<AnyGrid, Cause> {
        let record = self.syntax.parse(text, &self.notation)?;
        let value = follow(&record, &self.steps, &self.notation);
        grid_of(value.ok_or_else(|| no_field(&self.path))?, &self.notation)
    }
}

fn grid_of(value: &Value<'_>, notation: &Notation) -> Result<AnyGrid, Cause> {
    match value {
        Value::Text(text) => prose::grid_in(text, notation),
        _ => prose::grid_in(datum_of(value).text().as_bytes(), notation),
    }
}

/// `slots` are those of all the first records. If several fields could be meant, none is guessed.
fn choose<'s, 'v, 'a>(
    slots: &'s [Slot<'v, 'a>],
    wanted: Option<&str>,
    notation: &Notation,
) -> Result<&'s Slot<'v, 'a>, Cause> {
    let those = |is_it: &dyn Fn(&Slot<'_, '_>) -> bool| {
        let mut found: Vec<&Slot<'_, '_>> = Vec::new();
        for slot in slots {
            if !found
                .iter()
                .any(|other| other.field.path == slot.field.path)
                && is_it(slot)
            {
                found.push(slot);
            }
        }
        found
    };
    if let Some(wanted) = wanted {
        let all = those(&|_| true);
        let fields: Vec<_> = all.iter().map(|slot| slot.field.clone()).collect();
        return Ok(all[roles::find_wanted(&fields, wanted)?[0]]);
    }
    let has_full_grid = |slot: &Slot<'_, '_>| {
        (slot.field.holds_grid() || slot.value.text().is_some())
            && !names_a_puzzle(&slot.field.name)
            && grid_of(slot.value, notation).is_ok_and(|grid| is_full(&grid))
    };
    let signs: [&dyn Fn(&Slot<'_, '_>) -> bool; 3] = [
        &|slot| slot.steps.len() == 1 && is_one_of(&slot.field.name, &REPLY_NAMES),
        &has_full_grid,
        &|slot| names_a_solution(&slot.field.name),
    ];
    let found = signs.into_iter().map(those).find(|found| !found.is_empty());
    let fault = match found.as_deref() {
        Some([only]) => return Ok(only),
        Some(several) => {
            let paths = several.iter().map(|slot| format!("'{}'", slot.field.path));
            let paths = crate::text::listed(paths);
            format!("{paths} could each hold the answers; choose one")
        }
        None => "no field holds answers; name one".into(),
    };
    Err(Cause::with_remedy(fault, Setting::AnswerColumn))
}
