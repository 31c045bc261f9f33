#!/usr/bin/env bash
# Rebuilds the generated data sets from their seeds. famous.txt is not generated, and hard.txt takes a long search.
# Usage: scripts/build-datasets.sh [FOLDER]    (default: datasets; SUDOKU_BENCH names the program)
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=${1:-$root/datasets}
if [ -z "${SUDOKU_BENCH:-}" ]; then
  cargo build --release --manifest-path "$root/Cargo.toml"
  SUDOKU_BENCH=${CARGO_TARGET_DIR:-$root/target}/release/sudoku-bench
fi

build() {
  local name=$1
  shift
  "$SUDOKU_BENCH" generate "$@" --out "$folder/$name.txt" --force
}

mkdir -p "$folder"
build starter --count 300 --seed 1
build minimal --count 10000 --seed 2
build easy --count 5000 --seed 3 --method strike-out
build multiple --count 5000 --seed 4 --kind multiple
build unsolvable --count 5000 --seed 5 --kind unsolvable
build sixteen --count 100 --seed 7 --size 16
