//! Writes the waiting rows as Parquet.

use super::arrow_schema::{self, ArrowField};
use super::rows::for_each_row;
use super::shred::Shredder;
use super::value_type::{Survey, ValueType};
use crate::input::Role;
use crate::input::binary::BinarySchema;
use crate::input::binary::parquet::{FileSchema, Node, NodeKind};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};
use std::fs::File;
use std::io::{self, BufWriter};

/// A row group ends when its rows have had this much JSON.
const GROUP_BYTES: usize = 8 << 20;

pub fn write(rows: &File, schemas: &[BinarySchema], out: &File) -> io::Result<()> {
    let known = schemas.iter().find_map(BinarySchema::as_parquet);
    let (fields, arrow_fields): (Vec<_>, Vec<_>) = choose_columns(rows, known)?.into_iter().unzip();
    let schema = schema_of(fields)?;
    let columns = columns_of(&schema)?;
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_key_value_metadata(known.map(|known| notes(known, &arrow_fields)));
    let mut file = SerializedFileWriter::new(
        BufWriter::new(out),
        schema.root_schema_ptr(),
        properties.build().into(),
    )?;
    let (mut group, mut bytes) = (Shredder::new(&schema), 0);
    for_each_row(rows, |row| {
        for (place, column) in columns.iter().enumerate() {
            let json = row.get(&column.name, place);
            bytes += json.len() + 4 * column.columns.len();
            let misfit =
                || io::Error::other(format!("the values of '{}' have no one type", column.name));
            group.add(column, json, 0).ok_or_else(misfit)?;
        }
        if bytes > GROUP_BYTES {
            group.write_group(&mut file)?;
            bytes = 0;
        }
        Ok(())
    })?;
    group.write_group(&mut file)?;
    io::Write::flush(&mut file.into_inner()?)
}

/// A column has its known type if all its values fit that, and else the one that they show.
fn choose_columns(
    rows: &File,
    known: Option<&FileSchema>,
) -> io::Result<Vec<(TypePtr, ArrowField)>> {
    let known_fields = known.map_or(&[][..], |it| &it.columns);
    let (survey, fits) = survey(rows, known_fields)?;
    let kept = |place: usize| (known_fields[place].clone(), ArrowField::Kept(place));
    if survey.rows == 0 && known.is_some() {
        return Ok((0..known_fields.len()).map(kept).collect());
    }
    let mut columns = survey.columns;
    if columns.is_empty() {
        columns.push((Role::Puzzle.name().into(), Default::default()));
    }
    let choices = columns.into_iter().map(|(name, column)| {
        Ok(match known_fields.iter().position(|it| it.name() == name) {
            Some(place) if fits[place] => kept(place),
            _ => (
                field_of(&name, &column.value_type)?,
                ArrowField::New(name, column.value_type),
            ),
        })
    });
    choices.collect()
}

/// Also says of each known field whether all its values fit it.
fn survey(rows: &File, known: &[TypePtr]) -> io::Result<(Survey, Vec<bool>)> {
    let schema = schema_of(known.to_vec())?;
    let columns = if known.is_empty() {
        Vec::new()
    } else {
        columns_of(&schema)?
    };
    let (mut survey, mut fits, mut scratch) = (
        Survey::default(),
        vec![true; known.len()],
        Shredder::new(&schema),
    );
    for_each_row(rows, |row| {
        for (place, column) in columns.iter().enumerate() {
            fits[place] &= scratch
                .add(column, row.get(&column.name, place), 0)
                .is_some();
        }
        scratch.clear();
        survey.add(row)
    })?;
    Ok((survey, fits))
}

fn schema_of(fields: Vec<TypePtr>) -> Result<SchemaDescriptor> {
    let root = Type::group_type_builder("schema")
        .with_fields(fields)
        .build()?;
    Ok(SchemaDescriptor::new(root.into()))
}

fn columns_of(schema: &SchemaDescriptor) -> Result<Vec<Node>> {
    match Node::root(schema.root_schema())?.kind {
        NodeKind::Struct(columns) => Ok(columns),
        _ => unreachable!("the root is a plain group"),
    }
}

fn field_of(name: &str, value_type: &ValueType) -> Result<TypePtr> {
    let leaf = |physical| Type::primitive_type_builder(name, physical);
    let group = |fields| {
        Type::group_type_builder(name)
            .with_repetition(Repetition::OPTIONAL)
            .with_fields(fields)
    };
    let field = match value_type {
        ValueType::Bool => leaf(Physical::BOOLEAN).build(),
        ValueType::Integer => leaf(Physical::INT64).build(),
        ValueType::Float => leaf(Physical::DOUBLE).build(),
        ValueType::List(item) => {
            let items = Type::group_type_builder("list").with_repetition(Repetition::REPEATED);
            let items = items
                .with_fields(vec![field_of("element", item)?])
                .build()?;
            group(vec![items.into()])
                .with_logical_type(Some(LogicalType::List))
                .build()
        }
        ValueType::Struct(fields) if !fields.is_empty() => {
            let fields = fields.iter().map(|(name, it)| field_of(name, it));
            group(fields.collect::<Result<_>>()?).build()
        }
        _ => leaf(Physical::BYTE_ARRAY)
            .with_logical_type(Some(LogicalType::String))
            .build(),
    };
    field.map(Into::into)
}

/// Other notes may describe the rows or the columns of the old file, and are left out.
fn notes(known: &FileSchema, fields: &[ArrowField]) -> Vec<KeyValue> {
    let is_replaced = |field: &ArrowField| matches!(field, ArrowField::New(name, _) if known.columns.iter().any(|it| it.name() == name));
    let is_still_true = !fields.iter().any(is_replaced);
    let kept = known.notes.iter().filter_map(|note| {
        let value = match (note.key.as_str(), note.value.as_ref()?) {
            ("ARROW:schema", old) => arrow_schema::with_fields(old, fields, is_still_true)?,
            ("pandas", old) if is_still_true => old.clone(),
            _ => return None,
        };
        Some(KeyValue::new(note.key.clone(), value))
    });
    kept.collect()
}
