#!/usr/bin/env bash
# Tests slurm-run.sh against a real one-node Slurm, with one task killed and one requeued on the way.
# Needs root, SUDOKU_BENCH, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

# The daemons listen on every address, so they get a network of their own.
if [ "${1:-}" != --isolated ]; then
  SUDOKU_BENCH=$(realpath "$SUDOKU_BENCH") exec unshare --net --uts "$root/scripts/test-slurm.sh" --isolated
fi
ip link set lo up
# Name resolution fails without a second address.
ip addr add 127.0.0.2/8 dev lo
hostname localhost

home=$(mktemp -d) daemons=()
finish() {
  local status=$?
  [ "$status" = 0 ] || tail -n 20 "$home"/*.log "$home/my run"/logs/* || true
  timeout 5 scancel --user=root || true
  kill "${daemons[@]}" || true
  wait
  rm -rf "$home"
}
trap finish EXIT
cd "$home"
chmod 755 .
mkdir state spool

wait_until() {
  for _ in $(seq 1200); do
    if "$@"; then return; fi
    sleep 0.1
  done
  echo "never happened: $*" >&2
  return 1
}
is_idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }
is_drained() { [ -z "$(squeue --noheader)" ]; }
has_rows() { [ -e "$1" ] && [ "$(wc -l <"$1")" -gt 3 ]; }

export SLURM_CONF=$home/slurm.conf
cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$home/munge.sock,cred_expire=5
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MailProg=/bin/true
MaxArraySize=4
NodeName=localhost CPUs=2
PartitionName=main Nodes=localhost Default=YES State=UP
END
mungekey --create --keyfile=munge.key
munged --foreground --socket="$home/munge.sock" --key-file="$home/munge.key" --pid-file="$home/munge.pid" \
  --seed-file="$home/munge.seed" &>munged.log &
daemons+=($!)
wait_until test -S munge.sock
slurmctld -D &>slurmctld.log &
daemons+=($!)
slurmd -D -N localhost &>slurmd.log &
daemons+=($!)
wait_until is_idle

# This solver stops after a few answers for as long as the file `hold` exists, so the kill always comes midway.
cat >gated.sh <<END
python3 "$root/examples/adapters/solver.py" | while read -r answer; do
  while [ -e "$home/hold" ] && [ "\$(cat "$home/my run/shard-\$SLURM_ARRAY_TASK_ID.csv" | wc -l)" -gt 3 ]; do sleep 0.1; done
  echo "\$answer"
done
END
arguments=("$root/datasets/easy.txt" --sample 2400 --shuffle --solver simd --external 'gated=sh gated.sh' --timeout none)
submit() { "$root/scripts/slurm-run.sh" 3 "my run" --comment=passed --time=10 -- "${arguments[@]}"; }

touch hold
submit
array=$(cut -d, -f1 "my run/jobs")
wait_until has_rows "my run/shard-1.csv"
wait_until has_rows "my run/shard-2.csv"
[ "$(squeue --noheader --format=%k | sort -u)" = passed ]
if submit; then exit 1; fi
scancel --signal=KILL "${array}_1"
scontrol requeue "${array}_2"
wait_until grep -q 'unfinished\|CANCELLED' "my run/logs/shard-1.log"
wait_until grep -q 'REQUEUE' "my run/logs/shard-2.log"
sleep 1
rm hold
wait_until is_drained
grep -q '"finished": false' "my run/shard-1.meta.json"
[ ! -e "my run/rows.csv" ]
kept=$(head -n 3 "my run/shard-1.csv")

submit | tee again.txt
grep -q 'runs shards 1 of 3' again.txt
wait_until is_drained
[ "$(head -n 3 "my run/shard-1.csv")" = "$kept" ]
grep -q 'is the fastest' "my run/report.html"
"$SUDOKU_BENCH" run "${arguments[@]}" --out whole.csv
cmp <(cut -d, -f1-10,12- whole.csv) <(cut -d, -f1-10,12- "my run/rows.csv")
submit | grep 'Nothing is missing'

# More shards than an array may have, one at a time.
"$root/scripts/slurm-run.sh" 4 many --quiet --array=1-4%1 -- starter --solver simd >said.txt
[ ! -s said.txt ]
squeue --noheader --format=%K | grep -q '%1$'
wait_until is_drained
[ "$(wc -l <many/rows.csv)" = 301 ]
echo "The Slurm test passed."
