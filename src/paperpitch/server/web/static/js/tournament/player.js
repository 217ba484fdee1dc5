/** The page where a player joins, and waits between games. */

import { goToTable } from "../leaving.js";
import "./joining.js";
import { gettext } from "../i18n.js";
import { byeRow, gameRow, roundRows, showPlayers, showStandings } from "./lists.js";
import { act, confirm, follower, onNews, part, redraw, say, show } from "./page.js";
import { noticeOf, stage, stillPlaying } from "./words.js";

/** @import { Entrant, News } from "./news.js" */

/** This phone has been without a name since the page opened, and has not been at a table since. */
let newcomer = false;

/** @param {News} news */
function ownEntrant(news) {
  return news.entrants.find((entrant) => entrant.number === news.you);
}

/** @param {News} news */
function isPlaying({ games, you }) {
  return games.some((game) => !game.result && game.seats.includes(you ?? 0));
}

/**
 * @param {News} news
 * @param {Entrant | undefined} own
 */
function outlook(news, own) {
  const standing = news.standings.find((row) => row.entrant === news.you);
  if (news.status === "over") {
    const all = news.standings.length;
    return standing ? gettext("Your place: {place} of {all}.", { place: standing.place, all }) : "";
  }
  if (news.claiming) {
    return gettext("The organiser has been asked to move your place to this phone. Wait here.");
  }
  if (own?.knocking) return gettext("The organiser has to let you in. Wait here.");
  if (!own?.active) return news.status === "playing" ? stillPlaying(news) : "";
  if (own.open)
    return gettext("Join on your other phone, and tap your name. Until then you play here.");
  if (isPlaying(news)) return gettext("Your game is on, {name}!", { name: own.name });
  if (news.status === "gathering") {
    return gettext("You are in, {name}! Your game will open by itself.", { name: own.name });
  }
  const next =
    news.round < news.rounds
      ? gettext("Your next game will open by itself.")
      : gettext("This is the last round.");
  if (news.status === "break") return next;
  const resting = news.byes.at(-1)?.includes(own.number);
  return `${resting ? gettext("You sit this round out.") : stillPlaying(news)} ${next}`;
}

/**
 * A seat that has just moved to this phone has its clock running, so there is no time to ask.
 * @param {News} news
 */
function showWayToTable(news) {
  const address = `/t/${news.your_table}`;
  show("to-table", news.your_table);
  part("to-table").setAttribute("href", address);
  if (newcomer && news.your_table) goToTable(news.your_table);
  newcomer = !news.you || (newcomer && isPlaying(news) && !news.your_table);
}

/**
 * @param {News} news
 * @param {Entrant | undefined} own
 */
function showWaysOut(news, own) {
  const on = news.status !== "over";
  show("leave", on && (own?.active || own?.knocking) && !own.open);
  show("stop-asking", on && news.claiming);
  show("give-back", on && own && (own.reserved || own.open || !(own.active || own.knocking)));
  part("give-back").textContent = gettext("I am not {name}", { name: own?.name ?? "" });
}

/** @param {News} news */
function ownRows(news) {
  const you = news.you ?? 0;
  return news.byes.flatMap((byes, index) => {
    const game = news.games.find((one) => one.round === index + 1 && one.seats.includes(you));
    if (game) return [gameRow(news, game, game.round)];
    return byes.includes(you) ? [byeRow(news, you, index + 1)] : [];
  });
}

onNews((news) => {
  const own = ownEntrant(news);
  show("notice", news.notice);
  part("notice").textContent = noticeOf(news);
  say(stage(news), outlook(news, own));
  showWayToTable(news);
  showWaysOut(news, own);
  show("players-part", !news.round);
  showPlayers(news);
  const rows = ownRows(news);
  show("own-part", rows.length);
  redraw(part("own-games"), rows);
  showStandings(news);
  show("round-part", news.round);
  part("round-title").textContent = gettext("Round {round}", { round: news.round });
  redraw(part("round-games"), roundRows(news, news.round));
});

part("stop-asking").addEventListener("click", () => act("leave"));

part("give-back").addEventListener("click", async () => {
  const name = (follower.news && ownEntrant(follower.news)?.name) ?? "";
  const question = gettext("Give back the name {name}? It stays in the event for its owner.", {
    name,
  });
  if (await confirm(question, gettext("Give the name back"))) act("give-back");
});

part("leave").addEventListener("click", async () => {
  const { news } = follower;
  if (!news) return;
  const question = [
    gettext("Leave the event as {name}? You will get no more games.", {
      name: ownEntrant(news)?.name ?? "",
    }),
    isPlaying(news) ? gettext("The game in progress is lost.") : "",
  ];
  if (await confirm(question.join(" ").trim(), gettext("Leave the event"))) act("leave");
});
