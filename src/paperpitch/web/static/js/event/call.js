/** For pages that are not an event's own. It asks nothing unless this tab's player is in one. */

import { Follower } from "./news.js";
import { answer, awaited, forget } from "./summons.js";

const event = awaited();
if (event && !document.querySelector("[data-event]")) {
  const follower = new Follower(event, (news) => answer(event, news));
  follower.wanted = () => awaited() === event;
  follower.onGone = forget;
}
