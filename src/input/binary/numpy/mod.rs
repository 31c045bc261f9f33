//! NumPy's files. A row of an `.npy` is a grid, and a row of an `.npz` has a field for each array.

mod array;
mod element;

pub use array::ArrayType;
pub use element::ElementType;

use crate::cancel::Cancel;
use crate::input::source::archive::{Archive, ArchiveKind};
use crate::input::source::compression::Bytes;
use crate::input::source::store::Store;
use crate::input::source::stream::read_of_pieces;
use crate::input::source::tar::TarCache;
use crate::text::{listed, printable};
use array::Array;
use std::io;

/// Each takes an open file.
const MAX_ARRAYS: usize = 256;
/// About so many bytes of the widest array are read at once.
const BATCH_BYTES: usize = 1 << 20;

const GRID_SHAPES: &str = "puzzles have a shape such as (n, 81) or (n, 9, 9)";

pub fn rows_of_npy(store: &Store) -> io::Result<(Bytes, ArrayType)> {
    let array = Array::open(store, true)?;
    if !array.may_hold_grids() {
        return Err(io::Error::other(format!("this is {array}; {GRID_SHAPES}")));
    }
    let array_type = array.array_type.clone();
    Ok((json_lines(vec![(Vec::new(), array)], b"\n"), array_type))
}

/// Arrays of another length than the grids are about the whole set, and are left out.
pub fn rows_of_npz(store: &Store) -> io::Result<(Bytes, Vec<(String, ArrayType)>)> {
    let mut arrays = named_arrays(store)?;
    let described = listed(
        arrays
            .iter()
            .map(|(name, array)| format!("{} is {array}", printable(name))),
    );
    let has_integer_grids = arrays.iter().any(|(_, it)| it.has_board_shape());
    let grids = arrays.iter().filter(|(_, it)| {
        if has_integer_grids {
            it.has_board_shape()
        } else {
            it.may_hold_grids()
        }
    });
    let lengths: Vec<_> = grids.map(|(_, it)| it.rows).collect();
    let Some(&rows) = lengths.first() else {
        return Err(io::Error::other(format!("{described}; {GRID_SHAPES}")));
    };
    if lengths.iter().any(|&length| length != rows) {
        return Err(io::Error::other(format!(
            "its arrays make no table: {described}; name one, as in data.npz/{}.npy",
            printable(&arrays[0].0)
        )));
    }
    arrays.retain(|(_, array)| array.rows == rows);
    let types = arrays
        .iter()
        .map(|(name, it)| (name.clone(), it.array_type.clone()))
        .collect();
    let keyed = arrays
        .into_iter()
        .enumerate()
        .map(|(place, (name, array))| {
            let start = if place == 0 { '{' } else { ',' };
            (
                format!("{start}{}:", serde_json::Value::from(name)).into_bytes(),
                array,
            )
        });
    Ok((json_lines(keyed.collect(), b"}\n"), types))
}

fn named_arrays(store: &Store) -> io::Result<Vec<(String, Array)>> {
    let archive = Archive {
        kind: ArchiveKind::Zip,
        store: store.clone(),
        only: None,
    };
    let mut arrays = Vec::new();
    for entry in archive.entries(&TarCache::default(), &Cancel::default())? {
        let entry = entry?;
        let (Some(name), Some(member)) = (entry.path.strip_suffix(".npy"), entry.file) else {
            continue;
        };
        if arrays.len() == MAX_ARRAYS {
            return Err(io::Error::other(format!(
                "it has more than {MAX_ARRAYS} arrays"
            )));
        }
        let array = member
            .open(&Cancel::default())
            .and_then(Store::copy_of)
            .and_then(|it| Array::open(&it, false));
        let in_member = |cause| io::Error::other(format!("{}: {cause}", printable(name)));
        arrays.push((name.into(), array.map_err(in_member)?));
    }
    Ok(arrays)
}

/// A line has each array's row after that array's text, and then `end`.
fn json_lines(mut arrays: Vec<(Vec<u8>, Array)>, end: &'static [u8]) -> Bytes {
    let widest = arrays.iter().map(|(_, it)| it.array_type.row_bytes()).max();
    let batch = (BATCH_BYTES / widest.unwrap_or(1).max(1)).max(1) as u64;
    let (rows, mut next) = (arrays[0].1.rows, 0);
    read_of_pieces(move |out| {
        let count = batch.min(rows - next) as usize;
        for (_, array) in &mut arrays {
            array.load(next, count)?;
        }
        for row in 0..count {
            for (before, array) in &arrays {
                out.extend_from_slice(before);
                array.push_row(row, out);
            }
            out.extend_from_slice(end);
        }
        next += count as u64;
        Ok(next < rows)
    })
}
