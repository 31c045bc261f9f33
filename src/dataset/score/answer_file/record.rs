//! One record of a file of answers.

use std::io;

pub type AnswerRecords = Box<dyn Iterator<Item = io::Result<AnswerRecord>> + Send>;

#[derive(Default)]
pub struct AnswerRecord {
    pub fields: Vec<AnswerField>,
}

pub struct AnswerField {
    /// Its name, after those of the fields that it is nested in. Empty for a whole record.
    pub path: String,
    pub text: String,
}

impl AnswerRecord {
    /// One that has no fields, such as a line.
    pub fn whole(text: String) -> Self {
        let mut record = Self::default();
        record.push(String::new(), text);
        record
    }

    pub fn push(&mut self, path: String, text: String) {
        self.fields.push(AnswerField { path, text });
    }

    /// The last field of this path, such as the last message of a speaker. A record without fields
    /// is its own answer.
    pub fn into_text(self, path: &str) -> String {
        let mut fields = self.fields.into_iter();
        let field = fields.rfind(|field| field.path == path || field.path.is_empty());
        field.map(|field| field.text).unwrap_or_default()
    }
}
