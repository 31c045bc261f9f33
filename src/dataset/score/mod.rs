//! Grades answers that were made elsewhere, such as a model's.

mod answer_file;
mod answers;
mod groups;
mod job;
mod rows;
mod summary;

pub use answers::Answers;
