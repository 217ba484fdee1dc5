"""A proxy on loopback that behaves like a slow mobile line."""

import asyncio
import threading
import time
from contextlib import suppress

_PACKET_BYTES = 1400


class SlowLine:
    """Each byte takes half the round trip, and a new connection takes a whole one first.

    All connections share the rate towards the browser. `received` counts those bytes.
    """

    def __init__(self, server, round_trip=0.2, bits_a_second=float("inf")):
        self._port, self._delay, self._rate = server.port, round_trip / 2, bits_a_second / 8
        self._free_at = 0
        self.received = 0
        self.requests = []

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        listening = asyncio.start_server(self._join, "127.0.0.1")
        self._listener = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _close(self):
        self._listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _join(self, from_browser, to_browser):
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(2 * self._delay)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._carry(from_browser, to_server, self._note_request),
                self._carry(from_server, to_browser, self._queue),
            )
        to_browser.close()

    def _note_request(self, data):
        if data.startswith((b"GET /", b"POST /")):
            self.requests.append(data.split()[1].decode())
        return time.monotonic()

    def _queue(self, data):
        self.received += len(data)
        self._free_at = max(self._free_at, time.monotonic()) + len(data) / self._rate
        return self._free_at

    async def _carry(self, reader, writer, sent_at):
        packets = asyncio.Queue()

        async def deliver():
            while (packet := await packets.get()) is not None:
                await asyncio.sleep(packet[0] - time.monotonic())
                writer.write(packet[1])

        delivering = asyncio.create_task(deliver())
        try:
            with suppress(OSError):
                while data := await reader.read(_PACKET_BYTES):
                    packets.put_nowait((sent_at(data) + self._delay, data))
            packets.put_nowait(None)
            await delivering
        finally:
            writer.close()
