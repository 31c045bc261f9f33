//! What a path stands for: a file, a folder or a stream.

use crate::error::{Error, Result};
use std::path::Path;

/// Makes a folder, with any that lead to it, unless it is there.
pub fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|cause| {
        Error::invalid(format!(
            "cannot make the folder {}: {cause}",
            folder.display()
        ))
    })
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether it is `-`, or one of the system's names for standard output.
pub fn names_stdout(path: &Path) -> bool {
    const NAMES: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
    NAMES.iter().any(|name| path.as_os_str() == *name)
}

/// Whether `path` is standard output, a pipe or a device: something with no contents to replace.
pub fn is_stream(path: &Path) -> bool {
    // These may lead to a file, but then to one that the shell has already opened.
    const DESCRIPTORS: [&str; 4] = ["/dev/fd", "/dev/stdout", "/dev/stderr", "/proc/self/fd"];
    let is_special = |meta: std::fs::Metadata| !meta.is_file() && !meta.is_dir();
    is_dash(path)
        || path.metadata().is_ok_and(is_special)
        || DESCRIPTORS.iter().any(|name| path.starts_with(name))
}
