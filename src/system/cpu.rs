//! The CPU: its name, its cores and its SIMD levels.

use crate::error::Error;
use fearless_simd::Level;
use std::{fmt, str::FromStr};

/// An instruction set that this CPU has.
///
/// ```
/// use sudoku_bench::SimdLevel;
/// assert_eq!(SimdLevel::available().last(), Some(&SimdLevel::best()));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(pub(crate) Level);

impl SimdLevel {
    /// The widest level of this CPU.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Every level that can be forced, narrowest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lower = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lower: [Option<Level>; 0] = [];
        // A build for a newer CPU has no code for older levels, and dispatches them upwards.
        let really_used =
            |level| Self(fearless_simd::dispatch!(level, simd => fearless_simd::Simd::level(simd)));
        let mut levels: Vec<_> = lower
            .into_iter()
            .flatten()
            .chain([best])
            .map(really_used)
            .collect();
        levels.dedup();
        levels
    }

    /// `sse2`, `sse4.2`, `avx2`, `avx512`, `neon` or `scalar`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            _ => "scalar",
        }
    }
}

impl PartialEq for SimdLevel {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for SimdLevel {}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for SimdLevel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let levels = Self::available();
        let is_named = |level: &&Self| level.name().eq_ignore_ascii_case(name);
        if let Some(level) = levels.iter().find(is_named) {
            return Ok(*level);
        }
        let names: Vec<_> = levels.iter().map(|level| level.name()).collect();
        let names = names.join(", ");
        Err(Error::invalid(format!(
            "this CPU has no level '{name}'; it has {names}"
        )))
    }
}

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The CPU's name, with family and model where known: cloud hosts give many CPUs one name.
pub fn cpu_name() -> String {
    name_from_system().unwrap_or_else(|| format!("unknown {} CPU", std::env::consts::ARCH))
}

#[cfg(target_os = "linux")]
fn name_from_system() -> Option<String> {
    use procfs::{CpuInfo, Current};
    let info = CpuInfo::current().ok()?;
    let field = |name| info.get_field(0, name);
    let name = field("model name");
    if let (Some(name), Some(family), Some(model)) = (name, field("cpu family"), field("model")) {
        return Some(format!("{name} (family {family}, model {model})"));
    }
    if let (Some(maker), Some(part)) = (field("CPU implementer"), field("CPU part")) {
        return Some(format!("Arm implementer {maker}, part {part}"));
    }
    name.map(String::from)
}

#[cfg(not(target_os = "linux"))]
fn name_from_system() -> Option<String> {
    if cfg!(target_os = "macos") {
        let output = std::process::Command::new("sysctl")
            .args(["-n", "machdep.cpu.brand_string"])
            .output()
            .ok()?;
        return Some(String::from_utf8(output.stdout).ok()?.trim().to_owned());
    }
    std::env::var("PROCESSOR_IDENTIFIER").ok()
}
