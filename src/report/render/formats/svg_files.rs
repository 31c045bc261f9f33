//! A report's charts, each as an SVG that stands alone. Lengths are in pixels.

use crate::report::compare::history::RunHistory;
use crate::report::compare::report::Report;
use crate::report::render::charts::colour;
use crate::report::render::charts::{self, TEXT_DROP, WIDTH, shortened};
use crate::report::render::document::Chart;
use maud::{Markup, PreEscaped, html};
use std::collections::HashSet;

const MARGIN: f64 = 8.0;
const TITLE_HEIGHT: f64 = 28.0;
const TITLE_CHARS: usize = 58;
const LEGEND_COLUMNS: usize = 3;
const LEGEND_ROW_HEIGHT: f64 = 18.0;
const LEGEND_CHARS: usize = 15;
const SWATCH_WIDTH: f64 = 18.0;
/// The most bytes in a file's stem, far below any file system's limit.
const MAX_STEM: usize = 120;

/// One chart of a [`Report`], with its own title, legend and styles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChartFile {
    /// A name for its file, such as `ranking.svg`: safe in any folder, and unlike the others'.
    pub name: String,
    /// The file's contents.
    pub svg: String,
}

impl Report {
    /// Every chart of the HTML view.
    ///
    /// ```
    /// # let rows = "tests/fixtures/format-1.csv";
    /// let charts = sudoku_bench::report::Report::load([rows])?.charts();
    /// assert_eq!(charts[0].name, "ranking.svg");
    /// assert!(charts[0].svg.starts_with("<svg"));
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn charts(&self) -> Vec<ChartFile> {
        let mut names = FileNames::default();
        let mut files = Vec::new();
        let mut add = |words: &str, title: &str, chart: &Chart| {
            files.push(ChartFile {
                name: names.unused(words),
                svg: standalone_svg(chart, title, self.solvers()).into_string() + "\n",
            });
        };
        if self.ranking.len() > 1 {
            let chart = charts::ranking(self);
            add("ranking", &chart.title, &chart);
        }
        for chart in self.scaling.iter().map(charts::speed_up) {
            add(&chart.title, &chart.title, &chart);
        }
        for dataset in &self.datasets {
            let mut all = charts::for_dataset(dataset, self.solvers());
            all.extend(charts::by_rating(dataset, self.solvers()));
            for chart in all {
                let title = format!("{}: {}", dataset.name, chart.title);
                add(&title, &title, &chart);
            }
        }
        files
    }
}

impl RunHistory {
    /// The chart of each data set.
    pub fn charts(&self) -> Vec<ChartFile> {
        let mut names = FileNames::default();
        let file = |dataset| {
            let chart = charts::history(self, dataset);
            ChartFile {
                name: names.unused(&format!("{dataset} history")),
                svg: standalone_svg(&chart, &chart.title, &self.solvers()).into_string() + "\n",
            }
        };
        self.datasets().into_iter().map(file).collect()
    }
}

#[derive(Default)]
struct FileNames(HashSet<String>);

impl FileNames {
    /// Only letters and digits are kept, in lower case, which no file system tells from upper.
    fn unused(&mut self, words: &str) -> String {
        let words = words.to_lowercase();
        let pieces = words.split(|c: char| !c.is_alphanumeric());
        let pieces: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
        let mut stem = pieces.join("-");
        stem.truncate(stem.floor_char_boundary(MAX_STEM));

        let mut name = format!("{stem}.svg");
        let mut copy = 1;
        while self.0.contains(&name) {
            copy += 1;
            name = format!("{stem}-{copy}.svg");
        }
        self.0.insert(name.clone());
        name
    }
}

fn standalone_svg(chart: &Chart, title: &str, solvers: &[String]) -> Markup {
    let legend_top = TITLE_HEIGHT + chart.svg.height;
    let legend_rows = chart.legend.len().div_ceil(LEGEND_COLUMNS);
    let height = legend_top + LEGEND_ROW_HEIGHT * legend_rows as f64 + MARGIN;
    let width = WIDTH + 2.0 * MARGIN;
    let view_box = format!("-{MARGIN} 0 {width} {height}");
    html! {
        svg.chart xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox=(view_box) role="img" {
            title { (title) }
            desc { (chart.caption) }
            style { (PreEscaped(include_str!("chart.css"))) }
            rect.paper x=(-MARGIN) width=(width) height=(height) {}
            text.name y=(TITLE_HEIGHT - MARGIN) font-weight="bold" {
                (shortened(title, TITLE_CHARS))
            }
            g transform=(format!("translate(0 {TITLE_HEIGHT})")) { (chart.svg.content) }
            @for (index, solver) in chart.legend.iter().enumerate() {
                (legend_entry(solver, index, legend_top, solvers))
            }
        }
    }
}

fn legend_entry(solver: &str, index: usize, top: f64, solvers: &[String]) -> Markup {
    let (row, column) = (index / LEGEND_COLUMNS, index % LEGEND_COLUMNS);
    let x = WIDTH / LEGEND_COLUMNS as f64 * column as f64;
    let y = top + LEGEND_ROW_HEIGHT * (row as f64 + 0.5);
    html! {
        path class={ "line " (colour(solver, solvers)) } d=(format!("M{x} {y}h{SWATCH_WIDTH}")) {}
        text.name x=(x + SWATCH_WIDTH + TEXT_DROP) y=(y + TEXT_DROP) {
            (shortened(solver, LEGEND_CHARS))
        }
    }
}
