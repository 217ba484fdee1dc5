import json
import random

import pytest

from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tournaments import rounds
from paperpitch.server.tournaments.codes import code_in
from paperpitch.server.tournaments.view import TournamentView
from tests.server.tournaments.field import gathered, play_round, register, start

RNG = random.Random(1)


def refusal(action, *arguments):
    with pytest.raises(Refused) as caught:
        action(*arguments)
    return caught.value.code


@pytest.mark.parametrize("typed", ["K7M4Q", "k7m4q", " k7m 4q\n", "K7M-4Q"])
def test_a_code_is_read_as_people_type_it(typed):
    assert code_in(typed) == "K7M4Q"


def test_joining_twice_is_joining_once_and_a_name_is_one_players():
    tournament = gathered(2)
    register(tournament).join("p1", "Another")
    assert [one.name for one in tournament.entrants] == ["Player 1", "Player 2"]
    assert refusal(register(tournament).join, "p3", "PLAYER 2") == "name-taken"
    assert refusal(register(tournament).rename, 1, "player 2") == "name-taken"
    register(tournament).rename(1, "PLAYER 1")
    assert tournament.entrant(1).name == "PLAYER 1"


def test_a_full_event_says_so():
    assert refusal(register(gathered(32, "round-robin")).join, "p33", "One more") == "event-full"


def test_a_stale_page_cannot_remove_the_next_to_join():
    tournament = gathered(2)
    register(tournament).remove(2)
    register(tournament).join("p3", "Player 2")
    assert refusal(register(tournament).remove, 2) == "no-entrant"


def test_a_latecomer_waits_unseen_to_be_let_in():
    tournament = gathered(2)
    start(tournament)
    register(tournament).join("late", "Rude word")
    assert tournament.present() == [1, 2]
    shown_to = [
        who
        for who in ("teacher", "late", "p1")
        if "Rude" in json.dumps(TournamentView(tournament).for_player(who))
    ]
    assert shown_to == ["teacher", "late"]
    register(tournament).let_in(3)
    assert tournament.present() == [1, 2, 3]


def test_a_name_put_down_is_paired_once_a_phone_holds_it():
    tournament = gathered(2)
    register(tournament).add("Ola")
    assert start(tournament).byes == []
    register(tournament).join("ola", "ola")
    assert (tournament.present(), tournament.entrant(3).name) == ([1, 2, 3], "Ola")


def test_an_absent_pupils_name_is_not_ranked_and_holds_up_no_round_robin():
    tournament = gathered(4, "round-robin")
    register(tournament).add("Absent")
    for _ in range(3):
        play_round(tournament, RNG)
    view = TournamentView(tournament).for_player("teacher")
    assert (view["status"], view["rounds"], len(view["standings"])) == ("over", 3, 4)


def test_a_player_keeps_their_place_on_another_phone():
    tournament = gathered(4)
    play_round(tournament, RNG)
    register(tournament).release(2)
    register(tournament).join("borrowed", "Player 2")
    board = next(board for board in start(tournament).boards if 2 in board.seats)
    assert TournamentView(tournament).for_player("borrowed")["your_table"] == board.table
    assert "borrowed" in board.holders
    assert TournamentView(tournament).for_player("p2")["you"] is None


def test_a_name_that_is_changing_phones_is_paired_and_nobody_gets_a_bye():
    tournament = gathered(4)
    play_round(tournament, RNG)
    register(tournament).release(2)
    register(tournament).give_back("p3")
    second = start(tournament)
    assert (len(second.boards), second.byes) == (2, [])


def test_a_removed_player_loses_the_running_game_and_cannot_just_walk_back():
    tournament = gathered(4)
    board = start(tournament).boards[0]
    register(tournament).remove(board.seats[1])
    assert board.result == "1-0"
    register(tournament).join(board.holders[1], "Anyone")
    assert board.seats[1] not in tournament.present()
    assert tournament.entrant(board.seats[1]).knocking


def test_a_round_starts_once_however_often_it_is_asked_for():
    tournament = gathered(4)
    for _ in range(2):
        rounds.start_round(tournament, 1, RNG)
    assert len(tournament.rounds) == 1
    assert refusal(rounds.start_round, tournament, 2, RNG) == "round-running"
    assert refusal(rounds.start_round, gathered(1), 1, RNG) == "too-few"


def test_the_next_round_starts_by_itself_after_the_break_unless_held():
    tournament = gathered(6, automatic=True)
    play_round(tournament, RNG)
    rounds.advance(tournament, rounds.BREAK_SECONDS - 1, RNG)
    assert tournament.status == "break"
    rounds.set_pace(tournament, False)
    rounds.advance(tournament, 1000, RNG)
    assert (tournament.status, tournament.due_at) == ("break", None)
    rounds.set_pace(tournament, True)
    rounds.advance(tournament, 2000, RNG)
    assert tournament.due_at == 2000 + rounds.BREAK_SECONDS
    rounds.advance(tournament, tournament.due_at, RNG)
    assert (tournament.status, len(tournament.rounds)) == ("playing", 2)


def test_ending_early_draws_the_running_games_and_a_swiss_can_go_on():
    tournament = gathered(4)
    first, second = start(tournament).boards
    rounds.note_results(tournament, {first.table: "0-1"})
    rounds.finish(tournament)
    assert (first.result, second.result, tournament.status) == ("0-1", "draw", "over")
    assert refusal(register(tournament).join, "late", "Late") == "event-over"
    play_round(tournament, RNG)
    assert (len(tournament.rounds), tournament.status) == (2, "over")


@pytest.mark.parametrize("result", ["1-0", "0-1", "draw", "0-0"])
def test_a_table_ended_by_a_ruling_reads_back_as_that_ruling(result):
    assert rounds.result_of(rounds.outcome_of(result)) == result


def test_no_players_id_leaves_the_server():
    tournament = gathered(3)
    start(tournament)
    for who in ("teacher", "p1", "anyone"):
        text = json.dumps(TournamentView(tournament).for_player(who))
        assert not any(f'"{secret}"' in text for secret in ("teacher", "p1", "p2", "p3"))
