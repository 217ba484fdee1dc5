"""A stand-in for a push service, on loopback. It also plays the browser, and decrypts."""

import base64
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid


def _text(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


class PushService(ThreadingHTTPServer):
    """`answers` has the statuses to give each browser's next notices. None is silence."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.answers, self.taken, self.requests = {}, [], []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def subscription(self, browser):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {
            "endpoint": f"{self.origin}/{browser}",
            "p256dh": _text(point),
            "auth": _text(self.secret),
        }

    def titles(self):
        """What has been taken since the last asking, as (browser, title)."""
        taken, self.taken = self.taken, []
        return sorted((browser, notice["title"]) for browser, notice in taken)

    def __exit__(self, *details):
        self.closing.set()
        self.shutdown()
        super().__exit__(*details)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, browser = self.server, self.path[1:]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        assert Vapid.verify(self.headers["Authorization"])
        status = (service.answers.get(browser) or [201]).pop(0)
        service.requests.append(self.headers)
        if status in (201, None):
            plain = http_ece.decrypt(body, private_key=service.key, auth_secret=service.secret)
            service.taken.append((browser, json.loads(plain)))
        if status is None:
            service.closing.wait()
            return
        self.send_response(status)
        self.send_header("Retry-After", "300")
        self.send_header("Location", f"{service.origin}/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass
