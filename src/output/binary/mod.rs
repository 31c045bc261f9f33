//! Parquet and NumPy's files. Records come as JSON Lines, and wait in a temporary file until all are
//! there: a column's type depends on all its values, and an array's header has its length.

#[cfg(feature = "parquet")]
mod arrow_schema;
#[cfg(feature = "numpy")]
mod numpy;
mod packing;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(any(feature = "numpy", feature = "parquet"))]
mod rows;
#[cfg(feature = "parquet")]
mod shred;
#[cfg(any(feature = "numpy", feature = "parquet"))]
mod value_type;

pub use packing::Packing;

use crate::input::BinaryFormat;
use std::fs::File;
use std::io::{self, Seek, Write};

pub struct Packer {
    format: BinaryFormat,
    packing: Packing,
    rows: File,
}

impl Packer {
    pub fn new(format: BinaryFormat, packing: Packing) -> io::Result<Self> {
        format.check_is_built()?;
        Ok(Self {
            format,
            packing,
            rows: tempfile::tempfile()?,
        })
    }

    pub fn add(&mut self, lines: &[u8]) -> io::Result<()> {
        self.rows.write_all(lines)
    }

    /// The finished file, from its start.
    pub fn finish(self) -> io::Result<File> {
        let mut packed = tempfile::tempfile()?;
        self.write(&packed)?;
        packed.rewind()?;
        Ok(packed)
    }

    #[cfg_attr(
        not(any(feature = "numpy", feature = "parquet")),
        expect(unused_variables)
    )]
    fn write(&self, out: &File) -> io::Result<()> {
        let (rows, packing) = (&self.rows, &self.packing);
        match self.format {
            #[cfg(feature = "parquet")]
            BinaryFormat::Parquet => parquet::write(rows, &packing.schemas, out),
            #[cfg(feature = "numpy")]
            BinaryFormat::Npy => numpy::write_npy(rows, packing, out),
            #[cfg(feature = "numpy")]
            BinaryFormat::Npz => numpy::write_npz(rows, packing, out),
            #[cfg(not(all(feature = "numpy", feature = "parquet")))]
            _ => unreachable!("it is built"),
        }
    }
}
