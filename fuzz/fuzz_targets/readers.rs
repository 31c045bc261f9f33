//! Any bytes, in the detected form and in one forced form, give records in line order or an error.
#![no_main]

use sudoku_bench::input::{Format, Input, ReadOptions, Reader};

fn read(bytes: &[u8], options: &ReadOptions) {
    let Ok(mut reader) = Reader::open(&Input::from_bytes("fuzz", bytes), options) else { return };
    let mut last_line = 1;
    // A few compressed bytes can unpack to any amount, so only the first blocks are read.
    for block in std::iter::from_fn(|| reader.next_block().ok()?).take(8) {
        for index in 0..block.len() {
            assert!(block.line(index) >= last_line);
            last_line = block.line(index);
            assert!(block.decode(index).map_or_else(
                |cause| !cause.is_empty(),
                |record| record.grid.digits().iter().all(|&d| d <= 9)
            ));
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes, &ReadOptions::default());
    let (format, _) = Format::NAMES[bytes.len() % Format::NAMES.len()];
    let column = bytes.len().is_multiple_of(3).then(|| "2".to_owned());
    let options = ReadOptions { format, column, ..ReadOptions::default() };
    // Now and then the text is repeated, so that records cross the ends of reads.
    let copies = if bytes.len() % 256 == 77 { 200_000 / bytes.len() } else { 1 };
    read(&bytes.repeat(copies), &options);
});
