"""How Card Soccer is analysed. A puzzle is a forced goal, or an order that is clearly the best."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Literal, cast

from paperpitch.analysis.contract import Answer, GameAnalysis, Solution, difficulty_of
from paperpitch.analysis.position import Position
from paperpitch.bots.contract import Budget, Level
from paperpitch.game.cards.rules import forcing
from paperpitch.game.cards.rules.board import COLUMNS, ROWS, Board, Space
from paperpitch.game.cards.rules.orders import ORDERS, PLACES, legal_orders
from paperpitch.game.cards.rules.state import CardsState
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import SEATS, Move, State

CLEAR = 0.12
"""How much of a goal every other order must give away, against the other side's sound mix."""

_NODES = 200_000
_LAST_POSITIONS = 40
_PURE = 0.97
"""The least share of the favourite in the sound mix."""
_GRADE_EFFORTS = (0, 1, 2.5, 4, 6, 1 / CLEAR)
"""The effort of a choice is the inverse of the favourite's lead."""
_THEMES = {
    "open-goal": Message("An open goal"),
    "forced-goal": Message("A forced goal"),
    "attack": Message("The best attack"),
    "defence": Message("The best defence"),
    "loose-ball": Message("A loose ball"),
}


def _lead_of(state: CardsState, seat: int, nodes: int) -> tuple[str, str, float]:
    """The favourite order, the likeliest reply, and what the next best order gives away."""
    from paperpitch.game.cards.bots.search import search

    found = search(state, seat, Budget(nodes=nodes))
    index, values = int(found.mix.argmax()), found.values.tolist()
    best = values.pop(index)
    lead = best - max(values) if values and found.mix[index] >= _PURE else 0.0
    return found.moves[index], found.replies[int(found.reply_mix.argmax())], lead


class Orders:
    task: Literal["choose"] = "choose"
    level: Level = 2
    themes = _THEMES

    def worth_searching(self, game: list[State]) -> list[int]:
        states = cast(list[CardsState], game if game[-1].outcome else [])
        return [index for index, state in enumerate(states) if _is_open(state)][-_LAST_POSITIONS:]

    def shown_as(self, game: Position) -> Position:
        return game.without_moves()

    def likeness(self, state: State) -> Hashable:
        """The same from either side of the table, or with east and west exchanged."""
        board = cast(CardsState, state).board
        return frozenset(_seen(board, seat, flipped) for seat in SEATS for flipped in (False, True))

    def puzzle_at(self, state: State) -> Solution | None:
        position = cast(CardsState, state)
        found = (_solution(position, seat) for seat in SEATS)
        return _forced_goal(position) or next(filter(None, found), None)

    def missed(self, state: State, played: Move, best: str, missed_win: bool) -> Solution | None:
        position = replace(cast(CardsState, state), pending=None)
        if not _is_open(position):
            return None
        found = _forced_goal(position) or _solution(position, played.seat)
        if found is None or found.moves[0].seat != played.seat:
            return None
        verdict = self.answer(position, position.play(played.text, played.seat)).verdict
        return found if verdict == "wrong" else None

    def answer(self, start: State, state: State) -> Answer:
        first, now = cast(CardsState, start), cast(CardsState, state)
        if now.pending is None:
            return Answer("wrong")
        seat, order = now.pending[:2]
        if first.board.side == seat and forcing.goal_orders(first.board):
            return _answer_to_force(now, seat, order, may_prepare=now.resolved == first.resolved)
        best, reply, _ = _lead_of(first, seat, _NODES)
        verdict: Literal["solved", "wrong"] = "solved" if order == best else "wrong"
        fits = now.resolved == first.resolved
        return Answer(verdict, (Move(1 - seat, reply),)) if fits else Answer("wrong")


def _is_open(state: CardsState) -> bool:
    """Both sides are to give orders, and the turn limit is too far off to matter."""
    far_off = state.resolved + 10 < int(state.options["turn_limit"])
    return state.phase == "orders" and not state.pending and far_off


def _seen(board: Board, seat: int, flipped: bool) -> Hashable:
    def turned(space: Space | None) -> Space:
        column, row = space or (-1, -1)
        return COLUMNS - 1 - column if flipped else column, ROWS - 1 - row if seat else row

    teams = (tuple(sorted(map(turned, board.teams[side]))) for side in (seat, 1 - seat))
    return *teams, turned(board.ball), board.side == seat, board.holder is None


def _answer_to_force(state: CardsState, seat: int, order: str, may_prepare: bool) -> Answer:
    """It is met by the reply that holds out longest."""
    reply, turns = forcing.best_defence(state.board, order)
    replies, after = [Move(1 - seat, reply)], state.play(reply, 1 - seat)
    if after.placing == 1 - seat:
        replies.append(Move(1 - seat, PLACES[0]))
    if turns == 1:
        return Answer("solved", tuple(replies))
    return Answer("winning" if turns == 2 and may_prepare else "wrong", tuple(replies))


def _forced_goal(state: CardsState) -> Solution | None:
    board, seat = state.board, state.board.side
    orders = forcing.goal_orders(board)
    if not orders:
        return None
    moves = [Move(seat, orders[0])]
    verdict, replies = _answer_to_force(state.play(orders[0], seat), seat, orders[0], True)
    moves += replies
    if verdict == "solved":
        return Solution(tuple(moves), 1.3, "open-goal")
    for move in moves:
        state = state.restore(move)
    shot = forcing.goal_orders(state.board)[0]
    moves += [
        Move(seat, shot),
        *_answer_to_force(state.play(shot, seat), seat, shot, False).replies,
    ]
    by_a_pass = orders[0] in ORDERS and ORDERS[orders[0]].is_pass
    return Solution(tuple(moves), 2 + by_a_pass + 0.5 / len(orders), "forced-goal")


def _solution(state: CardsState, seat: int) -> Solution | None:
    """The favourite must stand in a shallow search, in the one that judges, and in deeper ones."""
    board, favourites = state.board, set()
    if len(legal_orders(board, seat)) < len(PLACES):
        return None
    for nodes in (_NODES // 20, 2 * _NODES, 4 * _NODES, _NODES):
        best, reply, lead = _lead_of(state, seat, nodes)
        favourites.add(best)
        if lead < CLEAR or len(favourites) > 1:
            return None
    theme = "loose-ball" if board.holder is None else "attack" if board.side == seat else "defence"
    moves = Move(seat, best), Move(1 - seat, reply)
    return Solution(moves, max(2.0, difficulty_of(1 / lead, _GRADE_EFFORTS)), theme)


ANALYSIS = GameAnalysis(nodes=_NODES, setter=Orders())
