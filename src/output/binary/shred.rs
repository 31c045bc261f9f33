//! Takes nested values apart into Parquet's flat columns.

use super::rows::{Members, items_of};
use crate::input::binary::parquet::{Node, NodeKind, Values};
use parquet::basic::Repetition;
use parquet::errors::Result;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::SchemaDescriptor;
use std::io::Write;

/// The rows of a row group.
pub struct Shredder(Vec<FlatColumn>);

struct FlatColumn {
    values: Values,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

impl Shredder {
    pub fn new(schema: &SchemaDescriptor) -> Self {
        let columns = schema.columns().iter().map(|column| FlatColumn {
            values: Values::new(column.physical_type()),
            definitions: Vec::new(),
            repetitions: Vec::new(),
        });
        Self(columns.collect())
    }

    /// Adds a node's value, whose first part has this level of repetition. `None` if it does not fit.
    pub fn add(&mut self, node: &Node, json: &str, repetition: i16) -> Option<()> {
        let items = match (node.repetition, json) {
            (Repetition::REPEATED, _) => items_of(json)?,
            (Repetition::REQUIRED, "null") => return None,
            (_, "null") => Vec::new(),
            _ => return self.add_present(node, json, repetition),
        };
        let Some((first, rest)) = items.split_first() else {
            for column in &mut self.0[node.columns.clone()] {
                column.definitions.push(node.definition_level - 1);
                column.repetitions.push(repetition);
            }
            return Some(());
        };
        self.add_present(node, first, repetition)?;
        rest.iter()
            .try_for_each(|item| self.add_present(node, item, node.repetition_level))
    }

    fn add_present(&mut self, node: &Node, json: &str, repetition: i16) -> Option<()> {
        match &node.kind {
            NodeKind::Leaf(leaf) => {
                let column = &mut self.0[node.columns.start];
                column.definitions.push(node.definition_level);
                column.repetitions.push(repetition);
                column.values.add(json, *leaf)
            }
            NodeKind::Wrapper(child) => self.add(child, json, repetition),
            NodeKind::Struct(children) => {
                let members = Members::of(json)?;
                let has_place = |name: &str| children.iter().any(|child| child.name == name);
                if !members.0.iter().all(|(name, _)| has_place(name)) {
                    return None;
                }
                let mut children = children.iter().enumerate();
                children.try_for_each(|(place, child)| {
                    self.add(child, members.get(&child.name, place), repetition)
                })
            }
        }
    }

    pub fn clear(&mut self) {
        for column in &mut self.0 {
            column.values.clear();
            column.definitions.clear();
            column.repetitions.clear();
        }
    }

    /// Writes the rows so far, if there are any, and forgets them.
    pub fn write_group(
        &mut self,
        file: &mut SerializedFileWriter<impl Write + Send>,
    ) -> Result<()> {
        if self.0[0].definitions.is_empty() {
            return Ok(());
        }
        let mut group = file.next_row_group()?;
        for column in &self.0 {
            let mut writer = group.next_column()?.expect("both have one schema");
            column
                .values
                .write(writer.untyped(), &column.definitions, &column.repetitions)?;
            writer.close()?;
        }
        self.clear();
        group.close().map(drop)
    }
}
