//! Rows that have a wall between their boxes, and a space for each blank.
//!
//! ```text
//! | 5 3   |   7   |       |
//! ```

use crate::grid::notation::Notation;

/// The cells of such a row. Only their places can show which they are, so every box must have the
/// same width, and every sign must stand where a cell does.
pub fn boxed_row(line: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let columns = notation.shape().box_columns();
    let stacks = notation.side() / columns;
    let is_wall = |byte: &u8| *byte == b'|' || !byte.is_ascii();
    // A wall that is drawn with a character beyond ASCII takes several bytes.
    let parts = line.chunk_by(|one, next| is_wall(one) == is_wall(next));
    let mut boxes: Vec<_> = parts.filter(|part| !is_wall(&part[0])).collect();
    let trimmed = line.trim_ascii();
    if trimmed.first().is_some_and(is_wall) && trimmed.last().is_some_and(is_wall) {
        let indent = usize::from(!line.first().is_some_and(is_wall));
        let padding = usize::from(!line.last().is_some_and(is_wall));
        let inner = &boxes[indent..boxes.len() - padding];
        // Without outer walls, those spaces are empty boxes.
        if inner.len() == stacks {
            boxes = inner.to_vec();
        }
    }
    if line.last().is_some_and(is_wall) && boxes.len() + 1 == stacks {
        boxes.push(b"");
    }
    if boxes.len() != stacks || stacks < 2 {
        return None;
    }
    // A sign that fits both with a margin and without one is the same cell in both.
    [1, 0]
        .into_iter()
        .find_map(|margin| cells_of(&boxes, margin, notation))
}

/// `margin` is the number of spaces between a wall and the nearest cell.
fn cells_of(boxes: &[&[u8]], margin: usize, notation: &Notation) -> Option<Vec<u8>> {
    let (columns, stacks) = (notation.shape().box_columns(), boxes.len());
    let width = boxes[(stacks - 1) / 2].len();
    let pitch = (1..=4).find(|pitch| (columns - 1) * pitch + 1 + 2 * margin == width)?;
    let mut cells = vec![0; notation.side()];
    for (stack, signs) in boxes.iter().enumerate() {
        // The outermost boxes may have lost their margins, and the last its trailing spaces.
        let shift = width.checked_sub(signs.len())?;
        let shift = match stack {
            0 if shift <= margin => shift,
            _ if shift == 0 || stack + 1 == stacks => 0,
            _ => return None,
        };
        for (at, &sign) in signs.iter().enumerate().filter(|(_, sign)| **sign != b' ') {
            let place = (at + shift).checked_sub(margin)?;
            let column = Some(place / pitch).filter(|&it| it < columns && place % pitch == 0)?;
            cells[stack * columns + column] = notation.cell(sign).filter(|&digit| digit > 0)?;
        }
    }
    Some(cells)
}
