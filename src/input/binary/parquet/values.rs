//! The values of one flat column, and each of them as JSON.

use crate::input::binary::json::{float_of, push_float, push_value, text_of};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type as Physical};
use parquet::column::reader::ColumnReader;
use parquet::column::writer::ColumnWriter;
use parquet::data_type::{ByteArray, FixedLenByteArray, Int96};
use parquet::errors::Result;
use parquet::schema::types::Type;
use std::time::{Duration, UNIX_EPOCH};

const NS_IN_A_DAY: i128 = 86_400_000_000_000;
/// The dates that can be written have four digits.
const DAYS_WITH_DATES: i128 = 2_932_897;

/// What a column's values mean.
#[derive(Clone, Copy)]
pub struct Leaf {
    meaning: Meaning,
    /// In bytes, where that is fixed.
    size: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// Bytes that are not marked as text are written as the signs of their numbers, so ASCII reads as it is.
    Plain,
    Text,
    Unsigned,
    Decimal {
        scale: usize,
    },
    /// One before 1970 is written as its number.
    Instant {
        unit_ns: i128,
        is_utc: bool,
    },
}

impl Leaf {
    pub fn of(field: &Type) -> Self {
        use ConvertedType as Old;
        let info = field.get_basic_info();
        let size = match (field, info.converted_type()) {
            (_, Old::INT_8 | Old::UINT_8) => 1,
            (_, Old::INT_16 | Old::UINT_16) => 2,
            (
                Type::PrimitiveType {
                    physical_type: Physical::INT32,
                    ..
                },
                _,
            ) => 4,
            (
                Type::PrimitiveType {
                    physical_type: Physical::FIXED_LEN_BYTE_ARRAY,
                    type_length,
                    ..
                },
                _,
            ) => *type_length as usize,
            _ => 8,
        };
        let meaning = match (info.logical_type_ref(), info.converted_type()) {
            (Some(LogicalType::Timestamp(it)), _) => Meaning::Instant {
                unit_ns: match it.unit {
                    TimeUnit::MILLIS => 1_000_000,
                    TimeUnit::MICROS => 1000,
                    TimeUnit::NANOS => 1,
                },
                is_utc: it.is_adjusted_to_u_t_c,
            },
            (_, Old::DATE) => Meaning::Instant {
                unit_ns: NS_IN_A_DAY,
                is_utc: false,
            },
            (_, Old::UTF8 | Old::ENUM | Old::JSON) => Meaning::Text,
            (_, Old::UINT_8 | Old::UINT_16 | Old::UINT_32 | Old::UINT_64) => Meaning::Unsigned,
            (_, Old::DECIMAL)
                if size <= 16 && field.get_physical_type() != Physical::BYTE_ARRAY =>
            {
                Meaning::Decimal {
                    scale: field.get_scale() as usize,
                }
            }
            _ => Meaning::Plain,
        };
        Self { meaning, size }
    }

    /// `bits` is the size of the type that it is stored as.
    fn push_integer(self, stored: i128, bits: u32, out: &mut Vec<u8>) {
        match self.meaning {
            Meaning::Unsigned => push_value(out, &((stored & ((1 << bits) - 1)) as u64)),
            Meaning::Decimal { scale: scale @ 1.. } => {
                let digits = format!("{:01$}", stored.unsigned_abs(), scale + 1);
                let (whole, fraction) = digits.split_at(digits.len() - scale);
                out.extend(
                    format!("{}{whole}.{fraction}", if stored < 0 { "-" } else { "" }).bytes(),
                );
            }
            Meaning::Instant { unit_ns, is_utc }
                if (0..DAYS_WITH_DATES * NS_IN_A_DAY).contains(&(stored * unit_ns)) =>
            {
                let since = Duration::from_nanos_u128((stored * unit_ns).cast_unsigned());
                let text = humantime::format_rfc3339(UNIX_EPOCH + since).to_string();
                let shown = if unit_ns == NS_IN_A_DAY {
                    &text[.."2000-01-01".len()]
                } else if is_utc {
                    &text
                } else {
                    text.trim_end_matches('Z')
                };
                push_value(out, shown);
            }
            _ => out.extend_from_slice(itoa::Buffer::new().format(stored).as_bytes()),
        }
    }

