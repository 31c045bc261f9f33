#!/usr/bin/env bash
# Installs the committed program as users do, from a git URL and from the packaged crate, and runs its main job.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/install
cd "$root"

cargo package --locked --no-verify
tar -xzf "$(find "$CARGO_TARGET_DIR/package" -maxdepth 1 -name '*.crate' | sort | tail -n 1)" -C "$scratch"
revision=$(git rev-parse HEAD)
cd "$scratch"
cargo install --locked --root from-git --git "file://$root" --rev "$revision" sudoku-bench
cargo install --locked --root from-package --path sudoku-bench-*/

for source in from-git from-package; do
  mkdir "empty-$source"
  (cd "empty-$source" && "../$source/bin/sudoku-bench" run)
  grep -q '"finished": true' "empty-$source"/results/*.meta.json
  if grep -qw avx2 /proc/cpuinfo; then
    grep -q '"simd": "avx' "empty-$source"/results/*.meta.json
  fi
done
