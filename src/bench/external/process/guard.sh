#!/bin/sh
# Waits for its input to close, then kills a program and all that it started. $1 is their mark.
trap '' HUP INT QUIT TERM TSTP TTIN TTOU
mark=$1
read -r program
read -r _

# Adds to the tree until no more are found, and sends each newcomer the signal $1.
gather() {
  is_growing=yes
  while [ "$is_growing" ]; do
    is_growing=
    # After the state, a stat file has the parent, the group and the session.
    for file in $(
      command -p grep -lsE "\) . ([0-9]+ ){0,2}($$$tree) [^)]*\$" /proc/[0-9]*/stat
      command -p grep -lsF "$mark=" /proc/[0-9]*/environ
    ); do
      pid=${file#/proc/}
      pid=${pid%/*}
      case "|$$$tree|" in *"|$pid|"*) continue ;; esac
      # This fails for the search's own processes, which have ended.
      kill "-$1" "$pid" && tree="$tree|$pid" is_growing=yes
    done
  done
}

signal_tree() {
  rest=$tree
  while [ "$rest" ]; do
    kill "-$1" "${rest##*|}"
    rest=${rest%|*}
  done
}

# The /proc of another namespace would give the ids of unrelated processes.
# shellcheck disable=SC3013
if [ /proc/self -ef "/proc/$$" ]; then
  tree=${program:+|$program}
  # Stopping can make the system hang up on a group, and a dead parent no longer leads to its
  # children. So they are found first, and then stopped, so that they start no more.
  gather 0
  signal_tree STOP
  gather STOP
  signal_tree KILL
fi
kill -s KILL 0
