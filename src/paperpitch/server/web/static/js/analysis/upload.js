/** An upload's games, each with its worst mistake, filled in as they are reviewed. */

import { get, reasonOf } from "../api.js";
import { find, html, set } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { FAULTS, playerName, reviewed, turnName } from "./words.js";

/** @import { Seat } from "../board.js" */
/** @import { Judged } from "./verdicts.js" */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} game
 * @property {number} number
 * @property {"queued" | "done" | "failed"} status
 * @property {string[]} names
 * @property {number} turns
 * @property {{winner: Seat | null} | null} outcome
 * @property {boolean} [of_others] The name that was given is not in this game.
 * @property {Judged} [worst]
 */

const POLL_MS = 2000;

/** @type {{id: string, games: Game[], words: Record<string, {sides: string[]}>}} */
const start = JSON.parse(find("#start", HTMLScriptElement).text);
const order = find("#order", HTMLSelectElement);
const body = find("#games", HTMLElement);
/** @type {Map<string, {status: string, row: HTMLElement}>} */
const rows = new Map();
let { games } = start;

/**
 * @param {Game} game
 * @param {number} seat
 */
function player({ names, game }, seat) {
  return playerName(names[seat]) || start.words[game].sides[seat];
}

/** @param {Game} game */
function worstCell(game) {
  const { status, worst } = game;
  if (game.of_others) return [html("small", {}, gettext("You did not play in this game"))];
  if (status === "queued") return [html("small", {}, gettext("Waiting…"))];
  if (status === "failed") return [gettext("Not reviewed")];
  if (!worst?.mark) return [gettext("No mistake found")];
  const fault = gettext("{side}: {fault}", {
    side: player(game, worst.seat),
    fault: FAULTS[worst.mark].name,
  });
  const fall = [worst.chance, worst.played_chance].map(reviewed).join("\u00a0→\u00a0");
  return [
    html("span", { "data-fault": worst.mark }, fault),
    html("small", {}, `${turnName(worst.turn)} · ${fall}`),
  ];
}

/** @param {Game} game */
function cells(game) {
  const { outcome, turns } = game;
  const players = [0, 1].map((seat) => html("bdi", { "data-seat": seat }, player(game, seat)));
  let result = outcome ? gettext("A draw") : gettext("Unfinished");
  if (outcome && outcome.winner !== null)
    result = gettext("{side} wins", { side: player(game, outcome.winner) });
  const length = ngettext("{count} turn", "{count} turns", turns);
  const link = html("a", { href: `/review/${game.id}` }, players[0], " – ", players[1]);
  return [
    html("td", {}, String(game.number)),
    html("th", { scope: "row" }, link, html("small", {}, `${result} · ${length}`)),
    html("td", {}, ...worstCell(game)),
  ];
}

/** @param {Game} game */
function loss({ worst, status }) {
  return worst && status === "done" ? (worst.chance ?? 0) - (worst.played_chance ?? 0) : 0;
}

function show() {
  const sorted = order.value === "worst" ? [...games].sort((a, b) => loss(b) - loss(a)) : games;
  sorted.forEach((game, index) => {
    const { status, row } = rows.get(game.id) ?? { status: "", row: html("tr") };
    if (status !== game.status) row.replaceChildren(...cells(game));
    rows.set(game.id, { status: game.status, row });
    // Moving a row would take the focus from its link.
    if (body.children[index] !== row) body.insertBefore(row, body.children[index] ?? null);
  });
  const done = games.filter(({ status }) => status !== "queued").length;
  set(find("#progress", HTMLElement), { hidden: done === games.length });
  set(find("#progress progress", HTMLElement), { max: games.length, value: done });
  find("#progress span", HTMLElement).textContent = gettext("Reviewed: {done} of {all}", {
    done,
    all: games.length,
  });
}

order.onchange = show;
// After Back, the browser puts the choice back only once the page has loaded, and fires no change.
addEventListener("pageshow", () => setTimeout(show));
show();
followReviews();

async function followReviews() {
  while (games.some(({ status }) => status === "queued")) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      ({ games } = await get(`/uploads/${start.id}/games`));
      show();
    } catch (error) {
      find("#progress span", HTMLElement).textContent = reasonOf(error);
    }
  }
}
