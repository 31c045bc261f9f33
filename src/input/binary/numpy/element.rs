//! One element of an array, as bytes and as JSON.

use crate::input::binary::json::{float_of, push_float, push_value, text_of};
use npyz::{Endianness, TypeChar, TypeStr};
use std::io;

#[derive(Clone, Debug, PartialEq)]
pub struct ElementType {
    pub name: TypeStr,
    kind: Kind,
    size: usize,
    is_big_endian: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Bool,
    /// Times are counts of their unit.
    Signed,
    Unsigned,
    Float,
    Ascii,
    Unicode,
}

impl ElementType {
    pub fn new(name: TypeStr) -> io::Result<Self> {
        let size = name.num_bytes().unwrap_or(0);
        let kind = match (name.type_char(), size) {
            (TypeChar::Object, _) => {
                return Err(io::Error::other(
                    "this array holds pickled objects, which could run code and are not read; save it with an integer dtype",
                ));
            }
            (TypeChar::Bool, 1) => Kind::Bool,
            (TypeChar::Int | TypeChar::DateTime | TypeChar::TimeDelta, 1..=8) => Kind::Signed,
            (TypeChar::Uint, 1..=8) => Kind::Unsigned,
            (TypeChar::Float, 4 | 8) => Kind::Float,
            (TypeChar::ByteStr, 1..) => Kind::Ascii,
            (TypeChar::UnicodeStr, 1..) => Kind::Unicode,
            _ => {
                return Err(io::Error::other(format!(
                    "the dtype {name} is not read; save it with an integer dtype"
                )));
            }
        };
        Ok(Self {
            is_big_endian: name.endianness() == Endianness::Big,
            name,
            kind,
            size,
        })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Signed | Kind::Unsigned | Kind::Float)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Ascii | Kind::Unicode)
    }

    #[inline]
    fn bits(&self, bytes: &[u8]) -> u64 {
        let shift_in = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        match self.is_big_endian {
            true => bytes.iter().fold(0, shift_in),
            false => bytes.iter().rev().fold(0, shift_in),
        }
    }

    fn push_bits(&self, bits: u64, size: usize, out: &mut Vec<u8>) {
        match self.is_big_endian {
            true => out.extend_from_slice(&bits.to_be_bytes()[8 - size..]),
            false => out.extend_from_slice(&bits.to_le_bytes()[..size]),
        }
    }

    /// The number, if it is one from 0 to 9.
    #[inline]
    pub fn digit(&self, bytes: &[u8]) -> Option<u8> {
        let bits = self.bits(bytes);
        let float = match (self.kind, self.size) {
            (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
            (Kind::Float, _) => f64::from_bits(bits),
            _ => return (bits <= 9).then_some(bits as u8),
        };
        (f64::from(float as u8) == float && float <= 9.0).then_some(float as u8)
    }

    pub fn push_json(&self, bytes: &[u8], out: &mut Vec<u8>) {
        let bits = || self.bits(bytes);
        match self.kind {
            Kind::Bool => push_value(out, &(bits() != 0)),
            Kind::Unsigned => push_value(out, &bits()),
            Kind::Signed => {
                let unused = 64 - 8 * self.size;
                push_value(out, &((bits() << unused).cast_signed() >> unused));
            }
            Kind::Float if self.size == 4 => push_float(out, f32::from_bits(bits() as u32)),
            Kind::Float => push_float(out, f64::from_bits(bits())),
            Kind::Ascii => push_value(out, String::from_utf8_lossy(bytes).trim_end_matches('\0')),
            Kind::Unicode => {
                let signs = bytes
                    .chunks(4)
                    .map(|sign| char::from_u32(self.bits(sign) as u32));
                let text: String = signs
                    .map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER))
                    .collect();
                push_value(out, text.trim_end_matches('\0'));
            }
        }
    }

    /// For a type of numbers, all of which hold the digits of any board.
    #[inline]
    pub fn push_digit(&self, digit: u8, out: &mut Vec<u8>) {
        let bits = match (self.kind, self.size) {
            (Kind::Float, 4) => f32::from(digit).to_bits().into(),
            (Kind::Float, _) => f64::from(digit).to_bits(),
            _ => digit.into(),
        };
        self.push_bits(bits, self.size, out);
    }

    /// Appends the element that some JSON stands for. `None` if it is none of this type.
    pub fn push_bytes(&self, json: &str, out: &mut Vec<u8>) -> Option<()> {
        let bits = match self.kind {
            Kind::Bool => json.parse::<bool>().ok()?.into(),
            Kind::Unsigned => json
                .parse::<u64>()
                .ok()
                .filter(|it| it.leading_zeros() as usize >= 64 - 8 * self.size)?,
            Kind::Signed => json
                .parse::<i64>()
                .ok()
                .filter(|it| matches!(it >> (8 * self.size - 1), 0 | -1))?
                .cast_unsigned(),
            Kind::Float if json == "null" => return self.push_bytes("\"NaN\"", out),
            Kind::Float if self.size == 4 => float_of::<f32>(json)?.to_bits().into(),
            Kind::Float => float_of::<f64>(json)?.to_bits(),
            Kind::Ascii | Kind::Unicode => return self.push_text(&text_of(json), out),
        };
        self.push_bits(bits, self.size, out);
        Some(())
    }

    fn push_text(&self, text: &str, out: &mut Vec<u8>) -> Option<()> {
        let end = out.len() + self.size;
        match self.kind {
            Kind::Ascii => out.extend_from_slice(text.as_bytes()),
            _ => text
                .chars()
                .for_each(|sign| self.push_bits(sign.into(), 4, out)),
        }
        if out.len() > end {
            return None;
        }
        out.resize(end, 0);
        Some(())
    }
}
