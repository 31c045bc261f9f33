"""What the package shares with its process: the GIL, Ctrl-C and memory."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from boards import EMPTY, ESCARGOT

import sudoku_bench as sb

# Each would take minutes or more.
LONG_CALLS = [
    "sb.count([EMPTY] * 100_000)",
    "sb.count('.' * 256)",
    "sb.count('.' * 256, threads=1)",
    "sb.solve(large, threads=1)",
    "sb.check(large)",
    "sb.score(large, large)",
    "sb.rate([ESCARGOT] * 100_000, full=True)",
    "[sb.hint(ESCARGOT, whole_path=True) for _ in range(100_000)]",
    "sb.generate(100_000, clues=17)",
    "sb.search(time=600)",
    "sb.depth([ESCARGOT] * 3_000_000)",
    "sb.minimise([sb.solve('.' * 625)] * 100)",
    "sb.read('-')",
    "sb.benchmark(EMPTY, 'simd', limit=None, timeout=None)",
    "sb.benchmark('starter', lambda puzzle: time.sleep(600), timeout=None)",
]
PROGRAM = """
import signal, time, numpy as np, sudoku_bench as sb
signal.signal(signal.SIGINT, signal.default_int_handler)
EMPTY, ESCARGOT = {texts}
large = np.zeros((100_000, 25, 25), np.uint8)
sb.solve(ESCARGOT)
try:
    print("started", flush=True)
    {call}
except KeyboardInterrupt:
    print("interrupted, and then", sb.check([ESCARGOT]))
"""


@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_call(call):
    command = [sys.executable, "-c", PROGRAM.format(texts=(EMPTY, ESCARGOT), call=call)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "started\n"
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=20) == 0
            assert process.stdout.read() == "interrupted, and then ['unique']\n"
        finally:
            process.kill()


def test_python_runs_on_during_a_call():
    with ThreadPoolExecutor() as pool:
        counting = pool.submit(sb.count, "." * 256, timeout=2, status=True, threads=1)
        turns = 0
        while not counting.done():
            time.sleep(0.001)
            turns += 1
    # With the GIL held, this thread would get only a turn or two before and after.
    assert counting.result() == (None, "gave_up") and turns > 20


def test_threads_may_share_an_array():
    boards = sb.read("starter", form="array")
    with ThreadPoolExecutor(4) as pool:
        assert [sb.score(boards, solved).solved for solved in pool.map(sb.solve, [boards] * 8)] == [300] * 8


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_process_keeps_its_huge_pages():
    program = """
from pathlib import Path
def setting():
    return [line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("THP_enabled")]
before = setting()
import sudoku_bench as sb
sb.solve(sb.generate(10))
assert setting() == before, (before, setting())
"""
    # A child inherits the setting, which this process may have lost by its own import.
    allow_huge_pages = "import ctypes; ctypes.CDLL(None).prctl(41, *[ctypes.c_ulong(0)] * 4)  # PR_SET_THP_DISABLE"
    subprocess.run([sys.executable, "-c", allow_huge_pages + program], check=True)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_a_forked_child_can_use_all_cores_after_its_parent_has(tmp_path):
    program = """
import multiprocessing, sudoku_bench as sb
def work(name):
    puzzles = sb.generate(600, seed=1)
    report = sb.benchmark("starter", ["simd", "dlx"], out=f"{name}.csv")
    return sb.solve(puzzles), list(sb.rate(puzzles)), sb.count("." * 81, limit=200_000), bool(str(report))
expected = work("parent")
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map_async(work, ["one", "two"]).get(120) == [expected] * 2
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path)
