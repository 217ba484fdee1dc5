"""Reads a page as one who knows no English would, on a small phone."""

import re

from babel import Locale
from babel.messages import pofile

from paperpitch.i18n.catalogue import LOCALES
from tests.serving import PATIENCE

# Reports every text that is ever in the page, hidden or shown, and every label.
_LISTENER = """
const skipped = "script, noscript, style, code, kbd, [translate=no]";
const noted = new Set();
function note(node) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (!node.parentElement?.closest(skipped)) noteText(node.data);
    return;
  }
  if (node.matches?.(skipped)) return;
  for (const name of ["aria-label", "title", "alt", "placeholder", "data-empty"]) {
    noteText(node.getAttribute?.(name) ?? "");
  }
  node.childNodes.forEach(note);
}
const fresh = [];
function noteText(text) {
  if (noted.has(text) || !/[a-z]{2}/i.test(text)) return;
  noted.add(text);
  if (fresh.push(text) === 1) queueMicrotask(() => console.debug(fresh.splice(0).join("\\n")));
}
addEventListener("DOMContentLoaded", () => {
  note(document);
  new MutationObserver((changes) => changes.forEach(({ target }) => note(target))).observe(
    document, { subtree: true, childList: true, characterData: true, attributes: true });
});
"""

# Some texts, such as ratings, are asked for after the page has loaded.
_COUNT_REQUESTS = """
window.awaited = 0;
const waits = [[window, "fetch"], [Response.prototype, "json"], [Response.prototype, "text"]];
for (const [owner, name] of waits) {
  const plain = owner[name];
  owner[name] = function (...given) {
    awaited++;
    return plain.apply(this, given).finally(() => awaited--);
  };
}
"""
_COMPLETE = "() => awaited === 0 && !document.querySelector('[data-busy]')"

# A line's box is taller than its letters, so only its middle must be in view from top to bottom.
_CLIPPED = """() => {
  const found = [];
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) found.push("the page scrolls sideways");
  // A tab hangs outside its sheet, so it is the last frame of its text.
  const tabs = ".watchers";
  const frames = `button, .button, .pick, .player, .sheet, .status, th, td, ${tabs}`;
  const shown = { visibilityProperty: true, opacityProperty: true };
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!text.data.trim() || !parent.checkVisibility(shown)) continue;
    if (parent.closest("svg, .visually-hidden, [translate=no]")) continue;
    const range = new Range();
    range.selectNodeContents(text);
    const lines = [...range.getClientRects()].filter((line) => line.width);
    const across = (box) => lines.some((l) => l.left < box.left - 1 || l.right > box.right + 1);
    const down = (box) =>
      lines.some((l) => l.top + l.height / 2 < box.top || l.top + l.height / 2 > box.bottom);
    let scrollsAcross = false, scrollsDown = false, onTab = false, cut = false;
    for (let holder = parent; holder && !cut; holder = holder.parentElement) {
      const style = getComputedStyle(holder), box = holder.getBoundingClientRect();
      if (style.clipPath === "inset(50%)") { scrollsAcross = true; break; }
      const framed = !onTab && holder.matches(frames);
      onTab ||= holder.matches(tabs);
      scrollsAcross ||= /auto|scroll/.test(style.overflowX) && !holder.matches("dialog");
      scrollsDown ||= /auto|scroll/.test(style.overflowY);
      cut = (!scrollsAcross && (framed || style.overflowX !== "visible") && across(box))
        || (!scrollsDown && (framed || style.overflowY !== "visible") && down(box));
      if (style.position === "fixed") break;
    }
    if (cut || (!scrollsAcross && across({ left: 0, right: width }))) found.push(text.data.trim());
  }
  return found;
}"""

_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_SHOWN = re.compile(r"\{[^}]*\}|%\(\w+\)s|<code>.*?</code>|<[^>]+>")


def _vocabulary(code):
    with (LOCALES / f"{code}.po").open("rb") as file:
        messages = list(pofile.read_po(file))[1:]
    texts = [" ".join(m.string) if m.pluralizable else m.string for m in messages]
    dates = [Locale(code).months["format"][width].values() for width in ("wide", "abbreviated")]
    texts += [month for months in dates for month in months]
    return set(_WORD.findall(_NOT_SHOWN.sub(" ", " ".join(texts)).lower()))


class Reader:
    """Any word that the language's catalogue does not use has bypassed it."""

    def __init__(self, code):
        self.known = _vocabulary(code)
        self.faults = set()

    def follow(self, screen):
        screen.page.add_init_script(_LISTENER)
        screen.page.add_init_script(_COUNT_REQUESTS)
        screen.page.on("console", lambda line: line.type == "debug" and self._read(line.text))
        return screen

    def learn(self, *names):
        self.known.update(_WORD.findall(" ".join(names).lower()))

    def look(self, screen):
        screen.page.wait_for_function(_COMPLETE, timeout=PATIENCE * 1000)
        screen.page.evaluate("document.fonts.ready")
        self.faults |= {f"clipped: {text}" for text in screen.page.evaluate(_CLIPPED)}

    def _read(self, texts):
        for text in texts.splitlines():
            if set(_WORD.findall(text.lower())) - self.known:
                self.faults.add(f"untranslated: {text.strip()}")
