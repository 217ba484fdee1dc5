"""Languages. Each is one file, `locales/CODE.po`; English is the source, and needs none."""

import gettext
import io
import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from babel import Locale, negotiate_locale
from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog

LOCALES = Path(__file__).parent / "locales"
ENGLISH = "en"
COOKIE = "paperpitch_language"


class Language:
    def __init__(self, code: str, catalog: Catalog) -> None:
        self.code = code
        self.locale = Locale.parse(code, sep="-")
        self._catalog = catalog
        compiled = io.BytesIO()
        mofile.write_mo(compiled, catalog)
        compiled.seek(0)
        self.translations = gettext.GNUTranslations(compiled)

    @cached_property
    def for_scripts(self) -> bytes:
        """The JSON that `static/js/i18n.js` loads. A view may name any message of Python's."""
        plural = gettext.c2py(self._catalog.plural_expr)
        messages = {}
        for message in self._catalog:
            only_in_templates = all(file.endswith(".html") for file, _ in message.locations)
            if not only_in_templates and not message.fuzzy:
                if isinstance(message.id, str):
                    messages[message.id] = [message.string]
                else:
                    messages[message.id[0]] = list(message.string or ())
        words = {"messages": messages, "plurals": [plural(count) for count in range(200)]}
        return json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()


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
        """The first language that we have, of those that a browser lists by preference."""
        wanted = [part.partition(";")[0].strip() for part in accept_language.split(",")]
        codes = {code.lower(): code for code in self}
        found = negotiate_locale(wanted, codes, sep="-", aliases={})
        return self[codes[found.lower()] if found else ENGLISH]
