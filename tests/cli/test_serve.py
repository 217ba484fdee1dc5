import os
import re
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from paperpitch.cli import app
from paperpitch.server.services.settings import FEATURES
from tests.serving import Guest, Server, environment


def test_by_default_it_says_that_only_this_computer_can_join(server):
    assert f"paperpitch is at {server.url}" in server.output
    assert "--host 0.0.0.0" in server.output


def test_a_public_url_is_printed_with_a_qr_code_and_used_for_invitations(tmp_path):
    public = "https://pitch.example.org"
    with Server(tmp_path, "--public-url", f"{public}/") as server:
        opened = Guest(server).post(
            "/api/tables", json={"game": "bounce"}, headers={"Origin": public}
        )
    assert opened.json()["url"] == f"{public}/t/{opened.json()['id']}"
    assert f"Friends join at {public}\n" in server.output
    assert server.output.count("\n") > 15


def test_it_tells_what_is_off_and_which_variables_it_does_not_read(tmp_path):
    settings = {"VOICE": "0", "STAKES": "0", "NO_CHAT": "1", "TOKEN": "a bot's"}
    with Server(tmp_path, env=environment(**settings)) as server:
        assert "Switched off: voice, stakes\n" in server.output
        assert re.findall(r"(\w+) is not a setting", server.output) == ["PAPERPITCH_NO_CHAT"]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_only_its_owner_can_read_a_database_or_its_copies(server, tmp_path):
    Guest(server).open()
    backup, restored = tmp_path / "backup.db", tmp_path / "restored.db"
    CliRunner().invoke(app, ["backup", str(backup), "--database", str(server.database)])
    CliRunner().invoke(app, ["restore", str(backup), "--database", str(restored)])
    files = [server.database, Path(f"{server.database}-wal"), backup, restored]
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 4


def test_a_port_in_use_is_explained(server):
    result = CliRunner().invoke(app, ["serve", "--port", str(server.port)])
    assert result.exit_code == 1
    assert "Try another --port" in result.output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--public-url", "example.org"], "https://"), (["--database", "."], "cannot open")],
)
def test_a_bad_flag_is_explained(flags, cause):
    result = CliRunner().invoke(app, ["serve", "--port", "0", *flags])
    assert result.exit_code in (1, 2)
    assert cause in result.output


@pytest.mark.parametrize("name", ["Dockerfile", "compose.yaml", "paperpitch.service"])
def test_the_deployments_set_only_variables_that_serve_reads(name):
    text = (Path(__file__).parents[2] / "deploy" / name).read_text(encoding="utf-8")
    read = {flag.envvar for flag in typer.main.get_command(app).commands["serve"].params}
    assert {"PAPERPITCH_DATABASE"} <= set(re.findall(r"PAPERPITCH_\w+", text)) <= read


@pytest.mark.parametrize(
    ("flags", "variables", "off"),
    [
        ([], {}, set()),
        (["--no-chat"], {"PAPERPITCH_VOICE": "0"}, {"chat", "voice"}),
        (["--school"], {}, set(FEATURES)),
        (["--chat"], {"PAPERPITCH_SCHOOL": "1", "PAPERPITCH_CHAT": "0"}, {*FEATURES} - {"chat"}),
    ],
)
def test_flags_and_variables_switch_features_off(flags, variables, off, monkeypatch):
    served = []
    monkeypatch.setattr("paperpitch.cli._serving.serve", lambda given, _: served.append(given.off))
    CliRunner().invoke(app, ["serve", *flags], env=variables)
    assert served == [off]


@pytest.mark.parametrize(
    "flags",
    [
        ["--database", "postgresql://ann:swordfish@127.0.0.1:port/games"],
        ["--database", "host=127.0.0.1 dbname=games password=swordfish"],
        ["--database", "postgresql:/ann:swordfish@127.0.0.1/games"],
        ["--redis", "redis://:swordfish@127.0.0.1:port"],
        ["--redis", "swordfish@127.0.0.1"],
    ],
)
def test_a_bad_address_is_explained_without_its_password(flags):
    result = CliRunner().invoke(app, ["serve", "--port", "0", *flags])
    assert result.exit_code in (1, 2)
    assert "like" in result.output
    assert "swordfish" not in result.output
