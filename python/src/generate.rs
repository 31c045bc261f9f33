//! Making puzzles.

use crate::cells::shape_with;
use crate::errors::{choice, exception};
use crate::layout::lay_out;
use crate::puzzles::shape_of;
use crate::waiting::{threads_for, wait_for};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_bench::input::{Input, ReadOptions};
use sudoku_bench::{AnyGrid, Generator, Kind, Limits, Method, Shape, Symmetry};

const KINDS: &[(&str, Kind)] = &[
    ("unique", Kind::Unique),
    ("unsolvable", Kind::Unsolvable),
    ("multiple", Kind::Multiple),
    ("hard", Kind::Hard),
];
const METHODS: &[(&str, Method)] = &[
    ("minimal", Method::Minimal),
    ("strike-out", Method::StrikeOut),
];
const SYMMETRIES: &[(&str, Symmetry)] = &[
    ("none", Symmetry::None),
    ("rotational", Symmetry::Rotational),
    ("mirror", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];

/// The arguments of `generate` in Python.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Recipe {
    seed: u64,
    kind: String,
    method: String,
    symmetry: String,
    clues: Option<(usize, usize)>,
    pattern: Option<String>,
    difficulty: Option<String>,
    size: Option<usize>,
    boxes: Option<String>,
    threads: Option<usize>,
}

impl Recipe {
    fn patterns(&self) -> PyResult<Vec<AnyGrid>> {
        let Some(text) = &self.pattern else {
            return Ok(Vec::new());
        };
        let options = shape_of(self.boxes.as_deref())?
            .into_iter()
            .fold(ReadOptions::default(), ReadOptions::shape);
        Input::from_bytes("pattern", text)
            .patterns(&options)
            .map_err(exception)
    }

    fn shape(&self, patterns: &[AnyGrid]) -> PyResult<Shape> {
        let asked = shape_of(self.boxes.as_deref())?;
        match self.size {
            Some(side) => {
                shape_with(side.saturating_mul(side), asked).map_err(PyValueError::new_err)
            }
            None => Ok(asked
                .or(patterns.first().map(AnyGrid::shape))
                .unwrap_or(Shape::NINE)),
        }
    }

    fn generator(&self, patterns: &[AnyGrid]) -> PyResult<Generator> {
        let mut generator = Generator::new(self.seed)
            .kind(choice("kind", &self.kind, KINDS)?)
            .method(choice("method", &self.method, METHODS)?)
            .symmetry(choice("symmetry", &self.symmetry, SYMMETRIES)?);
        generator = patterns.iter().fold(generator, Generator::pattern);
        if let Some((fewest, most)) = self.clues {
            generator = generator.clues_within(fewest..=most);
        }
        if let Some(difficulty) = &self.difficulty {
            generator = generator.difficulty(difficulty.parse().map_err(exception)?);
        }
        Ok(generator.threads(threads_for(self.threads)))
    }
}

/// So many new puzzles.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    count: u64,
    recipe: Recipe,
    as_array: bool,
) -> PyResult<Bound<'_, PyAny>> {
    let patterns = recipe.patterns()?;
    let (generator, shape) = (recipe.generator(&patterns)?, recipe.shape(&patterns)?);
    let mut puzzles = Vec::new();
    wait_for(py, |cancel| {
        let generator = generator.limits(Limits::default().cancel_on(cancel));
        generator.for_each_of(shape, count, |made| {
            puzzles.push(Some(AnyGrid::clone(made.puzzle())));
        })
    })?;
    lay_out(py, puzzles, as_array, Some(shape.side()))
}
