/** The page for the wall: how to join, then the standings and the live boards. */

import "./lead.js";
import { html } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { showPlayers, standingsTable } from "./lists.js";
import { asked, nameOf } from "./news.js";
import { event, follower, named, onNews, part, redraw, show } from "./page.js";
import { figure } from "./words.js";

/** @import { Game, News } from "./news.js" */

/**
 * @typedef {object} Picture
 * @property {string} table
 * @property {string} mark It changes with the table.
 * @property {number[]} score
 * @property {number[]} to_move
 * @property {string} picture
 */

const ROWS_A_COLUMN = 16;
const MOST_ROWS = 2 * ROWS_A_COLUMN;
const PAUSE_MS = 1000;

/** @type {Map<string | null, Picture>} */
const pictures = new Map();

/** @param {News} news */
function pictured(news) {
  return news.games.flatMap((game) => {
    const picture = game.round === news.round && pictures.get(game.table);
    return picture ? [{ game, picture }] : [];
  });
}

/**
 * @param {News} news
 * @param {Game} game
 * @param {Picture} shown
 */
function liveBoard(news, game, { picture, score, to_move }) {
  const [below, above] = game.seats.map((number, seat) =>
    html(
      "p",
      { "data-seat": seat, "data-to-move": !game.result && to_move.includes(seat) },
      named(nameOf(news, number)),
      !game.result && score.some(Boolean) ? html("b", {}, String(score[seat])) : "",
    ),
  );
  const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  const link = html("a", { class: "sheet", href: `/t/${game.table}`, target: "_blank" });
  link.append(above, html("img", { src, alt: "" }), below);
  if (game.result) link.append(html("strong", {}, verdict(news, game)));
  return html("li", {}, link);
}

/**
 * @param {News} news
 * @param {Game} game
 */
function verdict(news, { result, seats }) {
  if (result === "draw") return gettext("A draw");
  if (result === "0-0") return gettext("Both lose");
  return gettext("{name} wins", { name: nameOf(news, seats[Number(result === "0-1")]) });
}

/** @param {News} news */
function showBoards(news) {
  const boards = pictured(news).map(({ game, picture }) => liveBoard(news, game, picture));
  const rows = boards.length > 10 ? 3 : boards.length > 3 ? 2 : 1;
  part("boards").style.setProperty("--across", String(Math.ceil(boards.length / rows) || 1));
  redraw(part("boards"), boards);
}

/** @param {News} news */
function showStandings(news) {
  const rows = news.standings.slice(0, MOST_ROWS);
  const half = rows.length > ROWS_A_COLUMN ? Math.ceil(rows.length / 2) : rows.length;
  const columns = [rows.slice(0, half), rows.slice(half)].filter((column) => column.length);
  redraw(
    part("standings"),
    columns.map((column) => standingsTable(news, column, true)),
  );
}

/** @param {News} news */
function showPodium(news) {
  const steps = news.standings
    .filter(({ place }) => place <= 3)
    .slice(0, 6)
    .map(({ place, entrant, points }) =>
      html(
        "li",
        { class: "sheet", "data-place": place },
        html("b", {}, String(place)),
        named(nameOf(news, entrant)),
        html("small", {}, gettext("{points} pt", { points: figure(points) })),
      ),
    );
  redraw(part("podium"), steps);
}

/** @param {News} news The organiser's one laptop may be showing nothing but this page. */
function showKnocks({ entrants, status, you }) {
  const count = entrants.filter((one) => one.knocking && one.number !== you).length;
  show("knocks", count && status !== "over" && document.querySelector("#start-round"));
  const words = ngettext("{count} latecomer to let in", "{count} latecomers to let in", count);
  part("knocks").textContent = words;
}

async function watchBoards() {
  while (true) {
    const { news } = follower;
    if (news?.round && news.status !== "over") {
      const seen = pictured(news).map(({ picture }) => picture.mark);
      const changed = await asked(`/events/${event}/boards?seen=${seen}`);
      if (Array.isArray(changed) && changed.length) {
        for (const picture of changed) pictures.set(picture.table, picture);
        showBoards(follower.news ?? news);
      }
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

onNews((news) => {
  const on = news.round && news.status !== "over";
  for (const id of ["gathering", "invitation"]) show(id, !news.round);
  for (const id of ["late", "boards"]) show(id, on);
  show("standings", news.round);
  show("podium", news.status === "over");
  showKnocks(news);
  showPlayers(news);
  showStandings(news);
  showBoards(news);
  showPodium(news);
});

watchBoards();

show("whole-screen", document.fullscreenEnabled);
part("whole-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
