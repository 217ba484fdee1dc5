import pytest
from typer.testing import CliRunner

from paperpitch.cli import app
from tests.serving import Guest, Server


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
