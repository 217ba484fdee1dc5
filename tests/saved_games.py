"""One game of 11 turns, and the ways in which people save a text."""

import bz2
import gzip
import html
import io
import lzma
import tarfile
import zipfile

MOVES = ["0", "1", "1", "3", "16", "16", "6", "46", "6", "0", "17"]
NUMBERED = "1. 0 1 2. 1 3 3. 16 16 4. 6 46 5. 6 0 6. 17"
TAGS = '[Event "?"]\n[Black "second"]\n[White "Żółć"]\n[Result "0-1"]\n'
GAME = f"{TAGS}\n{NUMBERED} 0-1\n\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(files, mode="w:gz"):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()


def _document(text):
    body = "".join(f"<w:p><w:t>{html.escape(line)}</w:t></w:p>" for line in text.splitlines())
    return zipped({"[Content_Types].xml": "", "word/document.xml": f"<?xml?>{body}"})


SAVED = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows-1250": lambda text: text.replace("\n", "\r\n").encode("cp1250"),
    "web page": lambda text: f"<html><body><pre>{html.escape(text)}</pre></html>".encode(),
    "Word": _document,
    "zip": lambda text: zipped({"games/1.txt": text, "__MACOSX/games/._1.txt": b"\0\5\26\7"}),
    "zip of bzip2": lambda text: zipped({"1.txt": text}, zipfile.ZIP_BZIP2),
    "zip in a zip": lambda text: zipped({"inner.zip": zipped({"1.txt": text.encode("cp1250")})}),
    "tar": lambda text: tarred({"./1.txt": text.encode()}, "w"),
    "tar.gz": lambda text: tarred({"1.txt": text.encode()}),
    "gz": lambda text: gzip.compress(text.encode()),
    "bz2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
}
