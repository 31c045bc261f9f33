//! Whether the records of several inputs can be kept in one file.

use super::collection::Collection;
use super::walk::{Passes, Walk};
use crate::error::{Error, Result};
use crate::input::{Contents, Copying, Skipped};

impl Collection {
    /// Looks into every input, and fails unless all have one form and one header. Pipes are copied
    /// for that, unless there is only one. Archives give way to their members, and those that were
    /// skipped are returned.
    pub(crate) fn require_one_form(&mut self) -> Result<Vec<Skipped>> {
        let copying = match self.inputs.len() {
            1 => Copying::OnlyArchives,
            _ => Copying::Everything,
        };
        let Contents { inputs, skipped } = Contents::of(&self.inputs, &self.read, copying)?;
        self.inputs = inputs;
        if self.inputs.len() == 1 {
            return Ok(skipped);
        }
        let manners = Walk::new(self, Passes::Several)?.manners;
        match manners.iter().find(|manner| !manner.is_like(&manners[0])) {
            Some(other) => Err(Error::invalid(format!(
                "{} has another form or header than {}, so their records cannot be kept in one \
                 file; check them apart",
                other.input, manners[0].input
            ))),
            None => Ok(skipped),
        }
    }
}
