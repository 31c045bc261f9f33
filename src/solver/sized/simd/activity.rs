//! How both layouts choose their guesses: at the cell with the most activity for its candidates.
//!
//! A cell's activity says how often it was settled on the way to recent dead ends. Such cells are
//! tied to many others, and lie in the part of the board that is hard to fill.

/// At a dead end, every cell first loses this many bits' fraction of its activity: 1 in 128.
pub const DECAY: u32 = 7;
/// Then each cell that the rules have just settled gains this.
pub const SETTLED: u16 = 64;
/// And the cell of the latest guess gains this.
pub const GUESSED: u16 = 256;
/// Added when cells are compared, so that among idle cells the fewest candidates win.
pub const IDLE: u16 = 64;

// Decay balances the greatest gain while an activity still fits 16 bits.
const _: () = assert!((((SETTLED + GUESSED + 1) as u32) << DECAY) + (IDLE as u32) < 1 << 16);
