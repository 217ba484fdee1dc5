import asyncio
from unittest.mock import AsyncMock

import pytest

from paperpitch.server.web.process.windows import accept_next


def test_an_aborted_connection_is_passed_over_and_any_other_error_is_not():
    aborted = OSError("The specified network name is no longer available")
    aborted.winerror = 64
    accept = AsyncMock(side_effect=[aborted, ConnectionResetError(), "a client", OSError("closed")])
    assert asyncio.run(accept_next(accept, None)) == "a client"
    with pytest.raises(OSError, match="closed"):
        asyncio.run(accept_next(accept, None))
