from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from paperpitch import registry
from paperpitch.arena.statistics import elo
from paperpitch.bots.nets import read_weights
from paperpitch.cli import _arena as arena
from paperpitch.cli._ending import Ending
from paperpitch.cli._errors import explained, refuse, titled
from paperpitch.training.contract import Generation, Plan, Recipe

if TYPE_CHECKING:
    from paperpitch.training.run import Run

_RECIPES: dict[str, dict[str, Recipe]] = {
    game: module.RECIPES
    for game in registry.names()
    if (module := registry.module(game, "training"))
}
_KINDS = "; ".join(
    f"{game} has {' and '.join(kinds)}" for game, kinds in _RECIPES.items() if len(kinds) > 1
)


def _setting(name: str, text: str, **limits: Any) -> Any:
    defaults = ", ".join(
        f"{getattr(next(iter(recipes.values())).plan, name)} for {game}"
        for game, recipes in _RECIPES.items()
    )
    return Option(f"--{name.replace('_', '-')}", help=text, show_default=defaults, **limits)


def command(
    game: Annotated[str, Argument(metavar="GAME", help=f"One of {', '.join(_RECIPES)}.")],
    kind: Annotated[
        str | None, Option(help=f"Which net: {_KINDS}.", show_default="the first")
    ] = None,
    folder: Annotated[Path, Option(help="Holds the run, and resumes one.")] = Path("training-run"),
    generations: Annotated[
        int | None, _setting("generations", "Stop once the run has so many.", min=1)
    ] = None,
    rate: Annotated[float | None, _setting("rate", "The first learning rate.")] = None,
    jobs: arena.Jobs = 1,
    scheduler: arena.Scheduler = None,
    seed: Annotated[
        int, Option(min=0, max=2**63, help="Sets the first weights and the games.")
    ] = 0,
    games: Annotated[int | None, _setting("games", "Self-play games a generation.", min=1)] = None,
    nodes: Annotated[
        int | None, _setting("nodes", "Positions searched a turn.", min=1, max=50_000)
    ] = None,
    gate_games: Annotated[
        int | None, _setting("gate_games", "Games against the best net so far.", min=2)
    ] = None,
    from_shipped: Annotated[
        bool, Option("--from-shipped", help="Begin a new run from the shipped net.")
    ] = False,
    from_net: Annotated[Path | None, Option(help="Begin a new run from this net.")] = None,
) -> None:
    """Train a game's net by self-play. The best so far is FOLDER/best.npz."""
    from paperpitch.arena.match import warm_up

    if game not in _RECIPES:
        refuse(f"train is for {titled(_RECIPES)}, not {game!r}")
    kind = kind or next(iter(_RECIPES[game]))
    if kind not in _RECIPES[game]:
        refuse(f"--kind is {' or '.join(_RECIPES[game])} for {game}, not {kind!r}")
    if rate is not None and not 0 < rate <= 0.1:
        refuse(f"--rate must be above 0 and at most 0.1, not {rate}")
    if from_shipped and from_net:
        refuse("give either --from-shipped or --from-net")
    arena.check_workers(jobs, scheduler)
    if find_spec("torch") is None:
        refuse("training needs PyTorch; install paperpitch with its extra [train]")
    from paperpitch.training.run import Run

    recipe = _RECIPES[game][kind]
    given: dict[str, Any] = {"rate": rate, "games": games, "nodes": nodes}
    given |= {"generations": generations, "gate_games": gate_games}
    plan = replace(recipe.plan, **{name: value for name, value in given.items() if value})
    try:
        with explained():
            start = read_weights(from_net) if from_net else None
            start = recipe.teacher().shipped() if from_shipped else start
            run = Run(kind, recipe, folder, seed, start)
    except OSError as error:
        refuse(f"cannot keep the run in {folder}: {error.strerror}")

    ending = Ending()
    print(*_curve_lines(run.curve), sep="\n", flush=True)
    with ending.guard(), arena.workers(jobs, scheduler, partial(warm_up, game)) as executor:
        while len(run.curve) < plan.generations:
            _advance(run, plan, executor)
    if len(run.curve) < plan.generations:
        print("Stopped. The same command goes on from the last whole generation.")
    ending.leave()


def _advance(run: "Run", plan: Plan, executor: Executor | None) -> None:
    from paperpitch.cli._progress import progress_bar

    with progress_bar() as bar:
        task = bar.add_task("Compiling")

        def report(stage: str, done: int, total: int) -> None:
            bar.update(task, description=stage, completed=done, total=total)

        run.advance(plan, executor, report)
    print(_curve_lines(run.curve)[-1], flush=True)


def _curve_lines(curve: list[Generation]) -> list[str]:
    """The Elo adds up the gating matches that were won, so it flatters the run."""
    lines, games, gained = ["Generation      Games   Error  Gate   Elo since the start"], 0, 0.0
    for point in curve:
        games += point.games
        gained += elo(min(point.score, 0.99)) if point.promoted else 0
        figures = f"{point.number:>10} {games:>10,} {point.error:>7.4f} {point.score:>5.0%}"
        lines.append(f"{figures} {gained:>+5.0f} {'#' * round(gained / 25)}")
    return lines
