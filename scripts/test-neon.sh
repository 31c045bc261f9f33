#!/usr/bin/env bash
# Runs the library's tests on aarch64 with NEON, under emulation. This shows correctness, not speed.
#
# Needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user, and Rust's standard library
# for aarch64: from `rustup target add aarch64-unknown-linux-gnu`, or else micromamba installs Rust 1.94
# with it (2 GB) into NEON_TOOLCHAIN. Arguments go to the tests, such as --include-ignored.
set -euo pipefail
cd "$(dirname "$0")/.."
target=aarch64-unknown-linux-gnu

if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
  toolchain=${NEON_TOOLCHAIN:-${XDG_CACHE_HOME:-$HOME/.cache}/sudoku-bench/neon}
  if [ ! -x "$toolchain/bin/cargo" ]; then
    micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge rust=1.94.0 "rust-std-$target=1.94.0"
  fi
  export PATH=$toolchain/bin:$PATH
  export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
fi

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/neon
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
# QEMU turns vfork into fork, so under it a program that does not exist seems to start.
cargo test --target "$target" --no-default-features --no-fail-fast --lib --test library -- \
  --skip a_program_that_cannot_take_part_is_refused --skip a_benchmark_races_outside_programs "$@"
