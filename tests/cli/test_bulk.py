"""Commands on many puzzles and on several workers."""

import os
import re
import signal
import time

import psutil
import pytest
from distributed import LocalCluster

from csp_puzzles import dumps, loads
from csp_puzzles.core.errors import WorkerError
from csp_puzzles.parallel.workers import Workers
from tests.support import ENGINES, USOWAN, assert_gone, cli, slow_puzzle, start

GENERATE = ["generate", "usowan", "--size", 5, "--code", "bulk", "--format", "json", "--engine", "sat"]


def test_output_is_the_same_for_any_number_of_jobs():
    made = cli(*GENERATE, "--count", 40, "--jobs", 1).stdout
    assert cli(*GENERATE, "--count", 40, "--jobs", 3).stdout == made
    for command in "verify", "grade":
        one, two = (cli(command, "-", "--engine", "sat", "--jobs", jobs, input=f"{made}{{\n{made}") for jobs in (1, 2))
        assert (one.stdout, one.stderr, one.exit_code) == (two.stdout, two.stderr, 2)


def test_items_are_taken_only_a_little_ahead():
    taken = []
    results = Workers(2, threads=True).map(abs, (taken.append(n) or -n for n in range(10**9)))
    assert [next(results) for _ in range(5000)] == list(range(5000))
    results.close()
    assert len(taken) < 7000


def test_workers_can_be_stopped_in_the_middle_of_a_large_result():
    results = Workers(2).map(bytes, [3_000_000] * 1000)
    assert [len(next(results)) for _ in range(5)] == [3_000_000] * 5
    results.close()


@pytest.mark.parametrize("engine", ENGINES)
def test_ctrl_c_in_a_solve_is_no_verdict(engine, tmp_path):
    (path := tmp_path / "slow.jsonl").write_text(f"{dumps(USOWAN)}\n{dumps(slow_puzzle())}")
    with start("verify", path, "--engine", engine, "--format", "json", "--timeout", 600) as process:
        assert "unique" in process.stdout.readline()
        time.sleep(1)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=30) == ("", "interrupted, after 1 puzzle\n")
    assert process.returncode == 130


@pytest.mark.parametrize(("blow", "status"), [("ctrl-c", 130), ("worker killed", 1), ("parent killed", -9)])
def test_a_run_that_is_cut_short_leaves_whole_records_and_can_be_taken_up(blow, status):
    with start(*GENERATE, "--count", 10**6, "--jobs", 2) as process:
        lines = [process.stdout.readline() for _ in range(20)]
        children = psutil.Process(process.pid).children()
        if blow == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            (process if blow == "parent killed" else max(children, key=lambda each: each.pid)).kill()
        lines += process.stdout.readlines()
        message = process.stderr.read()
    assert process.returncode == status
    assert "Traceback" not in message
    for child in children:
        assert_gone(child.pid)
    assert len(list(loads("".join(lines)))) == len(lines)
    if status > 0:
        place = int(re.search(r"--start (\d+) --count 1000000 --not-in FILE", message)[1])
        assert place == len(lines) + 1
        rest = cli(*GENERATE, "--start", place - 1, "--count", place).stdout.splitlines(keepends=True)
        assert (len(rest), rest[0]) == (2, lines[-1])


@pytest.mark.slow
def test_dask_gives_the_same_output_though_a_worker_is_lost():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster:
        with start(*GENERATE, "--count", 400, "--scheduler", cluster.scheduler_address) as process:
            lines = [process.stdout.readline() for _ in range(10)]
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
            lines += process.stdout.readlines()
        made = "".join(lines)
        graded = cli(
            "grade", "-", "--scheduler", cluster.scheduler_address, "--engine", "sat", input="".join(lines[:9])
        )
    assert (process.returncode, made) == (0, cli(*GENERATE, "--count", 400, "--jobs", 1).stdout)
    assert graded.stdout == cli("grade", "-", input="".join(lines[:9])).stdout


@pytest.mark.parametrize("blow", ["no workers", "scheduler closed"])
@pytest.mark.slow
def test_a_dask_cluster_that_cannot_do_the_work_ends_the_run(blow, monkeypatch):
    monkeypatch.setattr("csp_puzzles.parallel.pools.DASK_TIMEOUT", 1.5)
    options = {"processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=int(blow != "no workers"), **options) as cluster,
        pytest.raises(WorkerError, match="Dask"),
    ):
        for _ in Workers(scheduler=cluster.scheduler_address).map(time.sleep, [0.05] * 1000):
            cluster.close()


def test_a_solver_under_test_can_be_interrupted():
    masks = Workers(2, threads=True).map(lambda _: signal.pthread_sigmask(signal.SIG_BLOCK, []), range(4))
    assert list(masks) == [set()] * 4
