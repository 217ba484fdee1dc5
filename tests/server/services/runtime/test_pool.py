import asyncio
import os
import re
import time

import psutil
import pytest

from paperpitch.server.services.runtime.pool import AsyncPool
from paperpitch.server.store.access import Unavailable
from tests.serving import eventually


def test_a_job_that_hangs_is_killed_and_takes_no_other_with_it():
    async def story():
        pool = AsyncPool(2)
        workers = set(await asyncio.gather(pool.run(os.getpid), pool.run(os.getpid)))
        # Like compiled code, this never lets go of the interpreter.
        hung = pool.run(re.fullmatch, "(a+)+b", "a" * 99, seconds=0.2)
        answers = await asyncio.gather(hung, pool.run(time.sleep, 0.5), return_exceptions=True)
        assert (type(answers[0]), answers[1]) == (Unavailable, None)
        survivor = await pool.run(os.getpid)
        (killed,) = workers - {survivor}
        eventually(lambda: not psutil.pid_exists(killed))
        with pytest.raises(ValueError, match="invalid literal"):
            await pool.run(int, "x")
        assert await pool.run(os.getpid) == survivor
        pool.close()

    asyncio.run(story())
