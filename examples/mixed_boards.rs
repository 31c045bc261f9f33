//! Sets the SIMD strategies against `dlx` on random boards with one, several and no solutions, and
//! on sparse ones. At every level of this CPU, each must give the same count and a true solution,
//! and its outcome must not depend on the level or on the size of the batch.
//!
//! cargo run --release --example mixed_boards -- 10000000

mod boards;

use boards::below;
use rand_pcg::{Pcg64Mcg, rand_core::Rng};
use std::error::Error;
use sudoku_bench::{End, Grid, Limits, Outcome, Puzzle, SimdLevel, Solver, Strategy};

const BOARDS_AT_ONCE: usize = 2000;
const BOARDS_BETWEEN_NOTES: usize = 500_000;
/// The limits of solutions that the lots of boards take in turn.
const LIMITS: [u64; 4] = [2, 1, 2, 5];
/// One bundled puzzle in this many is a hard one.
const HARD_ODDS: usize = 50;
/// `dlx` can get lost on a sparse board. After this many guesses, `sat` takes its place.
const GUESSES_OF_DLX: u64 = 100_000;

struct Mixer {
    minimal: Vec<Grid>,
    hard: Vec<Grid>,
    rng: Pcg64Mcg,
}

impl Mixer {
    fn new() -> Result<Self, Box<dyn Error>> {
        let grids = |text: &str| text.lines().map(str::parse).collect::<Result<Vec<_>, _>>();
        Ok(Self {
            minimal: grids(include_str!("../datasets/minimal.txt"))?,
            hard: grids(include_str!("../datasets/hard.txt"))?,
            rng: Pcg64Mcg::new(1),
        })
    }

    fn board(&mut self) -> Puzzle {
        match below(4, &mut self.rng) {
            0 => self.unique(),
            1 => self.with_a_clue_less(),
            2 => boards::with_random_given(&self.unique(), &mut self.rng),
            _ => boards::sparse(&mut self.rng),
        }
    }

    fn unique(&mut self) -> Puzzle {
        let is_hard = below(HARD_ODDS, &mut self.rng) == 0;
        let set = if is_hard { &self.hard } else { &self.minimal };
        let grid = set[below(set.len(), &mut self.rng)];
        Puzzle::new(grid.shuffled(self.rng.next_u64())).expect("a bundled puzzle has no clash")
    }

    fn with_a_clue_less(&mut self) -> Puzzle {
        let mut digits = *self.unique().digits();
        let clues: Vec<_> = (0..81).filter(|&cell| digits[cell] != 0).collect();
        digits[clues[below(clues.len(), &mut self.rng)]] = 0;
        let grid = Grid::from_digits(digits).expect("digits stay digits");
        Puzzle::new(grid).expect("a blank makes no clash")
    }
}

struct Referees {
    dlx: Box<dyn Solver>,
    sat: Box<dyn Solver>,
    left_to_sat: u64,
}

impl Referees {
    fn count(&mut self, board: &Puzzle, limits: &Limits) -> u64 {
        let outcome = self
            .dlx
            .solve(board, &limits.clone().max_guesses(GUESSES_OF_DLX));
        if outcome.end != End::GaveUp {
            return outcome.solutions;
        }
        self.left_to_sat += 1;
        self.sat.solve(board, limits).solutions
    }
}

/// One strategy, with a solver for each level.
struct Entrant {
    name: &'static str,
    solvers: Vec<(SimdLevel, Box<dyn Solver>)>,
}

impl Entrant {
    fn new(name: &'static str) -> Result<Self, Box<dyn Error>> {
        let strategy = Strategy::named(name)?;
        let at_level = |level| (level, strategy.clone().at_level(level).solver());
        let solvers = SimdLevel::available().into_iter().map(at_level).collect();
        Ok(Self { name, solvers })
    }

    fn check(
        &mut self,
        lot: &[Puzzle],
        counts: &[u64],
        limits: &Limits,
        rng: &mut Pcg64Mcg,
    ) -> Result<(), String> {
        let mut at_first_level = Vec::new();
        for (level, solver) in &mut self.solvers {
            let batch_size = 1 + below(lot.len(), rng);
            let outcomes = solve_in_batches(solver.as_mut(), lot, batch_size, limits);
            if at_first_level.is_empty() {
                at_first_level.clone_from(&outcomes);
            }
            for (i, board) in lot.iter().enumerate() {
                let outcome = outcomes[i];
                let is_solved = outcome.first.is_some_and(|first| first.solves(board));
                let is_right = outcome.solutions == counts[i] && is_solved == (counts[i] > 0);
                if !is_right || outcome != at_first_level[i] {
                    let (name, count, first) = (self.name, counts[i], at_first_level[i]);
                    return Err(format!(
                        "{name} at {level} on {board}: {outcome:?}; the count is {count}, and the first level gave {first:?}"
                    ));
                }
            }
        }
        Ok(())
    }
}

fn solve_in_batches(
    solver: &mut dyn Solver,
    lot: &[Puzzle],
    size: usize,
    limits: &Limits,
) -> Vec<Outcome> {
    let (mut all, mut outcomes) = (Vec::new(), Vec::new());
    for batch in lot.chunks(size) {
        solver.solve_batch(batch, limits, &mut outcomes);
        all.append(&mut outcomes);
    }
    all
}

fn main() -> Result<(), Box<dyn Error>> {
    let total: usize = std::env::args()
        .nth(1)
        .map_or(Ok(100_000), |text| text.parse())?;
    let mut mixer = Mixer::new()?;
    let mut referees = Referees {
        dlx: Strategy::named("dlx")?.solver(),
        sat: Strategy::named("sat")?.solver(),
        left_to_sat: 0,
    };
    let mut entrants = [Entrant::new("simd")?, Entrant::new("simd-batch")?];
    let mut by_count = [0; 3];
    for (done, limit) in (0..total)
        .step_by(BOARDS_AT_ONCE)
        .zip(LIMITS.iter().cycle())
    {
        let limits = Limits::default().solutions(*limit);
        let size = BOARDS_AT_ONCE.min(total - done);
        let lot: Vec<_> = (0..size).map(|_| mixer.board()).collect();
        let counts: Vec<_> = lot
            .iter()
            .map(|board| referees.count(board, &limits))
            .collect();
        for entrant in &mut entrants {
            entrant.check(&lot, &counts, &limits, &mut mixer.rng)?;
        }
        for count in counts {
            by_count[count.min(2) as usize] += 1;
        }
        if (done + size).is_multiple_of(BOARDS_BETWEEN_NOTES) {
            eprintln!("{} boards agree", done + size);
        }
    }

    let levels: Vec<_> = SimdLevel::available()
        .into_iter()
        .map(SimdLevel::name)
        .collect();
    let [none, one, several] = by_count;
    println!("All agree at {}.", levels.join(", "));
    println!("Counts within the limit: {none} of none, {one} of one, {several} of several.");
    println!("dlx left {} boards to sat.", referees.left_to_sat);
    Ok(())
}
