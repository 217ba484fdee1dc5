"""The games as environments for learning. Only the adapters to other libraries need an extra."""

from paperpitch.envs.batch import Batch, Step
from paperpitch.envs.games import encoding
from paperpitch.envs.games.contract import Encoding

__all__ = ["Batch", "Encoding", "Step", "encoding"]
