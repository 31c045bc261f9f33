//! Which boxes share a band or a stack.

/// The index of a box. As an enum it needs no bounds check.
#[derive(Clone, Copy)]
pub enum BoxIndex {
    B0,
    B1,
    B2,
    B3,
    B4,
    B5,
    B6,
    B7,
    B8,
}

use BoxIndex::*;

/// The other two boxes of a box's band, and of its stack.
#[derive(Clone, Copy)]
pub struct Neighbours {
    pub band: [BoxIndex; 2],
    pub stack: [BoxIndex; 2],
}

pub static NEIGHBOURS: [Neighbours; 9] = [
    neighbours([B1, B2], [B3, B6]),
    neighbours([B2, B0], [B4, B7]),
    neighbours([B0, B1], [B5, B8]),
    neighbours([B4, B5], [B6, B0]),
    neighbours([B5, B3], [B7, B1]),
    neighbours([B3, B4], [B8, B2]),
    neighbours([B7, B8], [B0, B3]),
    neighbours([B8, B6], [B1, B4]),
    neighbours([B6, B7], [B2, B5]),
];

/// Each three in this order share no band or stack, so the CPU can overlap them.
pub static SWEEP_ORDER: [BoxIndex; 9] = [B0, B4, B8, B1, B5, B6, B2, B3, B7];

const fn neighbours(band: [BoxIndex; 2], stack: [BoxIndex; 2]) -> Neighbours {
    Neighbours { band, stack }
}
