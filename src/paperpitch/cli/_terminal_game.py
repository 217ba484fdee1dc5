"""One game in a terminal, between a person and the computer."""

import contextlib

from rich.console import Console
from rich.text import Text

from paperpitch import registry
from paperpitch.bots.contract import Bot
from paperpitch.records import Record
from paperpitch.rules.contract import Move, Outcome, State
from paperpitch.rules.errors import IllegalMove
from paperpitch.terminal import Notation, words_in

_COMMANDS = "You can also type moves, undo, resign, help or quit."
_COLOURS = {r"[O*]": "bold reverse", r"[-|/\\X+]": "cyan", r"[.#=]": "dim", r"W\d": "yellow"}


class TerminalGame:
    def __init__(self, start: State, seat: int, computer: Bot[State], notation: Notation) -> None:
        self._game = registry.rules(start.game)
        self._seat = seat
        self._computer = computer
        self._notation = notation
        self._positions = [start]
        self._moves: list[Move] = []
        self._resigned = False
        self._console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)

    @property
    def _state(self) -> State:
        return self._positions[-1]

    @property
    def _outcome(self) -> Outcome | None:
        return Outcome(1 - self._seat, "resigned") if self._resigned else self._state.outcome

    def record(self) -> Record:
        """An order that is still face down is left out."""
        moves = self._moves[:-1] if self._state.sealed else self._moves
        return Record(self._game.name, self._state.options, moves, self._outcome)

    def play(self) -> None:
        """Until the game ends, or the person leaves it."""
        # Where there is one, importing it gives `input` its arrow keys and history.
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401
        self._help()
        try:
            while not self._outcome:
                if self._seat in self._state.to_move:
                    self._show()
                    self._take_turn()
                else:
                    self._answer()
        except (EOFError, KeyboardInterrupt):
            self._say("\nThe game is left unfinished.")
        else:
            self._show()
            self._say(self._result(self._outcome))

    def _take_turn(self) -> None:
        """Asks until the position has changed, or the person has resigned."""
        before = self._state
        commands = {"moves": self._list, "undo": self._undo, "resign": self._resign}
        commands |= {"help": self._help, "?": self._help}
        while self._state is before and not self._resigned:
            words = words_in(input(f"{self._game.sides[self._seat]}> "))
            if words in (["quit"], ["exit"], ["q"]):
                raise EOFError
            if len(words) == 1 and words[0] in commands:
                commands[words[0]]()
            elif words:
                try:
                    self._make(Move(self._seat, self._notation.read(words, before)))
                except IllegalMove as error:
                    self._say(f"Not played: {error}.")

    def _answer(self) -> None:
        seat = 1 - self._seat
        move = Move(seat, self._computer.choose(self._state, seat))
        self._say(f"{self._game.sides[seat]} plays {move.text}.")
        self._make(move)

    def _make(self, move: Move) -> None:
        before, after = self._state, self._state.restore(move)
        self._positions.append(after)
        self._moves.append(move)
        if after.score != before.score and not after.outcome:
            self._say("A goal. The score is {} to {}.".format(*after.score))

    def _undo(self) -> None:
        """Back to before the person's latest move."""
        own = [index for index, move in enumerate(self._moves) if move.seat == self._seat]
        if own:
            del self._moves[own[-1] :], self._positions[own[-1] + 1 :]
        else:
            self._say("You have made no move yet.")

    def _resign(self) -> None:
        self._resigned = True

    def _list(self) -> None:
        self._console.print(" ".join(self._state.legal_moves(self._seat)), soft_wrap=False)

    def _help(self) -> None:
        self._say(f"{self._game.title}. {self._game.summary}")
        self._say(f"You are {self._game.sides[self._seat]}. {self._notation.guide(self._seat)}")
        self._say(f"\n{_COMMANDS}")

    def _show(self) -> None:
        board = Text(f"\n{self._notation.board(self._state, self._seat)}\n")
        for signs, style in _COLOURS.items():
            board.highlight_regex(signs, style)
        self._console.print(board)
        if not self._resigned:
            for line in filter(None, self._notation.news(self._state, self._seat)):
                self._say(line)

    def _result(self, outcome: Outcome) -> str:
        if self._resigned:
            return "You resign."
        reason = self._game.reasons[outcome.reason]
        if outcome.winner is None:
            return f"A draw: {reason}."
        verdict = "You win!" if outcome.winner == self._seat else "You lose."
        return f"{verdict} {self._game.sides[outcome.winner]} wins: {reason}."

    def _say(self, text: str) -> None:
        self._console.print(text)
