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


def left_for_the_thorough_run(items):
    """Of a test that is marked `thorough(quick=N)`, all but N cases, which are evenly spread."""
    cases = defaultdict(list)
    for item in items:
        if item.get_closest_marker("thorough"):
            cases[item.function].append(item)
    left = []
    for same_test in cases.values():
        quick = same_test[0].get_closest_marker("thorough").kwargs.get("quick", 0)
        kept = {len(same_test) * step // quick for step in range(quick)}
        left += [item for at, item in enumerate(same_test) if at not in kept]
    return left


@pytest.hookimpl(trylast=True)  # after -k has chosen, so that a chosen case can be a quick one
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        left = left_for_the_thorough_run(items)
        config.hook.pytest_deselected(items=left)
        items[:] = [item for item in items if item not in left]
    # The browser tests go first, so that one worker has them all and none is left for the end.
    items.sort(key=lambda item: item.path.parent.name != "web")
