from concurrent.futures import Executor
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from paperpitch import registry
from paperpitch.cli import _arena as arena
from paperpitch.cli._ending import Ending
from paperpitch.cli._errors import explained, refuse, titled
from paperpitch.training.contract import Trainer, Training

_TRAINERS: dict[str, Trainer] = {
    game: module.TRAINER
    for game in registry.names()
    if (module := registry.module(game, "training"))
}


def _taking(flag: str) -> list[str]:
    return [game for game, trainer in _TRAINERS.items() if flag in trainer.defaults]


def _flag(name: str, text: str, **limits: Any) -> Any:
    defaults = ", ".join(f"{_TRAINERS[game].defaults[name]} for {game}" for game in _taking(name))
    return Option(f"--{name.replace('_', '-')}", help=text, show_default=defaults, **limits)


def command(
    game: Annotated[str, Argument(metavar="GAME", help=f"One of {', '.join(_TRAINERS)}.")],
    folder: Annotated[Path, Option(help="Holds the run, and resumes one.")] = Path("training-run"),
    generations: Annotated[int, Option(min=1, help="Stop once the run has so many.")] = 20,
    rate: Annotated[float | None, _flag("rate", "The learning rate.")] = None,
    jobs: arena.Jobs = 1,
    scheduler: arena.Scheduler = None,
    seed: Annotated[
        int, Option(min=0, max=2**63, help="Sets the first weights and the games.")
    ] = 0,
    games: Annotated[int | None, _flag("games", "Self-play games a generation.", min=1)] = None,
    nodes: Annotated[
        int | None, _flag("nodes", "Positions searched a turn.", min=1, max=50_000)
    ] = None,
    gate_games: Annotated[
        int | None, _flag("gate_games", "Games against the best net so far.", min=2)
    ] = None,
    from_shipped: Annotated[
        bool, _flag("from_shipped", "Begin a new run from the shipped net.")
    ] = False,
) -> None:
    """Train a game's net by self-play. The best so far is FOLDER/best.npz."""
    from paperpitch.arena.match import warm_up

    if game not in _TRAINERS:
        refuse(f"train is for {titled(_TRAINERS)}, not {game!r}")
    if rate is not None and not 0 < rate <= 0.1:
        refuse(f"--rate must be above 0 and at most 0.1, not {rate}")
    trainer = _TRAINERS[game]
    flags = {"rate": rate, "games": games, "nodes": nodes, "gate_games": gate_games}
    flags["from_shipped"] = from_shipped
    given = {name: value for name, value in flags.items() if value}
    for name in given:
        if name not in trainer.defaults:
            refuse(f"--{name.replace('_', '-')} is for {titled(_taking(name))} only")
    arena.check_workers(jobs, scheduler)
    if find_spec("torch") is None:
        refuse("training needs PyTorch; install paperpitch with its extra [train]")
    try:
        with explained():
            training = trainer.open(folder, seed, generations, {**trainer.defaults, **given})
    except OSError as error:
        refuse(f"cannot keep the run in {folder}: {error.strerror}")

    ending = Ending()
    print(*training.curve_lines(), sep="\n", flush=True)
    with ending.guard(), arena.workers(jobs, scheduler, partial(warm_up, game)) as executor:
        while len(training.curve) < generations:
            _advance(training, executor)
    if len(training.curve) < generations:
        print("Stopped. The same command goes on from the last whole generation.")
    ending.leave()


def _advance(training: Training, executor: Executor | None) -> None:
    from paperpitch.cli._progress import progress_bar

    with progress_bar() as bar:
        task = bar.add_task("Compiling")

        def report(stage: str, done: int, total: int) -> None:
            bar.update(task, description=stage, completed=done, total=total)

        training.advance(executor, report)
    print(training.curve_lines()[-1], flush=True)
