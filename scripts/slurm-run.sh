#!/usr/bin/env bash
# Spreads one `sudoku-bench run` over a Slurm job array, then merges the shards and writes a report.
#
# Usage: slurm-run.sh SHARDS FOLDER [SBATCH_OPTION...] -- RUN_ARGUMENT...
#   e.g. slurm-run.sh 32 results/big --exclusive --time=2:00:00 -- 17-clue.txt --solver naive --timeout 60s
#
# FOLDER gets shard-I.csv, rows.csv, report.html and logs/. It, the inputs and the program must have the same
# paths on every node. The same command again submits only what is missing. SUDOKU_BENCH names the program.
# Of --array, only a throttle counts: --array=%10 runs ten shards at a time.

# Clusters keep old versions of bash, in which `set -u` takes an empty array for an error.
set -eo pipefail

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
    program=$2 shards=$3 folder=$4 shard=$(($5 + ${SLURM_ARRAY_TASK_ID:?}))
    shift 5
    threads=(--threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}")
    for word in "$@"; do
      [[ $word != --threads && $word != --threads=* ]] || threads=()
    done
    completed "$program" run --shard "$shard/$shards" --out "$folder/shard-$shard.csv" --resume "${threads[@]}" "$@"
    exit
    ;;
  --merge-job)
    program=$2 shards=$3 folder=$4 files=()
    for ((shard = 1; shard <= shards; shard++)); do
      files+=("$folder/shard-$shard.csv")
    done
    # The merge holds every shard open.
    ulimit -S -n "$(ulimit -H -n)" 2>/dev/null || true
    "$program" merge "${files[@]}" --out "$folder/rows.csv" --force
    completed "$program" report "$folder/rows.csv" --out "$folder/report.html" --force
    exit
    ;;
  -h | --help)
    sed -n '2,9s/^# \{0,1\}//p' "$0"
    exit
    ;;
esac

