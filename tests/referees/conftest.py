import pytest

from pressrow.ingest.pipeline import read_files


@pytest.fixture(scope="session")
def whistled(shared, settings):
    """The real games, reviews and crews, with play-by-play."""
    return read_files([shared / "data/nba", shared / "data/whistles"], settings)
