"""Installs the checkout with the lowest declared version of each dependency, and serves a game.

Run it with the Python of `.venv`, which has uv. It installs into a temporary folder.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.serving import Guest, Server, eventually, next_frame  # noqa: E402


def install(folder):
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    lowest = ["--resolution", "lowest-direct", "--python", python]
    needs = ["--requirements", ROOT / "pyproject.toml", "--extra", "cluster"]
    subprocess.run([*uv, "pip", "install", *lowest, *needs, ROOT], check=True)
    return python


def play(server):
    """Touches most dependencies: pages, sockets, compiled code, accounts, pictures and PDFs."""
    guest = Guest(server, headers={"Accept-Language": "pl"})
    credentials = {"name": "Lowest", "password": "correct horse"}
    guest.post("/account/sign-up", json=credentials).raise_for_status()
    table = guest.open("bounce", {"width": 4, "height": 4}, "level1")
    with guest.socket(table) as socket:
        next_frame(socket, "heartbeat")

    def is_over():
        now = guest.look(table)
        if now["seat"] in now["to_move"]:
            guest.move(table, now["view"]["legal"][0]).raise_for_status()
        return now["outcome"]

    eventually(is_over)
    for path in ("/", "/account", f"/t/{table}", f"/t/{table}/preview.png", "/openapi.json"):
        guest.get(path).raise_for_status()
    guest.get("/print/puzzles.pdf?count=1").raise_for_status()


with tempfile.TemporaryDirectory() as temporary:
    program = (install(Path(temporary, "venv")), "-m", "paperpitch")
    subprocess.run([*program, "serve", "--help"], check=True, stdout=subprocess.DEVNULL)
    with Server(Path(temporary, "server"), program=program) as running:
        try:
            play(running)
        finally:
            print(running.output)
    if "Traceback" in running.output:
        sys.exit("The server failed on the lowest versions.")
print("The lowest declared versions serve a game.")
