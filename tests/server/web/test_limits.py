import asyncio
import json
import re
import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.testclient import WebSocketDenialResponse
from websockets.exceptions import ConnectionClosed

from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.runtime.limits import LIMITS, UNLIMITED, chosen_limits
from paperpitch.server.services.runtime.rate_limiter import LimitMet
from paperpitch.server.store.database import open_database
from paperpitch.server.web.middleware.proxies import checked_proxies
from paperpitch.server.web.sockets.commands import commands
from tests.server.threaded import ThreadedServer
from tests.server.web.in_process import arcade_client, from_peer
from tests.serving import eventually, next_frame, seated_pair

CLASS = 60
NEW_TABLE = {"game": "bounce"}

# What one very busy player uses of each limit that an address shares, in that limit's time.
BUSY = {
    "sockets": 6,
    "requests": 400,
    "tables": 30,
    "logins": 8,
    "accounts": 2,
    "subscriptions": 5,
    "reviews": 10,
    "analysis": 200,
    "engine": 30,
    "studies": 20,
    "uploads": 4,
    "pictures": 10,
    "exports": 10,
    "events": 1,
    "event-codes": 5,
}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """Every limit for an address is the default."""
    flags = ["--limit", "stalled-seconds=1", "--limit", "signals=off"]
    with ThreadedServer(tmp_path_factory.mktemp("guarded"), *flags) as server:
        yield server
    assert "Traceback" not in server.output, server.output


def test_sixty_players_behind_one_address_play_and_meet_no_limit(guarded):
    with ExitStack() as pages:
        for _ in range(CLASS // 2):
            table, players = seated_pair(guarded)
            for player, move in zip(players, "02", strict=True):
                assert player.get(f"/t/{table}").status_code == 200
                pages.enter_context(player.socket(player.open(), max_queue=None))
                page = pages.enter_context(player.socket(table, max_queue=None))
                for command in (
                    {"type": "move", "move": move, "number": 0},
                    {"type": "say", "text": "hello"},
                    {"type": "voice", "joined": 1},
                ):
                    page.send(json.dumps(command))
                    assert next_frame(page, "ack", "refused")["type"] == "ack"


def test_the_defaults_have_room_for_sixty_very_busy_players(tmp_path):
    limiter = Arcade(open_database(str(tmp_path / "games.db"))).limiter
    assert BUSY.keys() == {name for name, limit in LIMITS.items() if limit.per == "address"}

    async def spend(name, times):
        for _ in range(times):
            await limiter.spend(name, "192.0.2.1")

    for name in BUSY.keys() - {"sockets"}:
        asyncio.run(spend(name, CLASS * BUSY[name]))
        with pytest.raises(LimitMet):
            asyncio.run(spend(name, LIMITS[name].default - CLASS * BUSY[name] + 1))
    assert limiter.most("sockets") >= CLASS * BUSY["sockets"]


def test_every_limit_is_stated_in_the_docs_and_enforced_somewhere():
    root = Path(__file__).parents[3]
    page = (root / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \| ([\d,]+)(?: in (\d+) s)? \| (\w+) \|", page, re.M)
    stated = {name: (int(n.replace(",", "")), per, int(s or 0)) for name, n, s, per in rows}
    assert stated == {name: limit[:3] for name, limit in LIMITS.items()}
    code = "".join(path.read_text(encoding="utf-8") for path in (root / "src").rglob("*.py"))
    assert set(re.findall(r'(?:spend|most)[(\[]\s*"([a-z-]+)"', code)) <= LIMITS.keys()


def test_a_host_changes_limits_by_name():
    chosen = chosen_limits(["all=off", " Tables = 5", "message-bytes=20000"])
    assert (chosen["tables"], chosen["message-bytes"]) == (5, 20_000)
    assert chosen["requests"] == chosen["messages"] == UNLIMITED
    assert "stalled-seconds" not in chosen


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("table=5", "The names are .*tables"),
        ("all=5", "all=off"),
        ("tables", "whole number from 1"),
        ("tables=0", "whole number from 1"),
        ("tables=1,000", "not '1,000'"),
        ("message-bytes=10", "from 8192"),
    ],
)
def test_a_mistyped_limit_is_explained(text, cause):
    with pytest.raises(ValueError, match=cause):
        chosen_limits([text])


