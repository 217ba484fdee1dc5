"""A Card Soccer decision as a matrix game, for researchers."""

from typing import TYPE_CHECKING, NamedTuple

from paperpitch.bots import checked_budget, net_for
from paperpitch.bots.nets import NetFile
from paperpitch.game.cards.rules.orders import MOST_TIES, SIGNS
from paperpitch.game.cards.rules.state import CardsState
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import State, check_state
from paperpitch.rules.errors import InvalidOptions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Equilibrium(NamedTuple):
    moves: tuple[tuple[str, ...], tuple[str, ...]]
    """By seat. A seat with nothing to decide has only "stay"."""
    payoffs: "NDArray[np.float64]"
    """To seat 0, with a row for each of its moves. Its goal at once is 1, and the other's -1."""
    mixes: tuple["NDArray[np.float64]", "NDArray[np.float64]"]
    """By seat, how often a sound player makes each move."""
    value: float


def equilibrium(
    state: State,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    net: NetFile | None = None,
) -> Equilibrium:
    """The payoffs as level 5 judges them, and their solution. A pending secret move is left out."""
    check_state(state)
    if not isinstance(state, CardsState):
        raise InvalidOptions(Message("only Card Soccer (cards) has a matrix of payoffs"))
    state.mover(min(state.to_move, default=0))
    budget, state = checked_budget(seconds, nodes).or_nodes(None), state.seen_by(0).seen_by(1)
    import numpy as np

    from paperpitch.game.cards.bots.network import Net
    from paperpitch.game.cards.bots.search import kick_off_edge, search

    own_net, edge = None if net is None else Net(net_for(state.game, net)), kick_off_edge()
    if state.phase == "toss":
        # A tie leads to another toss, and enough of them give seat 0 the ball.
        tie = edge / len(SIGNS) ** (MOST_TIES - 1 - state.ties)
        leads = np.subtract.outer(range(len(SIGNS)), range(len(SIGNS))) % len(SIGNS)
        payoffs, even = np.array([tie, edge, -edge])[leads], np.full(len(SIGNS), 1 / len(SIGNS))
        return Equilibrium((SIGNS, SIGNS), payoffs, (even, even.copy()), tie / len(SIGNS))
    found = search(state, 0, budget, net=own_net)
    rows, columns = (
        mix.astype(float) / mix.sum(dtype=float) for mix in (found.mix, found.reply_mix)
    )
    payoffs = found.payoffs.astype(float)
    moves = tuple(found.moves), tuple(found.replies)
    return Equilibrium(moves, payoffs, (rows, columns), float(rows @ payoffs @ columns))
