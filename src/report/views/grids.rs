//! Grids, drawn as text and as SVG.

use super::document::CaptionedGrid;
use crate::puzzle::AnyGrid;
use crate::puzzle::draw::with_gap;
use maud::{Markup, html};

/// So many grids, so many spaces apart, fit a terminal.
const GRIDS_ACROSS: usize = 3;
const GAP: usize = 2;
/// The side of a cell, in the units of the SVG.
const CELL: usize = 10;
/// How far below the top of its cell a digit stands.
const BASELINE: usize = 8;

pub fn as_text(grids: &[CaptionedGrid]) -> String {
    let mut columns = Vec::new();
    for CaptionedGrid { caption, grid } in grids {
        match grid {
            AnyGrid::Nine(grid) => columns.push((caption.as_str(), *grid)),
        }
    }
    let rows = columns.chunks(GRIDS_ACROSS);
    rows.map(|row| with_gap(GAP, row, &[])).collect()
}

pub fn as_svg(grid: &AnyGrid) -> Markup {
    let size = grid.side() * CELL;
    // One unit all round keeps the outer lines from being cut in half.
    let view_box = format!("-1 -1 {0} {0}", size + 2);
    let cell_lines = lines(size, CELL);
    // Boxes are square in every size that there is.
    let box_lines = lines(size, grid.side().isqrt() * CELL);
    let givens = Givens::of(grid);
    html! {
        svg.grid viewBox=(view_box) role="img" {
            title { (grid) }
            path.thin d=(cell_lines) {}
            path d=(box_lines) {}
            text x=(givens.xs.join(" ")) y=(givens.ys.join(" ")) { (givens.signs) }
        }
    }
}

/// The path of upright and level lines, `gap` apart, over a square.
fn lines(size: usize, gap: usize) -> String {
    let places = (0..=size).step_by(gap);
    places
        .map(|at| format!("M{at} 0v{size}M0 {at}h{size}"))
        .collect()
}

/// One `text` element holds all the givens, with a position for each of its characters.
#[derive(Default)]
struct Givens {
    signs: String,
    xs: Vec<String>,
    ys: Vec<String>,
}

impl Givens {
    fn of(grid: &AnyGrid) -> Self {
        let mut givens = Self::default();
        for (cell, sign) in grid.to_string().chars().enumerate() {
            if grid.digits()[cell] == 0 {
                continue;
            }
            let left = cell % grid.side() * CELL;
            let top = cell / grid.side() * CELL;
            givens.signs.push(sign);
            givens.xs.push((left + CELL / 2).to_string());
            givens.ys.push((top + BASELINE).to_string());
        }
        givens
    }
}
