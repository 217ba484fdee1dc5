/** At the table: names and ratings, a guest's own name, and a search that goes on meanwhile. */

import { get, post, reasonOf } from "../api.js";
import { find } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { onFrame, onLine, onTable, place, setNames, table, terms, toast } from "../table/hub.js";
import { Search } from "./seeking.js";

/**
 * @typedef {object} Player
 * @property {string | null} name
 * @property {"guest" | "account" | "bot" | "deleted"} kind
 * @property {string} [href]
 * @property {number} [rating]
 * @property {boolean} [provisional]
 * @property {number} [change]
 */

const parts = find("#players-parts", HTMLElement);
let asked = 0;

/** @param {number} amount */
function signed(amount) {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/** @param {Player} player */
function named({ name, kind, href, rating, provisional, change }) {
  if (kind === "deleted") return { name: gettext("Deleted player") };
  if (!name) return null;
  const details = [
    kind === "bot" && gettext("bot"),
    rating !== undefined && `${rating}${provisional ? "?" : ""}`,
    change !== undefined && signed(change),
  ];
  return { name, href, detail: details.filter(Boolean).join(" ") };
}

/** @param {Player} host */
function showInviter(host) {
  const { name, detail } = named(host) ?? {};
  const line = find("#inviter", HTMLElement);
  line.hidden = !name;
  const who = detail ? `${name} (${detail})` : (name ?? "");
  line.textContent = gettext("{name} is waiting for you.", { name: who });
  find("#welcome h2", HTMLElement).after(line);
}

/** @param {Player} player The viewer, whose game is over. */
function showGains({ rating, change }) {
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
  const note = find("#gains", HTMLElement);
  note.hidden = gains.length === 0;
  note.textContent = gains.join(" · ");
  find("#after", HTMLElement).prepend(note);
}

async function showNames() {
  const mine = ++asked;
  try {
    const players = await get(`/t/${table.id}/players`);
    if (mine !== asked) return;
    setNames(players.map(named));
    if (table.status === "waiting") showInviter(players[0]);
    else if (table.outcome && table.seat !== null) showGains(players[table.seat]);
  } catch (error) {
    reasonOf(error); // They are asked for again when the line comes back.
  }
}

function setUpNames() {
  let wasLost = false;
  onFrame("renamed", showNames);
  onTable((now, before) => (now === before || now.status !== before.status) && showNames());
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

function setUpSearch() {
  const tag = find("#seeking", HTMLElement);
  const search = new Search(() => tag.remove());
  if (!search.takeUp(table.id)) return;
  find(".stage", HTMLElement).append(tag);
  tag.onclick = () => search.stop();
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
setUpSearch();
