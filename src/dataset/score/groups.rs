//! Accuracy for each value of a column.

use crate::dataset::accuracy::Accuracy;
use crate::dataset::mark::Mark;
use crate::error::{Error, Result};
use crate::input::RecordField;
use crate::text::{listed, printable};
use std::collections::BTreeMap;

/// More would be the records' ids, and would make memory grow with the input.
const MAX_GROUPS: usize = 10_000;
const NAMES_SHOWN: usize = 20;

/// A record's value in a column. `None` if it has no such column.
pub fn value_in(fields: &[RecordField<'_>], column: &str) -> Option<String> {
    let own = || fields.iter().filter(|it| !it.is_nested);
    let named = |name: &str| {
        own()
            .find(|it| it.name == name)
            .or_else(|| own().find(|it| it.name.eq_ignore_ascii_case(name)))
    };
    let numbered = || own().nth(column.parse::<usize>().ok()?.checked_sub(1)?);
    if let Some(field) = named(column).or_else(numbered) {
        return Some(field.datum.text().trim().into());
    }
    let (name, path) = column.split_once('.')?;
    let object: serde_json::Value = named(name)?.datum.text().parse().ok()?;
    Some(
        match path.split('.').try_fold(&object, |it, key| it.get(key))? {
            serde_json::Value::String(text) => text.clone(),
            serde_json::Value::Null => String::new(),
            other => other.to_string(),
        },
    )
}

pub fn no_such_column(column: &str, names: &[String]) -> Error {
    let names = listed(names.iter().take(NAMES_SHOWN).map(|it| printable(it)));
    Error::invalid(format!(
        "no record has a column '{}' to group by; they have {names}",
        printable(column)
    ))
}

#[derive(Default)]
pub struct Groups(BTreeMap<String, Accuracy>);

impl Groups {
    pub fn add(&mut self, value: String, mark: &Mark) -> Result<()> {
        self.0.entry(value).or_default().add(mark);
        if self.0.len() > MAX_GROUPS {
            return Err(Error::invalid(format!(
                "the column to group by has over {MAX_GROUPS} values"
            )));
        }
        Ok(())
    }

    /// Numbers come first, by their size.
    pub fn into_sorted(self) -> Vec<(String, Accuracy)> {
        let mut groups = Vec::from_iter(self.0);
        let number = |text: &str| text.parse().unwrap_or(f64::INFINITY);
        groups.sort_by(|(a, _), (b, _)| number(a).total_cmp(&number(b)));
        groups
    }
}
