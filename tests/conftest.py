import os
import socket
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import hypothesis
import pytest

from pressrow.example.league import example_league
from pressrow.ingest.pipeline import read_files
from pressrow.settings import load_settings

hypothesis.settings.register_profile(
    "seeded", derandomize=True, max_examples=40, deadline=None, database=None
)
hypothesis.settings.load_profile("seeded")
SLOWEST = [
    "test_docs",
    "test_models",
    "test_real_editions",
    "test_example_edition",
    "test_install",
    "test_archive",
]
SLOWEST += ["test_copies", "test_safe_notebooks", "test_quarto"]
SHARED = (
    Path(os.environ["PRESSROW_SHARED"]).resolve() if os.environ.get("PRESSROW_SHARED") else None
)


def pytest_collection_modifyitems(items):
    """The slowest files first, so that neither worker is left with one of them at the end."""
    items.sort(
        key=lambda item: (
            SLOWEST.index(item.path.stem) if item.path.stem in SLOWEST else len(SLOWEST)
        )
    )


def pytest_sessionfinish(session):
    """In CI nothing may be skipped."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("PRESSROW_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def sandbox(tmp_path_factory):
    """An empty cache and working folder, and no way to reach another host."""
    resolve = socket.getaddrinfo

    def loopback_only(host, *arguments, **options):
        assert host in ("127.0.0.1", "localhost"), f"a test tried to reach {host}"
        return resolve(host, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        top = (
            tmp_path_factory.getbasetemp()
        )  # each worker's is in that of the run, and they share one cache
        patch.setenv(
            "PRESSROW_CACHE",
            str((top.parent if "PYTEST_XDIST_WORKER" in os.environ else top) / "cache"),
        )
        patch.setenv("NO_PROXY", "127.0.0.1")
        patch.setattr(socket, "getaddrinfo", loopback_only)
        patch.chdir(tmp_path_factory.mktemp("cwd"))
        yield


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def shared():
    if SHARED is None or not (SHARED / "data").is_dir():
        pytest.skip("needs real data: set PRESSROW_SHARED")
    return SHARED


@pytest.fixture(scope="session")
def settings(sandbox):
    return load_settings()


@pytest.fixture(scope="session")
def nba(shared, settings):
    return read_files([shared / "data/nba"], settings)


@pytest.fixture(scope="session")
def example(settings):
    return example_league(settings.seed)
