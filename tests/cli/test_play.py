import itertools

import pytest
from typer.testing import CliRunner

import paperpitch
from paperpitch import records
from paperpitch.bots.contract import Bot
from paperpitch.cli import app


class Scripted(Bot):
    def __init__(self, game, moves):
        self.game, self.moves, self.seen = game, iter(moves), []

    def _choose(self, state, seat):
        self.seen.append(state)
        return next(self.moves)


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Gives what was printed, and the saved record."""
    numbers = itertools.count()

    def play(arguments, typed, computer=None):
        if computer:
            monkeypatch.setattr("paperpitch.bots.bot", lambda *_, **__: computer)
        file = tmp_path / f"{next(numbers)}.pgn"
        arguments = ["play", *arguments.split(), "--output", str(file)]
        result = CliRunner().invoke(app, arguments, input="".join(f"{line}\n" for line in typed))
        assert result.exit_code == 0, result.output
        assert result.stdout.isascii()
        return result.stdout, records.read_file(file)[0]

    return play


def texts(record):
    return [move.text for move in record.moves]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("game", "flags"),
    [("bounce", ""), ("longline", "--width 8 --height 10"), ("cards", "--turn-limit 20")],
)
def test_each_grid_game_is_played_to_its_end(play, monkeypatch, game, flags, seat):
    listed = []
    monkeypatch.setattr("rich.console.Console.print", lambda _, text, **__: listed.append(text))
    typed = itertools.cycle([lambda: "moves", lambda: listed[-1].split()[0]])
    monkeypatch.setattr("builtins.input", lambda _: next(typed)())
    _, record = play(f"{game} {flags} --seat {seat} --level random --seed 1", [])
    assert record.final.outcome
    winner = record.outcome.winner
    assert listed[-1].startswith({None: "A draw", seat: "You win!", 1 - seat: "You lose."}[winner])


def test_steps_are_typed_singly_or_together_as_digits_or_points(play):
    typed = ["SW", "", "9", "4 4", "e", "1", "up"]
    shown, record = play("bounce", typed, Scripted("bounce", ["0", "0", "7"]))
    assert texts(record) == ["5", "0", "21", "0", "0", "7"]
    assert "Not played: a move is one or more digits from 0 to 7, not '9'." in shown
    assert "Not played: step 1 of '44': that segment is already drawn." in shown
    assert "Bounce! Step again." in shown
    assert "Red plays 0." in shown


def test_undo_takes_back_the_reply_too_and_resigning_ends_the_game(play):
    typed = ["undo", "0", "undo", "2", "resign"]
    shown, record = play("bounce", typed, Scripted("bounce", ["0", "1"]))
    assert "You have made no move yet." in shown
    assert (texts(record), record.outcome) == (["2", "1"], (1, "resigned"))


@pytest.mark.parametrize("leaving", [["quit"], []])
def test_a_game_that_is_left_is_saved_as_it_stands(play, leaving):
    shown, record = play("bounce", ["5", "2", *leaving], Scripted("bounce", ["0"]))
    assert "unfinished" in shown
    assert (texts(record), record.outcome) == (["5", "0", "2"], None)


def test_a_penalty_lists_its_kicks(play):
    arguments = "longline --width 8 --height 10 --gate 4"
    shown, record = play(arguments, ["ne ne nw", "447", "nw"], Scripted("longline", ["022"]))
    assert "  p7 scores" in shown
    assert texts(record) == ["117", "022", "447", "p7"]
    assert "You win! Blue wins: a goal." in shown


def test_the_computer_never_sees_an_order_and_white_plays_up_the_screen(play):
    computer = Scripted("cards", ["rock", "stay", "stay"])
    shown, record = play("cards --seat 1", ["paper", "Long run, up, 1", "pass:up:1"], computer)
    assert record.outcome == (1, "goal")
    assert [state.sealed for state in computer.seen] == [()] * 3
    start = shown[shown.index("\n0  ") :].splitlines()
    assert start[1].split() == ["0", "=", "=", "=", "B0", "=", "="]
    assert start[11].split() == ["5", "4", "3", "2", "1", "0"]


def test_a_seed_repeats_a_levels_play(play):
    _, record = play("bounce --seat 1 --level greedy --seed 5", [])
    bot = paperpitch.bot("bounce", "greedy", seed=5)
    assert texts(record) == [bot.choose(paperpitch.new("bounce"))]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["paperball"], "Paperball needs the arcade"),
        (["chess"], "there is no game called 'chess'"),
        (["bounce", "--level", "9"], "level must be 1 to 5"),
        (["bounce", "--width", "7"], "width must be an even number"),
        (["bounce", "--output", __file__], "is already there"),
    ],
)
def test_bad_input_is_refused_before_the_game(arguments, cause):
    result = CliRunner().invoke(app, ["play", *arguments])
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
