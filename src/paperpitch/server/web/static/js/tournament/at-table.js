/** A table that an event has paired: its players' names, and what comes next. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { onTable, place, setNames, table, terms } from "../table/hub.js";
import { Follower, nameOf, PAUSE_MS } from "./news.js";
import { countdown, noticeOf, stage } from "./words.js";

/** @import { News } from "./news.js" */

/** During a game, only a change of name is worth hearing of. */
const PLAYING_PAUSE_MS = 8000;

const banner = find("#event-banner", HTMLElement);
const inMenu = find("#event-in-menu", HTMLElement);
const after = find("#event-after", HTMLElement);
let gone = false;

place("menu", inMenu);
place("after", after);
place("banners", banner);

const follower = new Follower(terms.event ?? "", showNames, table.id);
follower.onGone = () => {
  gone = true;
  inMenu.remove();
  after.remove();
  setNames([null, null]);
};

/** @param {News} news */
function showNames(news) {
  const game = news.games.find((one) => one.table === table.id);
  if (game) setNames(game.seats.map((number) => ({ name: nameOf(news, number) })));
}

function whatNext() {
  const { news } = follower;
  if (gone) return gettext("This event has been deleted.");
  if (!news) return "";
  if (news.notice) return noticeOf(news);
  if (!news.entrants.some((one) => one.number === news.you && one.active)) return "";
  if (news.status === "over") return stage(news);
  if (news.your_table && news.your_table !== table.id) return gettext("Your next game is on.");
  if (news.round >= news.rounds) return gettext("This is the last round.");
  return countdown(follower.secondsToRound) || gettext("Your next game will open by itself.");
}

function showNext() {
  const words = table.outcome ? whatNext() : "";
  banner.hidden = !words;
  if (banner.textContent !== words) banner.textContent = words;
}

onTable((now, before) => {
  follower.pause = now.seat !== null && !now.outcome ? PLAYING_PAUSE_MS : PAUSE_MS;
  if (now.status !== before.status || now.seat !== before.seat) follower.refresh();
});
setInterval(showNext, 250);
