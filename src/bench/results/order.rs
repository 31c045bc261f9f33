//! Which rows a run has, in their order: by round, input, record and solver.

use super::meta::{InputMeta, Meta};
use super::reader::RawRow;

/// The place of one row in a run.
#[derive(Clone, Copy)]
pub struct RowPosition {
    /// The round, from 1.
    pub round: u32,
    pub input: usize,
    /// The place among the records that the run takes from the input.
    pub record: u64,
    pub solver: usize,
}

impl Meta {
    /// The records of one round, which are unknown while a pipe is being read.
    pub fn records_a_round(&self) -> Option<u64> {
        let chosen = |input: &InputMeta| Some(self.options.chosen(input.records?));
        self.inputs.iter().map(chosen).sum()
    }

    /// Every row of the finished run. An input of unknown size counts as empty.
    pub fn slots(&self) -> impl Iterator<Item = RowPosition> {
        let passes = (1..=self.options.rounds)
            .flat_map(|round| (0..self.inputs.len()).map(move |input| (round, input)));
        passes.flat_map(|(round, input)| self.slots_of_pass(round, input))
    }

    fn slots_of_pass(&self, round: u32, input: usize) -> impl Iterator<Item = RowPosition> {
        let records = self.inputs[input].records.unwrap_or(0);
        (0..self.options.chosen(records)).flat_map(move |record| {
            (0..self.solvers.len()).map(move |solver| RowPosition {
                round,
                input,
                record,
                solver,
            })
        })
    }

    /// Whether `row` can be the one in this place.
    pub fn check_row(&self, row: &RawRow, slot: RowPosition) -> Result<(), String> {
        let dataset = &self.inputs[slot.input].name;
        let solver = &self.solvers[slot.solver].name;
        let round = slot.round;
        if row.dataset == dataset && row.solver == solver && row.round == round {
            return Ok(());
        }
        Err(format!(
            "expected a row of {solver} on {dataset} in round {round}; the file was edited"
        ))
    }
}
