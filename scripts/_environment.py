"""Sets up `.venv` for `run` and `test`, with nothing but Python."""

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def prepare(extra=None):
    """Installs the checkout into `.venv`, unless that was done for this `pyproject.toml`."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the check)
        sys.exit(f"paperpitch needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    # Without a wheel of Numba's, pip would try for minutes to build LLVM, and then fail.
    system = sysconfig.get_platform()
    if system == "win-arm64":
        sys.exit("Numba has no build for Windows on ARM. Install the x64 Python, which runs there.")
    if sys.platform == "darwin" and platform.machine() == "x86_64" and sys.version_info >= (3, 14):
        sys.exit("On an Intel Mac, Numba needs Python 3.11, 3.12 or 3.13.")
    stamp = VENV / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and Path(PYTHON).exists() and stamp.read_text() == wanted:
        return
    print(f"Installing paperpitch into {VENV}. This takes a minute, once.", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Python could not make a virtual environment. On Debian, install python3-venv.")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT):
        sys.exit("pip could not install paperpitch; its reason is above.")
    stamp.write_text(wanted)


def become(*arguments):
    """Hands this process over to the environment's Python."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    # On Windows, execv returns to the prompt while the program runs on.
    try:
        sys.exit(subprocess.call([PYTHON, *arguments]))
    except KeyboardInterrupt:
        sys.exit(130)
