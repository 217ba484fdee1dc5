import json
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from paperpitch.server.services.settings import Settings
from paperpitch.server.services.voice.ice import check_servers, ice_servers
from paperpitch.server.web.caller import COOKIE
from tests.server.services.players.people import account, bot_token, fresh, host, refusal, seated
from tests.server.threaded import ThreadedServer
from tests.serving import PATIENCE, Guest, eventually, next_frame, seated_pair

SIGNAL = json.dumps({"type": "voice", "joined": 7})


def audio(guest, table):
    address = guest.base_url.copy_with(scheme="ws", path=f"/t/{table}/voice")
    cookie = {"Cookie": f"{COOKIE}={guest.cookies.get(COOKIE, '')}"}
    return connect(str(address), additional_headers=cookie, proxy=None)


def waiting(socket):
    try:
        return socket.recv(0.05)
    except TimeoutError:
        return None


def test_a_signal_reaches_the_other_player_and_no_spectator(server):
    table, (blue, red) = seated_pair(server)
    with blue.socket(table) as mine, red.socket(table) as other, Guest(server).socket(table) as fan:
        next_frame(other, "heartbeat"), next_frame(fan, "heartbeat")
        mine.send(SIGNAL)
        signal = next_frame(other, "voice")
        assert (signal["seat"], signal["joined"]) == (0, 7)
        for move, mover in (("0", blue), ("2", red)):
            mover.move(table, move).raise_for_status()
            assert next_frame(fan, "voice", "event")["type"] == "event"
        fan.send(SIGNAL)
        assert next_frame(fan, "voice", "ack", "refused")["error"] == "not-seated"


def test_audio_reaches_only_the_other_player_in_order_and_is_not_kept(server):
    table, (blue, red) = seated_pair(server)
    packets = [b"spoken words %d" % number for number in range(10)]
    with audio(blue, table) as mine, audio(red, table) as other:
        eventually(lambda: mine.send(b"?") or waiting(other))
        for packet in packets:
            mine.send(packet)
        heard = (packet for packet in iter(lambda: other.recv(PATIENCE), None) if packet != b"?")
        assert [next(heard) for _ in packets] == packets
        assert waiting(mine) is None
    with pytest.raises(InvalidStatus, match="403"), audio(Guest(server), table):
        pass
    kept = [path for path in server.database.parent.rglob("*") if path.is_file()]
    assert server.database in kept
    assert not [path for path in kept if b"spoken words" in path.read_bytes()]


@pytest.mark.parametrize(("packet", "code"), [("words", "1003"), (bytes(1276), "1009")], ids=len)
def test_what_is_no_opus_packet_closes_the_audio_socket(server, packet, code):
    table, (blue, _) = seated_pair(server)
    with audio(blue, table) as mine:
        mine.send(packet)
        with pytest.raises(ConnectionClosed, match=code):
            mine.recv(PATIENCE)


@pytest.mark.parametrize("opponent", ["friend", "screen"])
def test_a_call_takes_two_people(server, opponent):
    host = Guest(server)
    answer = host.post(f"/t/{host.open(opponent=opponent)}/voice")
    assert (answer.status_code, answer.json()["error"]) == (409, "nobody-to-call")


def test_no_outside_server_is_named_by_default(server):
    table, (blue, _) = seated_pair(server)
    ticket = blue.post(f"/t/{table}/voice").json()
    assert ticket["servers"] == []
    assert ticket["issued"] == pytest.approx(time.time() * 1000, abs=PATIENCE * 1000)
    assert Guest(server).post(f"/t/{table}/voice").status_code == 403


def test_a_host_who_switches_voice_off_has_none(tmp_path):
    with ThreadedServer(tmp_path, "--no-voice") as server:
        table, (blue, _) = seated_pair(server)
        assert "voice" not in blue.get(f"/t/{table}").text
        assert blue.post(f"/t/{table}/voice").json()["error"] == "switched-off"
        with pytest.raises(InvalidStatus, match="403"), audio(blue, table):
            pass
        with blue.socket(table) as page:
            page.send(SIGNAL)
            assert next_frame(page, "ack", "refused")["error"] == "switched-off"


def test_turn_credentials_last_an_hour_and_hide_the_secret():
    settings = Settings(stun=("stun:a.example",), turn=("turn:a.example",), turn_secret="north")
    assert ice_servers(settings, "blue", now=1000.5) == [
        {"urls": ("stun:a.example",)},
        # printf 4600:blue | openssl dgst -sha1 -hmac north -binary | base64
        {
            "urls": ("turn:a.example",),
            "username": "4600:blue",
            "credential": "RZV16wMwSziPGxzLgxOzeWg6BcI=",
        },
    ]


@pytest.mark.parametrize(
    ("stun", "turn", "cause"),
    [
        (["a.example:3478"], [], "such as stun:example.org:3478"),
        (["stun://a.example"], [], "such as stun:"),
        (["stun:a.example:99999"], [], "such as stun:"),
        ([], ["stun:a.example"], "such as turn:"),
        (["stun:[::1]:3478"], ["turns:a.example:443?transport=tcp"], "needs --turn-secret"),
    ],
)
def test_a_server_that_browsers_would_refuse_is_explained_at_the_start(stun, turn, cause):
    with pytest.raises(ValueError, match=cause):
        check_servers(stun, turn, None)


def test_there_is_no_call_with_a_bot_or_a_banned_player(server):
    ann, bob = account(server), account(server)
    robot = Guest(server, headers={"Authorization": f"Bearer {bot_token(bob, fresh())}"})
    assert refusal(ann.post(f"/t/{seated(ann, robot)}/voice")) == (409, "nobody-to-call")
    table = seated(ann, bob)
    assert ann.post(f"/t/{table}/voice").is_success
    host(server, "ban", bob.name)
    with ann.socket(table) as socket:
        socket.send(SIGNAL)
        assert next_frame(socket, "ack", "refused").get("error") == "nobody-to-call"
