"""A bad line between a table's page and the server."""

import json

from playwright.sync_api import expect


class LossyLine:
    """Stands between a page and its socket, and can lose what either sends until it reconnects."""

    def __init__(self, table):
        self.loses_commands = self.loses_frames = False
        self.addresses = []
        self.commands = []
        table.page.route_web_socket("**/tables/*/socket?*", self._connect)
        table.page.reload()
        expect(table.page.locator(".who").last).to_have_text("Away")

    def _connect(self, page_side):
        self.loses_commands = self.loses_frames = False
        self.addresses.append(page_side.url)
        self.page_side = page_side
        server_side = page_side.connect_to_server()

        def command(text):
            self.commands.append(json.loads(text))
            if not self.loses_commands:
                server_side.send(text)

        page_side.on_message(command)
        server_side.on_message(lambda text: None if self.loses_frames else page_side.send(text))
