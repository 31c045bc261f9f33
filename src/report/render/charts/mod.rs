//! The charts of the HTML view, as SVG. Every axis of times or ratios is logarithmic.

mod axis;
mod bars;
mod curves;
mod history;
mod palette;
mod plot_area;
mod ratings;
mod scatter;
mod speed_up;

pub use bars::ranking;
pub use history::history;
pub use palette::colour;
pub use plot_area::{TEXT_DROP, WIDTH, shortened};
pub use ratings::by_rating;
pub use speed_up::speed_up;

use super::document::Chart;
use crate::report::stats::dataset::Dataset;

/// `solvers` are all those of the report, whose order gives the colours.
pub fn for_dataset(dataset: &Dataset, solvers: &[String]) -> Vec<Chart> {
    let mut charts = Vec::from_iter(curves::performance_profile(dataset, solvers));
    charts.extend(scatter::against_guesses(dataset, solvers));
    charts.extend(curves::charts(dataset, solvers));
    for pair in &dataset.scatters {
        charts.push(scatter::chart(pair, solvers));
    }
    charts
}
