"""Languages. Each is one file, `locales/CODE.po`; English is the source, and needs none."""

import gettext
import io
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from babel import Locale, negotiate_locale
from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog

LOCALES = Path(__file__).parent / "locales"
ENGLISH = "en"
COOKIE = "paperpitch_language"

# RFC 9110, section 12.5.4. A weight of 0 means "not this one".
_ACCEPTED = re.compile(r"(?:^|,)\s*([\w-]+)\s*(?:;\s*[qQ]=([01](?:\.\d*)?))?")


class Language:
    def __init__(self, code: str, catalog: Catalog) -> None:
        self.code = code
        self.locale = Locale.parse(code, sep="-")
        self._catalog = catalog
        compiled = io.BytesIO()
        mofile.write_mo(compiled, catalog)
        compiled.seek(0)
        self.translations = gettext.GNUTranslations(compiled)

    def for_scripts(self, sources: tuple[str, ...]) -> dict[str, object]:
        """What `js/i18n.js` reads: the messages of the files whose paths start like these."""
        messages = {}
        for message in self._catalog:
            if not message.fuzzy and any(file.startswith(sources) for file, _ in message.locations):
                if isinstance(message.id, str):
                    messages[message.id] = [message.string]
                else:
                    messages[message.id[0]] = list(message.string or ())
        plural = gettext.c2py(self._catalog.plural_expr)
        return {"messages": messages, "plurals": [plural(count) for count in range(200)]}


class Languages(dict[str, Language]):
    def __init__(self, folder: Path) -> None:
        self[ENGLISH] = Language(ENGLISH, Catalog(ENGLISH, fuzzy=False))
        for path in sorted(folder.glob("*.po")):
            code = path.stem.replace("_", "-")
            with path.open("rb") as file:
                self[code] = Language(code, pofile.read_po(file, abort_invalid=True))

    def for_request(self, headers: Mapping[str, str], cookies: Mapping[str, str]) -> Language:
        """The language that the visitor has switched to, or else their browser's."""
        chosen = self.get(cookies.get(COOKIE, ""))
        return chosen or self.negotiate(headers.get("accept-language", ""))

    def negotiate(self, accept_language: str) -> Language:
        """Of the languages that a browser accepts, the weightiest that we have."""
        weights = {code: float(weight or 1) for code, weight in _ACCEPTED.findall(accept_language)}
        wanted = sorted(filter(weights.get, weights), key=lambda code: -weights[code])
        codes = {code.lower(): code for code in self}
        found = negotiate_locale(wanted, codes, sep="-", aliases={})
        return self[codes[found.lower()] if found else ENGLISH]


@cache
def languages() -> Languages:
    """Those that ship."""
    return Languages(LOCALES)
