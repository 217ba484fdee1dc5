/** The ways from a table to its review, and to the analysis board while it runs. */

import { find } from "../dom.js";
import { onTable, place, terms } from "../table/hub.js";

const review = find("#review", HTMLElement);
const analyse = find("#analyse", HTMLElement);
const casual = !(terms.rated || terms.stake || terms.event);

place("after", review);
place("menu", analyse);
onTable(({ status, outcome }) => {
  review.hidden = status !== "over" || outcome?.reason === "aborted";
  analyse.hidden = status !== "playing" || !casual;
});
