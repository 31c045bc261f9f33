//! The rules for any shape. A lane is a box, and a vector is one position within 16 boxes.
//!
//! A *segment* is the cells that a box shares with a row or a column, and stands for the digits
//! that are possible in any of them. Only segments cross lanes, by way of memory.

use crate::grid::Shape;
use fearless_simd::{prelude::*, u32x16};

pub const LANES: usize = 16;
/// The lanes of the most boxes, in whole vectors.
const MAX_LANES: usize = Shape::MAX_SIDE.next_multiple_of(LANES);

/// A vector in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct StoredVector(pub [u32; LANES]);

impl StoredVector {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, v: u32x16<S>) {
        v.store_array(&mut self.0);
    }
}

#[inline(always)]
fn ones_if_zero<S: Simd>(v: u32x16<S>) -> u32x16<S> {
    let zero = u32x16::splat(v.token(), 0);
    v.simd_eq(0).select(!zero, zero)
}

/// A cell is settled if it has one candidate, or none.
#[inline(always)]
pub fn ones_if_settled<S: Simd>(cell: u32x16<S>) -> u32x16<S> {
    ones_if_zero(cell & (cell - 1))
}

#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S, group: usize) -> u32x16<S> {
    u32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
        + (group * LANES) as u32
}

/// The digits that are in any of some sets, and in several.
#[derive(Clone, Copy)]
struct DigitCounts<S: Simd> {
    any: u32x16<S>,
    several: u32x16<S>,
}

impl<S: Simd> DigitCounts<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = u32x16::splat(simd, 0);
        Self {
            any: zero,
            several: zero,
        }
    }

    #[inline(always)]
    fn add(&mut self, digits: u32x16<S>) {
        self.several |= self.any & digits;
        self.any |= digits;
    }
}

/// How rows, or columns, lie in a box and in the lanes.
#[derive(Clone, Copy)]
struct Direction {
    /// The lines that cross a box, and so the boxes that a line crosses.
    lines: usize,
    /// The cells of a segment.
    length: usize,
    /// From the position of a cell to that in the next line, and to the next in its line.
    line_step: usize,
    cell_step: usize,
    /// From the lane of a box to that of the next on its lines.
    lane_step: usize,
    /// For each lane, how many boxes follow it on its lines.
    boxes_ahead: [StoredVector; MAX_LANES / LANES],
}

impl Direction {
    fn both(shape: Shape) -> [Self; 2] {
        let (height, width) = (shape.box_rows(), shape.box_columns());
        let mut rows = Self {
            lines: height,
            length: width,
            line_step: width,
            cell_step: 1,
            lane_step: 1,
            boxes_ahead: Default::default(),
        };
        let mut columns = Self {
            lines: width,
            length: height,
            line_step: 1,
            cell_step: width,
            lane_step: height,
            boxes_ahead: Default::default(),
        };
        for block in 0..shape.side() {
            let (group, lane) = (block / LANES, block % LANES);
            rows.boxes_ahead[group].0[lane] = (height - 1 - block % height) as u32;
            columns.boxes_ahead[group].0[lane] = (width - 1 - block / height) as u32;
        }
        [rows, columns]
    }
}

/// A set of digits for each box. There is a margin on both sides, so that a load from further along
/// or further back moves every box to the lane of a neighbour.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strip([u32; 3 * MAX_LANES]);

impl Strip {
    #[inline(always)]
    fn start_of(group: usize) -> usize {
        MAX_LANES + group * LANES
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, start: usize) -> u32x16<S> {
        u32x16::from_slice(simd, &self.0[start..start + LANES])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, start: usize, v: u32x16<S>) {
        v.store_slice(&mut self.0[start..start + LANES]);
    }
}

/// The segments of one line of every box.
#[derive(Clone, Copy)]
struct LineSegments {
    possible: Strip,
    /// The digits that the segment must hold.
    needed: Strip,
}

/// A segment, narrowed by the other segments of its line.
#[derive(Clone, Copy, Default)]
struct Segment {
    possible: StoredVector,
    needed: StoredVector,
}

pub struct Rules {
    shape: Shape,
    directions: [Direction; 2],
    lines: Vec<LineSegments>,
    segments: Vec<Segment>,
}

