//! Statistics of the loaded rows: each solver's figures, and ratios with confidence intervals.

pub mod bound;
pub mod comparison;
pub mod dataset;
pub mod estimate;
pub mod figures;
pub mod groups;
pub mod histogram;
pub mod noise;
pub mod scaling;
pub mod usage;
