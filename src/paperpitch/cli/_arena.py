"""What the commands that play bots have in common: flags, sides, workers and saving."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from paperpitch.cli._errors import explained, refuse
from paperpitch.rules import games

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from paperpitch.arena.archive import Archive, Saved
    from paperpitch.arena.contract import Side
    from paperpitch.arena.match import Match, Played

SIDE = (
    "random, greedy, level1 to level5, rating1300, level5:nodes=N,seconds=S,threads=N,net=FILE,"
    " json:COMMAND, cmd:COMMAND or cmd+:COMMAND. NAME= before it names it."
)
LEVEL = "1 to 5, random, greedy, or a rating such as rating1300."
MOST_GAMES = 100_000
_LOG_LINES_SHOWN = 20

GameName = Annotated[str, Argument(metavar="GAME", help=f"One of {', '.join(games())}.")]
Seconds = Annotated[
    float | None, Option(help="Seconds a turn, for a level with no settings of its own.")
]
Nodes = Annotated[int | None, Option(help="Positions a turn, likewise. Such play repeats exactly.")]
Threads = Annotated[
    int, Option(min=1, max=256, help="For one search, in Paper Soccer. More than 1 never repeats.")
]
Net = Annotated[Path | None, Option(metavar="FILE", help="A trained net, for the shipped one.")]
Openings = Annotated[
    int | None,
    Option(
        min=0,
        max=100,
        help="Random turns that start the games, or the turns to take of each game in a book.",
        show_default="4; all with --book",
    ),
]
Book = Annotated[
    Path | None, Option(metavar="FILE", help="Start the games from these records or positions.")
]
GameClock = Annotated[
    str | None, Option(metavar="S+I", help="Seconds a side for a game, and more for each move.")
]
Resume = Annotated[
    bool, Option("--resume", help="Go on with the match that --save's folder holds, if any.")
]
Seed = Annotated[
    int | None, Option(help="Sets the openings and the bots' chance.", show_default="a fresh one")
]
Jobs = Annotated[int, Option(min=1, max=256, help="Games played at once.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
]
Strict = Annotated[
    bool, Option("--strict", help="Hold cmd: bots to CodinGame's 1 s and then 0.2 s.")
]
Timeout = Annotated[
    float, Option(min=0.001, max=3600, help="Seconds after which a silent outside bot has hung.")
]
Save = Annotated[
    Path | None,
    Option(metavar="FOLDER", help="Keep the games, the summary, and bots' input and errors."),
]
AsJson = Annotated[bool, Option("--json", help="Print the summary as a JSON line.")]


def check_workers(jobs: int, scheduler: str | None) -> None:
    if scheduler is None:
        return
    if jobs > 1:
        refuse("give --jobs or --scheduler, not both; a cluster uses all of its workers")
    if not scheduler.strip():
        refuse("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    if find_spec("distributed") is None:
        refuse("--scheduler needs Dask; install paperpitch with its extra [dask]")


@contextmanager
def workers(
    jobs: int, scheduler: str | None, warm_up: Callable[[], None]
) -> Iterator["Executor | None"]:
    from paperpitch.arena.match import local_pool

    if scheduler is None:
        warm_up()  # Once here, so that the workers find it in the cache.
        with local_pool(jobs) as executor:
            yield executor
        return
    from paperpitch.arena.cluster import cluster_pool

    with cluster_pool(scheduler.strip()) as cluster:
        if not cluster.has_workers():
            print(f"Waiting for a worker to join {scheduler}.", file=sys.stderr)
        yield cluster


def saved_seed(folder: Path | None, resume: bool, seed: int | None) -> int | None:
    """A match that goes on keeps the seed that it drew."""
    from paperpitch.arena.archive import Archive

    if not resume:
        return seed
    if folder is None:
        refuse("--resume needs --save FOLDER")
    with explained(), _saving_in(folder):
        settings = Archive(folder, True).settings() or {}
    return settings.get("seed") if seed is None else seed


@contextmanager
def archive_for(
    folder: Path | None, resume: bool, sides: "Iterable[Side]", settings: dict[str, Any]
) -> Iterator[tuple["Archive | None", "list[Saved]"]]:
    """The archive, and the games that it already has. What an outside bot wrote, and the input of
    its faults, are kept even if no folder is named."""
    import tempfile

    from paperpitch.arena.archive import Archive
    from paperpitch.arena.outside import Program

    if folder is None and not any(isinstance(side, Program) for side in sides):
        yield None, []
        return
    with explained(), _saving_in(folder):
        place = folder or Path(tempfile.mkdtemp(prefix="paperpitch-match-"))
        archive, saved = Archive(place, keeps_all_input=folder is not None), []
        if resume and (earlier := archive.settings()):
            for name in settings | earlier:
                if (was := earlier.get(name)) != (now := settings.get(name)):
                    refuse(f"the match in {folder} has {name} {was}, not {now}; it cannot go on")
            saved = archive.resume()
        else:
            archive.begin(settings)
    with closing(archive):
        yield archive, saved


@contextmanager
def _saving_in(folder: Path | None) -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        refuse(f"{error.filename} already exists; give --save a new folder, or add --resume")
    except OSError as error:
        refuse(f"cannot save in {folder or 'the temporary folder'}: {error.strerror}")


@contextmanager
def refusing_broken_sides() -> Iterator[None]:
    from paperpitch.arena.screening import CannotPlay

    try:
        yield
    except CannotPlay as error:
        # The error itself quotes the last line.
        if len(lines := error.log.splitlines()) > 1:
            print(*lines[-_LOG_LINES_SHOWN:], sep="\n", file=sys.stderr)
        refuse(error)


def warn_of_ignored_openings(matches: "Iterable[Match]") -> None:
    if any(match.ignores_openings for match in matches):
        print(
            "--openings does nothing between two cmd: bots, whose protocol cannot be told an"
            " opening. Their games vary only if the bots do; json: and cmd+: bots can be given"
            " openings.",
            file=sys.stderr,
        )


class FaultNews:
    """Tells each side's first fault of a kind at once, since it may spoil a long match."""

    def __init__(self) -> None:
        self._told: set[tuple[str, str]] = set()

    def add(self, played: "Played", sides: "Sequence[Side]") -> None:
        if played.fault and played.winning_side is not None:
            name, cause = sides[1 - played.winning_side].name, played.fault.cause
            if (name, cause) not in self._told:
                self._told.add((name, cause))
                print(f"{name} lost a game ({cause}): {played.fault.detail}", file=sys.stderr)
                if played.replay:
                    print(f"To replay it: {played.replay}", file=sys.stderr)
