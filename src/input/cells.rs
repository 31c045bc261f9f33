//! Cells as text.

pub fn is_cell(byte: u8) -> bool {
    byte == b'.' || byte.is_ascii_digit()
}

/// Whether an argument that names no file was meant as a puzzle.
pub fn is_typed_puzzle(text: &[u8]) -> bool {
    let cells = text.iter().filter(|&&byte| is_cell(byte)).count();
    cells >= 16 && cells * 10 >= text.len() * 9
}
