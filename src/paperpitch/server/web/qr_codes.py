"""Links as pictures, for a phone's camera."""

import segno
from markupsafe import Markup


def qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3))
