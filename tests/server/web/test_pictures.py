"""Link previews, and the PDFs that the arcade serves."""

import html
import io
import re

import pytest
from PIL import Image

from tests.serving import Guest, seated_pair


def preview(server, table):
    """As a chat app fetches it: its title, and its picture's bytes."""
    page = Guest(server).get(f"/t/{table}").text
    tags = dict(re.findall(r'<meta property="og:([\w:]+)" content="(.*)">', page))
    assert tags["image"].startswith(f"{server.url}/t/{table}/")
    answer = Guest(server).get(html.unescape(tags["image"])).raise_for_status()
    size = Image.open(io.BytesIO(answer.content)).size
    assert size == (int(tags["image:width"]), int(tags["image:height"]))
    assert "set-cookie" not in answer.headers
    return html.unescape(tags["title"]), answer.content


def test_an_invitation_has_a_preview_and_it_takes_no_seat(server):
    host = Guest(server)
    table = host.open("paperball")
    assert preview(server, table)[0] == "Paperball · Come and play with me!"
    assert host.look(table)["status"] == "waiting"


def test_a_finished_game_shows_its_result_and_its_position(server):
    pictures = set()
    for step in "01":
        table, (blue, red) = seated_pair(server)
        blue.move(table, step)
        red.move(table, "2")
        red.post(f"/api/tables/{table}/resign").raise_for_status()
        title, picture = preview(server, table)
        assert title == "Paper Soccer · Blue wins: the other side resigned"
        pictures.add(picture)
    assert len(pictures) == 2


@pytest.mark.parametrize(
    ("game", "opening", "secrets"),
    [
        ("cards", ["paper", "rock"], ["stay", "longrun:up:1"]),
        ("paperball", [], ["formation:2-2", "formation:1-3"]),
    ],
)
def test_a_preview_is_the_same_whatever_the_secret_and_whoever_asks(server, game, opening, secrets):
    """Paperball's tables each draw the ball's lump, so one table is compared with itself."""
    for secret in secrets:
        table, guests = seated_pair(server, game)
        for guest, move in zip(guests, opening, strict=False):
            guest.move(table, move).raise_for_status()
        before = preview(server, table)
        guests[0].move(table, secret).raise_for_status()
        assert preview(server, table) == before
        assert guests[0].get(f"/t/{table}/preview.png").content == before[1]


def test_every_form_on_the_print_page_gives_a_pdf(server):
    guest = Guest(server)
    addresses = re.findall(r'<form action="(/print/.*?)"', guest.get("/print").text)
    assert len(addresses) == 5
    for address in addresses:
        answer = guest.get(address, params={"paper": "letter", "gate": "", "grade": "", "game": ""})
        assert answer.headers["content-type"] == "application/pdf"
        assert re.search(rb"/MediaBox \[0 0 (612(\.0+)? 792|792(\.0+)? 612)", answer.content)


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/print/chess.pdf", 404, ""),
        ("/print/bounce.pdf?paper=a3", 422, "paper"),
        ("/print/bounce.pdf?width=7", 422, "width must be an even number"),
        ("/print/longline.pdf?width=%00", 422, "width must be an even number"),
        ("/print/puzzles.pdf?count=49", 422, "count"),
        ("/print/puzzles.pdf?grade=6", 422, "the field 'grade': it must be at most 5"),
        ("/print/puzzles.pdf?game=cards", 422, "the games with worksheets"),
        ("/t/nowhere/preview.png", 404, ""),
    ],
)
def test_a_bad_request_is_told_its_fault(server, address, status, cause):
    answer = Guest(server).get(address)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]
