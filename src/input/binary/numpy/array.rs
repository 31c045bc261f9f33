//! One array: its header, and its rows as JSON.

use super::element::ElementType;
use crate::input::binary::guard::without_panics;
use crate::input::options::{MAX_RECORD, too_long};
use crate::input::source::store::{OpenStore, Store};
use crate::text::printable;
use npyz::{DType, NpyHeader, Order};
use std::fmt;
use std::io::{self, Read};

/// NumPy itself trusts no longer one.
const MAX_HEADER: u64 = 10_000;
/// The header's parser takes time that doubles with each level. That of a plain array has two.
const MAX_BRACKETS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct ArrayType {
    pub element: ElementType,
    /// The array's shape, without its first axis.
    pub row_shape: Vec<u64>,
}

impl ArrayType {
    pub fn row_len(&self) -> usize {
        let len = self
            .row_shape
            .iter()
            .fold(1, |len: u64, &axis| len.saturating_mul(axis));
        len.try_into().unwrap_or(usize::MAX)
    }

    pub fn row_bytes(&self) -> usize {
        self.row_len().saturating_mul(self.element.size())
    }

    /// The side of the board that a row is.
    pub fn side(&self) -> Option<u64> {
        let side = match self.row_shape[..] {
            [cells] if cells.isqrt().pow(2) == cells => cells.isqrt(),
            [rows, columns] if rows == columns => rows,
            _ => return None,
        };
        ((4..=25).contains(&side) && self.element.is_number()).then_some(side)
    }
}

pub struct Array {
    pub array_type: ArrayType,
    pub rows: u64,
    shape: Vec<u64>,
    store: OpenStore,
    data_start: u64,
    /// In Fortran's order, the file has one element of all rows, then the next. This has each one's
    /// place there, in the order of a row.
    fortran_places: Option<Vec<u64>>,
    /// Some rows, in C's order.
    loaded: Vec<u8>,
}

impl Array {
    /// An array that `is_alone` in its file may be one grid.
    pub fn open(store: &Store, is_alone: bool) -> io::Result<Self> {
        let (header, data_start) = read_header(store)?;
        let element = match header.dtype() {
            DType::Plain(name) => ElementType::new(name)?,
            _ => return Err(structured()),
        };
        let shape = header.shape().to_vec();
        let mut array = Self {
            array_type: ArrayType {
                element,
                row_shape: shape.clone(),
            },
            rows: 1,
            shape,
            store: store.open()?,
            data_start,
            fortran_places: None,
            loaded: Vec::new(),
        };
        let (needed, present) = (
            array.array_type.row_bytes() as u64,
            array.store.length - data_start,
        );
        if needed > present {
            return Err(damaged(&format!(
                "{array} needs more than its {present} bytes"
            )));
        }
        let is_one_row = array.shape.is_empty() || is_alone && array.is_one_grid()?;
        if !is_one_row {
            array.rows = array.array_type.row_shape.remove(0);
        }
        if array.array_type.row_bytes() > MAX_RECORD {
            return Err(io::Error::other(too_long(MAX_RECORD)));
        }
        if header.order() == Order::Fortran {
            array.fortran_places = Some(fortran_places(&array.array_type));
        }
        Ok(array)
    }

    /// Sixteen 4x4 boards have the shape of a 16x16 one, but not its digits.
    fn is_one_grid(&mut self) -> io::Result<bool> {
        match (self.array_type.side(), self.shape.len()) {
            (Some(16), 2) => {
                self.load(0, 1)?;
                let element = &self.array_type.element;
                let mut cells = self.loaded.chunks(element.size());
                Ok(cells.any(|cell| element.digit(cell).is_none_or(|digit| digit > 4)))
            }
            (side, _) => Ok(side.is_some()),
        }
    }

    pub fn has_board_shape(&self) -> bool {
        self.array_type.side().is_some()
    }

    pub fn may_hold_grids(&self) -> bool {
        self.has_board_shape()
            || self.array_type.element.is_text() && self.array_type.row_shape.is_empty()
    }

    pub fn load(&mut self, first: u64, count: usize) -> io::Result<()> {
        let (size, row_bytes) = (self.array_type.element.size(), self.array_type.row_bytes());
        self.loaded.resize(count * row_bytes, 0);
        let Some(places) = &self.fortran_places else {
            return self
                .store
                .bytes
                .read_exact_at(&mut self.loaded, self.data_start + first * row_bytes as u64);
        };
        let mut stripe = vec![0; count * size];
        for (index, place) in places.iter().enumerate() {
            let start = self.data_start + (place * self.rows + first) * size as u64;
            self.store.bytes.read_exact_at(&mut stripe, start)?;
            for (row, element) in self.loaded.chunks_mut(row_bytes).zip(stripe.chunks(size)) {
                row[index * size..][..size].copy_from_slice(element);
            }
        }
        Ok(())
    }

    /// Appends one of the loaded rows. A row of several elements is one flat list, or a string of
    /// digits, which is several times as quick to read.
    pub fn push_row(&self, row: usize, out: &mut Vec<u8>) {
        let ArrayType { element, row_shape } = &self.array_type;
        let row_bytes = self.array_type.row_bytes();
        let row = &self.loaded[row * row_bytes..][..row_bytes];
        if row_shape.is_empty() {
            return element.push_json(row, out);
        }
        let start = out.len();
        if self.array_type.side().is_some_and(|side| side <= 9) {
            out.push(b'"');
            out.extend(
                row.chunks(element.size())
                    .map_while(|cell| Some(b'0' + element.digit(cell)?)),
            );
            if out.len() - start > self.array_type.row_len() {
                return out.push(b'"');
            }
            out.truncate(start);
        }
        out.push(b'[');
        for (place, cell) in row.chunks(element.size()).enumerate() {
            if place > 0 {
                out.push(b',');
            }
            element.push_json(cell, out);
        }
        out.push(b']');
    }
}

impl fmt::Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axes: Vec<_> = self.shape.iter().map(u64::to_string).collect();
        write!(f, "an array of shape ({})", axes.join(", "))
    }
}

/// The header, and its length. npyz would allocate whatever length it claims.
fn read_header(store: &Store) -> io::Result<(NpyHeader, u64)> {
    let mut head = Vec::new();
    store.read_all()?.take(MAX_HEADER).read_to_end(&mut head)?;
    let (start, length) = match *head.get(6..12).unwrap_or_default() {
        [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
        [_, _, a, b, c, d] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => return Err(damaged("it has no header")),
    };
    let end = start + length as usize;
    let text = head
        .get(start..end)
        .ok_or_else(|| damaged("its header is too long"))?;
    if text.iter().filter(|byte| b"([{".contains(byte)).count() > MAX_BRACKETS {
        return Err(structured());
    }
    let header = without_panics(|| NpyHeader::from_reader(&head[..end]));
    Ok((
        header.map_err(|cause| {
            damaged(&printable(
                cause.to_string().lines().next().unwrap_or_default(),
            ))
        })?,
        end as u64,
    ))
}

fn fortran_places(array_type: &ArrayType) -> Vec<u64> {
    let place_of = |mut index: u64| {
        let mut place = 0;
        for axis in array_type.row_shape.iter().rev() {
            place = place * axis + index % axis;
            index /= axis;
        }
        place
    };
    (0..array_type.row_len() as u64).map(place_of).collect()
}

fn structured() -> io::Error {
    io::Error::other("a structured array is not read; save each field as an array of an .npz")
}

fn damaged(cause: &str) -> io::Error {
    io::Error::other(format!("the NumPy file is damaged or cut off ({cause})"))
}
