/** At the table: names and ratings, a guest's own name, and a search that goes on meanwhile. */

import { get, post, reasonOf } from "../api.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";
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

/** @param {Player} player */
function named({ name, kind, href, rating, provisional, change }) {
  if (kind === "deleted") return { name: gettext("Deleted player") };
  if (!name) return null;
  const details = [
    kind === "bot" && gettext("bot"),
    rating !== undefined && `${rating}${provisional ? "?" : ""}`,
    change !== undefined && (change < 0 ? `−${-change}` : `+${change}`),
  ];
  return { name, href, detail: details.filter(Boolean).join(" ") };
}

async function showNames() {
  const mine = ++asked;
  try {
    const players = await get(`/t/${table.id}/players`);
    if (mine === asked) setNames(players.map(named));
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
  find(`${card} .ways`, HTMLElement).before(part);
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
  const banner = find("#seeking", HTMLElement);
  const search = new Search(() => banner.remove());
  if (!search.takeUp(table.id)) return;
  banner.hidden = false;
  place("banners", banner);
  find("button", HTMLElement, banner).onclick = () => search.stop();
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