def test_a_met_limit_is_explained_and_stops_only_that_address(tmp_path):
    with arcade_client(tmp_path, limits={"tables": 2}) as client:
        answers = [client.post("/api/tables", json=NEW_TABLE) for _ in range(3)]
        assert [answer.status_code for answer in answers] == [200, 200, 429]
        assert answers[2].json()["error"] == "limit"
        assert "new tables from your address (the limit is 2 in 600 s)" in answers[2].text
        assert answers[2].headers["retry-after"] == "600"
        assert client.get(f"/api/tables/{answers[0].json()['id']}").status_code == 200
        assert client.post("/api/tables", json=NEW_TABLE, headers=from_peer("192.0.2.2")).is_success


def test_a_closed_socket_makes_room_for_another(tmp_path):
    with arcade_client(tmp_path, limits={"sockets": 1}) as client:
        table = client.post("/api/tables", json=NEW_TABLE).json()["id"]
        client.cookies.clear()
        client.post(f"/api/tables/{table}/seats")
        path = f"/t/{table}/voice"
        for _ in range(2):
            with client.websocket_connect(path):
                with pytest.raises(WebSocketDenialResponse) as denial:
                    client.websocket_connect(path).__enter__()
                assert denial.value.status_code == 429


def test_only_a_trusted_proxy_says_who_is_asking(tmp_path):
    proxies = checked_proxies(["192.0.2.9/29"])
    with arcade_client(tmp_path, limits={"requests": 1}, trusted_proxies=proxies) as client:

        def is_new(peer, forwarded=""):
            headers = from_peer(peer, x_forwarded_for=forwarded)
            return client.get("/healthz", headers=headers).status_code == 200

        assert is_new("192.0.2.1", "198.51.100.1")
        assert not is_new("192.0.2.1", "198.51.100.2")
        assert not is_new("::ffff:192.0.2.1")
        assert is_new("192.0.2.10", "198.51.100.1")
        assert is_new("::ffff:192.0.2.10", "198.51.100.2")
        assert not is_new("::ffff:192.0.2.11", "198.51.100.3, 198.51.100.2")
        assert is_new("2001:db8:0:1::1")
        assert not is_new("2001:db8:0:1::2")
        assert is_new("2001:db8:0:2::1")
        assert client.get("/static/css/desk.css").status_code == 200
    with pytest.raises(ValueError, match=r"'caddy'.* such as 127\.0\.0\.1"):
        checked_proxies(["caddy"])


def test_the_cookie_is_kept_from_scripts_other_sites_and_plain_http(tmp_path, caplog):
    with arcade_client(tmp_path, public="https://pitch.example") as client:
        own = client.get("/")
        assert {"HttpOnly", "SameSite=lax"} <= set(own.headers["set-cookie"].split("; "))
        assert "Secure" not in own.headers["set-cookie"]
        assert "strict-transport-security" not in own.headers
        for _ in range(2):
            headers = {"Host": "pitch.example", "X-Forwarded-For": "198.51.100.1"}
            proxied = client.get("/", headers=headers)
        assert "Secure" in proxied.headers["set-cookie"]
        assert "strict-transport-security" in proxied.headers
    assert caplog.text.count("--trusted-proxy") == 1


def test_every_kind_of_response_has_the_security_headers(tmp_path):
    with arcade_client(tmp_path, limits={"requests": 6}) as client:
        client.application.get("/fault")(lambda: 1 / 0)
        answers = [
            client.get("/"),
            client.get("/openapi.json"),
            client.get("/static/img/icon.svg"),
            client.get("/nowhere"),
            client.post("/api/tables", headers={"Origin": "https://other.example"}),
            client.post("/api/tables", content=b" " * 20_000),
            client.get("/fault"),
            client.get("/"),
        ]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 404, 403, 413, 500, 429]
    for answer in answers:
        policy = answer.headers["content-security-policy"]
        assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
        assert answer.headers["x-content-type-options"] == "nosniff"
        assert answer.headers["referrer-policy"] == "same-origin"


