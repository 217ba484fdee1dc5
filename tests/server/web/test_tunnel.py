"""`serve --share`, against a stand-in for cloudflared. No tunnel is ever opened."""

import json
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import ANY

import pytest

from paperpitch.server.web.process.tunnel import NoTunnel, tunnel
from tests.serving import Guest, Server, eventually

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in is a #! script")

ADDRESS = "https://folded-paper-ball.trycloudflare.com"
ONLY_ANNOUNCES = f"""
say("INF Requesting new quick Tunnel on trycloudflare.com...")
say("INF |  {ADDRESS}   |")
"""
ANNOUNCES = ONLY_ANNOUNCES + 'say("INF Registered tunnel connection connIndex=0")\n'


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Makes a script the only cloudflared on the path. It notes its id and its arguments."""
    monkeypatch.setenv("PATH", str(tmp_path))
    notes = tmp_path / "notes.json"

    def install(script):
        program = tmp_path / "cloudflared"
        program.write_text(
            f"#!{sys.executable} -S\nimport json, os, sys, time\n"
            f"with open({str(notes)!r}, 'w') as notes: json.dump([os.getpid(), sys.argv], notes)\n"
            f"def say(line): print(line, file=sys.stderr, flush=True)\n{script}"
        )
        program.chmod(0o755)
        return lambda: json.loads(notes.read_text())

    return install


def test_invitations_use_the_tunnels_address_until_the_server_stops(stand_in, tmp_path):
    chatter = "for _ in range(5000): say('INF ' + 'busy ' * 20)\n"
    done = tmp_path / "done"
    notes = stand_in(f"{ANNOUNCES}{chatter}open({str(done)!r}, 'w')\ntime.sleep(600)")
    with Server(tmp_path / "server", "--share", "--limit", "tables=1") as server:
        assert ADDRESS in server.output
        eventually(done.exists)
        process, arguments = notes()
        assert arguments[1:] == [
            "tunnel",
            "--no-autoupdate",
            "--config",
            ANY,
            "--protocol",
            "http2",
            "--url",
            server.url,
        ]
        assert Path(arguments[4]).read_text() == "no-autoupdate: true\n"
        assert "address changes each time" in Guest(server).get("/account").text
        for visitor, status in (("192.0.2.1", 200), ("192.0.2.1", 429), ("192.0.2.2", 200)):
            headers = {"Origin": ADDRESS, "X-Forwarded-For": visitor, "X-Forwarded-Proto": "https"}
            answer = Guest(server, headers=headers).post("/api/tables", json={"game": "bounce"})
            assert answer.status_code == status
        assert answer.json()["url"] == f"{ADDRESS}/t/{answer.json()['id']}"
        assert "Secure" in answer.headers["set-cookie"]
    with pytest.raises(ProcessLookupError):
        os.kill(process, 0)
    assert "no longer work" not in server.output


@pytest.mark.usefixtures("stand_in")
def test_without_cloudflared_the_host_is_told_how_to_get_it(tmp_path):
    command = [sys.executable, "-m", "paperpitch", "serve", "--share", "--port", "0"]
    ran = subprocess.run(
        [*command, "--database", tmp_path / "a.db"], capture_output=True, text=True
    )
    assert ran.returncode == 1
    assert "brew install cloudflared" in ran.stderr
    assert "Traceback" not in ran.stderr


@pytest.mark.parametrize(
    ("script", "patience", "cause"),
    [
        (
            "say('failed to request: Post \"https://api.trycloudflare.com/tunnel\": no such host')",
            300,
            "(?s)stopped before it had connected.*no such host",
        ),
        (f"{ONLY_ANNOUNCES}time.sleep(600)", 1, "did not connect in 1 seconds"),
        (f"{ONLY_ANNOUNCES}sys.exit('ERR no edge')", 300, "(?s)before it had connected.*no edge"),
    ],
)
def test_a_tunnel_that_does_not_come_up_is_explained(stand_in, script, patience, cause):
    stand_in(script)
    with pytest.raises(NoTunnel, match=cause), tunnel("http://127.0.0.1:1", patience):
        pass


def test_the_host_is_told_when_the_tunnel_dies(stand_in, caplog):
    stand_in(f"{ANNOUNCES}sys.exit('ERR the line is down')")
    with tunnel("http://127.0.0.1:1") as address:
        assert address == ADDRESS
        eventually(lambda: "invitations no longer work" in caplog.text)
    assert "the line is down" in caplog.text
