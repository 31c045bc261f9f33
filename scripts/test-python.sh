#!/usr/bin/env bash
# Installs the Python package as users do, from the folder, a git URL and an sdist, and tests what was installed.
# The git URL gives the last commit. PYTHON names the interpreter.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$root"

cargo fmt --check --package sudoku-bench-python
cargo clippy --locked --package sudoku-bench-python -- -D warnings

# The three builds share their dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/python
export PYTHONDONTWRITEBYTECODE=1
revision=$(git rev-parse HEAD)
cd "$scratch"
"${PYTHON:-python3}" -m venv venv
PATH=$scratch/venv/bin:$PATH

install_from() {
  echo "== pip install $1"
  # Cargo goes by dates, and would take the last copy's build for that of this one.
  cargo clean --quiet --profile python --manifest-path "$root/Cargo.toml" --package sudoku-bench --package sudoku-bench-python
  if ! CARGO_TERM_VERBOSE=true pip install --verbose --no-cache-dir "$1" >build.log 2>&1; then
    tail -n 50 build.log
    return 1
  fi
  grep -q '^Tag: cp310-abi3-' venv/lib/*/site-packages/sudoku_bench-*.dist-info/WHEEL
  # The link-time optimisation that the published figures rest on must travel with the package.
  grep -q 'crate-name sudoku_bench_native .* -C lto=thin' build.log
}

test_installed() {
  pytest --quiet -p no:cacheprovider "$root/python/tests"
}

install_from "$root/python"
# So far there is only NumPy beside it.
python -c 'import sudoku_bench as sb; assert sb.check(sb.generate(2)) == ["unique"] * 2'
pip install --quiet build mypy pandas pandas-stubs polars pyarrow pytest 'ruff<1'
test_installed
ruff check --no-cache "$root/python"
ruff format --no-cache --check "$root/python"
mypy --strict "$root/python/sudoku_bench"
mypy --strict --cache-dir users "$root/python/tests/typed_uses.py" "$root"/python/benches/*.py
python -m mypy.stubtest sudoku_bench._native
python "$root/python/benches/speed.py" starter --puzzles 300 --rounds 1
python "$root/python/benches/shuffle.py" --rounds 1

python -m build --sdist --outdir dist "$root/python"
for source in "git+file://$root@$revision#subdirectory=python" dist/*.tar.gz; do
  pip uninstall --quiet --yes sudoku-bench
  install_from "$source"
  test_installed
done
