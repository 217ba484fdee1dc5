"""Card Soccer positions for tests."""

from dataclasses import replace

import paperpitch
from paperpitch.game.cards.rules.board import Board

BLACK, WHITE = 0, 1


def position(black=None, white=None, holder=(BLACK, 1), **options):
    """The line-up after the toss, with some players moved: `black={1: (2, 6)}`."""
    board = Board()
    for seat, moved in enumerate((black, white)):
        for player, space in (moved or {}).items():
            board = board.moved(seat, player, space)
    return replace(paperpitch.new("cards", **options), board=board.given_to(*holder))


def turn(state, black="stay", white="stay"):
    return state.play(black, BLACK).play(white, WHITE)
