/**
 * Those who wait for the organiser: to join, or to move to another phone.
 *
 * An answered row keeps its place and its size, so that the next never slides under a finger.
 */

import { html } from "../dom.js";
import { gettext } from "../i18n.js";
import { act, confirm, onNews, part } from "./page.js";

/** @import { Entrant, News } from "./news.js" */

/** @typedef {"knocking" | "claimed"} Kind */
/** @typedef {{kind: Kind, entrant: Entrant, element: HTMLElement}} Row */

/** How long the page must have been left alone before answered rows are cleared away. */
const LINGER_MS = 4000;

const list = part("knocking");
/** @type {Map<string, Row>} */
const rows = new Map();
let timer = 0;

/** @param {Row} row */
async function agree({ kind, entrant: { number, name, mark } }) {
  if (kind === "knocking") return act(`entrants/${number}/let-in`, { mark });
  const question = gettext(
    "Move {name} to the phone that has asked? The old phone loses its seat, even in mid-game, so check who is asking.",
    { name },
  );
  const agreed = await confirm(question, gettext("Move to that phone"));
  return agreed && act(`entrants/${number}/move`, { mark });
}

/** @param {Row} row */
function refuse({ kind, entrant: { number, mark } }) {
  return act(`entrants/${number}/${kind === "knocking" ? "turn-away" : "keep"}`, { mark });
}

/**
 * @param {Kind} kind
 * @param {Entrant} entrant
 * @returns {Row}
 */
function newRow(kind, entrant) {
  const words = kind === "knocking" ? gettext("Let in") : gettext("Move the seat");
  const yes = html("button", { class: "button small primary" }, words);
  const no = html("button", { class: "button small" }, gettext("Turn away"));
  const answers = html("div", {}, yes, no, html("span", { class: "outcome" }));
  const row = { kind, entrant, element: html("li", {}, html("p"), answers) };
  yes.addEventListener("click", () => agree(row));
  no.addEventListener("click", () => refuse(row));
  list.append(row.element);
  return row;
}

/**
 * @param {Row} row
 * @param {string} selector
 * @param {string} text
 */
function write({ element }, selector, text) {
  const line = element.querySelector(selector);
  if (line && line.textContent !== text) line.textContent = text;
}

/**
 * @param {Kind} kind
 * @param {Entrant} entrant
 */
function showWaiting(kind, entrant) {
  const key = `${kind}-${entrant.number}`;
  const row = rows.get(key) ?? newRow(kind, entrant);
  rows.set(key, row);
  row.entrant = entrant;
  row.element.removeAttribute("data-answered");
  const { name } = entrant;
  const words =
    kind === "knocking"
      ? gettext("{name} wants to join.", { name })
      : gettext("Another phone asks to play as {name}.", { name });
  write(row, "p", words);
  write(row, ".outcome", "");
}

/**
 * @param {Row} row
 * @param {Entrant | undefined} now
 */
function showAnswered(row, now) {
  if (row.element.hasAttribute("data-answered")) return;
  row.element.setAttribute("data-answered", "");
  const joined = now?.active ? gettext("Now in the event") : gettext("Not in the event");
  write(row, ".outcome", row.kind === "knocking" ? joined : gettext("No longer waiting"));
  clearLater();
}

function clearLater() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (list.querySelector("li:not([data-answered])")) return;
    list.replaceChildren();
    rows.clear();
  }, LINGER_MS);
}

/** @param {News} news */
function showKnocks({ entrants, status }) {
  const waiting = status === "over" ? [] : entrants;
  for (const entrant of waiting) {
    if (entrant.knocking) showWaiting("knocking", entrant);
    if (entrant.claimed) showWaiting("claimed", entrant);
  }
  for (const row of rows.values()) {
    const now = entrants.find((one) => one.number === row.entrant.number);
    if (status === "over" || !now?.[row.kind]) showAnswered(row, now);
  }
}

onNews(showKnocks);
addEventListener("pointerdown", clearLater);
