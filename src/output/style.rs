//! The formats that can be written, and what the names of files say about them.

use crate::input::{BinaryFormat, Format, InputDialect};

/// A format to write records in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum OutputFormat {
    /// A line for each record: the puzzle, any solution, and the other fields, with spaces between.
    #[cfg_attr(feature = "cli", value(alias = "line"))]
    Lines,
    /// A table with a header.
    Csv,
    /// The same with tabs.
    Tsv,
    /// A JSON object on each line.
    #[cfg_attr(feature = "cli", value(name = "jsonl"))]
    JsonLines,
    /// One JSON array of such objects.
    Json,
    /// Boxed grids, with the other fields and any solution as comments.
    #[cfg_attr(feature = "cli", value(alias = "grid"))]
    Grids,
    /// As lines, with each 9x9 puzzle as the 729 signs of its candidates.
    Pencilmarks,
    /// A table with typed columns.
    Parquet,
    /// NumPy's array of the puzzles, and nothing else.
    Npy,
    /// NumPy's arrays `puzzles` and `solutions`, and one for each other column.
    Npz,
}

/// A format, with the variants that only an input or an extension can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Lines,
    Pencilmarks,
    Table {
        delimiter: u8,
    },
    JsonLines,
    Json,
    Grids,
    /// Rows without walls, as other programs save a game.
    BareGrids,
    /// Records are JSON Lines until the file is closed.
    Binary(BinaryFormat),
}

const CSV: Style = Style::Table { delimiter: b',' };
const TSV: Style = Style::Table { delimiter: b'\t' };

impl From<OutputFormat> for Style {
    fn from(format: OutputFormat) -> Self {
        match format {
            OutputFormat::Lines => Self::Lines,
            OutputFormat::Csv => CSV,
            OutputFormat::Tsv => TSV,
            OutputFormat::JsonLines => Self::JsonLines,
            OutputFormat::Json => Self::Json,
            OutputFormat::Grids => Self::Grids,
            OutputFormat::Pencilmarks => Self::Pencilmarks,
            OutputFormat::Parquet => Self::Binary(BinaryFormat::Parquet),
            OutputFormat::Npy => Self::Binary(BinaryFormat::Npy),
            OutputFormat::Npz => Self::Binary(BinaryFormat::Npz),
        }
    }
}

impl Style {
    /// The one that is most like an input's form. XML and SQL have none.
    pub fn nearest(dialect: &InputDialect) -> Option<Self> {
        match (dialect.format, &dialect.columns) {
            (_, Some(columns)) => Some(Self::Table {
                delimiter: columns.delimiter,
            }),
            (Format::Lines, _) => Some(Self::Lines),
            (Format::Grids, _) => Some(Self::Grids),
            (Format::JsonLines, _) => Some(Self::JsonLines),
            (Format::Arrays, _) => Some(Self::Json),
            _ => None,
        }
    }

    pub fn has_names(self) -> bool {
        matches!(
            self,
            Self::Table { .. } | Self::JsonLines | Self::Json | Self::Binary(_)
        )
    }

    pub fn is_numpy(self) -> bool {
        matches!(self, Self::Binary(BinaryFormat::Npy | BinaryFormat::Npz))
    }

    /// The usual one of such a file.
    pub fn extension(self) -> &'static str {
        match self {
            TSV => "tsv",
            Self::Table { .. } => "csv",
            Self::JsonLines => "jsonl",
            Self::Json => "json",
            Self::Binary(format) => format.extension(),
            Self::Lines | Self::Pencilmarks | Self::Grids | Self::BareGrids => "txt",
        }
    }
}

/// What a file's extension stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extension {
    Writable(Style),
    /// Only the records of an input of this form can be written under it.
    OnlyKept(Format),
    /// Text in a form that records are not written in.
    OtherText,
    /// What no text may pass for.
    Binary,
    Unknown,
}

impl Extension {
    pub fn of(extension: &str) -> Self {
        match extension {
            "txt" | "sdm" => Self::Writable(Style::Lines),
            "csv" => Self::Writable(CSV),
            "tsv" | "tab" => Self::Writable(TSV),
            "jsonl" | "ndjson" => Self::Writable(Style::JsonLines),
            "json" => Self::Writable(Style::Json),
            "sdk" | "ss" => Self::Writable(Style::BareGrids),
            "parquet" => Self::Writable(OutputFormat::Parquet.into()),
            "npy" => Self::Writable(OutputFormat::Npy.into()),
            "npz" => Self::Writable(OutputFormat::Npz.into()),
            "sdx" => Self::OnlyKept(Format::Grids),
            "xml" | "opensudoku" => Self::OnlyKept(Format::Xml),
            "sql" => Self::OnlyKept(Format::Sql),
            "svg" | "html" | "htm" | "md" | "tex" | "rtf" | "yaml" | "yml" | "toml" => {
                Self::OtherText
            }
            "pdf" | "ps" | "png" | "jpg" | "jpeg" | "gif" | "doc" | "docx" | "odt" | "xls"
            | "xlsx" | "ods" | "arrow" | "feather" | "avro" | "orc" | "h5" | "hdf5" | "pkl"
            | "pickle" | "pt" | "safetensors" | "db" | "sqlite" | "zip" | "tar" | "tgz" | "7z"
            | "rar" | "lz4" | "br" => Self::Binary,
            _ => Self::Unknown,
        }
    }

    /// Whether an input's records can stand under it as they are.
    pub fn fits(self, dialect: &InputDialect) -> bool {
        match (self, Style::nearest(dialect)) {
            (Self::Unknown, _) => true,
            (Self::OnlyKept(format), _) => format == dialect.format,
            (Self::Writable(Style::Lines | Style::BareGrids), Some(Style::Grids)) => true,
            (Self::Writable(CSV), Some(Style::Table { delimiter: b';' })) => true,
            (Self::Writable(Style::Json | Style::JsonLines), _) if !dialect.is_json => false,
            (Self::Writable(style), nearest) => Some(style) == nearest,
            (Self::OtherText | Self::Binary, _) => false,
        }
    }
}
