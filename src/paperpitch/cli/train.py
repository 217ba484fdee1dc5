from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from paperpitch.cli._errors import explained, refuse

if TYPE_CHECKING:
    from paperpitch.training.bounce.run import Generation

_HEADING = "Generation      Games   Error  Gate   Elo since the start"
_INTERRUPTED_STATUS = 130


def command(
    game: Annotated[str, Argument(metavar="GAME", help="bounce.")],
    folder: Annotated[Path, Option(help="Holds the run, and resumes one.")] = Path("training-run"),
    generations: Annotated[int, Option(min=1, help="Stop once the run has so many.")] = 20,
    games: Annotated[int, Option(min=1, help="Self-play games a generation.")] = 40_000,
    nodes: Annotated[int, Option(min=1, max=50_000, help="Positions searched a turn.")] = 1,
    rate: Annotated[float, Option(help="The learning rate.")] = 0.001,
    gate_games: Annotated[int, Option(min=2, help="Games against the best net so far.")] = 250,
    from_shipped: Annotated[
        bool, Option("--from-shipped", help="Begin a new run from the shipped net.")
    ] = False,
    jobs: Annotated[int, Option(min=1, max=256, help="Processes that play games.")] = 1,
    seed: Annotated[int, Option(min=0)] = 0,
) -> None:
    """Train Paper Soccer's net by self-play. The best so far is FOLDER/best.npz."""
    if game != "bounce":
        refuse(f"train is for Paper Soccer (bounce), not {game!r}")
    if not 0 < rate <= 0.1:
        refuse(f"--rate must be above 0 and at most 0.1, not {rate}")
    if find_spec("torch") is None:
        refuse("training needs PyTorch; install paperpitch with its extra [train]")
    from paperpitch.arena.pool import local_pool
    from paperpitch.bots.bounce.net import shipped_weights
    from paperpitch.cli._progress import progress_bar
    from paperpitch.training.bounce.run import Plan, Run

    plan = Plan(games, nodes, rate, gate_games)
    try:
        with explained():
            run = Run(folder, seed, shipped_weights() if from_shipped else None)
        print(_HEADING, *_curve(run.curve), sep="\n", flush=True)
        with local_pool(jobs) as executor:
            while len(run.curve) < generations:
                with progress_bar() as bar:
                    task = bar.add_task("Compiling")

                    def report(stage: str, done: int, total: int) -> None:
                        bar.update(task, description=stage, completed=done, total=total)  # noqa: B023

                    run.advance(plan, executor, report)
                print(_curve(run.curve)[-1], flush=True)
    except OSError as error:
        refuse(f"cannot keep the run in {folder}: {error.strerror}")
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from the last whole generation.")
        raise typer.Exit(_INTERRUPTED_STATUS) from None


def _curve(curve: "list[Generation]") -> list[str]:
    """The Elo adds up the gating matches that were won, so it flatters the run."""
    from paperpitch.arena.statistics import elo

    lines, games, gained = [], 0, 0.0
    for point in curve:
        games += point.games
        gained += elo(min(point.score, 0.99)) if point.promoted else 0
        figures = f"{point.number:>10} {games:>10,} {point.error:>7.4f} {point.score:>5.0%}"
        lines.append(f"{figures} {gained:>+5.0f} {'#' * round(gained / 25)}")
    return lines
