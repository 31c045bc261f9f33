//! What the operating system and the CPU can tell: clocks, pauses, waits for a core, SIMD levels.

pub mod clock;
pub mod cpu;
pub mod huge_pages;
pub mod pauses;
pub mod scheduler;
