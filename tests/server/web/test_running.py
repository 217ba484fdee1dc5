"""What a host relies on: logs, metrics, shutdown, and a database that fails."""

import json
import logging
import re
import sys
from http.client import HTTPResponse
from socket import create_connection

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from paperpitch.server.web.caller import COOKIE
from paperpitch.server.web.process.logs import JsonLines
from tests.backends import PostgreSQL
from tests.server.services.players.people import PASSWORD, account
from tests.serving import Guest, Server, environment, eventually, next_frame, seated_pair


def answer_to(socket, **command):
    socket.send(json.dumps(command))
    return next_frame(socket, "ack", "refused")


def test_a_server_set_up_by_its_environment_logs_counts_and_stops_cleanly(tmp_path):
    settings = {"LOG_FORMAT": "json", "METRICS_PORT": "0", "VOICE": "0", "LIMIT": "tables=1"}
    with Server(tmp_path, env=environment(**settings)) as server:
        table, (blue, _) = seated_pair(server)
        assert blue.post("/api/tables", json={"game": "bounce"}).status_code == 429
        account(server, "Zofia", blue)
        with blue.socket(table) as socket:
            assert answer_to(socket, type="say", text="meet me at the gate")["type"] == "ack"
            assert answer_to(socket, type="move", move="0", number=0)["type"] == "ack"
            address = re.search(r"Metrics are at (\S+/metrics)", server.output)[1]
            metrics = httpx.get(address, trust_env=False, verify=False).text
            assert blue.get("/metrics").status_code == 404
            server.process.terminate()
            with pytest.raises(ConnectionClosed, match="1012"):
                next_frame(socket)
        assert server.process.wait() == 0
    assert not server.database.with_name("games.db-wal").exists()
    for line in ("events_total 3.0", "sockets 1.0", "tables 1.0", "redis_lost 0.0"):
        assert f"\npaperpitch_{line}\n" in metrics
    assert 'method="POST",route="/api/tables/{id}/seats",status="200"} 1.0' in metrics
    lines = [json.loads(line) for line in server.output.splitlines()]
    assert {line["level"] for line in lines} == {"info"}
    assert ("/api/tables", 429) in {(line.get("route"), line.get("status")) for line in lines}
    for secret in (table, blue.cookies[COOKIE], PASSWORD, "Zofia", "the gate"):
        assert secret not in server.output + metrics


def test_a_request_that_outlasts_a_stop_is_told_to_try_again(tmp_path):
    head = "POST /api/tables HTTP/1.1\r\nHost: desk\r\nContent-Length: 99\r\nExpect: 100-continue"
    with Server(tmp_path) as server, create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(f"{head}\r\n\r\n".encode())
        assert line.recv(99).startswith(b"HTTP/1.1 100 ")
        server.process.terminate()
        answer = HTTPResponse(line)
        answer.begin()
        assert (answer.status, json.load(answer)["error"]) == (503, "unavailable")
        assert server.process.wait() == 0
    assert "Traceback" not in server.output


def test_a_logged_exception_says_where_and_what_but_quotes_nobody():
    said = "meet me at the gate"
    try:
        int(said)
    except ValueError:
        record = logging.makeLogRecord({"msg": "It failed.", "exc_info": sys.exc_info()})
    line = JsonLines().format(record)
    assert json.loads(line)["error"].endswith("ValueError")
    assert "int(said)" in line
    assert said not in line


def refused_until_mended(server, spoil, mend):
    table, (blue, red) = seated_pair(server)
    with blue.socket(table) as mover, red.socket(table) as other:
        next_frame(mover, "heartbeat")
        next_frame(other, "heartbeat")
        spoil()
        refusal = answer_to(mover, type="move", move="0", number=0)
        assert (refusal["type"], refusal["error"]) == ("refused", "unavailable")
        assert "cannot use its database" in refusal["detail"]
        assert blue.move(table, "0", 0).status_code == 503
        mend()
        assert blue.look(table)["seq"] == 2
        assert answer_to(mover, type="move", move="1", number=0)["seq"] == 3
        assert next_frame(other, "event")["moves"][0]["text"] == "1"
    assert "Traceback" not in server.output


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux changes another process's limits")
def test_a_disk_that_takes_no_more_acknowledges_nothing_and_play_resumes(tmp_path):
    with Server(tmp_path) as server:
        process, size = psutil.Process(server.process.pid), psutil.RLIMIT_FSIZE
        usual = process.rlimit(size)
        refused_until_mended(
            server, lambda: process.rlimit(size, (1, usual[1])), lambda: process.rlimit(size, usual)
        )


def test_a_lost_database_acknowledges_nothing_and_play_resumes(tmp_path):
    with PostgreSQL() as postgresql:
        address = postgresql.new_database().replace("@", ":swordfish@")
        with Server(tmp_path, database=address) as server:

            def lose():
                postgresql.stop()
                assert Guest(server).get("/readyz").status_code == 503
                assert Guest(server).get("/healthz").status_code == 200

            refused_until_mended(server, lose, postgresql.start)
            eventually(lambda: Guest(server).get("/readyz").is_success)
    assert "The database failed" in server.output
    assert "swordfish" not in server.output
