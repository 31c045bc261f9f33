//! What a binary file needs to know beyond its records' text.

use crate::grid::Shape;
use crate::input::binary::BinarySchema;

#[derive(Clone, Default)]
#[cfg_attr(not(feature = "numpy"), expect(dead_code))]
pub struct Packing {
    /// Those of the inputs. A column keeps its type for as long as its values fit that.
    pub schemas: Vec<BinarySchema>,
    /// The default is the usual one of the grids' size.
    pub shape: Option<Shape>,
    /// Whether an `.npy` holds the solutions, instead of the puzzles.
    pub is_for_solutions: bool,
}
