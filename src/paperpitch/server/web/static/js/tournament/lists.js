/** Standings, games and names, as elements. */

import { html } from "../dom.js";
import { gettext } from "../i18n.js";
import { nameOf } from "./news.js";
import { named, part, redraw, root, show } from "./page.js";
import { figure, headcount, SCORES } from "./words.js";

/** @import { Game, News, Standing } from "./news.js" */

/**
 * @param {News} news
 * @param {Standing[]} rows
 */
export function standingsTable(news, rows) {
  /** @type {[string, "points" | "buchholz" | "sonneborn_berger"][]} */
  const columns = [
    [gettext("Points"), "points"],
    [gettext("Buchholz"), "buchholz"],
    [gettext("SB"), "sonneborn_berger"],
  ];
  const place = html("span", { class: "visually-hidden" }, gettext("Place"));
  const titles = [place, gettext("Player"), ...columns.map(([title]) => title)];
  const left = new Set(news.entrants.filter((one) => !one.active).map((one) => one.number));
  const lines = rows.map((row) =>
    html(
      "tr",
      { "aria-current": row.entrant === news.you && "true", "data-left": left.has(row.entrant) },
      html("td", {}, String(row.place)),
      html("th", { scope: "row" }, named(nameOf(news, row.entrant))),
      ...columns.map(([, key]) => html("td", {}, figure(row[key]))),
    ),
  );
  const head = html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title)));
  return html(
    "table",
    { class: "standings" },
    html("thead", {}, head),
    html("tbody", {}, ...lines),
  );
}

/** @param {News} news */
export function showStandings(news) {
  show("standings-part", news.round);
  redraw(part("standings"), [standingsTable(news, news.standings)]);
}

/** @param {News} news */
export function showPlayers(news) {
  const here = news.entrants.filter((entrant) => entrant.active && entrant.joined);
  part("players-title").textContent = headcount(here.length);
  const tags = here.map(({ number, name }) =>
    html("li", { "aria-current": number === news.you && "true" }, named(name)),
  );
  redraw(part("players"), tags);
}

/**
 * @param {News} news
 * @param {Game} game
 * @param {number} label Its round or its board.
 * @param {Element[]} more
 */
export function gameRow(news, game, label, ...more) {
  const sides = game.seats.map((number, seat) => {
    const won = game.result === (seat ? "0-1" : "1-0");
    return html("span", { class: "seat", "data-won": won }, named(nameOf(news, number)));
  });
  const words = game.result ? SCORES[game.result] : gettext("Watch");
  const link = html("a", { class: "result", href: game.table && `/t/${game.table}` }, words);
  if (game.ruled) {
    const why = gettext("set by the organiser");
    link.append(html("sup", { role: "img", "aria-label": why, title: why }, "*"));
  }
  return html("li", {}, html("small", {}, String(label)), sides[0], link, sides[1], ...more);
}

/**
 * @param {News} news
 * @param {number} number
 * @param {number | string} [label]
 */
export function byeRow(news, number, label = "") {
  const words = root.dataset.system === "swiss" ? gettext("a bye: 1 point") : gettext("a bye");
  return html(
    "li",
    {},
    html("small", {}, String(label)),
    html("span", { class: "seat" }, named(nameOf(news, number))),
    html("span", { class: "bye" }, words),
  );
}

/**
 * @param {News} news
 * @param {number} round
 * @param {(game: Game) => Element[]} [more] What else goes in a game's row.
 */
export function roundRows(news, round, more = () => []) {
  const games = news.games.filter((game) => game.round === round);
  return [
    ...games.map((game) => gameRow(news, game, game.board, ...more(game))),
    ...(news.byes[round - 1] ?? []).map((number) => byeRow(news, number)),
  ];
}
