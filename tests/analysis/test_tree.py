import pytest

from paperpitch import records
from paperpitch.analysis.tree import Node, Tree, tree_view, written
from paperpitch.rules.contract import Move, Outcome


def through_the_board(text):
    view = tree_view(text)
    nodes = [
        Node(node["parent"], tuple(Move(**move) for move in node["moves"]), node["comment"])
        for node in view["nodes"]
    ]
    outcome = view["outcome"] and Outcome(**view["outcome"])
    game = records.read(text)[0].game
    return written(Tree(game, view["options"], nodes, view["comment"], view["tags"], outcome))


@pytest.mark.parametrize(
    "text",
    [
        '[Game "bounce"] [Seat0 "Ann"] [Winner "0"] [Reason "resigned"]'
        " {a game} 2 0 {wrong way} (4 {attacks} 1 (3)) (1) 53 4 *",
        '[Game "bounce"] 2 0 5',
        '[Game "cards"] 0>rock (0>paper 1>paper) 1>scissors {won} 1>stay 0>stay 0>stay',
        '[Game "longline"] 000 (111 {why not} 222) 222',
    ],
)
def test_a_record_comes_back_from_the_board_as_it_was(text):
    assert records.read(through_the_board(text)) == records.read(text)


def test_a_variation_of_the_second_secret_move_takes_the_first_along():
    nodes = tree_view('[Game "cards"] 0>rock 1>scissors (1>paper)')["nodes"]
    steps = [(node["parent"], [move["text"] for move in node["moves"]]) for node in nodes]
    assert steps == [(-1, ["rock", "scissors"]), (-1, ["rock", "paper"])]


def test_variations_nested_past_the_limit_are_refused():
    nodes, parent = [], -1
    for depth in range(60):
        nodes += [Node(parent, (Move(depth % 2, text),)) for text in "01"]
        parent = len(nodes) - 1
    with pytest.raises(records.BadRecord, match="nested 50 deep at most"):
        written(Tree("bounce", {}, nodes, "", {}, None))
