from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

pytest_plugins = ["tests.practice", "tests.club", "tests.browser", "tests.visitor", "tests.waiting"]

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of recorded pages and scenarios, for tests marked `shared`."""
    assert SHARED.is_dir(), f"{SHARED} is missing"
    return SHARED
