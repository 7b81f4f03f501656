import random
import signal
from collections import defaultdict

import pytest
from hypothesis import HealthCheck, settings

# A shell ignores SIGINT for a background job. Our children would inherit that, and some get Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def slow_puzzle(tmp_path_factory):
    """A file that no solver finishes in minutes without presolve."""
    from kakuro_sat import dumps, loads
    from tests.support import loose_draft

    path = tmp_path_factory.mktemp("slow") / "slow.txt"
    path.write_text(dumps(loads(loose_draft(45))))
    return path


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def save(content, name="puzzle.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run every case of the slow tests")
    parser.addoption("--rest", action="store_true", help="run just what a plain run leaves out")


def sample_of(cases, count):
    """So many cases of one test, which between them have as many parameter values as they can.

    A stride through the cases would always drop the same value of some parameter.
    """

    def values(case):
        spec = getattr(case, "callspec", None)
        return {(name, repr(value)) for name, value in spec.params.items()} if spec else set()

    left = random.Random(cases[0].originalname).sample(cases, len(cases))
    chosen, seen = [], set()
    while left and len(chosen) < count:
        best = max(left, key=lambda case: len(values(case) - seen))
        left.remove(best)
        chosen.append(best)
        seen |= values(best)
    return chosen


def slow_cases(items):
    """Of each test that is marked `thorough(quick=N)`, all but N cases."""
    by_test = defaultdict(list)
    for item in items:
        if item.get_closest_marker("thorough"):
            by_test[item.function].append(item)
    slow = set()
    for cases in by_test.values():
        quick = cases[0].get_closest_marker("thorough").kwargs.get("quick", 0)
        slow |= set(cases) - set(sample_of(cases, quick))
    return slow


@pytest.hookimpl(trylast=True)  # after -k has chosen, so that a chosen case can be a quick one
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        slow, wants_slow = slow_cases(items), config.getoption("--rest")
        config.hook.pytest_deselected(items=[one for one in items if (one in slow) != wants_slow])
        items[:] = [item for item in items if (item in slow) == wants_slow]
    # The browser tests go first, so that one worker has them all and none is left for the end.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/web/"))
