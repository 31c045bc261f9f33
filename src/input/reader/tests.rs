use super::block::Block;
use super::buffer::TextBuffer;
use super::single::TextReader;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::input::options::{MAX_RECORD, ReadOptions, too_long};
use crate::input::record::split::BLOCK_RECORDS;
use crate::input::record::testing::PUZZLE;
use crate::input::source::stream::{ByteSource, TextStream, read_of_pieces};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};

fn reader_from(source: ByteSource, cancel: Cancel) -> TextReader {
    let options = ReadOptions {
        cancel,
        ..ReadOptions::default()
    };
    let buffer = TextBuffer::new(TextStream::new(source, &options).unwrap());
    TextReader::new("in", buffer, &options).unwrap()
}

fn reader_of(text: &str) -> TextReader {
    let bytes = Box::new(io::Cursor::new(text.to_owned()));
    reader_from(ByteSource::Direct(bytes), Cancel::default())
}

/// A reader of a pipe that has sent `first`, and the pipe's other end.
fn reader_of_pipe(first: &str, cancel: Cancel) -> (TextReader, Sender<io::Result<Vec<u8>>>) {
    let (sender, pieces) = channel();
    sender.send(Ok(first.into())).unwrap();
    (reader_from(ByteSource::Piped(pieces), cancel), sender)
}

fn next_block(reader: &mut TextReader) -> Block {
    reader.next_block().unwrap().unwrap()
}

fn next_error(reader: &mut TextReader) -> Error {
    reader.next_block().err().unwrap()
}

#[test]
fn blocks_are_full_and_count_on_from_each_other() {
    let mut reader = reader_of(&format!("{PUZZLE}\n").repeat(2 * BLOCK_RECORDS + 5));
    let mut records = 0;
    for length in [BLOCK_RECORDS, BLOCK_RECORDS, 5] {
        let block = next_block(&mut reader);
        assert_eq!(block.len(), length);
        assert_eq!((block.ordinal(0), block.line(0)), (records, records + 1));
        records += length as u64;
    }
    assert!(reader.next_block().unwrap().is_none());
    assert_eq!(reader.reading().records, records);
}

#[test]
fn a_read_may_end_anywhere_in_a_record() {
    let line = format!("{PUZZLE} 7.1\r\n");
    let records = BLOCK_RECORDS + 1;
    for shift in 0..line.len() {
        let mut reader = reader_of(&format!("#{}\n{}", " ".repeat(shift), line.repeat(records)));
        let mut lines = Vec::new();
        while let Some(block) = reader.next_block().unwrap() {
            for index in 0..block.len() {
                assert_eq!(block.text(index), line.trim_end().as_bytes());
                lines.push(block.line(index));
            }
        }
        assert_eq!(lines, Vec::from_iter((2..).take(records)), "shift {shift}");
    }
}

#[test]
fn a_long_preamble_does_not_hide_the_form() {
    let preamble = "# a comment\n".repeat(20_000);
    let reader = reader_of(&format!("{preamble}id,puzzle\n1,{PUZZLE}\n"));
    assert_eq!(reader.reading().form, "CSV, puzzles in column 'puzzle'");
}

#[test]
fn a_refusal_comes_after_the_records_before_it() {
    let mut reader = reader_of(&format!("<opensudoku>\n<game data='{PUZZLE}'/>\n<ga"));
    assert_eq!(next_block(&mut reader).len(), 1);
    assert_eq!(
        next_error(&mut reader).to_string(),
        "in:3: the XML is cut off"
    );
}

#[test]
fn a_record_with_no_end_is_not_held_for_ever() {
    let endless = " ".repeat(3 * MAX_RECORD);
    let mut reader = reader_of(&format!("<opensudoku><game {endless}"));
    assert!(
        next_error(&mut reader)
            .to_string()
            .ends_with(&too_long(MAX_RECORD))
    );
}

#[test]
fn a_pipe_that_pauses_gets_its_records_read() {
    let (start, end) = PUZZLE.split_at(40);
    let (mut reader, pipe) = reader_of_pipe(&format!("{PUZZLE}\n{start}"), Cancel::default());
    assert_eq!(next_block(&mut reader).len(), 1);
    pipe.send(Ok(end.into())).unwrap();
    drop(pipe);
    assert_eq!(next_block(&mut reader).text(0), PUZZLE.as_bytes());
    assert!(reader.next_block().unwrap().is_none());
}

#[test]
fn a_failure_keeps_the_whole_records_and_drops_the_unfinished_one() {
    let (mut reader, pipe) = reader_of_pipe(&format!("{PUZZLE}\n1..."), Cancel::default());
    pipe.send(Err(io::Error::other("broken"))).unwrap();
    assert_eq!(next_block(&mut reader).len(), 1);
    assert_eq!(next_error(&mut reader).to_string(), "in:2: broken");
    assert!(reader.next_block().unwrap().is_none());
}

#[test]
fn cancelling_ends_the_wait_for_a_pipe() {
    let flag = Arc::new(AtomicBool::new(false));
    let cancel = Cancel::on(Arc::clone(&flag));
    let (mut reader, _open_pipe) = reader_of_pipe(&format!("{PUZZLE}\n"), cancel);
    assert_eq!(next_block(&mut reader).len(), 1);
    flag.store(true, Ordering::Relaxed);
    assert!(reader.next_block().unwrap().is_none());
}

#[test]
fn cancelling_ends_a_stretch_without_records() {
    let flag = Arc::new(AtomicBool::new(false));
    let prose = read_of_pieces(|text| {
        text.extend(b"Words and more words.\n".repeat(100));
        Ok(true)
    });
    let mut reader = reader_from(ByteSource::Direct(prose), Cancel::on(Arc::clone(&flag)));
    flag.store(true, Ordering::Relaxed);
    assert!(reader.next_block().unwrap().is_none());
}
