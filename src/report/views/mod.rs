//! Results as people read them.

mod charts;
mod content;
mod diff;
mod document;
mod html;
mod markdown;
mod plot;
mod summary;
mod table;
mod terminal;

pub use summary::{reading, run_summary};

use crate::report::analysis::{Analysis, Diff};
use document::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Terminal,
    Markdown,
    Json,
    Html,
}

impl View {
    /// The view that a file's extension asks for.
    pub fn of(path: &std::path::Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "txt" => Some(Self::Terminal),
            "md" | "markdown" => Some(Self::Markdown),
            "json" => Some(Self::Json),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    fn render(self, data: &impl serde::Serialize, document: impl FnOnce() -> Document) -> String {
        match self {
            Self::Terminal => terminal::render(&document()),
            Self::Markdown => markdown::render(&document()),
            Self::Html => html::render(&document()),
            Self::Json => {
                serde_json::to_string_pretty(data).expect("reports have only text as keys") + "\n"
            }
        }
    }
}

pub fn report(analysis: &Analysis, view: View) -> String {
    view.render(analysis, || content::document(analysis))
}

pub fn diff(diff: &Diff, view: View) -> String {
    view.render(diff, || diff::document(diff))
}
