import numba
import numpy as np
import pytest

from paperpitch.jit.machine import new_record
from paperpitch.jit.vectors import rectified_dot


@pytest.mark.parametrize(("kind", "length"), [(np.float32, 32), (np.int16, 256)])
def test_a_dot_product_adds_in_one_order_to_the_last_bit(kind, length):
    layer = new_record(np.dtype([("levels", kind, length), ("weights", np.float32, length)]))
    dot = numba.njit(lambda layer: rectified_dot(layer.levels, layer.weights))
    for levels, weights in np.random.default_rng(0).normal(0, 100, (20, 2, length)):
        layer["levels"], layer["weights"] = levels, weights
        terms = np.maximum(layer["levels"], 0).astype(np.float32) * layer["weights"]
        while len(terms) > 1:
            terms = np.add(*np.split(terms, 2))
        assert dot(layer) == terms[0]
