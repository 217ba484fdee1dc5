/** A table that an event has paired: its players' names, and what comes next. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { onTable, place, setNames, table, terms } from "../table/hub.js";
import { Follower, nameOf } from "./news.js";
import { answer } from "./summons.js";
import { countdown, stage } from "./words.js";

/** @import { News } from "./news.js" */

const event = terms.event ?? "";
const banner = find("#event-banner", HTMLElement);
const inMenu = find("#event-in-menu", HTMLElement);

place("menu", inMenu);
place("after", find("#event-after", HTMLElement));
place("banners", banner);

const playing = () => table.seat !== null && !table.outcome;

const follower = new Follower(event, onNews, table.id);
follower.wanted = () => !playing();

/** @param {News} news */
function onNews(news) {
  const game = news.games.find((one) => one.table === table.id);
  if (game) setNames(game.seats.map((number) => ({ name: nameOf(news, number) })));
  answer(event, news);
}

function showNext() {
  const { news } = follower;
  const entered = news?.entrants.some((one) => one.number === news.you && one.active);
  banner.hidden = !entered || !table.outcome;
  if (!news || banner.hidden) return;
  if (news.status === "over") banner.textContent = stage(news);
  else if (news.round >= news.rounds) banner.textContent = gettext("This is the last round.");
  else {
    const words = gettext("Your next game will open by itself.");
    banner.textContent = countdown(follower.secondsToRound) || words;
  }
}

// The event's page would only send a player straight back to their game.
onTable(() => inMenu.toggleAttribute("hidden", playing()));
setInterval(showNext, 250);
