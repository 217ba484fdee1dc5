"""The flag `--quick`, and the closing list of what was skipped."""

from collections import Counter

from tests import needs


def pytest_addoption(parser):
    skips = "skip what needs a browser, an outside server or training"
    parser.addoption("--quick", action="store_true", help=skips)


def pytest_configure(config):
    needs.quick = config.getoption("quick")


def pytest_runtest_setup(item):
    if item.get_closest_marker("training"):
        needs.slow("training")
    if "browser" in item.fixturenames:
        needs.slow("a browser")


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    if reasons:
        terminalreporter.section("skipped")
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{count:5}  {reason}")
