"""axe-core, run on a page as it stands."""

from pathlib import Path

from tests import needs

_SCRIPT = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

_RUN = """async (rules) => {
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  const settings = { resultTypes: ["violations"], ...(rules && { runOnly: rules }) };
  return (await axe.run(document, settings)).violations;
}"""


def faults(page):
    """What axe-core finds serious or critical, in the light theme and in the dark."""
    needs.present(_SCRIPT.is_file(), "axe-core", "npm ci")
    if not page.evaluate("'axe' in window"):
        # A script tag would be stopped by the page's content security policy.
        page.evaluate(_SCRIPT.read_text(encoding="utf-8") + ";0")
    found = []
    # A theme changes colours alone, so the second needs only the rules about them.
    for theme, rules in (("light", None), ("dark", ["color-contrast", "link-in-text-block"])):
        page.emulate_media(color_scheme=theme)
        found += [
            f"{theme}: {violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in page.evaluate(_RUN, rules)
            for node in violation["nodes"]
            if node["impact"] in ("serious", "critical")
        ]
    page.emulate_media(color_scheme="null")
    return found
