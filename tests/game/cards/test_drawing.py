from importlib.resources import files
from xml.etree import ElementTree

from paperpitch.game.cards.drawing import svg, toy
from tests.game.cards.positions import position, turn


def placed(state):
    """Where each figure and the ball is drawn."""
    uses = ElementTree.fromstring(svg(state.view())).findall("{*}use[@transform]")
    return [(use.get("href"), use.get("transform")) for use in uses]


def test_the_browsers_copy_of_the_toy_is_up_to_date():
    copy = files("paperpitch").joinpath("game/cards/static/toy.svg").read_text("utf-8")
    assert copy.strip() == toy.sprite_sheet()


def test_everyone_can_be_seen_on_a_shared_space_or_on_timeout():
    state = turn(position(black={2: (2, 4), 3: (2, 4)}, white={1: (2, 5)}), white="run:up:1")
    assert len({at for _, at in placed(state)}) == 11
    assert placed(state)[-1][0] == "#toy-ball"
