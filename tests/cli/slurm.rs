//! `scripts/slurm-run.sh`, with stand-ins for Slurm's commands. `scripts/test-slurm.sh` uses real ones.
#![cfg(target_os = "linux")]

use crate::support::*;
use std::os::unix::fs::PermissionsExt;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/slurm-run.sh");

/// Notes its arguments, prints as `sbatch` does, and runs the job at once unless `hold` exists.
const SBATCH: &str = r#"#!/bin/bash
[ "$(cat submitted 2>/dev/null | wc -l)" != "$(cat most-jobs 2>/dev/null)" ] || exit 1
echo "$*" >>submitted
answer=$((100 + $(wc -l <submitted))) tasks=0
while [[ $1 == -* ]]; do
  case $1 in
    --quiet | -Q*) quiet=yes ;;
    --clusters=*) answer="$answer;${1##*[=,]}" ;;
    --array=*) tasks=${1#*=} ;;
  esac
  shift
done
[ -n "$quiet" ] || printf 'Welcome to the cluster\n%s\n' "$answer"
[ ! -e hold ] || exit 0
for range in $(tr , ' ' <<<"${tasks%\%*}"); do
  for task in $(seq "${range%-*}" "${range#*-}"); do
    SLURM_ARRAY_TASK_ID=$task "$@" >&2 || exit
  done
done
"#;
const SQUEUE: &str = r#"#!/bin/sh
case "$*" in *--clusters=west*) echo 'CLUSTER: west'; cat queue-of-west ;; esac
"#;
const SCONTROL: &str = "#!/bin/sh\ncat config\n";

fn cluster(config: &str) -> Folder {
    let folder = Folder::with("config", config);
    for (name, script) in [
        ("sbatch", SBATCH),
        ("squeue", SQUEUE),
        ("scontrol", SCONTROL),
    ] {
        folder.write(name, script);
        std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    folder
}

fn submit(cluster: &Folder, shards: u32, options: &str) -> Ran {
    cluster.shell(&format!(
        "SUDOKU_BENCH=$0 PATH=$PWD:$PATH '{SCRIPT}' {shards} out {options} -- starter --solver simd"
    ))
}

/// What each job that was submitted has for this option.
fn values_of(cluster: &Folder, option: &str) -> Vec<String> {
    let value = |line: &str| {
        let value = line.rsplit(' ').find_map(|word| word.strip_prefix(option));
        value.unwrap_or_default().to_owned()
    };
    cluster.read("submitted").lines().map(value).collect()
}

#[test]
fn a_throttle_holds_for_the_shards_and_the_merge_is_no_array() {
    for options in ["--array=1-4%2", "--array %2", "-a 1-100%2", "-a%2"] {
        let cluster = cluster("");
        cluster.write("hold", "");
        submit(&cluster, 4, options).exits(0);
        assert_eq!(values_of(&cluster, "--array="), ["1-4%2", ""], "{options}");
    }
    submit(&cluster(""), 4, "--array=1-4%x")
        .exits(2)
        .says("the throttle");
}

#[test]
fn all_jobs_go_to_the_cluster_that_took_the_first_and_are_looked_for_there() {
    let cluster = cluster("");
    cluster.write("hold", "");
    submit(&cluster, 2, "-M east,west").exits(0);
    assert_eq!(values_of(&cluster, "--clusters="), ["east,west", "west"]);
    assert_eq!(values_of(&cluster, "--dependency="), ["", "afterok:101"]);

    cluster.write("queue-of-west", "101_2\n");
    submit(&cluster, 2, "").exits(2).says("101,102 are still");
    cluster.write("queue-of-west", "");
    submit(&cluster, 2, "-M east,west").exits(0);
}

#[test]
fn quiet_silences_the_script_and_a_hidden_job_number_is_an_error() {
    let cluster = cluster("");
    cluster.write("hold", "");
    assert_eq!(submit(&cluster, 2, "--quiet").exits(0).out, "");
    assert_eq!(values_of(&cluster, "--dependency="), ["", "afterok:101"]);
    submit(&cluster, 2, "-Qv").exits(2).says("no job number");
}

#[test]
fn shards_beyond_the_array_limit_go_in_further_arrays() {
    for config in [
        "MaxArraySize            = 4\n",
        "MaxArraySize = 1001\nSchedulerParameters = defer,max_array_tasks=3\n",
    ] {
        let cluster = cluster(config);
        submit(&cluster, 7, "--array=%2")
            .exits(0)
            .says("Job 102 runs shards 4-6 of 7");
        assert_eq!(
            values_of(&cluster, "--array="),
            ["1-3%2", "1-3%2", "1%2", ""]
        );
        assert_eq!(
            values_of(&cluster, "--dependency="),
            ["", "afterany:101", "afterany:102", "afterok:101:102:103"]
        );
        assert_eq!(rows(&cluster.read("out/rows.csv")).len(), 300);
        submit(&cluster, 7, "").exits(0).says("Nothing is missing");
    }
    submit(&cluster("MaxArraySize = 0\n"), 2, "")
        .exits(2)
        .says("allows no job arrays");
}

#[test]
fn after_a_refused_job_the_same_command_submits_the_rest() {
    let cluster = cluster("MaxArraySize = 3\n");
    cluster.write("most-jobs", "1");
    submit(&cluster, 4, "").exits(2).says("same command again");
    cluster.write("most-jobs", "9");
    submit(&cluster, 4, "").exits(0).says("shards 3-4 of 4");
    assert_eq!(rows(&cluster.read("out/rows.csv")).len(), 300);
}

#[test]
fn the_script_avoids_what_old_versions_of_bash_lack() {
    let script = std::fs::read_to_string(SCRIPT).unwrap();
    for line in script.lines().filter(|line| !line.starts_with('#')) {
        let forbids_empty_arrays = line.starts_with("set -") && line.contains('u');
        assert!(!forbids_empty_arrays, "{line}");
        for newer in ["[-1]", "mapfile", "declare -A", "local -n", "@Q}", "&>>"] {
            assert!(!line.contains(newer), "{line}");
        }
    }
}
