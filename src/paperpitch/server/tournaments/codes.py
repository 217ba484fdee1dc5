"""A tournament has a short code to join by while it lasts, and a long id that nobody can guess."""

import random
import re

# No vowels, so that no code is a word, and nothing that is easily misread as another.
_SIGNS = "23456789BCDFGHJKMNPQRSTVWXZ"
_CODE_LENGTH = 5
_ID_LENGTH = 15  # 71 bits


def new_code(rng: random.Random) -> str:
    return "".join(rng.choices(_SIGNS, k=_CODE_LENGTH))


def new_id(rng: random.Random) -> str:
    return "".join(rng.choices(_SIGNS, k=_ID_LENGTH)).lower()


def code_in(typed: str) -> str | None:
    """Case, spaces and hyphens do not matter."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if re.fullmatch(f"[{_SIGNS}]{{{_CODE_LENGTH}}}", code) else None


def is_id(text: str) -> bool:
    return bool(re.fullmatch(f"[{_SIGNS.lower()}]{{{_ID_LENGTH}}}", text))
