"""The command that the wheel installs."""

import json
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest
from boards import PUZZLE, SOLUTION, UNSOLVABLE

import sudoku_bench as sb

COMMAND = Path(sysconfig.get_path("scripts"), "sudoku-bench")


def run(*arguments, text=True, **options):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=text, **options)


def start(*arguments):
    """As from a terminal, even if the tests run in the background, where SIGINT is ignored."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [COMMAND, *arguments], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    )


@pytest.mark.parametrize(
    ("arguments", "status", "output"),
    [
        (["solve", PUZZLE], 0, f"{SOLUTION}\n"),
        (["solve", UNSOLVABLE], 1, "unsolvable\n"),
        (["solve", "no-such-file"], 2, ""),
        (["--no-such-flag"], 2, ""),
        (["--version"], 0, f"sudoku-bench {sb.__version__}\n"),
        (["generate", "--count", "2", "--seed", "5"], 0, "".join(f"{text}\n" for text in sb.generate(2, seed=5))),
    ],
    ids=range(6),
)
def test_output_and_exit_status(arguments, status, output):
    ended = run(*arguments)
    assert (ended.returncode, ended.stdout) == (status, output) and "Traceback" not in ended.stderr


def test_it_runs_as_a_module_and_without_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "sudoku_bench", "solve", "-"]
    ended = subprocess.run(command, input=PUZZLE, capture_output=True, text=True)
    assert ended.stdout == f"{SOLUTION}\n" and "_native" in ended.stderr and "numpy" not in ended.stderr


def test_a_run_records_its_own_command_line(tmp_path):
    arguments = ["run", "starter", "--solver", "simd", "--sample", "5", "--out", "rows.csv"]
    assert run(*arguments, cwd=tmp_path).returncode == 0
    assert json.loads((tmp_path / "rows.meta.json").read_text())["command"] == ["sudoku-bench", *arguments]
    assert len(sb.load(tmp_path / "rows.csv")) == 5


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_keeps_its_rows(interruption, tmp_path):
    out = tmp_path / "rows.csv"
    with start("run", "starter", "--solver", "dlx", "--rounds", "100000", "--out", out) as process:
        while process.poll() is None and not (out.exists() and out.stat().st_size > 10_000):
            time.sleep(0.05)
        process.send_signal(interruption)
        _, errors = process.communicate(timeout=30)
    assert process.returncode == 130 and b"Traceback" not in errors
    assert set(sb.load(out).status) == {"unique"}


def test_a_closed_pipe_ends_it_quietly():
    with start("generate", "--count", "10000000", "--seed", "1") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(timeout=30), process.stderr.read()) == (0, b"")