    /// Its lowest bits are what is stored.
    fn integer_of(self, json: &str) -> Option<i128> {
        let value: i128 = match self.meaning {
            Meaning::Decimal { scale } => {
                let (whole, fraction) = json.split_once('.').unwrap_or((json, ""));
                (fraction.len() <= scale)
                    .then(|| format!("{whole}{fraction:0<scale$}"))?
                    .parse()
                    .ok()?
            }
            Meaning::Instant { unit_ns, .. } if json.starts_with('"') => {
                let midnight = if unit_ns == NS_IN_A_DAY {
                    "T00:00:00"
                } else {
                    ""
                };
                let instant =
                    humantime::parse_rfc3339_weak(&format!("{}{midnight}", text_of(json))).ok()?;
                instant
                    .duration_since(UNIX_EPOCH)
                    .ok()?
                    .as_nanos()
                    .cast_signed()
                    / unit_ns
            }
            _ => json.parse().ok()?,
        };
        let beyond = value >> (8 * self.size).checked_sub(1)?;
        let fits = if self.meaning == Meaning::Unsigned {
            matches!(beyond, 0 | 1)
        } else {
            matches!(beyond, 0 | -1)
        };
        fits.then_some(value)
    }

    fn push_bytes(self, bytes: &[u8], out: &mut Vec<u8>) -> Option<()> {
        match self.meaning {
            Meaning::Text => push_value(out, str::from_utf8(bytes).ok()?),
            Meaning::Decimal { .. } => {
                let sign = i128::from(bytes.first()?.cast_signed() >> 7);
                self.push_integer(
                    bytes
                        .iter()
                        .fold(sign, |sum, &byte| sum << 8 | i128::from(byte)),
                    0,
                    out,
                );
            }
            _ => push_value(
                out,
                &bytes
                    .iter()
                    .map(|&byte| char::from(byte))
                    .collect::<String>(),
            ),
        }
        Some(())
    }

    fn bytes_of(self, json: &str) -> Option<Vec<u8>> {
        let text = text_of(json);
        match self.meaning {
            Meaning::Text => Some(text.into_owned().into()),
            Meaning::Decimal { .. } => {
                Some(self.integer_of(json)?.to_be_bytes()[16 - self.size..].into())
            }
            _ => text.chars().map(|sign| u8::try_from(sign).ok()).collect(),
        }
    }
}

pub enum Values {
    Bool(Vec<bool>),
    Int32(Vec<i32>),
    Int64(Vec<i64>),
    Int96(Vec<Int96>),
    Float(Vec<f32>),
    Double(Vec<f64>),
    Bytes(Vec<ByteArray>),
    FixedBytes(Vec<FixedLenByteArray>),
}

impl Values {
    pub fn new(physical: Physical) -> Self {
        match physical {
            Physical::BOOLEAN => Self::Bool(Vec::new()),
            Physical::INT32 => Self::Int32(Vec::new()),
            Physical::INT64 => Self::Int64(Vec::new()),
            Physical::INT96 => Self::Int96(Vec::new()),
            Physical::FLOAT => Self::Float(Vec::new()),
            Physical::DOUBLE => Self::Double(Vec::new()),
            Physical::BYTE_ARRAY => Self::Bytes(Vec::new()),
            Physical::FIXED_LEN_BYTE_ARRAY => Self::FixedBytes(Vec::new()),
        }
    }

    /// `None` if there is no such value, or it is text that is not UTF-8.
    pub fn push_json(&self, index: usize, leaf: Leaf, out: &mut Vec<u8>) -> Option<()> {
        match self {
            Self::Bool(all) => push_value(out, all.get(index)?),
            Self::Int32(all) => leaf.push_integer((*all.get(index)?).into(), 32, out),
            Self::Int64(all) => leaf.push_integer((*all.get(index)?).into(), 64, out),
            Self::Int96(all) => push_value(out, all.get(index)?.data()),
            Self::Float(all) => push_float(out, *all.get(index)?),
            Self::Double(all) => push_float(out, *all.get(index)?),
            Self::Bytes(all) => leaf.push_bytes(all.get(index)?.data(), out)?,
            Self::FixedBytes(all) => leaf.push_bytes(all.get(index)?.data(), out)?,
        }
        Some(())
    }

