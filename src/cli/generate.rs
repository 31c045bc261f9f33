//! `generate`: seeded puzzles, in any format that can be written.

use super::flags::{Cpu, Writing};
use super::progress::Progress;
use super::values::one_of;
use super::{Found, interrupt, terminal};
use crate::error::{Error, Result};
use crate::generate::{Difficulty, GUESSES_FOR_A_CLUE, Generator, Kind, Method, Symmetry};
use crate::grid::{PuzzleKind, Shape};
use crate::input::{RecordField, Role};
use crate::output::{Formatter, RecordFile, Style, Texts};
use crate::rng::fresh_seed;
use crate::text::{grouped, listed};
use clap::builder::TypedValueParser;

/// Make puzzles: by default random, minimal, and with one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench generate --count 1000 --seed 1 --out puzzles.txt
  sudoku-bench generate --difficulty medium --symmetry rotational --format grids
  sudoku-bench generate --count 100 --clues 30 --with-solutions --format csv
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
    /// One solution, none, several, or one that takes many guesses to find
    #[arg(long, default_value = "unique", value_parser = one_of(&[
        (Kind::Unique, &["unique"]),
        (Kind::Unsolvable, &["unsolvable"]),
        (Kind::Multiple, &["multiple"]),
        (Kind::Hard, &["hard"]),
    ]))]
    kind: Kind,
    /// Remove all clues that can go, or only those that their row, column and box imply
    #[arg(long, default_value = "minimal", value_parser = one_of(&[
        (Method::Minimal, &["minimal"]),
        (Method::StrikeOut, &["strike-out"]),
    ]))]
    method: Method,
    /// Exactly this many clues
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).map(usize::from))]
    clues: Option<usize>,
    /// The symmetry of the clues' places
    #[arg(long, default_value = "none", value_parser = one_of(&[
        (Symmetry::None, &["none"]),
        (Symmetry::Rotational, &["rotational"]),
        (Symmetry::Mirror, &["mirror"]),
        (Symmetry::Diagonal, &["diagonal"]),
    ]))]
    symmetry: Symmetry,
    /// easy (to 1.5), medium (to 2.5), hard (to 4.4), expert, a rating such as 2.6, or a range such as 7.0-8.5
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// Write each solution beside its puzzle
    #[arg(long)]
    with_solutions: bool,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    cpu: Cpu,
}

impl Args {
    fn shape(&self) -> Result<Shape> {
        match (self.size, self.shape) {
            (Some(size), Some(shape)) if shape.side() != size => Err(Error::invalid(format!(
                "--box {shape} makes a board of side {}, but --size is {size}",
                shape.side()
            ))),
            (_, Some(shape)) => Ok(shape),
            (Some(size), None) => Shape::of_side(size).ok_or_else(|| no_usual_box(size)),
            (None, None) => Ok(Shape::NINE),
        }
    }

    fn generator(&self, shape: Shape, seed: u64) -> Result<Generator> {
        if self.with_solutions && self.kind == Kind::Unsolvable {
            return Err(Error::invalid(
                "unsolvable puzzles have no solutions to write",
            ));
        }
        let mut generator = Generator::new(seed)
            .kind(self.kind)
            .method(self.method)
            .symmetry(self.symmetry)
            .simd_level(self.cpu.level())
            .threads(self.cpu.threads())
            .cancel_on(interrupt::flag());
        if let Some(clues) = self.clues {
            generator = generator.clues(clues);
        }
        if let Some(difficulty) = self.difficulty {
            generator = generator.difficulty(difficulty);
            if difficulty.stops_early() {
                super::terminal::warning(
                    "a range that starts at 4.4 or below gives no puzzle above 4.4; \
                     start at 4.5 for those",
                );
            }
        }
        match generator.check(shape) {
            Ok(()) => Ok(generator),
            Err(_) if self.kind == Kind::Hard && shape == Shape::NINE => Err(Error::invalid(
                "--kind hard moves clues freely, so it takes no --method, --symmetry, --clues or \
                 --difficulty",
            )),
            Err(error) => Err(error),
        }
    }

    /// Those of the fields of each record.
    fn roles(&self) -> &'static [Role] {
        if self.with_solutions {
            &[Role::Puzzle, Role::Solution]
        } else {
            &[Role::Puzzle]
        }
    }
}

fn no_usual_box(size: usize) -> Error {
    let usual = listed(Shape::usual().map(Shape::side));
    let rows = (1..=size.isqrt())
        .rfind(|&rows| size.is_multiple_of(rows))
        .unwrap_or(1);
    Error::invalid(format!(
        "only the sizes {usual} have a usual box; name one, as in --box {rows}x{}",
        size / rows
    ))
}

fn not_minimal(puzzles: u64) -> String {
    let subject = match puzzles {
        1 => "1 puzzle is".into(),
        _ => format!("{} puzzles are", grouped(puzzles)),
    };
    format!(
        "{subject} unique but not minimal: at this size, a clue stays unless a budget of \
         {GUESSES_FOR_A_CLUE} guesses proves that it can go"
    )
}

pub fn main(args: Args) -> Result<Found> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let shape = args.shape()?;
    let generator = args.generator(shape, seed)?;
    let target = args.writing.target([])?;
    let columns = args.roles().iter().map(|role| role.name().into()).collect();
    let formatter = Formatter::new(target.style()?.unwrap_or(Style::Lines), columns);
    formatter.check(PuzzleKind::Givens(shape))?;
    let mut out = RecordFile::open(&target.path, &target.protection([]), &formatter.frame())?;
    if args.seed.is_none() {
        terminal::say(&format!("seed: {seed}"));
    }
    let mut progress = Progress::new(Some(args.count), args.writing.destination.stdout());
    let mut cut_short = 0;
    let result = generator.in_batches(shape, args.count, &mut |batch| {
        let mut texts = Texts::default();
        for made in &batch {
            let grids = [&**made.puzzle()].into_iter().chain(made.solution());
            let fields: Vec<_> = (args.roles().iter().zip(grids))
                .map(|(&role, grid)| RecordField::of_grid(role, grid))
                .collect();
            texts.push(|out| formatter.push(out, &fields, 0));
            cut_short += u64::from(made.ran_out_of_guesses());
        }
        out.write_all(&texts)?;
        progress.advance(batch.len() as u64);
        Ok(())
    });
    drop(progress);
    if cut_short > 0 && args.kind == Kind::Unique {
        terminal::say(&not_minimal(cut_short));
    }
    out.close(result)?;
    Ok(Found::Nothing)
}
