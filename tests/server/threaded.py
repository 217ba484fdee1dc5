"""The arcade on a thread of the test's own process, for tests that kill nothing."""

import logging
import threading
from unittest.mock import patch

import uvicorn
from typer.testing import CliRunner

from paperpitch import cli
from paperpitch.i18n.catalogue import languages
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.store.database import open_database
from paperpitch.server.web.addresses import Addresses
from paperpitch.server.web.app import create_app
from paperpitch.server.web.caller import Site
from paperpitch.server.web.process import logs, server
from tests.serving import eventually


class ThreadedServer(logging.Handler):
    """It takes the flags of `serve`, and can stand in for `tests.serving.Server`."""

    def __init__(self, folder, *flags, database=None):
        super().__init__()
        self.addFilter(logs.is_our_fault)
        with patch("paperpitch.cli._serving.serve") as serve:
            CliRunner().invoke(cli.app, ["serve", *map(str, flags)], catch_exceptions=False)
        settings, plan = serve.call_args.args
        folder.mkdir(exist_ok=True)
        self.database = database or folder / "games.db"
        self.output = ""
        self.arcade = Arcade(open_database(str(self.database)), settings)
        app = create_app(Site(self.arcade, languages(), Addresses(plan.public_url)), warm_up=False)
        most = self.arcade.limiter.most("message-bytes")
        # Only the configuration is ours, since our server also tunes its whole process.
        self._server = uvicorn.Server(server.Server(app, most, print, plan.fast_sockets).config)
        listener = server.listen("127.0.0.1", 0)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)

    def emit(self, record):
        self.output += f"{self.format(record)}\n"

    def __enter__(self):
        logging.getLogger().addHandler(self)
        self._thread.start()
        eventually(lambda: self._server.started or not self._thread.is_alive())
        assert self._server.started, self.output
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join()
        logging.getLogger().removeHandler(self)
        assert "Traceback" not in self.output, self.output
