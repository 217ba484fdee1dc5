"""Calls between windows whose microphones each hum a tone, and a coturn to relay them."""

import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests import needs
from tests.backends import free_port
from tests.browser.screen import PHONE, TableScreen
from tests.serving import PATIENCE, eventually

TONES = (440, 1170)
"""Each seat's, in hertz."""

# Chromium's own fake microphone is the same for every window, so it could not tell an echo from
# the other player.
_HUMMING = """
navigator.mediaDevices.getUserMedia = async () => {
  const audio = new AudioContext();
  const output = new MediaStreamAudioDestinationNode(audio);
  const tone = new OscillatorNode(audio, { frequency: %d });
  tone.connect(new GainNode(audio, { gain: 0.3 })).connect(output);
  tone.start();
  return (window.microphone = output.stream);
};
"""

# Until `blocked` is unset, no candidate gets through, as between two strict firewalls.
FIREWALL = """
window.blocked = true;
const Real = RTCPeerConnection;
window.RTCPeerConnection = function (configuration) {
  return new Real(blocked ? { iceTransportPolicy: "relay" } : configuration);
};
"""

_LOUDEST = """async () => {
  const sound = document.querySelector("#voice-sound");
  if (!sound.srcObject || sound.paused || sound.muted) return null;
  window.ear ??= new AudioContext();
  const analyser = new AnalyserNode(ear, { fftSize: 8192, smoothingTimeConstant: 0 });
  const source = new MediaStreamAudioSourceNode(ear, { mediaStream: sound.srcObject });
  source.connect(analyser);
  const until = ear.currentTime + 0.3;
  for (let waits = 0; ear.currentTime < until; waits++) {
    if (waits > 400) throw new Error(`the test's own audio is ${ear.state}, and stands still`);
    await new Promise((wake) => setTimeout(wake, 50));
  }
  const decibels = new Float32Array(analyser.frequencyBinCount);
  analyser.getFloatFrequencyData(decibels);
  source.disconnect();
  const peak = Math.max(...decibels);
  return peak < -70 ? 0 : (decibels.indexOf(peak) * ear.sampleRate) / analyser.fftSize;
}"""


class CallScreen(TableScreen):
    def join(self, hidden=False):
        self.press("#voice-tool")
        self.page.locator("#voice-hidden").set_checked(hidden)
        self.press("#voice-join")
        expect(self.page.locator("#voice-leave")).to_be_visible()
        self.page.keyboard.press("Escape")

    def reaches(self, state):
        """On a busy machine a call may first fall back to the server, and try again later."""
        shown = self.page.locator("#voice-state")
        expect(shown).to_have_attribute("data-state", state, timeout=PATIENCE * 1000)

    def loudest(self):
        """The pitch of what the page plays: 0 for silence, and None if it plays nothing."""
        return self.page.evaluate(_LOUDEST)

    def hears_the_other(self):
        self.hears(lambda pitch: pitch and abs(pitch - TONES[1 - self.seat]) < 15)

    def hears_silence(self):
        """Three times running, since a busy machine leaves gaps in a tone too."""
        self.hears(lambda pitch: pitch == 0 and self.loudest() == self.loudest() == 0)

    def hears(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while not wanted(pitch := self.loudest()):
            assert time.monotonic() < deadline, (pitch, self.page.text_content("#voice-state"))

    def others_mark(self, state):
        return self.page.locator(f".player[data-seat='{1 - self.seat}'] .voice-sign[data-{state}]")


def caller(new_screen, table, guests, seat, device=PHONE, script="", url=None):
    screen = new_screen(device, kind=CallScreen, url=url or str(guests[seat].base_url))
    screen.context.add_init_script(_HUMMING % TONES[seat] + script)
    return screen.show(table, guests, seat)


def talk(screens, state):
    """Each hears the other's tone by that path, until the other mutes it."""
    for screen in screens:
        screen.reaches(state)
        screen.hears_the_other()
        expect(screen.others_mark("speaking")).to_be_visible()
    for speaker, listener in (screens, screens[::-1]):
        speaker.press("#voice-tool")
        expect(listener.others_mark("muted")).to_be_visible()
        listener.hears_silence()
        expect(listener.others_mark("speaking")).to_have_count(0)
        speaker.hears_the_other()
        listener.reaches(state)
        speaker.press("#voice-tool")
        listener.hears_the_other()


@contextmanager
def coturn(secret):
    """Gives its URL. It listens on loopback, and relays only to loopback."""
    program = needs.program("turnserver")
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "listening-ip": "127.0.0.1",
            "listening-port": port,
            "relay-ip": "127.0.0.1",
            "relay-threads": 1,
            "realm": "paperpitch",
            "static-auth-secret": secret,
            "denied-peer-ip": "0.0.0.0-255.255.255.255",
            "allowed-peer-ip": "127.0.0.1",
            "log-file": "stdout",
            "pidfile": Path(folder, "pid"),
            "userdb": Path(folder, "users"),
        }
        flags = ["use-auth-secret", "allow-loopback-peers", "no-cli", "no-tls", "no-dtls"]
        flags += [f"{name}={value}" for name, value in settings.items()]
        command = [program, "-n", *(f"--{flag}" for flag in flags)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:
                eventually(lambda: process.poll() is not None or _listens(port))
                assert process.poll() is None
                yield f"turn:127.0.0.1:{port}"
            finally:
                process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
