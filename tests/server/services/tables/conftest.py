import time

import pytest

from tests.server.services.tables.watch import Watch


@pytest.fixture
def watch(monkeypatch):
    watch = Watch()
    monkeypatch.setattr(time, "time", lambda: watch.now)
    return watch
