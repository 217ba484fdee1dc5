"""An event loop for Windows that goes on listening after a connection is aborted.

asyncio's own closes the listening socket if a client resets while it is being accepted
(python/cpython#93821). Its other loop cannot hold more than 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")

_ERROR_NETNAME_DELETED = 64


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket
) -> T:
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            code = getattr(error, "winerror", None)
            if not (isinstance(error, ConnectionError) or code == _ERROR_NETNAME_DELETED):
                raise


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
