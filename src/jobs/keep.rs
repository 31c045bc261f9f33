//! Whether the records of several inputs can be kept in one file.

use crate::engine::collection::Collection;
use crate::input::{Contents, Copying, Frame, Readers, Skipped};
use crate::puzzle::Shape;
use crate::support::error::{Error, Result};
use std::sync::Arc;

/// What must be the same for records to stand together.
#[derive(PartialEq)]
struct Likeness {
    form: String,
    shape: Shape,
    frame: Arc<Frame>,
}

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
        let mut first = None;
        for input in &self.inputs {
            let mut reader = Readers::open(input, &self.read)?;
            let block = reader.next_block();
            self.read.cancel.check()?;
            let Some(block) = block? else {
                continue;
            };
            let reading = reader.reading();
            let likeness = Likeness {
                shape: reading.kind().shape(),
                form: reading.form,
                frame: block.frame,
            };
            match &first {
                None => first = Some(likeness),
                Some(first) if *first == likeness => {}
                Some(_) => {
                    return Err(Error::invalid(format!(
                        "{} has another form or header than {}, so their records cannot be kept in \
                         one file; check them apart",
                        input.name, self.inputs[0].name
                    )));
                }
            }
        }
        Ok(skipped)
    }
}
