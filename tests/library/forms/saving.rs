//! Saves text in every way, with no help from the library.

use std::io::Write;

/// A way to save text.
#[derive(Clone, Copy, Debug)]
pub enum Saving {
    Plain,
    Crlf,
    Cr,
    Utf8WithMark,
    Utf16,
    GzipOfBigEndianUtf16,
    Latin1,
    TwoGzipMembers,
    Zstd,
}

impl Saving {
    pub const ALL: &[Self] = &[
        Self::Plain,
        Self::Crlf,
        Self::Cr,
        Self::Utf8WithMark,
        Self::Utf16,
        Self::GzipOfBigEndianUtf16,
        Self::Latin1,
        Self::TwoGzipMembers,
        Self::Zstd,
    ];

    pub fn save(self, text: &str) -> Vec<u8> {
        match self {
            Self::Plain => text.into(),
            Self::Crlf => text.replace('\n', "\r\n").into(),
            Self::Cr => text.replace('\n', "\r").into(),
            Self::Utf8WithMark => format!("\u{feff}{text}").into(),
            Self::Utf16 => utf16(text, u16::to_le_bytes),
            Self::GzipOfBigEndianUtf16 => gzip(&utf16(text, u16::to_be_bytes)),
            Self::Latin1 => text.chars().map(|c| c as u8).collect(),
            Self::TwoGzipMembers => {
                let halves = text.as_bytes().chunks(text.len() / 2 + 1);
                halves.flat_map(gzip).collect()
            }
            Self::Zstd => zstd::encode_all(text.as_bytes(), 1).unwrap(),
        }
    }
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(to_bytes).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
