/** The organiser's page: the rounds with their results, and the end. */

import "./lead.js";
import "./roster.js";
import { find, html } from "../dom.js";
import { gettext } from "../i18n.js";
import { roundRows, showStandings } from "./lists.js";
import { nameOf } from "./news.js";
import { act, choose, confirm, follower, onNews, part, redraw, show } from "./page.js";

/** @import { Game, News } from "./news.js" */

const automatic = find("#automatic", HTMLInputElement);
const ruling = find("#ruling", HTMLDialogElement);

/** @param {string | null} table */
async function rule(table) {
  const { news } = follower;
  const game = news?.games.find((one) => one.table === table);
  if (!news || !game) return;
  ["1-0", "0-1"].forEach((result, seat) => {
    const words = gettext("{name} wins", { name: nameOf(news, game.seats[seat]) });
    find(`[value="${result}"]`, HTMLElement, ruling).textContent = words;
  });
  for (const button of ruling.querySelectorAll("button:not([value=''])")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("value") === game.result));
  }
  part("ruling-hint").textContent = game.result
    ? gettext("The standings change. Pairings already made stay as they are.")
    : gettext("This ends the game at once.");
  const result = await choose(ruling);
  if (result) act("results", { table, result });
}

/** @param {Game} game */
function ruleButton({ round, board, table, ruled }) {
  const label = gettext("Set the result of round {round}, board {board}", { round, board });
  const id = `rule-${round}-${board}`;
  const button = html("button", { id, class: "rule", "aria-label": label, title: label }, "✎");
  button.toggleAttribute("data-ruled", ruled);
  button.addEventListener("click", () => rule(table));
  return table ? [button] : [];
}

/** @param {News} news The latest round comes first, and the others fold up as it begins. */
function showRounds(news) {
  const rounds = part("rounds");
  for (let round = rounds.children.length + 1; round <= news.round; round++) {
    rounds.firstElementChild?.removeAttribute("open");
    const title = html("summary", {}, gettext("Round {round}", { round }));
    const games = html("ol", { class: "event-games-list", id: `round-${round}` });
    rounds.prepend(html("details", { open: true }, title, games));
  }
  for (let round = 1; round <= news.round; round++) {
    redraw(part(`round-${round}`), roundRows(news, round, ruleButton));
  }
}

onNews((news) => {
  const over = news.status === "over";
  showRounds(news);
  showStandings(news);
  automatic.checked = news.automatic;
  for (const id of ["invitation", "pace", "play-too"]) show(id, !over);
  show("downloads", over || news.status === "break");
  show("finish", news.round && !over);
});

automatic.addEventListener("change", () => act("pace", { automatic: automatic.checked }));

part("finish").addEventListener("click", async () => {
  const question = gettext(
    "End the event now? Games still on count as draws, and you can correct them afterwards.",
  );
  if (await confirm(question, gettext("End the event now"))) act("finish");
});

part("delete").addEventListener("click", async () => {
  const question = gettext("Delete this event, with its names and results? This cannot be undone.");
  if ((await confirm(question, gettext("Delete the event"))) && (await act("delete"))) {
    follower.onGone();
  }
});
