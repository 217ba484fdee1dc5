"""Sweeps of taps and swipes over each board, which must play only what was plainly meant."""

import math
import re
from itertools import product

import numpy as np
import pytest

import paperpitch
from paperpitch.analysis.puzzles import shipped
from paperpitch.game.paperball.rules.moves import parse
from tests.browser.sweeping import Bench, scene_of, spoiled, swipe

COMPASS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
CONFIRM, LAY = ("press", ".confirm"), ("press", ".lay")


@pytest.fixture
def bench(visit):
    return lambda *setting: Bench(visit("/offline"), *setting)


def after(game, moves, **options):
    state = paperpitch.new(game, **options)
    for move in moves.split():
        state = state.play(move, state.to_move[0])
    return state


def grid(across, down, step):
    return list(product(*(np.arange(*span, step).tolist() for span in (across, down))))


def walked(dot, digits, seat):
    """Where compass digits lead on the screen of a seat."""
    steps = [COMPASS[(int(digit) + 4 * seat) % 8] for digit in digits]
    return tuple(dot[axis] + sum(step[axis] for step in steps) for axis in (0, 1))


def dot_at(point):
    return round(point[0]), round(point[1])


def in_sight(points, results):
    return [(point, result) for point, result in zip(points, results, strict=True) if result]


@pytest.mark.parametrize(
    ("moves", "width", "height", "seat"), [("0 1", 8, 10, 0), ("0 1 3", 20, 30, 1)]
)
def test_paper_soccer_plays_only_the_dot_that_is_tapped_or_dragged_to(
    bench, moves, width, height, seat
):
    state = after("bounce", moves, width=width, height=height)
    board, ball = bench(state, seat), walked((0, 0), moves.replace(" ", ""), seat)
    steps = {walked(ball, digit, seat): [digit] for digit in state.legal_moves()}
    near = grid((ball[0] - 1.8, ball[0] + 2), (ball[1] - 1.8, ball[1] + 2), 0.4)
    points = near + grid((-4.2, 4.5), (-6.2, 6.5), 1)

    taps = in_sight(points, board.run([[("tap", point)] for point in points]))
    assert len(taps) > 200
    for point, (played, said) in taps:
        assert played == steps.get(dot_at(point), []), point
        assert played or said, point

    starts = [point for point in grid((-4, 5), (-5, 6), 2) if point != ball]
    swipes = [swipe(start, end) for start in starts for end in list(steps)[::3] if start != end]
    assert not any(result.played for result in board.run(swipes) if result)
    ends = grid((ball[0] - 2.2, ball[0] + 2.5), (ball[1] - 2.2, ball[1] + 2.5), 1)
    assert board.plays([swipe(ball, end) for end in ends]) == [
        steps.get(dot_at(end), []) for end in ends
    ]
    dot = next(iter(steps))
    assert not any(board.plays(spoiled([("down", dot), ("up", dot)]) + spoiled(swipe(ball, dot))))


def test_paper_soccer_says_why_a_dot_cannot_be_reached(bench):
    state = after("bounce", "2 2 2 2", width=8, height=10)
    board = bench(state, 1)
    results = board.run(
        [[("tap", dot)] for dot in [(-3, 0), (-4, 1), (-4.55, 1), (-2, 0), (-4, 0)]]
    )
    assert [said for _, said in results] == [
        "That line is already drawn.",
        "A step cannot run along the border.",
        "That step would leave the pitch.",
        "Too far: a step goes to a dot next to the ball.",
        "That is the ball. Pick a marked dot next to it.",
    ]
    board.show(state, 0)
    assert board.run([[("tap", (3, 1))]]) == [([], "Not yet: Red is to move.")]


def test_a_double_tap_plays_one_step_wherever_the_camera_goes(bench):
    state = after("bounce", "", width=20, height=30)
    board = bench(state, 0)
    for column in range(1, 10):
        board.show(state, 0, seat=0)
        state, dot = state.play("2"), (column, 0)
        moved = scene_of(state, 0) | {"seat": 0}
        assert board.plays([[("tap", dot), ("show", moved), ("tap", dot, 250)]]) == [["2"]]


