import gc
import os
from pathlib import Path

import pytest
from django.template.base import Template
from django.utils import translation
from hypothesis import HealthCheck, settings

# Set before the tests are imported, which makes many objects and no garbage.
gc.set_threshold(100_000, 20, 20)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

pytest_plugins = [
    "tests.practice",
    "tests.club",
    "tests.browser",
    "tests.visitor",
    "tests.waiting",
    "tests.certificates",
]

SHARED = Path(__file__).resolve().parents[2] / "shared"
SITE_TESTS = Path(__file__).resolve().parent / "conteur"
_RENDER = Template._render


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Journeys are few and long, so `make test` leaves them to `.ci/run`."""
    for item in items:
        on_a_forum = item.path.is_relative_to(SITE_TESTS) and {"practice", "board"} & {*item.fixturenames}
        in_a_group = any(
            map(item.get_closest_marker, ("browser", "shared", "processes", "live_phpbb", "live_mybb"))
        )
        if (on_a_forum or "gm" in item.fixturenames) and not in_a_group:
            item.add_marker("journey")


@pytest.fixture(scope="session", autouse=True)
def _less_overhead(django_test_environment):
    """No test looks at a page's templates, which Django would copy; and what is imported is never garbage."""
    Template._render = _RENDER
    gc.freeze()


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its visitor's language active in the thread, where the next test would find it."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _no_proxy(request, monkeypatch):
    """The bot would use this machine's. Only installing a package needs it."""
    if not request.node.get_closest_marker("packaging"):
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def shared():
    """The folder of recorded pages and scenarios, for tests marked `shared`."""
    assert SHARED.is_dir(), f"{SHARED} is missing"
    return SHARED
