"""The games as environments for learning. Only the adapters to other libraries need an extra."""

from paperpitch.envs.batch import Batch, Step
from paperpitch.envs.contract import Encoding, encoding

__all__ = ["Batch", "Encoding", "Step", "encoding"]
