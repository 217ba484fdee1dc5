"""Private PostgreSQL and Redis servers, on loopback and in a temporary folder."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from tests import needs
from tests.serving import eventually

# Debian keeps PostgreSQL's server programs off the path.
_POSTGRESQL_FOLDERS = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Backend:
    user = None

    def __init__(self):
        needs.slow("a server outside the test")
        # pytest's own folders are closed to other users.
        self.folder = Path(tempfile.mkdtemp(prefix="paperpitch-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self.process = None

    def start(self):
        log = self.folder / "server.log"
        with log.open("w") as output:
            self.process = subprocess.Popen(
                self.command(), stdout=output, stderr=output, cwd=self.folder, user=self.user
            )
        eventually(lambda: self.ready in log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text()

    def stop(self):
        """At once, as a crash does."""
        self.process.send_signal(self.crash)
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Backend):
    ready = "Ready to accept connections"
    crash = signal.SIGKILL

    def __init__(self):
        self._program = needs.program("redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"

    def command(self):
        return [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class PostgreSQL(Backend):
    ready = "ready to accept connections"
    crash = signal.SIGQUIT  # An "immediate" shutdown: the next start recovers from the WAL.

    def __init__(self):
        self.programs = Path(needs.program("initdb", *_POSTGRESQL_FOLDERS)).resolve().parent
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        super().__init__()
        self._numbers = itertools.count()
        settings = ["--auth=trust", "--username=paperpitch", "--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run(
            [self.programs / "initdb", *settings, "--no-sync", "data"],
            cwd=self.folder,
            user=self.user,
            check=True,
            capture_output=True,
        )

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.programs / "postgres", "-D", "data", *address]

    def new_database(self):
        """The URL of an empty one."""
        import psycopg

        server = f"postgresql://paperpitch@127.0.0.1:{self.port}"
        name = f"games{next(self._numbers)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"
