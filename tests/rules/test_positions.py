"""Positions as text, in every game."""

import random
import re
from urllib.parse import quote

import pytest

import paperpitch
from paperpitch import BadPosition, BadRecord, Record, from_text, records
from paperpitch.records.record import from_state
from paperpitch.rules import game_named

VARIANTS = [
    ("bounce", {}),
    ("bounce", {"width": 4, "height": 4}),
    ("bounce", {"width": 12, "height": 6}),
    ("longline", {"width": 10, "height": 12}),
    ("longline", {"width": 8, "height": 8, "goals": 3, "restart": "same", "penalty": 4}),
    ("longline", {"width": 12, "height": 14, "spans": 4, "goals": 2, "post_bounce": False}),
    ("longline", {"width": 8, "height": 8, "penalty": 13}),
    ("cards", {"turn_limit": 60}),
    ("cards", {"goals": 2, "turn_limit": 40}),
    ("paperball", {"ending": "timed", "flicks": 40, "throw_ins": True, "seed": 7}),
    ("paperball", {"ending": "timed", "flicks": 40, "pieces": "cork", "team_size": 3}),
    ("paperball", {"ending": "timed", "flicks": 30, "corners": False, "team_size": 4}),
]


def played_out(game, options, seed):
    """Every state of a game, and its moves. Greedy play reaches goals and set plays."""
    rng, greedy = random.Random(seed), paperpitch.bot(game, "greedy", seed=seed)
    states, moves = [paperpitch.new(game, **options)], []
    while (state := states[-1]).to_move:
        seat = rng.choice(state.to_move)
        wild = game == "bounce" or rng.random() < 0.4
        moves.append((state.random_move(rng, seat) if wild else greedy.choose(state, seat), seat))
        states.append(state.play(*moves[-1]))
    return states, moves


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_a_position_goes_to_text_and_back_and_plays_on_to_the_same_end(game, options):
    for seed in range(4):
        states, moves = played_out(game, options, seed)
        for index, state in enumerate(states):
            text = state.to_text()
            again = from_text(text)
            assert quote(text, safe="") == text
            assert again.to_text() == text
            if state.sealed:
                assert text == states[index - 1].to_text()
                continue
            assert (again.key, again.turns, again.mid_turn) == (
                state.key,
                state.turns,
                state.mid_turn,
            )
            if index % 9 == seed:
                for move in moves[index:]:
                    again = again.play(*move)
                assert (again.key, again.turns) == (states[-1].key, states[-1].turns)


def test_the_variants_reach_every_phase():
    phases = set()
    for game, options in VARIANTS:
        for seed in range(4):
            for state in played_out(game, options, seed)[0]:
                view = state.view()
                phases.add((game, view.get("phase") or (view.get("penalty") or {}).get("why")))
    assert {phase for game, phase in phases if game == "cards"} == {
        "toss",
        "orders",
        "place",
        "over",
    }
    assert len({phase for game, phase in phases if game == "paperball"}) == 8
    assert {phase for game, phase in phases if game == "longline"} >= {None, "stuck", "used-dot"}


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_damaged_text_is_refused_or_is_a_position_that_the_engine_can_play(game, options):
    rng, engine = random.Random(1), paperpitch.bot(game, 1, seed=0)
    states = played_out(game, options, 0)[0]
    for _ in range(150):
        text = rng.choice(states).to_text()
        with pytest.raises(BadPosition):
            from_text(text[: rng.randrange(len(text))])
        at = rng.choice([found.start() for found in re.finditer("[0-9]", text)])
        try:
            state = from_text(text[:at] + rng.choice("0123456789_.") + text[at + 1 :])
        except BadPosition:
            continue
        assert from_text(state.to_text()).key == state.key
        for seat in state.to_move:
            assert state.play(engine.choose(state, seat), seat).view()


def after(game, *moves):
    return Record(game, {}, moves).final


def test_the_order_of_moves_does_not_show():
    one, other = after("bounce", "1", "4", "63"), after("bounce", "2", "0", "53")
    assert one != other
    assert (one.key, one.to_text()) == (other.key, other.to_text())
    assert len({one.key, other.key, after("bounce", "1", "4").key}) == 2


def test_either_side_can_be_given_the_move():
    blue, red = from_text("bounce.1.8_10.0000.0"), from_text("bounce.1.8_10.0000.1")
    assert (blue.to_move, red.to_move) == ((0,), (1,))
    assert blue.key != red.key
    near = "bounce.1.8_10.00000."
    assert from_text(near + "0").play("0").outcome == (0, "goal")
    assert paperpitch.bot("bounce", 3).choose(from_text(near + "0")) in "701"
    assert paperpitch.bot("bounce", 3).choose(from_text(near + "1"))[0] not in "701"