def test_a_body_past_the_hosts_limit_is_refused_with_the_limit(tmp_path):
    body = json.dumps(NEW_TABLE).encode().ljust(30_000)
    headers = {"Content-Type": "application/json"}
    with arcade_client(tmp_path, limits={"message-bytes": 30_000}) as client:
        assert client.post("/api/tables", content=body, headers=headers).is_success
        refused = client.post("/api/tables", content=body + b" ", headers=headers)
        assert (refused.status_code, refused.json()["error"]) == (413, "too-large")
        assert "30000" in refused.json()["detail"]
        in_pieces = client.post("/api/tables", content=iter([body, b" "]), headers=headers)
        assert (in_pieces.status_code, in_pieces.json()["error"]) == (413, "too-large")


def test_a_hasty_sender_is_slowed_and_loses_nothing(guarded):
    table, (blue, _) = seated_pair(guarded)
    numbers = range(LIMITS["messages"].default + 1)
    began = time.monotonic()
    with blue.socket(table) as page:
        for number in numbers:
            page.send(json.dumps({"id": number}))
        assert [next_frame(page, "refused")["id"] for _ in numbers] == list(numbers)
    assert time.monotonic() - began > 0.99


def test_a_reader_that_stalls_is_dropped_while_the_table_plays_on(guarded):
    table, (blue, red) = seated_pair(guarded)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", guarded.port))
    handshake = {"to": 1, "attempt": 1, "sdp": "v" * 8000, "candidates": ["c" * 400] * 18}
    bulky = json.dumps({"type": "voice", "joined": 1, "handshake": handshake})
    stalled = red.socket(table, sock=narrow, max_queue=1, close_timeout=0)
    with stalled, blue.socket(table) as page:

        def is_dropped():
            for _ in range(10):
                page.send(bulky)
            frames = [next_frame(page, "ack", "refused", "heartbeat")]
            while sum(frame["type"] == "ack" for frame in frames) < 10:
                assert frames[-1]["type"] != "refused"
                frames.append(next_frame(page, "ack", "refused", "heartbeat"))
            return any(frame.get("present") == [True, False] for frame in frames)

        while next_frame(page, "heartbeat")["present"] != [True, True]:
            pass
        eventually(is_dropped)
        assert blue.move(table, "0").is_success
    with red.socket(table, after=2) as again:
        assert next_frame(again, "event")["moves"][0]["text"] == "0"


_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.sampled_from([2**31, 2**63, -(10**400), "\0", "\ud800", "0" * 5000])
    | st.floats()
    | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)
_COMMANDS = st.one_of(
    st.fixed_dictionaries(
        {"type": st.just(name)},
        optional=dict.fromkeys(["id", *command.model.model_fields], _VALUES),
    )
    for name, command in commands().items()
)
_NOISE = st.one_of(
    _VALUES.map(json.dumps), st.text(), st.binary(), st.sampled_from(["[" * 9000, "9" * 9000])
)


@settings(max_examples=20)
@given(messages=st.lists(_NOISE | _COMMANDS.map(json.dumps), min_size=8, max_size=8))
def test_every_odd_message_is_answered_and_the_table_still_loads(server, messages):
    table, (blue, red) = seated_pair(server)
    with blue.socket(table, close_timeout=0) as page:
        for message in filter(lambda message: len(message) < 12_000, messages):
            page.send(message)
            next_frame(page, "ack", "refused")
    assert (
        red.look(table)["view"] == red.get(f"/api/tables/{table}/events/2").json()["table"]["view"]
    )


@pytest.mark.parametrize("message", ["0" * 20_000, ["0" * 9000] * 2, b"\xff\xfe"], ids=len)
def test_a_message_that_cannot_be_read_closes_only_its_own_socket(guarded, message):
    table, (blue, red) = seated_pair(guarded)
    with red.socket(table) as other:
        with blue.socket(table) as page:
            with suppress(ConnectionClosed):
                page.send(message, text=True)
            with pytest.raises(ConnectionClosed):
                next_frame(page, "refused")
        assert blue.move(table, "0").is_success
        assert next_frame(other, "event")["seq"] == 3
