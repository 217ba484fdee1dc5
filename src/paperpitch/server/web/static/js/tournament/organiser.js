/** The organiser's page: the rounds with their results, and the end. */

import "./knocks.js";
import "./lead.js";
import "./roster.js";
import { find, html } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { roundRows, showStandings } from "./lists.js";
import { nameOf } from "./news.js";
import { act, choose, confirm, faultIn, follower, onNews, part, redraw, show } from "./page.js";

/** @import { Game, News } from "./news.js" */

const automatic = find("#automatic", HTMLInputElement);
const ruling = find("#ruling", HTMLDialogElement);
const titling = find("#titling", HTMLDialogElement);
const newTitle = find("#new-title", HTMLInputElement);
let titleMark = "";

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
    ? gettext(
        "The standings, the table and both players' lists of games change. Pairings already made stay as they are.",
      )
    : gettext("This ends the game at once.");
  const result = await choose(ruling);
  if (result) act("results", { table, result, mark: game.mark });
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
  // The server's own page says why, to a browser that is no longer the organiser's.
  if (!news.organising) return location.reload();
  const over = news.status === "over";
  showRounds(news);
  showStandings(news);
  automatic.checked = news.automatic;
  for (const id of ["invitation", "pace", "play-too"]) show(id, !over);
  show("downloads", over || news.status === "break");
  show("finish", news.round && !over);
});

automatic.addEventListener("change", async () => {
  await act("pace", { automatic: automatic.checked });
  automatic.checked = Boolean(follower.news?.automatic);
});

part("retitle").addEventListener("click", () => {
  if (!follower.news) return;
  newTitle.value = follower.news.title;
  titleMark = follower.news.marks.title;
  faultIn(titling).textContent = "";
  titling.showModal();
});

part("title-form").addEventListener("submit", async (submit) => {
  submit.preventDefault();
  const body = { title: newTitle.value, mark: titleMark };
  if (await act("title", body, faultIn(titling))) titling.close();
  else titleMark = follower.news?.marks.title ?? "";
});

/**
 * @param {string} action
 * @param {(running: number) => (string | false)[]} question Its sentences, given the games still on.
 * @param {string} yes
 */
async function askAndAct(action, question, yes) {
  const { news } = follower;
  if (!news) return false;
  const sentences = question(news.games.filter((game) => !game.result).length);
  const agreed = await confirm(sentences.filter(Boolean).join(" "), yes);
  return agreed && act(action, { mark: news.marks.stage });
}

part("finish").addEventListener("click", () => {
  const question = (/** @type {number} */ running) => [
    gettext("End the event now?"),
    running > 0 &&
      ngettext(
        "{count} game still on stops for good and counts as a draw, which you can correct.",
        "{count} games still on stop for good and count as draws, which you can correct.",
        running,
      ),
  ];
  askAndAct("finish", question, gettext("End the event now"));
});

part("delete").addEventListener("click", async () => {
  const question = (/** @type {number} */ running) => [
    gettext("Delete this event, with its names and results? This cannot be undone."),
    running > 0 &&
      ngettext(
        "{count} game is still on, and will count for nothing.",
        "{count} games are still on, and will count for nothing.",
        running,
      ),
  ];
  if (await askAndAct("delete", question, gettext("Delete the event"))) location.replace("/events");
});
