/** How the event stands, and for its organiser the button that moves it on. */

import { find } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { act, confirm, follower, onNews, part, say, show } from "./page.js";
import { stage, stillPlaying } from "./words.js";

/** @import { News } from "./news.js" */

/** @param {News} news */
function startWords({ status, round, further_rounds }) {
  if (status !== "over") return gettext("Start round {round}", { round: round + 1 });
  if (further_rounds === 1) return gettext("Play one more round");
  return ngettext("Play {count} more round", "Play {count} more rounds", further_rounds);
}

/**
 * The players whom the next round pairs.
 * @param {News} news
 */
function field({ entrants, standings }) {
  const ranked = new Set(standings.map((row) => row.entrant));
  return entrants.filter((one) => one.active && ranked.has(one.number));
}

/**
 * What to ask first. The usual next round, with nobody left out, needs no question.
 * @param {News} news
 */
function startQuestion(news) {
  const paired = field(news);
  if (news.status === "over") {
    return gettext(
      "Reopen the event? Its {players} players are called to round {round} at once, and whoever has gone home loses. The final standings will change.",
      { players: paired.length, round: news.round + 1 },
    );
  }
  // A name that has missed the first round is most likely that of somebody absent.
  const expected = news.entrants.filter((one) => one.knocking || (one.active && !news.round));
  const names = expected.filter((one) => !paired.includes(one)).map((one) => one.name);
  if (!names.length) return "";
  return gettext("Start without these players, who are not in yet? {names}", {
    names: names.join(", "),
  });
}

/** @param {News} news */
async function startRound(news) {
  const question = startQuestion(news);
  if (question && !(await confirm(question, startWords(news)))) return;
  act("rounds", { number: news.round + 1, mark: news.marks.stage });
}

/** @param {News} news */
function remark(news) {
  if (news.status === "playing") return stillPlaying(news);
  const stuck = news.organising && news.status === "over" && !news.further_rounds;
  return stuck ? gettext("No further round can be paired.") : "";
}

onNews((news) => say(stage(news), remark(news)));

if (document.querySelector("#start-round")) {
  const start = find("#start-round", HTMLButtonElement);
  onNews((news) => {
    start.hidden = news.status === "playing" || (news.status === "over" && !news.further_rounds);
    start.disabled = field(news).length < 2;
    start.textContent = startWords(news);
    start.classList.toggle("primary", news.status !== "over");
    show("hold", news.next_round_at);
  });
  start.addEventListener("click", () => follower.news && startRound(follower.news));
  part("hold").addEventListener("click", () => act("pace", { automatic: false }));
}
