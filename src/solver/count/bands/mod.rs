//! Counts the solutions of a 9x9 board without visiting them.
//!
//! A *split* deals the nine digits of a box to its three columns, or to its three rows. Once the
//! boxes of each stack have column splits that fit together, the three bands no longer affect each
//! other. So the count is a sum, over a choice for each stack, of the product of the ways to fill
//! each band.
//!
//! ```text
//!            outer stack   middle stack   lane stack
//! band 0  [  split a0      split m0       32 splits  ]  -> ways, for each lane
//! band 1  [  split a1      split m1       32 splits  ]  -> ways, for each lane
//! band 2  [  split a2      split m2       32 splits  ]  -> ways, for each lane
//! ```
//!
//! | file | job |
//! |---|---|
//! | `chute` | the choices of a stack or a band |
//! | `plan` | which stack gets which loop, and what that will cost |
//! | `band` | the ways to fill one band |
//! | `sum` | the sum over 32 choices of the lane stack, which is one thread's part |

mod band;
mod chute;
mod plan;
mod sum;

pub use plan::BandPlan;
pub use sum::BandSum;