@pytest.mark.parametrize(
    ("moves", "width", "height", "seat"), [("766 122", 8, 8, 0), ("012", 20, 30, 1)]
)
def test_long_line_plays_only_the_line_that_is_drawn(bench, moves, width, height, seat):
    state = after("longline", moves, width=width, height=height)
    board, lines = bench(state, seat), state.legal_moves()
    ball = walked((width // 2, height // 2), moves.replace(" ", ""), seat)
    stem = lines[len(lines) // 2][:2]
    dots = [walked(ball, stem[:spans], seat) for spans in range(3)]
    ends = {walked(ball, line, seat): [line] for line in lines if line.startswith(stem)}
    begun = [("tap", dot) for dot in dots[1:]]
    x, y = dots[-1]
    points = grid((x - 1.7, x + 2), (y - 1.7, y + 2), 0.5) + grid((0, width), (0, height), 2)

    taps = in_sight(points, board.run([[*begun, ("tap", point), CONFIRM] for point in points]))
    assert len(taps) > 70
    for point, (played, said) in taps:
        assert played == ends.get(dot_at(point), []), point
        assert played or dot_at(point) in dots or not said.endswith("more span."), point

    starts = [p for p in grid((0, width), (0, height), 3) if math.dist(p, ball) > 2.2]
    end = next(iter(ends))
    swipes = [[*swipe(start, *dots, end), CONFIRM] for start in starts]
    assert not any(result.played for result in board.run(swipes) if result)
    assert board.plays([[*swipe(*dots, end), CONFIRM] for end in ends]) == list(ends.values())
    cancelled, _, *changed = spoiled(swipe(*dots, end))
    assert not any(board.plays([[*steps, CONFIRM] for steps in (cancelled, *changed)]))


def test_long_line_picks_only_a_kick_that_is_touched(bench):
    state = after("longline", "134 661", width=8, height=10)
    board, ball = bench(state, 1), walked((4, 5), "134661", 1)
    ways = {
        kick["move"]: {walked(ball, kick["spans"][:n], 1) for n in range(1, len(kick["spans"]) + 1)}
        for kick in state.view()["penalty"]["kicks"]
    }
    dots = grid((0, 9), (0, 11), 1)
    assert board.plays([[("tap", dot), CONFIRM] for dot in dots]) == [
        [move for move, way in ways.items() if dot in way] for dot in dots
    ]


def drawn_at(pose, seat):
    return (60 - pose[0], pose[1]) if seat else (pose[0], 100 - pose[1])


@pytest.mark.parametrize(("seat", "size"), [(0, (360, 570)), (1, (420, 348))])
def test_paperball_flicks_only_the_piece_that_is_picked_or_pulled(bench, seat, size):
    moves = "formation:2-2 formation:2-2 flick:3:270:4:0" + " flick:1:0:1:0" * (1 - seat)
    state = after("paperball", moves)
    board = bench(state, seat, size)
    own = [drawn_at(pose, seat) for pose in state.pieces(seat)]
    around = [(own[1][0] + dx, own[1][1] + dy) for dx, dy in grid((-6, 6.1), (-6, 6.1), 2)]
    beside = (own[1][0] - 22 / board.scale, own[1][1])
    points = [*grid((1, 60), (1, 100), 7), *around, *own, beside]

    def pull(point):
        return swipe(point, (point[0], point[1] - 60 / board.scale))

    def pieces(trials):
        return [[parse(move, 5).piece for move in played] for played in board.plays(trials)]

    assert not any(board.plays([[("tap", point), ("tap", point, 250)] for point in points]))
    fresh = pieces([pull(point) for point in points])
    picked = pieces([[("tap", own[3]), *pull(point)] for point in points])
    for point, first, second in zip(points, fresh, picked, strict=True):
        away, piece = min((math.dist(point, place), n) for n, place in enumerate(own))
        if away <= 2.5:
            assert first == second == [piece], point
        if away > 4.2:
            assert second == [3], point
        if away > 6.5:
            assert first == [], point
        assert first in ([], [piece])
        assert second in ([3], [piece])
    cancelled, _, *changed = spoiled(pull(own[2]))
    assert not any(board.plays([cancelled, *changed, swipe(own[2], (5, 5), own[2])]))
    theirs = drawn_at(state.pieces(1 - seat)[2], seat)
    assert "other side's" in board.run([[("tap", theirs)]])[0].said


def test_every_paperball_solution_scores_as_it_is_shown(bench):
    puzzles = [puzzle for puzzle in shipped().values() if puzzle.game == "paperball"]
    board = bench(puzzles[0].position.state(), puzzles[0].seat)
    for puzzle in puzzles:
        state, seat, move = puzzle.position.state(), puzzle.seat, puzzle.solution[0].text
        number = parse(move, state.team_size).piece
        piece = drawn_at(state.pieces(seat)[number], seat)
        board.show(state, seat)
        advice = ("mark", [{"kind": "good", "seat": seat, "move": move}])
        steps = [advice, ("tap", piece), ("tap", piece), ("press", ".flick")]
        ((copied,),) = board.plays([steps])
        words = " ".join(board.page.locator(".advice text").all_text_contents())
        angle, power, share, side = re.match(
            r"([\d.]+)° · power (\d+) Touch: (?:centre|(\d+)% (left|right))", words
        ).groups()
        touch = int(share or 0) / (-100 if side == "left" else 100)
        for text in (copied, f"flick:{number}:{angle}:{power}:{touch}"):
            assert state.play(text).score[seat] == state.score[seat] + 1, puzzle.id


def space_at(space, seat, across=0.5, along=0.5):
    column, row = (5 - space[0], 9 - space[1]) if seat else space
    scale = 1 / (1 + 0.022 * (row + along))
    return (column + across - 3) * 47 * scale, -(row + along) * 46 * scale


def card(name):
    return "press", f'[data-card="{name}"]'


SPACES = list(product(range(6), range(10)))


@pytest.mark.parametrize("seat", [0, 1])
def test_card_soccer_orders_only_what_ends_on_the_space_that_is_tapped(bench, seat):
    tosses = ["paper rock", "rock paper"][seat]
    orders = ["run:up:4", "run:right:4"]
    turns = [f"{order} stay" if seat == 0 else f"stay {order}" for order in orders]
    state = after("cards", " ".join([tosses, *turns]))
    board, view = bench(state, seat), state.view(seat)
    team = [tuple(space) for space in view["players"][seat]]
    ends = {tuple(end): order for order, end in view["legal"].items() if order.endswith(":1")}
    assert ends[team[4]] == "pass:right:1"

    for corner in (0.15, 0.85):
        points = [space_at(space, seat, corner, corner) for space in SPACES]
        assert board.plays([[("tap", point), LAY] for point in points]) == [
            [ends[space]] if space in ends and space not in team else [] for space in SPACES
        ]
    points = [space_at(space, seat) for space in SPACES]
    passing = [[card("pass"), ("tap", point), ("tap", point, 250), LAY] for point in points]
    assert board.plays(passing) == [[ends[space]] if space in ends else [] for space in SPACES]
    far = space_at((0, 0), seat)
    assert board.run([[("tap", far)]]) == [([], "Player 1 cannot reach that space.")]

    target = space_at(next(space for space in ends if space not in team), seat)
    swipes = [swipe(point, target) for point in points if point != target]
    stopped = spoiled([("down", target), ("up", target)])
    assert not any(board.plays([[*steps, LAY] for steps in swipes + stopped]))


def test_card_soccer_shows_marks_over_figures_and_tells_a_long_pass_from_a_shot(bench):
    state = after("cards", "paper rock run:up:1 stay")
    board = bench(state, 0)
    marks = board.page.locator(".mark")

    def on_top(order):
        return board.page.locator(f'.mark[data-order="{order}"]').evaluate(
            """mark => [...document.querySelectorAll(".toy > svg .figure")].every(
                one => one.compareDocumentPosition(mark) & Node.DOCUMENT_POSITION_FOLLOWING)"""
        )

    assert marks.count() == len([move for move in state.legal_moves(0) if move.endswith(":1")])
    assert on_top("run:right:1")
    assert board.page.locator(".mark.shot").count() == 0
    assert board.page.locator(".mark.to-goalie").get_attribute("data-order") == "longpass:up:1"
    ((_, said),) = board.run([[("tap", space_at((2, 9), 0))]])
    assert said == "This Long Pass cannot score: it goes to the other side's goalie."
    board.show(state.play("run:up:1", 0).play("stay", 1), 0)
    assert board.page.locator(".mark.shot").get_attribute("data-order") == "pass:up:1"


def test_card_soccer_ignores_a_sign_that_was_pressed_before_a_tie_was_shown(bench):
    board = bench(after("cards", ""), 0)
    rock = board.screen.centre('[data-card="rock"]')
    board.screen.drag([rock], release=False)
    board.show(after("cards", "rock rock"), 0)
    board.screen.release()
    board.screen.press('[data-card="paper"]')
    board.page.wait_for_function("() => sweeping.played.length")
    assert board.page.evaluate("sweeping.played") == ["paper"]


def test_card_soccer_puts_a_player_back_only_on_the_space_that_is_tapped(bench):
    state = after("cards", "paper rock run:up:1 run:right:1 stay stay")
    board = bench(state, 0)
    assert board.plays([[("tap", space_at(space, 0))] for space in SPACES]) == [
        [f"place:{column}"] if row == 1 else [] for column, row in SPACES
    ]
    start, end = space_at((2, 1), 0, 0.1), space_at((2, 1), 0, 0.9)
    assert not any(board.plays([swipe(start, end), *spoiled([("down", end), ("up", end)])]))
