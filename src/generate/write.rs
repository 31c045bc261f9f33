//! Writes generated puzzles to a file.

use super::generator::Generator;
use super::sized::GUESSES_FOR_A_CLUE;
use crate::error::Result;
use crate::grid::{PuzzleKind, Shape};
use crate::output::{PuzzleFile, Target};

impl Generator {
    /// Beyond 16x16, a clue stays unless so many guesses prove that it can go.
    pub const GUESSES_FOR_A_CLUE: u64 = GUESSES_FOR_A_CLUE;

    /// Writes the first `count` puzzles of a shape, as lines unless the target asks otherwise.
    /// Returns how many of them [ran out of guesses](crate::Generated::ran_out_of_guesses).
    pub fn write_to(
        &self,
        target: &Target,
        shape: Shape,
        count: u64,
        with_solutions: bool,
    ) -> Result<u64> {
        self.check(shape)?;
        let mut file = PuzzleFile::open(target, PuzzleKind::Givens(shape), with_solutions)?;
        let mut not_minimal = 0;
        let result = self.in_batches(shape, count, &mut |batch| {
            not_minimal += batch.iter().filter(|it| it.ran_out_of_guesses()).count() as u64;
            file.write(
                batch
                    .iter()
                    .map(|made| (&**made.puzzle(), made.solution().filter(|_| with_solutions))),
            )
        });
        file.close(result).map(|()| not_minimal)
    }
}
