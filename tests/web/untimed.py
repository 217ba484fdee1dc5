"""Comparing what the server said at two different times."""

import json
import re

_TIMES = re.compile(r'\b(now|since|downtime|left)\\*":\s*(-?[\d.]+(e-\d+)?|\[[-\d.,\s]*\])')


def untimed(said):
    """As JSON, less the clocks' readings. tests/tables holds that those tell no secret."""
    return _TIMES.sub(r"\1", json.dumps(said, indent=1))
