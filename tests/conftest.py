from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def samples():
    """Other people's real files, which are not ours to commit."""
    folder = Path(__file__).parents[2] / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip("the sample files are not beside this checkout")
    return folder


def pytest_make_parametrize_id(val, argname):
    """A packed file holds the time, and parallel workers must agree on every test's name."""
    return argname if isinstance(val, bytes) else None