impl Rules {
    pub fn new(shape: Shape) -> Self {
        let empty = Strip([0; 3 * MAX_LANES]);
        let line = LineSegments {
            possible: empty,
            needed: empty,
        };
        let most_lines = shape.box_rows().max(shape.box_columns());
        Self {
            shape,
            directions: Direction::both(shape),
            lines: vec![line; most_lines],
            segments: vec![Segment::default(); most_lines],
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Applies the rules until nothing changes, and says whether the board can still be solved.
    /// `cells` has the positions of the first group of 16 boxes, then those of the next. The
    /// lanes beyond the last box hold nothing.
    #[inline(always)]
    pub fn propagate<S: Simd>(&mut self, simd: S, cells: &mut [StoredVector]) -> bool {
        let side = self.shape.side();
        let groups = side.div_ceil(LANES);
        let zero = u32x16::splat(simd, 0);
        // Cells only lose bits, and a box's sum cannot overflow, so an equal sum means no change.
        let mut last_sums = [zero; MAX_LANES / LANES];
        loop {
            let mut faults = [zero; MAX_LANES / LANES];
            let mut changed = zero;
            for group in 0..groups {
                let boxes = &mut cells[group * side..][..side];
                let (sum, fault) = singles(simd, boxes, self.shape.all_digits());
                changed |= sum ^ last_sums[group];
                last_sums[group] = sum;
                faults[group] = fault;
            }
            let is_settled = changed.simd_eq(0).all_true();
            if !is_settled {
                for direction in 0..2 {
                    for group in 0..groups {
                        self.find_segments(simd, direction, group, &cells[group * side..][..side]);
                    }
                    for group in 0..groups {
                        faults[group] |= self.apply_neighbours(simd, direction, group);
                        faults[group] |=
                            self.narrow(simd, direction, &mut cells[group * side..][..side]);
                    }
                }
            }
            let mut fault = zero;
            for group in 0..groups {
                let is_box = lane_numbers(simd, group).simd_lt(side as u32);
                fault |= is_box.select(faults[group], zero);
            }
            if !fault.simd_eq(0).all_true() {
                return false;
            }
            if is_settled {
                return true;
            }
        }
    }

    /// A segment needs the digits that are nowhere else in its box, and all of its digits if it has
    /// only as many as cells.
    #[inline(always)]
    fn find_segments<S: Simd>(
        &mut self,
        simd: S,
        direction: usize,
        group: usize,
        boxes: &[StoredVector],
    ) {
        let direction = &self.directions[direction];
        let lines = &mut self.lines[..direction.lines];
        let start = Strip::start_of(group);
        let mut in_box = DigitCounts::new(simd);
        for line in 0..lines.len() {
            let mut possible = u32x16::splat(simd, 0);
            for cell in 0..direction.length {
                possible |=
                    boxes[line * direction.line_step + cell * direction.cell_step].load(simd);
            }
            in_box.add(possible);
            lines[line].possible.store(start, possible);
        }
        for line in lines {
            let possible = line.possible.load(simd, start);
            let is_tight = possible.count_ones().simd_eq(direction.length as u32);
            let needed = is_tight.select(possible, possible & !in_box.several);
            line.needed.store(start, needed);
        }
    }

    /// A segment loses what another on its line needs, and needs what no other can hold. The result
    /// has bits where a line lacks a digit.
    #[inline(always)]
    fn apply_neighbours<S: Simd>(&mut self, simd: S, direction: usize, group: usize) -> u32x16<S> {
        let direction = &self.directions[direction];
        let start = Strip::start_of(group);
        let boxes_ahead = direction.boxes_ahead[group].load(simd);
        let zero = u32x16::splat(simd, 0);
        let mut on_every_line = !zero;
        for (line, segment) in self.lines[..direction.lines].iter().zip(&mut self.segments) {
            let (mut elsewhere, mut taken) = (zero, zero);
            for distance in 1..direction.lines {
                let wraps = boxes_ahead.simd_lt(distance as u32);
                let ahead = start + distance * direction.lane_step;
                let behind = ahead - direction.lines * direction.lane_step;
                let LineSegments { possible, needed } = line;
                elsewhere |= wraps.select(possible.load(simd, behind), possible.load(simd, ahead));
                taken |= wraps.select(needed.load(simd, behind), needed.load(simd, ahead));
            }
            let possible = line.possible.load(simd, start);
            on_every_line &= possible | elsewhere;
            segment.possible.store(possible & !taken);
            segment
                .needed
                .store(line.needed.load(simd, start) | possible & !elsewhere);
        }
        !on_every_line & self.shape.all_digits()
    }

    /// What a segment needs leaves the rest of its box, and a segment that needs a digit for each
    /// cell has no room for others. The result has bits where the needs cannot be met.
    #[inline(always)]
    fn narrow<S: Simd>(&self, simd: S, direction: usize, boxes: &mut [StoredVector]) -> u32x16<S> {
        let direction = &self.directions[direction];
        let segments = &self.segments[..direction.lines];
        let length = direction.length as u32;
        let mut claimed = DigitCounts::new(simd);
        for segment in segments {
            claimed.add(segment.needed.load(simd));
        }
        let mut fault = claimed.several;
        for line in 0..segments.len() {
            let possible = segments[line].possible.load(simd);
            let needed = segments[line].needed.load(simd);
            let count = needed.count_ones();
            fault |= needed & !possible | count.max(length) ^ length;
            let kept = count
                .simd_eq(length)
                .select(needed, possible & !claimed.any | needed);
            for cell in 0..direction.length {
                let cell = &mut boxes[line * direction.line_step + cell * direction.cell_step];
                cell.store(cell.load(simd) & kept);
            }
        }
        fault
    }
}

/// A cell's last candidate leaves the rest of its box, and a digit with one place in a box takes
/// it. Returns each box's sum, and bits where a cell or a digit has nothing left.
#[inline(always)]
fn singles<S: Simd>(
    simd: S,
    boxes: &mut [StoredVector],
    all_digits: u32,
) -> (u32x16<S>, u32x16<S>) {
    let zero = u32x16::splat(simd, 0);
    let mut digits = DigitCounts::new(simd);
    let mut placed = zero;
    for cell in boxes.iter() {
        let cell = cell.load(simd);
        digits.add(cell);
        placed |= cell & ones_if_settled(cell);
    }
    let (mut sum, mut least) = (zero, !zero);
    for cell in boxes {
        let before = cell.load(simd);
        let left = before & (!placed | ones_if_settled(before));
        let only_here = left & !digits.several;
        let after = only_here.simd_eq(0).select(left, only_here);
        cell.store(after);
        sum += after;
        least = least.min(after);
    }
    (sum, ones_if_zero(least) | digits.any ^ all_digits)
}
