//! Parquet and NumPy's files, which are read as JSON Lines with a line for each row.
//!
//! The text loses no value. What it cannot say of the types is in a [`BinarySchema`], by which the
//! rows can be written in their own types again.

#[cfg(any(feature = "numpy", feature = "parquet"))]
mod guard;
#[cfg(any(feature = "numpy", feature = "parquet"))]
pub mod json;
#[cfg(feature = "numpy")]
pub mod numpy;
#[cfg(feature = "parquet")]
pub mod parquet;

use super::source::compression::Bytes;
use super::source::store::Store;
use super::source::unpack::BinaryFormat;
use std::io;

/// The types of a binary input's columns.
#[derive(Clone)]
pub enum BinarySchema {
    #[cfg(feature = "parquet")]
    Parquet(parquet::FileSchema),
    #[cfg(feature = "numpy")]
    Npy(numpy::ArrayType),
    #[cfg(feature = "numpy")]
    Npz(Vec<(String, numpy::ArrayType)>),
}

impl BinarySchema {
    #[cfg(feature = "parquet")]
    pub fn as_parquet(&self) -> Option<&parquet::FileSchema> {
        match self {
            Self::Parquet(schema) => Some(schema),
            #[cfg(feature = "numpy")]
            _ => None,
        }
    }

    pub fn format(&self) -> BinaryFormat {
        match *self {
            #[cfg(feature = "parquet")]
            Self::Parquet(_) => BinaryFormat::Parquet,
            #[cfg(feature = "numpy")]
            Self::Npy(_) => BinaryFormat::Npy,
            #[cfg(feature = "numpy")]
            Self::Npz(_) => BinaryFormat::Npz,
        }
    }
}

/// The rows of a file as JSON Lines.
#[cfg_attr(
    not(any(feature = "numpy", feature = "parquet")),
    expect(unused_variables)
)]
pub fn rows_of(format: BinaryFormat, store: &Store) -> io::Result<(Bytes, BinarySchema)> {
    format.check_is_built()?;
    match format {
        #[cfg(feature = "parquet")]
        BinaryFormat::Parquet => {
            parquet::rows_of(store).map(|(rows, it)| (rows, BinarySchema::Parquet(it)))
        }
        #[cfg(feature = "numpy")]
        BinaryFormat::Npy => {
            numpy::rows_of_npy(store).map(|(rows, it)| (rows, BinarySchema::Npy(it)))
        }
        #[cfg(feature = "numpy")]
        BinaryFormat::Npz => {
            numpy::rows_of_npz(store).map(|(rows, it)| (rows, BinarySchema::Npz(it)))
        }
        #[cfg(not(all(feature = "numpy", feature = "parquet")))]
        _ => unreachable!("it is built"),
    }
}
