//! A report's content, apart from how it is shown.
//!
//! All strings are plain text: each view escapes them.

use crate::grid::AnyGrid;
use crate::table::Table;

pub struct Document {
    pub title: &'static str,
    pub conclusion: String,
    pub warnings: Vec<String>,
    /// Each solver's index here gives its colour.
    pub solvers: Vec<String>,
    pub parts: Vec<DocPart>,
}

pub enum DocPart {
    Heading(String),
    Subheading(&'static str),
    Text(String),
    Table(Table),
    Command(String),
    Grids {
        solver: String,
        grids: Vec<CaptionedGrid>,
    },
    /// Only HTML shows these.
    Charts(Vec<Chart>),
    /// The one chart that a page opens with.
    MainChart(Chart),
    /// Detail under a subheading, which HTML folds away.
    Folded(&'static str, Vec<DocPart>),
}

pub struct CaptionedGrid {
    pub caption: String,
    pub grid: AnyGrid,
}

pub struct Chart {
    pub title: String,
    pub caption: String,
    /// The solvers that need a legend entry.
    pub legend: Vec<String>,
    pub svg: Canvas,
}

/// A chart's SVG elements. All canvases have one width.
pub struct Canvas {
    /// The label for screen readers.
    pub label: String,
    pub height: f64,
    pub content: maud::Markup,
}
