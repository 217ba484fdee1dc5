/** After a move in a game over days, one tap leads to the next game that waits for the player. */

import { find, set } from "../dom.js";
import { onOutlook, outlook } from "../summons/line.js";
import { onTable, place, table } from "./hub.js";

const during = find("#next-game", HTMLElement);
const after = find("#next-game-after", HTMLElement);

function show() {
  const { seat, to_move, outcome } = table;
  const next = seat !== null && !to_move.includes(seat) && outlook?.next_table;
  set(during, { href: `/t/${next}`, hidden: !next || outcome !== null });
  set(after, { href: `/t/${next}`, hidden: !next });
}

find("#status", HTMLElement).append(during);
place("after", after);
onOutlook(show);
onTable(show);
