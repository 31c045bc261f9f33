//! Grids, drawn as text and as SVG.

use crate::grid::AnyGrid;
use crate::grid::draw::with_gap;
use crate::grid::symbols::symbol_of;
use crate::report::render::document::CaptionedGrid;
use maud::{Markup, html};

/// Three 9x9 grids fit a terminal if they are so many spaces apart.
const GAP: usize = 2;
/// The side of a cell, in the units of the SVG.
const CELL: usize = 10;
/// How far below the top of its cell a digit stands.
const BASELINE: usize = 8;

pub fn as_text(grids: &[CaptionedGrid]) -> String {
    let panels = grids.iter().map(|one| (one.caption.as_str(), &one.grid));
    with_gap(GAP, &panels.collect::<Vec<_>>(), &[])
}

pub fn as_svg(grid: &AnyGrid) -> Markup {
    let size = grid.side() * CELL;
    // One unit all round keeps the outer lines from being cut in half.
    let view_box = format!("-1 -1 {0} {0}", size + 2);
    let cell_lines = lines(size, CELL, CELL);
    let shape = grid.shape();
    let box_lines = lines(size, shape.box_columns() * CELL, shape.box_rows() * CELL);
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

/// The path of the lines that cut a square into parts of this width and height.
fn lines(size: usize, width: usize, height: usize) -> String {
    let vertical = (0..=size).step_by(width).map(|x| format!("M{x} 0v{size}"));
    let horizontal = (0..=size).step_by(height).map(|y| format!("M0 {y}h{size}"));
    vertical.chain(horizontal).collect()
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
        for (cell, &digit) in grid.digits().iter().enumerate() {
            if digit == 0 {
                continue;
            }
            let left = cell % grid.side() * CELL;
            let top = cell / grid.side() * CELL;
            givens.signs.push(symbol_of(digit).into());
            givens.xs.push((left + CELL / 2).to_string());
            givens.ys.push((top + BASELINE).to_string());
        }
        givens
    }
}
