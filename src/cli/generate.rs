//! `generate`: seeded puzzles, in any format that can be written.

use super::common::exit::Exit;
use super::common::flags::{CpuFlags, WriteFlags};
use super::common::interrupt;
use super::common::progress::with_bar;
use super::common::terminal::{self, Stdout};
use super::common::values::{self, choice};
use super::common::wording::{counted, invalid};
use crate::input::{Input, ReadOptions};
use crate::{AnyGrid, Difficulty, Error, Generator, Kind, Method, Result, Shape, Symmetry};
use clap::builder::TypedValueParser;
use std::ffi::OsString;
use std::ops::RangeInclusive;

/// Make puzzles: by default random, minimal, and with one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench generate --count 1000 --seed 1 --out puzzles.txt
  sudoku-bench generate --difficulty medium --symmetry rotational --format grids
  sudoku-bench generate --count 100 --clues 30 --with-solutions --format csv
  sudoku-bench generate --pattern escargot --count 5
  sudoku-bench generate --size 16 --count 20")]
pub struct Args {
    /// Puzzles to make; none repeats
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The side of the board: 4, 6, 8, 9, 10, 12, 16 or 25; beyond 16, puzzles are not minimal [default: 9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=25).map(usize::from))]
    size: Option<usize>,
    /// The rows and columns of a box, such as 3x2, for any other board up to a side of 25
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,
    /// One solution, none, several, or one and very hard
    #[arg(long, default_value = "unique", value_parser = choice::<Kind>())]
    kind: Kind,
    /// Remove all clues that can go, or only those that their row, column and box imply
    #[arg(long, default_value = "minimal", value_parser = choice::<Method>())]
    method: Method,
    /// Exactly this many clues, or for each puzzle a number from a range such as 22-26
    #[arg(long, value_name = "N|N-M", value_parser = values::range)]
    clues: Option<RangeInclusive<usize>>,
    /// Put the clues where this input's puzzles have theirs, or where a mask of 'x' and '.' has its marks
    #[arg(long, value_name = "INPUT")]
    pattern: Option<OsString>,
    /// The symmetry of the clues' places
    #[arg(long, default_value = "none", value_parser = choice::<Symmetry>())]
    symmetry: Symmetry,
    /// easy (to 1.5), medium (to 2.5), hard (to 4.4), expert, a rating such as 2.6, a range such as 7.0-8.5, or '<7.0'
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// Write each solution beside its puzzle
    #[arg(long)]
    with_solutions: bool,
    #[command(flatten)]
    writing: WriteFlags,
    #[command(flatten)]
    cpu: CpuFlags,
}

impl Args {
    fn shape(&self, patterns: &[AnyGrid]) -> Result<Shape> {
        match (self.size, self.shape) {
            (Some(size), Some(shape)) if shape.side() != size => Err(invalid(format!(
                "--box {shape} makes a board of side {}, but --size is {size}",
                shape.side()
            ))),
            (_, Some(shape)) => Ok(shape),
            (Some(size), None) => Shape::of_side(size).ok_or_else(|| no_usual_box(size)),
            (None, None) => Ok(patterns.first().map_or(Shape::NINE, AnyGrid::shape)),
        }
    }

    fn generator(&self, shape: Shape, seed: u64, patterns: &[AnyGrid]) -> Result<Generator> {
        if self.with_solutions && self.kind == Kind::Unsolvable {
            return Err(invalid("unsolvable puzzles have no solutions to write"));
        }
        let mut generator = Generator::new(seed)
            .kind(self.kind)
            .method(self.method)
            .symmetry(self.symmetry)
            .simd_level(self.cpu.level())
            .threads(self.cpu.threads())
            .limits(interrupt::limits());
        generator = patterns.iter().fold(generator, Generator::pattern);
        if let Some(clues) = self.clues.clone() {
            generator = generator.clues_within(clues);
        }
        if let Some(difficulty) = self.difficulty {
            generator = generator.difficulty(difficulty);
        }
        match generator.check(shape) {
            Ok(()) => Ok(generator),
            Err(_) if self.kind == Kind::Hard && shape == Shape::NINE => Err(invalid(
                "--kind hard moves clues freely, so it takes no --method, --symmetry, --pattern, --clues or \
                 --difficulty",
            )),
            Err(error) => Err(error),
        }
    }
}

fn no_usual_box(size: usize) -> Error {
    let rows = (1..=size.isqrt())
        .rfind(|&rows| size.is_multiple_of(rows))
        .unwrap_or(1);
    invalid(format!(
        "only the sizes 4, 6, 8, 9, 10, 12, 16 and 25 have a usual box; name one, as in --box {rows}x{}",
        size / rows
    ))
}

fn not_minimal(puzzles: u64) -> String {
    let verb = if puzzles == 1 { "is" } else { "are" };
    format!(
        "{} {verb} unique but not minimal: at this size, a clue stays unless a budget of \
         {} guesses proves that it can go",
        counted(puzzles, "puzzle"),
        Generator::GUESSES_FOR_A_CLUE
    )
}

pub fn main(args: Args) -> Result<Exit> {
    let seed = args.seed.unwrap_or_else(values::fresh_seed);
    let input = args.pattern.as_ref().map(Input::new);
    let reading = args
        .shape
        .into_iter()
        .fold(ReadOptions::default(), ReadOptions::shape);
    let patterns = input
        .as_ref()
        .map_or(Ok(Vec::new()), |it| it.patterns(&reading))?;
    let shape = args.shape(&patterns)?;
    let generator = args.generator(shape, seed, &patterns)?;
    let target = args.writing.target(input.and_then(|it| it.path()))?;
    if args.seed.is_none() {
        terminal::say(&format!("seed: {seed}"));
    }
    let cut_short = with_bar(Stdout::beside(Some(&target)), |bar| {
        let generator = generator.on_progress(bar.callback());
        generator.write_to(&target, shape, args.count, args.with_solutions)
    })?;
    if cut_short > 0 && args.kind == Kind::Unique {
        terminal::say(&not_minimal(cut_short));
    }
    Ok(Exit::Clean)
}
