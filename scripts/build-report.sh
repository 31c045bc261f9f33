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

# easy.txt is left out, as simd solves its puzzles within a few steps of the clock.
"$SUDOKU_BENCH" run datasets/{minimal,hard,multiple,unsolvable}.txt \
  --solver naive,bitmask,dlx,sat,simd,simd-batch --sample 300 --shuffle --rounds 7 --threads 1 --timeout 10s \
  --out "$rows" --force --report results/report.html

# The page's first chart is the ranking. On its own it needs a namespace, its styles and a background.
{
  chart=$(grep -m 1 '^<svg class="chart"' results/report.html)
  printf '%s xmlns="http://www.w3.org/2000/svg">\n<style>\n' "${chart%%>*}"
  cat src/report/views/chart.css
  echo 'svg { background: #fff; } @media (prefers-color-scheme: dark) { svg { background: #16181d; } }'
  printf '</style>\n%s\n' "${chart#*>}"
} >results/ranking.svg
