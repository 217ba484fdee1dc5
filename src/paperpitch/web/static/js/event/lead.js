/** How the event stands, and for its organiser the button that moves it on. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { act, follower, onNews, part, say, show } from "./page.js";
import { stage, stillPlaying } from "./words.js";

/** @import { News } from "./news.js" */

/** @param {News} news */
function startWords({ status, round }) {
  if (status === "over") return gettext("Play one more round");
  return gettext("Start round {round}", { round: round + 1 });
}

onNews((news) => say(stage(news), news.status === "playing" ? stillPlaying(news) : ""));

if (document.querySelector("#start-round")) {
  const start = find("#start-round", HTMLButtonElement);
  onNews((news) => {
    start.hidden = news.status === "playing" || (news.status === "over" && !news.may_go_on);
    start.disabled = news.entrants.filter((one) => one.active && one.joined).length < 2;
    start.textContent = startWords(news);
    start.classList.toggle("primary", news.status !== "over");
    show("hold", news.next_round_at);
  });
  start.addEventListener("click", () => act("rounds", { number: (follower.news?.round ?? 0) + 1 }));
  part("hold").addEventListener("click", () => act("pace", { automatic: false }));
}
