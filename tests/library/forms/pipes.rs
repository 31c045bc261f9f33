//! A pipe gives the records of a file, however its bytes are timed.

use super::writers::{every_form, rows};
use super::{Read, random_puzzles};
use crate::boards::{ESCARGOT, ESCARGOT_SOLVED, rng};
use std::io::{PipeReader, Write};
use std::os::fd::AsRawFd;
use std::thread;
use std::time::Duration;
use sudoku_bench::input::{Input, ReadOptions};

/// Longer than it takes a reader to notice that its pipe has paused.
const PAUSE: Duration = Duration::from_millis(160);

fn input_of(pipe: &PipeReader) -> Input {
    Input::new(format!("/dev/fd/{}", pipe.as_raw_fd()))
}

/// Reads the text from a pipe that pauses at each of `stops`. A pause begins only when the reader has
/// taken all that came before it, so a reader that is late still meets it.
fn read_slowly(text: &str, stops: &[usize]) -> Read {
    let (pipe, mut writer) = std::io::pipe().unwrap();
    thread::scope(|scope| {
        let reader = scope.spawn(|| Read::from(&input_of(&pipe), &ReadOptions::default()));
        let mut sent = 0;
        for &stop in stops {
            writer.write_all(&text.as_bytes()[sent..stop]).unwrap();
            sent = stop;
            while rustix::io::ioctl_fionread(&pipe).unwrap() > 0 && !reader.is_finished() {
                thread::sleep(Duration::from_millis(1));
            }
            thread::sleep(PAUSE);
        }
        writer.write_all(&text.as_bytes()[sent..]).unwrap();
        drop(writer);
        reader.join().unwrap()
    })
}

#[test]
fn every_form_reads_the_same_when_it_is_cut_at_random_places() {
    for seed in 0..4 {
        let mut rng = rng(seed);
        thread::scope(|scope| {
            for form in every_form() {
                let text = form.write(&random_puzzles(seed, 3));
                // Programs mostly pause at the end of a line.
                let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
                let mut stops = vec![rng.index(text.len()), rng.index(text.len())];
                stops.extend(line_ends.get(seed as usize));
                stops.extend(line_ends.get(rng.index(line_ends.len() + 1)));
                stops.sort_unstable();
                scope.spawn(move || {
                    assert_eq!(
                        read_slowly(&text, &stops),
                        Read::of(&text),
                        "{} {stops:?}",
                        form.name
                    );
                });
            }
        });
    }
}

#[test]
fn a_puzzle_before_drawn_grids_does_not_decide_the_form() {
    let grid = rows(ESCARGOT, ".", "").join("\n");
    let text = format!("{ESCARGOT}\n{grid}\n\n{grid}\n");
    let read = read_slowly(&text, &[82, 112]);
    assert_eq!((read.records.len(), &read), (3, &Read::of(&text)));
}

#[test]
fn an_answer_that_later_lines_overturn_is_an_error() {
    let text = format!(
        "{ESCARGOT_SOLVED}\n{}",
        format!("{ESCARGOT},{ESCARGOT_SOLVED}\n").repeat(2)
    );
    let (pipe, mut writer) = std::io::pipe().unwrap();
    writer.write_all(&text.as_bytes()[..82]).unwrap();
    let mut records = input_of(&pipe).open(&ReadOptions::default()).unwrap();
    assert!(records.next().unwrap().unwrap().grid().is_ok());
    writer.write_all(&text.as_bytes()[82..]).unwrap();
    drop(writer);
    let error = records.next().unwrap().unwrap_err().to_string();
    assert!(
        error.contains(":1: this was answered while the pipe paused"),
        "{error}"
    );
}

#[test]
fn a_program_that_waits_gets_an_answer_to_each_record() {
    let json = format!("{{\"puzzle\": \"{ESCARGOT}\"}}\n");
    let grid = rows(ESCARGOT, ".", " ").join("\n") + "\n\n";
    let array = format!("[[{}]]\n", rows(ESCARGOT, "0", ",").join("],["));
    let line = format!("{ESCARGOT}\n");
    for messages in [
        [&line, "hello [\n", "123\n", &line],
        [&json, "{\"puzzle\": \n", &json, &json],
        [
            &format!("id,puzzle\n1,{line}"),
            "2,\n",
            &format!("3,{line}"),
            &format!("4,{line}"),
        ],
        [grid.as_str(); 4],
        [array.as_str(); 4],
        [".1..2..4...2....\n"; 4],
    ] {
        let (pipe, mut writer) = std::io::pipe().unwrap();
        writer.write_all(messages[0].as_bytes()).unwrap();
        let mut records = input_of(&pipe).open(&ReadOptions::default()).unwrap();
        assert!(records.next().unwrap().unwrap().grid().is_ok());
        for message in &messages[1..] {
            writer.write_all(message.as_bytes()).unwrap();
            assert!(records.next().unwrap().is_ok());
        }
        drop(writer);
        assert!(records.next().is_none());
    }
}
