"""Files that a command writes."""

from pathlib import Path

from paperpitch.cli._errors import refuse


def check_folder(output: Path) -> None:
    """So that a slip in the name is told before the work, and not after it."""
    if not output.parent.is_dir():
        refuse(f"{output}: there is no folder {output.parent}")


def write(output: Path, content: bytes) -> None:
    try:
        output.write_bytes(content)
    except OSError as error:
        refuse(f"{output}: {error.strerror}")