CARDS = "cards.1.1_200.20_24_12_42_43.39_35_47_17_16.{}.0_0.3.{}"
DESK = "paperball.1.3_paper_first-to-3_120_true_false_0.1-1_1-1.{}_3000_9300_0_2000_8000_0_4000_8000_0.0_0.4.{}.0"  # noqa: E501


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "reads like"),
        ("1 4 63", "reads like"),
        ("chess.1.8_8.-.0", "no game called"),
        ("bounce.2.8_10.-.0", "version '2'"),
        ("bounce.1.7_10.-.0", "width must be"),
        ("bounce.1.8_10.0.0.0", "2 fields"),
        ("bounce.1.8_10.8.0", "lines cannot be '8'"),
        ("bounce.1.8_10.22220.0", r"from \(8, 5\) to \(8, 6\)"),
        ("bounce.1.8_10.0_x1y1d0.0", r"at \(1, 1\) is not joined"),
        ("bounce.1.8_10.0_2_4.0", "one stroke"),
        ("bounce.1.8_10.0000003.0", "one line can go into a net"),
        ("bounce.1.8_10." + "0" * 60_000 + ".0", "characters at most"),
        ("longline.1.20_30.000.3_3.0_0.0.1.-.1", "ball must be on a line"),
        ("longline.1.20_30.000.10_18.0_0.0.1.stuck.1", "no penalty is due"),
        ("longline.1.20_30.000.10_18.1_0.0.1.-.1", "loser's net"),
        ("longline.1.20_30.000.10_18.2_0.0.1.-.1", "score must be from 0 to 1"),
        (CARDS.format("0_loose_29", "orders"), "loose ball"),
        (CARDS.format("0_held_1_must-pass", "orders"), "only a goalie"),
        (CARDS.format("0_held_1", "place0"), "none on timeout"),
        (CARDS.format("0_held_1", "over"), "do not fit"),
        (CARDS.format("0_held_1", "toss0"), "at the toss"),
        (DESK.format("3000_5000_0_3000_700_0_3300_900_450_1000_1000_0", "play"), "other pieces"),
        (DESK.format("3000_5000_0_3000_700_0_200_900_0_1000_1000_0", "play"), "on the pitch"),
        (
            DESK.format("3000_1000_0_3000_700_0_5000_900_0_1000_1000_0", "play"),
            "ball must be clear",
        ),
        (DESK.format("3000_4000_0_3000_700_0_5000_900_0_1000_1000_0", "kickoff"), "set play"),
    ],
    ids=lambda value: value[:30],
)
def test_an_impossible_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadPosition, match=cause):
        from_text(text)


@pytest.mark.parametrize(("game", "options"), VARIANTS[:7])
def test_a_mirrored_game_ends_in_the_mirrored_position(game, options):
    mirror = game_named(game).mirror
    states, moves = played_out(game, options, 2)
    state = states[0]
    for (move, seat), plain in zip(moves, states[1:], strict=True):
        state = state.play(mirror.move(move), seat)
        assert state == mirror.state(plain)


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_a_record_can_start_from_any_position(game, options):
    states, moves = played_out(game, options, 3)
    for index in range(2, len(moves), 5):
        if not states[index].sealed:
            rest = [paperpitch.Move(seat, move) for move, seat in moves[index:]]
            record = from_state(states[index], rest)
            text = records.write(record)
            assert '[Format "paperpitch 2"]' in text
            assert records.read(text) == [record]
            assert record.outcome == states[-1].outcome
            keys = [
                state.seen_by(state.to_move[0]).opening_key for state in [*record.positions()][:-1]
            ]
            assert list(record.start.keys_before(record.moves)) == keys
            assert "<svg" in record.final._repr_svg_()


def test_the_usual_start_is_written_as_before():
    record = Record("bounce", moves=["0"], position=paperpitch.new("bounce").to_text())
    assert records.write(record) == records.write(Record("bounce", moves=["0"]))


def test_a_position_tag_of_the_first_format_is_only_a_tag():
    record = Record("bounce", moves=["0"], tags={"Position": "bounce.1.8_10.0000.0"})
    (again,) = records.read(records.write(record))
    assert (again, again.position) == (record, None)


def test_a_typed_record_needs_only_its_position():
    (record,) = records.read('[Position "bounce.1.8_10.00000.0"]\n\n0')
    assert record.outcome == (0, "goal")
    with pytest.raises(BadRecord, match="starts from a position"):
        records.write_playok(record)
    with pytest.raises(BadRecord, match="other options"):
        Record("bounce", {"width": 6}, position=record.position)


def test_a_list_of_positions_is_read_as_games_with_no_moves():
    good, bad = records.scan("bounce.1.8_10.00.0\r\n\r\nbounce.1.8_10.0_2_4.0\r\n")
    assert (good.position, good.moves) == ("bounce.1.8_10.00.0", ())
    assert "game 2 (line 3)" in str(bad)
