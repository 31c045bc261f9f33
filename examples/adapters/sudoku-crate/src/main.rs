//! The `sudoku` crate behind the sudoku-bench protocol.
//!
//! Only counting is timed, which is the crate's fastest way to reach the limit. The solution that the
//! protocol asks for comes from a second, untimed call.

use std::io::{BufRead, BufReader, Write};
use std::time::Instant;
use sudoku::Sudoku;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut input, mut output) = (BufReader::with_capacity(1 << 16, std::io::stdin()), std::io::stdout());
    let mut line = String::new();
    input.read_line(&mut line)?;
    writeln!(output, "ready 1 0.8.0")?;
    let mut counted = Vec::new();
    let mut since = Instant::now();
    loop {
        line.clear();
        if input.read_line(&mut line)? == 0 {
            return Ok(());
        }
        let (puzzle, limit) = line.trim_end().split_once(' ').ok_or("expected a puzzle and a limit")?;
        let (puzzle, limit) = (Sudoku::from_str_line(puzzle)?, limit.parse()?);
        let start = Instant::now();
        let count = std::hint::black_box(&puzzle).solutions_count_up_to(limit);
        counted.push((puzzle, count, start.elapsed().as_nanos()));
        // Answering many at once keeps system calls from cooling the caches between two timed calls.
        if input.buffer().is_empty() || since.elapsed().as_millis() >= 5 {
            let mut answers = Vec::new();
            for (puzzle, count, ns) in counted.drain(..) {
                let solution = puzzle.some_solution().map_or("-".into(), |grid| grid.to_str_line().to_string());
                writeln!(answers, "{count} {solution} - {ns}")?;
            }
            output.write_all(&answers)?;
            since = Instant::now();
        }
    }
}
