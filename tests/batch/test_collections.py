import json
import os
import signal
import subprocess
import sys
from functools import partial
from itertools import count, islice

import pytest

from kakuro_sat import LimitError, dumps, for_each, loads, verify
from kakuro_sat.system.runner import Lost, in_order
from tests.support import COMMAND, TINY, TWOFOLD, UNBALANCED, run

URL = dumps(loads(TINY), "puzzlink").strip()


def jsonl(*grids):
    return "".join(json.dumps({"name": f"p{n}", "grid": g}) + "\n" for n, g in enumerate(grids))


def verdicts(done):
    return [
        (row["source"].replace(os.sep, "/"), row["verdict"])
        for row in map(json.loads, done.stdout.splitlines())
    ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_mixed_collection_keeps_its_order_and_a_bad_one_costs_itself(saved, tmp_path, jobs):
    saved(TWOFOLD, "set/b.txt")
    saved(b"\0\1\2", "set/a.bin")
    saved(TINY.encode("utf-16"), "set/deep/c.txt")
    saved("ignored", "set/.hidden")
    saved(f"# mine\n{URL}\n{URL[:-1]}\n\n{URL}\n".encode("utf-16"), "urls.txt")
    saved("{broken\n" + jsonl(UNBALANCED, "?!") + dumps(loads(TINY), "json"), "many.jsonl")
    done = run(
        "verify",
        "set",
        "absent",
        "urls.txt",
        URL,
        "many.jsonl",
        "--json",
        "--jobs",
        jobs,
        cwd=tmp_path,
    )
    assert verdicts(done) == [
        ("set/a.bin", "error"),
        ("set/b.txt", "multiple"),
        ("set/deep/c.txt", "unique"),
        ("absent", "error"),
        ("urls.txt:2", "unique"),
        ("urls.txt:3", "error"),
        ("urls.txt:5", "unique"),
        (URL, "unique"),
        ("many.jsonl:1", "error"),
        ("p0", "none"),
        ("p1", "error"),
        ("many.jsonl:4", "unique"),
    ]
    assert done.returncode == 4
    assert "urls.txt, line 3, r3c1: the URL is cut short" in done.stderr
    assert done.stderr.endswith("12 puzzles: 5 unique, 1 multiple, 1 none, 0 unknown, 5 error\n")


def test_a_timeout_costs_one_puzzle(slow_puzzle):
    lines = jsonl(slow_puzzle.read_text("utf-8"), TINY)
    done = run("verify", "-", "--json", "--no-presolve", "--timeout", 1.5, stdin=lines)
    assert verdicts(done) == [("p0", "unknown"), ("p1", "unique")]


def dies_on_77(number):
    if number == 77:
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    return -number


def test_a_killed_worker_costs_one_item_and_input_is_read_lazily():
    numbers = count()
    stream = in_order(dies_on_77, numbers, jobs=2)
    results = list(islice(stream, 300))
    stream.close()
    assert [n for n, result in results if isinstance(result, Lost)] == [77]
    assert [pair for pair in results if pair[0] != 77] == [(n, -n) for n in range(300) if n != 77]
    assert next(numbers) < 1000


def dies_on_twofold(puzzle):
    return dies_on_77(77) if puzzle == loads(TWOFOLD) else verify(puzzle)


def test_a_lost_puzzle_keeps_its_name(saved):
    outcomes = list(for_each(dies_on_twofold, saved(jsonl(TINY, TWOFOLD, TINY)), jobs=2))
    assert [o.source for o in outcomes if isinstance(o.error, LimitError)] == ["p1"]
    assert [o.result.verdict for o in outcomes if o.result] == ["unique", "unique"]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_quietly(saved, jobs):
    words = [*COMMAND, "verify", saved(jsonl(*[TINY] * 20_000)), "--json", "--jobs", jobs]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert b"unique" in child.stdout.readline()
        child.stdout.close()
        assert child.stderr.read() == b""
    assert child.returncode == 141


@pytest.fixture(scope="module")
def scheduler():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
    ) as cluster:
        yield cluster.scheduler_address


def test_a_dask_cluster_gives_the_same_output(saved, scheduler):
    path = saved(jsonl(*[TINY, TWOFOLD, "?!", UNBALANCED] * 15))
    there, here = (
        run("verify", path, "--json", "--scheduler", scheduler),
        run("verify", path, "--json"),
    )
    assert (there.stdout, there.returncode) == (here.stdout, 4)


def test_without_the_extra_it_says_what_to_install(saved):
    script = "import sys; sys.modules['distributed'] = None; from kakuro_sat.cli import run; run()"
    words = [
        sys.executable,
        "-c",
        script,
        "verify",
        saved(TINY),
        "--scheduler",
        "tcp://127.0.0.1:1",
    ]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install '.[dask]'" in done.stderr


def test_a_list_with_words_beside_a_url_skips_nothing():
    done = run("verify", "-", "--json", stdin=f"{URL} draft\n{URL}\n")
    assert verdicts(done) == [("<stdin>:1", "error"), ("<stdin>:2", "unique")]


class Unpicklable(Exception):
    def __init__(self, one, two):
        super().__init__(one + two)


def fails_on_twofold(error, puzzle):
    if puzzle == loads(TWOFOLD):
        raise ZeroDivisionError("mine") if error == "plain" else Unpicklable("mi", "ne")
    return verify(puzzle)


@pytest.mark.parametrize("error", ["plain", "unpicklable"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_callers_own_exception_is_raised_in_its_place(saved, jobs, error):
    seen = []
    path = saved(jsonl(*[TINY] * 70, TWOFOLD, TINY))
    with pytest.raises(ZeroDivisionError if error == "plain" else Exception, match="mine"):
        seen.extend(for_each(partial(fails_on_twofold, error), path, jobs=jobs))
    assert len(seen) == 70


def test_a_function_that_cannot_be_sent_is_no_lost_worker(saved):
    with pytest.raises(Exception, match=r"(?i)pickle|local object"):
        list(for_each(lambda puzzle: 1, saved(TINY), jobs=2))
