/**
 * The editor of positions. The address always holds the draft, so a reload loses nothing.
 * `start` has the `options`, the text of the `usual` start with its `view`, and the `position`.
 */

import { createEditor } from "game-editor";
import { reasonOf } from "../api.js";
import { find, html, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { insist } from "./requests.js";
import { note, resultOf, start } from "./start.js";

/** @import { Outcome } from "./start.js" */

/** @typedef {{text: string, outcome: Outcome | null}} Checked */

/** The game, the version and the options. */
const HEAD = 3;
const ZOOM_STEP = 1.5;

const page = find("#free-board", HTMLElement);
const choices = find("#choices", HTMLFormElement);
const typed = find("#position-text", HTMLInputElement);
const undo = find("#undo", HTMLButtonElement);
const head = start.usual.split(".").slice(0, HEAD);
/** @type {string[]} The drafts so far. The last is on the sheet. */
const drafts = [];
let checking = new AbortController();

/** @param {string} name */
function chosen(name) {
  return String(new FormData(choices).get(name) ?? "");
}

const editor = createEditor(find("#board", HTMLElement), {
  options: start.options,
  view: start.view,
  tool: () => chosen("tool"),
  changed: () => take(readings()),
});

function readings() {
  return editor.readings().map((fields) => [...head, ...fields].join("."));
}

/** @param {string} text */
function load(text) {
  editor.load(text.split(".").slice(HEAD));
  // A toss or a choice of formations has nothing to edit, so the draft starts from what follows.
  return take(text === start.usual ? readings() : [text, ...(isDrawn(text) ? readings() : [])]);
}

/** @param {string} text Whether the sheet shows just what this says. */
function isDrawn(text) {
  return readings().includes(text);
}

/** @param {string[]} texts The first that the server accepts is the position. */
async function take(texts) {
  if (texts[0] !== drafts.at(-1)) drafts.push(texts[0]);
  undo.disabled = drafts.length < 2;
  typed.value = texts[0];
  history.replaceState(null, "", `?position=${encodeURIComponent(texts[0])}`);
  find(`[name=seat][value="${editor.seat()}"]`, HTMLInputElement).checked = true;
  checking.abort();
  checking = new AbortController();
  const { signal } = checking;
  offer(null);
  set(page, { "data-busy": true });
  const { checked, reason } = await firstAccepted(texts, signal);
  if (signal.aborted) return;
  set(page, { "data-busy": false });
  if (!checked) return note(gettext("Not possible yet"), reason, "over");
  typed.value = checked.text;
  offer(checked);
  if (checked.outcome) return note(gettext("The end"), resultOf(checked.outcome), "past");
  const { hint } = editor.tools[chosen("tool")] ?? Object.values(editor.tools)[0];
  note(editor.headline(start.sides[editor.seat()]), hint);
}

/**
 * @param {string[]} texts
 * @param {AbortSignal} signal
 * @returns {Promise<{checked?: Checked, reason?: string}>}
 */
async function firstAccepted(texts, signal) {
  const reasons = [];
  for (const position of texts) {
    try {
      return { checked: await insist("/positions/check", { game: start.game, position }, signal) };
    } catch (error) {
      reasons.push(reasonOf(error));
    }
  }
  return { reason: reasons[0] };
}

/** @param {Checked | null} checked */
function offer(checked) {
  for (const link of document.querySelectorAll("[data-with-position]")) {
    const open = checked && (link.id === "analyse" || !checked.outcome);
    const href = open && `${link.getAttribute("data-with-position")}${checked.text}`;
    set(link, { href, role: "link", "aria-disabled": !open && "true" });
  }
}

const tools = Object.entries(editor.tools).filter(([, { name }]) => name);
find("#tools", HTMLElement).append(
  ...tools.map(([value, { name }], index) => {
    const input = html("input", { type: "radio", name: "tool", value, checked: index === 0 });
    return html("label", {}, input, html("span", {}, name));
  }),
);
set(find("#seats", HTMLElement), { "aria-label": gettext("Whose move") });
set(editor.sheet.element, { "aria-label": gettext("The position that is being set up") });

choices.onchange = ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.name === "seat") editor.choose(target.value === "1" ? 1 : 0);
  take(readings());
};
undo.onclick = () => {
  drafts.pop();
  load(drafts.at(-1) ?? start.usual);
};
find("#clear", HTMLElement).onclick = () => load(start.usual);
find("#zoom-in", HTMLElement).onclick = () => editor.sheet.zoomBy(ZOOM_STEP);
find("#zoom-out", HTMLElement).onclick = () => editor.sheet.zoomBy(1 / ZOOM_STEP);
typed.onfocus = () => typed.select();
find("#typed", HTMLFormElement).onsubmit = (event) => event.preventDefault();
typed.onchange = () => {
  // A whole link will do too.
  const text = typed.value
    .trim()
    .toLowerCase()
    .replace(/^.*position=|[&#].*$/g, "");
  if (text.startsWith(`${head.join(".")}.`)) load(text);
  else if (/^\w+\.\d+\.[\w.-]+$/.test(text)) location.search = `?position=${text}`;
  else note(gettext("That is no position"), gettext("The sheet is as it was."), "over");
};
load(start.position);