[[ $# -ge 4 && $1 =~ ^[1-9][0-9]*$ ]] || fail "usage: slurm-run.sh SHARDS FOLDER [SBATCH_OPTION...] -- RUN_ARGUMENT..."
shards=$1 folder=$2
shift 2

# The options that would change the jobs' shape, or hide their numbers, are not passed on as they are.
options=() array=$SBATCH_ARRAY_INX clusters=${SBATCH_CLUSTERS:-$SLURM_CLUSTERS} quiet=
unset SBATCH_ARRAY_INX
while [[ $# -gt 0 && $1 != -- ]]; do
  case $1 in
    -a | --array | -M | --cluster | --clusters)
      [[ $# -gt 1 && $2 != -- ]] || fail "$1 needs a value"
      if [[ $1 == -a || $1 == --array ]]; then array=$2; else clusters=$2; fi
      shift
      ;;
    --array=*) array=${1#*=} ;;
    -a*) array=${1#-a} ;;
    --cluster=* | --clusters=*) clusters=${1#*=} ;;
    -M*) clusters=${1#-M} ;;
    -Q | --qui | --quie | --quiet) quiet=yes ;;
    *) options+=("$1") ;;
  esac
  shift
done
[ $# -gt 1 ] || fail "put the arguments for run after --"
shift

throttle=
if [[ $array == *%* ]]; then
  [[ ${array#*%} =~ ^[1-9][0-9]*$ ]] || fail "the throttle in --array=$array must be a number above 0"
  throttle=%${array#*%}
fi
if [[ -n ${array%%%*} && ${array%%%*} != "1-$shards" ]]; then
  echo "slurm-run.sh: the range in --array=$array is not used: the shards are 1-$shards" >&2
fi

program=$(command -v "${SUDOKU_BENCH:-sudoku-bench}") || fail "cannot find sudoku-bench; install it, or set SUDOKU_BENCH"
program=$(readlink -f "$program")
mkdir -p "$folder/logs"
folder=$(readlink -f "$folder")

say() {
  [ -n "$quiet" ] || echo "$*"
}

joined() {
  local IFS=$1
  shift
  echo "$*"
}

# 1 2 3 5 as 1-3,5: Slurm limits the length of a list.
as_ranges() {
  local ranges=() first
  while [ $# -gt 0 ]; do
    first=$1
    while [ "$2" = $(($1 + 1)) ]; do shift; done
    if [ "$1" = "$first" ]; then ranges+=("$1"); else ranges+=("$first-$1"); fi
    shift
  done
  joined , "${ranges[@]}"
}

is_finished() {
  [ -s "$1.csv" ] && grep -qs '^  "finished": true' "$1.meta.json"
}

has_queued_jobs() {
  local cluster queue
  [ -s "$folder/jobs" ] || return 1
  cluster=$(cat "$folder/cluster" 2>/dev/null) || true
  # It fails for jobs that Slurm has forgotten, and may print a cluster's name even with no jobs.
  queue=$(squeue ${cluster:+"--clusters=$cluster"} --noheader --format=%i --jobs "$(cat "$folder/jobs")" 2>/dev/null) || true
  grep -q '^ *[0-9]' <<<"$queue"
}

# The most tasks of an array whose indexes start at 1.
largest_array() {
  local config size tasks
  config=$(scontrol ${clusters:+"--clusters=${clusters%%,*}"} show config 2>/dev/null) || true
  size=$(sed -n 's/^MaxArraySize *= *\([0-9][0-9]*\).*/\1/p' <<<"$config")
  tasks=$(sed -n 's/^SchedulerParameters.*max_array_tasks=\([0-9][0-9]*\).*/\1/p' <<<"$config")
  size=$((${size:-1001} - 1))
  echo $((${tasks:-$size} < size ? ${tasks:-$size} : size))
}

# Sets `job`. Jobs can depend only on those of their own cluster, so all follow the first.
submit() {
  local printed answer
  if ! printed=$(sbatch --parsable --requeue --open-mode=append ${clusters:+"--clusters=$clusters"} "$@"); then
    [ ${#jobs[@]} = 0 ] || fail "sbatch refused a job; when jobs $(joined , "${jobs[@]}") have ended, give the same command again"
    fail "sbatch refused the job"
  fi
  # A site's wrapper may print lines of its own.
  answer=$(grep -E '^[0-9]+(;.+)?$' <<<"$printed" | tail -n 1) ||
    fail "sbatch printed no job number, so nothing more is submitted; look in squeue, and leave out the option that hides it"
  job=${answer%%;*}
  [[ $answer != *\;* ]] || clusters=${answer#*;}
  jobs+=("$job")
  joined , "${jobs[@]}" >"$folder/jobs"
  echo "$clusters" >"$folder/cluster"
}

# Finished shards are not run again, so nothing else would notice changed arguments.
arguments=$(printf '%q ' "$shards" "$@")
if [ -e "$folder/arguments" ] && compgen -G "$folder/shard-*.csv" >/dev/null && [ "$(cat "$folder/arguments")" != "$arguments" ]; then
  fail "$folder belongs to another run ($(cat "$folder/arguments")); use a new folder"
fi
if has_queued_jobs; then
  fail "jobs $(cat "$folder/jobs") are still queued or running; wait for them, or cancel them with scancel"
fi
echo "$arguments" >"$folder/arguments"

array_size=$(largest_array)
[ "$array_size" -gt 0 ] || fail "this cluster allows no job arrays: see MaxArraySize in 'scontrol show config'"

# Shards beyond the limit go in further arrays, whose tasks add an offset to their index.
jobs=() logs=${folder//%/%%}/logs
for ((offset = 0; offset < shards; offset += array_size)); do
  missing=() tasks=() dependency=() log=shard-%a.log
  for ((task = 1; task <= array_size && offset + task <= shards; task++)); do
    if ! is_finished "$folder/shard-$((offset + task))"; then
      missing+=($((offset + task))) tasks+=("$task")
    fi
  done
  [ ${#tasks[@]} -gt 0 ] || continue
  [ "$offset" = 0 ] || log=shard-$offset+%a.log
  # A throttle holds for one array, so they take turns.
  [[ -z $throttle || ${#jobs[@]} = 0 ]] || dependency=(--dependency="afterany:$job")
  submit --job-name=sudoku-bench --output="$logs/$log" "${options[@]}" "${dependency[@]}" \
    --array="$(as_ranges "${tasks[@]}")$throttle" "$0" --shard-job "$program" "$shards" "$folder" "$offset" "$@"
  say "Job $job runs shards $(as_ranges "${missing[@]}") of $shards"
done

dependency=()
if [ ${#jobs[@]} -gt 0 ]; then
  # Without the second flag, the merge would wait for ever behind a shard that failed.
  dependency=(--dependency="afterok:$(joined : "${jobs[@]}")" --kill-on-invalid-dep=yes)
elif is_finished "$folder/rows" && [ -s "$folder/report.html" ]; then
  say "Nothing is missing: see $folder/report.html"
  exit
fi
submit --job-name=sudoku-merge --output="$logs/merge.log" "${options[@]}" "${dependency[@]}" \
  "$0" --merge-job "$program" "$shards" "$folder"
say "Job $job merges them and writes $folder/report.html"