    /// Adds the value that some JSON stands for. `None` if it is none of this type.
    pub fn add(&mut self, json: &str, leaf: Leaf) -> Option<()> {
        match self {
            Self::Bool(all) => all.push(json.parse().ok()?),
            Self::Int32(all) => all.push(leaf.integer_of(json)? as i32),
            Self::Int64(all) => all.push(leaf.integer_of(json)? as i64),
            Self::Int96(all) => {
                all.push(Vec::from(serde_json::from_str::<[u32; 3]>(json).ok()?).into())
            }
            Self::Float(all) => all.push(float_of(json)?),
            Self::Double(all) => all.push(float_of(json)?),
            Self::Bytes(all) => all.push(leaf.bytes_of(json)?.into()),
            Self::FixedBytes(all) => all.push(
                leaf.bytes_of(json)
                    .filter(|it| it.len() == leaf.size)?
                    .into(),
            ),
        }
        Some(())
    }

    pub fn clear(&mut self) {
        match self {
            Self::Bool(all) => all.clear(),
            Self::Int32(all) => all.clear(),
            Self::Int64(all) => all.clear(),
            Self::Int96(all) => all.clear(),
            Self::Float(all) => all.clear(),
            Self::Double(all) => all.clear(),
            Self::Bytes(all) => all.clear(),
            Self::FixedBytes(all) => all.clear(),
        }
    }

    /// Appends up to so many rows from a reader of the same type, and returns their number.
    pub fn read(
        &mut self,
        reader: &mut ColumnReader,
        rows: usize,
        definitions: &mut Vec<i16>,
        repetitions: &mut Vec<i16>,
    ) -> Result<usize> {
        use ColumnReader as R;
        let (definitions, repetitions) = (Some(definitions), Some(repetitions));
        let counts = match (self, reader) {
            (Self::Bool(all), R::BoolColumnReader(it)) => {
                it.read_records(rows, definitions, repetitions, all)
            }
            (Self::Int32(all), R::Int32ColumnReader(it)) => {
                it.read_records(rows, definitions, repetitions, all)
            }
            (Self::Int64(all), R::Int64ColumnReader(it)) => {
                it.read_records(rows, definitions, repetitions, all)
            }
            (Self::Int96(all), R::Int96ColumnReader(it)) => {
                it.read_records(rows, definitions, repetitions, all)
            }
            (Self::Float(all), R::FloatColumnReader(it)) => {
                it.read_records(rows, definitions, repetitions, all)
            }
            (Self::Double(all), R::DoubleColumnReader(it)) => {
                it.read_records(rows, definitions, repetitions, all)
            }
            (Self::Bytes(all), R::ByteArrayColumnReader(it)) => {
                it.read_records(rows, definitions, repetitions, all)
            }
            (Self::FixedBytes(all), R::FixedLenByteArrayColumnReader(it)) => {
                it.read_records(rows, definitions, repetitions, all)
            }
            _ => unreachable!("both were made for one column"),
        };
        counts.map(|(rows, _, _)| rows)
    }

    /// Gives all to a writer of the same type.
    pub fn write(
        &self,
        writer: &mut ColumnWriter<'_>,
        definitions: &[i16],
        repetitions: &[i16],
    ) -> Result<usize> {
        use ColumnWriter as W;
        let (definitions, repetitions) = (Some(definitions), Some(repetitions));
        match (self, writer) {
            (Self::Bool(all), W::BoolColumnWriter(it)) => {
                it.write_batch(all, definitions, repetitions)
            }
            (Self::Int32(all), W::Int32ColumnWriter(it)) => {
                it.write_batch(all, definitions, repetitions)
            }
            (Self::Int64(all), W::Int64ColumnWriter(it)) => {
                it.write_batch(all, definitions, repetitions)
            }
            (Self::Int96(all), W::Int96ColumnWriter(it)) => {
                it.write_batch(all, definitions, repetitions)
            }
            (Self::Float(all), W::FloatColumnWriter(it)) => {
                it.write_batch(all, definitions, repetitions)
            }
            (Self::Double(all), W::DoubleColumnWriter(it)) => {
                it.write_batch(all, definitions, repetitions)
            }
            (Self::Bytes(all), W::ByteArrayColumnWriter(it)) => {
                it.write_batch(all, definitions, repetitions)
            }
            (Self::FixedBytes(all), W::FixedLenByteArrayColumnWriter(it)) => {
                it.write_batch(all, definitions, repetitions)
            }
            _ => unreachable!("both were made for one column"),
        }
    }
}
