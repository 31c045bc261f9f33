//! The rules, checked with vectors: every puzzle and every solution passes through here.
//!
//! A vector holds one row, with a cell in each of its first nine bytes. A byte has room for one bit
//! for each of eight digits, so the nines get a second half. No solver shares this code.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32};

const BIT_OF_1_TO_8: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
const BIT_OF_9: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

/// The bytes that speak for a whole row, for the three boxes, and for the nine columns.
const ROW_BYTE: u64 = 0b1;
const BOX_BYTES: u64 = 0b100_1001;
const COLUMN_BYTES: u64 = 0x1ff;

pub fn has_clash(cells: &[u8; 81]) -> bool {
    dispatch!(Level::new(), simd => has_clash_with(simd, cells))
}

pub fn solves(solution: &[u8; 81], puzzle: &[u8; 81]) -> bool {
    dispatch!(Level::new(), simd => solves_with(simd, solution, puzzle))
}

/// The same as [`solves`], inside a loop that is already compiled for an instruction set.
#[inline(always)]
pub fn solves_with<S: Simd>(simd: S, solution: &[u8; 81], puzzle: &[u8; 81]) -> bool {
    fills(solution, puzzle) & units_are_whole(simd, solution)
}

#[inline(always)]
fn row_digits<S: Simd>(simd: S, cells: &[u8; 81], row: usize) -> u8x16<S> {
    match row {
        // The last row is read from further left, so that the load stays inside the grid.
        8 => u8x16::from_slice(simd, &cells[65..]).shift_elements_left::<7>(0),
        _ => u8x16::from_slice(simd, &cells[row * 9..row * 9 + 16]),
    }
}

/// The union of three sets, and what is in more than one of them.
#[inline(always)]
fn overlay<S: Simd>([a, b, c]: [u8x32<S>; 3]) -> (u8x32<S>, u8x32<S>) {
    (a | b | c, a & b | (a | b) & c)
}

/// Overlays each byte with those `NEAR` and `FAR` places after it.
#[inline(always)]
fn overlay_along<S: Simd, const NEAR: usize, const FAR: usize>(
    v: u8x32<S>,
) -> (u8x32<S>, u8x32<S>) {
    overlay([
        v,
        v.slide_within_blocks::<NEAR>(0),
        v.slide_within_blocks::<FAR>(0),
    ])
}

/// The same as [`has_clash`], inside a loop that is already compiled for an instruction set.
#[inline(always)]
pub fn has_clash_with<S: Simd>(simd: S, cells: &[u8; 81]) -> bool {
    let bits = u8x16::load_array(simd, BIT_OF_1_TO_8).combine(u8x16::load_array(simd, BIT_OF_9));
    let zero = u8x32::splat(simd, 0);
    let (mut in_row, mut in_box, mut bands) = (zero, zero, [zero; 3]);
    for (band, columns) in bands.iter_mut().enumerate() {
        let (mut rows, mut triads) = ([zero; 3], [zero; 3]);
        for i in 0..3 {
            rows[i] = bits.swizzle_dyn_within_blocks(u8x32::block_splat(row_digits(
                simd,
                cells,
                band * 3 + i,
            )));
            let (triad, twice) = overlay_along::<S, 1, 2>(rows[i]);
            in_box |= twice;
            in_row |= overlay_along::<S, 3, 6>(triad).1;
            triads[i] = triad;
        }
        in_box |= overlay(triads).1;
        // Two equal digits in one column of a band share a box, and were seen above.
        *columns = overlay(rows).0;
    }
    let set = |v: u8x32<S>| !v.simd_eq(0).to_bitmask();
    let both_halves = |bytes: u64| bytes << 16 | bytes;
    set(in_row) & both_halves(ROW_BYTE)
        | set(in_box) & both_halves(BOX_BYTES)
        | set(overlay(bands).1) & both_halves(COLUMN_BYTES)
        != 0
}

/// Whether every cell has a digit, and every given is kept. It has no branch for each cell, so
/// that it is vectorised.
#[inline(always)]
fn fills(solution: &[u8; 81], puzzle: &[u8; 81]) -> bool {
    let mut bad = 0;
    for (&digit, &given) in solution.iter().zip(puzzle) {
        bad |=
            u8::from(digit.wrapping_sub(1) > 8) | u8::from(given != 0) & u8::from(given != digit);
    }
    bad == 0
}

/// If nine filled cells hold each of 1 to 8 an odd number of times, they hold each once, and a 9.
#[inline(always)]
fn units_are_whole<S: Simd>(simd: S, cells: &[u8; 81]) -> bool {
    let (zero, all) = (u8x16::splat(simd, 0), u8x16::splat(simd, 0xff));
    let (mut rows, mut boxes, mut columns) = (all, all, zero);
    for band in 0..3 {
        let mut band_boxes = zero;
        for i in 0..3 {
            let row = u8x16::load_array(simd, BIT_OF_1_TO_8).swizzle_dyn_within_blocks(row_digits(
                simd,
                cells,
                band * 3 + i,
            ));
            let triad = row ^ row.shift_elements_left::<1>(0) ^ row.shift_elements_left::<2>(0);
            rows &= triad ^ triad.shift_elements_left::<3>(0) ^ triad.shift_elements_left::<6>(0);
            band_boxes ^= triad;
            columns ^= row;
        }
        boxes &= band_boxes;
    }
    let short = |v: u8x16<S>| !v.simd_eq(all).to_bitmask();
    short(rows) & ROW_BYTE | short(boxes) & BOX_BYTES | short(columns) & COLUMN_BYTES == 0
}

#[cfg(test)]
mod tests {
    use crate::grid::any_grid::AnyGrid;
    use crate::grid::nine::Grid;
    use crate::grid::units::Unit;
    use crate::rng::{Purpose, Rng};

    const SOLVED: &str =
        "162857493534129678789643521475312986913586742628794135356478219241935867897261354";

    #[test]
    fn every_pair_of_cells_clashes_exactly_when_they_are_peers() {
        for a in 0..81 {
            for (b, digit) in (0..a).flat_map(|b| (1..=9).map(move |digit| (b, digit))) {
                let mut cells = [0; 81];
                (cells[a], cells[b]) = (digit, digit);
                assert_eq!(
                    super::has_clash(&cells),
                    Unit::of(a).iter().any(|unit| Unit::of(b).contains(unit)),
                    "{a} {b} {digit}"
                );
            }
        }
    }

    #[test]
    fn damaged_solutions_agree_with_the_plain_definition() {
        let solved: Grid = SOLVED.parse().unwrap();
        let mut valid = 0;
        for case in 0..20_000 {
            let (mut rng, mut grid) = (Rng::new(0, Purpose::Shuffle, case), solved);
            let (a, b) = (rng.index(9), rng.index(9));
            match case % 4 {
                0 => grid.0[rng.index(81)] = rng.below(10) as u8,
                1 => grid.0.swap(rng.index(81), rng.index(81)),
                2 => (0..9).for_each(|i| grid.0.swap(a * 9 + i, b * 9 + i)),
                _ => (0..9).for_each(|i| grid.0.swap(i * 9 + a, i * 9 + b)),
            }
            let expected = grid.clues() == 81 && grid.conflicts().next().is_none();
            assert_eq!(grid.solves(&Grid::EMPTY), expected, "{grid}");
            assert_eq!(grid.solves(&solved), grid == solved, "{grid}");
            let flaw = AnyGrid::from(grid).flaw(&solved.into());
            assert_eq!(flaw.is_none(), grid == solved, "{grid}");
            valid += u32::from(expected);
        }
        assert!((1000..19_000).contains(&valid));
    }
}
