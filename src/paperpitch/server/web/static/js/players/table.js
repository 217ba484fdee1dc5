/** At the table: names and ratings, and a guest's own name. */

import { get, post, reasonOf } from "../api.js";
import { computerName } from "../computers.js";
import { find, set } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { onFrame, onLine, onTable, place, setNames, table, terms, toast } from "../table/hub.js";
import { setProspects } from "../table/offers.js";
import { markWord } from "./names.js";

/** @import { Mark } from "./names.js" */

/**
 * @typedef {object} Player
 * @property {string | null} name
 * @property {"guest" | "account" | "bot" | "deleted"} kind
 * @property {Mark} mark
 * @property {string} [href]
 * @property {number} [rating]
 * @property {boolean} [provisional]
 * @property {number} [change]
 * @property {boolean} [banned]
 * @property {boolean} [covers_stake]
 * @property {{win?: number, loss?: number}} [between] The viewer's results against them.
 * @property {{opponent: string, stronger: boolean} | null} [suggestion] After a run against it.
 */

const parts = find("#players-parts", HTMLElement);
let asked = 0;

/** @param {number} amount */
function signed(amount) {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/** @param {Player} player */
function named({ name, kind, mark, href, rating, provisional, change }) {
  if (kind === "deleted") return { name: gettext("Deleted player"), kind };
  if (!name) return null;
  const details = [
    markWord(mark),
    rating !== undefined && `${rating}${provisional ? "?" : ""}`,
    change !== undefined && signed(change),
  ];
  return { name, href, kind, mark, detail: details.filter(Boolean).join(" ") };
}

/** @param {Player[]} players */
function prospectsOf(players) {
  return {
    gone: players.some(({ kind, banned }) => kind === "deleted" || banned),
    short: players.some(({ covers_stake }) => covers_stake === false),
    bot: players.some(({ kind }) => kind === "bot"),
  };
}

/**
 * @param {Player} player The viewer, whose game is over.
 * @param {Player} other
 */
function showGains({ rating, change }, { between }) {
  const gains = [];
  if (rating !== undefined && change !== undefined) {
    const values = { rating: rating + change, change: signed(change) };
    gains.push(gettext("Rating {rating} ({change})", values));
  }
  const winner = table.outcome?.winner ?? null;
  if (terms.stake && winner === null) gains.push(gettext("The stakes are returned"));
  else if (terms.stake) {
    const sign = winner === table.seat ? "+" : "−";
    gains.push(ngettext("{sign}{count} chip", "{sign}{count} chips", terms.stake, { sign }));
  }
  if (between) gains.push(gettext("Between you: {win}–{loss}", { win: 0, loss: 0, ...between }));
  const note = find("#gains", HTMLElement);
  note.hidden = gains.length === 0;
  note.textContent = gains.join(" · ");
  find("#after", HTMLElement).prepend(note);
}

/** @param {Player} other */
function showSuggestion({ suggestion }) {
  const link = set(find("#suggestion", HTMLElement), { hidden: !suggestion });
  if (!suggestion) return;
  const name = computerName(suggestion.opponent);
  link.textContent = suggestion.stronger
    ? gettext("Three wins in a row! Next: {name}", { name })
    : gettext("For an even game, try: {name}", { name });
  set(link, { href: `/games/${table.game}?opponent=${suggestion.opponent}` });
  find("#after", HTMLElement).prepend(link);
}

async function showNames() {
  const mine = ++asked;
  try {
    const players = await get(`/t/${table.id}/players`);
    if (mine !== asked) return;
    setProspects(prospectsOf(players));
    setNames(players.map(named));
    if (table.outcome && table.seat !== null) {
      showGains(players[table.seat], players[1 - table.seat]);
      showSuggestion(players[1 - table.seat]);
    }
  } catch (error) {
    reasonOf(error); // They are asked for again when the line comes back.
  }
}

function setUpNames() {
  let wasLost = false;
  onFrame("renamed", showNames);
  onTable((now, before) => (now === before || now.status !== before.status) && showNames());
  onFrame("event", ({ kind }) => kind === "seat-moved" && showNames());
  // One who leaves after the game may have deleted their account.
  let present = "";
  onFrame("heartbeat", (heartbeat) => {
    if (table.outcome && present && present !== String(heartbeat.present)) showNames();
    present = String(heartbeat.present);
  });
  onLine((online) => {
    if (online && wasLost) showNames();
    wasLost = !online;
  });
}

/** @param {Element} button */
function setUpRenaming(button) {
  const dialog = find("#renaming", HTMLDialogElement);
  place("menu", button);
  button.addEventListener("click", () => dialog.showModal());
  find("[type=button]", HTMLElement, dialog).onclick = () => dialog.close();
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await post("/account/name", { name: find("input", HTMLInputElement, dialog).value });
      dialog.close();
      showNames();
    } catch (error) {
      find("[role=alert]", HTMLElement, dialog).textContent = reasonOf(error);
    }
  });
}

/** @param {Element} part Goes into the card that a waiting table shows to this visitor. */
function addToCard(part) {
  const card = table.seats[0]?.yours ? "#invitation" : "#welcome";
  find(`${card} .terms`, HTMLElement).after(part);
}

/** @param {Element} label */
function setUpFirstName(label) {
  addToCard(label);
  const input = find("input", HTMLInputElement, label);
  input.addEventListener("change", async () => {
    if (!input.value.trim()) return;
    find("#renaming input", HTMLInputElement).value = input.value;
    await post("/account/name", { name: input.value }).catch((error) => toast(reasonOf(error)));
  });
}

/**
 * @param {string} selector A part that the server leaves out where it does not apply.
 * @param {(part: Element) => void} setUp
 */
function ifThere(selector, setUp) {
  parts.querySelectorAll(selector).forEach((part) => {
    setUp(part);
  });
}

// A tournament names its players itself.
if (!terms.event) setUpNames();
ifThere("#rename", setUpRenaming);
ifThere("#first-name", setUpFirstName);
ifThere("#needs-account", addToCard);
ifThere("#to-lobby", (link) => place("after", link));
