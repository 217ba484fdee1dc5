from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Argument, Option

from paperpitch.cli import _arena as arena
from paperpitch.cli._ending import Ending
from paperpitch.cli._errors import explained, refuse

if TYPE_CHECKING:
    from paperpitch.training.bounce import run as bounce
    from paperpitch.training.cards import run as cards

_BOUNCE_ONLY = "Paper Soccer only"


class _Course(NamedTuple):
    run: Any
    plan: Any
    lines: Callable[[Any], list[str]]
    """The learning curve, under its heading."""


def _bounce_flag(text: str, default: str, **limits: Any) -> Any:
    return Option(help=text, show_default=default, rich_help_panel=_BOUNCE_ONLY, **limits)


def command(
    game: Annotated[str, Argument(metavar="GAME", help="bounce or cards.")],
    folder: Annotated[Path, Option(help="Holds the run, and resumes one.")] = Path("training-run"),
    generations: Annotated[int, Option(min=1, help="Stop once the run has so many.")] = 20,
    rate: Annotated[
        float | None, Option(help="The learning rate.", show_default="0.001; 0.003 for cards")
    ] = None,
    jobs: arena.Jobs = 1,
    scheduler: arena.Scheduler = None,
    seed: Annotated[
        int, Option(min=0, max=2**63, help="Sets the first weights and the games.")
    ] = 0,
    games: Annotated[
        int | None, _bounce_flag("Self-play games a generation.", "40000", min=1)
    ] = None,
    nodes: Annotated[
        int | None, _bounce_flag("Positions searched a turn.", "1", min=1, max=50_000)
    ] = None,
    gate_games: Annotated[
        int | None, _bounce_flag("Games against the best net so far.", "250", min=2)
    ] = None,
    from_shipped: Annotated[
        bool,
        Option(
            "--from-shipped",
            help="Begin a new run from the shipped net.",
            rich_help_panel=_BOUNCE_ONLY,
        ),
    ] = False,
) -> None:
    """Train a game's net by self-play. The best so far is FOLDER/best.npz."""
    from paperpitch.arena.match import warm_up

    if game not in ("bounce", "cards"):
        refuse(f"train is for Paper Soccer (bounce) and Card Soccer (cards), not {game!r}")
    if game == "cards" and any((games, nodes, gate_games, from_shipped)):
        refuse("--games, --nodes, --gate-games and --from-shipped are for Paper Soccer only")
    if rate is not None and not 0 < rate <= 0.1:
        refuse(f"--rate must be above 0 and at most 0.1, not {rate}")
    arena.check_workers(jobs, scheduler)
    if find_spec("torch") is None:
        refuse("training needs PyTorch; install paperpitch with its extra [train]")
    try:
        with explained():
            if game == "cards":
                course = _cards(folder, seed, generations, rate or 0.003)
            else:
                plan = (games or 40_000, nodes or 1, rate or 0.001, gate_games or 250)
                course = _bounce(folder, seed, from_shipped, plan)
    except OSError as error:
        refuse(f"cannot keep the run in {folder}: {error.strerror}")

    ending = Ending()
    print(*course.lines(course.run.curve), sep="\n", flush=True)
    with ending.guard(), arena.workers(jobs, scheduler, partial(warm_up, game)) as executor:
        while len(course.run.curve) < generations:
            _advance(course, executor)
    if len(course.run.curve) < generations:
        print("Stopped. The same command goes on from the last whole generation.")
    ending.leave()


def _advance(course: _Course, executor: object) -> None:
    from paperpitch.cli._progress import progress_bar

    with progress_bar() as bar:
        task = bar.add_task("Compiling")

        def report(stage: str, done: int, total: int) -> None:
            bar.update(task, description=stage, completed=done, total=total)

        course.run.advance(course.plan, executor, report)
    print(course.lines(course.run.curve)[-1], flush=True)


def _bounce(
    folder: Path, seed: int, from_shipped: bool, plan: tuple[int, int, float, int]
) -> _Course:
    from paperpitch.bots.bounce.net import shipped_weights
    from paperpitch.training.bounce.run import Plan, Run

    run = Run(folder, seed, shipped_weights() if from_shipped else None)
    return _Course(run, Plan(*plan), _bounce_curve)


def _bounce_curve(curve: "list[bounce.Generation]") -> list[str]:
    """The Elo adds up the gating matches that were won, so it flatters the run."""
    from paperpitch.arena.statistics import elo

    lines, games, gained = ["Generation      Games   Error  Gate   Elo since the start"], 0, 0.0
    for point in curve:
        games += point.games
        gained += elo(min(point.score, 0.99)) if point.promoted else 0
        figures = f"{point.number:>10} {games:>10,} {point.error:>7.4f} {point.score:>5.0%}"
        lines.append(f"{figures} {gained:>+5.0f} {'#' * round(gained / 25)}")
    return lines


def _cards(folder: Path, seed: int, generations: int, rate: float) -> _Course:
    from paperpitch.training.cards.run import Plan, Run

    return _Course(Run(folder, seed), Plan(generations, rate), _cards_curve)


def _cards_curve(curve: "list[cards.Generation]") -> list[str]:
    lines, positions = ["Generation  Positions   Error"], 0
    for point in curve:
        positions += point.positions
        lines.append(f"{point.number:>10} {positions:>10,} {point.error:>7.4f}")
    return lines
