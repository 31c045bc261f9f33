#!/usr/bin/env bash
# Measures the bundled data sets, and rewrites results/report.html and the README's chart. Use a quiet machine.
# SUDOKU_BENCH names the program; by default it is built.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ -z "${SUDOKU_BENCH:-}" ]; then
  cargo build --release
  SUDOKU_BENCH=${CARGO_TARGET_DIR:-target}/release/sudoku-bench
fi
rows=results/run-bundled.csv

# easy.txt and unsolvable.txt are left out, as simd answers their puzzles within a few steps of the clock.
"$SUDOKU_BENCH" run datasets/{minimal,hard,multiple}.txt \
  --solver naive,bitmask,dlx,sat,simd,simd-batch --sample 300 --shuffle --rounds 7 --threads 1 --timeout 10s \
  --out "$rows" --force

charts=$(mktemp -d)
trap 'rm -rf "$charts"' EXIT
"$SUDOKU_BENCH" report "$rows" --out results/report.html --force --charts "$charts"
cp "$charts/ranking.svg" results/ranking.svg
