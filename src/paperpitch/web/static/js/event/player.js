/** The page where a player joins, and waits between games. */

import { find, html } from "../dom.js";
import { gettext } from "../i18n.js";
import { byeRow, gameRow, roundRows, showPlayers, showStandings } from "./lists.js";
import { act, confirm, event, named, onNews, part, redraw, say, show } from "./page.js";
import { answer } from "./summons.js";
import { stage, stillPlaying } from "./words.js";

/** @import { Entrant, News } from "./news.js" */

const nameField = find("#name", HTMLInputElement);
const nameFault = part("name-fault");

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
  if (own?.knocking) return gettext("It has begun, so the organiser has to let you in. Wait here.");
  if (!own?.active) return news.status === "playing" ? stillPlaying(news) : "";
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
 * @param {News} news
 * @param {Entrant | undefined} own
 */
function showJoining(news, own) {
  show("join", news.status !== "over" && !own?.active && !own?.knocking);
  nameField.readOnly = Boolean(own);
  if (own) nameField.value = own.name;
  const listed = own ? [] : news.entrants.filter((entrant) => entrant.active && !entrant.joined);
  show("listed", listed.length);
  const buttons = listed.map(({ name }) => {
    const button = html("button", { type: "button", class: "button small" }, named(name));
    button.addEventListener("click", () => act("join", { name }, nameFault));
    return button;
  });
  redraw(part("listed-names"), buttons);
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
  answer(event, news);
  const own = news.entrants.find((entrant) => entrant.number === news.you);
  say(stage(news), outlook(news, own));
  showJoining(news, own);
  show("players-part", !news.round);
  showPlayers(news);
  const rows = ownRows(news);
  show("own-part", rows.length);
  redraw(part("own-games"), rows);
  showStandings(news);
  show("round-part", news.round);
  part("round-title").textContent = gettext("Round {round}", { round: news.round });
  redraw(part("round-games"), roundRows(news, news.round));
  show("leave", news.status !== "over" && (own?.active || own?.knocking));
});

part("join").addEventListener("submit", (submit) => {
  submit.preventDefault();
  act("join", { name: nameField.value }, nameFault);
});

part("leave").addEventListener("click", async () => {
  const question = gettext("Leave the event? You will get no more games.");
  if (await confirm(question, gettext("Leave the event"))) act("leave");
});
