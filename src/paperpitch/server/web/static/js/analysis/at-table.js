/** The ways from a table to its review, and to the analysis board while it runs. */

import { find } from "../dom.js";
import { onTable, place } from "../table/hub.js";

const review = find("#review", HTMLElement);
const analyse = find("#analyse", HTMLElement);

place("after", review);
place("menu", analyse);
onTable(({ status, outcome, seats }) => {
  review.hidden = status !== "over" || outcome?.reason === "aborted";
  const alone = seats.some((seat) => seat?.computer) || seats.every((seat) => seat?.yours);
  analyse.hidden = status !== "playing" || !alone;
});
