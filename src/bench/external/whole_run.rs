//! Runs a program from its start to its own exit, untimed, as a tool that wraps it needs.

use super::description::program::{Mode, Program};
use super::filter::invocation::Invocation;
use super::probed::Probed;
use super::process::child::{Process, Streams};
use super::process::pipes::ReadResult;
use super::protocol::client::Client;
use super::reply::Reply;
use crate::cancel::Cancel;
use crate::grid::AnyPuzzle;
use crate::solver::Limits;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

/// Valgrind slows a program down about fiftyfold.
const PATIENCE: Duration = Duration::from_secs(600);
const TIME_TO_EXIT: Duration = Duration::from_secs(30);

/// Gives the puzzles to one process of `words`, which stand in for the program's command.
pub fn run_to_exit(
    program: &Probed,
    words: Vec<String>,
    puzzles: &[AnyPuzzle],
    limits: &Limits,
) -> Result<(), String> {
    let program = Probed {
        command: words,
        warm_ups: HashMap::new(),
        description: Arc::new(Program::clone(&program.description).startup_limit(PATIENCE)),
        ..program.clone()
    };
    let limits = limits.clone().timeout(PATIENCE);
    if program.mode == Mode::Filter {
        if program.behaviour.never_exits {
            return Err("it would never exit".into());
        }
        let invocation = Invocation::run(&program, puzzles, &limits)?;
        return invocation
            .ending
            .is_orderly()
            .then_some(())
            .ok_or("it crashed or did not end".into());
    }
    let mut client = Client::new(program);
    match client.ask(puzzles, &limits).replies.pop() {
        Some(Reply::Answer { .. }) => {}
        Some(Reply::Crashed(cause) | Reply::Nonsense(cause)) => return Err(cause),
        _ => return Err("it did not answer in time".into()),
    }
    if let Some(mut process) = client.into_process() {
        process.close_input();
        process.wait_for_exit(TIME_TO_EXIT, &limits.cancel);
    }
    Ok(())
}

/// The first line that a command prints for this input.
pub fn run_with_input(words: &[String], input: Vec<u8>, cancel: &Cancel) -> Result<String, String> {
    let process = Process::start(words, None, Streams::Pipes, Default::default());
    let mut process = process.map_err(|cause| format!("cannot start '{}': {cause}", words[0]))?;
    process.send(input);
    process.close_input();
    let ReadResult::Line { text, .. } = process.read_line(None, cancel) else {
        return Err(process.exit_reason());
    };
    process.wait_for_exit(TIME_TO_EXIT, cancel);
    Ok(text)
}
