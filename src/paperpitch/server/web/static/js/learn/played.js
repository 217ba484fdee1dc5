/** One who has played a game is not offered its lesson again. */

import { remember } from "../preferences.js";
import { onTable } from "../table/hub.js";

onTable((table) => {
  if (table.seat !== null && table.next_number) remember("known", "arcade", table.game);
});
