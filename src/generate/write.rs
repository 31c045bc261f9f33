//! Writes generated puzzles to a file.

use super::generator::Generator;
use super::sized::GUESSES_FOR_A_CLUE;
use crate::error::Result;
use crate::grid::{PuzzleKind, Shape};
use crate::input::{RecordField, Role};
use crate::output::{Formatter, RecordFile, RecordTexts, Style, Target};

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
        let mut roles = vec![Role::Puzzle];
        roles.extend(with_solutions.then_some(Role::Solution));
        let columns = roles.iter().map(|role| role.name().into()).collect();
        let formatter = Formatter::new(target.style()?.unwrap_or(Style::Lines), columns);
        formatter.check(PuzzleKind::Givens(shape))?;
        let mut file = RecordFile::new(target.open()?, &formatter.frame())?;
        let mut not_minimal = 0;
        let result = self.in_batches(shape, count, &mut |batch| {
            let mut texts = RecordTexts::default();
            for made in &batch {
                let grids = [&**made.puzzle()].into_iter().chain(made.solution());
                let fields: Vec<_> = (roles.iter().zip(grids))
                    .map(|(&role, grid)| RecordField::of_grid(role, grid))
                    .collect();
                texts.push(|out| formatter.push(out, &fields, 0));
                if made.ran_out_of_guesses() {
                    not_minimal += 1;
                }
            }
            file.write_all(&texts)
        });
        file.close(result).map(|()| not_minimal)
    }
}
