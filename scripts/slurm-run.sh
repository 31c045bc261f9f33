#!/usr/bin/env bash
# Spreads one `sudoku-bench run` over a Slurm job array, then merges the shards and writes a report.
#
# Usage: slurm-run.sh SHARDS FOLDER [SBATCH_OPTION...] -- RUN_ARGUMENT...
#   e.g. slurm-run.sh 32 results/big --exclusive --time=2:00:00 -- 17-clue.txt --solver naive --timeout 60s
#
# FOLDER gets shard-I.csv, rows.csv, report.html and logs/. It, the inputs and the program must have the same
# paths on every node. The same command again submits only what is missing. SUDOKU_BENCH names the program.
set -euo pipefail

fail() {
  echo "slurm-run.sh: $*" >&2
  exit 2
}

# Status 1 means that the job ran and found something, which the report will show.
completed() {
  "$@" || { local status=$?; [ "$status" = 1 ] || exit "$status"; }
}

# Slurm runs a copy of this script for each job, with one of these words first.
case ${1:-} in
  --shard-job)
    program=$2 shards=$3 folder=$4
    shift 4
    threads=(--threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}")
    for word in "$@"; do
      [[ $word != --threads && $word != --threads=* ]] || threads=()
    done
    completed "$program" run --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$folder/shard-$SLURM_ARRAY_TASK_ID.csv" \
      --resume "${threads[@]}" "$@"
    exit
    ;;
  --merge-job)
    program=$2 shards=$3 folder=$4 files=()
    for ((shard = 1; shard <= shards; shard++)); do
      files+=("$folder/shard-$shard.csv")
    done
    "$program" merge "${files[@]}" --out "$folder/rows.csv" --force
    completed "$program" report "$folder/rows.csv" --out "$folder/report.html" --force
    exit
    ;;
  -h | --help)
    sed -n '2,8s/^# \{0,1\}//p' "$0"
    exit
    ;;
esac

[[ $# -ge 4 && $1 =~ ^[1-9][0-9]*$ ]] || fail "usage: slurm-run.sh SHARDS FOLDER [SBATCH_OPTION...] -- RUN_ARGUMENT..."
shards=$1 folder=$2 options=()
shift 2
while [[ $# -gt 0 && $1 != -- ]]; do
  options+=("$1")
  shift
done
[ $# -gt 1 ] || fail "put the arguments for run after --"
shift
program=$(command -v "${SUDOKU_BENCH:-sudoku-bench}") || fail "cannot find sudoku-bench; install it, or set SUDOKU_BENCH"
program=$(realpath "$program")
mkdir -p "$folder/logs"
folder=$(realpath "$folder")

# Finished shards are not run again, so nothing else would notice changed arguments.
arguments=$(printf '%q ' "$shards" "$@")
if [ -e "$folder/arguments" ] && compgen -G "$folder/shard-*.csv" >/dev/null && [ "$(cat "$folder/arguments")" != "$arguments" ]; then
  fail "$folder belongs to another run ($(cat "$folder/arguments")); use a new folder"
fi
if [ -s "$folder/jobs" ] && [ -n "$(squeue --noheader --jobs "$(cat "$folder/jobs")" 2>/dev/null)" ]; then
  fail "jobs $(cat "$folder/jobs") are still queued or running; wait for them, or cancel them with scancel"
fi
echo "$arguments" >"$folder/arguments"

is_finished() {
  [ -s "$1.csv" ] && grep -qs '^  "finished": true' "$1.meta.json"
}

missing=() jobs=() dependency=()
for ((shard = 1; shard <= shards; shard++)); do
  is_finished "$folder/shard-$shard" || missing+=("$shard")
done
if [ ${#missing[@]} = 0 ] && is_finished "$folder/rows" && [ -s "$folder/report.html" ]; then
  echo "Nothing is missing: see $folder/report.html"
  exit
fi

submit() {
  local job
  job=$(sbatch --parsable --requeue --open-mode=append "$@")
  jobs+=("${job%%;*}")
  (IFS=, && echo "${jobs[*]}") >"$folder/jobs"
}

logs=${folder//%/%%}/logs
if [ ${#missing[@]} -gt 0 ]; then
  list=$(IFS=, && echo "${missing[*]}")
  submit --job-name=sudoku-bench --output="$logs/shard-%a.log" "${options[@]}" --array="$list" \
    "$0" --shard-job "$program" "$shards" "$folder" "$@"
  echo "Job ${jobs[0]} runs shards $list of $shards"
  # Without the second flag, the merge would wait for ever behind a shard that failed.
  dependency=(--dependency="afterok:${jobs[0]}" --kill-on-invalid-dep=yes)
fi
submit --job-name=sudoku-merge --output="$logs/merge.log" "${options[@]}" "${dependency[@]}" \
  "$0" --merge-job "$program" "$shards" "$folder"
echo "Job ${jobs[-1]} merges them and writes $folder/report.html"
