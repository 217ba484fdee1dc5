/** The page for the wall: how to join, then the standings and the live boards. */

import "./lead.js";
import { get, reasonOf } from "../api.js";
import { html, set } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { fit } from "./fit.js";
import { showPlayers, standingsTable } from "./lists.js";
import { nameOf, patience } from "./news.js";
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
/** How long each screenful of longer standings is shown. */
const TURN_MS = 10_000;

/** @type {Map<string | null, Picture>} */
const pictures = new Map();
let turns = 0;

/** @param {News} news */
function pictured(news) {
  return news.games.flatMap((game) => {
    const picture = game.round === news.round && pictures.get(game.table);
    return picture ? [{ game, picture }] : [];
  });
}

/** @param {string} name A longer one is written smaller. */
function sized(name) {
  const element = named(name);
  element.style.setProperty("--letters", String([...name].length));
  return element;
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
      sized(nameOf(news, number)),
      !game.result && score.some(Boolean) ? html("b", {}, String(score[seat])) : "",
    ),
  );
  // Only as a part of the page can a picture take the theme's colours.
  const drawing = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  const link = html("a", { class: "sheet", href: `/t/${game.table}`, target: "_blank" });
  link.append(above, set(drawing, { "aria-hidden": "true" }), below);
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
  const screenfuls = Math.ceil(news.standings.length / MOST_ROWS) || 1;
  const length = Math.ceil(news.standings.length / screenfuls);
  const first = (turns % screenfuls) * length;
  const rows = news.standings.slice(first, first + length);
  const half = length > ROWS_A_COLUMN ? Math.ceil(rows.length / 2) : rows.length;
  const columns = [rows.slice(0, half), rows.slice(half)].filter((column) => column.length);
  redraw(
    part("standings"),
    columns.map((column) => standingsTable(news, column)),
  );
}

/** @param {News} news All who share a place stand on one step. */
function showPodium(news) {
  const steps = [1, 2, 3].flatMap((place) => {
    const rows = news.standings.filter((row) => row.place === place);
    if (!rows.length) return [];
    return html(
      "li",
      { class: "sheet", "data-place": place, "data-crowded": rows.length > 3 },
      html("b", {}, String(place)),
      html("span", {}, ...rows.map((row) => named(nameOf(news, row.entrant)))),
      html("small", {}, gettext("{points} pt", { points: figure(rows[0].points) })),
    );
  });
  redraw(part("podium"), steps);
}

/** @param {News} news The organiser's one laptop may be showing nothing but this page. */
function showKnocks({ entrants, status, you }) {
  const count = entrants.filter(
    (one) => (one.knocking && one.number !== you) || one.claimed,
  ).length;
  show("knocks", count && status !== "over" && document.querySelector("#start-round"));
  const words = ngettext("{count} player to let in", "{count} players to let in", count);
  part("knocks").textContent = words;
}

async function watchBoards() {
  while (true) {
    const { news } = follower;
    if (news?.round && news.status !== "over") {
      const seen = pictured(news).map(({ picture }) => picture.mark);
      const changed = await get(`/events/${event}/boards?seen=${seen}`, patience()).catch(reasonOf);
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
  fitAll();
});

function fitAll() {
  for (const id of ["gathering", "standings", "podium"]) fit(part(id));
}

setInterval(() => {
  turns++;
  if (follower.news) showStandings(follower.news);
  fitAll();
}, TURN_MS);

const resizing = new ResizeObserver(fitAll);
for (const id of ["event", "standings"]) resizing.observe(part(id));
document.fonts.addEventListener("loadingdone", fitAll);
watchBoards();

show("whole-screen", document.fullscreenEnabled);
part("whole-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
