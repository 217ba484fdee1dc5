"""The flag `--quick`, and the closing list of what was skipped."""

from collections import Counter

import pytest

_SLOW_FIXTURES = {
    "browser": "a browser",
    "postgresql": "a server outside the test",
    "redis": "a server outside the test",
}
_SLOW_MARKERS = {"outside_server": "a server outside the test", "training": "training"}
_SLOW_PARAMETERS = ("database_url", "any_server")


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="skip what needs a browser, an outside server or training",
    )


def _slow_need(item):
    given = item.callspec.params if hasattr(item, "callspec") else {}
    fixtures = [*item.fixturenames, *(given.get(name) for name in _SLOW_PARAMETERS)]
    needs = [need for name, need in _SLOW_FIXTURES.items() if name in fixtures]
    needs += [need for name, need in _SLOW_MARKERS.items() if item.get_closest_marker(name)]
    return needs[0] if needs else None


def pytest_collection_modifyitems(config, items):
    for item in items if config.getoption("quick") else ():
        if need := _slow_need(item):
            item.add_marker(pytest.mark.skip(f"needs {need}: run scripts/test without --quick"))


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    if reasons:
        terminalreporter.section("skipped")
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{count:5}  {reason}")
