"""A Card Soccer board as text, with seat 1's net at the top."""

from paperpitch.game.cards.rules.board import COLUMNS, NET_ROWS, ROWS, Board, Space

_LETTERS = "BW"


def as_text(board: Board) -> str:
    """`B1` is Black's player 1, and `*` the ball: after its holder, or first if it is loose."""
    spaces = [[_contents(board, (column, row)) for column in range(COLUMNS)] for row in range(ROWS)]
    width = max(3, *(len(text) for row in spaces for text in row))
    lines = [
        f"{row}  " + " ".join(text.ljust(width) for text in spaces[row])
        for row in reversed(range(ROWS))
    ]
    lines.append("   " + " ".join(str(column).ljust(width) for column in range(COLUMNS)))
    if benched := _players_on(board, None):
        lines.append("timeout: " + " ".join(benched))
    return "\n".join(line.rstrip() for line in lines)


def _contents(board: Board, space: Space) -> str:
    loose = "*" if board.holder is None and board.ball == space else ""
    return loose + "".join(_players_on(board, space)) or ("=" if space[1] in NET_ROWS else ".")


def _players_on(board: Board, space: Space | None) -> list[str]:
    return [
        f"{_LETTERS[seat]}{player}{'*' * board.holds(seat, player)}"
        for seat, team in enumerate(board.teams)
        for player, at in enumerate(team)
        if at == space
    ]
