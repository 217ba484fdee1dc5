import asyncio
import json
from contextlib import suppress
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from paperpitch.server.web.sockets.wire import FrameBorders, WiredProtocol
from tests.serving import next_frame, seated_pair

PING = Frame(Opcode.PING, b"still there?")
lengths = st.sampled_from([0, 1, 125, 126, 127, 300, 65_536])


@st.composite
def messages(draw):
    """A message's bytes: in one frame or several, which pings may come between."""
    parts = draw(st.lists(lengths, min_size=1, max_size=3))
    frames = []
    for index, length in enumerate(parts):
        frames += [PING] * (index and draw(st.integers(0, 1)))
        opcode = Opcode.CONT if index else Opcode.TEXT
        frames.append(Frame(opcode, b"x" * length, fin=index == len(parts) - 1))
    return b"".join(frame.serialize(mask=True) for frame in frames)


@given(st.lists(messages(), min_size=1, max_size=4), st.data())
def test_only_the_end_of_a_message_is_taken_for_one_however_the_bytes_arrive(sent, data):
    ends = {sum(map(len, sent[: count + 1])) for count in range(len(sent))}
    stream, borders, at = b"".join(sent), FrameBorders(), 0
    while at < len(stream):
        to_an_end = min(end for end in ends if end > at) - at
        piece = stream[at : at + data.draw(st.sampled_from([1, 2, 7, 131, to_an_end, 70_000]))]
        borders.follow(piece)
        at += len(piece)
        assert borders.between == (at in ends)


def test_commands_keep_their_order_whichever_way_they_come_in(server):
    table, (blue, _) = seated_pair(server)
    with blue.socket(table) as socket:
        for number in range(40):
            text = json.dumps({"type": "time", "id": number})
            socket.send([text, text + " " * 200, [text[:9], text[9:]], text.encode()][number % 4])
            if number % 5 == 0:
                socket.ping()
        assert [next_frame(socket, "ack", "refused")["id"] for _ in range(40)] == list(range(40))


async def accepted_socket():
    """A wire, and its handler's socket, on a transport that is slow to finish closing."""
    accepted = asyncio.Future()

    async def app(scope, receive, send):
        socket = WebSocket(scope, receive, send)
        await socket.accept()
        accepted.set_result(socket)
        with suppress(asyncio.CancelledError):
            await asyncio.Future()

    config = Config(app, ws_max_size=100, log_config=None, proxy_headers=False)
    wire = WiredProtocol(config=config, server_state=ServerState(), app_state={})
    wire.connection_made(Mock(is_closing=lambda: False, get_extra_info=lambda name: None))
    wire.data_received(ClientProtocol(parse_uri("ws://localhost")).connect().serialize())
    return wire, await accepted


def receiving(text):
    return lambda wire: wire.data_received(Frame(Opcode.TEXT, text).serialize(mask=True))


@pytest.mark.parametrize("write", [WebSocket.close, lambda socket: socket.send_text("late")])
@pytest.mark.parametrize(
    "close",
    [
        pytest.param(receiving(b"x" * 200), id="too long"),
        pytest.param(receiving(b"\xff\xfe"), id="not text"),
        pytest.param(WiredProtocol.keepalive_timeout, id="no pong"),
        pytest.param(WiredProtocol.shutdown, id="shutdown"),
    ],
)
def test_a_write_just_after_the_server_closes_a_socket_is_a_plain_disconnection(close, write):
    async def scene():
        wire, socket = await accepted_socket()
        close(wire)
        with pytest.raises(WebSocketDisconnect):
            await write(socket)

    asyncio.run(scene())
