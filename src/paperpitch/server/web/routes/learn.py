"""The lessons."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Path
from fastapi.responses import HTMLResponse

from paperpitch import registry
from paperpitch.analysis.lessons import Lesson, lessons, passes
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._free_board import GivenMove, free_board_page

router = APIRouter(prefix="/learn", include_in_schema=False)


@router.api_route("", methods=READ)
async def lessons_page(caller: Calling) -> HTMLResponse:
    taught = [(registry.rules(game), lesson) for game, lesson in lessons().items()]
    return page(caller, "learn/index.html", taught=taught)


@router.api_route("/{name}", methods=READ)
async def lesson_page(name: str, caller: Calling) -> HTMLResponse:
    lesson, gettext = _lesson(name), caller.language.translations.gettext
    game = registry.rules(name)
    exercises = [
        {
            "setup": [move._asdict() for move in lesson.setup(exercise).moves],
            "answer": exercise.answer,
            "reply": exercise.reply,
            "rings": exercise.rings,
            "title": exercise.title.translated(gettext),
            "task": exercise.task.translated(gettext),
            "praise": exercise.praise.translated(gettext),
            "advice": exercise.advice.translated(gettext),
        }
        for exercise in lesson.exercises
    ]
    start = {"options": dict(game.new(lesson.options).options), "exercises": exercises}
    return free_board_page(caller, "learn/lesson.html", game, start, lesson=lesson)


@router.post("/{name}/{number}")
async def attempt(
    name: str, number: Annotated[int, Path(ge=0)], move: GivenMove, caller: Calling
) -> dict[str, bool]:
    if number >= len(_lesson(name).exercises):
        raise HTTPException(404)
    await caller.arcade.limiter.spend("analysis", caller.address)
    game = registry.rules(name)
    return {
        "passed": await caller.arcade.workers.simulate(game, passes, name, number, move.as_move())
    }


def _lesson(name: str) -> Lesson:
    if name not in lessons():
        raise HTTPException(404)
    return lessons()[name]
