//! What outside programs cost in CPU time and memory.

use crate::bench::results::usage::Usage;
use crate::report::load::loaded::SourceFile;
use crate::text::printable;
use serde::Serialize;

/// The resource usage of one outside program in one file.
#[derive(Serialize)]
pub struct UsageFigures {
    pub solver: String,
    pub file: String,
    #[serde(flatten)]
    pub usage: Usage,
    pub cores: Option<f64>,
}

/// The usage of those of `solvers` that are outside programs.
pub fn find(sources: &[SourceFile], solvers: &[String]) -> Vec<UsageFigures> {
    let mut found = Vec::new();
    for source in sources {
        for solver in source.meta.iter().flat_map(|meta| &meta.solvers) {
            let name = printable(&solver.name);
            let labelled = format!("{name} ({})", source.file);
            if let Some(usage) = solver.usage
                && (solvers.contains(&name) || solvers.contains(&labelled))
            {
                found.push(UsageFigures {
                    solver: solver.name.clone(),
                    file: source.file.clone(),
                    usage,
                    cores: usage.cores(),
                });
            }
        }
    }
    found
}
