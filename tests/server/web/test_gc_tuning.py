import subprocess
import sys

PROGRAM = """
import sys, weakref
from paperpitch.server.web.process.gc_tuning import GcTuner

class Cycle:
    def __init__(self):
        self.itself = self

collector, old = GcTuner(), Cycle()
young, gone = weakref.ref(Cycle()), weakref.ref(old)
collector.tick(5)
del old
collector.tick(100)
print(young() is None, gone() is None)
ballast = [str(number) for number in range(sys.getallocatedblocks())]
collector.tick(200)
print(gone() is None)
"""


def test_young_cycles_go_at_once_and_old_ones_when_the_heap_has_grown():
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True)
    assert printed.split() == ["True", "False", "True"]
