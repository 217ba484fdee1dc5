import pytest

from tests.surface.snapshot import FOLDER, PARTS


@pytest.mark.parametrize("name", PARTS)
def test_the_public_surface_is_as_promised(name):
    promised = (FOLDER / name).read_text(encoding="utf-8")
    assert PARTS[name]() == promised, "if this is meant, run python -m tests.surface.snapshot"
