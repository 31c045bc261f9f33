//! A report's content, apart from how it is shown.
//!
//! All strings are plain text: each view escapes them.

use super::table::Table;
use crate::grid::AnyGrid;

pub struct Document {
    pub title: &'static str,
    pub conclusion: String,
    pub warnings: Vec<String>,
    /// Each solver's place here gives its colour.
    pub solvers: Vec<String>,
    pub parts: Vec<Part>,
}

pub enum Part {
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
}

pub struct CaptionedGrid {
    pub caption: String,
    pub grid: AnyGrid,
}

pub struct Chart {
    pub title: String,
    pub caption: String,
    /// The solvers that need a key.
    pub legend: Vec<String>,
    pub svg: Canvas,
}

/// A chart's SVG elements. All canvases have one width.
pub struct Canvas {
    /// For those who cannot see it.
    pub label: String,
    pub height: f64,
    pub content: maud::Markup,
}
