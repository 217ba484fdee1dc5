"""SVG as pixels. No system font is used, so a picture is the same on every machine."""

from paperpitch.drawing.paper import HAND, HAND_FILE


def png(svg: str, height: int) -> bytes:
    import resvg_py

    return resvg_py.svg_to_bytes(
        svg,
        height=height,
        skip_system_fonts=True,
        font_files=[str(HAND_FILE)],
        sans_serif_family=HAND,
    )
