//! How a sample reads in one form.

use super::form::{Form, Parsed};
use super::options::Format;
use super::sample::Sample;
use crate::grid::AnyGrid;
use std::ops::Range;

pub struct Trial {
    pub format: Format,
    pub records: Vec<Tried>,
    pub skipped: u64,
}

pub struct Tried {
    pub bytes: Range<usize>,
    /// `None` if it is malformed.
    pub parsed: Option<Parsed>,
}

impl Trial {
    /// It uses up the form's splitter.
    pub fn of(mut form: Form, sample: Sample<'_>) -> Self {
        let cuts = sample.cuts(&mut *form.splitter);
        let records = cuts.spans.into_iter().map(|span| Tried {
            parsed: match span.fault {
                Some(_) => None,
                None => form.decoder.decode(&sample.text[span.bytes.clone()]).ok(),
            },
            bytes: span.bytes,
        });
        Self {
            format: form.format,
            records: records.collect(),
            skipped: cuts.skipped,
        }
    }

    /// Those of the records that are not malformed.
    pub fn grids(&self) -> impl Iterator<Item = &AnyGrid> {
        self.records
            .iter()
            .filter_map(|record| Some(&record.parsed.as_ref()?.grid))
    }

    pub fn whole(&self) -> usize {
        self.grids().count()
    }
}
